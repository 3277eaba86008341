//! Blocks and control flow.

use super::parser::Parser;
use super::{Arm, Counted, Kind, Loop, Node};
use crate::syntax::pasted::TokenKind;

impl<'s> Parser<'_, 's> {
    /// Up to the closing brace.
    pub fn statements(&mut self) -> Vec<Node<'s>> {
        let mut nodes = self.statements_of_case();
        while self.is_at_case() {
            let start = self.at;
            self.bump();
            while !matches!(self.peek(), ":" | ";" | "}" | "") {
                self.bump();
            }
            let body = Kind::Block(self.statements_of_case());
            nodes.push(self.maybe(self.finish(start, body)));
        }
        nodes
    }

    fn is_at_case(&self) -> bool {
        self.peek() == "case" || (self.peek() == "default" && self.text(self.at + 1) == ":")
    }

    fn statements_of_case(&mut self) -> Vec<Node<'s>> {
        let mut nodes = Vec::new();
        while !self.is_done() && self.peek() != "}" && !self.is_at_case() {
            let start = self.at;
            let node = self.statement();
            if !matches!(node.kind, Kind::Opaque) {
                nodes.push(node);
            }
            if self.at == start {
                self.bump();
            }
        }
        nodes
    }

    pub fn block(&mut self) -> Node<'s> {
        let start = self.at;
        self.bump();
        let nodes = self.statements();
        self.eat("}");
        self.finish(start, Kind::Block(nodes))
    }

    /// Code that may or may not run.
    pub fn maybe(&self, body: Node<'s>) -> Node<'s> {
        Node { span: body.span, kind: Kind::Branches(vec![Arm { condition: Some(Node::default()), body }]) }
    }

    pub fn statement(&mut self) -> Node<'s> {
        let node = self.nested(Self::bare_statement);
        self.eat(";");
        node
    }

    fn bare_statement(&mut self) -> Node<'s> {
        let start = self.at;
        let kind = match self.peek() {
            _ if self.is_kind(start, TokenKind::Gap) => {
                self.bump();
                Kind::Gap
            }
            "{" => return self.block(),
            "if" => return self.branches(),
            "for" | "foreach" | "while" | "loop" | "do" => return self.repetition(),
            "=>" | "else" | "catch" => {
                if self.bump() == "catch" {
                    self.at = self.after_group(self.at).unwrap_or(self.at);
                }
                let body = self.statement();
                return self.maybe(body);
            }
            "switch" | "match" => return self.selection(),
            _ if self.eat("return") || self.eat("throw") => Kind::Return(Box::new(self.expression())),
            _ if self.eat("break") => Kind::Break,
            _ if self.eat("continue") => Kind::Continue,
            "using" | "fixed" | "lock" if self.text(start + 1) == "(" => {
                self.at += 2;
                let head = self.statement();
                self.eat(")");
                Kind::Block(vec![head, self.statement()])
            }
            _ => match self.definition() {
                Some(kind) => kind,
                None => return self.expression(),
            },
        };
        self.finish(start, kind)
    }

    pub fn selection(&mut self) -> Node<'s> {
        let start = self.at;
        self.bump();
        let subject = self.condition();
        // The value of a `match` is that of one arm, and which one is not known.
        let nodes = vec![subject, self.statement(), Node::default()];
        self.finish(start, Kind::Block(nodes))
    }

    pub fn branches(&mut self) -> Node<'s> {
        let start = self.at;
        let mut arms = Vec::new();
        while self.eat("if") {
            self.eat("constexpr");
            arms.push(Arm { condition: Some(self.condition()), body: self.arm() });
            if !self.eat("else") {
                break;
            }
            if self.peek() != "if" {
                arms.push(Arm { condition: None, body: self.arm() });
                break;
            }
        }
        self.finish(start, Kind::Branches(arms))
    }

    fn arm(&mut self) -> Node<'s> {
        if self.peek() == "{" { self.nested(Self::block) } else { self.statement() }
    }

    /// In brackets as in C, or bare as in Rust.
    fn condition(&mut self) -> Node<'s> {
        let goes_on = |end| matches!(self.text(end), "&&" | "||" | "." | "==" | "!=" | "<" | ">" | "as");
        if self.peek() == "(" && !self.after_group(self.at).is_some_and(goes_on) {
            let end = self.after_group(self.at);
            self.bump();
            let condition = self.statement();
            let is_whole = self.peek() == ")";
            self.at = end.unwrap_or(self.at).max(self.at);
            return if is_whole { condition } else { undecided(condition) };
        }
        if self.peek() == "let" {
            while !matches!(self.bump(), "=" | ";" | "") {}
            return undecided(self.expression_before_block());
        }
        self.expression_before_block()
    }

    fn repetition(&mut self) -> Node<'s> {
        let start = self.at;
        let repetition = match self.bump() {
            "for" | "foreach" => self.for_loop(),
            keyword => {
                let condition = if keyword == "while" { self.condition() } else { Node::default() };
                Loop::Counted(Counted { condition, body: self.statement(), ..Counted::default() })
            }
        };
        self.finish(start, Kind::Loop(Box::new(repetition)))
    }

    fn for_loop(&mut self) -> Loop<'s> {
        let is_bracketed = self.peek() == "(" && self.after_group(self.at).is_none_or(|end| self.text(end) != "in");
        let end = self.after_group(self.at).filter(|_| is_bracketed);
        self.at += usize::from(is_bracketed);
        let separator = (self.at..self.at + 24).find(|&at| matches!(self.text(at), ":" | "in" | "=" | ";" | ""));
        if let Some(separator) = separator.filter(|&at| matches!(self.text(at), ":" | "in")) {
            let variable = self.text(separator - 1);
            self.at = separator + 1;
            let items = if is_bracketed { self.expression() } else { self.expression_before_block() };
            self.at = end.unwrap_or(self.at).max(self.at);
            return Loop::Each { variable, items, body: self.statement() };
        }
        let (start, condition) = (self.statement(), self.statement());
        let mut advances = vec![self.expression()];
        while self.eat(",") {
            advances.push(self.expression());
        }
        self.at = end.unwrap_or(self.at).max(self.at);
        let advance = Node { kind: Kind::Block(advances), ..Node::default() };
        Loop::Counted(Counted { start, condition, advance, body: self.statement() })
    }
}

/// A condition that runs, but whose value is not known.
fn undecided(condition: Node<'_>) -> Node<'_> {
    Node { kind: Kind::Block(vec![condition, Node::default()]), ..Node::default() }
}
