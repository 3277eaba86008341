//! Fenced blocks at any depth of quotes, lists, admonitions, tabs and MyST directives.

use super::{Block, Content, Figure, Line, Markup, html, is_scenario_language, rst};

struct Fence<'p> {
    mark: char,
    length: usize,
    /// The words after the marks.
    info: &'p str,
}

pub(super) fn figures(lines: &[Line<'_>]) -> Vec<Figure> {
    let (mut figures, mut prose, mut containers) = (Vec::new(), Vec::new(), Vec::<Fence<'_>>::new());
    let (mut rest, mut is_in_comment) = (lines, false);
    while let Some((whole, following)) = rest.split_first() {
        rest = following;
        let (line, quotes) = unquoted(*whole);
        let content = &line.text[line.lead()..];
        is_in_comment |= content.starts_with("<!--");
        let Some(fence) = Fence::of(content).filter(|_| !is_in_comment) else {
            is_in_comment &= !content.contains("-->");
            prose.push(line);
            continue;
        };
        if containers.pop_if(|container| fence.closes(container)).is_some() {
            continue;
        }
        let (block, name, argument) = fence.block();
        let holds_rst = name == "eval-rst";
        if block == Block::Container && !holds_rst {
            if !fence.info.is_empty() {
                containers.push(fence);
            }
            continue;
        }
        let body;
        (body, rest) = fence.body(rest, quotes, line.lead());
        figures.extend(if holds_rst { rst::figures(&body) } else { block.figures(&line, argument, &body) });
        figures.extend(fence.swallowed(&body));
    }
    figures.extend(html::figures_in(&prose, Markup::Markdown));
    figures
}

/// Without its quote marks, and how many it had.
fn unquoted(whole: Line<'_>) -> (Line<'_>, usize) {
    let (mut line, mut quotes) = (whole, 0);
    while line.text[line.lead()..].starts_with('>') {
        (line, quotes) = (whole.after(line.margin.len() + line.lead() + 1), quotes + 1);
    }
    (line, quotes)
}

impl<'p> Line<'p> {
    /// A whole line of the page, with so many bytes taken as its margin.
    fn after(self, margin: usize) -> Self {
        let (margin, text) = self.text.split_at(margin);
        Self { margin, text, offset: self.offset + margin.len() }
    }

    /// A whole line as a block sees it. `None` if it lacks the block's quote marks, which ends the block.
    fn inside(self, quotes: usize, indent: usize) -> Option<Self> {
        let mut line = self;
        for _ in 0..quotes {
            line.text[line.indent()..].strip_prefix('>')?;
            line = self.after(line.margin.len() + line.indent() + 1);
        }
        Some(self.after(line.margin.len() + line.indent().min(indent)))
    }
}

impl<'p> Fence<'p> {
    fn of(content: &'p str) -> Option<Self> {
        let mark = content.chars().next().filter(|mark| matches!(mark, '`' | '~' | ':'))?;
        let info = content.trim_start_matches(mark);
        let length = content.len() - info.len();
        (length >= 3 && !(mark == '`' && info.contains('`'))).then(|| Self { mark, length, info: info.trim() })
    }

    fn is_as_long_as(&self, other: &Self) -> bool {
        self.mark == other.mark && self.length >= other.length
    }

    fn closes(&self, opener: &Self) -> bool {
        self.info.is_empty() && self.is_as_long_as(opener)
    }

    /// What it holds, its first word, and the rest.
    fn block(&self) -> (Block, &'p str, &'p str) {
        let is_separator = |letter: char| letter.is_whitespace() || ",{}".contains(letter);
        let words = self.info.trim_start_matches(is_separator);
        let (name, argument) = words.split_once(is_separator).unwrap_or((words, ""));
        // Pandoc and MkDocs write the language as a class: `{ #id .d3ds }`.
        let mut classes = words.split(is_separator).filter_map(|word| word.strip_prefix('.'));
        let is_directive = self.info.starts_with('{') && name.starts_with(char::is_alphabetic);
        let block = match name {
            _ if is_scenario_language(name) || classes.any(is_scenario_language) => Block::Scenario,
            "=html" => Block::Html,
            "mdx-code-block" => Block::Container,
            _ if is_directive || self.mark == ':' => Block::of_directive(name, argument),
            _ => Block::Code,
        };
        (block, name, argument)
    }

    /// The lines of its block, and those after the block.
    fn body<'l>(&self, lines: &'l [Line<'p>], quotes: usize, indent: usize) -> (Vec<Line<'p>>, &'l [Line<'p>]) {
        let mut body = Vec::new();
        for (index, whole) in lines.iter().enumerate() {
            let Some(line) = whole.inside(quotes, indent) else { return (body, &lines[index..]) };
            if Self::starting(&line).is_some_and(|fence| fence.closes(self)) {
                return (body, &lines[index + 1..]);
            }
            body.push(line);
        }
        (body, &[])
    }

    /// Inside a block, a fence that is indented by four is only text.
    fn starting(line: &Line<'p>) -> Option<Self> {
        Self::of(&line.text[line.indent()..]).filter(|_| line.indent() < 4)
    }

    /// A block that quotes a figure has a longer fence. With one as short, it has lost its own closing fence.
    fn swallowed(&self, body: &[Line<'p>]) -> impl Iterator<Item = Figure> {
        let opens_figure = |fence: Self| fence.is_as_long_as(self) && fence.block().0 == Block::Scenario;
        let openers = body.iter().filter(move |line| Self::starting(line).is_some_and(opens_figure));
        openers.map(|line| Figure { offset: line.offset as u32, content: Content::Skipped("skip/swallowed") })
    }
}
