//! Runs pasted code as far as it is known, and records what it asks of Direct3D.
//!
//! Values that the code does not show are carried by name. A branch that cannot be decided runs, marked as
//! uncertain; short loops are unrolled; functions that the paste defines run where they are called.

mod arguments;
mod barriers;
mod calls;
mod commands;
mod constants;
mod control;
mod creation;
mod evaluate;
mod event;
mod functions;
mod initialisers;
mod memory;
mod operators;
mod plumbing;
mod value;
mod wrappers;

use rustc_hash::{FxHashMap, FxHashSet};

pub use event::*;
pub use value::{Index, Mask, Name};

use super::source::{Function, Program};
use crate::d3d12::{Api, Target};
use crate::syntax::Span;
use crate::syntax::pasted::{Token, TokenKind};

/// Unrolling and inlining stop after this many steps for each token, so that time stays linear.
const FUEL_PER_TOKEN: i64 = 6;
const SPARE_FUEL: i64 = 100_000;

#[derive(Default)]
struct Machine<'p, 's> {
    source: &'s str,
    definitions: &'p [Function<'s>],
    /// The receivers of command-list methods anywhere in the paste.
    list_names: FxHashSet<&'s str>,
    recording: Recording,
    /// What each name that was looked up stands for.
    constants: FxHashMap<Name, Option<value::Data>>,
    memory: memory::Memory,
    functions: functions::Functions<'s>,
    drafts: Vec<barriers::Draft>,
    /// What is bound for the next draw or dispatch, and on which list.
    bindings: Vec<(Option<Name>, Api, Use)>,
    /// A creation that returns its resource, and waits for the variable that will name it.
    unnamed: Option<(Name, creation::Created)>,
    heaps: FxHashSet<Name>,
    /// Calls that were read, and code that was rightly passed over.
    covered: FxHashSet<Span>,
    flow: control::Flow,
    fuel: i64,
    depth: usize,
}

pub fn run<'s>(source: &'s str, tokens: &[Token<'s>], program: &Program<'s>) -> Recording {
    let words = || tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text);
    let is_xbox = words().any(|word| word.starts_with("D3D12XBOX_") || word == "PresentX");
    let records = |call: &&[Token<'s>]| {
        matches!(call[1].text, "->" | ".")
            && call[3].text == "("
            && Api::find(call[2].text).is_some_and(Api::is_recorded)
    };
    let list_names: FxHashSet<&str> = tokens.windows(4).filter(records).map(|call| call[0].text).collect();
    let run_without = |helpers| {
        let target = if is_xbox { Target::XboxOne } else { Target::Pc };
        let mut machine = Machine {
            source,
            definitions: &program.functions,
            list_names: list_names.clone(),
            recording: Recording { target, block_ends: vec![usize::MAX], ..Recording::default() },
            functions: functions::Functions::new(program, helpers),
            fuel: SPARE_FUEL + FUEL_PER_TOKEN * tokens.len() as i64,
            ..Machine::default()
        };
        program.body.iter().for_each(|node| drop(machine.evaluate(node)));
        machine.run_forgotten_functions();
        machine.settle_drafts();
        machine.report_unread(tokens);
        (machine.recording, machine.functions.called)
    };
    // Only running tells which functions are called by others. Those must not also run on their own.
    match run_without(FxHashSet::default()) {
        (recording, helpers) if helpers.is_empty() => recording,
        (_, helpers) => run_without(helpers).0,
    }
}

impl Machine<'_, '_> {
    /// A net under the tolerant parser: no barrier call may go unread in silence.
    fn report_unread(&mut self, tokens: &[Token<'_>]) {
        let mut covered: Vec<Span> = self.covered.drain().collect();
        covered.sort_unstable();
        let (mut covered, mut end) = (covered.into_iter().peekable(), 0);
        let is_call = |call: &&[Token<'_>]| {
            matches!(call[0].text, "->" | ".") && call[1].text.starts_with("ResourceBarrier") && call[2].text == "("
        };
        for call in tokens.windows(3).filter(is_call).map(|call| call[1].span) {
            while let Some(span) = covered.next_if(|span| span.start <= call.start) {
                end = end.max(span.end);
            }
            if end < call.end {
                self.skip("import/unread", call, None);
            }
        }
    }

    fn emit(&mut self, action: Action, span: Span, list: Option<Name>) {
        let (span, block) = (self.functions.blame(span), self.memory.block());
        self.recording.events.push(Event { action, span, list, block });
    }

    fn skip(&mut self, why: &'static str, span: Span, list: Option<Name>) {
        self.emit(Action::Skipped(why, None), span, list);
    }

    /// Skips something that may have changed any state.
    fn lose_track(&mut self, why: &'static str, span: Span, list: Option<Name>) {
        self.skip(why, span, list);
        self.doubt_everything();
    }

    fn doubt_everything(&mut self) {
        self.recording.doubts.everything.push(self.recording.events.len());
    }

    fn doubt(&mut self, name: Name, why: fn(&mut Doubts) -> &mut FxHashMap<Name, Vec<usize>>) {
        let now = self.recording.events.len();
        let places = why(&mut self.recording.doubts).entry(name).or_default();
        if places.last() != Some(&now) {
            places.push(now);
        }
    }
}
