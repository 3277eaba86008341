//! Which columns are in view, and the gestures that change that.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::figure::Link;
use crate::figure::timeline::{Framing, Timeline};
use crate::web::prelude::*;
use crate::web::session::Cameras;

/// A pointer that moves less than this is a click.
const DRAG_THRESHOLD: i32 = 5;
const WHEEL_PER_ZOOM: i32 = 60;

#[derive(Default)]
pub(super) struct Camera {
    cameras: Rc<Cameras>,
    was_dragged: bool,
    /// The step that a click went to. It is in view already, and must not move from under the pointer.
    clicked: Option<u32>,
    column_width: i32,
    /// The step, width and column width that the camera last caught up with.
    followed: Option<(u32, i32, i32)>,
    pointer_x: i32,
    /// Movement that has not yet added up to a column, or to a step of zoom.
    spare_pan: i32,
    spare_zoom: i32,
}

impl Camera {
    pub fn new(cameras: Rc<Cameras>) -> Self {
        Self { cameras, ..Self::default() }
    }

    /// The width of a column and the first in view. It follows the step, but stays where the user pans it.
    pub fn frame(&mut self, timeline: &Timeline, width: i32, step: u32) -> (i32, u32) {
        let Framing { mut zoom, mut first_column } = self.cameras.framing.get();
        if width == 0 {
            return (1, first_column);
        }
        while zoom != 0 && timeline.column_width(width, zoom) == timeline.column_width(width, zoom - zoom.signum()) {
            zoom -= zoom.signum();
        }
        self.column_width = timeline.column_width(width, zoom);
        self.clicked = self.clicked.filter(|&clicked| clicked == step);
        let visible = timeline.visible_columns(width, self.column_width);
        let last = self.followed.replace((step, width, self.column_width));
        let is_same_scale = last.is_some_and(|last| (last.1, last.2) == (width, self.column_width));
        if last != self.followed && !(is_same_scale && self.was_clicked(step)) {
            first_column = timeline.first_column_showing(step, first_column, visible);
        }
        first_column = first_column.min(timeline.column_count().saturating_sub(visible));
        self.cameras.framing.set(Framing { zoom, first_column });
        (self.column_width, first_column)
    }

    /// False if the click only ends a drag.
    pub fn click(&mut self, link: Link) -> bool {
        if let Link::Step(step) | Link::State(_, step) = link {
            self.clicked = Some(step);
        }
        !self.was_dragged
    }

    pub fn was_clicked(&self, step: u32) -> bool {
        self.clicked == Some(step)
    }

    pub fn zoom_by(&mut self, steps: i32) {
        self.cameras.framing.update(|framing| Framing { zoom: framing.zoom + steps, ..framing });
    }

    fn pan(&mut self, pixels: i32) {
        self.spare_pan += pixels;
        let columns = self.spare_pan / self.column_width.max(1);
        self.cameras
            .framing
            .update(|framing| Framing { first_column: framing.first_column.saturating_add_signed(columns), ..framing });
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
