//! Timetables as offices write them: `Mon 09:00-11:00`, `Lun y Mié 7-9`, `TueThu 01:00 PM - 02:15 PM`.

use std::fmt::Write;

use ventanilla_rules::seats::allocation::{Dates, Day, Meeting, Timetable};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Cell;
use ventanilla_sheets::words::{Message, Words};
use ventanilla_sheets::written::clock::{Time, span, take_time, take_while};
use ventanilla_sheets::written::{fold, unaccented};

use super::{dates, rooms};

const MAX_BYTES: usize = 1_000;

/// Each day's names, of which any start of two letters or more will do, and the initials that mean no other day.
const DAYS: [([&str; 2], &str); 7] = [
    (["mondays", "lunes"], "l"),
    (["tuesdays", "martes"], "k"),
    (["wednesdays", "miercoles"], "wx"),
    (["thursdays", "jueves"], "jr"),
    (["fridays", "viernes"], "fv"),
    (["saturdays", "sabados"], "s"),
    (["sundays", "domingos"], "d"),
];

const NO_MEETINGS: [&str; 11] = [
    "",
    "n a",
    "tba",
    "tbd",
    "by arrangement",
    "online",
    "virtual",
    "en linea",
    "a convenir",
    "por definir",
    "sin horario",
];

/// The timetable that a text describes.
pub fn parse(text: &str) -> Result<Timetable, Message> {
    let failed = |why: &'static str| Message::new(why).with("found", Problem::quote(text.trim()));
    if text.len() > MAX_BYTES {
        return Err(failed(UNREADABLE));
    }
    if NO_MEETINGS.contains(&fold(text).as_str()) {
        return Ok(Timetable::default());
    }
    plain(text).or_else(|why| rooms::meetings_among(text).ok_or(why)).map_err(failed)
}

/// A text with days and times and nothing else.
pub(super) fn plain(text: &str) -> Result<Timetable, Why> {
    timetable(&tokens(text)?)
}

/// Whether the word starts with a day, as `Lun.` and `TueThu` do.
pub(super) fn starts_with_day(word: &str) -> bool {
    let letters: String = unaccented(word).take_while(char::is_ascii_lowercase).collect();
    days_in(&letters).is_some_and(|days| !days.is_empty())
}

/// The timetable in a cell, with its days in another cell if that is not empty.
pub(super) fn read(days: Cell<'_>, meetings: Cell<'_>) -> Result<Timetable, Problem> {
    let text = format!("{} {}", days.free_text()?, meetings.free_text()?);
    parse(&text).map_err(|cause| meetings.problem(cause).fix(Message::new("allocation-meetings-fix")))
}

/// For example `Mon 09:00-11:00; Wed 09:00-11:00`, which [`parse`] reads back. Any dates follow their meetings.
pub fn describe(timetable: &Timetable, words: Words) -> String {
    let mut text = String::new();
    let mut meetings = timetable.meetings().iter().peekable();
    while let Some(meeting) = meetings.next() {
        let day = words.t("allocation-day-short").with("day", meeting.day() as u8);
        let separator = if text.is_empty() { "" } else { "; " };
        let _ = write!(text, "{separator}{day} {:0>5}-{:0>5}", clock(meeting.start()), clock(meeting.end()));
        if meetings.peek().is_none_or(|next| next.dates() != meeting.dates()) && meeting.dates() != Dates::ALWAYS {
            let [first, last] = meeting.dates().ends().map(|day| day.map_or("…".into(), dates::describe));
            let _ = write!(text, " ({first} – {last})");
        }
    }
    text
}

/// A day's full name.
pub(crate) fn day_name(day: Day) -> Message {
    Message::new("allocation-day").with("day", day as u8)
}

/// `9:05` for minute 545.
pub fn clock(minute: u16) -> String {
    format!("{}:{:02}", minute / 60, minute % 60)
}

/// The id of a message that says what is wrong.
pub(super) type Why = &'static str;

const UNREADABLE: Why = "allocation-meetings-unreadable";

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Day(Day),
    Time(Time),
    Dash,
    /// A word such as "to" or "a".
    Until,
}

fn tokens(text: &str) -> Result<Vec<Token>, Why> {
    let text: String = unaccented(text).collect();
    let (mut tokens, mut rest) = (Vec::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        match first {
            '0'..='9' => tokens.push(Token::Time(take_time(&mut rest).ok_or(UNREADABLE)?)),
            'a'..='z' => match take_while(&mut rest, |c| c.is_ascii_lowercase()) {
                "to" | "through" | "a" | "al" | "hasta" => tokens.push(Token::Until),
                "and" | "from" | "y" | "de" | "desde" | "las" | "la" | "h" | "hs" | "hrs" | "horas" => {}
                "m" | "t" => return Err("allocation-meetings-initial"),
                word => tokens.extend(days_in(word).ok_or(UNREADABLE)?.into_iter().map(Token::Day)),
            },
            other if other.is_alphanumeric() => return Err(UNREADABLE),
            other => {
                tokens.extend(matches!(other, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}').then_some(Token::Dash));
                rest = &rest[other.len_utf8()..];
            }
        }
    }
    Ok(tokens)
}

/// One day, or several run together as in `monwedfri`.
fn days_in(word: &str) -> Option<Vec<Day>> {
    let named = |name: &str| {
        let is_it = |(names, initials): &([&str; 2], &str)| match name.len() {
            1 => word.len() == 1 && initials.contains(name),
            _ => names.iter().any(|full| full.starts_with(name)),
        };
        DAYS.iter().position(is_it).map(|index| Day::ALL[index])
    };
    // For each start of the word, the days that it spells, if any.
    let mut spelt = vec![Some(Vec::new())];
    for end in 1..=word.len() {
        let last_day = |start: usize| Some([spelt[start].as_deref()?, &[named(&word[start..end])?]].concat());
        spelt.push((0..end).find_map(last_day));
    }
    spelt.pop().flatten()
}

fn timetable(mut tokens: &[Token]) -> Result<Timetable, Why> {
    let (mut meetings, mut days) = (Vec::new(), Vec::new());
    while !tokens.is_empty() {
        let (named, rest) = tokens.split_at(tokens.iter().position(|t| matches!(t, Token::Time(_))).ok_or(UNREADABLE)?);
        // Times with no days of their own, as in `Mon 7-9, 14-16`, keep the days before them.
        if !named.is_empty() {
            days = days_of(named)?;
        }
        let [Token::Time(start), Token::Dash | Token::Until, Token::Time(end), rest @ ..] = rest else {
            return Err(UNREADABLE);
        };
        if days.is_empty() {
            return Err(UNREADABLE);
        }
        let (start, end) = minutes(*start, *end)?;
        for &day in &days {
            meetings.push(Meeting::new(day, start, end).ok_or("allocation-meetings-backwards")?);
        }
        tokens = rest;
    }
    Ok(meetings.into())
}

fn days_of(mut tokens: &[Token]) -> Result<Vec<Day>, Why> {
    let is_list = tokens.iter().filter(|token| matches!(token, Token::Day(_))).count() > 2;
    let mut days = Vec::new();
    while let [first, rest @ ..] = tokens {
        match (*first, rest) {
            (Token::Day(from), [Token::Until, Token::Day(to), ..]) => {
                days.extend(
                    Day::ALL.get(from as usize..*to as usize).filter(|days| !days.is_empty()).ok_or(UNREADABLE)?,
                );
            }
            // Some offices mean two days by `Mon-Wed`, and others three.
            (Token::Day(from), [Token::Dash, Token::Day(to), ..]) if !is_list && *to as u8 > from as u8 + 1 => {
                return Err("allocation-meetings-dash");
            }
            (Token::Day(day), _) => days.push(day),
            _ => {}
        }
        tokens = rest;
    }
    Ok(days)
}

fn minutes(start: Time, end: Time) -> Result<(u16, u16), Why> {
    // No class is at two in the morning, but nothing says that it is at two in the afternoon.
    if start.is_bare() && end.afternoon.is_none() && (60..6 * 60).contains(&start.minute) {
        return Err("allocation-meetings-half-day");
    }
    span(start, end).ok_or(UNREADABLE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ventanilla_sheets::words::Lang;

    #[test]
    fn reads_what_offices_write() {
        for (text, meaning) in [
            ("Wed 09:00-11:00; Mon 09:00-11:00", "Mon 09:00-11:00; Wed 09:00-11:00"),
            ("LUNES y Miércoles de 7 a 9", "Mon 07:00-09:00; Wed 07:00-09:00"),
            ("TueThu 01:00 PM - 02:15 PM", "Tue 13:00-14:15; Thu 13:00-14:15"),
            ("Tue Thu 11:30 AM – 12:45 PM", "Tue 11:30-12:45; Thu 11:30-12:45"),
            ("mar. 2:00 p. m. a 3:50 p. m.", "Tue 14:00-15:50"),
            ("K 0700-0850, J 7h00-8.50", "Tue 07:00-08:50; Thu 07:00-08:50"),
            ("Lun a Mié 7-8", "Mon 07:00-08:00; Tue 07:00-08:00; Wed 07:00-08:00"),
            ("Lu-Mi-Vi 7-8", "Mon 07:00-08:00; Wed 07:00-08:00; Fri 07:00-08:00"),
            ("sáb 11-1pm, 2-4 pm\nDom 9am-1", "Sat 11:00-13:00; Sat 14:00-16:00; Sun 09:00-13:00"),
            ("Fri 02:00:00-24:00", "Fri 02:00-24:00"),
            ("Lun 10-12 m.", "Mon 10:00-12:00"),
            ("Lun 10 a. m. a 12:00 m., Mar 12 m - 2 pm", "Mon 10:00-12:00; Tue 12:00-14:00"),
            (
                "LUNES de 09:00 a 11:00.\nSALON DE CLASE 453-201. 453 - Edificio de aulas.\nJUEVES de 7 a 9.",
                "Mon 09:00-11:00; Thu 07:00-09:00",
            ),
            ("Lun 7-9 aula 10-12, Mar y Jue 9-11 (Bloque D)", "Mon 07:00-09:00; Tue 09:00-11:00; Thu 09:00-11:00"),
            ("Mon 9-11 Room B12 / Wed 1-2 pm, Smith Hall 3", "Mon 09:00-11:00; Wed 13:00-14:00"),
            ("Salón 401-203: LU 07:00-09:00 453-201", "Mon 07:00-09:00"),
            ("Lun 7-9 Bloque D Mié 7-9 Lab. 2", "Mon 07:00-09:00; Wed 07:00-09:00"),
            ("BY ARRANGEMENT", ""),
            (" - ", ""),
        ] {
            let timetable = parse(text).unwrap_or_else(|why| panic!("{text}: {why}"));
            assert_eq!(describe(&timetable, crate::words(Lang::En)), meaning, "{text}");
            assert_eq!(parse(&describe(&timetable, crate::words(Lang::Es))), Ok(timetable));
        }
    }

    #[test]
    fn never_guesses() {
        for (text, why) in [
            ("M 7-9", "initial"),
            ("L 10-12 M 7-9", "initial"),
            ("L 10-12 M-J 7-9", "initial"),
            ("Lun-Mié 7-9", "dash"),
            ("Lun - Mié 7-9 aula 201", "unreadable"),
            ("Lun 2-4", "half-day"),
            ("Lun 11-1", "backwards"),
            ("Lun 9-9", "backwards"),
            ("7-9", "unreadable"),
            ("Lun", "unreadable"),
            ("Lun 7", "unreadable"),
            ("Lun 7-9 Mar", "unreadable"),
            ("Lun 7:60-9", "unreadable"),
            ("Lun 7-25", "unreadable"),
            ("Aula 201", "unreadable"),
            ("Lun 7-9 aula 201; Meircoles 7-9", "unreadable"),
            ("Lun 7-9 aula 201, Mié 2-4", "unreadable"),
            ("Lun 7-9 aula 201, M y J 9-11", "unreadable"),
            ("Lun 7-9 aula 201 y 14:00", "unreadable"),
            ("Vie a Lun 7-9", "unreadable"),
        ] {
            assert_eq!(parse(text).unwrap_err().id(), format!("allocation-meetings-{why}"), "{text}");
        }
    }
}
