//! The one way in for the page, the embed and the command line: a text and a selection go in, plain data comes out.
//!
//! No answer borrows from the analysis or holds any of it, so answers and actions could cross to a worker.

mod action;
mod builder;
mod change;
mod compression;
mod exercise;
mod gds;
mod history;
mod pictures;
mod problems;
mod steps;
mod text;
mod whole;

use std::rc::{Rc, Weak};

pub use action::Action;
pub use builder::{Changeable, DraftChange, SettingGroup};
pub use change::{Parked, with_plain_line_ends};
pub use gds::{GdsOperationSwitch, GdsPicture, GdsResult};
pub use history::{Direction, History, Origin};
pub use pictures::TimelinePicture;
pub use problems::{Listed, ProblemId};
pub use steps::{ChangedState, StateRow};
pub use text::Highlight;
pub use whole::Fixed;

pub use crate::fix::{Fix, Goal};
pub use crate::simulate::StatusKind;
pub use crate::simulate::gds::{Delays, EventId};

use crate::course::Starter;
use crate::figure::timeline::Options;
use crate::figure::{self, View};
use crate::finding::{Limits, Subject};
use crate::locale::Locale;
use crate::scenario::Scenario;
use crate::simulate::{self, Analysis};
use crate::syntax::{Edit, Lines, Span};
use crate::wording::{Catalogue, Wording};

static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/document.txt")]);

/// A clone shares the analysis and the history.
#[derive(Clone)]
pub struct Document {
    analysis: Rc<Analysis>,
    limits: Limits,
    /// The text as it was opened: what an exercise starts from, and what Reset returns to.
    opened: Rc<str>,
    starter: Option<Rc<Starter>>,
    history: Rc<History>,
    /// The edits that made this text, and the text that they were made to.
    last_change: Option<(Revision, Rc<[Edit]>)>,
    selection: Selection,
}

/// Where the reader is, and what they have picked.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    /// The last step that has run. 0 is the moment before the first.
    pub step: u32,
    /// Where the user put the editor's cursor, until they go to a step in another way.
    pub cursor: Option<u32>,
    /// The subresources that the inspector is about, if the user picked some.
    pub subject: Option<Subject>,
    /// What the compression pictures showed when a control changed the text. They stay on it for this step.
    held: Option<Subject>,
    /// The picture that the user chose; otherwise the inspector follows the step.
    pub view: Option<View>,
    /// The timeline's open lanes and folded passes.
    pub lanes: Options,
    /// The choice for each prediction that has been answered; `None` where the reader asked to be told.
    pub answers: Vec<Option<usize>>,
    pub hints_shown: usize,
    pub revealed: Option<Reveal>,
    reveals: u32,
}

/// A request to show a piece of text.
#[derive(Clone, Copy, PartialEq)]
pub struct Reveal {
    pub span: Span,
    /// The reader asked for the text itself, so the page scrolls to it too.
    pub moves_page: bool,
    /// Tells it from an earlier request for the same text.
    serial: u32,
}

/// Equal only for the same analysis, and so for the same text.
#[derive(Clone)]
pub struct Revision(Weak<Analysis>);

impl Document {
    /// It stops on the first problem, or else on the last command.
    pub fn open(text: String, limits: Limits, locale: Locale) -> Self {
        let mut document = Self::of(simulate::analyze(text, limits), limits, locale);
        document.opened = document.text().into();
        document.starter = document.exercise().and_then(|_| document.read_starter(document.text()));
        document.go_to(figure::notable_step(&document.analysis));
        document
    }

    /// For its problems alone. It has no steps, and so needs far less time and memory.
    pub fn check(text: String, limits: Limits, locale: Locale) -> Self {
        Self::of(simulate::check(text, limits), limits, locale)
    }

    fn of(mut analysis: Analysis, limits: Limits, locale: Locale) -> Self {
        analysis.scenario.locale = locale;
        let (opened, starter, history, last_change, selection) = Default::default();
        Self { analysis: Rc::new(analysis), limits, opened, starter, history, last_change, selection }
    }

    pub fn text(&self) -> &str {
        &self.scenario().text
    }

    pub fn lines(&self) -> &Lines {
        self.scenario().lines()
    }

    pub fn opened(&self) -> &Rc<str> {
        &self.opened
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn revision(&self) -> Revision {
        Revision(Rc::downgrade(&self.analysis))
    }

    /// A catalogue in the document's language.
    pub fn words(&self, catalogue: &'static Catalogue) -> Wording<'static> {
        catalogue.of(self.scenario().locale)
    }

    fn scenario(&self) -> &Scenario {
        &self.analysis.scenario
    }

    /// Another text, with the same limits and language.
    fn analyze(&self, text: String) -> Rc<Analysis> {
        Self::of(simulate::analyze(text, self.limits), self.limits, self.scenario().locale).analysis
    }

    fn wording(&self) -> Wording<'_> {
        Wording::new(self.scenario())
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// The same analysis is the same text and history, so no comparison reads them.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.analysis, &other.analysis) && self.selection == other.selection
    }
}
