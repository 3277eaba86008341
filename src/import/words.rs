//! Guesses from the names that programmers chose, whatever their letter case and underscores.

pub use crate::syntax::pasted::fold;

/// `words` are folded already.
pub fn mentions(name: &str, words: &[&str]) -> bool {
    let folded = fold(name);
    // For texts this short, a plain scan is several times faster than setting up a search.
    let is_in = |word: &[u8]| folded.as_bytes().windows(word.len()).any(|part| part[0] == word[0] && part == word);
    words.iter().any(|word| is_in(word.as_bytes()))
}

/// `names` are separated by spaces.
pub fn is_among(name: &str, names: &str) -> bool {
    names.as_bytes().split(|&byte| byte == b' ').any(|known| known == name.as_bytes())
}

/// What follows the last dot.
pub fn last_member(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Whether a member or getter only unwraps its owner, as `Get`, `m_pResource` and `GetNativeHandle` do.
pub fn is_accessor(member: &str) -> bool {
    let folded = fold(member);
    let mut rest = folded.as_str();
    for prefix in ["get", "as", "m", "p", "native", "underlying", "id3d12", "d3d12", "d3d", "dx12", "dx"] {
        rest = rest.strip_prefix(prefix).filter(|rest| !matches!(*rest, "tr" | "ointer")).unwrap_or(rest);
    }
    folded.len() > 2
        && matches!(rest, "" | "resource" | "res" | "handle" | "raw" | "ptr" | "pointer" | "gpuvirtualaddress")
}
