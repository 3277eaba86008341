//! The calls of the API on command lists, queues, fences and swap chains.

use super::calls::Call;
use super::value::{Data, Field, Index, Name, Value};
use super::{Action, Extent, Machine, Part, Subject, Use};
use crate::d3d12::{Api, Usage};
use crate::import::words::{fold, mentions};
use crate::syntax::{Key, Keyword};

const MAX_BINDINGS: usize = 64;

impl<'s> Machine<'_, 's> {
    /// `None` if the call only shares its name with the API's.
    pub fn api(&mut self, api: Api, call: &Call<'s>) -> Option<Data> {
        match api {
            Api::ResourceBarrier => return self.barrier_call(call),
            Api::Barrier if call.object.is_none() || call.values().any(|it| self.draft_of(it).is_some()) => {
                return None;
            }
            Api::Barrier => self.lose_track("import/enhanced", call.span, self.list_of(call)),
            Api::Close => {}
            Api::ExecuteCommandLists | Api::Present | Api::Map => self.queue_call(api, call)?,
            Api::Signal | Api::Wait | Api::SetEventOnCompletion => self.fence_call(api, call)?,
            _ if api > Api::Map => return self.creation(api, call),
            _ if api >= Api::SetRenderTargets => self.bind(api, call),
            _ if self.command(api, call).is_none() => {
                self.doubt_arguments(call);
                self.skip("import/unknown-operand", call.span, self.recorder(call));
            }
            _ => {}
        }
        Some(Data::Unknown)
    }

    fn recorder(&self, call: &Call<'s>) -> Option<Name> {
        call.object.as_ref().map(|object| self.object_name(object)).or_else(|| self.list_of(call))
    }

    fn barrier_call(&mut self, call: &Call<'s>) -> Option<Data> {
        let is_made = |at: &usize| matches!(call.arguments[*at].value.data, Data::Record(_) | Data::List(_));
        match (0..call.arguments.len()).filter(is_made).collect::<Vec<_>>()[..] {
            [] if call.arguments.len() > 2 => return None,
            [] => self.resource_barrier(call, call.arguments.len().checked_sub(1)?),
            ref several => several.iter().for_each(|&position| self.resource_barrier(call, position)),
        }
        Some(Data::Unknown)
    }

    /// Submits the argument at `position`. Its count stands before it or, in some engines, after it.
    pub fn resource_barrier(&mut self, call: &Call<'s>, position: usize) {
        let (barriers, list) = (&call.arguments[position].value, self.list_of(call).or_else(|| self.recorder(call)));
        let is_count = |value: &&Value| {
            !matches!(value.data, Data::Record(_) | Data::List(_) | Data::Null) && !self.is_list(value)
        };
        let count = [position.wrapping_sub(1), position + 1].into_iter().filter_map(|at| call.value(at)).find(is_count);
        if self.fuel <= 0 && matches!(barriers.data, Data::List(_)) {
            return self.skip("import/too-much", call.span, list);
        }
        let found = self.barriers_in(barriers, count);
        if !found.is_empty() {
            self.submit(&found, call.span, list);
        } else if count.is_some_and(|count| count.span.of(self.source) == "0") {
            let empty = Action::Command { keyword: Keyword::Batch, uses: Vec::new(), extent: Extent::Whole };
            self.emit(empty, call.span, list);
        } else if barriers.data != Data::Null
            && !(self.functions.is_in_call() && matches!(barriers.data, Data::List(_) | Data::Name(_)))
        {
            self.lose_track("import/unknown-barriers", call.span, list);
        }
    }

    fn whole(&self, value: &Value) -> Option<Subject> {
        (!matches!(value.data, Data::Null | Data::Int(_) | Data::Mask(_)))
            .then(|| Subject { name: self.object_name(value), part: Part::Whole })
    }

    /// The resource behind a descriptor or a buffer view, if the code shows it.
    fn viewed(&self, view: &Value) -> Option<Subject> {
        let name = match &view.data {
            Data::View(name) => name.clone(),
            &Data::Record(record) => self.object_name(self.memory.records[record].get(Field::Resource)?),
            Data::Name(name) | Data::Returned(name) => {
                let (owner, member) = name.rsplit_once('.')?;
                let member = fold(member);
                let member = member.trim_start_matches("get").trim_start_matches('m').trim_end_matches("handle");
                (matches!(member, "rtv" | "dsv") && !mentions(owner, &["heap", "device"])).then(|| owner.into())?
            }
            _ => return None,
        };
        Some(Subject { name, part: Part::First })
    }

    fn copy_location(&self, location: &Value) -> Option<Subject> {
        let record = self.memory.record_of(location)?;
        let is_buffer = record.get(Field::Type).is_some_and(|kind| kind.mentions(&["footprint"]));
        let part = match record.get(Field::Subresource).map(|index| self.part(index)) {
            Some(Part::Symbolic(name)) if is_buffer || mentions(&name, &["footprint", "layout"]) => Part::Whole,
            Some(Part::Index(0)) | None => Part::First,
            Some(part) => part,
        };
        Some(Subject { part, ..self.whole(record.get(Field::Resource)?)? })
    }

    fn command(&mut self, api: Api, call: &Call<'s>) -> Option<()> {
        let whole = |position| self.whole(call.value(position)?);
        let indexed = |position, index| {
            let part = self.part(call.value(index)?);
            Some(Subject { part: if part == Part::Index(0) { Part::First } else { part }, ..whole(position)? })
        };
        // A descriptor that cannot be traced stands for its resource.
        let cleared = || self.viewed(call.value(0)?).or_else(|| whole(0));
        let copy = |source, target| (Keyword::Copy, vec![(source, Usage::CopySource), (target, Usage::CopyDest)]);
        let resolve =
            |source, target| (Keyword::Resolve, vec![(source, Usage::ResolveSource), (target, Usage::ResolveDest)]);
        let is_given = |position| call.value(position).is_some_and(|value| !value.is_null());
        let extent = match api {
            Api::CopyBufferRegion | Api::ResolveSubresourceRegion => Extent::Region,
            Api::CopyTextureRegion if [1, 2, 3, 5].into_iter().any(is_given) => Extent::Region,
            Api::CopyTextureRegion | Api::UpdateSubresources => Extent::Source,
            _ => Extent::Whole,
        };
        let (keyword, operands) = match api {
            Api::CopyResource => copy(whole(1)?, whole(0)?),
            Api::CopyBufferRegion => copy(whole(2)?, whole(0)?),
            Api::UpdateSubresources => copy(whole(2)?, Subject { part: Part::First, ..whole(1)? }),
            Api::CopyTextureRegion => copy(self.copy_location(call.value(4)?)?, self.copy_location(call.value(0)?)?),
            Api::ResolveSubresource => resolve(indexed(2, 3)?, indexed(0, 1)?),
            Api::ResolveSubresourceRegion => resolve(indexed(4, 5)?, indexed(0, 1)?),
            Api::ResolveQueryData => (Keyword::ResolveQuery, vec![(whole(4)?, Usage::CopyDest)]),
            Api::DiscardResource if !is_given(1) => (Keyword::Discard, vec![(whole(0)?, Usage::Discard)]),
            Api::ClearUnorderedAccessViewUint | Api::ClearUnorderedAccessViewFloat => {
                (Keyword::ClearUav, vec![(Subject { part: Part::First, ..whole(2)? }, Usage::Unordered)])
            }
            Api::ClearRenderTargetView => (Keyword::ClearRtv, vec![(cleared()?, Usage::RenderTarget)]),
            Api::ClearDepthStencilView => (Keyword::ClearDsv, vec![(cleared()?, Usage::DepthWrite)]),
            Api::DiscardResource | Api::BuildRaytracingAccelerationStructure => return None,
            _ => {
                self.shader_work(api, call);
                return Some(());
            }
        };
        let list =
            if api == Api::UpdateSubresources { Some(self.object_name(call.value(0)?)) } else { self.recorder(call) };
        // An engine's context has methods of the same names, which issue the barriers that they need.
        if list.as_ref().is_none_or(|list| mentions(list, &["context", "ctx"]) && !mentions(list, &["list"])) {
            self.doubt_arguments(call);
        }
        let uses = operands.into_iter().map(|(subject, usage)| Use { key: None, subject, usage }).collect();
        self.emit(Action::Command { keyword, uses, extent }, call.span, list);
        Some(())
    }

    /// A binding counts for the next draw or dispatch only, since code that is not shown may replace it.
    fn shader_work(&mut self, api: Api, call: &Call<'s>) {
        let list = self.recorder(call);
        let mentions_compute = |value: &Value| mentions(&self.name_of(value), &["dispatch", "compute"]);
        let is_compute = matches!(api, Api::Dispatch | Api::DispatchRays)
            || (api == Api::ExecuteIndirect && call.value(0).into_iter().chain(&call.object).any(mentions_compute));
        let suits = |api: Api| {
            api == Api::SetPredication
                || matches!(api, Api::SetComputeConstants | Api::SetComputeResource | Api::SetComputeUnordered)
                    == is_compute
        };
        let bound = self.bindings.extract_if(.., |binding| binding.0 == list && suits(binding.1));
        let mut uses: Vec<Use> = bound.map(|binding| binding.2).collect();
        if api == Api::ExecuteIndirect {
            let buffers = [2, 4].into_iter().filter_map(|position| self.whole(call.value(position)?));
            uses.extend(buffers.map(|subject| Use { key: Some(Key::Indirect), subject, usage: Usage::Indirect }));
        }
        let keyword = if is_compute { Keyword::Dispatch } else { Keyword::Draw };
        self.emit(Action::Command { keyword, uses, extent: Extent::Whole }, call.span, list);
    }

    fn bind(&mut self, api: Api, call: &Call<'s>) {
        let list = self.recorder(call);
        let (key, usage, position) = match api {
            Api::SetRenderTargets => (Key::Rtv, Usage::RenderTarget, usize::from(call.arguments.len() > 2)),
            Api::SetVertexBuffers => (Key::Vb, Usage::VertexBuffer, call.arguments.len().saturating_sub(1)),
            Api::SetIndexBuffer => (Key::Ib, Usage::IndexBuffer, 0),
            Api::SetComputeResource => (Key::Srv, Usage::NonPixelShader, 1),
            Api::SetComputeUnordered => (Key::Uav, Usage::Unordered, 1),
            Api::SetPredication => (Key::Predicate, Usage::Predicate, 0),
            Api::SetShadingRateImage => (Key::ShadingRate, Usage::ShadingRate, 0),
            _ => (Key::Cbv, Usage::ConstantBuffer, 1),
        };
        let Some(bound) = call.value(position) else { return };
        let has_slots = matches!(key, Key::Srv | Key::Uav | Key::Cbv);
        self.bindings.retain(|binding| has_slots || binding.0 != list || binding.1 != api);
        let is_direct = !has_slots || mentions(bound.span.of(self.source), &["gpuvirtualaddress"]);
        let subjects = if matches!(key, Key::Rtv | Key::Vb | Key::Ib) {
            self.memory.members(bound, 8).iter().filter_map(|view| self.viewed(view)).collect()
        } else if is_direct && matches!(bound.data, Data::Name(_) | Data::Record(_)) {
            Vec::from_iter(self.whole(bound))
        } else {
            Vec::new()
        };
        let mut uses: Vec<Use> = subjects.into_iter().map(|subject| Use { key: Some(key), subject, usage }).collect();
        // Whether the depth view writes is not shown, and the read-only use accepts both states.
        if let (Key::Rtv, [_, .., depth]) = (key, &call.arguments[..]) {
            let subject = self.viewed(&depth.value);
            uses.extend(subject.map(|subject| Use { key: Some(Key::DsvRead), subject, usage: Usage::DepthRead }));
        }
        let room = MAX_BINDINGS.saturating_sub(self.bindings.len());
        self.bindings.extend(uses.into_iter().take(room).map(|bound| (list.clone(), api, bound)));
    }

    fn queue_call(&mut self, api: Api, call: &Call<'s>) -> Option<()> {
        let object = self.object_name(call.object.as_ref()?);
        let action = match (api, &call.arguments[..]) {
            (Api::ExecuteCommandLists, [.., last]) => {
                let lists = self.memory.members(&last.value, MAX_BINDINGS);
                Action::Execute { queue: object, lists: lists.iter().map(|list| self.object_name(list)).collect() }
            }
            (Api::Present, _) => Action::Present,
            (Api::Map, [_, ..]) if call.name == "Map" => Action::Map(object),
            _ => return None,
        };
        self.emit(action, call.span, None);
        Some(())
    }

    fn fence_call(&mut self, api: Api, call: &Call<'s>) -> Option<()> {
        let object = self.object_name(call.object.as_ref()?);
        let is_fence = |name: &str| mentions(name, &["fence"]);
        let is_on_queue = |fence| api == Api::Signal || mentions(&object, &["queue"]) || is_fence(&self.name_of(fence));
        let (queue, fence, value) = match (api, &call.arguments[..]) {
            (Api::Signal | Api::Wait, [fence, value]) if is_on_queue(&fence.value) => {
                (Some(object), self.object_name(&fence.value), &value.value)
            }
            (Api::Signal, [value]) if is_fence(&object) => (None, object, &value.value),
            (Api::SetEventOnCompletion, [value, ..]) => (None, object, &value.value),
            _ => return None,
        };
        let known = value.int().filter(|&number| number >= 0);
        let value = known.map_or_else(|| Index::Symbolic(self.name_of(value)), Index::Known);
        let keyword = if api == Api::Signal { Keyword::Signal } else { Keyword::Wait };
        self.emit(Action::Fence { keyword, queue, fence, value }, call.span, None);
        Some(())
    }
}
