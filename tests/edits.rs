//! Offsets through edits, and edits upon edits.

use barrier_lab::internals::syntax::{Edit, Span};
use fastrand::Rng;

/// No letter comes twice, and no edit writes one of them.
const TEXT: &str = "abcdefghijklmnop";

fn random_edits(rng: &mut Rng, length: usize) -> Vec<Edit> {
    let mut cuts: Vec<usize> = (0..2 * rng.usize(..5)).map(|_| rng.usize(..=length)).collect();
    cuts.sort_unstable();
    cuts.chunks(2).map(|cut| Edit::replace(Span::new(cut[0], cut[1]), &"XYZ"[rng.usize(..=3)..])).collect()
}

#[test]
fn composed_edits_do_what_both_lists_do() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..5000 {
        let first = random_edits(rng, TEXT.len());
        let between = Edit::apply(&first, TEXT);
        let second = random_edits(rng, between.len());
        assert_eq!(Edit::apply(&Edit::compose(&first, &between, &second), TEXT), Edit::apply(&second, &between));
    }
}

#[test]
fn an_offset_follows_its_letter_both_ways() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..5000 {
        let edits = random_edits(rng, TEXT.len());
        let shift = Edit::offsets(&edits);
        for (new, letter) in Edit::apply(&edits, TEXT).char_indices() {
            let old = TEXT.find(letter).map(|old| old as u32);
            assert_eq!(shift.backward(new as u32), old, "{edits:?}");
            assert!(old.is_none_or(|old| shift.start(old) == new as u32), "{edits:?}");
        }
    }
}

#[test]
fn an_offset_in_replaced_text_moves_to_the_start_of_the_replacement() {
    assert_eq!(Edit::offsets(&[Edit::replace(Span::new(4, 8), "XY"), Edit::insert(0, "Z")]).start(6), 5);
}
