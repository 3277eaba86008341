//! Undo and redo of one text, whoever changed it.

use std::rc::Rc;

use crate::syntax::{Edit, Span};

const MOST_STEPS: usize = 1000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A key. Those at one place, up to a new line, are undone together.
    Typing,
    /// A paste, a fix or a menu: always a step of its own.
    Command,
}

/// Each step is the edits that take it back, so a long text is never copied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    undos: Vec<Rc<[Edit]>>,
    redos: Vec<Rc<[Edit]>>,
    /// Whether the last step is typing that more keys may join.
    is_open: bool,
}

impl History {
    /// Notes that `before` became `after`.
    pub fn record(&mut self, before: &str, after: &str, origin: Origin) {
        if before != after {
            self.record_edits(before, &[Edit::between(before, after)], origin);
        }
    }

    /// Notes that `edits` were applied to `before`.
    pub fn record_edits(&mut self, before: &str, edits: &[Edit], origin: Origin) {
        let joined = match (edits, self.undos.last().map(|undo| &**undo)) {
            ([typed], Some([undo])) if self.is_open && origin == Origin::Typing => join(before, undo, typed),
            _ => None,
        };
        self.redos.clear();
        self.is_open = origin == Origin::Typing;
        if joined.is_some() {
            self.undos.pop();
        }
        match joined {
            Some((undo, typed)) if undo.text == typed => self.is_open = false,
            Some((undo, _)) => self.undos.push(Rc::new([undo])),
            None => self.undos.push(inverse(edits, before)),
        }
        self.forget_oldest();
    }

    pub fn can(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undos.is_empty(),
            Direction::Redo => !self.redos.is_empty(),
        }
    }

    /// Takes one step from `text`, and returns the edits that the caller must apply to it, in text order.
    pub fn step(&mut self, direction: Direction, text: &str) -> Option<Rc<[Edit]>> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undos, &mut self.redos),
            Direction::Redo => (&mut self.redos, &mut self.undos),
        };
        let edits = from.pop()?;
        to.push(inverse(&edits, text));
        self.is_open = false;
        Some(edits)
    }

    fn forget_oldest(&mut self) {
        let mut bytes = 0;
        let fits = |step: &&Rc<[Edit]>| {
            bytes += step.iter().map(|edit| size_of::<Edit>() + edit.text.len()).sum::<usize>();
            bytes <= MOST_BYTES
        };
        let kept = self.undos.iter().rev().take(MOST_STEPS).take_while(fits).count().max(1);
        self.undos.drain(..self.undos.len().saturating_sub(kept));
    }
}

/// The edits that bring `before` back.
fn inverse(edits: &[Edit], before: &str) -> Rc<[Edit]> {
    let (mut removed, mut inserted) = (0, 0);
    let invert = |edit: &Edit| {
        let (start, old) = (edit.span.start as usize + inserted - removed, edit.span.of(before));
        (removed, inserted) = (removed + old.len(), inserted + edit.text.len());
        Edit::replace(Span::new(start, start + edit.text.len()), old)
    };
    Edit::effective(edits).into_iter().map(invert).collect()
}

/// One edit that takes back both `typed` and what `undo` takes back, with the text that it would replace.
/// `None` if the two are apart, or `typed` starts a line.
fn join(before: &str, undo: &Edit, typed: &Edit) -> Option<(Edit, String)> {
    if typed.span.start > undo.span.end || undo.span.start > typed.span.end || typed.text.contains('\n') {
        return None;
    }
    let (start, end) = (undo.span.start.min(typed.span.start), undo.span.end.max(typed.span.end));
    let with = |edit: &Edit| {
        [Span { start, end: edit.span.start }.of(before), &edit.text, Span { start: edit.span.end, end }.of(before)]
            .concat()
    };
    let now = with(typed);
    Some((Edit::replace(Span::new(start as usize, start as usize + now.len()), with(undo)), now))
}
