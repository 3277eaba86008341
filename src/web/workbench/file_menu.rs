//! The items of the File menu.

use std::rc::Rc;

use web_sys::HtmlElement;

use super::file_form::FileForm;
use super::snippets;
use crate::d3d12::Choice;
use crate::figure::Theme;
use crate::web::browser::{self, window};
use crate::web::prelude::*;
use crate::web::share::link::Moment;

/// Fits the text column of a document or a slide.
const PICTURE_WIDTH: i32 = 960;

/// The outcome of the last thing that the user asked for.
pub type Outcome = Result<&'static str, String>;

pub fn file_items(
    session: &SessionHandle,
    file: FileForm,
    picker: &NodeRef,
    drafts: Callback<()>,
    report: &Callback<Outcome>,
) -> Vec<MenuItem> {
    let file = Rc::new(file);
    let item = |label: &'static str, icon, action: fn(&Session, &FileForm, Callback<Outcome>)| {
        let (session, file, report) = (session.clone(), file.clone(), report.clone());
        MenuItem::new(label, move |()| action(&session, &file, report.clone())).icon(icon)
    };
    let picker = picker.clone();
    vec![
        item(site().text("file/new"), Icon::Plus, |_, _, _| Route::scenario("", None).go()),
        MenuItem::new(site().text("file/open"), move |()| {
            _ = picker.cast::<HtmlElement>().map(|picker| picker.click())
        })
        .icon(Icon::Folder),
        MenuItem::new(site().text("file/drafts"), drafts).icon(Icon::File),
        MenuItem::heading(""),
        item(site().text("file/save-as-d3ds"), Icon::Download, |session, file, _| {
            // With a text type, a browser may add `.txt` to the name.
            browser::download_bytes(&file.name, "application/octet-stream", &file.bytes(session.text()))
        }),
        item(site().text("file/save-picture-as-svg"), Icon::Image, save_svg),
        item(site().text("file/save-picture-as-png"), Icon::Image, save_png),
        item(site().text("file/copy-as-markdown-block"), Icon::Copy, copy_markdown),
    ]
}

/// The picture that the inspector shows, or else the timeline, in the current theme.
fn picture(session: &Session, report: &Callback<Outcome>) -> Option<String> {
    let (framing, staging) = (session.cameras.framing.get(), session.cameras.staging.borrow().clone());
    let drawing = session.picture(session.shown_view(), framing, staging, PICTURE_WIDTH);
    if drawing.is_none() {
        report.emit(Err(site().text("file/no-picture").to_owned()));
    }
    drawing.map(|drawing| drawing.to_svg(shown_theme()))
}

fn save_svg(session: &Session, file: &FileForm, report: Callback<Outcome>) {
    if let Some(svg) = picture(session, &report) {
        browser::download(&file.name_with("svg"), "image/svg+xml", &svg);
    }
}

fn save_png(session: &Session, file: &FileForm, report: Callback<Outcome>) {
    let Some(svg) = picture(session, &report) else { return };
    let saving = browser::download_png(&file.name_with("png"), &svg);
    wasm_bindgen_futures::spawn_local(async move {
        if browser::settled(saving).await.is_err() {
            report.emit(Err(site().text("file/png-failed").to_owned()));
        }
    });
}

fn copy_markdown(session: &Session, _: &FileForm, report: Callback<Outcome>) {
    let block = snippets::markdown(&snippets::settings(&Moment::of(session)), session.text());
    wasm_bindgen_futures::spawn_local(async move {
        report.emit(browser::copy_text(&block).await.map(|()| site().text("file/copied")));
    });
}

fn shown_theme() -> Theme {
    let chosen = window().document().and_then(|document| document.document_element()?.get_attribute("data-theme"));
    let system_is_dark =
        || window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
    let system = || if system_is_dark() { Theme::Dark } else { Theme::Light };
    chosen.and_then(|name| Theme::from_name(&name)).unwrap_or_else(system)
}
