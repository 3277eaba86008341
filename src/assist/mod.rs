//! Help for someone who is writing or learning: completion, hover, composed values, exercises and the reference.

pub mod compose;
pub mod editing;
pub mod exercise;
pub mod reference;
