use super::presentation::{Presentation, present_item};
use crate::course::{Lesson, Starter};
use crate::d3d12::Choice;
use crate::web::prelude::*;

/// For the playground's toolbar: writing an exercise, starting one again, and presenting.
#[component]
pub fn TeachMenu(PaneProps { session, .. }: &PaneProps) -> Html {
    let presented = use_state_eq(|| None::<AttrValue>);
    let close = presented.setter();
    use_effect_with(session.opened().clone(), move |_| close.set(None));
    let (shown, setter) = (session.clone(), presented.setter());
    let present = move |()| setter.set(Some(Lesson::of_scenario(shown.text(), shown.shown_view().name()).into()));
    let current = session.clone();
    let write = if session.exercise().is_some() {
        MenuItem::new(site().text("learn/start-exercise"), move |()| Route::scenario(current.text(), None).go())
            .detail(site().text("learn/start-exercise-detail"))
    } else {
        let add = move |()| {
            current.dispatch(Action::Edit(vec![Starter::template(current.text(), page_locale())]).into());
            if let Some(span) = current.exercise() {
                current.dispatch(Action::Visit(span).into());
            }
        };
        MenuItem::new(site().text("learn/make-this-exercise"), add).detail(site().text("learn/make-exercise-detail"))
    };
    let items = vec![write.icon(Icon::Edit), present_item(present.into())];
    let (setter, kind) = (presented.setter(), ButtonKind::Quiet);
    html! {
        <>
            if session.starter().is_some_and(|starter| *starter != *session.text()) {
                <Button label={site().text("learn/reset")} icon={Icon::Reset} {kind} title={site().text("learn/reset-hint")}
                    onclick={act(session, |()| Action::Reset)} />
            }
            <Menu label={site().text("learn/teach")} {kind} {items} />
            if let Some(text) = &*presented {
                <Presentation title="Barrier Lab" {text} onclose={move |()| setter.set(None)} />
            }
        </>
    }
}
