//! The classes that students already have, and the courses that they have passed.

use std::collections::{BTreeMap, HashSet};

use ventanilla_files::seats::allocation::{Catalog, Enrolment, NearMatches, meetings, read_passed, read_timetables};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Sequence;
use ventanilla_rules::seats::allocation::{MAX_ACTIVITIES, Timetable};
use ventanilla_rules::seats::round::{Class, Command};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Record;
use ventanilla_sheets::words::Message;

use super::sorter::{Sorter, naming};
use crate::AppResult;
use crate::seats::{notes, refusals};
use crate::uploads::RowKind;

pub(super) fn read_classes(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let (reading, snapshot) = (read_timetables(sorter.source), sorter.snapshot);
    let names_groups = !reading.has("course") || reading.has("group");
    let rows = sorter.take(reading, &["document", "course", "group", "meetings"], |row| &row.record);
    let (ctx, round, catalog) = (&snapshot.ctx, &snapshot.round, Catalog::of_round(&snapshot.round));

    let students = by_student(sorter, rows, |row| (&row.record, &row.document));
    let with_faults: HashSet<PersonId> = sorter.faulty_values("document").into_iter().map(PersonId::new).collect();
    sorter.preview.summary.push(Message::new("seats-timetables-counts").with("count", students.len()));
    sorter.preview.warnings.extend((!names_groups).then(|| Message::new("seats-timetables-no-groups")));
    for (person, rows) in students {
        let student = notes::student_key(ctx, &person);
        let before = round.timetable_of(student).map(|(timetable, classes)| (timetable.clone(), classes.to_vec()));
        let before = before.filter(|before| *before != Default::default());
        let keeps = sorter.preview.choices.only_adds || with_faults.contains(&person);
        let mut after = before.clone().filter(|_| keeps).unwrap_or_default();
        rows.iter().for_each(|row| add_class(&mut after, row, &catalog));

        let kind = RowKind::of(before.as_ref(), &after);
        let command = Command::SetTimetable { student, timetable: after.0, classes: after.1 };
        if let Err(refusal) = round.decide(command.clone(), ctx.app.store.now()) {
            let why = refusals::message(ctx, round, refusal)?;
            for Enrolment { record, .. } in &rows {
                sorter.fault(
                    record,
                    Problem::new(record.cell("meetings").map(|it| it.place()).unwrap_or_default(), why.clone()),
                );
            }
            continue;
        }
        for row in &rows {
            let texts = || {
                [
                    person.to_string(),
                    row.course.to_owned(),
                    row.group.to_owned(),
                    meetings::describe(&row.timetable, ctx.words),
                ]
            };
            sorter.sort(&row.record, kind, || texts().map(Into::into).into());
        }
        sorter.preview.change.commands.extend((kind != RowKind::Unchanged).then(|| (person.to_string(), command)));
    }
    Ok(())
}

/// A class may take several rows, one for each of its meetings or its activities.
fn add_class((unnamed, classes): &mut (Timetable, Vec<Class>), row: &Enrolment<'_>, catalog: &Catalog) {
    let listed = catalog.find_course(row.course).map(|course| &catalog.courses[course]);
    let (course, group) = (listed.map_or(row.course, |course| &course.code), Problem::quote(&row.group_name(catalog)));
    match classes.iter_mut().find(|class| class.course == course) {
        _ if course.is_empty() => *unnamed = unnamed.and(&row.timetable),
        Some(class) => {
            class.timetable = class.timetable.and(&row.timetable);
            let named = Vec::from_iter(class.group.split(" + "));
            let is_another = !group.is_empty() && !named.contains(&group.as_str()) && named.len() < MAX_ACTIVITIES;
            if is_another && listed.is_none_or(|course| course.activities.len() > 1) {
                class.group =
                    Vec::from_iter(named.into_iter().filter(|it| !it.is_empty()).chain([group.as_str()])).join(" + ");
            }
        }
        None => classes.push(Class { course: Problem::quote(course), group, timetable: row.timetable.clone() }),
    }
}

pub(super) fn read_courses_passed(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let (reading, snapshot) = (read_passed(sorter.source), sorter.snapshot);
    let rows = sorter.take(reading, &["document", "course"], |row| &row.record);
    let students = by_student(sorter, rows, |row| (&row.record, &row.document));
    let with_faults: HashSet<PersonId> = sorter.faulty_values("document").into_iter().map(PersonId::new).collect();
    let with_prerequisites =
        snapshot.round.courses().iter().filter(|it| !it.description.prerequisites.is_empty()).count();
    sorter
        .preview
        .summary
        .push(Message::new("seats-passed-counts").with("count", students.len()).with("courses", with_prerequisites));

    let mut failed = 0_usize;
    for (person, rows) in students {
        let before = snapshot.evidence.passed_by(notes::student_key(&snapshot.ctx, &person));
        let keeps = sorter.preview.choices.only_adds || with_faults.contains(&person);
        let mut courses = if keeps { before.to_vec() } else { Vec::new() };
        for row in rows {
            if !row.is_passed {
                failed += 1;
                continue;
            }
            let course = row.course.to_owned();
            let kind = if before.contains(&course) { RowKind::Unchanged } else { RowKind::New };
            sorter.sort(&row.record, kind, || vec![person.to_string().into(), course.clone().into()]);
            courses.extend((!courses.contains(&course)).then_some(course));
        }
        sorter.preview.change.passed.extend((courses != before).then_some((person, courses)));
    }
    sorter.preview.summary.extend((failed > 0).then(|| Message::new("seats-passed-others").with("count", failed)));
    Ok(())
}

/// Gathers rows by student. One whose document is nearly somebody's is doubtful, and other strangers are named.
fn by_student<'a, T>(
    sorter: &mut Sorter<'a>,
    rows: Vec<T>,
    parts: impl for<'r> Fn(&'r T) -> (&'r Record<'a>, &'r str),
) -> BTreeMap<PersonId, Vec<T>> {
    let evidence = &sorter.snapshot.evidence;
    let known: HashSet<&PersonId> =
        evidence.members.keys().chain(evidence.applicants.values().map(|it| &it.document)).collect();
    let near = NearMatches::among(known.iter().map(|person| person.as_str()));
    let mut students = BTreeMap::<PersonId, Vec<T>>::new();
    for row in rows {
        let (record, document) = parts(&row);
        let person =
            evidence.member(document).map_or_else(|| PersonId::new(document), |member| member.document.clone());
        if let Some((other, cell)) =
            (!known.contains(&person)).then(|| near.of(document)).flatten().zip(record.cell("document"))
        {
            let cause = Message::new("seats-upload-near-match").with("document", document).with("other", other);
            if !sorter.admits_despite(record, cell.problem(cause)) {
                continue;
            }
        }
        students.entry(person).or_default().push(row);
    }
    let strangers: Vec<String> = students.keys().filter(|it| !known.contains(it)).map(PersonId::to_string).collect();
    sorter.preview.warnings.extend(naming("seats-upload-strangers", &strangers));
    students
}
