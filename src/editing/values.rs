//! The values that a key can take, for completion and for the builder's forms.

use crate::d3d12::{Choice, Dimension, Encodings, Format, HeapType, Layout, Passes, States, Verdict};
use crate::scenario::{Color, Declaration, Scenario, usage_of};
use crate::syntax::{Key, Keyword, print};

/// Empty where the value is free, such as a size.
pub fn values_of(scenario: &Scenario, key: Key) -> Vec<String> {
    let owned = |names: &mut dyn Iterator<Item = &str>| names.map(String::from).collect::<Vec<_>>();
    match key {
        Key::Format => {
            owned(&mut Format::all().iter().filter(|&format| format != Format::unknown()).map(|format| format.name))
        }
        Key::Dimension => owned(&mut Dimension::names().skip(1)),
        Key::Layout => owned(&mut Layout::names()),
        Key::Type => owned(&mut HeapType::names()),
        Key::Heap => {
            let declared = scenario.heaps.iter().map(|heap| print::name(heap.name.of(&scenario.text)));
            declared.chain(HeapType::names().map(String::from)).collect()
        }
        Key::Color => owned(&mut Color::names()),
        Key::Verdict => owned(&mut Verdict::names()),
        Key::Compression => owned(&mut Encodings::all().iter_names().map(|member| member.0).chain(["NONE"])),
        Key::Passes => owned(&mut Passes::all().iter_names().map(|member| member.0).chain(["NONE"])),
        Key::Samples => owned(&mut ["1", "2", "4", "8"].into_iter()),
        Key::Alignment => owned(&mut ["4KB", "64KB", "4MB"].into_iter()),
        Key::Edit => owned(&mut Keyword::names().chain(Key::names())),
        _ => Vec::new(),
    }
}

/// Whether the resource, as declared, is the kind that the key binds.
pub fn suits(declaration: &Declaration, key: Option<Key>) -> bool {
    key.and_then(usage_of).and_then(|usage| usage.state()).is_none_or(|state| can_be_in(declaration, state))
}

pub fn can_be_in(declaration: &Declaration, state: States) -> bool {
    let (description, flags) = (&declaration.description, declaration.description.flags);
    let has_flags = flags.contains(state.required_flags()) && !flags.intersects(state.forbidden_flags());
    !declaration.is_described() || (has_flags && (description.is_buffer() || !state.intersects(States::BUFFER_ONLY)))
}

pub fn is_xbox_only(key: Key) -> bool {
    use Key::*;
    matches!(key, Cmask | Htile | Ticks | Compression | ClearedTiles | Passes | Read | Seen | Verdict | Word)
}
