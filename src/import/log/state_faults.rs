//! Templates made from the states that a message names, most faithful first.

use super::layouts::{enhanced_topic, names_legacy_layout};
use super::masks::name_at;
use super::{Message, Role};
use crate::d3d12::{Choice, Family, QueueKind, ResourceFlags, State, States, Surface, Target};
use crate::editing::command_needing;
use crate::import::diff::DiffLine::{self, Added, Removed, Same};
use crate::syntax::print::{self, Printer};
use crate::syntax::{Key, Keyword, NewStatement, make};

/// Stands for the resource in a template.
pub const NAME: &str = "$R";

pub fn spell(states: States) -> String {
    State::from(states).spell(Target::Pc, Surface::Color)
}

pub fn is_about_copy_queue(message: &Message) -> bool {
    let is_bare_layout = message.id == Some(1334) && !message.says("layout_");
    message.id == Some(990)
        || is_bare_layout
        || ["forcopycommandlist", "incopycommandlists", "command_list_type_copy"]
            .iter()
            .any(|phrase| message.says(phrase))
}

pub fn is_promoted(message: &Message) -> bool {
    message.says("assumedatfirstuse") || message.says("promotedfrom")
}

/// The state that the resource is in: as such, or as the first layout named.
pub fn actual_state(message: &Message) -> Option<States> {
    message.state(Role::Actual).or_else(|| nth_layout_state(message, 0))
}

/// The layouts of enhanced barriers stand for no state.
fn nth_layout_state(message: &Message, index: usize) -> Option<States> {
    let may_be_legacy = names_legacy_layout(message) || (message.id == Some(1334) && enhanced_topic(message).is_none());
    layout_state(may_be_legacy.then(|| message.words.split("d3d12_barrier_layout_").nth(index + 1))??)
}

/// The bits that the use needs, which GPU-based validation leaves to be worked out from the binding.
pub fn needed_state(message: &Message) -> Option<States> {
    let binding = || match message.words.split_once("bindingtypeindescriptor:")?.1.get(..3)? {
        "srv" if message.says("shaderstage:pixel") => Some(States::PIXEL_SHADER_RESOURCE),
        "srv" => Some(States::NON_PIXEL_SHADER_RESOURCE),
        "uav" => Some(States::UNORDERED_ACCESS),
        "cbv" => Some(States::VERTEX_AND_CONSTANT_BUFFER),
        _ => None,
    };
    let stated_use = || {
        let words = message.words.split_once("foruseas")?.1.trim_start_matches('a');
        let uses = [
            ("rendertarget", States::RENDER_TARGET),
            ("depth", States::DEPTH_WRITE),
            ("destination", States::COPY_DEST),
            ("source", States::COPY_SOURCE),
            ("vertex", States::VERTEX_AND_CONSTANT_BUFFER),
            ("nindex", States::INDEX_BUFFER),
        ];
        let named = name_at(words, Family::States, Target::Pc).map(|name| States::from_bits_retain(name.0));
        named.or(uses.into_iter().find(|usage| words.starts_with(usage.0)).map(|usage| usage.1))
    };
    let layout = || nth_layout_state(message, 1);
    message
        .state(Role::Needed)
        .or_else(binding)
        .or_else(stated_use)
        .or_else(layout)
        .or(message.state(Role::Missing))
        .or_else(|| other_stage(message))
}

/// A shader that cannot read a shader resource is in the other kind of stage.
fn other_stage(message: &Message) -> Option<States> {
    let actual = actual_state(message).filter(|_| message.id == Some(1358) && message.says("shaderstage:"))?;
    let needed = if message.says("shaderstage:pixel") {
        States::PIXEL_SHADER_RESOURCE
    } else {
        States::NON_PIXEL_SHADER_RESOURCE
    };
    (actual == States::SHADER_RESOURCE - needed).then_some(needed)
}

fn layout_state(text: &str) -> Option<States> {
    let name = ["legacy_", "direct_queue_", "compute_queue_"]
        .iter()
        .fold(text, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    let own = [
        ("depth_stencil_write", States::DEPTH_WRITE),
        ("depth_stencil_read", States::DEPTH_READ),
        ("shader_resource", States::SHADER_RESOURCE),
    ];
    let own = own.into_iter().find(|layout| name.starts_with(layout.0)).map(|layout| layout.1);
    own.or_else(|| Some(States::from_bits_retain(name_at(name, Family::States, Target::Pc)?.0)))
}

/// The declarations, without a state, of resources that can be in all these states, likeliest first. The last is of no
/// kind, and so passes any flag rule.
fn declarations(message: &Message, states: States) -> Vec<NewStatement> {
    let (index, is_depth) = (message.subresource.filter(|&index| index > 0), states.intersects(States::DEPTH));
    let (mut flags, mut texture) = (states.required_flags(), make::statement(Keyword::Texture, &[NAME]));
    if is_depth {
        texture = texture.key(Key::Format, if index == Some(1) { "D24_UNORM_S8_UINT" } else { "D32_FLOAT" });
    }
    match index {
        Some(1) if is_depth => {}
        Some(index @ ..9) if !message.says("slot[") => texture = texture.key(Key::Mips, &(index + 1).to_string()),
        Some(index) => texture = texture.key(Key::Array, &(index + 1).to_string()),
        None if states.contains(States::RESOLVE_SOURCE) => {
            texture = texture.key(Key::Samples, "4");
            flags = if flags.is_empty() { ResourceFlags::ALLOW_RENDER_TARGET } else { flags };
        }
        None => {}
    }
    let flags = if flags.is_empty() { String::new() } else { flags.spell() };
    let generic_read = States::generic_read(Target::Pc);
    let plain = if states.contains(generic_read) { states - generic_read } else { states };
    let may_be_buffer = index.is_none() && !states.intersects(States::RENDER_TARGET | States::DEPTH);
    let kinds = [
        (texture.key(Key::Flags, &flags), !plain.intersects(States::BUFFER_ONLY)),
        (make::statement(Keyword::Buffer, &[NAME]).key(Key::Flags, &flags), may_be_buffer),
        (make::statement(Keyword::Resource, &[NAME]), true),
    ];
    kinds.into_iter().filter(|kind| kind.1).map(|kind| kind.0).collect()
}

struct Template<'a> {
    message: &'a Message,
    /// With the subresource of the message.
    operand: String,
    /// The declarations of the other ends of copies and resolves.
    others: Vec<NewStatement>,
    printer: Printer<'static>,
}

impl<'a> Template<'a> {
    fn new(message: &'a Message) -> Self {
        let operand =
            message.subresource.filter(|&index| index > 0).map_or(NAME.into(), |index| format!("{NAME}[{index}]"));
        Self { message, operand, others: Vec::new(), printer: Printer::default() }
    }

    fn line(mut self, change: DiffLine, statement: NewStatement) -> Self {
        self.printer.text += change.name().trim();
        self.printer.statement(&statement);
        self
    }

    fn barrier(self, change: DiffLine, before: States, after: States) -> Self {
        let barrier = make::transition(&self.operand, Some(&spell(before)), &spell(after));
        self.line(change, barrier)
    }

    fn open(mut self, queue: QueueKind) -> Self {
        self.printer.open(&make::statement(Keyword::Execute, &[queue.name()]));
        self
    }

    fn close(mut self) -> Self {
        self.printer.close();
        self
    }

    /// The declaration, and the opening of a list in which the resource is in `state`.
    fn entering(self, declaration: &NewStatement, state: States) -> Self {
        let is_buffer = declaration.keyword == Some(Keyword::Buffer);
        let is_implied = is_buffer || (state.is_common() && declaration.keyword == Some(Keyword::Texture));
        let declaration =
            if is_implied { declaration.clone() } else { declaration.clone().key(Key::State, &spell(state)) };
        let opened = self.line(Same, declaration).open(QueueKind::Direct);
        if is_buffer && !state.is_common() { opened.barrier(Same, States::COMMON, state) } else { opened }
    }

    /// A list in which a first use has promoted the resource to `state`, if the message says so and that can be.
    fn promoting(self, declaration: &NewStatement, state: States) -> Option<Self> {
        let can_be = States::promotable(declaration.keyword == Some(Keyword::Buffer)).contains(state);
        (is_promoted(self.message) && can_be).then(|| self.entering(declaration, States::COMMON).using(state))
    }

    /// Commands that need these states.
    fn using(mut self, states: States) -> Self {
        for state in states.iter() {
            let other = other_end(state);
            let command = named_command(self.message, state, &self.operand).or_else(|| {
                command_needing(state, &self.operand, other.as_ref().map_or("", |other| &other.subjects()[0]))
            });
            self.others.extend(other);
            let fallback = make::statement(Keyword::Dispatch, &[]).key(Key::As, &self.operand);
            self.printer.statement(&command.unwrap_or(fallback));
        }
        self
    }

    fn finish(self) -> String {
        print::text(&self.others) + &self.printer.text
    }
}

/// The command that the message speaks of, where that is not the plainest one for the state.
fn named_command(message: &Message, state: States, operand: &str) -> Option<NewStatement> {
    let (on, draw) = (|keyword| make::statement(keyword, &[operand]), make::statement(Keyword::Draw, &[]));
    let is_graphics = message.says("setgraphicsroot") || message.says("shaderstage:vertex");
    Some(match state {
        States::RENDER_TARGET if message.says("clearrendertarget") => on(Keyword::ClearRtv),
        States::DEPTH_WRITE if message.says("cleardepthstencil") => on(Keyword::ClearDsv),
        States::UNORDERED_ACCESS if message.says("clearunordered") => on(Keyword::ClearUav),
        States::RENDER_TARGET | States::DEPTH_WRITE if message.says("discardresource") => on(Keyword::Discard),
        States::NON_PIXEL_SHADER_RESOURCE if is_graphics => draw.key(Key::Vs, operand),
        States::VERTEX_AND_CONSTANT_BUFFER if !message.says("vertexbuffer") => draw.key(Key::Cbv, operand),
        _ => return None,
    })
}

fn other_end(state: States) -> Option<NewStatement> {
    Some(match state {
        States::COPY_DEST => make::statement(Keyword::Buffer, &["staging"]).key(Key::Heap, "UPLOAD"),
        States::COPY_SOURCE => make::statement(Keyword::Buffer, &["results"]).key(Key::Heap, "READBACK"),
        States::RESOLVE_DEST => {
            let texture = make::statement(Keyword::Texture, &["multisampled"]).key(Key::Samples, "4");
            texture.key(Key::Flags, "ALLOW_RENDER_TARGET").key(Key::State, "RESOLVE_SOURCE")
        }
        States::RESOLVE_SOURCE => make::statement(Keyword::Texture, &["resolved"]).key(Key::State, "RESOLVE_DEST"),
        _ => return None,
    })
}

pub fn templates(message: &Message) -> Vec<String> {
    let (actual, mentioned) = (actual_state(message), message.state(Role::Mentioned));
    let templates = match message.id {
        Some(527) => {
            message.state(Role::Before).zip(actual).map(|(before, actual)| stale_before(message, before, actual))
        }
        Some(538 | 942 | 1334 | 1358) if !is_about_copy_queue(message) => {
            actual.zip(needed_state(message)).map(|(actual, needed)| wrong_state(message, actual, needed))
        }
        Some(942 | 990 | 1334) => actual.filter(|state| !state.is_common()).map(|actual| copy_queue(message, actual)),
        Some(537) => mentioned.map(|state| state_on_queue(message, state)),
        _ => None,
    };
    templates.into_iter().flatten().map(Template::finish).collect()
}

fn stale_before(message: &Message, before: States, actual: States) -> Vec<Template<'_>> {
    let afters = [States::PIXEL_SHADER_RESOURCE, States::COPY_SOURCE, States::COPY_DEST];
    let after = afters.into_iter().find(|after| ![before, actual].contains(after)).unwrap_or_default();
    let mut starts = Vec::new();
    for declaration in &declarations(message, before | actual) {
        starts.extend(Template::new(message).promoting(declaration, actual));
        if message.says("previouscall") {
            starts.push(Template::new(message).entering(declaration, before).barrier(Same, before, actual));
        }
        starts.push(Template::new(message).entering(declaration, actual));
    }
    starts
        .into_iter()
        .map(|start| start.barrier(Removed, before, after).barrier(Added, actual, after).close())
        .collect()
}

fn wrong_state(message: &Message, actual: States, needed: States) -> Vec<Template<'_>> {
    if needed.is_common() {
        let declaration = match actual.required_flags().bits() > 1 {
            true => make::statement(Keyword::Resource, &[NAME]).key(Key::State, "PRESENT"),
            false => make::statement(Keyword::Swapchain, &[NAME]),
        };
        let list = Template::new(message).line(Same, declaration).open(QueueKind::Direct);
        let list = list.line(Same, make::transition(NAME, Some("PRESENT"), &spell(actual)));
        let list = list.line(Added, make::transition(NAME, Some(&spell(actual)), "PRESENT"));
        return vec![list.close().line(Same, make::statement(Keyword::Present, &[NAME]))];
    }
    let joins = actual.is_read_only() && needed.is_read_only() && actual != States::generic_read(Target::Pc);
    let wanted = if joins { actual | needed } else { needed };
    let mut starts = Vec::new();
    for declaration in &declarations(message, actual | needed) {
        starts.extend(Template::new(message).promoting(declaration, actual));
        starts.push(Template::new(message).entering(declaration, actual));
    }
    starts.into_iter().map(|start| start.barrier(Added, actual, wanted).using(needed).close()).collect()
}

fn copy_queue(message: &Message, actual: States) -> Vec<Template<'_>> {
    let is_source = actual == States::COPY_SOURCE || message.says("asasource") || message.says("sourcestateinvalid");
    let template = |declaration: NewStatement| {
        let created_in = |state| declaration.clone().key(Key::State, &spell(state));
        let start = Template::new(message).line(Removed, created_in(actual)).line(Added, created_in(States::COMMON));
        start.open(QueueKind::Copy).using(if is_source { States::COPY_SOURCE } else { States::COPY_DEST }).close()
    };
    declarations(message, actual).into_iter().map(template).collect()
}

fn state_on_queue(message: &Message, state: States) -> Vec<Template<'_>> {
    let (queue, after, needed) = match message.says("forcopy") {
        true => (QueueKind::Copy, States::COMMON, States::COPY_DEST),
        false => (QueueKind::Compute, States::NON_PIXEL_SHADER_RESOURCE, States::NON_PIXEL_SHADER_RESOURCE),
    };
    let sync = |keyword, queue: QueueKind| make::statement(keyword, &[queue.name(), "ready", "1"]);
    let template = |declaration| {
        let whole = Template { operand: NAME.into(), ..Template::new(message) };
        let first = whole.entering(&declaration, state).barrier(Added, state, after).close();
        let handover =
            first.line(Same, sync(Keyword::Signal, QueueKind::Direct)).line(Same, sync(Keyword::Wait, queue));
        handover.open(queue).barrier(Removed, state, after).using(needed).close()
    };
    declarations(message, state).into_iter().map(template).collect()
}
