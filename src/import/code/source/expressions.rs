//! Expressions.

use super::parser::Parser;
use super::{Argument, Arm, Declaration, Kind, Node, Step, StepKind};
use crate::syntax::pasted::{TokenKind, digits_of};

/// Whether `Name {` starts an initialiser, or the block of the `if` whose condition this is.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Initialiser,
    Block,
}

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        ".." | "..=" | "??" => 1,
        "||" => 2,
        "&&" => 3,
        "==" | "!=" | "<" | ">" | "<=" | ">=" => 4,
        "|" | "^" => 5,
        "&" => 6,
        "<<" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        _ => return None,
    })
}

impl<'s> Parser<'_, 's> {
    pub fn expression(&mut self) -> Node<'s> {
        self.nested(|parser| parser.assignment(Brace::Initialiser))
    }

    pub fn expression_before_block(&mut self) -> Node<'s> {
        self.nested(|parser| parser.assignment(Brace::Block))
    }

    fn assignment(&mut self, brace: Brace) -> Node<'s> {
        let start = self.at;
        let first = self.operand(brace);
        let left = self.binary(start, first, 0, brace);
        let kind = match self.peek() {
            "=" | "+=" | "-=" | "|=" | "&=" | "^=" | "*=" | "/=" | "%=" => {
                Kind::Assign(Box::new(left), self.bump(), Box::new(self.expression()))
            }
            "?" => {
                self.bump();
                let chosen = Arm { condition: Some(left), body: self.expression() };
                self.eat(":");
                Kind::Branches(vec![chosen, Arm { condition: None, body: self.expression() }])
            }
            _ => return left,
        };
        self.finish(start, kind)
    }

    fn binary(&mut self, start: usize, mut left: Node<'s>, above: u8, brace: Brace) -> Node<'s> {
        while let Some(level) = precedence(self.peek()).filter(|&level| level > above) {
            let mut rest = Vec::new();
            while precedence(self.peek()) == Some(level) {
                let (operator, right_start) = (self.bump(), self.at);
                let right = self.operand(brace);
                rest.push((operator, self.binary(right_start, right, level, brace)));
            }
            left = self.finish(start, Kind::Binary(Box::new(left), rest));
        }
        left
    }

    fn operand(&mut self, brace: Brace) -> Node<'s> {
        let start = self.at;
        while matches!(self.peek(), "*" | "+" | "mut" | "move" | "await" | "::" | "@")
            || (matches!(self.peek(), "new" | "stackalloc") && !self.starts_line(self.at + 1))
        {
            // C#'s `new(..)` and `new[] {..}` name no type.
            if self.bump() == "new" && matches!(self.peek(), "(" | "[") {
                self.at -= usize::from(self.peek() == "(");
                self.at = self.after_group(self.at).unwrap_or(self.at);
                break;
            }
        }
        let is_modifier = matches!(self.peek(), "ref" | "out" | "in") && self.is_word(self.at + 1);
        if is_modifier || matches!(self.peek(), "&" | "!" | "-" | "~" | "++" | "--") {
            let operator = self.bump();
            // `out Type name` declares what it passes.
            self.at += usize::from(operator == "out" && self.is_word(self.at + 1));
            let inner = self.nested(|parser| parser.operand(brace));
            return self.finish(start, Kind::Unary(if is_modifier { "&" } else { operator }, Box::new(inner)));
        }
        if let Some((type_name, end)) = self.cast() {
            self.at = end;
            let inner = self.nested(|parser| parser.operand(brace));
            return self.finish(start, Kind::Cast(type_name, Box::new(inner)));
        }
        let primary = self.primary(brace);
        let steps = if self.at == start { Vec::new() } else { self.steps(brace) };
        if steps.is_empty() { primary } else { self.finish(start, Kind::Chain(Box::new(primary), steps)) }
    }

    /// `(Type)` or `static_cast<Type>`: the last word of the type, and where the operand starts.
    fn cast(&self) -> Option<(&'s str, usize)> {
        let at = self.at;
        let end = if self.peek().ends_with("_cast") {
            self.after_generics(at + 1)?
        } else {
            let end = self.after_group(at).filter(|&end| self.peek() == "(" && end - at < 10)?;
            let is_type =
                (at + 1..end - 1).all(|at| self.is_word(at) || matches!(self.text(at), "::" | "." | "*" | "&"));
            let is_pointer = self.text(end - 2) == "*";
            let has_operand = (self.is_word(end) && !matches!(self.text(end), "as" | "is" | "else"))
                || self.is_kind(end, TokenKind::Number)
                || (self.text(end) == "(" && self.text(at + 1) != "*")
                || (self.text(end) == "-" && self.text(end + 1) == "1")
                || (is_pointer && self.text(end) == "&");
            (is_type && has_operand && !self.starts_line(end)).then_some(end)?
        };
        Some((self.text((at..end).rev().find(|&at| self.is_word(at))?), end))
    }

    fn primary(&mut self, brace: Brace) -> Node<'s> {
        let start = self.at;
        if let Some((_, body)) = self.closure() {
            return self.maybe(body);
        }
        let kind = match self.peek() {
            "if" => return self.nested(Self::branches),
            "match" if self.is_word(start + 1) => return self.nested(Self::selection),
            "unsafe" if self.text(start + 1) == "{" => {
                self.bump();
                return self.nested(Self::block);
            }
            "{" if brace == Brace::Block => Kind::Opaque,
            "{" if self.text(start + 1) == "let" => return self.nested(Self::block),
            "(" => match self.arguments() {
                mut only if only.len() == 1 && only[0].name.is_none() => only.remove(0).value.kind,
                several => Kind::Group(several),
            },
            "[" | "{" => Kind::Group(self.arguments()),
            "vec" if self.text(start + 1) == "!" => {
                self.at += 2;
                Kind::Group(self.arguments())
            }
            _ if self.is_word(start) => Kind::Word(self.bump()),
            // Zig's `.{ .. }` and `.COPY_DEST`.
            "." => {
                self.bump();
                return self.nested(|parser| parser.primary(brace));
            }
            _ if self.is_kind(start, TokenKind::Number) => {
                let (digits, radix) = digits_of(self.bump());
                i64::from_str_radix(&digits, radix.unwrap_or(10)).map_or(Kind::Opaque, Kind::Number)
            }
            _ => {
                self.at += usize::from(self.is_kind(start, TokenKind::Literal));
                Kind::Opaque
            }
        };
        self.finish(start, kind)
    }

    /// `[&](a) { .. }`, `|a| ..` or `(a) => ..`, if one starts here.
    pub fn closure(&mut self) -> Option<(Vec<Declaration<'s>>, Node<'s>)> {
        let (open, closer, body) = match self.peek() {
            "[" => match self.after_group(self.at).filter(|&end| end - self.at > 2 || self.text(end) == "(")? {
                open if self.text(open) == "(" => (open, ")", self.body_after(self.after_group(open)?, false)?),
                _ => return None,
            },
            "(" => (self.at, ")", self.after_group(self.at).filter(|&end| self.text(end) == "=>")?),
            "|" => (self.at, "|", 0),
            _ => return None,
        };
        self.at = open + 1;
        let parameters = self.parameters(closer);
        self.at = body.max(self.at);
        self.eat("=>");
        Some((parameters, if self.peek() == "{" { self.nested(Self::block) } else { self.expression() }))
    }

    fn steps(&mut self, brace: Brace) -> Vec<Step<'s>> {
        let mut steps = Vec::new();
        loop {
            let (at, next) = (self.at, self.text(self.at + 1));
            let kind = match self.peek() {
                "." | "->" | "::" | "?." if self.is_word(at + 1) || self.is_kind(at + 1, TokenKind::Number) => {
                    self.at += 2;
                    StepKind::Member { name: next, is_path: self.text(at) == "::" }
                }
                "(" => StepKind::Call(self.arguments()),
                "<" if let Some((states, open)) = self.template_states() => {
                    self.at = open;
                    StepKind::Call(self.arguments().into_iter().chain(states).collect())
                }
                "[" if !self.starts_line(at) => {
                    StepKind::Index(self.arguments().pop().map(|it| it.value).unwrap_or_default())
                }
                "{" if brace == Brace::Initialiser && self.is_at_initialiser() => {
                    StepKind::Initialise(self.arguments())
                }
                "++" | "--" if !self.starts_line(at) => StepKind::Increment(if self.bump() == "++" { 1 } else { -1 }),
                _ => {
                    let Some(end) = self.after_noise() else { return steps };
                    self.at = end;
                    continue;
                }
            };
            steps.push(Step { kind, end: self.span(at, self.at).end });
        }
    }

    /// The states in `Transition<A, B>(..)`, to count as its last arguments, and where the others start.
    fn template_states(&self) -> Option<(Vec<Argument<'s>>, usize)> {
        let open = self.after_generics(self.at).filter(|&end| self.text(end) == "(")?;
        let argument =
            |at| Argument { name: None, value: Node { kind: Kind::Word(self.text(at)), span: self.span(at, at + 1) } };
        let states: Vec<_> = (self.at..open).filter(|&at| self.text(at).contains("_STATE_")).map(argument).collect();
        (!states.is_empty()).then_some((states, open))
    }

    /// A brace after a macro such as `SCOPED_EVENT(..)` starts a block, whose first statement gives it away.
    fn is_at_initialiser(&self) -> bool {
        let Some(end) = self.after_group(self.at) else { return true };
        let starts_statement = matches!(self.text(self.at + 1), "if" | "for" | "let" | "{");
        self.text(end - 2) != ";" && !(starts_statement && self.text(self.at - 1) == ")")
    }

    /// Steps over what changes no value: generic arguments, `?`, the `!` of a macro, and `as Type`.
    fn after_noise(&self) -> Option<usize> {
        let (at, next) = (self.at, self.text(self.at + 1));
        match self.peek() {
            "<" => self.after_generics(at).filter(|&end| matches!(self.text(end), "(" | "::" | "{" | ".")),
            "::" => self.after_generics(at + 1),
            "?" if matches!(next, "." | ";" | ")" | "," | "}" | "") => Some(at + 1),
            "!" if matches!(next, "(" | "." | "," | ")") => Some(at + 1),
            "as" => {
                let name = (at + 1..at + 6).find(|&at| !matches!(self.text(at), "*" | "const" | "mut"))?;
                self.is_word(name).then_some(name + 1)
            }
            _ => None,
        }
    }

    /// What stands between the bracket here and its partner. An unclosed list ends with its statement.
    pub fn arguments(&mut self) -> Vec<Argument<'s>> {
        let end = self.after_group(self.at);
        let opener = self.bump();
        let mut arguments = Vec::new();
        loop {
            match self.peek() {
                ";" if opener == "[" && end.is_some_and(|end| end > self.at) => self.at = end.unwrap_or(self.at) - 1,
                "" | ";" => return arguments,
                ")" | "]" | "}" => {
                    if self.peek() != "}" || opener == "{" {
                        self.bump();
                    }
                    return arguments;
                }
                "," => self.at += 1,
                _ => {
                    let start = self.at;
                    let name = self.argument_name(opener);
                    let value = self.expression();
                    if self.at == start {
                        self.bump();
                    } else {
                        arguments.push(Argument { name, value });
                    }
                }
            }
        }
    }

    fn argument_name(&mut self, opener: &str) -> Option<&'s str> {
        let mut name = self.at + usize::from(self.peek() == ".");
        while self.peek() == "." && name < self.at + 8 && self.text(name + 1) == "." {
            name += 2;
        }
        let separator = self.text(name + 1);
        let is_named = separator == ":" || (separator == "=" && opener == "{");
        let is_braced = separator == "{" && self.peek() == ".";
        (self.is_word(name) && (is_named || is_braced)).then(|| {
            self.at = name + 1 + usize::from(is_named);
            self.text(name)
        })
    }
}
