//! What a sheet holds, whatever its method: its titles, which rows are students, and what each column has in them.

use ventanilla_sheets::table::{Row, Sheet};
use ventanilla_sheets::{Location, Problem};

use super::columns::Columns;
use super::figures::FigureColumn;
use super::formulas::{Graph, Link, LinkKind};
use super::identity::Identity;
use super::rows::RowClassifier;
use super::titles::header::Header;
use super::titles::heading::{Form, Heading};
use super::titles::vocabulary::{finality, is_remarks, tells_of_adjustment};
use super::tops::may_be_mark;
use super::{Assigned, Setup};

/// Columns are judged on this many students.
const SAMPLE: usize = 150;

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
    pub(super) group_titles: Vec<(u32, &'a str)>,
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
        spread(&self.students, SAMPLE).collect()
    }

    /// What the student in a row may go by in another sheet.
    pub(super) fn keys(&self, row: u32) -> Vec<String> {
        self.identity.keys(self.sheet.row(row))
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
}

/// At most so many of them, evenly apart.
pub(super) fn spread<T: Copy>(all: &[T], most: usize) -> impl Iterator<Item = T> + Clone {
    all.iter().copied().step_by(all.len().div_ceil(most).max(1))
}
