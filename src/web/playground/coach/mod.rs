use yew::prelude::*;

use crate::web::session::PaneProps;

/// The open prediction, and the goals of the exercise.
#[component]
pub fn Coach(_: &PaneProps) -> Html {
    Html::default()
}
