//! The upper lanes: the CPU, each command processor, and the shaders that it launches.

use super::canvas::{BODIES, Canvas, GRIP, LANES, MARKS, WIRES};
use crate::d3d12::{QueueKind, ReadMoment};
use crate::figure::{Font, Link, Paint, Shape, Tone, faults};
use crate::finding::QueueId;
use crate::simulate::gds::{Action, Command, Count, Pipe};
use crate::wording::gds;

const FLAG_HEIGHT: i32 = 17;
const MOST_FLAG_ROWS: usize = 7;
const MOST_SHADER_ROWS: usize = 4;

fn tone_of(command: &Command) -> Tone {
    match command.action {
        Action::Read { .. } | Action::Capture(..) | Action::Map(_) => Tone::Read,
        Action::Write { .. } | Action::CpuWrite(..) | Action::MapWrite(_) => Tone::Write,
        _ if !command.counts().is_empty() => Tone::Write,
        _ => Tone::Common,
    }
}

/// Gives a stretch of x the first row from `least` on that is free, or else any free row.
fn place(row_ends: &mut Vec<i32>, start: i32, end: i32, least: usize, most_rows: usize) -> Option<usize> {
    let is_free = |row: &usize| row_ends.get(*row).is_none_or(|&taken| taken < start);
    let row = (least..most_rows).chain(0..least).find(is_free)?;
    row_ends.resize(row_ends.len().max(row + 1), 0);
    row_ends[row] = end;
    Some(row)
}

impl Canvas<'_> {
    pub fn command_lanes(&mut self) {
        let (commands, scenario) = (self.commands(), self.run.scenario);
        let is_used = |queue: &QueueId| commands.iter().any(|(_, command)| command.timeline == *queue);
        let timelines: Vec<QueueId> = (0..scenario.queues.len()).map(QueueId::new).filter(is_used).collect();
        let has_several = timelines.iter().filter(|&&timeline| timeline != QueueId::CPU).count() > 1;
        let reader = self.focus.read.map(|read| self.run.record.command_of_look(read).timeline);
        for timeline in timelines {
            let mut own = commands.clone();
            own.retain(|(_, command)| command.timeline == timeline);
            let queue = has_several.then(|| self.say("lane/on-queue", &[("queue", timeline.into())]));
            self.flag_lane(timeline, &own, queue.as_deref().filter(|_| timeline != QueueId::CPU));
            for (pipe, key) in
                [(Pipe::Graphics, "lane/graphics"), (Pipe::Compute, "lane/compute"), (Pipe::Other, "lane/other")]
            {
                let mut shaders = own.clone();
                shaders.retain(|(_, command)| command.pipe() == Some(pipe));
                // The lane that a read could wait for is shown even when empty: that is often the fault.
                let exists = pipe == Pipe::Compute
                    || pipe == Pipe::Graphics && scenario[timeline].kind == Some(QueueKind::Direct);
                let has_work = own.iter().any(|(_, command)| command.pipe().is_some());
                let is_awaitable = exists && has_work && reader == Some(timeline);
                if !shaders.is_empty() || is_awaitable {
                    let top = self.shader_lane(key, &shaders, queue.as_deref());
                    if is_awaitable {
                        self.event_lanes[pipe as usize] = Some(top);
                    }
                }
            }
        }
    }

    fn named_lane(&mut self, key: &str, queue: Option<&str>, height: i32) -> i32 {
        let note = queue.map_or_else(|| self.say(&[key, ".note"].concat(), &[]), str::to_owned);
        self.lane((&self.say(key, &[]), Font::Sans), &note, "", height)
    }

    /// Each command is a flag on a pole. Flags that come close together step down, so that no pole crosses a flag.
    fn flag_lane(&mut self, timeline: QueueId, commands: &[(usize, &Command)], queue: Option<&str>) {
        let (mut row_ends, mut flags) = (Vec::new(), Vec::new());
        for &(_, command) in commands {
            let (x, text) = (self.x(command.issue), Font::Sans.fit(&gds::flag(self.run.scenario, command), 150));
            let width = Font::Sans.width_of(&text) + 6;
            let left = x.min(self.width - width - 1);
            let below = row_ends.iter().rposition(|&end| end >= left).map_or(0, |row| row + 1);
            let row = place(&mut row_ends, left, left + width + 1, below, MOST_FLAG_ROWS);
            flags.push((command, x, left, width, text, row));
        }
        let height = (row_ends.len() as i32 * FLAG_HEIGHT + 16).max(34);
        let top = self.named_lane(if timeline == QueueId::CPU { "lane/cpu" } else { "lane/processor" }, queue, height);
        let base = top + height - 7;
        self.baselines[timeline.index()] = base;
        self.add(LANES, Shape::line(self.left() + 8, base, self.right(), base).stroke(Paint::LINE).bold());
        for (command, x, left, width, text, row) in flags {
            let faults = faults(self.analysis).filter(|finding| finding.step == Some(command.step));
            let fault = faults.map(|finding| finding.severity).min();
            let tone = fault.filter(|_| !command.is_cpu_share()).map_or(tone_of(command), Tone::of_severity);
            let is_current = command.step == self.focus.step && !command.is_cpu_share();
            let (link, title) = (Link::Step(command.step), gds::event(self.run, command.issue).plain());
            self.stall(command, base);
            self.add(MARKS, Shape::circle(x, base, 3).fill(tone.border()).title(&title).link(link));
            let Some(y) = row.map(|row| top + 4 + row as i32 * FLAG_HEIGHT) else { continue };
            let flag = Shape::rect(left, y, width, FLAG_HEIGHT - 2).rounded(2).toned(tone).title(title).link(link);
            self.add(WIRES, Shape::line(x, y + 2, x, base).stroke(tone.border()));
            self.add(BODIES, if is_current { flag.stroke(Tone::Accent.border()).bold() } else { flag });
            self.add(BODIES, Shape::text(left + width / 2, y + 7, Font::Sans, text).centred().fill(tone.text()));
        }
    }

    /// The stretch for which a wait stops its timeline.
    fn stall(&mut self, command: &Command, base: i32) {
        let (start, end) = (self.x(command.issue), self.x(command.end));
        let waits = matches!(command.action, Action::WaitFence(_) | Action::WaitIdle | Action::Wait(_) | Action::Drain);
        if !waits || end == start {
            return;
        }
        let bar = Shape::rect(start, base - 5, end - start, 11).rounded(2);
        self.add(BODIES, bar.toned(Tone::Common).dashed());
        let text = self.words.text("mark/waiting");
        if Font::Sans.width_of(text) + 8 < end - start {
            let text = Shape::text((start + end) / 2, base - 1, Font::Sans, text).set("font-size", "10");
            self.add(BODIES, text.centred().fill(Paint::MUTED));
        }
    }

    /// Returns the top of the lane.
    fn shader_lane(&mut self, key: &str, shaders: &[(usize, &Command)], queue: Option<&str>) -> i32 {
        let mut row_ends = Vec::new();
        let mut row_of = |(_, shader): &(usize, &Command)| {
            place(&mut row_ends, self.x(shader.issue), self.x(shader.end) + GRIP / 2, 0, MOST_SHADER_ROWS)
        };
        let rows: Vec<Option<usize>> = shaders.iter().map(&mut row_of).collect();
        let height = if shaders.is_empty() && self.is_narrow() { 16 } else { row_ends.len().max(1) as i32 * GRIP + 8 };
        let top = self.named_lane(key, queue, height);
        for (&(index, shader), row) in shaders.iter().zip(rows) {
            let (y, tone) = (top + 6 + GRIP / 2 + row.unwrap_or(MOST_SHADER_ROWS - 1) as i32 * GRIP, tone_of(shader));
            let (issue, start, end) = (self.x(shader.issue), self.x(shader.begin), self.x(shader.end));
            let base = self.baselines[shader.timeline.index()];
            self.add(WIRES, Shape::path(format!("M{issue} {base}V{y}H{start}")).stroke(tone.border()));
            let bar = Shape::rect(start, y - 9, (end - start).max(2), 18).rounded(3).toned(tone);
            self.add(BODIES, bar.link(Link::Step(shader.step)));
            let room = end - start - 14;
            let text = self.bar_label(shader, room);
            self.add(BODIES, Shape::text_within(start + 6, y, Font::Mono, &text, room).fill(tone.text()));
            self.bars.push((index, y));
            if row.is_some() {
                self.grip(shader.end, y, "grip/end", [self.run.tick(shader.begin) + 1, self.axis.last()], tone);
            }
        }
        top
    }

    /// What the shader counts, without the words if there is no room for them.
    fn bar_label(&self, shader: &Command, room: i32) -> String {
        let spell = |count: &Count| {
            format!("{} {}= {}", gds::words(&count.words), if count.amount < 0 { '-' } else { '+' }, count.amount.abs())
        };
        let full = shader.counts().iter().take(3).map(spell).collect::<Vec<_>>().join(", ");
        match shader.counts() {
            [] => gds::flag(self.run.scenario, shader),
            [count] if Font::Mono.width_of(&full) > room => format!("{:+}", count.amount),
            _ => full,
        }
    }

    /// Says so where an end-of-shader read has nothing of its kind before it.
    pub fn note_idle_event(&mut self, read: &Command, moment: ReadMoment, top: i32) {
        let y = top + if self.is_narrow() { 8 } else { 16 };
        let pipe = if moment == ReadMoment::AfterCompute { Pipe::Compute } else { Pipe::Graphics };
        let is_awaited = |command: &Command| command.timeline == read.timeline && command.pipe() == Some(pipe);
        if !self.commands().iter().any(|(_, command)| is_awaited(command)) {
            let text =
                self.words.text(if pipe == Pipe::Compute { "mark/nothing-compute" } else { "mark/nothing-graphics" });
            let x = (self.x(read.begin) + 8).min(self.width - Font::Sans.width_of(text));
            self.add(BODIES, Shape::text(x, y, Font::Sans, text).fill(Tone::Read.text()));
        }
    }
}
