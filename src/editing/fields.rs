//! The fields of the form for each statement.

use super::values::{is_xbox_only, suits, values_of};
use super::{ASSIST, BUILDER};
use crate::d3d12::{Choice, Family, QueueKind, Target};
use crate::scenario::{Command, Declaration, Scenario, Selection, usage_of};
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
    State,
    Flags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It follows this word or sign.
    Operand(&'static str),
    Before,
    Key(Key),
    Switch,
    /// The terms that no other field takes, such as GDS counters.
    Rest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub label: String,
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
        !matches!(self.role, Role::Operand(_))
    }

    /// A key is labelled as it is written.
    pub fn is_key(&self) -> bool {
        matches!(self.role, Role::Key(_))
    }

    /// What leaving it empty means.
    pub fn unset_label(&self) -> &'static str {
        BUILDER.text(match self.role {
            Role::Before => "unset/before",
            Role::Switch => "unset/switch",
            _ => "unset/key",
        })
    }

    /// An operand starts on its first choice.
    fn operand(label: &'static str, after: &'static str, control: Control) -> Self {
        let value = match &control {
            Control::Text(all) | Control::Choice(all) | Control::Resources { names: all, .. } => all.first().cloned(),
            Control::State | Control::Flags => None,
        };
        Self {
            value: value.unwrap_or_default(),
            role: Role::Operand(after),
            ..Self::optional(label, control, Role::Rest)
        }
    }

    fn optional(label: &'static str, control: Control, role: Role) -> Self {
        Self {
            label: BUILDER.text(label).into(),
            hint: String::new(),
            control,
            value: String::new(),
            is_rare: false,
            role,
        }
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

fn resources(scenario: &Scenario, is_list: bool, is_likely: &dyn Fn(&Declaration) -> bool) -> Control {
    let (likely, others): (Vec<_>, Vec<_>) =
        scenario.declarations.iter().partition(|declaration| is_likely(declaration));
    let name = |declaration: &Declaration| {
        let needs_instance = declaration.count > 1 && !declaration.is_swapchain();
        print::name(declaration.name.of(&scenario.text)) + if needs_instance { "@0" } else { "" }
    };
    Control::Resources { names: likely.into_iter().chain(others).map(name).collect(), is_list }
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
    fields.extend(
        keyword
            .keys()
            .iter()
            .map(|&key| key_field(scenario, keyword, key))
            .filter(|field| is_xbox || !matches!(field.role, Role::Key(key) if is_xbox_only(key))),
    );
    if !keyword.switches().is_empty() {
        let control = Control::Choice(owned(&[&[""], keyword.switches()].concat()));
        fields
            .push(Field { is_rare: keyword != Keyword::Map, ..Field::optional("field/switch", control, Role::Switch) });
    }
    let has_counters = is_xbox && matches!(keyword, Keyword::Draw | Keyword::Dispatch);
    if has_counters {
        fields.push(rest_field("field/counters"));
    }
    fields
}

pub(super) fn rest_field(label: &'static str) -> Field {
    Field::optional(label, Control::Text(owned(&["gds[0]+=100"])), Role::Rest)
}

fn operands(scenario: &Scenario, keyword: Keyword) -> Vec<Field> {
    use Keyword::*;
    let text = |label, after, suggestions: &[&str]| Field::operand(label, after, Control::Text(owned(suggestions)));
    let name = |stem| Field::operand("field/name", "", Control::Text(vec![unused_name(scenario, stem)]));
    let bound =
        |key| Field::operand("field/resources", "", resources(scenario, true, &|declaration| suits(declaration, key)));
    let one = |label, after, is_likely: &dyn Fn(&Declaration) -> bool| {
        Field::operand(label, after, resources(scenario, false, is_likely))
    };
    let is_first = |declaration: &Declaration| declaration.first.0 == 0;
    let queues = |takes_cpu: bool| {
        let queues = scenario.queues[1..].iter().chain(scenario.queues.first().filter(|_| takes_cpu));
        Field::operand("field/queue", "", Control::Choice(queues.map(|queue| queue.name.clone()).collect()))
    };
    let fence = || {
        let known = scenario.fences.iter().rev().map(|name| print::name(name.of(&scenario.text)));
        Field::operand(
            "field/fence",
            "",
            Control::Text(known.chain(scenario.fences.is_empty().then(|| "done".into())).collect()),
        )
    };
    let memory = |label, after, first: &[&str]| {
        let buffers = scenario.declarations.iter().filter(|declaration| declaration.description.is_buffer());
        let names = buffers.map(|buffer| buffer.name).chain(scenario.hosts.iter().map(|host| host.name));
        let names = names.map(|name| print::name(name.of(&scenario.text)));
        Field::operand(label, after, Control::Text(owned(first).into_iter().chain(names).collect()))
    };
    match keyword {
        Texture => vec![name("image")],
        Buffer => vec![name("data")],
        Swapchain => vec![name("back")],
        Resource => vec![name("existing")],
        Heap => vec![name("pool")],
        Host => vec![name("values")],
        Queue => vec![
            name("async"),
            Field::operand("field/kind", "", Control::Choice(QueueKind::names().map(String::from).collect())),
        ],
        Barrier => {
            let states =
                Family::States.constants_on(scenario.target).filter(|constant| !constant.name.starts_with("RESERVED"));
            let states =
                Control::Choice([String::new()].into_iter().chain(states.map(|state| state.name.clone())).collect());
            vec![
                bound(None),
                Field::optional("field/before", states, Role::Before),
                Field::operand("field/after", "->", Control::State),
            ]
        }
        Copy => vec![
            one("field/source", "", &is_first),
            one("field/destination", "->", &|declaration| !is_first(declaration)),
        ],
        Resolve => vec![
            one("field/source", "", &|declaration| declaration.description.is_multisampled()),
            one("field/destination", "->", &|declaration| !declaration.description.is_multisampled()),
        ],
        AliasBarrier => {
            vec![one("field/old", "", &is_first), one("field/new", "->", &|declaration| !is_first(declaration))]
        }
        ResolveQuery => vec![one("field/destination", "->", &|declaration| declaration.description.is_buffer())],
        ClearRtv => vec![bound(Some(Key::Rtv))],
        ClearDsv => vec![bound(Some(Key::Dsv))],
        ClearUav | UavBarrier | BuildAs => vec![bound(Some(Key::Uav))],
        Discard | Expect | Release | WriteSubresource | ReadSubresource => vec![bound(None)],
        Map => vec![Field::operand(
            "field/resources",
            "",
            resources(scenario, true, &|declaration| declaration.heap_type.is_cpu_visible()),
        )],
        Present => vec![one("field/swapchain", "", &Declaration::is_swapchain)],
        Execute => vec![queues(false)],
        Signal | Wait => {
            let value = Control::Text(vec![fence_value(scenario, keyword), "frame".into(), "frame-1".into()]);
            vec![queues(true), fence(), Field::operand("field/value", "", value)]
        }
        InsertFence | WaitFence => vec![fence()],
        Repeat => vec![text("field/frames", "", &["3", "2", "6"])],
        For => vec![text("field/variable", "", &["m"]), text("field/range", "in", &["0..3"])],
        Pass => vec![text("field/name", "", &["main"])],
        WriteGds => vec![memory("field/source", "", &["0"]), text("field/words", "->", &["gds[0]", "gds[0..3]"])],
        ReadGds => vec![text("field/words", "", &["gds[0]", "gds[0..3]"]), memory("field/destination", "->", &[])],
        CpuWrite | CpuFree => {
            let hosts = scenario.hosts.iter().map(|host| print::name(host.name.of(&scenario.text)));
            vec![Field::operand("field/name", "", Control::Choice(hosts.collect()))]
        }
        _ => Vec::new(),
    }
}

/// A wait is for the last signal of the newest fence, and a signal goes one higher.
fn fence_value(scenario: &Scenario, keyword: Keyword) -> String {
    let values = scenario.statements.iter().filter_map(|statement| match statement.command {
        Command::Signal(sync) if sync.fence.index() + 1 == scenario.fences.len() => {
            scenario.expressions.constant(sync.value)
        }
        _ => None,
    });
    values.max().unwrap_or(0).saturating_add((keyword == Keyword::Signal).into()).max(1).to_string()
}

pub(super) fn key_field(scenario: &Scenario, keyword: Keyword, key: Key) -> Field {
    use Key::*;
    let choices = |values: Vec<String>| Control::Choice([vec![String::new()], values].concat());
    let constants = |family: Family| family.constants().iter().map(|constant| constant.name.clone()).collect();
    let values = values_of(scenario, key);
    let control = match key {
        _ if usage_of(key).is_some() => {
            resources(scenario, !matches!(key, Dsv | DsvRead | Ib | Indirect | Predicate), &|declaration| {
                suits(declaration, Some(key))
            })
        }
        State => Control::State,
        Flags if keyword != Keyword::Heap => Control::Flags,
        Flags | HeapFlags => Control::Text(constants(Family::HeapFlags)),
        Op => Control::Text(constants(Family::Gds)),
        Size if matches!(keyword, Keyword::Texture | Keyword::Swapchain) => {
            Control::Text(owned(&["256x256", "1920x1080"]))
        }
        Size | Offset => Control::Text(owned(&["64KB", "1MB", "8MB", "64MB"])),
        Mips | Array | Count | Buffers => choices((1..=12).map(|count| count.to_string()).collect()),
        _ if values.is_empty() => Control::Text(values),
        _ => choices(values),
    };
    let is_usual = matches!(key, Rtv | Dsv | Ps | Srv | Uav | Vb | Scratch | Input | Op | Values | Type | Buffers)
        || matches!(key, Format | Size | Mips | Flags | State | Heap);
    let value = if key == Values { "1,2,3".into() } else { String::new() };
    let hint = ASSIST.sentence(&["key/", key.name()].concat(), &[]).plain();
    Field { label: key.name().into(), hint, control, value, is_rare: !is_usual, role: Role::Key(key) }
}

/// The ways to write one item of a list of resources: as it is, the whole resource, and its likely parts.
pub fn parts_of(scenario: &Scenario, item: &str) -> Vec<String> {
    const MOST_ON_AXIS: u32 = 16;
    let name = |declaration: &Declaration| print::name(declaration.name.of(&scenario.text));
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
