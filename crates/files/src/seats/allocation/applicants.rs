//! A whole round from its tables: requests gathered by student, in the form that the rule takes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use compact_str::CompactString;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::{Leaves, Request, Seat, Student};
use ventanilla_rules::seats::round::Lack;
use ventanilla_rules::seats::{Figures, Place, Scale};
use ventanilla_sheets::table::{Table, is_title};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::columns::PAPPI;
use super::screening::Screening;
use super::{
    Catalog, Enrolment, GroupRow, NearMatches, OfferedGroup, Reading, RequestRow, Requirement, RosterRow, Source,
    figures, read_groups, read_passed, read_requests, read_roster, read_timetables,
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
    /// The condition for each tier, from the first.
    pub tiers: &'a [Requirement],
    pub scale: Scale,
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

    by_document: HashMap<CompactString, usize>,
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
    /// Its place in the order of filing.
    number: u32,
    /// A bit for each activity of which it names some group.
    named_activities: u8,
    aside: Option<Box<Aside>>,
    /// The one that it asks for, of a cross-listed course's.
    code: Option<Box<str>>,
}

/// Why a request takes no part.
pub(super) enum Aside {
    Ineligible(Vec<Lack>),
    /// The form was sent again, and the answer in this row counts.
    Repeated {
        row: u32,
    },
}

impl<'a> Applicants<'a> {
    /// The round, or the problems of all its tables. A student's requests matter to them in the order of filing.
    pub fn read(inputs: Inputs<'a>) -> Result<(Catalog, Self), Vec<Problem>> {
        let source = |table: &'a Table| Source { scale: inputs.scale, ..table.into() };
        let (mut applicants, mut groups) = (Self::default(), read_groups(source(inputs.groups)));
        let catalog = Catalog::of_groups(&OfferedGroup::all(&groups.rows));
        if inputs.passed.is_some() {
            GroupRow::unreadable_prerequisites(&groups.rows, &catalog)
                .for_each(|(row, why)| groups.findings.fault(&row.record, why));
        }
        applicants.warn_of_columns(inputs.groups, &groups);
        let mut problems = groups.findings.into_problems();

        let timetables = inputs.timetables.map(|table| read_timetables(source(table)));
        let passed = inputs.passed.map(|table| read_passed(source(table)));
        let mut roster = inputs.roster.map(|table| read_roster(source(table)));
        let gives_figures = roster.as_ref().is_some_and(Reading::gives_figures);
        let listed = roster.iter_mut().flat_map(|roster| roster.rows.drain(..));
        let listed: HashMap<_, _> = listed.map(|row| (PersonId::key_of(&row.document).into_owned(), row)).collect();
        let ask = |document: &str| listed.get(&*PersonId::key_of(document)).map(|row| row.figures);
        let mut requests = read_requests(source(inputs.requests), gives_figures.then_some(&ask));
        check_columns(&[inputs.requirements, inputs.tiers].concat(), &mut requests, roster.as_mut());
        applicants.warn_of_columns(inputs.requests, &requests);
        inputs
            .timetables
            .zip(timetables.as_ref())
            .into_iter()
            .for_each(|(table, it)| applicants.warn_of_columns(table, it));

        inputs.passed.zip(passed.as_ref()).into_iter().for_each(|(table, it)| applicants.warn_of_columns(table, it));
        let is_unbacked =
            |row: &&RequestRow<'_>| row.is_typed && !row.figures.is_first_term() && ask(&row.document).is_some();
        let unbacked = BTreeSet::from_iter(
            requests.rows.iter().filter(|_| gives_figures).filter(is_unbacked).map(|row| &*row.document),
        );
        applicants
            .warnings
            .extend(naming(warning("allocation-typed-average", inputs.requests), Vec::from_iter(unbacked)));
        if problems.is_empty() {
            let mut screening = Screening::new(inputs, &listed, &requests.rows);
            applicants.warnings.extend(screening.unreadable_for_tiers(&requests.rows));
            screening.add_records(
                passed.as_ref().map(|it| &*it.rows),
                timetables.iter().flat_map(|it| &it.rows),
                &catalog,
            );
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
        applicants.warn_of_strangers(inputs.roster, listed.values().map(|row| &*row.document), false);
        applicants.warn_of_strangers(inputs.passed, passed.iter().flatten().map(|row| &*row.document), true);
        if let Some(table) = inputs.roster.filter(|_| gives_figures) {
            let unlisted = applicants.people.iter().map(|person| &*person.document).filter(|it| ask(it).is_none());
            let unlisted = naming(warning("allocation-not-on-roster", table), unlisted.collect());
            applicants.warnings.extend(unlisted);
        }
        applicants.enrol(enrolments.unwrap_or_default(), &catalog);
        Ok((catalog, applicants))
    }

    fn warn_of_columns<T>(&mut self, table: &Table, reading: &Reading<'_, T>) {
        self.warnings.extend(
            reading.overlooked().iter().map(|column| column.in_message(warning("allocation-overlooked", table))),
        );
    }

    fn file_all(
        &mut self,
        requests: &mut Reading<'a, RequestRow<'a>>,
        catalog: &Catalog,
        screening: &Screening<'_, 'a>,
    ) {
        let mut rows = Vec::with_capacity(requests.rows.len());
        for (number, row) in (0..).zip(requests.rows.drain(..)) {
            let filed = self.file(&row, number, catalog, screening);
            rows.extend(requests.findings.note(&row.record, filed).map(|filed| (row.record.position(), filed)));
        }
        for (student, person) in self.students.iter_mut().zip(&self.people) {
            let earliest = person.requests.iter().find(|it| it.aside.is_none()).or(person.requests.first());
            student.place = person.figures.place(None, Moment::default(), earliest.map_or(0, |it| it.number));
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
        screening: &Screening<'_, 'a>,
    ) -> Result<(usize, usize), Problem> {
        let key = PersonId::key_of(&row.document);
        let index = self.by_document.get(&*key).copied().unwrap_or_else(|| {
            self.by_document.insert((*key).into(), self.people.len());
            self.students.push(Student::new(Place::default(), Vec::new()));
            let (document, figures) = (row.document.clone(), row.figures);
            self.people.push(Applicant { document, enrolled: Vec::new(), figures, requests: Vec::new() });
            self.people.len() - 1
        });
        let (student, person) = (&mut self.students[index], &mut self.people[index]);
        person.has_figures_of(row)?;

        let course = catalog.course(row.course.text()).map_err(|why| row.course.problem(why))?;
        let named = catalog.ranked_groups(course, row.groups.text()).map_err(|why| row.groups.problem(why))?;
        let named_activities = named.iter().fold(0, |bits, group| bits | 1 << catalog.groups[*group].activity);
        let groups = catalog.choices(course, &named, Seat::NONE);
        let (lacks, tier) = screening.judge(&key, row, course, catalog);
        person.figures.tier = person.figures.tier.into_iter().chain(tier).min();
        let earlier = person.requests.iter().position(|other| other.course == course && other.aside.is_none());
        let aside = match earlier.map(|at| &person.requests[at]) {
            // The later answer counts, as when a consent is taken back.
            _ if !lacks.is_empty() => {
                if let Some(at) = earlier {
                    (student.requests[at].eligible, person.requests[at].aside) =
                        (false, Some(Box::new(Aside::Ineligible(lacks.clone()))));
                }
                Some(Aside::Ineligible(lacks))
            }
            None => None,
            // People send a form twice, and its times say which answer came first. In any other table it is a slip.
            Some(earlier) if row.timestamp.is_some() => Some(Aside::Repeated { row: earlier.row }),
            Some(earlier) => {
                let cause = Message::new("allocation-repeated-request").with("document", &row.document);
                let cause = cause.with("course", row.course.text()).with("row", earlier.row);
                return Err(row.course.problem(cause).fix(Message::new("allocation-repeated-request-fix")));
            }
        };
        let code = super::one_of_codes(&catalog.courses[course].code, row.course.text());
        student.requests.push(Request { eligible: aside.is_none(), ..Request::new(groups) });
        person.requests.push(Filed {
            course,
            row: row.record.position().1,
            number,
            named_activities,
            aside: aside.map(Box::new),
            code: code.map(Into::into),
        });
        Ok((index, person.requests.len() - 1))
    }

    /// A class in a course that the student asks for makes that request a group change. It may take several rows.
    fn enrol(&mut self, enrolments: Vec<Enrolment<'a>>, catalog: &Catalog) {
        let mut changes = BTreeMap::<(usize, usize), (usize, Vec<String>)>::new();
        for enrolment in enrolments {
            let Some(&index) = self.by_document.get(&*PersonId::key_of(&enrolment.document)) else { continue };
            let (student, person) = (&mut self.students[index], &mut self.people[index]);
            let (course, mut class) = (catalog.find_course(enrolment.course), student.enrolled.len());
            if let Some(at) = person.requests.iter().position(|it| Some(it.course) == course && it.aside.is_none()) {
                let (first, groups) = changes.entry((index, at)).or_insert((class, Vec::new()));
                groups.push(enrolment.group_name(catalog));
                class = *first;
            }
            match student.enrolled.get_mut(class) {
                Some(meetings) => *meetings = meetings.and(&enrolment.timetable),
                None => {
                    student.enrolled.push(enrolment.timetable);
                    person.enrolled.push(enrolment.course);
                }
            }
        }
        for ((index, at), (class, mut names)) in changes {
            let (request, filed) = (&mut self.students[index].requests[at], &self.people[index].requests[at]);
            names.dedup();
            let own = catalog
                .groups_called(filed.course, &names.join(" + "))
                .or_else(|_| catalog.groups_called(filed.course, &names[0]));
            let own: Seat = own.unwrap_or_default().into_iter().collect();
            let named = request
                .groups
                .iter()
                .copied()
                .filter(|group| filed.named_activities >> catalog.groups[*group].activity & 1 == 1);
            request.groups = catalog.choices(filed.course, &Vec::from_iter(named), own);
            let kept = own.groups().filter(|group| request.groups.contains(group)).collect();
            request.leaves = Some(Leaves { class, vacated: own.without(kept), kept });
        }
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
        let is_figure = PAPPI.is_called(&requirement.column);
        if !is_figure && !requests.titles().any(|title| is_title(&requirement.column, &title.name)) {
            requests
                .lacks(Message::new("allocation-unknown-required").with("column", Problem::quote(&requirement.column)));
        }
    }
    let is_required = requirements.iter().any(in_roster);
    if let Some(roster) = roster.filter(|roster| !is_required && !roster.gives_figures() && !roster.has("tier")) {
        roster.lacks(Message::new("allocation-idle-roster"));
    }
}

impl Applicant<'_> {
    /// The code that one of their requests asks for, if its course has several.
    pub(super) fn code(&self, request: usize) -> Option<&str> {
        self.requests[request].code.as_deref()
    }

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
