//! What the element's script asks for: see `static/js/wasm.d.ts`.

use wasm_bindgen::prelude::*;
use yew::AttrValue;

use crate::locale::Locale;
use crate::web::kept;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Request;

    /// The value that a new mount starts with.
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Request) -> String;

    /// The value that Reset returns to.
    #[wasm_bindgen(method, getter)]
    pub fn source(this: &Request) -> String;

    /// A number or the name of a pass.
    #[wasm_bindgen(method, getter)]
    pub fn step(this: &Request) -> Option<String>;

    /// Changes whenever `step` is to be applied again.
    #[wasm_bindgen(method, getter, js_name = stepSerial)]
    pub fn step_serial(this: &Request) -> u32;

    /// The `lang` that applies to the element.
    #[wasm_bindgen(method, getter)]
    fn language(this: &Request) -> String;

    #[wasm_bindgen(method, getter, js_name = keptAs)]
    fn raw_kept_as(this: &Request) -> Option<String>;

    /// Whether the element has yet to show anything.
    #[wasm_bindgen(method, getter, js_name = isFirst)]
    fn is_first(this: &Request) -> bool;

    #[wasm_bindgen(method, js_name = attribute)]
    fn raw_attribute(this: &Request, name: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn report(this: &Request, value: &str, step: u32, solved: bool, share_url: &str);
}

impl Request {
    /// The key in `web::kept` of one of the site's own figures. The embed's build leaves all that out.
    pub fn kept_as(&self) -> Option<String> {
        if cfg!(feature = "site") { self.raw_kept_as() } else { None }
    }

    /// What the element showed when the reader left its page. A later mount is a script's doing, and starts afresh.
    pub fn recall<T: Clone + 'static>(&self) -> Option<T> {
        kept::recall(&self.kept_as().filter(|_| self.is_first())?)
    }

    pub fn locale(&self) -> Locale {
        Locale::of_tag(&self.language())
    }

    pub fn attribute(&self, name: &str) -> Option<AttrValue> {
        self.raw_attribute(name).map(AttrValue::from)
    }

    /// Whether an attribute has this keyword as its value, in any letter case.
    pub fn says(&self, name: &str, keyword: &str) -> bool {
        self.attribute(name).is_some_and(|value| value.trim().eq_ignore_ascii_case(keyword))
    }
}
