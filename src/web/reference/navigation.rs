//! The ways from one entry to another.

use super::{blocks, href};
use crate::reference::{Entry, Library};
use crate::web::prelude::*;

/// A section with more entries than this lists them only on its own page.
const LONGEST_SUBMENU: usize = 10;

pub fn sections(library: &Library, current: Option<&Entry>) -> Html {
    let mut path = current.map(|entry| library.ancestors(entry)).unwrap_or_default();
    path.extend(current);
    let is_on_path = |entry: &Entry| path.iter().any(|step| step.address == entry.address);
    let link = |entry: &Entry, label: &str| {
        let is_here = current.is_some_and(|current| current.address == entry.address);
        let is_above = is_on_path(entry) && !entry.address.is_empty();
        let mark = is_here.then_some("page").or(is_above.then_some("true"));
        html! { <a href={href(&entry.address)} aria-current={mark}>{ label.to_owned() }</a> }
    };
    let section = |section: &Entry| {
        let children = library.children(section);
        html! {
            <li>
                { link(section, &section.title) }
                if is_on_path(section) && children.len() <= LONGEST_SUBMENU {
                    <ul>{ for children.iter().map(|child| html! { <li>{ link(child, &child.title) }</li> }) }</ul>
                }
            </li>
        }
    };
    html! {
        <nav class="reference-sections" aria-label={site().text("reference/reference-sections")}>
            <ul>
                <li>{ link(library.root(), site().text("reference/overview")) }</li>
                { for library.children(library.root()).into_iter().map(section) }
            </ul>
        </nav>
    }
}

pub fn trail(library: &Library, entry: &Entry) -> Html {
    let ancestors = library.ancestors(entry);
    let step = |step: &&Entry| html! { <li><a href={href(&step.address)}>{ step.title.clone() }</a></li> };
    html! {
        if !ancestors.is_empty() {
            <nav class="reference-trail" aria-label={site().text("reference/breadcrumb")}><ol>{ for ancestors.iter().map(step) }</ol></nav>
        }
    }
}

pub fn neighbours(library: &Library, entry: &Entry) -> Html {
    let [previous, next] = library.neighbours(entry);
    html! {
        if library.children(entry).is_empty() {
            <nav class="reference-neighbours" aria-label={site().text("reference/neighbouring-entries")}>
                if let Some(previous) = previous {
                    <a href={href(&previous.address)} rel="prev">{ Icon::ArrowLeft.html() }<span>{ blocks::title(previous) }</span></a>
                }
                if let Some(next) = next {
                    <a href={href(&next.address)} rel="next"><span>{ blocks::title(next) }</span>{ Icon::ArrowRight.html() }</a>
                }
            </nav>
        }
    }
}
