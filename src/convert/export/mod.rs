//! A scenario as C++ that compiles against the DirectX headers.

mod barriers;
mod blocks;
mod code;
mod commands;
mod creation;
mod enhanced;
mod history;
mod names;
mod operands;
mod preamble;

use rustc_hash::FxHashSet;

use super::WORDS;
use crate::d3d12::QueueKind;
use crate::finding::DeclarationId;
use crate::scenario::Scenario;
use crate::simulate::Analysis;
use crate::wording::Sentence;
use code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barriers {
    Legacy,
    /// Each with the legacy barrier that it stands for in a comment above it.
    Enhanced,
}

impl Barriers {
    /// The oldest command list that has every call we may write.
    fn list_interface(self) -> &'static str {
        match self {
            Self::Legacy => "ID3D12GraphicsCommandList4",
            Self::Enhanced => "ID3D12GraphicsCommandList7",
        }
    }
}

struct Exporter<'a> {
    scenario: &'a Scenario,
    style: Barriers,
    names: names::Names,
    history: history::History<'a>,
    /// The enclosing loops, outermost first.
    loops: Vec<operands::Variable>,
    /// Of the list that is being recorded.
    queue: QueueKind,
    cleared: FxHashSet<DeclarationId>,
    code: Code,
}

/// Faults of the scenario are exported as they are. Only text that could not be read is refused.
pub fn export(analysis: &Analysis, style: Barriers) -> Result<String, Sentence> {
    let scenario = &analysis.scenario;
    if scenario.is_damaged
        || !analysis.report.is_complete
        || scenario.declarations.iter().any(|declaration| declaration.is_damaged)
    {
        return Err(WORDS.sentence("export/unreadable", &[]));
    }
    let (names, history) = (names::Names::new(scenario), history::History::new(analysis, style));
    let mut exporter = Exporter {
        scenario,
        style,
        names,
        history,
        loops: Vec::new(),
        queue: QueueKind::Direct,
        cleared: enhanced::cleared(scenario),
        code: Code::default(),
    };
    exporter.code.open("struct Frame");
    exporter.members();
    exporter.code.blank();
    exporter.creation();
    exporter.code.blank();
    exporter.code.open("void Run()");
    exporter.statements(0);
    exporter.code.close("}");
    exporter.code.close("};");
    let body = exporter.code.finish();
    Ok(preamble::of(&body, scenario.target, style) + &body)
}
