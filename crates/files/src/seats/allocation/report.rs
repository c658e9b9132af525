//! An allocation, its demand or a what-if, as rows for each output format.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use ventanilla_rules::seats::allocation::{Allocation, Change, Demand, Leaves, Outcome, Seat, Tally, Verdict};
use ventanilla_rules::seats::names::short_group_name;
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::Words;

use super::applicants::Aside;
use super::{Applicant, Applicants, Catalog, Explainer, Names, describe_lack};
use crate::export::{self, Cell, Csv, Listing};

/// A decided round.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub catalog: &'a Catalog,
    pub applicants: &'a Applicants<'a>,
    pub allocation: &'a Allocation,
    pub words: Words,
}

/// One table of a report.
#[derive(Clone, Copy)]
pub enum Section<'a> {
    /// One row for each request, in input order.
    Allocation,
    /// One row for each course, followed by one for each of its groups.
    Demand,
    /// One row for each request that more seats would change.
    Changes(&'a [Change]),
}

impl Section<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Allocation => "allocation",
            Self::Demand => "demand",
            Self::Changes(_) => "changes",
        }
    }

    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Allocation => &["document", "course", "group", "outcome", "explanation"],
            Self::Demand => &["course", "group", "seats", "assigned", "full", "clash"],
            Self::Changes(_) => &["document", "course", "change", "before", "after"],
        }
    }
}

/// Programs get fixed English codes where people get words in their language.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Program,
    Person,
}

/// One request and what became of it.
struct Decided<'a> {
    person: &'a Applicant<'a>,
    request: usize,
    course: usize,
    outcome: &'a Outcome,
    verdict: Verdict,
    leaves: Option<Leaves>,
}

/// How many requests are looked up together.
const BATCH: usize = 256;

type Rows<'a> = Box<dyn Iterator<Item = Vec<Cell<'a>>> + 'a>;

impl<'a> Report<'a> {
    /// One line for each row, with no header.
    pub fn write_text(self, out: &mut impl Write, section: Section<'a>) -> io::Result<()> {
        for row in self.rows(section, Reader::Program) {
            for (index, cell) in row.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"\t" })?;
                match cell {
                    Cell::Empty => out.write_all(b"-")?,
                    _ => out.write_all(printable(&cell.plain()).as_bytes())?,
                }
            }
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    pub fn write_table(self, out: &mut impl Write, section: Section<'a>) -> io::Result<()> {
        export::write_columns(out, &self.listing(section), self.words)?;
        let summary = match section {
            Section::Changes(changes) => self.words.t("allocation-changes-summary").with("count", changes.len()),
            Section::Allocation | Section::Demand => {
                let courses = self.demand().courses;
                let assigned: u64 = courses.values().map(|tally| u64::from(tally.assigned)).sum();
                let seats: u64 = courses.values().map(|tally| tally.seats).sum();
                let summary = self.words.t("allocation-summary").with("requests", self.applicants.rows.len());
                summary.with("assigned", assigned).with("empty", seats - assigned)
            }
        };
        writeln!(out, "\n{summary}")
    }

    pub fn write_csv(self, out: impl Write, section: Section<'a>) -> io::Result<()> {
        let mut csv = Csv::new(out, section.columns())?;
        self.rows(section, Reader::Program).try_for_each(|row| csv.row(&row))?;
        csv.flush()
    }

    /// An object with one array for each section.
    pub fn write_json(self, out: &mut impl Write, sections: &[Section<'a>]) -> io::Result<()> {
        for (index, &section) in sections.iter().enumerate() {
            write!(out, "{}\"{}\": [", if index == 0 { "{" } else { ", " }, section.name())?;
            for (index, cells) in self.rows(section, Reader::Program).enumerate() {
                out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
                serde_json::to_writer(&mut *out, &JsonRow { columns: section.columns(), cells })?;
            }
            write!(out, "\n]")?;
        }
        writeln!(out, "}}")
    }

    /// A workbook with one sheet for each section.
    pub fn workbook(self, sections: &[Section<'a>]) -> io::Result<Vec<u8>> {
        export::workbook(&sections.iter().map(|section| self.listing(*section)).collect::<Vec<_>>())
    }

    fn listing(self, section: Section<'a>) -> Listing<'a> {
        let title = |column| self.words.t(format!("allocation-column-{column}")).to_string();
        Listing {
            name: self.words.t(format!("allocation-sheet-{}", section.name())).to_string(),
            header: section.columns().iter().map(title).collect(),
            rows: self.rows(section, Reader::Person).collect(),
        }
    }

    fn rows(self, section: Section<'a>, reader: Reader) -> Rows<'a> {
        match section {
            Section::Allocation => self.allocation_rows(reader),
            Section::Demand => self.demand_rows(reader),
            Section::Changes(changes) => Box::new(changes.iter().map(move |change| self.change_row(change, reader))),
        }
    }

    fn allocation_rows(self, reader: Reader) -> Rows<'a> {
        let mut explainer = Explainer::new(self.words);
        let batches = self.applicants.rows.chunks(BATCH).map(move |rows| self.look_up(rows));
        Box::new(batches.flatten().map(move |Decided { person, request, course, outcome, verdict, leaves }| {
            let verdict = match verdict {
                Verdict::Assigned => "assigned",
                Verdict::Full => "full",
                Verdict::Clash => "clash",
                Verdict::Limit => "limit",
            };
            let (verdict, explanation) = match person.aside(request) {
                Some(Aside::Repeated { row }) => {
                    ("repeated", self.words.t("allocation-repeated").with("row", row).to_string())
                }
                Some(Aside::Ineligible(lacks)) => {
                    let sentences: Vec<_> = lacks.iter().map(|lack| self.words.say(&describe_lack(lack))).collect();
                    ("ineligible", sentences.join(" "))
                }
                None => {
                    let said = explainer.say(outcome, &Naming { catalog: self.catalog, person });
                    (verdict, said + &self.leaving(leaves, outcome))
                }
            };
            vec![
                person.document.as_ref().into(),
                person.code(request).map_or_else(|| self.code(course), Into::into),
                self.label(outcome.seat),
                self.keyword(verdict, reader),
                explanation.into(),
            ]
        }))
    }

    /// Rows come in the table's order and their students in another. Looking up many rows in one loop lets the
    /// processor overlap the cache misses.
    fn look_up(self, rows: &[(usize, usize)]) -> Vec<Decided<'a>> {
        let decided = |&(student, request): &(usize, usize)| {
            let (person, outcome) = (&self.applicants.people[student], &self.allocation.outcomes[student][request]);
            let leaves = self.applicants.students[student].requests[request].leaves;
            Decided { person, request, course: person.course(request), outcome, verdict: outcome.verdict(), leaves }
        };
        rows.iter().map(decided).collect()
    }

    /// For a group change, a sentence that says what becomes of the old group.
    fn leaving(self, leaves: Option<Leaves>, outcome: &Outcome) -> String {
        let Some(leaves) = leaves else { return String::new() };
        let sentence = match (outcome.seat, leaves.vacated) {
            (None, _) => self.words.t("allocation-stays"),
            (Some(_), Seat::NONE) => self.words.t("allocation-leaves"),
            (Some(_), old) => {
                self.words.t("allocation-leaves-group").with("group", short_group_name(&self.catalog.seat_name(old)))
            }
        };
        format!(" {sentence}")
    }

    fn demand(self) -> Demand {
        Demand::of(&self.catalog.groups, &self.applicants.students, self.allocation)
    }

    fn demand_rows(self, reader: Reader) -> Rows<'a> {
        let Demand { courses, groups } = self.demand();
        let row = move |course: usize, group: Cell<'a>, tally: Tally| {
            let seats = usize::try_from(tally.seats).unwrap_or(usize::MAX);
            vec![self.code(course), group, seats.into(), tally.assigned.into(), tally.full.into(), tally.clash.into()]
        };
        let whole_course = if reader == Reader::Person { self.keyword("all", reader) } else { Cell::Empty };
        let mut rows = Vec::new();
        for (course, tally) in courses {
            rows.push(row(course, whole_course.clone(), tally));
            let members = &self.catalog.courses[course].groups;
            rows.extend(
                members.iter().map(|&group| row(course, Cell::Text(self.catalog.full_label(group)), groups[group])),
            );
        }
        Box::new(rows.into_iter())
    }

    fn change_row(self, change: &Change, reader: Reader) -> Vec<Cell<'a>> {
        let person = &self.applicants.people[change.student];
        let kind = match (change.before, change.after) {
            (None, _) => "placed",
            (_, None) => "displaced",
            _ => "moved",
        };
        vec![
            person.document.as_ref().into(),
            self.code(person.course(change.request)),
            self.keyword(kind, reader),
            self.label(change.before),
            self.label(change.after),
        ]
    }

    fn code(self, course: usize) -> Cell<'a> {
        self.catalog.courses[course].code.as_str().into()
    }

    fn label(self, seat: Option<Seat>) -> Cell<'a> {
        seat.map_or(Cell::Empty, |seat| Cell::Text(self.catalog.seat_name(seat)))
    }

    fn keyword(self, code: &'static str, reader: Reader) -> Cell<'a> {
        match reader {
            Reader::Program => code.into(),
            Reader::Person => self.words.t(format!("allocation-word-{code}")).to_string().into(),
        }
    }
}

struct Naming<'a> {
    catalog: &'a Catalog,
    person: &'a Applicant<'a>,
}

impl Names for Naming<'_> {
    fn group(&self, group: usize) -> Cow<'_, str> {
        match self.catalog.full_label(group) {
            Cow::Borrowed(name) => short_group_name(name).into(),
            with_activity => with_activity,
        }
    }

    fn course(&self, group: usize) -> &str {
        self.catalog.course_of(group).title()
    }

    fn enrolled(&self, index: usize) -> Option<&str> {
        Some(self.person.enrolled[index]).filter(|course| !course.is_empty())
    }
}

/// Every number in a report is a count, and so a JSON integer.
struct JsonRow<'a> {
    columns: &'a [&'a str],
    cells: Vec<Cell<'a>>,
}

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.cells.len()))?;
        for (column, cell) in self.columns.iter().zip(&self.cells) {
            match cell {
                Cell::Empty => object.serialize_entry(column, &()),
                Cell::Number(count) => object.serialize_entry(column, &count.units()),
                _ => object.serialize_entry(column, &cell.plain()),
            }?;
        }
        object.end()
    }
}
