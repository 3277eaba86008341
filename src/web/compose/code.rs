//! The value, or its whole enum, as code to copy.

use crate::compose::{Composition, Language};
use crate::d3d12::Choice;
use crate::web::browser::storage;
use crate::web::prelude::*;

const REMEMBERED: &str = "compose-language";

#[derive(PartialEq, Properties)]
pub(super) struct CodeProps {
    pub composition: Composition,
}

#[component]
pub(super) fn CodeCard(CodeProps { composition }: &CodeProps) -> Html {
    let language =
        use_state(|| storage::get(REMEMBERED).and_then(|name| Language::from_name(&name)).unwrap_or(Language::C));
    let is_whole = use_state(|| false);
    let code = if *is_whole {
        Some(composition.definition(*language))
    } else {
        composition.is_readable().then(|| composition.code(*language))
    };
    let (selected, extent) = (*language as usize, usize::from(*is_whole));
    let onselect = move |index: usize| {
        // Without storage the choice merely lasts for this visit.
        _ = storage::set(REMEMBERED, Language::ALL[index].name());
        language.set(Language::ALL[index]);
    };
    let actions = html! {
        <>
            <Select label={site().text("compose/language")} hide_label=true options={labels(Language::names())} {selected} {onselect} />
            if let Some(text) = code.clone() { <CopyButton {text} /> }
        </>
    };
    html! {
        <Card title={site().text("compose/copy-as")} {actions}>
            <Segmented label={composition.words().text("code/extent")} hide_label=true selected={extent}
                options={labels(["code/value", "code/enum"].map(|key| composition.words().text(key)))}
                onselect={move |index| is_whole.set(index == 1)} />
            <pre class="code-block scroll-x compose-code" tabindex="0" role="group" aria-label={site().text("compose/code")}>
                if let Some(code) = code { { code } } else { <span class="muted">{ composition.words().text("code/none") }</span> }
            </pre>
        </Card>
    }
}
