//! The Reference view.

use yew::prelude::*;

use crate::web::route::ViewProps;

#[component]
pub fn ReferenceView(props: &ViewProps) -> Html {
    html! { <div class="page"><h1>{ "Reference" }</h1><p>{ &props.rest }</p></div> }
}
