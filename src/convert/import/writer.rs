//! Writes a recording as a scenario, and remembers where each line came from.

use rustc_hash::FxHashSet;

use super::fences::Fences;
use super::lanes::{Doubt, Lane, Lanes, Touch};
use super::order::{Item, queue_kind, sort};
use super::{Origin, Warning};
use crate::convert::WORDS;
use crate::convert::machine::{Action, Barrier, Event, Mask, Name, Part, Recording, Subject, Transition, Use};
use crate::convert::words::mentions;
use crate::d3d12::{Choice, Family, QueueKind, States, Surface, Target, Usage};
use crate::finding::Focus;
use crate::syntax::{Key, Keyword, Lines, Span, print};

/// Code is quoted in a comment up to this many characters.
const MAX_QUOTE: usize = 80;

pub struct Line {
    pub text: String,
    pub origin: Option<Origin>,
}

struct Writer<'r> {
    source: &'r str,
    source_lines: &'r Lines,
    recording: &'r Recording,
    lanes: Lanes<'r>,
    fences: Fences<'r>,
    body: Vec<Line>,
    warnings: Vec<Warning>,
    /// A wrapper or a loop can skip one call many times.
    warned: FxHashSet<Span>,
    indent: usize,
    back_buffer: Option<usize>,
    /// A wait was left out, so the order between queues is not all there.
    lacks_wait: bool,
}

pub fn write(source: &str, source_lines: &Lines, recording: &Recording, queue: QueueKind) -> (Vec<Line>, Vec<Warning>) {
    let (lanes, fences) = (Lanes::new(recording), Fences::new(recording));
    let (body, warnings, warned) = Default::default();
    let mut writer = Writer {
        source,
        source_lines,
        recording,
        lanes,
        fences,
        body,
        warnings,
        warned,
        indent: 0,
        back_buffer: None,
        lacks_wait: false,
    };
    for item in sort(recording, queue) {
        match item {
            Item::Submission { queue, call, lists } => writer.submission(queue, call, &lists),
            Item::Cpu(event) => writer.cpu(event),
        }
    }
    let target = (recording.target != Target::Pc)
        .then(|| Line { text: format!("target {}", recording.target.name()), origin: None });
    let declarations: Vec<Line> = writer.lanes.all.iter().map(|lane| writer.declaration(lane)).collect();
    (target.into_iter().chain(declarations).chain(writer.body).collect(), writer.warnings)
}

impl<'r> Writer<'r> {
    fn spell(&self, mask: &Mask) -> String {
        mask.spelling
            .as_deref()
            .map_or_else(|| Family::States.spell(mask.bits, self.recording.target, Surface::Color), String::from)
    }

    fn declaration(&self, lane: &Lane<'_>) -> Line {
        let judged = lane.creation.filter(|creation| creation.has_known_shape || !lane.needs_shape);
        let judged = judged.and_then(|creation| Some((creation.keyword?, &creation.options[..])));
        let (keyword, options) = judged.unwrap_or((Keyword::Resource, &[]));
        let mut text = format!("{} {}", keyword.name(), lane.label);
        text.extend(options.iter().map(|(key, value)| format!(" {}={value}", key.name())));
        text.extend(
            lane.creation
                .and_then(|creation| creation.state.as_ref())
                .map(|state| format!(" state={}", self.spell(&state.mask))),
        );
        let mut origin = Origin::at(self.recording.events[lane.first].span);
        if let Some(creation) = lane.creation {
            origin.values.extend(creation.state.as_ref().map(|state| (Focus::Option(Key::State), state.span)));
            origin.values.extend(creation.flags.map(|flags| (Focus::Option(Key::Flags), flags)));
        }
        Line { text, origin: Some(origin) }
    }

    fn line(&mut self, text: &str, origin: Option<Origin>) {
        self.body.push(Line { text: ["  ".repeat(self.indent).as_str(), text].concat(), origin });
    }

    fn open(&mut self, text: &str, span: Option<Span>) {
        self.line(&[text, " {"].concat(), span.map(Origin::at));
        self.indent += 1;
    }

    fn close(&mut self) {
        self.indent -= 1;
        self.line("}", None);
    }

    fn comment(&mut self, key: &str, span: Span) {
        let line = self.source_lines.line_of(span.start).to_string();
        let words: String = span
            .of(self.source)
            .chars()
            .take(MAX_QUOTE)
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        // An arrow or a comma at the end would run on into the next line.
        let code = words.split_whitespace().collect::<Vec<_>>().join(" ").replace("->", ".");
        self.line(
            &[
                "# ",
                &WORDS
                    .sentence(key, &[("line", line.into()), ("code", code.trim_end_matches([',', '|']).into())])
                    .plain(),
            ]
            .concat(),
            None,
        );
    }

    fn warn(&mut self, key: &'static str, span: Span) {
        if self.warned.insert(span) {
            self.warnings.push(Warning { key, span });
        }
    }

    fn skip(&mut self, key: &'static str, span: Span) {
        self.comment("import/comment/skipped", span);
        self.warn(key, span);
    }

    fn submission(&mut self, queue: QueueKind, call: Option<usize>, lists: &[Vec<usize>]) {
        let events = &self.recording.events;
        let is_shown =
            call.is_some() || lists.iter().flatten().any(|&event| !matches!(events[event].action, Action::Skipped(..)));
        if is_shown {
            self.open(&format!("execute {}", queue.name()), call.map(|call| events[call].span));
        }
        let submission_of = |event: usize| {
            if let Action::Barrier(_, Some(submission)) = &events[event].action { Some(submission) } else { None }
        };
        let batch_of = |event: usize| submission_of(event).and_then(|submission| submission.batch);
        for (position, list) in lists.iter().enumerate() {
            if position > 0 {
                self.line("list", None);
            }
            for run in list.chunk_by(|&first, &second| batch_of(first).is_some() && batch_of(first) == batch_of(second))
            {
                if run.len() > 1 {
                    self.open("batch", submission_of(run[0]).map(|submission| submission.span));
                }
                for &event in run {
                    self.recorded(
                        &events[event],
                        Touch { event, queue, is_submitted: call.is_some() && !self.lacks_wait },
                    );
                }
                if run.len() > 1 {
                    self.close();
                }
            }
        }
        if is_shown {
            self.close();
        }
    }

    fn recorded(&mut self, event: &Event, touch: Touch) {
        let mut origin = Origin::at(event.span);
        let text = match &event.action {
            Action::Barrier(barrier, submission) => {
                origin.call = submission.map_or(event.span, |submission| submission.span);
                origin.shares_call = submission.is_some_and(|submission| submission.batch.is_some());
                let mut named = |name: &Option<Name>| {
                    let Some(name) = name else { return "*".to_string() };
                    let lane = self.lanes.lane(&Subject { name: name.clone(), part: Part::Whole }, touch, &|_| true).0;
                    self.lanes.all[lane].label.clone()
                };
                match barrier {
                    Barrier::Uav(resource) => format!("uav_barrier {}", named(resource)),
                    Barrier::Aliasing(before, after) => format!("alias_barrier {} -> {}", named(before), named(after)),
                    Barrier::Transition(transition) => {
                        let Some(text) = self.transition(transition, touch) else {
                            return self.comment("import/comment/no-change", event.span);
                        };
                        origin.resource = Some(transition.resource);
                        origin.values.extend(transition.before.as_ref().map(|before| (Focus::Before, before.span)));
                        origin.values.push((Focus::After, transition.after.span));
                        origin.values.retain(|value| !value.1.is_empty());
                        text
                    }
                }
            }
            Action::Command { keyword: Keyword::Batch, .. } => {
                self.open("batch", Some(event.span));
                return self.close();
            }
            Action::Command { keyword, uses, is_region } => {
                self.command(*keyword, uses, touch) + if *is_region { " region" } else { "" }
            }
            Action::Skipped(why, resource) => {
                resource.iter().for_each(|resource| self.lanes.lose(resource, touch.event));
                return self.skip(why, event.span);
            }
            _ => return,
        };
        self.line(&text, Some(origin));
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
    fn transition(&mut self, transition: &Transition, touch: Touch) -> Option<String> {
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
        let before = before.map_or_else(String::new, |before| self.spell(&before) + " ");
        let half = half.filter(|_| !before.is_empty()).map_or_else(String::new, |half| format!(" {half}"));
        Some(format!(
            "barrier {} {before}-> {}{half}",
            self.lanes.operand(lane, &subject.part),
            self.spell(&after.mask)
        ))
    }

    fn command(&mut self, keyword: Keyword, uses: &[Use], touch: Touch) -> String {
        let mut text = keyword.name().to_string();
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
            let has_arrow = key.is_none() && (position == 1 || keyword == Keyword::ResolveQuery);
            match key {
                Some(_) if position > 0 && uses[position - 1].key == *key => text.push(','),
                Some(key) => text.extend([" ", key.name(), "="]),
                None => text += if has_arrow { " -> " } else { " " },
            }
            text += &self.lanes.operand(lane, &subject.part);
        }
        text
    }

    fn cpu(&mut self, index: usize) {
        let Event { action, span, .. } = &self.recording.events[index];
        let text = match action {
            Action::Create(creation) => {
                let Some(name) = &creation.name else { return self.skip("import/unknown-resource", *span) };
                self.lanes.start(name, index, Some(creation));
                return;
            }
            Action::Fence { keyword, queue, fence, value } => {
                let Some(number) = self.fences.number(*keyword, queue.is_none(), fence, value) else {
                    self.lacks_wait = true;
                    return self.skip("import/wait-without-signal", *span);
                };
                let queue = queue.as_ref().map_or("cpu", |queue| queue_kind(self.recording, queue).name());
                format!("{} {queue} {} {number}", keyword.name(), print::name(fence))
            }
            Action::Present => match self.back_buffer.take().filter(|&lane| self.lanes.is_in_sight(lane, index)) {
                Some(lane) => format!("present {}", self.lanes.all[lane].label),
                None => return self.skip("import/no-back-buffer", *span),
            },
            // Only the heap decides whether a mapping is allowed, and only a creation shows the heap.
            Action::Map(name) => match self
                .lanes
                .find(name)
                .filter(|&lane| self.lanes.is_untouched_by_hidden_code(lane, index))
                .map(|lane| &self.lanes.all[lane])
            {
                Some(lane) if lane.creation.is_some_and(|creation| creation.keyword == Some(Keyword::Buffer)) => {
                    format!("map {}", lane.label)
                }
                _ => return,
            },
            _ => return,
        };
        self.line(&text, Some(Origin::at(*span)));
    }
}
