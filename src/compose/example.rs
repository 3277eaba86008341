//! A small scenario that puts the value to work.

use super::check::useless_state;
use super::preserve::{Needs, metadata_of, suitable_target};
use super::resource::DEPTH_FORMAT;
use super::{ComposedBarrier, Composition, Field, Resource, video};
use crate::d3d12::{Choice, Encodings, Family, GdsOperation, QueueKind, ResourceFlags, State, States, Surface, Target};
use crate::editing::command_needing;
use crate::syntax::{Key, Keyword, NewStatement, make, print};

const NAME: &str = "subject";
const RATE_FORMAT: &str = "R8_UINT";

/// A scenario in the making, about one resource.
#[derive(Default)]
struct Example {
    resource: Resource,
    flags: ResourceFlags,
    /// How its shaders get past a fast clear that no pass has eliminated.
    fast_clear: Option<FastClear>,
    /// Other resources that its commands need.
    helpers: String,
    commands: Vec<NewStatement>,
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
            Family::Sync | Family::Access | Family::Layout => match self.barrier_value() {
                Some(value) => ComposedBarrier::around(value, self.locale).example(),
                None => self.layout_declaration(),
            },
        };
        let title = self.say("example/title", &[("family", self.family.type_name().into())]);
        print::text(&[make::comment(&title.plain())]) + &body
    }

    fn state_example(&self, written: &str) -> String {
        let (state, surface) = (self.state(), self.judged_surface());
        let (access, needs) = (state.access, Needs::of(state, surface));
        let spell = |states: States| Family::States.spell(states.bits().into(), self.target, surface);
        if let Some(queue) = video::queue_of(access).filter(|_| self.target == Target::Pc && surface != Surface::Depth)
        {
            let resource = if surface == Surface::Buffer {
                Resource::usual(surface)
            } else {
                Resource::usual(surface).set(Field::Format, "NV12")
            };
            let flags = video::flags_for(access, surface).map(ResourceFlags::spell).unwrap_or_default();
            let declaration = resource.declaration(NAME, &options(&flags, ""));
            return declaration + &video::tour(queue, NAME, surface, &[(access, written)]);
        }
        // No queue has all of these states, and a buffer cannot be created in them.
        let is_video = access.intersects(States::VIDEO & States::defined_on(self.target));
        if surface == Surface::Buffer && is_video && access.required_flags().is_empty() {
            return print::text(&[make::statement(Keyword::Resource, &[NAME]).key(Key::State, written)]);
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
            example.barrier(&spell(before), written);
            // On PC a buffer starts in COMMON whatever is asked, and its first use promotes it.
            spell(if surface == Surface::Buffer && self.target == Target::Pc { States::COMMON } else { before })
        };
        if let Some(useless) = self.on.and_then(|on| useless_state(access, on)) {
            example.try_as(useless);
        } else if access.is_valid_combination() {
            (access - needs.undecoded.access).iter().for_each(|state| example.use_as(state));
            if !needs.undecoded.preserve.is_empty() {
                example.commands.push(make::comment(&self.say("example/drop-bits", &[]).plain()));
                example.barrier(written, &spell(access));
                needs.undecoded.access.iter().for_each(|state| example.use_as(state));
            }
        }
        let flags = if example.flags.is_empty() { String::new() } else { example.flags.spell() };
        example.text(self.target, &flags, &first)
    }

    /// Visits the states that the flags open.
    fn flag_example(&self, written: &str) -> String {
        let (flags, resource) = (self.flags(), self.resource());
        let mut example = Example { resource, ..Example::default() };
        let is_ordinary = resource.get(Field::Heap) == "DEFAULT" && !flags.intersects(ResourceFlags::VIDEO_REFERENCE);
        let mut first = "";
        let is_structure = flags.contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE) && resource.is_buffer();
        if is_structure && is_ordinary && self.target == Target::Pc {
            first = "RAYTRACING_ACCELERATION_STRUCTURE";
            example.use_as(States::RAYTRACING_ACCELERATION_STRUCTURE);
        } else if is_ordinary {
            let tour =
                States::RENDER_TARGET | States::UNORDERED_ACCESS | States::DEPTH_WRITE | States::PIXEL_SHADER_RESOURCE;
            let is_open = |state: &(&str, States)| crate::validate::states::check_flags(state.1, flags).is_none();
            let mut before = "COMMON";
            for (name, state) in tour.iter_names().filter(is_open) {
                example.barrier(before, name);
                example.use_as(state);
                before = name;
            }
        }
        let text = example.text(self.target, written, first);
        let is_picture = resource.get(Field::Dimension) == "2D" && resource.get(Field::Heap) == "DEFAULT";
        let codec = QueueKind::ALL.iter().find(|&&queue| flags.intersects(ResourceFlags::reference_only_on(queue)));
        let Some(&queue) =
            codec.filter(|_| is_picture && self.target == Target::Pc && !flags.intersects(ResourceFlags::TARGETS))
        else {
            return text;
        };
        // It is written as one picture's reconstruction, and then read as the reference of the next.
        let mut states = Vec::from_iter(States::allowed_on(queue).iter_names().map(|(name, state)| (state, name)));
        states.reverse();
        text + &video::tour(queue, NAME, Surface::Color, &states)
    }

    fn gds_example(&self, written: &str) -> String {
        let value = self.gds_value();
        let (write, read) = match value.operation() {
            Some(GdsOperation::WriteCopy | GdsOperation::WriteByPointer) => {
                (written, if value.is_compute() { "READ_AT_EOS|COMPUTE" } else { "READ_AT_EOS" })
            }
            _ => ("", written),
        };
        let mut commands = vec![
            make::statement(Keyword::WriteGds, &["start"]).to("gds[0]").key(Key::Op, write),
            make::statement(if value.is_compute() { Keyword::Dispatch } else { Keyword::Draw }, &["gds[0]+=100"]),
        ];
        if value.operation() == Some(GdsOperation::ReadAtTop) {
            commands.push(make::statement(Keyword::WaitIdle, &[]).comment(&self.say("example/wait", &[]).plain()));
        }
        commands.push(make::statement(Keyword::ReadGds, &["gds[0]"]).to("count").key(Key::Op, read));
        let declarations = [
            make::statement(Keyword::Target, &[Target::XboxOne.name()]),
            make::statement(Keyword::Host, &["start"]).key(Key::Values, "0").operand("gpu_mapped"),
            make::statement(Keyword::Buffer, &["count"]),
        ];
        print::text(&declarations) + &submission(commands)
    }
}

impl Example {
    /// With a resource on which the state works, and which gives its readers what they need.
    fn new(state: State, surface: Surface, needs: &Needs) -> Self {
        let mut example = Self { resource: Resource::usual(surface), ..Self::default() };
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

    fn barrier(&mut self, before: &str, after: &str) {
        self.commands.push(make::transition(NAME, Some(before), after));
    }

    /// Adds a command that needs this one state, if the resource can serve one.
    fn use_as(&mut self, state: States) {
        let texture_only = States::DEPTH | States::RESOLVE_DEST | States::RESOLVE_SOURCE;
        let unsuited = if self.resource.is_buffer() { texture_only } else { States::BUFFER_ONLY };
        if !unsuited.contains(state) && (state != States::SHADING_RATE_SOURCE || self.is_rate_image()) {
            self.try_as(state);
        }
    }

    /// Adds that command even where it fails.
    fn try_as(&mut self, state: States) {
        let samples = self.resource.get(Field::Samples);
        let command = match state {
            States::RENDER_TARGET => Some(make::statement(Keyword::ClearRtv, &[NAME])),
            States::DEPTH_WRITE => Some(make::statement(Keyword::ClearDsv, &[NAME])),
            States::RAYTRACING_ACCELERATION_STRUCTURE => Some(make::statement(Keyword::BuildAs, &[NAME])),
            States::COPY_DEST => command_needing(state, NAME, self.helper("source", samples, "COPY_SOURCE")),
            States::COPY_SOURCE => command_needing(state, NAME, self.helper("copy_of", samples, "COPY_DEST")),
            States::RESOLVE_DEST => command_needing(state, NAME, self.helper("multisampled", "4", "RESOLVE_SOURCE")),
            States::RESOLVE_SOURCE => command_needing(state, NAME, self.helper("resolved", "1", "RESOLVE_DEST")),
            _ => command_needing(state, NAME, ""),
        };
        self.commands.extend(command.map(|command| match self.fast_clear {
            Some(FastClear::DecodeCmask) if state.intersects(States::SHADER_RESOURCE) => command.key(Key::Cmask, NAME),
            Some(FastClear::ClearToBlack) if state == States::RENDER_TARGET => command.key(Key::Color, "black"),
            _ => command,
        }));
    }

    /// Declares the other end of a copy or a resolve.
    fn helper(&mut self, name: &'static str, samples: &'static str, state: &str) -> &'static str {
        let is_depth = self.resource.get(Field::Format) == DEPTH_FORMAT;
        let options = match (self.resource.is_buffer(), samples) {
            (true, _) => print::option(Key::Heap.name(), if state == "COPY_SOURCE" { "UPLOAD" } else { "READBACK" }),
            (_, "1") => options("", state),
            _ => options(if is_depth { "ALLOW_DEPTH_STENCIL" } else { "ALLOW_RENDER_TARGET" }, state),
        };
        self.helpers += &self.resource.set(Field::Samples, samples).declaration(name, &options);
        name
    }

    fn text(self, target: Target, flags: &str, state: &str) -> String {
        let declaration = self.resource.declaration(NAME, &options(flags, state));
        [self.resource.settings(target), declaration, self.helpers, submission(self.commands)].concat()
    }
}

/// Either may be empty.
fn options(flags: &str, state: &str) -> String {
    print::line(&NewStatement::default().key(Key::Flags, flags).key(Key::State, state))
}

/// Set apart from the declarations, if there is anything to submit.
fn submission(commands: Vec<NewStatement>) -> String {
    if commands.is_empty() {
        return String::new();
    }
    print::text(&[NewStatement::default(), make::execute(QueueKind::Direct.name(), commands)])
}
