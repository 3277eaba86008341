//! The value as code to copy.

use yew::prelude::*;

use crate::assist::compose::{COMPOSE, Composition, Language};
use crate::d3d12::Choice;
use crate::web::browser::storage;
use crate::web::ui::{Card, CopyButton, Select, labels};

const REMEMBERED: &str = "compose-language";

#[derive(PartialEq, Properties)]
pub(super) struct CodeProps {
    pub composition: Composition,
}

#[component]
pub(super) fn CodeCard(props: &CodeProps) -> Html {
    let language =
        use_state(|| storage::get(REMEMBERED).and_then(|name| Language::from_name(&name)).unwrap_or(Language::C));
    let code = props.composition.is_readable().then(|| props.composition.code(*language));
    let selected = *language as usize;
    let onselect = move |index: usize| {
        // Without storage the choice merely lasts for this visit.
        _ = storage::set(REMEMBERED, Language::ALL[index].name());
        language.set(Language::ALL[index]);
    };
    let actions = html! {
        <>
            <Select label="Language" hide_label=true options={labels(Language::names())} {selected} {onselect} />
            if let Some(text) = code.clone() { <CopyButton {text} /> }
        </>
    };
    html! {
        <Card title="Copy as" {actions}>
            <pre class="code-block scroll-x compose-code" tabindex="0" role="group" aria-label="Code">
                if let Some(code) = code { { code } } else { <span class="muted">{ COMPOSE.text("code/none") }</span> }
            </pre>
        </Card>
    }
}
