//! A small scenario that puts the value to work.

use std::fmt::Write;

use super::{Composition, Field, Resource};
use crate::d3d12::{Family, GdsOperation, Preserve, ResourceFlags, States, Surface, Target};

const NAME: &str = "subject";

/// A scenario in the making, about one resource.
struct Example {
    resource: Resource,
    /// Other resources that its commands need.
    helpers: String,
    commands: String,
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
            Family::HeapFlags => self.judged_heap().0,
            Family::Gds => self.gds_example(&written),
        };
        format!("# {}\n{body}", self.say("example/title", &[("family", self.family.type_name().into())]).plain())
    }

    fn state_example(&self, written: &str) -> String {
        let (access, preserve) = (self.state().access, self.state().preserve);
        // A kind of resource that is only guessed must not bring a fault of its own.
        let is_unfit = |surface| access.is_valid_combination() && self.check_suitability(access, surface).is_some();
        let surface = self.on.or(self.surface().filter(|&surface| !is_unfit(surface))).unwrap_or_default();
        let mut example = Example::new(Resource::usual(surface));
        let mut flags = access.required_flags();
        let has_fmask = surface == Surface::Color && preserve.contains(Preserve::SCATTERED_COLOR_FMASK);
        if surface != Surface::Buffer && (has_fmask || access.contains(States::RESOLVE_SOURCE)) {
            example.resource = example.resource.set(Field::Samples, "4");
        }
        if access.contains(States::SHADING_RATE_SOURCE) && surface == Surface::Color {
            example.resource = example.resource.set(Field::Format, "R8_UINT");
        }
        if surface != Surface::Buffer
            && preserve
                .intersects(!Preserve::INDIRECT_COLOR_CLEAR - Preserve::EXPANDED_DEPTH - Preserve::EXPANDED_STENCIL)
        {
            // Skipping a decompress is safe only where shaders can read the compressed data.
            example.resource = example.resource.set(Field::Console, "one-x");
            flags |= ResourceFlags::FORCE_TEXTURE_COMPATIBILITY;
            flags.set(
                ResourceFlags::ALLOW_DCC,
                surface == Surface::Color && preserve.contains(Preserve::COMPRESSED_COLOR),
            );
        }
        let producer = match surface {
            Surface::Color => States::RENDER_TARGET,
            Surface::Depth => States::DEPTH_WRITE,
            Surface::Buffer if access == States::COPY_DEST => States::UNORDERED_ACCESS,
            Surface::Buffer => States::COPY_DEST,
        };
        flags |= producer.required_flags();
        // No barrier on a direct queue enters these, so the resource is created in them.
        let first = if access.intersects(States::VIDEO | States::RAYTRACING_ACCELERATION_STRUCTURE) {
            written.into()
        } else {
            let before = if access == producer { States::PIXEL_SHADER_RESOURCE } else { producer };
            let spelt = Family::States.spell(before.bits().into(), self.target, surface);
            example.use_as(before);
            example.command(&format!("barrier {NAME} {spelt} -> {written}"));
            // On PC a buffer starts in COMMON whatever is asked, and its first use promotes it.
            if surface == Surface::Buffer && self.target == Target::Pc { "COMMON".into() } else { spelt }
        };
        if surface == Surface::Color
            && preserve.contains(Preserve::INDIRECT_COLOR_CLEAR)
            && access.intersects(States::SHADER_RESOURCE)
        {
            let is_pixel = access.contains(States::PIXEL_SHADER_RESOURCE);
            example.command(&format!("{}={NAME} cmask={NAME}", if is_pixel { "draw ps" } else { "dispatch srv" }));
        } else if access.is_valid_combination() {
            access.iter().for_each(|state| example.use_as(state));
        }
        let flags = if flags.is_empty() { String::new() } else { format!("flags={} ", flags.spell()) };
        example.text(self.target, &format!("{flags}state={first}"))
    }

    /// Visits the states that the flags open.
    fn flag_example(&self, written: &str) -> String {
        let (flags, resource) = (self.flags(), self.resource());
        let mut example = Example::new(resource);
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
        format!(
            "target xbox-one\nhost start values=0 gpu_mapped\nbuffer count\n\nexecute direct {{\n  write_gds {write}\n  \
             {work} gds[0]+=100\n  read_gds gds[0] -> count op={read}\n}}\n"
        )
    }
}

impl Example {
    fn new(resource: Resource) -> Self {
        Self { resource, helpers: String::new(), commands: String::new() }
    }

    fn command(&mut self, line: &str) {
        _ = writeln!(self.commands, "  {line}");
    }

    /// Adds a command that needs this one state, if the resource can serve one.
    fn use_as(&mut self, state: States) {
        let is_buffer = self.resource.is_buffer();
        let Some(&(_, pattern, on_buffer)) = USES.iter().find(|row| row.0 == state) else { return };
        if on_buffer.is_some_and(|on_buffer| on_buffer != is_buffer) {
            return;
        }
        if let Some(helper) =
            pattern.split(' ').find(|word| matches!(*word, "source" | "copy_of" | "resolved" | "multisampled"))
        {
            let (samples, state) = match helper {
                "source" => (self.resource.get(Field::Samples), "COPY_SOURCE"),
                "copy_of" => (self.resource.get(Field::Samples), "COPY_DEST"),
                "resolved" => ("1", "RESOLVE_DEST"),
                _ => ("4", "RESOLVE_SOURCE"),
            };
            let is_depth = self.resource.get(Field::Format) == Resource::usual(Surface::Depth).get(Field::Format);
            let flag = if is_depth { "ALLOW_DEPTH_STENCIL" } else { "ALLOW_RENDER_TARGET" };
            let options = match (is_buffer, samples) {
                (true, _) if helper == "source" => "heap=UPLOAD".into(),
                (true, _) => "heap=READBACK".into(),
                (_, "1") => format!("state={state}"),
                _ => format!("flags={flag} state={state}"),
            };
            self.helpers += &self.resource.set(Field::Samples, samples).declaration(helper, &options);
        }
        self.command(&pattern.replace('%', NAME));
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
