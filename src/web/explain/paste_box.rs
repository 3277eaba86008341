//! What was pasted, with its history. It outlasts the view, but is never stored and never put in the address.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::HtmlTextAreaElement;

use crate::d3d12::QueueKind;
use crate::document::{Direction, History, Origin};
use crate::syntax::{Edit, Utf16Cursor};
use crate::web::browser::Entry;
use crate::web::kept::{recall, remember};
use crate::web::prelude::*;
use crate::web::undo::use_undo_keys;

/// Typing is answered once it pauses for this long.
const PAUSE_MS: u32 = 150;
/// A browser takes many seconds to lay out megabytes in a text box, so a longer paste is read without being shown.
const MOST_SHOWN: usize = 200_000;
/// What a new visit to the view starts with.
const LATEST: &str = "latest-paste";

#[wasm_bindgen]
extern "C" {
    type ClipboardEvent;
    type Clipboard;

    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    fn clipboard(this: &ClipboardEvent) -> Option<Clipboard>;

    #[wasm_bindgen(method, js_name = getData)]
    fn data(this: &Clipboard, format: &str) -> String;
}

#[derive(Clone)]
pub struct Pasted {
    pub text: AttrValue,
    /// The text when typing last paused.
    pub read: AttrValue,
    pub queue: QueueKind,
    /// Where undo or redo has just changed the text.
    pub caret: Option<u32>,
    history: Rc<History>,
}

pub enum PasteAction {
    Text(AttrValue, Origin),
    History(Direction),
    Pause,
    Queue(QueueKind),
}

impl Pasted {
    fn new(text: AttrValue) -> Self {
        Self { read: text.clone(), text, queue: QueueKind::Direct, caret: None, history: Rc::default() }
    }

    fn apply(&mut self, change: PasteAction) {
        match change {
            PasteAction::Text(text, origin) => {
                Rc::make_mut(&mut self.history).record(&self.text, &text, origin);
                (self.text, self.caret) = (text, None);
                if origin == Origin::Typing {
                    return;
                }
            }
            PasteAction::History(direction) => {
                let Some(edits) = Rc::make_mut(&mut self.history).step(direction, &self.text) else { return };
                self.caret = edits.first().map(|first| first.span.start + first.text.len() as u32);
                self.text = Edit::apply(&edits, &self.text).into();
            }
            PasteAction::Pause => {}
            PasteAction::Queue(queue) => self.queue = queue,
        }
        self.read = self.text.clone();
    }
}

/// Each entry of the browser's history has a paste of its own. A new one for `#/explain/527` starts with that number.
#[hook]
pub fn use_pasted(rest: &AttrValue) -> (Pasted, Callback<PasteAction>) {
    let redraw = use_force_update();
    let key = use_memo(rest.clone(), |rest| {
        let key = format!("explain/{:?}", Entry::current());
        let linked = || rest.parse::<u16>().is_ok().then(|| Pasted::new(rest.clone()));
        let first = recall(&key).or_else(linked).or_else(|| recall(LATEST));
        remember(&key, first.unwrap_or_else(|| Pasted::new(AttrValue::default())));
        key
    });
    let current = move || (key.clone(), recall(&key).unwrap_or_else(|| Pasted::new(AttrValue::default())));
    let (_, pasted) = current();
    let onchange = Callback::from(move |change| {
        let (key, mut pasted) = current();
        pasted.apply(change);
        remember(LATEST, pasted.clone());
        remember(&key, pasted);
        redraw.force_update();
    });
    use_undo_keys(onchange.reform(PasteAction::History));
    let pause = onchange.clone();
    use_effect_with((pasted.text != pasted.read).then(|| pasted.text.clone()), move |unread| {
        let timer = unread.as_ref().map(|_| Timeout::new(PAUSE_MS, move || pause.emit(PasteAction::Pause)));
        move || drop(timer)
    });
    (pasted, onchange)
}

#[derive(PartialEq, Properties)]
pub struct PasteBoxProps {
    pub text: AttrValue,
    pub caret: Option<u32>,
    pub onchange: Callback<PasteAction>,
}

#[component]
pub fn PasteBox(PasteBoxProps { text, caret, onchange }: &PasteBoxProps) -> Html {
    let node = use_node_ref();
    let (value, placeholder) = match text.len() {
        ..=MOST_SHOWN => (text.clone(), site().text("paste/example").into()),
        bytes => ("".into(), site().sentence("paste/too-long", &[("size", (bytes as u64 / 1024).into())]).plain()),
    };
    let input = node.clone();
    use_effect_with((*caret, value.clone()), move |(caret, value)| {
        if let (Some(caret), Some(input)) = (caret, input.cast::<HtmlTextAreaElement>()) {
            let caret = Utf16Cursor::new(value).unit_at(*caret);
            input.set_selection_range(caret, caret).ok();
        }
    });
    let oninput = onchange.reform(|event: InputEvent| {
        PasteAction::Text(event.target_unchecked_into::<HtmlTextAreaElement>().value().into(), Origin::of(&event))
    });
    let onpaste = onchange.filter_reform(|event: Event| {
        let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard()?.data("text/plain");
        (pasted.len() > MOST_SHOWN).then(|| {
            event.prevent_default();
            PasteAction::Text(pasted.into(), Origin::Command)
        })
    });
    html! {
        <textarea ref={node} class="input mono explain-input" aria-label={site().text("paste/label")} rows="9"
            spellcheck="false" autocapitalize="off" autocomplete="off" {value} {placeholder} {oninput}
            onpaste={move |event| _ = onpaste.emit(event)} />
    }
}
