//! The Compose view.

use yew::prelude::*;

use crate::web::route::ViewProps;

#[component]
pub fn ComposeView(props: &ViewProps) -> Html {
    html! { <div class="page"><h1>{ "Compose" }</h1><p>{ &props.rest }</p></div> }
}
