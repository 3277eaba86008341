//! The examples menu. `static/examples/index.tsv` lists a group, file, opening step, title and summary on each line.

use crate::web::browser;
use crate::web::prelude::*;

const INDEX: &str = include_str!("../../../static/examples/index.tsv");

/// What a first visit shows, and at which step.
pub const OPENING: (&str, u32) = (include_str!("../../../static/examples/shadow-map.d3ds"), 6);

#[component]
pub fn ExamplesMenu() -> Html {
    let failure = use_state(|| None::<String>);
    let (mut items, mut last_group) = (Vec::new(), "");
    for row in INDEX.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [group, file, step, title, summary] = row[..] else { continue };
        if std::mem::replace(&mut last_group, group) != group {
            items.push(MenuItem::heading(group));
        }
        let failure = failure.setter();
        let open = move |()| {
            let failure = failure.clone();
            wasm_bindgen_futures::spawn_local(async move {
                let text = browser::fetch_text(&format!("examples/{file}.d3ds")).await;
                failure.set(text.map(|text| Route::scenario(&text, step.parse().ok()).go()).err());
            });
        };
        items.push(MenuItem::new(title, open).detail(summary));
    }
    html! {
        <>
            <Menu label={site().text("playground/examples")} icon={Icon::Book} {items} />
            if let Some(cause) = &*failure { <Notice tone={Tone::Fault} alert=true>{ site().plain("playground/example-failed", &[("cause", &cause)]) }</Notice> }
        </>
    }
}
