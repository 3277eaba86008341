use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, ShadowRoot};
use yew::prelude::*;

use super::{Button, ButtonKind, Icon};
use crate::web::words::{INTERFACE, use_words};

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// Called on Escape, the close button or a press outside. Stop rendering the dialog then.
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub wide: bool,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered. The focus returns to where it was.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let words = use_words(&INTERFACE);
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        let opener = dialog.as_ref().and_then(|dialog| {
            let opener = dialog.get_root_node().unchecked_into::<ShadowRoot>().active_element();
            dialog.show_modal().ok().and(opener)
        });
        move || {
            dialog.iter().for_each(HtmlDialogElement::close);
            opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus());
        }
    });
    let onmousedown = {
        let (node, onclose) = (node.clone(), props.onclose.clone());
        // The content covers the whole dialog, so only its backdrop is hit directly.
        move |event: MouseEvent| {
            if node.get() == event.target_dyn_into() {
                event.prevent_default();
                onclose.emit(());
            }
        }
    };
    html! {
        <dialog ref={node} class={classes!("dialog", props.wide.then_some("wide"))} aria-label={&props.title}
            onclose={props.onclose.reform(|_| ())} {onmousedown}>
            <div class="dialog-header">
                <h2>{ &props.title }</h2>
                <Button label={words.text("ui/close")} icon={Icon::Close} icon_only=true kind={ButtonKind::Quiet} onclick={&props.onclose} />
            </div>
            <div class="dialog-body stack">{ props.children.clone() }</div>
        </dialog>
    }
}
