//! The enhanced-barrier equivalents of legacy states.

use super::{QueueKind, States};

/// One side of an enhanced barrier. Names lack `D3D12_BARRIER_SYNC_`, `_ACCESS_` and `_LAYOUT_`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enhanced {
    pub sync: Vec<&'static str>,
    pub access: Vec<&'static str>,
    /// `None` where the state has no meaning for a texture.
    pub layout: Option<&'static str>,
    /// The specification gives no public layout for this state, so the choice is ours.
    pub layout_is_assumed: bool,
}

type Names = &'static [&'static str];

const UAV_SYNC: Names = &[
    "ALL_SHADING",
    "BUILD_RAYTRACING_ACCELERATION_STRUCTURE",
    "COPY_RAYTRACING_ACCELERATION_STRUCTURE",
    "EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO",
];
const STRUCTURE_ACCESS: Names = &["RAYTRACING_ACCELERATION_STRUCTURE_READ", "RAYTRACING_ACCELERATION_STRUCTURE_WRITE"];

/// State, sync scopes, accesses, and whether the first access also names a texture layout.
const TABLE: &[(States, Names, Names, bool)] = &[
    (States::VERTEX_AND_CONSTANT_BUFFER, &["ALL_SHADING"], &["VERTEX_BUFFER", "CONSTANT_BUFFER"], false),
    (States::INDEX_BUFFER, &["INDEX_INPUT"], &["INDEX_BUFFER"], false),
    (States::RENDER_TARGET, &["RENDER_TARGET"], &["RENDER_TARGET"], true),
    (States::UNORDERED_ACCESS, UAV_SYNC, &["UNORDERED_ACCESS"], true),
    (States::DEPTH_WRITE, &["DEPTH_STENCIL"], &["DEPTH_STENCIL_WRITE"], true),
    (States::DEPTH_READ, &["DEPTH_STENCIL"], &["DEPTH_STENCIL_READ"], true),
    (States::NON_PIXEL_SHADER_RESOURCE, &["NON_PIXEL_SHADING"], &["SHADER_RESOURCE"], true),
    (States::PIXEL_SHADER_RESOURCE, &["PIXEL_SHADING"], &["SHADER_RESOURCE"], true),
    (States::STREAM_OUT, &["VERTEX_SHADING"], &["STREAM_OUTPUT"], false),
    (States::INDIRECT_ARGUMENT, &["EXECUTE_INDIRECT"], &["INDIRECT_ARGUMENT"], false),
    (States::COPY_DEST, &["COPY"], &["COPY_DEST"], true),
    (States::COPY_SOURCE, &["COPY"], &["COPY_SOURCE"], true),
    (States::RESOLVE_DEST, &["RESOLVE"], &["RESOLVE_DEST"], true),
    (States::RESOLVE_SOURCE, &["RESOLVE"], &["RESOLVE_SOURCE"], true),
    (States::VIDEO_DECODE_READ, &["VIDEO_DECODE"], &["VIDEO_DECODE_READ"], true),
    (States::VIDEO_DECODE_WRITE, &["VIDEO_DECODE"], &["VIDEO_DECODE_WRITE"], true),
    (States::VIDEO_PROCESS_READ, &["VIDEO_PROCESS"], &["VIDEO_PROCESS_READ"], true),
    (States::VIDEO_PROCESS_WRITE, &["VIDEO_PROCESS"], &["VIDEO_PROCESS_WRITE"], true),
    (States::VIDEO_ENCODE_READ, &["VIDEO_ENCODE"], &["VIDEO_ENCODE_READ"], true),
    (States::VIDEO_ENCODE_WRITE, &["VIDEO_ENCODE"], &["VIDEO_ENCODE_WRITE"], true),
    (States::RAYTRACING_ACCELERATION_STRUCTURE, &["RAYTRACING"], STRUCTURE_ACCESS, false),
    (States::SHADING_RATE_SOURCE, &["PIXEL_SHADING"], &["SHADING_RATE_SOURCE"], true),
];

impl Enhanced {
    /// For a valid state of an ordinary texture or a buffer.
    pub fn of(states: States) -> Self {
        if states.is_common() {
            return Self {
                sync: vec!["ALL"],
                access: vec!["COMMON"],
                layout: Some("COMMON"),
                layout_is_assumed: false,
            };
        }
        let (mut sync, mut access, mut layouts) = (Vec::new(), Vec::new(), Vec::new());
        for &(_, scopes, accesses, has_layout) in TABLE.iter().filter(|row| states.contains(row.0)) {
            add_new(&mut sync, scopes);
            add_new(&mut access, accesses);
            add_new(&mut layouts, if has_layout { &accesses[..1] } else { &[] });
        }
        let layout = match layouts[..] {
            [] => None,
            [only] => Some(only),
            _ => Some(shared_read_layout(states)),
        };
        let layout_is_assumed = layouts.len() > 1 || states.intersects(States::SHADER_RESOURCE | States::COPY);
        Self { sync, access, layout, layout_is_assumed }
    }

    /// Simultaneous-access textures, and all textures on a copy queue, never leave the common layout.
    pub fn of_texture(states: States, simultaneous: bool, queue: QueueKind) -> Self {
        let own = Self::of(states);
        if simultaneous || queue == QueueKind::Copy {
            Self { layout: Some("COMMON"), layout_is_assumed: false, ..own }
        } else {
            own
        }
    }

    /// Both sides of a UAV barrier.
    pub fn of_uav_barrier() -> Self {
        let mut side = Self::of(States::UNORDERED_ACCESS);
        side.access.extend(STRUCTURE_ACCESS);
        side
    }
}

fn add_new(list: &mut Vec<&'static str>, names: Names) {
    for name in names {
        if !list.contains(name) {
            list.push(name);
        }
    }
}

fn shared_read_layout(states: States) -> &'static str {
    if !states.intersects(States::DEPTH_READ | States::RESOLVE_SOURCE | States::SHADING_RATE_SOURCE) {
        "GENERIC_READ"
    } else if states.contains(States::NON_PIXEL_SHADER_RESOURCE) {
        "DIRECT_QUEUE_GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE"
    } else {
        "DIRECT_QUEUE_GENERIC_READ"
    }
}
