//! Each clause of the rules for states, queues and ordering, in faulty and in clean scenarios.

#[path = "barrier_rules/ordering.rs"]
mod ordering;
#[path = "barrier_rules/queues.rs"]
mod queues;
#[path = "barrier_rules/recovery.rs"]
mod recovery;
#[path = "barrier_rules/states.rs"]
mod states;
mod support;

/// The resources that the scenarios share.
const CAST: &str = "
texture plain
texture chain mips=3 array=2 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
texture color flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture image flags=ALLOW_UNORDERED_ACCESS state=UNORDERED_ACCESS
texture depth format=D24_UNORM_S8_UINT flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE
texture msaa samples=4 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture loose flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS|ALLOW_SIMULTANEOUS_ACCESS
buffer data flags=ALLOW_UNORDERED_ACCESS
buffer bytes
buffer upload heap=UPLOAD
buffer readback heap=READBACK
swapchain screen buffers=2
";

const STRUCTURES: &str = "buffer blas flags=ALLOW_UNORDERED_ACCESS state=RAYTRACING_ACCELERATION_STRUCTURE
buffer tlas flags=ALLOW_UNORDERED_ACCESS state=RAYTRACING_ACCELERATION_STRUCTURE";

const ABBREVIATIONS: [(&str, &str); 5] = [
    ("NPSR", "NON_PIXEL_SHADER_RESOURCE"),
    ("PSR", "PIXEL_SHADER_RESOURCE"),
    ("RTAS", "RAYTRACING_ACCELERATION_STRUCTURE"),
    ("RTV", "RENDER_TARGET"),
    ("UAV", "UNORDERED_ACCESS"),
];

/// Judges a marked scenario below `setup` and the shared resources. `;` separates statements, and `@QUEUE ..` on one
/// line is a submission.
#[track_caller]
fn judge_with(setup: &str, scenario: &str) {
    let lines =
        scenario.lines().map(|line| match line.trim().strip_prefix('@').and_then(|rest| rest.split_once(' ')) {
            Some((queue, commands)) => format!("execute {queue} {{\n{commands}\n}}\n"),
            None => format!("{line}\n"),
        });
    let text = format!("{setup}{CAST}{}", lines.collect::<String>()).replace(';', "\n");
    support::assert_marked(&ABBREVIATIONS.iter().fold(text, |text, (short, full)| text.replace(short, full)));
}

#[track_caller]
fn judge(scenario: &str) {
    judge_with("", scenario);
}

/// Judges each line by itself, as one submission to the queue.
#[track_caller]
fn judge_each(setup: &str, queue: &str, submissions: &str) {
    for commands in submissions.trim().lines() {
        judge_with(setup, &format!("@{queue} {commands}"));
    }
}
