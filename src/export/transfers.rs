//! Copies and resolves: which subresource goes to which, and how much of it.

use super::Exporter;
use super::operands::{MAX_LISTED, Number, Subresources};
use crate::d3d12::{Api, Description, Format, ResourceFlags, Shape};
use crate::scenario::{Declaration, Operand};

const ONE: Number = Number::Known(1);

/// The source or the target.
struct End<'a> {
    resource: String,
    declaration: &'a Declaration,
    subresources: Subresources,
    /// How many mips, slices and planes it names.
    extents: [Number; 3],
}

/// One subresource of an end.
struct Part {
    index: Number,
    mip: Number,
}

impl End<'_> {
    fn description(&self) -> Option<&Description> {
        self.declaration.is_described().then_some(&self.declaration.description)
    }

    fn is_buffer(&self) -> bool {
        self.declaration.description.is_buffer()
    }

    /// The part at which a walk through a box of `extents` stands after `turn` turns.
    fn part(&self, extents: &[Number; 3], turn: &Number) -> Part {
        let Shape { mips, slices, .. } = self.declaration.shape;
        let [mips, slices] = [mips, slices].map(|count| Number::Known(count.into()));
        let firsts = match &self.subresources {
            Subresources::All => [0; 3].map(Number::Known),
            Subresources::Index(index) => return Part { index: index.clone(), mip: index.apply('%', &mips) },
            Subresources::Box(axes) => axes.clone().map(|(first, _)| first),
        };
        let mut stride = ONE;
        let [mip, slice, plane] = std::array::from_fn(|axis| {
            let moved = turn.apply('/', &stride).apply('%', &extents[axis]);
            stride = stride.apply('*', &extents[axis]);
            if self.extents[axis] == ONE { firsts[axis].clone() } else { firsts[axis].apply('+', &moved) }
        });
        Part { index: mip.apply('+', &slice.apply('+', &plane.apply('*', &slices)).apply('*', &mips)), mip }
    }
}

fn count(extents: &[Number; 3]) -> Number {
    extents.iter().fold(ONE, |count, extent| count.apply('*', extent))
}

/// The boxes to walk through at each end. Ends that name as many subresources are paired in order. Otherwise the walk
/// covers what both have, and a source with one mip, slice or plane serves all those of the target.
fn walks(source: &End<'_>, target: &End<'_>) -> [[Number; 3]; 2] {
    if count(&source.extents) == count(&target.extents) {
        return [source.extents.clone(), target.extents.clone()];
    }
    let shared = std::array::from_fn(|axis| match (&source.extents[axis], &target.extents[axis]) {
        (from, _) if target.is_buffer() => from.clone(),
        (&ONE, to) => to.clone(),
        (from, to) => from.least(to),
    });
    [shared.clone(), shared]
}

/// The width, height and depth of a mip, in texels or in the blocks of a compressed format.
fn blocks(description: &Description, mip: &Number) -> [Number; 3] {
    std::array::from_fn(|axis| {
        let (size, block) = (description.size[axis].min(Description::MAX_SIDE), block_size(description.format)[axis]);
        match mip {
            _ if size <= block => ONE,
            &Number::Known(mip) => Number::Known((size >> mip.clamp(0, 63)).max(1).div_ceil(block) as i64),
            Number::Computed(mip) => Number::Computed(format!("Blocks({size}, {mip}, {block})")),
        }
    })
}

fn block_size(format: &Format) -> [u64; 3] {
    [format.width_multiple.into(), format.height_multiple.into(), 1]
}

/// The far corner of the box to copy, in blocks. `None` if the whole source fits, or may not be cut.
fn corner(source: &End<'_>, target: &End<'_>, [from, to]: &[Part; 2]) -> Option<[Number; 3]> {
    let may_be_cut = |description: &&Description| {
        let is_depth = description.flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL);
        !description.is_buffer() && !description.is_multisampled() && !is_depth
    };
    let whole = blocks(source.description().filter(may_be_cut)?, &from.mip);
    let room = blocks(target.description().filter(may_be_cut)?, &to.mip);
    Some(std::array::from_fn(|axis| whole[axis].least(&room[axis]))).filter(|corner| *corner != whole)
}

/// `ResolveSubresource` needs a typed format, which for two typeless textures is the caller's to choose.
fn resolve_format(ends: [&End<'_>; 2]) -> &'static Format {
    let [source, target] = ends.map(|end| end.description().map(|description| description.format));
    let known = target.into_iter().chain(source).min_by_key(|format| format.is_typeless()).unwrap_or(Format::usual());
    let can_be_averaged = |format: &&Format| {
        let is_for_shaders = !format.name.starts_with('D') && !format.is_typeless();
        format.group == known.group
            && is_for_shaders
            && ["_FLOAT", "_UNORM"].iter().any(|kind| format.name.contains(kind))
    };
    Format::all().iter().find(can_be_averaged).filter(|_| known.is_typeless()).unwrap_or(known)
}

impl<'a> Exporter<'a> {
    fn end(&self, operand: &Operand) -> End<'a> {
        let (declaration, subresources) = (&self.scenario[operand.declaration], self.subresources(operand));
        let Shape { mips, slices, planes } = declaration.shape;
        let extents = match &subresources {
            Subresources::All => [mips, slices, planes].map(|count| Number::Known(count.into())),
            Subresources::Index(_) => [ONE; 3],
            Subresources::Box(axes) => axes.each_ref().map(|(first, last)| last.apply('-', first).apply('+', &ONE)),
        };
        End { resource: self.resource(operand), declaration, subresources, extents }
    }

    /// Writes `body` for each pair of subresources: one after another, or in a loop.
    fn for_each_pair(&mut self, ends: [&End<'_>; 2], walks: [[Number; 3]; 2], body: &dyn Fn(&mut Self, &[Part; 2])) {
        let pair = |turn: Number| [0, 1].map(|side| ends[side].part(&walks[side], &turn));
        match count(&walks[1]) {
            Number::Known(count) if count <= MAX_LISTED.into() => {
                (0..count).for_each(|turn| body(self, &pair(Number::Known(turn))))
            }
            count => {
                self.code.line(&format!("for (int part = 0; part < {count}; ++part)"));
                body(self, &pair(Number::Computed("part".into())));
            }
        }
    }

    pub(super) fn resolve(&mut self, source: &Operand, target: &Operand) {
        let (source, target) = (self.end(source), self.end(target));
        let format = [Format::PREFIX, resolve_format([&source, &target]).name].concat();
        // A multisampled texture has one mip, which goes to the first that the target names.
        let walks = walks(&source, &target).map(|[_, slices, planes]| [ONE, slices, planes]);
        self.for_each_pair([&source, &target], walks, &|exporter, [from, to]| {
            let (target, source) = (&target.resource, &source.resource);
            exporter.code.open("");
            exporter
                .call(Api::ResolveSubresource, &format!("{target}, {}, {source}, {}, {format}", to.index, from.index));
            exporter.code.close("}");
        });
    }

    pub(super) fn copy(&mut self, source: &Operand, target: &Operand, is_partial: bool) {
        let (source, target) = (self.end(source), self.end(target));
        let (from, to) = (&source.resource, &target.resource);
        let descriptions = source.description().zip(target.description());
        if source.is_buffer() && target.is_buffer() {
            let sizes = descriptions.map(|(from, to)| (from.size[0], to.size[0]));
            let shared = sizes.map_or(u64::MAX, |(from, to)| from.min(to));
            return match is_partial {
                false if sizes.is_none_or(|(from, to)| from == to) => {
                    self.call(Api::CopyResource, &format!("{to}, {from}"))
                }
                false => self.call(Api::CopyBufferRegion, &format!("{to}, 0, {from}, 0, {shared}")),
                true => self.call(Api::CopyBufferRegion, &format!("{to}, 0, {from}, 0, {}", shared.min(4))),
            };
        }
        let are_alike = descriptions.is_none_or(|(from, to)| {
            let [from, to] = [from, to].map(|end| (end.dimension, blocks(end, &Number::Known(0))));
            from == to && source.declaration.shape == target.declaration.shape
        });
        let is_whole_texture = |end: &End<'_>| !end.is_buffer() && matches!(end.subresources, Subresources::All);
        if are_alike && is_whole_texture(&source) && is_whole_texture(&target) && !is_partial {
            return self.call(Api::CopyResource, &format!("{to}, {from}"));
        }
        self.for_each_pair([&source, &target], walks(&source, &target), &|exporter, parts| {
            let corner = if is_partial { Some([ONE; 3]) } else { corner(&source, &target, parts) };
            exporter.copy_region([&source, &target], parts, corner);
        });
    }

    fn copy_region(&mut self, ends: [&End<'_>; 2], parts: &[Part; 2], corner: Option<[Number; 3]>) {
        let [source, target] = [0, 1].map(|side| match ends[side].is_buffer() {
            true => {
                format!("{}, Footprint({}, {})", ends[side].resource, ends[1 - side].resource, parts[1 - side].index)
            }
            false => format!("{}, UINT({})", ends[side].resource, parts[side].index),
        });
        self.code.open("");
        self.code.line(&format!("const CD3DX12_TEXTURE_COPY_LOCATION source({source}), target({target});"));
        if let Some(corner) = &corner {
            let block = block_size(ends[usize::from(ends[0].is_buffer())].declaration.description.format);
            let [right, bottom, back] =
                [0, 1, 2].map(|axis| corner[axis].apply('*', &Number::Known(block[axis] as i64)));
            self.code.line(&format!("const CD3DX12_BOX box(0, 0, 0, {right}, {bottom}, {back});"));
        }
        let area = if corner.is_some() { "&box" } else { "nullptr" };
        self.call(Api::CopyTextureRegion, &format!("&target, 0, 0, 0, &source, {area}"));
        self.code.close("}");
    }
}
