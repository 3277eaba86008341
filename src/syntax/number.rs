use std::num::IntErrorKind;

use crate::d3d12::{KB, MB};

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

pub(super) const UNITS: [(&str, u64); 3] = [("GB", KB * MB), ("MB", MB), ("KB", KB)];

pub(super) fn unit_size(name: &str) -> Option<u64> {
    UNITS.iter().find(|unit| unit.0.eq_ignore_ascii_case(name)).map(|unit| unit.1)
}

/// A number of bytes, with or without a unit.
pub fn read_size(text: &str) -> Result<u64, NumberError> {
    let split = text.split_at_checked(text.len().saturating_sub(2));
    let (digits, unit) = split.and_then(|(digits, unit)| Some((digits, unit_size(unit)?))).unwrap_or((text, 1));
    read_number(digits.trim_end())?.checked_mul(unit).ok_or(NumberError::TooLarge)
}
