//! What each constant means.

use super::{Catalogue, Sentence};
use crate::d3d12::{Choice, Constant, Family};
use crate::locale::Locale;

pub static CONSTANTS: Catalogue = Catalogue::new(&[include_str!("en/constants.txt")]);

/// One or two plain sentences.
pub fn describe(constant: &Constant, locale: Locale) -> Sentence {
    let family = Family::ALL.iter().find(|family| family.constants().contains(constant));
    // The reserved bits differ only in the number that ends their names.
    let name = constant.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_');
    let key = [family.map_or("", |family| family.name()), "/", name].concat();
    let for_target = constant.only_on.map(|target| [&key, "/", target.name()].concat());
    let words = CONSTANTS.of(locale);
    words.sentence(&for_target.filter(|key| words.entry(key).is_some()).unwrap_or(key), &[])
}
