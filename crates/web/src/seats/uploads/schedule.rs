//! The groups on offer, and the timetables that students already have.

use std::collections::BTreeMap;

use ventanilla_files::seats::allocation::{Catalog, Course, meetings, read_timetables};
use ventanilla_files::seats::fields::document_key;
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::allocation::{Meeting, Timetable};
use ventanilla_rules::seats::round::{Command, GroupPlan, Round};
use ventanilla_store::Origin;

use super::{Change, Prepared, SAMPLE, Source};
use crate::http::{Trouble, Visit};
use crate::seats::listing::titled;
use crate::seats::{clerk, courses, notes, refusals};

pub(super) fn read_groups(source: &Source) -> Result<Prepared, Trouble> {
    let catalog = Catalog::read(&source.file.table()?)?;
    let plan = |&group: &usize| GroupPlan {
        name: catalog.labels[group].clone(),
        seats: Some(catalog.groups[group].seats),
        timetable: catalog.groups[group].timetable.clone(),
    };
    let set = |course: &Course| {
        let (title, groups) = (course.name.clone().unwrap_or_default(), course.groups.iter().map(plan).collect());
        (course.code.clone(), Command::SetCourse { course: course.code.clone(), title, groups })
    };
    let commands: Vec<_> = catalog.courses.iter().map(set).collect();
    rehearse(&source.visit, &source.round, &commands)?;

    let row = |group: usize| {
        let (course, GroupPlan { name, seats, timetable }) = (catalog.course_of(group), plan(&group));
        let meetings = meetings::describe(&timetable, source.visit.words);
        vec![course.code.clone().into(), course.name.clone().into(), name.into(), seats.into(), meetings.into()]
    };
    let rows = (0..catalog.groups.len()).take(SAMPLE).map(row).collect();
    let counts = Message::new("seats-groups-counts")
        .with("courses", catalog.courses.len())
        .with("groups", catalog.groups.len())
        .with("seats", catalog.groups.iter().map(|group| u64::from(group.seats)).sum::<u64>());
    Ok(Prepared {
        summary: vec![counts, Message::new("seats-groups-effect")],
        sample: titled(&source.visit, &["course", "title", "group", "seats", "meetings"], rows),
        change: Change::Schedule(commands),
    })
}

pub(super) fn read_students(source: &Source) -> Result<Prepared, Trouble> {
    let mut busy = BTreeMap::<String, Vec<Meeting>>::new();
    for enrolment in read_timetables(&source.file.table()?)? {
        busy.entry(document_key(enrolment.document).into_owned()).or_default().extend(enrolment.timetable.meetings());
    }
    let timetables = || busy.iter().map(|(document, meetings)| (document.clone(), Timetable::from(meetings.clone())));
    let set = |(document, timetable): (String, Timetable)| {
        let student = notes::student_key(&source.visit, &document);
        (document, Command::SetTimetable { student, timetable })
    };
    let commands: Vec<_> = timetables().map(set).collect();
    rehearse(&source.visit, &source.round, &commands)?;

    let row = |(document, timetable): (String, Timetable)| {
        vec![document.into(), meetings::describe(&timetable, source.visit.words).into()]
    };
    Ok(Prepared {
        summary: vec![Message::new("seats-timetables-counts").with("count", busy.len())],
        sample: titled(&source.visit, &["document", "meetings"], timetables().take(SAMPLE).map(row).collect()),
        change: Change::Schedule(commands),
    })
}

pub(super) async fn apply(visit: &Visit, origin: Origin, commands: Vec<(String, Command)>) -> Result<(), Trouble> {
    clerk::write(visit, origin, move |clerk| {
        rehearse(clerk.visit, clerk.round(), &commands)?;
        if commands.iter().any(|(_, command)| matches!(command, Command::SetCourse { .. })) {
            courses::take_listed_only(clerk)?;
        }
        commands.into_iter().try_for_each(|(_, command)| clerk.run(command).map(drop))
    })
    .await
}

/// Runs the commands on a copy, so that a file is applied whole or not at all. None of them depends on the time.
fn rehearse(visit: &Visit, round: &Round, commands: &[(String, Command)]) -> Result<(), Trouble> {
    let (mut copy, now) = (round.clone(), Moment::default());
    for (subject, command) in commands {
        let events = copy.decide(command.clone(), now).map_err(|refusal| {
            let why = refusals::message(visit, &copy, refusal);
            Trouble::conflict(Message::new("seats-upload-refused").with("subject", subject).with("why", why))
        })?;
        events.iter().for_each(|event| copy.apply(event, now));
    }
    Ok(())
}
