//! How far the page is scrolled in each entry of the history. A browser would restore that before the view is drawn.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, ResizeObserver};

use super::{Entry, window, write_address};

/// The page counts as complete once it has kept its size for this long.
const SETTLED_MS: u32 = 2000;

#[derive(Default)]
struct Places {
    shown: Option<Entry>,
    left: BTreeMap<Entry, f64>,
    /// Runs while the page grows back to its old size, unless the user takes over.
    restoring: Option<Timeout>,
}

thread_local! {
    static PLACES: RefCell<Places> = RefCell::default();
}

/// Whether Back or Forward led here.
pub fn is_revisit() -> bool {
    let entry = Entry::current();
    PLACES.with_borrow(|places| places.left.contains_key(&entry))
}

/// For a view that has just appeared: goes to its top, unless the reader is returning to a place in it.
pub fn start_at(heading: Option<HtmlElement>) {
    let scrolled = if is_revisit() { window().scroll_y().unwrap_or_default() } else { 0.0 };
    heading.map(|heading| heading.focus());
    window().scroll_to_with_x_and_y(0.0, scrolled);
}

/// Follows the history for as long as the page lasts.
pub fn keep_places() -> Option<()> {
    js_sys::Reflect::set(&window().history().ok()?.into(), &"scrollRestoration".into(), &"manual".into()).ok()?;
    PLACES.with_borrow_mut(|places| places.shown = Some(Entry::current()));
    let listen = |name, handler: fn()| {
        EventListener::new_with_options(&window(), name, EventListenerOptions::run_in_capture_phase(), move |_| {
            handler()
        })
        .forget();
    };
    listen("popstate", arrive);
    listen("hashchange", restore);
    listen("pagehide", write_address);
    for input in ["wheel", "pointerdown", "keydown"] {
        listen(input, stop_restoring);
    }
    let on_resize = Closure::<dyn Fn()>::new(restore).into_js_value();
    let body = window().document()?.body()?;
    ResizeObserver::new(on_resize.unchecked_ref()).ok()?.observe(&body);
    Some(())
}

fn arrive() {
    let entry = Entry::current();
    PLACES.with_borrow_mut(|places| {
        // A page that was still growing had not reached the place that is remembered.
        let was_settled = places.restoring.take().is_none();
        if let Some(last) = places.shown.replace(entry) {
            let scrolled = window().scroll_y().unwrap_or_default();
            let place = places.left.entry(last).or_insert(scrolled);
            if was_settled || can_reach(*place) {
                *place = scrolled;
            }
        }
        if places.left.contains_key(&entry) {
            places.restoring = Some(Timeout::new(SETTLED_MS, stop_restoring));
        }
    });
    write_address();
}

fn can_reach(place: f64) -> bool {
    let page = window().document().and_then(|document| document.document_element());
    page.is_some_and(|page| f64::from(page.scroll_height() - page.client_height()) >= place.floor())
}

fn restore() {
    PLACES.with_borrow_mut(|places| {
        if let (Some(_), Some(&place)) = (&places.restoring, places.shown.and_then(|entry| places.left.get(&entry))) {
            window().scroll_to_with_x_and_y(0.0, place);
            places.restoring = Some(Timeout::new(SETTLED_MS, stop_restoring));
        }
    });
}

fn stop_restoring() {
    PLACES.with_borrow_mut(|places| places.restoring = None);
}
