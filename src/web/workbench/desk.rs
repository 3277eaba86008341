//! The scenario on screen, with the toolbar items and notices that only the site has.

use std::rc::Rc;

use super::drafts_dialog::DraftsDialog;
use super::embed_dialog::EmbedDialog;
use super::file_menu::{Outcome, file_items};
use super::files::FileInlet;
use super::keeper::Keeper;
use super::share_dialog::ShareDialog;
use crate::web::browser::storage::StorageError;
use crate::web::explain::ExportButton;
use crate::web::learn::{CourseOffer, TeachMenu};
use crate::web::playground::Playground;
use crate::web::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Popup {
    Share,
    Embed,
    Drafts,
}

#[derive(PartialEq, Properties)]
pub struct DeskProps {
    pub session: SessionHandle,
    pub keeper: Rc<Keeper>,
    /// The ID of the draft that holds the text, once there is one.
    pub draft: Option<String>,
    pub failure: Option<StorageError>,
}

#[component]
pub fn Desk(DeskProps { session, keeper, draft, failure }: &DeskProps) -> Html {
    let (popup, outcome) = (use_state_eq(|| None), use_state_eq(|| None));
    use_effect_with(keeper.clone(), {
        let (popup, outcome) = (popup.setter(), outcome.setter());
        move |keeper| {
            popup.set(None);
            outcome.set(keeper.problem.map(|problem| Err(problem.to_owned())));
        }
    });
    let ontyped = use_callback(keeper.clone(), |text: String, keeper| keeper.keep_text(&text));
    let picker = use_node_ref();

    let show = |shown: Option<Popup>| {
        let popup = popup.setter();
        Callback::from(move |()| popup.set(shown))
    };
    let report = {
        let outcome = outcome.setter();
        Callback::from(move |new: Option<Outcome>| outcome.set(new))
    };
    let items = file_items(session, keeper.file(), &picker, show(Some(Popup::Drafts)), &report.reform(Some));
    let kind = ButtonKind::Quiet;
    let toolbar = html! {
        <div class="workbench-tools row">
            <Menu label={site().text("workbench/file")} {kind} {items} />
            <TeachMenu session={session.clone()} />
            <ExportButton session={session.clone()} />
            <Button label={site().text("workbench/share")} icon={Icon::Link} class="phone-icon" {kind} onclick={show(Some(Popup::Share))} />
            <Button label={site().text("workbench/embed")} icon={Icon::Code} class="phone-icon" {kind} onclick={show(Some(Popup::Embed))} />
        </div>
    };
    let (onclose, dismiss) = (show(None), report.reform(|()| None));
    html! {
        <div class="workbench">
            if let Some(failure) = *failure {
                <Notice tone={Tone::Warning} alert=true>{ site().name("workbench/storage-", failure) }</Notice>
            }
            { match &*outcome {
                Some(Ok(done)) => html! { <Notice icon={Icon::Check} onclose={dismiss}>{ *done }</Notice> },
                Some(Err(problem)) => html! { <Notice tone={Tone::Fault} alert=true onclose={dismiss}>{ problem }</Notice> },
                None => Html::default(),
            } }
            <Announcer text={outcome.as_ref().and_then(|outcome| outcome.clone().ok()).unwrap_or_default()} />
            <CourseOffer />
            <Playground session={session.clone()} visit={keeper.visit} {toolbar} {ontyped} />
            <FileInlet {picker} onproblem={report.reform(|problem| Some(Err(problem)))} />
            { match *popup {
                Some(Popup::Share) => html! { <ShareDialog session={session.clone()} {onclose} /> },
                Some(Popup::Embed) => html! { <EmbedDialog session={session.clone()} {onclose} /> },
                Some(Popup::Drafts) => html! { <DraftsDialog current={draft.clone()} {onclose} /> },
                None => Html::default(),
            } }
        </div>
    }
}
