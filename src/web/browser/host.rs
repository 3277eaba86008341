//! Imports from the script that started this instance: see `static/js/runtime.js`.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, Event, FileList, KeyboardEvent};

#[wasm_bindgen(js_namespace = barrierLabHost)]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    pub fn note_panic(message: &str);

    #[wasm_bindgen(js_name = importEditor)]
    pub fn import_editor() -> Promise;

    #[wasm_bindgen(js_name = fetchText)]
    pub fn fetch_text(path: &str) -> Promise;

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> Promise;

    /// Resolves to the text as a zlib stream.
    pub fn deflate(text: &str) -> Promise;

    /// Resolves to the bytes in a zlib stream, stopping soon after there are more than `limit`.
    pub fn inflate(bytes: &[u8], limit: usize) -> Promise;

    /// The address of the site, without a fragment.
    #[wasm_bindgen(js_name = siteUrl)]
    pub fn site_url() -> String;

    /// Hands the user a text file.
    pub fn download(name: &str, media_type: &str, content: &str);

    #[wasm_bindgen(js_name = download)]
    pub fn download_bytes(name: &str, media_type: &str, content: &[u8]);

    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(file: &Blob) -> Promise;

    #[wasm_bindgen(js_name = readLarge)]
    pub fn read_large(key: &str) -> Promise;

    /// Without a text, removes the key.
    #[wasm_bindgen(js_name = writeLarge)]
    pub fn write_large(key: &str, text: Option<&str>) -> Promise;

    /// Hands the user a PNG of an SVG picture.
    #[wasm_bindgen(js_name = downloadPng)]
    pub fn download_png(name: &str, svg: &str) -> Promise;

    /// The files of a drag event, if files are what is dragged. The list is empty until they are dropped.
    #[wasm_bindgen(js_name = draggedFiles)]
    pub fn dragged_files(event: &Event) -> Option<FileList>;

    /// Puts an open popover beside its anchor, on screen.
    #[wasm_bindgen(js_name = placePopup)]
    pub fn place_popup(popup: &Element, anchor: &Element);

    /// Brings an element to the middle of `scroller` if it is out of view there. The page stays where it is.
    #[wasm_bindgen(js_name = scrollWithin)]
    pub fn scroll_within(scroller: &Element, element: &Element);

    /// Scrolls the page no more than it takes to show the element.
    #[wasm_bindgen(js_name = scrollPageTo)]
    pub fn scroll_page_to(element: &Element);

    /// Moves the focus among the matching elements of `group` on an arrow, Home or End key, and says to which.
    #[wasm_bindgen(js_name = moveFocus)]
    pub fn move_focus(event: &KeyboardEvent, group: &Element, selector: &str) -> Option<usize>;
}
