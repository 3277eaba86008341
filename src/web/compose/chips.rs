//! The chips with their verdict, for editing one value elsewhere.

use super::PartProps;
use super::palette::Palette;
use super::verdict::VerdictPanel;
use crate::compose::Composition;
use crate::d3d12::{Family, ResourceFlags, State, Surface, Target};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ChipsProps<T: PartialEq> {
    pub value: T,
    pub target: Target,
    pub surface: Option<Surface>,
    pub onchange: Callback<T>,
}

#[component]
pub fn StateChips(props: &ChipsProps<State>) -> Html {
    let composition = Composition::new(Family::States, props.target, page_locale()).for_surface(props.surface);
    chips(composition.with_value(props.value.bits().into()), props.onchange.reform(|next: Composition| next.state()))
}

#[component]
pub fn FlagChips(props: &ChipsProps<ResourceFlags>) -> Html {
    let composition = Composition::new(Family::Flags, props.target, page_locale()).for_surface(props.surface);
    chips(composition.with_value(props.value.bits()), props.onchange.reform(|next: Composition| next.flags()))
}

fn chips(composition: Composition, onchange: Callback<Composition>) -> Html {
    let part = PartProps { composition, onchange, assist: true };
    html! { <div class="compose stack"><Palette ..part.clone() /><VerdictPanel ..part /></div> }
}
