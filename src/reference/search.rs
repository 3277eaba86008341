//! Finds entries by the name of a constant or call in any spelling, by number, and failing that by words.

use super::words::{folded, identifiers, is_listed, runs};
use super::{Entry, Library, Subject};
use crate::d3d12::{Choice, Constant, Family, Format, Target, all_messages};
use crate::syntax::pasted::read_value;
use crate::syntax::read_number;

/// Longer queries are cut, so that a pasted log costs no more than one line of it.
const LONGEST_QUERY: usize = 1000;
const MESSAGE_PREFIX: &str = "D3D12_MESSAGE_ID_";

/// Why a query means this very entry, surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Message,
    Constant,
    Name,
    /// The short names of syncs, accesses and layouts are also those of states, and everyday words such as `copy`.
    SharedName,
    Value,
    /// Nearly every small number is that of some message.
    UnlistedName,
    Words,
}

struct Query<'a> {
    /// The message that it quotes or asks for.
    message: Option<u16>,
    /// Without the object and the arguments of a call.
    essence: &'a str,
    folded: String,
    /// It names its type, as `BarrierSync.Copy` does.
    is_qualified: bool,
    constants: Vec<&'static Constant>,
    number: Option<u64>,
}

impl<'a> Query<'a> {
    fn read(text: &'a str) -> Self {
        let call = text.split('(').next().unwrap_or_default().trim();
        let method = call.rsplit([':', '>', '.']).find(|part| !part.is_empty());
        let essence = method.filter(|_| !call.contains(char::is_whitespace)).unwrap_or(text);
        let mut query = Self {
            message: message_in(text),
            essence,
            folded: folded(essence),
            is_qualified: essence != text.trim(),
            constants: Vec::new(),
            number: None,
        };
        for &family in Family::ALL {
            let readings = Target::ALL.iter().map(|&target| read_value(text, family, target));
            for reading in readings.filter(|reading| reading.fault.is_none()) {
                query.number = reading.named.is_empty().then_some(reading.value);
                query.constants.extend(reading.named);
            }
        }
        query
    }

    fn matches(&self, entry: &Entry) -> Match {
        let is_named = |prefix: &str| {
            let short = self.folded.strip_prefix(&folded(prefix)).unwrap_or(&self.folded);
            entry.names().any(|name| folded(name) == short)
        };
        match entry.subject {
            Subject::Message(id) if self.message == Some(id) => Match::Message,
            _ if self.message.is_some() => Match::Words,
            Subject::Message(_) if is_named(MESSAGE_PREFIX) && entry.is_listed() => Match::Name,
            Subject::Message(_) if is_named(MESSAGE_PREFIX) => Match::UnlistedName,
            Subject::Format(_) if is_named(Format::PREFIX) => Match::Name,
            Subject::Constant(family, constant)
                if family.is_enhanced() && self.folded == folded(&constant.name) && !self.is_qualified =>
            {
                Match::SharedName
            }
            Subject::Constant(_, constant) if self.constants.contains(&constant) => Match::Constant,
            Subject::Constant(family, _) if family.is_enhanced() && is_named("") => Match::SharedName,
            _ if is_named("") => Match::Name,
            Subject::Constant(_, constant) if self.number == Some(constant.value) => Match::Value,
            _ => Match::Words,
        }
    }
}

/// The symbol counts before the number, which has changed between versions of the debug layer.
fn message_in(text: &str) -> Option<u16> {
    let by_symbol = identifiers(text).filter(|word| word.contains('_')).find_map(|word| {
        all_messages().find(|(_, symbol)| *symbol == word.trim_start_matches(MESSAGE_PREFIX)).map(|message| message.0)
    });
    let number = |word: &str| word.parse().ok().filter(|&id| all_messages().any(|message| message.0 == id));
    let after_sign = || number(runs(text.rsplit_once('#')?.1).next()?);
    let beside_cue = || {
        let words: Vec<&str> = runs(text).collect();
        let mut pairs = words.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
        pairs.find_map(|(cue, word)| number(word).filter(|_| is_listed("search/message-cues", cue)))
    };
    by_symbol.or_else(after_sign).or_else(beside_cue)
}

impl Library {
    /// Best first.
    pub fn search(&self, text: &str) -> Vec<&Entry> {
        let query = Query::read(&text[..text.floor_char_boundary(LONGEST_QUERY)]);
        if query.folded.is_empty() {
            return Vec::new();
        }
        let scores = self.index.scores(&query.message.map_or(query.essence.into(), |id| id.to_string()));
        let mut found = Vec::new();
        for (position, entry) in self.entries.iter().enumerate().skip(1) {
            match (query.matches(entry), scores.get(&position)) {
                (Match::Words, None) => {}
                (Match::Words, Some(&score)) => found.push((Match::Words, score, entry)),
                (exact, _) => found.push((exact, 0.0, entry)),
            }
        }
        found.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        found.into_iter().map(|(.., entry)| entry).collect()
    }

    /// The query, if it is a number that Compose could take apart as a mask.
    pub fn mask_in(query: &str) -> Option<&str> {
        let text = query.trim();
        (text.get(..2)?.eq_ignore_ascii_case("0x") && read_number(text).is_ok()).then_some(text)
    }
}
