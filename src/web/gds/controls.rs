//! The controls that change the text: the operation of a transfer, and the assumed delays.

use web_sys::HtmlInputElement;

use crate::d3d12::{Choice, GdsOperation, GdsValue};
use crate::document::{Document, GdsOperationSwitch};
use crate::finding::Basis;
use crate::syntax::Key;
use crate::web::prelude::*;
use crate::wording::gds::PICTURE;

const CLAIMS: [(&str, Basis); 6] = [
    ("claim/write", Basis::Documented),
    ("claim/top", Basis::Documented),
    ("claim/landing", Basis::Documented),
    ("claim/events", Basis::Observed),
    ("claim/pipelined", Basis::Assumed),
    ("claim/ticks", Basis::Assumed),
];

pub(super) fn operation(document: &Document, switch: GdsOperationSwitch, onaction: &Callback<Action>) -> Html {
    let (GdsOperationSwitch { label, statement, transfer, value }, document) = (switch, document.clone());
    let set = onaction.reform(move |value| Action::Edit(document.set_gds_operation(statement, value)));
    let operations = transfer.operations();
    let options: Vec<AttrValue> = operations.iter().map(|operation| operation.name().into()).collect();
    let selected =
        operations.iter().position(|&operation| value.operation() == Some(operation)).unwrap_or(operations.len());
    let onselect = set.reform(move |index: usize| GdsValue::new(operations[index], value.is_compute()));
    let onchange =
        set.reform(move |compute| GdsValue::new(value.operation().unwrap_or(GdsOperation::Default), compute));
    html! {
        <>
            <Segmented {label} {options} {selected} {onselect} class="gds-operation" />
            <Switch label="COMPUTE" checked={value.is_compute()} {onchange} />
        </>
    }
}

pub(super) fn assumptions(document: &Document, onaction: &Callback<Action>) -> Html {
    let words = document.words(&PICTURE);
    let claim = |&(key, basis): &(&'static str, Basis)| html! { <li><BasisBadge {basis} />{ words.text(key) }</li> };
    let field = |(key, ticks): (Key, u32)| {
        let (document, label) = (document.clone(), if key == Key::Land { "control/land" } else { "control/distance" });
        let onchange = onaction.reform(move |event: Event| {
            let ticks = event.target_unchecked_into::<HtmlInputElement>().value().parse();
            Action::Edit(ticks.map(|ticks| document.set_gds_timing(key, ticks)).unwrap_or_default())
        });
        html! {
            <label class="field">
                <span class="field-label">{ words.text(label) }</span>
                <input class="input" type="number" min="0" value={ticks.to_string()} {onchange} />
            </label>
        }
    };
    html! {
        <details class="gds-more">
            <summary>{ words.text("control/assumptions") }</summary>
            <ul class="gds-claims">{ for CLAIMS.iter().map(claim) }</ul>
            <div class="gds-toolbar">{ for document.gds_timing().map(field) }</div>
        </details>
    }
}
