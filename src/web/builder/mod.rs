//! Building a scenario without typing.

mod dialog;
mod field;
mod switches;
mod tools;

pub use dialog::EditState;
pub use switches::DeviceSwitches;
pub use tools::BuilderTools;

use super::session::SessionHandle;
use crate::document::Action;
use crate::editing::Rearrangement;

fn apply(session: &SessionHandle, Rearrangement { edits, offset }: Rearrangement) {
    session.dispatch(Action::Edit(edits).into());
    session.dispatch(Action::GoToOffset(offset).into());
}
