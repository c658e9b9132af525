//! Schedules with rooms in them: `LUNES de 09:00 a 11:00. SALON DE CLASE 453-201. MIÉRCOLES de 09:00 a 11:00.`

use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_sheets::written::fold;

use super::meetings::Notation;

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

/// These name an activity too, so what follows them may be its hours.
const ACTIVITY_WORDS: [&str; 3] = ["lab", "laboratorio", "taller"];
const EVENING_WORDS: [&str; 8] =
    ["tarde", "noche", "vespertino", "nocturno", "nocturna", "afternoon", "evening", "night"];
const NOON: u16 = 12 * 60;

/// Two of these are a range of dates, which must not be passed over as a room.
#[rustfmt::skip]
const MONTHS: [&str; 24] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december",
    "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre",
];

/// The text up to the first word that names a room, after which a number may be anything.
pub(super) fn before_any(text: &str) -> &str {
    &text[..text.split_inclusive(char::is_whitespace).take_while(|word| !is_room_word(word)).map(str::len).sum()]
}

/// The meetings among other words. `None` if there are none, or if what is left over may be a meeting that was misspelt.
pub(super) fn meetings_among(notation: &Notation, text: &str) -> Option<Timetable> {
    let spaced = text.replace(['(', ')', '[', ']', '/', '|', '@'], " ").replace(',', ", ").replace(';', "; ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let is_day = |word: &str| !word.contains(|c: char| c.is_ascii_digit()) && notation.starts_with_day(word);
    let (mut meetings, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let names_room = at > 0
            && is_room_word(words[at - 1])
            && (fold(words[at]).len() == 1 || !notation.starts_with_day(words[at]))
            && !(ACTIVITY_WORDS.contains(&&*fold(words[at - 1])) && may_be_meeting(&words[at..]));
        if !names_room && let Some((length, timetable)) = longest_run(notation, &words[at..]) {
            meetings.extend_from_slice(timetable.meetings());
            at += length;
        } else if !names_room && (may_be_meeting(&words[at..]) || is_day(words[at])) {
            return None;
        } else {
            at += 1;
        }
    }
    let months = words.iter().filter(|word| is_month(word)).count();
    let says = |any: &[&str]| words.iter().any(|word| any.contains(&&*fold(word)));
    let is_unclear = says(&EVENING_WORDS) && meetings.iter().any(|meeting| meeting.end() <= NOON)
        || meetings.len() > 1 && words.windows(2).any(|pair| ["o", "or"].contains(&pair[0]) && is_day(pair[1]));
    (!meetings.is_empty() && months < 2 && !is_unclear).then(|| meetings.into())
}

/// The most words from the start that are days and times, and their meetings.
fn longest_run(notation: &Notation, words: &[&str]) -> Option<(usize, Timetable)> {
    let lengths = (1..=words.len().min(MAX_WORDS)).rev().filter(|_| notation.starts_with_day(words[0]));
    lengths.filter_map(|length| Some((length, notation.plain(&words[..length].join(" ")).ok()?))).next()
}

fn is_month(word: &str) -> bool {
    let word = fold(word);
    MONTHS.iter().any(|month| *month == word || word.len() == 3 && word != "mar" && month.starts_with(&word))
}

fn is_room_word(word: &str) -> bool {
    !word.ends_with([',', ';']) && ROOM_WORDS.contains(&fold(word).as_str())
}

/// Whether the words start like `7-9`, `7 a 9` or `14:00`.
fn may_be_meeting(words: &[&str]) -> bool {
    let start = fold(&words[..words.len().min(3)].join(" ").replace(['-', '–'], " a ").replace(':', " a "));
    let is_hour = |word: &str| word.trim_end_matches(['a', 'p', 'm', 'h']).parse::<u8>().is_ok_and(|hour| hour < 60);
    match start.split(' ').collect::<Vec<_>>()[..] {
        [from, "a" | "to", to, ..] => is_hour(from) && is_hour(to),
        _ => false,
    }
}
