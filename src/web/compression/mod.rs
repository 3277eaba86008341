//! The compression pictures.

use yew::prelude::*;

use super::session::SessionHandle;

#[derive(PartialEq, Properties)]
pub struct CompressionPaneProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
}

#[component]
pub fn CompressionPane(_: &CompressionPaneProps) -> Html {
    Html::default()
}
