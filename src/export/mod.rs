//! A scenario as C++ that compiles against the DirectX headers.

mod allocators;
mod barriers;
mod blocks;
mod code;
mod commands;
mod creation;
mod descending;
mod enhanced;
mod history;
mod names;
mod operands;
mod preamble;
mod rays;
mod render_pass;
mod transfers;
mod video;

use rustc_hash::FxHashSet;

use crate::d3d12::QueueKind;
use crate::finding::Limits;
use crate::scenario::Scenario;
use crate::simulate::{Analysis, analyze};
use crate::wording::{Catalogue, Sentence, Wording};
use code::Code;

static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/export.txt")]);

struct Exporter<'a> {
    scenario: &'a Scenario,
    words: Wording<'a>,
    names: names::Names,
    history: history::History<'a>,
    /// The enclosing loops, outermost first.
    loops: Vec<operands::Variable>,
    /// Of the list that is being recorded.
    queue: QueueKind,
    /// The call that begins another list of this submission.
    begin_list: String,
    /// Which resource of a `count=` its bare name stands for just now.
    member: u32,
    /// Some draw of this submission binds targets, which would stay bound for the others.
    binds_targets: bool,
    descending: FxHashSet<u32>,
    code: Code,
}

/// An analysis that no number of errors stops, since the export needs the states up to the end.
pub fn analyze_for_export(text: impl Into<String>, limits: Limits) -> Analysis {
    analyze(text, Limits { findings: usize::MAX, ..limits })
}

/// Faults of the scenario are exported as they are. It is refused only if it could not be read or run to its end.
pub fn export(analysis: &Analysis) -> Result<String, Sentence> {
    let (scenario, words) = (&analysis.scenario, WORDS.of(analysis.scenario.locale));
    if scenario.is_damaged || scenario.declarations.iter().any(|declaration| declaration.is_damaged) {
        return Err(words.sentence("export/unreadable", &[]));
    }
    if !analysis.report.is_complete {
        return Err(words.sentence("export/too-large", &[]));
    }
    let (names, history) = (names::Names::new(scenario), history::History::new(analysis));
    let mut exporter = Exporter {
        scenario,
        words,
        names,
        history,
        loops: Vec::new(),
        queue: QueueKind::Direct,
        begin_list: String::new(),
        member: 0,
        binds_targets: false,
        descending: descending::selections(scenario),
        code: Code::default(),
    };
    exporter.code.open("struct Frame");
    exporter.members();
    exporter.code.blank();
    exporter.creation();
    exporter.code.blank();
    exporter.code.open("void Run()");
    exporter.statements(&mut scenario.statement_ids());
    exporter.code.close("}");
    exporter.code.close("};");
    let body = exporter.code.finish();
    Ok(preamble::of(&body, scenario.target, words) + &body)
}
