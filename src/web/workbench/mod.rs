//! The site's playground page: the playground itself, with drafts, links, files and snippets round it.

mod desk;
mod draft;
mod drafts;
mod drafts_dialog;
mod embed_dialog;
mod file_form;
mod file_menu;
mod files;
mod keeper;
mod opening;
mod share_dialog;
mod snippets;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::browser::{Entry, fragment, is_revisit, window};
use super::kept;
use super::route::View;
use super::session::Message;
use super::share::link::Moment;
use crate::web::prelude::*;
use desk::Desk;
use keeper::Keeper;
use opening::Source;

/// The route of what the playground showed last.
const LEFT_AT: &str = "playground-left-at";

/// The same, in one entry of the history.
fn left_at_in(entry: Entry) -> String {
    format!("{LEFT_AT}/{entry:?}")
}

/// Opens scenarios in turn. The toolbar stays, so the focus does too.
#[derive(Default)]
struct Opener {
    visits: Cell<u32>,
    keeper: RefCell<Option<Rc<Keeper>>>,
}

impl Opener {
    fn keeper(&self) -> Option<Rc<Keeper>> {
        self.keeper.borrow().clone()
    }

    /// Also calls off any scenario that is still being opened.
    fn leave(&self, session: &Session) {
        self.visits.set(self.visits.get() + 1);
        if let Some(keeper) = self.keeper() {
            keeper.leave(session);
            kept::remember(LEFT_AT, keeper.route());
            kept::remember(&left_at_in(keeper.entry), keeper.route());
        }
    }

    /// Opens what the address asks for. One that names nothing leads back to what was shown.
    fn open(self: Rc<Self>, session: SessionHandle, redraw: Callback<()>) {
        let (visit, route) = (self.visits.get(), Route::parse(&fragment()));
        if route.view != View::Playground {
            return;
        }
        let left_at = || kept::recall(&left_at_in(Entry::current())).or_else(|| kept::recall(LEFT_AT));
        let left_at: Option<Route> = route.rest.is_empty().then(left_at).flatten();
        let resumes = left_at.is_some() || is_revisit();
        let route = left_at.unwrap_or(route);
        spawn_local(async move {
            let opened = opening::open(&route.rest).await;
            if self.visits.get() != visit {
                return;
            }
            // From now on this entry of the history means this text, whatever is edited later.
            if opened.problem.is_none() && (opened.source != Source::Example || !route.rest.is_empty()) {
                Entry::current().replace_fragment(&opened.source.route(&opened.moment).fragment());
            }
            let (keeper, new) = Keeper::open(visit, opened, resumes, redraw);
            self.keeper.replace(Some(keeper));
            session.dispatch(Message::Open(Box::new(new)));
        });
    }
}

/// It follows the address itself, because going to the same example again must open it afresh.
#[component]
pub fn Workbench() -> Html {
    let session = use_reducer(|| Session::new(String::new(), None, page_locale()));
    let (opener, update) = (use_memo((), |()| Opener::default()), use_force_update());
    let redraw = Callback::from(move |()| update.force_update());
    use_effect_with((), {
        let (opener, session, redraw) = (opener.clone(), session.clone(), redraw.clone());
        move |()| {
            opener.clone().open(session.clone(), redraw);
            move || opener.leave(&session)
        }
    });
    use_window_events(&["hashchange"], {
        let (opener, session) = (opener.clone(), session.clone());
        move |_| {
            opener.leave(&session);
            opener.clone().open(session.clone(), redraw.clone());
        }
    });
    use_window_events(&["storage", "visibilitychange"], {
        let (opener, session) = (opener.clone(), session.dispatcher());
        move |_| {
            let (opener, session) = (opener.clone(), session.clone());
            let is_seen = window().document().is_some_and(|document| !document.hidden());
            let Some(keeper) = opener.keeper().filter(|_| is_seen) else { return };
            spawn_local(async move {
                if let Some(action) = keeper.catch_up(|| opener.visits.get() == keeper.visit).await {
                    session.dispatch(action.into());
                }
            });
        }
    });

    use_effect_with(session.revision(), {
        let (opener, session) = (opener.clone(), session.clone());
        move |_| opener.keeper().iter().for_each(|keeper| keeper.keep_text(session.text()))
    });
    use_effect_with(Moment::of(&session), {
        let (opener, session) = (opener.clone(), session.clone());
        move |_| opener.keeper().iter().for_each(|keeper| keeper.keep_moment(Moment::of(&session)))
    });
    html! {
        <>
            <h1 class="visually-hidden">{ site().text("workbench/playground") }</h1>
            if let Some(keeper) = opener.keeper() {
                <Desk {session} draft={keeper.draft_id()} failure={keeper.failure.get()} keeper={keeper.clone()} />
            }
        </>
    }
}
