//! Requests gathered by student, in the form that the rule takes.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use ventanilla_rules::seats::allocation::{MAX_REQUESTS, MAX_TIMETABLES, Request, Student, TooHard};
use ventanilla_rules::seats::{Rank, Standing};

use super::{Catalog, Enrolment, RequestRow, read_requests};
use crate::seats::fields::document_key;
use crate::table::{Cell, Problems, Table};
use crate::words::Message;
use crate::{Place, Problem};

/// Everyone who filed a request, in the order of their earliest.
#[derive(Default)]
pub struct Applicants<'a> {
    /// What the rule needs to know.
    pub students: Vec<Student>,
    /// The rest, for each of `students`.
    pub people: Vec<Applicant<'a>>,
    /// The student and the request in each row, in the table's order.
    pub rows: Vec<(usize, usize)>,
    /// The table has no column of groups, or none by a name that is known.
    pub lacks_groups: bool,
    by_document: HashMap<Cow<'a, str>, usize>,
}

pub struct Applicant<'a> {
    pub document: &'a str,
    /// `None` for a first-term student.
    pub standing: Option<Standing>,
    /// The course of each timetable that they already have. It may be empty.
    pub enrolled: Vec<&'a str>,
    /// In their earliest request.
    first: Cell<'a>,
    /// The course and the row of each request.
    requests: Vec<(usize, u32)>,
}

impl<'a> Applicants<'a> {
    /// Reads the groups and the requests. If the groups have problems, the requests are still checked on their own.
    pub fn read_round(groups: &Table, requests: &'a Table) -> Result<(Catalog, Self), Vec<Problem>> {
        let catalog = Catalog::read(groups).map_err(|of_groups| {
            let mut problems = Problems::default();
            read_requests(requests, &mut problems);
            [of_groups, problems.finish(()).err().unwrap_or_default()].concat()
        })?;
        Self::read(requests, &catalog).map(|applicants| (catalog, applicants))
    }

    /// Reads a requests table. A student's requests matter to them in the order in which they were filed.
    pub fn read(table: &'a Table, catalog: &Catalog) -> Result<Self, Vec<Problem>> {
        let mut problems = Problems::default();
        let rows = read_requests(table, &mut problems);
        let lacks_groups = rows.iter().any(|row| row.groups.is_absent());
        let mut applicants = Self { rows: vec![(0, 0); rows.len()], lacks_groups, ..Self::default() };
        for row in rows {
            let student = applicants.student(&row);
            problems.note(applicants.people[student].has_figures_of(&row));
            if let Some(request) = problems.note(applicants.file(student, &row, catalog)) {
                applicants.rows[row.position] = (student, request);
            }
        }
        problems.finish(applicants)
    }

    /// Gives students the timetables that they already have, and says how many rows were some student's.
    pub fn enrol(&mut self, enrolments: Vec<Enrolment<'a>>) -> usize {
        let mut matched = 0;
        for Enrolment { document, course, timetable } in enrolments {
            let Some(&student) = self.by_document.get(&*document_key(document)) else { continue };
            self.students[student].enrolled.push(timetable);
            self.people[student].enrolled.push(course);
            matched += 1;
        }
        matched
    }

    /// Gives students their tiers, and says how many rows were some student's.
    pub fn prioritise(&mut self, tiers: &[(&str, u32)]) -> usize {
        let mut matched = 0;
        for &(document, tier) in tiers {
            let Some(&student) = self.by_document.get(&*document_key(document)) else { continue };
            self.students[student].tier = tier;
            matched += 1;
        }
        matched
    }

    /// Each of `documents` that is no applicant's, with the applicant's that it equals but for zeros or punctuation.
    pub fn near_matches<'d>(&self, documents: impl IntoIterator<Item = &'d str>) -> BTreeSet<(&'d str, &'a str)> {
        let mut strangers =
            documents.into_iter().filter(|it| !self.by_document.contains_key(&*document_key(it))).peekable();
        if strangers.peek().is_none() {
            return BTreeSet::new();
        }
        let by_bare: HashMap<_, _> = self.people.iter().map(|it| (bare(it.document), it.document)).collect();
        strangers.filter_map(|document| Some((document, *by_bare.get(&bare(document))?))).collect()
    }

    /// Names the student whom the rule could not settle.
    pub fn problem(&self, too_hard: TooHard) -> Problem {
        let person = &self.people[too_hard.student];
        let fix = Message::new("allocation-too-hard-fix").with("limit", MAX_TIMETABLES);
        person.first.problem(Message::new("allocation-too-hard").with("document", person.document)).fix(fix)
    }

    fn student(&mut self, row: &RequestRow<'a>) -> usize {
        *self.by_document.entry(document_key(row.document)).or_insert_with(|| {
            let RequestRow { document, standing, course: first, .. } = *row;
            let filed = self.students.len() as u64;
            let rank = standing.map_or(Rank::first_term(None, filed), |standing| Rank::new(standing, filed));
            self.students.push(Student::new(rank, Vec::new()));
            self.people.push(Applicant { document, standing, enrolled: Vec::new(), first, requests: Vec::new() });
            self.students.len() - 1
        })
    }

    /// Adds the row to the student's requests, and says which of them it is.
    fn file(&mut self, student: usize, row: &RequestRow<'_>, catalog: &Catalog) -> Result<usize, Problem> {
        let course = catalog.course(row.course.text()).map_err(|why| row.course.problem(why))?;
        let groups = catalog.ranked_groups(course, row.groups.text()).map_err(|why| row.groups.problem(why))?;
        let filed = &mut self.people[student].requests;
        if let Some((_, earlier)) = filed.iter().find(|(other, _)| *other == course) {
            let cause = Message::new("allocation-repeated-request").with("document", row.document);
            let cause = cause.with("course", row.course.text()).with("row", earlier);
            return Err(row.course.problem(cause).fix(Message::new("allocation-repeated-request-fix")));
        }
        if filed.len() == MAX_REQUESTS {
            let cause = Message::new("allocation-many-requests").with("document", row.document);
            return Err(row.course.problem(cause.with("limit", MAX_REQUESTS)));
        }
        filed.push((course, row.course.row()));
        self.students[student].requests.push(Request { groups });
        Ok(filed.len() - 1)
    }
}

impl Applicant<'_> {
    /// The course that one of their requests is for, as an index into the catalog.
    pub fn course(&self, request: usize) -> usize {
        self.requests[request].0
    }

    fn has_figures_of(&self, row: &RequestRow<'_>) -> Result<(), Problem> {
        if self.standing == row.standing {
            return Ok(());
        }
        let figures = |standing: Option<Standing>| {
            let (credits, sum) = standing.map(|s| (s.credits().get(), s.weighted_sum())).unwrap_or_default();
            Message::new("allocation-figures").with("credits", credits).with("sum", sum)
        };
        let cause = Message::new("allocation-two-figures").with("document", row.document).with("row", self.first.row());
        let cause = cause.with("here", figures(row.standing)).with("there", figures(self.standing));
        Err(Problem::new(Place { column: None, ..row.course.place() }, cause))
    }
}

/// What `0104`, `1-04` and `104` have in common.
fn bare(document: &str) -> String {
    document_key(document).chars().filter(|c| c.is_alphanumeric()).skip_while(|c| *c == '0').collect()
}
