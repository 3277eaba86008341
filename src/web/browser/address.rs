//! The fragment of the site's address. Embeds never touch their host's.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::window;

/// Safari refuses more than 100 changes of the address in 30 seconds.
const REPLACE_DELAY_MS: u32 = 350;

thread_local! {
    static PENDING_REPLACEMENT: Cell<Option<Timeout>> = const { Cell::new(None) };
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn push_fragment(fragment: &str) {
    // A refusal leaves the page where it is, which is all that could be done about it.
    window().location().set_hash(fragment).ok();
}

/// Rewrites the fragment now, for the rare change that a reload must not miss.
pub fn replace_fragment_now(new: &str) {
    PENDING_REPLACEMENT.set(None);
    rewrite(new);
}

fn rewrite(new: &str) {
    window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(new))).ok();
}

/// Rewrites the fragment once calls have paused, unless the user has gone elsewhere by then.
pub fn replace_fragment(new: &str) {
    let (old, new) = (fragment(), new.to_owned());
    PENDING_REPLACEMENT.set(Some(Timeout::new(REPLACE_DELAY_MS, move || {
        if fragment() == old {
            rewrite(&new);
        }
    })));
}
