//! The current step: in a sentence, and in the picture that suits it.

use yew::prelude::*;

use super::states::StatePane;
use super::story::Story;
use crate::document::Action;
use crate::figure::View;
use crate::web::compression::CompressionPane;
use crate::web::gds::GdsPane;
use crate::web::session::{SessionHandle, act};
use crate::web::ui::{Tabs, labels};
use crate::web::words::SITE;

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub session: SessionHandle,
    pub assist: bool,
}

fn title(view: View) -> &'static str {
    match view {
        View::Timeline => SITE.text("playground/state"),
        View::Compression => SITE.text("playground/compression"),
        View::Gds => SITE.text("playground/gds"),
    }
}

#[component]
pub fn Inspector(InspectorProps { session, assist }: &InspectorProps) -> Html {
    let (views, shown, assist) = (session.views(), session.shown_view(), *assist);
    let pane = match shown {
        View::Timeline => html! { <StatePane session={session.clone()} /> },
        View::Compression => html! { <CompressionPane session={session.clone()} {assist} /> },
        View::Gds => html! { <GdsPane session={session.clone()} {assist} /> },
    };
    let (options, selected) =
        (labels(views.iter().copied().map(title)), views.iter().position(|&view| view == shown).unwrap_or(0));
    html! {
        <section class={classes!("pane", "playground-inspector", (views.len() > 1).then_some("has-pictures"))} aria-label={SITE.text("playground/this-step")}>
            <Story session={session.clone()} />
            if views.len() > 1 {
                <Tabs label={SITE.text("playground/pictures-of-this-step")} {options} {selected} onselect={act(session, move |index: usize| Action::Show(views[index]))}>{ pane }</Tabs>
            } else {
                <div class="tab-panel" role="group" aria-label={SITE.text("playground/state")} tabindex="0">{ pane }</div>
            }
        </section>
    }
}
