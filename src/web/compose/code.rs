//! The value, or its whole enum, as code to copy.

use crate::compose::{Composition, Language};
use crate::d3d12::Choice;
use crate::web::browser::storage;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct CodeProps {
    pub composition: Composition,
}

#[component]
pub(super) fn CodeCard(CodeProps { composition }: &CodeProps) -> Html {
    let (language, select) = use_remembered("compose-language", Language::C);
    let (is_whole, words) = (use_state(|| false), composition.words());
    let code = if *is_whole {
        Some(composition.definition(language))
    } else {
        composition.is_readable().then(|| composition.code(language))
    };
    let selected = usize::from(*is_whole);
    let extent = html! {
        <Segmented label={words.text("code/extent")} hide_label=true {selected}
            options={labels(["code/value", "code/enum"].map(|key| words.text(key)))}
            onselect={move |index| is_whole.set(index == 1)} />
    };
    let shown =
        code.clone().map_or_else(|| html! { <span class="muted">{ words.text("code/none") }</span> }, Html::from);
    code_card(select, code, extent, shown)
}

/// A language that is kept in storage under `key`, and the control that chooses it.
#[hook]
pub(super) fn use_remembered<T: Choice>(key: &'static str, usual: T) -> (T, Html) {
    let language = use_state(|| storage::get(key).and_then(|name| T::from_name(&name)).unwrap_or(usual));
    let chosen = *language;
    let onselect = move |index: usize| {
        // Without storage the choice merely lasts for this visit.
        _ = storage::set(key, T::ALL[index].name());
        language.set(T::ALL[index]);
    };
    let selected = T::ALL.iter().position(|&each| each == chosen).unwrap_or(0);
    let select = html! {
        <Select label={site().text("compose/language")} hide_label=true options={labels(T::names())} {selected} {onselect} />
    };
    (chosen, select)
}

pub(super) fn code_card(select: Html, copied: Option<String>, settings: Html, shown: Html) -> Html {
    let actions = html! { <>{ select }if let Some(text) = copied { <CopyButton {text} /> }</> };
    html! {
        <Card title={site().text("compose/copy-as")} {actions} class="compose-copy">
            { settings }
            <pre class="code-block scroll-x compose-code" tabindex="0" role="group" aria-label={site().text("compose/code")}>{ shown }</pre>
        </Card>
    }
}
