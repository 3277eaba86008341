//! Keeps CodeMirror in step with the session.

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::services::{Services, marks_to_js};
use super::{EditorProps, marks};
use crate::syntax::{Edit, Utf16Cursor};
use crate::web::session::Session;
use crate::web::words::INTERFACE;

#[wasm_bindgen]
extern "C" {
    /// The class of `static/js/editor.js`.
    type JsEditor;

    #[wasm_bindgen(method)]
    fn fold(this: &JsEditor, from: u32, to: u32, label: &str);
    #[wasm_bindgen(method)]
    fn replace(this: &JsEditor, changes: JsValue);
    #[wasm_bindgen(method)]
    fn mark(this: &JsEditor, steps: JsValue, findings: JsValue, follows: bool);
    #[wasm_bindgen(method)]
    fn reveal(this: &JsEditor, from: u32, to: u32, moves_page: bool);
    #[wasm_bindgen(method)]
    fn focus(this: &JsEditor);
    #[wasm_bindgen(method)]
    fn destroy(this: &JsEditor);
}

pub(super) struct Mounted {
    editor: JsEditor,
    services: Services,
    shown: Option<Session>,
}

impl Mounted {
    pub fn new(module: &JsValue, parent: &Element, props: &EditorProps) -> Self {
        let session = &props.session;
        let services = Services::new(session, props.ontyped.clone());
        let class: Function = Reflect::get(module, &"Editor".into()).unwrap_throw().unchecked_into();
        let editor: JsEditor =
            Reflect::construct(&class, &Array::of3(parent, &session.text().into(), &services.object))
                .unwrap_throw()
                .unchecked_into();
        let mut units = Utf16Cursor::new(session.text());
        if let Some(exercise) = session.exercise() {
            let label = session.words(&INTERFACE).text("editor/folded-exercise");
            editor.fold(units.unit_at(exercise.start), units.unit_at(exercise.end), label);
        }
        if let Some(cursor) = session.selection().cursor.map(|offset| units.unit_at(offset)) {
            editor.reveal(cursor, cursor, false);
        }
        if props.takes_focus {
            editor.focus();
        }
        Self { editor, services, shown: None }
    }

    pub fn show(&mut self, session: &Session, assist: bool) {
        let (text, shown) = (session.text(), self.shown.replace(session.clone()));
        let differs = |same: fn(&Session, &Session) -> bool| !shown.as_ref().is_some_and(|shown| same(shown, session));
        let is_new_text = differs(|shown, session| shown.revision() == session.revision());
        let typed = self.services.update(session, assist);
        if let Some(shown) = shown.as_ref().filter(|_| is_new_text || typed.is_some()) {
            self.catch_up(shown, typed, session);
        }
        let has_new_findings =
            is_new_text || differs(|shown, session| shown.selection().answers == session.selection().answers);
        let is_new_step = differs(|shown, session| shown.step() == session.step());
        if has_new_findings || is_new_step {
            let findings = has_new_findings.then(|| marks_to_js(text, marks::squiggles(session)));
            // An edit can renumber the step, and that is no reason to scroll.
            let follows = session.selection().cursor.is_none() && (shown.is_none() || (is_new_step && !is_new_text));
            let steps = marks_to_js(text, marks::step_lines(session));
            self.editor.mark(steps, findings.unwrap_or(JsValue::UNDEFINED), follows);
        }
        let is_revealed_anew = differs(|shown, session| shown.selection().revealed == session.selection().revealed);
        if let Some(reveal) = session.selection().revealed.filter(|_| is_revealed_anew) {
            let mut units = Utf16Cursor::new(text);
            let moves_page = reveal.moves_page && shown.is_some();
            self.editor.reveal(units.unit_at(reveal.span.start), units.unit_at(reveal.span.end), moves_page);
        }
    }

    /// Gives the editor the session's text. The very edits, where they are known, leave its cursor on its line.
    fn catch_up(&self, shown: &Session, typed: Option<String>, session: &Session) {
        let held = typed.as_deref().unwrap_or(shown.text());
        if held == session.text() {
            return;
        }
        let known = session.edits_since(&shown.revision()).filter(|_| typed.is_none());
        let edits = known.map_or_else(|| vec![Edit::between(held, session.text())], Vec::from);
        let changes = Edit::effective(&edits).into_iter().map(|edit| (edit.span, edit.text.clone()));
        self.editor.replace(marks_to_js(held, changes.collect()));
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}
