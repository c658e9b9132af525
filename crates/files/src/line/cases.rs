//! Reading the text format: `N M P`, then `N` arrivals, any number of times.

use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use ventanilla_rules::line::{Arrival, Class, Office};
use ventanilla_sheets::Problem;
use ventanilla_sheets::text::{Line, Lines};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::MINUTES_A_DAY;

/// The cases of one input.
pub struct Cases<'a> {
    lines: Lines<'a>,
}

/// The first line of a case.
#[derive(Clone, Copy)]
pub struct Case {
    pub office: Office,
    /// As the file claims; true once [`Cases::read_arrivals`] has succeeded.
    pub people: u64,
    line: u64,
}

impl<'a> Cases<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines }
    }

    /// Whether reading on may wait for someone to type.
    pub fn would_wait(&self) -> bool {
        self.lines.would_wait()
    }

    /// The start of the next case, or `None` at the end of the input.
    pub fn next_case(&mut self) -> Result<Option<Case>, Problem> {
        while let Some(line) = self.lines.next_line()? {
            if !line.text().trim().is_empty() {
                return case(line).map(Some);
            }
        }
        Ok(None)
    }

    /// Hands over each of the case's people, in input order.
    pub fn read_arrivals(&mut self, case: Case, mut take: impl FnMut(Arrival)) -> Result<(), Problem> {
        let mut read = 0;
        loop {
            read += self.take_usual_lines(case.people - read, &mut take);
            if read == case.people {
                return Ok(());
            }
            let Some(line) = self.lines.next_line()? else {
                let cause = case.describe(Message::new("line-case-ends-early"), read);
                return Err(Problem::new(self.lines.place(), cause).fix(Message::new("line-count-fix")));
            };
            if !line.text().trim().is_empty() {
                take(arrival(line, case, read)?);
                read += 1;
            }
        }
    }

    /// Takes up to `most` lines straight from the buffer, for as long as they look like `125 R`.
    #[inline]
    fn take_usual_lines(&mut self, most: u64, take: &mut impl FnMut(Arrival)) -> u64 {
        let buffered = self.lines.buffered();
        let (mut rest, mut count) = (buffered, 0);
        while count < most
            && let Some((arrival, after)) = usual_line(rest)
        {
            take(arrival);
            rest = after;
            count += 1;
        }
        self.lines.skip(buffered.len() - rest.len(), count);
        count
    }
}

impl Case {
    fn describe(self, message: Message, found: u64) -> Message {
        message.with("line", self.line).with("claimed", self.people.to_string()).with("found", found)
    }
}

#[inline]
fn usual_line(bytes: &[u8]) -> Option<(Arrival, &[u8])> {
    let digit = |byte: &u8| byte.is_ascii_digit().then(|| u16::from(byte - b'0'));
    let (minute, letter, rest) = match bytes {
        [a, b, c, b' ', letter, rest @ ..] => (digit(a)? * 100 + digit(b)? * 10 + digit(c)?, letter, rest),
        [a, b, b' ', letter, rest @ ..] => (digit(a)? * 10 + digit(b)?, letter, rest),
        [a, b' ', letter, rest @ ..] => (digit(a)?, letter, rest),
        _ => return None,
    };
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else { return None };
    Some((Arrival::new(minute, CLASS_OF_LETTER[usize::from(*letter)]?), rest))
}

/// A table, because a branch on `R` or `M` is one that the processor cannot predict.
static CLASS_OF_LETTER: [Option<Class>; 256] = {
    let mut table = [None; 256];
    (table[b'R' as usize], table[b'r' as usize]) = (Some(Class::Senior), Some(Class::Senior));
    (table[b'M' as usize], table[b'm' as usize]) = (Some(Class::Ordinary), Some(Class::Ordinary));
    table
};

fn case(line: Line<'_>) -> Result<Case, Problem> {
    let text = line.text();
    let values: Vec<&str> = text.split_whitespace().collect();
    let [people, closes, service] = values[..] else {
        let is_arrival = matches!(values[..], [_, letter] if class(letter).is_some());
        let fix = if is_arrival { Message::new("line-count-fix") } else { Message::new("line-case-fix") };
        return Err(line.problem(Message::new("line-not-a-case").with("count", values.len())).fix(fix));
    };
    let wrong = |cause: Message, found: &str| {
        line.problem(cause.with("found", Problem::quote(found))).fix(Message::new("line-case-fix"))
    };
    let people = people.parse().map_err(|_| wrong(Message::new("line-bad-people"), people))?;
    let closes = minutes(closes, 0..=MINUTES_A_DAY).ok_or_else(|| wrong(Message::new("line-bad-closing"), closes))?;
    let service = minutes(service, 1..=MINUTES_A_DAY)
        .and_then(NonZeroU16::new)
        .ok_or_else(|| wrong(Message::new("line-bad-service"), service))?;
    Ok(Case { office: Office::new(closes, service), people, line: line.number })
}

fn arrival(line: Line<'_>, case: Case, read: u64) -> Result<Arrival, Problem> {
    let text = line.text();
    let values: Vec<&str> = text.split_whitespace().collect();
    let wrong = |cause: Message| line.problem(cause).fix(Message::new("line-arrival-fix"));
    let [minute, letter] = values[..] else {
        if values.len() == 3 && values.iter().all(|value| value.parse::<u64>().is_ok()) {
            let cause = case.describe(Message::new("line-case-starts-early"), read);
            return Err(line.problem(cause).fix(Message::new("line-count-fix")));
        }
        return Err(wrong(Message::new("line-not-an-arrival").with("count", values.len())));
    };
    let minute = minutes(minute, 0..=MINUTES_A_DAY)
        .ok_or_else(|| wrong(Message::new("line-bad-minute").with("found", Problem::quote(minute))))?;
    let class =
        class(letter).ok_or_else(|| wrong(Message::new("line-bad-class").with("found", Problem::quote(letter))))?;
    Ok(Arrival::new(minute, class))
}

fn minutes(text: &str, allowed: RangeInclusive<u16>) -> Option<u16> {
    text.parse().ok().filter(|minutes| allowed.contains(minutes))
}

fn class(text: &str) -> Option<Class> {
    let [letter] = text.as_bytes() else { return None };
    CLASS_OF_LETTER[usize::from(*letter)]
}
