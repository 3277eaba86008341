//! Which commands of a run are drawn, in the order in which they issue.

use super::Focus;
use crate::finding::QueueId;
use crate::scenario;
use crate::simulate::gds::{Action, Command, Problem, Run};

/// All of a short run. Of a longer one, the frame or the page around the focus, and what the focus races with.
pub(super) fn commands(run: &Run<'_>, focus: &Focus, most: usize) -> Vec<usize> {
    let record = run.record;
    let has_cpu =
        record.commands.iter().any(|command| command.timeline == QueueId::CPU && command.action != Action::Submit);
    let last_step = record.commands.iter().map(|command| command.step).max();
    let is_worth_showing = |command: &Command| match command.action {
        _ if command.step > focus.last_step => false,
        Action::Submit => has_cpu && matches!(run.scenario[command.statement].command, scenario::Command::End { .. }),
        // The end of the last list holds nothing back.
        Action::Drain => Some(command.step) != last_step,
        _ => true,
    };
    let issues = run.sequence.iter().filter(|&&event| record.command_of_event(event).issue == event);
    let issued = issues.map(|&event| record.graph.events[event].command);
    let mut shown: Vec<usize> = issued.clone().filter(|&command| is_worth_showing(&record.commands[command])).collect();
    if shown.len() > most {
        shown.retain(|&command| record.commands[command].frame == record.commands[focus.command].frame);
    }
    if shown.len() > most {
        // Pages overlap, so that the focus is never at the very edge.
        let position = (0..shown.len()).min_by_key(|&position| shown[position].abs_diff(focus.command)).unwrap_or(0);
        let first = (position - position % (most / 2)).saturating_sub(most / 4).min(shown.len() - most);
        shown = shown[first..first + most].to_vec();
    }
    for look in [focus.look, focus.read].into_iter().flatten().map(|look| &record.looks[look]) {
        let rival = look.outcome(focus.offset).and_then(|outcome| match outcome.problem? {
            Problem::Shader { shader, .. } => Some(shader),
            problem => problem.store().map(|store| record.stores[store].command),
        });
        for command in rival.into_iter().chain([look.command]) {
            if is_worth_showing(&record.commands[command]) {
                shown.push(command);
            }
        }
    }
    issued.filter(|command| shown.contains(command)).collect()
}
