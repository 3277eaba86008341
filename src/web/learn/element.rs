//! The `<barrier-lab>` element, through the members that any page may use.

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::NodeRef;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Element)]
    pub type Embedded;

    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Embedded) -> String;

    #[wasm_bindgen(method, setter)]
    pub fn set_value(this: &Embedded, text: &str);

    #[wasm_bindgen(method, getter)]
    pub fn step(this: &Embedded) -> u32;

    #[wasm_bindgen(method, setter)]
    pub fn set_step(this: &Embedded, step: u32);

    #[wasm_bindgen(method, getter)]
    pub fn steps(this: &Embedded) -> u32;
}

/// The first element below `node` that matches.
pub fn find<T: JsCast>(node: &NodeRef, selector: &str) -> Option<T> {
    node.cast::<Element>()?.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}
