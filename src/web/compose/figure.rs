//! Compose as an embed shows it.

use super::PartProps;
use super::facts::{fact_list, preview};
use super::palette::Palette;
use super::ruler::Ruler;
use super::value::value_box;
use super::verdict::{VerdictPanel, look};
use crate::compose::Composition;
use crate::document::Origin;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ComposeFigureProps {
    pub composition: Composition,
    /// Whether fixes are offered.
    pub assist: bool,
    pub onedit: Callback<(Composition, Origin)>,
}

#[component]
pub fn ComposeFigure(ComposeFigureProps { composition, assist, onedit }: &ComposeFigureProps) -> Html {
    let part = PartProps { assist: *assist, ..PartProps::new(composition, onedit) };
    let standing = composition.verdict().standing;
    let (tone, icon) = look(standing);
    let facts = composition.facts();
    html! {
        <div class="compose compose-figure">
            <p class="compose-context">{ composition.context().plain() }<Badge label={composition.words().name("standing/", standing)} {tone} {icon} /></p>
            { value_box(composition, onedit) }
            <Ruler ..part.clone() />
            <Palette ..part.clone() />
            <VerdictPanel ..part.clone() />
            if let Some(section) = facts.first() { { fact_list(&section.facts) } }
            if let Some(picture) = preview(composition) { { picture } }
        </div>
    }
}
