use yew::prelude::*;

use super::presentation::Presentation;
use crate::course::{Lesson, Starter};
use crate::d3d12::Choice;
use crate::document::Action;
use crate::web::route::Route;
use crate::web::session::{PaneProps, act};
use crate::web::ui::{Button, ButtonKind, Icon, Menu, MenuItem};
use crate::web::words::SITE;

/// For the playground's toolbar: writing an exercise, starting one again, and presenting.
#[component]
pub fn TeachMenu(PaneProps { session }: &PaneProps) -> Html {
    let presented = use_state_eq(|| None::<AttrValue>);
    let close = presented.setter();
    use_effect_with(session.opened().clone(), move |_| close.set(None));
    let (shown, setter) = (session.clone(), presented.setter());
    let present = move |()| setter.set(Some(Lesson::of_scenario(shown.text(), shown.shown_view().name()).into()));
    let current = session.clone();
    let write = if session.exercise().is_some() {
        MenuItem::new(SITE.text("learn/start-exercise"), move |()| Route::scenario(current.text(), None).go())
            .detail(SITE.text("learn/start-exercise-detail"))
    } else {
        let add = move |()| {
            current.dispatch(Action::Edit(vec![Starter::template(current.text())]).into());
            if let Some(span) = current.exercise() {
                current.dispatch(Action::Visit(span).into());
            }
        };
        MenuItem::new(SITE.text("learn/make-this-exercise"), add).detail(SITE.text("learn/make-exercise-detail"))
    };
    let items = vec![
        write.icon(Icon::Edit),
        MenuItem::new(SITE.text("learn/present"), present).icon(Icon::Play).detail(SITE.text("learn/present-detail")),
    ];
    let (setter, kind) = (presented.setter(), ButtonKind::Quiet);
    html! {
        <>
            if session.starter().is_some_and(|starter| *starter != *session.text()) {
                <Button label={SITE.text("learn/reset")} icon={Icon::Reset} {kind} title={SITE.text("learn/reset-hint")}
                    onclick={act(session, |()| Action::Reset)} />
            }
            <Menu label={SITE.text("learn/teach")} {kind} {items} />
            if let Some(text) = &*presented {
                <Presentation title="Barrier Lab" {text} onclose={move |()| setter.set(None)} />
            }
        </>
    }
}
