use yew::prelude::*;

use crate::course::Question;
use crate::web::playground::prose;
use crate::web::session::{Action, PaneProps, act};
use crate::web::ui::{Button, ButtonKind, Icon, Tone};
use crate::web::words::INTERFACE;

/// A loop can ask hundreds of questions.
const OUTCOMES_SHOWN: usize = 3;

/// The question that hides the later steps, under the outcomes of those before it.
#[component]
pub fn Quiz(PaneProps { session }: &PaneProps) -> Html {
    let predictions = &session.analysis.trace.predictions;
    if predictions.is_empty() {
        return Html::default();
    }
    let answered = session.answers.len().min(predictions.len());
    let outcome = |index: usize| {
        let question = Question::new(session.scenario(), &predictions[index]);
        let choice = session.answers[index];
        let (icon, tone) = match choice {
            Some(choice) if choice == question.right => (Icon::Success, Tone::Accent),
            Some(_) => (Icon::Error, Tone::Fault),
            None => (Icon::Info, Tone::Neutral),
        };
        html! {
            <p class={classes!("coach-line", tone.class())}>
                { icon.html() }
                <span>{ prose(&question.prompt.clone().then(question.outcome(choice)), None) }</span>
            </p>
        }
    };
    let kind = ButtonKind::Quiet;
    let open = session.open_prediction().map(|prediction| {
        let question = Question::new(session.scenario(), prediction);
        let answer = |choice| act(session, move |()| Action::Answer(choice));
        let choice = |(index, words)| {
            let onclick = answer(Some(index)).reform(|_| ());
            html! { <button type="button" class="button coach-choice" {onclick}>{ prose(words, None) }</button> }
        };
        html! {
            <>
                <p class="coach-question">{ prose(&question.prompt, None) }</p>
                // With a key, the focus cannot stay on a choice of the next question, which a held key would pick.
                <div class="row" key={answered}>
                    { for question.choices.iter().enumerate().map(choice) }
                    <Button class="coach-reveal" label={INTERFACE.text("coach/just-tell-me")} {kind} onclick={answer(None)} />
                </div>
            </>
        }
    });
    html! {
        <div class="coach" part="prediction" role="group" aria-label={INTERFACE.text("coach/prediction")} tabindex="-1"
            data-last-step={session.last_step().to_string()}>
            <div class="coach-head">
                <span class="eyebrow">{ INTERFACE.text("coach/predict") }</span>
                if open.is_none() { <Button label={INTERFACE.text("coach/ask-again")} {kind} small=true onclick={act(session, |()| Action::AskAgain)} /> }
            </div>
            <>{ for (answered.saturating_sub(OUTCOMES_SHOWN)..answered).map(outcome) }</>
            <>{ open }</>
        </div>
    }
}
