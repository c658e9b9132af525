//! How people write things. Every desk reads them through here, from files and from forms.

pub mod clock;
mod dates;
mod groups;
#[rustfmt::skip]
pub mod titles;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use self::clock::{ClockTime, MINUTES_A_DAY, duration, time_of_day};
pub use self::dates::{DateOrder, Timestamp, ambiguous, date, date_readings, dates};
pub use self::groups::{bare_group, group_title, group_within};
pub use self::titles::{GROUPS, IDS};

/// Lower-case words without accents or punctuation, one space apart: `numero de id` for ` Número_de  ID:`.
pub fn fold(text: &str) -> String {
    let (mut folded, mut is_apart) = (String::with_capacity(text.len()), false);
    let add = |c: char| {
        if c.is_alphanumeric() {
            folded.extend((is_apart && !folded.is_empty()).then_some(' '));
            folded.push(c.to_ascii_lowercase());
        }
        is_apart = !c.is_alphanumeric();
    };
    if text.is_ascii() {
        text.chars().for_each(add);
    } else {
        unaccented(text).for_each(add);
    }
    folded
}

/// In lower case.
pub fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase)
}

/// Puts texts in the order that people expect: case and accents do not count, and `Grupo 2` comes before `Grupo 10`.
pub fn natural_key(text: &str) -> String {
    let folded: Vec<char> = fold(text).chars().collect();
    let runs = folded.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(String::from_iter);
    runs.map(|run| if run.starts_with(|c: char| c.is_ascii_digit()) { format!("{run:0>20}") } else { run }).collect()
}
