//! The full playground: text and problems on the left, timeline and inspector on the right.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::coach::Coach;
use super::examples::ExamplesMenu;
use super::inspector::Inspector;
use super::problems::Problems;
use super::timeline::TimelineView;
use super::transport::{Transport, step_on_key};
use crate::web::browser;
use crate::web::builder::{BuilderTools, DeviceSwitches};
use crate::web::editor::{Editor, EditorHandle};
use crate::web::session::SessionHandle;
use crate::web::ui::{Button, ButtonKind, Icon};

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    pub session: SessionHandle,
    /// Shown at the end of the toolbar.
    #[prop_or_default]
    pub toolbar: Html,
}

#[component]
pub fn Playground(PlaygroundProps { session, toolbar }: &PlaygroundProps) -> Html {
    let editor = use_memo((), |()| EditorHandle::default());
    let dispatcher = session.dispatcher();
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| step_on_key(&dispatcher, event.unchecked_ref());
        let listener = EventListener::new_with_options(
            &browser::window(),
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            on_key,
        );
        move || drop(listener)
    });
    let history = |label: &'static str, class: &'static str, action: fn(&EditorHandle)| {
        let editor = editor.clone();
        html! { <Button {label} {class} icon={Icon::Reset} icon_only=true small=true kind={ButtonKind::Quiet} onclick={move |()| action(&editor)} /> }
    };
    // An exercise is for the reader to solve.
    let assist = session.scenario().exercise.is_none();
    html! {
        <div class="playground">
            <div class="playground-toolbar row">
                <ExamplesMenu />
                <DeviceSwitches session={session.clone()} />
                <span class="spacer" />
                { toolbar.clone() }
            </div>
            <div class="playground-column">
                <section class="pane playground-source" aria-label="Scenario">
                    <div class="pane-header">
                        <BuilderTools session={session.clone()} />
                        <span class="spacer" />
                        { history("Undo", "", EditorHandle::undo) }
                        { history("Redo", "mirrored", EditorHandle::redo) }
                    </div>
                    <Editor session={session.clone()} {assist} handle={(*editor).clone()} />
                </section>
                <section class="pane playground-problems" aria-label="Verdict">
                    <Coach session={session.clone()} />
                    <Problems session={session.clone()} {assist} />
                </section>
            </div>
            <div class="playground-column">
                <section class="pane playground-timeline" aria-label="Steps over time">
                    <Transport session={session.clone()} />
                    <TimelineView session={session.clone()} />
                </section>
                <Inspector session={session.clone()} {assist} />
            </div>
        </div>
    }
}
