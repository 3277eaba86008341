//! The switches that choose a depth state.

use crate::d3d12::Choice;
use crate::reference::depth::{Draw, Plane, Setting};
use crate::web::prelude::*;

#[component]
pub fn DepthChooser() -> Html {
    let draw = use_state(Draw::default);
    let card = |&plane: &Plane| {
        let switch = |&setting: &Setting| {
            let handle = draw.clone();
            let onchange = move |is_on| handle.set(handle.with(plane, setting, is_on));
            html! { <Switch label={plane.label(setting, page_locale())} checked={draw.has(plane, setting)} {onchange} /> }
        };
        let answer = draw.answer(plane, page_locale());
        html! {
            <div role="group" aria-label={plane.title(page_locale())}>
                <Card title={plane.title(page_locale())}>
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
