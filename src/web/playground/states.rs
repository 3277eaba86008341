//! The states that the current step touches, each with the line that set it, and the card of a barrier.

use crate::document::{StateRow, StatusKind};
use crate::syntax::Span;
use crate::web::builder::EditState;
use crate::web::prelude::*;
use crate::wording::BarrierCard;

const MOST_ROWS: usize = 24;

#[component]
pub fn StatePane(PaneProps { session, .. }: &PaneProps) -> Html {
    let (edited, edit) = use_value(None);
    let (runs, card) = (session.states(MOST_ROWS + 1), session.barrier_card());
    let is_all = |kind| runs.iter().all(|run| run.kind.is_none_or(|own| own == kind));
    // Where the rows differ in kind, each names its own.
    let (titles, names_kinds) = match [StatusKind::State, StatusKind::Layout].map(is_all) {
        [true, false] => (["playground/initial-state", "playground/state-after-this-step"], false),
        [false, true] => (["playground/initial-layout", "playground/layout-after-this-step"], false),
        _ => (["playground/at-first", "playground/after-this-step"], true),
    };
    html! {
        <div class="states landing" tabindex="-1">
            if !runs.is_empty() {
                <table class="table state-table">
                    <thead>
                        <tr>
                            <th scope="col">{ site().text("playground/resource") }</th>
                            <th scope="col">{ site().text(titles[usize::from(session.step() > 0)]) }</th>
                            <th scope="col">{ site().text("playground/because") }</th>
                        </tr>
                    </thead>
                    <tbody>{ for runs.iter().take(MOST_ROWS).map(|run| row(session, run, names_kinds, &edit)) }</tbody>
                </table>
            }
            if runs.len() > MOST_ROWS { <p class="muted">{ site().text("playground/more-states") }</p> }
            if session.selection().subject.is_some() {
                <div><Button label={site().text("playground/follow-step")} icon={Icon::Close} small=true kind={ButtonKind::Quiet} onclick={act(session, |()| Action::Select(None))} /></div>
            }
            if let Some(card) = &card { { barrier_card(session, card) } }
            if let Some(span) = edited { <EditState session={session.clone()} {span} onclose={edit.reform(|()| None)} /> }
        </div>
    }
}

fn row(session: &SessionHandle, row: &StateRow, names_kind: bool, edit: &Callback<Option<Span>>) -> Html {
    let label = row.state.as_deref().unwrap_or(site().text("playground/unknown-state")).replace('|', " | ");
    let onclick = row.written_in.map(|span| edit.reform(move |()| Some(span)));
    let title = row
        .written_in
        .map(|_| AttrValue::from(site().name("playground/edit-this-", row.kind.unwrap_or(StatusKind::State))));
    let kind = row.kind.filter(|_| names_kind).map(|kind| site().name("playground/kind-", kind));
    html! {
        <tr aria-current={row.is_selected.then_some("true")}>
            <th scope="row" class="mono">{ &row.name }</th>
            <td>if let Some(kind) = kind { <span class="state-kind">{ kind }{ " " }</span> }<Chip {label} tone={row.tone} {onclick} {title} /></td>
            <td>{ prose(&row.reason, Some(session)) }</td>
        </tr>
    }
}

fn barrier_card(session: &SessionHandle, card: &BarrierCard) -> Html {
    let parts = [
        (site().text("playground/waits"), &card.waits),
        (site().text("playground/flushes"), &card.flushes),
        (site().text("playground/converts"), &card.converts),
    ];
    let part = |index: usize| {
        let (title, sentence) = parts[index];
        html! {
            <div>
                <dt class="eyebrow">{ title }</dt>
                <dd>{ prose(sentence, Some(session)) }</dd>
                if let Some(rows) = &card.enhanced {
                    <dd class="barrier-scope"><span>{ [site().text("playground/sync"), site().text("playground/access"), site().text("playground/layout")][index] }</span>{ format!(" {}", rows[index]) }</dd>
                }
            </div>
        }
    };
    html! {
        <section class="barrier-card" aria-label={site().text("playground/what-this-barrier-does")}>
            <dl>{ for (0..parts.len()).map(part) }</dl>
            <p class="barrier-note">
                { site().text(if card.is_equivalent { "playground/card-note" } else { "playground/driver-note" }) }
                if card.has_assumed_layout { { " " }{ site().text("playground/assumed-layout") } }
            </p>
        </section>
    }
}
