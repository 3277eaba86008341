//! The Rust side of the `<barrier-lab>` element. Its life cycle is in `static/js/element.js`.

mod composed;
mod frame;
mod request;
mod stepped;

use js_sys::{Array, Error, Promise};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::session::LIMITS;
use super::share::link::{Link, LinkError};
use super::share::unpack;
use crate::document::Document;
use crate::locale::Locale;
use crate::web::prelude::*;
use composed::Composed;
use frame::EmbedProps;
use request::Request;
use stepped::Stepped;

#[component]
fn Embed(EmbedProps { request }: &EmbedProps) -> Html {
    html! {
        <ContextProvider<Locale> context={request.locale()}>
            if request.says("view", "compose") { <Composed request={request.clone()} /> } else { <Stepped request={request.clone()} /> }
        </ContextProvider<Locale>>
    }
}

#[wasm_bindgen]
pub struct Mounted(AppHandle<Embed>);

#[wasm_bindgen]
impl Mounted {
    pub fn update(&mut self, request: Request) {
        self.0.update(EmbedProps { request });
    }

    pub fn destroy(self) {
        self.0.destroy();
    }
}

#[wasm_bindgen(js_name = mountEmbed)]
pub fn mount_embed(root: Element, request: Request) -> Mounted {
    Mounted(yew::Renderer::with_root_and_props(root, EmbedProps { request }).render())
}

#[wasm_bindgen(js_name = readLink)]
pub fn read_link(query: &str) -> Promise {
    let link = Link::read(query).and_then(|link| link.ok_or(LinkError::Damaged));
    wasm_bindgen_futures::future_to_promise(async move {
        let (text, starter) = async { unpack(&link?).await }.await.map_err(|error| Error::new(error.message()))?;
        Ok(Array::of2(&text.into(), &starter.into()).into())
    })
}

/// The diagnostics of a scenario, as `check --format json` gives them.
#[wasm_bindgen]
pub fn check(text: String) -> JsValue {
    let document = Document::check(text, LIMITS, Locale::English);
    let diagnostics: Vec<_> = document.problems_with_fixes().map(|problem| document.diagnostic(problem)).collect();
    diagnostics.serialize(&Serializer::json_compatible()).unwrap_or_else(JsValue::from)
}

#[wasm_bindgen(js_name = countSteps)]
pub fn count_steps(text: String) -> u32 {
    Document::open(text, LIMITS, Locale::English).step_count()
}
