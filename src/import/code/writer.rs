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
use crate::import::code::machine::{Action, Creation, Event, Mask, Recording};
use crate::locale::Locale;
use crate::syntax::print::{self, Printer};
use crate::syntax::{Key, Keyword, Lines, NewStatement, Span, make};

/// Code is quoted in a comment up to this many characters.
const MAX_QUOTE: usize = 80;

/// Lines of a scenario, the origin of each, and what they leave out.
#[derive(Default)]
pub struct Listing {
    pub printer: Printer<'static>,
    pub origins: Vec<Option<Origin>>,
    pub warnings: Vec<Warning>,
    /// A wrapper or a loop can skip one call many times.
    warned: FxHashSet<Span>,
}

impl Listing {
    pub fn line(&mut self, statement: NewStatement, origin: Option<Origin>) {
        self.printer.statement(&statement);
        self.origins.push(origin.map(|origin| Origin { statement, ..origin }));
    }

    pub fn open(&mut self, statement: NewStatement, span: Option<Span>) {
        self.printer.open(&statement);
        self.origins.push(span.map(|span| Origin { statement, ..Origin::at(span) }));
    }

    pub fn close(&mut self) {
        self.printer.close();
        self.origins.push(None);
    }
}

pub struct Writer<'r> {
    locale: Locale,
    source: &'r str,
    lines: &'r Lines,
    pub recording: &'r Recording,
    pub lanes: Lanes<'r>,
    fences: Fences<'r>,
    queues: Queues<'r>,
    pub body: Listing,
    pub back_buffer: Option<usize>,
    /// A wait was left out, so the order between queues is not all there.
    lacks_wait: bool,
}

pub fn write(source: &str, lines: &Lines, recording: &Recording, queue: QueueKind, locale: Locale) -> Listing {
    let (lanes, fences, queues) = (Lanes::new(recording), Fences::new(recording), Queues::new(recording));
    let (body, back_buffer, lacks_wait) = Default::default();
    let mut writer = Writer { locale, source, lines, recording, lanes, fences, queues, body, back_buffer, lacks_wait };
    for item in sort(recording, &writer.queues, queue) {
        match item {
            Item::Submission { queue, call, lists } => writer.submission(queue, call, &lists),
            Item::Cpu(event) => writer.cpu(event),
        }
    }
    let mut head = Listing::default();
    if recording.target != Target::Pc {
        head.line(make::statement(Keyword::Target, &[recording.target.name()]), None);
    }
    writer.queues.declarations().for_each(|queue| head.line(queue, None));
    writer.lanes.all.iter().for_each(|lane| writer.declare(lane, &mut head));
    head.printer.text += &writer.body.printer.text;
    head.origins.extend(writer.body.origins);
    Listing { warnings: writer.body.warnings, ..head }
}

impl<'r> Writer<'r> {
    pub fn spell(&self, mask: &Mask) -> String {
        let usual = || Family::States.spell(mask.bits, self.recording.target, Surface::Color);
        mask.spelling.as_deref().map_or_else(usual, String::from)
    }

    fn declare(&self, lane: &Lane<'_>, listing: &mut Listing) {
        let judged = lane.creation.filter(|creation| creation.has_known_shape || !lane.needs_shape);
        let judged =
            judged.filter(|creation| !lane.is_partly_resolved && (creation.is_comparable || !lane.is_compared));
        let judged = judged.and_then(|creation| Some((creation.keyword?, &creation.options[..])));
        let (keyword, options) = judged.unwrap_or((Keyword::Resource, &[]));
        let start = make::statement(keyword, &[&lane.label]);
        let mut declaration = options.iter().fold(start, |declaration, (key, value)| declaration.key(*key, value));
        let mut origin = Origin::at(self.recording.events[lane.first].span);
        if let Some(state) = lane.creation.and_then(|creation| creation.state.as_ref()) {
            declaration = declaration.key(Key::State, &self.spell(&state.mask));
            origin.values.push((Focus::Option(Key::State), state.span));
        }
        origin.values.extend(lane.creation.and_then(|creation| Some((Focus::Option(Key::Flags), creation.flags?))));
        listing.line(declaration, Some(origin));
    }

    pub fn comment(&mut self, key: &str, span: Span) {
        let line = self.lines.line_of(span.start).to_string();
        let quote = span.of(self.source).chars().take(MAX_QUOTE);
        let words: String = quote.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        // An arrow or a comma at the end would run on into the next line.
        let code = words.split_whitespace().collect::<Vec<_>>().join(" ").replace(print::ARROW, ".");
        let values = [("line", line.into()), ("code", code.trim_end_matches([',', '|']).into())];
        self.body.line(make::comment(&WORDS.of(self.locale).sentence(key, &values).plain()), None);
    }

    pub fn warn(&mut self, key: &'static str, span: Span) {
        if self.body.warned.insert(span) {
            self.body.warnings.push(Warning { message: WORDS.of(self.locale).sentence(key, &[]), span });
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
            let opener = make::statement(Keyword::Execute, &[&self.queues.label(queue)]);
            self.body.open(opener, call.map(|call| events[call].span));
        }
        let submission_of = |event: usize| {
            if let Action::Barrier(_, Some(submission)) = &events[event].action { Some(submission) } else { None }
        };
        let batch_of = |event: usize| submission_of(event).and_then(|submission| submission.batch);
        for (position, list) in lists.iter().enumerate() {
            if position > 0 {
                self.body.line(make::statement(Keyword::List, &[]), None);
            }
            for run in list.chunk_by(|&first, &second| batch_of(first).is_some() && batch_of(first) == batch_of(second))
            {
                if run.len() > 1 {
                    let call = submission_of(run[0]).map(|submission| submission.span);
                    self.body.open(make::statement(Keyword::Batch, &[]), call);
                }
                for &event in run {
                    let is_submitted = call.is_some() && !self.lacks_wait;
                    self.recorded(&events[event], Touch { event, queue, is_submitted });
                }
                if run.len() > 1 {
                    self.body.close();
                }
            }
        }
        if is_shown {
            self.body.close();
        }
    }

    fn cpu(&mut self, index: usize) {
        let Event { action, span, .. } = &self.recording.events[index];
        let statement = match action {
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
                make::statement(*keyword, &[&queue, &print::name(fence), &number.to_string()])
            }
            Action::Present => match self.back_buffer.take().filter(|&lane| self.lanes.is_in_sight(lane, index)) {
                Some(lane) => make::statement(Keyword::Present, &[&self.lanes.all[lane].label]),
                None => return self.skip("import/no-back-buffer", *span),
            },
            // Only the heap decides whether a mapping is allowed, and only a creation shows the heap.
            Action::Map(name) => {
                let lane = self.lanes.find(name).filter(|&lane| self.lanes.is_untouched_by_hidden_code(lane, index));
                let Some(Lane { label, creation: Some(Creation { keyword: Some(Keyword::Buffer), .. }), .. }) =
                    lane.map(|lane| &self.lanes.all[lane])
                else {
                    return;
                };
                make::statement(Keyword::Map, &[label])
            }
            _ => return,
        };
        self.body.line(statement, Some(Origin::at(*span)));
    }
}
