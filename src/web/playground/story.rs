use yew::prelude::*;

use super::prose;
use crate::web::session::PaneProps;
use crate::web::ui::Announcer;
use crate::web::words::INTERFACE;

/// The current step in words.
#[component]
pub fn Story(PaneProps { session }: &PaneProps) -> Html {
    let wording = session.wording();
    let story = wording.step(&session.analysis, session.step);
    let faults = session.faults_of_step().take(1).map(|finding| wording.labelled_message(finding));
    let spoken: Vec<String> = [story.headline.clone()]
        .into_iter()
        .chain(story.details.clone())
        .chain(faults)
        .map(|told| told.plain())
        .collect();
    html! {
        <div class="story landing" part="caption" tabindex="-1">
            <p class="story-headline">{ prose(&story.headline, Some(session)) }</p>
            <>{ for story.details.iter().map(|detail| html! { <p class="story-detail">{ prose(detail, Some(session)) }</p> }) }</>
            <Announcer text={INTERFACE.plain("playground/spoken-step", &[("step", &session.step), ("story", &spoken.join(" "))])} />
        </div>
    }
}
