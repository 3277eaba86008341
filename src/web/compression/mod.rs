//! The compression pictures, with the switches and costs beside them.

mod canvas;
mod chooser;
mod ledger;
mod pictures;

use std::rc::Rc;

use yew::prelude::*;

use super::prose::prose;
use super::session::SessionHandle;
use super::ui::{Badge, BasisBadge, Icon, Tone};
use crate::finding::Basis;
use crate::wording::compression::PICTURES;
use ledger::Ledger;
use pictures::Pictures;

#[derive(PartialEq, Properties)]
pub struct CompressionPaneProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
}

/// Equal only to itself, so that no render compares contents.
struct Shared<T>(Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[component]
pub fn CompressionPane(CompressionPaneProps { session, assist }: &CompressionPaneProps) -> Html {
    let shown = (session.revision(), session.step(), session.last_step(), session.pictured());
    let sheet = use_memo(shown, |_| session.sheet().map(|sheet| Shared(Rc::new(sheet))));
    let replays = use_state(|| 0u32);
    let Some(sheet) = Option::clone(&sheet) else {
        return html! { <p class="muted">{ prose(&PICTURES.sentence("nothing", &[]), None) }</p> };
    };
    let (setter, count) = (replays.setter(), *replays);
    let onreplay = Callback::from(move |()| setter.set(count + 1));
    let (tone, verdict) = sheet.0.verdict;
    let icon = if tone == Tone::Xbox { Icon::Success } else { Icon::of_tone(tone) };
    html! {
        <div class="compression">
            <div class="compression-main">
                <div class="row compression-head">
                    { chooser::chooser(session, sheet.0.focus) }
                    <span class="muted">{ sheet.0.facts.clone() }</span>
                    <span class="row compression-verdict">
                        <span role="status"><Badge label={verdict} {tone} {icon} /></span>
                        <BasisBadge basis={Basis::Assumed} />
                    </span>
                </div>
                <Pictures session={session.clone()} sheet={sheet.clone()} replays={count} />
            </div>
            <Ledger session={session.clone()} {sheet} assist={*assist} {onreplay} />
        </div>
    }
}
