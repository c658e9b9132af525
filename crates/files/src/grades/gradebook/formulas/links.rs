//! Each student's row in each sheet that their grade draws on.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::budget;
use ventanilla_rules::formula::Value;
use ventanilla_sheets::formula::Area;

use super::chain::Place;
use super::shapes::{ColumnFormulas, Survey};
use super::workbook::Spot;
use crate::grades::gradebook::link::{Link, LinkKind};
use crate::grades::gradebook::profile::Profile;
use crate::grades::people::search_name;

/// Students' ids and names are looked for in this many of another sheet's first columns.
const KEY_COLUMNS: u32 = 8;

pub(super) struct Links<'s, 'a> {
    survey: &'s Survey<'a>,
    /// The gradebook's own columns that tell students apart.
    pub(super) keys: Vec<u32>,
    /// What each search is called, after its function and the column that it looks for.
    pub(super) searches: Vec<(Place, String)>,
    /// The first is the gradebook's own sheet.
    pub(super) all: Vec<Link>,
    /// The sheets in which most formulas read a row with another student's id or name.
    pub(super) crossed: Vec<usize>,
    used_columns: HashMap<usize, HashSet<u32>>,
}

impl<'s, 'a> Links<'s, 'a> {
    pub(super) fn new(survey: &'s Survey<'a>, profile: &Profile<'_>, students: &[u32]) -> Self {
        let own = Link { sheet: profile.position, rows: students.to_vec(), kind: LinkKind::Table };
        let keys = profile.identity.ids.iter().chain(&profile.identity.names).copied().collect();
        Self { survey, keys, searches: Vec::new(), all: vec![own], crossed: Vec::new(), used_columns: HashMap::new() }
    }

    pub(super) fn has(&self, link: usize, student: usize) -> bool {
        self.all[link].rows[student] > 0
    }

    pub(super) fn spot(&self, (link, column): Place, student: usize) -> Spot {
        (self.all[link].sheet, self.all[link].rows[student], column)
    }

    pub(super) fn value(&self, place: Place, student: usize) -> Value {
        match &self.all[place.0].kind {
            LinkKind::Searched(values) => values[student].clone(),
            LinkKind::List if !self.has(place.0, student) => Value::Error(Value::NOT_AVAILABLE),
            _ => self.survey.book.value(self.spot(place, student)),
        }
    }

    /// The link to the same students' table in a sheet.
    pub(super) fn table(&self, sheet: usize) -> Option<usize> {
        self.all.iter().position(|link| link.sheet == sheet && link.kind == LinkKind::Table)
    }

    /// The link to the rows in which `keys` have what the link `from` has in the column `key`.
    pub(super) fn list(&mut self, keys: Area, (from, key): Place) -> usize {
        let find = |student: usize| {
            let text = self.survey.book.cell(self.spot((from, key), student)).text();
            self.survey.row_with((keys.sheet, keys.first.column), keys.first.row..=keys.last.row, text).unwrap_or(0)
        };
        self.add(Link {
            sheet: keys.sheet,
            rows: (0..self.all[0].rows.len()).map(find).collect(),
            kind: LinkKind::List,
        })
    }

    pub(super) fn name_search(&mut self, place: Place, name: String) {
        if self.searches.iter().all(|(known, _)| *known != place) {
            let name = search_name(&name, self.searches.iter().map(|(_, known)| known.as_str()));
            self.searches.push((place, name));
        }
    }

    /// Whether these sheets' rows are the student's own.
    pub(super) fn are_own(&self, student: usize, rows: &[(usize, u32)]) -> bool {
        rows.iter().all(|&(sheet, row)| self.table(sheet).is_none_or(|link| self.all[link].rows[student] == row))
    }

    /// Whether a column has anything in it, a title included.
    pub(super) fn is_used(&mut self, sheet: usize, column: u32) -> bool {
        let all =
            || self.survey.book.sheet(sheet).rows().flat_map(|row| row.cells()).map(|cell| cell.column()).collect();
        self.used_columns.entry(sheet).or_insert_with(all).contains(&column)
            || self.survey.columns.contains_key(&(sheet, column))
    }

    /// The link to the rows that students' formulas point at. If most of those have the student's own id, all should.
    pub(super) fn pointer(&mut self, sheet: usize, mut rows: Vec<u32>) -> usize {
        let (own, book) = (&self.all[0], self.survey.book);
        let same_key = |student: usize, key: u32| {
            let (text, (first, last)) =
                (book.cell((own.sheet, own.rows[student], key)).text(), (rows.iter().min()?, rows.iter().max()?));
            let around = first.saturating_sub(2).max(1)..=last + 2;
            around.take(500).find(|&row| {
                !text.is_empty()
                    && (sheet, row) != (own.sheet, own.rows[student])
                    && book.cell((sheet, row, key)).text() == text
            })
        };
        let by_key: Vec<_> = (0..rows.len().min(500)).map(|student| same_key(student, *self.keys.first()?)).collect();
        if by_key.iter().zip(&rows).filter(|(found, row)| **found == Some(**row)).count() * 2 > rows.len() {
            rows.iter_mut().zip(by_key).for_each(|(row, found)| *row = found.unwrap_or(*row));
        }
        self.add(Link { sheet, rows, kind: LinkKind::Pointer })
    }

    /// A list that has the students just where their table in that sheet does is that table.
    pub(super) fn add(&mut self, link: Link) -> usize {
        let is_table = |it: &Link| link.kind == LinkKind::List && it.kind == LinkKind::Table;
        let is_same =
            |it: &Link| (it.sheet, &it.rows) == (link.sheet, &link.rows) && (it.kind == link.kind || is_table(it));
        self.all.iter().position(is_same).unwrap_or_else(|| {
            budget::keep(link.rows.len() * 64);
            self.all.push(link);
            self.all.len() - 1
        })
    }

    /// The link to a sheet that `formulas`, in the rows of the link `from`, refer to. A student's row there is the one
    /// with their id or name; failing that, as far down as their classmates' are; failing that, the one referred to.
    pub(super) fn to(&mut self, sheet: usize, from: usize, formulas: &ColumnFormulas) -> usize {
        if let Some(known) = Some(from).filter(|_| self.all[from].sheet == sheet).or_else(|| self.table(sheet)) {
            return known;
        }
        let start = &self.all[from].rows;
        let referred = |row: &u32| formulas.uses.get(row)?.links.iter().find(|link| link.0 == sheet).map(|link| link.1);
        let referred: Vec<_> = start.iter().map(referred).collect();
        let agrees = |rows: &[Option<u32>]| {
            rows.iter().zip(&referred).filter(|(row, referred)| row.is_some() && row == referred).count() * 2
                > referred.iter().flatten().count()
        };

        let by_key = self.by_key(sheet);
        let mut offsets: Vec<_> =
            start.iter().zip(&referred).filter_map(|(&own, &there)| Some(i64::from(there?) - i64::from(own))).collect();
        offsets.sort_unstable();
        let offset = offsets.get(offsets.len() / 2).copied().unwrap_or(0);
        let by_offset: Vec<_> =
            start.iter().map(|&own| u32::try_from(i64::from(own) + offset).ok().filter(|_| own > 0)).collect();
        let rows = match by_key {
            Some(rows) if agrees(&rows) => rows,
            by_key => {
                self.crossed.extend(by_key.map(|_| sheet));
                if agrees(&by_offset) { by_offset } else { referred.clone() }
            }
        };
        let rows = rows.into_iter().zip(referred).map(|(row, referred)| row.or(referred).unwrap_or(0)).collect();
        self.add(Link { sheet, rows, kind: LinkKind::Table })
    }

    /// Each student's row by whichever of their ids or names a column of the sheet has for most of them.
    fn by_key(&self, sheet: usize) -> Option<Vec<Option<u32>>> {
        let own = &self.all[0];
        let rows_by = |key: u32, column: u32| -> Vec<_> {
            let text = |row: u32| self.survey.book.cell((own.sheet, row, key)).text();
            let is_only_one = |row: u32| self.survey.row_with((own.sheet, key), .., text(row)) == Some(row);
            own.rows
                .iter()
                .map(|&row| self.survey.row_with((sheet, column), .., text(row)).filter(|_| is_only_one(row)))
                .collect()
        };
        let tries = self.keys.iter().flat_map(|&key| (1..=KEY_COLUMNS).map(move |column| (key, column)));
        let found = |rows: &Vec<Option<u32>>| rows.iter().flatten().count();
        tries
            .map(|(key, column)| rows_by(key, column))
            .rev()
            .max_by_key(found)
            .filter(|rows| found(rows) * 4 >= rows.len() * 3)
    }
}
