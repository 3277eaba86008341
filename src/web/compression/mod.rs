//! The compression pictures, with the switches and costs beside them.

mod canvas;
mod chooser;
mod ledger;
mod pictures;

use std::rc::Rc;

use crate::finding::Basis;
use crate::web::prelude::*;
use crate::wording::compression::PICTURES;
use ledger::Ledger;
use pictures::Pictures;

#[component]
pub fn CompressionPane(PaneProps { session, assist }: &PaneProps) -> Html {
    let shown = (session.revision(), session.step(), session.last_step(), session.pictured());
    let sheet = use_memo(shown, |_| session.sheet().map(|sheet| Shared(Rc::new(sheet))));
    let (replays, set_replays) = use_value(0);
    let Some(sheet) = Option::clone(&sheet) else {
        return html! { <p class="muted">{ prose(&session.words(&PICTURES).sentence("nothing", &[]), None) }</p> };
    };
    let onreplay = set_replays.reform(move |()| replays + 1);
    let (tone, verdict) = sheet.verdict;
    let icon = if tone == Tone::Xbox { Icon::Success } else { Icon::of_tone(tone) };
    html! {
        <div class="compression">
            <div class="compression-main">
                <div class="row compression-head">
                    { chooser::chooser(session, &sheet) }
                    <span class="muted">{ sheet.facts.clone() }</span>
                    <span class="row compression-verdict">
                        <span role="status"><Badge label={verdict} {tone} {icon} /></span>
                        <BasisBadge basis={Basis::Assumed} />
                    </span>
                </div>
                <Pictures session={session.clone()} sheet={sheet.clone()} {replays} />
            </div>
            <Ledger session={session.clone()} {sheet} assist={*assist} {onreplay} />
        </div>
    }
}
