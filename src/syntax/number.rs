use std::num::IntErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    Malformed,
    TooLarge,
}

/// Decimal, `0x` or `0b`, with C's integer suffixes.
#[inline]
pub fn read_number(text: &str) -> Result<u64, NumberError> {
    match text.as_bytes() {
        &[digit @ b'0'..=b'9'] => Ok((digit - b'0').into()),
        _ => read_digits(text),
    }
}

fn read_digits(text: &str) -> Result<u64, NumberError> {
    let text = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => NumberError::TooLarge,
        _ => NumberError::Malformed,
    })
}
