//! The states and flags that a message shows.

use std::ops::Range;

use super::compact::{Compact, last_of};
use crate::d3d12::{Family, Target, choices};

choices! {
    /// The name is the key of its wording.
    pub enum Role {
        Before = "role/before",
        Actual = "role/actual",
        Needed = "role/needed",
        Missing = "role/missing",
        Mentioned = "role/mentioned",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    pub family: Family,
    pub value: u32,
    pub role: Role,
    pub target: Target,
    /// The number printed beside the names is another one.
    pub is_garbled: bool,
}

const PREFIXES: &[(&str, Family)] = &[
    ("d3d12_resource_state_", Family::States),
    ("d3d12xbox_resource_state_", Family::States),
    ("d3d12_resource_flag_", Family::Flags),
    ("d3d12_heap_flag_", Family::HeapFlags),
];

/// What stands just before a state, less a last `(` or `:`.
const CUES: &[(&str, Role)] = &[
    ("beforestate", Role::Before),
    ("missingstate", Role::Missing),
    ("bits(all)", Role::Needed),
    ("bits(any)", Role::Needed),
    ("requiredstatebits", Role::Needed),
    ("expectedstatebits", Role::Needed),
    ("expectedstate", Role::Needed),
    ("fromstate", Role::Mentioned),
    (")to", Role::Mentioned),
    ("invalidflags", Role::Mentioned),
    ("_states", Role::Mentioned),
    ("statebits", Role::Mentioned),
    ("state", Role::Actual),
];

/// The longest name at the start of the text, since the next word follows with no space.
pub fn name_at(text: &str, family: Family, target: Target) -> Option<(u32, usize)> {
    let starts = |name: &str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let candidates = family.constants().iter().filter(|constant| starts(&constant.name));
    let found = candidates.max_by_key(|constant| (constant.name.len(), constant.exists_on(target)))?;
    Some((found.number()?, found.name.len()))
}

/// `A|B`, where a state can be `PREFIX_[A|B]`. `None` if any of it is cut off. Short names need `expected`.
fn names_at(text: &str, expected: Option<Family>, target: Target) -> Option<(Family, u32, usize)> {
    let (mut family, mut value, mut rest) = (expected, 0, text);
    loop {
        if let Some((prefix, own)) = PREFIXES.iter().find(|prefix| rest.starts_with(prefix.0)) {
            (rest, family) = (&rest[prefix.len()..], Some(*own));
        }
        rest = rest.strip_prefix("state_").unwrap_or(rest).trim_start_matches('[');
        let (bits, length) = name_at(rest, family?, target)?;
        value |= bits;
        rest = rest[length..].trim_start_matches(']');
        match rest.strip_prefix('|') {
            Some(more) => rest = more,
            None => return Some((family?, value, text.len() - rest.len())),
        }
    }
}

/// The value, if it has 32 bits, and the length.
fn hex_at(compact: &Compact<'_>, at: usize, end: usize) -> Option<(Option<u32>, usize)> {
    let digits = compact.text[at..end].strip_prefix("0x")?;
    let goes_on = |(offset, byte): &(usize, u8)| byte.is_ascii_hexdigit() && !compact.follows_space(at + 2 + offset);
    let count = digits.bytes().enumerate().take_while(goes_on).count();
    Some((u32::from_str_radix(&digits[..count], 16).ok().filter(|_| count <= 8), count + 2))
}

/// The flags that "the value is" and "the bits are" speak of.
fn subject_of(before: &str) -> Option<Family> {
    let subjects = [
        ("::flags", Family::Flags),
        ("resource_flags", Family::Flags),
        ("heap_flags", Family::HeapFlags),
        ("resource_states", Family::States),
    ];
    let is_value =
        ["valueis", "bitsare", "flagsis", "flagsare", "flags=", "flags("].iter().any(|cue| before.ends_with(cue));
    if is_value { last_of(&before[before.len().saturating_sub(200)..], &subjects) } else { None }
}

pub fn find(compact: &Compact<'_>, range: Range<usize>) -> Vec<Mask> {
    let text = &compact.text[range.clone()];
    let target = if text.contains("d3d12xbox_") { Target::XboxOne } else { Target::Pc };
    let (mut masks, mut at) = (Vec::<Mask>::new(), 0);
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        let lead = before.strip_suffix(['(', ':']);
        if lead.is_none() && !rest.starts_with("0x") && !rest.starts_with("d3d12") {
            at += 1;
            continue;
        }
        let role = lead.and_then(|lead| CUES.iter().find(|cue| lead.ends_with(cue.0))).map(|cue| cue.1);
        let (printed, length) = hex_at(compact, range.start + at, range.end).unwrap_or((None, 0));
        let names = if length > 0 { rest[length..].strip_prefix(':') } else { Some(rest) };
        let expected = role.map(|_| Family::States);
        let found = match names.and_then(|names| Some((names_at(names, expected, target)?, rest.len() - names.len()))) {
            Some(((family, value, length), start)) => Some((family, value, start + length)),
            None if rest[length..].starts_with(":'") => None,
            None => expected.or_else(|| subject_of(before)).zip(printed).map(|(family, value)| (family, value, length)),
        };
        at += found.map_or(length, |found| found.2).max(1);
        if let Some((family, value, _)) = found {
            let is_garbled = length > 0 && printed != Some(value);
            let role = role.unwrap_or(Role::Mentioned);
            let is_known = masks.iter().any(|known| (known.family, known.value, known.role) == (family, value, role));
            if masks.len() < 64 && !is_known {
                masks.push(Mask { family, value, role, target, is_garbled });
            }
        }
    }
    masks
}
