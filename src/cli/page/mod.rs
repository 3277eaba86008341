//! The figures of a documentation page, in every form that an embed accepts.
//!
//! No one Markdown parser would do: admonitions, tabs and MDX hold fences where CommonMark sees indented code.

mod excerpt;
mod html;
mod markdown;
mod rst;

pub(super) use excerpt::Excerpt;

use crate::syntax::{Lines, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markup {
    Markdown,
    Html,
    Rst,
}

impl Markup {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdx" | "mdown" | "mkd" | "qmd" => Some(Self::Markdown),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "rst" | "rest" => Some(Self::Rst),
            _ => None,
        }
    }
}

pub(super) struct Figure {
    /// Where it starts in the page.
    pub offset: u32,
    pub content: Content,
}

pub(super) enum Content {
    Scenario(Excerpt),
    /// A path that starts from the page's folder.
    File(String),
    /// With the key of the reason.
    Skipped(&'static str),
}

/// A line of the page, without the quote marks and indentation of the blocks around it.
#[derive(Clone, Copy)]
struct Line<'p> {
    margin: &'p str,
    /// With its ending.
    text: &'p str,
    /// Of `text`.
    offset: usize,
}

/// What a fence or a directive holds.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    Scenario,
    /// Its argument names a file, and its `:language:` option says what that holds.
    Include,
    Html,
    /// Text that is shown as it is.
    Code,
    /// More of the page, as in a note or a tab.
    Container,
}

/// In the order of the page.
pub(super) fn figures(page: &str, index: &Lines, markup: Markup) -> Vec<Figure> {
    let start_of = |line| index.span(page, line).start as usize;
    let line = |start: usize, end| Line { margin: "", text: &page[start..end], offset: start };
    let lines = || (1..=index.count()).map(|number| line(start_of(number), start_of(number + 1))).collect::<Vec<_>>();
    let mut figures = match markup {
        Markup::Markdown => markdown::figures(&lines()),
        Markup::Rst => rst::figures(&lines()),
        Markup::Html => html::figures(page, 0, markup),
    };
    figures.sort_by_key(|figure| figure.offset);
    figures
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }

    /// The indentation, with any list markers.
    fn lead(&self) -> usize {
        let mut rest = self.text.trim_start_matches([' ', '\t']);
        loop {
            let number = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let markers: &[char] = if number.len() < rest.len() { &['.', ')'] } else { &['-', '*', '+', ':'] };
            match number.strip_prefix(markers).filter(|after| after.starts_with([' ', '\t'])) {
                Some(after) => rest = after.trim_start_matches([' ', '\t']),
                None => return self.text.len() - rest.len(),
            }
        }
    }

    /// The name and value of `:view: gds`, or of YAML's `view: gds`.
    fn option(&self) -> Option<(&str, &str)> {
        let (name, value) = self.text.trim().trim_start_matches(':').split_once(':')?;
        Some((name, value.trim().trim_matches(['"', '\''])))
    }
}

impl Block {
    /// Directives are the same in reStructuredText and in MyST.
    fn of_directive(name: &str, argument: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "d3ds" => Self::Scenario,
            "code" | "code-block" | "sourcecode" if is_scenario_language(argument) => Self::Scenario,
            "code" | "code-block" | "sourcecode" | "code-cell" | "parsed-literal" | "math" => Self::Code,
            "literalinclude" => Self::Include,
            "raw" => Self::Html,
            _ => Self::Container,
        }
    }

    /// The figures in a block that is no container. `argument` is what follows its name.
    fn figures(self, opener: &Line<'_>, argument: &str, body: &[Line<'_>]) -> Vec<Figure> {
        let (options, rest) = split_options(body);
        let options = || options.iter().filter_map(Line::option);
        let option = |wanted: &str| Some(options().find(|option| option.0.eq_ignore_ascii_case(wanted))?.1);
        let is_compose =
            asks_for_compose(argument) || option("view").is_some_and(|view| view.eq_ignore_ascii_case("compose"));
        let content = match self {
            Self::Scenario if is_compose => Content::Skipped("skip/compose"),
            Self::Scenario => Content::of_text(Excerpt::of_lines(rest)),
            Self::Include if option("language").is_some_and(is_scenario_language) => {
                let limits = ["lines", "start-after", "start-at", "end-before", "end-at"];
                let takes_part = limits.into_iter().any(|limit| option(limit).is_some());
                if takes_part { Content::Skipped("skip/generated") } else { Content::of_address(argument.trim()) }
            }
            Self::Html => return html::figures_in(rest, Markup::Html),
            Self::Include | Self::Code | Self::Container => return Vec::new(),
        };
        vec![Figure { offset: opener.offset as u32, content }]
    }
}

/// A directive's options are its first lines: `:view: gds`, or in MyST also YAML between two `---`.
fn split_options<'l, 'p>(body: &'l [Line<'p>]) -> (&'l [Line<'p>], &'l [Line<'p>]) {
    let is_rule = |line: &Line<'_>| line.text.trim() == "---";
    let is_option = |line: &&Line<'_>| line.text.trim().strip_prefix(':').is_some_and(|rest| rest.contains(':'));
    let yaml = if body.first().is_some_and(is_rule) { body[1..].iter().position(is_rule) } else { None };
    body.split_at(yaml.map_or_else(|| body.iter().take_while(is_option).count(), |inside| inside + 2))
}

fn is_scenario_language(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("d3ds")
}

fn asks_for_compose(options: &str) -> bool {
    let options = options.to_ascii_lowercase().replace(['"', '\''], "");
    options.split([' ', '\t', ',', '{', '}', '\r', '\n']).any(|option| option.ends_with("view=compose"))
}

impl Content {
    fn of_address(address: &str) -> Self {
        if address.contains("//") || address.split_once('#').is_some_and(|(_, fragment)| fragment.contains('?')) {
            return Self::Skipped("skip/address");
        }
        Self::File(address.split(['?', '#']).next().unwrap_or(address).into())
    }

    /// mdBook and MkDocs can fill a block from a file, with `{{#include FILE}}` and `--8<-- "FILE"`.
    fn of_text(excerpt: Excerpt) -> Self {
        let text = excerpt.text.trim();
        let included =
            text.strip_prefix("{{#include ").and_then(|rest| rest.strip_suffix("}}")).or(text.strip_prefix("--8<-- "));
        let is_template =
            |line: &str| ["{{", "{%", "${", "--8<--"].iter().any(|mark| line.trim_start().starts_with(mark));
        match included.map(|path| path.trim().trim_matches('"')) {
            Some(path) if !path.contains([':', '\n', '\r']) => Self::of_address(path),
            _ if text.split(['\n', '\r']).any(is_template) => Self::Skipped("skip/generated"),
            _ if text.is_empty() => Self::Skipped("skip/empty"),
            _ => Self::Scenario(excerpt),
        }
    }
}
