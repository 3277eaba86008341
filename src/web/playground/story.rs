use crate::web::prelude::*;
use crate::wording::Sentence;

/// The current step in words.
#[component]
pub fn Story(PaneProps { session, .. }: &PaneProps) -> Html {
    let story = session.describe(session.step()).story;
    let spoken = session.faults(session.step()).take(1).fold(story.clone().joined(), Sentence::then).plain();
    html! {
        <div class="story landing" part="caption" tabindex="-1">
            <p class="story-headline">{ prose(&story.headline, Some(session)) }</p>
            <>{ for story.details.iter().map(|detail| html! { <p class="story-detail">{ prose(detail, Some(session)) }</p> }) }</>
            <Announcer text={session.words(&INTERFACE).plain("playground/spoken-step", &[("step", &session.step()), ("story", &spoken)])} />
        </div>
    }
}
