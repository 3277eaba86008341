//! The controls that change the text: the operation of a transfer, and the assumed delays.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::d3d12::{Choice, GdsOperation, GdsValue};
use crate::figure::gds::Focus;
use crate::finding::{Basis, Value};
use crate::fix::Rewrite;
use crate::scenario::Scenario;
use crate::syntax::Key;
use crate::validate::gds::transfer_of;
use crate::web::session::{Action, SessionHandle, act};
use crate::web::ui::{BasisBadge, Segmented, Switch};
use crate::wording::gds::PICTURE;

const CLAIMS: [(&str, Basis); 6] = [
    ("claim/write", Basis::Documented),
    ("claim/top", Basis::Documented),
    ("claim/landing", Basis::Documented),
    ("claim/events", Basis::Observed),
    ("claim/pipelined", Basis::Assumed),
    ("claim/ticks", Basis::Assumed),
];

fn edit(scenario: &Scenario, write: impl FnOnce(&mut Rewrite<'_>)) -> Action {
    let mut rewrite = Rewrite::new(scenario);
    write(&mut rewrite);
    Action::Edit(rewrite.finish())
}

pub(super) fn operation(session: &SessionHandle, focus: &Focus) -> Option<Html> {
    let (record, scenario) = (&session.analysis.gds, session.scenario());
    let statement = record.commands[focus.transfer(record)?].statement;
    let (span, (transfer, value)) = (scenario[statement].span, transfer_of(scenario.gds_command(statement)?)?);
    let analysis = session.analysis.clone();
    let set = act(session, move |value| edit(&analysis.scenario, |rewrite| _ = rewrite.set_gds_operation(span, value)));
    let operations = transfer.operations();
    let options: Vec<AttrValue> = operations.iter().map(|operation| operation.name().into()).collect();
    let selected =
        operations.iter().position(|&operation| value.operation() == Some(operation)).unwrap_or(operations.len());
    let onselect = set.reform(move |index: usize| GdsValue::new(operations[index], value.is_compute()));
    let onchange =
        set.reform(move |compute| GdsValue::new(value.operation().unwrap_or(GdsOperation::Default), compute));
    let label = session.wording().using(&PICTURE).sentence("control/operation", &[("line", Value::Line(span))]).plain();
    Some(html! {
        <>
            <Segmented {label} {options} {selected} {onselect} class="gds-operation" />
            <Switch label="COMPUTE" checked={value.is_compute()} {onchange} />
        </>
    })
}

pub(super) fn assumptions(session: &SessionHandle) -> Html {
    let claim = |&(key, basis): &(&'static str, Basis)| html! { <li><BasisBadge {basis} />{ PICTURE.text(key) }</li> };
    let field = |(label, key, ticks): (&'static str, Key, u32)| {
        let analysis = session.analysis.clone();
        let onchange = act(session, move |event: Event| {
            let ticks = event.target_unchecked_into::<HtmlInputElement>().value().parse();
            edit(&analysis.scenario, |rewrite| _ = ticks.map(|ticks| rewrite.set_timing(key, ticks)))
        });
        html! {
            <label class="field">
                <span class="field-label">{ PICTURE.text(label) }</span>
                <input class="input" type="number" min="0" value={ticks.to_string()} {onchange} />
            </label>
        }
    };
    let timing = session.scenario().timing;
    let fields = [("control/distance", Key::Distance, timing.distance), ("control/land", Key::Land, timing.land)];
    html! {
        <details class="gds-more">
            <summary>{ PICTURE.text("control/assumptions") }</summary>
            <ul class="gds-claims">{ for CLAIMS.iter().map(claim) }</ul>
            <div class="gds-toolbar">{ for fields.map(field) }</div>
        </details>
    }
}
