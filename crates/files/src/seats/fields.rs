//! What each value of a request may be, wherever it was typed: a text file, a table or a form.

use std::borrow::Cow;

use ventanilla_rules::seats::{Average, Credits, Standing};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

/// The longest document or course code.
const MAX_CODE_CHARS: usize = 32;

/// The longest reason.
pub const MAX_REASON_CHARS: usize = 500;

/// An identity document: letters, digits and `-`.
pub fn document(text: &str) -> Result<&str, Message> {
    code(text, &['-']).ok_or_else(|| expected(Message::new("seats-expected-document"), text))
}

/// The same where a person or a spreadsheet may have grouped its digits, as in `1.010.003.367`.
pub fn typed_document(text: &str) -> Result<Cow<'_, str>, Message> {
    document(text).map(Cow::from).or_else(|why| match document(&PersonId::key_of(text)) {
        Ok(plain) if plain.contains(|c: char| c.is_ascii_digit()) => Ok(plain.to_owned().into()),
        _ => Err(why),
    })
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

/// A P.A.P.P.I. that is given as such, with as many decimals as it has.
pub fn average(text: &str, credits: Option<Credits>) -> Result<Average, Message> {
    let average = text.trim().parse().ok().and_then(|pappi| Average::new(pappi, credits));
    average.ok_or_else(|| expected(Message::new("seats-expected-pappi"), text))
}

/// Whether the weighted sum is far more likely to be the average itself, as 4.2 is beside 16 credits.
pub fn looks_like_average(standing: Standing) -> bool {
    let sum = standing.weighted_sum();
    standing.credits().get() >= 6 && Decimal::from(0) < sum && sum <= Decimal::from(5)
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
