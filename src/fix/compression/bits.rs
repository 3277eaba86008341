//! Writes other `PRESERVE` bits into states, and leaves the rest of each as the user spelt it.

use rustc_hash::FxHashMap;

use super::links::{Links, Site};
use crate::d3d12::{Preserve, State};
use crate::finding::{Focus, StatementId};
use crate::fix::values::value_at;
use crate::fix::{Rewrite, Spelling};
use crate::scenario::{Before, Command, Scenario};
use crate::simulate::Analysis;
use crate::syntax::{Edit, Key, TokenKind};
use crate::validate::compression::{constants_in, only};

/// Turns one bit of a barrier's after state on or off, there and in each state that has to repeat it.
pub fn switch_bit(analysis: &Analysis, barrier: StatementId, bit: Preserve, is_on: bool) -> Vec<Edit> {
    let (mut bits, mut rewrite) = (Bits::default(), Rewrite::new(&analysis.scenario));
    let group = Links::new(analysis).group(Site::After(barrier));
    bits.set(&analysis.scenario, &group, bit, if is_on { bit } else { Preserve::empty() });
    bits.0.iter().for_each(|(&site, &bits)| write(&mut rewrite, site, bits));
    rewrite.finish()
}

/// The new bits of each site that changes.
#[derive(Default)]
pub(super) struct Bits(FxHashMap<Site, Preserve>);

impl Bits {
    /// Within `mask`, gives each site of the group the bits `value`.
    pub fn set(&mut self, scenario: &Scenario, group: &[Site], mask: Preserve, value: Preserve) {
        for &site in group {
            let old = site.state(scenario).preserve;
            if (old - mask) | value != old {
                self.0.insert(site, (old - mask) | value);
            }
        }
    }

    /// A barrier that was there only to change the bits, and now changes nothing, is deleted.
    pub fn write_tidily(&self, rewrite: &mut Rewrite<'_>) {
        let scenario = rewrite.scenario;
        let new_state = |site: Site| {
            let old = site.state(scenario);
            State { preserve: self.0.get(&site).copied().unwrap_or(old.preserve), ..old }
        };
        let is_idle = |id: StatementId| {
            matches!(scenario[id].command, Command::Barrier(barrier) if barrier.before != Before::Tracked)
                && new_state(Site::Before(id)) == new_state(Site::After(id))
        };
        for (&site, &bits) in &self.0 {
            match site {
                Site::Before(id) | Site::After(id) if is_idle(id) => _ = rewrite.delete(scenario[id].span),
                _ => write(rewrite, site, bits),
            }
        }
    }
}

pub(super) fn write(rewrite: &mut Rewrite<'_>, site: Site, preserve: Preserve) {
    let scenario = rewrite.scenario;
    let Some(resource) = site.resource(scenario) else { return };
    let state = State { preserve, ..site.state(scenario) };
    let (span, focus) = match site {
        Site::Initial(declaration) => (scenario[declaration].span, Focus::Option(Key::State)),
        Site::Before(id) => (scenario[id].span, Focus::Before),
        Site::After(id) => (scenario[id].span, Focus::After),
    };
    let statement = scenario.reparse(span);
    let Some(piece) = value_at(&statement, focus) else {
        // A back buffer has no `state=`.
        if scenario[resource].state.is_some() && !scenario[resource].is_swapchain() {
            rewrite.set_state(span, focus, resource, state);
        }
        return;
    };
    let kept = constants_in(piece).filter(|(_, constant)| constant.surface().is_none());
    let mut names: Vec<&str> = kept.map(|(span, _)| span.of(piece.text)).collect();
    if names.is_empty() || piece.tokens.iter().any(|token| token.kind == TokenKind::Number) {
        rewrite.set_state(span, focus, resource, state);
        return;
    }
    let spelling = Spelling::of(piece.as_str());
    let added = spelling.state(scenario, resource, only(preserve));
    if !preserve.is_empty() {
        names.push(added.as_str());
    }
    rewrite.set_value(span, focus, &names.join(spelling.separator()));
}
