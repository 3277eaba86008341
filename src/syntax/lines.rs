//! From byte offsets to lines, columns and the UTF-16 offsets of the browser.

use super::Span;

/// Both count from 1, the column in Unicode scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where each line of a text starts. LF, CRLF and a lone CR all end a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    starts: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        // Room for lines of the usual length, since growing copies the table.
        let mut starts = Vec::with_capacity(text.len() / 28 + 1);
        starts.push(if text.starts_with('\u{FEFF}') { 3 } else { 0 });
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        starts.extend(ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at as u32 + 1));
        Self { starts }
    }

    pub fn count(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    pub fn position(&self, text: &str, offset: u32) -> Position {
        let line = self.line_of(offset);
        let before = Span { start: self.starts[line as usize - 1], end: offset }.of(text);
        Position { line, column: before.chars().count() as u32 + 1 }
    }

    /// The line without its ending. A line past the last is the empty span at the end.
    pub fn span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: u32| self.starts.get(line.max(1) as usize - 1).map_or(text.len(), |&at| at as usize);
        let start = start_of(line);
        let content = Span::new(start, start_of(line.saturating_add(1))).of(text).trim_end_matches(['\r', '\n']);
        Span::new(start, start + content.len())
    }
}

/// Converts between byte and UTF-16 offsets, walking from the last offset asked for.
pub struct Utf16Cursor<'t> {
    text: &'t str,
    byte: usize,
    unit: usize,
}

impl<'t> Utf16Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, byte: 0, unit: 0 }
    }

    pub fn unit_at(&mut self, byte: u32) -> u32 {
        let byte = self.text.floor_char_boundary(byte as usize);
        let units = |part: &str| if part.is_ascii() { part.len() } else { part.encode_utf16().count() };
        if byte >= self.byte {
            self.unit += units(&self.text[self.byte..byte]);
        } else {
            self.unit -= units(&self.text[byte..self.byte]);
        }
        self.byte = byte;
        self.unit as u32
    }

    pub fn byte_at(&mut self, unit: u32) -> u32 {
        if (unit as usize) < self.unit {
            (self.byte, self.unit) = (0, 0);
        }
        // No text has more units than bytes, so a jump by the units still missing never overshoots.
        while self.unit < unit as usize && self.byte < self.text.len() {
            let target = self.text.ceil_char_boundary(self.byte + (unit as usize - self.unit));
            self.unit_at(target as u32);
        }
        self.byte as u32
    }
}
