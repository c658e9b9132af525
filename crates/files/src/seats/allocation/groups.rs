//! The groups table, row by row.

use std::collections::HashMap;

use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column, Record};
use ventanilla_sheets::words::Message;

use super::columns::{COURSE, DAYS, ENDS, GROUP, MEETINGS, STARTS};
use super::dates::TermDates;
use super::{Reading, Source, meetings};

const MAX_GROUPS_A_COURSE: usize = 500;
const MAX_NAME_CHARS: usize = 120;
const MAX_PREREQUISITES_CHARS: usize = 500;

/// The seats that were authorised win over those that a course has in all.
const SEATS: Column = Column::required(&["seats", "cupos", "cupo", "plazas", "vacantes"])
    .preferring(&[
        "extra seats",
        "sobrecupos autorizados",
        "sobrecupos aprobados",
        "sobrecupos",
        "cupos extra",
        "cupos adicionales",
    ])
    .or_else(&["*sobrecupos", "*sobrecupo", "*extra seats", "*cupos", "*seats"]);

const fn columns(seats: Column, meetings: Column) -> [Column; 12] {
    [
        COURSE,
        GROUP,
        seats,
        meetings,
        DAYS,
        STARTS,
        ENDS,
        Column::optional(&["name", "nombre", "course name", "nombre del curso", "nombre de la asignatura"])
            .preferring(&[
                "nombre asignatura",
                "nombre de asignatura",
                "nombre materia",
                "nombre de la materia",
                "nombre curso",
            ])
            .or_else(&["asignatura", "materia", "title"]),
        Column::extra(&["department", "departamento", "uab", "unidad académica", "unidad académica básica", "escuela"]),
        Column::extra(&[
            "prerequisites",
            "prerrequisitos",
            "prerequisitos",
            "prerrequisito",
            "prerequisite",
            "requisitos",
        ]),
        Column::extra(&[
            "teacher",
            "docente",
            "profesor",
            "profesora",
            "professor",
            "instructor",
            "nombre del docente",
            "nombre del profesor",
        ]),
        Column::extra(&[
            "teacher email",
            "correo del docente",
            "correo docente",
            "correo del profesor",
            "correo profesor",
        ])
        .or_else(&["*correo", "*email"]),
    ]
}

const COLUMNS: [Column; 12] = columns(SEATS, MEETINGS);
const COLUMNS_OF_ROUND: [Column; 12] = columns(SEATS.or_absent(), MEETINGS.or_absent());

pub struct GroupRow<'a> {
    pub record: Record<'a>,
    pub course: &'a str,
    pub label: &'a str,
    pub seats: Option<u32>,
    /// `None` where its cell is empty.
    pub timetable: Option<Timetable>,
    /// These may be empty.
    pub name: &'a str,
    pub department: &'a str,
    pub prerequisites: &'a str,
    pub teacher: &'a str,
    pub teacher_email: Cell<'a>,
}

/// Every row gives its seats.
pub fn read_groups(source: Source<'_>) -> Reading<'_, GroupRow<'_>> {
    read(source, &COLUMNS, true)
}

/// A round on the server may have its seats and meetings already, or wait for its teachers to give the seats.
pub fn read_groups_of_round(source: Source<'_>) -> Reading<'_, GroupRow<'_>> {
    read(source, &COLUMNS_OF_ROUND, false)
}

/// Each of the courses that must be passed, from a cell that lists them.
pub fn split_prerequisites(text: &str) -> impl Iterator<Item = &str> {
    let is_none = |part: &str| {
        ["", "n a", "none", "no", "ninguno", "ninguna", "no tiene", "no aplica"]
            .contains(&&*ventanilla_sheets::written::fold(part))
    };
    text.split([',', ';', '\n']).map(str::trim).filter(move |part| !is_none(part))
}

fn read<'a>(source: Source<'a>, columns: &'static [Column; 12], needs_seats: bool) -> Reading<'a, GroupRow<'a>> {
    let mut order = TermDates::default();
    Reading::<()>::open(source, columns).read(|_, [_, _, _, _, _, starts, ends, _, _, _, _, _], _| {
        order.learn([starts, ends]);
        None
    });

    let mut labels = HashMap::<&str, Vec<&str>>::new();
    Reading::open(source, columns).read(|record, cells, findings| {
        let [course, group, seats, times, days, starts, ends, name, department, prerequisites, teacher, teacher_email] =
            cells;
        let mut text =
            |cell: Cell<'a>, limit| findings.note(&record, cell.free_text().and_then(|text| short(cell, text, limit)));
        let [name, department, teacher] = [name, department, teacher].map(|cell| text(cell, MAX_NAME_CHARS));
        let prerequisites = text(prerequisites, MAX_PREREQUISITES_CHARS);
        let [code, label] = [course, group]
            .map(|cell| findings.note(&record, cell.id().and_then(|id| short(cell, id, MAX_NAME_CHARS))));
        let seats = findings.note(&record, (needs_seats || !seats.is_empty()).then(|| read_seats(seats)).transpose());
        let timetable = findings.note(&record, meetings::read(days, times));
        let dates = findings.note(&record, order.read([starts, ends]));

        let (course, label) = (code?, label?);
        findings.note(
            &record,
            add_label(labels.entry(course).or_default(), course, label).map_err(|why| group.problem(why)),
        )?;
        let timetable = Some(timetable?.during(dates?)).filter(|_| !times.is_empty());
        let (seats, name, department, prerequisites, teacher) = (seats?, name?, department?, prerequisites?, teacher?);
        Some(GroupRow {
            record,
            course,
            label,
            seats,
            timetable,
            name,
            department,
            prerequisites,
            teacher,
            teacher_email,
        })
    })
}

fn add_label<'a>(labels: &mut Vec<&'a str>, course: &str, label: &'a str) -> Result<(), Message> {
    if labels.contains(&label) {
        return Err(Message::new("allocation-repeated-group").with("course", course).with("group", label));
    }
    if labels.len() == MAX_GROUPS_A_COURSE {
        return Err(Message::new("allocation-many-groups").with("course", course).with("limit", labels.len()));
    }
    labels.push(label);
    Ok(())
}

fn short<'a>(cell: Cell<'_>, text: &'a str, limit: usize) -> Result<&'a str, Problem> {
    match text.chars().nth(limit) {
        Some(_) => Err(cell.problem(Message::new("allocation-long-name").with("limit", limit))),
        None => Ok(text),
    }
}

fn read_seats(cell: Cell<'_>) -> Result<u32, Problem> {
    let seats = cell.integer().ok().and_then(|seats| u32::try_from(seats).ok());
    seats.ok_or_else(|| cell.unexpected(Message::new("allocation-want-seats")))
}
