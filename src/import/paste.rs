//! Tells a log from code from a bare number. One paste can be several of them.

use super::WORDS;
use super::code::{Import, import};
use super::log::{self, Message, symbol_of};
use crate::d3d12::{Choice, Family, QueueKind, Target};
use crate::finding::{Limits, Value};
use crate::locale::Locale;
use crate::syntax::pasted::find_on_any_target;
use crate::syntax::read_number;
use crate::wording::Sentence;

/// Both on the page and on the command line.
pub const MAX_BYTES: usize = 16 << 20;
/// No expression of constants that someone would paste is longer.
const MAX_VALUE_BYTES: usize = 1000;

#[derive(Default)]
pub struct Paste {
    pub messages: Vec<Message>,
    /// With the text that it was read from: the paste, with any messages blanked.
    pub code: Option<(String, Import)>,
    /// The paste as a whole is this value of an enum.
    pub value: Option<(Family, u64)>,
    pub is_scenario: bool,
}

pub fn read(text: &str, queue: QueueKind, locale: Locale) -> Result<Paste, Sentence> {
    let words = WORDS.of(locale);
    if text.len() > MAX_BYTES {
        return Err(words.sentence("paste/too-long", &[("limit", Value::Bytes(MAX_BYTES as u64))]));
    }
    let bare = text.trim_start_matches('\u{FEFF}').trim();
    if bare.is_empty() {
        return Err(words.sentence("paste/empty", &[]));
    }
    let id = bare.trim_start_matches('#').trim().parse().ok().filter(|&id| symbol_of(id).is_some());
    let value = value_of(bare);
    if id.is_some() || value.is_some() {
        return Ok(Paste { messages: Vec::from_iter(id.map(Message::of_id)), value, ..Paste::default() });
    }
    if is_scenario(text) {
        return Ok(Paste { is_scenario: true, ..Paste::default() });
    }
    let mut messages = log::read(text);
    let code = without_messages(text, &messages);
    // A log leaves a long run of blanks.
    let imported = import(code.trim_ascii_end(), queue, locale);
    // Beside a log, a stray word that looks like a call is no reason to show code.
    let is_code =
        if messages.iter().any(|message| message.is_formal) { imported.has_statements() } else { !imported.is_empty() };
    if is_code {
        // Code names messages in order to filter them.
        messages.retain(|message| message.is_formal);
    } else if messages.is_empty() {
        let is_vulkan = ["VUID-", "vkCmd", "VK_IMAGE_LAYOUT"].iter().any(|mark| text.contains(mark));
        let other = if text.contains('\0') { "paste/binary" } else { "paste/nothing" };
        return Err(words.sentence(if is_vulkan { "paste/vulkan" } else { other }, &[]));
    }
    Ok(Paste { messages, code: is_code.then_some((code, imported)), ..Paste::default() })
}

/// Numbers, or names of one family, joined by `|`.
fn value_of(text: &str) -> Option<(Family, u64)> {
    if text.len() > MAX_VALUE_BYTES || text.contains(['\n', ';']) && !text.contains('|') {
        return None;
    }
    let term = |term: &str, family| {
        let term = term.trim_matches(|letter: char| letter.is_whitespace() || "(),;".contains(letter));
        let is_name = term.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.:".contains(letter));
        let named = || Some(find_on_any_target(term, family, Target::Pc).filter(|_| is_name)?.value);
        read_number(term).ok().filter(|&number| number <= u32::MAX.into()).or_else(named)
    };
    let joined = |family| text.split('|').try_fold(0, |bits, part| Some(bits | term(part, family)?));
    // Layouts are numbers, which do not join.
    let mut families = Family::ALL.iter().filter(|&&family| family != Family::Layout || !text.contains('|'));
    families.find_map(|&family| Some((family, joined(family)?)))
}

fn is_scenario(text: &str) -> bool {
    const OPENERS: [&str; 5] = ["texture ", "buffer ", "swapchain ", "resource ", "execute "];
    text.split(['\n', '\r']).any(|line| OPENERS.iter().any(|word| line.trim_start().starts_with(word)))
        && !text.contains(';')
        && !crate::simulate::check(text, Limits::BROWSER).scenario.is_damaged
}

/// Keeps every offset and line number.
fn without_messages(text: &str, messages: &[Message]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in messages.iter().filter(|message| message.is_formal).flat_map(|message| &message.spans) {
        bytes[span.range()].iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).unwrap_or_default()
}
