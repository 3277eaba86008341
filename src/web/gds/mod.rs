//! The GDS timing picture.

use yew::prelude::*;

use super::session::SessionHandle;

#[derive(PartialEq, Properties)]
pub struct GdsPaneProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
}

#[component]
pub fn GdsPane(_: &GdsPaneProps) -> Html {
    Html::default()
}
