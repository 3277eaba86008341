//! The uses of one declaration, with what each wants and the blocks that it runs in.

use rustc_hash::FxHashMap;

use crate::d3d12::{QueueKind, States, Usage};
use crate::finding::{DeclarationId, OperandId, QueueId, ResourceId, StatementId, rules};
use crate::fix::recording::{Event, Moment, Role};
use crate::fix::{Outline, Rewrite, Survey};
use crate::scenario::{Command, Declaration, Scenario};
use crate::schedule::Use;
use crate::simulate::{Behavior, Held, RangeMap};

/// One execution of a block, as far as it concerns the declaration. A loop's run takes in all its rounds.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub block: StatementId,
    parent: Option<usize>,
    /// Its first and last event.
    pub first: usize,
    pub last: usize,
}

#[derive(Default)]
pub(super) struct Site {
    pub events: Vec<usize>,
    /// For a read: the reads that one barrier before it can serve.
    pub reads: States,
}

pub(super) struct UseLog<'a> {
    survey: &'a Survey<'a>,
    pub scenario: &'a Scenario,
    pub outline: &'a Outline,
    pub declaration: &'a Declaration,
    pub events: &'a [Event],
    pub is_shared: bool,
    pub sites: FxHashMap<OperandId, Site>,
    runs: Vec<Run>,
    /// By event: the innermost run.
    innermost: Vec<Option<usize>>,
}

/// The reads that come before the next write.
#[derive(Clone, Copy, PartialEq)]
struct Ahead {
    reads: States,
    queue: QueueKind,
    submission: u32,
}

impl<'a> UseLog<'a> {
    pub fn new(survey: &'a Survey<'a>, id: DeclarationId) -> Self {
        let (scenario, history) = (survey.scenario, &survey.recording().histories[id.index()]);
        let declaration = &scenario[id];
        let mut log = Self {
            survey,
            scenario,
            outline: survey.outline(),
            declaration,
            events: &history.events,
            is_shared: history.is_shared,
            sites: FxHashMap::default(),
            runs: Vec::new(),
            innermost: Vec::new(),
        };
        log.is_shared = log.is_shared && log.can_share();
        log.find_runs();
        log.gather_reads();
        log
    }

    pub fn moment(&self, event: usize) -> Moment {
        self.survey.recording().moment_of(&self.events[event])
    }

    /// What the CPU needs is done on the direct queue.
    pub fn queue(&self, event: usize) -> QueueId {
        self.moment(event).timeline.max(QueueId::DIRECT)
    }

    pub fn kind(&self, queue: QueueId) -> QueueKind {
        self.scenario[queue].kind.unwrap_or(QueueKind::Direct)
    }

    /// The first queue that can take a resource out of a video state.
    pub fn video_queue_of(&self, state: States) -> Option<QueueId> {
        let knows = |&queue: &QueueId| States::allowed_on(self.kind(queue)).intersects(state & States::VIDEO);
        (0..self.scenario.queues.len()).map(QueueId::new).find(knows)
    }

    pub fn instance(&self, resource: ResourceId) -> usize {
        resource.index() - self.declaration.first.index()
    }

    /// An Xbox title would have to opt in to promotion, so nothing counts on that.
    pub fn behavior(&self, queue: QueueKind) -> Behavior {
        let mut behavior = Behavior::of(self.declaration, self.scenario.target, Some(queue));
        behavior.promotable &= if behavior.needs_opt_in() { States::empty() } else { States::allowed_on(queue) };
        behavior
    }

    /// Whether the state that a barrier sets on this queue lasts beyond the submission.
    pub fn keeps_state(&self, queue: QueueKind) -> bool {
        self.behavior(queue).after_submission(Held::set(Some(States::COPY_SOURCE.into()))).is_none()
    }

    /// The statement before which the barrier for a use belongs. A render pass may forbid one inside it, so it goes
    /// before the pass unless an earlier command or a loop in the pass is in the way.
    pub fn place_for(&self, event: usize) -> StatementId {
        let moment = self.moment(event);
        let Some(pass) = moment.render_pass else { return moment.statement };
        let inside = if moment.statement == pass { self.outline.end(pass) } else { moment.statement };
        let previous = (0..event).rev().find(|&earlier| self.events[earlier].time < self.events[event].time);
        let follows_use = previous.is_some_and(|previous| {
            self.moment(previous).render_pass == Some(pass) && self.moment(previous).statement != pass
        });
        let is_looped = self.outline.loop_depth(inside) > self.outline.loop_depth(pass);
        let is_work = matches!(self.events[event].role, Role::Work(_));
        if is_work && !follows_use && !is_looped { pass } else { inside }
    }

    /// The state in which the render pass around an event tests depth against these subresources, if it does.
    pub fn bound_reads(&self, event: usize) -> States {
        let (Some(pass), used) = (self.moment(event).render_pass, self.events[event].used) else {
            return States::COMMON;
        };
        let operands = self.scenario.operand_range(pass).map(OperandId::new);
        let bound = operands.filter(|&operand| self.scenario[operand].usage == Usage::DepthRead);
        let mut starts = bound.filter_map(|operand| {
            let events = &self.sites.get(&operand)?.events;
            Some(self.events[events[events.partition_point(|&start| start < event).checked_sub(1)?]].used)
        });
        let overlaps = |start: Use| {
            start.resource == used.resource && start.subresources.intersection(used.subresources).is_some()
        };
        if starts.any(overlaps) { States::DEPTH_READ } else { States::COMMON }
    }

    /// The runs around an event, innermost first.
    pub fn runs_around(&self, event: usize) -> impl Iterator<Item = Run> {
        let run = |index: Option<usize>| index.map(|index| self.runs[index]);
        std::iter::successors(run(self.innermost[event]), move |inner| run(inner.parent))
    }

    /// The first and last event of this execution of `statement`, which is that of the event or a block around it.
    pub fn extent(&self, event: usize, statement: StatementId) -> (usize, usize) {
        self.runs_around(event).find(|run| run.block == statement).map_or((event, event), |run| (run.first, run.last))
    }

    /// Whether a compute queue may read a state with bits that it does not know is disputed. A statement that
    /// allows that warning is left to draw it, and so is one that draws it already and overlaps another reader.
    pub fn risks_other_bits(&self, statement: StatementId) -> bool {
        let (scenario, rule) = (self.scenario, rules::COMPUTE_READS_DIRECT_STATE);
        let allows = |statement: StatementId| {
            let excuses = Rewrite::new(scenario).excuses_of(scenario[statement].span);
            excuses.iter().any(|excuse| excuse.of(&scenario.text).contains(rule.slug))
        };
        (self.is_shared && self.survey.findings_on(scenario[statement].span).any(|finding| finding.rule == rule))
            || allows(statement)
            || self.outline.around(statement).any(allows)
    }

    /// If one state for all its readers would draw that warning, they take turns instead.
    fn can_share(&self) -> bool {
        let reads = || self.events.iter().enumerate().filter_map(|(index, event)| Some((index, read_of(event)?)));
        let mut on_compute = reads().filter(|&(index, _)| self.kind(self.queue(index)) == QueueKind::Compute);
        self.behavior(QueueKind::Compute).may_be_loose
            || States::allowed_on(QueueKind::Compute).contains(reads().map(|(_, read)| read - States::VIDEO).collect())
            || on_compute.all(|(index, _)| self.risks_other_bits(self.moment(index).statement))
    }

    fn find_runs(&mut self) {
        let (recording, outline) = (self.survey.recording(), self.outline);
        let (mut open, mut blocks): (Vec<usize>, Vec<StatementId>) = Default::default();
        for (index, event) in self.events.iter().enumerate() {
            self.sites.entry(event.used.operand).or_default().events.push(index);
            let (moment, previous) = (self.moment(index), self.moment(index.saturating_sub(1)));
            let (now, before) = (recording.variables(&moment), recording.variables(&previous));
            blocks.clear();
            let is_label = |block: &StatementId| matches!(self.scenario[*block].command, Command::Pass { .. });
            blocks.extend(outline.around(moment.statement).filter(|block| !is_label(block)));
            let mut loops = 0;
            for (depth, &block) in blocks.iter().rev().enumerate() {
                if open.get(depth).is_none_or(|&run| self.runs[run].block != block || now[..loops] != before[..loops]) {
                    open.truncate(depth);
                    self.runs.push(Run { block, parent: open.last().copied(), first: index, last: index });
                    open.push(self.runs.len() - 1);
                }
                self.runs[open[depth]].last = index;
                loops += usize::from(outline.is_loop(block));
            }
            open.truncate(blocks.len());
            self.innermost.push(open.last().copied());
        }
    }

    /// Walks backwards, so that each read knows the ones after it.
    fn gather_reads(&mut self) {
        let (shape, mut end) = (self.declaration.shape, self.events.len());
        let mut ahead = vec![RangeMap::new(shape.count(), None::<Ahead>); self.declaration.count as usize];
        for command in self.events.chunk_by(|a, b| a.time == b.time).rev() {
            end -= command.len();
            let (queue, submission) = (self.kind(self.queue(end)), self.moment(end).submission);
            let joins = |next: &Ahead| {
                let suits = next.queue == queue || (self.is_shared && next.queue.shares_states() && !queue.is_video());
                suits && (next.submission == submission || self.keeps_state(queue))
            };
            let mut wanted = States::COMMON;
            for event in command {
                let read = read_of(event);
                for slots in shape.slots(event.used.subresources) {
                    ahead[self.instance(event.used.resource)].update(slots, |_, next| {
                        let later = next.filter(joins).map_or(States::COMMON, |next| next.reads);
                        *next = read.map(|read| Ahead { reads: read | later, queue, submission });
                        wanted |= next.map_or(States::COMMON, |next| next.reads);
                    });
                }
            }
            for event in command.iter().filter(|event| read_of(event).is_some()) {
                self.sites.entry(event.used.operand).or_default().reads |= wanted;
            }
        }
    }
}

fn read_of(event: &Event) -> Option<States> {
    match event.role {
        Role::Work(Some(need)) => Some(need.state).filter(|state| state.is_read_only()),
        _ => None,
    }
}
