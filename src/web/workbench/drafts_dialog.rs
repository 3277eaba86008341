//! The list of drafts.

use js_sys::Date;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::drafts::{self, Draft};
use super::opening::draft_route;
use crate::web::ui::{Button, ButtonKind, Dialog, Icon};

#[derive(PartialEq, Properties)]
pub struct DraftsDialogProps {
    /// The draft on screen.
    pub current: Option<String>,
    pub onclose: Callback<()>,
}

#[component]
pub fn DraftsDialog(props: &DraftsDialogProps) -> Html {
    let listed = use_state(drafts::all);
    // They stay in the list until the dialog closes, so that a slip can be undone.
    let deleted = use_state(Vec::<String>::new);

    let row = |draft: &Draft| {
        let is_deleted = deleted.contains(&draft.id);
        let toggle = {
            let (draft, deleted) = (draft.clone(), deleted.clone());
            move |()| {
                let mut ids = (*deleted).clone();
                if is_deleted {
                    drafts::save(&draft.id, &draft.text, draft.starter.as_deref());
                    ids.retain(|id| *id != draft.id);
                } else {
                    drafts::delete(&draft.id);
                    ids.push(draft.id.clone());
                }
                deleted.set(ids);
            }
        };
        let (verb, icon) = if is_deleted { ("Restore", Icon::Reset) } else { ("Delete", Icon::Trash) };
        html! {
            <li key={draft.id.as_str()}>
                <div>
                    if is_deleted {
                        <del>{ draft.title() }</del>
                    } else {
                        <a href={draft_route(&draft.id).fragment()} onclick={props.onclose.reform(|_| ())}>{ draft.title() }</a>
                    }
                    <small class="muted">{ describe(draft) }</small>
                </div>
                if props.current.as_ref() == Some(&draft.id) {
                    <span class="badge tone-accent">{ "Open now" }</span>
                } else {
                    <Button label={format!("{verb} {}", draft.title())} {icon} icon_only=true kind={ButtonKind::Quiet} onclick={toggle} />
                }
            </li>
        }
    };
    html! {
        <Dialog title="Drafts" onclose={&props.onclose}>
            <p class="muted">{ "Whatever you edit is kept here, in this browser only." }</p>
            if !listed.is_empty() { <ul class="draft-list">{ for listed.iter().map(row) }</ul> }
        </Dialog>
    }
}

fn describe(draft: &Draft) -> String {
    let edited = Date::new(&JsValue::from_f64(draft.edited as f64)).to_locale_string("default", &JsValue::UNDEFINED);
    let lines = draft.text.lines().count();
    format!("{} · {lines} {}", String::from(edited), if lines == 1 { "line" } else { "lines" })
}
