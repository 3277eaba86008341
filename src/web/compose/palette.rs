//! The chips, in their groups, and a line about the one that is pointed at.

use super::{PartProps, tone_of};
use crate::compose::{Group, Offer};
use crate::d3d12::Constant;
use crate::web::prelude::*;
use crate::wording::Wording;
use crate::wording::constants::describe;

#[component]
pub(super) fn Palette(props: &PartProps) -> Html {
    let words = use_words(&INTERFACE);
    let pointed = use_state_eq(|| None::<&'static Constant>);
    let groups = use_memo(props.composition.clone(), |composition| composition.groups());
    let point = Callback::from({
        let pointed = pointed.setter();
        move |constant| pointed.set(constant)
    });
    let chip = |offer: &Offer| {
        let constant = offer.constant;
        let tone = if offer.is_at_fault { Tone::Fault } else { tone_of(offer.meaning) };
        let mark = match &offer.caution {
            _ if offer.is_at_fault => mark(Tone::Fault, Icon::Error, words.text("compose/part-of-problem").into()),
            Some((severity, why)) => mark(
                Tone::of_severity(*severity),
                Icon::Warning,
                words.plain("compose/if-clicked", &[("why", &why.plain())]),
            ),
            None => Html::default(),
        };
        html! {
            <span key={constant.name.as_str()}
                onmouseover={point.reform(move |_| Some(constant))} onfocusin={point.reform(move |_| Some(constant))}>
                <Chip label={constant.name.as_str()} {tone} pressed={offer.is_set} onclick={props.to(offer.clicked.clone())}>
                    <span class="compose-mark">{ mark }</span>
                </Chip>
            </span>
        }
    };
    let group = |group: &Group| {
        html! {
            <div key={group.title} class="compose-group" role="group" aria-label={group.title}>
                <p><strong>{ group.title }</strong><small>{ group.caption }</small></p>
                <div class="compose-chips">{ for group.offers.iter().map(chip) }</div>
            </div>
        }
    };
    let offer = groups.iter().flat_map(|group| &group.offers).find(|offer| Some(offer.constant) == *pointed);
    html! {
        <div class="compose-palette" onmouseleave={point.reform(|_| None)} onfocusout={point.reform(|_| None)}>
            for each in groups.iter() { { group(each) } }
            <div class={classes!("compose-hint", offer.map(|_| "pointing"))}>{ offer.map_or_else(|| legend(words, &groups), |offer| hint(words, offer)) }</div>
        </div>
    }
}

fn mark(tone: Tone, icon: Icon, label: String) -> Html {
    html! { <span class={tone.class()}>{ icon.html() }<span class="visually-hidden">{ [". ", &label].concat() }</span></span> }
}

fn legend(words: Wording<'_>, groups: &[Group]) -> Html {
    if groups.iter().flat_map(|group| &group.offers).all(|offer| offer.caution.is_none()) {
        return words.text("compose/chip-hint").into();
    }
    caution(Tone::Fault, words.text("compose/marked-chip").into())
}

fn hint(words: Wording<'_>, offer: &Offer) -> Html {
    let warning = offer.caution.as_ref().map(|(severity, why)| {
        let key = if offer.is_set { "compose/if-removed" } else { "compose/if-added" };
        caution(Tone::of_severity(*severity), prose(&words.compound(key, &[], &[("why", why.clone())]), None))
    });
    html! {
        <>
            { warning }
            <p><code class="term">{ offer.constant.name.as_str() }</code>{ " " }{ prose(&describe(offer.constant, words.locale), None) }</p>
        </>
    }
}

fn caution(tone: Tone, text: Html) -> Html {
    html! { <p class={classes!("compose-caution", tone.class())}>{ Icon::Warning.html() }<span>{ text }</span></p> }
}
