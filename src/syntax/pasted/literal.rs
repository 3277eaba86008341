//! Integer literals of C, C#, Visual Basic, Python, Rust, Go, Pascal, Zig, Nim, D and HSP.

const PREFIXES: [(&str, u32); 8] =
    [("0x", 16), ("&h", 16), ("$", 16), ("0b", 2), ("&b", 2), ("%", 2), ("0o", 8), ("&o", 8)];
const TYPE_SUFFIXES: [&str; 7] = ["i32", "u32", "i64", "u64", "u16", "u8", "usize"];

/// The bare digits in lower case, and their base if the literal names it.
pub fn digits_of(literal: &str) -> (String, Option<u32>) {
    let text = literal.to_ascii_lowercase().replace(['_', '\'', ','], "");
    let text = TYPE_SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    let text = text.trim_end_matches(['u', 'l', 'i']);
    let prefixed = || PREFIXES.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    match text.strip_suffix('h').map(|digits| (digits, 16)).or_else(prefixed) {
        Some((digits, radix)) => (digits.into(), Some(radix)),
        None => (text.into(), None),
    }
}
