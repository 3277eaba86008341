//! Which fault a message about a layout reports. Recent runtimes check legacy barriers in terms of layouts too.

use super::Message;
use super::state_faults::is_about_copy_queue;

/// The layouts that only an enhanced barrier or an initial layout gives a texture. The legacy states of the same
/// names have `LEGACY_` layouts.
const ENHANCED_ONLY: [&str; 9] = [
    "undefined",
    "shader_resource",
    "copy_",
    "compute_queue_",
    "direct_queue_common",
    "direct_queue_copy_",
    "direct_queue_shader_resource",
    "direct_queue_unordered_access",
    "generic_read",
];

pub fn names_legacy_layout(message: &Message) -> bool {
    message.says("layout_legacy_")
}

/// The topic of a message 1334 that can only come from enhanced barriers.
pub fn enhanced_topic(message: &Message) -> Option<&'static str> {
    (message.id == Some(1334)).then_some(())?;
    let first = message.words.split("d3d12_barrier_layout_").nth(1)?;
    let is_enhanced = message.says("::barrier:") || ENHANCED_ONLY.iter().any(|name| first.starts_with(name));
    if names_legacy_layout(message) || !is_enhanced {
        return None;
    }
    Some(if message.says("simultaneous") {
        "layout-simultaneous"
    } else if message.says("list_type_copy") || (message.says("list_type_") && !message.says("doesnotmatch")) {
        "layout-queue"
    } else if message.says("foruseas") {
        "layout-use"
    } else {
        "layout-before"
    })
}

/// Whether it reports the fault that the model knows as a wrong state.
pub fn is_wrong_state(message: &Message) -> bool {
    match message.id {
        Some(1334) => enhanced_topic(message).is_none() && !is_about_copy_queue(message),
        Some(1358) => names_legacy_layout(message),
        _ => false,
    }
}
