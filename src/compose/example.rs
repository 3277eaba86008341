//! A small scenario that puts the value to work.

use std::fmt::Write;

use super::check::useless_state;
use super::preserve::{Needs, metadata_of, suitable_target};
use super::resource::DEPTH_FORMAT;
use super::{Composition, Field, Resource};
use crate::d3d12::{Encodings, Family, GdsOperation, ResourceFlags, State, States, Surface, Target};

const NAME: &str = "subject";
const RATE_FORMAT: &str = "R8_UINT";

/// A scenario in the making, about one resource.
struct Example {
    resource: Resource,
    flags: ResourceFlags,
    /// How its shaders get past a fast clear that no pass has eliminated.
    fast_clear: Option<FastClear>,
    /// Other resources that its commands need.
    helpers: String,
    commands: String,
}

#[derive(Clone, Copy, PartialEq)]
enum FastClear {
    DecodeCmask,
    /// DCC can hold this colour by itself, so no tile is marked as cleared.
    ClearToBlack,
}

impl Composition {
    /// It runs without error if the value is valid, and shows the value's fault if not.
    pub fn scenario(&self) -> String {
        let spelt = self.with_value(self.value()).text.replace(' ', "");
        let typed: Vec<&str> = self.reading.named.iter().map(|constant| constant.name.as_str()).collect();
        // The names as typed may be the very fault, or an alias that reads better.
        let typed = typed.join("|");
        let written = if !typed.is_empty() && self.with_text(&typed).value() == self.value() { typed } else { spelt };
        let body = match self.family {
            Family::States => self.state_example(&written),
            Family::Flags => self.flag_example(&written),
            Family::HeapFlags => self.judged_heap().0.declaration,
            Family::Gds => self.gds_example(&written),
        };
        format!("# {}\n{body}", self.say("example/title", &[("family", self.family.type_name().into())]).plain())
    }

    fn state_example(&self, written: &str) -> String {
        let (state, surface) = (self.state(), self.judged_surface());
        let (access, needs) = (state.access, Needs::of(state, surface));
        let spell = |states: States| Family::States.spell(states.bits().into(), self.target, surface);
        // A buffer cannot be created in a video state, and a scenario has no video queue to put it there.
        let is_video = access.intersects(States::VIDEO & States::defined_on(self.target));
        if surface == Surface::Buffer && is_video && access.required_flags().is_empty() {
            return format!("resource {NAME} state={written}\n");
        }
        let mut example = Example::new(state, surface, &needs);
        let producer = match surface {
            Surface::Color if example.is_rate_image() => States::COPY_DEST,
            Surface::Color => States::RENDER_TARGET,
            Surface::Depth => States::DEPTH_WRITE,
            Surface::Buffer if access == States::COPY_DEST => States::UNORDERED_ACCESS,
            Surface::Buffer => States::COPY_DEST,
        };
        example.flags |= access.required_flags() | producer.required_flags();
        // No barrier on a direct queue enters these, so the resource is created in them.
        let first = if access.intersects(States::VIDEO | States::RAYTRACING_ACCELERATION_STRUCTURE) {
            written.into()
        } else {
            let before = if access == producer { States::PIXEL_SHADER_RESOURCE } else { producer };
            example.use_as(before);
            example.command(&format!("barrier {NAME} {} -> {written}", spell(before)));
            // On PC a buffer starts in COMMON whatever is asked, and its first use promotes it.
            spell(if surface == Surface::Buffer && self.target == Target::Pc { States::COMMON } else { before })
        };
        if let Some(useless) = self.on.and_then(|on| useless_state(access, on)) {
            example.try_as(useless);
        } else if access.is_valid_combination() {
            (access - needs.undecoded.access).iter().for_each(|state| example.use_as(state));
            if !needs.undecoded.preserve.is_empty() {
                example.command(&format!("# {}", self.say("example/drop-bits", &[]).plain()));
                example.command(&format!("barrier {NAME} {written} -> {}", spell(access)));
                needs.undecoded.access.iter().for_each(|state| example.use_as(state));
            }
        }
        let flags = if example.flags.is_empty() { String::new() } else { format!("flags={} ", example.flags.spell()) };
        example.text(self.target, &format!("{flags}state={first}"))
    }

    /// Visits the states that the flags open.
    fn flag_example(&self, written: &str) -> String {
        let (flags, resource) = (self.flags(), self.resource());
        let mut example = Example::of(resource);
        let is_ordinary = resource.get(Field::Heap) == "DEFAULT" && !flags.intersects(ResourceFlags::VIDEO_REFERENCE);
        let mut options = format!("flags={written}");
        let is_structure = flags.contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE) && resource.is_buffer();
        if is_structure && is_ordinary && self.target == Target::Pc {
            options += " state=RAYTRACING_ACCELERATION_STRUCTURE";
            example.use_as(States::RAYTRACING_ACCELERATION_STRUCTURE);
        } else if is_ordinary {
            let tour =
                States::RENDER_TARGET | States::UNORDERED_ACCESS | States::DEPTH_WRITE | States::PIXEL_SHADER_RESOURCE;
            let is_open = |state: &(&str, States)| crate::validate::states::check_flags(state.1, flags).is_none();
            let mut before = "COMMON";
            for (name, state) in tour.iter_names().filter(is_open) {
                example.command(&format!("barrier {NAME} {before} -> {name}"));
                example.use_as(state);
                before = name;
            }
        }
        example.text(self.target, &options)
    }

    fn gds_example(&self, written: &str) -> String {
        let value = self.gds_value();
        let work = if value.is_compute() { "dispatch" } else { "draw" };
        let (write, read) = match value.operation() {
            Some(GdsOperation::WriteCopy | GdsOperation::WriteByPointer) => (
                format!("start -> gds[0] op={written}"),
                if value.is_compute() { "READ_AT_EOS|COMPUTE" } else { "READ_AT_EOS" },
            ),
            _ => ("start -> gds[0]".into(), written),
        };
        let wait = if value.operation() == Some(GdsOperation::ReadAtTop) {
            format!("wait_idle  # {}\n  ", self.say("example/wait", &[]).plain())
        } else {
            String::new()
        };
        format!(
            "target xbox-one\nhost start values=0 gpu_mapped\nbuffer count\n\nexecute direct {{\n  write_gds {write}\n  \
             {work} gds[0]+=100\n  {wait}read_gds gds[0] -> count op={read}\n}}\n"
        )
    }
}

impl Example {
    fn of(resource: Resource) -> Self {
        Self {
            resource,
            flags: ResourceFlags::empty(),
            fast_clear: None,
            helpers: String::new(),
            commands: String::new(),
        }
    }

    /// With a resource on which the state works, and which gives its readers what they need.
    fn new(state: State, surface: Surface, needs: &Needs) -> Self {
        let mut example = Self::of(Resource::usual(surface));
        if surface == Surface::Buffer {
            return example;
        }
        let target = suitable_target(state, surface);
        if target.is_multisampled() {
            example.resource = example.resource.set(Field::Samples, "4");
        } else if state.access.contains(States::SHADING_RATE_SOURCE) && surface == Surface::Color {
            example.resource = example.resource.set(Field::Format, RATE_FORMAT);
        }
        example.flags = target.flags & ResourceFlags::ALLOW_DCC;
        if needs.cmask && metadata_of(&target).kept(state).contains(Encodings::FAST_CLEAR) {
            example.fast_clear =
                Some(if example.flags.is_empty() { FastClear::DecodeCmask } else { FastClear::ClearToBlack });
        }
        example.flags.set(ResourceFlags::FORCE_TEXTURE_COMPATIBILITY, needs.texture_compatibility);
        if !example.flags.is_empty() {
            example.resource = example.resource.set(Field::Console, "one-x");
        }
        example
    }

    fn is_rate_image(&self) -> bool {
        self.resource.get(Field::Format) == RATE_FORMAT
    }

    fn command(&mut self, line: &str) {
        _ = writeln!(self.commands, "  {line}");
    }

    /// Adds a command that needs this one state, if the resource can serve one.
    fn use_as(&mut self, state: States) {
        let is_for_buffers = USES.iter().find(|row| row.0 == state).and_then(|row| row.2);
        let suits_kind = is_for_buffers.is_none_or(|is_for_buffers| is_for_buffers == self.resource.is_buffer());
        if suits_kind && (state != States::SHADING_RATE_SOURCE || self.is_rate_image()) {
            self.try_as(state);
        }
    }

    /// Adds that command even where it fails.
    fn try_as(&mut self, state: States) {
        let is_buffer = self.resource.is_buffer();
        let Some(&(_, pattern, _)) = USES.iter().find(|row| row.0 == state) else { return };
        if let Some(helper) =
            pattern.split(' ').find(|word| matches!(*word, "source" | "copy_of" | "resolved" | "multisampled"))
        {
            let (samples, state) = match helper {
                "source" => (self.resource.get(Field::Samples), "COPY_SOURCE"),
                "copy_of" => (self.resource.get(Field::Samples), "COPY_DEST"),
                "resolved" => ("1", "RESOLVE_DEST"),
                _ => ("4", "RESOLVE_SOURCE"),
            };
            let is_depth = self.resource.get(Field::Format) == DEPTH_FORMAT;
            let flag = if is_depth { "ALLOW_DEPTH_STENCIL" } else { "ALLOW_RENDER_TARGET" };
            let options = match (is_buffer, samples) {
                (true, _) if helper == "source" => "heap=UPLOAD".into(),
                (true, _) => "heap=READBACK".into(),
                (_, "1") => format!("state={state}"),
                _ => format!("flags={flag} state={state}"),
            };
            self.helpers += &self.resource.set(Field::Samples, samples).declaration(helper, &options);
        }
        let options = match self.fast_clear {
            Some(FastClear::DecodeCmask) if state.intersects(States::SHADER_RESOURCE) => " cmask=%",
            Some(FastClear::ClearToBlack) if state == States::RENDER_TARGET => " color=black",
            _ => "",
        };
        self.command(&[pattern, options].concat().replace('%', NAME));
    }

    fn text(self, target: Target, options: &str) -> String {
        let declarations = self.resource.settings(target) + &self.resource.declaration(NAME, options) + &self.helpers;
        if self.commands.is_empty() {
            declarations
        } else {
            format!("{declarations}\nexecute direct {{\n{}}}\n", self.commands)
        }
    }
}

/// A command for each state, and whether it is only for buffers or only for textures.
const USES: [(States, &str, Option<bool>); 16] = [
    (States::VERTEX_AND_CONSTANT_BUFFER, "draw vb=%", Some(true)),
    (States::INDEX_BUFFER, "draw ib=%", Some(true)),
    (States::RENDER_TARGET, "clear_rtv %", None),
    (States::UNORDERED_ACCESS, "dispatch uav=%", None),
    (States::DEPTH_WRITE, "clear_dsv %", Some(false)),
    (States::DEPTH_READ, "draw dsv_read=%", Some(false)),
    (States::NON_PIXEL_SHADER_RESOURCE, "dispatch srv=%", None),
    (States::PIXEL_SHADER_RESOURCE, "draw ps=%", None),
    (States::STREAM_OUT, "draw so=%", Some(true)),
    (States::INDIRECT_ARGUMENT, "draw indirect=%", Some(true)),
    (States::COPY_DEST, "copy source -> %", None),
    (States::COPY_SOURCE, "copy % -> copy_of", None),
    (States::RESOLVE_DEST, "resolve multisampled -> %", Some(false)),
    (States::RESOLVE_SOURCE, "resolve % -> resolved", Some(false)),
    (States::RAYTRACING_ACCELERATION_STRUCTURE, "build_as %", Some(true)),
    (States::SHADING_RATE_SOURCE, "draw shading_rate=%", Some(false)),
];
