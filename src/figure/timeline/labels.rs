//! The name of a state, layout or access, as long as there is room for.

use crate::figure::Font;

/// Each name, shortened once and then twice.
const SHORT_NAMES: &[[&str; 3]] = &[
    ["UNDEFINED", "UNDEF", "UND"],
    ["NO_ACCESS", "NO_ACCESS", "NONE"],
    ["VERTEX_BUFFER", "VERTEX", "VB"],
    ["CONSTANT_BUFFER", "CONSTANT", "CB"],
    ["DEPTH_STENCIL_WRITE", "DEPTH_W", "DW"],
    ["DEPTH_STENCIL_READ", "DEPTH_R", "DR"],
    ["SHADER_RESOURCE", "SHADER_RES", "SRV"],
    ["STREAM_OUTPUT", "STREAM", "SO"],
    ["RAYTRACING_ACCELERATION_STRUCTURE_READ", "ACCEL_READ", "ASR"],
    ["RAYTRACING_ACCELERATION_STRUCTURE_WRITE", "ACCEL_WRITE", "ASW"],
    ["GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE", "GEN_READ+COMPUTE", "GR+CQ"],
    ["COMMON", "COMMON", "COM"],
    ["PRESENT", "PRESENT", "PRE"],
    ["GENERIC_READ", "GEN_READ", "GR"],
    ["VERTEX_AND_CONSTANT_BUFFER", "VERTEX_CONST", "VCB"],
    ["INDEX_BUFFER", "INDEX", "IB"],
    ["RENDER_TARGET", "RENDER", "RT"],
    ["UNORDERED_ACCESS", "UNORDERED", "UAV"],
    ["DEPTH_WRITE", "DEPTH_W", "DW"],
    ["DEPTH_READ", "DEPTH_R", "DR"],
    ["NON_PIXEL_SHADER_RESOURCE", "NON_PIXEL", "NPSR"],
    ["PIXEL_SHADER_RESOURCE", "PIXEL", "PSR"],
    ["STREAM_OUT", "STREAM", "SO"],
    ["INDIRECT_ARGUMENT", "INDIRECT", "ARG"],
    ["COPY_DEST", "COPY_DST", "DST"],
    ["COPY_SOURCE", "COPY_SRC", "SRC"],
    ["RESOLVE_DEST", "RESOLVE_DST", "RD"],
    ["RESOLVE_SOURCE", "RESOLVE_SRC", "RS"],
    ["RAYTRACING_ACCELERATION_STRUCTURE", "ACCEL_STRUCT", "AS"],
    ["SHADING_RATE_SOURCE", "SHADING_RATE", "VRS"],
    ["VIDEO_DECODE_READ", "DECODE_R", "VDR"],
    ["VIDEO_DECODE_WRITE", "DECODE_W", "VDW"],
    ["VIDEO_PROCESS_READ", "PROCESS_R", "VPR"],
    ["VIDEO_PROCESS_WRITE", "PROCESS_W", "VPW"],
    ["VIDEO_ENCODE_READ", "ENCODE_R", "VER"],
    ["VIDEO_ENCODE_WRITE", "ENCODE_W", "VEW"],
];

/// The same for the start of a layout that belongs to one kind of queue, which at last is left out.
const SHORT_QUEUES: [[&str; 4]; 2] =
    [["DIRECT_QUEUE_", "DIRECT_", "DQ_", ""], ["COMPUTE_QUEUE_", "COMPUTE_", "CQ_", ""]];

/// Shortens every state name in `label` alike, until it fits.
pub(super) fn fitted(label: &str, width: i32) -> String {
    let shortened = |level: usize| {
        let shorten = |piece: &str| {
            let queue = SHORT_QUEUES.iter().find(|names| piece.starts_with(names[0])).unwrap_or(&[""; 4]);
            let piece = &piece[queue[0].len()..];
            let name = piece.trim_end_matches(['|', ' ', ',']);
            let short = match SHORT_NAMES.iter().find(|names| names[0] == name) {
                Some(names) => names[level.min(2)],
                None if name.starts_with("PRESERVE_") => [name, "PRESERVE", "P"][level.min(2)],
                None => name,
            };
            [queue[level], short, &piece[name.len()..]].concat()
        };
        label.split_inclusive(['|', ' ']).map(shorten).collect::<String>()
    };
    let fitting = (0..3).map(shortened).find(|label| Font::Mono.width_of(label) <= width);
    fitting.unwrap_or_else(|| Font::Mono.fit(&shortened(3), width))
}
