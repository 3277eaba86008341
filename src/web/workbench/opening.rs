//! What an address of the playground opens.

use std::cell::RefCell;

use super::draft::Draft;
use super::drafts;
use super::file_form::FileForm;
use crate::web::playground::OPENING;
use crate::web::query::parameter;
use crate::web::route::{Route, View};
use crate::web::share::link::{Link, LinkError, Moment};
use crate::web::share::unpack;
use crate::web::words::site;

thread_local! {
    /// The draft that this tab had open last. It comes before a newer one from another tab.
    static OWN_DRAFT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Where the text on screen is kept.
#[derive(Clone, PartialEq)]
pub enum Source {
    Example,
    Link(Link),
    Draft(String),
}

impl Source {
    pub fn route(&self, moment: &Moment) -> Route {
        let rest = match self {
            Self::Example => format!("?example{}", moment.write()),
            Self::Link(link) => link.write(moment),
            Self::Draft(id) => format!("?draft={id}{}", moment.write()),
        };
        Route::new(View::Playground, rest)
    }

    /// Its name in `web::kept`.
    pub fn key(&self) -> String {
        self.route(&Moment::default()).fragment()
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

pub struct Opened {
    pub source: Source,
    /// For a link or the example, what its draft would hold.
    pub draft: Draft,
    pub moment: Moment,
    /// Why this is not what the address asked for.
    pub problem: Option<&'static str>,
}

/// Always opens something: when the address fails, the user's own work or the example.
pub async fn open(rest: &str) -> Opened {
    match asked_for(rest).await {
        Ok(Some(opened)) => opened,
        outcome => Opened { problem: outcome.err(), ..own_work().await },
    }
}

async fn asked_for(rest: &str) -> Result<Option<Opened>, &'static str> {
    let moment = Moment::read(rest);
    if let Some(link) = Link::read(rest).map_err(LinkError::message)? {
        let (text, starter) = unpack(&link).await.map_err(LinkError::message)?;
        let draft = Draft { text: text.into(), starter: starter.map(Into::into), ..Draft::default() };
        return Ok(Some(Opened { source: Source::Link(link), draft, moment, problem: None }));
    }
    if let Some(id) = parameter(rest, "draft") {
        return from_draft(id, moment).await.map(Some).ok_or(site().text("workbench/missing-draft"));
    }
    Ok(parameter(rest, "example").map(|_| example(moment)))
}

async fn own_work() -> Opened {
    let own = OWN_DRAFT.with_borrow(Clone::clone).filter(|id| drafts::peek(id).is_some());
    let opened = match own.or_else(|| Some(drafts::all().into_iter().next()?.0)) {
        Some(id) => from_draft(id, Moment::default()).await,
        None => None,
    };
    opened.unwrap_or_else(|| example(Moment::default()))
}

async fn from_draft(id: String, moment: Moment) -> Option<Opened> {
    Some(Opened { draft: drafts::load(&id).await?, source: Source::Draft(id), moment, problem: None })
}

fn example(moment: Moment) -> Opened {
    let (text, step) = OPENING;
    let moment = Moment { step: moment.step.or(Some(step)), ..moment };
    Opened { source: Source::Example, draft: Draft { text: text.into(), ..Draft::default() }, moment, problem: None }
}

/// The address of a draft.
pub fn draft_route(id: &str) -> Route {
    Source::Draft(id.to_owned()).route(&Moment::default())
}

/// Opens a file beside the draft on screen: as a new draft, unless one holds just this file already.
pub async fn open_file(text: String, file: FileForm) {
    for (id, _) in drafts::all().into_iter().filter(|(_, draft)| draft.file.as_ref() == Some(&file)) {
        if drafts::load(&id).await.is_some_and(|draft| *draft.text == text) {
            return draft_route(&id).go();
        }
    }
    let draft = Draft { edited: drafts::edited_after(0), text: text.into(), file: Some(file), ..Draft::default() };
    let id = drafts::new_id();
    // If storage refuses it, its keeper tries again and says so.
    drafts::save(&id, draft, Default::default());
    draft_route(&id).go();
}
