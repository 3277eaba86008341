//! The Explain view.

use yew::prelude::*;

use crate::web::route::ViewProps;

#[component]
pub fn ExplainView(props: &ViewProps) -> Html {
    html! { <div class="page"><h1>{ "Explain" }</h1><p>{ &props.rest }</p></div> }
}
