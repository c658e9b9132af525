//! The students of a sheet whose columns are understood.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Course, Formulas, Fraction, Mark, Precision, Record};

use super::formulas::{SheetMethod, value_of};
use super::heading::Form;
use super::roll::Roll;
use super::vocabulary::{BLANKS, EXCUSED, bare_group};
use super::{Column, Layout, Role, Setup, scales};
use crate::Problem;
use crate::grades::evidence::WordList;
use crate::grades::policy::{Marked, USUAL_COUNTS};
use crate::grades::{CellEvidence, Group, MethodSource, PolicyFile, Student};
use crate::table::{self, Cell, Problems, Row, fold};
use crate::words::Message;

/// The rows of one group, before the course is known.
#[derive(Default)]
struct Block<'a> {
    name: &'a str,
    rows: Vec<(Row<'a>, Student, Record)>,
    left_out: usize,
}

/// Reads every row, so that all problems are found, but gives no groups if the columns are in doubt.
pub(super) fn read<'a>(
    layout: &'a Layout<'a>,
    setup: Setup<'_>,
    sheet_group: &'a str,
    problems: &mut Problems,
    warnings: &mut Problems,
) -> Vec<Group> {
    let mut reader = RowReader::new(layout, setup);
    let column_problems = reader.column_problems();
    let usable = column_problems.is_empty();
    problems.extend(column_problems);
    warnings.extend(layout.warnings.iter().cloned());
    if layout.method.own.is_some() && !usable {
        return Vec::new();
    }
    let blocks = reader.blocks(sheet_group, problems, warnings);
    let words = std::mem::take(&mut reader.words).into_list();
    let course = || {
        reader.own_formulas().map_or_else(
            || setup.policy.course(&reader.marked, words, &layout.sheet.place()),
            |it| Ok(it.course.clone()),
        )
    };
    let Some(course) = usable.then(course).and_then(|course| problems.note(course)) else { return Vec::new() };
    if blocks.is_empty() {
        problems.push(Problem::new(layout.header_place(), Message::new("grades-no-students")));
    }
    let mut groups: Vec<_> =
        blocks.into_iter().map(|block| reader.group_of(block, &course, problems, warnings)).collect();
    warnings.extend(reader.doubts(&groups).into_iter().filter(|_| layout.method.own.is_none()));
    groups.retain(|group| !group.students.is_empty());
    groups
}

/// Some sheets stack their groups, each under a row such as `Grupo 2` or `Grupo 2 - Prof. Mora`.
pub(super) fn block_title<'a>(row: Row<'a>) -> Option<&'a str> {
    let text = row.cells().next().filter(|_| row.cells().len() <= 2)?.text();
    let named = |title: &'a str| Some(bare_group(title)).filter(|name| *name != title);
    // Within a longer text, only a part that starts with the word is a title: "nota: el grupo 2 no vino" is not.
    let opening = |part: &'a str| {
        let end = part.match_indices(' ').nth(1).map_or(part.len(), |(at, _)| at);
        let is_code = |name: &&str| name.len() == 1 || name.contains(|c: char| c.is_ascii_digit());
        let name = named(part[..end].trim_end_matches([':', '.']))?;
        Some(name).filter(|name| (end == part.len() || is_code(name)) && fold(part).starts_with(['g', 's']))
    };
    let mut parts = text.split(" - ").flat_map(|part| part.split(['–', '—', ',', ';', '(', ')', '|', '/']));
    parts.find_map(|part| opening(part.trim())).or_else(|| named(text))
}

/// The rows under the header, students' or not. A stacked group with an outline of its own has only its students.
fn all_rows<'a>(layout: &Layout<'a>) -> impl Iterator<Item = Row<'a>> {
    let is_whole_sheet = layout.outline.as_ref().is_none_or(|outline| outline.group.is_none());
    layout
        .sheet
        .rows()
        .filter(move |row| row.number() > layout.header.end && (is_whole_sheet || layout.position(*row).is_some()))
}

fn first_block<'a>(layout: &Layout<'a>) -> Option<&'a str> {
    all_rows(layout).find_map(block_title)?;
    layout.sheet.rows().take_while(|row| !layout.header.rows.contains(&row.number())).filter_map(block_title).last()
}

struct RowReader<'a, 'b> {
    layout: &'b Layout<'a>,
    setup: Setup<'b>,
    items: Vec<&'b Column>,
    /// One for each of `items`.
    marked: Vec<Marked>,
    reported: Option<&'b Column>,
    overriding: Option<&'b Column>,
    group: Option<&'b Column>,
    words: WordList,
    /// In Canvas, `N/A` is an item that the student was never set. Anywhere else it could mean anything.
    is_canvas: bool,
}

impl<'a: 'b, 'b> RowReader<'a, 'b> {
    fn new(layout: &'b Layout<'a>, setup: Setup<'b>) -> Self {
        let marked = |(column @ Column { heading, .. }, category): (&Column, usize)| {
            setup.policy.marked(&layout.title(column), &heading.keys, category, heading.max)
        };
        Self {
            layout,
            setup,
            items: layout.items().map(|(column, _)| column).collect(),
            marked: layout.items().map(marked).collect(),
            reported: layout.with_role(Role::Reported).next(),
            overriding: layout.with_role(Role::Override).next(),
            words: WordList::default(),
            group: layout.with_role(Role::Group).next(),
            is_canvas: layout
                .columns
                .iter()
                .any(|it| it.heading.form == Form::ReadOnly || it.heading.name.starts_with("sis ")),
        }
    }

    /// The sheet's formulas, if they are the method that it is checked against.
    fn own_formulas(&self) -> Option<&'b SheetMethod> {
        self.layout.formulas.as_deref().filter(|_| self.layout.method.source == MethodSource::Formulas)
    }

    fn column_problems(&self) -> Vec<Problem> {
        let mut problems = self.layout.problems.clone();
        if self.layout.method.source != MethodSource::Formulas {
            let titles: Vec<_> = self.layout.columns.iter().map(|column| column.heading.title.as_str()).collect();
            problems.extend(self.setup.policy.unmet(&self.layout.header_place(), &self.marked, &titles));
        }
        for (marked, column) in self.marked.iter().zip(&self.items).filter(|(marked, _)| marked.max.units() <= 0) {
            let cause = Message::new("grades-no-max").with("item", &marked.item.name);
            problems
                .push(Problem::new(self.layout.place(&column.heading), cause).fix(Message::new("grades-no-max-fix")));
        }
        problems
    }

    fn blocks(&mut self, sheet_group: &'a str, problems: &mut Problems, warnings: &mut Problems) -> Vec<Block<'a>> {
        let layout = self.layout;
        let (mut blocks, mut positions) = (Vec::<Block<'_>>::new(), HashMap::new());
        let (mut roll, mut title) = (Roll::new(layout), first_block(layout));
        // Whether a student has come since the last title or header.
        let mut in_block = false;
        let passed = layout.outline.as_ref().map_or(&layout.header.passed, |outline| &outline.set_aside);
        warnings
            .extend(summed_up(passed.iter().filter_map(|&number| roll.skipped(layout.sheet.row(number))).collect()));
        for row in all_rows(layout) {
            if let Some(own) = block_title(row).filter(|_| self.group.is_none() && layout.position(row).is_none()) {
                (title, in_block) = (Some(own), false);
                continue;
            }
            let is_set_aside = layout.outline.is_some() && layout.position(row).is_none();
            let Some(identity) = (!is_set_aside).then(|| roll.identify(row, self.has_figures(row))).flatten() else {
                warnings.extend(roll.skipped(row).filter(|_| !is_set_aside));
                if in_block && self.group.is_none() && roll.repeats_header(row) {
                    warnings.push(Problem::new(row.place(), Message::new("grades-header-repeated")));
                    in_block = false;
                }
                continue;
            };
            in_block = true;
            let name = problems.note(self.group(row)).map(|name| name.or(title).unwrap_or(sheet_group));
            let student = problems.note(identity).filter(|it| roll.admit(it, name.unwrap_or(""), problems, warnings));
            let record = self.record(row, student.as_ref(), problems);

            let Some(name) = name else { continue };
            let position = *positions.entry(name).or_insert(blocks.len());
            blocks.extend((position == blocks.len()).then(|| Block { name, ..Block::default() }));
            match student.zip(record) {
                Some((student, record)) => blocks[position].rows.push((row, student, record)),
                None => blocks[position].left_out += 1,
            }
        }
        blocks
    }

    fn group_of(
        &self,
        block: Block<'a>,
        course: &Arc<Course>,
        problems: &mut Problems,
        warnings: &mut Problems,
    ) -> Group {
        let layout = self.layout;
        let mut group = Group::new(block.name.to_owned(), layout.sheet.place(), course.clone());
        (group.left_out, group.method, group.formulas) = (block.left_out, layout.method.clone(), self.formulas(course));
        for (row, student, mut record) in block.rows {
            let cell = self.reported.map(|column| layout.reported_cell(row, column, self.overriding));
            let known = layout.formulas.as_ref().zip(layout.position(row)).map(|(formulas, at)| &formulas.rows[at]);
            let gives_no_grade = record.reported.and_then(|_| course.non_grade(&record.marks));
            if let Some(value) = &gives_no_grade {
                let text = if let Value::Error(error) = value { error } else { "" };
                let problem = Problem::new(
                    cell.map_or(row.place(), Cell::place),
                    Message::new("grades-formula-no-grade").with("student", &student.id).with("value", text),
                );
                if layout.method.own.is_none() {
                    problems.push(problem.fix(Message::new("grades-formula-no-grade-fix")));
                    group.left_out += 1;
                    continue;
                }
                warnings.push(problem);
            }
            let is_unsure = match self.own_formulas() {
                Some(formulas) => !formulas.is_verified || known.is_some_and(|(row, _)| row.stored.is_none()),
                None => layout.unchecked.contains(&row.number()),
            };
            if let Some(cell) = cell.filter(|_| record.reported.is_none() && self.setup.needs_reported) {
                let departs = known.filter(|(row, _)| {
                    row.departure.is_some() && !matches!(cell.value(), table::Value::Text(_) | table::Value::Empty)
                });
                let cause = departs.map_or(Message::new("grades-unreported"), |(_, it)| {
                    Message::new("grades-formula-breaks").with("cell", &it.cell)
                });
                warnings.push(cell.problem(cause.with("student", &student.id)));
            }
            record.reported = record.reported.filter(|_| !is_unsure && gives_no_grade.is_none());
            match known {
                Some((row, evidence)) => {
                    group.formulas.iter_mut().for_each(|formulas| formulas.rows.push(row.clone()));
                    group.cells.push(evidence.clone());
                }
                None => group.cells.extend(cell.filter(|_| layout.method.own.is_some()).map(CellEvidence::of)),
            }
            group.students.push(student);
            group.records.push(record);
        }
        group
    }

    /// The sheet's formulas beside the course, as yet with no rows.
    fn formulas(&self, course: &Course) -> Option<Formulas> {
        let is_used = self.layout.method.own.is_none() || self.own_formulas().is_some();
        let formulas = self.layout.formulas.as_ref().filter(|formulas| formulas.is_verified && is_used)?;
        let inputs = &formulas.positions[..formulas.course.items().len()];
        let item = |(input, &at): (usize, &usize)| match self.own_formulas() {
            Some(_) => Some(input),
            None => self.items.iter().position(|column| column.heading.column as usize == at + 1),
        };
        let out_of = course.policy().precision.out_of;
        let is_percent = self
            .reported
            .zip(self.layout.rows().next())
            .is_some_and(|(it, row)| self.layout.cell(row, it).percentage().is_some());
        let reported_out_of = match self.reported {
            _ if self.own_formulas().is_some() => out_of,
            Some(column) if !is_percent => top_of_column(column, out_of, self.setup.policy.reported_out_of),
            _ => {
                if is_percent {
                    100.into()
                } else {
                    out_of
                }
            }
        };
        let scale = &Fraction::from(out_of) / &reported_out_of.into();
        Some(Formulas {
            method: formulas.course.clone(),
            items: inputs.iter().enumerate().map(item).collect(),
            scale,
            rows: Vec::new(),
        })
    }

    fn has_figures(&self, row: Row<'a>) -> bool {
        self.items.iter().chain(&self.reported).any(|column| !self.layout.cell(row, column).is_empty())
    }

    /// The group that the row's own cell names, or the one that it is merged with.
    fn group(&self, row: Row<'a>) -> Result<Option<&'a str>, Problem> {
        let Some(column) = self.group else { return Ok(None) };
        let mut cell = row.cell(column.heading.column);
        if cell.is_empty() {
            cell = self.layout.sheet.merged_down_to(row.number(), column.heading.column).unwrap_or(cell);
        }
        match cell.free_text()? {
            "" if self.layout.method.own.is_some() => Ok(None),
            "" => Err(cell.unexpected(Message::new("grades-want-group"))),
            name => Ok(Some(bare_group(name))),
        }
    }

    fn record(&mut self, row: Row<'a>, student: Option<&Student>, problems: &mut Problems) -> Option<Record> {
        let (file, layout) = (self.setup.policy, self.layout);
        let cell = self.reported.map(|column| (layout.reported_cell(row, column, self.overriding), column));
        // As the sheet has it: with its own method, a word in place of a grade is no slip of ours to point out.
        let as_it_is = |(cell, _): (Cell<'_>, _)| {
            cell.figure().or_else(|| cell.percentage()).map(|it| file.policy.precision.round(&it.into()))
        };
        if let Some((formulas, at)) = self.own_formulas().zip(layout.position(row)) {
            return Some(Record { marks: formulas.rows[at].0.marks.clone(), reported: cell.and_then(as_it_is) });
        }

        let mut marks = Vec::with_capacity(self.items.len());
        for at in 0..self.items.len() {
            let excused = student.is_some_and(|student| self.marked[at].excuses(student));
            marks.extend(if excused { Some(Mark::Excused) } else { problems.note(self.mark(row, at)) });
        }
        let is_no_grade = |cell: Cell<'_>| {
            file.meaning(cell.text()).is_some()
                || (file.has_formula() && value_of(cell).as_number().is_none() && cell.number().is_none())
        };
        let reported = match cell {
            Some(cell) if layout.method.own.is_some() => as_it_is(cell),
            Some((cell, column)) => match reported(cell, column, file.policy.precision, file.reported_out_of) {
                Err(_) if is_no_grade(cell) && cell.value() != table::Value::Uncomputed => None,
                reported => problems.note(reported)?,
            },
            None => None,
        };
        (marks.len() == self.items.len()).then_some(Record { marks, reported })
    }

    #[inline]
    fn mark(&mut self, row: Row<'a>, item: usize) -> Result<Mark, Problem> {
        let (column, marked) = (self.items[item], &self.marked[item]);
        let cell = self.layout.cell(row, column);
        // A fitted sum of percentages was found as they were typed.
        let is_as_typed = marked.is_free && self.layout.method.own.is_some();
        let of_max = |percent| if is_as_typed { percent } else { marked.of_percent(percent) };
        let points = match cell.figure() {
            Some(percent) if column.heading.form == Form::Percentage && !marked.is_free => of_max(percent),
            Some(points) => points,
            None if let Some(meaning) = self.setup.meaning(cell.text()) => return Ok(meaning.mark()),
            None if let Some(percent) = cell.percentage() => of_max(percent),
            // A formula takes a cell as a spreadsheet does.
            None if marked.is_free && self.setup.policy.has_formula() && cell.value() != table::Value::Uncomputed => {
                let formulas = self.layout.formulas.as_ref().zip(self.layout.position(row));
                let input = formulas.and_then(|(it, _)| {
                    it.positions[..it.course.items().len()]
                        .iter()
                        .position(|at| at + 1 == column.heading.column as usize)
                });
                let known = formulas
                    .zip(input)
                    .map(|((it, at), input)| it.rows[at].0.marks[input].value(&it.course.provisions().words));
                return Ok(self.words.mark(&known.unwrap_or_else(|| value_of(cell))));
            }
            None if BLANKS.contains(&cell.text()) => return Ok(Mark::Blank),
            None if EXCUSED.contains(&fold(cell.text()).as_str()) => return Ok(Mark::Excused),
            None if self.is_canvas && cell.text() == "N/A" => return Ok(Mark::Excused),
            None => return Err(unknown_mark(cell, marked)),
        };
        marked.mark(points).map_err(|objection| cell.problem(objection).fix(Message::new("grades-mark-fix")))
    }

    /// Signs that this is not the default course although its columns look like it, or that a scale is mistaken.
    fn doubts(&self, groups: &[Group]) -> Vec<Problem> {
        let policy = self.setup.policy;
        let mut doubts = Vec::new();
        for (index, usual) in USUAL_COUNTS.into_iter().enumerate().filter(|_| policy.has_usual_columns()) {
            let found = self.marked.iter().filter(|marked| marked.item.category == index).count();
            if found != usual {
                let doubt =
                    Message::new("grades-unusual-count").with("category", &policy.policy.categories[index].name);
                doubts.push(doubt.with("found", found).with("usual", usual));
            }
        }
        doubts.extend(scales::low_marks(groups));
        if self.setup.needs_reported && self.reported.is_some_and(|column| is_unscaled(column, policy)) {
            doubts.extend(groups.iter().find_map(scales::other_reported_scale));
        }
        doubts.into_iter().map(|doubt| Problem::new(self.layout.header_place(), doubt)).collect()
    }
}

/// Whether nothing says what the reported column is out of.
pub(super) fn is_unscaled(column: &Column, policy: &PolicyFile) -> bool {
    policy.reported_out_of.or(column.heading.max).is_none() && column.heading.form != Form::Percentage
}

#[cold]
fn unknown_mark(cell: Cell<'_>, marked: &Marked) -> Problem {
    let problem = cell.unexpected(Message::new("grades-want-mark").with("item", &marked.item.name));
    if problem.advice().is_none() { problem.fix(word_advice()) } else { problem }
}

/// It comes with the problem of a word whose meaning is not known, and with no other.
pub(super) fn word_advice() -> Message {
    Message::new("grades-word-fix")
}

/// A few rows that were set aside are named, and many are counted.
fn summed_up(mut skipped: Vec<Problem>) -> Vec<Problem> {
    const NAMED: usize = 3;
    if skipped.len() > NAMED + 1 {
        let more = Problem::new(
            skipped[NAMED].place().clone(),
            Message::new("grades-rows-skipped").with("count", skipped.len() - NAMED),
        );
        skipped.splice(NAMED.., [more]);
    }
    skipped
}

/// What the reported column is out of.
fn top_of_column(column: &Column, top_grade: Decimal, out_of: Option<Decimal>) -> Decimal {
    let stated = if column.heading.form == Form::Percentage { Some(100.into()) } else { column.heading.max };
    out_of.or(stated.filter(|max| max.units() > 0)).unwrap_or(top_grade)
}

/// The grade in a cell of the reported column, on the policy's scale and rounded as it says.
pub(super) fn reported(
    cell: Cell<'_>,
    column: &Column,
    precision: Precision,
    out_of: Option<Decimal>,
) -> Result<Option<Decimal>, Problem> {
    let out_of = top_of_column(column, precision.out_of, out_of);
    match cell.figure().map(|figure| (figure, out_of)).or_else(|| Some((cell.percentage()?, 100.into()))) {
        Some((figure, out_of)) if figure.units() >= 0 => Ok(Some(precision.reported(figure, out_of))),
        None if BLANKS.contains(&cell.text()) => Ok(None),
        _ => Err(cell.unexpected(Message::new("grades-want-reported"))),
    }
}
