//! What each value of a request may be, wherever it was typed: a text file, a table or a form.

use std::borrow::Cow;

use ventanilla_rules::seats::{Average, Credits, Scale, Standing};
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
pub fn standing(credits: Credits, text: &str, scale: Scale) -> Result<Standing, Message> {
    number(text).and_then(|sum| scale.standing(credits, sum).ok()).ok_or_else(|| {
        expected(
            Message::new("seats-expected-sum").with("credits", credits.get()).with("limit", scale.top_sum(credits)),
            text,
        )
    })
}

/// An average that is given as such, with as many decimals as it has.
pub fn average(text: &str, credits: Option<Credits>, scale: Scale) -> Result<Average, Message> {
    let number = text.trim().parse::<Decimal>().ok();
    number.and_then(|pappi| Average::new(pappi, credits, scale)).ok_or_else(|| match number {
        Some(number) if number > scale.top() => {
            Message::new(ABOVE_SCALE).with("found", number).with("top", scale.top())
        }
        _ => expected(Message::new("seats-expected-pappi").with("top", scale.top()), text),
    })
}

/// The id of the cause that a wrong scale gives.
pub(super) const ABOVE_SCALE: &str = "seats-above-scale";

/// The highest average.
pub fn scale(text: &str) -> Result<Scale, Message> {
    let scale = text.trim().parse().ok().and_then(Scale::new);
    scale.ok_or_else(|| Message::new("seats-want-scale").with("limit", Scale::MAX.top()))
}

/// Whether the weighted sum is far more likely to be the average itself, as 4.2 is beside 16 credits.
pub fn looks_like_average(standing: Standing, scale: Scale) -> bool {
    let sum = standing.weighted_sum();
    standing.credits().get() >= 6 && Decimal::from(0) < sum && scale.admits(sum)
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
