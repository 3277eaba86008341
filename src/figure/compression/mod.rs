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
pub use raster::{Image, Panel, Rgba, fit};
pub use sheet::{LegendEntry, Sheet};
