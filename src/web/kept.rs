//! What a view leaves behind for when the reader comes back to it. It lasts as long as the page, and is never stored.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;

use yew::prelude::*;

thread_local! {
    static KEPT: RefCell<BTreeMap<String, Box<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
}

/// An embed has no views to leave, and its build leaves this out.
pub fn remember<T: 'static>(key: &str, value: T) {
    if cfg!(feature = "site") {
        KEPT.with_borrow_mut(|kept| kept.insert(key.to_owned(), Box::new(value)));
    }
}

pub fn recall<T: Clone + 'static>(key: &str) -> Option<T> {
    KEPT.with_borrow(|kept| kept.get(key)?.downcast_ref().cloned())
}

/// Drops all that is kept under the keys with this start.
pub fn forget(start: &str) {
    KEPT.with_borrow_mut(|kept| kept.retain(|key, _| !key.starts_with(start)));
}

/// State that a component with the same key finds again: its value, and the callback that sets it.
#[hook]
pub fn use_kept<T, Initial>(key: String, initial: Initial) -> (T, Callback<T>)
where
    T: Clone + 'static,
    Initial: FnOnce() -> T,
{
    let redraw = use_force_update();
    let value = recall(&key).unwrap_or_else(initial);
    let set = move |value| {
        remember(&key, value);
        redraw.force_update();
    };
    (value, set.into())
}

/// The start of the keys of all that is kept on a slide, and on a page.
pub const SLIDES: &str = "slide/";
pub const PAGES: &str = "page/";

/// The context of what a presentation shows.
#[derive(Clone, PartialEq)]
pub struct OnSlide;

/// The start of the keys for this page, or for its slides.
#[cfg(feature = "site")]
#[hook]
pub fn use_scope() -> std::rc::Rc<String> {
    let start = if use_context::<OnSlide>().is_some() { SLIDES } else { PAGES };
    use_memo((), |()| [start, super::browser::fragment().split('?').next().unwrap_or_default(), "/"].concat())
}
