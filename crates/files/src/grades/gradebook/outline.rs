//! Finding a sheet's students and what identifies them from what its cells hold. Titles only break ties.

use std::collections::HashSet;

use ventanilla_rules::Decimal;

use super::header::Header;
use super::heading::Heading;
use super::rows::block_title;
use super::vocabulary::{BLANKS, GROUPS, IDS, MAXIMA, TEST_STUDENTS, finality, is_name, labels_other_row, rank};
use crate::table::{Row, Sheet, Value, fold};

/// Columns are judged on this many rows.
const SAMPLE: usize = 400;

/// A sheet with more groups is taken to have one method.
const MAX_BLOCKS: usize = 40;

/// A stacked group with fewer students has no method of its own.
const SMALLEST_BLOCK: usize = 3;

/// Smaller groups in a column of groups may be teams, which share the class's method.
const SMALLEST_GROUP: usize = 6;

/// A table of students in a sheet.
#[derive(Clone)]
pub(in crate::grades) struct Outline {
    pub(in crate::grades) header: Header,
    /// Their rows, from the top.
    pub(in crate::grades) students: Vec<u32>,
    pub(in crate::grades) identity: Identity,
    pub(in crate::grades) final_grade: Option<u32>,
    /// The title above it, in a sheet that stacks its groups.
    pub(in crate::grades) group: Option<String>,
    /// Rows below the titles that have figures where marks go, and are no student's.
    pub(in crate::grades) set_aside: Vec<u32>,
}

/// The columns that say who a row is.
#[derive(Clone, Default)]
pub(in crate::grades) struct Identity {
    /// The most official first.
    pub(in crate::grades) ids: Vec<u32>,
    pub(in crate::grades) names: Vec<u32>,
    pub(in crate::grades) group: Option<u32>,
    /// Columns that number the rows.
    counters: Vec<u32>,
    /// Whether nearly every id has a digit or an `@`, so that one without is a label.
    ids_are_codes: bool,
    /// 2 if a title, codes or full names say that the rows are people, 1 if they only have some label, 0 otherwise.
    pub(in crate::grades) sureness: u8,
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
fn filled<'a>(row: Row<'a>, column: u32) -> Option<&'a str> {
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
    /// Takes rows that are mostly students', and leaves the columns that are `taken` alone.
    pub(in crate::grades) fn find(sheet: &Sheet, rows: &[u32], header: &Header, taken: impl Fn(u32) -> bool) -> Self {
        let rows: Vec<_> = rows.iter().take(SAMPLE).map(|&number| sheet.row(number)).collect();
        let texts = |column: u32| rows.iter().filter_map(|&row| filled(row, column)).collect::<Vec<_>>();
        let (mut identity, mut ids, mut labels) = (Self::default(), Vec::new(), Vec::new());
        for heading in header.headings.iter().filter(|heading| !taken(heading.column)) {
            let (column, texts) = (heading.column, texts(heading.column));
            let ((kind, is_unique), titled) = (holds(&texts, rows.len()), rank(IDS, &heading.name));
            identity.counters.extend((kind == Holds::Counter).then_some(column));
            match (kind, titled) {
                _ if texts.len() * 2 < rows.len() => {}
                _ if GROUPS.contains(&heading.name.as_str()) => identity.group = identity.group.or(Some(column)),
                (Holds::Codes | Holds::FullNames | Holds::Words, None)
                    if is_name(&heading.name) && (kind != Holds::Codes || texts[0].len() > 12) =>
                {
                    identity.names.push(column);
                }
                _ if !is_unique => {}
                (Holds::Counter, Some(rank)) => ids.push((Holds::Words, rank, column)),
                (Holds::Emails, _) => ids.push((kind, titled.unwrap_or(IDS.len()), column)),
                (_, Some(rank)) => {
                    ids.push((if is_login(heading) { Holds::Emails } else { Holds::Codes }, rank, column));
                }
                (Holds::Codes, None) if finality(heading) == 0 => ids.push((kind, IDS.len(), column)),
                (Holds::FullNames | Holds::Words, None) => labels.push((kind, column)),
                _ => {}
            }
        }
        ids.sort_unstable();
        // Another column of codes with no known title may be telephones.
        identity.ids = ids
            .iter()
            .enumerate()
            .filter(|(at, it)| *at == 0 || it.1 < IDS.len() || it.0 == Holds::Emails)
            .map(|(_, it)| it.2)
            .collect();
        let first_figure = header.headings.iter().map(|heading| heading.column).find(|&column| taken(column));
        let leading = |(kind, column): &&(Holds, u32)| {
            first_figure.is_none_or(|first| *column < first) || (*kind == Holds::FullNames && ids.is_empty())
        };
        let label = labels.iter().filter(leading).min().filter(|_| identity.names.is_empty());
        let is_sure = !identity.names.is_empty() || label.is_some_and(|it| it.0 == Holds::FullNames) || !ids.is_empty();
        identity.names.extend(label.map(|(_, column)| column));
        if identity.is_anonymous() {
            identity.ids.extend(identity.counters.first());
        }
        let own = identity.ids.first().map(|&column| texts(column)).unwrap_or_default();
        identity.ids_are_codes = own.iter().filter(|text| is_code(text)).count() * 5 >= own.len() * 4;
        identity.sureness = if is_sure { 2 } else { u8::from(!identity.is_anonymous()) };
        identity
    }

    pub(in crate::grades) fn is_anonymous(&self) -> bool {
        self.ids.is_empty() && self.names.is_empty()
    }

    pub(in crate::grades) fn uses(&self, column: u32) -> bool {
        [&self.ids, &self.names, &self.counters].iter().any(|columns| columns.contains(&column))
            || self.group == Some(column)
    }

    pub(in crate::grades) fn has_id(&self, row: Row<'_>) -> bool {
        self.ids
            .iter()
            .filter_map(|&column| filled(row, column))
            .any(|id| !self.ids_are_codes || (is_code(id) && id.matches(' ').count() < 2))
    }

    pub(in crate::grades) fn has_name(&self, row: Row<'_>) -> bool {
        self.names.iter().filter_map(|&column| filled(row, column)).any(|name| name.contains(char::is_alphabetic))
    }

    /// Whether a row has nothing to say who it is but its number.
    pub(in crate::grades) fn only_counts(&self, row: Row<'_>) -> bool {
        !self.has_name(row)
            && self.ids.iter().all(|column| self.counters.contains(column) || filled(row, *column).is_none())
    }

    /// Whether a row has an id about as long as one of these rows' is.
    pub(in crate::grades) fn has_usual_id(&self, row: Row<'_>, others: &[u32]) -> bool {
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
    pub(in crate::grades) fn is_label(&self, row: Row<'_>) -> bool {
        let name = self.names.iter().filter_map(|&column| filled(row, column)).collect::<Vec<_>>().join(" ");
        let says_so = |text: &str| {
            labels_other_row(text) || MAXIMA.contains(&fold(text).as_str()) || TEST_STUDENTS.contains(&text)
        };
        let first = row.cells().next().map(|cell| cell.text());
        // With an id beside it, "Máximo" alone is a name.
        let may_be_name = self.has_id(row) && !self.only_counts(row) && !name.contains(' ');
        if name.is_empty() { first.is_some_and(says_so) } else { says_so(&name) && !may_be_name }
    }

    /// What a student may go by in another sheet.
    pub(in crate::grades) fn keys(&self, row: Row<'_>) -> Vec<String> {
        let mut name: Vec<_> = self
            .names
            .iter()
            .filter_map(|&column| filled(row, column))
            .flat_map(|it| fold(it).split(' ').map(str::to_owned).collect::<Vec<_>>())
            .collect();
        name.sort();
        let ids = self.ids.iter().filter(|column| !self.counters.contains(column) || self.names.is_empty());
        let ids =
            ids.filter_map(|&column| filled(row, column)).map(|id| ventanilla_rules::PersonId::key_of(id).into_owned());
        ids.chain((!name.is_empty()).then(|| name.join(" "))).collect()
    }
}

fn is_login(heading: &Heading) -> bool {
    rank(IDS, &heading.name).is_some_and(|rank| rank + 3 >= IDS.len())
}

impl Outline {
    /// The students of a sheet without formulas, if it has a table of people with figures.
    pub(in crate::grades) fn of_values(sheet: &Sheet, header: Header) -> Option<Self> {
        let has_figures = |row: &Row<'_>| {
            row.cells().len() > 1 && row.cells().any(|it| it.number().or_else(|| it.percentage()).is_some())
        };
        let body: Vec<_> =
            sheet.rows().filter(|row| row.number() > header.end).filter(has_figures).map(Row::number).collect();
        let identity = Identity::find(sheet, &body, &header, |_| false);
        let rows = body.iter().map(|&number| sheet.row(number));
        let with_ids: Vec<_> = rows.clone().filter(|row| identity.has_id(*row)).map(Row::number).collect();
        let is_inside = |row: Row<'_>| {
            identity.ids.is_empty() || (with_ids.first() < Some(&row.number()) && Some(&row.number()) < with_ids.last())
        };
        let repeats_header = |row: Row<'_>| {
            header
                .rows
                .iter()
                .any(|&it| row.cells().all(|cell| sheet.row(it).cell(cell.column()).text() == cell.text()))
        };
        let is_student = |row: &Row<'_>| {
            let has_marks = row.cells().any(|cell| !identity.uses(cell.column()));
            let is_named =
                identity.has_id(*row) || (identity.has_name(*row) && is_inside(*row)) || identity.is_anonymous();
            has_marks && is_named && !identity.is_label(*row) && !repeats_header(*row)
        };
        let students: Vec<_> = rows.filter(is_student).map(Row::number).collect();
        let figures: Vec<_> =
            header.headings.iter().map(|it| it.column).filter(|&column| !identity.uses(column)).collect();
        let set_aside = set_aside(sheet, &header, &students, &figures);
        (!students.is_empty()).then_some(Self { header, students, identity, final_grade: None, group: None, set_aside })
    }

    /// One outline for each group that a column or a title such as `Grupo 2` names, or just one.
    pub(in crate::grades) fn stacked(
        sheet: &Sheet,
        students: Vec<u32>,
        identity: Identity,
        final_grade: Option<u32>,
        figures: &[u32],
    ) -> Vec<Self> {
        let Some(&first) = students.first() else { return Vec::new() };
        let header = Header::above(sheet, first);
        let set_aside = set_aside(sheet, &header, &students, figures);
        let titles: Vec<_> = sheet
            .rows()
            .filter(|_| identity.group.is_none())
            .filter_map(|row| Some((row.number(), block_title(row)?)))
            .collect();
        let title_of = |student: &u32| titles.iter().rfind(|(row, _)| row < student).map(|(_, title)| *title);
        let whole = Self { header, students, identity, final_grade, group: None, set_aside };
        let column = whole.identity.group;
        let group_of = |student: &u32| column.map_or_else(|| title_of(student), |it| filled(sheet.row(*student), it));
        let mut blocks = Vec::<Vec<u32>>::new();
        for student in &whole.students {
            match blocks.iter().rposition(|block| group_of(&block[0]) == group_of(student)) {
                Some(at) => blocks[at].push(*student),
                None if blocks.len() == MAX_BLOCKS => return vec![whole],
                None => blocks.push(vec![*student]),
            }
        }
        let is_no_group = |block: &Vec<u32>| match column {
            Some(_) => block.len() < SMALLEST_GROUP || group_of(&block[0]).is_none(),
            None => block.len() < SMALLEST_BLOCK,
        };
        if blocks.len() < 2 || blocks.iter().any(is_no_group) {
            return vec![whole];
        }
        let outline = |(at, block): (usize, &Vec<u32>)| Self {
            students: block.clone(),
            group: group_of(&block[0]).map(str::to_owned),
            set_aside: if at == 0 { whole.set_aside.clone() } else { Vec::new() },
            ..whole.clone()
        };
        blocks.iter().enumerate().map(outline).collect()
    }
}

fn set_aside(sheet: &Sheet, header: &Header, students: &[u32], figures: &[u32]) -> Vec<u32> {
    let is_below = |row: &Row<'_>| header.rows.last().is_none_or(|last| row.number() > *last);
    let has_figures = |row: &Row<'_>| figures.iter().any(|&column| row.cell(column).number().is_some());
    let others = sheet.rows().filter(is_below).filter(|row| students.binary_search(&row.number()).is_err());
    others.filter(has_figures).map(Row::number).collect()
}
