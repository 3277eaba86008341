//! Simulates edits, compares the findings before and after, and mends what follows from them.

use rustc_hash::FxHashMap;

use super::proposal::{self, Merger, Reach};
use super::shift::{Shift, compose};
use super::{FIXES, Fix, Survey, fences, language, states};
use crate::finding::{DeclarationId, Finding, Rule, Severity, Topic, rules};
use crate::scenario::Scenario;
use crate::simulate::{Checked, check};
use crate::syntax::Edit;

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
        let declaration = finding.subject("resource").map(|subject| scenario.resources[subject.resource.index()]);
        Self { rule: finding.rule, severity: finding.severity, offset, declaration }
    }

    pub fn shifted(self, shift: &Shift) -> Self {
        Self { offset: shift.forward(self.offset), ..self }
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

    pub fn is_spent(&self) -> bool {
        self.runs == 0
    }
}

pub(super) struct Mended {
    pub edits: Vec<Edit>,
    /// The findings that the first edits brought to light, and that the later ones mend.
    pub follow_ups: usize,
    pub checked: Checked,
}

/// `None` unless the targets are gone, in every frame, and no error or warning has come in their place.
pub(super) fn mend(survey: &Survey<'_>, targets: &[&Finding], edits: &[Edit], budget: &mut Budget) -> Option<Mended> {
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
    let (mut shift, mut earlier_text) = (Shift::new(edits), String::new());
    for _ in 0..=MOST_FOLLOW_UPS {
        budget.runs = budget.runs.checked_sub(1)?;
        let checked = check(text, survey.limits);
        quotas = shifted(&quotas, &shift);
        let mut excess = excess(&checked, quotas.clone());
        excess.retain(|finding| !uncovers || language::is_unreadable(finding));
        if excess.is_empty() {
            return checked.report.is_complete.then_some(Mended { edits: all, follow_ups, checked });
        }
        let next = Survey::new(&checked.scenario, &checked.report, survey.limits);
        let (more, count) = follow_up(&next, &excess, is_for_advice)?;
        all = compose(&all, &checked.scenario.text, &more);
        (text, shift, follow_ups) = (Edit::apply(&more, &checked.scenario.text), Shift::new(&more), follow_ups + count);
        // Two fixes undo each other.
        if text == scenario.text || text == std::mem::replace(&mut earlier_text, checked.scenario.text) {
            break;
        }
    }
    None
}

fn shifted(quotas: &FxHashMap<Identity, isize>, shift: &Shift) -> FxHashMap<Identity, isize> {
    let mut moved = FxHashMap::default();
    for (identity, quota) in quotas {
        *moved.entry(identity.shifted(shift)).or_default() += quota;
    }
    moved
}

fn excess(checked: &Checked, mut quotas: FxHashMap<Identity, isize>) -> Vec<&Finding> {
    let exceeds = |finding: &&Finding| match quotas.get_mut(&Identity::of(&checked.scenario, finding)) {
        Some(quota) => std::mem::replace(quota, *quota - 1) <= 0,
        None => finding.severity != Severity::Advice && finding.rule != rules::FINDINGS_NOT_LISTED,
    };
    checked.report.diagnostics().filter(exceeds).collect()
}

/// The edits for faults that a fix may leave to be tidied, and how many they mend. `None` if there is any other.
fn follow_up(survey: &Survey<'_>, excess: &[&Finding], is_for_advice: bool) -> Option<(Vec<Edit>, usize)> {
    let is_stale = |finding: &Finding| {
        finding.rule == rules::STALE_BEFORE_STATE
            || (finding.rule.topic == Topic::Compression && finding.value("written").is_some())
    };
    let always = [rules::EMPTY_BATCH, rules::MISSING_UAV_BARRIER, rules::INITIAL_STATE_IGNORED];
    let for_faults = [rules::TARGET_NOT_INITIALIZED, rules::UNORDERED_STRUCTURE_BUILD];
    let is_local = |finding: &Finding| {
        let is_for_fault = (fences::is_race(finding.rule) || for_faults.contains(&finding.rule)) && !is_for_advice;
        is_stale(finding) || always.contains(&finding.rule) || is_for_fault || finding.value("meant").is_some()
    };
    let (local, others): (Vec<&Finding>, Vec<&Finding>) = excess.iter().partition(|finding| is_local(finding));
    if !others.is_empty() {
        let is_solvable = !is_for_advice && others.iter().all(|finding| states::is_solvable(finding));
        let edits = is_solvable.then(|| states::solve_for(survey, &others))?;
        return (!edits.is_empty()).then_some((edits, others.len()));
    }
    let (mut merger, mut count) = (Merger::new(survey.scenario), 0);
    for finding in local {
        let is_harmless = |fix: &Fix| fix.is_automatic || finding.rule == rules::INITIAL_STATE_IGNORED;
        count += usize::from(
            merger.add(&proposal::candidates(survey, finding, Reach::Nearby).into_iter().find(is_harmless)?.edits),
        );
    }
    Some((merger.finish(), count))
}

/// The candidates that work. Those that need more edits are a last resort.
pub(super) fn working(
    survey: &Survey<'_>,
    finding: &Finding,
    candidates: Vec<Fix>,
    budget: &mut Budget,
    keep: &mut dyn FnMut(Fix, Checked),
) {
    let (mut last_resort, mut is_mended) = (None, false);
    for fix in candidates {
        match mend(survey, &[finding], &fix.edits, budget) {
            Some(Mended { follow_ups: 0, checked, .. }) => {
                is_mended |= fix.is_automatic;
                keep(fix, checked);
            }
            Some(mended)
                if last_resort.as_ref().is_none_or(|(_, best): &(Fix, Mended)| mended.follow_ups < best.follow_ups) =>
            {
                last_resort = Some((fix, mended));
            }
            _ => {}
        }
    }
    if let Some((fix, Mended { edits, follow_ups, checked })) = last_resort.filter(|_| !is_mended) {
        let title = fix.title.then(FIXES.sentence("fix/follow-ups", &[("count", (follow_ups as u64).into())]));
        keep(Fix { title, edits, ..fix }, checked);
    }
}
