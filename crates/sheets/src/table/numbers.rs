//! Numbers as spreadsheets store them and as people type them.

use std::fmt::Write;

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};
use ventanilla_rules::Decimal;

use super::cell::Kind;

/// The digits that a spreadsheet shows. Any beyond them are noise from binary arithmetic.
const SHOWN_DIGITS: usize = 15;
const SECONDS_A_DAY: f64 = 86_400.0;

/// What a number format makes of a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Plain,
    /// With zeros in front, up to this many digits: how people keep an id's leading zeros.
    Padded(u8),
    Percent,
    /// Days since the end of 1899, or since 1904 in workbooks from old Macs.
    Date {
        from_1904: bool,
    },
}

impl Style {
    /// The style of one of Excel's built-in formats.
    pub(super) fn built_in(id: u32, from_1904: bool) -> Self {
        match id {
            9 | 10 => Self::Percent,
            14..=22 | 27..=36 | 45..=47 | 50..=58 => Self::Date { from_1904 },
            _ => Self::Plain,
        }
    }

    /// The style of a format code such as `0.0%` or `dd/mm/yyyy`.
    pub(super) fn of_code(code: &str, from_1904: bool) -> Self {
        if (2..=SHOWN_DIGITS).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') {
            return Self::Padded(code.len() as u8);
        }
        if code.eq_ignore_ascii_case("standard") {
            return Self::Plain;
        }
        let mut rest = code.chars();
        while let Some(c) = rest.next() {
            match c.to_ascii_lowercase() {
                '"' => _ = rest.find(|c| *c == '"'),
                '[' => _ = rest.find(|c| *c == ']'),
                '\\' | '_' | '*' => _ = rest.next(),
                ';' => break,
                '%' => return Self::Percent,
                'd' | 'm' | 'y' | 'h' | 's' => return Self::Date { from_1904 },
                _ => {}
            }
        }
        Self::Plain
    }
}

/// Replaces `text` with the number as its style shows it, and says what kind of cell that makes.
pub(super) fn render(number: f64, style: Style, text: &mut String) -> Kind {
    text.clear();
    let shown = if style == Style::Percent { number * 100.0 } else { number };
    if !shown.is_finite() || shown.abs() >= 1e18 {
        let _ = write!(text, "{shown:E}");
        return Kind::Text;
    }
    match style {
        Style::Padded(width) if number >= 0.0 && number.fract() == 0.0 => {
            let _ = write!(text, "{number:0width$}", width = usize::from(width));
            Kind::Number
        }
        Style::Plain | Style::Padded(_) => {
            write_shown(number, text);
            Kind::Number
        }
        Style::Percent => {
            write_shown(shown, text);
            text.push('%');
            Kind::Percent
        }
        Style::Date { from_1904 } => write_serial(number, from_1904, text),
    }
}

fn write_shown(number: f64, text: &mut String) {
    if number.fract() == 0.0 {
        return text.push_str(itoa::Buffer::new().format(number as i64));
    }
    let whole_digits = (number.abs() as u64).checked_ilog10().map_or(0, |log| log as usize + 1);
    let _ = write!(text, "{number:.*}", SHOWN_DIGITS.saturating_sub(whole_digits));
    if text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
}

fn write_serial(days: f64, from_1904: bool, text: &mut String) -> Kind {
    let elapsed = SignedDuration::from_secs((days * SECONDS_A_DAY).round() as i64);
    if (0.0..1.0).contains(&days) {
        let _ = write!(text, "{}", Time::midnight().wrapping_add(elapsed));
        return Kind::Time;
    }
    // Excel counts a 29 February 1900 that never was.
    let epoch = if from_1904 { date(1904, 1, 1) } else { date(1899, 12, if days < 60.0 { 31 } else { 30 }) };
    match DateTime::from(epoch).checked_add(elapsed) {
        Ok(moment) => write_date(moment, text),
        Err(_) => {
            // What a spreadsheet shows for a date that cannot be.
            text.push_str("####");
            Kind::Error
        }
    }
}

pub(super) fn write_date(moment: DateTime, text: &mut String) -> Kind {
    let _ = write!(text, "{}", moment.date());
    if moment.time() != Time::midnight() {
        let _ = write!(text, " {}", moment.time());
    }
    Kind::Date
}

/// A typed number, with a decimal comma or point.
#[inline]
pub fn parse(text: &str) -> Option<Decimal> {
    match Decimal::from_ascii(text.as_bytes()) {
        Ok(number) if text.len() <= SHOWN_DIGITS + 1 || number.places() == 0 => Some(number),
        _ => parse_unusual(text),
    }
}

/// A plus or a true minus sign, thousands separators, an exponent, or a float printed with its noise.
#[cold]
fn parse_unusual(text: &str) -> Option<Decimal> {
    let (sign, digits) = match text.strip_prefix(['-', '\u{2212}']) {
        Some(digits) => ("-", digits),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let plain = format!("{sign}{}", ungrouped(digits).as_deref().unwrap_or(digits).replace(',', "."));
    let exact = plain.parse().ok().filter(|_| plain.len() <= SHOWN_DIGITS + 1);
    exact.or_else(|| {
        let mut shown = String::new();
        render(plain.parse().ok()?, Style::Plain, &mut shown);
        shown.parse().ok()
    })
}

/// `1234,5` for `1.234,5`: the text without its first separator, if that one parts the digits in threes.
fn ungrouped(text: &str) -> Option<String> {
    let separator = text.chars().find(|c| !c.is_ascii_digit())?;
    if !matches!(separator, '.' | ',' | ' ' | '\'' | '\u{A0}' | '\u{202F}') {
        return None;
    }
    let (whole, fraction) =
        text.split_at(text.find(|c| c != separator && matches!(c, '.' | ',')).unwrap_or(text.len()));
    let mut groups = whole.split(separator);
    let in_threes = groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3);
    // A lone point or comma is the decimal mark.
    let lone = matches!(separator, '.' | ',') && fraction.is_empty() && whole.matches(separator).count() == 1;
    (in_threes && !lone && !fraction.contains(separator)).then(|| whole.replace(separator, "") + fraction)
}

/// The decimal mark of a typed number that could not be read any other way: `8,5`, or `1,200.00`, but not `1,200`.
pub(super) fn decimal_mark(text: &str) -> Option<char> {
    let (whole, fraction) = text.split_at(text.rfind(['.', ','])?);
    let mark = fraction.chars().next()?;
    let is_certain = fraction.len() != 4 || whole.contains(|c| matches!(c, '.' | ',') && c != mark);
    (is_certain && !whole.contains(mark) && parse(text).is_some()).then_some(mark)
}

/// Whether this is a long id that a spreadsheet cut down to something like `1,02E+11`.
#[inline]
pub(super) fn is_abbreviated(text: &str) -> bool {
    let digits = |bytes: &[u8]| bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
    matches!(text.as_bytes(), [mantissa @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] if digits(mantissa))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_numbers_read_as_a_spreadsheet_shows_them() {
        for (number, code, shown) in [
            (0.1 + 0.2, "General", "0.3"),
            (70.664_999_999_999_99, "0.00", "70.665"),
            (2.0 / 3.0, "#,##0.00;[Red]-0", "0.666666666666667"),
            (1e-17, "0", "0"),
            (123_456_789_012.0, "0.00E+00", "123456789012"),
            (7123.0, "000000", "007123"),
            (0.57, "0.0%", "57%"),
            (57.0, r#"0"%""#, "57"),
            (5.0, r#"0 "days""#, "5"),
            (46_082.0, "dd/mm/yyyy", "2026-03-01"),
            (46_082.5, "[$-409]d-mmm", "2026-03-01 12:00:00"),
            (0.375, "h:mm", "09:00:00"),
            (1e12, "d", "####"),
        ] {
            let mut text = String::new();
            render(number, Style::of_code(code, false), &mut text);
            assert_eq!(text, shown, "{number} as {code}");
        }
    }

    #[test]
    fn typed_numbers_read_with_either_mark() {
        for (text, value) in [
            ("8,5", "8.5"),
            ("+8.50", "8.50"),
            ("−3", "-3"),
            ("1.234", "1.234"),
            ("+1,234", "1.234"),
            ("1.234,5", "1234.5"),
            ("1,234,567.5", "1234567.5"),
            ("1\u{A0}234,5", "1234.5"),
            ("0.8452000000000001", "0.8452"),
            ("8.5E+01", "85"),
        ] {
            assert_eq!(parse(text).unwrap().to_string(), value, "{text}");
        }
        for text in ["", "-", "inf", "NaN", "1.2.3", "8 5", "1,23.4", "12.03.2026", "1e999", "8/10", "--1"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
