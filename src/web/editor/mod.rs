//! The scenario editor: CodeMirror behind `static/js/editor.js`, and a plain listing for where it is not loaded.

mod adapter;
mod listing;
mod marks;
mod services;

pub use listing::Listing;

use web_sys::Element;

use super::browser;
use crate::web::prelude::*;
use adapter::Mounted;

#[derive(Clone, PartialEq, Properties)]
pub struct EditorProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
    /// Takes the focus when it has loaded.
    #[prop_or_default]
    pub takes_focus: bool,
    /// Told the text as it is typed, without waiting for the checker or for a render. Only the first value counts.
    #[prop_or_default]
    pub ontyped: Callback<String>,
}

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let words = use_words(&INTERFACE);
    let (host, mounted) = (use_node_ref(), use_mut_ref(|| None::<Mounted>));
    let module = use_state(|| None);
    let setter = module.setter();
    let load = Callback::from(move |()| {
        let setter = setter.clone();
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::import_editor().await)) });
    });
    use_effect_with((), {
        let (load, mounted) = (load.clone(), mounted.clone());
        move |()| {
            load.emit(());
            move || drop(mounted.take())
        }
    });

    let (node, loaded, current) = (host.clone(), (*module).clone(), props.clone());
    use_effect(move || {
        let mut mounted = mounted.borrow_mut();
        if let (None, Some(Ok(module)), Some(parent)) = (&*mounted, loaded, node.cast::<Element>()) {
            *mounted = Some(Mounted::new(&module, &parent, &current));
        }
        mounted.iter_mut().for_each(|mounted| mounted.show(&Session::clone(&current.session), current.assist));
    });

    html! {
        <div class="editor">
            <div class="editor-host" ref={host} />
            if let Some(Err(cause)) = &*module {
                <Notice tone={Tone::Fault} alert=true>
                    <div class="row">
                        { words.sentence("editor/failed", &[("cause", cause.as_str().into())]).plain() }
                        <Button label={words.text("editor/retry")} small=true onclick={load} />
                    </div>
                </Notice>
            }
            if !matches!(*module, Some(Ok(_))) {
                <Listing session={props.session.clone()} />
            }
        </div>
    }
}
