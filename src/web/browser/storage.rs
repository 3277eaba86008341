//! Local storage, which a browser may block or fill. Keys get the product's prefix, since sites share an origin.

use super::window;

const PREFIX: &str = "barrier-lab.";

/// Why a value could not be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageError {
    Blocked,
    Full,
}

fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

pub fn get(key: &str) -> Option<String> {
    local()?.get_item(&format!("{PREFIX}{key}")).ok().flatten()
}

pub fn set(key: &str, value: &str) -> Result<(), StorageError> {
    local().ok_or(StorageError::Blocked)?.set_item(&format!("{PREFIX}{key}"), value).map_err(|_| StorageError::Full)
}

pub fn remove(key: &str) {
    if let Some(storage) = local() {
        storage.remove_item(&format!("{PREFIX}{key}")).ok();
    }
}

/// The stored keys that start with `start`.
pub fn keys(start: &str) -> Vec<String> {
    let Some(storage) = local() else { return Vec::new() };
    let stored = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    stored.filter_map(|key| key.strip_prefix(PREFIX).filter(|key| key.starts_with(start)).map(str::to_owned)).collect()
}
