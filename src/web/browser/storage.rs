//! Local storage, which a browser may block or fill. Keys get the product's prefix, since sites share an origin.

use super::{host, settled, window};
use crate::d3d12::choices;

const PREFIX: &str = "barrier-lab.";

choices! {
    /// Why a value could not be kept.
    pub enum StorageError {
        Blocked = "blocked",
        Full = "full",
    }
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

/// The `_large` functions use IndexedDB, which has far more room but takes time.
pub async fn get_large(key: &str) -> Option<String> {
    settled(host::read_large(key)).await.ok()?.as_string()
}

pub async fn set_large(key: &str, value: &str) -> Result<(), StorageError> {
    settled(host::write_large(key, Some(value))).await.map(drop).map_err(|_| StorageError::Full)
}

pub fn remove_large(key: &str) {
    let removal = host::write_large(key, None);
    // A text that stays behind does no harm, since nothing points to it.
    wasm_bindgen_futures::spawn_local(async move { drop(settled(removal).await) });
}

/// The stored keys that start with `start`.
pub fn keys(start: &str) -> Vec<String> {
    let Some(storage) = local() else { return Vec::new() };
    let stored = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    stored.filter_map(|key| key.strip_prefix(PREFIX).filter(|key| key.starts_with(start)).map(str::to_owned)).collect()
}
