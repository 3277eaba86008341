//! The value sets against a machine that really tries every schedule, and shares no code with the model.

mod support;

use std::collections::{BTreeSet, HashSet};

use barrier_lab::internals::d3d12::Verdict;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::scenario::ValueSet;
use barrier_lab::internals::simulate::gds::{Delays, Outcome, Phase, Run};
use barrier_lab::internals::simulate::{Analysis, analyze};
use fastrand::Rng;
use support::random::pick;

/// With the usual 20 ticks a shader, two shaders are far enough.
const HEADER: &str = "target xbox-one\ntiming distance=40\nbuffer out size=4 state=GENERIC_READ|INDIRECT_ARGUMENT\n\
                      host seed values=5 gpu_mapped\n";
const QUEUES: [&str; 3] = ["direct", "compute", "cpu"];
const CPU: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Draw,
    Dispatch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Op {
    Write(usize, u32),
    WriteFromBuffer(usize),
    WriteFromHost(usize),
    /// The CPU changes the host memory.
    Change(u32),
    Count(Kind, usize, i32),
    /// At the top of the pipe, or after one kind of shader.
    Read(usize, Option<Kind>),
    UseByProcessor,
    UseByShader,
    InsertFence,
    WaitFence,
    WaitIdle,
    Flush,
    UavBarrier,
    Begin,
    End,
    Signal,
    /// For the signal of the other queue.
    Wait,
}

type Program = Vec<(usize, Op)>;
/// `None` is `undefined`.
type Values = BTreeSet<Option<u32>>;

impl Op {
    fn shader(self) -> Option<Kind> {
        match self {
            Self::Count(kind, ..) => Some(kind),
            Self::UseByProcessor | Self::UseByShader => Some(Kind::Dispatch),
            _ => None,
        }
    }

    fn line(self, queue: usize) -> String {
        let name = QUEUES[queue];
        match self {
            Self::Write(word, value) => format!("write_gds {value} -> gds[{word}]"),
            Self::WriteFromBuffer(word) => format!("write_gds out -> gds[{word}] op=WRITE_USE_DATA_BY_POINTER"),
            Self::WriteFromHost(word) => format!("write_gds seed -> gds[{word}] op=WRITE_USE_DATA_BY_POINTER"),
            Self::Change(value) => format!("cpu_write seed values={value}"),
            Self::Count(kind, word, amount) => {
                let keyword = if kind == Kind::Draw { "draw" } else { "dispatch" };
                format!("{keyword} gds[{word}]{}={}", if amount < 0 { '-' } else { '+' }, amount.abs())
            }
            Self::Read(word, None) => format!("read_gds gds[{word}] -> out op=READ_AT_TOP"),
            Self::Read(word, Some(Kind::Draw)) => format!("read_gds gds[{word}] -> out"),
            Self::Read(word, Some(Kind::Dispatch)) => format!("read_gds gds[{word}] -> out op=COMPUTE"),
            Self::UseByProcessor => "dispatch indirect=out".into(),
            Self::UseByShader => "dispatch srv=out".into(),
            Self::InsertFence => format!("insert_fence on_{name}"),
            Self::WaitFence => format!("wait_fence on_{name}"),
            Self::WaitIdle => "wait_idle".into(),
            Self::Flush => "flush_l2".into(),
            Self::UavBarrier => "uav_barrier *".into(),
            Self::Begin => format!("execute {name} {{"),
            Self::End => "}".into(),
            Self::Signal => format!("signal {name} {name}_done 1"),
            Self::Wait => format!("wait {name} {}_done 1", QUEUES[1 - queue]),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Recorded,
    /// With the increments so far, or whether the shader has looked.
    Running(u8),
    Sampled(Option<u32>),
    Over,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Machine {
    stages: Vec<Stage>,
    gds: [Option<u32>; 2],
    memory: Option<u32>,
    cached: Option<u32>,
    host: u32,
}

impl Machine {
    fn may_issue(&self, program: &Program, at: usize, trusts_distance: bool) -> bool {
        let (queue, op) = program[at];
        let earlier = |queue, end| (0..end).filter(move |&index: &usize| program[index].0 == queue);
        let is_over = |index: usize| self.stages[index] == Stage::Over;
        let is_far = |read: usize| {
            earlier(queue, at).filter(|&index| index > read && program[index].1.shader().is_some()).count() >= 2
        };
        let holds_up = |index: usize| {
            self.stages[index] == Stage::Recorded
                || trusts_distance && matches!(program[index].1, Op::Read(..)) && is_far(index) && !is_over(index)
        };
        let completed = |queue, fence: Option<usize>| fence.is_some_and(|fence| earlier(queue, fence + 1).all(is_over));
        !earlier(queue, at).any(holds_up)
            && earlier(CPU, at).all(is_over)
            && match op {
                Op::WaitIdle => earlier(queue, at).all(is_over),
                Op::WaitFence => {
                    completed(queue, earlier(queue, at).rfind(|&index| program[index].1 == Op::InsertFence))
                }
                Op::Wait => completed(1 - queue, earlier(1 - queue, at).find(|&index| program[index].1 == Op::Signal)),
                Op::UavBarrier | Op::End => {
                    earlier(queue, at).all(|index| program[index].1.shader().is_none() || is_over(index))
                }
                _ => true,
            }
    }

    /// The machine after the next event of one command, if that can happen now.
    fn after(&self, program: &Program, at: usize, trusts_distance: bool, found: &mut Values) -> Option<Self> {
        let (mut next, (queue, op)) = (self.clone(), program[at]);
        let earlier =
            || (0..at).filter(|&index| program[index].0 == queue).map(|index| (program[index].1, self.stages[index]));
        let alike = |event| {
            earlier().filter(move |other| matches!(other.0, Op::Read(_, its) if its == event)).map(|other| other.1)
        };
        let mut look = |value| {
            found.insert(value);
            value
        };
        next.stages[at] = match (self.stages[at], op) {
            (Stage::Over, _) => return None,
            (Stage::Recorded, _) if !self.may_issue(program, at, trusts_distance) => return None,
            (Stage::Recorded, Op::Read(word, None)) => Stage::Sampled(look(self.gds[word])),
            (Stage::Recorded, Op::Read(..) | Op::Count(..) | Op::UseByShader) => Stage::Running(0),
            (Stage::Recorded, Op::UseByProcessor) => {
                look(self.memory);
                Stage::Running(0)
            }
            (Stage::Running(_), Op::Read(word, event)) => {
                let has_ended = earlier().all(|(other, stage)| other.shader() != event || stage == Stage::Over);
                let is_next = alike(event).all(|stage| !matches!(stage, Stage::Running(_)));
                (has_ended && is_next).then(|| Stage::Sampled(look(self.gds[word])))?
            }
            (Stage::Sampled(value), Op::Read(_, event)) => {
                next.memory = value;
                alike(event).all(|stage| stage == Stage::Over).then_some(Stage::Over)?
            }
            (Stage::Running(done), Op::Count(_, word, amount)) if i32::from(done) < amount.abs() => {
                next.gds[word] = self.gds[word].map(|value| value.wrapping_add_signed(amount.signum()));
                Stage::Running(done + 1)
            }
            _ => {
                match op {
                    Op::Write(word, value) => next.gds[word] = Some(value),
                    Op::WriteFromBuffer(word) => next.gds[word] = look(self.memory),
                    Op::WriteFromHost(word) => next.gds[word] = look(Some(self.host)),
                    Op::Change(value) => next.host = value,
                    Op::Flush => next.cached = self.memory,
                    Op::UseByShader => _ = look(self.cached),
                    _ => {}
                }
                Stage::Over
            }
        };
        Some(next)
    }
}

/// For each command, all that it finds in any schedule.
fn enumerate(program: &Program, trusts_distance: bool) -> Vec<Values> {
    enumerate_with(program, trusts_distance, program.iter().any(|command| command.1 == Op::UseByShader))
}

fn enumerate_with(program: &Program, trusts_distance: bool, evicts_lines: bool) -> Vec<Values> {
    let start = Machine {
        stages: vec![Stage::Recorded; program.len()],
        gds: [None; 2],
        memory: Some(0),
        cached: Some(0),
        host: 5,
    };
    let (mut found, mut seen, mut open) = (vec![Values::new(); program.len()], HashSet::new(), vec![start]);
    while let Some(machine) = open.pop() {
        let refilled = evicts_lines.then(|| Machine { cached: machine.memory, ..machine.clone() });
        let moves = (0..program.len()).filter_map(|at| machine.after(program, at, trusts_distance, &mut found[at]));
        open.extend(moves.chain(refilled).filter(|next| seen.insert(next.clone())));
    }
    found
}

/// `sign` is that of every count; 0 mixes them, and lets values travel back from the buffer.
fn block(rng: &mut Rng, queue: usize, length: usize, sign: i32, program: &mut Program) {
    program.push((queue, Op::Begin));
    for _ in 0..length {
        let word = usize::from(rng.u8(..8) == 0);
        let kind = if queue == 0 { pick(rng, &[Kind::Draw, Kind::Dispatch]) } else { Kind::Dispatch };
        let amount = rng.i32(1..=2) * if sign == 0 { pick(rng, &[1, -1]) } else { sign };
        let has_fence = program.contains(&(queue, Op::InsertFence));
        let op = match rng.u8(..20) {
            _ if program.len() == 1 && rng.u8(..10) > 0 => Op::Write(0, 0),
            0..=2 => Op::Write(word, pick(rng, &[0, 10, 20, u32::MAX])),
            3..=7 => Op::Count(kind, word, amount),
            8..=12 => Op::Read(word, (rng.u8(..3) > 0).then_some(kind)),
            13 | 14 if has_fence => Op::WaitFence,
            13 | 14 => Op::InsertFence,
            15 => Op::WaitIdle,
            16 => Op::UavBarrier,
            17 => Op::Flush,
            _ if sign == 0 && rng.bool() => Op::WriteFromBuffer(word),
            _ => pick(rng, &[Op::UseByProcessor, Op::UseByShader]),
        };
        program.push((queue, op));
    }
    program.push((queue, Op::End));
}

fn one_queue(rng: &mut Rng, sign: i32) -> Program {
    let (mut program, length) = (Program::new(), rng.usize(3..=9));
    block(rng, 0, length, sign, &mut program);
    program
}

fn two_queues(rng: &mut Rng) -> Program {
    let mut program = Program::new();
    for (queue, length) in [(0, 2), (1, 3), (0, 3)] {
        if !program.is_empty() && rng.bool() {
            program.extend([(1 - queue, Op::Signal), (queue, Op::Wait)]);
        }
        block(rng, queue, length, 0, &mut program);
    }
    program
}

fn values_of(set: &ValueSet) -> Values {
    let numbers = set.ranges().iter().flat_map(|&(first, last)| first..=last).map(Some);
    numbers.chain(set.has_undefined.then_some(None)).collect()
}

fn analysis_of(program: &Program) -> Analysis {
    let lines: Vec<String> = program.iter().map(|&(queue, op)| op.line(queue)).collect();
    analyze([HEADER, &lines.join("\n")].concat(), Limits::BROWSER)
}

/// Each look, with the place of its command in the program and its outcome.
fn looks(analysis: &Analysis) -> impl Iterator<Item = (usize, usize, &Outcome)> {
    analysis
        .gds
        .looks
        .iter()
        .enumerate()
        .map(|(index, look)| (index, analysis.gds.commands[look.command].statement.index(), look.outcome(0).unwrap()))
}

#[test]
fn on_one_queue_the_values_and_verdicts_of_reads_equal_those_of_all_schedules() {
    let (mut rng, mut verdicts) = (Rng::with_seed(1), BTreeSet::new());
    for round in 0..500 {
        let program = one_queue(&mut rng, if round % 4 == 0 { -1 } else { 1 });
        let (analysis, trusting, wary) = (analysis_of(&program), enumerate(&program, true), enumerate(&program, false));
        for (_, at, outcome) in looks(&analysis).filter(|look| matches!(program[look.1].1, Op::Read(..))) {
            let verdict = match (trusting[at].len(), wary[at].len()) {
                _ if trusting[at].contains(&None) => Verdict::Wrong,
                (1, 1) => Verdict::Guaranteed,
                (1, _) => Verdict::ByDistance,
                _ => Verdict::TimingDependent,
            };
            assert_eq!(
                (values_of(&outcome.values), outcome.verdict),
                (trusting[at].clone(), Some(verdict)),
                "command {at} of\n{}",
                analysis.scenario.text
            );
            verdicts.insert(verdict);
        }
    }
    assert_eq!(verdicts.len(), 4);
}

#[test]
fn a_consumer_of_certain_reads_sees_exactly_what_some_schedule_shows_it() {
    let (mut rng, mut racing) = (Rng::with_seed(2), 0);
    for _ in 0..400 {
        let mut program = one_queue(&mut rng, 1);
        let at = program.len() - 1;
        program.insert(at, (0, pick(&mut rng, &[Op::UseByProcessor, Op::UseByShader])));
        let analysis = analysis_of(&program);
        let are_certain = looks(&analysis).all(|(_, other, outcome)| other == at || !outcome.values.has_several());
        if let Some(seen) = looks(&analysis).last().filter(|_| are_certain).map(|look| &look.2.values) {
            assert_eq!(values_of(seen), enumerate(&program, true)[at], "\n{}", analysis.scenario.text);
            racing += usize::from(seen.has_several());
        }
    }
    assert!(racing > 25, "{racing}");
}

#[test]
fn on_several_queues_and_through_memory_the_values_contain_those_of_all_schedules() {
    let mut rng = Rng::with_seed(3);
    for round in 0..250 {
        let program = if round % 2 == 0 { two_queues(&mut rng) } else { one_queue(&mut rng, 0) };
        let (analysis, trusting, wary) = (analysis_of(&program), enumerate(&program, true), enumerate(&program, false));
        for (_, at, outcome) in looks(&analysis) {
            let context = format!("command {at}: {outcome:?}\n{}", analysis.scenario.text);
            assert!(values_of(&outcome.values).is_superset(&trusting[at]), "{context}");
            assert!(outcome.verdict != Some(Verdict::Guaranteed) || wary[at].len() == 1, "{context}");
        }
    }
}

#[test]
fn however_a_schedule_is_dragged_its_values_are_legal_and_in_the_set() {
    let mut rng = Rng::with_seed(4);
    for round in 0..120 {
        let program = if round % 2 == 0 { two_queues(&mut rng) } else { one_queue(&mut rng, 0) };
        let (analysis, legal, mut delays) = (analysis_of(&program), enumerate(&program, true), Delays::default());
        let events = &analysis.gds.graph.events;
        for _ in 0..if events.is_empty() { 0 } else { 12 } {
            let run = Run::new(&analysis.gds, &analysis.scenario, &delays);
            for (look, at, outcome) in looks(&analysis) {
                let found = run.found(look, 0);
                let is_legal = outcome.values.includes(&found) && legal[at].is_superset(&values_of(&found));
                assert!(is_legal, "command {at} finds {found} with {delays:?}\n{}", analysis.scenario.text);
            }
            let event = rng.usize(..events.len());
            delays.set(event, rng.i64(if events[event].phase == Phase::End { -25 } else { 0 }..40));
        }
    }
}

/// A write by pointer races with the CPU, and its value is then handed on, far from where the race was.
fn through_the_host(rng: &mut Rng) -> Program {
    let mut program = vec![(0, Op::Begin), (0, Op::WriteFromHost(0))];
    program.extend(vec![(0, Op::WaitIdle); rng.usize(..10)]);
    program.extend([(0, Op::Read(0, None)), (0, Op::WaitIdle), (0, Op::End), (CPU, Op::Change(900))]);
    let length = rng.usize(1..=4);
    block(rng, 0, length, 0, &mut program);
    program
}

/// The picture never lets L2 evict a line, so neither do the schedules here.
#[test]
fn wherever_two_schedules_differ_a_timing_dependent_look_has_a_second_one_to_show() {
    let (mut rng, mut shown) = (Rng::with_seed(5), [0; 4]);
    for round in 0..800 {
        let program = match round % 4 {
            0 => one_queue(&mut rng, 1),
            1 => one_queue(&mut rng, 0),
            2 => two_queues(&mut rng),
            _ => through_the_host(&mut rng),
        };
        let (analysis, legal) = (analysis_of(&program), enumerate_with(&program, true, false));
        let (record, scenario) = (&analysis.gds, &analysis.scenario);
        for (look, at, outcome) in looks(&analysis) {
            if outcome.verdict == Some(Verdict::TimingDependent) && legal[at].len() > 1 {
                let witness =
                    record.witness(scenario, look, 0).unwrap_or_else(|| panic!("command {at} of\n{}", scenario.text));
                let [usual, other] =
                    [Delays::default(), witness].map(|delays| Run::new(record, scenario, &delays).found(look, 0));
                assert_ne!(usual, other);
                assert!(legal[at].is_superset(&values_of(&other)), "command {at} of\n{}", scenario.text);
                shown[round % 4] += 1;
            }
        }
    }
    assert!(shown.iter().all(|&count| count > 40), "{shown:?}");
}

#[test]
fn every_look_of_the_pointer_example_shows_both_its_results() {
    let analysis = analyze(include_str!("../static/examples/gds-pointer.d3ds").to_owned(), Limits::BROWSER);
    let (record, scenario) = (&analysis.gds, &analysis.scenario);
    let both = |look| {
        [Delays::default(), record.witness(scenario, look, 0).unwrap()]
            .map(|delays| Run::new(record, scenario, &delays).found(look, 0).to_string())
    };
    assert_eq!(Vec::from_iter((0..record.looks.len()).map(both)), [["5", "900"], ["105", "1000"], ["105", "1000"]]);
}
