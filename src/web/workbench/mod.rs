//! The site's playground page: the playground itself, with drafts, links, files and snippets round it.

mod desk;
mod drafts;
mod drafts_dialog;
mod embed_dialog;
mod file_menu;
mod files;
mod keeper;
mod opening;
mod share_dialog;
mod snippets;

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use yew::prelude::*;

use super::browser::{fragment, replace_fragment_now, window};
use super::route::{Route, View};
use desk::Desk;
use opening::Source;

/// It follows the address itself, because going to the same example again must open it afresh.
#[component]
pub fn Workbench() -> Html {
    let shown = use_state(|| None);
    let setter = shown.setter();
    use_effect_with((), move |()| {
        let visits = Rc::new(Cell::new(0_u32));
        let latest = visits.clone();
        let show = move |route: Route| {
            let visit = latest.get() + 1;
            latest.set(visit);
            if route.view != View::Playground {
                return;
            }
            let (latest, setter) = (latest.clone(), setter.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let opened = opening::open(&route.rest).await;
                if latest.get() != visit {
                    return;
                }
                // From now on this entry of the history means this text, whatever is edited later.
                if opened.source != Source::Example && opened.problem.is_none() {
                    replace_fragment_now(&opened.source.route(&opened.moment).fragment());
                }
                setter.set(Some((visit, Rc::new(opened))));
            });
        };
        let route = Route::parse(&fragment());
        show(keeper::left_at().filter(|_| route.rest.is_empty()).unwrap_or(route));
        let listener = EventListener::new(&window(), "hashchange", move |_| show(Route::parse(&fragment())));
        move || {
            drop(listener);
            visits.set(0);
        }
    });
    html! {
        <>
            <h1 class="visually-hidden">{ "Playground" }</h1>
            { for shown.iter().map(|(visit, opened)| html! { <Desk key={*visit} opened={opened.clone()} /> }) }
        </>
    }
}
