use yew::prelude::*;

use crate::d3d12::State;
use crate::document::Action;
use crate::figure::Tone;
use crate::web::session::{SessionHandle, act};
use crate::wording::{Piece, Sentence};

/// A sentence with its states in colour. With a session, its line numbers show their lines.
pub fn prose(sentence: &Sentence, session: Option<&SessionHandle>) -> Html {
    let piece = |piece: &Piece| match (piece, session) {
        (Piece::Code(code), _) => html! { <code class="term">{ code.clone() }</code> },
        (Piece::State(name, state), _) => state_chip(name, *state),
        (Piece::Barrier(name, value), _) => toned_term(name, Tone::of_value(*value)),
        (&Piece::Line(ref label, span), Some(session)) => {
            let onclick = act(session, move |event: MouseEvent| {
                event.stop_propagation();
                Action::Visit(span)
            });
            html! { <button type="button" class="line-link" {onclick}>{ label.clone() }</button> }
        }
        (Piece::Text(text) | Piece::Line(text, _), _) => text.clone().into(),
    };
    sentence.0.iter().map(piece).collect()
}

/// A state within running text.
pub fn state_chip(name: &str, state: State) -> Html {
    toned_term(name, Tone::of_state(state))
}

/// It may break after each `|`.
fn toned_term(name: &str, tone: Tone) -> Html {
    let part = |part: &str| {
        let tone = part.contains("PRESERVE_").then_some(Tone::Xbox.class());
        html! { <><span class={tone}>{ part.to_owned() }</span><wbr /></> }
    };
    html! { <code class={classes!("term", "term-state", tone.class())}>{ for name.split_inclusive('|').map(part) }</code> }
}
