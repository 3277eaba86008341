//! The candidates for one finding, before any is simulated.

use rustc_hash::FxHashMap;

use super::barriers::{barrier_brackets, split_subresources};
use super::{FIXES, Fix, Rewrite, Survey};
use crate::finding::{Arguments, Finding, OperandId, ResourceId, StatementId};
use crate::scenario::Scenario;
use crate::sort;
use crate::syntax::{Edit, NewStatement, Span, print};
use crate::wording::{Values, Wording};

/// Each candidate reads its whole statement, which may have a finding for every resource in it.
const LONGEST_STATEMENT: usize = 8192;

pub(super) struct Proposal<'a> {
    pub survey: &'a Survey<'a>,
    pub scenario: &'a Scenario,
    pub finding: &'a Finding,
    pub reach: Reach,
    pub candidates: Vec<Candidate<'a>>,
}

pub(super) struct Candidate<'a> {
    title: &'static str,
    values: Arguments,
    is_automatic: bool,
    rewrite: Rewrite<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only what is cheap enough to ask of every finding.
    Nearby,
    /// Also what takes a walk through all the uses of a resource.
    Everywhere,
}

impl<'a> Proposal<'a> {
    /// `None` for a finding that gets no fixes.
    pub fn new(survey: &'a Survey<'a>, finding: &'a Finding, reach: Reach) -> Option<Self> {
        let is_open = !finding.is_expected && finding.statement.range().len() <= LONGEST_STATEMENT;
        is_open.then(|| Self { survey, scenario: survey.scenario, finding, reach, candidates: Vec::new() })
    }

    /// Adds a candidate, best first, for the caller to write. `title` is a key of the fixes' catalogue or the core
    /// one; it sees `values` and the arguments of the finding. A candidate need only be likely: those that do not work
    /// are never shown.
    pub fn offer(&mut self, title: &'static str, values: &Values) -> &mut Rewrite<'a> {
        self.add(title, values, true)
    }

    /// The same, for a guess at what was meant, or another change that only its author can decide on.
    pub fn suggest(&mut self, title: &'static str, values: &Values) -> &mut Rewrite<'a> {
        self.add(title, values, false)
    }

    pub fn add(&mut self, title: &'static str, values: &Values, is_automatic: bool) -> &mut Rewrite<'a> {
        let (index, values) = (self.candidates.len(), [values, &self.finding.arguments()].concat());
        self.candidates.push(Candidate { title, values, is_automatic, rewrite: Rewrite::new(self.scenario) });
        &mut self.candidates[index].rewrite
    }

    /// For a statement inside a render pass, it goes before the pass.
    pub fn insert_before(&mut self, statement: Span, new: NewStatement) {
        let place = self.outside_render_pass(statement);
        let title = if place == statement { "fix/insert" } else { "fix/insert-before-pass" };
        self.offer(title, &[("line", print::line(&new).into())]).insert_before(place, vec![new]);
    }

    /// The render pass that holds the statement, or else the statement itself.
    pub fn outside_render_pass(&self, statement: Span) -> Span {
        let pass = self.scenario.statement_with(statement).and_then(|id| self.scenario.render_pass_around(id));
        pass.map_or(statement, |pass| self.scenario[pass].span)
    }

    pub fn finish(self) -> Vec<Fix> {
        let mut fixes: Vec<Fix> = Vec::new();
        for Candidate { title, values, is_automatic, rewrite } in self.candidates {
            let (edits, statement_edits) = rewrite.into_edits();
            if !edits.is_empty() && fixes.iter().all(|known| known.edits != edits) {
                let title = Wording::new(self.scenario).using(&FIXES).sentence(title, &values);
                fixes.push(Fix { title, edits, statement_edits, is_automatic });
            }
        }
        fixes
    }

    /// `None` for a finding on a declaration.
    pub fn statement(&self) -> Option<StatementId> {
        self.scenario.statement_with(self.finding.statement)
    }

    /// The first of the lines that caused the finding.
    pub fn cause(&self) -> Option<Span> {
        self.finding.related.first().map(|related| related.span)
    }

    pub fn operand(&self) -> Option<OperandId> {
        self.survey.operand_of(self.finding)
    }

    pub fn resource(&self) -> Option<ResourceId> {
        self.survey.resource_of(self.finding)
    }

    /// The subresources at fault, in words that hold in every round of a loop.
    pub fn subject(&self) -> Option<String> {
        let (scenario, operand, subject) = (self.scenario, self.operand()?, self.finding.subject()?);
        let ((name, written), declaration) = (split_subresources(scenario, operand), &scenario[subject.resource]);
        let is_fixed_picture =
            scenario[operand].usage.is_picture() && self.survey.outline().loop_depth(self.statement()?) == 0;
        let is_part = (written.is_empty() || is_fixed_picture) && declaration.is_described();
        let part = if is_part {
            print::subresources(declaration.shape, subject.subresources)
        } else {
            barrier_brackets(scenario, operand)
        };
        Some(name + &part)
    }
}

/// Joins the edits of several fixes, as long as no two differ on one line.
pub(super) struct Merger<'a> {
    scenario: &'a Scenario,
    edits: Vec<Edit>,
    /// For each line, the edits of the fix that took it.
    owners: FxHashMap<u32, std::ops::Range<usize>>,
}

impl<'a> Merger<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, edits: Vec::new(), owners: FxHashMap::default() }
    }

    /// False if the fix has to wait for another round.
    pub fn add(&mut self, edits: &[Edit]) -> bool {
        let lines = self.scenario.lines();
        let lines_of = |edit: &Edit| {
            lines.line_of(edit.span.start)..=lines.line_of(edit.span.end.saturating_sub(1).max(edit.span.start))
        };
        let mut new = Vec::new();
        for edit in edits {
            match lines_of(edit).find_map(|line| self.owners.get(&line)) {
                None => new.push(edit.clone()),
                Some(owner) if self.edits[owner.clone()].contains(edit) => {}
                Some(_) => return false,
            }
        }
        let own = self.edits.len()..self.edits.len() + new.len();
        self.owners.extend(new.iter().flat_map(lines_of).map(|line| (line, own.clone())));
        self.edits.extend(new);
        true
    }

    pub fn finish(mut self) -> Vec<Edit> {
        sort::by_key(&mut self.edits, |edit| edit.span);
        self.edits
    }
}
