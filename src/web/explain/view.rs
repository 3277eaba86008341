//! The paste box, and whichever results its text calls for.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::code::CodeResults;
use super::messages::{compose_link, message_list};
use super::samples::SAMPLES;
use crate::convert::WORDS;
use crate::convert::paste::{self, Paste};
use crate::d3d12::{Choice, QueueKind, Surface, Target};
use crate::web::playground::prose;
use crate::web::route::{Route, ViewProps};
use crate::web::ui::{Announcer, Button, ButtonKind, Card, Icon, Notice, Tone};
use crate::wording::Sentence;

/// Typing is answered once it pauses for this long.
const PAUSE_MS: u32 = 150;
/// A browser takes many seconds to lay out megabytes in a text box, so a longer paste is read without being shown.
const MOST_SHOWN: usize = 200_000;

thread_local! {
    /// Outlasts a visit to the playground. It is never stored and never put in the address.
    static PASTED: RefCell<AttrValue> = RefCell::default();
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    type ClipboardEvent;
    type Clipboard;

    #[wasm_bindgen(method, getter, js_name = clipboardData)]
    fn clipboard(this: &ClipboardEvent) -> Option<Clipboard>;

    #[wasm_bindgen(method, js_name = getData)]
    fn data(this: &Clipboard, format: &str) -> String;
}

/// One reading of one text. Results compare by identity, so that drawing never compares megabytes.
#[derive(Clone)]
pub struct Reading(pub Rc<(AttrValue, Result<Paste, Sentence>)>);

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[component]
pub fn ExplainView(props: &ViewProps) -> Html {
    // `#/explain/527` explains that message.
    let linked = Some(props.rest.clone()).filter(|rest| rest.parse::<u16>().is_ok());
    let text = use_state(|| PASTED.with_borrow(AttrValue::clone));
    let queue = use_state(|| QueueKind::Direct);
    let (input, timer) = (use_node_ref(), use_mut_ref(|| None));
    let fill = {
        let (input, text, timer) = (input.clone(), text.setter(), timer.clone());
        Callback::from(move |new: AttrValue| {
            timer.take();
            if let Some(input) = input.cast::<HtmlTextAreaElement>() {
                input.set_value(if new.len() > MOST_SHOWN { "" } else { &new });
            }
            text.set(new);
        })
    };
    let (first_fill, kept) = (fill.clone(), (*text).clone());
    use_effect_with(linked, move |linked| first_fill.emit(linked.clone().unwrap_or(kept)));
    let reading = use_memo(((*text).clone(), *queue), |(text, queue)| {
        PASTED.set(text.clone());
        Reading(Rc::new((text.clone(), paste::read(text, *queue))))
    });

    let setter = text.setter();
    let oninput = move |event: InputEvent| {
        let (input, setter) = (event.target_unchecked_into::<HtmlTextAreaElement>(), setter.clone());
        let pause = if event.input_type() == "insertFromPaste" { 0 } else { PAUSE_MS };
        timer.replace(Some(Timeout::new(pause, move || setter.set(input.value().into()))));
    };
    let onpaste = fill.filter_reform(|event: Event| {
        let pasted = wasm_bindgen::JsCast::unchecked_ref::<ClipboardEvent>(&event).clipboard()?.data("text/plain");
        (pasted.len() > MOST_SHOWN).then(|| {
            event.prevent_default();
            pasted.into()
        })
    });
    let sample = |(label, sample): (&'static str, &'static str)| html! { <Button {label} small=true onclick={fill.reform(move |()| sample.into())} /> };
    let placeholder = match text.len() {
        bytes if bytes > MOST_SHOWN => {
            format!("{} KB pasted: too long to show here, but all of it was read.", bytes / 1024)
        }
        _ => "D3D12 ERROR: ID3D12CommandList::ResourceBarrier: Before state …".into(),
    };
    let is_blank = text.trim().is_empty();
    let onqueue = Callback::from({
        let queue = queue.setter();
        move |index: usize| queue.set(QueueKind::ALL[index])
    });

    html! {
        <div class="page explain stack">
            <header>
                <h1>{ "Explain" }</h1>
                <p class="muted">{ "Paste a debug-layer log, barrier code in C++, C# or Rust, or a number. You get the cause and the fix." }</p>
            </header>
            <textarea ref={input} class="input mono explain-input" aria-label="Log, code or number" rows="9" spellcheck="false"
                autocapitalize="off" autocomplete="off" {placeholder} {oninput} onpaste={move |event| _ = onpaste.emit(event)} />
            <div class="row">
                <span class="muted">{ "Try" }</span>
                { for SAMPLES.map(sample) }
                <Button label="Clear" small=true kind={ButtonKind::Quiet} disabled={is_blank} onclick={fill.reform(|()| AttrValue::default())} />
                <span class="spacer" />
                <span class="muted explain-privacy">{ "What you paste never leaves this browser, and is not stored." }</span>
            </div>
            <Announcer text={if is_blank { String::new() } else { summary(&reading) }} />
            if !is_blank { { results(&reading, *queue, onqueue, fill) } }
        </div>
    }
}

fn summary(reading: &Reading) -> String {
    match &reading.0.1 {
        Err(refusal) => refusal.plain(),
        Ok(paste) if !paste.messages.is_empty() => {
            WORDS.sentence("paste/messages", &[("count", (paste.messages.len() as u64).into())]).plain()
        }
        Ok(_) => WORDS.text("paste/read").into(),
    }
}

fn results(reading: &Reading, queue: QueueKind, onqueue: Callback<usize>, onedit: Callback<AttrValue>) -> Html {
    let (text, paste) = match &*reading.0 {
        (_, Err(refusal)) => return html! { <Notice tone={Tone::Warning}>{ prose(refusal, None) }</Notice> },
        (text, Ok(paste)) => (text, paste),
    };
    html! {
        <>
            if paste.is_scenario {
                <Notice>
                    <div class="row">
                        { WORDS.text("paste/scenario") }
                        <Button label="Open in playground" icon={Icon::Play} small=true href={Route::scenario(text, None).href()} />
                    </div>
                </Notice>
            }
            if !paste.messages.is_empty() { { message_list(reading, paste) } }
            if let Some((family, value)) = paste.value {
                <Card title={format!("As a value of {}", family.type_name())}>
                    for target in Target::ALL.iter().copied().filter(|&target| target == Target::Pc || differs(family, value)) {
                        <div class="row">
                            if differs(family, value) { <span class="muted explain-target">{ if target == Target::Pc { "PC" } else { "Xbox One" } }</span> }
                            <code class="term explain-spelling">{ family.spell(value, target, Surface::Color).replace('|', " | ") }</code>
                            <Button label="Open in Compose" small=true href={compose_link(family, value, target)} />
                        </div>
                    }
                </Card>
            }
            if paste.code.is_some() { <CodeResults reading={reading.clone()} {queue} {onqueue} {onedit} /> }
        </>
    }
}

/// Whether the value has other names on the other target.
fn differs(family: crate::d3d12::Family, value: u64) -> bool {
    family.spell(value, Target::Pc, Surface::Color) != family.spell(value, Target::XboxOne, Surface::Color)
}
