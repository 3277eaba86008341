//! The one printer of scenario text. The parser reads back whatever it writes.

use super::lexer::{Lexer, TokenKind, continues_word};
use super::make::{NewStatement, Role};
use super::number::UNITS;
use crate::d3d12::{Choice, Shape, SubresourceBox};

pub const ARROW: &str = "->";
pub const OPEN: &str = "{";
pub const CLOSE: &str = "}";
pub const INDENT: &str = "  ";

pub struct Printer<'a> {
    pub text: String,
    /// What follows each line: its ending, and any margin of the next.
    line_break: &'a str,
    /// One level of nesting.
    indent: &'a str,
    depth: usize,
}

impl Default for Printer<'_> {
    fn default() -> Self {
        Self::new("\n", INDENT)
    }
}

impl<'a> Printer<'a> {
    pub fn new(line_break: &'a str, indent: &'a str) -> Self {
        Self { text: String::new(), line_break, indent, depth: 0 }
    }

    pub fn statements(&mut self, statements: &[NewStatement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub fn statement(&mut self, statement: &NewStatement) {
        let Some(body) = &statement.body else { return self.lines(&line(statement)) };
        self.open(statement);
        self.statements(body);
        self.close();
    }

    /// Starts a block whose body is not yet known.
    pub fn open(&mut self, opener: &NewStatement) {
        self.lines(&line_ending_in(opener, " {"));
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.lines(CLOSE);
    }

    fn lines(&mut self, lines: &str) {
        for line in lines.split('\n') {
            (0..self.depth).for_each(|_| self.text += self.indent);
            self.text.extend([line.trim_end_matches('\r'), self.line_break]);
        }
    }
}

/// A whole scenario.
pub fn text(statements: &[NewStatement]) -> String {
    let mut printer = Printer::default();
    printer.statements(statements);
    printer.text
}

/// A statement without its block.
pub fn line(statement: &NewStatement) -> String {
    line_ending_in(statement, "")
}

fn line_ending_in(statement: &NewStatement, brace: &str) -> String {
    let mut line = String::from(statement.keyword.map_or("", Choice::name));
    for (role, list) in &statement.terms {
        line += if line.is_empty() { "" } else { " " };
        match role {
            Role::Operand => {}
            Role::AfterArrow => line += "-> ",
            Role::Option(name) => line += &option(name, ""),
        }
        line += &list.join(",");
    }
    line += brace;
    if let Some(comment) = &statement.comment {
        line += if line.is_empty() { "# " } else { "  # " };
        line += &comment.replace(char::is_control, " ");
    }
    line
}

pub fn option(name: &str, value: &str) -> String {
    [name, "=", value].concat()
}

/// `A->B`, or `A` alone if both are the same.
pub fn sides([before, after]: [String; 2]) -> String {
    if before == after { before } else { [before, after].join(ARROW) }
}

pub fn is_reserved(name: &str) -> bool {
    name == "gds" || name == "cpu"
}

/// Quotes the name if it needs that. Quotes and control characters, which no name can hold, are replaced.
pub fn name(name: &str) -> String {
    let is_word =
        Lexer::new(name).next().is_some_and(|word| word.kind == TokenKind::Word && word.span.of(name) == name);
    if is_word && name.chars().all(continues_word) && !is_reserved(name) {
        return name.into();
    }
    ["\"", &name.replace('"', "'").replace(char::is_control, " "), "\""].concat()
}

/// `[mip=1..3, plane=0]`, naming only what narrows the choice. Empty for the whole resource.
pub fn subresources(shape: Shape, SubresourceBox { first, last }: SubresourceBox) -> String {
    let axes = [
        ("mip", first.mip, last.mip, shape.mips),
        ("slice", first.slice, last.slice, shape.slices),
        ("plane", first.plane, last.plane, shape.planes),
    ];
    let narrowed: Vec<String> = axes
        .into_iter()
        .filter(|&(_, first, last, count)| last - first + 1 < count)
        .map(
            |(axis, first, last, _)| {
                if first == last { format!("{axis}={first}") } else { format!("{axis}={first}..{last}") }
            },
        )
        .collect();
    if narrowed.is_empty() { String::new() } else { format!("[{}]", narrowed.join(", ")) }
}

/// In the largest unit that divides it.
pub fn bytes(bytes: u64) -> String {
    match UNITS.into_iter().find(|&(_, size)| bytes > 0 && bytes.is_multiple_of(size)) {
        Some((unit, size)) => format!("{}{unit}", bytes / size),
        None => bytes.to_string(),
    }
}
