//! What the operands of a video command stand for.

use super::Use;
use super::unroll::Unroller;
use crate::d3d12::{Shape, Subresource, SubresourceBox, Usage};
use crate::finding::{QueueId, StatementId};

/// A picture has every plane of its slice, however it is named.
pub fn with_all_planes(shape: Shape, SubresourceBox { first, last }: SubresourceBox) -> SubresourceBox {
    SubresourceBox { first: Subresource { plane: 0, ..first }, last: Subresource { plane: shape.planes - 1, ..last } }
}

impl Unroller<'_, '_> {
    /// A picture that a decode writes may be listed among its references, and is then only written.
    #[inline(never)]
    pub(super) fn decode(&mut self, timeline: QueueId, id: StatementId) {
        self.add_uses(timeline, id);
        let mut uses = self.queues.take_uses(timeline);
        let written: Vec<Use> = uses.iter().copied().filter(|used| used.usage.writes()).collect();
        for picture in &written {
            uses = uses.into_iter().flat_map(|used| without(used, picture)).flatten().collect();
        }
        uses.into_iter().for_each(|used| self.queues.add_use(timeline, used));
        self.queues.record(timeline, id, &self.scope);
    }
}

/// The slices of a reference that lie before and after a picture.
fn without(used: Use, picture: &Use) -> [Option<Use>; 2] {
    let is_reference = used.usage == Usage::DecodeReference && used.resource == picture.resource;
    let Some(shared) = used.subresources.intersection(picture.subresources).filter(|_| is_reference) else {
        return [Some(used), None];
    };
    let SubresourceBox { first, last } = used.subresources;
    let slices = |from, to| {
        let (first, last) = (Subresource { slice: from, ..first }, Subresource { slice: to, ..last });
        Use { subresources: SubresourceBox { first, last }, ..used }
    };
    [
        (first.slice < shared.first.slice).then(|| slices(first.slice, shared.first.slice - 1)),
        (shared.last.slice < last.slice).then(|| slices(shared.last.slice + 1, last.slice)),
    ]
}
