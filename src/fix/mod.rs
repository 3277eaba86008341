//! Edits that fix a finding. Each is simulated before it is offered.

mod barriers;
mod candidates;
mod commands;
pub mod compression;
mod convert;
mod creation;
mod enhanced;
mod fence_names;
mod fences;
mod gds;
mod language;
mod layout;
mod ordering;
mod outline;
mod proposal;
mod recording;
mod rewrite;
mod settings;
mod settle;
mod solver;
mod spelling;
mod splits;
mod states;
mod survey;
mod values;
mod verify;
mod video;
mod waste;

pub use outline::Outline;
pub use rewrite::{Intent, Rewrite, StatementEdit};
pub use settle::{Goal, settle};
pub use spelling::Spelling;

use candidates::candidates;
use proposal::{Proposal, Reach};
use survey::Survey;
use verify::Budget;

use crate::d3d12::Choice;
use crate::finding::{Finding, Limits, Report, Severity};
use crate::scenario::Scenario;
use crate::syntax::Edit;
use crate::wording::{Catalogue, Sentence};

pub static FIXES: Catalogue = Catalogue::new(&[include_str!("../wording/en/fixes.txt")]);

/// What the fixes of a whole list may cost, and those of one finding that the user asked about. See `Budget`.
const ALLOWANCE: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: Sentence,
    pub edits: Vec<Edit>,
    /// The same edits, for a scenario that stands for another text.
    pub statement_edits: Vec<StatementEdit>,
    /// `barrier-lab fix` applies it. The others are guesses, or change what the scenario says or asks for, such as a format.
    pub is_automatic: bool,
}

/// The fixes for one finding, best first.
pub fn propose(scenario: &Scenario, report: &Report, finding: &Finding, limits: Limits) -> Vec<Fix> {
    const LEAST_RUNS: usize = 3;
    let survey = Survey::new(scenario, report, limits);
    fixes_of(&survey, finding, &mut Budget::new(&survey, ALLOWANCE, LEAST_RUNS))
}

/// The fixes for each of the report's findings, as far as a small budget of work allows. Errors come first.
pub fn propose_all(scenario: &Scenario, report: &Report, limits: Limits) -> Vec<Vec<Fix>> {
    let survey = Survey::new(scenario, report, limits);
    let (mut budget, mut fixes) = (Budget::new(&survey, ALLOWANCE, 0), vec![Vec::new(); report.findings.len()]);
    for &severity in Severity::ALL {
        for (finding, fixes) in report.findings.iter().zip(&mut fixes).filter(|pair| pair.0.severity == severity) {
            *fixes = fixes_of(&survey, finding, &mut budget);
        }
    }
    fixes
}

fn fixes_of(survey: &Survey<'_>, finding: &Finding, budget: &mut Budget) -> Vec<Fix> {
    let mut fixes: Vec<Fix> = Vec::new();
    if survey.report.is_complete && !budget.is_spent() {
        verify::working(survey, finding, candidates(survey, finding, Reach::Everywhere), budget, &mut |fix, _| {
            fixes.insert(fixes.partition_point(|known| known.is_automatic >= fix.is_automatic), fix);
        });
    }
    fixes
}
