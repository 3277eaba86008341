//! Lines of code, and lists that would be too long to draw at once.

use crate::d3d12::Choice;
use crate::import::diff::DiffLine;
use crate::web::browser::Entry;
use crate::web::kept::use_kept;
use crate::web::prelude::*;

/// Minified code can be one line of megabytes.
const LONGEST_LINE: usize = 400;
const PAGE: usize = 10;

pub fn shortened(line: &str) -> String {
    let end = line.floor_char_boundary(LONGEST_LINE);
    [&line[..end], if end < line.len() { "…" } else { "" }].concat()
}

/// The marks are text, so that they do not depend on colour.
pub fn diff(lines: &[(DiffLine, String)]) -> Html {
    let line = |(change, text): &(DiffLine, String)| {
        let (tag, tone) = match change {
            DiffLine::Same => ("span", None),
            DiffLine::Removed => ("del", Some("tone-fault")),
            DiffLine::Added => ("ins", Some("tone-accent")),
        };
        html! {
            <@{tag} class={classes!("explain-line", tone)}>
                <span class="explain-margin">{ change.name() }</span><span>{ shortened(text) }</span>
            </@>
        }
    };
    html! { <div class="code-block explain-lines">{ for lines.iter().map(line) }</div> }
}

#[derive(PartialEq, Properties)]
pub struct PagedProps {
    /// Tells it from the view's other lists.
    pub name: &'static str,
    pub count: usize,
    pub item: Callback<usize, Html>,
}

#[component]
pub fn Paged(PagedProps { name, count, item }: &PagedProps) -> Html {
    let (shown, show) = use_kept(format!("explain/{:?}/{name}", Entry::current()), || PAGE);
    html! {
        <>
            <>{ for (0..shown.min(*count)).map(|index| html! { <key={index}>{ item.emit(index) }</> }) }</>
            if *count > shown {
                <div><Button label={site().plain("explain/show-more", &[("count", &(count - shown))])} kind={ButtonKind::Plain} onclick={show.reform(move |()| shown + 5 * PAGE)} /></div>
            }
        </>
    }
}
