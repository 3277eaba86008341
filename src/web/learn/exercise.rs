use gloo_events::EventListener;

use super::element::{Embedded, find};
use super::{parts, progress};
use crate::course::{Entry, Totals};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ExerciseProps {
    pub entry: Entry,
    /// The fenced block.
    pub markdown: AttrValue,
    pub starter: AttrValue,
    pub model: AttrValue,
    pub onsolved: Callback<()>,
}

/// A lesson's exercise: the ordinary embed, with the answer kept and set beside the best known.
#[component]
pub fn Exercise(props: &ExerciseProps) -> Html {
    let node = use_node_ref();
    let answer = use_state(|| progress::answer(&props.entry).map_or_else(|| props.starter.clone(), AttrValue::from));
    let is_lost = use_state_eq(|| false);
    use_effect_with((props.entry.clone(), props.starter.clone(), props.onsolved.clone()), {
        let (node, answer, is_lost) = (node.clone(), answer.clone(), is_lost.setter());
        move |(entry, _, onsolved): &(Entry, AttrValue, Callback<()>)| {
            let listen = |figure: Embedded| {
                let source = figure.value();
                progress::answer(entry).inspect(|kept| figure.set_value(kept));
                ["change", "solved"].map(|kind| {
                    let (entry, source, onsolved) = (entry.clone(), source.clone(), onsolved.clone());
                    let (node, answer, is_lost) = (node.clone(), answer.setter(), is_lost.clone());
                    EventListener::new(&figure, kind, move |_| {
                        let Some(text) = find::<Embedded>(&node, "barrier-lab").map(|figure| figure.value()) else {
                            return;
                        };
                        let mut kept =
                            progress::keep_answer(&entry, Some(text.as_str()).filter(|text| *text != source));
                        if kind == "solved" {
                            kept = kept.and(progress::keep_solved(&entry));
                            onsolved.emit(());
                        }
                        is_lost.set(kept.is_err());
                        answer.set(text.into());
                    })
                })
            };
            let listeners = find(&node, "barrier-lab").map(listen);
            move || drop(listeners)
        }
    });
    html! {
        <div class="lesson-exercise" ref={node}>
            { parts::markdown(&props.markdown) }
            if *is_lost {
                <Notice tone={Tone::Warning} alert=true>
                    { site().text("learn/no-storage") }
                </Notice>
            }
            <Comparison starter={&props.starter} model={&props.model} answer={&*answer} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ComparisonProps {
    starter: AttrValue,
    model: AttrValue,
    answer: AttrValue,
}

#[component]
fn Comparison(ComparisonProps { starter, model, answer }: &ComparisonProps) -> Html {
    let [Some(own), Some(best)] =
        [answer, model].map(|text| Session::new(text.to_string(), Some(starter), page_locale()).mark())
    else {
        return Html::default();
    };
    if best.measures.is_empty() {
        return Html::default();
    }
    let cell = |totals: &Totals, key| html! { <td>{ site().value(totals.of(key)).plain() }</td> };
    html! {
        <table class="table lesson-totals" aria-label={site().text("learn/totals")}>
            <thead>
                <tr>
                    <td />
                    <th scope="col">{ if own.is_solved { site().text("learn/your-answer") } else { site().text("learn/yours-so-far") } }</th>
                    <th scope="col">{ site().text("learn/best-known") }</th>
                </tr>
            </thead>
            <tbody>
                for (key, noun) in &best.measures {
                    <tr><th scope="row">{ noun.plain() }</th>{ cell(&own.totals, *key) }{ cell(&best.totals, *key) }</tr>
                }
            </tbody>
        </table>
    }
}
