//! The statements inside a submission.

use super::Origin;
use super::lanes::{Doubt, Touch};
use super::writer::Writer;
use crate::d3d12::{States, Usage};
use crate::finding::Focus;
use crate::import::code::machine::{Action, Barrier, Event, Extent, Name, Part, Subject, Transition, Use};
use crate::import::words::mentions;
use crate::syntax::{Key, Keyword, NewStatement, make};

impl Writer<'_> {
    pub fn recorded(&mut self, event: &Event, touch: Touch) {
        let mut origin = Origin::at(event.span);
        let statement = match &event.action {
            Action::Barrier(barrier, submission) => {
                origin.call = submission.map_or(event.span, |submission| submission.span);
                origin.shares_call = submission.is_some_and(|submission| submission.batch.is_some());
                let mut named = |name: &Option<Name>| {
                    let Some(name) = name else { return "*".to_string() };
                    let lane = self.lanes.lane(&Subject { name: name.clone(), part: Part::Whole }, touch, &|_| true).0;
                    self.lanes.all[lane].label.clone()
                };
                match barrier {
                    Barrier::Uav(resource) => make::statement(Keyword::UavBarrier, &[&named(resource)]),
                    Barrier::Aliasing(before, after) => {
                        make::statement(Keyword::AliasBarrier, &[&named(before)]).to(&named(after))
                    }
                    Barrier::Transition(transition) => {
                        let Some(statement) = self.transition(transition, touch) else {
                            return self.comment("import/comment/no-change", event.span);
                        };
                        (origin.resource, origin.is_half_of_split) =
                            (Some(transition.resource), transition.half.is_some());
                        origin.values.extend(transition.before.as_ref().map(|before| (Focus::Before, before.span)));
                        origin.values.push((Focus::After, transition.after.span));
                        origin.values.retain(|value| !value.1.is_empty());
                        statement
                    }
                }
            }
            Action::Command { keyword: Keyword::Batch, .. } => {
                self.body.open(make::statement(Keyword::Batch, &[]), Some(event.span));
                return self.body.close();
            }
            Action::Command { keyword, uses, extent } => self.command(*keyword, uses, *extent, touch),
            Action::Skipped(why, resource) => {
                resource.iter().for_each(|resource| self.lanes.lose(resource, touch.event));
                return self.skip(why, event.span);
            }
            _ => return,
        };
        self.body.line(statement, Some(origin));
    }

    fn lane(&mut self, subject: &Subject, touch: Touch, fits: &dyn Fn(u64) -> bool) -> usize {
        let (lane, doubt) = self.lanes.lane(subject, touch, fits);
        let span = self.recording.events[touch.event].span;
        if doubt.is_some() {
            self.comment("import/comment/afresh", span);
        }
        if doubt == Some(Doubt::Passed) {
            self.warn("import/passed", span);
        }
        lane
    }

    /// `None` where a tracker would issue nothing.
    fn transition(&mut self, transition: &Transition, touch: Touch) -> Option<NewStatement> {
        let &Transition { ref subject, before: ref written, ref after, half, .. } = transition;
        if transition.hides_before {
            self.warn("import/unknown-before", self.recording.events[touch.event].span);
        }
        let before =
            written.as_ref().map(|before| before.mask.clone()).or_else(|| self.lanes.tracked_state(subject, touch));
        let bits = before.as_ref().map(|before| before.bits);
        if written.is_none() && bits == Some(after.mask.bits) {
            return None;
        }
        let lane = self.lane(subject, touch, &|state| bits.is_none_or(|bits| bits == state));
        // Until its end half, a split barrier leaves the resource where it was.
        let now = before.clone().filter(|_| half == Some("begin")).unwrap_or_else(|| after.mask.clone());
        self.lanes.change(lane, subject, touch.event, bits, now);
        let named = States::from_bits_retain((bits.unwrap_or(0) | after.mask.bits) as u32);
        self.lanes.all[lane].needs_shape |= named.intersects(States::RESOLVE_SOURCE | States::RESOLVE_DEST);
        let is_back_buffer =
            before.iter().chain([&after.mask]).any(|state| state.spelling.as_deref() == Some("PRESENT"))
                || mentions(&subject.name, &["backbuffer", "swapchain"])
                || self.recording.back_buffers.contains(&subject.name);
        if is_back_buffer && self.lanes.all[lane].creation.is_none() {
            self.back_buffer = Some(lane);
        }
        let (operand, before) = (self.lanes.operand(lane, &subject.part), before.map(|before| self.spell(&before)));
        let half = half.filter(|_| before.is_some()).unwrap_or_default();
        Some(make::transition(&operand, before.as_deref(), &self.spell(&after.mask)).operand(half))
    }

    fn command(&mut self, keyword: Keyword, uses: &[Use], extent: Extent, touch: Touch) -> NewStatement {
        let mut compared = Vec::new();
        let mut command = make::statement(keyword, &[]);
        let mut uses: Vec<&Use> = uses.iter().collect();
        uses.sort_by_key(|operand| operand.key);
        for (position, Use { key, subject, usage }) in uses.iter().enumerate() {
            let needs = usage.state().unwrap_or(States::RENDER_TARGET | States::DEPTH_WRITE | States::UNORDERED_ACCESS);
            let needs = if *usage == Usage::DepthRead { States::DEPTH } else { needs };
            // A UAV barrier may be in the code that is left out.
            let previous = self.lanes.find(&subject.name).filter(|_| *usage == Usage::Unordered);
            if previous.is_some_and(|lane| !self.lanes.is_untouched_by_hidden_code(lane, touch.event)) {
                self.lanes.lose(&subject.name, touch.event);
            }
            let lane = self.lane(subject, touch, &|state| state & u64::from(needs.bits()) != 0);
            self.lanes.all[lane].needs_shape |= keyword == Keyword::Resolve;
            let is_target = matches!(usage, Usage::RenderTarget | Usage::DepthWrite | Usage::DepthRead);
            if is_target || matches!(keyword, Keyword::Copy | Keyword::Resolve) {
                compared.push(lane);
            }
            let operand = self.lanes.operand(lane, &subject.part);
            command = match *key {
                Some(key) => command.key(key, &operand),
                None if position == 1 || keyword == Keyword::ResolveQuery => command.to(&operand),
                None => command.operand(&operand),
            };
        }
        if compared.len() > 1 {
            compared.iter().for_each(|&lane| self.lanes.all[lane].is_compared = true);
        }
        if let (Keyword::Resolve, &[_, destination]) = (keyword, &compared[..]) {
            let is_partial = extent == Extent::Region && self.differ_in_size(&compared);
            self.lanes.all[destination].is_partly_resolved |= is_partial;
        } else if extent == Extent::Region || (extent == Extent::Source && self.differ_in_size(&compared)) {
            return command.operand("region");
        }
        command
    }

    /// Whether both ends of a transfer are described as the same kind of resource, but not as equally large.
    fn differ_in_size(&self, ends: &[usize]) -> bool {
        let &[source, destination] = ends else { return false };
        let [Some(source), Some(destination)] = [source, destination].map(|lane| self.lanes.all[lane].creation) else {
            return false;
        };
        let differs = |key| {
            let [one, other] = [source, destination].map(|end| end.options.iter().find(|option| option.0 == key));
            one != other
        };
        source.keyword == destination.keyword && [Key::Size, Key::Mips, Key::Array].into_iter().any(differs)
    }
}
