//! The candidates for one finding, before any is simulated.

use rustc_hash::FxHashMap;

use super::barriers::split_subresources;
use super::{FIXES, Fix, Rewrite, Survey, rewrite};
use crate::d3d12::{Choice, ResourceFlags};
use crate::finding::{Finding, OperandId, ResourceId, StatementId, Value};
use crate::scenario::Scenario;
use crate::syntax::{Edit, Key, Span, print};
use crate::wording::{Values, Wording};

pub(super) struct Proposal<'a> {
    pub survey: &'a Survey<'a>,
    pub scenario: &'a Scenario,
    pub finding: &'a Finding,
    pub reach: Reach,
    pub candidates: Vec<Fix>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only what is cheap enough to ask of every finding.
    Nearby,
    /// Also what takes a walk through all the uses of a resource.
    Everywhere,
}

impl<'a> Proposal<'a> {
    /// Adds a candidate, best first. `title` is a key of the fixes' catalogue or the core one; it sees `values` and
    /// the arguments of the finding. A candidate need only be likely: those that do not work are never shown.
    pub fn offer(&mut self, title: &str, values: &Values, write: impl FnOnce(&mut Rewrite<'a>)) {
        let mut rewrite = Rewrite::new(self.scenario);
        write(&mut rewrite);
        self.add(title, values, rewrite, true);
    }

    /// The same, for a guess at what was meant, or another change that only its author can decide on.
    pub fn suggest(&mut self, title: &str, values: &Values, write: impl FnOnce(&mut Rewrite<'a>)) {
        let mut rewrite = Rewrite::new(self.scenario);
        write(&mut rewrite);
        self.add(title, values, rewrite, false);
    }

    pub fn add(&mut self, title: &str, values: &Values, rewrite: Rewrite<'a>, is_automatic: bool) {
        let edits = rewrite.finish();
        if !edits.is_empty() && self.candidates.iter().all(|known| known.edits != edits) {
            let values = [values, &self.finding.arguments()].concat();
            let title = Wording::new(self.scenario).using(&FIXES).sentence(title, &values);
            self.candidates.push(Fix { title, edits, is_automatic });
        }
    }

    pub fn statement_with(&self, span: Span) -> Option<StatementId> {
        self.scenario.statement_at(span.start).filter(|&id| self.scenario[id].span == span)
    }

    /// `None` for a finding on a declaration.
    pub fn statement(&self) -> Option<StatementId> {
        self.statement_with(self.finding.statement)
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
}

/// The candidates that several rules share.
impl Proposal<'_> {
    /// The subresources at fault, in words that hold in every round of a loop.
    pub fn subject(&self) -> Option<String> {
        let (scenario, operand, subject) = (self.scenario, self.operand()?, self.finding.subject()?);
        let ((name, written), declaration) = (split_subresources(scenario, operand), &scenario[subject.resource]);
        let is_part = written.is_empty() && declaration.is_described();
        Some(
            name + &if is_part { print::subresources(declaration.shape, subject.subresources) } else { written.into() },
        )
    }

    pub fn insert(&mut self, line: &str) {
        self.insert_at(self.finding.statement, line);
    }

    pub fn insert_at(&mut self, statement: Span, line: &str) {
        self.offer("fix/insert", &[("line", line.into())], |rewrite| _ = rewrite.insert_before(statement, line));
    }

    pub fn remove_flags(&mut self, resource: ResourceId, flags: ResourceFlags) {
        let name = ("resource", Value::Quote(self.scenario[resource].name));
        self.offer("fix/remove-flag", &[name], |rewrite| _ = rewrite.remove_flags(resource, flags));
    }

    pub fn suggest_key(&mut self, declaration: Span, key: Key, value: &str) {
        let what = ("what", format!("{}={value}", key.name()).into());
        self.suggest("fix/set", &[what], |rewrite| _ = rewrite.set_key(declaration, key, value));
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
        rewrite::sort(&mut self.edits);
        self.edits
    }
}
