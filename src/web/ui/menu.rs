use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{ButtonKind, Icon, aria, use_id};
use crate::web::browser::{move_focus, place_popup};

#[derive(Clone, Default, PartialEq)]
pub struct MenuItem {
    label: AttrValue,
    detail: Option<AttrValue>,
    icon: Option<Icon>,
    checked: Option<bool>,
    /// Headings have none.
    action: Option<Callback<()>>,
}

impl MenuItem {
    pub fn new(label: impl Into<AttrValue>, action: impl Into<Callback<()>>) -> Self {
        Self { label: label.into(), action: Some(action.into()), ..Self::default() }
    }

    /// Starts a group. With an empty label it is only a line.
    pub fn heading(label: impl Into<AttrValue>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// A second, quieter line.
    pub fn detail(self, detail: impl Into<AttrValue>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Makes it one of several alternatives, ticked when chosen.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked: Some(checked), icon: checked.then_some(Icon::Check), ..self }
    }

    fn html(&self) -> Html {
        let Some(action) = &self.action else {
            return html! { <div class="menu-heading eyebrow" role="presentation">{ &self.label }</div> };
        };
        let role = if self.checked.is_some() { "menuitemradio" } else { "menuitem" };
        let blank = || self.checked.map(|_| html! { <span class="icon" /> });
        let onclick = action.reform(|_| ());
        html! {
            <button type="button" class="menu-item" {role} aria-checked={self.checked.map(aria)} {onclick}>
                { self.icon.map(Icon::html).or_else(blank) }
                <span>{ &self.label }if let Some(detail) = &self.detail { <small>{ detail }</small> }</span>
            </button>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    pub items: Vec<MenuItem>,
    #[prop_or_default]
    pub icon: Option<Icon>,
    #[prop_or_default]
    pub icon_only: bool,
    #[prop_or_default]
    pub kind: ButtonKind,
    #[prop_or_default]
    pub small: bool,
}

/// A button that opens a list of actions. The list is a popover, so no pane clips it and Escape closes it.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let (id, button, popup) = (use_id(), use_node_ref(), use_node_ref());
    let toggle = {
        let (button, popup) = (button.clone(), popup.clone());
        move |event: MouseEvent| {
            // The browser would open it after this handler, and paint it once before it could be placed.
            event.prevent_default();
            let (Some(button), Some(popup)) = (button.cast::<Element>(), popup.cast::<HtmlElement>()) else { return };
            if popup.toggle_popover() == Ok(true) {
                place_popup(&popup, &button);
                if let Ok(Some(first)) = popup.query_selector("button") {
                    first.unchecked_into::<HtmlElement>().focus().ok();
                }
            }
        }
    };
    let close = {
        let (button, popup) = (button.clone(), popup.clone());
        Callback::from(move |()| {
            popup.cast::<HtmlElement>().map(|popup| popup.hide_popover());
            // Browsers do not restore the focus inside a shadow root.
            button.cast::<HtmlElement>().map(|button| button.focus());
        })
    };
    let onkeydown = {
        let (popup, close) = (popup.clone(), close.clone());
        move |event: KeyboardEvent| match event.key().as_str() {
            "Tab" => close.emit(()),
            "Escape" => {
                // Otherwise a dialog round the menu would close too.
                event.prevent_default();
                close.emit(());
            }
            _ => _ = popup.cast::<Element>().map(|popup| move_focus(&event, &popup, "button")),
        }
    };
    let hidden_label = props.icon_only.then(|| props.label.clone());
    html! {
        <div class="menu">
            <button type="button" ref={button} class={props.kind.classes(props.small, props.icon_only)} onclick={toggle}
                popovertarget={&id} aria-haspopup="menu" title={hidden_label.clone()} aria-label={hidden_label}>
                { props.icon.map(Icon::html) }
                if !props.icon_only { <span>{ &props.label }</span>{ Icon::ChevronDown.html() } }
            </button>
            <div class="popup" id={&id} ref={popup} popover="auto" role="menu" aria-label={&props.label}
                {onkeydown} onclick={close.reform(|_| ())}>
                { for props.items.iter().map(MenuItem::html) }
            </div>
        </div>
    }
}
