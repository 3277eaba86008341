//! Browser plumbing. It behaves alike in the site, in an embed from another origin and in the single-file build.

#[cfg(feature = "site")]
mod address;
mod host;
#[cfg(feature = "site")]
mod place;
#[cfg(feature = "site")]
pub mod storage;

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

#[cfg(feature = "site")]
pub use address::{Entry, fragment, push_fragment, write_address};
pub use host::{
    deflate, download, download_bytes, download_png, dragged_files, inflate, move_focus, place_popup, scroll_page_to,
    scroll_within, site_url,
};
#[cfg(feature = "site")]
pub use place::{is_revisit, keep_places, start_at};

/// Hands the message of a panic to the script, which shows it once the instance has trapped.
pub fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| host::note_panic(&panic.to_string())));
}

/// A content file by its path below `static/`, such as `lessons/index.md`. The error names the cause.
pub async fn fetch_text(path: &str) -> Result<String, String> {
    settled(host::fetch_text(path)).await.map(|text| text.as_string().unwrap_or_default())
}

/// Several of them, side by side.
pub async fn fetch_texts(paths: &[String]) -> Result<Vec<String>, String> {
    let requests: Array = paths.iter().map(|path| host::fetch_text(path)).collect();
    let texts = Array::from(&settled(Promise::all(&requests)).await?);
    Ok(texts.iter().map(|text| text.as_string().unwrap_or_default()).collect())
}

/// The exports of `static/js/editor.js`, fetched on the first call.
pub async fn import_editor() -> Result<JsValue, String> {
    settled(host::import_editor()).await
}

/// A file's text, by its byte order mark or else as UTF-8. Bytes that are neither are replaced.
pub async fn read_text(file: &web_sys::Blob) -> Result<String, String> {
    settled(host::read_text(file)).await.map(|text| text.as_string().unwrap_or_default())
}

pub async fn copy_text(text: &str) -> Result<(), String> {
    settled(host::copy_text(text)).await.map(drop)
}

/// Awaits a promise that rejects with an `Error`, keeping its message.
pub async fn settled(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(|error| error.unchecked_into::<js_sys::Error>().message().into())
}

pub fn window() -> web_sys::Window {
    web_sys::window().expect("the page has a window")
}
