//! Files and standard input as text, and text as such a file again.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::page::Markup;
use super::words;
use crate::finding::{Limits, Value};
use crate::syntax::Lines;
use crate::wording::Values;

/// A file named on the command line, or standard input.
#[derive(Clone)]
pub(super) struct Input(PathBuf);

pub(super) struct Decoded {
    /// Without its byte order mark.
    pub text: String,
    /// The encoding that the mark named, if it had one.
    mark: Option<&'static Encoding>,
    /// Some bytes made no sense, and became U+FFFD.
    pub is_damaged: bool,
}

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Input {
    pub fn name(&self) -> String {
        self.0.display().to_string()
    }

    /// `None` unless it is a documentation page.
    pub fn markup(&self) -> Option<Markup> {
        Markup::of_extension(self.0.extension()?.to_str()?)
    }

    /// The file at a path that starts from this one's folder.
    pub fn neighbour(&self, path: &str) -> Option<Self> {
        let found = self.0.parent()?.join(path);
        (!Path::new(path).has_root() && found.is_file()).then_some(Self(found))
    }

    pub fn refusal(&self, why: impl std::fmt::Display) -> io::Error {
        io::Error::other(format!("{}: {why}", self.name()))
    }

    /// For code, logs and pages, in which a replaced byte does no harm.
    pub fn read(&self) -> io::Result<Decoded> {
        let bytes = self.bytes().map_err(|error| self.refusal(error))?;
        let (decoded, _, is_damaged) = UTF_8.decode(&bytes);
        let mark = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let text = match decoded {
            // The bytes are the text already, and a large file is not worth a copy.
            Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).map_err(io::Error::other)?,
            decoded => decoded.into_owned(),
        };
        Ok(Decoded { text, mark, is_damaged })
    }

    /// Bad bytes are refused: they could make two names one, and `fix` would write the damage back.
    pub fn read_scenario(&self) -> io::Result<Decoded> {
        let decoded = self.read()?;
        if !decoded.is_damaged {
            return Ok(decoded);
        }
        let offset = decoded.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let line = Lines::new(&decoded.text).line_of(offset as u32);
        let values: &Values =
            &[("line", line.to_string().into()), ("encoding", decoded.mark.unwrap_or(UTF_8).name().into())];
        Err(self.refusal(words().sentence("not-utf8", values).plain()))
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let most = Limits::COMMAND_LINE.text_bytes as u64;
        let (source, size): (Box<dyn Read>, u64) = if self.0.as_os_str() == "-" {
            (Box::new(io::stdin().lock()), 0)
        } else {
            let file = File::open(&self.0)?;
            let size = file.metadata()?.len();
            (Box::new(file), size)
        };
        let mut bytes = Vec::new();
        if size <= most {
            bytes.reserve(size as usize + 1);
            source.take(most + 1).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > most {
            return Err(io::Error::other(words().sentence("input/too-long", &[("limit", Value::Bytes(most))]).plain()));
        }
        Ok(bytes)
    }
}

impl Decoded {
    /// Another text in the file's own encoding. `encoding_rs` does not write UTF-16.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = [if self.mark.is_some() { "\u{FEFF}" } else { "" }, text].concat();
        match self.mark {
            Some(encoding) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into_bytes(),
        }
    }
}
