//! Integer literals of C, C#, Visual Basic, Python, Rust, Go, Pascal, Zig, Nim, D and HSP.

use std::num::IntErrorKind;

use super::Misreading;

const PREFIXES: [(&str, u32); 8] =
    [("0x", 16), ("&h", 16), ("$", 16), ("0b", 2), ("&b", 2), ("%", 2), ("0o", 8), ("&o", 8)];
const TYPE_SUFFIXES: [&str; 7] = ["i32", "u32", "i64", "u64", "u16", "u8", "usize"];

pub(super) fn read_literal(typed: &str) -> Result<u32, Misreading> {
    let text = typed.to_ascii_lowercase().replace(['_', '\'', ','], "");
    let text = TYPE_SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    let text = text.trim_end_matches(['u', 'l', 'i', '&', '%']);
    let prefixed = PREFIXES.iter().find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = match (prefixed, text.strip_suffix('h')) {
        (_, Some(digits)) => (digits, 16),
        (Some(prefixed), _) => prefixed,
        _ if text.contains(|letter: char| letter.is_ascii_alphabetic()) => (text, 16),
        _ => (text, 10),
    };
    match u64::from_str_radix(digits, radix) {
        // Octal in C and Go, decimal in C#, and hexadecimal in a memory window.
        Ok(8..) if radix == 10 && digits.starts_with('0') => Err(Misreading::UnclearBase(typed.into())),
        // A debugger shows a negative 32-bit value extended to 64 bits.
        Ok(number) if number <= u32::MAX.into() || number >= i32::MIN as u64 => Ok(number as u32),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(Misreading::Unexpected(typed.into())),
        _ => Err(Misreading::TooLarge(typed.into())),
    }
}
