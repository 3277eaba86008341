//! Completion, hover, and the edits behind the menus.

mod arrange;
mod completion;
mod context;
mod draft;
mod enhanced;
mod fields;
mod hover;
mod preview;
mod rename;
mod selection;
mod switches;
mod values;
mod whole;

pub use arrange::{Rearrangement, deleted, enclosing, moved};
pub use completion::{Completion, complete};
pub use draft::{Draft, items_of};
pub use fields::{Control, Field, parts_of};
pub use hover::hover;
pub use preview::Preview;
pub use selection::{Selection, declarations};
pub use switches::Setting;
pub use values::command_needing;
pub use whole::pursue;

use crate::d3d12::{Choice, Dimension};
use crate::finding::{Limits, Value};
use crate::scenario::{Declaration, Kind, Scenario};
use crate::wording::{Catalogue, Sentence, Wording};

pub static ASSIST: Catalogue = Catalogue::new(&[include_str!("../wording/en/assist.txt")]);

pub static BUILDER: Catalogue = Catalogue::new(&[include_str!("../wording/en/builder.txt")]);

/// For a run of the text that only makes a suggestion better.
const QUICK: Limits = Limits { text_bytes: 1 << 20, work: 500_000, ..Limits::BROWSER };

/// "Texture, 256x256 R8G8B8A8_UNORM, 6 mips".
fn declaration_summary(scenario: &Scenario, declaration: &Declaration) -> Sentence {
    let (wording, description, shape) =
        (Wording::new(scenario).using(&ASSIST), &declaration.description, declaration.shape);
    let sides = match description.dimension {
        Dimension::Texture3d => 3,
        Dimension::Texture2d => 2,
        _ => 1,
    };
    let size = description.size[..sides].iter().map(u64::to_string).collect::<Vec<_>>().join("x");
    let key = match declaration.kind {
        Kind::Existing { .. } => return wording.sentence("summary/existing", &[]),
        Kind::Swapchain { .. } => "summary/swapchain",
        Kind::Created if description.is_buffer() => "summary/buffer",
        Kind::Created => "summary/texture",
    };
    let values = [
        ("size", if description.is_buffer() { Value::Bytes(description.size[0]) } else { size.into() }),
        ("format", description.format.name.into()),
        ("heap", declaration.heap_type.name().into()),
    ];
    let counts = [
        ("summary/mips", shape.mips.into()),
        ("summary/slices", shape.slices.into()),
        ("summary/planes", shape.planes.into()),
        ("summary/samples", description.samples),
        ("summary/count", declaration.count.into()),
    ];
    counts.into_iter().filter(|&(_, count)| count > 1).fold(wording.sentence(key, &values), |start, (key, count)| {
        wording.compound(key, &[("count", count.into())], &[("start", start)])
    })
}
