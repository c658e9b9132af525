//! The groups on offer, and finding them by the names that people type.

use std::collections::HashMap;

use ventanilla_rules::seats::allocation::Group;

use super::{COURSE_NAMES, DAYS, MEETINGS, meetings};
use crate::Problem;
use crate::table::{Cell, Column, Problems, Table, fold};
use crate::words::Message;

const MAX_GROUPS_A_COURSE: usize = 500;
const MAX_NAME_CHARS: usize = 120;

/// How many of a course's groups a problem lists.
const LISTED_GROUPS: usize = 12;

const COLUMNS: [Column; 6] = [
    Column::required(COURSE_NAMES),
    Column::required(&["group", "grupo", "section", "sección", "paralelo"]),
    Column::required(&["seats", "cupos", "extra seats", "sobrecupos", "cupo", "cupos extra", "plazas", "vacantes"]),
    MEETINGS,
    DAYS,
    Column::optional(&["name", "nombre", "course name", "nombre del curso", "nombre de la asignatura"]),
];

/// The groups table. Courses and groups keep the order of their rows.
#[derive(Debug, Default)]
pub struct Catalog {
    pub courses: Vec<Course>,
    /// Each group's `course` is an index into `courses`.
    pub groups: Vec<Group>,
    /// What each of the groups is called, such as `2`.
    pub labels: Vec<String>,
    by_code: HashMap<String, usize>,
    /// `None` where several courses are spelt alike.
    by_spelling: HashMap<String, Option<usize>>,
}

#[derive(Debug)]
pub struct Course {
    pub code: String,
    pub name: Option<String>,
    /// Indexes into the catalog's groups.
    pub groups: Vec<usize>,
}

impl Course {
    /// The name, or else the code.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }
}

impl Catalog {
    pub fn read(table: &Table) -> Result<Self, Vec<Problem>> {
        let (mut catalog, mut problems) = (Self::default(), Problems::default());
        for record in table.records(&COLUMNS)? {
            let Some([course, group, seats, times, days, name]) = problems.note(record) else { continue };
            let course = problems.note(course.id().and_then(|code| short(course, code)));
            let label = problems.note(group.id().and_then(|label| short(group, label)));
            let name = problems.note(name.free_text().and_then(|text| short(name, text))).unwrap_or_default();
            let seats = problems.note(read_seats(seats)).unwrap_or_default();
            let timetable = problems.note(meetings::read(days, times)).unwrap_or_default();
            if let (Some(code), Some(label)) = (course, label) {
                let course = catalog.add_course(code, name);
                let added = catalog.add_group(label, Group { course, seats, timetable });
                problems.note(added.map_err(|cause| group.problem(cause)));
            }
        }
        problems.finish(catalog)
    }

    /// The course with this code or name. Case, accents and leading zeros matter only where they tell two apart.
    pub fn course(&self, text: &str) -> Result<usize, Message> {
        let found = self.by_code.get(text).copied().or_else(|| *self.by_spelling.get(&spelling(text))?);
        found.ok_or_else(|| Message::new("allocation-unknown-course").with("course", Problem::quote(text)))
    }

    /// The group of `course` with this label, as leniently as [`course`](Self::course).
    pub fn group(&self, course: usize, text: &str) -> Result<usize, Message> {
        let Course { code, groups, .. } = &self.courses[course];
        let alike = || {
            let wanted = spelling(text);
            let mut alike = groups.iter().filter(|group| spelling(&self.labels[**group]) == wanted);
            alike.next().filter(|_| alike.next().is_none())
        };
        self.labelled(course, text).or_else(|| alike().copied()).ok_or_else(|| {
            let mut known: Vec<&str> = groups.iter().take(LISTED_GROUPS).map(|group| &*self.labels[*group]).collect();
            known.extend((groups.len() > LISTED_GROUPS).then_some("…"));
            let cause = Message::new("allocation-unknown-group").with("course", code);
            cause.with("group", Problem::quote(text)).with("known", known.join(", "))
        })
    }

    /// The groups that a text such as `2 1` lists, or all of the course's if it is empty.
    pub(crate) fn ranked_groups(&self, course: usize, text: &str) -> Result<Vec<usize>, Message> {
        if let Some(group) = self.labelled(course, text) {
            return Ok(vec![group]);
        }
        if ["", "any", "cualquiera"].iter().any(|any| text.eq_ignore_ascii_case(any)) {
            return Ok(self.courses[course].groups.clone());
        }
        let mut groups = Vec::new();
        for part in text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
            let one_a_word = part.split_whitespace().map(|label| self.group(course, label));
            // A label may have spaces of its own, as in `Grupo 2`.
            let listed: Result<Vec<_>, _> = one_a_word.collect();
            for group in listed.or_else(|unknown| self.group(course, part).map(|one| vec![one]).or(Err(unknown)))? {
                groups.extend((!groups.contains(&group)).then_some(group));
            }
        }
        if groups.is_empty() { self.group(course, text).map(|group| vec![group]) } else { Ok(groups) }
    }

    pub fn course_of(&self, group: usize) -> &Course {
        &self.courses[self.groups[group].course]
    }

    fn labelled(&self, course: usize, label: &str) -> Option<usize> {
        self.courses[course].groups.iter().copied().find(|group| self.labels[*group] == label)
    }

    fn add_course(&mut self, code: &str, name: &str) -> usize {
        let course = *self.by_code.entry(code.to_owned()).or_insert(self.courses.len());
        if course == self.courses.len() {
            self.courses.push(Course { code: code.to_owned(), name: None, groups: Vec::new() });
            self.add_spelling(code, course);
        }
        if self.courses[course].name.is_none() && !name.is_empty() {
            self.courses[course].name = Some(name.to_owned());
            // A form's list of courses shows names, with or without their codes.
            for text in [name, &format!("{code} {name}"), &format!("{name} {code}")] {
                self.add_spelling(text, course);
            }
        }
        course
    }

    fn add_spelling(&mut self, text: &str, course: usize) {
        let known = self.by_spelling.entry(spelling(text)).or_insert(Some(course));
        *known = known.filter(|other| *other == course);
    }

    fn add_group(&mut self, label: &str, group: Group) -> Result<(), Message> {
        let repeated = self.labelled(group.course, label).is_some();
        let Course { code, groups, .. } = &mut self.courses[group.course];
        if repeated {
            return Err(Message::new("allocation-repeated-group").with("course", &*code).with("group", label));
        }
        if groups.len() == MAX_GROUPS_A_COURSE {
            return Err(Message::new("allocation-many-groups").with("course", &*code).with("limit", groups.len()));
        }
        groups.push(self.groups.len());
        self.groups.push(group);
        self.labels.push(label.to_owned());
        Ok(())
    }
}

/// What is left of a name without its case, accents, punctuation and leading zeros, or the word "group" before it.
fn spelling(text: &str) -> String {
    let folded = fold(text);
    let name = ["grupo ", "group "].iter().find_map(|word| folded.strip_prefix(word)).unwrap_or(&folded);
    name.trim_start_matches('0').to_owned()
}

fn short<'a>(cell: Cell<'_>, text: &'a str) -> Result<&'a str, Problem> {
    match text.chars().nth(MAX_NAME_CHARS) {
        Some(_) => Err(cell.problem(Message::new("allocation-long-name").with("limit", MAX_NAME_CHARS))),
        None => Ok(text),
    }
}

fn read_seats(cell: Cell<'_>) -> Result<u32, Problem> {
    let seats = cell.integer().ok().and_then(|seats| u32::try_from(seats).ok());
    seats.ok_or_else(|| cell.unexpected(Message::new("allocation-want-seats")))
}
