//! What a branch offers, and how tickets are labelled. This is stored in events; a service's name is not.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Slots;

pub const MAX_SERVICES: usize = 12;

/// Tells a branch's services apart for good. The default is the one service that every branch starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ServiceId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Service {
    pub id: ServiceId,
    /// What programs and logs call it.
    pub code: String,
    /// What the forecast starts from, and how long before closing the last call is made.
    pub service_seconds: u32,
    /// The counters that serve it.
    pub counters: Vec<u16>,
    /// Those of them that prefer it, within each class, to their other services.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub main_at: Vec<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub appointments: Option<Slots>,
}

impl Service {
    /// The code of the one service of a branch that has named none.
    pub const UNNAMED: &str = "A";

    pub fn new(id: ServiceId, code: &str, service_seconds: u32, counters: impl IntoIterator<Item = u16>) -> Self {
        Self {
            id,
            code: code.to_owned(),
            service_seconds,
            counters: Vec::from_iter(counters),
            main_at: Vec::new(),
            appointments: None,
        }
    }

    pub fn is_served_by(&self, counter: u16) -> bool {
        self.counters.contains(&counter)
    }

    /// What its tickets start with: a short code whole, and of a longer one the first letter.
    pub fn letters(&self) -> Letters {
        let length = if self.code.len() <= Letters::MOST { Letters::MOST } else { 1 };
        let letters = self.code.chars().filter(char::is_ascii_alphabetic).take(length);
        Letters::from(letters.collect::<String>().to_ascii_uppercase())
    }
}

/// Up to three ASCII letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Letters([u8; Self::MOST]);

impl Letters {
    const MOST: usize = 3;

    pub fn chars(self) -> impl Iterator<Item = char> {
        self.0.into_iter().take_while(|byte| *byte != 0).map(char::from)
    }
}

impl From<String> for Letters {
    fn from(text: String) -> Self {
        let mut letters = text.bytes().filter(u8::is_ascii_alphabetic);
        Self(std::array::from_fn(|_| letters.next().unwrap_or(0)))
    }
}

impl From<Letters> for String {
    fn from(letters: Letters) -> Self {
        letters.chars().collect()
    }
}

/// What is printed and called, such as `C12`. All services share one run of numbers, so the number alone finds a ticket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    /// None at a branch with one service.
    pub letters: Letters,
    pub number: u32,
}

impl Label {
    /// The number in what someone typed.
    pub fn number_in(typed: &str) -> Option<u32> {
        typed.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_end().parse().ok()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", String::from(self.letters), self.number)
    }
}
