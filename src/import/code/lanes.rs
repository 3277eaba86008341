//! Which resource of the scenario a name in the code stands for.
//!
//! Usually one and the same. But where the code disagrees with the state so far, and something that it does not show
//! could be the reason, the name starts afresh as `name~2`: a fragment gets no error for what it leaves out.

use rustc_hash::FxHashMap;

use super::queues::Queue;
use crate::d3d12::QueueKind;
use crate::import::code::machine::{Creation, Mask, Name, Part, Recording, Subject};
use crate::syntax::print;

/// More uncertain barriers in a row than this, and any state is thought possible.
const MAX_HISTORY: usize = 8;

#[derive(Default)]
pub struct Lane<'r> {
    key: Name,
    /// As the scenario writes it.
    pub label: String,
    pub creation: Option<&'r Creation>,
    /// The event that first names it.
    pub first: usize,
    /// Something depends on its subresources or samples.
    pub needs_shape: bool,
    /// A command holds its description against another resource's.
    pub is_compared: bool,
    /// It receives a region of a resolve, and a scenario can only say a whole one.
    pub is_partly_resolved: bool,
    has_parts: bool,
    history: Vec<Transition>,
    /// A use may have promoted it since, or a call that could not be read has changed it.
    is_drifting: bool,
    is_lost: bool,
    last_touch: Option<Touch>,
}

struct Transition {
    event: usize,
    part: Part,
    before: Option<u64>,
    after: Mask,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub event: usize,
    pub queue: Queue,
    /// Whether the code shows the call that submits it.
    pub is_submitted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// It was given to a function that the code does not show.
    Passed,
    Other,
}

/// When members of one array, or parts of one resource, were last changed.
#[derive(Clone, Copy, Default)]
struct Siblings {
    any: usize,
    symbolic: usize,
}

pub struct Lanes<'r> {
    recording: &'r Recording,
    pub all: Vec<Lane<'r>>,
    /// The present lane of each name, and how many it has had.
    current: FxHashMap<Name, (usize, u32)>,
    siblings: FxHashMap<Name, Siblings>,
}

/// A subresource that is known only by name has a lane of its own.
fn key_of(subject: &Subject) -> Name {
    match &subject.part {
        Part::Symbolic(index) => format!("{}[{index}]", subject.name).into(),
        _ => subject.name.clone(),
    }
}

/// What stands before the first index or argument, and whether one of those is not a number.
fn family_of(key: &str) -> (&str, bool) {
    let (family, rest) = key.split_at(key.find('[').unwrap_or(key.len()));
    let is_symbolic = |index: &str| index.split(']').next().is_some_and(|index| index.parse::<u64>().is_err());
    (family, rest.split('[').skip(1).any(is_symbolic))
}

fn falls_between(places: Option<&Vec<usize>>, earlier: usize, later: usize) -> bool {
    let Some(places) = places else { return false };
    let next = places.get(places.partition_point(|&place| place <= earlier.min(later)));
    next.is_some_and(|&place| place <= earlier.max(later))
}

impl<'r> Lanes<'r> {
    pub fn new(recording: &'r Recording) -> Self {
        Self { recording, all: Vec::new(), current: FxHashMap::default(), siblings: FxHashMap::default() }
    }

    pub fn find(&self, name: &Name) -> Option<usize> {
        self.current.get(name).map(|current| current.0)
    }

    pub fn start(&mut self, key: &Name, event: usize, creation: Option<&'r Creation>) -> usize {
        let current = self.current.entry(key.clone()).or_default();
        *current = (self.all.len(), current.1 + 1);
        let label = print::name(&if current.1 == 1 { key.to_string() } else { format!("{key}~{}", current.1) });
        let state = creation.and_then(|creation| creation.state.clone());
        let history = state.map(|state| Transition { event, part: Part::Whole, before: None, after: state.mask });
        self.all.push(Lane {
            key: key.clone(),
            label,
            creation,
            first: event,
            has_parts: creation.is_some_and(|creation| creation.keyword.is_some() && !creation.has_one_subresource),
            history: Vec::from_iter(history),
            ..Lane::default()
        });
        self.all.len() - 1
    }

    /// The lane for a command that is right if the state `fits`, and why it is a fresh one, if it is.
    pub fn lane(&mut self, subject: &Subject, touch: Touch, fits: &dyn Fn(u64) -> bool) -> (usize, Option<Doubt>) {
        let key = key_of(subject);
        let known = self.find(&key);
        let doubt = known.and_then(|lane| self.doubt(&self.all[lane], &subject.part, touch, fits));
        let index = known.filter(|_| doubt.is_none()).unwrap_or_else(|| self.start(&key, touch.event, None));
        let lane = &mut self.all[index];
        lane.is_drifting |= !lane.history.last().is_some_and(|change| fits(change.after.bits));
        lane.last_touch = Some(touch);
        if let Part::Index(_) = subject.part {
            (lane.has_parts, lane.needs_shape) = (true, true);
        }
        (index, doubt)
    }

    fn doubt(&self, lane: &Lane<'_>, part: &Part, touch: Touch, fits: &dyn Fn(u64) -> bool) -> Option<Doubt> {
        let (key, doubts) = (&lane.key, &self.recording.doubts);
        let is_out_of_sight = |since| falls_between(Some(&doubts.everything), since, touch.event);
        // Between queues even a state that fits is not enough: the fence may be in the code that is left out.
        let lacks_fence = |last: Touch| {
            last.queue != touch.queue && (!last.is_submitted || !touch.is_submitted || is_out_of_sight(last.event))
        };
        if lane.is_lost || lane.last_touch.is_some_and(lacks_fence) {
            return Some(Doubt::Other);
        }
        let last = lane.history.last()?;
        let is_alike = |change: &Transition| {
            change.part == *part || !lane.has_parts || (change.part == Part::Whole && lane.history.len() == 1)
        };
        if is_alike(last) && fits(last.after.bits) {
            return None;
        }
        let (family, is_symbolic) = family_of(key);
        let siblings = self.siblings.get(family).copied().unwrap_or_default();
        let prefixes = || key.match_indices(['.', '[']).map(|(at, _)| &key[..at]).chain([&**key]);
        let mut words = prefixes().chain(key.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        if is_out_of_sight(last.event)
            || last.event < if is_symbolic { siblings.any } else { siblings.symbolic }
            || words.any(|word| falls_between(doubts.reassigned.get(word), last.event, touch.event))
            // A buffer starts in COMMON whatever was asked, and this may be one.
            || (lane.creation.is_some_and(|creation| creation.keyword.is_none()) && last.event == lane.first && fits(0))
        {
            return Some(Doubt::Other);
        }
        let may_not_run = |change: &&Transition| self.may_not_run(change, touch.event);
        let uncertain = lane.history.iter().rev().take_while(may_not_run).count();
        let mut candidates = lane.history.iter().rev().take(uncertain + 1);
        let could_fit = |change: &Transition| {
            !is_alike(change) || fits(change.after.bits) || (may_not_run(&change) && change.before.is_none_or(fits))
        };
        if uncertain == MAX_HISTORY || (uncertain > 0 && candidates.any(could_fit)) {
            return Some(Doubt::Other);
        }
        prefixes().any(|name| falls_between(doubts.passed.get(name), last.event, touch.event)).then_some(Doubt::Passed)
    }

    /// The state that an engine's tracker would name as the before state, if that is certain.
    pub fn tracked_state(&self, subject: &Subject, touch: Touch) -> Option<Mask> {
        let lane = &self.all[self.find(&key_of(subject))?];
        let last = lane.history.last()?;
        let is_current = !lane.is_drifting && (last.part == Part::Whole || last.part == subject.part);
        let is_certain = is_current && !self.may_not_run(last, touch.event);
        (is_certain && self.doubt(lane, &subject.part, touch, &|_| false).is_none()).then(|| last.after.clone())
    }

    /// Whether the transition is in a block that has ended by `event`.
    fn may_not_run(&self, change: &Transition, event: usize) -> bool {
        self.recording.block_ends[self.recording.events[change.event].block] <= event
    }

    /// Whether a present at `event` can be judged: the state is `COMMON`, or surely is not.
    pub fn is_in_sight(&self, lane: usize, event: usize) -> bool {
        let touch = Touch { event, queue: Queue::usual(QueueKind::Direct), is_submitted: true };
        self.doubt(&self.all[lane], &Part::Whole, touch, &|state| state == 0).is_none()
    }

    /// Whether the code shows all that happens between the last command on the lane and `event`.
    pub fn is_untouched_by_hidden_code(&self, lane: usize, event: usize) -> bool {
        let everything = Some(&self.recording.doubts.everything);
        self.all[lane].last_touch.is_none_or(|last| !falls_between(everything, last.event, event))
    }

    pub fn change(&mut self, lane: usize, subject: &Subject, event: usize, before: Option<u64>, after: Mask) {
        let lane = &mut self.all[lane];
        if lane.history.len() == MAX_HISTORY {
            lane.history.remove(0);
        }
        if subject.part == Part::Whole && self.recording.events[event].block == 0 {
            lane.history.clear();
        }
        lane.history.push(Transition { event, part: subject.part.clone(), before, after });
        lane.is_drifting = false;
        let key = key_of(subject);
        let (family, is_symbolic) = family_of(&key);
        let siblings = self.siblings.entry(family.into()).or_default();
        *siblings = Siblings { any: event, symbolic: if is_symbolic { event } else { siblings.symbolic } };
    }

    pub fn lose(&mut self, name: &Name, event: usize) {
        if let Some(lane) = self.find(name) {
            self.all[lane].is_lost = true;
        }
        self.siblings.insert(family_of(name).0.into(), Siblings { any: event, symbolic: event });
    }

    /// With its subresource, as an operand.
    pub fn operand(&self, lane: usize, part: &Part) -> String {
        let Lane { label, has_parts, .. } = &self.all[lane];
        match part {
            Part::Index(index) => format!("{label}[{index}]"),
            Part::First if *has_parts => format!("{label}[0]"),
            _ => label.clone(),
        }
    }
}
