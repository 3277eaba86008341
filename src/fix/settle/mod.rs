//! Applies fixes until none is left.

mod conversion;
mod doubt;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::candidates::candidates;
use super::convert::named_by_barriers;
use super::proposal::{Merger, Reach};
use super::verify::{self, Budget, Identity};
use super::{Survey, creation, enhanced, fences, language, states};
use crate::finding::{DeclarationId, Finding, Limits, Severity, rules};
use crate::scenario::Scenario;
use crate::simulate::{Analysis, check};
use crate::syntax::Edit;
use doubt::Doubt;

/// Up to so many findings are fixed one by one, so that a fix which fixes several is not joined by a needless one.
const FEW: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The missing transition, UAV and aliasing barriers, and the missing fences.
    InsertBarriers,
    /// Every error and warning that has an automatic fix.
    FixProblems,
    /// Every piece of advice that has one.
    RemoveWaste,
    /// Enhanced barriers in place of the legacy ones, and wherever one is missing.
    ConvertToEnhanced,
}

pub struct Settled {
    pub checked: Analysis,
    /// From the first text to the last.
    pub edits: Vec<Edit>,
    /// Some findings were left alone, because they depend on text that could not be read.
    pub is_held_back: bool,
    /// False if a limit stopped it first.
    pub is_complete: bool,
    /// The key of the words that say why it was not converted.
    pub refusal: Option<&'static str>,
}

/// What hides or causes other faults is fixed before them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Text,
    Declarations,
    /// A hang changes the order in which the queues run, and so the states that they find.
    Hangs,
    Transitions,
    /// Enhanced barriers for a resource that has none, or whose own could not be corrected one by one.
    Replanning,
    Rest,
    Batches,
}

struct Settler {
    result: Settled,
    limits: Limits,
    budget: Budget,
    /// Every text so far, hashed, so that two fixes cannot undo each other for ever.
    seen: FxHashSet<u64>,
}

/// What one sweep has failed on.
#[derive(Default)]
struct Refused {
    findings: FxHashSet<Identity>,
    declarations: FxHashSet<DeclarationId>,
}

pub fn settle(text: &str, goals: &[Goal], limits: Limits) -> Settled {
    const LEAST_RUNS: usize = 16;
    // Work with no barriers at all has a finding on nearly every line, and each has to be seen.
    let findings = limits.findings.saturating_mul(50);
    let limits = Limits { findings, advice_per_rule: findings, ..limits };
    let checked = check(text, limits);
    let budget = Budget::new(&Survey::new(&checked.scenario, &checked.report, limits), 4 * limits.work, LEAST_RUNS);
    let result = Settled { checked, edits: Vec::new(), is_held_back: false, is_complete: true, refusal: None };
    let mut settler = Settler { result, limits, budget, seen: FxHashSet::default() };
    if goals.contains(&Goal::ConvertToEnhanced) {
        settler.result.refusal = settler.convert(goals).err();
    } else {
        settler.pursue(goals);
    }
    Settled { is_complete: settler.result.checked.report.is_complete && !settler.budget.is_spent(), ..settler.result }
}

impl Goal {
    fn wants(self, finding: &Finding) -> bool {
        let barriers = [
            rules::MISSING_UAV_BARRIER,
            rules::UNORDERED_STRUCTURE_BUILD,
            rules::MISSING_ALIASING_BARRIER,
            rules::SAME_BEFORE_AND_AFTER,
            rules::BARRIER_IN_RENDER_PASS,
        ];
        match self {
            Self::InsertBarriers | Self::ConvertToEnhanced => {
                states::is_solvable(finding)
                    || enhanced::is_solvable(finding)
                    || barriers.contains(&finding.rule)
                    || fences::lacks_fence(finding.rule)
            }
            Self::FixProblems => finding.severity != Severity::Advice,
            Self::RemoveWaste => finding.severity == Severity::Advice,
        }
    }
}

impl Settler {
    fn pursue(&mut self, goals: &[Goal]) {
        let Analysis { scenario, report, .. } = &self.result.checked;
        self.seen.insert(FxBuildHasher.hash_one(&scenario.text));
        let was_batched = report.findings.iter().all(|finding| finding.rule != rules::UNBATCHED_BARRIERS);
        let is_wanted = |finding: &Finding| {
            goals.iter().any(|goal| goal.wants(finding)) || (was_batched && finding.rule == rules::UNBATCHED_BARRIERS)
        };
        let is_wanted_error = |finding: &Finding| finding.is_error() && is_wanted(finding);
        while self.result.checked.report.is_complete
            && (self.sweep(&is_wanted, false)
                || self.sweep(&is_wanted_error, true)
                || self.drop_hanging_wait(&is_wanted))
        {}
    }

    /// Tries each wanted finding. Many are tried at once, and fewer after a failure. True if the text changed.
    fn sweep(&mut self, is_wanted: &dyn Fn(&Finding) -> bool, is_lenient: bool) -> bool {
        let (mut refused, mut width, mut has_changed) = (Refused::default(), usize::MAX, false);
        while !self.budget.is_spent() {
            let Analysis { scenario, report, .. } = &self.result.checked;
            let mut survey = Survey::new(scenario, report, self.limits);
            survey.is_lenient = is_lenient;
            let has_barriers = named_by_barriers(scenario, true);
            let is_open = |found: &&Finding| {
                is_wanted(found) && (!refused.has(scenario, found) || refused.may_replan(&survey, found))
            };
            let doubt = Doubt::new(&survey);
            let (doubtful, open): (Vec<&Finding>, Vec<&Finding>) =
                report.diagnostics().filter(is_open).partition(|found| doubt.covers(&survey, found));
            if !is_lenient {
                self.result.is_held_back = doubtful.iter().any(|found| found.severity != Severity::Advice);
            }
            let open: Vec<(Stage, &Finding)> =
                open.into_iter().map(|found| (refused.stage(&survey, found, &has_barriers), found)).collect();
            let Some(stage) = open.iter().map(|pair| pair.0).min() else { break };
            let open: Vec<&Finding> = open.into_iter().filter(|pair| pair.0 == stage).map(|pair| pair.1).collect();
            let mut trial = Trial { survey: &survey, budget: &mut self.budget, refused: &mut refused, tried: 0 };
            let outcome = match stage {
                Stage::Transitions | Stage::Replanning => trial.solve(&open, width),
                _ if width == 1 || open.len() <= FEW => trial.one(open[0]),
                _ => trial.several(&open, width),
            };
            let tried = trial.tried;
            let Some(Outcome { edits, checked }) = outcome else {
                width = if tried > 1 { tried / 2 } else { width.max(2) };
                continue;
            };
            if !self.seen.insert(FxBuildHasher.hash_one(&checked.scenario.text)) {
                refused.findings.insert(Identity::of(scenario, open[0]));
                refused.declarations.extend(survey.declaration_of(open[0]).filter(|_| stage == Stage::Replanning));
                continue;
            }
            let shift = Edit::offsets(&edits);
            refused.findings = refused.findings.iter().map(|identity| identity.shifted(&shift)).collect();
            self.result.edits = Edit::compose(&self.result.edits, &scenario.text, &edits);
            (self.result.checked, width, has_changed) = (checked, width.saturating_mul(2), true);
            // What was blocked may now have a fix that leaves nothing behind.
            if is_lenient {
                break;
            }
        }
        has_changed
    }

    /// Where no signal or value ends a hang, the wait goes. Whatever then races gets a fence of its own.
    fn drop_hanging_wait(&mut self, is_wanted: &dyn Fn(&Finding) -> bool) -> bool {
        let Analysis { scenario, report, .. } = &self.result.checked;
        let wanted: Vec<&Finding> = report.diagnostics().filter(|found| is_wanted(found)).collect();
        let Some(edits) = fences::without_hanging_wait(scenario, &wanted).filter(|_| self.budget.spend()) else {
            return false;
        };
        self.apply(edits);
        true
    }
}

impl Refused {
    fn has(&self, scenario: &Scenario, finding: &Finding) -> bool {
        self.findings.contains(&Identity::of(scenario, finding))
    }

    fn may_replan(&self, survey: &Survey<'_>, finding: &Finding) -> bool {
        enhanced::is_solvable(finding)
            && survey.declaration_of(finding).is_some_and(|id| !self.declarations.contains(&id))
    }

    /// `has_barriers` says, by declaration, whether an enhanced barrier names it.
    fn stage(&self, survey: &Survey<'_>, finding: &Finding, has_barriers: &[bool]) -> Stage {
        let is_bare = || survey.declaration_of(finding).is_some_and(|id| !has_barriers[id.index()]);
        let is_unsolved = || survey.declaration_of(finding).is_some_and(|id| !self.declarations.contains(&id));
        match () {
            _ if language::is_unreadable(finding) => Stage::Text,
            _ if creation::is_in_declaration(finding) => Stage::Declarations,
            _ if finding.rule == rules::DEADLOCK => Stage::Hangs,
            _ if states::is_solvable(finding) && is_unsolved() => Stage::Transitions,
            _ if self.may_replan(survey, finding) && (is_bare() || self.has(survey.scenario, finding)) => {
                Stage::Replanning
            }
            _ if finding.rule == rules::UNBATCHED_BARRIERS => Stage::Batches,
            _ => Stage::Rest,
        }
    }
}

struct Outcome {
    edits: Vec<Edit>,
    checked: Analysis,
}

struct Trial<'t> {
    survey: &'t Survey<'t>,
    budget: &'t mut Budget,
    refused: &'t mut Refused,
    /// How many findings or declarations it took on.
    tried: usize,
}

impl Trial<'_> {
    fn verified(&mut self, targets: &[&Finding], edits: &[Edit]) -> Option<Outcome> {
        let verified = (!edits.is_empty()).then(|| verify::verify(self.survey, targets, edits, self.budget))??;
        verified.is_automatic.then_some(Outcome { edits: verified.edits, checked: verified.checked })
    }

    fn solve(&mut self, open: &[&Finding], width: usize) -> Option<Outcome> {
        let mut chosen = FxHashSet::default();
        let mut is_chosen = |id| chosen.contains(&id) || (chosen.len() < width && chosen.insert(id));
        let targets: Vec<&Finding> = open
            .iter()
            .copied()
            .filter(|found| self.survey.declaration_of(found).is_some_and(&mut is_chosen))
            .collect();
        self.tried = chosen.len();
        let edits = match open.iter().copied().all(enhanced::is_solvable) {
            true => enhanced::rework(self.survey, &Vec::from_iter(chosen.iter().copied())),
            false => states::solve_for(self.survey, &targets).finish(),
        };
        let outcome = self.verified(&targets, &edits);
        if outcome.is_none() && self.tried == 1 {
            self.refused.declarations.extend(chosen);
        }
        outcome
    }

    fn one(&mut self, finding: &Finding) -> Option<Outcome> {
        let (mut automatic, mut best) = (candidates(self.survey, finding, Reach::Everywhere), None);
        automatic.retain(|fix| fix.is_automatic);
        verify::working(self.survey, finding, automatic, self.budget, &mut |fix, checked| {
            if fix.is_automatic {
                best.get_or_insert(Outcome { edits: fix.edits, checked });
            }
        });
        if best.is_none() {
            self.refused.findings.insert(Identity::of(self.survey.scenario, finding));
        }
        best
    }

    fn several(&mut self, open: &[&Finding], width: usize) -> Option<Outcome> {
        let (mut merger, mut targets) = (Merger::new(self.survey.scenario), Vec::new());
        for &finding in open {
            match candidates(self.survey, finding, Reach::Nearby).into_iter().find(|fix| fix.is_automatic) {
                None => _ = self.refused.findings.insert(Identity::of(self.survey.scenario, finding)),
                Some(fix) if merger.add(&fix.edits) => targets.push(finding),
                Some(_) => {}
            }
            if targets.len() == width {
                break;
            }
        }
        self.tried = targets.len();
        match targets[..] {
            [only] => self.one(only),
            _ => self.verified(&targets, &merger.finish()),
        }
    }
}
