//! The values beside the picture, and the picture as a table.

use crate::d3d12::{Choice, Verdict};
use crate::document::GdsResult;
use crate::figure::gds::tone_of;
use crate::web::prelude::*;
use crate::wording::{Sentence, Wording};

fn cell(class: &'static str, name: &str, value: &str, more: Html) -> Html {
    html! { <div {class}><dt>{ name }</dt><dd><span class="gds-value">{ value }</span>{ more }</dd></div> }
}

/// A preview's scenario is not on the page, so it has no line to name.
pub(super) fn results(
    words: Wording<'_>,
    counter: Option<(String, String)>,
    result: Option<GdsResult>,
    is_preview: bool,
    comparison: Option<Html>,
) -> Html {
    let mut cells = Vec::from_iter(counter.map(|(name, value)| cell("gds-now", &name, &value, Html::default())));
    if let Some(GdsResult { label, value, values, verdict, basis, .. }) = &result {
        let name = if is_preview { words.text("readout/preview") } else { label };
        cells.push(cell("gds-run", name, value, Html::default()));
        let (label, tone) = verdict.map_or((words.text("readout/untracked"), Tone::Neutral), |verdict| {
            (words.name("badge/", verdict), tone_of(verdict))
        });
        let icon = if *verdict == Some(Verdict::Guaranteed) { Icon::Success } else { Icon::of_tone(tone) };
        let verdict = html! {
            <>
                <Badge {label} {tone} {icon} class={classes!("gds-verdict", verdict.map(Choice::name))} />
                if let Some(basis) = *basis { <BasisBadge {basis} /> }
                { comparison }
            </>
        };
        cells.push(cell("gds-all", words.text("readout/all"), values, verdict));
    }
    html! {
        <>
            <dl>{ for cells }</dl>
            if let Some(note) = result.and_then(|result| result.note) { <p class="gds-hint">{ note }</p> }
        </>
    }
}

pub(super) fn table(words: Wording<'_>, events: &[(i64, Sentence)]) -> Html {
    let row = |(tick, event): &(i64, Sentence)| html! { <tr><td>{ tick.to_string() }</td><td>{ prose(event, None) }</td></tr> };
    html! {
        <details class="gds-more">
            <summary>{ words.text("control/table") }</summary>
            <table class="table">
                <thead><tr><th>{ words.text("control/tick") }</th><th>{ words.text("control/event") }</th></tr></thead>
                <tbody>{ for events.iter().map(row) }</tbody>
            </table>
        </details>
    }
}
