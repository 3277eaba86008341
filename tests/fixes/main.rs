//! Fixes: for one finding, and for a whole scenario.

mod conversion;
mod frames;
mod guesses;
mod programs;
mod queues;
mod single;
#[path = "../support/mod.rs"]
mod support;
mod titles;
mod whole;

use barrier_lab::internals::finding::Limits;

/// A mutated scenario may ask for billions of frames.
const QUICK: Limits = Limits { steps: 2000, resources: 200, work: 200_000, ..Limits::BROWSER };

/// `BARRIER_LAB_ROUNDS=20` makes the random tests 20 times as long.
fn rounds(usual: u64) -> u64 {
    usual * std::env::var("BARRIER_LAB_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
