//! The Playground view.

use yew::prelude::*;

use crate::web::route::ViewProps;

#[component]
pub fn Workbench(props: &ViewProps) -> Html {
    html! { <div class="page"><h1>{ "Playground" }</h1><p>{ &props.rest }</p></div> }
}
