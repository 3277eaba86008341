//! The search box and its results.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::blocks;
use crate::d3d12::{Family, Target};
use crate::reference::{Entry, Library};
use crate::web::prelude::*;

const MOST_RESULTS: usize = 60;

#[derive(PartialEq, Properties)]
pub struct SearchBoxProps {
    pub query: AttrValue,
    pub onquery: Callback<String>,
    /// What Enter does.
    pub onsubmit: Option<Callback<()>>,
    pub status: AttrValue,
}

#[component]
pub fn SearchBox(props: &SearchBoxProps) -> Html {
    let input = use_node_ref();
    let node = input.clone();
    use_window_events(&["keydown"], move |event| {
        if let Some(input) = node.cast::<HtmlInputElement>().filter(|_| is_search_key(event.unchecked_ref())) {
            event.prevent_default();
            input.focus().ok();
            input.select();
        }
    });
    let oninput = props.onquery.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let onsubmit = props.onsubmit.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(onsubmit) = onsubmit.as_ref().filter(|_| event.key() == "Enter" && !event.is_composing()) {
            onsubmit.emit(());
        }
    };
    html! {
        <div class="reference-search" role="search">
            { Icon::Search.html() }
            <input ref={input} class="input" type="search" value={&props.query} {oninput} {onkeydown}
                aria-label={site().text("reference/search-reference")} aria-keyshortcuts="/" spellcheck="false" autocapitalize="off"
                placeholder={site().text("reference/search-example")} />
            if props.query.is_empty() { <kbd aria-hidden="true">{ "/" }</kbd> }
            <Announcer text={&props.status} />
        </div>
    }
}

/// A slash that is not being typed into a field or an editor.
fn is_search_key(event: &KeyboardEvent) -> bool {
    let target: HtmlElement = event.composed_path().get(0).unchecked_into();
    let is_typing = || target.is_content_editable() || matches!(target.tag_name().as_str(), "INPUT" | "TEXTAREA");
    event.key() == "/" && !event.ctrl_key() && !event.meta_key() && !is_typing()
}

pub fn count(found: usize) -> String {
    match found {
        0 => site().text("reference/nothing-found").into(),
        _ => site().sentence("reference/results", &[("count", (found as u64).into())]).plain(),
    }
}

pub fn results(library: &Library, query: &str, found: &[&Entry], heading: &NodeRef) -> Html {
    html! {
        <section class="reference-article">
            <h1 class="reference-count" ref={heading} tabindex="-1">{ count(found.len()) }</h1>
            if let Some(mask) = Library::mask_in(query) {
                <Notice>
                    { site().plain("reference/mask", &[("mask", &mask)]) }{ " " }
                    <a href={Route::value(Family::States, mask, Target::Pc).fragment()}>{ site().text("reference/decode-it-in-compose") }</a>
                </Notice>
            } else if found.is_empty() {
                <p class="reference-lead">{ site().text("reference/search-hint") }</p>
            }
            { list(library, found) }
            if found.len() > MOST_RESULTS {
                <p class="muted">{ site().plain("reference/best-results", &[("count", &MOST_RESULTS)]) }</p>
            }
        </section>
    }
}

/// Each with the place where it belongs.
pub fn list(library: &Library, found: &[&Entry]) -> Html {
    let row =
        |entry: &&Entry| blocks::row(entry, library.ancestors(entry).get(1).map(|section| section.title.as_str()));
    html! { if !found.is_empty() { <ul class="reference-list">{ for found.iter().take(MOST_RESULTS).map(row) }</ul> } }
}
