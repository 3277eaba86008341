//! The verdict, its reasons, and the ways to fix the value.

use super::PartProps;
use crate::compose::{COMPOSE, Composition, Remark, Repair, Standing, Verdict};
use crate::web::prelude::*;

#[component]
pub(super) fn VerdictPanel(PartProps { composition, onchange, assist }: &PartProps) -> Html {
    let repairs = if *assist { composition.repairs() } else { Vec::new() };
    html! { <Judgement<Composition> verdict={composition.verdict()} {repairs} onchange={onchange.clone()} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct JudgementProps<T: PartialEq> {
    pub verdict: Verdict,
    pub repairs: Vec<Repair<T>>,
    pub onchange: Callback<T>,
}

#[component]
pub(super) fn Judgement<T: Clone + PartialEq + 'static>(props: &JudgementProps<T>) -> Html {
    let JudgementProps { verdict, repairs, onchange } = props;
    let words = use_words(&INTERFACE);
    let panel = use_node_ref();
    let (tone, icon) = look(verdict.standing);
    let label = COMPOSE.of(words.locale).name("standing/", verdict.standing);
    let reason = verdict.remarks.first().map(|remark| &remark.message).or(verdict.summary.as_ref());
    let repair = |repair: &Repair<T>| {
        let (onchange, result, panel) = (onchange.clone(), repair.result.clone(), panel.clone());
        // The button is about to vanish, and the focus with it.
        let onclick = move |_| {
            panel.cast::<web_sys::HtmlElement>().map(|panel| panel.focus());
            onchange.emit(result.clone());
        };
        html! {
            <button type="button" class="button compose-repair" {onclick}>
                { Icon::Fix.html() }<span>{ prose(&repair.title, None) }</span>
            </button>
        }
    };
    html! {
        <section class={classes!("compose-verdict", tone.class())} aria-label={words.text("compose/verdict")} tabindex="-1" ref={panel.clone()}>
            <p class="compose-standing">
                { icon.html() }<strong>{ label }</strong>
                if let Some(summary) = &verdict.summary { <span>{ prose(summary, None) }</span> }
            </p>
            for alike in verdict.remarks.chunk_by(|one, next| one.rule == next.rule) { { remarks(alike) } }
            if !repairs.is_empty() {
                <div class="compose-repairs" role="group" aria-label={words.text("compose/smallest-changes")}>
                    <p class="eyebrow">{ words.text("compose/smallest-changes") }</p>
                    for each in repairs { { repair(each) } }
                </div>
            }
            <Announcer text={[label, ": ", &reason.map(|reason| reason.plain()).unwrap_or_default()].concat()} />
        </section>
    }
}

pub(super) fn look(standing: Standing) -> (Tone, Icon) {
    match standing {
        Standing::Valid => (Tone::Accent, Icon::Success),
        Standing::Doubtful => (Tone::Warning, Icon::Warning),
        Standing::Invalid => (Tone::Fault, Icon::Error),
        Standing::Unreadable => (Tone::Neutral, Icon::Help),
    }
}

/// Remarks of one rule, over one link to it.
fn remarks(alike: &[Remark]) -> Html {
    let source = alike[0].rule.map(|(rule, basis, _)| {
        let href = Route::rule(rule.slug()).href();
        let target = (!cfg!(feature = "site")).then_some("_blank");
        html! { <p class="row"><a {href} {target}>{ rule.slug() }</a><BasisBadge {basis} /></p> }
    });
    html! {
        <div class="compose-remark">
            for remark in alike {
                <p>
                    { prose(&remark.message, None) }{ " " }
                    <span class="muted">{ remark.help.as_ref().map(|help| prose(help, None)) }</span>
                </p>
            }
            { source }
        </div>
    }
}
