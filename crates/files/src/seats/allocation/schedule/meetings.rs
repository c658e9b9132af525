//! Timetables as offices write them: `Mon 09:00-11:00`, `Lun y Mié 7-9`, `TueThu 01:00 PM - 02:15 PM`.

use std::fmt::Write;

use ventanilla_rules::seats::allocation::{Dates, Day, Meeting, Timetable};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::{Message, Words};
use ventanilla_sheets::written::clock::{Time, span, take_time, take_while};
use ventanilla_sheets::written::{self, fold};

use super::dates::{self, TermDates};
use super::days::{self, Initials, Spelt};
use super::{decimal_hours, rooms};

const MAX_BYTES: usize = 1_000;

#[rustfmt::skip]
const NO_MEETINGS: [&str; 25] = [
    "", "n a", "na", "none", "tba", "tbd", "arr", "arranged", "by arrangement", "online", "asynchronous", "virtual",
    "en linea", "asincronico", "asincronica", "a convenir", "a definir", "por definir", "por asignar", "por confirmar",
    "sin asignar", "sin horario", "no informado", "no aplica", "no tiene",
];
const FILLERS: [&str; 11] = ["and", "from", "y", "de", "desde", "las", "la", "h", "hs", "hrs", "horas"];

/// Whether the text says that there are no meetings, in words or as `0:00 - 0:00`.
pub(super) fn says_none(text: &str) -> bool {
    let text = fold(text);
    NO_MEETINGS.contains(&text.as_str()) || text.contains(' ') && text.bytes().all(|byte| b"0 ".contains(&byte))
}

/// The timetable that a text describes.
pub fn parse(text: &str) -> Result<Timetable, Message> {
    let mut notation = Notation::default();
    notation.learn(text);
    notation.parse(text)
}

/// What some texts that were written together show of how to read each.
#[derive(Default)]
pub(super) struct Notation {
    pub(super) dates: TermDates,
    initials: Initials,
    has_decimal_hours: bool,
}

impl Notation {
    pub(super) fn learn(&mut self, text: &str) {
        self.learn_figures(text);
        for part in dates::around(text)
            .into_iter()
            .flat_map(|part| part.split([';', '\n']))
            .filter(|_| text.len() <= MAX_BYTES && !says_none(text))
        {
            let letters = unaccented(&days::without_grid(part));
            let before_hours = letters.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            let words = before_hours.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
            // Between commas, `A` cannot be the `a` of a range.
            let is_listed = [",A,", "/A/", "-A-"].iter().any(|listed| before_hours.replace(' ', "").contains(listed));
            let words = words.filter(|word| *word == "H" || !is_filler(word));
            let words = Vec::from_iter(is_listed.then_some("A").into_iter().chain(words));
            let mut alone = Initials::default();
            alone.learn(&words);
            if words.iter().all(|word| is_until(word) || !matches!(alone.read(word), Spelt::Other)) {
                self.initials.learn(&words);
            }
        }
    }

    /// From a text that has no days.
    pub(super) fn learn_figures(&mut self, text: &str) {
        self.dates.learn(text);
        self.has_decimal_hours |= dates::around(text).into_iter().map(rooms::before_any).any(decimal_hours::are_in);
    }

    /// A range of dates goes with the meetings before it, or with those after it if the text starts with one.
    pub(super) fn parse(&self, text: &str) -> Result<Timetable, Message> {
        let failed = |why: Why| Message::new(why).with("found", Problem::quote(text.trim()));
        if text.len() > MAX_BYTES {
            return Err(failed(UNREADABLE));
        }
        let (ranges, mut parts, mut from) = (self.dates.ranges_in(text)?, Vec::new(), 0);
        for (span, _) in &ranges {
            parts.push(&text[from..span.start]);
            from = span.end;
        }
        if parts.is_empty() {
            return self.undated(text).map_err(failed);
        }
        parts.push(&text[from..]);
        let has_meetings = |part: &str| {
            part.contains(|c: char| c.is_ascii_digit()) || part.split_whitespace().any(|it| self.starts_with_day(it))
        };
        let dates = ranges.iter().map(|(_, dates)| *dates);
        let dates: Vec<_> = match has_meetings(parts[0]) {
            true => dates.chain([Dates::ALWAYS]).collect(),
            false => [Dates::ALWAYS].into_iter().chain(dates).collect(),
        };
        let mut timetable = Timetable::default();
        for (part, dates) in parts.into_iter().zip(dates) {
            match has_meetings(part) {
                true => timetable = timetable.and(&self.undated(part).map_err(failed)?.during(dates)),
                false if dates == Dates::ALWAYS || ranges.len() == 1 => {}
                false => return Err(failed(UNREADABLE)),
            }
        }
        Ok(timetable)
    }

    fn undated(&self, text: &str) -> Result<Timetable, Why> {
        if says_none(text) {
            return Ok(Timetable::default());
        }
        if text.split([';', '\n']).any(may_be_paired) {
            return Err("allocation-meetings-unpaired");
        }
        let text = Vec::from_iter(text.split([';', '\n']).map(days::without_grid)).join("; ");
        let text = decimal_hours::on_the_clock(&text, self.has_decimal_hours).ok_or(UNREADABLE)?;
        self.plain(&text).or_else(|why| rooms::meetings_among(self, &text).ok_or(why))
    }

    /// A text with days and times and nothing else.
    pub(super) fn plain(&self, text: &str) -> Result<Timetable, Why> {
        let mut tokens = self.tokens(text)?;
        // `7-9 Lun y Mié`
        let hours = tokens.iter().take_while(|token| !matches!(token, Token::Day(_))).count();
        if !tokens[hours..].iter().any(|token| matches!(token, Token::Time(_))) {
            tokens.rotate_left(hours);
        }
        timetable(&tokens)
    }

    /// Whether the word starts with what may be a day, as `Lun.` and `TueThu` do.
    pub(super) fn starts_with_day(&self, word: &str) -> bool {
        let word = unaccented(word);
        !matches!(self.initials.read(take_while(&mut word.as_str(), |c| c.is_ascii_alphabetic())), Spelt::Other)
    }

    fn tokens(&self, text: &str) -> Result<Vec<Token>, Why> {
        let cased = unaccented(text);
        let lower = cased.to_ascii_lowercase();
        let (mut tokens, mut rest) = (Vec::new(), lower.as_str());
        while let Some(first) = rest.chars().next() {
            match first {
                '0'..='9' => tokens.push(Token::Time(take_time(&mut rest).ok_or(UNREADABLE)?)),
                'a'..='z' => {
                    let word =
                        &cased[lower.len() - rest.len()..][..take_while(&mut rest, |c| c.is_ascii_lowercase()).len()];
                    let follows_hour = matches!(tokens.last(), Some(Token::Time(_)));
                    let ends_span =
                        matches!(tokens[..], [.., Token::Time(_), Token::Dash | Token::Until, Token::Time(_)]);
                    match self.initials.read(word) {
                        Spelt::Days(days) if word == "A" && self.initials.has_a() && (ends_span || !follows_hour) => {
                            tokens.extend(days.into_iter().map(Token::Day));
                        }
                        _ if is_until(word) => tokens.push(Token::Until),
                        Spelt::Days(days) if !is_filler(word) || word == "H" && !follows_hour => {
                            tokens.extend(days.into_iter().map(Token::Day));
                        }
                        _ if is_filler(word) => {}
                        Spelt::Unsure => return Err("allocation-meetings-initial"),
                        _ => return Err(UNREADABLE),
                    }
                }
                other if other.is_alphanumeric() => return Err(UNREADABLE),
                other => {
                    tokens.extend(matches!(other, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}').then_some(Token::Dash));
                    rest = &rest[other.len_utf8()..];
                }
            }
        }
        Ok(tokens)
    }
}

/// `Lun/Mié 7-9/13-15` has two meetings or four.
fn may_be_paired(text: &str) -> bool {
    let (days, hours) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let is_span = |part: &str| part.contains('-') && !part.contains(char::is_alphabetic);
    days.contains('/') && hours.contains('/') && hours.split('/').all(is_span)
}

fn is_until(word: &str) -> bool {
    ["to", "through", "a", "al", "hasta"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}

/// With its capitals, which part the days of `LMiV`.
fn unaccented(text: &str) -> String {
    let plain = |c: char| {
        written::unaccented(c.encode_utf8(&mut [0; 4]))
            .map(|it| if c.is_uppercase() { it.to_ascii_uppercase() } else { it })
            .collect::<String>()
    };
    if text.is_ascii() { text.to_owned() } else { text.chars().map(plain).collect() }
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
    use ventanilla_sheets::words::Lang;

    use super::*;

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
            ("Lun 07:00-09:00 p.m.", "Mon 19:00-21:00"),
            ("Lun 19-21 (noche)", "Mon 19:00-21:00"),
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
            ("Lun 7-9 de la noche", "unreadable"),
            ("Lun 7-9 Lab 13-15", "unreadable"),
            ("Lun 7-9 o Mié 7-9", "unreadable"),
            ("Lun/Mié 7-9/13-15", "unpaired"),
        ] {
            assert_eq!(parse(text).unwrap_err().id(), format!("allocation-meetings-{why}"), "{text}");
        }
    }
}
