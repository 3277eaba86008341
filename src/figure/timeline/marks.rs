//! The small signs on the timeline. Each meaning has a shape of its own, so none depends on colour.

use crate::d3d12::{Usage, choices};
use crate::figure::{Paint, Shape, Tone};
use crate::finding::{Finding, StatementId};
use crate::scenario::{Command, Scenario};
use crate::simulate::Cause;

choices! {
    /// The name is the key of its entry in the legend.
    pub(super) enum Mark {
        Barrier = "legend/barrier",
        Layout = "legend/layout",
        Discard = "legend/discard",
        Memory = "legend/memory",
        Ordering = "legend/ordering",
        Promotion = "legend/promotion",
        Decay = "legend/decay",
        Read = "legend/read",
        Write = "legend/write",
        Signal = "legend/signal",
        Wait = "legend/wait",
        Split = "legend/split",
        Error = "legend/error",
        Warning = "legend/warning",
    }
}

impl Mark {
    /// The mark of a step on its queue, if it is not drawn as a box.
    pub fn of_statement(scenario: &Scenario, statement: StatementId) -> Option<Self> {
        use Command::*;
        match scenario[statement].command {
            Barrier(_) | Enhanced(_, None) => Some(Self::Barrier),
            Enhanced(..) if scenario.enhanced_barrier(statement).is_some_and(|it| it.discards) => Some(Self::Discard),
            Enhanced(..) if scenario.layout_change(statement).is_some() => Some(Self::Layout),
            Enhanced(..) => Some(Self::Memory),
            UavBarrier | AliasBarrier => Some(Self::Ordering),
            Signal(_) => Some(Self::Signal),
            Wait(_) => Some(Self::Wait),
            Execute { .. } | Repeat { .. } | For { .. } | Batch | Pass { .. } | End { .. } | List => None,
            Work(_) | Present | Cpu(_) | Release | ResetAllocator | Expect(_) | Gds(_) => None,
        }
    }

    /// The mark of a use on its lane.
    pub fn of_use(scenario: &Scenario, statement: StatementId, usage: Usage) -> Option<Self> {
        let command = scenario[statement].command;
        if command.is_barrier() {
            return Self::of_statement(scenario, statement).filter(|&mark| mark != Self::Barrier);
        }
        let writes = usage.writes() || matches!(command, Command::Cpu(access) if access.writes());
        (usage != Usage::Named).then_some(if writes { Self::Write } else { Self::Read })
    }

    pub fn of_fault(finding: &Finding) -> Self {
        if finding.is_error() { Self::Error } else { Self::Warning }
    }

    /// The mark at the start of a band, which `statement` began.
    pub fn of_cause(scenario: &Scenario, statement: StatementId, cause: Cause) -> Option<Self> {
        match cause {
            _ if scenario[statement].command.is_enhanced() => Self::of_statement(scenario, statement),
            Cause::Creation | Cause::EndOfSubmission => None,
            Cause::Barrier => Some(Self::Barrier),
            Cause::Promotion => Some(Self::Promotion),
            Cause::Decay(_) => Some(Self::Decay),
        }
    }

    /// Its body, and what is drawn on top of that.
    pub fn shapes(self, x: i32, y: i32) -> Vec<Shape> {
        let path = |outline: &str| Shape::path(format!("M{x} {y}{outline}")).set("stroke-linejoin", "round");
        let solid = |shape: Shape| shape.fill(Paint::TEXT).stroke(Paint::SURFACE);
        let hollow = |shape: Shape| shape.fill(Paint::SURFACE).stroke(Paint::TEXT);
        let glyph =
            |outline| path(outline).stroke(Paint::SURFACE).set("stroke-width", "1.6").set("stroke-linecap", "round");
        let alert = |shape: Shape, tone: Tone| shape.fill(tone.border()).stroke(Paint::SURFACE);
        match self {
            Self::Barrier | Self::Layout => vec![solid(path("m0-6l6 6-6 6-6-6z"))],
            Self::Discard => vec![solid(path("m0-7l7 7-7 7-7-7z")), glyph("m-2.2 0h4.4")],
            Self::Memory => vec![hollow(path("m0-5l5 5-5 5-5-5z")), Shape::circle(x, y, 1).fill(Paint::TEXT)],
            Self::Ordering => vec![hollow(path("m0-5l5 5-5 5-5-5z"))],
            Self::Promotion => vec![hollow(path("m0-5l5 9h-10z"))],
            Self::Decay => vec![hollow(path("m0 5l5-9h-10z"))],
            Self::Read => vec![hollow(Shape::circle(x, y, 3)).stroke(Paint::MUTED).set("stroke-width", "1.4")],
            Self::Write => vec![solid(Shape::circle(x, y, 4)).fill(Paint::MUTED)],
            Self::Signal => vec![path("m-3 6v-12l9 3.5-9 3.5").fill(Paint::TEXT).stroke(Paint::TEXT)],
            Self::Wait => vec![hollow(path("m-4-5h8l-8 10h8z"))],
            Self::Split => {
                [Shape::hatch, Shape::rect].map(|shape| shape(x - 6, y - 5, 12, 10).stroke(Paint::STRONG_LINE)).into()
            }
            Self::Error => vec![alert(Shape::circle(x, y, 7), Tone::Fault), glyph("m-2.4-2.4l4.8 4.8m0-4.8l-4.8 4.8")],
            Self::Warning => vec![alert(path("m0-7l8 13h-16z"), Tone::Warning), glyph("m0-2v3m0 2.5v.1")],
        }
    }
}
