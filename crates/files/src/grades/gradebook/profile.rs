//! What a sheet holds, whatever its method: its titles, which rows are students, and what each column has in them.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::{Decimal, budget};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Row, Sheet, Table, Value};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{IDS, bare_group, fold, group_title};

use super::columns::Columns;
use super::figures::FigureColumn;
use super::formulas::{Graph, Link, LinkKind, Signs};
use super::identity::{Identity, filled};
use super::titles::header::{Header, weight};
use super::titles::heading::Heading;
use super::titles::vocabulary::{NAMES, NO_ID, TEST_STUDENTS, is_team, labels_other_row, rank};
use super::{Assigned, Setup};

/// Columns are judged on this many students.
const SAMPLE: usize = 150;
/// A row with an id like the rest is only looked at for a label this near either end of the table.
const NEAR_AN_END: u32 = 8;
/// A sheet with more groups is taken to have one method.
const MAX_BLOCKS: usize = 40;
/// A stacked group with fewer students has no method of its own.
const SMALLEST_BLOCK: usize = 3;
/// Smaller groups in a column of groups may be teams, which share the class's method.
const SMALLEST_GROUP: usize = 6;

/// Finding a method looks at every student in every column, even empty ones. That may be this many times the limit on cells.
const MAX_SPARSENESS: u64 = 4;

pub(crate) struct Profile<'a> {
    /// With its students as rows.
    pub(crate) sheet: &'a Sheet,
    pub(crate) position: usize,
    pub(crate) header: Header,
    pub(crate) identity: Identity,
    /// Their rows, from the top.
    pub(crate) students: Vec<u32>,
    pub(super) columns: Columns,
    /// Over a sample of the students.
    pub(super) figures: Vec<FigureColumn>,
    /// The rows such as `Grupo 2` in a sheet that stacks its groups.
    group_titles: Vec<(u32, &'a str)>,
    /// The first title in a repeated header that gives its column another meaning.
    pub(super) clash: Option<Problem>,
    /// A repeated header under which the same students come again, as when a wide table is cut in two.
    pub(super) continuation: Option<Problem>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Profile<'a> {
    /// Nothing if the sheet has no table. The setup only counts where it names a column.
    pub(super) fn of(graph: &Graph<'_, 'a>, position: usize, setup: Setup<'_>) -> Option<Self> {
        let sheet = graph.survey.book.sheet(position);
        let has_figures = |row: &Row<'_>| row.cells().len() > 1 && row.cells().rev().any(|it| figure(it).is_some());
        // A few formulas beside a table of values say nothing of its rows.
        let signs = graph.signs(position).filter(|it| it.filled.len() * 4 >= sheet.rows().filter(has_figures).count());
        let above = |first: u32| {
            let header = Header::above(sheet, first);
            let titled = || Header::find(sheet).filter(|it| it.names_people() && it.end < first);
            if header.names_people() { header } else { titled().unwrap_or(header) }
        };
        let mut header = match &signs {
            Some(signs) => above(signs.filled[0]),
            None => Header::find(sheet).or_else(|| Header::over_figures(sheet))?,
        };
        let below = sheet.rows().filter(|row| row.number() > header.end);
        let core =
            signs.as_ref().map_or_else(|| below.filter(has_figures).map(Row::number).collect(), |it| it.filled.clone());
        let is_marks = |column: u32| {
            let is_mark = |row: &u32| figure(sheet.row(*row).cell(column)).is_some_and(|it| it < 100_000.into());
            signs.as_ref().is_some_and(|signs| signs.columns.contains(&column)) && core.iter().take(50).any(is_mark)
        };
        let is_derived = |column: u32| {
            let computed = graph.computed.get(&(position, column));
            computed.is_some_and(|it| it.reads.iter().any(|read| read.0 == position && is_marks(read.1)))
        };
        let said = |it: &Heading| {
            setup.said(it, &header).or((is_marks(it.column) || is_derived(it.column)).then_some(Assigned::Ignore))
        };
        let identity = Identity::find(sheet, &core, &header, said);
        let students = Roll::new(sheet, &header, &identity, signs.as_ref(), &core).students();
        if let Some(&first) = students.first().filter(|first| signs.is_some() && **first != core[0]) {
            header = above(first);
        }

        let own = Link { sheet: position, rows: Vec::new(), kind: LinkKind::Table };
        let columns = Columns::new(&header, graph, &[own], &[], |_| Vec::new());
        let (figures, group_titles, clash, continuation, warnings) = Default::default();
        let mut profile = Self {
            sheet,
            position,
            header,
            identity,
            students,
            columns,
            figures,
            group_titles,
            clash,
            continuation,
            warnings,
        };
        profile.figures = FigureColumn::all(&profile, &profile.sample());
        profile.read_other_rows();
        Some(profile)
    }

    pub(super) fn is_too_large(&self, table: &Table) -> bool {
        self.students.len() as u64 * self.header.headings.len() as u64 > table.limits().cells * MAX_SPARSENESS
    }

    pub(super) fn sample(&self) -> Vec<u32> {
        self.students.iter().copied().step_by(self.students.len().div_ceil(SAMPLE).max(1)).collect()
    }

    pub(crate) fn heading(&self, column: u32) -> Option<&Heading> {
        self.header.headings.get(column as usize - 1)
    }

    pub(crate) fn title(&self, column: u32) -> String {
        self.heading(column).map_or_else(
            || ventanilla_sheets::table::column_letters(column),
            |_| self.columns.name(column as usize - 1),
        )
    }

    /// Notes the groups' titles, and says which rows with figures were set aside.
    fn read_other_rows(&mut self) {
        let (sheet, titles_end) = (self.sheet, self.header.rows.last().copied().unwrap_or(0));
        let mut students = self.students.iter().copied().peekable();
        // Whether a student has come since the last title or header.
        let mut in_block = false;
        let is_header =
            |row: &Row<'_>| repeats(&self.header, *row) && self.students.binary_search(&row.number()).is_err();
        let headers =
            Vec::from_iter(sheet.rows().filter(|row| row.cells().len() > 2).filter(is_header).map(Row::number));
        self.clash = headers.iter().find_map(|&row| clash(&self.header, sheet.row(row)));
        let over_headers = if headers.last() > Some(&titles_end) { self.titles_over(&headers) } else { HashMap::new() };
        let heads_block = |row: Row<'a>| over_headers.get(&row.number()).copied();
        for row in sheet.rows() {
            if students.next_if_eq(&row.number()).is_some() {
                in_block = true;
            } else if let Some(title) = title_of(row)
                .or_else(|| heads_block(row).filter(|_| in_block || self.group_titles.is_empty()))
                .filter(|_| self.identity.group.is_none())
            {
                self.group_titles.push((row.number(), title));
                in_block = false;
            } else if row.number() > titles_end && repeats(&self.header, row) {
                let is_unnamed =
                    std::mem::take(&mut in_block) && self.identity.group.is_none() && students.peek().is_some();
                self.warnings
                    .extend(is_unnamed.then(|| Problem::new(row.place(), Message::new("grades-header-repeated"))));
            } else if row.number() > titles_end {
                let label =
                    row.cells().find(|it| !self.identity.secrets.contains(&it.column())).map_or("", |it| it.text());
                let has_marks = self
                    .figures
                    .iter()
                    .any(|it| row.cell(it.heading.column).number().is_some_and(|it| it.units() != 0));
                let is_read = row.number() <= self.header.end
                    && self.header.headings.iter().any(|it| it.max.or(it.share).is_some());
                if has_marks && !is_read && !TEST_STUDENTS.contains(&label) {
                    let cause = Message::new("grades-row-skipped").with("label", Problem::quote(label));
                    self.warnings.push(Problem::new(row.place(), cause));
                }
            }
        }
        // A title above the only table names the sheet, and no group within it.
        if self.group_titles.last().is_some_and(|(row, _)| *row < titles_end) {
            self.group_titles.clear();
        }
        self.continuation = headers.iter().find(|row| **row > titles_end).and_then(|&row| self.continued_at(row));
    }

    fn continued_at(&self, header: u32) -> Option<Problem> {
        let (above, below) = self.students.split_at(self.students.partition_point(|row| *row < header));
        let person = |&row: &u32| (self.group(self.sheet.row(row)), self.identity.keys(self.sheet.row(row)));
        let (listed, next) =
            (HashSet::<_>::from_iter(above.iter().map(person)), &below[..below.len().min(above.len())]);
        let again = next.iter().map(person).filter(|it| listed.contains(it)).count();
        let problem = Problem::new(self.sheet.row(header).place(), Message::new("grades-table-continued"));
        (self.identity.sureness == 2 && again > 1 && again * 2 > next.len())
            .then(|| problem.fix(Message::new("grades-table-continued-fix")))
    }

    /// The lone texts above these headers, by row. One that comes twice is the teacher's or the page's, and a name right
    /// under a student is that of one who left.
    fn titles_over(&self, headers: &[u32]) -> HashMap<u32, &'a str> {
        let is_student = |row: Row<'_>| {
            self.identity.has_persons_name(row) && self.students.binary_search(&(row.number() - 1)).is_ok()
        };
        let above = headers.iter().flat_map(|row| row.saturating_sub(2).max(1)..*row).map(|row| self.sheet.row(row));
        let lone = above.filter(|row| row.cells().len() == 1 && !is_student(*row));
        let mut titles = HashMap::from_iter(lone.filter_map(|row| Some((row.number(), row.cells().next()?.text()))));
        let mut seen = HashSet::new();
        let twice = HashSet::<&str>::from_iter(titles.values().copied().filter(|text| !seen.insert(*text)));
        titles.retain(|_, text| text.contains(char::is_alphabetic) && !twice.contains(text));
        titles
    }

    /// The group that a student's own cell names, or the one that it is merged with, or the title above them.
    pub(super) fn group(&self, row: Row<'a>) -> Option<&'a str> {
        let Some(column) = self.identity.group else {
            return self.group_titles.iter().rfind(|(above, _)| *above < row.number()).map(|(_, title)| *title);
        };
        let merged =
            || self.sheet.merged_down_to(row.number(), column).map(|cell| cell.text()).filter(|it| !it.is_empty());
        Some(row.cell(column).text()).filter(|text| !text.is_empty()).or_else(merged).map(bare_group)
    }

    /// The students of each group that may have formulas of its own, or else all of them together.
    pub(super) fn blocks(&self) -> Vec<Vec<u32>> {
        let mut blocks = Vec::<(Option<&str>, Vec<u32>)>::new();
        for &student in &self.students {
            let group = self.group(self.sheet.row(student));
            match blocks.iter().rposition(|block| block.0 == group) {
                Some(at) => blocks[at].1.push(student),
                None if blocks.len() == MAX_BLOCKS => return vec![self.students.clone()],
                None => blocks.push((group, vec![student])),
            }
        }
        let is_no_group = |(name, students): &(Option<&str>, Vec<u32>)| match self.identity.group {
            Some(_) => students.len() < SMALLEST_GROUP || name.is_none(),
            None => students.len() < SMALLEST_BLOCK,
        };
        if blocks.iter().any(is_no_group) {
            vec![self.students.clone()]
        } else {
            blocks.into_iter().map(|it| it.1).collect()
        }
    }
}

pub(super) fn figure(cell: Cell<'_>) -> Option<Decimal> {
    cell.number().or_else(|| cell.percentage())
}

fn title_of(row: Row<'_>) -> Option<&str> {
    group_title(row.cells().next().filter(|_| row.cells().len() <= 2)?.text())
}

/// Each group's titles may differ, but not that of the students' column.
fn repeats(header: &Header, row: Row<'_>) -> bool {
    let is_like = |&titles: &u32| {
        let is_same = |cell: &Cell<'_>| row.sheet().row(titles).cell(cell.column()).text() == cell.text();
        row.cells().all(|cell| is_same(&cell))
            || row
                .cells()
                .take(4)
                .filter(is_same)
                .map(|cell| fold(cell.text()))
                .any(|it| NAMES.contains(&&*it) || rank(IDS, &it).is_some())
    };
    header.rows.iter().any(is_like)
}

/// A title in this repeated header that is another column's in the first, or has another weight or maximum, in itself or in
/// the row below.
fn clash(header: &Header, row: Row<'_>) -> Option<Problem> {
    let clashes = |cell: &Cell<'_>| {
        let Some(first) = header.headings.get(cell.column() as usize - 1) else { return false };
        let above = |number: &u32| row.sheet().row(*number).cell(cell.column()).text() == cell.text();
        if header.rows.iter().any(above) {
            return false;
        }
        budget::spend(header.headings.len());
        let own = Heading::new(0, 0, cell.text(), None);
        (own.name != first.name && header.headings.iter().any(|other| other.name == own.name))
            || own.share.is_some_and(|share| ![first.share, first.band_share].contains(&Some(share)))
            || own.max.is_some_and(|max| first.max != Some(max))
    };
    let below = row.sheet().row(row.number() + 1);
    let is_reweighed = |cell: &Cell<'_>| {
        let first = header.headings.get(cell.column() as usize - 1).and_then(|it| it.share);
        first.zip(weight(*cell)).is_some_and(|(first, own)| first != own)
    };
    let reweighed =
        || below.cells().find(is_reweighed).filter(|_| below.cells().take(1).any(|it| labels_other_row(it.text())));
    let cell = row.cells().find(clashes).or_else(reweighed)?;
    let cause = Message::new("grades-header-differs").with("column", Problem::quote(cell.text()));
    Some(cell.problem(cause).fix(Message::new("grades-header-differs-fix")))
}

/// Tells students' rows from weights, maxima, templates, notes and averages.
struct Roll<'r> {
    sheet: &'r Sheet,
    header: &'r Header,
    identity: &'r Identity,
    signs: Option<&'r Signs>,
    /// The rows that are plainly students'.
    plain: Vec<u32>,
    /// The columns in which most of those have a figure.
    marks: Vec<u32>,
    /// Whether some rows among them have marks and nothing to say whose.
    has_nameless: bool,
}

impl<'r> Roll<'r> {
    fn new(
        sheet: &'r Sheet,
        header: &'r Header,
        identity: &'r Identity,
        signs: Option<&'r Signs>,
        core: &[u32],
    ) -> Self {
        let is_named = |row: Row<'_>| {
            identity.has_id(row)
                || identity.is_anonymous()
                || (identity.ids.is_empty() || signs.is_some()) && identity.has_name(row)
        };
        let plain: Vec<_> = core.iter().copied().filter(|&row| is_named(sheet.row(row))).collect();
        let is_dense = |&column: &u32| {
            let sample = plain.iter().take(20);
            !identity.uses(column)
                && sample.clone().filter(|&&row| figure(sheet.row(row).cell(column)).is_some()).count() * 2
                    >= sample.len()
        };
        let columns =
            signs.map_or_else(|| header.headings.iter().map(|it| it.column).collect(), |it| it.columns.clone());
        let marks = columns.into_iter().filter(is_dense).collect();
        let mut roll = Self { sheet, header, identity, signs, plain, marks, has_nameless: false };
        let is_nameless = |&number: &u32| {
            roll.is_inside(number) && roll.is_unlabelled(sheet.row(number)) && roll.has_neighbours(number)
        };
        roll.has_nameless = core.len() > roll.plain.len() && core.iter().any(is_nameless);
        roll
    }

    fn students(&self) -> Vec<u32> {
        let titles_end = self.header.rows.last().copied().unwrap_or(0);
        // Above the first row with formulas, a student's may all have been typed over.
        let start = self.signs.map_or(self.header.end, |signs| titles_end.min(signs.filled[0].saturating_sub(3)));
        let rows = self.sheet.rows().skip_while(|row| row.number() <= start);
        let mut students: Vec<_> = rows.filter(|row| self.is_student(*row)).map(Row::number).collect();

        if let [others @ .., last] = &students[..]
            && self.holds_maxima(*last, others)
        {
            students.pop();
        }
        if let [first, others @ ..] = &students[..]
            && self.holds_maxima(*first, others)
        {
            students.remove(0);
        }
        students
    }

    fn is_inside(&self, row: u32) -> bool {
        self.plain.first().zip(self.plain.last()).is_some_and(|(first, last)| (first + 1..*last).contains(&row))
    }

    fn has_neighbours(&self, row: u32) -> bool {
        [row - 1, row + 1].into_iter().all(|other| self.is_full(self.sheet.row(other)))
    }

    fn is_full(&self, row: Row<'_>) -> bool {
        !self.marks.is_empty()
            && self.marks.iter().filter(|&&column| figure(row.cell(column)).is_some()).count() * 2 >= self.marks.len()
    }

    fn is_unlabelled(&self, row: Row<'_>) -> bool {
        !self.identity.has_id(row)
            && row.cells().next().is_some_and(|cell| figure(cell).is_some())
            && !self.identity.has_name(row)
    }

    fn is_student(&self, row: Row<'_>) -> bool {
        let (identity, number, is_inside) = (self.identity, row.number(), self.is_inside(row.number()));
        let has_formulas = self.signs.is_some_and(|signs| signs.with_formulas.contains(&number));
        let is_filled = || self.signs.is_some_and(|signs| signs.filled.binary_search(&number).is_ok());
        let has_marks = || {
            self.marks.iter().any(|&column| !row.cell(column).is_empty())
                || row.cells().filter(|it| !identity.uses(it.column())).count() > 1
        };
        let is_person =
            || has_formulas && identity.has_id(row) && !identity.only_counts(row) && identity.has_persons_name(row);
        let is_apart = self.signs.is_some_and(|signs| {
            !signs.table.contains(&number)
                || signs.summaries.contains(&number)
                || (!has_formulas && !identity.has_id(row) && is_team(&fold(&identity.name(row))))
                || (signs.referred.contains(&number) && !is_inside && !is_person())
        });
        let has_id = identity.has_id(row) && !identity.only_counts(row);
        let is_next = || [number - 1, number + 1].iter().any(|other| self.plain.binary_search(other).is_ok());
        let says_no_id = identity.ids.iter().any(|&column| NO_ID.contains(&row.cell(column).text()));
        let is_named = match () {
            () if says_no_id => self.is_full(row),
            () if has_id && self.signs.is_none() && has_marks() => true,
            () if has_id => {
                has_formulas
                    || (identity.has_usual_id(row, &self.plain)
                        && (is_inside || self.is_full(row) || self.signs.is_none()))
            }
            () if identity.has_name(row) => {
                has_formulas
                    || ((is_inside || self.plain.binary_search(&number).is_ok()) && has_marks())
                    || ((identity.has_persons_name(row) || number == 1) && self.is_full(row) && is_next())
            }
            // Numbered rows that wait for a student have only their number.
            () if identity.is_anonymous() || identity.has_id(row) => {
                is_filled()
                    || (has_marks() && !has_formulas && (is_inside || self.plain.binary_search(&number).is_ok()))
            }
            // Their name is in another column than their classmates' are.
            () if !self.is_unlabelled(row) => has_formulas && is_filled() && self.is_full(row) && is_next(),
            () => {
                let is_usual = self.has_nameless || (identity.names.is_empty() && (is_filled() || !self.sums_up(row)));
                is_usual
                    && if has_formulas {
                        is_filled()
                    } else {
                        self.is_full(row) && self.is_full(self.sheet.row(number - 1))
                    }
            }
        };
        let is_deep = self.is_inside(number.saturating_sub(NEAR_AN_END)) && self.is_inside(number + NEAR_AN_END);
        let is_surely = is_deep && has_id && identity.ids_are_codes && row.cells().len() > 2;
        is_named
            && !is_apart
            && (is_inside || !self.holds_dates(row))
            && (is_surely || !(identity.is_label(row) || repeats(self.header, row) || title_of(row).is_some()))
    }

    /// Whether a row has deadlines under the marks.
    fn holds_dates(&self, row: Row<'_>) -> bool {
        let cells = self.signs.map_or(&self.marks, |signs| &signs.typed).iter().map(|&column| row.cell(column));
        let dates = cells.clone().filter(|cell| matches!(cell.value(), Value::Date(it) if it.year() > 1990)).count();
        dates > 1 && dates * 2 > cells.filter(|cell| !cell.is_empty()).count()
    }

    /// Whether most of a row's figures could be its columns' means, sums or counts.
    fn sums_up(&self, row: Row<'_>) -> bool {
        let sums_up = |&&column: &&u32| {
            let marks: Vec<_> =
                self.plain.iter().filter_map(|&other| figure(self.sheet.row(other).cell(column))).collect();
            let (sum, count) = (marks.iter().map(|mark| mark.to_f64()).sum::<f64>(), marks.len() as f64);
            figure(row.cell(column)).is_some_and(|own| {
                let is_near = |figure: f64| (own.to_f64() - figure).abs() <= 0.5 / 10_f64.powi(own.places().into());
                [sum / count, sum, count].into_iter().any(is_near)
                    || marks.iter().all(|mark| mark.places() < own.places())
            })
        };
        self.marks.iter().filter(sums_up).count() * 2 > self.marks.len()
    }

    /// Whether a row at an end of the table has no usual id, and no student passes it in any column.
    fn holds_maxima(&self, number: u32, students: &[u32]) -> bool {
        let row = self.sheet.row(number);
        let is_top = |&&column: &&u32| {
            students.iter().all(|&other| figure(self.sheet.row(other).cell(column)) <= figure(row.cell(column)))
        };
        let columns = self.signs.map_or(&self.marks, |signs| &signs.typed);
        let has_usual_id = self.identity.has_usual_id(row, students)
            || self.identity.ids.first().is_some_and(|&id| filled(row, id).is_some())
                && self.identity.has_persons_name(row);
        !has_usual_id
            && columns.len() > 2
            && students.len() > 2
            && columns.iter().filter(is_top).count() * 10 >= columns.len() * 9
    }
}
