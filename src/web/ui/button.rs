use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{Announcer, Icon, aria};
use crate::web::browser;
use crate::web::words::{INTERFACE, use_words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ButtonKind {
    #[default]
    Plain,
    /// The one main action of a screen or dialog.
    Primary,
    /// Without a border, for toolbars.
    Quiet,
}

impl ButtonKind {
    pub(super) fn classes(self, small: bool, icon_only: bool) -> Classes {
        let kind = match self {
            Self::Plain => None,
            Self::Primary => Some("primary"),
            Self::Quiet => Some("quiet"),
        };
        classes!("button", kind, small.then_some("small"), icon_only.then_some("icon-only"))
    }
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub onclick: Callback<()>,
    /// Makes it a link. Inside an embed, links open a new tab.
    #[prop_or_default]
    pub href: Option<AttrValue>,
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// Shows the label only as a tooltip and to screen readers.
    #[prop_or_default]
    pub icon_only: bool,
    #[prop_or_default]
    pub kind: ButtonKind,
    #[prop_or_default]
    pub small: bool,
    /// It stays focusable, so that the focus is not lost when a click disables it.
    #[prop_or_default]
    pub disabled: bool,
    /// Makes it a toggle.
    #[prop_or_default]
    pub pressed: Option<bool>,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn Button(props: &ButtonProps) -> Html {
    let hidden_label = props.icon_only.then(|| props.label.clone());
    let is_link = props.href.is_some();
    html! {
        <@{if is_link { "a" } else { "button" }}
            type={(!is_link).then_some("button")}
            href={props.href.clone()}
            target={(is_link && !cfg!(feature = "site")).then_some("_blank")}
            class={classes!(props.kind.classes(props.small, props.icon_only), props.class.clone())}
            title={props.title.clone().or(hidden_label.clone())}
            aria-label={hidden_label}
            aria-disabled={props.disabled.then_some("true")}
            aria-pressed={props.pressed.map(aria)}
            onclick={(!props.disabled).then(|| props.onclick.reform(|_: MouseEvent| ()))}
        >
            { props.icon.map(Icon::html) }
            if !props.icon_only { <span>{ &props.label }</span> }
        </@>
    }
}

#[derive(PartialEq, Properties)]
pub struct CopyButtonProps {
    pub text: AttrValue,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub kind: ButtonKind,
    #[prop_or_default]
    pub small: bool,
}

/// How long a copy button shows its outcome.
const OUTCOME_MS: u32 = 1800;

/// Copies `text`, and says whether that worked.
#[component]
pub fn CopyButton(props: &CopyButtonProps) -> Html {
    let words = use_words(&INTERFACE);
    let copied = use_state(|| None);
    let setter = copied.setter();
    use_effect_with(*copied, move |copied: &Option<bool>| {
        let timer = copied.map(|_| Timeout::new(OUTCOME_MS, move || setter.set(None)));
        move || drop(timer)
    });
    let (text, setter) = (props.text.clone(), copied.setter());
    let onclick = move |()| {
        let (text, setter) = (text.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::copy_text(&text).await.is_ok())) });
    };
    let (icon, outcome) = match *copied {
        None => (Icon::Copy, None),
        Some(true) => (Icon::Check, Some(AttrValue::Static(words.text("ui/copied")))),
        Some(false) => (Icon::Error, Some(AttrValue::Static(words.text("ui/copy-refused")))),
    };
    let label = outcome.clone().or(props.label.clone()).unwrap_or(words.text("ui/copy").into());
    html! {
        <>
            <Button {label} {icon} kind={props.kind} small={props.small} {onclick} />
            <Announcer text={outcome.unwrap_or_default()} />
        </>
    }
}
