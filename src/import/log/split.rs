//! Cuts a log into pieces that may each be one message.
//!
//! A whole message is `D3D12 ERROR: Interface::Method: words [ CATEGORY ERROR #527: SYMBOL]`: a label, a head, words
//! and a tail. Loggers and people drop any of them, and put their own text around the rest.

use std::ops::Range;

use memchr::memmem::find_iter;

use super::compact::Compact;

const LABELS: &[&str] = &["error", "warning", "corruption", "message:", "info:", ":breakenabled"];
const INTERFACES: &[&str] = &["id3d1", "idxgi", "cgraphicscommandlist", "ccommandlist", "ccommandqueue", "cdevice"];
const SEVERITIES: &[&str] = &["error", "warning", "corruption", "message", "info"];
/// What stands before a head on a line of its own belongs to it only if it is as short as a logger's prefix.
const MAX_PREFIX: usize = 120;
/// Several times the longest message known.
const MAX_MESSAGE: usize = 4000;

#[derive(Clone, Default)]
pub struct Piece {
    pub range: Range<usize>,
    pub head: Option<usize>,
    /// From its `#` to its end.
    pub tail: Option<Range<usize>>,
    pub has_label: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Label,
    Head,
    Tail { end: usize },
}

fn marks(compact: &Compact<'_>) -> Vec<(usize, Mark)> {
    let text = compact.text.as_str();
    let places = |word: &'static str| find_iter(text.as_bytes(), word);
    let mut marks = Vec::new();
    for api in ["d3d12", "d3d11", "dxgi", "dx"] {
        let is_label = |at: &usize| LABELS.iter().any(|label| text[at + api.len()..].starts_with(label));
        marks.extend(places(api).filter(is_label).map(|at| (at, Mark::Label)));
    }
    for interface in INTERFACES {
        marks.extend(places(interface).filter(|&at| is_head(compact, at)).map(|at| (at, Mark::Head)));
    }
    marks.extend(places("gpu-basedvalidation:").map(|at| (at, Mark::Head)));
    marks.extend(places("#").filter_map(|at| Some((at, Mark::Tail { end: tail_end(text, at)? }))));
    marks.sort_unstable();
    marks
}

/// `Interface::Method:`, with no space inside.
fn is_head(compact: &Compact<'_>, start: usize) -> bool {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"<>-_".contains(byte);
    let word_end = |from: usize| from + compact.text[from..].bytes().take(64).take_while(is_in_word).count();
    let interface = word_end(start);
    if !compact.text[interface..].starts_with("::") {
        return false;
    }
    let method = word_end(interface + 2);
    compact.text[method..].starts_with(':') && !(start + 1..=method).any(|at| compact.follows_space(at))
}

fn tail_end(text: &str, hash: usize) -> Option<usize> {
    let before = &text[hash.saturating_sub(40)..hash];
    let opened = &before[before.rfind('[')?..];
    let rest = &text[hash + 1..];
    let length = rest.bytes().take(160).take_while(|byte| byte.is_ascii_alphanumeric() || b":_".contains(byte)).count();
    let is_tail = !opened.contains(']')
        && SEVERITIES.iter().any(|word| opened.contains(word))
        && rest.starts_with(|first: char| first.is_ascii_digit());
    (is_tail && rest[length..].starts_with(']')).then_some(hash + length + 2)
}

pub fn split(compact: &Compact<'_>) -> Vec<Piece> {
    let (mut pieces, mut open) = (Vec::new(), Piece::default());
    let mut last_mark = 0;
    for (at, mark) in marks(compact) {
        let line = compact.line_start(at);
        let cut = match mark {
            Mark::Tail { end } => {
                // A tail that opens its line's message, as some callbacks print it.
                let precedes_head = INTERFACES.iter().any(|interface| compact.text[end..].starts_with(interface));
                if open.head.is_some() || !precedes_head || compact.line_start(end) != line {
                    open.tail = Some(at..end);
                    close(compact, &mut open, end, &mut pieces);
                }
                continue;
            }
            _ if open.head.is_some() || (mark == Mark::Label && open.has_label) => {
                Some(if last_mark >= line { at } else { line })
            }
            _ if open.has_label && at - last_mark < MAX_PREFIX => None,
            _ => {
                let earlier = compact.line_start(line.saturating_sub(1)).max(open.range.start).min(line);
                let prefix = &compact.text[earlier..line];
                let is_own = prefix.len() < MAX_PREFIX && prefix.contains("message_id") && prefix.ends_with([']', ':']);
                Some(if is_own { earlier } else { line })
            }
        };
        if let Some(cut) = cut.filter(|&cut| cut > open.range.start) {
            close(compact, &mut open, cut, &mut pieces);
        }
        open.has_label |= mark == Mark::Label;
        open.head = open.head.or((mark == Mark::Head && at >= open.range.start).then_some(at));
        last_mark = at;
    }
    close(compact, &mut open, compact.text.len(), &mut pieces);
    pieces
}

/// Only a head and a tail together show that all the lines between them are one message.
fn close(compact: &Compact<'_>, open: &mut Piece, end: usize, pieces: &mut Vec<Piece>) {
    let whole = std::mem::replace(open, Piece { range: end..end, ..Piece::default() });
    let mut start = whole.range.start;
    let is_enclosed = (whole.head.is_some() || whole.has_label) && whole.tail.is_some() && end - start < MAX_MESSAGE;
    let first = compact.lines.partition_point(|line| line.start <= whole.head.unwrap_or(start));
    let words_end = whole.tail.as_ref().map_or(end, |tail| tail.start);
    let lines = compact.lines[first..].iter().take_while(|line| line.start < words_end && !is_enclosed);
    let is_bare = whole.head.is_none() && whole.tail.is_none() && !whole.has_label;
    let cuts = lines.filter(|line| line.stands_apart || (is_bare && compact.text[..line.start].ends_with('.')));
    for cut in cuts.map(|line| line.start).chain([end]) {
        let is_first = start == whole.range.start;
        let (head, tail) = (whole.head.filter(|_| is_first), whole.tail.clone().filter(|_| cut == end));
        let range = match (head, &tail) {
            (None, Some(tail)) => start.max(tail.start.saturating_sub(MAX_MESSAGE))..cut,
            (Some(_), Some(_)) => start..cut,
            (_, None) => start..cut.min(head.unwrap_or(start) + MAX_MESSAGE),
        };
        if !range.is_empty() {
            pieces.push(Piece { range, head, tail, has_label: whole.has_label && is_first });
        }
        start = cut;
    }
}
