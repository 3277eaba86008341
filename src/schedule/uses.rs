//! From an operand to the resource and subresources that it names this time round.

use super::{Step, Use};
use crate::d3d12::{Shape, Subresource, SubresourceBox};
use crate::finding::Finding;
use crate::finding::rules::{Beyond, StateFault, StateFault::*};
use crate::scenario::{Operand, Scenario, Selector, Variables};

/// The one that `@` picks, counted within the declaration.
pub(super) fn instance(scenario: &Scenario, operand: &Operand, variables: &Variables) -> Option<u32> {
    let Selector::Computed(selection) = operand.selector else { return None };
    let picked = scenario.expressions.value(scenario.selections[selection as usize].instance?, variables);
    Some(picked.rem_euclid(scenario[operand.declaration].count.into()) as u32)
}

pub(super) fn subresources(
    scenario: &Scenario,
    operand: &Operand,
    variables: &Variables,
) -> Result<SubresourceBox, Finding> {
    let shape = scenario[operand.declaration].shape;
    let selection = match operand.selector {
        Selector::Whole => return Ok(shape.whole()),
        Selector::Index(index) => return by_index(shape, index.into()),
        Selector::Computed(selection) => &scenario.selections[selection as usize],
    };
    let value = |expr| scenario.expressions.value(expr, variables);
    match selection.index {
        Some(index) => by_index(shape, value(index)),
        None => by_axes(shape, selection.axes.map(|range| range.map(|(first, last)| (value(first), value(last))))),
    }
}

/// Of a range that reaches past the end.
pub(super) fn existing_part(scenario: &Scenario, operand: &Operand, variables: &Variables) -> Option<SubresourceBox> {
    let Selector::Computed(selection) = operand.selector else { return None };
    let (shape, selection) = (scenario[operand.declaration].shape, &scenario.selections[selection as usize]);
    let cut = |axis: usize| {
        let (first, last) = selection.axes[axis]?;
        let [first, last] = [first, last].map(|expr| scenario.expressions.value(expr, variables));
        let count = [shape.mips, shape.slices, shape.planes][axis];
        Some((first.min(last), first.max(last).min(i64::from(count) - 1)))
    };
    by_axes(shape, std::array::from_fn(cut)).ok().filter(|_| selection.index.is_none())
}

impl Step<'_> {
    /// False where an enhanced barrier names more than exists. The use is then the part that does.
    pub fn is_in_range(&self, scenario: &Scenario, used: &Use) -> bool {
        subresources(scenario, &scenario[used.operand], &self.scope.variables).is_ok()
    }
}

#[inline]
fn within(number: i64, count: u32, fault: fn(Beyond) -> StateFault) -> Result<u32, Finding> {
    u32::try_from(number)
        .ok()
        .filter(|&number| number < count)
        .ok_or_else(|| Finding::new(fault(Beyond { number, last: count - 1 })))
}

#[inline]
fn by_index(shape: Shape, index: i64) -> Result<SubresourceBox, Finding> {
    Ok(SubresourceBox::single(shape.at_index(within(index, shape.count(), NoSuchIndex)?)))
}

fn by_axes(shape: Shape, axes: [Option<(i64, i64)>; 3]) -> Result<SubresourceBox, Finding> {
    let axis = |index: usize, count: u32, fault: fn(Beyond) -> StateFault| -> Result<(u32, u32), Finding> {
        let Some((from, to)) = axes[index] else { return Ok((0, count - 1)) };
        Ok((within(from.min(to), count, fault)?, within(from.max(to), count, fault)?))
    };
    let (mip, slice, plane) =
        (axis(0, shape.mips, NoSuchMip)?, axis(1, shape.slices, NoSuchSlice)?, axis(2, shape.planes, NoSuchPlane)?);
    Ok(SubresourceBox {
        first: Subresource { mip: mip.0, slice: slice.0, plane: plane.0 },
        last: Subresource { mip: mip.1, slice: slice.1, plane: plane.1 },
    })
}
