//! What a sheet holds, whatever its method: its titles, which rows are students, and what each column has in them.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::budget;
use ventanilla_sheets::table::{Cell, Row, Sheet};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;
use ventanilla_sheets::{Location, Problem};

use super::columns::Columns;
use super::figures::FigureColumn;
use super::formulas::{Graph, Link, LinkKind, Signs};
use super::identity::Identity;
use super::rows::{RowClassifier, group_title_in};
use super::titles::header::{Header, weight};
use super::titles::heading::{Form, Heading};
use super::titles::vocabulary::{TEST_STUDENTS, finality, is_remarks, labels_other_row, tells_of_adjustment};
use super::tops::may_be_mark;
use super::{Assigned, Setup};

/// Columns are judged on this many students.
const SAMPLE: usize = 150;
/// A sheet with more groups is taken to have one method.
const MAX_BLOCKS: usize = 40;
/// A stacked group with fewer students has no method of its own.
const SMALLEST_BLOCK: usize = 3;
/// Smaller groups in a column of groups may be teams, which share the class's method.
const SMALLEST_GROUP: usize = 6;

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
    /// The columns in which a student may have a remark.
    pub(super) remarks: Vec<u32>,
    /// The rows such as `Grupo 2` in a sheet that stacks its groups.
    group_titles: Vec<(u32, &'a str)>,
    /// The first title in a repeated header that gives its column another meaning.
    pub(super) clash: Option<Problem>,
    /// A repeated header under which the same students come again, as when a wide table is cut in two.
    pub(super) continuation: Option<Problem>,
    pub(super) warnings: Vec<Problem>,
    /// Whether a row next to the students was set aside, although it has figures and no label says what they are.
    pub(super) may_lack_student: bool,
}

impl<'a> Profile<'a> {
    /// Nothing if the sheet has no table. The setup only counts where it names a column.
    pub(super) fn of(graph: &Graph<'_, 'a>, position: usize, setup: Setup<'_>) -> Option<Self> {
        let sheet = graph.survey.book.sheet(position);
        let has_figures = |row: &Row<'_>| row.cells().len() > 1 && row.cells().rev().any(|it| it.amount().is_some());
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
            let is_mark = |row: &u32| sheet.row(*row).cell(column).amount().is_some_and(may_be_mark);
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
        let students = RowClassifier::new(sheet, &header, &identity, signs.as_ref(), &core).students();
        if let Some(&first) = students.first().filter(|first| signs.is_some() && **first != core[0]) {
            header = above(first);
        }

        let own = Link { sheet: position, rows: Vec::new(), kind: LinkKind::Table };
        let columns = Columns::new(&header, graph, &[own], &[], |_| Vec::new());
        let (figures, remarks, group_titles, clash, continuation, warnings, may_lack_student) = Default::default();
        let mut profile = Self {
            sheet,
            position,
            header,
            identity,
            students,
            columns,
            figures,
            remarks,
            group_titles,
            clash,
            continuation,
            warnings,
            may_lack_student,
        };
        let sample = profile.sample();
        profile.figures = FigureColumn::all(&profile, &sample);
        profile.remarks = profile.remark_columns(&sample);
        profile.read_other_rows(signs.as_ref());
        Some(profile)
    }

    /// The columns of text in which a student may have a remark: those titled so, those that few have anything in, and
    /// those in which a few sentences tell of points given or taken.
    fn remark_columns(&self, sample: &[u32]) -> Vec<u32> {
        let holds_remarks = |heading: &&Heading| {
            let texts = sample.iter().map(|&row| self.sheet.row(row).cell(heading.column).text());
            let texts = texts.filter(|text| !text.is_empty());
            let telling = texts.clone().filter(|it| it.split_whitespace().nth(2).is_some() && tells_of_adjustment(it));
            is_remarks(&heading.name)
                || texts.count() * 2 < sample.len()
                || (1..=sample.len() / 4).contains(&telling.count())
        };
        let is_free = |it: &&Heading| {
            it.form == Form::Points
                && !self.identity.uses(it.column)
                && !self.header.is_in_second_table(it.column)
                && self.columns.reads[it.column as usize - 1].is_none()
                && self.figures_in(it.column).is_none()
        };
        self.header.headings.iter().filter(is_free).filter(holds_remarks).map(|it| it.column).collect()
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

    pub(super) fn finality(&self, column: u32) -> u8 {
        self.heading(column).map_or(0, finality)
    }

    pub(super) fn figures_in(&self, column: u32) -> Option<&FigureColumn> {
        self.figures.iter().find(|it| it.heading.column == column)
    }

    /// Whether most students have a figure in a column.
    pub(super) fn is_filled(&self, column: u32) -> bool {
        self.figures_in(column).is_some_and(|it| !it.is_sparse())
    }

    pub(super) fn header_place(&self) -> Location {
        self.sheet.row(self.header.rows.last().map_or(1, |row| 1.max(*row))).place()
    }

    pub(super) fn title_place(&self, column: u32) -> Location {
        self.sheet.place_of(self.heading(column).map_or(1, |it| it.row.max(1)), column)
    }

    /// Notes the groups' titles, and says which rows with figures were set aside, unless formulas tell what they are.
    fn read_other_rows(&mut self, signs: Option<&Signs>) {
        let (sheet, titles_end) = (self.sheet, self.header.rows.last().copied().unwrap_or(0));
        let mut students = self.students.iter().copied().peekable();
        // Whether a student has come since the last title or header.
        let mut in_block = false;
        let is_header =
            |row: &Row<'_>| self.header.is_repeated_in(*row) && self.students.binary_search(&row.number()).is_err();
        let headers =
            Vec::from_iter(sheet.rows().filter(|row| row.cells().len() > 2).filter(is_header).map(Row::number));
        self.clash = headers.iter().find_map(|&row| clash(&self.header, sheet.row(row)));
        let over_headers = if headers.last() > Some(&titles_end) { self.titles_over(&headers) } else { HashMap::new() };
        let heads_block = |row: Row<'a>| over_headers.get(&row.number()).copied();
        for row in sheet.rows() {
            if students.next_if_eq(&row.number()).is_some() {
                in_block = true;
            } else if let Some(title) = group_title_in(row)
                .or_else(|| heads_block(row).filter(|_| in_block || self.group_titles.is_empty()))
                .filter(|_| self.identity.group.is_none())
            {
                self.group_titles.push((row.number(), title));
                in_block = false;
            } else if row.number() > titles_end && self.header.is_repeated_in(row) {
                let is_unnamed =
                    std::mem::take(&mut in_block) && self.identity.group.is_none() && students.peek().is_some();
                self.warnings
                    .extend(is_unnamed.then(|| Problem::new(row.place(), Message::new("grades-header-repeated"))));
            } else if row.number() > titles_end {
                let is_told = signs.is_some_and(|it| it.summaries.contains(&row.number()) || it.weighs(row.number()));
                let skipped = self.skipped(row).filter(|_| !is_told);
                let is_next =
                    [row.number() - 1, row.number() + 1].iter().any(|it| self.students.binary_search(it).is_ok());
                self.may_lack_student |= skipped.is_some() && is_next && !self.identity.is_label(row);
                self.warnings.extend(skipped);
            }
        }
        // A title above the only table names the sheet, and no group within it.
        if self.group_titles.last().is_some_and(|(row, _)| *row < titles_end) {
            self.group_titles.clear();
        }
        if self.identity.sureness == 2 {
            self.continuation = self.continued_at(&headers[headers.partition_point(|row| *row <= titles_end)..]);
        }
    }

    fn skipped(&self, row: Row<'_>) -> Option<Problem> {
        let first = row.cells().find(|it| !self.identity.secrets.contains(&it.column()))?;
        let has_marks =
            self.figures.iter().any(|it| row.cell(it.heading.column).number().is_some_and(|it| it.units() != 0));
        let is_read =
            row.number() <= self.header.end && self.header.headings.iter().any(|it| it.max.or(it.share).is_some());
        let cause = match first.amount().is_some() && !self.identity.uses(first.column()) {
            true => Message::new("grades-nameless-row-skipped"),
            false => Message::new("grades-row-skipped").with("label", Problem::quote(first.text())),
        };
        (has_marks && !is_read && !TEST_STUDENTS.contains(&first.text())).then(|| Problem::new(row.place(), cause))
    }

    /// The first of these repeated headers under which most students have been listed before.
    fn continued_at(&self, headers: &[u32]) -> Option<Problem> {
        let person = |&row: &u32| (self.group(self.sheet.row(row)), self.identity.keys(self.sheet.row(row)));
        let start = |page: usize| {
            headers.get(page).map_or(self.students.len(), |header| self.students.partition_point(|row| row < header))
        };
        let mut listed = HashSet::new();
        let page = (0..headers.len()).find(|&page| {
            listed.extend(self.students[page.checked_sub(1).map_or(0, start)..start(page)].iter().map(person));
            let next = &self.students[start(page)..start(page + 1).min(start(page) * 2)];
            let again = next.iter().map(person).filter(|it| listed.contains(it)).count();
            again > 1 && again * 2 > next.len()
        })?;
        let problem = Problem::new(self.sheet.row(headers[page]).place(), Message::new("grades-table-continued"));
        Some(problem.fix(Message::new("grades-table-continued-fix")))
    }

    /// The lone texts above these headers, by row. One that comes twice is the teacher's or the page's, and a name right
    /// under a student is that of one who left.
    fn titles_over(&self, headers: &[u32]) -> HashMap<u32, &'a str> {
        let is_student = |row: Row<'_>| {
            self.identity.has_persons_name(row) && self.students.binary_search(&(row.number() - 1)).is_ok()
        };
        let above = headers.iter().flat_map(|row| row.saturating_sub(2).max(1)..*row).map(|row| self.sheet.row(row));
        let lone = above.filter(|row| row.cells().len() == 1 && !is_student(*row));
        let cells = lone.filter_map(|row| row.cells().find(|it| !self.identity.secrets.contains(&it.column())));
        let mut titles = HashMap::from_iter(cells.map(|cell| (cell.row(), cell.text())));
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
