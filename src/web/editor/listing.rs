//! The text with its colours and marks, for reading only.

use std::ops::RangeInclusive;

use web_sys::Element;

use super::marks::{self, Mark};
use crate::syntax::Span;
use crate::web::browser::{scroll_page_to, scroll_within};
use crate::web::prelude::*;

/// A longer text is listed only around the current step.
const MOST_LINES: u32 = 240;
const LONGEST_LINE: usize = 2000;
const MOST_COLOURED: u32 = 50_000;

#[derive(PartialEq, Properties)]
pub struct ListingProps {
    pub session: SessionHandle,
    /// The lines to show: `8-20`, or several such ranges joined by commas.
    #[prop_or_default]
    pub lines: Option<AttrValue>,
    /// Told the end of the line that was clicked. Without it, a click goes to that line's step.
    #[prop_or_default]
    pub onpick: Option<Callback<u32>>,
}

#[component]
pub fn Listing(ListingProps { session, lines: wanted, onpick }: &ListingProps) -> Html {
    let node = use_node_ref();
    let (text, lines) = (session.text(), session.lines());
    let (scroller, revealed) = (node.clone(), session.selection().revealed);
    let focus = revealed.map(|reveal| reveal.span).or(session.step_span());
    use_effect_with((focus, revealed), move |_| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroll_to_focus(&scroller, revealed.is_some_and(|reveal| reveal.moves_page));
        }
    });

    let (findings, mut line_marks) = (marks::squiggles(session), marks::step_lines(session));
    line_marks.extend(focus.map(|span| (span, "focus-line".into())));
    let mut numbers = shown_lines(session, wanted.as_deref(), focus);
    if let Some(exercise) = session.exercise() {
        // Its hints are given one by one elsewhere.
        numbers.retain(|number| !(lines.line_of(exercise.start)..=lines.line_of(exercise.end)).contains(number));
    }
    // From a few lines further up, in case the first one continues a statement.
    let (first, last) =
        (numbers.first().map_or(1, |first| first.saturating_sub(4)), numbers.last().copied().unwrap_or(1));
    let shown = lines.span(text, first).to(lines.span(text, last));
    let colours = marks::colours(text, Span { end: shown.end.min(shown.start + MOST_COLOURED), ..shown });
    let onpick = onpick.clone().unwrap_or_else(|| act(session, Action::GoToOffset));
    let line = |&number: &u32| {
        let span = lines.span(text, number);
        let on_line = |mark: &&Mark| (span.start..=span.end).contains(&mark.0.start);
        let class: Classes = line_marks.iter().filter(on_line).map(|mark| mark.1.clone()).collect();
        let squiggles: Vec<&Mark> = findings.iter().filter(on_line).collect();
        html! {
            <div class={classes!("listing-line", class)} onclick={onpick.reform(move |_| span.end)}>
                <span class={classes!("listing-number", squiggles.first().map(|mark| mark.1.clone()))} aria-hidden="true">{ number }</span>
                <span>{ for pieces(text, span, colours.iter().filter(on_line).collect(), &squiggles) }</span>
            </div>
        }
    };
    html! { <div class="listing" ref={node} role="group" aria-label={session.words(&INTERFACE).text("editor/scenario")} tabindex="0">{ for numbers.iter().map(line) }</div> }
}

fn shown_lines(session: &Session, wanted: Option<&str>, focus: Option<Span>) -> Vec<u32> {
    let lines = session.lines();
    let last = lines.line_of(session.text().trim_end().len() as u32);
    let range = |text: &str| -> Option<RangeInclusive<u32>> {
        let (from, to) = text.split_once(['-', '–']).unwrap_or((text, text));
        Some(from.trim().parse().ok()?..=to.trim().parse().unwrap_or(last).min(last))
    };
    let asked: Vec<u32> = wanted
        .into_iter()
        .flat_map(|wanted| wanted.split(','))
        .filter_map(range)
        .flatten()
        .take(MOST_LINES as usize)
        .collect();
    if !asked.is_empty() {
        return asked;
    }
    let first = lines
        .line_of(focus.unwrap_or_default().start)
        .saturating_sub(MOST_LINES / 2)
        .min(last.saturating_sub(MOST_LINES))
        + 1;
    (first..=last).take(MOST_LINES as usize).collect()
}

/// The line cut wherever a colour or a squiggle begins or ends.
fn pieces(text: &str, line: Span, colours: Vec<&Mark>, squiggles: &[&Mark]) -> Vec<Html> {
    let end = line.start + line.of(text).floor_char_boundary(LONGEST_LINE) as u32;
    let underlined: Vec<Mark> = squiggles.iter().map(|(span, tone)| (*span, ["squiggle ", tone].concat())).collect();
    let marks: Vec<&Mark> = colours.into_iter().chain(&underlined).collect();
    let (mut pieces, mut start) = (Vec::new(), line.start);
    while start < end {
        let edges = marks.iter().flat_map(|mark| [mark.0.start, mark.0.end]);
        let piece = Span { start, end: edges.filter(|&edge| edge > start).fold(end, u32::min) };
        let class: Classes = marks.iter().filter(|mark| mark.0.contains(piece)).map(|mark| mark.1.clone()).collect();
        pieces.push(html! { <span {class}>{ piece.of(text).to_owned() }</span> });
        start = piece.end;
    }
    pieces
}

fn scroll_to_focus(scroller: &Element, moves_page: bool) {
    let Ok(Some(line)) = scroller.query_selector(".focus-line") else { return };
    scroll_within(scroller, &line);
    if moves_page {
        scroll_page_to(&line);
    }
}
