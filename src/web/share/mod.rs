//! Links that hold a scenario. The browser does the compression, which costs no download.

pub mod link;

use js_sys::Uint8Array;
use yew::prelude::*;

use super::browser;
use super::session::Session;
use crate::document::Action;
use link::{Link, LinkError, MAX_TEXT, Moment, Payload};

/// The text of a link, and the exercise that it answers.
pub async fn unpack(link: &Link) -> Result<(String, Option<String>), LinkError> {
    let starter = match &link.starter {
        Some(starter) => Some(text_in(starter).await?),
        None => None,
    };
    Ok((text_in(&link.scenario).await?, starter))
}

/// Inflating stops at the limit.
async fn text_in(payload: &Payload) -> Result<String, LinkError> {
    match payload {
        Payload::Plain(text) => Ok(text.clone()),
        Payload::Deflated(bytes) => {
            let inflated = browser::settled(browser::inflate(bytes, MAX_TEXT)).await.map_err(|_| LinkError::Damaged)?;
            link::text_of(Uint8Array::new(&inflated).to_vec())
        }
    }
}

impl Moment {
    pub fn of(session: &Session) -> Self {
        Self { step: Some(session.step()), view: session.selection().view }
    }
}

impl Session {
    /// What the moment leaves open stays as it is.
    pub fn at_moment(mut self, Moment { step, view }: Moment) -> Self {
        view.map(Action::Show).into_iter().chain(step.map(Action::GoTo)).for_each(|action| self.document.apply(action));
        self
    }
}

/// The session's text, copied only when it changes.
#[hook]
pub fn use_text(session: &Session) -> AttrValue {
    (*use_memo(session.revision(), |_| AttrValue::from(session.text().to_owned()))).clone()
}

/// The link to what a session shows.
#[hook]
pub fn use_link(session: &Session) -> Result<Link, LinkError> {
    let text = use_text(session);
    let scenario = use_payload(text);
    let starter = session.starter().filter(|starter| **starter != *session.text());
    let payload = use_payload(starter.clone().map(AttrValue::from).unwrap_or_default());
    Ok(Link { scenario: scenario?, starter: starter.and(Some(payload)).transpose()? })
}

/// It is plain for the moment that compressing takes, so a link is never missing or stale.
#[hook]
fn use_payload(text: AttrValue) -> Result<Payload, LinkError> {
    let fits = text.len() <= MAX_TEXT;
    let is_worth_it = fits && !text.is_empty();
    let deflated = super::ui::use_future(text.clone(), move |text| async move {
        let bytes = browser::settled(is_worth_it.then(|| browser::deflate(&text))?).await.ok()?;
        Some(Uint8Array::new(&bytes).to_vec())
    });
    match deflated.flatten() {
        Some(bytes) => Ok(Payload::Deflated(bytes)),
        None if fits => Ok(Payload::Plain(text.to_string())),
        None => Err(LinkError::TooLarge),
    }
}
