//! Everything that is shown for one subresource at one step.

use super::raster::tile_color;
use super::{Bar, BarrierPanel, Focus, Loupe, Panel, Rgba, ledger};
use crate::d3d12::{Choice, Client, Encodings, Shape, States, Surface, Usage};
use crate::figure::Tone;
use crate::finding::Subject;
use crate::simulate::Analysis;
use crate::simulate::compression::{Action, Ink, Seen, Snapshot};
use crate::wording::compression::{PICTURES, tile_kind};
use crate::wording::{Sentence, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    pub color: Rgba,
    pub label: &'static str,
    pub count: String,
    /// Both together.
    pub(super) text: String,
}

#[derive(Debug)]
pub struct Sheet {
    pub focus: Focus,
    /// Of the whole resource.
    pub shape: Shape,
    pub step: u32,
    pub snapshot: Snapshot,
    /// The moment before, if this step ran a pass over the subresource.
    pub before_pass: Option<Snapshot>,
    /// By the command of this step, or else by a shader.
    pub understood: Encodings,
    /// Size, samples and format.
    pub facts: String,
    pub titles: [String; 3],
    /// In words, for the first and the last picture. The legend does that for the metadata.
    pub captions: [String; 2],
    /// Each picture in words.
    pub alternatives: [String; 3],
    pub legend: Vec<LegendEntry>,
    /// The tile to magnify until the user picks another.
    pub telling_tile: [u32; 2],
    pub verdict: (Tone, &'static str),
    /// What this kind of metadata is, for someone who has never heard of it.
    pub primer: &'static str,
    /// The last barrier that named the subresource.
    pub barrier: Option<BarrierPanel>,
    pub costs: Vec<Bar>,
}

impl Sheet {
    /// Nothing of the steps after `last_step` shows in it. `None` if the scenario has no target.
    pub fn new(analysis: &Analysis, step: u32, last_step: u32, selected: Option<Subject>) -> Option<Self> {
        let (scenario, record) = (&analysis.scenario, &analysis.compression);
        let focus = Focus::find(analysis, step, selected)?;
        let snapshot = record.snapshot(scenario, focus.resource, focus.at, step);
        let metadata = snapshot.level.metadata;
        let now = || record.history(focus.resource, focus.at, step).take_while(|event| event.step == step);
        let readers = now().filter_map(|event| match event.action {
            Action::Access { usage, understood, garbled } => Some((usage, understood, garbled)),
            _ => None,
        });
        let reader = readers.max_by_key(|&(usage, _, garbled)| (garbled, usage != Usage::DepthRead));
        let understood = reader.map_or(metadata.understood_by(Client::TextureUnit), |reader| reader.1);
        let words = PICTURES.of(scenario.locale);
        let census = Census::of(words, &snapshot, understood);
        let kinds = METADATA.iter().filter(|kind| metadata.encodings.intersects(kind.0));
        let names = words.commas(kinds.clone().map(|kind| kind.1.into()));
        let metadata_title = if names.is_empty() { "title/no-metadata" } else { "title/metadata" };
        let primer = kinds.map(|kind| kind.2).next_back().unwrap_or("primer/none");
        let barrier = BarrierPanel::find(analysis, focus, step);
        let has_swept = now().any(|event| !event.effort.passes.is_empty());
        let titles = ["title/drawn", metadata_title, reader_title(reader.map(|reader| reader.0))];
        let titles = titles.map(|key| words.plain(key, &[("kinds", &names)]));
        let captions = [words.text(census.drawn_key(&snapshot)).into(), census.sampled_caption(words).plain()];
        let describe = |key, title: &String, text: &String| words.plain(key, &[("title", title), ("text", text)]);
        let tiles = words.commas(census.legend.iter().map(|entry| entry.text.clone()));
        let is_garbled = census.garbled().next().is_some();
        Some(Self {
            focus,
            shape: scenario[focus.resource].shape,
            step,
            before_pass: has_swept.then(|| record.snapshot(scenario, focus.resource, focus.at, step - 1)),
            understood,
            facts: facts(analysis, focus, &snapshot),
            alternatives: [
                describe("description/picture", &titles[0], &captions[0]),
                describe("description/tiles", &titles[1], &tiles),
                describe("description/picture", &titles[2], &captions[1]),
            ],
            titles,
            captions,
            verdict: verdict(analysis, focus, step, reader.map(|reader| (reader.0, reader.2)), is_garbled),
            legend: census.legend,
            telling_tile: Loupe::telling_tile(&snapshot),
            primer: words.text(if snapshot.is_exact() { primer } else { "coarse" }),
            costs: ledger::bars(analysis, barrier.as_ref(), step, last_step),
            barrier,
            snapshot,
        })
    }

    pub fn panels(&self) -> [Panel; 3] {
        [Panel::Drawn, Panel::Metadata, Panel::Sampled(self.understood)]
    }
}

/// The tiles of a snapshot, counted by kind.
#[derive(Default)]
struct Census {
    legend: Vec<LegendEntry>,
    /// Indexed by `Seen`.
    seen: [u64; 4],
    has_foreign: bool,
}

impl Census {
    fn of(words: Wording<'_>, snapshot: &Snapshot, understood: Encodings) -> Self {
        let (mut census, mut kinds) = (Self::default(), Vec::<(&str, u64)>::new());
        snapshot.tiles(&mut |patch, count| {
            let (kind, ink) = (tile_kind(patch), snapshot.intended(patch).ink);
            match kinds.iter_mut().find(|known| known.0 == kind) {
                Some(known) => known.1 += count,
                None => kinds.push((kind, count)),
            }
            census.seen[patch.seen(understood) as usize] += count;
            census.has_foreign |= ink == Ink::Foreign;
        });
        let entry = |(kind, tiles)| {
            let (label, count) = (words.text(&["tile/", kind].concat()), words.value(tiles).plain());
            let text = words.plain("tile/count", &[("kind", &label), ("tiles", &count)]);
            LegendEntry { color: tile_color(kind), label, count, text }
        };
        Self { legend: kinds.into_iter().map(entry).collect(), ..census }
    }

    /// Each way in which some tiles are misread, with their number.
    fn garbled(&self) -> impl Iterator<Item = (Seen, u64)> {
        Seen::ALL.iter().copied().zip(self.seen).filter(|&(seen, tiles)| seen != Seen::Intended && tiles > 0)
    }

    fn drawn_key(&self, snapshot: &Snapshot) -> &'static str {
        match (snapshot.level.metadata.surface, snapshot.level.plane) {
            _ if self.has_foreign => "drawn/foreign",
            _ if !snapshot.is_written() => "drawn/undefined",
            (Surface::Depth, 0) => "drawn/depth",
            (Surface::Depth, _) => "drawn/stencil",
            _ => "drawn/color",
        }
    }

    fn sampled_caption(&self, words: Wording<'_>) -> Sentence {
        let sentence = |(seen, tiles): (Seen, u64)| {
            words.sentence(&["sampled/", seen.name()].concat(), &[("tiles", tiles.into())])
        };
        self.garbled().map(sentence).reduce(Sentence::then).unwrap_or_else(|| words.sentence("sampled/same", &[]))
    }
}

fn facts(analysis: &Analysis, focus: Focus, snapshot: &Snapshot) -> String {
    let (declaration, words) = (&analysis.scenario[focus.resource], PICTURES.of(analysis.scenario.locale));
    let (description, level) = (&declaration.description, &snapshot.level);
    if !declaration.is_described() {
        return words.text("facts/unknown").into();
    }
    let values =
        [("width", level.size[0].into()), ("height", level.size[1].into()), ("samples", description.samples.into())];
    let size = words.sentence(if description.is_multisampled() { "facts/samples" } else { "facts" }, &values).plain();
    if level.metadata.is_texture_compatible { words.plain("facts/compatible", &[("size", &size)]) } else { size }
}

/// Each kind of metadata with its name and the key of its primer. A target is explained by the last kind that it has.
const METADATA: [(Encodings, &str, &str); 4] = [
    (Encodings::FAST_CLEAR, "CMask", "primer/cmask"),
    (Encodings::FMASK, "FMask", "primer/fmask"),
    (Encodings::DCC, "DCC", "primer/dcc"),
    (Encodings::HTILE, "HTile", "primer/htile"),
];

fn reader_title(usage: Option<Usage>) -> &'static str {
    match usage {
        None => "title/would-sample",
        Some(Usage::PixelShader | Usage::NonPixelShader) => "title/samples",
        Some(Usage::CopySource) => "title/copy",
        Some(Usage::ResolveSource) => "title/resolve",
        Some(Usage::DepthRead) => "title/depth-test",
        Some(Usage::Present) => "title/display",
        Some(_) => "title/memory",
    }
}

/// `reader` is the use that this step makes of the subresource, with the tiles that it cannot read.
fn verdict(
    analysis: &Analysis,
    focus: Focus,
    step: u32,
    reader: Option<(Usage, u64)>,
    is_garbled: bool,
) -> (Tone, &'static str) {
    let slot = analysis.scenario[focus.resource].shape.slot_of(focus.at);
    let access = analysis.trace.statuses(focus.resource, step).get(slot).state.unwrap_or_default().access;
    let is_for_readers = access.is_common() || access.intersects(States::SHADER_RESOURCE | States::COPY_SOURCE);
    let (tone, key) = match reader {
        Some((usage, 1..)) if usage.writes() => (Tone::Fault, "verdict/bypass"),
        Some((_, 1..)) => (Tone::Fault, "verdict/garbage"),
        Some((usage, _)) if !usage.writes() => (Tone::Xbox, "verdict/right"),
        _ if is_garbled && is_for_readers => (Tone::Warning, "verdict/would-be-garbage"),
        _ if is_garbled => (Tone::Neutral, "verdict/compressed"),
        _ => (Tone::Xbox, "verdict/readable"),
    };
    (tone, PICTURES.of(analysis.scenario.locale).text(key))
}
