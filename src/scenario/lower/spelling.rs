use std::hash::{Hash, Hasher};

use crate::syntax::Span;

/// A piece of text as the key of a map. Most are short, so their first bytes are kept as a number, which hashes
/// and compares in one step.
#[derive(Clone, Copy, Eq)]
pub(super) struct Spelling<'t> {
    start: u64,
    bytes: &'t [u8],
}

impl<'t> Spelling<'t> {
    pub fn new(text: &'t str) -> Self {
        Self::of(text, Span::new(0, text.len()))
    }

    #[inline]
    pub fn of(text: &'t str, span: Span) -> Self {
        let from_start = text.as_bytes().get(span.start as usize..).unwrap_or_default();
        let bytes = from_start.get(..span.range().len()).unwrap_or_default();
        let start = match from_start.first_chunk() {
            Some(&eight) if bytes.len() >= 8 => u64::from_le_bytes(eight),
            Some(&eight) => u64::from_le_bytes(eight) & !(u64::MAX << (8 * bytes.len())),
            None => bytes.iter().rev().fold(0, |start, &byte| start << 8 | u64::from(byte)),
        };
        Self { start, bytes }
    }

    pub fn as_str(self) -> &'t str {
        str::from_utf8(self.bytes).unwrap_or_default()
    }
}

impl PartialEq for Spelling<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.bytes.len()) == (other.start, other.bytes.len())
            && (self.bytes.len() <= 8 || self.bytes == other.bytes)
    }
}

impl Hash for Spelling<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.bytes.len() <= 8 { hasher.write_u64(self.start) } else { hasher.write(self.bytes) }
    }
}
