use crate::course::Remark;
use crate::web::prelude::*;

/// Each goal with where the answer stands, the hints one at a time, and the totals.
#[component]
pub fn Goals(PaneProps { session, .. }: &PaneProps) -> Html {
    let words = session.words(&INTERFACE);
    let mark = use_memo(session.revision(), |_| session.mark());
    let Some(mark) = &*mark else { return Html::default() };

    let goal = |Remark { goal, shortfall }: &Remark| {
        let (icon, tone, state) = match shortfall {
            None => (Icon::Success, Tone::Accent, words.text("coach/met")),
            Some(_) => (Icon::Error, Tone::Fault, words.text("coach/not-met")),
        };
        html! {
            <li class={classes!("coach-line", tone.class())}>
                { icon.html() }
                <span>
                    <span class="visually-hidden">{ state }{ " " }</span>
                    { prose(goal, None) }{ " " }
                    <span class="coach-shortfall">{ shortfall.as_ref().map(|shortfall| prose(shortfall, Some(session))) }</span>
                </span>
            </li>
        }
    };
    let hint = |hint| html! { <p class="coach-line tone-advice">{ Icon::Advice.html() }<span>{ prose(hint, None) }</span></p> };
    let shown = session.selection().hints_shown;
    html! {
        <div class={classes!("coach", mark.is_solved.then_some("solved"))} part="exercise" role="group" aria-label={words.text("coach/exercise")}>
            <div class="coach-head">
                <span class="eyebrow">{ if mark.is_draft { words.text("coach/draft") } else { words.text("coach/goals") } }</span>
                if mark.is_solved { <Badge label={words.text("coach/solved")} tone={Tone::Accent} icon={Icon::Check} /> }
                if !mark.hints.is_empty() {
                    <Button label={if shown == 0 { words.text("coach/hint") } else { words.text("coach/next-hint") }} icon={Icon::Advice} kind={ButtonKind::Quiet}
                        small=true disabled={shown >= mark.hints.len()} onclick={act(session, |()| Action::ShowHint)} />
                }
            </div>
            <ul class="coach-goals">{ for mark.goals.iter().map(goal) }</ul>
            if let Some(tally) = &mark.tally { <p class="muted" part="totals">{ prose(tally, None) }</p> }
            <div class="coach-hints" aria-live="polite">{ for mark.hints.iter().take(shown).map(hint) }</div>
            <Announcer text={mark.verdict.plain()} />
        </div>
    }
}
