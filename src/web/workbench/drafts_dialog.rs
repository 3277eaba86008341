//! The list of drafts.

use std::collections::BTreeMap;

use js_sys::Date;
use wasm_bindgen::JsValue;

use super::draft::Draft;
use super::drafts;
use super::opening::draft_route;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DraftsDialogProps {
    /// The draft on screen.
    pub current: Option<String>,
    pub onclose: Callback<()>,
}

#[component]
pub fn DraftsDialog(props: &DraftsDialogProps) -> Html {
    let (listed, redraw) = (use_state(drafts::all), use_force_update());
    // They stay in the list until the dialog closes, so that a slip can be undone.
    let deleted = use_mut_ref(BTreeMap::<String, Draft>::new);

    let row = |(id, draft): &(String, Draft)| {
        let is_deleted = deleted.borrow().contains_key(id);
        let toggle = {
            let (id, deleted, redraw) = (id.clone(), deleted.clone(), redraw.clone());
            move |()| {
                let (id, deleted, redraw) = (id.clone(), deleted.clone(), redraw.clone());
                wasm_bindgen_futures::spawn_local(async move {
                    let restored = deleted.borrow_mut().remove(&id);
                    if let Some(draft) = restored {
                        drafts::save(&id, draft, Callback::noop());
                    } else {
                        let whole = drafts::load(&id).await.unwrap_or_default();
                        drafts::delete(&id);
                        deleted.borrow_mut().entry(id).or_insert(whole);
                    }
                    redraw.force_update();
                });
            }
        };
        let title = draft.title().unwrap_or_else(|| site().text("drafts/empty").into());
        let (key, icon) = if is_deleted { ("drafts/restore", Icon::Reset) } else { ("drafts/delete", Icon::Trash) };
        let label = site().sentence(key, &[("title", title.as_str().into())]).plain();
        html! {
            <li key={id.as_str()}>
                <div>
                    if is_deleted {
                        <del>{ title }</del>
                    } else {
                        <a href={draft_route(id).fragment()} onclick={props.onclose.reform(|_| ())}>{ title }</a>
                    }
                    <small class="muted">{ describe(draft) }</small>
                </div>
                if props.current.as_ref() == Some(id) {
                    <span class="badge tone-accent">{ site().text("drafts/open-now") }</span>
                } else {
                    <Button {label} {icon} icon_only=true kind={ButtonKind::Quiet} onclick={toggle} />
                }
            </li>
        }
    };
    html! {
        <Dialog title={site().text("drafts/title")} onclose={&props.onclose}>
            <p class="muted">{ site().text("drafts/lead") }</p>
            if !listed.is_empty() { <ul class="draft-list">{ for listed.iter().map(row) }</ul> }
        </Dialog>
    }
}

fn describe(draft: &Draft) -> String {
    let edited = Date::new(&JsValue::from_f64(draft.edited as f64)).to_locale_string("default", &JsValue::UNDEFINED);
    let lines = site().sentence("drafts/lines", &[("count", (draft.lines() as u64).into())]).plain();
    let file = draft.file.iter().map(|file| file.name.clone());
    file.chain([edited.into(), lines]).collect::<Vec<_>>().join(" · ")
}
