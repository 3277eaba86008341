//! The `exercise` block.

use super::{Arguments, Lowering};
use crate::d3d12::Choice;
use crate::finding::rules::LanguageFault::UnknownEditable;
use crate::scenario::{Editable, Exercise, Goal};
use crate::syntax::{Key, Keyword, Piece, Span};

impl<'t> Lowering<'t> {
    pub(super) fn exercise_statement(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        match arguments.keyword {
            Keyword::Hint => {
                let hint = self.operand(arguments).and_then(|piece| self.name(piece))?;
                self.scenario.exercise.as_mut()?.hints.push(hint);
            }
            Keyword::Goal if arguments.options().next().is_none() => return self.out_of_form(arguments),
            Keyword::Goal => {
                for (key, piece) in arguments.options() {
                    let goal = self.goal(key, piece)?;
                    self.scenario.exercise.as_mut()?.goals.push(goal);
                }
            }
            _ => return self.exercise(arguments),
        }
        Some(())
    }

    fn exercise(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        if let Some(earlier) = &self.scenario.exercise {
            return self.set_twice(arguments.statement.head.span, earlier.span);
        }
        self.scenario.exercise = Some(Exercise { span: self.current, ..Exercise::default() });
        for item in arguments.option(Key::Edit).or_else(|| self.out_of_form(arguments))?.items() {
            let (keyword, key) = (Keyword::from_name(item.as_str()), Key::from_name(item.as_str()));
            if keyword.is_none() && key.is_none() {
                let meant = self.suggestion(item.span, Keyword::names().chain(Key::names()));
                return self.fail_at(UnknownEditable, item.span, meant);
            }
            // `heap` and `queue` are both: the key is the narrower permission. `discard` and `resolve` mean commands.
            let key = key.filter(|key| !matches!(key, Key::Discard | Key::Resolve));
            let editable = key.map(Editable::Key).or(keyword.map(Editable::Statement));
            self.scenario.exercise.as_mut()?.editable.extend(editable);
        }
        Some(())
    }

    fn goal(&mut self, key: Key, piece: Piece<'_>) -> Option<Goal> {
        if key == Key::Overlap {
            let names: Vec<Span> = piece.items().take(3).map(|item| self.name(item)).collect::<Option<_>>()?;
            return names.try_into().ok().map(Goal::Overlap).or_else(|| self.unexpected(piece, "wanted/two-passes"));
        }
        let is_exact = !Span { start: 0, end: piece.span.start }.of(self.text).trim_end().ends_with("<=");
        Some(Goal::Total { key, bound: self.bytes(piece)?, is_exact })
    }
}
