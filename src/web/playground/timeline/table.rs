//! The timeline as a table.

use yew::prelude::*;

use crate::web::playground::prose;
use crate::web::session::{Action, SessionHandle, act};
use crate::web::words::INTERFACE;

/// The steps are listed in pages of this many, the one that holds the current step.
const PAGE: u32 = 100;

pub(super) fn steps(session: &SessionHandle) -> Html {
    let (analysis, wording) = (&session.analysis, session.wording());
    let first = session.step.saturating_sub(1) / PAGE * PAGE + 1;
    let row = |number: u32| {
        let step = analysis.trace.step(number)?;
        let story = wording.step(analysis, number);
        let faults = session.faults_of(number).map(|finding| wording.labelled_message(finding));
        let told = story.details.into_iter().chain(faults).fold(story.headline, crate::wording::Sentence::then);
        Some(html! {
            <tr aria-current={(number == session.step).then_some("step")}>
                <th scope="row"><button type="button" class="line-link" onclick={act(session, move |_| Action::GoTo(number))}>{ INTERFACE.plain("timeline/step-number", &[("step", &number)]) }</button></th>
                <td>{ wording.line_number(analysis.scenario[step.statement].span.start) }</td>
                <td>{ analysis.scenario.queue_name(step.timeline).to_owned() }</td>
                <td>{ prose(&told, None) }</td>
            </tr>
        })
    };
    html! {
        <table class="table timeline-table">
            <thead><tr>{ for [INTERFACE.text("timeline/step"), INTERFACE.text("timeline/line"), INTERFACE.text("timeline/queue"), INTERFACE.text("timeline/what-happens")].map(|title| html! { <th scope="col">{ title }</th> }) }</tr></thead>
            <tbody>{ for (first..=session.last_step()).take(PAGE as usize).filter_map(row) }</tbody>
        </table>
    }
}
