//! Lines that a fix keeps, removes and adds.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Same,
    Removed,
    Added,
}

pub type Diff = Vec<(Change, String)>;

impl Change {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Same => " ",
            Self::Removed => "-",
            Self::Added => "+",
        }
    }
}

/// The text of one side.
pub fn without(diff: &[(Change, String)], left_out: Change) -> String {
    diff.iter().filter(|line| line.0 != left_out).flat_map(|line| [&line.1, "\n"]).collect()
}

/// Everything between the lines that both start and end with counts as changed. Blank lines are left out.
pub fn between(old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|text| text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let parts = [
        (Change::Same, &old[..start]),
        (Change::Removed, &old[start..old.len() - end]),
        (Change::Added, &new[start..new.len() - end]),
        (Change::Same, &old[old.len() - end..]),
    ];
    parts.into_iter().flat_map(|(change, lines)| lines.iter().map(move |line| (change, line.to_string()))).collect()
}
