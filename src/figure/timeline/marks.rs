//! The small signs on the timeline. Each has a shape of its own, so none depends on colour.

use crate::d3d12::choices;
use crate::figure::{Paint, Shape, Tone};
use crate::simulate::Cause;

choices! {
    /// The name is the key of its entry in the legend.
    pub(super) enum Mark {
        Barrier = "legend/barrier",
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
    pub fn of_cause(cause: Cause) -> Option<Self> {
        match cause {
            Cause::Creation => None,
            Cause::Barrier => Some(Self::Barrier),
            Cause::Promotion => Some(Self::Promotion),
            Cause::Decay(_) => Some(Self::Decay),
        }
    }

    /// Its body, and what is drawn on top of that.
    pub fn shapes(self, x: i32, y: i32) -> [Option<Shape>; 2] {
        let path = |outline: &str| Shape::path(format!("M{x} {y}{outline}")).set("stroke-linejoin", "round");
        let solid = |shape: Shape| shape.fill(Paint::TEXT).stroke(Paint::SURFACE);
        let hollow = |shape: Shape| shape.fill(Paint::SURFACE).stroke(Paint::TEXT);
        let glyph = |outline, paint| {
            Some(path(outline).stroke(paint).set("stroke-width", "1.6").set("stroke-linecap", "round"))
        };
        const DIAMOND: &str = "m0-6l6 6-6 6-6-6z";
        let (body, top) = match self {
            Self::Barrier => (solid(path(DIAMOND)), None),
            Self::Ordering => (hollow(path("m0-5l5 5-5 5-5-5z")), None),
            Self::Promotion => (hollow(path("m0-5l5 9h-10z")), None),
            Self::Decay => (hollow(path("m0 5l5-9h-10z")), None),
            Self::Read => {
                (Shape::circle(x, y, 3).fill(Paint::SURFACE).stroke(Paint::MUTED).set("stroke-width", "1.4"), None)
            }
            Self::Write => (Shape::circle(x, y, 4).fill(Paint::MUTED).stroke(Paint::SURFACE), None),
            Self::Signal => (path("m-3 6v-12l9 3.5-9 3.5").fill(Paint::TEXT).stroke(Paint::TEXT), None),
            Self::Wait => (hollow(path("m-4-5h8l-8 10h8z")), None),
            Self::Split => (
                Shape::hatch(x - 6, y - 5, 12, 10).stroke(Paint::STRONG_LINE),
                Some(Shape::rect(x - 6, y - 5, 12, 10).stroke(Paint::STRONG_LINE)),
            ),
            Self::Error => (
                Shape::circle(x, y, 7).fill(Tone::Fault.border()).stroke(Paint::SURFACE),
                glyph("m-2.4-2.4l4.8 4.8m0-4.8l-4.8 4.8", Paint::SURFACE),
            ),
            Self::Warning => (
                path("m0-7l8 13h-16z").fill(Tone::Warning.border()).stroke(Paint::SURFACE),
                glyph("m0-2v3m0 2.5v.1", Paint::SURFACE),
            ),
        };
        [Some(body), top]
    }
}
