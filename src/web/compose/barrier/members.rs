//! The values of the barrier, before and after. The chips change the one that is chosen here.

use web_sys::Element;

use crate::compose::{ComposedBarrier, Meaning, Member};
use crate::d3d12::{BarrierValue, Side};
use crate::web::browser::move_focus;
use crate::web::compose::tone_of;
use crate::web::compose::verdict::look;
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct MembersProps {
    pub barrier: ComposedBarrier,
    pub chosen: Member,
    pub onchoose: Callback<Member>,
}

#[component]
pub(super) fn Members(MembersProps { barrier, chosen, onchoose }: &MembersProps) -> Html {
    let (group, words, faulty) = (use_node_ref(), barrier.words(), barrier.faulty_member());
    let (node, members, choose) = (group.clone(), barrier.members(), onchoose.clone());
    let onkeydown = move |event| {
        if let Some(index) = node.cast::<Element>().and_then(|group| move_focus(&event, &group, "button")) {
            choose.emit(members[index]);
        }
    };
    let (tone, icon) = look(barrier.verdict().standing);
    let cell = |(member, name, _): (Member, String, BarrierValue)| {
        let ((parts, rest), is_faulty) = (barrier.parts(member), faulty == Some(member));
        html! {
            <>
                if member.side == Side::Before {
                    <span class="barrier-row-name" aria-hidden="true">{ site().name("compose/enum-", member.family) }</span>
                } else {
                    { Icon::ArrowRight.html() }
                }
                <button type="button" role="radio" class={classes!("barrier-member", is_faulty.then(|| classes!("faulty", tone.class())))}
                    aria-checked={aria(member == *chosen)} tabindex={if member == *chosen { "0" } else { "-1" }}
                    onclick={onchoose.reform(move |_| member)}>
                    <span class="visually-hidden">{ name }{ ": " }</span>
                    for (constant, meaning) in parts { <Chip label={constant.name.as_str()} title={constant.name.as_str()} tone={tone_here(meaning)} /> }
                    if rest != 0 { <Chip label={format!("{rest:#X}")} tone={Tone::Fault} /> }
                    if is_faulty { { icon.html() }<span class="visually-hidden">{ words.text("tab/at-fault") }</span> }
                </button>
            </>
        }
    };
    html! {
        <div class="barrier-members" role="radiogroup" aria-label={words.text("tab/members")} ref={group} {onkeydown}>
            <span class="eyebrow barrier-before" aria-hidden="true">{ words.text("tab/before") }</span>
            <span class="eyebrow barrier-after" aria-hidden="true">{ words.text("tab/after") }</span>
            { for barrier.named_values().into_iter().map(cell) }
        </div>
    }
}

/// The accent marks the chosen value here, so a scope does not have it.
fn tone_here(meaning: Meaning) -> Tone {
    if meaning == Meaning::Option { Tone::Common } else { tone_of(meaning) }
}
