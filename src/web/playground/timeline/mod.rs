//! The timeline on the page: zoom, pan, and what a click means. The layout is in `figure::timeline`.

mod camera;
mod table;

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::Picture;
use crate::figure::timeline::{LANE_HEIGHT, Options, Timeline, Viewport};
use crate::figure::{Drawing, Link};
use crate::finding::Subject;
use crate::web::session::{Action, SessionHandle};
use crate::web::ui::{Button, ButtonKind, Icon, use_width};
use camera::{Camera, use_gestures};

/// So much of the lanes is drawn beyond the scrolled position, in steps of this size.
const BAND: i32 = 600;

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub session: SessionHandle,
    #[prop_or_default]
    pub lanes: Option<AttrValue>,
}

fn toggle<T: PartialEq>(items: &mut Vec<T>, item: T) {
    match items.iter().position(|known| *known == item) {
        Some(index) => drop(items.remove(index)),
        None => items.push(item),
    }
}

#[component]
pub fn TimelineView(TimelineProps { session, lanes }: &TimelineProps) -> Html {
    let (scroller, options, is_table) = (use_node_ref(), use_state(Options::default), use_state(|| false));
    let width = use_width(&scroller) as i32;
    let scrolled = use_state_eq(|| 0);
    let wanted = Options { only: lanes.as_deref().map(Into::into), ..(*options).clone() };
    let timeline = use_memo((session.revision(), wanted, session.last_step()), |(_, options, last)| {
        Timeline::new(&session.analysis, options, *last)
    });

    let (camera, redraw) = (use_mut_ref(Camera::default), use_force_update());
    let (column_width, first_column) = camera.borrow_mut().frame(&timeline, width, session.step);
    let gestures = use_gestures(&scroller, &camera, &redraw);
    let (node, lane) = (scroller.clone(), timeline.lane_of_step(&session.analysis, session.step));
    use_effect_with((session.step, lane, width > 0), move |_| scroll_to_lane(&node, lane));

    let rows = *scrolled - BAND / 2..*scrolled + 3 * BAND;
    let viewport = Viewport { width, column_width, first_column, rows, step: session.step, selected: session.subject };
    let (current, choices, dragged) = (session.clone(), options.clone(), camera.clone());
    let onlink = Callback::from(move |link| {
        let mut next = (*choices).clone();
        match link {
            _ if dragged.borrow().was_dragged => return,
            Link::Step(step) => return current.dispatch(Action::GoTo(step)),
            Link::State(subject, step) => return inspect(&current, subject, step),
            Link::Lane(subject) => toggle(&mut next.toggled, subject),
            Link::Pass(pass) => toggle(&mut next.folded, pass),
            Link::Other(_) => return,
        }
        choices.set(next);
    });
    let picture = |class: &'static str, drawing: Drawing| html! { <Picture drawing={Rc::new(drawing)} onlink={onlink.clone()} {class} /> };
    let zoom = |label: &'static str, icon, by: i32| {
        let (camera, redraw) = (camera.clone(), redraw.clone());
        let disabled = *is_table || timeline.column_width(width, camera.borrow().zoom + by) == column_width;
        let onclick = move |()| {
            camera.borrow_mut().zoom_by(by);
            redraw.force_update();
        };
        html! { <Button {label} {icon} icon_only=true small=true kind={ButtonKind::Quiet} {disabled} {onclick} /> }
    };
    let shows_table = *is_table;
    let onscroll =
        move |event: Event| scrolled.set(event.target_unchecked_into::<Element>().scroll_top() / BAND * BAND);
    html! {
        <div class="timeline" part="timeline">
            <div class="timeline-scroller" ref={scroller} role="group" aria-label="Timeline" tabindex="0" {onscroll}
                onpointerdown={gestures.clone()} onpointermove={gestures}>
                if shows_table {
                    { table::steps(session) }
                } else if width > 0 {
                    { picture("timeline-header", timeline.header(&session.analysis, &viewport)) }
                    { picture("timeline-lanes", timeline.lanes(&session.analysis, &viewport)) }
                }
            </div>
            <div class="timeline-footer">
                if width > 0 { { picture("timeline-legend", timeline.legend(width - 100)) } }
                { zoom("Zoom out", Icon::Minus, -1) }
                { zoom("Zoom in", Icon::Plus, 1) }
                <Button label="Show as a table" icon={Icon::Table} icon_only=true small=true kind={ButtonKind::Quiet}
                    pressed={shows_table} onclick={move |()| is_table.set(!shows_table)} />
            </div>
        </div>
    }
}

/// Answers "which line set this?".
fn inspect(session: &SessionHandle, subject: Subject, step: u32) {
    let (scenario, statuses) = (session.scenario(), session.analysis.trace.statuses(subject.resource, step));
    let slots = scenario[subject.resource].shape.slots(subject.subresources);
    let origins = slots
        .flat_map(|slots| statuses.runs(slots))
        .map(|(_, status)| status.split.map_or(status.origin, |split| split.begun));
    if let Some(origin) = origins.max_by_key(|origin| origin.step) {
        session.dispatch(Action::Reveal(origin.span(scenario, subject.resource), Some(step)));
    }
    session.dispatch(Action::Select(Some(subject)));
}

fn scroll_to_lane(scroller: &NodeRef, lane: Option<i32>) {
    let (Some(scroller), Some(top)) = (scroller.cast::<Element>(), lane) else { return };
    let header = scroller.first_element_child().map_or(0, |header| header.client_height());
    let room = scroller.client_height() - header;
    if room > 0 && !(scroller.scroll_top()..=scroller.scroll_top() + room - LANE_HEIGHT).contains(&top) {
        scroller.set_scroll_top(top - room / 3);
    }
}
