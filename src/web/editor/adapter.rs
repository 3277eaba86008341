//! Keeps CodeMirror in step with the session.

use std::rc::Rc;

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::marks;
use super::services::{Services, marks_to_js};
use crate::syntax::{Edit, Utf16Cursor};
use crate::web::session::{Session, SessionHandle};

#[wasm_bindgen]
extern "C" {
    /// The class of `static/js/editor.js`.
    pub(super) type JsEditor;

    #[wasm_bindgen(method)]
    fn fold(this: &JsEditor, from: u32, to: u32, label: &str);
    #[wasm_bindgen(method)]
    fn replace(this: &JsEditor, from: u32, to: u32, insert: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &JsEditor, steps: JsValue, findings: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &JsEditor, from: u32, to: u32);
    #[wasm_bindgen(method, js_name = focusAt)]
    fn focus_at(this: &JsEditor, offset: u32);
    #[wasm_bindgen(method)]
    pub(super) fn undo(this: &JsEditor);
    #[wasm_bindgen(method)]
    pub(super) fn redo(this: &JsEditor);
    #[wasm_bindgen(method)]
    fn destroy(this: &JsEditor);
}

pub(super) struct Mounted {
    pub editor: JsEditor,
    services: Services,
    shown: Option<Session>,
}

impl Mounted {
    pub fn new(module: &JsValue, parent: &Element, session: &SessionHandle, focus_at: Option<u32>) -> Self {
        let services = Services::new(session);
        let class: Function = Reflect::get(module, &"Editor".into()).unwrap_throw().unchecked_into();
        let editor: JsEditor =
            Reflect::construct(&class, &Array::of3(parent, &session.text().into(), &services.object))
                .unwrap_throw()
                .unchecked_into();
        if let Some(exercise) = &session.scenario().exercise {
            let mut cursor = Utf16Cursor::new(session.text());
            editor.fold(
                cursor.unit_at(exercise.span.start),
                cursor.unit_at(exercise.span.end),
                "exercise: goals and hints",
            );
        }
        if let Some(offset) = focus_at {
            editor.focus_at(Utf16Cursor::new(session.text()).unit_at(offset));
        }
        Self { editor, services, shown: None }
    }

    pub fn show(&mut self, session: &Session, assist: bool) {
        let (text, shown) = (session.text(), self.shown.replace(session.clone()));
        let differs = |same: fn(&Session, &Session) -> bool| !shown.as_ref().is_some_and(|shown| same(shown, session));
        let is_new_text = differs(|shown, session| Rc::ptr_eq(&shown.analysis, &session.analysis));
        let typed = self.services.update(session, assist, is_new_text);
        if let Some(shown) = shown.as_ref().filter(|_| is_new_text) {
            let held = typed.as_deref().unwrap_or(shown.text());
            if held != text {
                let (edit, mut cursor) = (Edit::between(held, text), Utf16Cursor::new(held));
                self.editor.replace(cursor.unit_at(edit.span.start), cursor.unit_at(edit.span.end), &edit.text);
            }
        }
        let has_new_findings = is_new_text || differs(|shown, session| shown.answered == session.answered);
        if has_new_findings || differs(|shown, session| shown.step == session.step) {
            let findings = has_new_findings.then(|| marks_to_js(text, marks::findings(session)));
            self.editor.mark(marks_to_js(text, marks::step_lines(session)), findings.unwrap_or(JsValue::UNDEFINED));
        }
        let is_revealed_anew = differs(|shown, session| {
            shown.revealed.as_ref().map(Rc::as_ptr) == session.revealed.as_ref().map(Rc::as_ptr)
        });
        if let Some(span) = session.revealed.as_deref().filter(|_| is_revealed_anew) {
            let mut cursor = Utf16Cursor::new(text);
            self.editor.reveal(cursor.unit_at(span.start), cursor.unit_at(span.end));
        }
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}
