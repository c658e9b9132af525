//! Matching the names of columns, however they are spelt.

use ventanilla_sheets::written::fold;

/// What two spellings of a title have in common: `lab1` for `LAB 01` and for `Lab_1`.
pub(super) fn key(title: &str) -> String {
    let mut key = String::with_capacity(title.len());
    for word in fold(title).split(' ') {
        if key.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            key.push('.');
        }
        let mut letters = word.chars().peekable();
        while let Some(c) = letters.next() {
            let starts_number = !key.ends_with(|c: char| c.is_ascii_digit());
            if !(c == '0' && starts_number && letters.peek().is_some_and(char::is_ascii_digit)) {
                key.push(c);
            }
        }
    }
    key
}

/// The key of the column with these letters. `sheet` is empty for the gradebook's own.
pub(super) fn letter_key(sheet: &str, letters: &str) -> String {
    format!("{}${}", key(sheet), letters.to_lowercase())
}

/// A column's name, in which `#` stands for a number and `*` for anything. Case, accents, spaces and punctuation
/// make no difference. `$E` is the column with that letter, and `Tareas!$E` the one in another sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    text: String,
    glob: String,
    is_letter: bool,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        if let Some((sheet, letters)) = text.rsplit_once('$')
            && (1..=3).contains(&letters.len())
            && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
            && (sheet.is_empty() || sheet.ends_with('!'))
        {
            return Self { text: text.to_owned(), glob: letter_key(sheet, letters), is_letter: true };
        }
        let part = |part: &str| key(part) + part.rfind(['#', '*']).map_or("", |at| &part[at..]);
        Self { text: text.to_owned(), glob: text.split_inclusive(['#', '*']).map(part).collect(), is_letter: false }
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a capital or two, which mean the column with those letters unless they are some column's title.
    pub(super) fn is_lone_letter(&self) -> bool {
        self.text.len() <= 2 && self.text.bytes().all(|byte| byte.is_ascii_uppercase())
    }

    /// Whether it has a `*`, and so may catch more than was meant.
    pub(super) fn is_loose(&self) -> bool {
        self.glob.bytes().any(|byte| byte == b'*')
    }

    /// Whether it may stand for several titles.
    pub(super) fn is_open(&self) -> bool {
        self.glob.contains(['#', '*'])
    }

    /// Whether it names a column that goes by these keys.
    pub(super) fn fits(&self, keys: &[String]) -> bool {
        keys.iter().any(|key| self.matches(key))
    }

    pub(super) fn matches(&self, key: &str) -> bool {
        // Most keys are told by their first letter.
        if self
            .glob
            .bytes()
            .next()
            .is_some_and(|first| first.is_ascii_alphabetic() && key.bytes().next() != Some(first))
        {
            return false;
        }
        if self.is_letter || key.contains('$') || !self.is_open() {
            return self.glob == key && !key.is_empty();
        }

        // `reached[n]` says whether the pattern so far can match the key's first `n` bytes.
        let key = key.as_bytes();
        let mut reached = vec![false; key.len() + 1];
        reached[0] = true;
        for &wanted in self.glob.as_bytes() {
            let mut before = reached[0];
            reached[0] &= wanted == b'*';
            for (at, byte) in key.iter().enumerate() {
                let now = match wanted {
                    b'*' => reached[at + 1] || reached[at],
                    b'#' => byte.is_ascii_digit() && (before || reached[at]),
                    _ => before && *byte == wanted,
                };
                before = std::mem::replace(&mut reached[at + 1], now);
            }
            if !reached.contains(&true) {
                return false;
            }
        }
        reached[key.len()]
    }
}

/// The one of `known` that `typed` is probably a slip for.
pub(super) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(typed);
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&typed, &key(name)), name));
    scored
        .filter(|(score, _)| *score > 0.8)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|it| it.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_whole_titles() {
        for (pattern, title, expected) in [
            ("Lab #", "LAB_01", true),
            ("Lab #", "Lab 10", true),
            ("Lab #", "Lab", false),
            ("Lab #", "Lab 1 score", false),
            ("Lab 1", "Lab 10", false),
            ("Lab 1", "lab 001", true),
            ("Lab 11", "Lab 1.1", false),
            ("Lab*", "Laboratorio 3", true),
            ("*parcial*", "II Parcial", true),
            ("Práctica #*", "practica 2: ondas", true),
        ] {
            assert_eq!(Pattern::new(pattern).matches(&key(title)), expected, "{pattern} on {title}");
        }
    }
}
