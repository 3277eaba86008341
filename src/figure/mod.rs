//! Lays a trace out as shapes, once, for the page and for SVG.

pub mod compression;
pub mod gds;
pub mod illustration;
mod render;
mod shape;
mod svg;
pub mod timeline;
mod tone;

pub use render::{Shot, render};
pub use shape::{Drawing, Link, Shape};
pub use svg::Theme;
pub use tone::Tone;

use crate::finding::{Finding, Severity};
use crate::scenario::Command;
use crate::simulate::{Analysis, TraceStep};
use shape::{Font, Paint};

crate::d3d12::choices! {
    /// The pictures of a scenario.
    #[derive(Default)]
    pub enum View {
        #[default]
        Timeline = "timeline",
        Compression = "compression",
        Gds = "gds",
    }
}

impl View {
    /// Whether the scenario has anything to show in this picture.
    pub fn applies(self, analysis: &Analysis) -> bool {
        match self {
            Self::Timeline => true,
            Self::Compression => !analysis.compression.events(0..=u32::MAX).is_empty(),
            Self::Gds => gds::applies(analysis),
        }
    }

    /// The picture in which a step is best seen.
    pub fn for_step(analysis: &Analysis, step: u32) -> Self {
        if gds::touches(analysis, step) {
            Self::Gds
        } else if !analysis.compression.events(step..=step).is_empty() {
            Self::Compression
        } else {
            Self::Timeline
        }
    }
}

/// The errors and warnings. No picture shows advice.
fn faults(analysis: &Analysis) -> impl Iterator<Item = &Finding> {
    analysis.report.findings.iter().filter(|finding| finding.severity != Severity::Advice)
}

/// Where to stop when nobody has said: on the worst fault, or else on the last command of a list.
pub fn notable_step(analysis: &Analysis) -> u32 {
    let at_steps = faults(analysis).filter(|finding| finding.step > Some(0));
    let worst = at_steps.min_by_key(|finding| (finding.severity, finding.step));
    let is_command = |step: &TraceStep| {
        step.submission.is_some() && !matches!(analysis.scenario[step.statement].command, Command::End { .. })
    };
    let last_command = || analysis.trace.steps().rfind(|(_, step)| is_command(step)).map(|(number, _)| number);
    worst.and_then(|finding| finding.step).or_else(last_command).unwrap_or(u32::MAX).min(analysis.trace.last_step())
}

/// A step by its number, or the first step of the pass with this name.
pub fn find_step(analysis: &Analysis, name: &str) -> Option<u32> {
    let scenario = &analysis.scenario;
    let is_named = |pass| scenario.pass_name(pass).of(&scenario.text) == name.trim();
    let in_pass = || analysis.trace.steps().find(|(_, step)| step.pass.is_some_and(is_named)).map(|(number, _)| number);
    name.trim().parse().ok().or_else(in_pass)
}
