//! Markdown as Yew nodes. Nothing in the source becomes markup: raw HTML stays text.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::web::kept::{SLIDES, use_scope};
use crate::web::words::site;

/// The options of a `d3ds` fence that become attributes of its element.
const FENCE_OPTIONS: [&str; 11] =
    ["view", "step", "editable", "theme", "lines", "lanes", "assist", "enum", "value", "target", "on"];

#[derive(PartialEq, Properties)]
pub struct MarkdownProps {
    pub text: AttrValue,
    /// `compact` sets it in the size of the interface rather than of an article.
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn Markdown(props: &MarkdownProps) -> Html {
    let scope = use_scope();
    let events = Parser::new_ext(&props.text, Options::ENABLE_TABLES);
    let mut builder = Builder { scope: &scope, events, in_table_head: false, tables: 0 };
    // With a key, another text gets fresh figures rather than the edited ones of the last.
    html! { <div key={props.text.as_str()} class={classes!("prose", props.class.clone())}>{ for builder.children() }</div> }
}

struct Builder<'a> {
    /// Figures are kept under keys that start with this.
    scope: &'a str,
    events: Parser<'a>,
    in_table_head: bool,
    tables: usize,
}

impl Builder<'_> {
    /// The nodes up to the end of the tag that is open.
    fn children(&mut self) -> Vec<Html> {
        let mut nodes = Vec::new();
        while let Some(event) = self.events.next() {
            nodes.push(match event {
                Event::End(_) => break,
                Event::Start(tag) => self.element(tag),
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Html::from(&*text),
                Event::Code(code) => html! { <code>{ &*code }</code> },
                Event::SoftBreak => Html::from(" "),
                Event::HardBreak => html! { <br /> },
                Event::Rule => html! { <hr /> },
                // The rest belong to extensions that are off.
                _ => continue,
            });
        }
        nodes
    }

    fn element(&mut self, tag: Tag) -> Html {
        let name = match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => return self.code_block(&info),
            Tag::CodeBlock(CodeBlockKind::Indented) => return self.code_block(""),
            Tag::Link { dest_url, .. } => return link(&dest_url, self.children()),
            Tag::Table(_) => return self.table(),
            Tag::List(Some(start)) => return html! { <ol start={start.to_string()}>{ for self.children() }</ol> },
            Tag::Heading { level, .. } => ["h1", "h2", "h3", "h4", "h5", "h6"][level as usize - 1],
            Tag::Paragraph | Tag::HtmlBlock => "p",
            Tag::BlockQuote(_) => "blockquote",
            Tag::List(None) => "ul",
            Tag::Item => "li",
            Tag::TableHead | Tag::TableRow => {
                self.in_table_head = tag == Tag::TableHead;
                "tr"
            }
            Tag::TableCell if self.in_table_head => "th",
            Tag::TableCell => "td",
            Tag::Emphasis => "em",
            Tag::Strong => "strong",
            // An image shows its description, so that no text can cause a request.
            _ => "span",
        };
        html! { <@{name}>{ for self.children() }</@> }
    }

    fn code_block(&mut self, info: &str) -> Html {
        let pieces =
            self.events.by_ref().map_while(|event| if let Event::Text(text) = event { Some(text) } else { None });
        let text: String = pieces.map(|piece| piece.to_string()).collect();
        let block = html! { <pre class="code-block"><code>{ text.clone() }</code></pre> };
        let mut words = info.split_whitespace();
        if words.next() != Some("d3ds") {
            return block;
        }
        let mut element = VTag::new("barrier-lab");
        element.add_attribute("data-kept-as", [self.scope, info, "\n", &text].concat());
        // A slide is stepped from its start, unless its words are about a later step.
        if self.scope.starts_with(SLIDES) {
            element.add_attribute("step", "0");
        }
        for word in words {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            if let Some(name) = FENCE_OPTIONS.into_iter().find(|option| *option == name) {
                element.add_attribute(name, value.trim_matches('"').to_owned());
            }
        }
        element.add_child(block);
        element.into()
    }

    fn table(&mut self) -> Html {
        self.tables += 1;
        let mut rows = self.children().into_iter();
        html! {
            <div class="scroll-x" tabindex="0" role="group" aria-label={site().plain("ui/table", &[("number", &self.tables)])}>
                <table class="table"><thead>{ rows.next() }</thead><tbody>{ for rows }</tbody></table>
            </div>
        }
    }
}

fn link(address: &str, children: Vec<Html>) -> Html {
    let is_external = address.starts_with("https://") || address.starts_with("http://");
    if !is_external && !address.starts_with('#') {
        return children.into_iter().collect();
    }
    let (target, rel) = is_external.then_some(("_blank", "noreferrer")).unzip();
    html! { <a href={address.to_owned()} {target} {rel}>{ for children }</a> }
}
