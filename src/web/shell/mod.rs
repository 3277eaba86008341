//! The frame round the five views.

mod theme;

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::{Element, HtmlElement};

use super::browser::{self, window};
use super::compose::ComposeView;
use super::explain::ExplainView;
use super::learn::LearnView;
use super::reference::ReferenceView;
use super::route::View;
use super::workbench::Workbench;
use crate::d3d12::Choice;
use crate::web::prelude::*;
use theme::ThemeMenu;

#[wasm_bindgen(js_name = mountSite)]
pub fn mount_site(root: Element) {
    browser::keep_places();
    yew::Renderer::<Shell>::with_root(root).render();
}

#[component]
fn Shell() -> Html {
    let route = use_route();
    let main = use_node_ref();
    use_effect_with(route.view, |view| {
        if let Some(document) = window().document() {
            document.set_title(&format!("{} · Barrier Lab", site().name("shell/", *view)));
        }
        browser::start_at(None);
    });
    let skip = {
        let main = main.clone();
        move |()| drop(main.cast::<HtmlElement>().map(|main| main.focus()))
    };

    let link = |&view: &View| {
        let current = (view == route.view).then_some("page");
        html! { <a href={Route::new(view, "").fragment()} aria-current={current}>{ site().name("shell/", view) }</a> }
    };
    let rest = AttrValue::from(route.rest.clone());
    let view = match route.view {
        View::Playground => html! { <Workbench /> },
        View::Compose => html! { <ComposeView {rest} /> },
        View::Explain => html! { <ExplainView {rest} /> },
        View::Learn => html! { <LearnView {rest} /> },
        View::Reference => html! { <ReferenceView {rest} /> },
    };
    html! {
        <div class={classes!("shell", (route.view == View::Playground).then_some("fills-window"))} lang={page_locale().name()}>
            <header class="shell-header">
                <Button class="skip-link" label={site().text("shell/skip-to-content")} onclick={skip} />
                { wordmark() }
                <nav class="shell-nav" aria-label={site().text("shell/views")}>{ for View::ALL.iter().map(link) }</nav>
                <ThemeMenu />
            </header>
            <main class="shell-main" tabindex="-1" ref={main}>{ view }</main>
        </div>
    }
}

/// The route in the address, following links and the Back and Forward buttons.
#[hook]
fn use_route() -> Route {
    let current = || Route::parse(&browser::fragment());
    let route = use_state(current);
    let setter = route.setter();
    use_window_events(&["hashchange"], move |_| setter.set(current()));
    (*route).clone()
}

/// A written state, a barrier and a read state.
fn wordmark() -> Html {
    html! {
        <a class="wordmark" href={Route::new(View::Playground, "").fragment()}>
            <svg viewBox="0 0 24 20" aria-hidden="true">
                <rect class="tone-write" y="5" width="9" height="10" rx="2" />
                <rect x="10.75" width="2.5" height="20" rx="1.25" />
                <rect class="tone-read" x="15" y="5" width="9" height="10" rx="2" />
            </svg>
            { "Barrier Lab" }
        </a>
    }
}
