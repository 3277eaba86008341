//! Predictions, and how the text does as an answer to an exercise.

use std::rc::Rc;

use super::{Document, with_plain_line_ends};
use crate::course::{Mark, Question, Starter};
use crate::simulate::Prediction;
use crate::syntax::Span;

/// A loop can ask hundreds of questions.
const OUTCOMES_SHOWN: usize = 3;

pub struct Quiz {
    /// The last few that were answered, each with the reader's choice.
    pub answered: Vec<(Question, Option<usize>)>,
    /// It hides the later steps.
    pub open: Option<Question>,
}

impl Document {
    /// The `exercise` block.
    pub fn exercise(&self) -> Option<Span> {
        self.scenario().exercise.as_ref().map(|exercise| exercise.span)
    }

    /// Has it start from another text than the one that it shows.
    pub fn start_from(&mut self, opened: &str) {
        self.opened = with_plain_line_ends(opened.into()).into();
        self.starter = self.read_starter(&self.opened);
    }

    /// The exercise that the text is judged against.
    pub fn starter(&self) -> Option<Rc<str>> {
        self.starter.is_some().then(|| self.opened.clone())
    }

    /// `None` unless the text is, or started as, an exercise.
    pub fn mark(&self) -> Option<Mark> {
        let draft = || self.exercise().and_then(|_| self.read_starter(self.text()));
        let starter = self.starter.clone().or_else(draft)?;
        Some(Mark { is_draft: self.starter.is_none(), ..starter.judge(&self.analysis) })
    }

    /// `None` if the text asks nothing.
    pub fn quiz(&self) -> Option<Quiz> {
        let (predictions, answers) = (&self.analysis.trace.predictions, &self.selection.answers);
        let question = |prediction| Question::new(self.scenario(), prediction);
        let answered = predictions.iter().zip(answers);
        let latest = answered.clone().skip(answered.len().saturating_sub(OUTCOMES_SHOWN));
        let answered = latest.map(|(prediction, &choice)| (question(prediction), choice)).collect();
        (!predictions.is_empty()).then(|| Quiz { answered, open: self.open_prediction().map(question) })
    }

    /// Whether a prediction hides the later steps.
    pub fn is_asking(&self) -> bool {
        self.open_prediction().is_some()
    }

    pub(super) fn read_starter(&self, text: &str) -> Option<Rc<Starter>> {
        Starter::read(text, self.limits, self.scenario().locale).map(Rc::new)
    }

    pub(super) fn open_prediction(&self) -> Option<&Prediction> {
        self.analysis.trace.predictions.get(self.selection.answers.len())
    }
}
