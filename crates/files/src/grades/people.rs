//! Keeping people out of a method. What a formula looks up for a student is that student's own mark.

use std::collections::HashSet;

use ventanilla_rules::formula::{Expr, Value};

/// A shorter text, or a number with fewer digits, may be a mark or a weight.
const SHORTEST: usize = 5;

/// Ids and names.
#[derive(Default)]
pub struct People(HashSet<String>);

impl<'a> FromIterator<&'a str> for People {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        Self(texts.into_iter().filter(|text| text.len() >= SHORTEST).map(str::to_lowercase).collect())
    }
}

impl People {
    /// Whether a value could be somebody's id or name.
    pub(super) fn may_be(value: &Value) -> bool {
        spelling(value).is_some()
    }

    pub(super) fn are_in<R>(&self, formula: &Expr<R>) -> bool {
        // A cell may list a whole team.
        let names_one = |text: &String| {
            self.0.contains(text) || text.split([',', ';', '/', '\n']).any(|it| self.0.contains(it.trim()))
        };
        spellings(formula).iter().any(names_one)
    }

    pub(super) fn add(&mut self, others: &Self) {
        self.0.extend(others.0.iter().cloned());
    }

    /// Takes the codes, addresses and full names in a formula for people. A title such as `Parcial 2` is none.
    pub(super) fn add_from<R>(&mut self, formula: &Expr<R>) {
        formula.walk(&mut |part| {
            let Expr::Literal(value) = part else { return };
            let is_name = |text: &str| {
                text.split(' ').filter(|word| word.len() > 2 && word.starts_with(char::is_uppercase)).count() > 1
            };
            let is_code =
                |text: &String| text.contains('@') || text.bytes().filter(u8::is_ascii_digit).count() >= SHORTEST - 1;
            self.0.extend(
                spelling(value).filter(|text| is_code(text) || matches!(value, Value::Text(it) if is_name(it))),
            );
        });
    }

    /// Puts `"…"` in place of each of them in a formula's text.
    pub(super) fn strike_from_formula(&self, formula: &mut String) {
        let is_one = |text: &str| text.len() >= SHORTEST && self.0.contains(&text.to_lowercase());
        let outside_quotes = |part: &str| {
            let words =
                part.as_bytes().chunk_by(|one, next| one.is_ascii_alphanumeric() == next.is_ascii_alphanumeric());
            let is_id = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && is_one(word);
            words.map(String::from_utf8_lossy).map(|word| if is_id(&word) { "\"…\"".into() } else { word }).collect()
        };
        let has_long_number = || formula.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= SHORTEST);
        if formula.contains('"') || has_long_number() {
            let part = |(at, part): (usize, &str)| match at % 2 {
                0 => outside_quotes(part),
                _ => if is_one(part) { "…" } else { part }.to_owned(),
            };
            *formula = formula.split('"').enumerate().map(part).collect::<Vec<String>>().join("\"");
        }
    }

    /// `text` without any of them but the one that goes by `own`.
    pub fn struck_from(&self, text: &str, own: [&str; 2]) -> String {
        let own = own.map(str::to_lowercase);
        let mut others: Vec<_> = self.0.iter().filter(|it| own.iter().all(|own| !own.contains(*it))).collect();
        others.sort_by_key(|other| std::cmp::Reverse(other.len()));
        let (mut rest, mut struck) = (text, String::new());
        while let Some(next) = rest.chars().next() {
            let starts = |other: &&&String| {
                rest.split_at_checked(other.len()).is_some_and(|(start, after)| {
                    start.to_lowercase() == ***other && !after.starts_with(char::is_alphanumeric)
                })
            };
            let other = others.iter().find(starts).filter(|_| !struck.ends_with(char::is_alphanumeric));
            struck.push(if other.is_some() { '…' } else { next });
            rest = &rest[other.map_or(next.len_utf8(), |other| other.len())..];
        }
        struck
    }
}

fn spelling(value: &Value) -> Option<String> {
    let text = match value {
        Value::Text(text) => text.to_lowercase(),
        Value::Number(number) => Some(number.to_digits()).filter(|it| it.places() == 0)?.to_string(),
        _ => return None,
    };
    (text.len() >= SHORTEST).then_some(text)
}

fn spellings<R>(formula: &Expr<R>) -> Vec<String> {
    let mut found = Vec::new();
    formula.walk(&mut |part| found.extend(if let Expr::Literal(value) = part { spelling(value) } else { None }));
    found
}

/// `name`, with a number after it if a search is called so already.
pub(super) fn search_name<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    match taken.filter(|other| other.starts_with(name)).count() {
        0 => name.to_owned(),
        earlier => format!("{name} {}", earlier + 1),
    }
}
