//! The bits of the value, each a switch.

use web_sys::Element;

use super::{PartProps, tone_of};
use crate::compose::Bit;
use crate::web::browser::move_focus;
use crate::web::prelude::*;

#[component]
pub(super) fn Ruler(props: &PartProps) -> Html {
    let words = use_words(&INTERFACE);
    let pointed = use_state_eq(|| None);
    let group = use_node_ref();
    let bits = use_memo(props.composition.clone(), |composition| composition.bits());
    let node = group.clone();
    let onkeydown = move |event| _ = node.cast::<Element>().map(|group| move_focus(&event, &group, "button"));
    let point = Callback::from({
        let pointed = pointed.setter();
        move |index| pointed.set(index)
    });

    let is_pointed = |bit: &&Bit| Some(bit.index) == *pointed;
    let told = bits.iter().find(is_pointed).or_else(|| bits.iter().find(|bit| bit.is_set && bit.is_shared));
    // The ruler is one stop for the Tab key, and arrows move within it.
    let stop = bits.iter().find(is_pointed).map_or(0, |bit| bit.index);
    let cell = |bit: &Bit| {
        let index = bit.index;
        let tone = bit.meaning.map_or(if bit.is_set { Tone::Fault } else { Tone::Neutral }, tone_of);
        let (onclick, composition) = (props.onchange.clone(), props.composition.clone());
        html! {
            <button type="button" class={classes!("compose-bit", tone.class(), bit.meaning.is_none().then_some("unused"))}
                aria-pressed={aria(bit.is_set)} tabindex={if index == stop { "0" } else { "-1" }}
                onclick={move |_| onclick.emit(composition.with_bit_flipped(index))}
                onfocus={point.reform(move |_| Some(index))} onmouseover={point.reform(move |_| Some(index))}>
                <span class="visually-hidden">{ bit.story.plain() }</span>
                <small aria-hidden="true">{ index.to_string() }</small>
                <b aria-hidden="true">{ if bit.is_set { "1" } else { "0" } }</b>
                <small aria-hidden="true" class={bit.is_shared.then_some("shared")}>{ bit.initials.clone() }</small>
            </button>
        }
    };
    if bits.is_empty() {
        return Html::default();
    }
    html! {
        <div class="compose-ruler" onmouseleave={point.reform(|_| None)} onfocusout={point.reform(|_| None)}>
            <div class="compose-bits" role="toolbar" aria-label={words.text("compose/bits")} ref={group} {onkeydown}>
                for byte in bits.chunks(8) { <div key={byte[0].index} class="compose-byte">{ for byte.iter().map(cell) }</div> }
            </div>
            <p class="compose-bit-story">
                { told.map_or_else(|| words.text("compose/bit-hint").into(), |bit| prose(&bit.story, None)) }
            </p>
        </div>
    }
}
