//! The timeline on the page: zoom, pan, and what a click means. The layout is in `figure::timeline`.

mod camera;
mod controls;
mod table;

use std::rc::Rc;

use web_sys::Element;

use crate::document::TimelinePicture;
use crate::figure::timeline::{LANE_HEIGHT, Viewport};
use crate::figure::{Drawing, Link};
use crate::web::browser::scroll_within;
use crate::web::prelude::*;
use camera::{Camera, use_gestures};

/// So much of the lanes is drawn beyond the scrolled position, in steps of this size.
const BAND: i32 = 600;

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub session: SessionHandle,
    #[prop_or_default]
    pub lanes: Option<AttrValue>,
}

#[component]
pub fn TimelineView(TimelineProps { session, lanes }: &TimelineProps) -> Html {
    let words = session.words(&INTERFACE);
    let (scroller, is_table) = (use_node_ref(), use_state(|| false));
    let width = use_width(&scroller) as i32;
    let (scrolled, keyed_lane) = (use_state_eq(|| 0), use_state_eq(|| None::<usize>));
    let shaping = (session.revision(), session.selection().lanes.clone(), lanes.clone(), session.last_step());
    let timeline = use_memo(shaping, |_| session.timeline(lanes.as_deref()));

    let (camera, redraw) = (use_mut_ref(|| Camera::new(session.cameras.clone())), use_force_update());
    let (column_width, first_column) = camera.borrow_mut().frame(&timeline, width, session.step());
    let gestures = use_gestures(&scroller, &camera, &redraw);
    let lane_of_step = session.lane_of_step(&timeline);
    let (node, shows_table, was_clicked) = (scroller.clone(), *is_table, camera.borrow().was_clicked(session.step()));
    use_effect_with((session.step(), width > 0, shows_table), move |_| {
        let Some(scroller) = node.cast::<Element>() else { return };
        let holds = |selector| scroller.query_selector(selector).ok().flatten();
        if let Some(row) = holds("tr[aria-current]") {
            scroll_within(&scroller, &row);
        } else if let Some(lane) = lane_of_step.filter(|_| !was_clicked && holds(".timeline-body :focus").is_none()) {
            scroll_to_lane(&scroller, lane);
        }
    });

    let rows = *scrolled - BAND / 2..*scrolled + 3 * BAND;
    let viewport = Viewport {
        width,
        column_width,
        first_column,
        rows,
        step: session.step(),
        selected: session.selection().subject,
    };
    let onlink = act(session, Action::Follow);
    let onclick = {
        let (onlink, camera, timeline, viewport) = (onlink.clone(), camera.clone(), timeline.clone(), viewport.clone());
        Callback::from(move |(link, x)| {
            let link = match link {
                Link::State(subject, step) => Link::State(subject, timeline.step_at(&viewport, x).unwrap_or(step)),
                other => other,
            };
            if camera.borrow_mut().click(link) {
                onlink.emit(link);
            }
        })
    };
    let picture = |class: &'static str, drawing: Drawing| html! { <Picture drawing={Rc::new(drawing)} onlink={onclick.clone()} {class} /> };

    let lane_count = timeline.lane_count();
    let lane = keyed_lane.or(lane_of_step).unwrap_or(0).min(lane_count.saturating_sub(1));
    let (setter, node) = (keyed_lane.setter(), scroller.clone());
    let go_to_lane = Callback::from(move |lane| {
        node.cast::<Element>().inspect(|scroller| scroll_to_lane(scroller, lane));
        setter.set(Some(lane));
    });
    let onfocusin = go_to_lane.reform(move |_| lane);
    let onkeydown = move |event| {
        let lane = keyed_lane.map_or(lane, |keyed| keyed.min(lane_count.saturating_sub(1)));
        controls::lane_after(&event, lane, lane_count).into_iter().for_each(|lane| go_to_lane.emit(lane));
    };

    let zoom = |label: &'static str, icon, by: i32| {
        let (camera, redraw) = (camera.clone(), redraw.clone());
        let disabled =
            shows_table || timeline.column_width(width, session.cameras.framing.get().zoom + by) == column_width;
        let onclick = move |()| {
            camera.borrow_mut().zoom_by(by);
            redraw.force_update();
        };
        html! { <Button {label} {icon} icon_only=true small=true kind={ButtonKind::Quiet} {disabled} {onclick} /> }
    };
    let shown = (width > 0 && !shows_table).then(|| session.timeline_picture(&timeline, &viewport, lane));
    let onscroll =
        move |event: Event| scrolled.set(event.target_unchecked_into::<Element>().scroll_top() / BAND * BAND);
    html! {
        <div class="timeline" part="timeline">
            <div class="timeline-scroller" ref={scroller} role="group" aria-label={words.text("timeline/timeline")} tabindex="0" {onscroll}
                onpointerdown={gestures.clone()} onpointermove={gestures}>
                if shows_table {
                    { table::steps(session) }
                } else if let Some(TimelinePicture { header, lanes }) = shown {
                    <div class="timeline-top">
                        { picture("timeline-header", header.0) }
                        { controls::overlay(&header.1, &onlink) }
                    </div>
                    <div class="timeline-body" {onkeydown} {onfocusin}>
                        { picture("timeline-lanes", lanes.0) }
                        { controls::overlay(&lanes.1, &onlink) }
                    </div>
                }
            </div>
            <div class="timeline-footer">
                if width > 0 { { picture("timeline-legend", timeline.legend(width - 100)) } }
                <p class="timeline-keys">{ words.text("timeline/keys") }</p>
                { zoom(words.text("timeline/zoom-out"), Icon::Minus, -1) }
                { zoom(words.text("timeline/zoom-in"), Icon::Plus, 1) }
                <Button label={words.text("timeline/show-as-table")} icon={Icon::Table} icon_only=true small=true kind={ButtonKind::Quiet}
                    pressed={shows_table} onclick={move |()| is_table.set(!shows_table)} />
            </div>
        </div>
    }
}

fn scroll_to_lane(scroller: &Element, lane: usize) {
    let header = scroller.first_element_child().map_or(0, |header| header.client_height());
    let (top, room) = (lane as i32 * LANE_HEIGHT, scroller.client_height() - header);
    if room > 0 && !(scroller.scroll_top()..=scroller.scroll_top() + room - LANE_HEIGHT).contains(&top) {
        scroller.set_scroll_top(top - room / 3);
    }
}
