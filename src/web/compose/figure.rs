//! Compose as an embed shows it.

use yew::prelude::*;

use super::PartProps;
use super::edits::Edits;
use super::facts::{fact_list, preview};
use super::palette::Palette;
use super::ruler::Ruler;
use super::value::value_box;
use super::verdict::{VerdictPanel, look};
use crate::assist::compose::Composition;
use crate::web::history::Direction;
use crate::web::ui::Badge;

/// The attributes of the element, as written.
#[derive(PartialEq, Properties)]
pub struct ComposeFigureProps {
    pub enumeration: Option<AttrValue>,
    pub value: Option<AttrValue>,
    pub target: Option<AttrValue>,
    pub on: Option<AttrValue>,
    /// The new text after an edit. It comes back as `value`.
    pub onchange: Callback<String>,
}

#[component]
pub fn ComposeFigure(props: &ComposeFigureProps) -> Html {
    let attributes = [props.enumeration.clone(), props.target.clone(), props.on.clone()];
    // A repair can change more than the text, so the last edit stands for as long as the attributes agree with it.
    let edited = use_state(|| None::<([Option<AttrValue>; 3], Edits)>);
    let edits = match &*edited {
        Some((then, edits)) if *then == attributes && props.value.as_deref() == Some(edits.composition.text()) => {
            edits.clone()
        }
        _ => Edits::new(Composition::from_parameters(&|key| {
            let attribute = match key {
                "enum" => &props.enumeration,
                "value" => &props.value,
                "target" => &props.target,
                "on" => &props.on,
                _ => &None,
            };
            attribute.as_deref().map(String::from)
        })),
    };
    let show = props.onchange.reform(move |next: Edits| {
        let text = next.composition.text().to_owned();
        edited.set(Some((attributes.clone(), next)));
        text
    });
    let (for_edit, for_step) = (edits.clone(), edits.clone());
    let onedit = show.reform(move |(next, origin)| for_edit.clone().changed(next, origin));
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(direction) = Direction::claim(&event) {
            show.emit(for_step.clone().stepped(direction));
        }
    };
    let part = PartProps::new(&edits.composition, &onedit);
    let standing = part.composition.verdict().standing;
    let (tone, icon) = look(standing);
    let facts = part.composition.facts();
    html! {
        <div class="compose compose-figure" {onkeydown}>
            <p class="compose-context">{ part.composition.context().plain() }<Badge label={standing.label()} {tone} {icon} /></p>
            { value_box(&part.composition, &onedit) }
            <Ruler ..part.clone() />
            <Palette ..part.clone() />
            <VerdictPanel ..part.clone() />
            if let Some(section) = facts.first() { { fact_list(&section.facts) } }
            if let Some(picture) = preview(&part.composition) { { picture } }
        </div>
    }
}
