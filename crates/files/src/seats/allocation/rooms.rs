//! Schedules with rooms in them: `LUNES de 09:00 a 11:00. SALON DE CLASE 453-201. MIÉRCOLES de 09:00 a 11:00.`

use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_sheets::written::fold;

use super::meetings::{plain, starts_with_day};

/// No run of days and times is longer.
const MAX_WORDS: usize = 24;

/// The word after one of these names a room, even if it looks like a day or like hours: `Bloque D`, `aula 10-12`.
const ROOM_WORDS: [&str; 16] = [
    "aula",
    "salon",
    "sala",
    "lab",
    "laboratorio",
    "taller",
    "auditorio",
    "edificio",
    "edif",
    "bloque",
    "pabellon",
    "torre",
    "room",
    "hall",
    "building",
    "block",
];

/// The meetings among other words. `None` if there are none, or if what is left over may be a meeting that was misspelt.
pub(super) fn meetings_among(text: &str) -> Option<Timetable> {
    let spaced = text.replace(['(', ')', '[', ']', '/', '|', '@'], " ").replace(',', ", ").replace(';', "; ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let (mut meetings, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let names_room =
            at > 0 && is_room_word(words[at - 1]) && (fold(words[at]).len() == 1 || !starts_with_day(words[at]));
        if !names_room && let Some((length, timetable)) = longest_run(&words[at..]) {
            meetings.extend_from_slice(timetable.meetings());
            at += length;
        } else if !names_room && (may_be_meeting(&words[at..]) || is_day(words[at])) {
            return None;
        } else {
            at += 1;
        }
    }
    (!meetings.is_empty()).then(|| meetings.into())
}

/// The most words from the start that are days and times, and their meetings.
fn longest_run(words: &[&str]) -> Option<(usize, Timetable)> {
    let lengths = (1..=words.len().min(MAX_WORDS)).rev().filter(|_| starts_with_day(words[0]));
    lengths.filter_map(|length| Some((length, plain(&words[..length].join(" ")).ok()?))).next()
}

fn is_room_word(word: &str) -> bool {
    !word.ends_with([',', ';']) && ROOM_WORDS.contains(&fold(word).as_str())
}

fn is_day(word: &str) -> bool {
    !word.contains(|c: char| c.is_ascii_digit()) && starts_with_day(word)
}

/// Whether the words start like `7-9`, `7 a 9` or `14:00`, or with a letter that is either of two days.
fn may_be_meeting(words: &[&str]) -> bool {
    let start = fold(&words[..words.len().min(3)].join(" ").replace(['-', '–'], " a ").replace(':', " a "));
    let is_hour = |word: &str| word.trim_end_matches(['a', 'p', 'm', 'h']).parse::<u8>().is_ok_and(|hour| hour < 60);
    match start.split(' ').collect::<Vec<_>>()[..] {
        [from, "a" | "to", to, ..] => is_hour(from) && is_hour(to),
        [first, ..] => ["m", "t"].contains(&first),
        [] => false,
    }
}
