//! The `<barrier-lab>` element, and the blocks that the loader turns into one. `static/js/upgrade.js` and
//! `static/js/source.js` are what this follows.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Content, Excerpt, Figure, Line, Markup, asks_for_compose};
use crate::syntax::Span;

type Tag = StartTag<usize>;

/// All else that starts with `<` in Markdown may be prose.
const TAGS_IN_MARKDOWN: &[&str] = &["<barrier-lab", "<pre", "<div", "<iframe", "<!--"];

/// In some lines of a page. What lies between them counts as blank.
pub(super) fn figures_in(lines: &[Line<'_>], markup: Markup) -> Vec<Figure> {
    let (start, mut text) = (lines.first().map_or(0, |line| line.offset), String::new());
    for line in lines {
        text.extend(std::iter::repeat_n(' ', line.offset - start - text.len()));
        text += line.text;
    }
    figures(&text, start, markup)
}

/// `text` starts at `offset` in the page.
pub(super) fn figures(text: &str, offset: usize, markup: Markup) -> Vec<Figure> {
    let (mut figures, mut at) = (Vec::new(), 0);
    while let Some(start) = next_tag(text, at, markup) {
        let source = Source { text: &text[start..], offset: offset + start };
        let Some((content, length)) = source.read() else { break };
        figures.extend(content.map(|content| Figure { offset: source.offset as u32, content }));
        at = start + length;
    }
    figures
}

fn next_tag(text: &str, mut at: usize, markup: Markup) -> Option<usize> {
    loop {
        at += text[at..].find(['<', '`', '\\'])?;
        let rest = &text[at..];
        let is_named = |tag: &&str| rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
        at += match (rest.as_bytes(), markup) {
            ([b'`', ..], Markup::Markdown) => code_span_length(rest),
            ([b'\\', b'<' | b'`' | b'\\', ..], Markup::Markdown) => 2,
            (_, Markup::Markdown) if !TAGS_IN_MARKDOWN.iter().any(is_named) => 1,
            ([b'<', b'!' | b'a'..=b'z' | b'A'..=b'Z', ..], _) => return Some(at),
            _ => 1,
        };
    }
}

/// Backticks that nothing closes on their line are only themselves.
fn code_span_length(text: &str) -> usize {
    let inside = text.trim_start_matches('`');
    let ticks = &text[..text.len() - inside.len()];
    let closing = inside.match_indices(['`', '\n', '\r']).take_while(|found| found.1 == "`").find(|&(at, _)| {
        !inside[..at].ends_with('`') && inside[at..].strip_prefix(ticks).is_some_and(|after| !after.starts_with('`'))
    });
    ticks.len() + closing.map_or(0, |(at, _)| at + ticks.len())
}

fn attribute<'t>(tag: &'t Tag, name: &str) -> Option<&'t str> {
    str::from_utf8(tag.attributes.get(name.as_bytes())?).ok()
}

fn has_class(tag: &Tag, wanted: &[&str]) -> bool {
    let classes = attribute(tag, "class").or(attribute(tag, "classname")).unwrap_or_default();
    classes.split_whitespace().any(|class| wanted.contains(&class))
}

fn is_compose(tag: &Tag) -> bool {
    let text = |bytes| String::from_utf8_lossy(bytes);
    tag.attributes.iter().any(|(name, value)| asks_for_compose(&format!("{}={}", text(name), text(value))))
}

fn is_another(tag: &Tag, figure: &Tag) -> bool {
    let is_alike = tag.name == figure.name && attribute(tag, "class") == attribute(figure, "class");
    is_alike || tag.name.as_slice() == b"barrier-lab"
}

/// The page from the start of a tag on.
#[derive(Clone, Copy)]
struct Source<'t> {
    text: &'t str,
    offset: usize,
}

/// Where an element keeps its scenario, the least likely first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Holder {
    Element,
    Pre,
    Code,
    Script,
}

impl Source<'_> {
    /// Its tags and comments, each with its start and end.
    fn tokens(self) -> impl Iterator<Item = (Token<usize>, usize, usize)> {
        let mut emitter = DefaultEmitter::new_with_span();
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(self.text, emitter).flatten().filter_map(|token| {
            let span = match &token {
                Token::StartTag(tag) => tag.span,
                Token::EndTag(tag) => tag.span,
                Token::Comment(comment) => comment.span,
                Token::Doctype(doctype) => doctype.span,
                Token::String(_) | Token::Error(_) => return None,
            };
            Some((token, span.start, span.end))
        })
    }

    /// The figure that starts here, if one does, and how many bytes were read. `None` if the tag never ends.
    fn read(self) -> Option<(Option<Content>, usize)> {
        let mut tokens = self.tokens();
        let (first, _, end) = tokens.next()?;
        let Token::StartTag(tag) = first else { return Some((None, self.text.ceil_char_boundary(end.max(1)))) };
        let mut code = None;
        let is_figure = match tag.name.as_slice() {
            b"barrier-lab" => true,
            b"iframe" => {
                let is_ours = attribute(&tag, "src").is_some_and(|address| address.contains("embed.html#"));
                return Some((is_ours.then_some(Content::Skipped("skip/address")), end));
            }
            b"script" | b"style" | b"textarea" | b"title" => return Some((None, tokens.next()?.2)),
            b"pre" => {
                code = if let Some((Token::StartTag(inner), ..)) = tokens.next() { Some(inner) } else { None };
                has_class(&tag, &["d3ds", "language-d3ds", "lang-d3ds"])
                    || code.as_ref().is_some_and(|code| has_class(code, &["language-d3ds", "lang-d3ds"]))
            }
            b"code" => false,
            _ => has_class(&tag, &["language-d3ds", "highlight-d3ds"]),
        };
        if !is_figure {
            return Some((None, end));
        }
        let inner = if tag.self_closing { Some((Excerpt::default(), end)) } else { self.inner_text(&tag) };
        let length = inner.as_ref().map_or(end, |inner| inner.1);
        let content = match (attribute(&tag, "src").filter(|address| !address.is_empty()), inner) {
            _ if is_compose(&tag) || code.as_ref().is_some_and(is_compose) => Content::Skipped("skip/compose"),
            (Some(address), _) => Content::of_address(address),
            // MDX needs the braces of a scenario inside a template literal.
            (None, Some((text, _))) => Content::of_text(text.inside("{`", "`}")),
            (None, None) => Content::Skipped("skip/unclosed"),
        };
        Some((Some(content), length))
    }

    /// The scenario in the element that starts here, and the element's length. `None` if it is not closed.
    fn inner_text(self, element: &Tag) -> Option<(Excerpt, usize)> {
        let (mut excerpt, mut holder, mut depth) = (Excerpt::default(), Holder::Element, 0);
        // While the holder is open: its name, and the end of the last tag.
        let mut open: Option<(html5gum::HtmlString, usize)> = None;
        for (token, start, end) in self.tokens() {
            if let Some((_, text_start)) = &mut open {
                let text = self.text.get(*text_start..start).unwrap_or_default();
                push_text(&mut excerpt, text, self.offset + *text_start, holder != Holder::Script);
                *text_start = end;
            }
            match token {
                // The next figure has begun. Reading on for each such element would take quadratic time.
                Token::StartTag(tag) if depth > 0 && is_another(&tag, element) => return None,
                Token::StartTag(tag) => {
                    let found = match tag.name.as_slice() {
                        b"script" if attribute(&tag, "type") == Some("text/d3ds") => Holder::Script,
                        b"code" if holder == Holder::Pre && open.is_some() => Holder::Code,
                        b"pre" => Holder::Pre,
                        _ => Holder::Element,
                    };
                    if found > holder || depth == 0 {
                        (excerpt, holder, open) = (Excerpt::default(), found, Some((tag.name.clone(), end)));
                    } else if tag.name.as_slice() == b"br" && open.is_some() {
                        excerpt.push("\n", Span::new(self.offset + start, self.offset + end));
                    }
                    depth += usize::from(tag.name == element.name);
                }
                Token::EndTag(tag) => {
                    depth -= usize::from(tag.name == element.name);
                    if depth == 0 {
                        return Some((excerpt, end));
                    }
                    open.take_if(|open| open.0 == tag.name && holder != Holder::Element);
                }
                _ => {}
            }
        }
        None
    }
}

/// `text` starts at `at` in the page. An entity is a piece of its own, so that what follows it keeps its column.
fn push_text(excerpt: &mut Excerpt, mut text: &str, mut at: usize, has_entities: bool) {
    while let Some(start) = text.find('&').filter(|_| has_entities) {
        let after =
            text[start + 1..].trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '#');
        let end = text.len() - after.strip_prefix(';').unwrap_or(after).len();
        excerpt.push(&text[..start], Span::new(at, at + start));
        excerpt.push(&decoded(&text[start..end]), Span::new(at + start, at + end));
        (text, at) = (&text[end..], at + end);
    }
    excerpt.push(text, Span::new(at, at + text.len()));
}

fn decoded(entity: &str) -> String {
    let texts = Tokenizer::new(entity).flatten().filter_map(|token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}
