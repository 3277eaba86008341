//! The values beside the picture, and the picture as a table.

use yew::prelude::*;

use crate::d3d12::{Choice, Verdict};
use crate::figure::Tone;
use crate::figure::gds::{Focus, Grip, tone_of};
use crate::finding::{Basis, Value};
use crate::simulate::gds::{EventId, Path, Run, Space};
use crate::web::playground::prose;
use crate::web::ui::{Badge, BasisBadge, Icon};
use crate::wording::gds::{self, PICTURE};
use crate::wording::{Values, Wording};

fn say(run: &Run<'_>, key: &str, values: &Values) -> String {
    Wording::new(run.scenario).using(&PICTURE).sentence(key, values).plain()
}

fn counter(run: &Run<'_>, word: u32, tick: i64) -> String {
    run.holds(Space::Gds, word, Path::Sample, run.leaving(tick)).to_string()
}

/// What a screen reader says as a grip moves: the counter for the playhead, and the result for the others.
pub(super) fn at_grip(run: &Run<'_>, focus: &Focus, grip: &Grip) -> String {
    let value = match grip.event {
        None => focus.word(run.record).map(|word| counter(run, word, grip.tick)),
        Some(_) => focus.look.map(|look| run.found(look, focus.offset).to_string()),
    };
    say(run, "grip/value", &[("tick", (grip.tick as u64).into()), ("value", value.unwrap_or_default().into())])
}

fn cell(class: &'static str, name: String, value: String, more: Html) -> Html {
    html! { <div {class}><dt>{ name }</dt><dd><span class="gds-value">{ value }</span>{ more }</dd></div> }
}

pub(super) fn results(run: &Run<'_>, focus: &Focus, tick: i64, is_preview: bool, comparison: Option<Html>) -> Html {
    let (record, mut cells, mut note) = (run.record, Vec::new(), None);
    if let Some(word) = focus.word(record) {
        let values = [("word", gds::words(&(word..word + 1)).into()), ("tick", (tick as u64).into())];
        cells.push(cell("gds-now", say(run, "readout/now", &values), counter(run, word, tick), Html::default()));
    }
    if let (Some(index), Some(outcome)) = (focus.look, focus.outcome(record)) {
        let look = &record.looks[index];
        let key = match look.path {
            _ if is_preview => "readout/preview",
            Path::Sample => "readout/read",
            _ => "readout/seen",
        };
        let name = say(run, key, &[("line", Value::Line(run.scenario[record.commands[look.command].statement].span))]);
        cells.push(cell("gds-run", name, run.found(index, focus.offset).to_string(), Html::default()));
        let (label, tone) = outcome
            .verdict
            .map_or((PICTURE.text("readout/untracked"), Tone::Neutral), |verdict| (verdict.name(), tone_of(verdict)));
        let icon = if outcome.verdict == Some(Verdict::Guaranteed) { Icon::Success } else { Icon::of_tone(tone) };
        let basis = record.finding(run.scenario, look, outcome).map_or(Basis::Assumed, |finding| finding.basis);
        let verdict = html! {
            <>
                <Badge {label} {tone} {icon} class={classes!("gds-verdict", outcome.verdict.map(Choice::name))} />
                if outcome.problem.is_some() { <BasisBadge {basis} /> }
                { comparison }
            </>
        };
        cells.push(cell("gds-all", say(run, "readout/all", &[]), gds::values(&outcome.values), verdict));
        note = (outcome.verdict == Some(Verdict::ByDistance))
            .then(|| say(run, "note/by-distance", &[("distance", run.scenario.timing.distance.into())]));
    }
    html! {
        <>
            <dl>{ for cells }</dl>
            if let Some(note) = note { <p class="gds-hint">{ note }</p> }
        </>
    }
}

pub(super) fn table(run: &Run<'_>, events: &[EventId]) -> Html {
    let row = |&event: &EventId| html! { <tr><td>{ run.tick(event).to_string() }</td><td>{ prose(&gds::event(run, event), None) }</td></tr> };
    html! {
        <details class="gds-more">
            <summary>{ PICTURE.text("control/table") }</summary>
            <table class="table">
                <thead><tr><th>{ PICTURE.text("control/tick") }</th><th>{ PICTURE.text("control/event") }</th></tr></thead>
                <tbody>{ for events.iter().map(row) }</tbody>
            </table>
        </details>
    }
}
