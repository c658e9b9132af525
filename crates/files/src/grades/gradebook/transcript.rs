//! A group's gradebook as it was typed, a student to a row, so that it can be kept and read again under any policy.

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Fraction, Mark, Record};

use super::heading::Form;
use super::vocabulary::BLANKS;
use super::{Assigned, Assignment, Column, Gradebook, Layout, Role, Setup};
use crate::export::{Cell, Listing};
use crate::grades::{Group, PolicyFile, Student};
use crate::table::{Limits, Table};
use crate::words::Message;
use crate::{Place, Problem};

/// Titles under which the reader takes a row's key, and then each of the student's ids.
const ID_TITLES: [&str; 6] = ["Carné", "SID", "Código", "Cédula", "ID", "Email"];

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub titles: Vec<Title>,
    pub lines: Vec<Line>,
}

/// A column of figures. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub label: String,
    /// The label without a platform's additions.
    pub name: String,
    pub max: Option<Decimal>,
    /// What it was taken for when it was handed in.
    pub held: Held,
    /// What a person said that it is.
    pub assigned: Option<Assigned>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Held {
    Marks,
    Reported,
    Other,
}

/// One student. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub student: Student,
    /// One for each title.
    pub cells: Vec<String>,
}

impl Transcript {
    /// `group` must be one that `book` gave. With `joined`, its reported grades came from elsewhere.
    pub fn of(book: &Gradebook<'_>, group: &Group, setup: Setup<'_>, joined: bool) -> Option<Self> {
        let layout = book.layouts.iter().find(|layout| layout.sheet.place() == group.source)?;
        let columns: Vec<_> =
            layout.columns.iter().filter(|it| is_kept(it) && !(joined && it.role == Role::Reported)).collect();
        let titles = columns.iter().map(|column| Title::of(column, setup)).collect();
        let lines = group.students.iter().map(|student| Line::of(layout, &columns, student)).collect();
        let transcript = Self { titles, lines };
        Some(if joined { transcript.with_reported(group) } else { transcript })
    }

    /// For a group that came from no sheet.
    pub fn of_marks(group: &Group) -> Self {
        let text = |mark: &Mark| if let Mark::Points(points) = mark { points.to_string() } else { "EX".to_owned() };
        let line = |(student, record): (&Student, &Record)| Line {
            student: student.clone(),
            cells: record.marks.iter().map(text).collect(),
        };
        let titles = group.course.items().iter().map(|item| Title::new(&item.name, Held::Marks)).collect();
        Self { titles, lines: group.students.iter().zip(&group.records).map(line).collect() }.with_reported(group)
    }

    /// Adds the group's reported grades, as percentages, which mean the same under any policy.
    fn with_reported(mut self, group: &Group) -> Self {
        self.titles.push(Title::new("Reported grade", Held::Reported));
        let out_of = Fraction::from(group.course.policy().precision.out_of);
        let percent = |grade| (&(&Fraction::from(grade) * &100.into()) / &out_of).to_short_decimal(9);
        for (line, record) in self.lines.iter_mut().zip(&group.records) {
            line.cells.push(record.reported.map(|grade| format!("{}%", percent(grade))).unwrap_or_default());
        }
        self
    }

    /// The group under `policy`, or why the two do not fit. The same reader as for a file does the work.
    pub fn read(&self, name: &str, source: Place, policy: &PolicyFile) -> Result<Group, Vec<Message>> {
        // Who the students are, and which grade was reported, was settled when the gradebook came in.
        let policy = PolicyFile { id: None, name: None, group: None, reported: None, ..policy.clone() };
        let assignments: Vec<_> = self.titles.iter().filter_map(Title::assignment).collect();
        let causes = |problems: &[Problem]| problems.iter().map(|problem| problem.cause().clone()).collect::<Vec<_>>();
        let table =
            Table::from_bytes("", self.to_csv().as_bytes(), Limits::FILE).map_err(|problem| causes(&[problem]))?;
        let mut book =
            Gradebook::read(&table, Setup { policy: &policy, assignments: &assignments, needs_reported: true });
        match book.groups.pop() {
            Some(group) if book.problems.is_empty() && group.records.len() == self.lines.len() => {
                let students = self.lines.iter().map(|line| line.student.clone()).collect();
                Ok(Group { name: name.to_owned(), source, students, ..group })
            }
            _ => Err(causes(&book.problems)),
        }
    }

    /// The marks as a table that `ventanilla grades` reads.
    pub fn listing(&self, name: String) -> Listing<'_> {
        let header = ["ID", "Name"].into_iter().chain(self.titles.iter().map(|title| title.label.as_str()));
        let mut rows = Vec::new();
        if self.titles.iter().any(|title| title.max.is_some()) {
            rows.push(
                ["Points".into(), Cell::Empty].into_iter().chain(self.titles.iter().map(|it| it.max.into())).collect(),
            );
        }
        for Line { student, cells } in &self.lines {
            let figures = cells.iter().map(|text| text.parse().map_or(text.as_str().into(), Cell::Number));
            rows.push([student.id.as_str().into(), student.name.as_str().into()].into_iter().chain(figures).collect());
        }
        Listing { name, header: header.map(str::to_owned).collect(), rows }
    }

    fn to_csv(&self) -> String {
        let mut csv = String::from("sep=,\n");
        write_row(&mut csv, ID_TITLES, self.titles.iter().map(|title| &title.label));
        write_row(
            &mut csv,
            ["Points"],
            self.titles.iter().map(|it| it.max.map(|max| max.to_string()).unwrap_or_default()),
        );
        for (position, Line { student, cells }) in self.lines.iter().enumerate() {
            write_row(&mut csv, [format!("row_{position}").as_str()].into_iter().chain(student.ids()), cells);
        }
        csv
    }
}

/// Not through the CSV writer, which would guard text against spreadsheets and so change it.
fn write_row<'a>(csv: &mut String, ids: impl IntoIterator<Item = &'a str>, cells: impl IntoIterator<Item: AsRef<str>>) {
    let mut write = |text: &str| csv.extend(["\"", &text.replace('"', "\"\""), "\","]);
    ids.into_iter().chain(std::iter::repeat("")).take(ID_TITLES.len()).for_each(&mut write);
    cells.into_iter().for_each(|cell| write(cell.as_ref()));
    csv.push('\n');
}

/// Any column that this policy or a later one could count.
fn is_kept(column: &Column) -> bool {
    match column.role {
        Role::Item(_) | Role::Read | Role::Step | Role::Reported => true,
        Role::Subtotal => column.heading.form != Form::ReadOnly,
        Role::Ignored => column.was_named(),
        _ => false,
    }
}

impl Title {
    fn new(name: &str, held: Held) -> Self {
        Self { label: name.to_owned(), name: name.to_owned(), max: None, held, assigned: None }
    }

    fn of(Column { heading, role, .. }: &Column, setup: Setup<'_>) -> Self {
        let held = match role {
            Role::Item(_) | Role::Read => Held::Marks,
            Role::Reported => Held::Reported,
            _ => Held::Other,
        };
        let assigned = setup.assignments.iter().rfind(|it| it.column == heading.label).map(|it| it.to.clone());
        Self { label: heading.label.clone(), name: heading.title.clone(), max: heading.max, held, assigned }
    }

    fn assignment(&self) -> Option<Assignment> {
        let to = if self.held == Held::Reported { Assigned::Reported } else { self.assigned.clone()? };
        Some(Assignment { column: self.label.clone(), to })
    }
}

impl Line {
    fn of(layout: &Layout<'_>, columns: &[&Column], student: &Student) -> Self {
        let row = layout.sheet.row(student.row as u32);
        let cell = |column: &Column| match column.role {
            Role::Reported => layout.reported_cell(row, column, layout.with_role(Role::Override).next()),
            _ => layout.cell(row, column),
        };
        let text = |column: &&Column| match cell(column).text() {
            text if BLANKS.contains(&text) => String::new(),
            // Only Canvas's is accepted, and a transcript does not say where it came from.
            "N/A" => "EX".to_owned(),
            _ if let Some(figure) = cell(column).figure().filter(|it| Some(*it) != cell(column).number()) => {
                figure.to_string()
            }
            text => Problem::quote(text),
        };
        Self { student: student.clone(), cells: columns.iter().map(text).collect() }
    }
}
