//! Conditions on a student's answers and roster values: what a request needs, and what puts it in a tier.

use std::cmp::Ordering;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::Figures;
use ventanilla_rules::seats::round::{Comparison, Lack};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{is_title, parse_number};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{self, DateOrder, Timestamp, fold};

use super::columns::{CREDITS, PAPPI};

/// A column of the requests or of the roster, and what it must hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    pub column: String,
    /// Any one of them, or none of them, or else the one number or date to compare with.
    pub wanted: Vec<String>,
    #[serde(default, skip_serializing_if = "Comparison::is_equality")]
    pub comparison: Comparison,
    /// Whether the column's `3/4/2027` is in March, or its `1.500` is over a thousand, if its other values tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takes_second_reading: Option<bool>,
}

impl Requirement {
    pub fn new(column: &str, comparison: Comparison, wanted: Vec<String>) -> Result<Self, Message> {
        match &wanted[..] {
            _ if !comparison.is_ordering() => {}
            [bound]
                if let [Some(one), Some(other)] = numbers(column, bound)
                    && one != other =>
            {
                return Err(Message::new("allocation-bound-ambiguous").with("found", Problem::quote(bound)));
            }
            [bound] if number(bound).is_some() => {}
            [bound] if Timestamp::readings(bound).is_some() => drop(written::date(bound)?),
            _ => return Err(Message::new("allocation-want-bound").with("found", Problem::quote(&wanted.join(", ")))),
        }
        Ok(Self { column: column.trim().to_owned(), wanted, comparison, takes_second_reading: None })
    }

    /// `COLUMN=VALUE`, `COLUMN>=N` and the like. A column's name may have `<` or `>` in it.
    pub fn parse(text: &str) -> Result<Self, Message> {
        let end = text.find('=').or_else(|| text.rfind(['<', '>'])).map(|sign| sign + 1);
        let (head, value) = text.split_at(end.unwrap_or(0));
        let found = Comparison::ALL.into_iter().find_map(|it| Some((head.strip_suffix(it.sign())?.trim(), it)));
        let (column, comparison) =
            found.filter(|(column, _)| !column.is_empty()).ok_or(Message::new("allocation-want-requirement"))?;
        // `=>90` is a slip for `>=90`.
        if value.strip_prefix(['<', '>', '=']).is_some_and(|rest| rest.trim().starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(Message::new("allocation-want-requirement"));
        }
        Self::new(column, comparison, vec![value.trim().to_owned()])
    }

    /// Several values that are required of one column are alternatives.
    pub fn add_to(self, requirements: &mut Vec<Self>) {
        let is_alike = |other: &&mut Self| {
            [self.comparison, other.comparison] == [Comparison::Is; 2] && is_title(&other.column, &self.column)
        };
        match requirements.iter_mut().find(is_alike) {
            Some(other) => other.wanted.extend(Vec::from_iter(self.wanted.into_iter().filter(|it| !other.accepts(it)))),
            None => requirements.push(self),
        }
    }

    /// Learns how its column writes dates or numbers.
    pub fn learn<'a>(&mut self, values: impl Iterator<Item = (&'a str, &'a str)>) {
        if self.comparison.is_ordering() {
            let mut order = DateOrder::default();
            values.filter(|(title, _)| self.is_about(title)).for_each(|(_, value)| order.learn(&self.orders(value)));
            self.takes_second_reading = order.choose([Some(false), Some(true)]).ok().flatten();
        }
    }

    fn compares_dates(&self) -> bool {
        self.comparison.is_ordering() && self.wanted.iter().all(|bound| number(bound).is_none())
    }

    pub fn is_about(&self, title: &str) -> bool {
        title == self.column || is_title(&self.column, title)
    }

    pub fn accepts(&self, value: &str) -> bool {
        self.judge(value) == Some(true)
    }

    /// `None` if the value cannot be compared. Case, accents, punctuation and the spelling of a number make no difference.
    pub(super) fn judge(&self, value: &str) -> Option<bool> {
        let is = |wanted: &String| match (wanted.parse::<Decimal>(), value.parse::<Decimal>()) {
            (Ok(wanted), Ok(value)) => wanted == value,
            _ if fold(wanted).is_empty() => wanted.trim() == value.trim(),
            _ => fold(wanted) == fold(value),
        };
        match self.comparison {
            Comparison::Is => Some(self.wanted.iter().any(is)),
            Comparison::IsNot => Some(!self.wanted.iter().any(is)),
            _ if value.trim().is_empty() => Some(false),
            // A value with two readings is judged only if they agree.
            comparison => match self.orders(value).map(|order| order.map(|order| comparison.holds(order))) {
                [Some(one), Some(other)] if one != other => {
                    self.takes_second_reading.map(|is_so| if is_so { other } else { one })
                }
                [one, other] => one.or(other),
            },
        }
    }

    /// How each reading of the value compares with the bound.
    fn orders(&self, value: &str) -> [Option<Ordering>; 2] {
        let bound = self.wanted.first().map_or("", String::as_str);
        match numbers(&self.column, bound) {
            [Some(bound), _] | [_, Some(bound)] => numbers(&self.column, value).map(|it| Some(it?.cmp(&bound))),
            _ => dates(value).map(|date| Some(date?.cmp(&written::date(bound).ok()?))),
        }
    }

    /// Such as `Avance: al menos 90`.
    pub fn describe(&self) -> Message {
        condition(&self.column, self.comparison, &self.wanted, self.compares_dates())
    }

    fn value_among<'a>(&self, mut values: impl Iterator<Item = (&'a str, &'a str)>) -> &'a str {
        values.find(|(title, _)| self.is_about(title)).map_or("", |(_, value)| value)
    }
}

/// 85 for `85 %`.
fn number(text: &str) -> Option<Decimal> {
    parse_number(text.trim().trim_end_matches('%').trim_end())
}

/// With a decimal point and with a decimal comma. An average has no thousands.
fn numbers(column: &str, text: &str) -> [Option<Decimal>; 2] {
    let figure = text.trim_matches(|c: char| !c.is_ascii_digit() && !".,".contains(c));
    let is_thousands = |(whole, rest): (&str, &str)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3 && !rest.contains(['.', ','])
    };
    let has_comma_last = figure.rfind(',') > figure.rfind('.');
    let is_comma_decimal = has_comma_last != (figure.matches(if has_comma_last { ',' } else { '.' }).count() > 1);
    let mut readings = match figure.split_once(['.', ',']) {
        None => [number(text); 2],
        Some(parts) if is_thousands(parts) && !PAPPI.is_called(column) => {
            [number(&text.replace(',', ".")), number(&text.replace(['.', ','], ""))]
        }
        Some(_) => [number(text), None],
    };
    if is_comma_decimal {
        readings.reverse();
    }
    readings
}

fn dates(text: &str) -> [Option<Date>; 2] {
    Timestamp::readings(text.trim()).unwrap_or_default().map(|it| Some(it?.time.date()))
}

/// A student's average or credits, if that is what a column of this name holds.
pub fn figure_under(column: &str, figures: Figures) -> Option<String> {
    match () {
        () if PAPPI.is_called(column) => figures.precise_pappi().map(|average| average.to_string()),
        () => figures.credits().filter(|_| CREDITS.is_called(column)).map(|credits| credits.to_string()),
    }
}

/// The requirements that a request does not meet. `values` are its student's headings and values, the roster's before
/// those that they typed: the first under a required heading counts.
pub fn lacking_values<'a>(
    requirements: &[Requirement],
    values: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Vec<Lack> {
    let lack = |requirement: &Requirement| {
        let Requirement { column, wanted, comparison, .. } = requirement;
        match requirement.judge(requirement.value_among(values.clone())) {
            Some(true) => None,
            Some(false) => {
                Some(Lack::Value { column: column.clone(), wanted: wanted.clone(), comparison: *comparison })
            }
            None => Some(Lack::Unreadable(column.clone())),
        }
    };
    requirements.iter().filter_map(lack).collect()
}

/// Tier 1 for a student who meets the first condition, 2 for the second, and so on. A better tier that they have stays.
pub fn tier_by<'a>(
    conditions: &[Requirement],
    values: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    given: Option<u32>,
) -> Option<u32> {
    let is_met = |condition: &Requirement| {
        Some(condition.value_among(values.clone())).is_some_and(|it| !it.is_empty() && condition.accepts(it))
    };
    conditions.iter().position(is_met).map(|at| at as u32 + 1).into_iter().chain(given).min()
}

fn condition(column: &str, comparison: Comparison, wanted: &[String], is_date: bool) -> Message {
    let name = match comparison {
        Comparison::Is => "is",
        Comparison::IsNot => "is-not",
        Comparison::AtLeast => "at-least",
        Comparison::AtMost => "at-most",
        Comparison::Above => "above",
        Comparison::Below => "below",
    };
    let id = format!("allocation-{name}{}", if is_date { "-date" } else { "" });
    Message::new("allocation-condition")
        .with("column", column)
        .with("wanted", Message::new(id).with("value", wanted.join(" / ")))
}

/// A sentence that tells a student what is missing.
pub fn describe_lack(lack: &Lack) -> Message {
    match lack {
        Lack::Roster => Message::new("allocation-lacks-roster"),
        Lack::Value { column, wanted, comparison } if !comparison.is_equality() => {
            let is_date = comparison.is_ordering() && wanted.iter().all(|bound| number(bound).is_none());
            Message::new("allocation-lacks-condition")
                .with("condition", condition(column, *comparison, wanted, is_date))
        }
        Lack::Unreadable(column) => Message::new("allocation-lacks-readable").with("column", column),
        Lack::Unchecked(text) => Message::new("allocation-lacks-check").with("text", Problem::quote(text)),
        Lack::Document(question) => Message::new("allocation-lacks-document").with("question", question),
        Lack::Prerequisite(course) if course.contains("(c)") => {
            Message::new("allocation-lacks-corequisite").with("course", course)
        }
        Lack::Value { column, wanted, .. } if let Some(thing) = thing_asked_for(column, wanted) => {
            Message::new("allocation-lacks-thing").with("thing", thing)
        }
        Lack::Value { column, wanted, .. } => {
            Message::new("allocation-lacks-value").with("column", column).with("wanted", wanted.join(" / "))
        }
        Lack::Prerequisite(course) => Message::new("allocation-lacks-prerequisite").with("course", course),
    }
}

/// `el aval del docente`, if a yes is wanted to `¿Tiene aval del docente?`.
fn thing_asked_for(question: &str, wanted: &[String]) -> Option<String> {
    wanted.iter().all(|answer| fold(answer) == "si").then_some(())?;
    let question = question.trim().strip_prefix('¿')?.strip_suffix('?')?;
    let thing = ["Tiene ", "Cuenta con "].iter().find_map(|verb| question.strip_prefix(verb))?;
    match fold(thing).split(' ').next()? {
        "el" | "la" => Some(thing.to_owned()),
        "aval" | "permiso" | "visto" => Some(format!("el {thing}")),
        "autorizacion" | "aprobacion" | "carta" | "firma" => Some(format!("la {thing}")),
        _ => None,
    }
}
