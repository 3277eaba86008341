//! The states that the current step touches, each with the line that set it, and the card of a barrier.

use yew::prelude::*;

use super::prose;
use crate::figure::Tone;
use crate::finding::{ResourceId, Subject};
use crate::scenario::Kind;
use crate::simulate::{Cause, Status};
use crate::syntax::Span;
use crate::web::builder::EditState;
use crate::web::session::{Action, PaneProps, Session, SessionHandle, act};
use crate::web::ui::{Button, ButtonKind, Chip, Icon};
use crate::web::words::SITE;
use crate::wording::BarrierCard;

const MOST_ROWS: usize = 24;

#[component]
pub fn StatePane(PaneProps { session }: &PaneProps) -> Html {
    let edited = use_state(|| None);
    let setter = edited.setter();
    let edit = Callback::from(move |span: Option<Span>| setter.set(span));
    let runs: Vec<(Subject, Status)> =
        subjects(session).into_iter().flat_map(|subject| runs(session, subject)).take(MOST_ROWS + 1).collect();
    let card = session.wording().barrier_card(&session.analysis, session.step);
    html! {
        <div class="states landing" tabindex="-1">
            if !runs.is_empty() {
                <table class="table state-table">
                    <thead>
                        <tr>
                            <th scope="col">{ SITE.text("playground/resource") }</th>
                            <th scope="col">{ if session.step == 0 { SITE.text("playground/initial-state") } else { SITE.text("playground/state-after-this-step") } }</th>
                            <th scope="col">{ SITE.text("playground/because") }</th>
                        </tr>
                    </thead>
                    <tbody>{ for runs.iter().take(MOST_ROWS).map(|(subject, status)| row(session, *subject, status, &edit)) }</tbody>
                </table>
            }
            if runs.len() > MOST_ROWS { <p class="muted">{ SITE.text("playground/more-states") }</p> }
            if session.subject.is_some() {
                <div><Button label={SITE.text("playground/follow-step")} icon={Icon::Close} small=true kind={ButtonKind::Quiet} onclick={act(session, |()| Action::Select(None))} /></div>
            }
            if let Some(card) = &card { { barrier_card(session, card) } }
            if let Some(span) = *edited { <EditState session={session.clone()} {span} onclose={edit.reform(|()| None)} /> }
        </div>
    }
}

/// What the user picked, then what the step touches. A step that touches nothing shows every resource.
fn subjects(session: &Session) -> Vec<Subject> {
    let (scenario, trace) = (session.scenario(), &session.analysis.trace);
    let used = trace.uses(session.step).iter().map(|used| used.subject());
    let mut subjects: Vec<Subject> = Vec::new();
    let mut add = |subject: Subject| {
        let is_covered = |known: &Subject| {
            known.resource == subject.resource
                && known.subresources.intersection(subject.subresources) == Some(subject.subresources)
        };
        if !subjects.iter().any(is_covered) {
            subjects.push(subject);
        }
    };
    session.subject.into_iter().chain(used).take(MOST_ROWS + 1).for_each(&mut add);
    if trace.uses(session.step).is_empty() && session.subject.is_none() {
        let changed = trace.changes(session.step).iter().map(|change| change.resource);
        let resources = changed.chain((0..scenario.resources.len()).map(ResourceId::new)).take(2 * MOST_ROWS);
        resources.map(|resource| scenario[resource].whole(resource)).for_each(add);
    }
    subjects
}

fn runs(session: &Session, Subject { resource, subresources }: Subject) -> Vec<(Subject, Status)> {
    let (shape, statuses) =
        (session.scenario()[resource].shape, session.analysis.trace.statuses(resource, session.step));
    let runs = shape.slots(subresources).flat_map(|slots| statuses.runs(slots));
    let boxes = runs.flat_map(|(slots, status)| {
        shape.boxes(slots).map(|subresources| (Subject { resource, subresources }, *status))
    });
    boxes.take(MOST_ROWS + 1).collect()
}

fn row(session: &SessionHandle, subject: Subject, status: &Status, edit: &Callback<Option<Span>>) -> Html {
    let (scenario, resource) = (session.scenario(), subject.resource);
    let span = status.origin.span(scenario, resource);
    let is_written = match status.origin.cause {
        Cause::Creation => !matches!(scenario[resource].kind, Kind::Swapchain { .. }),
        cause => cause == Cause::Barrier,
    };
    let label =
        status.state.map_or_else(|| "unknown".into(), |state| scenario.spell(resource, state).replace('|', " | "));
    let (onclick, title) = is_written
        .then(|| (edit.reform(move |()| Some(span)), AttrValue::from(SITE.text("playground/edit-this-state"))))
        .unzip();
    html! {
        <tr aria-current={(session.subject == Some(subject)).then_some("true")}>
            <th scope="row" class="mono">{ scenario.subject_name(subject) }</th>
            <td><Chip {label} tone={status.state.map_or(Tone::Neutral, Tone::of_state)} {onclick} {title} /></td>
            <td>{ prose(&session.wording().origin(&session.analysis, resource, status), Some(session)) }</td>
        </tr>
    }
}

fn barrier_card(session: &SessionHandle, card: &BarrierCard) -> Html {
    let parts = [
        (SITE.text("playground/waits"), &card.waits),
        (SITE.text("playground/flushes"), &card.flushes),
        (SITE.text("playground/converts"), &card.converts),
    ];
    let part = |index: usize| {
        let (title, sentence) = parts[index];
        html! {
            <div>
                <dt class="eyebrow">{ title }</dt>
                <dd>{ prose(sentence, Some(session)) }</dd>
                if let Some(rows) = &card.enhanced {
                    <dd class="barrier-scope"><span>{ [SITE.text("playground/sync"), SITE.text("playground/access"), SITE.text("playground/layout")][index] }</span>{ format!(" {}", rows[index]) }</dd>
                }
            </div>
        }
    };
    html! {
        <section class="barrier-card" aria-label={SITE.text("playground/what-this-barrier-does")}>
            <dl>{ for (0..parts.len()).map(part) }</dl>
            <p class="barrier-note">
                { SITE.text("playground/card-note") }
                if card.has_assumed_layout { { " " }{ SITE.text("playground/assumed-layout") } }
            </p>
        </section>
    }
}
