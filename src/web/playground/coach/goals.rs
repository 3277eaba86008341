use std::rc::Rc;

use yew::prelude::*;

use crate::course::{Mark, Remark, Starter};
use crate::web::playground::prose;
use crate::web::session::{Action, LIMITS, PaneProps, Session, act};
use crate::web::ui::{Announcer, Badge, Button, ButtonKind, Icon, Tone};
use crate::web::words::INTERFACE;
use crate::wording::Sentence;

struct Sheet {
    remarks: Vec<Remark>,
    hints: Vec<Sentence>,
    tally: Option<Sentence>,
    is_solved: bool,
    /// The exercise was not in the text that was opened, so someone is writing it.
    is_draft: bool,
}

impl Sheet {
    fn new(starter: Option<&Starter>, session: &Session) -> Option<Self> {
        let is_draft = starter.is_none() && session.scenario().exercise.is_some();
        let draft = if is_draft { Starter::read(session.text(), LIMITS) } else { None };
        let starter = starter.or(draft.as_ref())?;
        let mark = starter.judge(&session.analysis);
        let (remarks, tally) = (starter.remarks(&mark, session.scenario()), starter.tally(&mark.totals));
        Some(Self { remarks, hints: starter.hints(), tally, is_solved: mark.is_solved(), is_draft })
    }
}

/// Each goal with where the answer stands, the hints one at a time, and the totals.
#[component]
pub fn Goals(PaneProps { session }: &PaneProps) -> Html {
    let starter = use_memo(session.opened.clone(), |opened| Starter::read(opened, LIMITS));
    // The memo holds on to the analysis, so that no other can take its address.
    let judged = use_memo(Rc::as_ptr(&session.analysis), |_| {
        (Sheet::new(Option::as_ref(&starter), session), session.analysis.clone())
    });
    let Some(sheet) = &judged.0 else { return Html::default() };

    let goal = |Remark { goal, shortfall }: &Remark| {
        let (icon, tone, state) = match shortfall {
            None => (Icon::Success, Tone::Accent, INTERFACE.text("coach/met")),
            Some(_) => (Icon::Error, Tone::Fault, INTERFACE.text("coach/not-met")),
        };
        html! {
            <li class={classes!("coach-line", tone.class())}>
                { icon.html() }
                <span>
                    <span class="visually-hidden">{ state }{ " " }</span>
                    { prose(goal, None) }{ " " }
                    <span class="coach-shortfall">{ shortfall.as_ref().map(|words| prose(words, Some(session))) }</span>
                </span>
            </li>
        }
    };
    let hint = |words| html! { <p class="coach-line tone-advice">{ Icon::Advice.html() }<span>{ prose(words, None) }</span></p> };
    let shown = session.hints_shown;
    let verdict = Mark::verdict(&sheet.remarks).plain();
    html! {
        <div class={classes!("coach", sheet.is_solved.then_some("solved"))} part="exercise" role="group" aria-label={INTERFACE.text("coach/exercise")}>
            <div class="coach-head">
                <span class="eyebrow">{ if sheet.is_draft { INTERFACE.text("coach/draft") } else { INTERFACE.text("coach/goals") } }</span>
                if sheet.is_solved { <Badge label={INTERFACE.text("coach/solved")} tone={Tone::Accent} icon={Icon::Check} /> }
                if !sheet.hints.is_empty() {
                    <Button label={if shown == 0 { INTERFACE.text("coach/hint") } else { INTERFACE.text("coach/next-hint") }} icon={Icon::Advice} kind={ButtonKind::Quiet}
                        small=true disabled={shown >= sheet.hints.len()} onclick={act(session, |()| Action::ShowHint)} />
                }
            </div>
            <ul class="coach-goals">{ for sheet.remarks.iter().map(goal) }</ul>
            if let Some(tally) = &sheet.tally { <p class="muted" part="totals">{ prose(tally, None) }</p> }
            <div class="coach-hints" aria-live="polite">{ for sheet.hints.iter().take(shown).map(hint) }</div>
            <Announcer text={verdict} />
        </div>
    }
}
