use yew::prelude::*;

use super::{Button, ButtonKind, Icon, Tone};
use crate::web::words::{INTERFACE, use_words};

#[derive(PartialEq, Properties)]
pub struct CardProps {
    #[prop_or_default]
    pub title: Option<AttrValue>,
    /// Shown opposite the title.
    #[prop_or_default]
    pub actions: Html,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Card(props: &CardProps) -> Html {
    html! {
        <section class={classes!("card", props.class.clone())}>
            if let Some(title) = &props.title {
                <div class="card-header row">
                    <h2 class="card-title">{ title }</h2>
                    <div class="row">{ props.actions.clone() }</div>
                </div>
            }
            <div class="card-body stack">{ props.children.clone() }</div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct NoticeProps {
    #[prop_or_default]
    pub tone: Tone,
    /// Replaces the icon of the tone.
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// Interrupts a screen reader when it appears. For failures, not for verdicts that change while typing.
    #[prop_or_default]
    pub alert: bool,
    /// Adds a button that dismisses it.
    #[prop_or_default]
    pub onclose: Option<Callback<()>>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Notice(props: &NoticeProps) -> Html {
    let words = use_words(&INTERFACE);
    html! {
        <div class={classes!("notice", props.tone.class(), props.class.clone())} role={props.alert.then_some("alert")}>
            { props.icon.unwrap_or(Icon::of_tone(props.tone)).html() }
            <div class="notice-body">{ props.children.clone() }</div>
            if let Some(onclick) = props.onclose.clone() {
                <Button label={words.text("ui/dismiss")} icon={Icon::Close} icon_only=true small=true kind={ButtonKind::Quiet} {onclick} />
            }
        </div>
    }
}
