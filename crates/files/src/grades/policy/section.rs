//! Taking values out of a TOML table, with numbers kept exact and every slip tied to its line.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use ventanilla_rules::Decimal;
use ventanilla_sheets::table::Problems;
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::{Location, Problem};

use super::{Named, Pattern};
use crate::grades::pattern::nearest;

type PolicyValue<'a> = Spanned<DeValue<'a>>;

/// A policy's text, and all that is wrong with it so far.
pub(super) struct Document<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a str,
    pub(super) problems: RefCell<Problems>,
}

impl Document<'_> {
    pub(super) fn complain(&self, span: Range<usize>, cause: Message, fix: Option<Message>) {
        let number = self.text.bytes().take(span.start).filter(|byte| *byte == b'\n').count();
        let problem = Problem::new(Location::file(self.name).at_line(number as u64 + 1), cause);
        let problem = problem.showing(self.text.lines().nth(number).unwrap_or_default());
        self.problems.borrow_mut().push(fix.into_iter().fold(problem, Problem::fix));
    }
}

/// One table. A value that is absent or wrong reads as `None`, and a wrong one is noted in the document.
pub(super) struct Section<'a> {
    document: &'a Document<'a>,
    table: &'a DeTable<'a>,
    span: Range<usize>,
}

impl<'a> Section<'a> {
    /// Complains of any key that is not among `keys`.
    pub(super) fn new(document: &'a Document<'a>, table: &'a DeTable<'a>, span: Range<usize>, keys: &[&str]) -> Self {
        for key in table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref())) {
            let cause = Message::new("grades-policy-unknown-key").with("key", Problem::quote(key.get_ref()));
            document.complain(key.span(), cause, Some(suggestion(key.get_ref(), keys)));
        }
        Self { document, table, span }
    }

    /// Notes a problem at `key`, or at the table's heading if it has no such key.
    pub(super) fn complain(&self, key: &str, cause: Message) {
        self.document.complain(self.table.get(key).map_or(self.span.clone(), Spanned::span), cause, None);
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub(super) fn require(&self, keys: &[&str]) {
        for key in keys.iter().filter(|key| !self.has(key)) {
            self.complain(key, Message::new("grades-policy-missing-key").with("key", key));
        }
    }

    pub(super) fn either(&self, one: &str, other: &str) {
        if self.has(one) && self.has(other) {
            self.complain(other, Message::new("grades-policy-either").with("one", one).with("other", other));
        }
    }

    /// Which of `keys` it has. It must have just one.
    pub(super) fn one_of<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        let present: Vec<_> = keys.iter().copied().filter(|key| self.has(key)).collect();
        if present.len() != 1 {
            self.complain(
                present.get(1).unwrap_or(&""),
                Message::new("grades-policy-one-of")
                    .on_pages(OnPages::Instead("grades-field-condition"))
                    .with("names", keys.join(", ")),
            );
        }
        present.first().copied()
    }

    pub(super) fn patterns(&self, key: &str) -> Option<Vec<Pattern>> {
        Some(self.texts(key)?.into_iter().map(Pattern::new).collect())
    }

    pub(super) fn section(&self, key: &str, keys: &[&str]) -> Option<Self> {
        let expected = Message::new("grades-policy-want-table").with("key", key);
        self.get(key, expected, |value| Some(Self::new(self.document, value.get_ref().as_table()?, value.span(), keys)))
    }

    pub(super) fn sections(&self, key: &str, keys: &[&str]) -> Vec<Self> {
        let section = |value: &'a PolicyValue<'a>| {
            Some(Self::new(self.document, value.get_ref().as_table()?, value.span(), keys))
        };
        let expected = Message::new("grades-policy-want-tables").with("key", key);
        self.get(key, expected, |value| value.get_ref().as_array()?.iter().map(section).collect()).unwrap_or_default()
    }

    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key, Message::new("grades-policy-want-text"), text)
    }

    /// A list of texts, or just one.
    pub(super) fn texts(&self, key: &str) -> Option<Vec<&'a str>> {
        self.get(key, Message::new("grades-policy-want-texts"), |value| match value.get_ref().as_array() {
            Some(values) => values.iter().map(text).collect(),
            None => Some(vec![text(value)?]),
        })
    }

    /// The value of a key that may be a flag or something else.
    pub(super) fn as_flag(&self, key: &str) -> Option<bool> {
        self.table.get(key)?.get_ref().as_bool()
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.get(key, Message::new("grades-policy-want-flag"), |value| value.get_ref().as_bool()).unwrap_or(false)
    }

    pub(super) fn number(&self, key: &str) -> Option<Decimal> {
        self.get(key, Message::new("grades-policy-want-number"), number)
    }

    pub(super) fn positive(&self, key: &str) -> Option<Decimal> {
        self.get(key, Message::new("grades-policy-want-positive"), |value| number(value).filter(|it| it.units() > 0))
    }

    pub(super) fn count(&self, key: &str, range: RangeInclusive<u8>) -> Option<u8> {
        let expected = Message::new("grades-policy-want-count").with("least", range.start()).with("most", range.end());
        self.get(key, expected, |value| u8::try_from(number(value)?.scaled(0)?).ok().filter(|it| range.contains(it)))
    }

    /// A table of names, each with what `read` makes of its number or text.
    pub(super) fn entries<T>(
        &self,
        key: &str,
        expected: Message,
        read: fn(&str) -> Option<T>,
    ) -> Option<Vec<(&'a str, T)>> {
        self.get(key, expected, |value| {
            let entries = value.get_ref().as_table()?.iter();
            entries.map(|(name, value)| Some((name.get_ref().as_ref(), read(written(value)?)?))).collect()
        })
    }

    pub(super) fn choice<T: Named>(&self, key: &str) -> Option<T> {
        let typed = self.text(key)?;
        T::named(typed).or_else(|| {
            let names: Vec<_> = T::NAMES.iter().map(|(name, _)| *name).collect();
            let cause =
                Message::new("grades-policy-unknown-value").with("key", key).with("value", Problem::quote(typed));
            self.document.complain(self.table.get(key)?.span(), cause, Some(suggestion(typed, &names)));
            None
        })
    }

    fn get<T>(&self, key: &str, expected: Message, read: impl FnOnce(&'a PolicyValue<'a>) -> Option<T>) -> Option<T> {
        read(self.table.get(key)?).or_else(|| {
            self.complain(key, Message::new("grades-policy-wrong-value").with("key", key).with("expected", expected));
            None
        })
    }
}

fn text<'a>(value: &'a PolicyValue<'a>) -> Option<&'a str> {
    value.get_ref().as_str().map(str::trim).filter(|text| !text.is_empty())
}

/// From 0 to a million, with up to six decimals. In quotes it may have a decimal comma.
fn number(value: &PolicyValue<'_>) -> Option<Decimal> {
    super::setting(written(value)?)
}

fn written<'a>(value: &'a PolicyValue<'_>) -> Option<&'a str> {
    let written = match value.get_ref() {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str(),
        DeValue::Float(float) => float.as_str(),
        DeValue::String(text) => text.trim(),
        _ => return None,
    };
    Some(written.trim_start_matches('+'))
}

fn suggestion(typed: &str, known: &[&str]) -> Message {
    match nearest(typed, known.iter().copied()) {
        Some(name) => Message::new("grades-did-you-mean").with("suggestion", name),
        None => Message::new("grades-policy-use-one-of").with("names", known.join(", ")),
    }
}
