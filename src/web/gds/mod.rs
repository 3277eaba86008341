//! The GDS timing picture: in the playground and embeds, and in small for Compose.

mod controls;
mod readout;
mod stage;

use super::session::LIMITS;
use crate::d3d12::GdsValue;
use crate::document::Document;
use crate::figure::gds::demonstration;
use crate::web::prelude::*;
use crate::wording::gds::PICTURE;
use stage::Stage;

#[component]
pub fn GdsPane(PaneProps { session, assist }: &PaneProps) -> Html {
    let node = use_node_ref();
    let (width, cameras) = (use_width(&node), session.cameras.clone());
    let onstaged = move |shown| *cameras.staging.borrow_mut() = shown;
    html! {
        <div class="gds" ref={node}>
            if session.has_gds_picture() {
                <Stage document={session.document.clone()} {width} {onstaged} onaction={act(session, |action| action)} assist={*assist} />
            } else {
                <p class="muted">{ session.words(&PICTURE).text(if session.is_asking() { "note/hidden" } else { "note/empty" }) }</p>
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
    let words = use_words(&PICTURE);
    let node = use_node_ref();
    let width = use_width(&node);
    let shown = use_memo((props.value, words.locale), |&(value, locale)| {
        let (text, caption) = demonstration(value)?;
        let mut document = Document::open(text, LIMITS, locale);
        document.apply(Action::GoTo(3));
        Some((document, caption))
    });
    html! {
        <div class="gds" ref={node}>
            if let Some((document, caption)) = &*shown {
                <Stage document={document.clone()} {width} caption={words.text(caption)} />
            } else {
                <p class="muted">{ words.text("preview/none") }</p>
            }
        </div>
    }
}
