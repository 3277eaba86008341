//! The Reference view.

mod blocks;
mod chooser;
mod navigation;
mod search;

use std::rc::Rc;

use crate::reference::{Entry, Library};
use crate::web::browser::{self, window};
use crate::web::prelude::*;
use crate::web::query::{encode, parameter};
use crate::web::route::{View, ViewProps};
use search::SearchBox;

#[component]
pub fn ReferenceView(props: &ViewProps) -> Html {
    let content = match use_future(AttrValue::default(), |_| load()) {
        Some(Ok(library)) => html! { <Browser library={Shared(library)} rest={props.rest.clone()} /> },
        Some(Err(cause)) => html! {
            <div class="stack">
                <h1>{ site().text("reference/reference") }</h1>
                <Notice tone={Tone::Fault} alert=true>{ site().plain("reference/failed", &[("cause", &cause)]) }</Notice>
            </div>
        },
        None => {
            html! { <h1 class="visually-hidden" aria-busy="true">{ site().text("reference/loading-reference") }</h1> }
        }
    };
    html! { <div class="page">{ content }</div> }
}

/// Fetches all the files side by side: search needs every one.
async fn load() -> Result<Rc<Library>, String> {
    let paths = Library::paths();
    let texts = browser::fetch_texts(&paths).await?;
    let read = |path: &str| paths.iter().position(|known| known == path).map(|index| texts[index].clone());
    Ok(Rc::new(Library::new(page_locale(), &|path| read(path).unwrap_or_default())))
}

#[derive(PartialEq, Properties)]
struct BrowserProps {
    library: Shared<Library>,
    rest: AttrValue,
}

#[component]
fn Browser(BrowserProps { library, rest }: &BrowserProps) -> Html {
    let address = rest.split('?').next().unwrap_or_default().to_owned();
    let entry = library.find(&address);
    let (query, onquery, links_followed) = use_query(address.clone());
    let heading = use_arrival(entry.map_or(site().text("reference/not-found"), |entry| &entry.title), links_followed);

    let is_searching = !query.trim().is_empty();
    let last_name = address.rsplit('/').next().unwrap_or_default();
    let found = library.search(if is_searching || entry.is_some() { &query } else { last_name });
    let onsubmit = found.first().filter(|_| is_searching).map(|best| {
        let there = searching(&best.address, "");
        Callback::from(move |()| there.go())
    });
    let status = if is_searching { search::count(found.len()) } else { String::new() };
    let content = match entry {
        _ if is_searching => search::results(library, &query, &found, &heading),
        Some(entry) => article(library, entry, &heading),
        None => html! {
            <>
                <h1 ref={&heading} tabindex="-1">{ site().text("reference/not-found") }</h1>
                <p class="reference-lead">{ site().text("reference/no-entry") }</p>
                { search::list(library, &found) }
            </>
        },
    };
    html! {
        <div class="reference">
            { navigation::sections(library, entry.filter(|_| !is_searching)) }
            <div class="reference-main">
                <SearchBox {query} {onquery} {onsubmit} {status} />
                { content }
            </div>
        </div>
    }
}

fn article(library: &Library, entry: &Entry, heading: &NodeRef) -> Html {
    html! {
        <article class="reference-article" key={entry.address.as_str()}>
            <header>
                { navigation::trail(library, entry) }
                <h1 ref={heading} tabindex="-1">{ blocks::title(entry) }</h1>
            </header>
            { for library.page(entry).into_iter().map(blocks::block) }
            { navigation::neighbours(library, entry) }
        </article>
    }
}

fn searching(address: &str, query: &str) -> Route {
    let search = if query.is_empty() { String::new() } else { ["?q=", &encode(query)].concat() };
    Route::new(View::Reference, [address, &search].concat())
}

/// The search text, which is kept in the address, and the number of links followed. Each link brings its own text.
#[hook]
fn use_query(address: String) -> (AttrValue, Callback<String>, u32) {
    let in_address = || AttrValue::from(parameter(&browser::fragment(), "q").unwrap_or_default());
    let state = use_state(|| (in_address(), 0));
    let (query, links_followed) = (*state).clone();
    let setter = state.setter();
    use_window_events(&["hashchange"], move |_| setter.set((in_address(), links_followed + 1)));
    let onquery = move |text: String| {
        searching(&address, &text).replace();
        state.set((text.into(), links_followed));
    };
    (query, onquery.into(), links_followed)
}

/// Names the tab after the entry and, when a link has led to it, moves to its heading.
#[hook]
fn use_arrival(title: &str, links_followed: u32) -> NodeRef {
    let heading = use_node_ref();
    let node = heading.clone();
    use_effect_with((title.to_owned(), links_followed), move |(title, links_followed)| {
        window().document().iter().for_each(|document| document.set_title(&format!("{title} · Barrier Lab")));
        if *links_followed > 0 {
            browser::start_at(node.cast());
        }
    });
    heading
}

fn href(address: &str) -> String {
    Route::new(View::Reference, address).fragment()
}
