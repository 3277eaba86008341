//! The compact form of the playground, which an embed shows.

use super::coach::Coach;
use super::problems::Problems;
use super::story::Story;
use super::timeline::TimelineView;
use super::transport::Transport;
use crate::figure::View;
use crate::web::compression::CompressionPane;
use crate::web::editor::{Editor, Listing};
use crate::web::gds::GdsPane;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct FigureProps {
    pub session: SessionHandle,
    pub view: View,
    pub editable: bool,
    /// Whether fixes are offered.
    pub assist: bool,
    #[prop_or_default]
    pub lines: Option<AttrValue>,
    #[prop_or_default]
    pub lanes: Option<AttrValue>,
}

#[component]
pub fn Figure(FigureProps { session, view, editable, assist, lines, lanes }: &FigureProps) -> Html {
    // The editor is fetched only once the reader starts to edit.
    let is_editing = use_state(|| false);
    let setter = is_editing.setter();
    let edit = act(session, move |offset| {
        setter.set(true);
        Action::MoveCursor(offset)
    });
    let (session, assist, step_end) = (session.clone(), *assist, session.step_span().unwrap_or_default().end);
    html! {
        <div class="figure">
            <div class="figure-source" part="source">
                if *editable && *is_editing {
                    <Editor session={session.clone()} {assist} takes_focus=true />
                } else {
                    <Listing session={session.clone()} lines={lines.clone()} onpick={editable.then(|| edit.clone())} />
                    if *editable { <Button label={session.words(&INTERFACE).text("playground/edit")} icon={Icon::Edit} small=true class="figure-edit" onclick={edit.reform(move |()| step_end)} /> }
                }
            </div>
            <Coach session={session.clone()} />
            if session.step_count() > 0 {
                <Transport session={session.clone()} />
                { match view {
                    View::Timeline => html! { <TimelineView session={session.clone()} lanes={lanes.clone()} /> },
                    View::Compression => html! { <div class="figure-pane"><CompressionPane session={session.clone()} {assist} /></div> },
                    View::Gds => html! { <div class="figure-pane"><GdsPane session={session.clone()} {assist} /></div> },
                } }
                <Story session={session.clone()} />
            }
            <Problems {session} {assist} compact=true />
        </div>
    }
}
