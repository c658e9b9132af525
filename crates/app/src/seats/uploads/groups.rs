//! The groups on offer. What a file leaves blank, or has no column for, stays as the round has it.

use std::collections::HashMap;

use ventanilla_files::seats::allocation::{Catalog, GroupRow, meetings, read_groups_of_round};
use ventanilla_rules::seats::allocation::Dates;
use ventanilla_rules::seats::names::short_group_name;
use ventanilla_rules::seats::round::{Command, Course, Description, GroupId, GroupPlan, Round};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

use super::change::rehearse;
use super::sorter::Sorter;
use crate::edits::Version;
use crate::seats::refusals;
use crate::uploads::RowKind;
use crate::{AppResult, check};

/// A row, and the group as it would be.
struct Planned<'r, 'a> {
    row: &'r GroupRow<'a>,
    id: Option<GroupId>,
    plan: GroupPlan,
}

pub(super) fn read(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let (reading, snapshot) = (read_groups_of_round(sorter.source), sorter.snapshot);
    let has_seats = reading.has("seats");
    let mut rows =
        sorter.take(reading, &["course", "title", "group", "seats", "meetings", "teacher"], |row| &row.record);
    rows.retain(|row| {
        let is_sound = row.teacher_email.is_empty() || check::email(row.teacher_email.text()).is_ok();
        is_sound || sorter.admits_despite(&row.record, row.teacher_email.unexpected(Message::new("seats-want-email")))
    });
    let (catalog, with_faults) = (Catalog::of_rows(&rows), sorter.faulty_values("course"));
    let (round, known_courses) = (&snapshot.round, Catalog::of_round(&snapshot.round));
    let (mut copy, mut totals, mut replaced) = (Round::clone(round), Totals::default(), Vec::new());

    for listed in &catalog.courses {
        // A spreadsheet may have dropped the code's leading zeros.
        let alike =
            known_courses.find_course(&listed.code).and_then(|at| round.course(&known_courses.courses[at].code));
        let known = round
            .course(&listed.code)
            .or(alike.filter(|it| it.code.trim_start_matches('0') == listed.code.trim_start_matches('0')));
        replaced.extend(known.map(|course| {
            let group = |id: &GroupId| (&round.groups()[*id].plan, snapshot.teachers.get(&(*id as i64)));
            (&course.title, &course.description, Vec::from_iter(course.groups.iter().map(group)))
        }));
        let planned = plan(round, known, listed.groups.iter().map(|at| &rows[*at]));
        let mut groups: Vec<GroupPlan> = planned.iter().map(|it| it.plan.clone()).collect();
        let left_out =
            known.iter().flat_map(|course| &course.groups).filter(|id| planned.iter().all(|it| it.id != Some(**id)));
        let left_out: Vec<_> =
            left_out.map(|id| round.groups()[*id].plan.clone()).filter(|it| !it.name.is_empty()).collect();

        let course = known.map_or(&listed.code, |course| &course.code).clone();
        if sorter.preview.choices.only_adds || with_faults.contains(&listed.code.as_str()) {
            groups.extend(left_out);
        } else {
            totals.removed.extend(left_out.iter().map(|plan| format!("{course} ({})", plan.name)));
        }
        let title = listed.name.clone().or_else(|| known.map(|course| course.title.clone())).unwrap_or_default();
        let description = describe(known, &planned, &listed.prerequisites);
        let is_same_course = known.is_some_and(|it| it.listed && it.title == title && it.description == description);
        let set = Command::SetCourse { course: course.clone(), title: title.clone(), groups };
        if let Err(refusal) = rehearse(&snapshot.ctx, &mut copy, set.clone()) {
            let why = refusals::message(&snapshot.ctx, &copy, refusal)?;
            for Planned { row, .. } in &planned {
                let place = row.record.cell("seats").or(row.record.cell("course")).map(|cell| cell.place());
                sorter.fault(&row.record, Problem::new(place.unwrap_or_default(), why.clone()));
            }
            continue;
        }
        let commands = [set, Command::DescribeCourse { course: course.clone(), description }];
        sorter.preview.change.commands.extend(commands.map(|command| (course.clone(), command)));
        totals.courses += 1;

        for Planned { row, id, plan } in planned {
            let old = id.and_then(|id| snapshot.teachers.get(&(id as i64))).cloned().unwrap_or_default();
            let name = if row.teacher.is_empty() { &old.name } else { row.teacher }.to_owned();
            let teacher = old.replaced_by(name, check::email(row.teacher_email.text()).unwrap_or(old.email.clone()));
            let before = id.map(|id| (round.groups()[id].plan.clone(), old.clone(), true));
            let kind = RowKind::of(before.as_ref(), &(plan.clone(), teacher.clone(), is_same_course));
            sorter.sort(&row.record, kind, || {
                let times = meetings::describe(&plan.timetable, snapshot.ctx.words);
                vec![
                    course.clone().into(),
                    title.clone().into(),
                    plan.name.clone().into(),
                    plan.seats.into(),
                    times.into(),
                    teacher.name.clone().into(),
                ]
            });
            totals.groups += 1;
            totals.seats += u64::from(plan.seats.unwrap_or(0));
            totals.answered += usize::from(row.seats.is_some() && row.seats != plan.seats);
            sorter.preview.change.teachers.extend((teacher != old).then(|| (course.clone(), plan.name, teacher)));
        }
    }
    sorter.preview.replaced = Version::of(&replaced).to_string();
    totals.report(sorter, has_seats);
    Ok(())
}

/// A teacher's answer stands against a file's seats. A new group with none has 0 until somebody says otherwise.
fn plan<'r, 'a>(
    round: &Round,
    known: Option<&Course>,
    rows: impl Iterator<Item = &'r GroupRow<'a>>,
) -> Vec<Planned<'r, 'a>> {
    let named = |row: &'r GroupRow<'a>| {
        (row, GroupPlan { name: short_group_name(row.label).to_owned(), ..GroupPlan::default() })
    };
    let (rows, plans): (Vec<_>, Vec<_>) = rows.map(named).unzip();
    let ids: HashMap<_, _> = known.iter().flat_map(|course| round.groups_meant(course, &plans)).enumerate().collect();
    let fill = |(at, (row, plan)): (usize, (&'r GroupRow<'a>, GroupPlan))| {
        let id = ids.get(&at).copied().flatten();
        let old = id.map(|id| &round.groups()[id]);
        let is_current = id.zip(known).is_some_and(|(id, course)| course.groups.contains(&id));
        let seats = match old {
            Some(old) if is_current && (old.answer.is_some() || row.seats.is_none()) => old.plan.seats,
            _ => old.and_then(|old| old.answer).or(row.seats).or(Some(0)),
        };
        let old_timetable = old.map(|old| old.plan.timetable.clone()).unwrap_or_default();
        let timetable = match &row.timetable {
            Some(new) if new.dates() == Dates::ALWAYS => new.during(old_timetable.dates()),
            Some(new) => new.clone(),
            None => old_timetable,
        };
        Planned { row, id, plan: GroupPlan { seats, timetable, ..plan } }
    };
    rows.into_iter().zip(plans).enumerate().map(fill).collect()
}

fn describe(known: Option<&Course>, planned: &[Planned<'_, '_>], prerequisites: &[String]) -> Description {
    let mut description = known.map(|course| course.description.clone()).unwrap_or_default();
    if let Some(row) = planned.iter().map(|it| it.row).find(|row| !row.department.is_empty()) {
        row.department.clone_into(&mut description.department);
    }
    if planned.iter().any(|it| !it.row.prerequisites.is_empty()) {
        description.prerequisites = prerequisites.to_vec();
    }
    description
}

#[derive(Default)]
struct Totals {
    courses: usize,
    groups: usize,
    seats: u64,
    /// Groups whose teachers' answers stand against the file.
    answered: usize,
    removed: Vec<String>,
}

impl Totals {
    fn report(self, sorter: &mut Sorter<'_>, has_seats: bool) {
        let counts = Message::new("seats-groups-counts").with("courses", self.courses).with("groups", self.groups);
        sorter.preview.summary.extend([counts.with("seats", self.seats), Message::new("seats-groups-effect")]);
        let warnings = &mut sorter.preview.warnings;
        warnings.extend((!has_seats).then(|| Message::new("seats-groups-no-seats")));
        warnings
            .extend((self.answered > 0).then(|| Message::new("seats-groups-answered").with("count", self.answered)));
        warnings.extend(super::sorter::naming("seats-groups-removed", &self.removed));
    }
}
