//! The groups on offer, and the timetables that students already have.

use std::collections::BTreeMap;

use ventanilla_files::seats::allocation::{Catalog, Course, meetings, read_timetables};
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::allocation::{Meeting, Timetable};
use ventanilla_rules::seats::round::{Command, GroupPlan, Round};
use ventanilla_store::WriteContext;

use super::{Change, Prepared, SAMPLE, Source};
use crate::seats::listing::titled;
use crate::seats::{courses, notes, refusals, writer};
use crate::{AppError, AppResult, Context};

pub(super) fn read_groups(source: &Source) -> AppResult<Prepared> {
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
    rehearse(&source.ctx, &source.round, &commands)?;

    let row = |group: usize| {
        let (course, GroupPlan { name, seats, timetable }) = (catalog.course_of(group), plan(&group));
        let meetings = meetings::describe(&timetable, source.ctx.words);
        vec![course.code.clone().into(), course.name.clone().into(), name.into(), seats.into(), meetings.into()]
    };
    let rows = (0..catalog.groups.len()).take(SAMPLE).map(row).collect();
    let counts = Message::new("seats-groups-counts")
        .with("courses", catalog.courses.len())
        .with("groups", catalog.groups.len())
        .with("seats", catalog.groups.iter().map(|group| u64::from(group.seats)).sum::<u64>());
    Ok(Prepared {
        summary: vec![counts, Message::new("seats-groups-effect")],
        sample: titled(&source.ctx, &["course", "title", "group", "seats", "meetings"], rows),
        change: Change::Schedule(commands),
    })
}

pub(super) fn read_students(source: &Source) -> AppResult<Prepared> {
    let mut busy = BTreeMap::<PersonId, Vec<Meeting>>::new();
    for enrolment in read_timetables(&source.file.table()?)? {
        busy.entry(PersonId::new(enrolment.document)).or_default().extend(enrolment.timetable.meetings());
    }
    let timetables = || busy.iter().map(|(document, meetings)| (document.clone(), Timetable::from(meetings.clone())));
    let set = |(document, timetable): (PersonId, Timetable)| {
        let student = notes::student_key(&source.ctx, &document);
        (document.to_string(), Command::SetTimetable { student, timetable })
    };
    let commands: Vec<_> = timetables().map(set).collect();
    rehearse(&source.ctx, &source.round, &commands)?;

    let row = |(document, timetable): (PersonId, Timetable)| {
        vec![document.to_string().into(), meetings::describe(&timetable, source.ctx.words).into()]
    };
    Ok(Prepared {
        summary: vec![Message::new("seats-timetables-counts").with("count", busy.len())],
        sample: titled(&source.ctx, &["document", "meetings"], timetables().take(SAMPLE).map(row).collect()),
        change: Change::Schedule(commands),
    })
}

pub(super) async fn apply(ctx: &Context, write_ctx: WriteContext, commands: Vec<(String, Command)>) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        rehearse(writer.ctx, writer.round(), &commands)?;
        if commands.iter().any(|(_, command)| matches!(command, Command::SetCourse { .. })) {
            courses::take_listed_only(writer)?;
        }
        commands.into_iter().try_for_each(|(_, command)| writer.run(command).map(drop))
    })
    .await
}

/// Runs the commands on a copy, so that a file is applied whole or not at all. None of them depends on the time.
fn rehearse(ctx: &Context, round: &Round, commands: &[(String, Command)]) -> AppResult<()> {
    let (mut copy, now) = (round.clone(), Moment::default());
    for (subject, command) in commands {
        match copy.decide(command.clone(), now) {
            Ok(events) => events.iter().for_each(|event| copy.apply(event, now)),
            Err(refusal) => {
                let why = refusals::message(ctx, &copy, refusal)?;
                return Err(AppError::conflict(
                    Message::new("seats-upload-refused").with("subject", subject).with("why", why),
                ));
            }
        }
    }
    Ok(())
}
