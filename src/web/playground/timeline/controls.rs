//! Buttons over the timeline, for the keyboard. They move with the step and the lane, so there are never more than three.

use crate::figure::Link;
use crate::figure::timeline::Control;
use crate::web::prelude::*;

pub(super) fn overlay(controls: &[Control], onlink: &Callback<Link>) -> Html {
    let button = |control: &Control| {
        let (link, [x, y, width, height]) = (control.link, control.area.map(|side| side.to_string()));
        let press = onlink.clone();
        let onkeydown = move |event: KeyboardEvent| {
            if matches!(event.key().as_str(), "Enter" | " ") {
                event.prevent_default();
                press.emit(link);
            }
        };
        html! {
            <rect {x} {y} {width} {height} rx="5" role="button" tabindex="0" aria-label={control.label.clone()}
                aria-expanded={control.is_open.map(aria)} {onkeydown} onclick={onlink.reform(move |_| link)} />
        }
    };
    html! { <svg class="timeline-controls">{ for controls.iter().map(button) }</svg> }
}

/// The lane that an arrow or page key goes to.
pub(super) fn lane_after(event: &KeyboardEvent, lane: usize, count: usize) -> Option<usize> {
    let by = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return None,
        "ArrowUp" => -1,
        "ArrowDown" => 1,
        "PageUp" => -10,
        "PageDown" => 10,
        _ => return None,
    };
    event.prevent_default();
    Some(lane.saturating_add_signed(by).min(count.checked_sub(1)?))
}
