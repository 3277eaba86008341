//! Links that hold a scenario. The browser does the compression, which costs no download.

pub mod link;
mod moment;

use js_sys::Uint8Array;
use yew::prelude::*;

use super::browser;
use link::{LinkError, MAX_TEXT, Payload};
pub use moment::use_text;

/// The text that a payload stands for. Inflating stops at the limit.
pub async fn unpack(payload: Payload) -> Result<String, LinkError> {
    match payload {
        Payload::Plain(text) => Ok(text),
        Payload::Deflated(bytes) => {
            let inflated =
                browser::settled(browser::inflate(&bytes, MAX_TEXT)).await.map_err(|_| LinkError::Damaged)?;
            link::text_of(Uint8Array::new(&inflated).to_vec())
        }
    }
}

/// The payload for `text`. It is plain for the moment that compressing takes, so a link is never missing or stale.
#[hook]
pub fn use_payload(text: AttrValue) -> Result<Payload, LinkError> {
    let fits = text.len() <= MAX_TEXT;
    let deflated = super::ui::use_future(text.clone(), move |text| async move {
        let bytes = browser::settled(fits.then(|| browser::deflate(&text))?).await.ok()?;
        Some(Uint8Array::new(&bytes).to_vec())
    });
    match deflated.flatten() {
        Some(bytes) => Ok(Payload::Deflated(bytes)),
        None if fits => Ok(Payload::Plain(text.to_string())),
        None => Err(LinkError::TooLarge),
    }
}
