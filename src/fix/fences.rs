//! Fixes for races and for fences that hang or order nothing.

use super::{Proposal, Rewrite};
use crate::finding::rules::OrderFault::{self, FenceFallsShort, SignalBehindWait, SignalHeldBack};
use crate::finding::{Fault, Finding, QueueId, Rule, StatementId, Value, rules};
use crate::scenario::{Command, Scenario, Sync, Variables};
use crate::syntax::{Edit, Keyword, Span, make, print, suggest};

/// How far from the racing work an existing signal is looked for, in statements.
const NEARBY: usize = 200;

/// Whether a fence fixes it.
pub(super) fn is_race(rule: Rule) -> bool {
    use rules::{ALIASED_QUEUE_RACE, CPU_RACE, QUEUE_RACE, RELEASED_WHILE_IN_USE, SIMULTANEOUS_ACCESS_OVERLAP};
    [QUEUE_RACE, ALIASED_QUEUE_RACE, CPU_RACE, SIMULTANEOUS_ACCESS_OVERLAP, RELEASED_WHILE_IN_USE].contains(&rule)
        || rule == rules::ALLOCATOR_RESET_IN_FLIGHT
}

/// Whether a signal or a wait is missing, or does not order what it is meant to.
pub(super) fn lacks_fence(rule: Rule) -> bool {
    is_race(rule) || [rules::DEADLOCK, rules::WAIT_FOR_ZERO, rules::FRAGILE_FENCE].contains(&rule)
}

pub(super) fn end_race(proposal: &mut Proposal<'_>) -> Option<()> {
    // A queue that waits for a late signal runs after work that was submitted later. The order of submission is
    // the likelier intent, but only the order in which they ran is sure to keep the states and not to hang.
    let (first, second) = (proposal.finding.related.first()?.step, proposal.finding.step);
    let keeps_run_order = proposal.survey.is_lenient && second < first;
    if keeps_run_order { order(proposal, second, first) } else { order(proposal, first, second) }
}

pub(super) fn count_from_one(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, (statement, sync)) = (proposal.scenario, sync_of(proposal.scenario, proposal.statement()?)?);
    let (_, value) = parts(scenario, statement)?;
    proposal.offer("fix/wait-for", &[("value", 1u32.into())]).replace(value, "1");
    let rewrite = proposal.offer("fix/count-from-one", &[]);
    for (id, other) in syncs_like(scenario, sync) {
        if let (Some(value), Some((_, span))) = (scenario.expressions.constant(other.value), parts(scenario, id)) {
            rewrite.replace(span, value.saturating_add(1).to_string());
        }
    }
    Some(())
}

pub(super) fn use_own_fence(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, (statement, sync)) = (proposal.scenario, sync_of(proposal.scenario, proposal.statement()?)?);
    let (_, value) = parts(scenario, statement)?;
    let name = proposal.survey.fence_names.borrow_mut().get(scenario, statement, sync.queue);
    let is_signal = |id: StatementId| matches!(scenario[id].command, Command::Signal(_));
    let is_same_value =
        |id| parts(scenario, id).is_some_and(|(_, span)| span.of(&scenario.text) == value.of(&scenario.text));
    // A wait may be submitted before its signal, unless an earlier signal gives that value too.
    let is_first = !syncs_like(scenario, sync).any(|(id, _)| id < statement && is_signal(id) && is_same_value(id));
    let is_own = |id: StatementId, other: Sync| match is_signal(id) {
        true => id == statement,
        false => is_same_value(id) && other.queue != sync.queue && (id > statement || is_first),
    };
    let rewrite = proposal.offer("fix/own-fence", &[("name", name.as_str().into())]);
    for (id, _) in syncs_like(scenario, sync).filter(|&(id, other)| is_own(id, other)) {
        rewrite.replace(parts(scenario, id)?.0, &name);
    }
    Some(())
}

/// A `signal` or a `wait`.
fn sync_of(scenario: &Scenario, statement: StatementId) -> Option<(StatementId, Sync)> {
    let (Command::Wait(sync) | Command::Signal(sync)) = scenario[statement].command else { return None };
    Some((statement, sync))
}

/// Every `signal` and `wait` of the same fence.
fn syncs_like(scenario: &Scenario, sync: Sync) -> impl Iterator<Item = (StatementId, Sync)> {
    scenario.statement_ids().filter_map(|id| sync_of(scenario, id)).filter(move |(_, other)| other.fence == sync.fence)
}

/// Where a `signal` or `wait` writes its fence and its value.
fn parts(scenario: &Scenario, statement: StatementId) -> Option<(Span, Span)> {
    let parsed = scenario.reparse(scenario[statement].span);
    Some((parsed.terms.get(1)?.span, parsed.terms.get(2)?.span))
}

pub(super) fn end_hang(proposal: &mut Proposal<'_>, fault: &OrderFault) -> Option<()> {
    let (statement, sync) = sync_of(proposal.scenario, proposal.statement()?)?;
    let (scenario, finding, text) = (proposal.scenario, proposal.finding, &proposal.scenario.text);
    let (fence, value) = parts(scenario, statement)?;
    let is_constant = scenario.expressions.constant(sync.value).is_some();
    if let (&FenceFallsShort { reached: reached @ 1.., .. }, true) = (fault, is_constant) {
        proposal.offer("fix/wait-for", &[("value", reached.into())]).replace(value, reached.to_string());
    }
    let last_signal = proposal.cause().filter(|_| matches!(fault, FenceFallsShort { .. }) && !is_constant);
    if let Some((_, signalled)) = last_signal.and_then(|signal| parts(scenario, scenario.statement_with(signal)?)) {
        proposal.offer("fix/wait-for", &[("value", Value::Quote(signalled))]).replace(value, signalled.of(text));
    }
    if let Some(signal) = proposal.cause().filter(|_| matches!(fault, SignalBehindWait { .. })) {
        let moved = vec![make::verbatim(signal.of(text))];
        proposal.suggest("fix/signal-first", &[]).delete(signal).insert_before(finding.statement, moved);
    }
    let others = scenario.fences.iter().map(|name| name.of(text)).filter(|&name| name != scenario[sync.fence].of(text));
    if let Some(meant) = suggest(scenario[sync.fence].of(text), others).filter(|_| finding.related.is_empty()) {
        let values = [("typed", Value::Quote(fence)), ("meant", meant.into())];
        proposal.suggest("fix/replace", &values).replace(fence, print::name(meant));
    }
    let worker = last_worker(proposal, statement, sync.queue, !is_constant);
    if let Some(worker) = worker.filter(|_| !matches!(fault, SignalHeldBack { .. })) {
        let signal = make::statement(Keyword::Signal, &[scenario.queue_name(worker), fence.of(text), value.of(text)]);
        proposal.insert_before(finding.statement, signal);
    }
    if !is_constant {
        let previous = plus(value.of(text), -1);
        proposal.offer("fix/wait-for", &[("value", previous.as_str().into())]).replace(value, previous);
    }
    Some(())
}

/// The other queue that was last given work before a wait. If the wait counts the rounds of a loop, the end of the
/// previous round comes before it too.
fn last_worker(proposal: &Proposal<'_>, wait: StatementId, waiter: QueueId, counts_rounds: bool) -> Option<QueueId> {
    let (scenario, outline) = (proposal.scenario, proposal.survey.outline());
    let around = outline.around(wait).find(|&block| outline.is_loop(block) && counts_rounds);
    let (start, end) = around.map_or((wait, wait), |block| (block, outline.end(block)));
    let earlier = (0..start.index()).chain(wait.index()..end.index()).chain(start.index()..wait.index());
    earlier.rev().take(50 * NEARBY).find_map(|index| {
        let Command::Execute { queue } = scenario.statements[index].command else { return None };
        (queue != waiter).then_some(queue)
    })
}

/// The edits that remove one wait which can never end. One that only stands behind another hang goes last.
pub(super) fn without_hanging_wait(scenario: &Scenario, findings: &[&Finding]) -> Option<Vec<Edit>> {
    let hangs = findings.iter().filter(|finding| finding.rule == rules::DEADLOCK);
    let wait = hangs.min_by_key(|finding| matches!(finding.fault, Fault::Order(SignalHeldBack { .. })))?;
    let mut rewrite = Rewrite::new(scenario);
    rewrite.delete(wait.statement);
    Some(rewrite.finish())
}

/// One of the two accesses of a race.
struct Access<'a> {
    queue: QueueId,
    variables: &'a Variables,
    /// The CPU's loops around it, outermost first, and then its submission, or itself if it is in none.
    path: Vec<StatementId>,
}

fn access<'a>(proposal: &Proposal<'a>, step: Option<u32>) -> Option<Access<'a>> {
    let (recording, outline) = (proposal.survey.recording(), proposal.survey.outline());
    let moment = recording.moment(step?)?;
    let unit = outline.submission(moment.statement).unwrap_or(moment.statement);
    let mut path: Vec<StatementId> =
        [unit].into_iter().chain(outline.around(unit).filter(|&block| outline.is_loop(block))).collect();
    path.reverse();
    Some(Access { queue: moment.timeline, variables: recording.variables(moment), path })
}

/// Signals after the earlier access and waits before the later one, inside the loops that hold both.
pub(super) fn order(proposal: &mut Proposal<'_>, earlier_step: Option<u32>, later_step: Option<u32>) -> Option<()> {
    let (scenario, outline, text) = (proposal.scenario, proposal.survey.outline(), &proposal.scenario.text);
    let (earlier, later) = (access(proposal, earlier_step)?, access(proposal, later_step)?);
    let shared = earlier.path.iter().zip(&later.path).take_while(|(a, b)| a == b && outline.is_loop(**a)).count();
    let (last_signalled, first_waiting) = (outline.end(earlier.path[shared]), later.path[shared]);
    let counter = Counter::new(scenario, &earlier.path[..shared])?;
    let lag = counter.at(later.variables).checked_sub(counter.at(earlier.variables))?;
    let (waiter, waits_at) = (scenario.queue_name(later.queue), scenario[first_waiting].span);

    let following = (last_signalled.index() + 1..scenario.statements.len()).take(NEARBY).map(StatementId::new);
    let level = outline.parent(earlier.path[shared]);
    let mut usable =
        following.take_while(|&id| id != first_waiting || lag > 0).filter(|&id| outline.parent(id) == level);
    let existing = usable.find_map(|id| {
        let Command::Signal(sync) = scenario[id].command else { return None };
        (sync.queue == earlier.queue && (id < first_waiting || lag > 0)).then_some((id, sync))
    });
    // Another queue may bring that fence to the same value, and then only a new fence orders anything.
    if let Some((signal, sync)) = existing.filter(|_| !proposal.survey.is_lenient) {
        let (fence, value) = parts(scenario, signal)?;
        let [now, then] =
            [later.variables, earlier.variables].map(|round| scenario.expressions.value(sync.value, round));
        let behind = if shared == 0 { 0 } else { now.checked_sub(then)? };
        let value = plus(value.of(text), behind.checked_neg()?);
        proposal.insert_before(waits_at, make::statement(Keyword::Wait, &[waiter, fence.of(text), &value]));
    }
    let fence = proposal.survey.fence_names.borrow_mut().get(scenario, last_signalled, earlier.queue);
    let signal = make::statement(Keyword::Signal, &[scenario.queue_name(earlier.queue), &fence, &counter.spell(0)]);
    let wait = make::statement(Keyword::Wait, &[waiter, &fence, &counter.spell(lag)]);
    let rewrite = proposal.offer("fix/fence", &[("other_queue", earlier.queue.into()), ("queue", later.queue.into())]);
    rewrite.insert_after(scenario[last_signalled].span, vec![signal]).insert_before(waits_at, vec![wait]);
    Some(())
}

fn plus(expression: &str, constant: i64) -> String {
    let last_term = expression.rfind(['+', '-']).map(|sign| expression.split_at(sign));
    let folded = last_term.and_then(|(rest, term)| Some((rest, term.parse::<i64>().ok()?.checked_add(constant)?)));
    let (expression, constant) = folded.unwrap_or((expression, constant));
    match (expression, constant) {
        ("", _) => constant.to_string(),
        (_, 0) => expression.into(),
        _ => format!("{expression}{constant:+}"),
    }
}

/// Counts the rounds of nested loops from 1: a constant, and a factor for each loop's variable.
struct Counter<'a> {
    constant: i64,
    terms: Vec<(i64, &'a str)>,
}

impl<'a> Counter<'a> {
    /// `None` where the bounds of a loop are not constant.
    fn new(scenario: &'a Scenario, loops: &[StatementId]) -> Option<Self> {
        let (mut counter, mut stride) = (Self { constant: 1, terms: Vec::new() }, 1i64);
        for &block in loops.iter().rev() {
            let constant =
                |expr| scenario.expressions.constant(expr).and_then(|value| i32::try_from(value).ok()).map(i64::from);
            let (name, first, last) = if let Command::For { first, last } = scenario[block].command {
                let name = scenario.reparse(scenario[block].span).terms.first()?.span;
                (name.of(&scenario.text), constant(first)?, constant(last)?)
            } else {
                let Command::Repeat { frames } = scenario[block].command else { return None };
                ("frame", 1, constant(frames)?)
            };
            let factor = if first <= last { stride } else { -stride };
            counter.terms.insert(0, (factor, name));
            counter.constant = counter.constant.checked_sub(factor * first)?;
            stride = Some(stride * ((last - first).abs() + 1)).filter(|&stride| stride < 1 << 27)?;
        }
        Some(counter)
    }

    fn at(&self, variables: &Variables) -> i64 {
        self.terms.iter().zip(variables).fold(self.constant, |sum, ((factor, _), value)| sum + factor * value)
    }

    fn spell(&self, lag: i64) -> String {
        let mut sum = String::new();
        for &(factor, name) in &self.terms {
            sum += match (factor < 0, sum.is_empty()) {
                (true, true) => "0-",
                (true, false) => "-",
                (false, true) => "",
                (false, false) => "+",
            };
            sum += &if factor.abs() == 1 { name.into() } else { format!("{}*{name}", factor.abs()) };
        }
        plus(&sum, self.constant - lag)
    }
}
