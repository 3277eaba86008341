//! The parts of a lesson on a page or a slide.

use web_sys::HtmlDetailsElement;

use super::illustration::Illustration;
use crate::course::Part;
use crate::web::kept::{use_kept, use_scope};
use crate::web::prelude::*;

/// `starter` shows an exercise, given its Markdown and its scenario.
pub fn html(parts: &[Part<'_>], starter: &dyn Fn(&str, &str) -> Html) -> Html {
    let run = |run: &[Part<'_>]| match run[0] {
        Part::Illustration(_) => html! { <Illustration /> },
        Part::Explanation(text) => folded(site().text("learn/explanation"), text),
        Part::Starter { markdown, scenario } => starter(markdown, scenario),
        Part::Answer { markdown, .. } => folded(site().text("learn/model-answer"), markdown),
        Part::Heading(_) | Part::Prose(_) | Part::Figure(_) => {
            markdown(&run.iter().filter_map(plain).collect::<Vec<_>>().join("\n\n"))
        }
    };
    let continues = |first: &Part<'_>, second: &Part<'_>| plain(first).and(plain(second)).is_some();
    html! { <div class="lesson-parts">{ for parts.chunk_by(continues).map(run) }</div> }
}

pub fn markdown(text: &str) -> Html {
    html! { <Markdown text={text.to_owned()} /> }
}

fn plain<'a>(part: &Part<'a>) -> Option<&'a str> {
    match *part {
        Part::Heading(text) | Part::Prose(text) | Part::Figure(text) => Some(text),
        _ => None,
    }
}

fn folded(summary: &'static str, text: &str) -> Html {
    html! { <Fold {summary} text={text.to_owned()} /> }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    summary: &'static str,
    text: AttrValue,
}

#[component]
fn Fold(FoldProps { summary, text }: &FoldProps) -> Html {
    let scope = use_scope();
    let (open, set_open) = use_kept([&scope, "fold/", text].concat(), || false);
    let ontoggle = set_open.reform(|event: Event| event.target_unchecked_into::<HtmlDetailsElement>().open());
    html! {
        <details class="lesson-fold" {open} {ontoggle}>
            <summary>{ Icon::ChevronRight.html() }{ summary }</summary>
            { markdown(text) }
        </details>
    }
}
