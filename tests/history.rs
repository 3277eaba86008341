//! The undo history.

use barrier_lab::internals::document::{Direction, History, Origin};
use barrier_lab::internals::syntax::{Edit, Span};

fn step(history: &mut History, direction: Direction, text: &str) -> Option<String> {
    history.step(direction, text).map(|edits| Edit::apply(&edits, text))
}

/// The texts that undo goes through after each of `texts` was typed in turn.
fn undone(texts: &[&str]) -> Vec<String> {
    let mut history = History::default();
    texts.windows(2).for_each(|pair| history.record(pair[0], pair[1], Origin::Typing));
    let last = texts.last().map(|last| last.to_string());
    std::iter::successors(last, |text| step(&mut history, Direction::Undo, text)).skip(1).collect()
}

#[test]
fn typing_at_one_place_is_one_step_up_to_a_new_line() {
    assert_eq!(undone(&["", "a", "ab", "abx", "ab", "abc"]), [""]);
    assert_eq!(undone(&["", "a", "a\n", "a\nb"]), ["a", ""]);
    assert_eq!(undone(&["one two", "ones two", "ones twos"]), ["ones two", "one two"]);
    assert_eq!(undone(&["a", "ab", "a"]), [""; 0]);
}

#[test]
fn undo_and_redo_retrace_any_run_of_edits() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let (mut history, mut texts) = (History::default(), vec![String::from("影a\nb😀")]);
        let mut after_commands = Vec::new();
        for _ in 0..random.usize(..12) {
            let text = texts.last().unwrap().clone();
            let mut edit = |_| {
                let start = text.floor_char_boundary(random.usize(..=text.len()));
                let end = text.floor_char_boundary(start + random.usize(..4));
                Edit::replace(Span::new(start, end), ["", "a", "é", "\n", "ab"][random.usize(..5)])
            };
            let (edits, origin): (Vec<Edit>, _) = match texts.len() % 3 {
                0 => ((0..3).map(edit).collect(), Origin::Command),
                _ => (vec![edit(0)], Origin::Typing),
            };
            history.record_edits(&text, &edits, origin);
            texts.push(Edit::apply(&edits, &text));
            if origin == Origin::Command {
                after_commands.extend([text, texts.last().unwrap().clone()]);
            }
        }
        let mut walk = |direction, from: &String| -> Vec<String> {
            std::iter::successors(Some(from.clone()), |text| step(&mut history, direction, text)).collect()
        };
        let mut back = walk(Direction::Undo, texts.last().unwrap());
        back.reverse();
        assert_eq!(back[0], texts[0]);
        assert!(back.iter().all(|text| texts.contains(text)), "{texts:?}");
        assert!(after_commands.iter().all(|text| back.contains(text)), "{texts:?}");
        assert_eq!(walk(Direction::Redo, &texts[0]), back);
    }
}

#[test]
fn the_oldest_steps_go_once_there_are_a_thousand() {
    let (mut history, mut text) = (History::default(), String::new());
    for number in 1..=1200 {
        history.record(&text, &number.to_string(), Origin::Command);
        text = number.to_string();
    }
    let oldest = std::iter::successors(Some(text), |text| step(&mut history, Direction::Undo, text)).last();
    assert_eq!(oldest.as_deref(), Some("200"));
}
