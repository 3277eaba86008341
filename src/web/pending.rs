//! Stand-ins for components that have not landed yet.

use yew::prelude::*;

use super::session::SessionHandle;
use crate::figure::View;

pub const OPENING: (&str, u32) = ("buffer a\n", 0);

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    pub session: SessionHandle,
    pub toolbar: Html,
}

#[component]
pub fn Playground(props: &PlaygroundProps) -> Html {
    html! { <><div class="row">{ props.toolbar.clone() }</div><pre>{ props.session.text() }</pre></> }
}

#[derive(PartialEq, Properties)]
pub struct FigureProps {
    pub session: SessionHandle,
    pub view: View,
    pub editable: bool,
    pub assist: bool,
    pub lines: Option<AttrValue>,
    pub lanes: Option<AttrValue>,
}

#[component]
pub fn Figure(props: &FigureProps) -> Html {
    html! { <pre class="code-block">{ props.session.text() }</pre> }
}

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

pub fn render(_: &crate::simulate::Analysis, _: View, _: u32, _: u32) -> Option<crate::figure::Drawing> {
    None
}
