//! The fields of the form for each statement.

use super::values::{
    can_name, exists_on, names_barrier_layout, queue_kinds, queues_for, suits, usable_constants, values_of, words_for,
    written,
};
use super::{ASSIST, BUILDER};
use crate::d3d12::{BarrierLayout, Choice, Family, Side, Target};
use crate::locale::Locale;
use crate::scenario::{Allocator, Command, Declaration, Scenario, Selection, usage_of};
use crate::syntax::{Key, Keyword, print};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    /// Free text, with suggestions.
    Text(Vec<String>),
    /// One of these. The empty one leaves the field out.
    Choice(Vec<String>),
    /// Names joined by commas, each perhaps with `@` or brackets. The likeliest names come first.
    Resources {
        names: Vec<String>,
        is_list: bool,
    },
    /// Some `bits` joined by `|`, or one of those that stand `alone`.
    Joined {
        bits: Vec<String>,
        alone: Vec<String>,
    },
    State,
    Flags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Operand,
    AfterArrow,
    /// What follows `in`.
    Range,
    Before,
    Key(Key),
    /// One half of `key=A->B`.
    Side(Key, Side),
    Switch,
    /// The terms that no other field takes, such as GDS counters.
    Rest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A key of the statement, or else one of the catalogue.
    label: &'static str,
    pub hint: String,
    pub control: Control,
    /// As the scenario writes it.
    pub value: String,
    /// Most statements do without it.
    pub is_rare: bool,
    pub(super) role: Role,
}

impl Field {
    pub fn is_optional(&self) -> bool {
        !matches!(self.role, Role::Operand | Role::AfterArrow | Role::Range | Role::Side(Key::Sync | Key::Access, _))
    }

    /// A key is labelled as it is written.
    pub fn is_key(&self) -> bool {
        matches!(self.role, Role::Key(_))
    }

    pub fn label(&self, locale: Locale) -> &'static str {
        if self.is_key() { self.label } else { BUILDER.of(locale).text(self.label) }
    }

    /// What leaving it empty means.
    pub fn unset_label(&self, locale: Locale) -> &'static str {
        BUILDER.of(locale).text(match self.role {
            Role::Before => "unset/before",
            Role::Switch => "unset/switch",
            Role::Side(Key::Layout, _) => "unset/layout",
            Role::Side(..) => "unset/switch",
            _ => "unset/key",
        })
    }

    /// An operand starts on its first choice.
    fn operand(label: &'static str, control: Control) -> Self {
        let value = match &control {
            Control::Text(all) | Control::Choice(all) | Control::Resources { names: all, .. } => all.first().cloned(),
            Control::Joined { .. } | Control::State | Control::Flags => None,
        };
        Self { value: value.unwrap_or_default(), ..Self::new(label, control, Role::Operand) }
    }

    fn after_arrow(self) -> Self {
        Self { role: Role::AfterArrow, ..self }
    }

    pub(super) fn new(label: &'static str, control: Control, role: Role) -> Self {
        Self { label, hint: String::new(), control, value: String::new(), is_rare: false, role }
    }
}

/// With a first choice that leaves the field out.
fn optional(choices: Vec<String>) -> Control {
    Control::Choice([vec![String::new()], choices].concat())
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

type Likely<'a> = &'a dyn Fn(&Declaration) -> bool;

fn resources(scenario: &Scenario, is_list: bool, is_likely: Likely<'_>) -> Control {
    let (likely, others): (Vec<_>, Vec<_>) =
        scenario.declarations.iter().partition(|declaration| is_likely(declaration));
    let names = likely.into_iter().chain(others).map(|declaration| operand_for(scenario, declaration)).collect();
    Control::Resources { names, is_list }
}

pub(super) fn operand_for(scenario: &Scenario, declaration: &Declaration) -> String {
    let needs_instance = declaration.count > 1 && !declaration.is_swapchain();
    written(scenario, declaration.name) + if needs_instance { "@0" } else { "" }
}

/// `stem`, with a number if that is taken.
fn unused_name(scenario: &Scenario, stem: &str) -> String {
    let resources = scenario.declarations.iter().map(|declaration| declaration.name);
    let spans =
        resources.chain(scenario.heaps.iter().map(|heap| heap.name)).chain(scenario.hosts.iter().map(|host| host.name));
    let names =
        spans.map(|name| name.of(&scenario.text)).chain(scenario.queues.iter().map(|queue| queue.name.as_str()));
    let numbers = names
        .filter_map(|name| name.strip_prefix(stem))
        .filter_map(|rest| rest.parse().ok().or(rest.is_empty().then_some(1u32)));
    numbers.max().map_or(stem.into(), |highest| format!("{stem}{}", u64::from(highest) + 1))
}

/// With the values that a new statement starts with.
pub(super) fn fields_of(scenario: &Scenario, keyword: Keyword) -> Vec<Field> {
    let mut fields = operands(scenario, keyword);
    let is_xbox = scenario.target == Target::XboxOne;
    let keys = keyword.keys().iter().filter(|&&key| exists_on(scenario.target, keyword, key));
    fields.extend(keys.map(|&key| key_field(scenario, keyword, key)));
    if !keyword.switches().is_empty() {
        let switch = Field::new("field/switch", optional(owned(keyword.switches())), Role::Switch);
        fields.push(Field { is_rare: !matches!(keyword, Keyword::Map | Keyword::TextureBarrier), ..switch });
    }
    if is_xbox && matches!(keyword, Keyword::Draw | Keyword::Dispatch) {
        fields.push(rest_field("field/counters"));
    }
    fields
}

pub(super) fn rest_field(label: &'static str) -> Field {
    Field::new(label, Control::Text(owned(&["gds[0]+=100"])), Role::Rest)
}

fn operands(scenario: &Scenario, keyword: Keyword) -> Vec<Field> {
    use Keyword::*;
    let text = |label, suggestions: &[&str]| Field::operand(label, Control::Text(owned(suggestions)));
    let name = |stem| text("field/name", &[&unused_name(scenario, stem)]);
    let list = |is_likely: Likely<'_>| Field::operand("field/resources", resources(scenario, true, is_likely));
    let bound = |key| list(&|declaration| suits(declaration, keyword, key));
    let one = |label, is_likely: Likely<'_>| Field::operand(label, resources(scenario, false, is_likely));
    let ends = |from, to, is_source: Likely<'_>| {
        vec![one(from, is_source), one(to, &|declaration| !is_source(declaration)).after_arrow()]
    };
    let is_buffer = |declaration: &Declaration| declaration.description.is_buffer();
    let is_first = |declaration: &Declaration| declaration.first.0 == 0;
    let queue = || Field::operand("field/queue", Control::Choice(queues_for(scenario, keyword)));
    let fence = || {
        let known: Vec<String> = scenario.fences.iter().rev().map(|&name| written(scenario, name)).collect();
        Field::operand("field/fence", Control::Text(if known.is_empty() { owned(&["done"]) } else { known }))
    };
    let hosts = || scenario.hosts.iter().map(|host| written(scenario, host.name));
    let memory = |label, first: &[&str]| {
        let buffers = scenario.declarations.iter().filter(|declaration| is_buffer(declaration));
        let names = buffers.map(|buffer| written(scenario, buffer.name)).chain(hosts());
        Field::operand(label, Control::Text(owned(first).into_iter().chain(names).collect()))
    };
    let words = || text("field/words", &["gds[0]", "gds[0..3]"]);
    match keyword {
        Texture => vec![name("image")],
        Buffer => vec![name("data")],
        Swapchain => vec![name("back")],
        Resource => vec![name("existing")],
        Heap => vec![name("pool")],
        Allocator => vec![name("commands")],
        ResetAllocator => vec![Field::operand("field/allocator", Control::Text(allocators(scenario)))],
        CopyAs | EmitAsInfo => {
            let is_destination =
                |declaration: &Declaration| is_buffer(declaration) && declaration.is_structure() == (keyword == CopyAs);
            vec![
                one("field/source", &Declaration::is_structure),
                one("field/destination", &is_destination).after_arrow(),
            ]
        }
        ResolveMetadata => vec![one("field/source", &is_buffer), one("field/destination", &is_buffer).after_arrow()],
        WriteImmediate => vec![list(&is_buffer)],
        Host => vec![name("values")],
        Queue => {
            vec![
                name("async"),
                Field::operand("field/kind", Control::Choice(queue_kinds(scenario).map(String::from).collect())),
            ]
        }
        Barrier => {
            let states = usable_constants(scenario, Family::States).map(|state| state.name.clone());
            let before = Field::new("field/before", optional(states.collect()), Role::Before);
            vec![bound(None), before, Field::new("field/after", Control::State, Role::AfterArrow)]
        }
        TextureBarrier | BufferBarrier => {
            let possible = scenario.declarations.iter().filter(|declaration| can_name(keyword, declaration));
            let names = possible.map(|declaration| operand_for(scenario, declaration)).collect();
            vec![Field::operand("field/resources", Control::Resources { names, is_list: true })]
        }
        Copy => ends("field/source", "field/destination", &is_first),
        Resolve => ends("field/source", "field/destination", &|declaration| declaration.description.is_multisampled()),
        AliasBarrier => ends("field/old", "field/new", &is_first),
        ResolveQuery => vec![one("field/destination", &is_buffer).after_arrow()],
        ClearRtv => vec![bound(Some(Key::Rtv))],
        ClearDsv => vec![bound(Some(Key::Dsv))],
        ClearUav | UavBarrier | BuildAs => vec![bound(Some(Key::Uav))],
        Discard | Expect | Release | WriteSubresource | ReadSubresource => vec![bound(None)],
        Map => vec![list(&|declaration| declaration.heap_type.is_cpu_visible())],
        Present => vec![one("field/swapchain", &Declaration::is_swapchain)],
        Execute => vec![queue()],
        Signal | Wait => {
            vec![queue(), fence(), text("field/value", &[&fence_value(scenario, keyword), "frame", "frame-1"])]
        }
        InsertFence | WaitFence => vec![fence()],
        Repeat => vec![text("field/frames", &["3", "2", "6"])],
        For => vec![text("field/variable", &["m"]), Field { role: Role::Range, ..text("field/range", &["0..3"]) }],
        Pass => vec![text("field/name", &["main"])],
        WriteGds => vec![memory("field/source", &["0"]), words().after_arrow()],
        ReadGds => vec![words(), memory("field/destination", &[]).after_arrow()],
        CpuWrite | CpuFree => vec![Field::operand("field/name", Control::Choice(hosts().collect()))],
        _ => Vec::new(),
    }
}

fn allocators(scenario: &Scenario) -> Vec<String> {
    let ways = |allocator: &Allocator| {
        let instances: &[&str] = if allocator.count > 1 { &["@0", "@frame"] } else { &[""] };
        let name = written(scenario, allocator.name);
        instances.iter().map(move |instance| [&name, *instance].concat())
    };
    scenario.allocators.iter().flat_map(ways).collect()
}

/// A wait is for the last signal of the newest fence, and a signal goes one higher.
fn fence_value(scenario: &Scenario, keyword: Keyword) -> String {
    let values = scenario.statements.iter().filter_map(|statement| {
        let Command::Signal(sync) = statement.command else { return None };
        scenario.expressions.constant(sync.value).filter(|_| sync.fence.index() + 1 == scenario.fences.len())
    });
    values.max().unwrap_or(0).saturating_add((keyword == Keyword::Signal).into()).max(1).to_string()
}

pub(super) fn key_field(scenario: &Scenario, keyword: Keyword, key: Key) -> Field {
    use Key::*;
    let constants = |family: Family| family.constants().iter().map(|constant| constant.name.clone()).collect();
    let values = values_of(scenario, key);
    let control = match key {
        Resolve => {
            let [samples, plain] = [true, false].map(|wanted| {
                let mut textures = scenario.declarations.iter().filter(|it| !it.description.is_buffer());
                textures.find(|it| it.description.is_multisampled() == wanted).map(|it| written(scenario, it.name))
            });
            Control::Text(Vec::from_iter(
                samples.zip(plain).map(|(samples, plain)| [&samples, print::ARROW, &plain].concat()),
            ))
        }
        Allocator => Control::Text(allocators(scenario)),
        Flags if keyword == Keyword::BuildAs => Control::Text(values),
        _ if usage_of(key).is_some() => {
            let is_list = !matches!(key, Dsv | DsvRead | Ib | Predicate) && !keyword.takes_one(key);
            resources(scenario, is_list, &|declaration| suits(declaration, keyword, Some(key)))
        }
        State => Control::State,
        InitialLayout if keyword == Keyword::Buffer => optional(owned(&[BarrierLayout::Undefined.name()])),
        _ if names_barrier_layout(keyword, key) => optional(constants(Family::Layout)),
        Flags if keyword != Keyword::Heap => Control::Flags,
        Flags | HeapFlags => Control::Text(constants(Family::HeapFlags)),
        Op => Control::Text(constants(Family::Gds)),
        Size if matches!(keyword, Keyword::Texture | Keyword::Swapchain) => {
            Control::Text(owned(&["256x256", "1920x1080"]))
        }
        Size | Offset => Control::Text(owned(&["64KB", "1MB", "8MB", "64MB"])),
        Mips | Array | Count | Buffers => optional((1..=12).map(|count| count.to_string()).collect()),
        _ if values.is_empty() => Control::Text(values),
        _ => optional(values),
    };
    let is_usual = matches!(key, Rtv | Dsv | Ps | Srv | Uav | Vb | Scratch | Input | Op | Values | Type | Buffers)
        || matches!(key, Format | Size | Mips | Flags | Heap)
        || key == if scenario.is_enhanced() { InitialLayout } else { State }
        || matches!(key, Ms | Table | Backing | Records | Clear | Out | Bitstream | Refs | Metadata)
        || (keyword, key) == (Keyword::DispatchRays, As);
    let value = match &control {
        _ if key == Values => "1,2,3".into(),
        Control::Resources { names, .. }
            if keyword.required_keys().contains(&key) || (keyword, key) == (Keyword::RenderPass, Rtv) =>
        {
            // An output starts on another resource than the input before it.
            let follows_its_like = matches!((keyword, key), (Keyword::Process, Out) | (Keyword::Encode, Metadata));
            names.get(usize::from(follows_its_like)).or(names.first()).cloned().unwrap_or_default()
        }
        _ => String::new(),
    };
    let hint = ASSIST.of(scenario.locale).sentence(&words_for(keyword, key), &[]).plain();
    Field { label: key.name(), hint, control, value, is_rare: !is_usual, role: Role::Key(key) }
}

/// The ways to write one item of a list of resources: as it is, the whole resource, and its likely parts.
pub fn parts_of(scenario: &Scenario, item: &str) -> Vec<String> {
    const MOST_ON_AXIS: u32 = 16;
    let name = |declaration: &Declaration| written(scenario, declaration.name);
    let is_named = |declaration: &&Declaration| {
        item.strip_prefix(&name(declaration)).is_some_and(|rest| rest.is_empty() || rest.starts_with(['@', '[']))
    };
    let Some(declaration) = scenario.declarations.iter().find(is_named) else { return vec![item.into()] };
    let (name, shape) = (name(declaration), declaration.shape);
    let whole = item.rsplit_once('[').filter(|_| item.ends_with(']')).map_or(item, |(whole, _)| whole);
    let mut parts = vec![whole.to_owned()];
    if declaration.count > 1 && !declaration.is_swapchain() {
        let instances = (0..declaration.count.min(MOST_ON_AXIS)).map(|index| index.to_string());
        parts.extend(instances.chain(owned(&["frame", "frame-1"])).map(|instance| format!("{name}@{instance}")));
    }
    let axes = Selection::AXES.into_iter().zip([shape.mips, shape.slices, shape.planes]);
    for (axis, count) in axes.filter(|&(_, count)| count > 1 && declaration.is_described()) {
        parts.extend((0..count.min(MOST_ON_AXIS)).map(|index| format!("{whole}[{axis}={index}]")));
    }
    parts.push(item.into());
    let mut seen = rustc_hash::FxHashSet::default();
    parts.retain(|part| seen.insert(part.clone()));
    parts
}
