//! The current step: in a sentence, and in the picture that suits it.

use super::states::StatePane;
use super::story::Story;
use crate::figure::View;
use crate::web::compression::CompressionPane;
use crate::web::gds::GdsPane;
use crate::web::prelude::*;

#[component]
pub fn Inspector(PaneProps { session, assist }: &PaneProps) -> Html {
    let (views, shown, assist) = (session.views(), session.shown_view(), *assist);
    let pane = match shown {
        View::Timeline => html! { <StatePane session={session.clone()} /> },
        View::Compression => html! { <CompressionPane session={session.clone()} {assist} /> },
        View::Gds => html! { <GdsPane session={session.clone()} {assist} /> },
    };
    let (options, selected) = (
        labels(views.iter().map(|&view| site().name("inspector/", view))),
        views.iter().position(|&view| view == shown).unwrap_or(0),
    );
    html! {
        <section class={classes!("pane", "playground-inspector", (views.len() > 1).then_some("has-pictures"))} aria-label={site().text("playground/this-step")}>
            <Story session={session.clone()} />
            if views.len() > 1 {
                <Tabs label={site().text("playground/pictures-of-this-step")} {options} {selected} onselect={act(session, move |index: usize| Action::Show(views[index]))}>{ pane }</Tabs>
            } else {
                <div class="tab-panel" role="group" aria-label={site().text("inspector/timeline")} tabindex="0">{ pane }</div>
            }
        </section>
    }
}
