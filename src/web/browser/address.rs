//! The fragment of the site's address, and the entries of the history. Embeds never touch their host's.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo_timers::callback::Timeout;
use js_sys::{Date, Math};

use super::window;

/// Safari refuses more than 100 changes of the address in 10 seconds. A burst, and then one each interval, make 90.
const BURST: f64 = 40.0;
const INTERVAL_MS: u32 = 200;
/// A longer address is slow to write, and waits until changes pause.
const LONGEST_WRITTEN_AT_ONCE: usize = 20_000;

/// One place that Back and Forward can return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

#[derive(Default)]
struct Writer {
    /// What an entry's address should say, where it does not yet.
    unwritten: BTreeMap<Entry, String>,
    /// When the writes so far would have ended, had each waited for its interval.
    busy_until: f64,
    timer: Option<Timeout>,
}

thread_local! {
    static WRITER: RefCell<Writer> = RefCell::default();
}

impl Entry {
    pub fn current() -> Self {
        let known = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_f64());
        known.map(|id| Self(id as u64)).unwrap_or_else(|| {
            let entry = Self((Math::random() * (1_u64 << 50) as f64) as u64);
            entry.write(None);
            entry
        })
    }

    /// Rewrites the entry's fragment: now if the browser allows, or else soon or when the user returns to it.
    /// Either way, `fragment` has it from now on.
    pub fn replace_fragment(self, new: &str) {
        let busy_ms = WRITER.with_borrow_mut(|writer| {
            writer.unwritten.insert(self, new.to_owned());
            writer.busy_until - Date::now()
        });
        if busy_ms < BURST * f64::from(INTERVAL_MS) && new.len() <= LONGEST_WRITTEN_AT_ONCE {
            write_address();
        } else {
            WRITER.with_borrow_mut(|writer| writer.timer = Some(Timeout::new(INTERVAL_MS, write_address)));
        }
    }

    fn write(self, fragment: Option<&str>) -> bool {
        WRITER
            .with_borrow_mut(|writer| writer.busy_until = writer.busy_until.max(Date::now()) + f64::from(INTERVAL_MS));
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&(self.0 as f64).into(), "", fragment))
            .is_ok()
    }
}

/// Brings the address bar up to date with `fragment`.
pub fn write_address() {
    let entry = Entry::current();
    if let Some(new) = WRITER.with_borrow_mut(|writer| writer.unwritten.remove(&entry))
        && !entry.write(Some(&new))
    {
        WRITER.with_borrow_mut(|writer| writer.unwritten.insert(entry, new));
    }
}

pub fn fragment() -> String {
    let entry = Entry::current();
    let unwritten = WRITER.with_borrow(|writer| writer.unwritten.get(&entry).cloned());
    unwritten.unwrap_or_else(|| window().location().hash().unwrap_or_default())
}

pub fn push_fragment(fragment: &str) {
    write_address();
    // A refusal leaves the page where it is, which is all that could be done about it.
    window().location().set_hash(fragment).ok();
}
