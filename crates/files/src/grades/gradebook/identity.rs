//! The columns that say who a row is, from what they hold. Titles only break ties.

use std::collections::HashSet;

use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::table::{Row, Sheet, Value};
use ventanilla_sheets::written::{GROUPS, IDS, fold};

use super::Assigned;
use super::profile::spread;
use super::titles::header::Header;
use super::titles::heading::{Form, Heading};
use super::titles::labels::{MAXIMA, TEST_STUDENTS, TRIALS, is_no_name, labels_other_row};
use super::titles::vocabulary::{BLANKS, BOOKKEEPING, finality, has_word, is_name, is_remarks, is_secret, rank};

/// The rank of an id whose title is not known, after all those that are.
const UNTITLED: usize = usize::MAX;
/// Columns are judged on this many rows.
const SAMPLE: usize = 200;
#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// The most official first.
    pub(crate) ids: Vec<u32>,
    pub(crate) names: Vec<u32>,
    pub(crate) group: Option<u32>,
    /// Columns of passwords, which nothing may show or store.
    pub(crate) secrets: Vec<u32>,
    /// Columns that number the rows.
    counters: Vec<u32>,
    /// Whether nearly every id has a digit or an `@`, so that one without is a label.
    pub(super) ids_are_codes: bool,
    /// 2 if a title, codes or full names say that the rows are people, 1 if they only have some label, 0 otherwise.
    pub(crate) sureness: u8,
}

/// What a column holds in the students' rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Codes,
    Emails,
    FullNames,
    Words,
    Counter,
    Other,
}

fn is_code(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit() || c == '@')
}

/// A formula that copies an empty cell shows 0.
pub(super) fn filled<'a>(row: Row<'a>, column: u32) -> Option<&'a str> {
    let cell = row.cell(column);
    let is_filled = matches!(cell.value(), Value::Text(_) | Value::Number(_))
        && cell.text() != "0"
        && !BLANKS.contains(&cell.text());
    is_filled.then(|| cell.text())
}

/// Also says whether the texts tell the rows apart.
fn holds(texts: &[&str], rows: usize) -> (Holds, bool) {
    let most = |test: &dyn Fn(&str) -> bool| texts.iter().filter(|text| test(text)).count() * 5 >= texts.len() * 4;
    let is_unique = texts.len() * 2 >= rows && HashSet::<&&str>::from_iter(texts).len() * 3 >= texts.len() * 2;
    let whole: Vec<_> = texts.iter().filter_map(|text| text.parse::<u32>().ok()).collect();
    let steps = whole.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    let is_mark = |text: &str| {
        text.trim_end_matches('%').trim().parse::<Decimal>().is_ok_and(|it| it < 1000.into() || it.places() % 3 > 0)
    };
    let is_id = |text: &str| is_code(text) && (3..=32).contains(&text.len()) && text.matches(' ').count() < 2;
    let kinds = [
        (Holds::Other, texts.is_empty()),
        (
            Holds::Counter,
            whole.first().is_some_and(|first| *first <= if whole.len() > 3 { 100 } else { 1 })
                && steps > 0
                && (steps + 1) * 3 >= texts.len() * 2,
        ),
        (Holds::Emails, most(&|text| text.contains('@'))),
        (Holds::Codes, most(&|text| is_id(text) && (!is_mark(text) || text.starts_with("00")))),
        (Holds::FullNames, most(&|text| text.contains([' ', ',']) && text.len() <= 70 && !is_code(text))),
        (Holds::Words, most(&|text| text.contains(char::is_alphabetic))),
    ];
    let kind = kinds.into_iter().find(|(_, fits)| *fits).map_or(Holds::Other, |(kind, _)| kind);
    (kind, is_unique)
}

impl Identity {
    /// Takes rows that are mostly students', and what is already `said` of some columns.
    pub(crate) fn find(
        sheet: &Sheet,
        rows: &[u32],
        header: &Header,
        said: impl Fn(&Heading) -> Option<Assigned>,
    ) -> Self {
        let rows = Vec::from_iter(spread(rows, SAMPLE).map(|number| sheet.row(number)));
        let texts = |column: u32| rows.iter().filter_map(|&row| filled(row, column)).collect::<Vec<_>>();
        let (mut identity, mut ids, mut labels, mut first_figure) = (Self::default(), Vec::new(), Vec::new(), None);
        let mut short_codes = None;
        let end = header.second_table().unwrap_or(u32::MAX);
        for heading in header.headings.iter().filter(|it| it.form == Form::Points) {
            let (column, texts, name) = (heading.column, texts(heading.column), heading.name.as_str());
            let titled = rank(IDS, name).map(|rank| rank + 1);
            // Most columns are marks, which are quickly told.
            let is_marks = titled.is_none()
                && first_figure.is_some()
                && texts.iter().take(3).all(|it| it.len() < 4 && it.parse::<u32>().is_ok());
            let (kind, is_unique) = if is_marks { (Holds::Other, false) } else { holds(&texts, rows.len()) };
            let (different, tried) = (HashSet::<&&str>::from_iter(texts.iter().take(30)).len(), texts.len().min(30));
            // After the marks, `Boleta` may head the grade on the report card.
            let may_be_grade = kind == Holds::Other && first_figure.is_some();
            let is_distinct = if may_be_grade { different == tried } else { different * 3 >= tried * 2 };
            match (said(heading), kind, titled) {
                _ if is_secret(name) || (titled.is_none() && kind == Holds::Codes && are_passwords(&texts)) => {
                    identity.secrets.push(column);
                }
                _ if column >= end => {}
                (Some(Assigned::Id), ..) => ids.push((Holds::Codes, 0, column)),
                (Some(Assigned::Name), ..) => identity.names.push(column),
                (Some(Assigned::Group), ..) => identity.group = Some(column),
                (Some(_), ..) => first_figure = first_figure.or(Some(column)),
                _ if texts.is_empty() || is_remarks(name) => {}
                _ if GROUPS.contains(&name) => identity.group = identity.group.or(Some(column)),
                (_, Holds::Counter, Some(rank)) => {
                    identity.counters.push(column);
                    ids.push((Holds::Words, rank, column));
                }
                (_, Holds::Counter, None)
                    if first_figure.is_none()
                        && (column == 1 || name.is_empty() || BOOKKEEPING.contains(&name) || texts.len() > 5) =>
                {
                    identity.counters.push(column);
                }
                (_, _, Some(rank)) if is_distinct => {
                    ids.push((
                        if is_login(heading) || kind == Holds::Emails { Holds::Emails } else { Holds::Codes },
                        rank,
                        column,
                    ));
                }
                (_, Holds::Codes | Holds::FullNames | Holds::Words, None)
                    if is_name(name)
                        && (kind != Holds::Codes || texts[0].len() > 12 || first_figure.is_none() && !is_unique) =>
                {
                    identity.names.push(column);
                }
                (_, Holds::Emails, None) if is_unique => ids.push((kind, UNTITLED, column)),
                (_, Holds::Codes, None) if is_unique && finality(heading) == 0 && !BOOKKEEPING.contains(&name) => {
                    ids.push((kind, UNTITLED, column));
                }
                (_, Holds::FullNames | Holds::Words, None) if is_unique => labels.push((kind, column)),
                (_, Holds::Other, _) => {
                    let is_code = |text: &&str| text.parse::<u32>().is_ok_and(|code| code >= 100);
                    short_codes = short_codes.or(Some(column).filter(|_| {
                        first_figure.is_none() && is_unique && texts.len() > 3 && texts.iter().all(is_code)
                    }));
                    first_figure = first_figure.or(Some(column));
                }
                _ => {}
            }
        }
        ids.sort_unstable();
        // Another column of codes with no known title may be telephones.
        let is_id = |(at, it): &(usize, &(Holds, usize, u32))| *at == 0 || it.1 < UNTITLED || it.0 == Holds::Emails;
        identity.ids = ids.iter().enumerate().filter(is_id).map(|(_, it)| it.2).collect();
        let leading = |(kind, column): &&(Holds, u32)| {
            first_figure.is_none_or(|first| *column < first) || (*kind == Holds::FullNames && ids.is_empty())
        };
        let label = labels.iter().filter(leading).min().filter(|_| identity.names.is_empty());
        let is_sure = !identity.names.is_empty() || label.is_some_and(|it| it.0 == Holds::FullNames) || !ids.is_empty();
        identity.names.extend(label.map(|(_, column)| column));
        if identity.is_anonymous() {
            identity.ids.extend(short_codes.or(identity.counters.first().copied()));
        }
        let own = identity.ids.first().map(|&column| texts(column)).unwrap_or_default();
        identity.ids_are_codes = own.iter().filter(|text| is_code(text)).count() * 5 >= own.len() * 4;
        identity.sureness = if is_sure { 2 } else { u8::from(!identity.is_anonymous()) };
        identity
    }

    pub(crate) fn is_anonymous(&self) -> bool {
        self.ids.is_empty() && self.names.is_empty()
    }

    pub(crate) fn uses(&self, column: u32) -> bool {
        [&self.ids, &self.names, &self.counters, &self.secrets].iter().any(|columns| columns.contains(&column))
            || self.group == Some(column)
    }

    pub(crate) fn has_id(&self, row: Row<'_>) -> bool {
        self.ids
            .iter()
            .filter_map(|&column| filled(row, column))
            .any(|id| !self.ids_are_codes || (is_code(id) && id.matches(' ').count() < 2))
    }

    /// Whether a row has an id that is more than its number in the list.
    pub(crate) fn has_own_id(&self, row: Row<'_>) -> bool {
        self.has_id(row) && !self.only_counts(row)
    }

    pub(crate) fn has_name(&self, row: Row<'_>) -> bool {
        self.names.iter().filter_map(|&column| filled(row, column)).any(|name| name.contains(char::is_alphabetic))
    }

    /// Whether a row's name is written like a person's, and not like the label of a statistic.
    pub(crate) fn has_persons_name(&self, row: Row<'_>) -> bool {
        let name = self.name(row);
        name.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count() > 1
            && !is_code(&name)
            && !is_no_name(&fold(&name))
    }

    pub(crate) fn name(&self, row: Row<'_>) -> String {
        let mut name = String::new();
        for part in self.names.iter().filter_map(|&column| filled(row, column)) {
            name.extend([if name.is_empty() { "" } else { " " }, part]);
        }
        name
    }

    pub(crate) fn is_numbered(&self, row: Row<'_>) -> bool {
        self.counters.iter().any(|&column| row.cell(column).number().is_some())
    }

    /// Whether a row has nothing to say who it is but its number.
    fn only_counts(&self, row: Row<'_>) -> bool {
        !self.has_name(row)
            && self.ids.iter().all(|column| self.counters.contains(column) || filled(row, *column).is_none())
    }

    /// Whether a row has an id about as long as one of these rows' is.
    pub(crate) fn has_usual_id(&self, row: Row<'_>, others: &[u32]) -> bool {
        let length = |row: Row<'_>| {
            filled(row, *self.ids.first()?).filter(|id| id.chars().any(|c| c != '0' && c != '9')).map(str::len)
        };
        let is_full_name =
            || self.names.iter().filter_map(|&column| filled(row, column)).any(|name| name.contains(' '));
        if self.ids.is_empty() {
            return is_full_name();
        }
        self.has_id(row)
            && length(row).is_some_and(|own| {
                others.iter().any(|&other| length(row.sheet().row(other)).is_some_and(|it| it.abs_diff(own) <= 1))
            })
    }

    /// Whether a row's own words say that it is an average, the maxima or the like.
    pub(crate) fn is_label(&self, row: Row<'_>) -> bool {
        let name = self.name(row);
        let says_so = |text: &str| {
            labels_other_row(text) || MAXIMA.contains(&fold(text).as_str()) || TEST_STUDENTS.contains(&text)
        };
        let first = row.cells().find(|it| !self.counters.contains(&it.column()) || it.number().is_none());
        let (first, is_trial) = (first.map(|cell| cell.text()), || has_word(&fold(&name), TRIALS));
        // With an id beside it, "Máximo" alone is a name.
        let may_be_name = self.has_own_id(row)
            && (!name.contains(' ') && !is_no_name(&fold(&name))
                || self.has_persons_name(row) && !TEST_STUDENTS.contains(&&*name));
        (says_so(&name) && !may_be_name)
            || (name.is_empty() || !self.has_own_id(row) && !self.has_persons_name(row))
                && (first.is_some_and(says_so) || is_trial())
    }

    /// What a student may go by in another sheet.
    pub(crate) fn keys(&self, row: Row<'_>) -> Vec<String> {
        let mut name: Vec<_> = self
            .names
            .iter()
            .filter_map(|&column| filled(row, column))
            .flat_map(|it| fold(it).split(' ').map(str::to_owned).collect::<Vec<_>>())
            .collect();
        name.sort();
        let ids = self.ids.iter().filter(|column| !self.counters.contains(column) || self.names.is_empty());
        let ids = ids.filter_map(|&column| filled(row, column)).map(|id| PersonId::key_of(id).into_owned());
        ids.chain((!name.is_empty()).then(|| name.join(" "))).collect()
    }
}

fn is_login(heading: &Heading) -> bool {
    rank(IDS, &heading.name).is_some_and(|rank| rank + ventanilla_sheets::written::titles::LOGINS >= IDS.len())
}

/// Codes that mix digits with small and capital letters, or with signs that no id has.
fn are_passwords(texts: &[&str]) -> bool {
    let is_mixed = |text: &&&str| {
        let has_both_cases = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        !text.contains(' ') && (has_both_cases || text.contains(['!', '$', '*', '?', '&']))
    };
    let share_a_start = texts.iter().all(|text| text.get(..3) == texts[0].get(..3));
    texts.len() > 2 && !share_a_start && texts.iter().filter(is_mixed).count() * 2 > texts.len()
}
