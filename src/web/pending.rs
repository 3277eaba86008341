//! Stand-ins for components that have not landed yet.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ComposeFigureProps {
    pub enumeration: Option<AttrValue>,
    pub value: Option<AttrValue>,
    pub target: Option<AttrValue>,
    pub on: Option<AttrValue>,
    pub onchange: Callback<String>,
}

#[component]
pub fn ComposeFigure(props: &ComposeFigureProps) -> Html {
    html! { <pre class="code-block">{ props.value.clone() }</pre> }
}

pub fn is_solved(_: &str, _: &crate::simulate::Analysis) -> bool {
    false
}
