//! The values that a key can take, for completion and for the builder's forms.

use crate::d3d12::{
    BarrierType, BuildFlags, Choice, Constant, Dimension, Encodings, Family, Format, HeapType, Layout, Passes,
    QueueKind, ResourceFlags, States, Target, Usage, Verdict,
};
use crate::scenario::{Color, Declaration, Scenario, usage_in, usage_of};
use crate::syntax::{Key, Keyword, NewStatement, Piece, Span, make, print};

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
            let declared = scenario.heaps.iter().map(|heap| written(scenario, heap.name));
            declared.chain(HeapType::names().map(String::from)).collect()
        }
        // Only those of a build come here. The others are Direct3D constants with descriptions of their own.
        Key::Flags => owned(&mut BuildFlags::all().iter_names().map(|member| member.0)),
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

/// A declared name, in quotes if it needs them.
pub fn written(scenario: &Scenario, name: Span) -> String {
    print::name(name.of(&scenario.text))
}

/// The CPU can only signal and wait.
pub fn queues_for(scenario: &Scenario, keyword: Keyword) -> Vec<String> {
    let cpu = scenario.queues.first().filter(|_| matches!(keyword, Keyword::Signal | Keyword::Wait));
    scenario.queues[1..].iter().chain(cpu).map(|queue| queue.name.clone()).collect()
}

pub fn usable_constants(scenario: &Scenario, family: Family) -> impl Iterator<Item = &'static Constant> {
    family.constants_on(scenario.target).filter(|constant| !constant.name.starts_with("RESERVED"))
}

/// The plainest command that needs `subject` in this one state. A copy or a resolve has `other` at its other end.
pub fn command_needing(state: States, subject: &str, other: &str) -> Option<NewStatement> {
    let is_compute =
        (States::UNORDERED_ACCESS | States::NON_PIXEL_SHADER_RESOURCE | States::RAYTRACING_ACCELERATION_STRUCTURE)
            .contains(state);
    Some(match state {
        States::COPY_DEST => make::statement(Keyword::Copy, &[other]).to(subject),
        States::COPY_SOURCE => make::statement(Keyword::Copy, &[subject]).to(other),
        States::RESOLVE_DEST => make::statement(Keyword::Resolve, &[other]).to(subject),
        States::RESOLVE_SOURCE => make::statement(Keyword::Resolve, &[subject]).to(other),
        _ => {
            let keyword = if is_compute { Keyword::Dispatch } else { Keyword::Draw };
            let key = keyword.keys().iter().find(|&&key| state_for(key) == Some(state))?;
            make::statement(keyword, &[]).key(*key, subject)
        }
    })
}

fn state_for(key: Key) -> Option<States> {
    usage_of(key)?.state()
}

/// Whether the resource, as declared, is the kind that the key binds.
pub fn suits(declaration: &Declaration, keyword: Keyword, key: Option<Key>) -> bool {
    let Some(usage) = key.and_then(|key| usage_in(keyword, key)) else { return true };
    let description = &declaration.description;
    let Some(state) = usage.state() else {
        // What a render pass clears, drops or resolves.
        return !declaration.is_described() || description.flags.intersects(ResourceFlags::TARGETS);
    };
    let is_right_kind = match state.intersects(States::VIDEO) {
        true => description.is_buffer() != usage.is_picture(),
        false => {
            description.is_buffer()
                || !matches!(usage, Usage::ShaderTable | Usage::Records | Usage::Backing | Usage::PostbuildInfo)
        }
    };
    can_be_in(declaration, state) && (is_right_kind || !declaration.is_described())
}

pub fn queue_kinds(scenario: &Scenario) -> impl Iterator<Item = &'static str> {
    let kinds = QueueKind::ALL.iter().filter(|kind| scenario.target == Target::Pc || !kind.is_video());
    kinds.map(|kind| kind.name())
}

pub fn can_be_in(declaration: &Declaration, state: States) -> bool {
    let (description, flags) = (&declaration.description, declaration.description.flags);
    let has_flags = flags.contains(state.required_flags()) && !flags.intersects(state.forbidden_flags());
    !declaration.is_described() || (has_flags && (description.is_buffer() || !state.intersects(States::BUFFER_ONLY)))
}

/// Whether a barrier of this keyword may name the resource. Any other statement may.
pub fn can_name(keyword: Keyword, declaration: &Declaration) -> bool {
    let kind = keyword.barrier_type().filter(|_| declaration.is_described());
    kind.is_none_or(|kind| (kind == BarrierType::Buffer) == declaration.description.is_buffer())
}

/// Those of a list of resources that the scenario knows.
pub fn declarations_named<'a>(scenario: &'a Scenario, list: Piece<'_>) -> Vec<&'a Declaration> {
    const MOST: usize = 8;
    let declaration = |item: Piece<'_>| {
        let name = item.tokens.first()?.name(list.text)?.of(list.text);
        scenario.declarations.iter().find(|declaration| declaration.name.of(&scenario.text) == name)
    };
    list.items().take(MOST).filter_map(declaration).collect()
}

/// On a `texture` line, `layout=` is how the texels are arranged.
pub fn names_barrier_layout(keyword: Keyword, key: Key) -> bool {
    key == Key::InitialLayout || (key == Key::Layout && keyword != Keyword::Texture)
}

/// The catalogue's entry for what a key means in one statement.
pub fn words_for(keyword: Keyword, key: Key) -> String {
    match (keyword, key) {
        (Keyword::TextureBarrier, Key::Layout) => "key/barrier-layout".into(),
        (Keyword::Expect, Key::Layout) => "key/expected-layout".into(),
        _ => ["key/", key.name()].concat(),
    }
}

pub fn exists_on(target: Target, keyword: Keyword, key: Key) -> bool {
    if target == Target::XboxOne { !names_barrier_layout(keyword, key) } else { !is_xbox_only(key) }
}

/// A declaration gives a state or an initial layout, but not both.
pub fn rival_of(key: Key) -> Option<Key> {
    match key {
        Key::State => Some(Key::InitialLayout),
        Key::InitialLayout => Some(Key::State),
        _ => None,
    }
}

fn is_xbox_only(key: Key) -> bool {
    use Key::*;
    matches!(key, Cmask | Htile | Ticks | Compression | ClearedTiles | Passes | Read | Seen | Verdict | Word)
}
