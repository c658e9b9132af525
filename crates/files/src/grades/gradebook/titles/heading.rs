//! One column's title, freed of what platforms and people add to it.

use ventanilla_rules::Decimal;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{column_letters, parse_number};
use ventanilla_sheets::written::fold;

use super::platforms;
use super::vocabulary::{ACTIVITIES, NUMBER_SIGNS};
use crate::grades::pattern::{key, letter_key};

/// In a label, this parts the wider title above a column from its own.
const BAND: &str = " › ";

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub row: u32,
    pub column: u32,
    /// `Lab 1` for `Tarea:Lab 1 (Real)`.
    pub title: String,
    /// What tells this column from every other in its sheet: the title as written and, if need be, its letter.
    pub label: String,
    /// The maximum, if the gradebook states one.
    pub max: Option<Decimal>,
    /// The percentage of the grade that its title states, and that the wider title above it does.
    pub(crate) share: Option<Decimal>,
    pub(crate) band_share: Option<Decimal>,
    /// How many times its title says that it counts, as in `Tarea 5 (x2)`.
    pub(crate) times: Option<Decimal>,
    pub(crate) form: Form,
    /// The title, folded.
    pub(crate) name: String,
    /// The same as a reader takes it: `nota final` for `NotaFinal`, or for `Final` right under `Nota`.
    pub(crate) words: String,
    /// What patterns are matched against, in order.
    pub(crate) keys: Vec<String>,
}

/// Platforms export several columns for one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Points,
    Percentage,
    MaxPoints,
    /// A letter, a time or a comment.
    Remark,
    /// Canvas says that it is computed.
    ReadOnly,
}

impl Heading {
    /// `band` is the wider title above, in a header of two rows.
    pub(crate) fn new(row: u32, column: u32, written: &str, band: Option<&str>) -> Self {
        let written = Problem::quote(&written.split_whitespace().collect::<Vec<_>>().join(" "));
        let label = band.map_or(written.clone(), |band| format!("{}{BAND}{written}", Problem::quote(band)));
        // A label that was kept is read like the two rows that it came from.
        let (band, written) = label.split_once(BAND).map_or((None, label.as_str()), |(band, own)| (Some(band), own));
        let mut heading = Self { row, column, ..Self::default() };
        heading.title = heading.strip(written).to_owned();
        heading.name = if written.starts_with("#NAME?") { String::new() } else { fold(&heading.title) };
        // Moodle's quizzes are `Examen:` in Mexico, whatever they are.
        let as_written =
            written.strip_prefix("Examen:").filter(|_| !written.starts_with(&heading.title)).unwrap_or(written);
        heading.keys = vec![key(&heading.title), key(as_written), heading.plain_key()];
        heading.keys.extend(["nota ", "nota de "].iter().filter_map(|start| heading.name.strip_prefix(start)).map(key));

        if let Some(band) = band {
            let mut above = Self::default();
            let joined = format!("{} {}", above.strip(band), heading.title);
            heading.band_share = above.share;
            heading.keys.push(key(&joined));
            if !heading.title.contains(char::is_alphabetic) {
                (heading.name, heading.title) = (fold(&joined), joined);
            }
        }
        heading.words = if heading.name.is_empty() { String::new() } else { fold(&spaced(&heading.title)) };
        heading.share = heading.share.or_else(|| written.strip_suffix('%')?.trim().parse().ok());
        Self { label, ..heading }
    }

    /// Lets a policy name it by its letter too.
    pub(crate) fn lettered(mut self) -> Self {
        self.keys.push(letter_key("", &self.letter()));
        self
    }

    /// The column's name in a spreadsheet, such as `AB`.
    pub fn letter(&self) -> String {
        column_letters(self.column)
    }

    /// The wider title above it, as written.
    pub(crate) fn band(&self) -> Option<&str> {
        self.label.split_once(BAND).map(|(band, _)| band)
    }

    /// Its own title as written.
    pub(crate) fn written(&self) -> &str {
        self.label.rsplit(BAND).next().unwrap_or_default()
    }

    /// With the wider title above it, if it has one.
    pub(crate) fn full_title(&self) -> String {
        let band = self.band().map(|band| Self::default().strip(band)).filter(|band| !self.title.starts_with(band));
        band.map_or(self.title.clone(), |band| format!("{band} {}", self.title))
    }

    /// `quiz1` for `Quiz No. 1`.
    pub(crate) fn plain_key(&self) -> String {
        let name = fold(&self.title);
        let mut words: Vec<_> = name.split(' ').collect();
        let is_sign = |pair: &[&str]| NUMBER_SIGNS.contains(&pair[0]) && pair[1].starts_with(char::is_numeric);
        if let Some(at) = words.windows(2).position(is_sign).filter(|at| *at > 0) {
            words.remove(at);
        }
        key(&words.join(" "))
    }

    /// Takes the additions off a title, and notes what they say.
    fn strip<'a>(&mut self, written: &'a str) -> &'a str {
        let mut title = platforms::without_brightspace(written, self);
        // Sakai puts a star before the title of an item's comments.
        if let Some(item) = title.strip_prefix("* ") {
            (title, self.form) = (item, Form::Remark);
        }
        if let Some((item, detail)) = title.rsplit_once(" - ") {
            match fold(detail).as_str() {
                "max points" => (title, self.form) = (item, Form::MaxPoints),
                "submission time" | "lateness h m s" => (title, self.form) = (item, Form::Remark),
                _ => {}
            }
        }
        // Blackboard ends a title with `|` and a number.
        title = title
            .rsplit_once('|')
            .filter(|(_, id)| id.parse::<u64>().is_ok())
            .map_or(title, |(start, _)| start)
            .trim_end();
        let is_moodles = ["(Real)", "(Porcentaje)", "(Percentage)"].iter().any(|end| title.ends_with(end));
        while let Some((start, remark)) = last_remark(title) {
            self.note(remark);
            title = start.trim_end();
        }
        match title.split_once(':') {
            Some((activity, name)) if !name.trim().is_empty() && is_activity(activity, is_moodles) => name.trim(),
            _ => title,
        }
    }

    /// Notes what a remark says about the column.
    fn note(&mut self, remark: &str) {
        let words = fold(remark);
        let is_number = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit());
        let last_number = remark.rsplit(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ',')).find(is_number);
        let number = last_number.and_then(parse_number).filter(|number| number.units() > 0);
        let says_points = |word| ["pts", "pt", "puntos", "points", "max", "sobre", "out"].contains(&word);
        match words.as_str() {
            "percentage" | "porcentaje" => self.form = Form::Percentage,
            "letter" | "letra" | "feedback" | "retroalimentacion" => self.form = Form::Remark,
            _ if words.starts_with('x') && words[1..].trim().parse::<u8>().is_ok() => self.times = number,
            // A share of the grade, not a maximum.
            _ if remark.contains('%') => self.share = self.share.or(number),
            // Blackboard's "Total Pts: up to 179.7 Percentage" heads percentages.
            _ if words.ends_with(" percentage") || words.ends_with(" porcentaje") => {
                (self.form, self.max) = (Form::Percentage, self.max.or(number));
            }
            _ if remark.starts_with('/') || words.split(' ').any(says_points) => self.max = self.max.or(number),
            // Canvas's numbers in brackets are ids, and are larger.
            _ if remark.parse::<Decimal>().is_ok() => self.max = self.max.or(number.filter(|max| *max <= 100.into())),
            _ => {}
        }
    }
}

/// `Nota Final` for `NotaFinal`.
fn spaced(title: &str) -> String {
    let mut spaced = String::with_capacity(title.len());
    for letter in title.chars() {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    spaced
}

/// Whether what comes before a colon is the kind of an item, and not its name as in `Lab 1: Ondas`.
fn is_activity(start: &str, is_moodles: bool) -> bool {
    ACTIVITIES.contains(&fold(start).as_str()) || (is_moodles && !start.contains(|c: char| c.is_ascii_digit()))
}

/// A title's start and the remark at its end: `(…)`, `[…]`, `/10`, `30%` or a date.
fn last_remark(title: &str) -> Option<(&str, &str)> {
    let is_figure = |text: &str| text.trim().parse::<Decimal>().is_ok();
    let (start, remark) = match title.chars().last()? {
        ')' => title[..title.len() - 1].rsplit_once('(')?,
        ']' => title[..title.len() - 1].rsplit_once('[')?,
        '%' => {
            let (start, _) = title[..title.len() - 1].trim_end().rsplit_once(' ').filter(|(_, it)| is_figure(it))?;
            title.split_at(start.len())
        }
        _ if let Some(dated) = title.rsplit_once(' ').filter(|(start, end)| is_date_after(start, end)) => dated,
        _ => title.split_at(title.rfind('/').filter(|&at| is_figure(&title[at + 1..]))?),
    };
    (!start.trim().is_empty()).then_some((start, remark.trim()))
}

/// Whether `end` is a term, as in `2026/2`, or a day. `3/10` after a title that still lacks its number is a number and
/// a maximum.
fn is_date_after(start: &str, end: &str) -> bool {
    let parts: Vec<_> = end.split(['/', '-']).collect();
    let is_year = |part: &&str| part.parse().is_ok_and(|year: u32| (2000..2100).contains(&year));
    let is_roman = |part: &str| ["I", "II", "III"].contains(&part);
    let is_whole = |last: &str| last.ends_with(char::is_numeric) || is_roman(last) || fold(last) == "final";
    (2..=3).contains(&parts.len())
        && parts.iter().all(|part| part.parse::<u32>().is_ok() || is_roman(part))
        && ((parts.len() == 2 && parts.iter().any(is_year)) || start.rsplit(' ').next().is_some_and(is_whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_lose_their_additions_and_give_their_maxima() {
        for (written, title, max) in [
            ("Tarea:Lab 1 (Real)", "Lab 1", None),
            ("Quiz: Quiz 2 (Percentage)", "Quiz 2", None),
            ("Lab 01 (150834)", "Lab 01", None),
            ("Quiz 1 [Total Pts: 10 Score] |1281892", "Quiz 1", Some(10)),
            ("HW1 - Lateness (H:M:S)", "HW1", None),
            ("Examen 1\n(25 %)", "Examen 1", None),
            ("Labs 30%", "Labs", None),
            ("Lab 3 /20", "Lab 3", Some(20)),
            ("Lab 3/10", "Lab 3", Some(10)),
            ("Lab 3 12/10", "Lab 3", None),
            ("Lab 3 12/10/2026 /20", "Lab 3", Some(20)),
            ("Examen final 5/12", "Examen final", None),
            ("Definitiva 2026-II", "Definitiva", None),
            ("Lab 3 (15 pts)", "Lab 3", Some(15)),
        ] {
            let heading = Heading::new(1, 1, written, None);
            assert_eq!((heading.title.as_str(), heading.max), (title, max.map(Decimal::from)), "{written}");
        }
    }
}
