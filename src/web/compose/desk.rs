//! What the view holds. The address has the value that is shown; the other tabs and the history outlast the view.

use super::edits::{Edits, Recorded};
use super::{query_of, route_of};
use crate::compose::{ComposedBarrier, Composition};
use crate::d3d12::{Choice, Family, Target};
use crate::document::{Direction, Origin};
use crate::web::browser;
use crate::web::kept::{recall, remember};
use crate::web::prelude::*;
use crate::web::query::parameter;
use crate::web::route::View;
use crate::web::undo::use_undo_keys;

const KEY: &str = "compose";

#[derive(Clone, PartialEq)]
pub(super) enum Shown {
    Value(Box<Composition>),
    Barrier(ComposedBarrier),
}

pub(super) enum Action {
    Change(Shown, Origin),
    Switch(Family),
    SwitchToBarrier,
    Step(Direction),
    /// A link, Back or Forward has led to this rest of an address.
    Follow(String),
}

#[derive(Clone)]
pub(super) struct Desk {
    pub edits: Edits<Shown>,
    /// What each enum held when it was left.
    left: [Option<Composition>; Family::ALL.len()],
    /// The latest value, whose target the next one takes.
    value: Composition,
    barrier: ComposedBarrier,
    /// Which of sync, access and layout their shared tab last showed.
    pub enhanced: Family,
}

impl Shown {
    pub fn route(&self) -> Route {
        match self {
            Self::Value(composition) => route_of(composition),
            Self::Barrier(barrier) => Route::new(View::Compose, query_of(&barrier.parameters())),
        }
    }

    /// `states?value=4` or `?enum=states&value=4`.
    fn at(rest: &str) -> Self {
        let path = rest.split('?').next().map(String::from);
        let get = |key: &str| parameter(rest, key).or_else(|| path.clone().filter(|_| key == "enum"));
        if get("enum").is_some_and(|name| name.eq_ignore_ascii_case(ComposedBarrier::ENUM)) {
            Self::Barrier(ComposedBarrier::from_parameters(&get, page_locale()))
        } else {
            Self::Value(Composition::from_parameters(&get, page_locale()).into())
        }
    }
}

impl Recorded for Shown {
    fn written(&self) -> String {
        match self {
            Self::Value(composition) => composition.written(),
            Self::Barrier(_) => self.route().rest,
        }
    }

    fn read(&self, text: &str) -> Self {
        match Self::at(text.lines().next().unwrap_or_default()) {
            Self::Value(composition) => Self::Value(composition.read(text).into()),
            barrier @ Self::Barrier(_) => barrier,
        }
    }
}

impl Desk {
    fn new(rest: &str) -> Self {
        Self {
            edits: Edits::new(Shown::at(rest)),
            left: Default::default(),
            value: Composition::sample(Family::States, Target::Pc, page_locale()),
            barrier: ComposedBarrier::sample(page_locale()),
            enhanced: Family::Sync,
        }
        .noted()
    }

    fn after(mut self, action: Action) -> Self {
        self.edits = match action {
            Action::Change(next, origin) => self.edits.changed(next, origin),
            Action::Switch(family) => {
                let next = self.value.switched(family, self.left[family as usize].as_ref());
                self.edits.changed(Shown::Value(next.into()), Origin::Command)
            }
            Action::SwitchToBarrier => self.edits.changed(Shown::Barrier(self.barrier), Origin::Command),
            Action::Step(direction) => self.edits.stepped(direction),
            // The link in the header names no value, and leads back to the work.
            Action::Follow(rest) if rest.is_empty() => self.edits,
            Action::Follow(rest) => self.edits.changed(Shown::at(&rest), Origin::Command),
        };
        self.noted()
    }

    /// Keeps what is shown for the time when its tab is chosen again.
    fn noted(mut self) -> Self {
        match &self.edits.composition {
            Shown::Value(composition) => {
                let family = composition.family();
                self.value.clone_from(composition);
                self.left[family as usize] = Some(self.value.clone());
                if family.is_enhanced() {
                    self.enhanced = family;
                }
            }
            Shown::Barrier(barrier) => self.barrier = *barrier,
        }
        self
    }

    fn shown(self) -> Self {
        self.edits.composition.route().replace();
        remember(KEY, self.clone());
        self
    }
}

/// An action reaches the address at once. In an effect, it could come after the user has left.
#[hook]
pub(super) fn use_desk(rest: &str) -> (Desk, Callback<Action>) {
    let desk = use_mut_ref(|| {
        let fresh = || Desk::new(rest);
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
