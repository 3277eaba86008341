//! Building a scenario without typing.

use yew::prelude::*;

use super::session::{PaneProps, SessionHandle};
use crate::syntax::Span;

#[component]
pub fn BuilderTools(_: &PaneProps) -> Html {
    Html::default()
}

#[component]
pub fn DeviceSwitches(_: &PaneProps) -> Html {
    Html::default()
}

#[derive(PartialEq, Properties)]
pub struct EditStateProps {
    pub session: SessionHandle,
    /// A barrier or a declaration.
    pub span: Span,
    pub onclose: Callback<()>,
}

#[component]
pub fn EditState(_: &EditStateProps) -> Html {
    Html::default()
}
