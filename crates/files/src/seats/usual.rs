//! A shortcut for operations that have arrived whole and are plainly spelled, as nearly all are.
//!
//! Their values are so short that a loop over each costs more in mispredicted branches than in work, so digits are
//! read eight at a time. Whatever is not taken here, every error included, is left to the reader in `text`.

use ventanilla_rules::Decimal;
use ventanilla_rules::seats::{Credits, Standing};

use super::{Operation, Request};

const SERVE: &[u8] = b"atender\n";
const FILE: &[u8] = b"sobrecupo\n";

/// Room for the five lines of a usual request, and too little for a reason over the limit.
const WINDOW_BYTES: usize = 128;

const EACH_BYTE: u64 = u64::MAX / 0xFF;

/// An operation, and how much input it took.
pub(super) struct Usual {
    pub(super) operation: Operation,
    pub(super) bytes: usize,
    pub(super) lines: u64,
}

#[inline]
pub(super) fn operation(buffered: &[u8]) -> Option<Usual> {
    if buffered.starts_with(SERVE) {
        return Some(Usual { operation: Operation::Serve, bytes: SERVE.len(), lines: 1 });
    }
    let window: &[u8; WINDOW_BYTES] = buffered.strip_prefix(FILE)?.first_chunk()?;
    let (document, rest) = code(window)?;
    let (course, rest) = code(rest)?;
    let (reason, rest) = rest.split_at(memchr::memchr3(b'\n', b'\r', 0, rest)?);
    let (credits, rest) = whole_number(rest.strip_prefix(b"\n")?)?;
    let (whole, rest) = whole_number(rest.strip_prefix(b"\n")?)?;
    let [b'.' | b',', tenth @ b'0'..=b'9', b'\n', rest @ ..] = rest else { return None };

    // One test of the whole window is quicker than one of a reason of any length.
    let is_ascii = window.iter().fold(0, |all, byte| all | byte).is_ascii();
    if !is_ascii && str::from_utf8(reason).ok()?.starts_with('\u{FEFF}') {
        return None;
    }
    let weighted_sum = Decimal::new(whole * 10 + i64::from(tenth - b'0'), 1);
    let standing = Standing::new(Credits::new(credits).ok()?, weighted_sum).ok()?;
    let operation = Operation::File(standing, Request::new(document, reason, course));
    Some(Usual { operation, bytes: FILE.len() + WINDOW_BYTES - rest.len(), lines: 6 })
}

/// A line of 1 to 16 digits, and what follows it.
#[inline]
fn code(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (first, second) = (leading_digits(word(text)?), leading_digits(word(text.get(8..)?)?));
    let (code, rest) = text.split_at(if first == 8 { first + second } else { first });
    (first > 0).then_some((code, rest.strip_prefix(b"\n")?))
}

/// The value of the first 1 to 8 digits, and what follows them.
#[inline(always)]
fn whole_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let word = word(text)?;
    let length = leading_digits(word);
    let digits = (word & (EACH_BYTE * 0x0F)).checked_shl(8 * (8 - length as u32))?;
    // Each step joins neighbours: digits into pairs, pairs into fours, and those into one number.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    let value = (fours & 0xFFFF) * 10_000 + (fours >> 32);
    Some((value as i64, &text[length..]))
}

#[inline]
fn word(text: &[u8]) -> Option<u64> {
    text.first_chunk().copied().map(u64::from_le_bytes)
}

#[inline]
fn leading_digits(word: u64) -> usize {
    // Only a digit becomes 0 to 9 here, and only those keep their high half clear when 6 is added.
    let values = word ^ (EACH_BYTE * u64::from(b'0'));
    let others = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xF0);
    others.trailing_zeros() as usize / 8
}
