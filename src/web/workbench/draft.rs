//! A draft as it is stored: a line `EDITED STARTER_BYTES`, with any further fields after a `?`, then the starter and
//! the text.

use std::rc::Rc;

use super::file_form::FileForm;
use crate::web::query::parameter;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// Milliseconds since 1970. Each save has its own, so it also tells whether another tab has saved.
    pub edited: u64,
    pub text: Rc<str>,
    /// The exercise that the text is an answer to. Without it, an answer would be judged against itself.
    pub starter: Option<Rc<str>>,
    /// The file that it was opened from.
    pub file: Option<FileForm>,
    /// Makes it an index card for a draft of so many lines that is stored elsewhere. `text` is then only the title.
    pub card_of_lines: Option<usize>,
}

impl Draft {
    /// The first line that says something, without its comment sign.
    pub fn title(&self) -> Option<String> {
        let lines = self.text.lines().map(|line| line.trim_start_matches(['\u{feff}', '#', '/', ' ', '\t']).trim_end());
        let mut telling = lines.filter(|line| !line.is_empty() && !line.starts_with("d3ds "));
        Some(telling.next()?.chars().take(80).collect())
    }

    pub fn lines(&self) -> usize {
        self.card_of_lines.unwrap_or_else(|| self.text.lines().count())
    }

    pub fn card(&self) -> Self {
        let text = self.title().unwrap_or_default().into();
        Self { edited: self.edited, text, starter: None, file: self.file.clone(), card_of_lines: Some(self.lines()) }
    }

    pub fn write(&self) -> String {
        let starter = self.starter.as_deref().unwrap_or_default();
        let mut fields = self.file.as_ref().map(FileForm::write).unwrap_or_default();
        if let Some(lines) = self.card_of_lines {
            fields += &format!("&lines={lines}");
        }
        format!("{} {}{}\n{starter}{}", self.edited, starter.len(), fields.replacen('&', "?", 1), self.text)
    }

    pub fn read(stored: &str) -> Option<Self> {
        let (header, texts) = stored.split_once('\n')?;
        let (edited, starter_bytes) = header.split('?').next()?.split_once(' ')?;
        let (starter, text) = texts.split_at_checked(starter_bytes.parse().ok()?)?;
        Some(Self {
            edited: edited.parse().ok()?,
            text: text.into(),
            starter: (!starter.is_empty()).then(|| starter.into()),
            file: FileForm::read(header),
            card_of_lines: parameter(header, "lines").and_then(|lines| lines.parse().ok()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_and_its_card_are_read_back() {
        let plain = Draft { edited: 7, text: "\n# 影?\nbuffer a\n".into(), ..Draft::default() };
        let full = Draft { starter: Some("é\n".into()), file: Some(FileForm::default()), ..plain.clone() };
        for draft in [plain.card(), full.card(), plain, full] {
            assert_eq!((draft.title().as_deref(), draft.lines()), (Some("影?"), 3));
            assert_eq!(Draft::read(&draft.write()), Some(draft));
        }
    }
}
