//! Controls that choose one of a few options, by position.

use web_sys::{Element, HtmlSelectElement};
use yew::prelude::*;

use super::{Icon, aria, use_id};
use crate::web::browser::move_focus;

/// The `options` of a control, from any strings.
pub fn labels(labels: impl IntoIterator<Item = impl Into<AttrValue>>) -> Vec<AttrValue> {
    labels.into_iter().map(Into::into).collect()
}

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub label: AttrValue,
    pub options: Vec<AttrValue>,
    pub selected: usize,
    pub onselect: Callback<usize>,
    /// Keeps the label for screen readers only. Tabs never show theirs.
    #[prop_or_default]
    pub hide_label: bool,
    /// `stacked` puts the label above the control.
    #[prop_or_default]
    pub class: Classes,
    /// The panel of the selected tab.
    #[prop_or_default]
    pub children: Html,
}

/// Two to five short options, all in view.
#[component]
pub fn Segmented(props: &ChoiceProps) -> Html {
    let (group, onkeydown) = use_arrow_keys(&props.onselect);
    html! {
        <div class={classes!("field", props.class.clone())}>
            if !props.hide_label { <span class="field-label" aria-hidden="true">{ &props.label }</span> }
            <div class="segmented" role="radiogroup" aria-label={&props.label} ref={group} {onkeydown}>
                for (index, label) in props.options.iter().enumerate() {
                    <button type="button" role="radio" aria-checked={aria(index == props.selected)}
                        tabindex={tab_stop(props, index)} onclick={props.onselect.reform(move |_| index)}>
                        { label }
                    </button>
                }
            </div>
        </div>
    }
}

#[component]
pub fn Tabs(props: &ChoiceProps) -> Html {
    let (group, onkeydown) = use_arrow_keys(&props.onselect);
    let panel = use_id();
    let tab = |(index, label): (usize, &AttrValue)| {
        let chosen = index == props.selected;
        html! {
            <button type="button" role="tab" aria-selected={aria(chosen)} aria-controls={chosen.then(|| panel.clone())}
                tabindex={tab_stop(props, index)} onclick={props.onselect.reform(move |_| index)}>
                { label }
            </button>
        }
    };
    html! {
        <div class={classes!("tabs", props.class.clone())}>
            <div class="tab-list" role="tablist" aria-label={&props.label} ref={group} {onkeydown}>
                { for props.options.iter().enumerate().map(tab) }
            </div>
            <div class="tab-panel" role="tabpanel" id={&panel} tabindex="0"
                aria-label={props.options.get(props.selected).cloned()}>
                { props.children.clone() }
            </div>
        </div>
    }
}

/// The browser's own drop-down, for longer lists.
#[component]
pub fn Select(props: &ChoiceProps) -> Html {
    let select = use_node_ref();
    let (node, selected) = (select.clone(), props.selected);
    // Once the user has chosen, the browser ignores the `selected` attribute.
    use_effect(move || {
        if let Some(select) = node.cast::<HtmlSelectElement>() {
            select.set_selected_index(selected as i32);
        }
    });
    let option =
        |(index, label): (usize, &AttrValue)| html! { <option selected={index == selected}>{ label }</option> };
    let onchange = props
        .onselect
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <label class={classes!("field", props.class.clone())}>
            if !props.hide_label { <span class="field-label">{ &props.label }</span> }
            <span class="select">
                <select ref={select} aria-label={&props.label} {onchange}>
                    { for props.options.iter().enumerate().map(option) }
                </select>
                { Icon::ChevronDown.html() }
            </span>
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct SwitchProps {
    pub label: AttrValue,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[component]
pub fn Switch(props: &SwitchProps) -> Html {
    let checked = props.checked;
    html! {
        <button type="button" class="switch" role="switch" aria-checked={aria(checked)}
            onclick={props.onchange.reform(move |_| !checked)}>
            <span class="switch-track" />
            { &props.label }
        </button>
    }
}

/// A group is one stop for the Tab key: its selected option, or the first if none is.
fn tab_stop(props: &ChoiceProps, index: usize) -> &'static str {
    let stop = if props.selected < props.options.len() { props.selected } else { 0 };
    if index == stop { "0" } else { "-1" }
}

#[hook]
fn use_arrow_keys(onselect: &Callback<usize>) -> (NodeRef, Callback<KeyboardEvent>) {
    let group = use_node_ref();
    let node = group.clone();
    let onkeydown = onselect.filter_reform(move |event| move_focus(&event, &node.cast::<Element>()?, "button"));
    (group, Callback::from(move |event| _ = onkeydown.emit(event)))
}
