//! From a file's bytes to text.

/// The file is not UTF-8, from this byte on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotUtf8 {
    pub offset: usize,
}

pub fn decode(bytes: Vec<u8>) -> Result<String, NotUtf8> {
    String::from_utf8(bytes).map_err(|error| NotUtf8 { offset: error.utf8_error().valid_up_to() })
}
