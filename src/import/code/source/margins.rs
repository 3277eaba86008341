//! What a paste brings along at the left edge of its lines: diff marks, quote marks, line numbers and code fences.

#[derive(Clone, Copy)]
pub struct Margins {
    quoted: bool,
    numbered: bool,
    diff: bool,
}

pub enum Line {
    /// Code starts this many bytes in.
    Code(usize),
    Ignored,
    /// The start of a hunk, before which an unknown amount of code is left out.
    Gap,
}

impl Margins {
    pub fn of(text: &str) -> Self {
        let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !is_fence(line));
        let mut margins = Self { quoted: lines().all(|line| line.starts_with('>')), numbered: false, diff: false };
        margins.numbered = lines().all(|line| after_number(margins.content(line)).is_some());
        let (mut added, mut removed, mut plain) = (false, false, false);
        for line in lines().map(|line| margins.content(line)) {
            match line.as_bytes() {
                [b'@', b'@', ..] => added = true,
                [b'+', b'+', ..] | [b'-', b'-' | b'>', ..] => {}
                [b'+', ..] => added = true,
                [b'-', ..] => removed = true,
                _ => plain = true,
            }
        }
        // Lines that all start with a dash are a list, or the old side alone: either way they are what was meant.
        margins.diff = added || (removed && plain);
        margins
    }

    pub fn classify(self, line: &str) -> Line {
        let content = self.content(line);
        let start = line.len() - content.len();
        let is_header = ["+++ ", "diff --git ", "index ", "\\ No newline"].iter().any(|mark| content.starts_with(mark));
        match content.as_bytes().first() {
            _ if is_fence(content) => Line::Ignored,
            _ if !self.diff => Line::Code(start + if content.starts_with("- ") { 2 } else { 0 }),
            _ if is_header && !content.ends_with(';') => Line::Ignored,
            Some(b'-') => Line::Ignored,
            Some(b'+') => Line::Code(start + 1),
            Some(b'@') => Line::Gap,
            _ => Line::Code(start),
        }
    }

    fn content(self, mut line: &str) -> &str {
        if self.quoted {
            line = line.trim_start_matches('>');
            line = line.strip_prefix(' ').unwrap_or(line);
        }
        if self.numbered { after_number(line).unwrap_or(line) } else { line }
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn after_number(line: &str) -> Option<&str> {
    let digits = line.trim_start();
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let ends_there = rest.is_empty() || rest.starts_with([' ', '\t', ':', '|']);
    (rest.len() < digits.len() && ends_there).then(|| rest.trim_start().trim_start_matches([':', '|']))
}
