//! Variables, functions and the types that hold them.

use super::parser::Parser;
use super::{Declaration, Function, Kind, Node, Step, StepKind};

/// No type or signature is looked for further ahead than this, which keeps the parser linear.
const LOOKAHEAD: usize = 40;

const STARTS_EXPRESSION: &[&str] = &["new", "delete", "await", "stackalloc", "sizeof", "goto", "try", "finally"];
const AFTER_VARIABLE: &[&str] = &["=", ";", ",", "[", "{", "("];
const CONTAINERS: &[&str] = &["namespace", "class", "struct", "enum", "impl", "mod", "trait", "interface", "union"];

impl<'s> Parser<'_, 's> {
    /// A declaration of any kind, if one starts here.
    pub fn definition(&mut self) -> Option<Kind<'s>> {
        if self.peek() == "template" {
            self.at = self.after_generics(self.at + 1)?;
        }
        if !self.is_word(self.at) || STARTS_EXPRESSION.contains(&self.peek()) {
            return None;
        }
        if self.peek() == "pub" && self.text(self.at + 1) == "(" {
            self.at = self.after_group(self.at + 1)?;
        }
        if let Some(kind) = self.container() {
            return Some(kind);
        }
        // `let (a, b) = ..` is read as the assignment that follows its keyword.
        if matches!((self.peek(), self.text(self.at + 1)), ("let" | "var", "(") | ("auto", "[")) {
            self.bump();
            return None;
        }
        if self.peek() == "let" {
            return Some(self.rust_variable());
        }
        let (name, has_type) = self.declarator(self.at)?;
        let after = self.after_generics(name + 1).unwrap_or(name + 1);
        let (previous, owner) = (self.text(name.wrapping_sub(1)), self.text(name.wrapping_sub(2)));
        let is_constructor = previous == "::" && owner == self.text(name);
        if self.text(after) == "("
            && (has_type || is_constructor)
            && let Some(body) = self.body_after(self.after_group(after)?, previous == "fn")
        {
            return Some(self.function(self.text(name), after, body));
        }
        if !has_type || self.starts_line(name) || matches!(previous, "::" | ".") {
            return None;
        }
        match self.text(name + 1) {
            "(" if self.declarator(name + 2).is_some_and(|(_, has_type)| has_type) || self.text(name + 2) == ")" => {
                self.at = self.after_group(name + 1)?;
                Some(Kind::Opaque)
            }
            ":" if matches!(previous, "const" | "static") => Some(self.rust_variable()),
            next if AFTER_VARIABLE.contains(&next) => Some(self.variables(name)),
            _ => None,
        }
    }

    /// Finds the last word of a run such as `const std::vector<T>& name`, and whether a type stands before it.
    fn declarator(&self, start: usize) -> Option<(usize, bool)> {
        let (mut at, mut name, mut has_type) = (start, None, false);
        if matches!(self.text(start), "ref" | "in" | "out" | "new" | "unsafe" | "move") && !self.is_word(start + 2) {
            return None;
        }
        while at < start + LOOKAHEAD {
            match self.text(at) {
                "as" | "is" => return None,
                _ if self.is_word(at) => {
                    has_type |= name.is_some() && !matches!(self.text(at - 1), "::" | "." | "~");
                    name = Some(at);
                }
                "::" | "." | "*" | "&" | "&&" | "~" if name.is_some() => {}
                "[" if self.text(at + 1) == "]" && self.is_word(at + 2) => at += 1,
                "<" if let Some(end) = name.and_then(|_| self.after_generics(at)) => at = end - 1,
                _ => break,
            }
            at += 1;
        }
        name.map(|name| (name, has_type))
    }

    /// The members of a class, module or enum are read as if they stood outside it.
    fn container(&mut self) -> Option<Kind<'s>> {
        let mut words = (self.at..self.at + 5).take_while(|&at| self.is_word(at));
        let keyword = words.find(|&at| CONTAINERS.contains(&self.text(at)))?;
        let open = (keyword..keyword + LOOKAHEAD).find(|&at| matches!(self.text(at), "{" | ";" | "(" | "=" | ""))?;
        if self.text(open) != "{" {
            return None;
        }
        self.at = open;
        if self.text(keyword) != "enum" {
            self.bump();
            let members = self.statements();
            self.eat("}");
            return Some(Kind::Members(members));
        }
        let type_span = self.span(keyword, open);
        let members = self.arguments().into_iter().filter_map(|member| {
            let (name, span, value) = (member.name?, member.value.span, Some(member.value));
            Some(Declaration { name, span, type_span, is_constant: true, value, ..Declaration::default() })
        });
        Some(Kind::Declare(members.collect()))
    }

    /// Where the body starts, if the parameters that end at `at` are those of a definition.
    pub fn body_after(&self, mut at: usize, has_return_type: bool) -> Option<usize> {
        let is_free_form = has_return_type || matches!(self.text(at), "->" | ":" | "where");
        for _ in 0..LOOKAHEAD {
            match self.text(at) {
                "{" | "=>" => return Some(at),
                "" | ";" | "}" => return None,
                "(" | "[" if is_free_form => at = self.after_group(at)?,
                "const" | "noexcept" | "override" | "final" | "mutable" => at += 1,
                _ if is_free_form => at += 1,
                _ => return None,
            }
        }
        None
    }

    fn function(&mut self, name: &'s str, open: usize, body: usize) -> Kind<'s> {
        let start = self.at;
        self.at = open + 1;
        let parameters = self.parameters(")");
        self.at = body.max(self.at);
        self.eat("=>");
        let body = if self.peek() == "{" { self.block() } else { self.expression() };
        self.functions.push(Function { name, parameters, body, span: self.span(start, self.at) });
        Kind::Function(self.functions.len() - 1)
    }

    /// Reads up to and including `closer`. Rust's `self` is left out.
    pub fn parameters(&mut self, closer: &str) -> Vec<Declaration<'s>> {
        let mut parameters = Vec::new();
        loop {
            let (start, mut name, mut is_named) = (self.at, "", false);
            while !matches!(self.peek(), "," | "=" | ";" | "{" | "") && self.peek() != closer {
                is_named |= self.peek() == ":";
                if self.is_word(self.at) && !is_named {
                    name = self.peek();
                }
                self.at = self.after_group(self.at).or(self.after_generics(self.at)).unwrap_or(self.at + 1);
            }
            let type_span = self.span(start, self.at);
            let value = self.eat("=").then(|| self.expression());
            if !matches!(name, "" | "self" | "void") {
                parameters.push(Declaration { name, type_span, value, ..Declaration::default() });
            }
            if !self.eat(",") {
                self.eat(closer);
                return parameters;
            }
        }
    }

    /// `let mut name: Type = value` and `const NAME: Type = value`.
    fn rust_variable(&mut self) -> Kind<'s> {
        let start = self.at;
        while !matches!(self.peek(), ":" | "=" | ";" | "") {
            self.bump();
        }
        let name = self.at - 1;
        while !matches!(self.peek(), "=" | ";" | "") {
            self.at = self.after_group(self.at).unwrap_or(self.at + 1);
        }
        let (type_span, is_constant) = (self.span(name + 1, self.at), self.text(start) != "let");
        let declaration = Declaration { type_span, is_constant, ..self.plain_declaration(name) };
        self.initialised(declaration).map_or_else(Kind::Function, |declaration| Kind::Declare(vec![declaration]))
    }

    fn plain_declaration(&self, name: usize) -> Declaration<'s> {
        let is_reference = matches!(self.text(name.wrapping_sub(1)), "&" | "&&" | "*");
        Declaration { name: self.text(name), span: self.span(name, name + 1), is_reference, ..Declaration::default() }
    }

    /// Reads `= value`. A closure that is given a name is a function: that gives its index instead.
    fn initialised(&mut self, mut declaration: Declaration<'s>) -> Result<Declaration<'s>, usize> {
        let start = self.at;
        if !self.eat("=") {
            return Ok(declaration);
        }
        if let Some((parameters, body)) = self.closure() {
            self.functions.push(Function { name: declaration.name, parameters, body, span: self.span(start, self.at) });
            return Err(self.functions.len() - 1);
        }
        declaration.is_reference |= matches!(self.peek(), "&" | "ref");
        declaration.value = Some(self.expression());
        Ok(declaration)
    }

    /// `Type a = 1, b[2]{}, c(3)`.
    fn variables(&mut self, mut name: usize) -> Kind<'s> {
        let type_span = self.span(self.at, name);
        let is_constant = (self.at..name).any(|at| matches!(self.text(at), "const" | "constexpr" | "readonly"));
        let type_name = (self.at..name).rev().find(|&at| self.is_word(at)).map_or("", |at| self.text(at));
        let mut declarations = Vec::new();
        loop {
            let mut declaration = Declaration { type_span, is_constant, ..self.plain_declaration(name) };
            self.at = name + 1;
            while self.peek() == "[" {
                declaration.is_array = true;
                self.at = self.after_group(self.at).unwrap_or(self.at + 1);
            }
            if self.peek() == "{" {
                declaration.value = Some(self.expression());
            } else if self.peek() == "(" {
                let call = Step { kind: StepKind::Call(self.arguments()), end: self.span(name, self.at).end };
                let constructor = Node { kind: Kind::Word(type_name), span: declaration.span };
                declaration.value = Some(self.finish(name, Kind::Chain(Box::new(constructor), vec![call])));
            }
            match self.initialised(declaration) {
                Ok(declaration) => declarations.push(declaration),
                Err(function) => return Kind::Function(function),
            }
            name = self.at + 1 + usize::from(matches!(self.text(self.at + 1), "*" | "&"));
            let is_declared = self.is_word(name) && AFTER_VARIABLE.contains(&self.text(name + 1));
            if self.peek() != "," || !is_declared {
                return Kind::Declare(declarations);
            }
        }
    }
}
