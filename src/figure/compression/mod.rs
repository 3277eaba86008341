//! The three pictures of the compression model, and what is said beside them.

mod focus;
mod ledger;
mod loupe;
mod page;
mod raster;
mod sheet;

pub use focus::{Focus, targets};
pub use ledger::{Bar, BarrierPanel, BitSwitch, PassLine};
pub use loupe::Loupe;
pub use page::drawing;
pub use raster::{Image, Panel, Rgba, fit};
pub use sheet::{LegendEntry, Sheet};

use crate::simulate::Analysis;

/// Whether the scenario has anything to show.
pub fn applies(analysis: &Analysis) -> bool {
    !analysis.compression.events(0..=u32::MAX).is_empty()
}

/// Whether this step is best seen in this picture.
pub fn touches(analysis: &Analysis, step: u32) -> bool {
    !analysis.compression.events(step..=step).is_empty()
}
