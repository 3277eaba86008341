//! Stepping, playing and scrubbing.

use gloo_timers::callback::Timeout;
use web_sys::{Element, HtmlInputElement};

use crate::web::prelude::*;

const STEP_MS: u32 = 900;

#[component]
pub fn Transport(PaneProps { session, .. }: &PaneProps) -> Html {
    let words = session.words(&INTERFACE);
    let (step, last) = (session.step(), session.last_step());
    let is_playing = use_state_eq(|| false);
    let node = use_node_ref();
    let (dispatcher, stop, own) = (session.dispatcher(), is_playing.setter(), node.clone());
    use_effect_with((*is_playing, step, last), move |&(is_playing, step, last)| {
        stop.set(is_playing && step < last);
        // A dialog is about the step that it was opened on.
        let go_on = move || {
            if is_behind_dialog(&own) { stop.set(false) } else { dispatcher.dispatch(Action::StepBy(1).into()) }
        };
        let timer = is_playing.then(|| Timeout::new(STEP_MS, go_on));
        move || drop(timer)
    });

    let button = |label: &'static str, icon, by: i32| {
        let (disabled, onclick) =
            (if by < 0 { step == 0 } else { step == last }, act(session, move |()| Action::StepBy(by)));
        html! { <Button {label} {icon} icon_only=true kind={ButtonKind::Quiet} {disabled} {onclick} /> }
    };
    let (play, was_playing) = (is_playing.setter(), *is_playing);
    let toggle = act(session, move |()| {
        play.set(!was_playing);
        Action::GoTo(if step == last { 0 } else { step })
    });
    let (label, icon) = if was_playing {
        (words.text("transport/pause"), Icon::Pause)
    } else {
        (words.text("transport/play"), Icon::Play)
    };
    let oninput = act(session, |event: InputEvent| {
        Action::GoTo(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32)
    });
    let position = words.plain("transport/position", &[("step", &step), ("last", &last)]);
    html! {
        <div class="transport" ref={node} role="group" aria-label={words.text("transport/steps")} part="controls">
            { button(words.text("transport/first-step"), Icon::First, i32::MIN) }
            { button(words.text("transport/previous-step"), Icon::ChevronLeft, -1) }
            <Button {label} {icon} icon_only=true kind={ButtonKind::Quiet} disabled={last == 0} onclick={toggle} />
            { button(words.text("transport/next-step"), Icon::ChevronRight, 1) }
            { button(words.text("transport/last-step"), Icon::Last, i32::MAX) }
            <input type="range" aria-label={words.text("transport/step")} aria-valuetext={position.clone()} min="0" max={last.to_string()} value={step.to_string()} {oninput} />
            <span class="transport-position">{ position }</span>
        </div>
    }
}

fn is_behind_dialog(node: &NodeRef) -> bool {
    let root = node.cast::<Element>().and_then(|element| element.closest(".root").ok()?);
    root.is_some_and(|root| matches!(root.query_selector("dialog[open]"), Ok(Some(_))))
}

/// Steps on the left and right arrows, Home and End, unless the control that has the focus uses them itself.
pub fn step_on_key(session: &UseReducerDispatcher<Session>, event: &KeyboardEvent) {
    const OWNERS: &str =
        "input, textarea, select, dialog, .cm-editor, [role=slider], [role=radio], [role=tab], [role=menu]";
    let by = match event.key().as_str() {
        "ArrowLeft" => -1,
        "ArrowRight" => 1,
        "Home" => i32::MIN,
        "End" => i32::MAX,
        _ => return,
    };
    let target: Element = wasm_bindgen::JsCast::unchecked_into(event.composed_path().get(0));
    let is_modified = event.alt_key() || event.ctrl_key() || event.meta_key();
    if !is_modified && !event.default_prevented() && matches!(target.closest(OWNERS), Ok(None)) {
        event.prevent_default();
        session.dispatch(Action::StepBy(by).into());
    }
}
