//! The timeline as a table.

use crate::web::prelude::*;
use crate::wording::Sentence;

/// The steps are listed in pages of this many, the one that holds the current step.
const PAGE: u32 = 100;

pub(super) fn steps(session: &SessionHandle) -> Html {
    let words = session.words(&INTERFACE);
    let first = session.step().saturating_sub(1) / PAGE * PAGE + 1;
    let row = |number: u32| {
        let step = session.describe(number);
        let ((line, queue), told) = (step.place?, session.faults(number).fold(step.story.joined(), Sentence::then));
        Some(html! {
            <tr aria-current={(number == session.step()).then_some("step")}>
                <th scope="row"><button type="button" class="line-link" onclick={act(session, move |_| Action::GoTo(number))}>{ words.plain("timeline/step-number", &[("step", &number)]) }</button></th>
                <td>{ line }</td>
                <td>{ queue }</td>
                <td>{ prose(&told, None) }</td>
            </tr>
        })
    };
    html! {
        <table class="table timeline-table">
            <thead><tr>{ for [words.text("timeline/step"), words.text("timeline/line"), words.text("timeline/queue"), words.text("timeline/what-happens")].map(|title| html! { <th scope="col">{ title }</th> }) }</tr></thead>
            <tbody>{ for (first..=session.last_step()).take(PAGE as usize).filter_map(row) }</tbody>
        </table>
    }
}
