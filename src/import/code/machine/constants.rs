//! From the name of a constant, in the API's spelling or an engine's, to its value.

use super::Machine;
use super::value::{Data, Mask, Name};
use crate::d3d12::Family;
use crate::import::words::{fold, last_member};
use crate::syntax::pasted::find_on_any_target;

pub const ALL_SUBRESOURCES: i64 = u32::MAX as i64;

/// What engines call the states in enums of their own.
const ENGINE_STATES: &[(&str, &[&str])] = &[
    ("ALL_SHADER_RESOURCE", &["shaderresource", "shaderread", "srv", "pixelcomputeread", "shaderresourceview"]),
    ("PIXEL_SHADER_RESOURCE", &["pixelshader", "pixelread", "pixelsrv", "psr", "pixelshaderread"]),
    ("NON_PIXEL_SHADER_RESOURCE", &["nonpixelshader", "computeread", "nonpixelsrv", "shaderresourcecompute", "npsr"]),
    ("UNORDERED_ACCESS", &["uav", "unorderedaccessview", "storage"]),
    ("RENDER_TARGET", &["rtv", "rt", "colorattachment", "rendertargetview"]),
    ("DEPTH_WRITE", &["dsv", "depthstencil", "depthstencilwrite"]),
    ("DEPTH_READ", &["depthstencilread", "depthstencilreadonly", "depthreadonly"]),
    ("COPY_DEST", &["copydst", "transferdst"]),
    ("COPY_SOURCE", &["copysrc", "transfersrc"]),
    ("RESOLVE_DEST", &["resolvedst"]),
    ("RESOLVE_SOURCE", &["resolvesrc"]),
    ("VERTEX_AND_CONSTANT_BUFFER", &["vertexbuffer", "constantbuffer", "uniformbuffer"]),
    ("INDIRECT_ARGUMENT", &["indirect", "indirectarg", "indirectargs", "indirectarguments"]),
    ("STREAM_OUT", &["streamoutput"]),
    ("RAYTRACING_ACCELERATION_STRUCTURE", &["accelerationstructure"]),
    ("SHADING_RATE_SOURCE", &["shadingrate", "shadingratesurface"]),
];

/// As constants and types are, after the `k` or `e` that some styles put first.
fn is_capital(word: &str) -> bool {
    word.trim_start_matches(['k', 'e']).starts_with(char::is_uppercase)
}

impl Machine<'_, '_> {
    /// `path` is a word, or a word with its qualifiers.
    pub fn constant(&mut self, path: &Name) -> Option<Data> {
        match &**path {
            "nullptr" | "NULL" | "null" | "None" => return Some(Data::Null),
            "true" | "TRUE" => return Some(Data::Int(1)),
            "false" | "FALSE" => return Some(Data::Int(0)),
            "uint.MaxValue" | "u32.MAX" | "UINT_MAX" | "UINT32_MAX" => return Some(Data::Int(ALL_SUBRESOURCES)),
            _ if !is_capital(last_member(path)) => return None,
            _ => {}
        }
        if let Some(known) = self.constants.get(path) {
            return known.clone();
        }
        let found = self.look_up(path);
        self.constants.insert(path.clone(), found.clone());
        found
    }

    fn look_up(&self, path: &str) -> Option<Data> {
        let mut segments = path.rsplit('.');
        let (member, owner) = (segments.next()?, segments.next().unwrap_or_default());
        let folded = fold(member);
        if folded.ends_with("allsubresources") {
            return Some(Data::Int(ALL_SUBRESOURCES));
        }
        let owner = if is_capital(owner) { fold(owner) } else { String::new() };
        let tail_after = |markers: [&str; 2]| {
            let is_qualified = markers.iter().any(|marker| owner.trim_end_matches("bits").ends_with(marker));
            let own = markers.iter().find_map(|marker| Some(folded.split_once(marker)?.1));
            own.or(is_qualified.then_some(if member.starts_with(['k', 'e']) { &folded[1..] } else { &folded }))
        };
        let flags = tail_after(["resourceflags", "resourceflag"]).zip(Some(Family::Flags));
        if let Some((tail, family)) = flags.or(tail_after(["heapflags", "heapflag"]).zip(Some(Family::HeapFlags))) {
            return self.mask_named(tail, family).or_else(|| self.mask_named(member, family)).map(Data::Mask);
        }
        // In `STATE_STREAM_OUT` the S belongs to the name, so both readings are tried.
        let tails = [tail_after(["state", "states"]), tail_after(["states", "state"])];
        tails.into_iter().flatten().find_map(|tail| self.state_named(tail)).map(Data::Mask)
    }

    /// A state by its bare name, where the place shows that a state is meant.
    pub fn state_named(&self, name: &str) -> Option<Mask> {
        let folded = fold(last_member(name));
        let usual = ENGINE_STATES.iter().find(|state| state.1.contains(&folded.as_str())).map(|state| state.0);
        self.mask_named(usual.unwrap_or(&folded), Family::States)
    }

    fn mask_named(&self, name: &str, family: Family) -> Option<Mask> {
        let constant = find_on_any_target(name, family, self.recording.target)?;
        let spelling = constant.exists_on(self.recording.target).then(|| constant.name.as_str().into());
        Some(Mask { family, bits: constant.value, spelling })
    }
}

impl Mask {
    pub fn join(&self, other: &Self) -> Self {
        let bits = self.bits | other.bits;
        let spelling = match (&self.spelling, &other.spelling) {
            _ if bits == self.bits => self.spelling.clone(),
            _ if bits == other.bits => other.spelling.clone(),
            (Some(first), Some(second)) => Some([first, "|", second].concat().into()),
            _ => None,
        };
        Self { family: self.family, bits, spelling }
    }
}
