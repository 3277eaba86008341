//! `BeginRenderPass` and `EndRenderPass`.

use super::Exporter;
use super::operands::{Number, Subresources, with_usage};
use crate::d3d12::{Format, SubresourceBox, Usage};
use crate::finding::StatementId;
use crate::scenario::Operand;

const BEGINNING: &str = "D3D12_RENDER_PASS_BEGINNING_ACCESS_TYPE_";
const ENDING: &str = "D3D12_RENDER_PASS_ENDING_ACCESS_TYPE_";

/// A colour target, or the depth or the stencil of a depth target: what has accesses of its own.
struct Aspect<'o> {
    /// What precedes `BeginningAccess` and `EndingAccess`.
    member: String,
    target: &'o Operand,
    plane: Option<i64>,
}

impl Exporter<'_> {
    pub(super) fn render_pass(&mut self, opener: StatementId, text: &str) {
        let (scenario, operands) = (self.scenario, self.scenario.operands_of(opener));
        let colors = Vec::from_iter(with_usage(operands, Usage::RenderTarget));
        let depths =
            Vec::from_iter(with_usage(operands, Usage::DepthWrite).chain(with_usage(operands, Usage::DepthRead)));
        let mut inside = scenario.body(opener).flat_map(|id| scenario.operands_of(id));
        let mut flags =
            Vec::from_iter(inside.any(|operand| operand.usage == Usage::Unordered).then_some("ALLOW_UAV_WRITES"));
        self.code.comment(text);
        self.code.open("");
        if !colors.is_empty() {
            self.code.line(&format!("D3D12_RENDER_PASS_RENDER_TARGET_DESC targets[{}] = {{}};", colors.len()));
        }
        for (index, &target) in colors.iter().enumerate() {
            self.code.line(&format!("targets[{index}].cpuDescriptor = {};", self.view("Rtv", target)));
            self.accesses(operands, &Aspect { member: format!("targets[{index}]."), target, plane: None });
        }
        if let Some(first) = depths.first() {
            self.code.line(&format!("D3D12_RENDER_PASS_DEPTH_STENCIL_DESC depth = {{{}}};", self.view("Dsv", first)));
            for (plane, name, flag) in [(0, "Depth", "BIND_READ_ONLY_DEPTH"), (1, "Stencil", "BIND_READ_ONLY_STENCIL")]
            {
                let Some(&target) = depths.iter().find(|target| self.covers_plane(target, plane)) else {
                    self.code.line(&format!("depth.{name}BeginningAccess.Type = {BEGINNING}NO_ACCESS;"));
                    self.code.line(&format!("depth.{name}EndingAccess.Type = {ENDING}NO_ACCESS;"));
                    continue;
                };
                flags.extend((target.usage == Usage::DepthRead).then_some(flag));
                self.accesses(operands, &Aspect { member: format!("depth.{name}"), target, plane: Some(plane) });
            }
        }
        let flags = if flags.is_empty() { vec!["NONE"] } else { flags };
        let flags = Vec::from_iter(flags.iter().map(|flag| ["D3D12_RENDER_PASS_FLAG_", flag].concat())).join(" | ");
        let targets = if colors.is_empty() { "nullptr" } else { "targets" };
        let depth = if depths.is_empty() { "nullptr" } else { "&depth" };
        self.code.line(&format!("list->BeginRenderPass({}, {targets}, {depth}, {flags});", colors.len()));
        // The draws inside have the targets of the pass, and may not set any.
        let binds_targets = std::mem::take(&mut self.binds_targets);
        self.statements(&mut scenario.body(opener));
        self.binds_targets = binds_targets;
        self.code.line("list->EndRenderPass();");
        self.code.close("}");
    }

    fn accesses(&mut self, operands: &[Operand], aspect: &Aspect<'_>) {
        let find =
            |usage| operands.iter().position(|operand| operand.usage == usage && self.names_aspect(operand, aspect));
        let [clear, discard, resolve, drop] =
            [Usage::PassClear, Usage::PassDiscard, Usage::PassResolve, Usage::PassDrop].map(find);
        let [beginning, ending] = ["Beginning", "Ending"].map(|moment| format!("{}{moment}Access", aspect.member));
        let format = self.view_format(aspect);
        let start = clear.and(Some("CLEAR")).or(discard.and(Some("DISCARD"))).unwrap_or("PRESERVE");
        self.code.line(&format!("{beginning}.Type = {BEGINNING}{start};"));
        if clear.is_some() {
            let value = if aspect.plane.is_some() {
                format!("CD3DX12_CLEAR_VALUE({format}, 1.0f, 0)")
            } else {
                format!("{{{format}}}")
            };
            self.code.line(&format!("{beginning}.Clear.ClearValue = {value};"));
        }
        let end = resolve.and(Some("RESOLVE")).or(drop.and(Some("DISCARD"))).unwrap_or("PRESERVE");
        self.code.line(&format!("{ending}.Type = {ENDING}{end};"));
        let Some(destination) = resolve.and_then(|source| operands.get(source + 1)) else { return };
        let (from, to) = (self.resource(aspect.target), self.resource(destination));
        let part = [&aspect.member.replace(|letter: char| !letter.is_ascii_alphanumeric(), ""), "Part"].concat();
        let [source_index, target_index] =
            [aspect.target, destination].map(|end| self.index_in_plane(end, aspect.plane.unwrap_or(0)));
        let area = format!("{{0, 0, LONG({from}->GetDesc().Width), LONG({from}->GetDesc().Height)}}");
        self.code.indent(&format!("const D3D12_RENDER_PASS_ENDING_ACCESS_RESOLVE_SUBRESOURCE_PARAMETERS {part} = {{"));
        self.code.line(&format!("UINT({source_index}), UINT({target_index}), 0, 0, {area}"));
        self.code.close("};");
        let mode = if aspect.plane.is_some() { "MIN" } else { "AVERAGE" };
        let is_kept = if drop.is_some() { "FALSE" } else { "TRUE" };
        self.code.line(&format!(
            "{ending}.Resolve = {{{from}, {to}, 1, &{part}, {format}, D3D12_RESOLVE_MODE_{mode}, {is_kept}}};"
        ));
    }

    /// Only the application knows the view of a typeless texture.
    fn view_format(&self, aspect: &Aspect<'_>) -> String {
        let declaration = &self.scenario[aspect.target.declaration];
        match declaration.description.format {
            format if declaration.is_described() && !format.is_typeless() => [Format::PREFIX, format.name].concat(),
            _ => format!("ViewFormat({})", self.resource(aspect.target)),
        }
    }

    /// The first and last mip, slice and plane. What changes with a loop may be any of them.
    fn bounds(&self, operand: &Operand) -> [(i64, i64); 3] {
        let shape = self.scenario[operand.declaration].shape;
        let whole = [shape.mips, shape.slices, shape.planes].map(|count| (0, i64::from(count) - 1));
        let subresources = match self.subresources(operand) {
            Subresources::Index(Number::Known(index)) if (0..shape.count().into()).contains(&index) => {
                Subresources::of(SubresourceBox::single(shape.at_index(index as u32)))
            }
            other => other,
        };
        let Subresources::Box(axes) = subresources else { return whole };
        std::array::from_fn(|axis| match axes[axis] {
            (Number::Known(first), Number::Known(last)) => (first, last),
            _ => whole[axis],
        })
    }

    fn covers_plane(&self, operand: &Operand, plane: i64) -> bool {
        let (first, last) = self.bounds(operand)[2];
        (first..=last).contains(&plane)
    }

    fn names_aspect(&self, operand: &Operand, aspect: &Aspect<'_>) -> bool {
        let mut axes = self.bounds(operand).into_iter().zip(self.bounds(aspect.target));
        self.resource(operand) == self.resource(aspect.target)
            && axes.all(|(own, other)| own.0 <= other.1 && other.0 <= own.1)
            && aspect.plane.is_none_or(|plane| self.covers_plane(operand, plane))
    }

    /// The index of the first mip and slice that the operand names, in this plane if the resource has it.
    pub(super) fn index_in_plane(&self, operand: &Operand, plane: i64) -> Number {
        let shape = self.scenario[operand.declaration].shape;
        let [mips, per_plane] = [shape.mips, shape.mips * shape.slices].map(|count| Number::Known(count.into()));
        let first = match self.subresources(operand) {
            Subresources::All => Number::Known(0),
            Subresources::Index(index) => index.apply('%', &per_plane),
            Subresources::Box([mip, slice, _]) => mip.0.apply('+', &slice.0.apply('*', &mips)),
        };
        first.apply('+', &Number::Known(plane.min(i64::from(shape.planes) - 1)).apply('*', &per_plane))
    }
}
