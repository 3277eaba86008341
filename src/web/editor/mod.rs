//! The scenario editor: CodeMirror behind `static/js/editor.js`, and a plain listing for where it is not loaded.

mod adapter;
mod listing;
mod marks;
mod services;

pub use listing::Listing;

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::browser;
use super::session::{Session, SessionHandle};
use super::ui::{Notice, Tone};
use adapter::Mounted;

/// Lets buttons outside the editor reach its history.
#[derive(Clone, Default)]
pub struct EditorHandle(Rc<RefCell<Option<Mounted>>>);

impl PartialEq for EditorHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl EditorHandle {
    pub fn undo(&self) {
        self.0.borrow().iter().for_each(|mounted| mounted.editor.undo());
    }

    pub fn redo(&self) {
        self.0.borrow().iter().for_each(|mounted| mounted.editor.redo());
    }
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
    #[prop_or_default]
    pub handle: Option<EditorHandle>,
    /// Takes the focus when it has loaded, with the cursor at this offset.
    #[prop_or_default]
    pub focus_at: Option<u32>,
}

#[component]
pub fn Editor(EditorProps { session, assist, handle, focus_at }: &EditorProps) -> Html {
    let host = use_node_ref();
    let handle = (*use_memo((), |()| handle.clone().unwrap_or_default())).clone();
    let module = use_state(|| None);
    let (setter, mounted) = (module.setter(), handle.clone());
    use_effect_with((), move |()| {
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::import_editor().await)) });
        move || drop(mounted.0.take())
    });

    let (node, loaded, current, assist, focus_at) =
        (host.clone(), (*module).clone(), session.clone(), *assist, *focus_at);
    use_effect(move || {
        let mut mounted = handle.0.borrow_mut();
        if let (None, Some(Ok(module)), Some(parent)) = (&*mounted, loaded, node.cast::<Element>()) {
            *mounted = Some(Mounted::new(&module, &parent, &current, focus_at));
        }
        mounted.iter_mut().for_each(|mounted| mounted.show(&Session::clone(&current), assist));
    });

    html! {
        <div class="editor">
            <div class="editor-host" ref={host} />
            if let Some(Err(cause)) = &*module {
                <Notice tone={Tone::Fault} alert=true>{ format!("The editor could not be loaded: {cause}") }</Notice>
            }
            if !matches!(*module, Some(Ok(_))) {
                <Listing session={session.clone()} />
            }
        </div>
    }
}
