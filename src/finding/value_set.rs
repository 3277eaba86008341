use std::fmt;

use crate::sort;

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
    pub const UNDEFINED: Self = Self { ranges: Vec::new(), has_undefined: true, has_unknown: false };
    pub const UNKNOWN: Self = Self { ranges: Vec::new(), has_undefined: false, has_unknown: true };

    pub fn single(value: u32) -> Self {
        Self { ranges: vec![(value, value)], ..Self::default() }
    }

    pub fn from_ranges(mut ranges: Vec<(u32, u32)>) -> Self {
        sort::by_key(&mut ranges, |&range| range);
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

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_several(&self) -> bool {
        let numbers = self.ranges.iter().take(2).map(|(first, last)| 1 + u8::from(first != last)).sum::<u8>();
        numbers + u8::from(self.has_undefined) + u8::from(self.has_unknown) > 1
    }

    pub fn includes(&self, other: &Self) -> bool {
        let has = |&(first, last): &(u32, u32)| {
            let range = self.ranges.get(self.ranges.partition_point(|range| range.1 < last));
            range.is_some_and(|range| range.0 <= first)
        };
        self.has_undefined >= other.has_undefined
            && self.has_unknown >= other.has_unknown
            && other.ranges.iter().all(has)
    }

    pub fn add(&mut self, other: &Self) {
        if !self.includes(other) {
            self.ranges = Self::from_ranges([self.ranges(), other.ranges()].concat()).ranges;
            self.has_undefined |= other.has_undefined;
            self.has_unknown |= other.has_unknown;
        }
    }

    /// Each number plus anything from `least` to `most`, wrapping at 32 bits.
    pub fn plus(self, least: i64, most: i64) -> Self {
        let mut ranges = Vec::new();
        for (first, last) in self.ranges {
            let (first, last) = (i64::from(first) + least, i64::from(last) + most);
            match (first as u32, last as u32) {
                _ if last - first >= u32::MAX.into() => ranges.push((0, u32::MAX)),
                (first, last) if first > last => ranges.extend([(0, last), (first, u32::MAX)]),
                range => ranges.push(range),
            }
        }
        Self { ranges: Self::from_ranges(ranges).ranges, ..self }
    }

    /// Its numbers, ranges and words, each as `expect` writes it.
    pub fn alternatives(&self) -> Vec<String> {
        let spell =
            |&(first, last): &(u32, u32)| if first == last { first.to_string() } else { format!("{first}..{last}") };
        let words = [(self.has_undefined, "undefined"), (self.has_unknown, "unknown")];
        let words = words.into_iter().filter(|word| word.0).map(|word| word.1.to_owned());
        self.ranges.iter().map(spell).chain(words).collect()
    }
}

/// As `expect` writes it: `0..100,1100,undefined`. Readers get a `Value::Values`, since `5,900` looks like one number.
impl fmt::Display for ValueSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.alternatives().join(","))
    }
}
