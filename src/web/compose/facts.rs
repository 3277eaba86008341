//! What the value allows.

use crate::compose::{Composition, Fact};
use crate::d3d12::Family;
use crate::finding::Basis;
use crate::web::gds::GdsPreview;
use crate::web::prelude::*;

pub(super) fn fact_list(facts: &[Fact]) -> Html {
    let row = |fact: &Fact| {
        html! {
            <div>
                <dt>{ fact.label }</dt>
                <dd>{ prose(&fact.words, None) }if fact.is_assumed { { " " }<BasisBadge basis={Basis::Assumed} /> }</dd>
            </div>
        }
    };
    html! { <dl class="compose-facts">{ for facts.iter().map(row) }</dl> }
}

/// The timing of a GDS operation.
pub(super) fn preview(composition: &Composition) -> Option<Html> {
    let is_drawable = composition.family() == Family::Gds && composition.is_readable();
    is_drawable.then(|| html! { <GdsPreview value={composition.gds_value()} /> })
}
