//! Lines that a fix keeps, removes and adds.

use crate::d3d12::choices;
use crate::syntax::{Edit, Lines};

choices! {
    /// The name is the mark before such a line.
    pub enum DiffLine {
        Same = " ",
        Removed = "-",
        Added = "+",
    }
}

pub type Diff = Vec<(DiffLine, String)>;

/// The text of one side.
pub fn without(diff: &[(DiffLine, String)], left_out: DiffLine) -> String {
    diff.iter().filter(|line| line.0 != left_out).flat_map(|line| [&line.1, "\n"]).collect()
}

/// The whole lines that the edits touch.
pub fn of_edits(edits: &[Edit], text: &str, lines: &Lines) -> Diff {
    let edits: Vec<Edit> = Edit::effective(edits).into_iter().cloned().collect();
    let line_at = |offset| lines.span(text, lines.line_of(offset));
    let hunk = |group: &[Edit]| {
        let whole = line_at(group[0].span.start).to(line_at(group[group.len() - 1].span.end));
        between(whole.of(text), &Edit::apply_within(group, text, whole))
    };
    edits.chunk_by(|first, second| line_at(first.span.end) == line_at(second.span.start)).flat_map(hunk).collect()
}

/// Everything between the lines that both start and end with counts as changed. Blank lines are left out.
fn between(old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|text| text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let parts = [
        (DiffLine::Same, &old[..start]),
        (DiffLine::Removed, &old[start..old.len() - end]),
        (DiffLine::Added, &new[start..new.len() - end]),
        (DiffLine::Same, &old[old.len() - end..]),
    ];
    parts.into_iter().flat_map(|(change, lines)| lines.iter().map(move |line| (change, line.to_string()))).collect()
}
