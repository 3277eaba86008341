//! The Learn view.

use yew::prelude::*;

use crate::web::route::ViewProps;

#[component]
pub fn LearnView(props: &ViewProps) -> Html {
    html! { <div class="page"><h1>{ "Learn" }</h1><p>{ &props.rest }</p></div> }
}
