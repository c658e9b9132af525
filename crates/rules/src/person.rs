//! A person's id: an identity document or a student number, however it was typed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// An id as it was typed, which is how it prints, and its key, by which it is compared, ordered and stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct PersonId {
    typed: String,
    key: String,
}

impl PersonId {
    pub fn new(typed: &str) -> Self {
        Self { typed: typed.trim().to_owned(), key: Self::key_of(typed).into_owned() }
    }

    /// The normal form of an id: its [`plain_form`](Self::plain_form), without a label that only names the kind of
    /// document. So `C.C. 2.002.002` is `2002002`. A passport's number may be somebody else's national id, so a
    /// passport keeps its label unless its number starts with a letter. Keys are stored: a change needs a migration.
    pub fn key_of(typed: &str) -> Cow<'_, str> {
        let plain = Self::plain_form(typed);
        if !plain.starts_with(char::is_alphabetic) {
            return plain;
        }
        without_label(&plain).map_or(plain, Cow::Owned)
    }

    /// What `0104`, `1-04` and `104` have in common. Ids that share it may be one person's.
    pub fn bare(text: &str) -> String {
        Self::unpunctuated(text).trim_start_matches('0').to_owned()
    }

    /// What `11.111.112-K` and `11111112K` have in common.
    pub fn unpunctuated(text: &str) -> String {
        Self::key_of(text).chars().filter(|c| c.is_alphanumeric()).collect()
    }

    /// Upper case, composed accents, no spaces, and no dot before a group of three digits. So `2.002.002` is
    /// `2002002`, but `0079` is not `79`, nor `1.5` `15`.
    pub fn plain_form(typed: &str) -> Cow<'_, str> {
        if typed.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'-') {
            return typed.into();
        }
        let letters: Vec<char> = typed.nfd().flat_map(char::to_uppercase).nfc().filter(|c| !is_space(*c)).collect();
        let digits_from = |at: usize| letters[at..].iter().take_while(|c| c.is_ascii_digit()).count();
        let is_separator =
            |at: usize| letters[at] == '.' && at > 0 && letters[at - 1].is_ascii_digit() && digits_from(at + 1) == 3;
        (0..letters.len()).filter(|at| !is_separator(*at)).map(|at| letters[at]).collect()
    }

    /// The id of one of several people who were stored under one normal form before there were keys. Only this spelling
    /// names them. The key has a space, which no normal form has.
    pub fn kept_apart(typed: &str) -> Self {
        let typed = typed.trim().to_owned();
        Self { key: format!("{} {}", Self::plain_form(&typed), typed.to_uppercase()), typed }
    }

    /// An id read back with the key that it was stored under.
    pub fn stored(typed: String, key: String) -> Self {
        Self { typed, key }
    }

    pub fn as_str(&self) -> &str {
        &self.typed
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn is_kept_apart(&self) -> bool {
        self.key.contains(' ')
    }

    /// Whether `typed`, in a file or a form, names this person.
    pub fn is(&self, typed: &str) -> bool {
        if self.is_kept_apart() { *self == Self::kept_apart(typed) } else { self.key == Self::key_of(typed) }
    }
}

/// The labels of national ids, each with the fewest digits that may follow it. A short code such as `CI204` is whole.
#[rustfmt::skip]
const NATIONAL_LABELS: [(&str, usize); 13] = [
    ("CÉDULADECIUDADANÍA", 1), ("CEDULADECIUDADANIA", 1), ("CÉDULA", 1), ("CEDULA", 1), ("CC", 1), ("DNI", 1),
    ("RUT", 1), ("RUN", 1), ("DUI", 1), ("DPI", 1), ("NUIP", 1), ("CI", 6), ("TI", 6),
];
const PASSPORT_LABELS: [&str; 2] = ["PASAPORTE", "PASSPORT"];

fn without_label(plain: &str) -> Option<String> {
    let digits = |number: &str| number.bytes().filter(u8::is_ascii_digit).count();
    if let Some(number) = PASSPORT_LABELS.iter().find_map(|label| after(label, plain)).filter(|it| digits(it) > 0) {
        let label = if number.starts_with(char::is_alphabetic) { "" } else { PASSPORT_LABELS[0] };
        return Some(format!("{label}{number}"));
    }
    NATIONAL_LABELS.iter().find_map(|(label, fewest)| {
        let number = after(label, plain).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
        (digits(number) >= *fewest).then(|| number.to_owned())
    })
}

/// What follows `label`, which may have a dot after any letter, and then punctuation or an abbreviation of "number".
fn after<'a>(label: &str, plain: &'a str) -> Option<&'a str> {
    let rest =
        label.chars().try_fold(plain, |rest, letter| Some(rest.strip_prefix(letter)?.trim_start_matches('.')))?;
    let rest = ["NO.", "NRO.", "N°", "Nº"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    Some(rest.trim_start_matches([':', '-', '#', '.']))
}

/// Text copied from a page or a spreadsheet may hold spaces of no width.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

impl fmt::Display for PersonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}

impl From<&str> for PersonId {
    fn from(typed: &str) -> Self {
        Self::new(typed)
    }
}

impl From<String> for PersonId {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl From<PersonId> for String {
    fn from(id: PersonId) -> Self {
        id.typed
    }
}

impl PartialEq for PersonId {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for PersonId {}

impl Hash for PersonId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl PartialOrd for PersonId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for PersonId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_id_share_its_key() {
        for (typed, key) in [
            ("2.002.002", "2002002"),
            (" 2 002\u{A0}002 ", "2002002"),
            ("b45.781", "B45781"),
            ("12.345.678-k", "12345678-K"),
            ("José Peña", "JOSÉPEÑA"),
            ("Jose\u{301} Pen\u{303}a", "JOSÉPEÑA"),
            ("0079", "0079"),
            ("1.5", "1.5"),
            ("2027.0001", "2027.0001"),
            ("j.123", "J.123"),
            (".123", ".123"),
            ("CC 123", "123"),
            ("c.c. No. 1.020.304.050", "1020304050"),
            ("Cédula: 1-1234-0567", "1-1234-0567"),
            ("RUT 12.345.678-k", "12345678-K"),
            ("TI 1020304050", "1020304050"),
            ("CI204", "CI204"),
            ("CE 123456", "CE123456"),
            ("Ruth 2", "RUTH2"),
            ("Pasaporte AX123456", "AX123456"),
            ("passport 123456", "PASAPORTE123456"),
        ] {
            let id = PersonId::new(typed);
            assert_eq!((id.key(), id.as_str()), (key, typed.trim()));
            assert_eq!(id, PersonId::new(key));
        }
    }

    #[test]
    fn someone_kept_apart_answers_only_to_their_own_spelling() {
        let dotted = PersonId::kept_apart("b2.002");
        assert!(dotted.is("B2.002") && !dotted.is("B2002"));
        assert_ne!(dotted, PersonId::kept_apart("B2002"));
        assert!(PersonId::new("B2002").is("b2.002"));
    }
}
