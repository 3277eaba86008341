use web_sys::HtmlElement;
use yew::prelude::*;

use crate::assist::exercise::Question;
use crate::web::playground::prose;
use crate::web::session::{Action, PaneProps};
use crate::web::ui::{Button, ButtonKind, Icon, Tone};

/// A loop can ask hundreds of questions.
const OUTCOMES_SHOWN: usize = 3;

/// The question that hides the later steps, under the outcomes of those before it.
#[component]
pub fn Quiz(PaneProps { session }: &PaneProps) -> Html {
    // `None` where the reader asked to be shown.
    let chosen = use_mut_ref(Vec::<Option<usize>>::new);
    let (node, wants_focus) = (use_node_ref(), use_mut_ref(|| false));
    // The button that was pressed is gone, so the focus goes to what took its place.
    use_effect({
        let (node, wants_focus) = (node.clone(), wants_focus.clone());
        move || drop(wants_focus.take().then(|| node.cast::<HtmlElement>().map(|node| node.focus())))
    });
    let predictions = &session.analysis.trace.predictions;
    if predictions.is_empty() {
        return Html::default();
    }
    let answered = session.answered.min(predictions.len());
    let settle = |count: usize, choice: Option<usize>, step: u32| {
        let (session, chosen, wants_focus) = (session.dispatcher(), chosen.clone(), wants_focus.clone());
        Callback::from(move |()| {
            chosen.borrow_mut().resize(count, choice);
            wants_focus.replace(true);
            session.dispatch(Action::Answer(count));
            session.dispatch(Action::GoTo(step));
        })
    };

    let outcome = |index: usize| {
        let question = Question::new(session.scenario(), &predictions[index]);
        let choice = chosen.borrow().get(index).copied().flatten();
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
        let answer = |choice| settle(answered + 1, choice, prediction.step);
        let choice = |(index, words)| {
            let onclick = answer(Some(index)).reform(|_| ());
            html! { <button type="button" class="button coach-choice" {onclick}>{ prose(words, None) }</button> }
        };
        html! {
            <>
                <p class="coach-question">{ prose(&question.prompt, None) }</p>
                <div class="row">
                    { for question.choices.iter().enumerate().map(choice) }
                    <Button class="coach-reveal" label="Just tell me" {kind} onclick={answer(None)} />
                </div>
            </>
        }
    });
    html! {
        <div class="coach" part="prediction" role="group" aria-label="Prediction" tabindex="-1" ref={node}
            data-last-step={session.last_step().to_string()}>
            <div class="coach-head">
                <span class="eyebrow">{ "Predict" }</span>
                if open.is_none() { <Button label="Ask again" {kind} small=true onclick={settle(0, None, session.step)} /> }
            </div>
            { for (answered.saturating_sub(OUTCOMES_SHOWN)..answered).map(outcome) }
            { open }
        </div>
    }
}
