//! An enhanced barrier as the elements of a barrier group.

use super::Exporter;
use super::barriers::Entry;
use super::operands::{Number, Subresources};
use crate::d3d12::{Api, BarrierLayout, BarrierType, BarrierValue, Choice, EnhancedBarrier, Surface};
use crate::scenario::Operand;

/// The before and after values of one member go on one line if they are shorter than this.
const LONGEST_PAIR: usize = 100;

impl Exporter<'_> {
    pub(super) fn enhanced(&mut self, barrier: &EnhancedBarrier, operands: &[Operand]) -> Vec<Entry> {
        let mut entries = Vec::from_iter((barrier.kind == BarrierType::Global).then(|| self.entry(barrier, None)));
        self.for_each_member(operands, &mut |exporter, operand| entries.push(exporter.entry(barrier, Some(operand))));
        entries
    }

    fn entry(&self, barrier: &EnhancedBarrier, operand: Option<&Operand>) -> Entry {
        let is_presented = operand.is_some_and(|operand| self.scenario[operand.declaration].is_swapchain());
        let constants = |value: BarrierValue| match value {
            BarrierValue::Layout(BarrierLayout::Common) if is_presented => "D3D12_BARRIER_LAYOUT_PRESENT".into(),
            _ => self.constants(value.family(), value.number().into(), Surface::Color),
        };
        let [before, after] = barrier.sides.map(|side| side.values().map(constants));
        let pair = |(before, after): (String, String)| {
            let space = if before.len() + after.len() > LONGEST_PAIR { "\n " } else { " " };
            format!("{before},{space}{after}")
        };
        let mut members: Vec<String> = before.zip(after).map(pair).collect();
        members.extend(operand.map(|operand| match (barrier.kind, self.resource(operand)) {
            (BarrierType::Texture, resource) => {
                let flag = if barrier.discards { "DISCARD" } else { "NONE" };
                format!("{resource}, {{{}}}, D3D12_TEXTURE_BARRIER_FLAG_{flag}", range(&self.subresources(operand)))
            }
            (_, resource) => format!("{resource}, 0, UINT64_MAX"),
        }));
        let lines = format!("{{{}}},", members.join(",\n ")).lines().map(String::from).collect();
        Entry { kind: Some(barrier.kind), lines, loops: Vec::new() }
    }

    /// One `Barrier` call, with a group for each run of barriers of one type.
    pub(super) fn barrier_groups(&mut self, entries: &[Entry]) {
        let groups: Vec<&[Entry]> = entries.chunk_by(|one, next| one.kind == next.kind).collect();
        let mut members = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let kind = group[0].kind.map_or("", Choice::name);
            let array = format!(
                "{}Barriers{}",
                kind.to_lowercase(),
                if groups.len() > 1 { index.to_string() } else { String::new() }
            );
            self.array(&format!("D3D12_{kind}_BARRIER {array}"), group);
            members.push((kind, array, group.len()));
        }
        self.code.line(&format!("D3D12_BARRIER_GROUP groups[{}] = {{}};", groups.len()));
        for (index, (kind, array, count)) in members.into_iter().enumerate() {
            self.code.line(&format!("groups[{index}] = {{D3D12_BARRIER_TYPE_{kind}, {count}}};"));
            self.code.line(&format!("groups[{index}].p{}{}Barriers = {array};", &kind[..1], kind[1..].to_lowercase()));
        }
        self.code.line(&format!("list->{}({}, groups);", Api::Barrier.name(), groups.len()));
    }
}

/// The members of a `D3D12_BARRIER_SUBRESOURCE_RANGE`.
fn range(subresources: &Subresources) -> String {
    let unsigned = |number: &Number| {
        if matches!(number, Number::Known(0..=0xFFFF)) { number.to_string() } else { format!("UINT({number})") }
    };
    let axis = |(first, last): &(Number, Number)| {
        let count = match (first, last) {
            _ if first == last => Number::Known(1),
            (Number::Known(first), Number::Known(last)) => Number::Known(last.saturating_sub(*first).saturating_add(1)),
            _ => Number::Computed(format!("{last} - ({first}) + 1")),
        };
        format!("{}, {}", unsigned(first), unsigned(&count))
    };
    match subresources {
        Subresources::All => "D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES".into(),
        Subresources::Index(index) => unsigned(index),
        Subresources::Box(axes) => axes.each_ref().map(axis).join(", "),
    }
}
