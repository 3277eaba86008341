//! The Markdown files: `# Title`, an introduction, and then one `## id: Title` article after another.

use pulldown_cmark::{Event, Parser, TagEnd};

use crate::wording::{Piece, Sentence};

/// In the article of a rule, the first such heading starts the wrong example, and the second the right one.
const EXAMPLE: &str = "\n### ";

#[derive(Clone, Debug, Default)]
pub struct Article {
    pub id: String,
    pub title: String,
    pub text: String,
}

#[derive(Debug)]
pub struct Manuscript {
    /// The title and the introduction.
    pub head: Article,
    pub articles: Vec<Article>,
}

impl Manuscript {
    pub fn parse(text: &str) -> Self {
        let text = ["\n", text].concat();
        let mut parts = text.split("\n## ").map(|part| Article::parse(part.trim_start_matches(['\n', '#', ' '])));
        Self { head: parts.next().unwrap_or_default(), articles: parts.collect() }
    }

    /// An empty article if it has none with that ID.
    pub fn article(&self, id: &str) -> Article {
        self.articles.iter().find(|article| article.id == id).cloned().unwrap_or_default()
    }
}

impl Article {
    fn parse(part: &str) -> Self {
        let (heading, text) = part.split_once('\n').unwrap_or((part, ""));
        let is_id = |(id, _): &(&str, &str)| !id.contains(' ');
        let (id, title) = heading.split_once(": ").filter(is_id).unwrap_or((heading, heading));
        Self { id: id.into(), title: title.replace('`', ""), text: text.trim().into() }
    }
}

/// The explanation of a rule.
pub fn without_examples(text: &str) -> &str {
    text.split(EXAMPLE).next().unwrap_or_default()
}

/// The Markdown of the wrong and of the right example.
pub fn examples(text: &str) -> Option<[&str; 2]> {
    let mut examples = text.split(EXAMPLE).skip(1).filter_map(|example| Some(example.split_once('\n')?.1));
    Some([examples.next()?, examples.next()?])
}

/// Takes off a last paragraph of the form `Word: [rule](link), [rule](link)`, and gives the addresses in it.
pub fn without_rule_links(text: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
    let (text, last) = text.rsplit_once("\n\n")?;
    let (_, links) =
        last.split_once(": [").filter(|(label, links)| !label.contains(' ') && links.contains("/rules/"))?;
    Some((text, links.split("](#/reference/").skip(1).filter_map(|rest| rest.split(')').next())))
}

/// The first paragraph without its markup, or only the first sentence of it.
pub fn opening(text: &str, is_whole: bool) -> Sentence {
    let mut sentence = Sentence::default();
    for event in Parser::new(text).take_while(|event| *event != Event::End(TagEnd::Paragraph)) {
        match event {
            Event::Text(text) => sentence.push_text(&text),
            Event::SoftBreak => sentence.push_text(" "),
            Event::Code(code) => sentence.0.push(Piece::Code(code.into_string())),
            _ => {}
        }
        if let (Some(Piece::Text(last)), false) = (sentence.0.last_mut(), is_whole)
            && let Some(stop) = last.find(". ")
        {
            last.truncate(stop + 1);
            break;
        }
    }
    sentence
}
