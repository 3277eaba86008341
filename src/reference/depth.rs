//! From the flags of a depth-stencil view and the settings of a pipeline to the state of each plane.

use super::REFERENCE;
use crate::d3d12::{Choice, QueueKind, State, States, Surface, Target, Usage, choices};
use crate::locale::Locale;
use crate::scenario::usage_of;
use crate::syntax::{Key, Keyword, make, print};
use crate::wording::Sentence;

choices! {
    pub enum Plane {
        Depth = "depth",
        Stencil = "stencil",
    }
}

choices! {
    pub enum Setting {
        ReadOnlyView = "read-only",
        Enabled = "enabled",
        Writes = "writes",
        PixelShader = "pixel",
        OtherShader = "other",
    }
}

impl Plane {
    pub fn title(self, locale: Locale) -> String {
        REFERENCE.of(locale).sentence(&["plane/", self.name()].concat(), &[]).plain()
    }

    pub fn label(self, setting: Setting, locale: Locale) -> String {
        REFERENCE.of(locale).sentence(&["plane/", self.name(), "/", setting.name()].concat(), &[]).plain()
    }
}

/// How one draw treats the two planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw([[bool; Setting::ALL.len()]; Plane::ALL.len()]);

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub state: States,
    /// The state with its reason.
    pub words: Sentence,
    /// False if no state can serve the draw.
    pub is_possible: bool,
}

impl Default for Draw {
    /// Ordinary opaque geometry.
    fn default() -> Self {
        Self(Default::default()).with(Plane::Depth, Setting::Enabled, true).with(Plane::Depth, Setting::Writes, true)
    }
}

impl Draw {
    pub fn has(self, plane: Plane, setting: Setting) -> bool {
        self.0[plane as usize][setting as usize]
    }

    pub fn with(mut self, plane: Plane, setting: Setting, is_on: bool) -> Self {
        self.0[plane as usize][setting as usize] = is_on;
        self
    }

    fn shader_states(self, plane: Plane) -> States {
        let mut states = States::COMMON;
        states.set(States::PIXEL_SHADER_RESOURCE, self.has(plane, Setting::PixelShader));
        states.set(States::NON_PIXEL_SHADER_RESOURCE, self.has(plane, Setting::OtherShader));
        states
    }

    fn asks_to_write(self, plane: Plane) -> bool {
        self.has(plane, Setting::Enabled) && self.has(plane, Setting::Writes)
    }

    fn writes(self, plane: Plane) -> bool {
        self.asks_to_write(plane) && !self.has(plane, Setting::ReadOnlyView)
    }

    pub fn answer(self, plane: Plane, locale: Locale) -> Answer {
        let (sampled, is_read_only) = (self.shader_states(plane), self.has(plane, Setting::ReadOnlyView));
        let say = |state: States, keys: &[&str]| {
            let sentences = keys.iter().map(|key| REFERENCE.of(locale).sentence(key, &[("state", state.into())]));
            let words = sentences.reduce(Sentence::then).unwrap_or_default();
            Answer { state, words, is_possible: state.contains(sampled) }
        };
        if self.writes(plane) {
            return say(States::DEPTH_WRITE, &[if sampled.is_common() { "depth/written" } else { "depth/impossible" }]);
        }
        if sampled.is_common() && !is_read_only && Plane::ALL.iter().any(|&other| self.writes(other)) {
            return say(States::DEPTH_WRITE, &["depth/beside-written"]);
        }
        let reason = match is_read_only {
            true if self.asks_to_write(plane) => "depth/disagree",
            true => "depth/read-only",
            false if self.has(plane, Setting::Enabled) => "depth/no-writes",
            false => "depth/disabled",
        };
        let note = match sampled.is_common() {
            true => "depth/may-stay",
            false if is_read_only => "depth/sampled",
            false => "depth/sampled-writable",
        };
        say(States::DEPTH_READ | sampled, &[reason, note])
    }

    /// The draw, after the barriers that it needs.
    pub fn scenario(self) -> String {
        let states = [Plane::Depth, Plane::Stencil].map(|plane| self.answer(plane, Locale::English).state);
        let are_alike =
            states[0] == states[1] && self.shader_states(Plane::Depth) == self.shader_states(Plane::Stencil);
        let parts = match are_alike {
            true => vec![("depth", Plane::Depth)],
            false => vec![("depth[plane=0]", Plane::Depth), ("depth[plane=1]", Plane::Stencil)],
        };
        let (mut barriers, mut draw) = (Vec::new(), make::statement(Keyword::Draw, &[]));
        for &(name, plane) in parts.iter().filter(|part| states[part.1 as usize] != States::DEPTH_WRITE) {
            let after = State::from(states[plane as usize]).spell(Target::Pc, Surface::Depth);
            barriers.push(make::transition(name, Some("DEPTH_WRITE"), &after));
        }
        for key in [Key::Dsv, Key::DsvRead, Key::Ps, Key::Vs] {
            let needed = usage_of(key).and_then(Usage::state).unwrap_or_default();
            let bound =
                parts.iter().filter(|part| (states[part.1 as usize] | self.shader_states(part.1)).contains(needed));
            draw = bound.fold(draw, |draw, part| draw.key(key, part.0));
        }
        let texture = make::statement(Keyword::Texture, &["depth"]).key(Key::Format, "R24G8_TYPELESS");
        let texture = texture.key(Key::Flags, "ALLOW_DEPTH_STENCIL").key(Key::State, "DEPTH_WRITE");
        let commands = [vec![make::statement(Keyword::ClearDsv, &["depth"])], make::barrier_call(barriers), vec![draw]];
        print::text(&[texture, make::execute(QueueKind::Direct.name(), commands.concat())]).trim_end().into()
    }
}
