//! The checker of enhanced barriers: each rule with its near misses, its tables, and its properties on random programs.

#[macro_use]
mod rows;

mod advice;
mod hazards;
mod layouts;
mod mixing;
mod naive;
mod programs;
mod properties;
mod scale;
mod spelling;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod values;
