//! The table of formats, and the page of each.

use super::{Block, Cell, Item, Library, Section, Table};
use crate::d3d12::{Dimension, Format, KB, Support};

type Capability = (&'static str, fn(&Format) -> Support);

/// The table has room for the first few.
const IN_TABLE: usize = 6;
const CAPABILITIES: [Capability; 12] = [
    ("format/render-target", |format| format.render_target),
    ("format/depth", |format| format.depth_stencil),
    ("format/uav", |format| format.typed_uav),
    ("format/msaa-4", |format| format.msaa_4),
    ("format/msaa-8", |format| format.msaa_8),
    ("format/display", |format| format.display),
    ("format/msaa-other", |format| format.msaa_other),
    ("format/1d", |format| format.texture_1d),
    ("format/2d", |format| format.texture_2d),
    ("format/3d", |format| format.texture_3d),
    ("format/mips", |format| format.mips),
    ("format/supported", |format| format.supported),
];

fn link(format: &Format) -> Item {
    Item::code_link(format.name, Section::Formats.address_of(format.name))
}

fn number(number: u32) -> Cell {
    vec![Item::plain(number.to_string())]
}

pub(super) fn table(library: &Library) -> Table {
    let shown = &CAPABILITIES[..IN_TABLE];
    let columns: Vec<&str> =
        ["label/format", "label/value"].into_iter().chain(shown.iter().map(|column| column.0)).collect();
    let row = |format: &Format| {
        let marks = shown.iter().map(|(_, support)| vec![Item::Support(support(format))]);
        [vec![link(format)], number(format.value)].into_iter().chain(marks).collect()
    };
    library.table("table/formats", &columns, Format::all().iter().map(row))
}

pub(super) fn page(library: &Library, format: &Format) -> Vec<Block<'static>> {
    let family = Format::all().iter().filter(|other| other.group == format.group && *other != format);
    let size = if format.is_block_compressed() { "format/block-bits" } else { "format/texel-bits" };
    let has_tiles = format.texture_2d != Support::No
        && !format.is_video()
        && !format.is_feedback()
        && format.bits.is_power_of_two();
    let tile = |bytes| {
        let [width, height, _] = format.tile_shape(bytes, Dimension::Texture2d, 1);
        let words = library.words().sentence("format/tile", &[("width", width.into()), ("height", height.into())]);
        Vec::from_iter(has_tiles.then_some(Item::Words(words)))
    };
    let facts = library.facts([
        ("label/name", vec![Item::code([Format::PREFIX, format.name].concat())]),
        ("label/value", number(format.value)),
        (size, number(format.bits)),
        ("format/planes", number(format.planes)),
        ("format/small-tile", tile(4 * KB)),
        ("format/large-tile", tile(64 * KB)),
        ("format/family", family.map(link).collect()),
    ]);
    let rows = CAPABILITIES.iter().map(|&(key, support)| {
        [library.said(key), Item::Support(support(format)), Item::Support(format.best_in_group(support))]
            .map(|item| vec![item])
            .into()
    });
    let table = library.table("table/support", &["format/capability", "format/itself", "format/by-family"], rows);
    vec![facts, Block::Heading(table.title), Block::Table(table)]
}
