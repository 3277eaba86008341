//! The words of the page's own controls and notices.

use crate::wording::Catalogue;

/// What embeds show too.
pub static INTERFACE: Catalogue = Catalogue::new(&[include_str!("../wording/en/interface.txt")]);

#[cfg(feature = "site")]
pub static SITE: Catalogue = Catalogue::new(&[include_str!("../wording/en/site.txt")]);
