//! "Cheapest safe bits": a search over the bits of every state that one target passes through.

use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::links::{Links, Site};
use crate::d3d12::{Metadata, Preserve, State, States};
use crate::finding::rules::compression::CLEAR_HIDDEN_BY_DRAWS;
use crate::finding::{Limits, ResourceId, Severity};
use crate::fix::Rewrite;
use crate::scenario::Command;
use crate::simulate::{Analysis, analyze};
use crate::syntax::Edit;
use crate::validate::compression::{check_effect, check_value, metadata_of};
use crate::wording::compression::{PICTURES, cost};
use crate::wording::{Sentence, Wording};

/// The search simulates the scenario once for each set that it tries.
const MOST_TRIALS: usize = 512;
const MOST_WORK: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheapest {
    /// Empty if the text has the best bits already.
    pub edits: Vec<Edit>,
    pub summary: Sentence,
}

/// Lower is better: errors, then warnings and reads that are right only by luck, then bytes, passes and bits.
type Score = [u64; 5];

/// States that must agree, and the sets of bits worth trying there. The first is empty.
struct Choice {
    group: Vec<Site>,
    options: Vec<Preserve>,
}

struct Search<'a> {
    analysis: &'a Analysis,
    limits: Limits,
    choices: Vec<Choice>,
    trials_left: usize,
    best: (Score, Vec<Edit>, Sentence),
}

/// The bits for one target that touch the fewest bytes with no garbage read, in any frame.
pub fn cheapest_safe_bits(analysis: &Analysis, resource: ResourceId, limits: Limits) -> Cheapest {
    let choices = choices(analysis, resource);
    let bits = choices.iter().map(|choice| choice.group[0].state(&analysis.scenario).preserve);
    let old = cost(Wording::new(&analysis.scenario), analysis.compression.totals().cost());
    let best = (score(analysis, bits.map(count).sum()), Vec::new(), old.clone());
    let trial_work = analysis.report.work + analysis.scenario.text.len() / 8 + 1;
    let mut search =
        Search { analysis, limits, choices, trials_left: (MOST_WORK / trial_work).clamp(2, MOST_TRIALS), best };
    let sets = search.choices.iter().map(|choice| choice.options.len()).fold(1, usize::saturating_mul);
    let is_exhaustive = sets <= search.trials_left;
    if is_exhaustive {
        (0..sets).for_each(|set| search.try_numbered(set));
    } else {
        search.descend(|_| 0);
        search.descend(|choice| choice.options.len() - 1);
    }
    let ([errors, ..], edits, new) = search.best;
    let wording = Wording::new(&analysis.scenario).using(&PICTURES);
    let key = match (edits.is_empty(), errors) {
        (true, 0) => "cheapest/none",
        (false, 0) => "cheapest/found",
        (true, _) => "cheapest/errors",
        (false, _) => "cheapest/found-with-errors",
    };
    let summary = wording.compound(key, &[], &[("old", old), ("new", new)]);
    Cheapest {
        edits,
        summary: if is_exhaustive { summary } else { summary.then(wording.sentence("cheapest/partial", &[])) },
    }
}

fn count(bits: Preserve) -> u64 {
    bits.bits().count_ones().into()
}

fn score(analysis: &Analysis, bit_count: u64) -> Score {
    let (report, totals) = (&analysis.report, analysis.compression.totals());
    let lucky = report.diagnostics().filter(|finding| finding.rule == CLEAR_HIDDEN_BY_DRAWS).count();
    let errors = if report.is_complete { report.count(Severity::Error) as u64 } else { u64::MAX };
    [errors, (report.count(Severity::Warning) + lucky) as u64, totals.bytes(), totals.passes, bit_count]
}

fn choices(analysis: &Analysis, resource: ResourceId) -> Vec<Choice> {
    let (scenario, links) = (&analysis.scenario, Links::new(analysis));
    let metadata = metadata_of(scenario, &scenario[resource]);
    let statements =
        analysis.trace.mentions(resource).iter().filter_map(|&step| Some(analysis.trace.step(step)?.statement));
    let barriers = statements.filter(|&id| matches!(scenario[id].command, Command::Barrier(_)));
    let initial = Site::Initial(scenario.resources[resource.index()]);
    let (mut choices, mut seen) = (Vec::new(), FxHashSet::default());
    for site in barriers.map(Site::After).chain([initial]) {
        if !seen.contains(&site) {
            let group = links.group(site);
            seen.extend(group.iter().copied());
            choices.push(Choice { group, options: options(metadata, site.state(scenario).access) });
        }
    }
    choices
}

/// A bit kept across `COMMON` or a write that goes past the metadata would skip the rebuilding of HiZ. No read shows
/// that as garbage, so such states are left bare.
fn options(metadata: Metadata, access: States) -> Vec<Preserve> {
    let may_have_bits = access.is_read_only() || access.intersects(States::RENDER_TARGET | States::DEPTH);
    let switchable = if may_have_bits { metadata.switchable_bits(access) } else { Preserve::empty() };
    let mut sets = vec![Preserve::empty()];
    for bit in switchable {
        sets.extend(sets.clone().into_iter().map(|set| set | bit));
    }
    sets.retain(|&preserve| {
        let state = State { access, preserve };
        check_value(state, &[], metadata.surface).or_else(|| check_effect(state, metadata)).is_none()
    });
    sets
}

impl Search<'_> {
    /// The number has a digit for each choice.
    fn try_numbered(&mut self, mut set: usize) {
        let digit = |choice: &Choice| {
            let picked = set % choice.options.len();
            set /= choice.options.len();
            picked
        };
        let picks: Vec<usize> = self.choices.iter().map(digit).collect();
        self.try_set(&picks);
    }

    /// Improves one choice at a time, until none helps.
    fn descend(&mut self, start: fn(&Choice) -> usize) {
        let mut picks: Vec<usize> = self.choices.iter().map(start).collect();
        let Some(mut least) = self.try_set(&picks) else { return };
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for index in 0..picks.len() {
                let first = picks[index];
                for option in (0..self.choices[index].options.len()).filter(|&option| option != first) {
                    let kept = std::mem::replace(&mut picks[index], option);
                    match self.try_set(&picks) {
                        Some(score) if score < least => (least, has_improved) = (score, true),
                        Some(_) => picks[index] = kept,
                        None => return,
                    }
                }
            }
        }
    }

    /// `None` once the budget is spent.
    fn try_set(&mut self, picks: &[usize]) -> Option<Score> {
        self.trials_left = self.trials_left.checked_sub(1)?;
        let scenario = &self.analysis.scenario;
        let (mut bits, mut bit_count, mut rewrite) = (Bits::default(), 0, Rewrite::new(scenario));
        for (choice, &pick) in self.choices.iter().zip(picks) {
            bits.set(scenario, &choice.group, Preserve::all(), choice.options[pick]);
            bit_count += count(choice.options[pick]);
        }
        bits.write_tidily(&mut rewrite);
        let edits = rewrite.finish();
        let trial = analyze(Edit::apply(&edits, &scenario.text), self.limits);
        // The costs give compressed draws no credit, so they would favour an expanded target too readily. One that is
        // cleared is drawn afresh, and keeps its fast clear.
        let slow_clears = |analysis: &Analysis| analysis.compression.totals().of_clears.pixels_written;
        let score =
            if slow_clears(&trial) > slow_clears(self.analysis) { [u64::MAX; 5] } else { score(&trial, bit_count) };
        if score < self.best.0 {
            self.best = (score, edits, cost(Wording::new(&self.analysis.scenario), trial.compression.totals().cost()));
        }
        Some(score)
    }
}
