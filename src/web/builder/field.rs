//! The control for one field of a statement.

use web_sys::HtmlInputElement;

use crate::d3d12::{ResourceFlags, State};
use crate::document::{Document, DraftChange};
use crate::editing::{Control, Draft, Field, items_of};
use crate::web::compose::{FlagChips, StateChips};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct FieldRowProps {
    pub session: SessionHandle,
    pub draft: Draft,
    pub index: usize,
    /// Shows its chips from the start.
    pub is_open: bool,
    pub onchange: Callback<DraftChange>,
}

#[component]
pub(super) fn FieldRow(props: &FieldRowProps) -> Html {
    let (id, index, draft, session) = (use_id(), props.index, &props.draft, &props.session);
    let (field, target) = (&draft.fields[index], session.target());
    let label = field.label(page_locale());
    let set = props.onchange.reform(move |value| DraftChange::Value(index, value));
    let set_bits = props.onchange.reform(move |bits| DraftChange::Bits(index, bits));
    let chips = |chips: Html| {
        html! {
            <details class="builder-chips" open={props.is_open || !field.is_optional()}>
                <summary class="mono">{ if field.value.is_empty() { field.unset_label(page_locale()) } else { &field.value } }</summary>
                { chips }
            </details>
        }
    };
    let (bits, surface) = (draft.bits(target, index), session.surface_of(draft));
    let control = match &field.control {
        Control::Text(suggestions) => html! {
            <>
                <input class="input mono" aria-label={label} list={&id} value={field.value.clone()}
                    placeholder={field.is_optional().then(|| field.unset_label(page_locale()))} spellcheck="false" autocomplete="off" autocapitalize="off"
                    oninput={set.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value())} />
                <datalist id={&id}>for value in suggestions { <option value={value.clone()} /> }</datalist>
            </>
        },
        Control::Choice(choices) => select(label, choices.clone(), &field.value, field.unset_label(page_locale()), set),
        Control::Resources { names, is_list } => resources(session, field, names, *is_list, set),
        Control::Joined { bits, alone } => joined(field, bits, alone, set),
        Control::State => {
            let onchange = set_bits.reform(|state: State| state.bits().into());
            chips(html! { <StateChips value={State::from_bits(bits as u32, target)} {target} {surface} {onchange} /> })
        }
        Control::Flags => {
            let onchange = set_bits.reform(|flags: ResourceFlags| flags.bits());
            chips(html! { <FlagChips value={ResourceFlags::from_bits_retain(bits)} {target} {surface} {onchange} /> })
        }
    };
    html! {
        <div class="builder-field" role="group" aria-label={label}>
            <span class={classes!("field-label", field.is_key().then_some("mono"))} aria-hidden="true">{ label }</span>
            <div class="builder-control">{ control }</div>
            if !field.hint.is_empty() { <span class="builder-hint muted">{ &field.hint }</span> }
        </div>
    }
}

/// A value that the user wrote stays among the choices. The key keeps the focus on its item when a list grows.
fn select(label: &str, mut choices: Vec<String>, value: &str, empty: &str, set: Callback<String>) -> Html {
    let selected = choices.iter().position(|choice| choice == value).unwrap_or_else(|| {
        choices.push(value.into());
        choices.len() - 1
    });
    let options =
        labels(choices.iter().map(|choice| if choice.is_empty() { empty.to_owned() } else { choice.clone() }));
    let onselect = set.reform(move |index: usize| choices[index].clone());
    html! { <Select key={label} label={label.to_owned()} hide_label=true {options} {selected} {onselect} /> }
}

/// A drop-down for each item, with the parts of its resource and then the other resources, and one to add another.
fn resources(document: &Document, field: &Field, names: &[String], is_list: bool, set: Callback<String>) -> Html {
    let items = items_of(&field.value);
    let slot = |index: usize| {
        let (item, all) = (items.get(index).map_or("", String::as_str), items.clone());
        let parts = if item.is_empty() { Vec::new() } else { document.parts_of(item) };
        let others = names.iter().filter(|name| !parts.contains(name)).cloned();
        let choices = [String::new()].into_iter().chain(parts.clone()).chain(others).collect();
        let set = set.reform(move |chosen: String| {
            let mut items = all.clone();
            items.splice(index..items.len().min(index + 1), (!chosen.is_empty()).then_some(chosen));
            items.join(",")
        });
        let empty =
            site().text(if item.is_empty() && index > 0 { "builder/add-resource" } else { "builder/no-resource" });
        select(&format!("{} {}", field.label(page_locale()), index + 1), choices, item, empty, set)
    };
    (0..if is_list { items.len() + 1 } else { 1 }).map(slot).collect()
}

/// A drop-down for each name, and one to add another. One that stands alone takes the place of all.
fn joined(field: &Field, bits: &[String], alone: &[String], set: Callback<String>) -> Html {
    let items: Vec<String> =
        field.value.split('|').map(str::trim).filter(|it| !it.is_empty()).map(Into::into).collect();
    let slot = |index: usize| {
        let item = items.get(index).map_or("", String::as_str);
        let others = bits.iter().filter(|bit| *bit == item || !items.contains(bit)).cloned();
        let first = if index == 0 { alone.to_vec() } else { vec![String::new()] };
        let (all, alone) = (items.clone(), alone.to_vec());
        let set = set.reform(move |chosen: String| {
            let (mut items, replaced) = (all.clone(), if alone.contains(&chosen) { all.len() } else { index + 1 });
            items.splice(index..items.len().min(replaced), (!chosen.is_empty()).then_some(chosen));
            items.join("|")
        });
        let empty =
            site().text(if item.is_empty() && index > 0 { "builder/add-resource" } else { "builder/no-resource" });
        let label = format!("{} {}", field.label(page_locale()), index + 1);
        select(&label, first.into_iter().chain(others).collect(), item, empty, set)
    };
    let can_grow = !matches!(&items[..], [only] if alone.contains(only));
    let slots = (0..items.len() + usize::from(can_grow)).map(slot);
    html! { <div class={classes!("builder-joined", can_grow.then_some("can-grow"))}>{ for slots }</div> }
}
