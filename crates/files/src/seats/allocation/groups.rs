//! The groups table, row by row. A group may take a row for each of its meetings.

use std::collections::{BTreeSet, HashMap};

use ventanilla_rules::seats::allocation::{MAX_ACTIVITIES, Timetable};
use ventanilla_rules::seats::round::are_few_enough;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column, Record};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::catalog::{cross_listed, spelling};
use super::columns::{ACTIVITY, GROUP, OFFERED_COURSE};
use super::reading::{Finding, Reading, Source};
use super::schedule::{self, Schedule};
use super::{Catalog, Prerequisites};

const MAX_GROUPS_A_COURSE: usize = 500;
const MAX_NAME_CHARS: usize = 120;
pub const MAX_PREREQUISITES_CHARS: usize = 1_000;

/// The seats that were authorised win over those that are left, and those over the seats that a group has in all.
#[rustfmt::skip]
const SEATS: Column = Column::required(&["seats", "cupos", "cupo", "plazas", "vacantes"])
    .preferring(&[
        "extra seats", "sobrecupos autorizados", "sobrecupos aprobados", "sobrecupos", "cupos extra", "cupos adicionales",
        "cupos disponibles", "cupo disponible", "vacantes disponibles", "cupos libres", "available seats",
        "seats available", "disponibles", "disponible", "remaining",
    ])
    .or_else(&["*sobrecupos", "*sobrecupo", "*extra seats", "*cupos", "*seats"]);
/// It completes a code whose letters stand under `subject`.
const NUMBER: Column = Column::extra(&["course number", "número del curso", "number", "catalog number"]);
/// The registrar's own number for a group, which tells a second meeting from a second group of the same name.
const REFERENCE: Column = Column::extra(&["reference", "número de referencia"]).or_else(&["nrc", "crn"]);

const SETS_APART: [&str; 8] = ["sede", "campus", "plantel", "location", "term", "periodo", "year", "ano"];

const WIDTH: usize = 11 + schedule::WIDTH;

#[rustfmt::skip]
const fn columns(seats: Column) -> [Column; WIDTH] {
    schedule::after([
        OFFERED_COURSE, NUMBER, GROUP, ACTIVITY, REFERENCE, seats,
        Column::optional(&["name", "nombre", "course name", "nombre del curso", "nombre de la asignatura"])
            .preferring(&["nombre asignatura", "nombre de asignatura", "nombre materia", "nombre de la materia", "nombre curso"])
            .or_else(&["asignatura", "materia", "title", "título", "course title"]),
        Column::extra(&["department", "departamento", "uab", "unidad académica", "unidad académica básica", "escuela"]),
        Column::extra(&[
            "prerequisites", "prerrequisitos", "prerequisitos", "prerrequisito", "prerequisite", "requisitos", "prereqs",
            "correlativas", "seriación",
        ]),
        Column::extra(&[
            "teacher", "docente", "profesor", "profesora", "professor", "instructor", "nombre del docente", "nombre del profesor",
        ]).or_else(&["docentes", "profesores", "instructors"]),
        Column::extra(&["teacher email", "correo del docente", "correo docente", "correo del profesor", "correo profesor"])
            .or_else(&["*correo", "*email"]),
    ])
}

const COLUMNS: [Column; WIDTH] = columns(SEATS);
const COLUMNS_OF_ROUND: [Column; WIDTH] = columns(SEATS.or_absent());

/// Which group a row is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GroupKey<'a> {
    pub course: String,
    pub label: &'a str,
    /// It may be empty.
    pub activity: &'a str,
}

impl<'a> GroupKey<'a> {
    /// It needs no sound row.
    pub fn of(record: &Record<'a>) -> Self {
        let text = |column: Column| record.cell(column.field()).map_or("", Cell::text);
        let course = match text(NUMBER) {
            "" => text(OFFERED_COURSE).to_owned(),
            number => format!("{} {number}", text(OFFERED_COURSE)),
        };
        Self { course, label: text(GROUP), activity: text(ACTIVITY) }
    }
}

pub struct GroupRow<'a> {
    pub record: Record<'a>,
    pub key: GroupKey<'a>,
    pub seats: Option<u32>,
    /// `None` where its cells are empty.
    pub timetable: Option<Timetable>,
    /// These may be empty.
    pub name: &'a str,
    pub department: &'a str,
    pub teacher: &'a str,
    pub prerequisites: Cell<'a>,
    pub teacher_email: Cell<'a>,
    /// What another group of the same name would differ in: its reference, or else its campus and its term.
    reference: String,
}

impl<'a> GroupRow<'a> {
    /// The rows whose prerequisites cannot be wholly understood.
    pub fn unreadable_prerequisites<'r>(
        rows: &'r [Self],
        catalog: &'r Catalog,
    ) -> impl Iterator<Item = (&'r Self, Problem)> {
        let mut faults = HashMap::new();
        rows.iter().filter_map(move |row| {
            let text = row.prerequisites.text();
            let why = faults.entry(text).or_insert_with(|| Prerequisites::parse(text, catalog).err()).clone()?;
            Some((row, row.prerequisites.problem(why).fix(Message::new("allocation-prerequisites-fix"))))
        })
    }
}

/// The rows of one group.
pub struct OfferedGroup<'r, 'a>(pub Vec<&'r GroupRow<'a>>);

impl<'r, 'a> OfferedGroup<'r, 'a> {
    /// In the order of their first rows.
    pub fn all(rows: &'r [GroupRow<'a>]) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::<Self>::new(), HashMap::new());
        for row in rows {
            let at = *places.entry((&row.key.course, row.key.label, fold(row.key.activity))).or_insert(groups.len());
            groups.extend((at == groups.len()).then(|| Self(Vec::new())));
            groups[at].0.push(row);
        }
        groups
    }

    pub fn key(&self) -> &'r GroupKey<'a> {
        &self.0[0].key
    }

    pub fn seats(&self) -> Option<u32> {
        self.0.iter().find_map(|row| row.seats)
    }

    pub fn timetable(&self) -> Option<Timetable> {
        self.0.iter().filter_map(|row| row.timetable.clone()).reduce(|all, more| all.and(&more))
    }

    /// The first that any of its rows gives.
    pub fn text(&self, of: impl Fn(&GroupRow<'a>) -> &'a str) -> &'a str {
        self.0.iter().map(|row| of(row)).find(|text| !text.is_empty()).unwrap_or_default()
    }
}

/// Every group gives its seats.
pub fn read_groups(source: Source<'_>) -> Reading<'_, GroupRow<'_>> {
    let mut reading = Reading::open(source, &COLUMNS);
    Schedule::require(&mut reading);
    read(reading, true)
}

/// A round on the server may have its seats and meetings already, or wait for its teachers to give the seats.
pub fn read_groups_of_round(source: Source<'_>) -> Reading<'_, GroupRow<'_>> {
    read(Reading::open(source, &COLUMNS_OF_ROUND), false)
}

fn read<'a>(mut reading: Reading<'a, GroupRow<'a>>, needs_seats: bool) -> Reading<'a, GroupRow<'a>> {
    if reading.peek::<WIDTH>().any(|[course, ..]| course.text().contains(|c: char| c.is_ascii_digit())) {
        reading.disown(&NUMBER);
    }
    let says_left = |title: &str| ["dispon", "libre", "avail", "remain"].iter().any(|word| fold(title).contains(word));
    let apart = Vec::from_iter(
        reading.titles().map(|title| title.name.clone()).filter(|name| SETS_APART.contains(&&*fold(name))),
    );
    let are_left = reading.titles().any(|title| title.field == Some(SEATS.field()) && says_left(&title.name));
    let mut schedule = Schedule::of::<_, WIDTH>(&mut reading);
    let mut reading = reading.read(|record, cells: [Cell<'a>; WIDTH], findings| {
        let [
            course,
            _,
            group,
            activity,
            reference,
            seats,
            name,
            department,
            prerequisites,
            teacher,
            teacher_email,
            when @ ..,
        ] = cells;
        let mut text =
            |cell: Cell<'a>, limit| findings.note(&record, cell.free_text().and_then(|text| short(cell, text, limit)));
        let [activity, name, department, teacher] =
            [activity, name, department, teacher].map(|cell| text(cell, MAX_NAME_CHARS));
        let is_short = text(prerequisites, MAX_PREREQUISITES_CHARS);
        let ids = [course, group]
            .map(|cell| findings.note(&record, cell.id().and_then(|id| short(cell, id, MAX_NAME_CHARS))));
        let seats = findings.note(&record, (!seats.is_empty()).then(|| read_seats(seats, are_left)).transpose());
        let timetable = findings.note(&record, schedule.read(when))?;
        let (_, seats, name, department, teacher) =
            (ids[0].and(ids[1]).and(activity).and(is_short)?, seats?, name?, department?, teacher?);
        let apart = || record.cells().filter(|(title, _)| apart.contains(&title.name) && title.field.is_none());
        let reference = if reference.is_empty() {
            apart().map(|(_, cell)| cell.text()).collect()
        } else {
            reference.text().to_owned()
        };
        let key = GroupKey::of(&record);
        Some(GroupRow {
            record,
            key,
            seats,
            timetable,
            name,
            department,
            teacher,
            prerequisites,
            teacher_email,
            reference,
        })
    });
    let mut faults = fill_activities(&mut reading.rows);
    let groups = OfferedGroup::all(&reading.rows);
    faults.extend(groups.iter().flat_map(|group| disagreements(group, needs_seats)));
    faults.extend(course_faults(&groups));
    faults.extend(abbreviated_activities(&groups));
    faults.into_iter().for_each(|Finding { record, problem }| reading.findings.fault(&record, problem));
    reading.findings.faults.sort_by_key(|finding| finding.record.position());
    reading
}

fn fault<'a>(row: &GroupRow<'a>, column: Column, cause: Message) -> Finding<'a> {
    let place = row.record.cell(column.field()).map(Cell::place).unwrap_or_default();
    let cause = cause.with("course", &row.key.course).with("group", row.key.label);
    Finding { record: row.record.clone(), problem: Problem::new(place, cause) }
}

/// A row that names no activity has its course's, if there is only one.
fn fill_activities<'a>(rows: &mut [GroupRow<'a>]) -> Vec<Finding<'a>> {
    let mut named = HashMap::<String, Option<&str>>::new();
    for GroupKey { course, activity, .. } in rows.iter().map(|row| &row.key).filter(|key| !key.activity.is_empty()) {
        let only = named.entry(course.clone()).or_insert(Some(activity));
        *only = only.filter(|only| fold(only) == fold(activity));
    }
    let mut faults = Vec::new();
    for row in rows.iter_mut().filter(|row| row.key.activity.is_empty()) {
        match named.get(&row.key.course) {
            Some(None) => faults.push(fault(row, ACTIVITY, Message::new("allocation-no-activity"))),
            only => row.key.activity = only.copied().flatten().unwrap_or_default(),
        }
    }
    faults
}

/// Rows that differ in their seats or their reference are two groups with one name.
fn disagreements<'a>(group: &OfferedGroup<'_, 'a>, needs_seats: bool) -> Vec<Finding<'a>> {
    let (first, reference) =
        (group.0[0], group.0.iter().map(|row| &*row.reference).find(|it| !it.is_empty()).unwrap_or_default());
    if let Some(cell) = first.record.cell(SEATS.field()).filter(|_| needs_seats && group.seats().is_none()) {
        return vec![Finding {
            record: first.record.clone(),
            problem: cell.unexpected(Message::new("allocation-want-seats")),
        }];
    }
    let differs = |row: &&&GroupRow<'_>| {
        row.seats.is_some() && row.seats != group.seats() || ![reference, ""].contains(&&*row.reference)
    };
    let cause = Message::new("allocation-repeated-group").with("row", first.record.position().1);
    group.0.iter().filter(differs).map(|row| fault(row, GROUP, cause.clone())).collect()
}

/// `Lab` beside `Laboratorio` would give a student one group of each.
fn abbreviated_activities<'a>(groups: &[OfferedGroup<'_, 'a>]) -> Vec<Finding<'a>> {
    let mut named = HashMap::<&str, BTreeSet<String>>::new();
    let keys = || groups.iter().map(|group| (group.0[0], group.key())).filter(|(_, key)| key.activity.len() > 2);
    keys().for_each(|(_, key)| _ = named.entry(&key.course).or_default().insert(fold(key.activity)));
    let abbreviated = |(row, key): (&GroupRow<'a>, &GroupKey<'a>)| {
        let short = fold(key.activity);
        let is_longer = |other: &&String| {
            other.strip_prefix(&short).is_some_and(|end| !end.is_empty() && end.chars().all(char::is_alphabetic))
        };
        let other = named[&*key.course].iter().take(MAX_ACTIVITIES).find(is_longer)?;
        Some(fault(
            row,
            ACTIVITY,
            Message::new("allocation-two-spellings").with("found", key.activity).with("other", other),
        ))
    };
    keys().filter_map(abbreviated).collect()
}

/// Courses that are too large, and codes that name two of them.
fn course_faults<'a>(groups: &[OfferedGroup<'_, 'a>]) -> Vec<Finding<'a>> {
    let (mut sizes, mut owners, mut faults) =
        (HashMap::<&str, HashMap<String, usize>>::new(), HashMap::new(), Vec::new());
    for group in groups {
        let GroupKey { course, activity, .. } = group.key();
        let sizes = sizes.entry(course).or_default();
        *sizes.entry(fold(activity)).or_default() += 1;
        let codes =
            Some(cross_listed(course)).filter(|codes| !codes.is_empty()).unwrap_or_else(|| vec![course.clone()]);
        let mut others =
            codes.iter().map(|code| *owners.entry(spelling(code)).or_insert(course)).filter(|other| *other != course);
        let cause = match others.find(|other| codes.len() > 1 || !cross_listed(other).is_empty()) {
            Some(other) => Message::new("allocation-two-listings").with("other", other),
            None if sizes.values().sum::<usize>() > MAX_GROUPS_A_COURSE => {
                Message::new("allocation-many-groups").with("limit", MAX_GROUPS_A_COURSE)
            }
            None if !are_few_enough(sizes.values().copied()) => {
                Message::new("allocation-many-activities").with("limit", MAX_ACTIVITIES)
            }
            None => continue,
        };
        faults.push(fault(group.0[0], OFFERED_COURSE, cause));
    }
    faults
}

fn short<'a>(cell: Cell<'_>, text: &'a str, limit: usize) -> Result<&'a str, Problem> {
    match text.chars().nth(limit) {
        Some(_) => Err(cell.problem(Message::new("allocation-long-name").with("limit", limit))),
        None => Ok(text),
    }
}

/// The seats that `are_left` are fewer than none in a group that is over its limit.
fn read_seats(cell: Cell<'_>, are_left: bool) -> Result<u32, Problem> {
    let seats = cell.integer().ok().and_then(|seats| u32::try_from(if are_left { seats.max(0) } else { seats }).ok());
    seats.ok_or_else(|| cell.unexpected(Message::new("allocation-want-seats")))
}
