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

    /// The normal form of an id: upper case, composed accents, no spaces, and no dot before a group of three digits.
    /// So `2.002.002` is `2002002`, but `0079` is not `79`, nor `1.5` `15`. Keys are stored, so this never changes.
    pub fn key_of(typed: &str) -> Cow<'_, str> {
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
        let Self { typed, key } = Self::new(typed);
        Self { key: format!("{key} {}", typed.to_uppercase()), typed }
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
