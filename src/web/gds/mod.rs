//! The GDS timing picture: in the playground and embeds, and in small for Compose.

mod controls;
mod readout;
mod stage;

use std::rc::Rc;

use yew::prelude::*;

use super::session::{Action, LIMITS, SessionHandle, act};
use super::ui::use_width;
use crate::d3d12::GdsValue;
use crate::figure::{self, gds::Focus};
use crate::simulate::analyze;
use crate::wording::gds::PICTURE;
use stage::{Shown, Stage};

#[derive(PartialEq, Properties)]
pub struct GdsPaneProps {
    pub session: SessionHandle,
    /// Whether the operation can be switched, which would give an exercise away.
    pub assist: bool,
}

#[component]
pub fn GdsPane(GdsPaneProps { session, assist }: &GdsPaneProps) -> Html {
    let node = use_node_ref();
    let (width, analysis, step, last_step) = (use_width(&node), &session.analysis, session.step, session.last_step());
    let focus = Focus::new(analysis, step, last_step, None).filter(|_| figure::gds::applies(analysis));
    let staging = session.staging.clone();
    let onstaged = move |shown| *staging.borrow_mut() = shown;
    html! {
        <div class="gds" ref={node}>
            if let Some(focus) = focus {
                <Stage shown={Shown(analysis.clone())} {step} {last_step} {width} {onstaged} onstep={act(session, Action::GoTo)}
                    switch={assist.then(|| controls::operation(session, &focus)).flatten().unwrap_or_default()}
                    footer={controls::assumptions(session)} />
            } else {
                <p class="muted">{ PICTURE.text(if session.open_prediction().is_some() { "note/hidden" } else { "note/empty" }) }</p>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct GdsPreviewProps {
    pub value: GdsValue,
}

/// What one value of the enum does, in a scenario of its own.
#[component]
pub fn GdsPreview(props: &GdsPreviewProps) -> Html {
    let node = use_node_ref();
    let width = use_width(&node);
    let demonstration = use_memo(props.value, |&value| {
        figure::gds::demonstration(value).map(|(text, caption)| (Rc::new(analyze(text, LIMITS)), caption))
    });
    html! {
        <div class="gds" ref={node}>
            if let Some((analysis, caption)) = &*demonstration {
                <Stage shown={Shown(analysis.clone())} step=3 last_step={u32::MAX} {width} is_preview=true
                    switch={html! { <p class="gds-caption">{ PICTURE.text(caption) }</p> }} />
            } else {
                <p class="muted">{ PICTURE.text("preview/none") }</p>
            }
        </div>
    }
}
