//! Writes a recording as a scenario, and remembers where each line came from.

use rustc_hash::FxHashSet;

use super::fences::Fences;
use super::lanes::{Lane, Lanes, Touch};
use super::order::{Item, sort};
use super::queues::{Queue, Queues};
use super::{Origin, Warning};
use crate::d3d12::{Choice, Family, QueueKind, Surface, Target};
use crate::finding::Focus;
use crate::import::WORDS;
use crate::import::code::machine::{Action, Event, Mask, Recording};
use crate::syntax::{Key, Keyword, Lines, Span, print};

/// Code is quoted in a comment up to this many characters.
const MAX_QUOTE: usize = 80;

pub struct Line {
    pub text: String,
    pub origin: Option<Origin>,
}

pub struct Writer<'r> {
    source: &'r str,
    source_lines: &'r Lines,
    pub recording: &'r Recording,
    pub lanes: Lanes<'r>,
    fences: Fences<'r>,
    queues: Queues<'r>,
    body: Vec<Line>,
    warnings: Vec<Warning>,
    /// A wrapper or a loop can skip one call many times.
    warned: FxHashSet<Span>,
    indent: usize,
    pub back_buffer: Option<usize>,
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
        queues: Queues::new(recording),
        body,
        warnings,
        warned,
        indent: 0,
        back_buffer: None,
        lacks_wait: false,
    };
    for item in sort(recording, &writer.queues, queue) {
        match item {
            Item::Submission { queue, call, lists } => writer.submission(queue, call, &lists),
            Item::Cpu(event) => writer.cpu(event),
        }
    }
    let target = (recording.target != Target::Pc)
        .then(|| Line { text: format!("target {}", recording.target.name()), origin: None });
    let queues = writer.queues.declarations().map(|text| Line { text, origin: None });
    let declarations: Vec<Line> = queues.chain(writer.lanes.all.iter().map(|lane| writer.declaration(lane))).collect();
    (target.into_iter().chain(declarations).chain(writer.body).collect(), writer.warnings)
}

impl<'r> Writer<'r> {
    pub fn spell(&self, mask: &Mask) -> String {
        mask.spelling
            .as_deref()
            .map_or_else(|| Family::States.spell(mask.bits, self.recording.target, Surface::Color), String::from)
    }

    fn declaration(&self, lane: &Lane<'_>) -> Line {
        let judged = lane.creation.filter(|creation| creation.has_known_shape || !lane.needs_shape);
        let judged =
            judged.filter(|creation| !lane.is_partly_resolved && (creation.is_comparable || !lane.is_compared));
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

    pub fn line(&mut self, text: &str, origin: Option<Origin>) {
        self.body.push(Line { text: ["  ".repeat(self.indent).as_str(), text].concat(), origin });
    }

    pub fn open(&mut self, text: &str, span: Option<Span>) {
        self.line(&[text, " {"].concat(), span.map(Origin::at));
        self.indent += 1;
    }

    pub fn close(&mut self) {
        self.indent -= 1;
        self.line("}", None);
    }

    pub fn comment(&mut self, key: &str, span: Span) {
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

    pub fn warn(&mut self, key: &'static str, span: Span) {
        if self.warned.insert(span) {
            self.warnings.push(Warning { key, span });
        }
    }

    pub fn skip(&mut self, key: &'static str, span: Span) {
        self.comment("import/comment/skipped", span);
        self.warn(key, span);
    }

    fn submission(&mut self, queue: Queue, call: Option<usize>, lists: &[Vec<usize>]) {
        let events = &self.recording.events;
        let is_shown =
            call.is_some() || lists.iter().flatten().any(|&event| !matches!(events[event].action, Action::Skipped(..)));
        if is_shown {
            self.open(&format!("execute {}", self.queues.label(queue)), call.map(|call| events[call].span));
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
                let queue = queue.as_ref().map_or("cpu".into(), |queue| self.queues.label(self.queues.of(queue)));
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
