use std::rc::Rc;

use yew::AttrValue;

use crate::import::paste::Paste;
use crate::wording::Sentence;

/// One reading of one text. Results compare by identity, so that drawing never compares megabytes.
#[derive(Clone)]
pub struct Reading(pub Rc<(AttrValue, Result<Paste, Sentence>)>);

impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
