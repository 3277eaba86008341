use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use crate::web::browser;

thread_local! {
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

/// An element ID that no other component has.
#[hook]
pub fn use_id() -> AttrValue {
    let id = use_memo((), |()| {
        LAST_ID.set(LAST_ID.get() + 1);
        AttrValue::from(format!("id{}", LAST_ID.get()))
    });
    (*id).clone()
}

/// State, with the callback that sets it.
#[hook]
pub fn use_value<T: Clone + 'static>(initial: T) -> (T, Callback<T>) {
    let state = use_state(|| initial);
    ((*state).clone(), Callback::from(move |value| state.set(value)))
}

/// The inner width of an element in CSS pixels, kept current; 0 in the first render, which is never painted.
/// The element must be there from that first render on.
#[hook]
pub fn use_width(node: &NodeRef) -> u32 {
    let width = use_state_eq(|| 0);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|element| {
            let measured = element.clone();
            let measure = move || setter.set(measured.client_width().unsigned_abs());
            measure();
            let on_resize = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, on_resize))
        });
        move || watch.iter().for_each(|(observer, _)| observer.disconnect())
    });
    *width
}

/// Hears these events on the window, with the handler of the latest render. It may prevent their default action.
#[hook]
pub fn use_window_events<Handler: Fn(&Event) + 'static>(names: &'static [&'static str], handler: Handler) {
    use_listeners(names, EventListenerPhase::Bubble, handler);
}

/// The same on their way down, before an editor or an embed can keep them to itself.
#[hook]
pub fn use_captured_events<Handler: Fn(&Event) + 'static>(names: &'static [&'static str], handler: Handler) {
    use_listeners(names, EventListenerPhase::Capture, handler);
}

#[hook]
fn use_listeners<F: Fn(&Event) + 'static>(names: &'static [&'static str], phase: EventListenerPhase, handler: F) {
    let latest = use_mut_ref(|| None);
    latest.replace(Some(Rc::new(handler)));
    use_effect_with((), move |()| {
        let listen = |&name: &&'static str| {
            let (latest, options) = (latest.clone(), EventListenerOptions { phase, passive: false });
            EventListener::new_with_options(&browser::window(), name, options, move |event| {
                let handler = latest.borrow().clone();
                handler.inspect(|handler| handler(event));
            })
        };
        let listeners: Vec<EventListener> = names.iter().map(listen).collect();
        move || drop(listeners)
    });
}

/// What `work` gives for `key`: nothing until it is done, and never the result for an earlier key.
#[hook]
pub fn use_future<T, Work, Done>(key: AttrValue, work: Work) -> Option<T>
where
    T: Clone + 'static,
    Work: FnOnce(AttrValue) -> Done + 'static,
    Done: Future<Output = T> + 'static,
{
    let done = use_state(|| None);
    let setter = done.setter();
    use_effect_with(key.clone(), move |key| {
        let wanted = Rc::new(Cell::new(true));
        let (key, still_wanted) = (key.clone(), wanted.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let result = work(key.clone()).await;
            if still_wanted.get() {
                setter.set(Some((key, result)));
            }
        });
        move || wanted.set(false)
    });
    done.as_ref().filter(|(done_key, _)| *done_key == key).map(|(_, result)| result.clone())
}
