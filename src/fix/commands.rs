//! Fixes for acceleration structures, work graphs, render passes, sampler feedback and allocators.

use super::values::value_at;
use super::{Proposal, fences};
use crate::d3d12::{BuildFlags, Choice, Usage};
use crate::finding::rules::CommandFault::{self, *};
use crate::finding::{Focus, OperandId, ResourceId, Value};
use crate::syntax::{Key, Keyword, Span, make, print};

/// A fix that changes or moves a command is for the author to accept. One that moves a barrier or adds a wait is not.
pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &CommandFault) -> Option<()> {
    let (scenario, finding, here) = (proposal.scenario, proposal.finding, proposal.finding.statement);
    match *fault {
        StaleTopLevel(_) => {
            let (build, place) = (finding.related.get(1)?.span, proposal.outside_render_pass(here));
            proposal.suggest("fix/rebuild", &[]).insert_before(place, vec![make::verbatim(build.of(&scenario.text))]);
        }
        NotUpdatable(flag) | UpdateAddsFlag(flag) => add_build_flag(proposal, flag)?,
        NotCompactable(flag) => {
            add_build_flag(proposal, flag)?;
            proposal.suggest("fix/clone", &[]).remove_switch(here, "compact");
        }
        BackingNeverInitialized | BackingOverwritten => {
            proposal.suggest("fix/initialize", &[]).add_switch(here, "initialize");
        }

        CommandInPass(_) | ListInPass => move_out(proposal, false)?,
        OrderingBarrierInPass(_) | TransitionOfTarget | TransitionOfWritten => move_out(proposal, true)?,
        GlobalBarrierInPass | DiscardInPass => move_out(proposal, true)?,
        DrawWithOwnTargets => {
            let rewrite = proposal.suggest("fix/inherit-targets", &[]);
            for key in [Key::Rtv, Key::Dsv, Key::DsvRead] {
                rewrite.remove_key(here, key);
            }
        }
        NotATarget | ReadOnlyTargetLost => {
            let operand = proposal.operand()?;
            proposal.suggest("fix/not-listed", &[]).remove_from_key(operand);
        }
        DroppedContentsRead => {
            let (pass, read) = (scenario.statement_with(proposal.cause()?)?, proposal.survey.declaration_of(finding)?);
            let is_drop = |&id: &OperandId| scenario[id].usage == Usage::PassDrop && scenario[id].declaration == read;
            let dropped = scenario.operand_range(pass).map(OperandId::new).find(is_drop)?;
            proposal.suggest("fix/keep-contents", &[]).remove_from_key(dropped);
        }

        FeedbackNeedsFlag(flag) => proposal.add_flags(proposal.resource()?, flag),
        FeedbackState(_) if finding.focus == Focus::Option(Key::State) => {
            proposal.suggest("fix/unset", &[("what", Key::State.into())]).remove_key(here, Key::State);
        }
        FeedbackState(_) => {
            let operand = proposal.operand()?;
            proposal.suggest("fix/remove-transition", &[]).remove_operand(operand);
        }
        FeedbackRegionCopy => _ = proposal.suggest("fix/whole-copy", &[]).remove_switch(here, "region"),
        TranscodeFormat { ref ends, .. } => redeclare(proposal, ends.other, Key::Format, "R8_UINT"),
        TranscodeSlices { ref ends, count, .. } => redeclare(proposal, ends.other, Key::Array, &count.to_string()),

        ResetInFlight { .. } => fences::order(proposal, finding.related.first()?.step, finding.step)?,
        WrongAllocatorType { kind, .. } => {
            let is_taken =
                |name: &String| scenario.allocators.iter().any(|known| known.name.of(&scenario.text) == name);
            let numbered = (2..).map(|number| format!("{}_lists{number}", kind.name()));
            let name = [format!("{}_lists", kind.name())].into_iter().chain(numbered).find(|name| !is_taken(name))?;
            let rewrite = proposal.suggest("fix/own-allocator", &[("name", name.as_str().into())]);
            rewrite.declare(make::statement(Keyword::Allocator, &[&name]), here.start).set_key(
                here,
                Key::Allocator,
                &name,
            );
        }
        PassWithoutTarget | NestedPass | FeedbackUse | TranscodeShape(_) | TranscodeBuffer(_) => {}
    }
    Some(())
}

fn add_build_flag(proposal: &mut Proposal<'_>, flag: BuildFlags) -> Option<()> {
    let (build, name) = (proposal.cause()?, flag.iter_names().next()?.0);
    proposal.suggest("fix/build-flag", &[]).add_to_key(build, Key::Flags, "|", name);
    Some(())
}

fn move_out(proposal: &mut Proposal<'_>, is_automatic: bool) -> Option<()> {
    let (scenario, here) = (proposal.scenario, proposal.finding.statement);
    let pass = scenario.render_pass_around(proposal.statement()?)?;
    let brace = scenario[proposal.survey.outline().end(pass)].span;
    let moved = || vec![make::verbatim(here.of(&scenario.text))];
    proposal.add("fix/before-pass", &[], is_automatic).delete(here).insert_before(scenario[pass].span, moved());
    proposal.add("fix/after-pass", &[], is_automatic).delete(here).insert_after(brace, moved());
    Some(())
}

fn redeclare(proposal: &mut Proposal<'_>, resource: ResourceId, key: Key, value: &str) {
    let declaration = &proposal.scenario[resource];
    let values = [("name", Value::Quote(declaration.name)), ("what", print::option(key.name(), value).into())];
    proposal.suggest("fix/set-on", &values).set_key(declaration.span, key, value);
}

impl super::Rewrite<'_> {
    /// Adds an item to the list or the flags of a key, which may be missing.
    pub(super) fn add_to_key(&mut self, statement: Span, key: Key, separator: &str, item: &str) -> &mut Self {
        let parsed = self.scenario.reparse(statement);
        let written = value_at(&parsed, Focus::Option(key)).map(|piece| piece.as_str());
        self.set_key(statement, key, &written.map_or(item.into(), |written| [written, separator, item].concat()))
    }

    /// Takes the item that holds an operand out of its key's list. The key goes with its last item.
    fn remove_from_key(&mut self, operand: OperandId) -> &mut Self {
        let (scenario, span) = (self.scenario, self.scenario[operand].span);
        let parsed = scenario.reparse(scenario[scenario.statement_of(operand)].span);
        let Some(term) = parsed.terms.iter().find(|term| term.span.contains(span)) else { return self };
        let others = parsed.value(term).items().filter(|item| !item.span.contains(span));
        match (parsed.key(term), Vec::from_iter(others.map(|item| item.as_str())).join(",")) {
            (None, _) => self,
            (Some(key), rest) if rest.is_empty() => self.remove_key(parsed.span, key),
            (Some(key), rest) => self.set_key(parsed.span, key, &rest),
        }
    }
}
