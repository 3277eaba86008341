//! The open prediction, and the goals of the exercise.

mod goals;
mod quiz;

use yew::prelude::*;

use crate::web::session::PaneProps;
use goals::Goals;
use quiz::Quiz;

#[component]
pub fn Coach(PaneProps { session }: &PaneProps) -> Html {
    html! { <><Quiz session={session.clone()} /><Goals session={session.clone()} /></> }
}
