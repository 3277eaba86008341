//! Debug-layer logs: the distinct messages in one, and what each means.

mod compact;
mod explanation;
mod identify;
mod layouts;
mod masks;
mod reproduction;
mod split;
mod state_faults;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

pub use explanation::{DecodedMask, Explanation};
pub use identify::symbol_of;
pub use masks::{Mask, Role};
pub use reproduction::Reproduction;

use crate::d3d12::{Family, States};
use crate::finding::Severity;
use crate::syntax::Span;
use compact::{Compact, last_of, number_after};
use split::Piece;

/// What the layer reports once an earlier fault has broken the list or the device.
const AFTERMATH: &[u16] = &[232, 233, 547, 838];
/// Direct3D 11 and DXGI number their messages too.
const FOREIGN_LABELS: &[&str] = &["d3d11error", "d3d11warning", "dxgierror", "dxgiwarning"];

#[derive(Clone, Debug, Default)]
pub struct Message {
    /// Today's `D3D12_MESSAGE_ID`.
    pub id: Option<u16>,
    /// The number in the log.
    pub printed_id: Option<u16>,
    /// `None` where the log does not say.
    pub severity: Option<Severity>,
    /// Each place where it occurs.
    pub spans: Vec<Span>,
    pub masks: Vec<Mask>,
    /// `None` for a resource that was never named.
    pub resource: Option<String>,
    /// `None` also for all of them.
    pub subresource: Option<u32>,
    /// The earlier message, by its place in the list, whose fault this one repeats or follows from.
    pub follows: Option<usize>,
    /// Whether it has the form of a message, and is not just a symbol or a phrase in other text.
    pub is_formal: bool,
    address: Option<String>,
    /// In compact form.
    words: String,
}

impl Message {
    pub fn of_id(id: u16) -> Self {
        Self { id: Some(id), ..Self::default() }
    }

    /// Each value once, in order.
    pub fn mask_values(&self) -> Vec<u32> {
        let mut seen = FxHashSet::default();
        self.masks.iter().map(|mask| mask.value).filter(|&value| seen.insert(value)).collect()
    }

    /// `phrase` is in compact form.
    fn says(&self, phrase: &str) -> bool {
        self.words.contains(phrase)
    }

    fn state(&self, role: Role) -> Option<States> {
        let mask = self.masks.iter().find(|mask| mask.role == role && mask.family == Family::States)?;
        Some(States::from_bits_retain(mask.value))
    }

    fn rank(&self) -> (Severity, bool) {
        (self.severity.unwrap_or(Severity::Error), self.id.is_some_and(|id| AFTERMATH.contains(&id)))
    }
}

/// The distinct messages: errors first, and otherwise in the order of the log.
pub fn read(log: &str) -> Vec<Message> {
    let compact = Compact::new(log);
    let mut messages: Vec<Message> = Vec::new();
    let mut seen: FxHashMap<String, Option<usize>> = FxHashMap::default();
    let mut breaks = Vec::new();
    for piece in split::split(&compact) {
        let span = compact.span(piece.range.clone());
        if compact.text[piece.range.clone()].contains("enabledforthepreviousmessage") {
            breaks.push((piece, span));
            continue;
        }
        let known = *seen.entry(identity(&compact, &piece)).or_insert_with(|| {
            messages.push(message(&compact, &piece)?);
            Some(messages.len() - 1)
        });
        if let Some(known) = known {
            messages[known].spans.push(span);
        }
    }
    // A break only repeats the message before it, but may be all that was copied.
    if messages.is_empty() {
        let spanned = |(piece, span)| Some(Message { spans: vec![span], ..message(&compact, &piece)? });
        messages.extend(breaks.into_iter().find_map(spanned));
    }
    messages.sort_by_key(Message::rank);
    link(&mut messages);
    messages
}

/// From the head, or else from the start, to the tail.
fn words_of(compact: &Compact<'_>, piece: &Piece) -> Range<usize> {
    let start = piece.head.unwrap_or(piece.range.start);
    let tail = piece.tail.as_ref().and_then(|tail| Some(start + compact.text.get(start..tail.start)?.rfind('[')?));
    start..tail.unwrap_or(piece.range.end)
}

/// The same for two occurrences of one message, whatever their prefixes, addresses and counters.
fn identity(compact: &Compact<'_>, piece: &Piece) -> String {
    let words = words_of(compact, piece);
    let range = if piece.head.is_some() { words } else { piece.range.clone() };
    let (mut identity, mut at) = (String::new(), range.start);
    while at < range.end {
        let rest = &compact.text[at..range.end];
        let run = |from: usize, is_digit: fn(&u8) -> bool| from + rest[from..].bytes().take_while(is_digit).count();
        let is_counter =
            || ["count[", "count:", "dispatchindex:[", "drawindex:["].iter().any(|label| identity.ends_with(label));
        let may_be_stamp = piece.head.is_none() && piece.tail.as_ref().is_some_and(|tail| at < tail.start);
        at += match rest.as_bytes() {
            [b'0', b'x', ..] if let address @ 9.. = run(2, u8::is_ascii_hexdigit) => address,
            [b'0'..=b'9', ..] if is_counter() || (may_be_stamp && identity.len() < 8) => run(0, u8::is_ascii_digit),
            [b'\'', b'\'', ..] => {
                identity += &compact.name_at(at).replace(' ', "");
                2
            }
            _ => {
                identity += &rest[..1];
                1
            }
        };
    }
    identity.trim_end_matches('.').into()
}

fn message(compact: &Compact<'_>, piece: &Piece) -> Option<Message> {
    let range = words_of(compact, piece);
    let (whole, words) = (&compact.text[piece.range.clone()], &compact.text[range.clone()]);
    let prefix = &compact.text[piece.range.start..range.start];
    let tail = piece.tail.clone().map(|tail| &compact.text[tail]);
    let original = compact.span(piece.range.clone()).of(compact.source);
    let is_labelled = piece.has_label && whole.len() > 24 && original.contains("D3D12 ");
    let is_formal = piece.head.is_some() || tail.is_some() || is_labelled;
    let is_foreign = FOREIGN_LABELS.iter().any(|label| whole.contains(label)) || words.starts_with("id3d11");
    let printed_id = identify::number(tail, prefix, whole, is_formal);
    let named_id = identify::symbol(tail, original).or_else(|| identify::wording(words));
    let id = named_id.or(printed_id).filter(|_| !is_foreign);
    if id.is_none() && !is_formal {
        return None;
    }
    let outside =
        if piece.head.is_some() { [prefix, &compact.text[range.end..piece.range.end]].concat() } else { whole.into() };
    let severities = [
        ("error", Severity::Error),
        ("corruption", Severity::Error),
        ("warn", Severity::Warning),
        ("message#", Severity::Advice),
        ("info", Severity::Advice),
    ];
    let subresource = ["subresourceindex", "subresource"].iter().find_map(|label| number_after(words, label));
    let (address, resource) = resource_in(compact, range.clone());
    Some(Message {
        id,
        printed_id,
        severity: last_of(&outside, &severities),
        masks: masks::find(compact, range),
        resource,
        subresource: subresource.and_then(|index| index.try_into().ok()).filter(|&index| index != u32::MAX),
        is_formal,
        address,
        words: words.into(),
        ..Message::default()
    })
}

/// The address and the name of the first resource that the message speaks of.
fn resource_in(compact: &Compact<'_>, range: Range<usize>) -> (Option<String>, Option<String>) {
    let words = &compact.text[range.clone()];
    let mentions = words.match_indices("resource").map(|(at, word)| &words[at + word.len()..]);
    let mut objects = mentions.map(|rest| rest.trim_start_matches("object").trim_start_matches(['(', ':', '=']));
    let is_address = |digits: &str| {
        let length = digits.bytes().take_while(|byte| byte.is_ascii_hexdigit() || *byte == b'.').count();
        length > 4 || digits.starts_with(['.', '?'])
    };
    let is_object = |rest: &&str| {
        rest.starts_with("''") || rest.starts_with("...:''") || rest.strip_prefix("0x").is_some_and(is_address)
    };
    let Some(rest) = objects.find(is_object) else { return (None, None) };
    let (address, after) = rest.split_at(rest.find([':', ')', '\'', ',']).unwrap_or(rest.len()));
    let quotes = after.trim_start_matches(':');
    let name = quotes.starts_with("''").then(|| compact.name_at(range.end - quotes.len()));
    let name = name.filter(|name| !name.is_empty() && !name.starts_with("Unnamed"));
    ((address.len() > 8).then(|| address.into()), name)
}

/// One fault is often reported again under another ID, or makes the next barrier on its resource wrong too.
fn link(messages: &mut [Message]) {
    let mut first_about: FxHashMap<String, (usize, u16)> = FxHashMap::default();
    for (index, message) in messages.iter_mut().enumerate() {
        match (message.id, &message.address) {
            (Some(id), _) if AFTERMATH.contains(&id) && index > 0 => message.follows = Some(0),
            (Some(id @ (527 | 538 | 942 | 990 | 1334)), Some(address)) => {
                let (first, first_id) = *first_about.entry(address.clone()).or_insert((index, id));
                message.follows = (first_id != id).then_some(first);
            }
            _ => {}
        }
    }
}
