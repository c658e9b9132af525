//! What each value of a request may be, wherever it was typed: a text file, a table or a form.

use std::borrow::Cow;

use ventanilla_rules::Decimal;
use ventanilla_rules::seats::{Credits, Standing};

use crate::Problem;
use crate::words::Message;

/// The longest document or course code.
const MAX_CODE_CHARS: usize = 32;

/// The longest reason.
pub const MAX_REASON_CHARS: usize = 500;

/// An identity document: letters, digits and `-`.
pub fn document(text: &str) -> Result<&str, Message> {
    code(text, &['-']).ok_or_else(|| expected(Message::new("seats-expected-document"), text))
}

/// `b12345` and `B12345` are one student.
pub fn document_key(document: &str) -> Cow<'_, str> {
    if document.contains(char::is_lowercase) { document.to_uppercase().into() } else { document.into() }
}

/// A course code: letters, digits and any of `-_./`.
pub fn course(text: &str) -> Result<&str, Message> {
    code(text, &['-', '_', '.', '/']).ok_or_else(|| expected(Message::new("seats-expected-course"), text))
}

/// A reason, exactly as it was typed.
pub fn reason(text: &str) -> Result<&str, Message> {
    match text.chars().count() {
        ..=MAX_REASON_CHARS => Ok(text),
        length => Err(Message::new("seats-long-reason").with("length", length).with("limit", MAX_REASON_CHARS)),
    }
}

/// A whole number of credits.
pub fn credits(text: &str) -> Result<Credits, Message> {
    number(text)
        .and_then(|number| Credits::new(number.scaled(0)?).ok())
        .ok_or_else(|| expected(Message::new("seats-expected-credits").with("limit", Credits::MAX), text))
}

/// The figures of a student with `credits`, whose weighted sum is `text`.
pub fn standing(credits: Credits, text: &str) -> Result<Standing, Message> {
    number(text).and_then(|sum| Standing::new(credits, sum).ok()).ok_or_else(|| {
        let most = u32::from(credits.get()) * 5;
        expected(Message::new("seats-expected-sum").with("credits", credits.get()).with("limit", most), text)
    })
}

/// Says that `found` is not what was `wanted`.
#[cold]
pub(super) fn expected(wanted: Message, found: &str) -> Message {
    match found.trim() {
        "" => Message::new("seats-found-nothing").with("expected", wanted),
        found => Message::new("seats-found").with("expected", wanted).with("found", Problem::quote(found)),
    }
}

/// Three decimals are refused even if they are zeros, because whoever writes `1.200` may mean 1200.
fn number(text: &str) -> Option<Decimal> {
    text.trim().parse::<Decimal>().ok().filter(|number| number.places() <= 2)
}

fn code<'a>(text: &'a str, marks: &[char]) -> Option<&'a str> {
    let code = text.trim();
    let fits = code.chars().count() <= MAX_CODE_CHARS && code.contains(char::is_alphanumeric);
    (fits && code.chars().all(|c| c.is_alphanumeric() || marks.contains(&c))).then_some(code)
}
