//! The students of a sheet whose columns are understood.

use std::collections::HashMap;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Fraction, Mark, Precision, Record};

use super::heading::Form;
use super::roll::Roll;
use super::vocabulary::{BLANKS, EXCUSED, bare_group};
use super::{Column, Layout, Role, Setup, scales};
use crate::Problem;
use crate::grades::policy::{Marked, USUAL_COUNTS};
use crate::grades::{Group, PolicyFile, Student};
use crate::table::{Problems, Row, fold};
use crate::words::Message;

/// Reads every row, so that all problems are found, but gives no groups if the columns are in doubt.
pub(super) fn read(
    layout: &Layout<'_>,
    setup: Setup<'_>,
    sheet_group: &str,
    problems: &mut Problems,
    warnings: &mut Problems,
) -> Vec<Group> {
    let reader = RowReader::new(layout, setup);
    let column_problems = reader.column_problems();
    let usable = column_problems.is_empty();
    problems.extend(column_problems);
    let Ok(course) = setup.policy.course(&reader.marked, &layout.sheet.place()) else { return Vec::new() };

    let (mut groups, mut positions) = (Vec::<Group>::new(), HashMap::new());
    let mut roll = Roll::new(layout);
    let mut block = first_block(layout);
    // Whether a student has come since the last title or header.
    let mut in_block = false;
    warnings.extend(layout.passed_rows.iter().filter_map(|&number| roll.skipped(layout.sheet.row(number))));
    for row in layout.rows() {
        if let Some(title) = block_title(row).filter(|_| reader.group.is_none()) {
            (block, in_block) = (Some(title), false);
            continue;
        }
        let Some(identity) = roll.identify(row, reader.has_figures(row)) else {
            warnings.extend(roll.skipped(row));
            if in_block && reader.group.is_none() && roll.repeats_header(row) {
                warnings.push(Problem::new(row.place(), Message::new("grades-header-repeated")));
                in_block = false;
            }
            continue;
        };
        in_block = true;
        let name = problems.note(reader.group(row)).map(|name| name.or(block).unwrap_or(sheet_group));
        let student = problems.note(identity).filter(|it| roll.admit(it, name.unwrap_or(""), problems, warnings));
        let record = reader.record(row, student.as_ref(), problems);

        let Some(name) = name else { continue };
        let position = *positions.entry(name).or_insert_with(|| {
            groups.push(Group::new(name.to_owned(), layout.sheet.place(), course.clone()));
            groups.len() - 1
        });
        let group = &mut groups[position];
        let Some((student, record)) = student.zip(record) else {
            group.left_out += 1;
            continue;
        };
        if let Some(column) = reader.reported.filter(|_| record.reported.is_none() && setup.needs_reported) {
            let cause = Message::new("grades-unreported").with("student", &student.id);
            warnings.push(row.cell(column.heading.column).problem(cause));
        }
        group.students.push(student);
        group.records.push(record);
    }

    if !usable {
        return Vec::new();
    }
    if groups.is_empty() {
        problems.push(Problem::new(layout.header_place(), Message::new("grades-no-students")));
    }
    warnings.extend(reader.doubts(&groups));
    groups.retain(|group| !group.students.is_empty());
    groups
}

/// Some sheets stack their groups, each under a row such as `Grupo 2` or `Grupo 2 - Prof. Mora`.
fn block_title<'a>(row: Row<'a>) -> Option<&'a str> {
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

fn first_block<'a>(layout: &Layout<'a>) -> Option<&'a str> {
    layout.rows().find_map(block_title)?;
    layout.sheet.rows().take_while(|row| !layout.header_rows.contains(&row.number())).filter_map(block_title).last()
}

struct RowReader<'a, 'b> {
    layout: &'b Layout<'a>,
    setup: Setup<'b>,
    items: Vec<&'b Column>,
    /// One for each of `items`.
    marked: Vec<Marked>,
    reported: Option<&'b Column>,
    group: Option<&'b Column>,
    /// In Canvas, `N/A` is an item that the student was never set. Anywhere else it could mean anything.
    is_canvas: bool,
}

impl<'a, 'b> RowReader<'a, 'b> {
    fn new(layout: &'b Layout<'a>, setup: Setup<'b>) -> Self {
        let marked = |(Column { heading, .. }, category): (&Column, usize)| {
            setup.policy.marked(&heading.title, &heading.keys, category, heading.max)
        };
        Self {
            layout,
            setup,
            items: layout.items().map(|(column, _)| column).collect(),
            marked: layout.items().map(marked).collect(),
            reported: layout.with_role(Role::Reported).next(),
            group: layout.with_role(Role::Group).next(),
            is_canvas: layout
                .columns
                .iter()
                .any(|it| it.heading.form == Form::ReadOnly || it.heading.name.starts_with("sis ")),
        }
    }

    fn column_problems(&self) -> Vec<Problem> {
        let mut problems = self.layout.problems.clone();
        let items: Vec<_> =
            self.marked.iter().zip(&self.items).map(|(it, column)| (&it.item, &column.heading.keys[..])).collect();
        problems.extend(self.setup.policy.unmet(&self.layout.header_place(), &items));
        for (marked, column) in self.marked.iter().zip(&self.items).filter(|(marked, _)| marked.item.max.units() <= 0) {
            let cause = Message::new("grades-no-max").with("item", &marked.item.name);
            problems
                .push(Problem::new(self.layout.place(&column.heading), cause).fix(Message::new("grades-no-max-fix")));
        }
        problems
    }

    fn has_figures(&self, row: Row<'a>) -> bool {
        let mut cells = self.items.iter().chain(&self.reported).map(|column| row.cell(column.heading.column));
        cells.any(|cell| !cell.is_empty())
    }

    /// The group that the row's own cell names, or the one that it is merged with.
    fn group(&self, row: Row<'a>) -> Result<Option<&'a str>, Problem> {
        let Some(column) = self.group else { return Ok(None) };
        let mut cell = row.cell(column.heading.column);
        if cell.is_empty() {
            cell = self.layout.sheet.merged_down_to(row.number(), column.heading.column).unwrap_or(cell);
        }
        match cell.free_text()? {
            "" => Err(cell.unexpected(Message::new("grades-want-group"))),
            name => Ok(Some(bare_group(name))),
        }
    }

    fn record(&self, row: Row<'a>, student: Option<&Student>, problems: &mut Problems) -> Option<Record> {
        let mut marks = Vec::with_capacity(self.items.len());
        for (column, marked) in self.items.iter().zip(&self.marked) {
            let excused = student.is_some_and(|student| marked.excuses(student));
            marks.extend(if excused { Some(Mark::Excused) } else { problems.note(self.mark(row, column, marked)) });
        }
        let file = self.setup.policy;
        let reported = self.reported.map(|it| reported(row, it, file.policy.precision, file.reported_out_of));
        let reported = problems.note(reported.unwrap_or(Ok(None)))?;
        (marks.len() == self.items.len()).then_some(Record { marks, reported })
    }

    #[inline]
    fn mark(&self, row: Row<'a>, column: &Column, marked: &Marked) -> Result<Mark, Problem> {
        let cell = row.cell(column.heading.column);
        let of_max =
            |percent| (&(&Fraction::from(percent) * &marked.item.max.into()) / &100.into()).to_short_decimal(9);
        let points = match cell.number() {
            Some(percent) if column.heading.form == Form::Percentage => of_max(percent),
            Some(points) => points,
            None if BLANKS.contains(&cell.text()) => return Ok(Mark::Blank),
            None if let Some(percent) = cell.percentage() => of_max(percent),
            None if EXCUSED.contains(&fold(cell.text()).as_str()) => return Ok(Mark::Excused),
            None if self.is_canvas && cell.text() == "N/A" => return Ok(Mark::Excused),
            None => return Err(cell.unexpected(Message::new("grades-want-mark").with("item", &marked.item.name))),
        };
        match marked.objection(points) {
            Some(objection) => Err(cell.problem(objection).fix(Message::new("grades-mark-fix"))),
            None => Ok(Mark::Points(points)),
        }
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

/// The grade in a row's reported column, on the policy's scale and rounded as it says.
pub(super) fn reported(
    row: Row<'_>,
    column: &Column,
    precision: Precision,
    out_of: Option<Decimal>,
) -> Result<Option<Decimal>, Problem> {
    let cell = row.cell(column.heading.column);
    let stated = if column.heading.form == Form::Percentage { Some(100.into()) } else { column.heading.max };
    let out_of = out_of.or(stated.filter(|max| max.units() > 0)).unwrap_or(precision.out_of);
    match cell.number().map(|figure| (figure, out_of)).or_else(|| Some((cell.percentage()?, 100.into()))) {
        Some((figure, out_of)) if figure.units() >= 0 => Ok(Some(precision.reported(figure, out_of))),
        None if BLANKS.contains(&cell.text()) => Ok(None),
        _ => Err(cell.unexpected(Message::new("grades-want-reported"))),
    }
}
