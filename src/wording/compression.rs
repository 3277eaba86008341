//! Sentences of the compression model: what a step did, and what a tile holds.

use super::{Catalogue, Piece, Sentence, Wording};
use crate::d3d12::{Choice, Encodings, KB, TILE};
use crate::finding::Value;
use crate::scenario::Expected;
use crate::simulate::Analysis;
use crate::simulate::compression::{Action, Cost, Event, Ink, Patch, Snapshot, Stroke};

/// The words in and around the pictures.
pub static PICTURES: Catalogue = Catalogue::new(&[include_str!("en/compression-pictures.txt")]);

/// What the model has to say about one step.
pub(super) fn step(wording: &Wording<'_>, analysis: &Analysis, number: u32) -> Vec<Sentence> {
    const MOST_RESOURCES: usize = 4;
    let resources = analysis.compression.events(number..=number).chunk_by(|a, b| a.resource == b.resource);
    resources.filter_map(|events| resource_step(wording, events)).take(MOST_RESOURCES).collect()
}

fn resource_step(wording: &Wording<'_>, events: &[Event]) -> Option<Sentence> {
    let [effort, without_bits] = Event::sum(events);
    let skipped = without_bits.passes - effort.passes;
    let key = match events[0].action {
        Action::Barrier { .. } if effort.passes.is_empty() && skipped.is_empty() => return None,
        Action::Barrier { .. } if effort.passes.is_empty() => "compression/skips",
        Action::Barrier { .. } if skipped.is_empty() => "compression/runs",
        Action::Barrier { .. } => "compression/runs-and-skips",
        Action::Write { is_fast: true, .. } => "compression/fast-clear",
        Action::Write { ink: Ink::Clear(_), .. } => "compression/slow-clear",
        _ => return None,
    };
    let values = [
        ("resource", events[0].resource.into()),
        ("passes", Expected::Passes(effort.passes).value()),
        ("skipped", Expected::Passes(skipped).value()),
        ("tiles", effort.tiles.into()),
    ];
    Some(wording.compound(key, &values, &[("bytes", cost(*wording, effort.cost))]))
}

/// "up to 3.96 MB"
pub fn cost(words: Wording<'_>, cost: Cost) -> Sentence {
    let key = if cost.is_upper_bound { "bytes/up-to" } else { "bytes/exactly" };
    Sentence(vec![Piece::Text(words.using(&PICTURES).plain(key, &[("amount", &amount(cost.bytes()))]))])
}

/// To three figures, in powers of 1024 as in the scenario language.
pub fn amount(bytes: u64) -> String {
    let power = bytes.max(1).ilog(KB).min(4);
    let unit = ["B", "KB", "MB", "GB", "TB"][power as usize];
    let scaled = |factor: u64| (bytes.saturating_mul(factor).saturating_add(KB.pow(power) / 2)) / KB.pow(power);
    match (scaled(100), scaled(10)) {
        (hundredths @ ..1000, _) if power > 0 => format!("{}.{:02}\u{a0}{unit}", hundredths / 100, hundredths % 100),
        (_, tenths @ ..1000) if power > 0 => format!("{}.{}\u{a0}{unit}", tenths / 10, tenths % 10),
        _ => format!("{}\u{a0}{unit}", scaled(1)),
    }
}

/// The kind of tile that a patch is shown as. The catalogue has `tile/KEY` for its name and `note/KEY` for its story.
pub fn tile_kind(patch: &Patch) -> &'static str {
    let by_encoding = [
        (Encodings::DCC, "dcc"),
        (Encodings::FMASK, "fmask"),
        (Encodings::FRAGMENTS, "fragments"),
        (Encodings::DEPTH, "depth"),
        (Encodings::STENCIL, "stencil"),
    ];
    match by_encoding.iter().find(|row| patch.encodings.contains(row.0)) {
        Some((Encodings::DCC, _)) if patch.is_marked && !patch.encodings.contains(Encodings::FAST_CLEAR) => "key",
        _ if patch.is_marked => "cleared",
        Some((_, kind)) => kind,
        None if patch.is_swept => "swept",
        None => "plain",
    }
}

/// The story of one tile, for a client that understands these encodings.
pub fn tile(analysis: &Analysis, snapshot: &Snapshot, [column, row]: [u32; 2], understood: Encodings) -> Sentence {
    let wording = Wording::new(&analysis.scenario).using(&PICTURES);
    let patch = snapshot.patch([column, row].map(|tile| tile * TILE + TILE / 2));
    let content = |stroke: &Stroke| {
        let Some(step) = analysis.trace.step(stroke.step).filter(|_| stroke.ink != Ink::Undefined) else {
            return wording.sentence("content/undefined", &[]);
        };
        let key = match stroke.ink {
            Ink::Clear(_) => "content/clear",
            Ink::Draw(_) => "content/draw",
            Ink::Foreign | Ink::Undefined => "content/foreign",
        };
        let what = wording.sentence(key, &[("line", Value::Line(analysis.scenario[step.statement].span))]);
        match step.frame {
            Some(frame) => wording.compound("content/in-frame", &[("frame", frame.into())], &[("content", what)]),
            None => what,
        }
    };
    let values =
        [("column", column.into()), ("row", row.into()), ("encodings", Expected::Encodings(patch.encodings).value())];
    let parts = [("intended", content(snapshot.intended(patch))), ("memory", content(snapshot.memory(patch)))];
    let keys = [
        if patch.encodings.is_empty() { "place/plain" } else { "place" },
        &["note/", tile_kind(patch)].concat(),
        &["gets/", patch.seen(understood).name()].concat(),
    ];
    let [place, note, gets] = keys.map(|key| wording.compound(key, &values, &parts));
    place.then(note).then(gets)
}
