use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct AnnouncerProps {
    pub text: AttrValue,
}

/// Has screen readers say `text` whenever it changes. Keep it mounted: a new live region is not read.
#[component]
pub fn Announcer(props: &AnnouncerProps) -> Html {
    html! { <span class="visually-hidden" aria-live="polite" aria-atomic="true">{ &props.text }</span> }
}
