//! Guesses from the names that programmers chose, whatever their letter case and underscores.

/// Lower-case letters and digits only.
pub fn fold(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// `words` are folded already.
pub fn mentions(name: &str, words: &[&str]) -> bool {
    let folded = fold(name);
    words.iter().any(|word| folded.contains(word))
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
