//! Collects edits to a scenario's text, in the layout that the text already has.

use crate::d3d12::Choice;
use crate::finding::OperandId;
use crate::scenario::Scenario;
use crate::sort;
use crate::syntax::{Edit, Key, Lexer, Span, TokenKind};

/// Every `statement` is the span of a statement or declaration, as the scenario records it.
#[derive(Clone)]
pub struct Rewrite<'a> {
    pub scenario: &'a Scenario,
    edits: Vec<Edit>,
    /// Line breaks that open up one-line blocks: after the `{`, and before the `}`.
    breaks: [Vec<Edit>; 2],
}

impl<'a> Rewrite<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, edits: Vec::new(), breaks: Default::default() }
    }

    /// In text order, and none overlaps another.
    pub fn finish(self) -> Vec<Edit> {
        let [mut edits, closing] = self.breaks.map(|mut breaks| {
            sort(&mut breaks);
            breaks.dedup();
            breaks
        });
        edits.extend(self.edits);
        edits.extend(closing);
        sort(&mut edits);
        let mut covered = 0;
        edits.retain(|edit| {
            let is_clear = edit.span.start >= covered;
            covered = if is_clear { edit.span.end } else { covered };
            is_clear
        });
        edits
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.edits.push(Edit::replace(span, text));
        self
    }

    /// `lines` may be several, joined by `\n`, with a tab for each level of nesting. They go above any `allow` or
    /// `expect_fault` that belongs to the statement.
    pub fn insert_before(&mut self, statement: Span, lines: &str) -> &mut Self {
        let indent = self.unfold(statement);
        let start = self.excuses_of(statement).last().map_or(statement.start, |excuse| excuse.start);
        let text = self.laid_out(&[lines, "\n"].concat(), &indent);
        self.replace(Span::at(start), text)
    }

    /// To insert after a block, name its closing brace.
    pub fn insert_after(&mut self, statement: Span, lines: &str) -> &mut Self {
        let indent = self.unfold(statement);
        let text = self.laid_out(&["\n", lines].concat(), &indent);
        let end = if self.ends_line(statement) { self.line_at(statement.end).end } else { statement.end };
        self.replace(Span::at(end), text)
    }

    /// Adds lines at the end of the block that `brace` closes.
    pub fn insert_at_end(&mut self, brace: Span, lines: &str) -> &mut Self {
        let indent = self.indent_at(brace.start);
        let (gap, body) = (self.gap_before(brace), ["\t", &lines.replace('\n', "\n\t")].concat());
        if self.starts_line(brace) {
            let text = [indent, &self.laid_out(&body, indent), &self.laid_out("\n", "")].concat();
            return self.replace(Span::at(gap.start), text);
        }
        let last = self.scenario.statement_at(gap.start.saturating_sub(1)).map(|last| self.scenario[last]);
        if let Some(last) = last.filter(|last| !last.command.opens_block()) {
            self.unfold(last.span);
        }
        self.breaks[1].push(Edit::replace(gap, self.laid_out("\n", indent)));
        let text = self.laid_out(&["\n", &body].concat(), indent);
        self.replace(Span::at(gap.start), text)
    }

    /// Adds lines at the end of the text.
    pub fn append(&mut self, lines: &str) -> &mut Self {
        let is_open = !self.text().is_empty() && !self.text().ends_with(['\n', '\r']);
        let text = self.laid_out(&[if is_open { "\n" } else { "" }, lines, "\n"].concat(), "");
        self.replace(Span::at(self.text().len() as u32), text)
    }

    /// Puts other lines in the place of a statement.
    pub fn replace_statement(&mut self, statement: Span, lines: &str) -> &mut Self {
        let indent = if lines.contains('\n') { self.unfold(statement) } else { String::new() };
        let comments = self.comments_in(statement).map(|comment| [comment, "\n"].concat());
        let text = self.laid_out(&(comments.collect::<String>() + lines), &indent);
        self.replace(statement, text)
    }

    /// Deletes a statement with its `allow` and `expect_fault` lines. Comments stay.
    pub fn delete(&mut self, statement: Span) -> &mut Self {
        for excuse in self.excuses_of(statement) {
            self.delete_alone(excuse);
        }
        self.delete_alone(statement)
    }

    pub fn delete_alone(&mut self, statement: Span) -> &mut Self {
        let (rest, last_line) = (self.gap_after(statement), self.line_at(statement.end));
        let comments: Vec<&str> = self.comments_in(statement).collect();
        if !comments.is_empty() {
            let text = self.laid_out(&(comments.join("\n") + "\n"), self.indent_at(statement.start));
            return self.replace(statement.to(rest), text);
        }
        if !self.starts_line(statement) {
            return self.replace(statement, "");
        }
        if rest.end < last_line.end {
            return self.replace(statement.to(rest), "");
        }
        self.replace(self.whole_lines(statement), "")
    }

    /// Takes some operands, but not all, out of the list of one statement.
    pub fn remove_operands(&mut self, removed: &[OperandId]) -> &mut Self {
        let Some(&first) = removed.first() else { return self };
        let (scenario, statement) = (self.scenario, self.scenario.statement_of(first));
        let (operands, mut is_kept) =
            (scenario.operands_of(statement), vec![true; scenario.operands_of(statement).len()]);
        removed.iter().for_each(|operand| is_kept[operand.index() - scenario[statement].first_operand.index()] = false);
        let first_kept = is_kept.iter().position(|&is_kept| is_kept).unwrap_or(0);
        for index in (0..operands.len()).filter(|&index| !is_kept[index]) {
            let own = operands[index].span;
            let span = match index.checked_sub(1).filter(|_| index > first_kept) {
                Some(previous) => Span { start: operands[previous].span.end, ..own },
                None => Span { end: operands.get(index + 1).map_or(own.end, |next| next.span.start), ..own },
            };
            let comments = self.comments_in(span).map(|comment| [comment, "\n"].concat()).collect::<String>();
            if !comments.is_empty() {
                self.insert_before(scenario[statement].span, comments.trim_end());
            }
            self.replace(span, "");
        }
        self
    }

    /// Lines for a block, in the form that the other methods take.
    pub fn block(opener: &str, body: &str) -> String {
        [opener, " {\n\t", &body.replace('\n', "\n\t"), "\n}"].concat()
    }

    /// Changes the value of a key, or adds the key.
    pub fn set_key(&mut self, statement: Span, key: Key, value: &str) -> &mut Self {
        let parsed = self.scenario.reparse(statement);
        match parsed.option(key) {
            Some(term) => self.replace(parsed.value(term).span, value),
            None => self.replace(Span::at(statement.end), format!(" {}={value}", key.name())),
        }
    }

    pub fn remove_key(&mut self, statement: Span, key: Key) -> &mut Self {
        match self.scenario.reparse(statement).option(key) {
            Some(term) => self.remove_word(term.span),
            None => self,
        }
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
    pub fn wrap(&mut self, first: Span, last: Span, opener: &str) -> &mut Self {
        let (lines, unit) = (self.scenario.lines(), self.indent_unit());
        let start = self.excuses_of(first).last().map_or(first.start, |excuse| excuse.start);
        self.insert_before(first, &[opener, " {"].concat()).replace(Span::at(start), unit);
        for line in lines.line_of(start) + 1..=lines.line_of(last.end) {
            let line = lines.span(self.text(), line);
            if !line.is_empty() {
                self.replace(Span::at(line.start), unit);
            }
        }
        self.insert_after(last, "}")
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
        for line in (lines.line_of(head.end) + 1..lines.line_of(closing.start))
            .map(|line| lines.span(&self.scenario.text, line))
        {
            if line.of(self.text()).starts_with(unit) {
                self.replace(Span { end: line.start + unit.len() as u32, ..line }, "");
            }
        }
        self.delete(head).delete_alone(closing)
    }

    /// Removes statements with their comments and `allow` lines, and returns them as lines to insert elsewhere.
    pub fn cut(&mut self, statements: Span) -> String {
        let start = self.excuses_of(statements).last().map_or(statements.start, |excuse| excuse.start);
        let has_own_lines = self.starts_line(statements) && self.ends_line(statements);
        let taken = Span { start, end: if has_own_lines { self.line_at(statements.end).end } else { statements.end } };
        self.replace(if has_own_lines { self.whole_lines(taken) } else { taken }, "");
        let indent = self.indent_at(start);
        taken
            .of(self.text())
            .lines()
            .map(|line| line.strip_prefix(indent).unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Removes a term and the blank before it.
    pub fn remove_word(&mut self, term: Span) -> &mut Self {
        self.replace(self.gap_before(term).to(term), "")
    }

    /// Gives a statement in a one-line block a line of its own, and returns its indentation.
    fn unfold(&mut self, statement: Span) -> String {
        let outer = self.indent_at(statement.start);
        if self.starts_line(statement) {
            return outer.into();
        }
        let gap = self.gap_before(statement);
        let is_first_in_block = Span { start: 0, end: gap.start }.of(self.text()).ends_with('{');
        if statement.of(self.text()) == "}" {
            return outer.into();
        }
        let indent = [outer, if is_first_in_block { self.indent_unit() } else { "" }].concat();
        let line_break = self.laid_out("\n", &indent);
        self.breaks[0].push(Edit::replace(gap, line_break));
        if self.token_after(statement) == Some(TokenKind::CloseBrace) {
            let (gap, line_break) = (self.gap_after(statement), self.laid_out("\n", outer));
            self.breaks[1].push(Edit::replace(gap, line_break));
        }
        indent
    }
}

/// Edits at one place keep their order.
pub(super) fn sort(edits: &mut [Edit]) {
    sort::by_key(edits, |edit| edit.span);
}
