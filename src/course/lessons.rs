//! The course and its lessons, which are ordinary Markdown, split into the parts that the Learn view treats apart.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};

/// One line of the index: `1. [Title](id.md): summary`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// From 1.
    pub number: usize,
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The heading above it.
    pub group: &'static str,
}

pub struct Course;

impl Course {
    pub fn entries() -> Vec<Entry> {
        let (mut entries, mut group) = (Vec::new(), "");
        for line in include_str!("../../static/lessons/index.md").lines() {
            group = line.strip_prefix("## ").unwrap_or(group);
            let Some((title, rest)) = line.split_once(". [").and_then(|(_, link)| link.split_once("](")) else {
                continue;
            };
            let Some((id, summary)) = rest.split_once(".md): ") else { continue };
            entries.push(Entry { number: entries.len() + 1, id, title, summary, group });
        }
        entries
    }
}

/// Each holds its Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Heading(&'a str),
    Prose(&'a str),
    /// A paragraph that is one image.
    Illustration(&'a str),
    Figure(&'a str),
    /// A quotation right after a figure. It gives the prediction away, so it starts folded.
    Explanation(&'a str),
    /// The first figure with an `exercise` block.
    Starter {
        markdown: &'a str,
        scenario: &'a str,
    },
    /// The figure after that one, and the words round it.
    Answer {
        markdown: &'a str,
        scenario: &'a str,
    },
}

impl Part<'_> {
    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Illustration(_) | Self::Figure(_) | Self::Starter { .. } | Self::Answer { .. })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lesson<'a> {
    /// Without the title.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Lesson<'a> {
    /// The model answer is the section that follows the starter under a third-level heading.
    pub fn read(text: &'a str) -> Self {
        let mut lesson = Self::default();
        let mut answer_from = None;
        for (tag, range) in blocks(text) {
            let markdown = &text[range.clone()];
            let scenario = matches!(&tag, Tag::CodeBlock(CodeBlockKind::Fenced(info)) if info.starts_with("d3ds"))
                .then(|| fenced_text(markdown));
            let last = lesson.parts.last().copied();
            let part = match (tag, answer_from) {
                (Tag::Heading { level: HeadingLevel::H1, .. }, _) => continue,
                (Tag::Heading { level: HeadingLevel::H3, .. }, _) if matches!(last, Some(Part::Starter { .. })) => {
                    answer_from = Some(range.end);
                    Part::Answer { markdown: "", scenario: "" }
                }
                (Tag::Heading { .. }, _) => {
                    answer_from = None;
                    Part::Heading(markdown)
                }
                (_, Some(start)) => {
                    let earlier = match lesson.parts.pop() {
                        Some(Part::Answer { scenario, .. }) => scenario,
                        _ => "",
                    };
                    Part::Answer { markdown: &text[start..range.end], scenario: scenario.unwrap_or(earlier) }
                }
                (Tag::BlockQuote(_), _) if matches!(last, Some(Part::Figure(_))) => Part::Explanation(markdown),
                (Tag::Paragraph, _) if markdown.starts_with("![") => Part::Illustration(markdown),
                _ => match scenario {
                    Some(scenario) if scenario.lines().any(|line| line.starts_with("exercise ")) => {
                        Part::Starter { markdown, scenario }
                    }
                    Some(_) => Part::Figure(markdown),
                    None => Part::Prose(markdown),
                },
            };
            lesson.parts.push(part);
        }
        lesson
    }

    /// Each holds one figure at most, with the words that lead up to it or follow from it.
    pub fn slides(&self) -> Vec<&[Part<'a>]> {
        let mut slides = Vec::new();
        for mut section in self.parts.chunk_by(|_, next| !matches!(next, Part::Heading(_))) {
            let figure_after = |parts: &[Part<'_>], start| (start..parts.len()).find(|&at| parts[at].is_figure());
            while let Some(first) = figure_after(section, 0)
                && let Some(second) = figure_after(section, first + 1)
            {
                let has_lead = second > first + 1 && matches!(section[second - 1], Part::Prose(_));
                let (slide, rest) = section.split_at(second - usize::from(has_lead));
                slides.push(slide);
                section = rest;
            }
            slides.push(section);
        }
        slides
    }

    /// The Markdown of a lesson with its links to the Reference made absolute, for another site.
    pub fn linked_to(text: &str, site: &str) -> String {
        text.replace("](#/", &["](", site, "#/"].concat())
    }

    /// The Markdown of a lesson that is one figure.
    pub fn of_scenario(text: &str, view: &str) -> String {
        let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 3);
        format!("{fence}d3ds editable view={view}\n{text}\n{fence}\n")
    }

    pub fn starter(&self) -> Option<&'a str> {
        self.parts.iter().find_map(|part| match *part {
            Part::Starter { scenario, .. } => Some(scenario),
            _ => None,
        })
    }

    pub fn model_answer(&self) -> Option<&'a str> {
        self.parts.iter().find_map(|part| match *part {
            Part::Answer { scenario, .. } => Some(scenario),
            _ => None,
        })
    }
}

/// The outermost blocks.
fn blocks(text: &str) -> Vec<(Tag<'_>, Range<usize>)> {
    let mut blocks: Vec<(Tag<'_>, Range<usize>)> = Vec::new();
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        if let Event::Start(tag) = event
            && blocks.last().is_none_or(|last| last.1.end <= range.start)
        {
            blocks.push((tag, range));
        }
    }
    blocks
}

fn fenced_text(block: &str) -> &str {
    block.split_once('\n').map_or("", |(_, body)| body.trim_end().trim_end_matches('`'))
}
