//! A whole round from its tables: requests gathered by student, in the form that the rule takes.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::Figures;
use ventanilla_rules::seats::allocation::{Leaves, Request, Student};
use ventanilla_rules::seats::round::Lack;
use ventanilla_sheets::table::{Record, Table, is_title};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::{
    Catalog, Enrolment, NearMatches, Passed, Reading, RequestRow, Requirement, RosterRow, figures, lacking_values,
    read_groups, read_passed, read_requests, read_roster, read_timetables,
};

/// How many documents a warning names, and how many doubtful rows get one.
const NAMED: usize = 10;

/// The tables of a round, and what the office requires.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub groups: &'a Table,
    pub requests: &'a Table,
    pub timetables: Option<&'a Table>,
    pub roster: Option<&'a Table>,
    pub passed: Option<&'a Table>,
    pub requirements: &'a [Requirement],
}

/// Everyone who filed a request, in the order of their earliest.
#[derive(Default)]
pub struct Applicants<'a> {
    /// What the rule needs to know.
    pub students: Vec<Student>,
    /// The rest, for each of `students`.
    pub people: Vec<Applicant<'a>>,
    /// The student and the request in each row, in the table's order.
    pub rows: Vec<(usize, usize)>,
    /// What was not used, or may not be what was meant.
    pub warnings: Vec<Message>,

    by_document: HashMap<String, usize>,
}

pub struct Applicant<'a> {
    pub document: Cow<'a, str>,
    /// The course of each timetable that they already have. It may be empty.
    pub enrolled: Vec<&'a str>,
    figures: Figures,
    requests: Vec<Filed>,
}

struct Filed {
    course: usize,
    row: u32,
    aside: Option<Box<Aside>>,
}

/// Why a request takes no part.
pub(super) enum Aside {
    Ineligible(Vec<Lack>),
    /// The form was sent again, and the answer in this row counts.
    Repeated {
        row: u32,
    },
}

/// What eligibility is judged by.
struct Screening<'a> {
    requirements: &'a [Requirement],
    roster: HashMap<String, RosterRow<'a>>,
    /// `None` if prerequisites are not checked.
    passed: Option<HashMap<String, Passed>>,
}

impl<'a> Applicants<'a> {
    /// The round, or the problems of all its tables. A student's requests matter to them in the order of filing.
    pub fn read(inputs: Inputs<'a>) -> Result<(Catalog, Self), Vec<Problem>> {
        let groups = read_groups(inputs.groups.into());
        let catalog = Catalog::of_rows(&groups.rows);
        let mut problems = groups.findings.into_problems();
        let timetables = inputs.timetables.map(|table| read_timetables(table.into()));
        let passed = inputs.passed.map(|table| read_passed(table.into()));
        let mut roster = inputs.roster.map(|table| read_roster(table.into()));

        let mut screening = Screening { requirements: inputs.requirements, roster: HashMap::new(), passed: None };
        let listed = roster.iter_mut().flat_map(|roster| roster.rows.drain(..));
        screening.roster = listed.map(|row| (PersonId::key_of(&row.document).into_owned(), row)).collect();
        for row in passed.iter().flat_map(|passed| &passed.rows) {
            let theirs = screening.passed.get_or_insert_default().entry(PersonId::key_of(&row.document).into_owned());
            theirs.or_default().add(row.course, &catalog);
        }
        screening.passed = screening.passed.or(passed.as_ref().map(|_| HashMap::new()));
        let gives_figures = roster.as_ref().is_some_and(Reading::gives_figures);
        let ask = |document: &str| screening.roster.get(&*PersonId::key_of(document)).map(|row| row.figures);
        let mut requests = read_requests(inputs.requests.into(), gives_figures.then_some(&ask));
        check_columns(inputs.requirements, &mut requests, roster.as_mut());

        let mut applicants = Self::default();
        if problems.is_empty() {
            applicants.file_all(&mut requests, &catalog, &screening);
        }
        let has_groups = requests.has("groups");

        problems.extend(requests.findings.into_problems());
        let (enrolments, findings) = timetables.map(|it| (it.rows, it.findings)).unzip();
        let (passed, more) = passed.map(|it| (it.rows, it.findings)).unzip();
        problems.extend(
            [findings, roster.map(|it| it.findings), more].into_iter().flatten().flat_map(|it| it.into_problems()),
        );
        if !problems.is_empty() {
            return Err(problems);
        }

        if !has_groups {
            applicants.warnings.push(warning("allocation-no-groups-column", inputs.requests));
        }
        if inputs.passed.is_none() && catalog.courses.iter().any(|course| !course.prerequisites.is_empty()) {
            applicants.warnings.push(warning("allocation-unchecked-prerequisites", inputs.groups));
        }
        applicants.warn_of_strangers(inputs.timetables, enrolments.iter().flatten().map(|row| &*row.document), true);
        applicants.warn_of_strangers(inputs.roster, screening.roster.values().map(|row| &*row.document), false);
        applicants.warn_of_strangers(inputs.passed, passed.iter().flatten().map(|row| &*row.document), true);
        if let Some(table) = inputs.roster.filter(|_| gives_figures) {
            let unlisted = applicants.people.iter().map(|person| &*person.document).filter(|it| ask(it).is_none());
            let unlisted = naming(warning("allocation-not-on-roster", table), unlisted.collect());
            applicants.warnings.extend(unlisted);
        }
        enrolments.into_iter().flatten().for_each(|enrolment| applicants.enrol(enrolment, &catalog));
        Ok((catalog, applicants))
    }

    fn file_all(&mut self, requests: &mut Reading<'a, RequestRow<'a>>, catalog: &Catalog, screening: &Screening<'a>) {
        let mut rows = Vec::with_capacity(requests.rows.len());
        for (number, row) in (0..).zip(requests.rows.drain(..)) {
            let filed = self.file(&row, number, catalog, screening);
            rows.extend(requests.findings.note(&row.record, filed).map(|filed| (row.record.position(), filed)));
        }
        rows.sort_unstable();
        self.rows = rows.into_iter().map(|(_, filed)| filed).collect();
    }

    /// Adds the row to its student's requests, and says which student and which request it is.
    fn file(
        &mut self,
        row: &RequestRow<'a>,
        number: u32,
        catalog: &Catalog,
        screening: &Screening<'a>,
    ) -> Result<(usize, usize), Problem> {
        let key = PersonId::key_of(&row.document);
        let listed = screening.roster.get(&*key);
        let place =
            Figures { tier: listed.and_then(|row| row.tier), ..row.figures }.place(None, Moment::default(), number);
        let index = self.by_document.get(&*key).copied().unwrap_or_else(|| {
            self.by_document.insert(key.to_string(), self.people.len());
            self.students.push(Student::new(place, Vec::new()));
            let (document, figures) = (row.document.clone(), row.figures);
            self.people.push(Applicant { document, enrolled: Vec::new(), figures, requests: Vec::new() });
            self.people.len() - 1
        });
        let (student, person) = (&mut self.students[index], &mut self.people[index]);
        person.has_figures_of(row)?;

        let course = catalog.course(row.course.text()).map_err(|why| row.course.problem(why))?;
        let mut groups = catalog.ranked_groups(course, row.groups.text()).map_err(|why| row.groups.problem(why))?;
        if groups.is_empty() {
            groups.clone_from(&catalog.courses[course].groups);
        }
        let lacks = screening.lacks(&key, row, course, catalog);
        let aside = match person.requests.iter().find(|other| other.course == course && other.aside.is_none()) {
            _ if !lacks.is_empty() => Some(Aside::Ineligible(lacks)),
            None => None,
            // People send a form twice, and its times say which answer came first. In any other table it is a slip.
            Some(earlier) if row.timestamp.is_some() => Some(Aside::Repeated { row: earlier.row }),
            Some(earlier) => {
                let cause = Message::new("allocation-repeated-request").with("document", &row.document);
                let cause = cause.with("course", row.course.text()).with("row", earlier.row);
                return Err(row.course.problem(cause).fix(Message::new("allocation-repeated-request-fix")));
            }
        };
        if aside.is_none() && !student.requests.iter().any(|request| request.eligible) {
            student.place = place;
        }
        student.requests.push(Request { eligible: aside.is_none(), ..Request::new(groups) });
        person.requests.push(Filed { course, row: row.record.position().1, aside: aside.map(Box::new) });
        Ok((index, person.requests.len() - 1))
    }

    /// A class in a course that the student asks for makes that request a group change. It may take several rows.
    fn enrol(&mut self, enrolment: Enrolment<'a>, catalog: &Catalog) {
        let Some(&index) = self.by_document.get(&*PersonId::key_of(&enrolment.document)) else { return };
        let (student, person) = (&mut self.students[index], &mut self.people[index]);
        let course = catalog.find_course(enrolment.course);
        let asked = person.requests.iter().position(|it| Some(it.course) == course && it.aside.is_none());
        if let Some(Leaves { class, .. }) = asked.and_then(|at| student.requests[at].leaves) {
            let meetings = student.enrolled[class].meetings().iter().chain(enrolment.timetable.meetings());
            student.enrolled[class] = meetings.copied().collect();
            return;
        }
        if let Some((request, course)) = asked.map(|at| &mut student.requests[at]).zip(course) {
            let group = catalog.group(course, enrolment.group).ok();
            request.groups.retain(|wanted| Some(*wanted) != group);
            request.leaves = Some(Leaves { class: student.enrolled.len(), group });
        }
        student.enrolled.push(enrolment.timetable);
        person.enrolled.push(enrolment.course);
    }

    /// Warns of the documents in a table that are no applicant's. A roster is expected to have many.
    fn warn_of_strangers<'d>(
        &mut self,
        table: Option<&Table>,
        documents: impl Iterator<Item = &'d str>,
        names_all: bool,
    ) {
        let Some(table) = table else { return };
        let (known, strangers): (BTreeSet<&str>, BTreeSet<&str>) =
            documents.partition(|document| self.by_document.contains_key(&*PersonId::key_of(document)));
        let near = NearMatches::among(self.people.iter().filter(|_| !strangers.is_empty()).map(|it| &*it.document));
        let mut others = Vec::new();
        for document in strangers {
            match near.of(document) {
                Some(other) => self
                    .warnings
                    .push(warning("allocation-near-match", table).with("document", document).with("other", other)),
                None => others.push(document),
            }
        }
        self.warnings.extend(known.is_empty().then(|| warning("allocation-nobody-matches", table)));
        self.warnings.extend(naming(warning("allocation-unmatched", table), others).filter(|_| names_all));
    }
}

fn warning(id: &'static str, table: &Table) -> Message {
    Message::new(id).with("file", table.place().file)
}

/// The message with the first few documents and their count, if there are any.
fn naming(message: Message, mut documents: Vec<&str>) -> Option<Message> {
    let count = documents.len();
    documents.truncate(NAMED);
    documents.extend((count > NAMED).then_some("…"));
    (count > 0).then(|| message.with("count", count).with("documents", documents.join(", ")))
}

/// A required column must exist, and a roster must have something to say.
fn check_columns<'a>(
    requirements: &[Requirement],
    requests: &mut Reading<'a, RequestRow<'a>>,
    roster: Option<&mut Reading<'a, RosterRow<'a>>>,
) {
    let in_roster = |it: &Requirement| {
        roster.iter().flat_map(|roster| roster.titles()).any(|title| is_title(&it.column, &title.name))
    };
    for requirement in requirements.iter().filter(|it| !in_roster(it)) {
        if !requests.titles().any(|title| is_title(&requirement.column, &title.name)) {
            requests
                .lacks(Message::new("allocation-unknown-required").with("column", Problem::quote(&requirement.column)));
        }
    }
    let is_required = requirements.iter().any(in_roster);
    if let Some(roster) = roster.filter(|roster| !is_required && !roster.gives_figures() && !roster.has("tier")) {
        roster.lacks(Message::new("allocation-idle-roster"));
    }
}

impl Screening<'_> {
    fn lacks(&self, key: &str, row: &RequestRow<'_>, course: usize, catalog: &Catalog) -> Vec<Lack> {
        let records = self.roster.get(key).map(|listed| &listed.record).into_iter().chain([&row.record]);
        let values = records.filter(|_| !self.requirements.is_empty()).flat_map(Record::cells);
        let values: Vec<_> = values.map(|(title, cell)| (title.name.as_str(), cell.text())).collect();
        let mut lacks = lacking_values(self.requirements, values.into_iter());
        if let Some(passed) = &self.passed {
            lacks.extend(
                passed.get(key).unwrap_or(&Passed::default()).lacking(&catalog.courses[course].prerequisites, catalog),
            );
        }
        lacks
    }
}

impl Applicant<'_> {
    /// The course that one of their requests is for, as an index into the catalog.
    pub fn course(&self, request: usize) -> usize {
        self.requests[request].course
    }

    pub(super) fn aside(&self, request: usize) -> Option<&Aside> {
        self.requests[request].aside.as_deref()
    }

    fn has_figures_of(&self, row: &RequestRow<'_>) -> Result<(), Problem> {
        let Some(first) = self.requests.first().filter(|_| !self.figures.agrees_with(row.figures)) else {
            return Ok(());
        };
        let cause = Message::new("allocation-two-figures").with("document", &row.document).with("row", first.row);
        let cause = cause.with("here", figures::describe(row.figures)).with("there", figures::describe(self.figures));
        Err(Problem::new(Location { column: None, ..row.course.place() }, cause))
    }
}
