//! The switches that choose a depth state.

use yew::prelude::*;

use crate::d3d12::Choice;
use crate::reference::depth::{Draw, Plane, Setting};
use crate::web::prose::prose;
use crate::web::ui::{Card, Markdown, Notice, Switch, Tone};

#[component]
pub fn DepthChooser() -> Html {
    let draw = use_state(Draw::default);
    let card = |&plane: &Plane| {
        let switch = |&setting: &Setting| {
            let handle = draw.clone();
            let onchange = move |is_on| handle.set(handle.with(plane, setting, is_on));
            html! { <Switch label={plane.label(setting)} checked={draw.has(plane, setting)} {onchange} /> }
        };
        let answer = draw.answer(plane);
        html! {
            <div role="group" aria-label={plane.title()}>
                <Card title={plane.title()}>
                    <div class="reference-switches">{ for Setting::ALL.iter().map(switch) }</div>
                    <div role="status">
                        <Notice tone={if answer.is_possible { Tone::Neutral } else { Tone::Fault }}>{ prose(&answer.words, None) }</Notice>
                    </div>
                </Card>
            </div>
        }
    };
    html! {
        <>
            <div class="reference-planes">{ for Plane::ALL.iter().map(card) }</div>
            <Markdown text={format!("```d3ds\n{}\n```", draw.scenario())} />
        </>
    }
}
