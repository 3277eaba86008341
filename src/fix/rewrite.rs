//! Collects edits to a scenario's text, in the layout that the text already has.

use crate::finding::{Focus, OperandId};
use crate::scenario::Scenario;
use crate::sort;
use crate::syntax::{Edit, Lexer, NewStatement, Span, TokenKind, make, print};

/// What an edit does to a statement, however the text is laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    InsertBefore(Vec<NewStatement>),
    InsertAfter(Vec<NewStatement>),
    Replace(Vec<NewStatement>),
    Delete,
    /// A state or the value of a key. `None` removes the key.
    Set(Focus, Option<String>),
    /// It has a meaning only in this text.
    Textual,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatementEdit {
    /// Where the statement starts.
    pub offset: u32,
    pub intent: Intent,
}

/// Every `statement` is the span of a statement or declaration, as the scenario records it.
pub struct Rewrite<'a> {
    pub scenario: &'a Scenario,
    edits: Vec<Edit>,
    statement_edits: Vec<StatementEdit>,
    /// Line breaks that open up one-line blocks, after the opening brace and before the closing one.
    opening_breaks: Vec<Edit>,
    closing_breaks: Vec<Edit>,
}

impl<'a> Rewrite<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (edits, statement_edits, opening_breaks, closing_breaks) = Default::default();
        Self { scenario, edits, statement_edits, opening_breaks, closing_breaks }
    }

    /// In text order, and none overlaps another.
    pub fn finish(self) -> Vec<Edit> {
        self.into_edits().0
    }

    pub(super) fn into_edits(self) -> (Vec<Edit>, Vec<StatementEdit>) {
        let [mut edits, closing] = [self.opening_breaks, self.closing_breaks].map(|mut breaks| {
            sort::by_key(&mut breaks, |edit| edit.span);
            breaks.dedup();
            breaks
        });
        edits.extend(self.edits);
        edits.extend(closing);
        sort::by_key(&mut edits, |edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        (edits, self.statement_edits)
    }

    pub(super) fn edit(&mut self, statement: Span, intent: Intent, edit: Edit) -> &mut Self {
        self.statement_edits.push(StatementEdit { offset: statement.start, intent });
        self.edits.push(edit);
        self
    }

    /// For a word or a sign. Whole statements and their values have methods of their own.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.edit(span, Intent::Textual, Edit::replace(span, text))
    }

    /// They go above any `allow` or `expect_fault` that belongs to the statement.
    pub fn insert_before(&mut self, statement: Span, new: Vec<NewStatement>) -> &mut Self {
        let indent = self.unfold(statement);
        let text = self.laid_out(&new, &indent) + &self.line_break(&indent);
        self.edit(statement, Intent::InsertBefore(new), Edit::insert(self.start_of(statement), text))
    }

    /// To insert after a block, name its closing brace.
    pub fn insert_after(&mut self, statement: Span, new: Vec<NewStatement>) -> &mut Self {
        let indent = self.unfold(statement);
        let text = self.line_break(&indent) + &self.laid_out(&new, &indent);
        let end = if self.ends_line(statement) { self.line_at(statement.end).end } else { statement.end };
        self.edit(statement, Intent::InsertAfter(new), Edit::insert(end, text))
    }

    /// Adds statements at the end of the block that `brace` closes.
    pub fn insert_at_end(&mut self, brace: Span, new: Vec<NewStatement>) -> &mut Self {
        let (gap, outer) = (self.gap_before(brace), self.indent_at(brace.start));
        let indent = [outer, self.indent_unit()].concat();
        let lines = self.laid_out(&new, &indent);
        let text = if self.starts_line(brace) {
            indent + &lines + &self.line_break("")
        } else {
            let last = self.scenario.statement_at(gap.start.saturating_sub(1)).map(|last| self.scenario[last]);
            if let Some(last) = last.filter(|last| !last.command.opens_block()) {
                self.unfold(last.span);
            }
            self.closing_breaks.push(Edit::replace(gap, self.line_break(outer)));
            self.line_break(&indent) + &lines
        };
        self.edit(brace, Intent::InsertBefore(new), Edit::insert(gap.start, text))
    }

    /// Adds a statement at the end of the text.
    pub fn append(&mut self, new: NewStatement) -> &mut Self {
        let (text, ending) = (self.text(), self.line_break(""));
        let start = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { &ending };
        self.replace(Span::at(text.len() as u32), [start, &self.laid_out(&[new], ""), &ending].concat())
    }

    pub fn replace_statement(&mut self, statement: Span, new: Vec<NewStatement>) -> &mut Self {
        let is_one_line = matches!(&new[..], [only] if only.body.is_none());
        let indent = if is_one_line { self.indent_at(statement.start).into() } else { self.unfold(statement) };
        let text = self.laid_out(&[self.comments_in(statement), new.clone()].concat(), &indent);
        self.edit(statement, Intent::Replace(new), Edit::replace(statement, text))
    }

    /// Deletes a statement with its `allow` and `expect_fault` lines. Comments stay.
    pub fn delete(&mut self, statement: Span) -> &mut Self {
        for excuse in self.excuses_of(statement) {
            self.delete_alone(excuse);
        }
        self.delete_alone(statement)
    }

    pub fn delete_alone(&mut self, statement: Span) -> &mut Self {
        let (rest, comments) = (self.gap_after(statement), self.comments_in(statement));
        let edit = if !comments.is_empty() {
            let indent = self.indent_at(statement.start);
            Edit::replace(statement.to(rest), self.laid_out(&comments, indent) + &self.line_break(indent))
        } else if !self.starts_line(statement) {
            Edit::replace(statement, "")
        } else if rest.end < self.line_at(statement.end).end {
            Edit::replace(statement.to(rest), "")
        } else {
            Edit::replace(self.whole_lines(statement), "")
        };
        self.edit(statement, Intent::Delete, edit)
    }

    /// Takes some operands, but not all, out of the list of one statement.
    pub fn remove_operands(&mut self, removed: &[OperandId]) -> &mut Self {
        let Some(&first) = removed.first() else { return self };
        let (scenario, statement) = (self.scenario, self.scenario.statement_of(first));
        let operands = scenario.operands_of(statement);
        let mut is_kept = vec![true; operands.len()];
        removed.iter().for_each(|operand| is_kept[operand.index() - scenario[statement].first_operand.index()] = false);
        let first_kept = is_kept.iter().position(|&is_kept| is_kept).unwrap_or(0);
        for index in (0..operands.len()).filter(|&index| !is_kept[index]) {
            let own = operands[index].span;
            let span = match index.checked_sub(1).filter(|_| index > first_kept) {
                Some(previous) => Span { start: operands[previous].span.end, ..own },
                None => Span { end: operands.get(index + 1).map_or(own.end, |next| next.span.start), ..own },
            };
            let comments = self.comments_in(span);
            if !comments.is_empty() {
                self.insert_before(scenario[statement].span, comments);
            }
            self.replace(span, "");
        }
        self
    }

    /// Adds a bare word at the end of a statement.
    pub fn add_switch(&mut self, statement: Span, word: &str) -> &mut Self {
        self.replace(Span::at(statement.end), [" ", word].concat())
    }

    pub fn remove_switch(&mut self, statement: Span, word: &str) -> &mut Self {
        let parsed = self.scenario.reparse(statement);
        match parsed.operands().skip(1).filter(|term| term.span.of(self.text()).eq_ignore_ascii_case(word)).last() {
            Some(term) => self.remove_word(term.span),
            None => self,
        }
    }

    /// Puts the statements from `first` to `last` in a new block.
    pub fn wrap(&mut self, first: Span, last: Span, opener: NewStatement) -> &mut Self {
        let (lines, unit, start) = (self.scenario.lines(), self.indent_unit(), self.start_of(first));
        self.insert_before(first, vec![opener.operand(print::OPEN)]).replace(Span::at(start), unit);
        for line in lines.line_of(start) + 1..=lines.line_of(last.end) {
            let line = lines.span(self.text(), line);
            if !line.is_empty() {
                self.replace(Span::at(line.start), unit);
            }
        }
        self.insert_after(last, vec![make::verbatim(print::CLOSE)])
    }

    /// Removes the two ends of a block, and leaves what is between them.
    pub fn unwrap(&mut self, opener: Span, closing: Span) -> &mut Self {
        let mut tokens = Lexer::within(self.text(), opener.to(closing));
        let head =
            opener.to(tokens.find(|token| token.kind == TokenKind::OpenBrace).map_or(opener, |brace| brace.span));
        if (Span { start: head.end, end: closing.start }).of(self.text()).trim().is_empty() {
            return self.delete(head.to(closing));
        }
        let (lines, unit) = (self.scenario.lines(), self.indent_unit());
        for line in lines.line_of(head.end) + 1..lines.line_of(closing.start) {
            let line = lines.span(self.text(), line);
            if line.of(self.text()).starts_with(unit) {
                self.replace(Span { end: line.start + unit.len() as u32, ..line }, "");
            }
        }
        self.delete(head).delete_alone(closing)
    }

    /// Removes statements with their comments and `allow` lines, and returns them to insert elsewhere.
    pub fn cut(&mut self, statements: Span) -> NewStatement {
        let start = self.start_of(statements);
        let has_own_lines = self.starts_line(statements) && self.ends_line(statements);
        let taken = Span { start, end: if has_own_lines { self.line_at(statements.end).end } else { statements.end } };
        self.replace(if has_own_lines { self.whole_lines(taken) } else { taken }, "");
        let indent = self.indent_at(start);
        let lines = taken.of(self.text()).lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
        make::verbatim(&lines.collect::<Vec<_>>().join("\n"))
    }

    /// Removes a term and the blank before it.
    pub fn remove_word(&mut self, term: Span) -> &mut Self {
        self.replace(self.gap_before(term).to(term), "")
    }

    /// Gives a statement in a one-line block a line of its own, and returns its indentation.
    fn unfold(&mut self, statement: Span) -> String {
        let outer = self.indent_at(statement.start);
        if self.starts_line(statement) || statement.of(self.text()) == print::CLOSE {
            return outer.into();
        }
        let gap = self.gap_before(statement);
        let is_first_in_block = Span { start: 0, end: gap.start }.of(self.text()).ends_with(print::OPEN);
        let indent = [outer, if is_first_in_block { self.indent_unit() } else { "" }].concat();
        self.opening_breaks.push(Edit::replace(gap, self.line_break(&indent)));
        if self.token_after(statement) == Some(TokenKind::CloseBrace) {
            self.closing_breaks.push(Edit::replace(self.gap_after(statement), self.line_break(outer)));
        }
        indent
    }
}
