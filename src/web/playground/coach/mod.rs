//! The open prediction, and the goals of the exercise.

mod goals;
mod quiz;

use goals::Goals;
use quiz::Quiz;

use crate::web::prelude::*;

#[component]
pub fn Coach(PaneProps { session, .. }: &PaneProps) -> Html {
    html! { <><Quiz session={session.clone()} /><Goals session={session.clone()} /></> }
}
