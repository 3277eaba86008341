//! Templates made from the states that a message names, most faithful first.

use super::masks::name_at;
use super::{Message, Role};
use crate::d3d12::{Family, QueueKind, State, States, Surface, Target};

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
    message.state(Role::Actual).or_else(|| layout_state(message.words.split("d3d12_barrier_layout_").nth(1)?))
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
    let layout = || layout_state(message.words.split("d3d12_barrier_layout_").nth(2)?);
    message.state(Role::Needed).or_else(binding).or_else(stated_use).or_else(layout).or(message.state(Role::Missing))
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

/// A resource that can be in all these states, in the first of them, with the subresource of the message.
#[derive(Clone)]
struct Resource {
    /// Without its state.
    declaration: String,
    operand: String,
    is_buffer: bool,
}

impl Resource {
    /// The kinds that it could be, likeliest first. The last is of no kind, and so passes any flag rule.
    fn candidates(message: &Message, states: States) -> Vec<Self> {
        let plain = if states.contains(States::generic_read(Target::Pc)) {
            states - States::generic_read(Target::Pc)
        } else {
            states
        };
        let index = message.subresource.filter(|&index| index > 0);
        let operand = index.map_or("$R".into(), |index| format!("$R[{index}]"));
        let flags = Some(states.required_flags())
            .filter(|flags| !flags.is_empty())
            .map_or(String::new(), |flags| format!(" flags={}", flags.spell()));
        let is_depth = states.intersects(States::DEPTH);
        let format = match index {
            Some(1) if is_depth => " format=D24_UNORM_S8_UINT",
            _ if is_depth => " format=D32_FLOAT",
            _ => "",
        };
        let shape = match index {
            Some(1) if is_depth => String::new(),
            Some(index @ ..9) if !message.says("slot[") => format!(" mips={}", index + 1),
            Some(index) => format!(" array={}", index + 1),
            None if states.contains(States::RESOLVE_SOURCE) => " samples=4".into(),
            None => String::new(),
        };
        let flags =
            if shape.contains("samples") && flags.is_empty() { " flags=ALLOW_RENDER_TARGET".into() } else { flags };
        let kinds = [format!("texture $R{format}{shape}{flags}"), format!("buffer $R{flags}"), "resource $R".into()];
        let suits = [
            !plain.intersects(States::BUFFER_ONLY),
            index.is_none() && !states.intersects(States::RENDER_TARGET | States::DEPTH),
            true,
        ];
        let made = |declaration: String| Self {
            is_buffer: declaration.starts_with("buffer"),
            declaration,
            operand: operand.clone(),
        };
        kinds.into_iter().zip(suits).filter(|kind| kind.1).map(|kind| made(kind.0)).collect()
    }

    /// The declaration, and the opening of a list in which the resource is in `state`.
    fn entering(&self, state: States, others: &str) -> String {
        let (declaration, state_name) = (&self.declaration, spell(state));
        match self.is_buffer {
            _ if state.is_common() => format!(
                "{others}{declaration}{}\nexecute direct {{\n",
                if declaration.starts_with("resource") { " state=COMMON" } else { "" }
            ),
            true => format!("{others}{declaration}\nexecute direct {{\n  barrier $R COMMON -> {state_name}\n"),
            false => format!("{others}{declaration} state={state_name}\nexecute direct {{\n"),
        }
    }
}

/// Commands that need these states of `operand`, and the declarations of their other operands.
fn commands(states: States, operand: &str, message: &Message) -> (String, String) {
    let (mut declarations, mut commands) = (String::new(), String::new());
    for bit in states.iter() {
        let (declaration, command) = match bit {
            States::RENDER_TARGET if message.says("clearrendertarget") => ("", "clear_rtv @"),
            States::DEPTH_WRITE if message.says("cleardepthstencil") => ("", "clear_dsv @"),
            States::UNORDERED_ACCESS if message.says("clearunordered") => ("", "clear_uav @"),
            States::RENDER_TARGET | States::DEPTH_WRITE if message.says("discardresource") => ("", "discard @"),
            States::RENDER_TARGET => ("", "draw rtv=@"),
            States::DEPTH_WRITE => ("", "draw dsv=@"),
            States::DEPTH_READ => ("", "draw dsv_read=@"),
            States::UNORDERED_ACCESS => ("", "dispatch uav=@"),
            States::PIXEL_SHADER_RESOURCE => ("", "draw ps=@"),
            States::NON_PIXEL_SHADER_RESOURCE
                if message.says("setgraphicsroot") || message.says("shaderstage:vertex") =>
            {
                ("", "draw vs=@")
            }
            States::NON_PIXEL_SHADER_RESOURCE => ("", "dispatch srv=@"),
            States::VERTEX_AND_CONSTANT_BUFFER if message.says("vertexbuffer") => ("", "draw vb=@"),
            States::VERTEX_AND_CONSTANT_BUFFER => ("", "draw cbv=@"),
            States::INDEX_BUFFER => ("", "draw ib=@"),
            States::STREAM_OUT => ("", "draw so=@"),
            States::INDIRECT_ARGUMENT => ("", "draw indirect=@"),
            States::SHADING_RATE_SOURCE => ("", "draw shading_rate=@"),
            States::COPY_DEST => ("buffer staging heap=UPLOAD\n", "copy staging -> @"),
            States::COPY_SOURCE => ("buffer results heap=READBACK\n", "copy @ -> results"),
            States::RESOLVE_DEST => (
                "texture multisampled samples=4 flags=ALLOW_RENDER_TARGET state=RESOLVE_SOURCE\n",
                "resolve multisampled -> @",
            ),
            States::RESOLVE_SOURCE => ("texture resolved state=RESOLVE_DEST\n", "resolve @ -> resolved"),
            _ => ("", "dispatch as=@"),
        };
        declarations += declaration;
        commands.extend(["  ", &command.replace('@', operand), "\n"]);
    }
    (declarations, commands)
}

pub fn templates(message: &Message) -> Vec<String> {
    let (actual, mentioned) = (actual_state(message), message.state(Role::Mentioned));
    let templates = match message.id {
        Some(527) => {
            message.state(Role::Before).zip(actual).map(|(before, actual)| stale_before(message, before, actual))
        }
        Some(538 | 942 | 1334) if !is_about_copy_queue(message) => {
            actual.zip(needed_state(message)).map(|(actual, needed)| wrong_state(message, actual, needed))
        }
        Some(942 | 990 | 1334) => actual.filter(|state| !state.is_common()).map(|actual| copy_queue(message, actual)),
        Some(537) => mentioned.map(|state| state_on_queue(message, state)),
        _ => None,
    };
    templates.unwrap_or_default()
}

fn stale_before(message: &Message, before: States, actual: States) -> Vec<String> {
    let afters = [States::PIXEL_SHADER_RESOURCE, States::COPY_SOURCE, States::COPY_DEST];
    let after = spell(afters.into_iter().find(|after| ![before, actual].contains(after)).unwrap_or_default());
    let mut templates = Vec::new();
    for resource in Resource::candidates(message, before | actual) {
        let (operand, believed, real) = (&resource.operand, spell(before), spell(actual));
        let ending =
            format!("-  barrier {operand} {believed} -> {after}\n+  barrier {operand} {real} -> {after}\n}}\n");
        if is_promoted(message) && States::promotable(resource.is_buffer).contains(actual) {
            let (others, promoting) = commands(actual, operand, message);
            templates.push(resource.entering(States::COMMON, &others) + &promoting + &ending);
        }
        if message.says("previouscall") {
            templates
                .push(format!("{}  barrier {operand} {believed} -> {real}\n{ending}", resource.entering(before, "")));
        }
        templates.push(resource.entering(actual, "") + &ending);
    }
    templates
}

fn wrong_state(message: &Message, actual: States, needed: States) -> Vec<String> {
    let (real, wanted) = (
        spell(actual),
        spell(if actual.is_read_only() && needed.is_read_only() && actual != States::generic_read(Target::Pc) {
            actual | needed
        } else {
            needed
        }),
    );
    if needed.is_common() {
        let flags = if actual.required_flags().bits() > 1 { "resource $R state=PRESENT" } else { "swapchain $R" };
        return vec![format!(
            "{flags}\nexecute direct {{\n  barrier $R PRESENT -> {real}\n+  barrier $R {real} -> PRESENT\n}}\npresent $R\n"
        )];
    }
    let mut templates = Vec::new();
    for resource in Resource::candidates(message, actual | needed) {
        let operand = &resource.operand;
        let (others, using) = commands(needed, operand, message);
        let ending = format!("+  barrier {operand} {real} -> {wanted}\n{using}}}\n");
        if is_promoted(message) && States::promotable(resource.is_buffer).contains(actual) {
            let (more, promoting) = commands(actual, operand, message);
            templates.push(resource.entering(States::COMMON, &(more + &others)) + &promoting + &ending);
        }
        templates.push(resource.entering(actual, &others) + &ending);
    }
    templates
}

fn copy_queue(message: &Message, actual: States) -> Vec<String> {
    let is_source = actual == States::COPY_SOURCE || message.says("asasource") || message.says("sourcestateinvalid");
    let template = |resource: Resource| {
        let (others, copying) =
            commands(if is_source { States::COPY_SOURCE } else { States::COPY_DEST }, &resource.operand, message);
        format!(
            "{others}-{0} state={1}\n+{0} state=COMMON\nexecute copy {{\n{copying}}}\n",
            resource.declaration,
            spell(actual)
        )
    };
    Resource::candidates(message, actual).into_iter().map(template).collect()
}

fn state_on_queue(message: &Message, state: States) -> Vec<String> {
    let (queue, kind, after) = match message.says("forcopy") {
        true => ("copy", QueueKind::Copy, States::COMMON),
        false => ("compute", QueueKind::Compute, States::NON_PIXEL_SHADER_RESOURCE),
    };
    let template = |resource: Resource| {
        let (others, using) = commands(if kind == QueueKind::Copy { States::COPY_DEST } else { after }, "$R", message);
        let barrier = format!("  barrier $R {} -> {}\n", spell(state), spell(after));
        let handover = format!("signal direct ready 1\nwait {queue} ready 1\n");
        format!(
            "{}+{barrier}}}\n{handover}execute {queue} {{\n-{barrier}{using}}}\n",
            resource.entering(state, &others)
        )
    };
    Resource::candidates(message, state).into_iter().map(template).collect()
}
