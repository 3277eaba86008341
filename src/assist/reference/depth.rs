//! From the flags of a depth-stencil view and the settings of a pipeline to the state of each plane.

use super::REFERENCE;
use crate::d3d12::{Choice, State, States, Surface, Target, choices};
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
    pub fn title(self) -> String {
        REFERENCE.sentence(&["plane/", self.name()].concat(), &[]).plain()
    }

    pub fn label(self, setting: Setting) -> String {
        REFERENCE.sentence(&["plane/", self.name(), "/", setting.name()].concat(), &[]).plain()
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

    pub fn answer(self, plane: Plane) -> Answer {
        let has = |setting| self.has(plane, setting);
        let (asks_to_write, sampled) = (has(Setting::Enabled) && has(Setting::Writes), self.shader_states(plane));
        let writes = asks_to_write && !has(Setting::ReadOnlyView);
        let reason = match (has(Setting::ReadOnlyView), asks_to_write) {
            (false, true) if sampled.is_common() => "depth/written",
            (false, true) => "depth/impossible",
            (true, true) => "depth/disagree",
            (true, false) => "depth/read-only",
            (false, false) if has(Setting::Enabled) => "depth/no-writes",
            (false, false) => "depth/disabled",
        };
        let note = match (writes, sampled.is_common(), has(Setting::ReadOnlyView)) {
            (true, ..) => None,
            (false, true, _) => Some("depth/may-stay"),
            (false, false, true) => Some("depth/sampled"),
            (false, false, false) => Some("depth/sampled-writable"),
        };
        let state = if writes { States::DEPTH_WRITE } else { States::DEPTH_READ | sampled };
        let say = |key| REFERENCE.sentence(key, &[("state", state.into())]);
        let words = note.into_iter().map(say).fold(say(reason), Sentence::then);
        Answer { state, words, is_possible: !writes || sampled.is_common() }
    }

    /// The draw, after the barriers that it needs.
    pub fn scenario(self) -> String {
        let states = [Plane::Depth, Plane::Stencil].map(|plane| self.answer(plane).state);
        let are_alike =
            states[0] == states[1] && self.shader_states(Plane::Depth) == self.shader_states(Plane::Stencil);
        let parts = match are_alike {
            true => vec![("depth", Plane::Depth)],
            false => vec![("depth[plane=0]", Plane::Depth), ("depth[plane=1]", Plane::Stencil)],
        };
        let barriers =
            parts.iter().filter(|part| states[part.1 as usize] != States::DEPTH_WRITE).map(|&(name, plane)| {
                let after = State::from(states[plane as usize]).spell(Target::Pc, Surface::Depth);
                format!("barrier {name} DEPTH_WRITE -> {after}")
            });
        let barriers: Vec<String> = barriers.collect();
        let barriers = match &barriers[..] {
            [] => String::new(),
            [only] => format!("  {only}\n"),
            both => format!("  batch {{\n    {}\n  }}\n", both.join("\n    ")),
        };
        let keys = [
            ("dsv", States::DEPTH_WRITE),
            ("dsv_read", States::DEPTH_READ),
            ("ps", States::PIXEL_SHADER_RESOURCE),
            ("vs", States::NON_PIXEL_SHADER_RESOURCE),
        ];
        let bindings = keys.map(|(key, bit)| {
            let bound =
                parts.iter().filter(|part| (states[part.1 as usize] | self.shader_states(part.1)).contains(bit));
            let names: Vec<&str> = bound.map(|part| part.0).collect();
            if names.is_empty() { String::new() } else { format!(" {key}={}", names.join(",")) }
        });
        format!(
            "texture depth format=R24G8_TYPELESS flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE\n\
             execute direct {{\n  clear_dsv depth\n{barriers}  draw{}\n}}",
            bindings.concat()
        )
    }
}
