//! Random submissions whose values, layouts and splits are all valid, so that only hazards are left.

use std::ops::RangeInclusive;

use barrier_lab::internals::d3d12::{Accesses as A, BarrierLayout as L, BarrierSide, Choice, SyncScopes as S};
use fastrand::Rng;

use crate::naive;
use crate::support::random::pick;

pub const NAMES: [&str; 5] = ["first", "second", "loose", "flat", "chain"];
const BUFFERS: usize = 2;
pub const LOOSE: usize = 3;
const MIPS: [u32; 5] = [1, 1, 1, 1, 3];
const LAYOUTS: [L; 6] =
    [L::Common, L::DirectCommon, L::RenderTarget, L::UnorderedAccess, L::ShaderResource, L::GenericRead];

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Read,
    Part,
    Region,
    Whole,
    Discard,
}

#[derive(Clone, Copy)]
pub struct Use {
    command: &'static str,
    pub scope: S,
    pub access: A,
    pub extent: Extent,
}

const fn using(command: &'static str, scope: S, access: A, extent: Extent) -> Use {
    Use { command, scope, access, extent }
}

const EITHER: S = S::VERTEX_SHADING.union(S::PIXEL_SHADING);
const USES: [Use; 16] = [
    using("draw rtv=$", S::RENDER_TARGET, A::RENDER_TARGET, Extent::Part),
    using("clear_rtv $", S::RENDER_TARGET, A::RENDER_TARGET, Extent::Whole),
    using("discard $", S::ALL, A::RENDER_TARGET, Extent::Discard),
    using("draw ps=$", S::PIXEL_SHADING, A::SHADER_RESOURCE, Extent::Read),
    using("draw vs=$", S::VERTEX_SHADING, A::SHADER_RESOURCE, Extent::Read),
    using("draw uav=$", EITHER, A::UNORDERED_ACCESS, Extent::Part),
    using("draw cbv=$", EITHER, A::CONSTANT_BUFFER, Extent::Read),
    using("draw ib=$", S::INDEX_INPUT, A::INDEX_BUFFER, Extent::Read),
    using("draw so=$", S::VERTEX_SHADING, A::STREAM_OUTPUT, Extent::Part),
    using("dispatch indirect=$", S::EXECUTE_INDIRECT, A::INDIRECT_ARGUMENT, Extent::Read),
    using("dispatch srv=$", S::COMPUTE_SHADING, A::SHADER_RESOURCE, Extent::Read),
    using("dispatch uav=$", S::COMPUTE_SHADING, A::UNORDERED_ACCESS, Extent::Part),
    using("clear_uav $", S::CLEAR_UNORDERED_ACCESS_VIEW, A::UNORDERED_ACCESS, Extent::Whole),
    using("copy upload -> $", S::COPY, A::COPY_DEST, Extent::Whole),
    using("copy upload -> $ region", S::COPY, A::COPY_DEST, Extent::Region),
    using("copy $ -> readback", S::COPY, A::COPY_SOURCE, Extent::Read),
];

#[derive(Clone, PartialEq)]
pub struct Range {
    pub resource: usize,
    pub mips: RangeInclusive<u32>,
}

impl Range {
    pub fn has(&self, (resource, mip): (usize, u32)) -> bool {
        self.resource == resource && self.mips.contains(&mip)
    }

    fn overlaps(&self, other: &Self) -> bool {
        other.mips.clone().any(|mip| self.has((other.resource, mip)))
    }

    fn text(&self) -> String {
        let (name, mips) = (NAMES[self.resource], &self.mips);
        if MIPS[self.resource] == 1 { name.into() } else { format!("{name}[mip={}..{}]", mips.start(), mips.end()) }
    }
}

#[derive(Clone)]
pub struct Barrier {
    /// `None` for a global one.
    pub range: Option<Range>,
    pub sides: [BarrierSide; 2],
    pub discards: bool,
}

#[derive(Clone)]
pub enum Line {
    Use(Range, Use),
    Barrier(Barrier),
    NextSubmission,
    Removed,
}

#[derive(Clone)]
pub struct Program {
    pub lines: Vec<Line>,
    pub initial_layouts: [L; 5],
    /// The two buffers are in the same memory.
    pub is_aliased: bool,
}

impl Program {
    pub const FIRST_LINE: usize = 10;

    pub fn text(&self) -> String {
        let mut text = String::from("heap pool\nbuffer upload heap=UPLOAD\nbuffer readback heap=READBACK\n");
        for (index, name) in NAMES.iter().enumerate() {
            let (layout, place) =
                (self.initial_layouts[index].name(), if self.is_aliased { "pool" } else { "DEFAULT" });
            text += &match index {
                ..BUFFERS => format!("buffer {name} flags=0x4 heap={place} initial_layout={layout}\n"),
                BUFFERS => format!("texture {name} flags=0x25 initial_layout={layout}\n"),
                _ => format!("texture {name} flags=0x5 mips={} initial_layout={layout}\n", MIPS[index]),
            };
        }
        text += "execute direct {\n";
        for line in &self.lines {
            text += &match line {
                Line::Use(range, used) => used.command.replace('$', &range.text()),
                Line::Barrier(barrier) => barrier.text(),
                Line::NextSubmission => "} execute direct {".into(),
                Line::Removed => String::new(),
            };
            text.push('\n');
        }
        text + "}\n"
    }

    /// A program with no hazard, and some of the longer ones that it nearly became, which have one.
    pub fn random(rng: &mut Rng) -> (Self, Vec<Self>) {
        let initial_layouts = [L::Undefined, L::Undefined, L::Common, pick(rng, &LAYOUTS), pick(rng, &LAYOUTS)];
        let (mut program, mut faulty) = (Self { lines: Vec::new(), initial_layouts, is_aliased: false }, Vec::new());
        let resources = [(); 3].map(|()| rng.usize(..NAMES.len()));
        for _ in 0..rng.usize(5..40) {
            let mut longer = program.clone();
            for _ in 0..pick(rng, &[0, 0, 1, 1, 1, 2, 3]) {
                let barrier = longer.some_barrier(rng, &resources);
                longer.lines.extend(barrier.map(Line::Barrier));
            }
            let used = longer.some_use(rng, &resources);
            longer.lines.extend(used);
            if rng.u8(..20) == 0 && longer.open_splits().is_empty() {
                longer.lines.push(Line::NextSubmission);
            }
            match naive::first_hazard(&longer.lines) {
                Some(_) => faulty.push(longer),
                None => program = longer,
            }
        }
        rng.shuffle(&mut faulty);
        faulty.truncate(3);
        (program, faulty)
    }

    fn barriers(&self) -> impl DoubleEndedIterator<Item = &Barrier> {
        self.lines.iter().filter_map(|line| if let Line::Barrier(barrier) = line { Some(barrier) } else { None })
    }

    fn open_splits(&self) -> Vec<&Barrier> {
        let mut open: Vec<&Barrier> = Vec::new();
        for barrier in self.barriers() {
            open.retain(|first| first.range != barrier.range);
            open.extend((barrier.sides[1].sync == S::SPLIT).then_some(barrier));
        }
        open
    }

    /// With the layout that all of it has.
    fn some_range(&self, rng: &mut Rng, resources: &[usize]) -> Option<(Range, L)> {
        let resource = pick(rng, resources);
        let first = rng.u32(..MIPS[resource]);
        let range = Range { resource, mips: first..=rng.u32(first..MIPS[resource]) };
        let layout_of = |mip| {
            let naming = self.barriers().filter(|it| it.range.as_ref().is_some_and(|range| range.has((resource, mip))));
            naming.rev().find_map(|barrier| barrier.sides[1].layout).unwrap_or(self.initial_layouts[resource])
        };
        range.mips.clone().all(|mip| layout_of(mip) == layout_of(first)).then(|| (range, layout_of(first)))
    }

    fn some_use(&self, rng: &mut Rng, resources: &[usize]) -> Option<Line> {
        let (range, layout) = self.some_range(rng, resources)?;
        let is_changing = |split: &&Barrier| split.changes_layout() && split.range.as_ref().unwrap().overlaps(&range);
        let used = pick(rng, &uses_of(Some(range.resource), layout));
        (!self.open_splits().iter().any(is_changing)).then_some(Line::Use(range, used))
    }

    fn some_barrier(&self, rng: &mut Rng, resources: &[usize]) -> Option<Barrier> {
        if rng.u8(..4) == 0 {
            let sides = [0, 1].map(|_| some_side(rng, &uses_of(None, L::Common), true));
            return Some(Barrier { range: None, sides, discards: false });
        }
        let (range, layout) = self.some_range(rng, resources)?;
        let overlaps = |barrier: &Barrier| barrier.range.as_ref().is_some_and(|other| other.overlaps(&range));
        if let Some(first) = self.open_splits().into_iter().find(|first| overlaps(first)) {
            let mut second = first.clone();
            second.sides[0].sync = S::SPLIT;
            second.sides[1].sync = some_sync(rng, second.sides[1].access);
            return Some(second);
        }
        // The specification does not say what one barrier does where only a part of it has an adjacent one.
        let mut adjacent = self.lines.iter().rev().take_while(|line| matches!(line, Line::Barrier(_)));
        if adjacent.any(|line| matches!(line, Line::Barrier(it) if overlaps(it) && it.range.as_ref() != Some(&range))) {
            return None;
        }
        let has_layouts = range.resource >= LOOSE && rng.u8(..4) > 0;
        let (next, resource) = (if has_layouts { pick(rng, &LAYOUTS) } else { layout }, Some(range.resource));
        let mut sides =
            [some_side(rng, &uses_of(resource, layout), !has_layouts), some_side(rng, &uses_of(resource, next), false)];
        if has_layouts {
            sides = [sides[0].in_layout(layout), sides[1].in_layout(next)];
            if rng.u8(..4) == 0 {
                sides[0] = BarrierSide { access: A::NO_ACCESS, ..sides[0].in_layout(L::Undefined) };
            }
        }
        if rng.u8(..6) == 0 {
            sides[1].sync = S::SPLIT;
        }
        Some(Barrier { range: Some(range), sides, discards: sides[0].is_undefined() && rng.bool() })
    }
}

fn uses_of(resource: Option<usize>, layout: L) -> Vec<Use> {
    let allowed = match resource {
        None => A::all(),
        Some(..BUFFERS) => A::all() - A::RENDER_TARGET,
        Some(resource) => layout.accesses_of(resource < LOOSE),
    };
    USES.into_iter().filter(|used| allowed.contains(used.access)).collect()
}

fn some_sync(rng: &mut Rng, access: A) -> S {
    let offered: Vec<S> = USES.iter().flat_map(|used| used.scope.iter()).chain(S::UMBRELLAS).collect();
    let partner = |access: A| {
        pick(rng, &offered.iter().copied().filter(|&scope| access.pairing().legal.contains(scope)).collect::<Vec<_>>())
    };
    access.members().map(partner).collect()
}

fn some_side(rng: &mut Rng, uses: &[Use], may_have_none: bool) -> BarrierSide {
    let access = match rng.u8(..10) {
        0..3 => A::COMMON,
        3 if may_have_none => A::NO_ACCESS,
        _ => (0..rng.u8(1..4)).map(|_| pick(rng, uses).access).collect(),
    };
    BarrierSide { sync: (0..rng.u8(1..3)).map(|_| some_sync(rng, access)).collect(), access, layout: None }
}

impl Barrier {
    pub fn changes_layout(&self) -> bool {
        self.sides[0].layout != self.sides[1].layout
    }

    fn text(&self) -> String {
        let start = match &self.range {
            None => "global_barrier".into(),
            Some(range) if range.resource < BUFFERS => format!("buffer_barrier {}", range.text()),
            Some(range) => format!("texture_barrier {}", range.text()),
        };
        let sync = self.sides.map(|side| side.sync.names().join("|")).join("->");
        let access = self.sides.map(|side| side.access.names().join("|")).join("->");
        let layouts: Vec<&str> = self.sides.iter().filter_map(|side| Some(side.layout?.name())).collect();
        let layout = if layouts.is_empty() { String::new() } else { format!(" layout={}", layouts.join("->")) };
        format!("{start} sync={sync} access={access}{layout}{}", if self.discards { " discard" } else { "" })
    }
}
