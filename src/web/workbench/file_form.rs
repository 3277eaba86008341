//! How a file was written, so that saving it changes nothing but what was edited.

use crate::d3d12::{Choice, choices};
use crate::web::query::{encode, parameter};

choices! {
    #[derive(Default)]
    pub enum Encoding {
        #[default]
        Utf8 = "utf-8",
        MarkedUtf8 = "utf-8-bom",
        Utf16Le = "utf-16le",
        Utf16Be = "utf-16be",
    }
}

/// Each line end, with the letter that stands for it in a draft.
const LINE_ENDS: [(&str, char); 3] = [("\r\n", 'w'), ("\r", 'r'), ("\n", 'n')];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileForm {
    pub name: String,
    encoding: Encoding,
    /// A letter for each line, or just one if all end alike.
    line_ends: String,
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => ["\u{FEFF}", text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl Default for FileForm {
    fn default() -> Self {
        Self { name: "scenario.d3ds".into(), encoding: Encoding::default(), line_ends: String::new() }
    }
}

impl FileForm {
    /// `text` is what the browser read from `bytes`. `None` if it had to replace some of them.
    pub fn of(name: String, bytes: &[u8], text: &str) -> Option<Self> {
        let encoding = Encoding::ALL.iter().copied().find(|encoding| encoding.encode(text) == bytes)?;
        let starts = text.match_indices(['\r', '\n']).filter(|&(at, end)| end == "\r" || !text[..at].ends_with('\r'));
        let letter = |(at, _)| LINE_ENDS.iter().find(|(end, _)| text[at..].starts_with(end)).map(|end| end.1);
        let mut line_ends: String = starts.filter_map(letter).collect();
        if line_ends.chars().all(|letter| line_ends.starts_with(letter)) {
            line_ends.truncate(1);
        }
        Some(Self { name, encoding, line_ends })
    }

    /// The file for the editor's text. Once lines were added or removed, all end as most did.
    pub fn bytes(&self, text: &str) -> Vec<u8> {
        let usual = LINE_ENDS.iter().max_by_key(|end| self.line_ends.matches(end.1).count()).map_or("\n", |end| end.0);
        let has_same_lines = text.matches('\n').count() == self.line_ends.len();
        let mut letters = self.line_ends.chars().filter(|_| has_same_lines);
        let mut ended = String::with_capacity(text.len());
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                let own = letters.next().and_then(|letter| LINE_ENDS.iter().find(|end| end.1 == letter));
                ended += own.map_or(usual, |end| end.0);
            }
            ended += line;
        }
        self.encoding.encode(&ended)
    }

    /// The name with another ending, for a picture.
    pub fn name_with(&self, ending: &str) -> String {
        [self.name.rsplit_once('.').map_or(&*self.name, |(stem, _)| stem), ".", ending].concat()
    }

    /// The fields of a draft's header, each after an `&`.
    pub fn write(&self) -> String {
        format!("&name={}&encoding={}&ends={}", encode(&self.name), self.encoding.name(), self.line_ends)
    }

    pub fn read(query: &str) -> Option<Self> {
        let [name, encoding, line_ends] = ["name", "encoding", "ends"].map(|key| parameter(query, key));
        Some(Self { name: name?, encoding: Encoding::from_name(&encoding?)?, line_ends: line_ends? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::with_plain_line_ends;

    #[test]
    fn a_file_comes_back_from_its_draft_byte_for_byte() {
        let mut random = fastrand::Rng::with_seed(8);
        let pieces = ["a", "影", "😀", "\u{FFFD}", "\t", "\n", "\r", "\r\n"];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let bytes = Encoding::ALL[random.usize(..4)].encode(&text);
            let form = FileForm::of("a b&c.d3ds".into(), &bytes, &text).unwrap();
            let kept = FileForm::read(&format!("?{}", form.write())).unwrap();
            assert_eq!((kept.bytes(&with_plain_line_ends(text)), kept.name), (bytes, "a b&c.d3ds".into()));
        }
    }

    #[test]
    fn new_lines_end_as_most_do() {
        let text = "a\r\nb\nc\r\n";
        let form = FileForm::of(String::new(), text.as_bytes(), text).unwrap();
        assert_eq!(form.bytes("a\nB\nc\n"), b"a\r\nB\nc\r\n");
        assert_eq!(form.bytes("a\nb\nc\nd\n"), b"a\r\nb\r\nc\r\nd\r\n");
        assert_eq!(FileForm::default().bytes("a\nb\n"), b"a\nb\n");
    }

    #[test]
    fn replaced_bytes_are_noticed() {
        assert_eq!(FileForm::of(String::new(), b"caf\xE9", "caf\u{FFFD}"), None);
    }
}
