use yew::prelude::*;

use super::{Icon, Tone, aria};
use crate::d3d12::Choice;
use crate::finding::{Basis, Severity, Source};
use crate::web::words::{INTERFACE, use_words};

#[derive(PartialEq, Properties)]
pub struct BadgeProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub tone: Tone,
    #[prop_or_default]
    pub icon: Option<Icon>,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
}

/// A short verdict or status.
#[component]
pub fn Badge(props: &BadgeProps) -> Html {
    html! {
        <span class={classes!("badge", props.tone.class(), props.class.clone())} title={props.title.clone()}>
            { props.icon.map(Icon::html) }
            { &props.label }
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct ChipProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub tone: Tone,
    /// Makes it a button.
    #[prop_or_default]
    pub onclick: Option<Callback<()>>,
    /// Makes the button a toggle.
    #[prop_or_default]
    pub pressed: Option<bool>,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    /// Follows the label: a mark, or text for screen readers.
    #[prop_or_default]
    pub children: Html,
}

/// The name of a state, flag or other constant.
#[component]
pub fn Chip(props: &ChipProps) -> Html {
    let is_button = props.onclick.is_some();
    html! {
        <@{if is_button { "button" } else { "span" }}
            type={is_button.then_some("button")}
            class={classes!("chip", props.tone.class())}
            title={props.title.clone()}
            aria-pressed={props.pressed.map(aria)}
            onclick={props.onclick.as_ref().map(|onclick| onclick.reform(|_: MouseEvent| ()))}
        >
            { &props.label }
            { props.children.clone() }
        </@>
    }
}

#[derive(PartialEq, Properties)]
pub struct SeverityBadgeProps {
    pub severity: Severity,
}

#[component]
pub fn SeverityBadge(props: &SeverityBadgeProps) -> Html {
    let words = use_words(&INTERFACE);
    let tone = Tone::of_severity(props.severity);
    html! { <Badge label={words.name("severity/", props.severity)} {tone} icon={Icon::of_tone(tone)} class="capitalised" /> }
}

#[derive(PartialEq, Properties)]
pub struct BasisBadgeProps {
    pub basis: Basis,
}

/// How well a rule is known. An assumption has a broken outline.
#[component]
pub fn BasisBadge(props: &BasisBadgeProps) -> Html {
    let words = use_words(&INTERFACE);
    let (icon, title) = match props.basis {
        Basis::Documented => (Icon::Book, words.text("ui/documented")),
        Basis::Observed => (Icon::Eye, words.text("ui/observed")),
        Basis::Assumed => (Icon::Help, words.text("ui/assumed")),
    };
    html! { <Badge label={words.name("basis/", props.basis)} {icon} {title} class={classes!("basis", "capitalised", props.basis.name())} /> }
}

#[derive(PartialEq, Properties)]
pub struct SourceLinkProps {
    pub basis: Basis,
    pub source: &'static Source,
}

/// The page behind a rule, by its title. Nothing where there is no page.
#[component]
pub fn SourceLink(props: &SourceLinkProps) -> Html {
    let words = use_words(&INTERFACE);
    match (words.source_title(props.basis, props.source), props.source.url()) {
        (Some(title), Some(href)) => {
            html! { <a {href} target="_blank" rel="noreferrer">{ title }{ " " }{ Icon::External.html() }</a> }
        }
        (Some(title), None) => html! { <span>{ title }</span> },
        (None, _) => Html::default(),
    }
}
