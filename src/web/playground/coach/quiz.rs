use crate::course::Question;
use crate::web::prelude::*;

/// The question that hides the later steps, under the outcomes of those before it.
#[component]
pub fn Quiz(PaneProps { session, .. }: &PaneProps) -> Html {
    let words = session.words(&INTERFACE);
    let Some(quiz) = session.quiz() else { return Html::default() };
    let outcome = |&(ref question, choice): &(Question, Option<usize>)| {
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
    let open = quiz.open.as_ref().map(|question| {
        let answer = |choice| act(session, move |()| Action::Answer(choice));
        let choice = |(index, text)| {
            let onclick = answer(Some(index)).reform(|_| ());
            html! { <button type="button" class="button coach-choice" {onclick}>{ prose(text, None) }</button> }
        };
        html! {
            <>
                <p class="coach-question">{ prose(&question.prompt, None) }</p>
                // With a key, the focus cannot stay on a choice of the next question, which a held key would pick.
                <div class="row" key={session.selection().answers.len()}>
                    { for question.choices.iter().enumerate().map(choice) }
                    <Button class="coach-reveal" label={words.text("coach/just-tell-me")} {kind} onclick={answer(None)} />
                </div>
            </>
        }
    });
    html! {
        <div class="coach" part="prediction" role="group" aria-label={words.text("coach/prediction")} tabindex="-1"
            data-last-step={session.last_step().to_string()}>
            <div class="coach-head">
                <span class="eyebrow">{ words.text("coach/predict") }</span>
                if open.is_none() { <Button label={words.text("coach/ask-again")} {kind} small=true onclick={act(session, |()| Action::AskAgain)} /> }
            </div>
            <>{ for quiz.answered.iter().map(outcome) }</>
            <>{ open }</>
        </div>
    }
}
