//! The tab for a whole enhanced barrier.

mod code;
mod members;
mod uses;

use code::BarrierCode;
use members::Members;
use uses::Uses;

use super::facts::fact_list;
use super::palette::Chips;
use super::verdict::{Judgement, look};
use crate::compose::{COMPOSE, ComposedBarrier, Member};
use crate::d3d12::{BarrierType, Choice, Family, QueueKind, Side};
use crate::web::prelude::*;

const TYPES: [(BarrierType, &str); 3] =
    [(BarrierType::Texture, "tab/texture"), (BarrierType::Buffer, "tab/buffer"), (BarrierType::Global, "tab/global")];

#[derive(Clone, PartialEq, Properties)]
pub(super) struct BarrierProps {
    pub barrier: ComposedBarrier,
    pub onchange: Callback<ComposedBarrier>,
}

#[component]
pub(super) fn BarrierTab(props: &BarrierProps) -> Html {
    let (barrier, onchange) = (props.barrier, &props.onchange);
    let (chosen, onchoose) =
        use_value(barrier.faulty_member().unwrap_or(Member { family: Family::Sync, side: Side::After }));
    let member = if barrier.value(chosen).is_some() { chosen } else { Member { family: Family::Access, ..chosen } };
    let name = barrier.value(member).map(|value| value.member(member.side)).unwrap_or_default();
    let (words, facts, verdict) = (barrier.words(), barrier.facts(), barrier.verdict());
    let (tone, icon) = look(verdict.standing);
    html! {
        <div class="compose-grid barrier-grid">
            <Uses ..props.clone() />
            <Card class="barrier-editor">
                { settings(props) }
                <Members {barrier} chosen={member} {onchoose} />
            </Card>
            <Card class="barrier-choices">
                <div role="group" aria-label={name.clone()}>
                    <p class="barrier-choices-title">
                        <strong class="mono">{ name.clone() }</strong>
                        <span class="muted">{ words.text(&["asks/", member.family.name(), "/", &member.side.name().to_ascii_lowercase()].concat()) }</span>
                        <Badge label={COMPOSE.of(barrier.locale).name("standing/", verdict.standing)} {tone} {icon} />
                    </p>
                    <Chips<ComposedBarrier> groups={barrier.groups(member)} {onchange} />
                </div>
            </Card>
            <div class="barrier-results stack">
                <Judgement<ComposedBarrier> verdict={verdict.clone()} repairs={barrier.repairs()} {onchange} />
                if !facts.is_empty() { <Card title={words.text("tab/effects")} class="barrier-effects">{ fact_list(&facts) }</Card> }
            </div>
            <BarrierCode ..props.clone() />
        </div>
    }
}

fn settings(BarrierProps { barrier, onchange }: &BarrierProps) -> Html {
    let (barrier, words) = (*barrier, barrier.words());
    html! {
        <div class="barrier-settings">
            <Segmented label={words.text("tab/type")} hide_label=true options={labels(TYPES.map(|kind| words.text(kind.1)))}
                selected={TYPES.iter().position(|kind| kind.0 == barrier.values.kind).unwrap_or(0)}
                onselect={onchange.reform(move |index: usize| barrier.with_type(TYPES[index].0))} />
            <Select label={words.text("tab/queue")} hide_label=true selected={barrier.queue as usize}
                options={labels(QueueKind::ALL.iter().map(|&queue| words.name("queue-name/", queue)))}
                onselect={onchange.reform(move |index: usize| ComposedBarrier { queue: QueueKind::ALL[index], ..barrier })} />
            if barrier.is_texture() {
                <Switch label={words.text("tab/simultaneous")} checked={barrier.is_simultaneous}
                    onchange={onchange.reform(move |is_on| barrier.with_simultaneous_access(is_on))} />
                <Switch label={words.text("tab/discard")} checked={barrier.values.discards}
                    onchange={onchange.reform(move |is_on| barrier.with_discard(is_on))} />
            }
        </div>
    }
}
