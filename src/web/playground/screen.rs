//! The full playground: text and problems on the left, timeline and inspector on the right.

use wasm_bindgen::JsCast;

use super::coach::Coach;
use super::examples::ExamplesMenu;
use super::inspector::Inspector;
use super::problems::Problems;
use super::timeline::TimelineView;
use super::transport::{Transport, step_on_key};
use crate::document::Direction;
use crate::web::builder::{BuilderTools, DeviceSwitches};
use crate::web::editor::Editor;
use crate::web::prelude::*;
use crate::web::undo::use_undo_keys;

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    pub session: SessionHandle,
    /// Changes when another scenario is opened. The panes then start afresh.
    pub visit: u32,
    /// Told the text as it is typed: see `Editor`.
    pub ontyped: Callback<String>,
    /// Shown at the end of the toolbar.
    #[prop_or_default]
    pub toolbar: Html,
}

#[component]
pub fn Playground(PlaygroundProps { session, visit, ontyped, toolbar }: &PlaygroundProps) -> Html {
    let dispatcher = session.dispatcher();
    use_window_events(&["keydown"], move |event| step_on_key(&dispatcher, event.unchecked_ref()));
    use_undo_keys(act(session, Action::History));
    let history = |key: &'static str, class: &'static str, direction| {
        let onclick = act(session, move |()| Action::History(direction));
        html! {
            <Button label={site().text(key)} {class} icon={Icon::Reset} icon_only=true small=true kind={ButtonKind::Quiet}
                disabled={!session.can(direction)} {onclick} />
        }
    };
    // An exercise is for the reader to solve.
    let assist = session.exercise().is_none();
    html! {
        <div class="playground">
            <div class="playground-toolbar row">
                <ExamplesMenu />
                <DeviceSwitches session={session.clone()} />
                <span class="spacer" />
                { toolbar.clone() }
            </div>
            <div class="playground-column" key={format!("text {visit}")}>
                <section class="pane playground-source" aria-label={site().text("playground/scenario")}>
                    <div class="pane-header">
                        <BuilderTools session={session.clone()} />
                        <span class="spacer" />
                        { history("history/undo", "", Direction::Undo) }
                        { history("history/redo", "mirrored", Direction::Redo) }
                    </div>
                    <Editor session={session.clone()} {assist} {ontyped} />
                </section>
                <section class="pane playground-problems" aria-label={site().text("playground/verdict")}>
                    <Coach session={session.clone()} />
                    <Problems session={session.clone()} {assist} />
                </section>
            </div>
            <div class="playground-column" key={format!("pictures {visit}")}>
                <section class="pane playground-timeline" aria-label={site().text("playground/steps-over-time")}>
                    <Transport session={session.clone()} />
                    <TimelineView session={session.clone()} />
                </section>
                <Inspector session={session.clone()} {assist} />
            </div>
        </div>
    }
}
