//! Fixes for the compression rules, and the edits behind the switches and "Cheapest safe bits".

mod bits;
mod cheapest;
mod links;

pub use bits::switch_bit;
pub use cheapest::{Cheapest, cheapest_safe_bits};

use super::{Proposal, Rewrite};
use crate::d3d12::{Choice, Console, Preserve, ResourceFlags, Usage};
use crate::finding::rules::compression::*;
use crate::finding::{Focus, Value};
use crate::scenario::Scenario;
use crate::simulate::analyze;
use crate::syntax::{Key, Keyword, Span};
use bits::Bits;
use links::{Links, Site};

pub(super) fn offer(proposal: &mut Proposal<'_>) {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let (rule, own) = (finding.rule, Site::at(scenario, finding.statement, finding.focus));
    let cause = proposal.cause().and_then(|cause| Site::at(scenario, cause, Focus::After));
    let bits = |name| finding.state(name).unwrap_or_default().preserve;
    let none = Preserve::empty();
    if rule == COMPRESSION_FLAG_IGNORED {
        offer_for_flag(proposal);
    } else if rule == NO_SUCH_METADATA {
        let (flag, resource) = (ResourceFlags::DENY_COMPRESSION_DATA, proposal.resource());
        proposal.suggest("fix/drop-compression-flag", &[("flag", flag.into())], |rewrite| {
            resource.into_iter().for_each(|resource| _ = rewrite.remove_flags(resource, flag));
        });
    } else if rule == MISNAMED_PRESERVE_BIT {
        let sites = [Focus::Before, Focus::After].map(|side| Site::at(scenario, finding.statement, side));
        proposal.offer("fix/rename-bit", &[], |rewrite| {
            sites.iter().flatten().for_each(|site| bits::write(rewrite, *site, site.state(scenario).preserve));
        });
    } else if rule == STALE_PRESERVE_BITS {
        let site =
            Site::at(scenario, finding.statement, if finding.case == "split" { finding.focus } else { Focus::Before });
        proposal.offer("fix/repeat-bits", &[], |rewrite| {
            site.into_iter().for_each(|site| bits::write(rewrite, site, bits("actual")))
        });
    } else if rule == UNREADABLE_COMPRESSION && finding.case == "hidden" {
        let site = proposal.cause().and_then(|cause| Site::at(scenario, cause, Focus::Before));
        proposal.offer("fix/repeat-bits", &[], |rewrite| {
            site.into_iter().for_each(|site| bits::write(rewrite, site, bits("hidden")))
        });
    } else if rule == UNREADABLE_COMPRESSION {
        offer_bits(proposal, cause, &[(none, bits("bits")), (none, bits("actual"))]);
        offer_for_reader(proposal);
    } else if rule == CONTRADICTORY_PRESERVE_BITS {
        offer_bits(proposal, own, &[(none, bits("expanding")), (none, bits("keeping"))]);
    } else if rule == DEFEATED_PRESERVE_BIT {
        offer_bits(proposal, own, &[(none, bits("bits")), (bits("missing"), none)]);
    } else if rule == MEANINGLESS_PRESERVE_BIT || rule == NEEDLESS_PRESERVE_BIT {
        offer_bits(proposal, own, &[(none, bits("bits"))]);
    } else if rule == SKIPPABLE_PASS {
        offer_bits(proposal, Site::at(scenario, finding.statement, Focus::After), &[(bits("bits"), none)]);
    } else if rule == CLEAR_HIDDEN_BY_DRAWS {
        offer_bits(proposal, cause, &[(none, Preserve::INDIRECT_COLOR_CLEAR)]);
    } else if rule == CMASK_ALREADY_ERASED {
        offer_bits(proposal, cause, &[(bits("bits"), none)]);
    }
}

/// Each change is the bits to add and the bits to drop, at the site and wherever the text repeats it.
fn offer_bits(proposal: &mut Proposal<'_>, site: Option<Site>, changes: &[(Preserve, Preserve)]) {
    let Some(site) = site else { return };
    let links = Links::new(&analyze(proposal.scenario.text.as_str(), proposal.survey.limits));
    let group = links.group(site);
    for &(added, dropped) in changes {
        let changed = Value::State(crate::validate::compression::only(added | dropped));
        proposal.offer(
            if added.is_empty() { "fix/drop-preserve-bits" } else { "fix/add-preserve-bits" },
            &[("changed", changed)],
            |rewrite| {
                let mut bits = Bits::default();
                bits.set(rewrite.scenario, &group, added | dropped, added);
                bits.write_tidily(rewrite);
            },
        );
    }
}

/// Ways to let the reader cope, so that the pass stays skipped.
fn offer_for_reader(proposal: &mut Proposal<'_>) {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let Some(subject) = finding.subject("resource") else { return };
    let is_shader = matches!(finding.value("usage"), Some(Value::Usage(Usage::PixelShader | Usage::NonPixelShader)));
    if finding.case == "incompatible" && scenario.console == Console::OneX {
        let flag = ResourceFlags::FORCE_TEXTURE_COMPATIBILITY;
        proposal.suggest("fix/make-compatible", &[("flag", flag.into())], |rewrite| {
            _ = rewrite.add_flags(subject.resource, flag)
        });
    } else if finding.case == "clear" && is_shader {
        let statement = scenario.reparse(finding.statement);
        let name = proposal.operand().map(|operand| scenario[operand].span);
        let earlier = statement.option(Key::Cmask).map(|term| statement.value(term).span);
        let names: Vec<&str> = earlier.into_iter().chain(name).map(|span| span.of(&scenario.text)).collect();
        proposal.suggest("fix/decode-cmask", &[], |rewrite| {
            _ = rewrite.set_key(finding.statement, Key::Cmask, &names.join(","))
        });
    }
}

fn offer_for_flag(proposal: &mut Proposal<'_>) {
    if proposal.scenario.console == Console::One {
        proposal.suggest("fix/use-one-x", &[], use_one_x);
    }
    if let Some((resource, flags)) = proposal.resource().zip(proposal.flags()) {
        proposal.offer("fix/drop-compression-flag", &[], |rewrite| _ = rewrite.remove_flags(resource, flags));
    }
}

fn use_one_x(rewrite: &mut Rewrite<'_>) {
    let line = [Keyword::Console.name(), Console::OneX.name()].join(" ");
    if let Some(console) = setting(rewrite.scenario, Keyword::Console) {
        rewrite.replace_statement(console, &line);
    } else if let Some(target) = setting(rewrite.scenario, Keyword::Target) {
        rewrite.insert_after(target, &line);
    }
}

fn setting(scenario: &Scenario, keyword: Keyword) -> Option<Span> {
    scenario.settings.iter().copied().rfind(|&span| scenario.reparse(span).keyword() == Some(keyword))
}
