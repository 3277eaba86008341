use std::fmt;

/// The values that a 32-bit word can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueSet {
    /// Inclusive, ascending, and neither overlapping nor adjacent, so that equal sets compare equal.
    ranges: Vec<(u32, u32)>,
    /// Nothing has written the word.
    pub has_undefined: bool,
    /// A shader or a copy wrote it, and those values are not tracked.
    pub has_unknown: bool,
}

impl ValueSet {
    pub fn from_ranges(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1.saturating_add(1);
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Self { ranges, ..Self::default() }
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.ranges
    }
}

/// As `expect` writes it: `0..100,1100,undefined`.
impl fmt::Display for ValueSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell =
            |&(first, last): &(u32, u32)| if first == last { first.to_string() } else { format!("{first}..{last}") };
        let mut parts: Vec<String> = self.ranges.iter().map(spell).collect();
        parts.extend(self.has_undefined.then(|| "undefined".into()));
        parts.extend(self.has_unknown.then(|| "unknown".into()));
        formatter.write_str(&parts.join(","))
    }
}
