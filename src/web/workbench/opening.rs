//! What an address of the playground opens.

use std::cell::RefCell;

use yew::AttrValue;

use super::drafts::{self, Draft};
use crate::web::playground::OPENING;
use crate::web::route::{Route, View, parameter};
use crate::web::share::link::{LinkError, Moment, Payload};
use crate::web::share::unpack;

const MISSING_DRAFT: &str = "This address names a draft that is not in this browser. To pass a scenario on, use Share, which puts it in the link.";

thread_local! {
    /// The draft that this tab had open last. It comes before a newer one from another tab.
    static OWN_DRAFT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Where the text on screen is kept.
#[derive(Clone, PartialEq)]
pub enum Source {
    Example,
    Link(Payload),
    Draft(String),
}

impl Source {
    pub fn route(&self, moment: &Moment) -> Route {
        let rest = match self {
            Self::Example => format!("?example{}", moment.write()),
            Self::Link(payload) => payload.write(moment),
            Self::Draft(id) => format!("?draft={id}{}", moment.write()),
        };
        Route::new(View::Playground, rest)
    }

    pub fn draft(&self) -> Option<&str> {
        match self {
            Self::Draft(id) => Some(id),
            Self::Example | Self::Link(_) => None,
        }
    }

    pub fn remember(&self) {
        if let Some(id) = self.draft() {
            OWN_DRAFT.set(Some(id.to_owned()));
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Opened {
    pub source: Source,
    pub text: AttrValue,
    /// The exercise that a draft is an answer to.
    pub starter: Option<String>,
    pub moment: Moment,
    /// Why this is not what the address asked for.
    pub problem: Option<&'static str>,
}

/// Always opens something: when the address fails, the user's own work or the example.
pub async fn open(rest: &str) -> Opened {
    match asked_for(rest).await {
        Ok(Some(opened)) => opened,
        outcome => Opened { problem: outcome.err(), ..own_work() },
    }
}

async fn asked_for(rest: &str) -> Result<Option<Opened>, &'static str> {
    let moment = Moment::read(rest);
    if let Some(payload) = Payload::read(rest).map_err(LinkError::message)? {
        let text = unpack(payload.clone()).await.map_err(LinkError::message)?.into();
        return Ok(Some(Opened { source: Source::Link(payload), text, starter: None, moment, problem: None }));
    }
    if let Some(id) = parameter(rest, "draft") {
        return drafts::load(&id).map(|draft| Some(from_draft(draft, moment))).ok_or(MISSING_DRAFT);
    }
    Ok(parameter(rest, "example").map(|_| example(moment)))
}

fn own_work() -> Opened {
    let own = OWN_DRAFT.with_borrow(|id| drafts::load(id.as_ref()?));
    match own.or_else(|| drafts::all().into_iter().next()) {
        Some(draft) => from_draft(draft, Moment::default()),
        None => example(Moment::default()),
    }
}

fn from_draft(draft: Draft, moment: Moment) -> Opened {
    Opened { source: Source::Draft(draft.id), text: draft.text.into(), starter: draft.starter, moment, problem: None }
}

fn example(moment: Moment) -> Opened {
    let (text, step) = OPENING;
    let moment = Moment { step: moment.step.or(Some(step)), ..moment };
    Opened { source: Source::Example, text: AttrValue::Static(text), starter: None, moment, problem: None }
}

/// The address of a draft.
pub fn draft_route(id: &str) -> Route {
    Source::Draft(id.to_owned()).route(&Moment::default())
}

/// Opens `text` as a new draft, beside the one on screen.
pub fn open_as_draft(text: &str) {
    let id = drafts::new_id();
    drafts::save(&id, text, None);
    draft_route(&id).go();
}
