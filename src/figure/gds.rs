//! The picture of the `gds` model.

use super::Drawing;
use crate::simulate::Analysis;

/// The whole picture at one step, for a file. `None` if the scenario has nothing to show.
pub fn drawing(_: &Analysis, _step: u32, _width: i32) -> Option<Drawing> {
    None
}

/// Whether the scenario has anything to show.
pub fn applies(_: &Analysis) -> bool {
    false
}

/// Whether this step is best seen in this picture.
pub fn touches(_: &Analysis, _step: u32) -> bool {
    false
}
