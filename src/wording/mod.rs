//! Findings and steps as sentences. The words are in catalogues, one folder a language; the code here only picks
//! entries and fills them in.

mod barrier_card;
mod catalogue;
pub mod compression;
pub mod constants;
mod enhanced;
mod fill;
pub mod gds;
mod sentence;
mod steps;
mod summary;
mod work;

pub use barrier_card::BarrierCard;
pub use catalogue::{CORE, Catalogue};
pub use enhanced::named;
pub use fill::{Values, Wording};
pub use sentence::{Piece, Sentence};
pub use steps::{StepStory, usage_key};
