//! Simulates edits, compares the findings before and after, and fixes what follows from them.

use rustc_hash::FxHashMap;

use super::candidates::candidates;
use super::proposal::{Merger, Reach};
use super::{FIXES, Fix, Intent, StatementEdit, Survey, creation, enhanced, fences, language, states};
use crate::finding::{DeclarationId, Finding, Rule, Severity, rules};
use crate::scenario::Scenario;
use crate::simulate::{Analysis, check};
use crate::syntax::{Edit, OffsetMap};

/// How often the edits may be extended by what they bring to light.
const MOST_FOLLOW_UPS: usize = 12;

/// What tells a finding from the others, before and after an edit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    rule: Rule,
    severity: Severity,
    offset: u32,
    declaration: Option<DeclarationId>,
}

impl Identity {
    pub fn of(scenario: &Scenario, finding: &Finding) -> Self {
        let offset = if language::is_unreadable(finding) { finding.span.start } else { finding.statement.start };
        let declaration = finding.subject().map(|subject| scenario.resources[subject.resource.index()]);
        Self { rule: finding.rule, severity: finding.severity, offset, declaration }
    }

    pub fn shifted(self, shift: &OffsetMap) -> Self {
        Self { offset: shift.start(self.offset), ..self }
    }
}

/// How many more simulations may run.
pub(super) struct Budget {
    runs: usize,
}

impl Budget {
    /// `allowance` is roughly in bytes of text simulated.
    pub fn new(survey: &Survey<'_>, allowance: usize, least_runs: usize) -> Self {
        let cost = survey.report.work.saturating_mul(4).saturating_add(survey.scenario.text.len() + 2000);
        Self { runs: (allowance / cost).max(least_runs) }
    }

    /// Takes one run. False if there is none left.
    pub fn spend(&mut self) -> bool {
        let is_left = !self.is_spent();
        self.runs -= usize::from(is_left);
        is_left
    }

    pub fn is_spent(&self) -> bool {
        self.runs == 0
    }
}

pub(super) struct Verified {
    pub edits: Vec<Edit>,
    /// Of the later edits, in terms of the first text.
    later: Vec<StatementEdit>,
    /// The findings that the first edits brought to light, and that the later ones fix.
    pub follow_ups: usize,
    /// None of the later edits is for the author to decide on.
    pub is_automatic: bool,
    pub checked: Analysis,
}

/// `None` unless the targets are gone, in every frame, and no error or warning has come in their place.
pub(super) fn verify(
    survey: &Survey<'_>,
    targets: &[&Finding],
    edits: &[Edit],
    budget: &mut Budget,
) -> Option<Verified> {
    let scenario = survey.scenario;
    // How many findings of each identity may remain. Advice counts only where it is a target.
    let mut quotas: FxHashMap<Identity, isize> = FxHashMap::default();
    for finding in targets {
        *quotas.entry(Identity::of(scenario, finding)).or_default() -= 1;
    }
    for identity in survey.report.diagnostics().map(|finding| Identity::of(scenario, finding)) {
        if identity.severity != Severity::Advice || quotas.contains_key(&identity) {
            *quotas.entry(identity).or_default() += 1;
        }
    }
    // Text that could not be read hid the faults behind it, which are not the fix's doing.
    let uncovers = targets.iter().any(|finding| language::is_unreadable(finding));
    let is_for_advice = targets.iter().all(|finding| finding.severity == Severity::Advice);
    let (mut all, mut follow_ups, mut text) = (edits.to_vec(), 0, Edit::apply(edits, &scenario.text));
    let (mut shift, mut earlier_text) = (Edit::offsets(edits), String::new());
    let (mut is_automatic, mut later) = (true, Vec::new());
    for _ in 0..=MOST_FOLLOW_UPS {
        budget.spend().then_some(())?;
        let checked = check(text, survey.limits);
        for (identity, quota) in std::mem::take(&mut quotas) {
            *quotas.entry(identity.shifted(&shift)).or_default() += quota;
        }
        let mut excess = excess(&checked, quotas.clone());
        let mut next = Survey::new(&checked.scenario, &checked.report, survey.limits);
        next.is_lenient = survey.is_lenient;
        if uncovers {
            excess.retain(|finding| {
                language::is_unreadable(finding) || is_newly_declared(&next, finding, targets, scenario)
            });
        }
        if survey.is_lenient {
            let ends_hang = targets.iter().any(|finding| finding.rule == rules::DEADLOCK);
            excess.retain(|finding| finding.is_error() && (!ends_hang || finding.rule == rules::DEADLOCK));
        }
        if excess.is_empty() {
            let is_complete = checked.report.is_complete;
            return is_complete.then_some(Verified { edits: all, later, follow_ups, is_automatic, checked });
        }
        let FollowUp { edits: more, statement_edits, count, is_guess } = follow_up(&next, &excess, is_for_advice)?;
        is_automatic &= !is_guess;
        let so_far = Edit::offsets(&all);
        later.extend(statement_edits.into_iter().map(|edit| match so_far.backward(edit.offset) {
            Some(offset) => StatementEdit { offset, ..edit },
            None => StatementEdit { intent: Intent::Textual, ..edit },
        }));
        all = Edit::compose(&all, &checked.scenario.text, &more);
        (text, shift, follow_ups) =
            (Edit::apply(&more, &checked.scenario.text), Edit::offsets(&more), follow_ups + count);
        // Two fixes undo each other.
        if text == scenario.text || text == std::mem::replace(&mut earlier_text, checked.scenario.text) {
            break;
        }
    }
    None
}

/// Whether the finding is about a resource that a fix has declared for an unknown name.
fn is_newly_declared(survey: &Survey<'_>, finding: &Finding, targets: &[&Finding], old: &Scenario) -> bool {
    let name = survey.resource_of(finding).map(|resource| survey.scenario[resource].name.of(&survey.scenario.text));
    let is_unknown_name = |target: &&Finding| Some(target.span.of(&old.text).trim_matches('"')) == name;
    survey.scenario.declarations.len() > old.declarations.len() && targets.iter().any(is_unknown_name)
}

fn excess(checked: &Analysis, mut quotas: FxHashMap<Identity, isize>) -> Vec<&Finding> {
    let exceeds = |finding: &&Finding| match quotas.get_mut(&Identity::of(&checked.scenario, finding)) {
        Some(quota) => std::mem::replace(quota, *quota - 1) <= 0,
        None => finding.severity != Severity::Advice && finding.rule != rules::FINDINGS_NOT_LISTED,
    };
    checked.report.diagnostics().filter(exceeds).collect()
}

struct FollowUp {
    edits: Vec<Edit>,
    statement_edits: Vec<StatementEdit>,
    /// How many findings they fix.
    count: usize,
    is_guess: bool,
}

/// The edits for faults that a fix may leave to be tidied. `None` if there is any other.
fn follow_up(survey: &Survey<'_>, excess: &[&Finding], is_for_advice: bool) -> Option<FollowUp> {
    // A new flag does not get to push out one that the user wrote.
    if excess.iter().any(|finding| creation::has_rival_flags(finding)) {
        return None;
    }
    // A declaration decides which uses are possible at all, so it comes first.
    let declarations: Vec<&Finding> =
        excess.iter().copied().filter(|found| creation::is_in_declaration(found)).collect();
    if !declarations.is_empty() && !is_for_advice {
        return first_candidates(survey, &declarations);
    }
    let always = [
        rules::STALE_BEFORE_STATE,
        rules::compression::STALE_PRESERVE_BITS,
        rules::EMPTY_BATCH,
        rules::MISSING_UAV_BARRIER,
        rules::INITIAL_STATE_IGNORED,
    ];
    let for_faults = [rules::TARGET_NOT_INITIALIZED, rules::UNORDERED_STRUCTURE_BUILD, rules::FRAGILE_FENCE];
    let is_local = |finding: &Finding| {
        let may_follow =
            fences::is_race(finding.rule) || for_faults.contains(&finding.rule) || enhanced::is_follow_up(finding);
        let is_for_fault = may_follow && !is_for_advice;
        always.contains(&finding.rule) || is_for_fault || finding.meant.is_some()
    };
    let (local, others): (Vec<&Finding>, Vec<&Finding>) = excess.iter().partition(|finding| is_local(finding));
    if !others.is_empty() {
        let is_solvable = !is_for_advice && others.iter().all(|finding| states::is_solvable(finding));
        let (edits, statement_edits) = is_solvable.then(|| states::solve_for(survey, &others))?.into_edits();
        return (!edits.is_empty()).then_some(FollowUp {
            edits,
            statement_edits,
            count: others.len(),
            is_guess: false,
        });
    }
    first_candidates(survey, &local)
}

fn first_candidates(survey: &Survey<'_>, findings: &[&Finding]) -> Option<FollowUp> {
    let (mut merger, mut count, mut is_guess) = (Merger::new(survey.scenario), 0, false);
    let mut statement_edits = Vec::new();
    for finding in findings {
        let candidates = candidates(survey, finding, Reach::Nearby);
        let harmless = candidates.iter().find(|fix| fix.is_automatic || finding.rule == rules::INITIAL_STATE_IGNORED);
        let may_guess = language::is_unreadable(finding) || creation::is_in_declaration(finding);
        is_guess |= harmless.is_none();
        let fix = harmless.or(candidates.first().filter(|_| may_guess))?;
        if merger.add(&fix.edits) {
            statement_edits.extend_from_slice(&fix.statement_edits);
            count += 1;
        }
    }
    Some(FollowUp { edits: merger.finish(), statement_edits, count, is_guess })
}

/// The candidates that work. Those that need more edits are a last resort.
pub(super) fn working(
    survey: &Survey<'_>,
    finding: &Finding,
    candidates: Vec<Fix>,
    budget: &mut Budget,
    keep: &mut dyn FnMut(Fix, Analysis),
) {
    let (mut last_resort, mut is_fixed) = (None::<(Fix, Verified)>, false);
    let rank = |(fix, verified): &(Fix, Verified)| (!fix.is_automatic, verified.follow_ups);
    let (mut candidates, mut replan) = (candidates.into_iter(), Some(|| enhanced::last_resort(survey, finding)));
    while let Some(fix) = candidates.next().or_else(|| replan.take().filter(|_| !is_fixed && !budget.is_spent())?()) {
        let Some(verified) = verify(survey, &[finding], &fix.edits, budget) else { continue };
        if verified.follow_ups == 0 {
            is_fixed |= fix.is_automatic;
            keep(fix, verified.checked);
            continue;
        }
        let extended = (Fix { is_automatic: fix.is_automatic && verified.is_automatic, ..fix }, verified);
        if last_resort.as_ref().is_none_or(|best| rank(&extended) < rank(best)) {
            last_resort = Some(extended);
        }
    }
    if let Some((mut fix, Verified { edits, later, follow_ups, checked, .. })) = last_resort.filter(|_| !is_fixed) {
        fix.statement_edits.extend(later);
        let title = fix.title.then(
            FIXES.of(survey.scenario.locale).sentence("fix/follow-ups", &[("count", (follow_ups as u64).into())]),
        );
        keep(Fix { title, edits, ..fix }, checked);
    }
}
