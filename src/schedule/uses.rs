//! From an operand to the resource and subresources that it names this time round.

use std::ops::Range;

use crate::d3d12::{Shape, Subresource, SubresourceBox};
use crate::finding::{Finding, rules};
use crate::scenario::{Operand, Scenario, Selection, Selector, Variables};

/// The resources, counted within the declaration, and their subresources. `current` is the one that a bare name
/// stands for, if it does not stand for them all.
#[inline]
pub(super) fn resolve(
    scenario: &Scenario,
    operand: &Operand,
    variables: &Variables,
    current: Option<u32>,
) -> Result<(Range<u32>, SubresourceBox), Finding> {
    let declaration = &scenario[operand.declaration];
    let mut instances = current.map_or(0..declaration.count, |current| current..current + 1);
    let subresources = match operand.selector {
        Selector::Whole => declaration.shape.whole(),
        Selector::Index(index) => by_index(declaration.shape, index.into())?,
        Selector::Computed(selection) => {
            let selection = &scenario.selections[selection as usize];
            let value = |expr| scenario.expressions.value(expr, variables);
            if let Some(instance) = selection.instance {
                let instance = value(instance).rem_euclid(declaration.count.into()) as u32;
                instances = instance..instance + 1;
            }
            match selection.index {
                Some(index) => by_index(declaration.shape, value(index))?,
                None => {
                    by_axes(declaration.shape, selection.axes.map(|range| range.map(|(a, b)| (value(a), value(b)))))?
                }
            }
        }
    };
    Ok((instances, subresources))
}

#[inline]
fn within(number: i64, count: u32, axis: &'static str) -> Result<u32, Finding> {
    u32::try_from(number).ok().filter(|&number| number < count).ok_or_else(|| {
        Finding::new(rules::NO_SUCH_SUBRESOURCE).case(axis).with("number", number.to_string()).with("last", count - 1)
    })
}

#[inline]
fn by_index(shape: Shape, index: i64) -> Result<SubresourceBox, Finding> {
    Ok(SubresourceBox::single(shape.at_index(within(index, shape.count(), "")?)))
}

fn by_axes(shape: Shape, axes: [Option<(i64, i64)>; 3]) -> Result<SubresourceBox, Finding> {
    let axis = |index: usize, count: u32| -> Result<(u32, u32), Finding> {
        let Some((from, to)) = axes[index] else { return Ok((0, count - 1)) };
        Ok((within(from.min(to), count, Selection::AXES[index])?, within(from.max(to), count, Selection::AXES[index])?))
    };
    let (mip, slice, plane) = (axis(0, shape.mips)?, axis(1, shape.slices)?, axis(2, shape.planes)?);
    Ok(SubresourceBox {
        first: Subresource { mip: mip.0, slice: slice.0, plane: plane.0 },
        last: Subresource { mip: mip.1, slice: slice.1, plane: plane.1 },
    })
}
