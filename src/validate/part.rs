use crate::d3d12::Description;
use crate::finding::rules::Sizes;
use crate::finding::{Size, Subject};
use crate::scenario::{Declaration, Scenario};

/// The subresources of one resource that a command names, for comparison with another's.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub declaration: &'a Declaration,
    pub subject: Subject,
}

impl<'a> Part<'a> {
    /// `None` where the description cannot be held against a use.
    #[inline]
    pub fn of(scenario: &'a Scenario, subject: Subject) -> Option<Self> {
        let declaration = &scenario[subject.resource];
        declaration.is_described().then_some(Self { declaration, subject })
    }

    pub(super) fn description(&self) -> &'a Description {
        &self.declaration.description
    }

    /// Of the largest mip named.
    pub(super) fn size(&self) -> [u64; 3] {
        self.description().mip_size(self.subject.subresources.first.mip)
    }

    pub(super) fn sizes_beside(&self, other: &Self) -> Sizes {
        let size = |part: &Self| match part.description().is_buffer() {
            true => Size::Buffer(part.description().size[0]),
            false => Size::Texture(part.size()),
        };
        Sizes { other: other.subject, other_size: size(other), size: size(self) }
    }

    pub(super) fn mips(&self) -> u64 {
        (self.subject.subresources.last.mip - self.subject.subresources.first.mip + 1).into()
    }

    pub(super) fn slices(&self) -> u64 {
        (self.subject.subresources.last.slice - self.subject.subresources.first.slice + 1).into()
    }

    /// One plane of several, which has a format of its own.
    pub(super) fn is_one_plane(&self) -> bool {
        self.declaration.shape.planes > 1
            && self.subject.subresources.first.plane == self.subject.subresources.last.plane
    }
}
