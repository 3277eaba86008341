//! Which columns are in view, and the gestures that change that.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::figure::timeline::Timeline;

/// A pointer that moves less than this is a click.
const DRAG_THRESHOLD: i32 = 5;
const WHEEL_PER_ZOOM: i32 = 60;

#[derive(Default)]
pub(super) struct Camera {
    pub zoom: i32,
    pub was_dragged: bool,
    first_column: u32,
    column_width: i32,
    /// The step, width and column width that the camera last caught up with.
    followed: Option<(u32, i32, i32)>,
    pointer_x: i32,
    /// Movement that has not yet added up to a column, or to a step of zoom.
    spare_pan: i32,
    spare_zoom: i32,
}

impl Camera {
    /// The width of a column and the first in view. It follows the step, but stays where the user pans it.
    pub fn frame(&mut self, timeline: &Timeline, width: i32, step: u32) -> (i32, u32) {
        while self.zoom != 0
            && timeline.column_width(width, self.zoom) == timeline.column_width(width, self.zoom - self.zoom.signum())
        {
            self.zoom -= self.zoom.signum();
        }
        self.column_width = timeline.column_width(width, self.zoom);
        let (visible, now) =
            (timeline.visible_columns(width, self.column_width), Some((step, width, self.column_width)));
        if width > 0 && std::mem::replace(&mut self.followed, now) != now {
            self.first_column = timeline.first_column_showing(step, self.first_column, visible);
        }
        self.first_column = self.first_column.min(timeline.column_count().saturating_sub(visible));
        (self.column_width, self.first_column)
    }

    pub fn zoom_by(&mut self, steps: i32) {
        self.zoom += steps;
    }

    fn pan(&mut self, pixels: i32) {
        self.spare_pan += pixels;
        self.first_column = self.first_column.saturating_add_signed(self.spare_pan / self.column_width.max(1));
        self.spare_pan %= self.column_width.max(1);
    }

    /// False if the wheel is left to scroll the lanes.
    fn wheel(&mut self, event: &WheelEvent) -> bool {
        let (across, down) = (event.delta_x() as i32, event.delta_y() as i32);
        if event.ctrl_key() {
            self.spare_zoom -= down.clamp(-WHEEL_PER_ZOOM, WHEEL_PER_ZOOM);
            self.zoom_by(self.spare_zoom / WHEEL_PER_ZOOM);
            self.spare_zoom %= WHEEL_PER_ZOOM;
        } else if across.abs() > down.abs() || event.shift_key() {
            self.pan(across + down);
        } else {
            return false;
        }
        true
    }

    /// False if nothing moved.
    fn pointer(&mut self, event: &PointerEvent) -> bool {
        let moved = self.pointer_x - event.client_x();
        if event.type_() == "pointerdown" {
            (self.pointer_x, self.was_dragged) = (event.client_x(), false);
        } else if event.buttons() == 1 && (self.was_dragged || moved.abs() > DRAG_THRESHOLD) {
            (self.pointer_x, self.was_dragged) = (event.client_x(), true);
            self.pan(moved);
            return true;
        }
        false
    }
}

/// Listens to the wheel, and returns the handler for `pointerdown` and `pointermove`.
#[hook]
pub(super) fn use_gestures(
    node: &NodeRef,
    camera: &Rc<RefCell<Camera>>,
    redraw: &UseForceUpdateHandle,
) -> Callback<PointerEvent> {
    let (wheeled, after_wheel) = (camera.clone(), redraw.clone());
    // Yew's own wheel listener is passive, and could not keep the page from zooming.
    use_effect_with(node.clone(), move |node| {
        let listener = node.cast::<Element>().map(|element| {
            EventListener::new_with_options(
                &element,
                "wheel",
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    if wheeled.borrow_mut().wheel(event.unchecked_ref()) {
                        event.prevent_default();
                        after_wheel.force_update();
                    }
                },
            )
        });
        move || drop(listener)
    });
    let (camera, redraw) = (camera.clone(), redraw.clone());
    Callback::from(move |event| {
        if camera.borrow_mut().pointer(&event) {
            redraw.force_update();
        }
    })
}
