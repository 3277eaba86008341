//! What CodeMirror asks of the core. Offsets turn from bytes into UTF-16 units, and back, only here and in the adapter.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use yew::{Callback, UseReducerDispatcher};

use super::marks::{self, Mark};
use crate::d3d12::Choice;
use crate::document::{Action, Direction, Origin};
use crate::editing::Completion;
use crate::figure::Tone;
use crate::syntax::{Edit, Span, Utf16Cursor};
use crate::web::session::{Session, SessionHandle};
use crate::web::words::INTERFACE;
use crate::wording::{Piece, Sentence};

type Service = fn(&mut Shared, [JsValue; 3]) -> JsValue;
type Bound = dyn Fn(JsValue, JsValue, JsValue) -> JsValue;

pub(super) struct Services {
    pub object: Object,
    shared: Rc<RefCell<Shared>>,
    _closures: Vec<Closure<Bound>>,
}

struct Shared {
    session: Session,
    dispatcher: UseReducerDispatcher<Session>,
    ontyped: Callback<String>,
    assist: bool,
    /// The editor's text, while the session has not caught up with it.
    typed: Option<String>,
    /// The edits of each fix on the open hover card.
    fixes: Vec<Vec<Edit>>,
}

#[derive(Serialize)]
struct CompletionOption {
    label: String,
    apply: String,
    detail: String,
    r#type: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Paragraph {
    class_name: String,
    pieces: Vec<(String, String)>,
    fix: Option<u32>,
}

impl Services {
    pub fn new(session: &SessionHandle, ontyped: Callback<String>) -> Self {
        let (session, dispatcher) = (Session::clone(session), session.dispatcher());
        let shared = Shared { session, dispatcher, ontyped, assist: false, typed: None, fixes: Vec::new() };
        let shared = Rc::new(RefCell::new(shared));
        let services: [(&str, Service); 9] = [
            ("say", |shared, [key, ..]| shared.session.words(&INTERFACE).text(&string(&key)).into()),
            ("highlight", |_, [text, ..]| {
                let text = string(&text);
                marks_to_js(&text, marks::colours(&text, Span::new(0, text.len())))
            }),
            ("changed", |shared, [text, cursor, is_key]| {
                let text = string(&text);
                let origin = if is_key.is_truthy() { Origin::Typing } else { Origin::Command };
                let cursor = byte_offset(&text, &cursor);
                shared.ontyped.emit(text.clone());
                shared.typed = Some(text.clone());
                shared.dispatch(Action::Type(text, cursor, origin))
            }),
            ("keep", |shared, [text, ..]| {
                shared.ontyped.emit(string(&text));
                JsValue::UNDEFINED
            }),
            ("moved", |shared, [offset, ..]| {
                let text = shared.typed.as_deref().unwrap_or(shared.session.text());
                shared.dispatch(Action::MoveCursor(byte_offset(text, &offset)))
            }),
            ("undo", |shared, [is_redo, ..]| {
                shared.dispatch(Action::History(if is_redo.is_truthy() { Direction::Redo } else { Direction::Undo }))
            }),
            ("complete", |shared, [text, offset, _]| to_js(&shared.complete(&string(&text), &offset))),
            ("hover", |shared, [offset, ..]| to_js(&shared.hover(&offset))),
            ("applyFix", |shared, [index, ..]| {
                let edits = shared.fixes.get(number(&index) as usize).cloned();
                shared.dispatch(Action::Edit(edits.unwrap_or_default()))
            }),
        ];
        let object = Object::new();
        let bind = |(name, service): (&str, Service)| {
            let shared = shared.clone();
            let closure = Closure::<Bound>::new(move |first, second, third| {
                service(&mut shared.borrow_mut(), [first, second, third])
            });
            Reflect::set(&object, &name.into(), closure.as_ref()).unwrap_throw();
            closure
        };
        Self { _closures: services.into_iter().map(bind).collect(), object, shared }
    }

    /// Returns what was typed since the last call.
    pub fn update(&self, session: &Session, assist: bool) -> Option<String> {
        let mut shared = self.shared.borrow_mut();
        (shared.session, shared.assist) = (session.clone(), assist);
        shared.typed.take()
    }
}

impl Shared {
    fn dispatch(&self, action: Action) -> JsValue {
        self.dispatcher.dispatch(action.into());
        JsValue::UNDEFINED
    }

    fn complete(&self, text: &str, offset: &JsValue) -> Option<(u32, u32, Vec<CompletionOption>)> {
        let (span, completions) = self.session.complete(text, byte_offset(text, offset))?;
        let option = |Completion { label, text: apply, detail, kind }| CompletionOption {
            label,
            apply,
            detail,
            r#type: kind.map_or("name", Choice::name),
        };
        let (from, to) = units(&mut Utf16Cursor::new(text), span);
        Some((from, to, completions.into_iter().map(option).collect()))
    }

    fn hover(&mut self, offset: &JsValue) -> Option<(u32, u32, Vec<Paragraph>)> {
        let (text, mut paragraphs) = (self.session.text(), Vec::new());
        self.fixes.clear();
        let hover = self.session.hover(byte_offset(text, offset), self.assist)?;
        for problem in hover.problems {
            let class = ["hover-finding ", Tone::of_severity(problem.severity).class()].concat();
            paragraphs.push(paragraph(&class, &problem.message, None));
            for fix in problem.fixes {
                paragraphs.push(paragraph("button small fix", &fix.title, Some(self.fixes.len() as u32)));
                self.fixes.push(fix.edits);
            }
        }
        paragraphs.extend(hover.notes.iter().map(|note| paragraph("", note, None)));
        let (from, to) = units(&mut Utf16Cursor::new(text), hover.span);
        Some((from, to, paragraphs))
    }
}

fn paragraph(class: &str, sentence: &Sentence, fix: Option<u32>) -> Paragraph {
    let piece = |piece: &Piece| {
        let class = match piece {
            Piece::Code(_) => "term".into(),
            Piece::State(_, state) => ["term term-state ", Tone::of_state(*state).class()].concat(),
            Piece::Barrier(_, value) => ["term term-state ", Tone::of_value(*value).class()].concat(),
            Piece::Text(_) | Piece::Line(..) => String::new(),
        };
        (class, piece.as_str().into())
    };
    Paragraph { class_name: class.into(), pieces: sentence.0.iter().map(piece).collect(), fix }
}

pub(super) fn marks_to_js(text: &str, marks: Vec<Mark>) -> JsValue {
    let mut cursor = Utf16Cursor::new(text);
    let convert = |(span, class): Mark| {
        let (from, to) = units(&mut cursor, span);
        (from, to, class)
    };
    to_js(&marks.into_iter().map(convert).collect::<Vec<_>>())
}

fn units(cursor: &mut Utf16Cursor<'_>, span: Span) -> (u32, u32) {
    (cursor.unit_at(span.start), cursor.unit_at(span.end))
}

fn byte_offset(text: &str, offset: &JsValue) -> u32 {
    Utf16Cursor::new(text).byte_at(number(offset))
}

fn number(value: &JsValue) -> u32 {
    value.as_f64().unwrap_or_default() as u32
}

fn string(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}
