use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::finding::Limits;
use crate::syntax::{decode, print};

/// A file named on the command line, or standard input.
#[derive(Clone)]
pub(super) struct Input(PathBuf);

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Input {
    pub fn name(&self) -> String {
        self.0.display().to_string()
    }

    pub fn is_markdown(&self) -> bool {
        self.0
            .extension()
            .is_some_and(|ending| ["md", "markdown", "mdx"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    pub fn read(&self) -> io::Result<String> {
        let text = self.bytes().and_then(|bytes| decode(bytes).map_err(|error| io::Error::other(error.to_string())));
        text.map_err(|error| io::Error::other(format!("{}: {error}", self.name())))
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
            return Err(io::Error::other(format!(
                "longer than the limit of {}, so it was not analysed",
                print::bytes(most)
            )));
        }
        Ok(bytes)
    }
}
