//! An element that shows one value of an enum.

use super::frame::{EmbedProps, footer, use_report};
use crate::compose::Composition;
use crate::document::{Direction, Origin};
use crate::web::compose::{ComposeFigure, Edits, route_of};
use crate::web::kept;
use crate::web::prelude::*;

const SETTINGS: [&str; 3] = ["enum", "target", "on"];

type Settings = [Option<AttrValue>; SETTINGS.len()];

/// A fix can change the settings too, so the reader's edits stand for as long as the page keeps its own.
#[derive(Clone)]
struct Edited {
    under: Settings,
    edits: Edits,
}

#[component]
pub fn Composed(EmbedProps { request }: &EmbedProps) -> Html {
    let words = use_words(&INTERFACE);
    let settings: Settings = SETTINGS.map(|name| request.attribute(name));
    let opened = |value: &str| {
        let parameter = |key: &str| match SETTINGS.iter().position(|&name| name == key) {
            Some(index) => settings[index].as_deref().map(String::from),
            None => (key == "value").then(|| value.into()),
        };
        Composition::from_parameters(&parameter, words.locale)
    };
    let (key, edited) = (request.kept_as(), use_state(|| request.recall::<Edited>()));
    let (edits, value) = match &*edited {
        Some(Edited { under, edits }) => {
            let text = edits.composition.text();
            (if *under == settings { edits.clone() } else { Edits::new(opened("").with_text(text)) }, text.into())
        }
        None => (Edits::new(opened(&request.value())), request.value()),
    };
    let (composition, source) = (edits.composition.clone(), opened(&request.source()));
    let link = Some(route_of(&composition).href());
    use_report(request, value.into(), 0, false, link.clone());

    let show = Callback::from(move |edits| {
        let next = Edited { under: settings.clone(), edits };
        key.iter().for_each(|key| kept::remember(key, next.clone()));
        edited.set(Some(next));
    });
    let earlier = edits.clone();
    let onedit = show.reform(move |(next, origin)| earlier.clone().changed(next, origin));
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(direction) = Direction::claim(&event) {
            show.emit(edits.clone().stepped(direction));
        }
    };
    let is_changed = composition.parameters() != source.parameters();
    let reset = is_changed.then(|| onedit.reform(move |()| (source.clone(), Origin::Command)));
    html! {
        <div class="landing" tabindex="-1" {onkeydown}>
            <ComposeFigure {composition} assist={!request.says("assist", "off")} {onedit} />
            { footer(words, reset, "embed/open-in-compose", link) }
        </div>
    }
}
