//! Seeded random input.

use fastrand::Rng;

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// A text with a few of its words dropped, doubled, swapped for words of `other`, or replaced by awkward ones.
pub fn mutated(rng: &mut Rng, text: &str, other: &str) -> String {
    const AWKWARD: &[&str] = &[
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        "->",
        "|",
        ",",
        "=",
        "@",
        "..",
        "*",
        "?",
        "\"",
        "\n",
        "\r",
        "\0",
        "é",
        "漢",
        "\u{FEFF}",
        "0",
        "-1",
        "4294967295",
        "4294967296",
        "18446744073709551615",
        "99999999999999999999",
        "frame",
        "gds",
        "cpu",
        "begin",
        "end",
    ];
    let split = |text| -> Vec<&str> { str::split_inclusive(text, [' ', '\n', '=', '[', ']', ',', '|']).collect() };
    let (mut words, others) = (split(text), split(other));
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=words.len());
        match rng.u8(..5) {
            0 if at < words.len() => _ = words.remove(at),
            1 if at < words.len() => words.insert(at, words[at]),
            2 if at < words.len() && !others.is_empty() => words[at] = pick(rng, &others),
            3 if at < words.len() => {
                let word = std::mem::replace(&mut words[at], pick(rng, AWKWARD));
                words.insert(at + 1, &word[word.floor_char_boundary(word.len().saturating_sub(1))..]);
            }
            _ => words.insert(at, pick(rng, AWKWARD)),
        }
    }
    words.concat()
}
