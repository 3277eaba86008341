//! Pieces of scenario text, written so that the parser reads them back.

use super::lexer::{continues_word, starts_word};
use super::number::UNITS;
use crate::d3d12::{Shape, SubresourceBox};

pub fn is_reserved(name: &str) -> bool {
    name == "gds" || name == "cpu"
}

/// Quotes the name if it needs that. Quotes and control characters, which no name can hold, are replaced.
pub fn name(name: &str) -> String {
    if name.starts_with(starts_word) && name.chars().all(continues_word) && !is_reserved(name) {
        return name.into();
    }
    ["\"", &name.replace('"', "'").replace(char::is_control, " "), "\""].concat()
}

/// `[mip=1..3, plane=0]`, naming only what narrows the choice. Empty for the whole resource.
pub fn subresources(shape: Shape, SubresourceBox { first, last }: SubresourceBox) -> String {
    let axes = [
        ("mip", first.mip, last.mip, shape.mips),
        ("slice", first.slice, last.slice, shape.slices),
        ("plane", first.plane, last.plane, shape.planes),
    ];
    let narrowed: Vec<String> = axes
        .into_iter()
        .filter(|&(_, first, last, count)| last - first + 1 < count)
        .map(
            |(axis, first, last, _)| {
                if first == last { format!("{axis}={first}") } else { format!("{axis}={first}..{last}") }
            },
        )
        .collect();
    if narrowed.is_empty() { String::new() } else { format!("[{}]", narrowed.join(", ")) }
}

/// In the largest unit that divides it.
pub fn bytes(bytes: u64) -> String {
    match UNITS.into_iter().find(|&(_, size)| bytes > 0 && bytes.is_multiple_of(size)) {
        Some((unit, size)) => format!("{}{unit}", bytes / size),
        None => bytes.to_string(),
    }
}
