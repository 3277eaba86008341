//! Lays a trace out as shapes, once, for the page and for SVG.

pub mod compression;
pub mod gds;
pub mod illustration;
mod render;
mod shape;
mod shot;
mod svg;
pub mod timeline;
mod tone;

pub use render::render;
pub use shape::{Anchor, Drawing, Font, Link, Paint, Shape};
pub use shot::Shot;
pub use svg::Theme;
pub use tone::Tone;

use crate::finding::{Severity, StatementId};
use crate::scenario::Command;
use crate::simulate::{Analysis, TraceStep};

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
            Self::Compression => compression::applies(analysis),
            Self::Gds => gds::applies(analysis),
        }
    }

    /// The picture in which a step is best seen.
    pub fn for_step(analysis: &Analysis, step: u32) -> Self {
        if gds::touches(analysis, step) {
            Self::Gds
        } else if compression::touches(analysis, step) {
            Self::Compression
        } else {
            Self::Timeline
        }
    }
}

/// Where to stop when nobody has said: on the worst fault, or else on the last command of a list.
pub fn notable_step(analysis: &Analysis) -> u32 {
    let faults = analysis.report.findings.iter().filter(|finding| finding.severity != Severity::Advice);
    let worst = faults.filter_map(|finding| Some((finding.severity, finding.step.filter(|&step| step > 0)?))).min();
    let is_command = |step: &TraceStep| {
        step.submission.is_some() && !matches!(analysis.scenario[step.statement].command, Command::End { .. })
    };
    let last_command = || analysis.trace.steps().rfind(|(_, step)| is_command(step)).map(|(number, _)| number);
    worst.map(|(_, step)| step).or_else(last_command).unwrap_or(u32::MAX).min(analysis.trace.last_step())
}

/// A step by its number, or the first step of the pass with this name.
pub fn find_step(analysis: &Analysis, name: &str) -> Option<u32> {
    let scenario = &analysis.scenario;
    let is_named = |pass: StatementId| matches!(scenario[pass].command, Command::Pass { name: span } if span.of(&scenario.text) == name.trim());
    let in_pass = || analysis.trace.steps().find(|(_, step)| step.pass.is_some_and(is_named)).map(|(number, _)| number);
    name.trim().parse().ok().or_else(in_pass)
}
