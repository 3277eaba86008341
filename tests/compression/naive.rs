//! Random scenarios against a second model, which keeps every tile and every pixel and spells each rule out.

use std::fmt::Write;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Encodings as E, Passes as P, Subresource};
use barrier_lab::internals::finding::ResourceId;
use barrier_lab::internals::scenario::Expected;
use barrier_lab::internals::simulate::compression::Ink;
use barrier_lab::internals::wording::CORE;
use fastrand::Rng;

use super::run;
use super::support::random::pick;

#[derive(Clone, Copy, PartialEq)]
struct State(&'static str, u32);

impl std::fmt::Display for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}|{:#x}", self.0, self.1 << 22)
    }
}

/// The bits from bit 22 on.
const COMPRESSED: u32 = 1;
const STENCIL: u32 = 2;
const CLEAR: u32 = 4;
const FMASK: u32 = 8;
const EXPANDED: u32 = 16;
const EXPANDED_STENCIL: u32 = 32;

struct Part {
    at: Subresource,
    has: E,
    size: [usize; 2],
    state: State,
    tiles: Vec<E>,
    /// For each pixel, the step that wrote it; 0 for none.
    intended: Vec<u32>,
    memory: Vec<u32>,
}

impl Part {
    fn is_expanded(&self, state: State) -> bool {
        state.1 & if self.has == E::STENCIL { EXPANDED_STENCIL } else { EXPANDED } != 0
    }

    fn kept(&self, state: State) -> E {
        let mut kept = match state.0 {
            "RENDER_TARGET" | "DEPTH_WRITE" | "DEPTH_READ" if self.is_expanded(state) => E::empty(),
            "RENDER_TARGET" | "DEPTH_WRITE" | "DEPTH_READ" => E::all(),
            "RESOLVE_SOURCE" => E::all() - E::DEPTH - E::STENCIL,
            "COMMON" | "COPY_DEST" => E::empty(),
            _ => E::FRAGMENTS,
        };
        let keepers = [
            (COMPRESSED, E::FRAGMENTS | E::DCC | E::DEPTH),
            (STENCIL, E::STENCIL),
            (CLEAR, E::FAST_CLEAR),
            (FMASK, E::FMASK),
        ];
        kept |= keepers.iter().filter(|keeper| state.1 & keeper.0 != 0).map(|keeper| keeper.1).collect();
        if self.has.contains(E::FRAGMENTS) && !kept.contains(E::FRAGMENTS) {
            kept -= E::FMASK | E::DCC;
        }
        if self.has.contains(E::DCC) && !kept.contains(E::DCC) {
            kept -= E::FMASK | E::FAST_CLEAR;
        }
        if self.has.contains(E::FMASK) && !self.has.contains(E::DCC) && !kept.contains(E::FMASK) {
            kept -= E::FAST_CLEAR;
        }
        kept & self.has
    }

    fn transition(&mut self, before: State, after: State) -> P {
        let gone = self.kept(before) - self.kept(after);
        let (mut passes, mut removed) = (P::empty(), E::empty());
        let with_fmask = if self.has.contains(E::DCC) { E::empty() } else { E::FAST_CLEAR };
        for (encoding, pass, more) in [
            (E::DCC, P::DCC_DECOMPRESS, E::FMASK | E::FAST_CLEAR),
            (E::FMASK, P::FMASK_DECOMPRESS, with_fmask),
            (E::FAST_CLEAR, P::FAST_CLEAR_ELIMINATE, E::empty()),
            (E::FRAGMENTS, P::MSAA_COLOR_EXPAND, E::empty()),
            (E::DEPTH, P::DEPTH_DECOMPRESS, E::empty()),
            (E::STENCIL, P::STENCIL_DECOMPRESS, E::empty()),
        ] {
            if gone.contains(encoding) && !removed.contains(encoding) {
                (passes, removed) = (passes | pass, removed | encoding | more);
            }
        }
        let is_bare = |state: State| ["COMMON", "COPY_DEST"].contains(&state.0);
        if self.has == E::DEPTH && is_bare(before) && !is_bare(after) && self.kept(before).is_empty() {
            passes |= P::RESUMMARIZE;
        }
        (0..self.tiles.len()).for_each(|tile| self.set(tile, self.tiles[tile] - removed));
        self.state = after;
        passes
    }

    fn tile_of(&self, pixel: usize) -> usize {
        pixel / self.size[0] / 8 * self.size[0].div_ceil(8) + pixel % self.size[0] / 8
    }

    fn set(&mut self, tile: usize, encodings: E) {
        self.tiles[tile] = encodings;
        for pixel in (0..self.memory.len()).filter(|_| encodings.is_empty()) {
            if self.tile_of(pixel) == tile {
                self.memory[pixel] = self.intended[pixel];
            }
        }
    }

    fn write(&mut self, step: u32, [x, y, width, height]: [usize; 4], encodings: E) {
        let covers = |pixel: &usize| {
            (x..x + width).contains(&(pixel % self.size[0])) && (y..y + height).contains(&(pixel / self.size[0]))
        };
        let pixels: Vec<usize> = (0..self.memory.len()).filter(covers).collect();
        pixels.iter().for_each(|&pixel| self.intended[pixel] = step);
        let tiles: std::collections::BTreeSet<usize> = pixels.iter().map(|&pixel| self.tile_of(pixel)).collect();
        let encodings = if self.is_expanded(self.state) { E::empty() } else { encodings & self.has };
        tiles.into_iter().for_each(|tile| self.set(tile, encodings));
    }
}

struct Model {
    text: String,
    parts: Vec<Part>,
    is_depth: bool,
    is_compatible: bool,
    states: Vec<&'static str>,
    step: u32,
    garbage_steps: Vec<u32>,
    /// Each before state repeated its bits.
    is_tidy: bool,
}

fn spelt(expected: Expected) -> String {
    CORE.of(Locale::English).value(expected.value()).plain()
}

impl Model {
    fn new(rng: &mut Rng) -> Self {
        let [is_depth, is_one_x, has_dcc, is_compatible, is_msaa] = [(); 5].map(|()| rng.bool());
        let (size, mips, slices) =
            ([rng.usize(2..36), rng.usize(2..28)], if is_msaa { 1 } else { rng.u32(1..3) }, rng.u32(1..3));
        let flags = [(has_dcc && !is_depth, "|ALLOW_DCC"), (is_compatible, "|FORCE_TEXTURE_COMPATIBILITY")];
        let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        let mut states = vec!["COMMON", "COPY_DEST", "NON_PIXEL_SHADER_RESOURCE", "NON_PIXEL_SHADER_RESOURCE"];
        states.extend(is_msaa.then_some("RESOLVE_SOURCE"));
        states.extend(if is_depth { ["DEPTH_READ", "DEPTH_READ|NON_PIXEL_SHADER_RESOURCE"].as_slice() } else { &[] });
        let (first, kind) = if is_depth {
            ("DEPTH_WRITE", "format=D24_UNORM_S8_UINT flags=ALLOW_DEPTH_STENCIL")
        } else {
            ("RENDER_TARGET", "flags=ALLOW_RENDER_TARGET")
        };
        states.extend([first; 5]);
        let text = format!(
            "target xbox-one\nconsole {}\ntexture t size={}x{} mips={mips} array={slices} samples={} state={first} {kind}{flags}\nexecute direct {{\n",
            if is_one_x { "one-x" } else { "one" },
            size[0],
            size[1],
            if is_msaa { 4 } else { 1 }
        );
        let mut color = E::FAST_CLEAR;
        color.set(E::FMASK | E::FRAGMENTS, is_msaa);
        color.set(E::DCC, has_dcc && is_one_x);
        let part = |index: u32| {
            let at = Subresource { mip: index % mips, slice: index / mips % slices, plane: index / mips / slices };
            let size = size.map(|side| side >> at.mip);
            let (tiles, pixels) =
                (vec![E::empty(); size[0].div_ceil(8) * size[1].div_ceil(8)], vec![0; size[0] * size[1]]);
            let has = if is_depth { [E::DEPTH, E::STENCIL][at.plane as usize] } else { color };
            Part { at, has, size, state: State(first, 0), tiles, intended: pixels.clone(), memory: pixels }
        };
        let parts = (0..mips * slices * (1 + u32::from(is_depth))).map(part).collect();
        Self {
            text,
            parts,
            is_depth,
            is_compatible: is_compatible && is_one_x,
            states,
            step: 0,
            garbage_steps: Vec::new(),
            is_tidy: true,
        }
    }

    /// Adds one command, on one subresource or on all if they share a state, and then what to expect.
    fn extend(&mut self, rng: &mut Rng) {
        let one = rng.usize(..self.parts.len());
        let state = self.parts[one].state;
        let is_whole = rng.u8(..4) > 0 && self.parts.iter().all(|part| part.state == state);
        let (name, chosen) =
            if is_whole { ("t".into(), 0..self.parts.len()) } else { (format!("t[{one}]"), one..one + 1) };
        self.step += 1;
        let command = match (state.0, rng.u8(..3)) {
            ("RENDER_TARGET" | "DEPTH_WRITE", 1..) => self.write(rng, &name, chosen.clone()),
            (access, 1..) if access.contains("SHADER") => {
                let understood = if self.is_compatible { E::all() - E::FAST_CLEAR } else { E::FRAGMENTS };
                let is_garbage = self.parts[chosen.clone()]
                    .iter()
                    .flat_map(|part| &part.tiles)
                    .any(|&tile| !understood.contains(tile));
                self.garbage_steps.extend(is_garbage.then_some(self.step));
                format!("dispatch srv={name}")
            }
            _ => self.barrier(rng, &name, chosen.clone()),
        };
        let tiles = || self.parts[chosen.clone()].iter().flat_map(|part| part.tiles.iter().copied());
        let (all, cleared) = (
            spelt(Expected::Encodings(tiles().collect())),
            tiles().filter(|tile| tile.contains(E::FAST_CLEAR)).count(),
        );
        writeln!(self.text, "{command}\nexpect {name} compression={all} cleared_tiles={cleared}").unwrap();
    }

    fn write(&mut self, rng: &mut Rng, name: &str, chosen: std::ops::Range<usize>) -> String {
        let (is_clear, color) = (rng.u8(..3) == 0, pick(rng, &["black", "red"]));
        let rect = (rng.u8(..4) > 2 * u8::from(is_clear)).then(|| [30, 22, 24, 24].map(|most| rng.usize(..most)));
        for part in &mut self.parts[chosen] {
            let is_in_key = color == "black" && self.is_compatible && part.has.contains(E::DCC);
            let encodings = if is_clear && rect.is_none() && !is_in_key { E::all() } else { E::all() - E::FAST_CLEAR };
            part.write(self.step, rect.unwrap_or([0, 0, 99, 99]), encodings);
        }
        let (view, rect) = (
            if self.is_depth { "dsv" } else { "rtv" },
            rect.map(|[x, y, width, height]| format!("rect={x},{y},{width},{height}")),
        );
        let command = if is_clear { format!("clear_{view} ") } else { format!("draw {view}=") };
        format!("{command}{name} color={color} {}", rect.unwrap_or_default())
    }

    fn barrier(&mut self, rng: &mut Rng, name: &str, chosen: std::ops::Range<usize>) -> String {
        let mut before = self.parts[chosen.start].state;
        if before.1 != 0 && rng.u8(..12) == 0 {
            (before.1, self.is_tidy) = (0, false);
        }
        let after = loop {
            let bits = match (self.is_depth, rng.u8(..4)) {
                (_, 0) => 0,
                (true, _) => pick(rng, &[0, COMPRESSED, EXPANDED]) | pick(rng, &[0, STENCIL, EXPANDED_STENCIL]),
                (false, 1) => EXPANDED,
                (false, _) => rng.u32(..) & (COMPRESSED | CLEAR | FMASK),
            };
            let after = State(pick(rng, &self.states), bits);
            if after != before {
                break after;
            }
        };
        let passes = self.parts[chosen].iter_mut().map(|part| part.transition(before, after)).collect();
        format!("barrier {name} {before} -> {after}\nexpect {name} passes={}", spelt(Expected::Passes(passes)))
    }
}

fn random_model(seed: u64) -> Model {
    let mut rng = Rng::with_seed(seed);
    let mut model = Model::new(&mut rng);
    (0..rng.usize(4..30)).for_each(|_| model.extend(&mut rng));
    model.text += "}\n";
    model
}

/// Scenarios with no `expect`, whose before states all repeat their bits.
pub fn tidy_scenarios(seeds: u64) -> impl Iterator<Item = String> {
    let without_claims =
        |model: Model| model.text.split_inclusive('\n').filter(|line| !line.starts_with("expect")).collect();
    (0..seeds).map(random_model).filter(|model| model.is_tidy).map(without_claims)
}

#[test]
fn rectangles_equal_a_model_of_every_tile_and_pixel() {
    let mut garbage_reads = 0;
    for Model { text, parts, step, garbage_steps, .. } in (0..500).map(random_model) {
        let analysis = run(&text);
        let errors = analysis.report.findings.iter().filter(|finding| finding.is_error());
        let errors: Vec<_> = errors.map(|error| (error.rule.slug(), error.step.unwrap_or(0))).collect();
        assert_eq!(
            errors,
            Vec::from_iter(garbage_steps.iter().map(|&step| ("unreadable-compression", step))),
            "{text}"
        );
        garbage_reads += errors.len();
        for part in parts {
            let snapshot = analysis.compression.snapshot(&analysis.scenario, ResourceId(0), part.at, step);
            for pixel in 0..part.memory.len() {
                let patch = snapshot.patch([pixel % part.size[0], pixel / part.size[0]].map(|at| at as u32));
                let found = (patch.encodings, snapshot.intended(patch).step, snapshot.memory(patch).step);
                assert_eq!(
                    found,
                    (part.tiles[part.tile_of(pixel)], part.intended[pixel], part.memory[pixel]),
                    "{pixel} of {:?}\n{text}",
                    part.at
                );
                assert_eq!(snapshot.memory(patch).ink == Ink::Undefined, part.memory[pixel] == 0);
            }
        }
    }
    assert!(garbage_reads > 30, "only {garbage_reads} reads found garbage");
}

#[test]
fn the_cost_without_bits_is_that_of_the_same_text_without_them() {
    let bare = |word: &str| word.split_once("|0x").map_or(word, |parts| parts.0).to_owned();
    for text in tidy_scenarios(200) {
        let stripped: String =
            text.lines().map(|line| line.split(' ').map(bare).collect::<Vec<_>>().join(" ") + "\n").collect();
        assert_eq!(run(&text).compression.compare(0..=u32::MAX)[1], run(&stripped).compression.totals(), "{text}");
    }
}
