//! Checking what was sent, field by field, so that one refusal names every wrong field.

use ventanilla_sheets::words::Message;

use crate::{AppError, AppResult, Zone};

const MAX_SLUG: usize = 64;
const MAX_NAME: usize = 120;

/// ```text
/// let mut check = Check::default();
/// let slug = check.field("slug", check::slug(&input.slug));
/// let name = check.field("name", check::name(&input.name));
/// let (slug, name) = check.finish(slug.zip(name))?;
/// ```
#[derive(Default)]
pub struct Check(Vec<(String, Message)>);

impl Check {
    /// The field's value, or `None` with its fault noted.
    pub fn field<T>(&mut self, name: impl Into<String>, checked: Result<T, Message>) -> Option<T> {
        checked.map_err(|fault| self.fault(name, fault)).ok()
    }

    /// The number, or the least of the range with a fault noted.
    pub fn count(&mut self, name: &str, count: u32, range: std::ops::RangeInclusive<u32>) -> u32 {
        self.field(name, within(count, *range.start(), *range.end())).unwrap_or(*range.start())
    }

    pub fn fault(&mut self, name: impl Into<String>, fault: Message) {
        self.0.push((name.into(), fault));
    }

    /// `values`, unless any field was wrong.
    pub fn finish<T>(self, values: Option<T>) -> AppResult<T> {
        values.filter(|_| self.0.is_empty()).ok_or_else(|| AppError::fields(self.0))
    }
}

/// The name of a place in its URLs.
pub fn slug(text: &str) -> Result<String, Message> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let slug = text.trim();
    if (1..=MAX_SLUG).contains(&slug.len()) && slug.chars().all(allowed) {
        Ok(slug.to_owned())
    } else {
        Err(Message::new("field-slug").with("max", MAX_SLUG))
    }
}

/// The name of a person, a place or a thing: one line, not empty.
pub fn name(typed: &str) -> Result<String, Message> {
    required(&typed.split_whitespace().collect::<Vec<_>>().join(" "), MAX_NAME)
}

/// Free text that must say something.
pub fn required(typed: &str, max_chars: usize) -> Result<String, Message> {
    let text = text(typed, max_chars)?;
    if text.is_empty() { Err(Message::new("field-required")) } else { Ok(text) }
}

/// Free text, possibly empty.
pub fn text(typed: &str, max_chars: usize) -> Result<String, Message> {
    let text = typed.trim().replace("\r\n", "\n");
    if text.chars().count() > max_chars {
        Err(Message::new("field-too-long").with("max", max_chars))
    } else if text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
        Err(Message::new("field-control"))
    } else {
        Ok(text)
    }
}

/// An address that mail can be sent to, in lower case.
pub fn email(typed: &str) -> Result<String, Message> {
    let email = typed.trim().to_lowercase();
    email.parse::<lettre::Address>().map(|_| email).map_err(|_| Message::new("field-email"))
}

pub fn zone(typed: &str) -> Result<Zone, Message> {
    Zone::named(typed.trim()).ok_or_else(|| Message::new("field-zone"))
}

/// A whole number from `min` to `max`, typed as text.
pub fn count(typed: &str, min: u32, max: u32) -> Result<u32, Message> {
    within(typed.trim().parse().map_err(|_| out_of_range(min, max))?, min, max)
}

pub fn within(count: u32, min: u32, max: u32) -> Result<u32, Message> {
    if (min..=max).contains(&count) { Ok(count) } else { Err(out_of_range(min, max)) }
}

fn out_of_range(min: u32, max: u32) -> Message {
    Message::new("field-range").with("min", min).with("max", max)
}
