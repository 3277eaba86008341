//! Which message this is. Numbers have changed between runtimes, so the symbol counts first, then the wording.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::compact::{leading_number, number_after};
use crate::d3d12::all_messages;
use crate::import::words::fold;

/// Phrases in compact form, of which a message must have all. The first row that fits counts.
const WORDINGS: &[(u16, &[&str])] = &[
    (942, &["incompatibleresourcestate"]),
    (1334, &["barrierlayout(", "doesnotmatch"]),
    (1358, &["incompatibletexturebarrierlayout"]),
    (1331, &["areincompatiblewithaccessbeforebits"]),
    (1331, &["areincompatiblewithaccessafterbits"]),
    (1331, &["mustbelayout_undefinedor", "access_no_access"]),
    (1351, &["beforeswitchingtoenhancedbarriers"]),
    (1356, &["recordedonlybarriercommands"]),
    (1002, &["boundasdata_static"]),
    (527, &["beforestate", "doesnotmatch"]),
    (527, &["transitionbarrierdoesnotmatch"]),
    (990, &["differentcommandlisttype"]),
    (538, &["isinvalidforuseas"]),
    (538, &["expectedstatebits"]),
    (525, &["beforeandafterstatesmustbedifferent"]),
    (524, &["bitsthatmismatchsupportrequired"]),
    (526, &["invalidcombinationofstatebits"]),
    (537, &["hasinvalidflags", "commandlist"]),
    (741, &["restrictedtocertaind3d12_resource_states"]),
    (1008, &["inseparatebarrierdescs"]),
    (954, &["calledwith0numbarriers"]),
    (921, &["notsafetofinal-release"]),
    (921, &["<final-release>", "in-flight"]),
    (1047, &["in-flightonanothercommandqueue"]),
    (907, &["writestoaswapchainbackbuffer"]),
    (944, &["::copyresource", "destinationresourcecannotbeona"]),
    (946, &["::copyresource", "sourceresourcecannotbeona"]),
    (849, &["copytextureregion", "destinationresourcecannotbeona"]),
    (862, &["copytextureregion", "sourceresourcecannotbeona"]),
    (998, &["sourceanddestination", "cannotbethesame"]),
    (926, &["otherresourcescontainthegpuvirtualaddressrange"]),
    (1422, &["mustbeinitializedwithadiscard"]),
    (1422, &["isnotinitializedbutisused"]),
    (1328, &["ignoringinitialstate"]),
    (638, &["resource", "cannotbecreatedona", "heap"]),
    (631, &["d3d12_heap_flagshasinvalidflagcombinations"]),
    (719, &["desc::flagshasunrecognizedbits"]),
    (599, &["raytracing_acceleration_structurebitsetmustalsoset"]),
    (599, &["d3d12_resource_desc::flagscannothave"]),
    (721, &["d3d12_resource_desc::alignmentisinvalid"]),
    (724, &["layoutcanbed3d12_texture_layout_row_majoronly"]),
    (597, &["aretoolargeforthed3d12_resource_desc"]),
    (932, &["methodisnotvalidford3d12_command_list_type_compute"]),
    (933, &["methodisnotvalidford3d12_command_list_type_copy"]),
];

/// No phrase and no symbol worth trusting in running text is shorter.
const SHORTEST: usize = 12;

static SYMBOLS: LazyLock<FxHashMap<String, u16>> =
    LazyLock::new(|| all_messages().map(|(id, symbol)| (fold(symbol), id)).collect());

pub fn symbol_of(id: u16) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<u16, &str>> = LazyLock::new(|| all_messages().collect());
    NAMES.get(&id).copied()
}

fn by_symbol(word: &str) -> Option<u16> {
    let folded = fold(word);
    SYMBOLS.get(folded.strip_prefix("d3d12messageid").unwrap_or(&folded)).copied()
}

/// `tail` is compact, and `original` as it was pasted.
pub fn symbol(tail: Option<&str>, original: &str) -> Option<u16> {
    if let Some(tail) = tail {
        return by_symbol(tail.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()));
    }
    // The names of objects stand in quotes, and may be anything.
    let mut parts = original.split(":'");
    let outside = parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once('\'')?.1)));
    let words = outside.flat_map(|part| part.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
    // PascalCase symbols come from C#, but so do method names, which are never this long.
    let is_long = |word: &str| word.len() > 22 || (word.len() >= SHORTEST && word.contains('_'));
    words.filter(|word| is_long(word) && word.starts_with(char::is_uppercase)).find_map(by_symbol)
}

pub fn wording(text: &str) -> Option<u16> {
    let fits = |phrases: &[&str]| phrases.iter().all(|phrase| text.contains(phrase));
    WORDINGS.iter().find(|row| text.len() >= SHORTEST && fits(row.1)).map(|row| row.0)
}

/// `prefix` is what stands before the head, and `whole` all of it. `is_message` is false for text that nothing else
/// marks as a message, where only an unmistakable form counts.
pub fn number(tail: Option<&str>, prefix: &str, whole: &str, is_message: bool) -> Option<u16> {
    let after = |labels: [&str; 4], text| labels.iter().find_map(|label| number_after(text, label));
    let in_tail = tail.and_then(|tail| leading_number(&tail[1..]));
    if let Some(stated) = in_tail.or_else(|| after(["message_id", "messageid", "error#", "warning#"], whole)) {
        return stated.try_into().ok();
    }
    // A process number comes first, and an ID just before the words.
    let bracketed = prefix.trim_end_matches([':', '-']).strip_suffix(']').and_then(|open| open.rsplit_once('['));
    let bracketed = bracketed.filter(|(before, _)| !before.is_empty()).and_then(|(_, inside)| inside.parse().ok());
    let guess = bracketed.or_else(|| after(["id", "#", "error", "warning"], prefix))?;
    guess.try_into().ok().filter(|&id| is_message && symbol_of(id).is_some())
}
