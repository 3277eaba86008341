//! The chips, in their groups, and a line about the one that is pointed at.

use super::{PartProps, tone_of};
use crate::compose::{Composition, Group, Offer};
use crate::d3d12::Constant;
use crate::web::prelude::*;
use crate::wording::Wording;
use crate::wording::constants::describe;

#[component]
pub(super) fn Palette(props: &PartProps) -> Html {
    html! { <Chips<Composition> groups={props.composition.groups()} onchange={props.onchange.clone()} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct ChipsProps<T: PartialEq> {
    pub groups: Vec<Group<T>>,
    pub onchange: Callback<T>,
}

#[component]
pub(super) fn Chips<T: Clone + PartialEq + 'static>(ChipsProps { groups, onchange }: &ChipsProps<T>) -> Html {
    let words = use_words(&INTERFACE);
    let pointed = use_state_eq(|| None::<&'static Constant>);
    let point = Callback::from({
        let pointed = pointed.setter();
        move |constant| pointed.set(constant)
    });
    let chip = |offer: &Offer<T>, prefix: &str| {
        let (constant, clicked) = (offer.constant, offer.clicked.clone());
        let label = constant.name.strip_prefix(prefix).unwrap_or(&constant.name);
        let tone = if offer.is_at_fault { Tone::Fault } else { tone_of(offer.meaning) };
        let mark = match &offer.caution {
            _ if offer.is_at_fault => mark(Tone::Fault, Icon::Error, words.text("compose/part-of-problem").into()),
            _ if offer.is_remedy => mark(Tone::Accent, Icon::Success, words.text("compose/would-fix").into()),
            Some((severity, why)) => mark(
                Tone::of_severity(*severity),
                Icon::Warning,
                words.plain("compose/if-clicked", &[("why", &why.plain())]),
            ),
            None => Html::default(),
        };
        html! {
            <span key={constant.name.as_str()} class={(offer.caution.is_some() && !offer.is_at_fault).then_some("cautioned")}
                onmouseover={point.reform(move |_| Some(constant))} onfocusin={point.reform(move |_| Some(constant))}>
                <Chip {label} {tone} pressed={offer.is_set} onclick={onchange.reform(move |()| clicked.clone())}>
                    <span class="compose-mark">{ mark }</span>
                </Chip>
            </span>
        }
    };
    let group = |group: &Group<T>| {
        html! {
            <div key={group.title} class="compose-group" role="group" aria-label={group.title}>
                <p><strong>{ group.title }</strong><small>{ group.caption }</small></p>
                <div class="compose-chips">{ for group.offers.iter().map(|offer| chip(offer, group.prefix)) }</div>
            </div>
        }
    };
    let offer = groups.iter().flat_map(|group| &group.offers).find(|offer| Some(offer.constant) == *pointed);
    html! {
        <div class="compose-palette" onmouseleave={point.reform(|_| None)} onfocusout={point.reform(|_| None)}>
            for each in groups.iter() { { group(each) } }
            <div class={classes!("compose-hint", offer.map(|_| "pointing"))}>{ offer.map_or_else(|| legend(words, groups), |offer| hint(words, offer)) }</div>
        </div>
    }
}

fn mark(tone: Tone, icon: Icon, label: String) -> Html {
    html! { <span class={tone.class()}>{ icon.html() }<span class="visually-hidden">{ [". ", &label].concat() }</span></span> }
}

fn legend<T>(words: Wording<'_>, groups: &[Group<T>]) -> Html {
    if groups.iter().flat_map(|group| &group.offers).any(|offer| offer.is_remedy && !offer.is_at_fault) {
        return note(Tone::Accent, Icon::Success, words.text("compose/ticked-chip").into());
    }
    if groups.iter().flat_map(|group| &group.offers).all(|offer| offer.caution.is_none()) {
        return words.text("compose/chip-hint").into();
    }
    note(Tone::Fault, Icon::Warning, words.text("compose/marked-chip").into())
}

fn hint<T>(words: Wording<'_>, offer: &Offer<T>) -> Html {
    let warning = offer.caution.as_ref().map(|(severity, why)| {
        let key = if offer.is_set { "compose/if-removed" } else { "compose/if-added" };
        note(
            Tone::of_severity(*severity),
            Icon::Warning,
            prose(&words.compound(key, &[], &[("why", why.clone())]), None),
        )
    });
    html! {
        <>
            { warning }
            <p><code class="term">{ offer.constant.name.as_str() }</code>{ " " }{ prose(&describe(offer.constant, words.locale), None) }</p>
        </>
    }
}

fn note(tone: Tone, icon: Icon, text: Html) -> Html {
    html! { <p class={classes!("compose-caution", tone.class())}>{ icon.html() }<span>{ text }</span></p> }
}
