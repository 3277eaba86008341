//! What an element shows: a scenario's figure or a composed value, over a footer.

use yew::prelude::*;

use super::request::Request;
use crate::assist::exercise::is_solved;
use crate::d3d12::Choice;
use crate::figure::{self, find_step};
use crate::web::compose::ComposeFigure;
use crate::web::playground::Figure;
use crate::web::route::{Route, View, encode};
use crate::web::session::{Action, Session};
use crate::web::share::link::Moment;
use crate::web::share::{use_payload, use_text};
use crate::web::ui::{Button, ButtonKind, Icon};

#[derive(PartialEq, Properties)]
pub struct EmbedProps {
    pub request: Request,
}

#[component]
pub fn Embed(EmbedProps { request }: &EmbedProps) -> Html {
    if request.says("view", "compose") {
        html! { <Composed request={request.clone()} /> }
    } else {
        html! { <Stepped request={request.clone()} /> }
    }
}

#[component]
fn Stepped(EmbedProps { request }: &EmbedProps) -> Html {
    let session = use_reducer(|| {
        let mut session = Session::new(request.value(), None);
        session.step = requested_step(request, &session);
        // An exercise starts from the page's text, also when an answer is put back.
        session.opened = request.source().into();
        session
    });
    let serial = request.step_serial();
    use_effect_with(serial, {
        let (session, request) = (session.clone(), request.clone());
        move |_| session.dispatch(Action::GoTo(requested_step(&request, &session)))
    });

    let text = use_text(&session);
    let view = request.attribute("view").and_then(|view| figure::View::from_name(view.trim())).unwrap_or_default();
    let moment = Moment { view: Some(view).filter(|view| *view != figure::View::Timeline), ..Moment::of(&session) };
    let link =
        use_payload(text.clone()).ok().map(|payload| Route::new(View::Playground, payload.write(&moment)).href());
    let solved = *use_memo(text.clone(), |_| is_solved(&session.opened, &session.analysis));
    use_report(request, text.clone(), session.step, solved, link.clone());

    let editable = request.attribute("editable").is_some() && !request.says("editable", "false");
    html! {
        <>
            <Figure session={session.clone()} {view} {editable} assist={!request.says("assist", "off")}
                lines={request.attribute("lines")} lanes={request.attribute("lanes")} />
            { footer(request, *text != *session.opened, "Open in playground", link) }
        </>
    }
}

/// Where the element asks to be; a name that no pass has counts as none.
fn requested_step(request: &Request, session: &Session) -> u32 {
    let named = request.step().and_then(|step| find_step(&session.analysis, &step));
    named.unwrap_or_else(|| figure::notable_step(&session.analysis)).min(session.last_step())
}

#[component]
fn Composed(EmbedProps { request }: &EmbedProps) -> Html {
    let value = use_state(|| AttrValue::from(request.value()));
    let setter = value.setter();
    let onchange = move |value: String| setter.set(value.into());
    let [enumeration, target, on] = ["enum", "target", "on"].map(|name| request.attribute(name));

    let fields = [("enum", &enumeration), ("target", &target), ("on", &on)];
    let fields = fields.iter().filter_map(|(name, value)| Some(format!("&{name}={}", encode(value.as_ref()?))));
    let link = Route::new(View::Compose, format!("?value={}{}", encode(&value), fields.collect::<String>())).href();
    use_report(request, (*value).clone(), 0, false, Some(link.clone()));
    html! {
        <>
            <ComposeFigure {enumeration} value={(*value).clone()} {target} {on} {onchange} />
            { footer(request, **value != request.source(), "Open in Compose", Some(link)) }
        </>
    }
}

/// Tells the element what is on screen, once it is drawn. It reports after every request, even one that moved nothing.
#[hook]
fn use_report(request: &Request, value: AttrValue, step: u32, solved: bool, link: Option<String>) {
    use_effect_with((request.clone(), value, step, link), move |(request, value, step, link)| {
        request.report(value, *step, solved, link.as_deref().unwrap_or_default());
    });
}

fn footer(request: &Request, edited: bool, open: &'static str, link: Option<String>) -> Html {
    let (request, kind) = (request.clone(), ButtonKind::Quiet);
    html! {
        <div class="embed-footer row" part="footer">
            <span class="embed-name">{ "Barrier Lab" }</span>
            if edited { <Button label="Reset" icon={Icon::Reset} {kind} small=true onclick={move |()| request.reset()} /> }
            if let Some(href) = link { <Button label={open} icon={Icon::External} {kind} small=true {href} /> }
        </div>
    }
}
