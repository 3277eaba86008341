//! What the view holds. The address has the value that is shown; the other tabs and the history outlast the view.

use super::edits::Edits;
use super::route_of;
use crate::compose::Composition;
use crate::d3d12::{Choice, Family};
use crate::document::{Direction, Origin};
use crate::web::browser;
use crate::web::kept::{recall, remember};
use crate::web::prelude::*;
use crate::web::query::parameter;
use crate::web::route::View;
use crate::web::undo::use_undo_keys;

const KEY: &str = "compose";

pub(super) enum Action {
    Change(Box<Composition>, Origin),
    Switch(Family),
    Step(Direction),
    /// A link, Back or Forward has led to this rest of an address.
    Follow(String),
}

#[derive(Clone)]
pub(super) struct Desk {
    pub edits: Edits,
    /// What each tab held when it was left.
    left: [Option<Composition>; Family::ALL.len()],
}

impl Desk {
    fn after(mut self, action: Action) -> Self {
        let current = self.edits.composition.clone();
        self.left[current.family() as usize] = Some(current.clone());
        self.edits = match action {
            Action::Change(next, origin) => self.edits.changed(*next, origin),
            Action::Switch(family) => {
                self.edits.changed(current.switched(family, self.left[family as usize].as_ref()), Origin::Command)
            }
            Action::Step(direction) => self.edits.stepped(direction),
            // The link in the header names no value, and leads back to the work.
            Action::Follow(rest) if rest.is_empty() => self.edits,
            Action::Follow(rest) => self.edits.changed(read_route(&rest), Origin::Command),
        };
        self
    }

    fn shown(self) -> Self {
        route_of(&self.edits.composition).replace();
        remember(KEY, self.clone());
        self
    }
}

/// `states?value=4` or `?enum=states&value=4`.
fn read_route(rest: &str) -> Composition {
    let path = rest.split('?').next().map(String::from);
    Composition::from_parameters(
        &|key| parameter(rest, key).or_else(|| path.clone().filter(|_| key == "enum")),
        page_locale(),
    )
}

/// An action reaches the address at once. In an effect, it could come after the user has left.
#[hook]
pub(super) fn use_desk(rest: &str) -> (Desk, Callback<Action>) {
    let desk = use_mut_ref(|| {
        let fresh = || Desk { edits: Edits::new(read_route(rest)), left: Default::default() };
        recall::<Desk>(KEY).map_or_else(fresh, |earlier| earlier.after(Action::Follow(rest.into())).shown())
    });
    let (current, redraw) = (desk.clone(), use_force_update());
    let act = Callback::from(move |action| {
        current.replace_with(|desk| desk.clone().after(action).shown());
        redraw.force_update();
    });
    let follow = act.clone();
    // Edits rewrite the address unseen by the shell, so a link back to where it began changes no property.
    use_window_events(&["hashchange"], move |_| {
        let route = Route::parse(&browser::fragment());
        if route.view == View::Compose {
            follow.emit(Action::Follow(route.rest));
        }
    });
    use_undo_keys(act.reform(Action::Step));
    (desk.borrow().clone(), act)
}
