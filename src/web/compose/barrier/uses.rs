//! Two uses to fill the barrier from, and what they need.

use super::BarrierProps;
use crate::compose::{QueuedUse, UseKind};
use crate::d3d12::{Choice, Side};
use crate::web::prelude::*;

#[component]
pub(super) fn Uses(BarrierProps { barrier, onchange }: &BarrierProps) -> Html {
    let (barrier, words) = (*barrier, barrier.words());
    let choice = |side: Side, [label, queue_label]: [&str; 2]| {
        let QueuedUse { kind, queue } = barrier.uses[side as usize];
        let choose = onchange.reform(move |used| barrier.with_use(side, used));
        html! {
            <div class="barrier-use">
                <Select label={words.text(label)} selected={kind as usize}
                    options={labels(UseKind::ALL.iter().map(|&kind| words.name("used/", kind)))}
                    onselect={choose.reform(move |index: usize| QueuedUse::new(UseKind::ALL[index], queue))} />
                <Select label={words.text(queue_label)} hide_label=true
                    selected={kind.queues().iter().position(|&each| each == queue).unwrap_or(0)}
                    options={labels(kind.queues().iter().map(|&queue| words.name("queue-name/", queue)))}
                    onselect={choose.reform(move |index: usize| QueuedUse::new(kind, kind.queues()[index]))} />
            </div>
        }
    };
    let (is_filled, (severity, outcome)) = (barrier.is_filled(), barrier.outcome());
    let tone = severity.map_or(Tone::Neutral, Tone::of_severity);
    html! {
        <section class="card barrier-uses" aria-label={words.text("tab/uses")}>
            { choice(Side::Before, ["tab/first", "tab/first-queue"]) }
            { choice(Side::After, ["tab/then", "tab/then-queue"]) }
            <Button label={words.text("tab/fill")} icon={Icon::Fix} disabled={is_filled} onclick={onchange.reform(move |()| barrier.filled())} />
            <p class={classes!("barrier-outcome", tone.class())}>{ Icon::of_tone(tone).html() }<span>{ prose(&outcome, None) }</span></p>
            <Announcer text={if is_filled { outcome.plain() } else { String::new() }} />
        </section>
    }
}
