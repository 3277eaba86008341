//! The keys and browser commands that ask for undo and redo.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, InputEvent, KeyboardEvent};

use crate::document::{Direction, Origin};
use crate::web::ui::use_window_events;

/// The fields of a dialog and of Find are no part of the text, and the editor reports these keys itself.
const OWNERS: &str = "dialog, .cm-textfield, .cm-content";

impl Direction {
    /// What a `keydown` or `beforeinput` event asks for. The browser's own undo then does not run.
    pub fn claim(event: &Event) -> Option<Self> {
        let direction = match event.dyn_ref::<KeyboardEvent>() {
            Some(key) => Self::of_key(key)?,
            None => match event.dyn_ref::<InputEvent>()?.input_type().as_str() {
                "historyUndo" => Self::Undo,
                "historyRedo" => Self::Redo,
                _ => return None,
            },
        };
        let target: Element = event.composed_path().get(0).dyn_into().ok()?;
        if event.default_prevented() || !matches!(target.closest(OWNERS), Ok(None)) {
            return None;
        }
        event.prevent_default();
        Some(direction)
    }

    fn of_key(event: &KeyboardEvent) -> Option<Self> {
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
            return None;
        }
        // A layout without Latin letters has its shortcuts where an English one does.
        let key = Some(event.key()).filter(|key| key.is_ascii()).unwrap_or_else(|| event.code());
        match key.as_str() {
            "z" | "Z" | "KeyZ" => Some(if event.shift_key() { Self::Redo } else { Self::Undo }),
            "y" | "Y" | "KeyY" if event.ctrl_key() => Some(Self::Redo),
            _ => None,
        }
    }
}

impl Origin {
    /// Of the `input` event of a text box.
    pub fn of(event: &InputEvent) -> Self {
        let kind = event.input_type();
        let is_key = ["insertText", "insertComposition", "insertLineBreak", "deleteContent"];
        if is_key.iter().any(|start| kind.starts_with(start)) { Self::Typing } else { Self::Command }
    }
}

/// Calls `onstep` for undo and redo, wherever the focus is on the page.
#[yew::hook]
pub fn use_undo_keys(onstep: yew::Callback<Direction>) {
    use_window_events(&["keydown", "beforeinput"], move |event| {
        if let Some(direction) = Direction::claim(event) {
            onstep.emit(direction);
        }
    });
}
