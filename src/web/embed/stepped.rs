//! An element that shows a scenario.

use super::frame::{EmbedProps, footer, use_report};
use super::request::Request;
use crate::d3d12::Choice;
use crate::document::Direction;
use crate::figure;
use crate::web::kept;
use crate::web::playground::{Figure, step_on_key};
use crate::web::prelude::*;
use crate::web::route::View;
use crate::web::session::Parked;
use crate::web::share::link::Moment;
use crate::web::share::{use_link, use_text};

#[component]
pub fn Stepped(EmbedProps { request }: &EmbedProps) -> Html {
    let words = use_words(&INTERFACE);
    let session = use_reducer(|| first_session(request));
    use_effect_with((), {
        let (session, key) = (session.clone(), request.kept_as());
        move |()| move || key.iter().for_each(|key| kept::remember(key, Parked::new(&session)))
    });
    let applied = use_mut_ref(|| request.step_serial());
    use_effect_with(request.step_serial(), {
        let (session, request) = (session.clone(), request.clone());
        move |&serial| {
            if applied.replace(serial) != serial {
                session.dispatch(go_to(request.step().as_deref(), &session).into());
            }
        }
    });

    let text = use_text(&session);
    let view = request.attribute("view").and_then(|view| figure::View::from_name(view.trim())).unwrap_or_default();
    let moment = Moment { view: Some(view).filter(|view| *view != figure::View::Timeline), ..Moment::of(&session) };
    let link = use_link(&session).ok().map(|link| Route::new(View::Playground, link.write(&moment)).href());
    let is_solved = || session.exercise().and(session.mark()).is_some_and(|mark| mark.is_solved && !mark.is_draft);
    let solved = *use_memo(session.revision(), |_| is_solved());
    use_report(request, text.clone(), session.step(), solved, link.clone());

    let (current, first_step) = (session.clone(), request.attribute("step"));
    let reset = Callback::from(move |()| {
        current.dispatch(Action::Reset.into());
        current.dispatch(go_to(first_step.as_deref(), &current).into());
    });
    let dispatcher = session.dispatcher();
    let onkeydown = move |event: KeyboardEvent| match Direction::claim(&event) {
        Some(direction) => dispatcher.dispatch(Action::History(direction).into()),
        None => step_on_key(&dispatcher, &event),
    };
    let editable = request.attribute("editable").is_some() && !request.says("editable", "false");
    html! {
        <div class="landing" tabindex="-1" {onkeydown}>
            <Figure session={session.clone()} {view} {editable} assist={!request.says("assist", "off")}
                lines={request.attribute("lines")} lanes={request.attribute("lanes")} />
            { footer(words, (*text != **session.opened()).then_some(reset), "embed/open-in-playground", link) }
        </div>
    }
}

fn first_session(request: &Request) -> Session {
    let (value, source) = (request.value(), request.source());
    if let Some(parked) = request.recall::<Parked>() {
        return parked.resume((value != source).then_some(value));
    }
    // An exercise starts from the page's text, also when an answer is put back.
    let opened = (value != source).then_some(source.as_str());
    let mut session = Session::new(value, opened, request.locale());
    session.document.apply(go_to(request.step().as_deref(), &session));
    session
}

/// A name that no pass has counts as none.
fn go_to(name: Option<&str>, session: &Session) -> Action {
    Action::GoTo(session.find_step(name).or_else(|| session.find_step(None)).unwrap_or(0))
}
