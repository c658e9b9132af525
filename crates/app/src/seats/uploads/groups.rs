//! The groups on offer. What a file leaves blank, or has no column for, stays as the round has it.

use std::collections::{BTreeSet, HashMap, HashSet};

use ventanilla_files::seats::allocation::{Catalog, GroupKey, GroupRow, OfferedGroup, meetings, read_groups_of_round};
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::names::short_group_name;
use ventanilla_rules::seats::round::{Command, Course, Description, GroupId, GroupPlan, Round};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::FilePreview;
use super::change::rehearse;
use super::sorter::{Sorter, naming};
use crate::edits::Version;
use crate::seats::refusals;
use crate::seats::setup::courses::{fill_activities, with_dates_of};
use crate::uploads::RowKind;
use crate::{AppResult, check};

/// A group of the file, and how it would be.
struct Planned<'r, 'a> {
    offered: &'r OfferedGroup<'r, 'a>,
    id: Option<GroupId>,
    plan: GroupPlan,
}

pub(super) fn read(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let (reading, snapshot) = (read_groups_of_round(sorter.source), sorter.snapshot);
    let (has_seats, has_meetings) = (reading.has("seats"), reading.rows.iter().any(|row| row.timetable.is_some()));
    let rows = sorter.take(reading, &["course", "title", "group", "seats", "meetings", "teacher"], |row| &row.record);
    let rows = whole_groups(sorter, rows);
    let offered = OfferedGroup::all(&rows);
    let catalog = Catalog::of_groups(&offered);
    let with_faults: HashSet<String> = sorter.faulty_records().map(|record| GroupKey::of(record).course).collect();
    let (round, known_courses) = (&snapshot.round, Catalog::of_round(&snapshot.round));
    let (mut copy, mut totals, mut replaced) = (Round::clone(round), Totals::default(), Vec::new());

    for (index, listed) in catalog.courses.iter().enumerate() {
        // A spreadsheet may have dropped the code's leading zeros, and another export may space it otherwise.
        let alike =
            known_courses.find_course(&listed.code).and_then(|at| round.course(&known_courses.courses[at].code));
        let known =
            round.course(&listed.code).or(alike.filter(|it| PersonId::bare(&it.code) == PersonId::bare(&listed.code)));
        replaced.extend(known.map(|course| {
            let group = |id: &GroupId| (&round.groups()[*id].plan, snapshot.teachers.get(&(*id as i64)));
            (&course.title, &course.description, Vec::from_iter(course.groups.iter().map(group)))
        }));
        let planned = plan(round, known, listed.groups.iter().map(|at| &offered[*at]));
        let mut groups: Vec<GroupPlan> = planned.iter().map(|it| it.plan.clone()).collect();
        let left_out =
            known.iter().flat_map(|course| &course.groups).filter(|id| planned.iter().all(|it| it.id != Some(**id)));
        let left_out: Vec<_> = left_out.copied().filter(|id| !round.groups()[*id].plan.name.is_empty()).collect();
        let course = known.map_or(&listed.code, |course| &course.code).clone();
        if sorter.preview.choices.only_adds || with_faults.contains(&listed.code) {
            groups.extend(left_out.iter().map(|id| round.groups()[*id].plan.clone()));
        } else {
            totals.removed.extend(left_out.iter().map(|id| format!("{course} ({})", round.group_label(*id))));
        }

        let title = listed.name.clone().or_else(|| known.map(|course| course.title.clone())).unwrap_or_default();
        let description = describe(known, &planned, &listed.prerequisites);
        let is_same_course = known.is_some_and(|it| it.listed && it.title == title && it.description == description);
        let has_activities = fill_activities(&mut groups);
        let set = Command::SetCourse { course: course.clone(), title: title.clone(), groups };
        let why = match has_activities.then(|| rehearse(&snapshot.ctx, &mut copy, set.clone())) {
            None => Some(Message::new("seats-upload-activity").with("course", &course)),
            Some(outcome) => {
                outcome.err().map(|refusal| refusals::message(&snapshot.ctx, &copy, refusal)).transpose()?
            }
        };
        if let Some(why) = why {
            planned.iter().flat_map(|it| &it.offered.0).for_each(|row| fault(sorter, row, "seats", why.clone()));
            continue;
        }
        let commands = [set, Command::DescribeCourse { course: course.clone(), description }];
        sorter.preview.change.commands.extend(commands.map(|command| (course.clone(), command)));
        totals.courses += 1;
        totals.with_activities += usize::from(listed.activities.len() > 1);
        if let Ok(understood) = catalog.prerequisites(index)
            && !listed.prerequisites.is_empty()
        {
            sorter.preview.prerequisites.insert(listed.prerequisites.clone(), understood.describe(snapshot.ctx.words));
        }
        for group in planned {
            totals.add(&group);
            let label = if listed.activities.len() > 1 { group.plan.label() } else { group.plan.name.clone() };
            sort(sorter, group, [&course, &title, &label], is_same_course);
        }
    }
    sorter.preview.replaced = Version::of(&replaced).to_string();
    totals.report(sorter, has_seats, has_meetings);
    Ok(())
}

fn fault<'a>(sorter: &mut Sorter<'a>, row: &GroupRow<'a>, field: &str, why: Message) {
    let place = row.record.cell(field).or(row.record.cell("course")).map(|cell| cell.place());
    sorter.fault(&row.record, Problem::new(place.unwrap_or_default(), why));
}

/// The rows that can be used. A group that lacks one of its meetings would hide a clash, and a course that lacks one of
/// its activities would give half a seat, so their other rows wait too.
fn whole_groups<'a>(sorter: &mut Sorter<'a>, mut rows: Vec<GroupRow<'a>>) -> Vec<GroupRow<'a>> {
    for row in
        rows.iter().filter(|row| !row.teacher_email.is_empty() && check::email(row.teacher_email.text()).is_err())
    {
        sorter.admits_despite(&row.record, row.teacher_email.unexpected(Message::new("seats-want-email")));
    }
    // Prerequisites that only a person can judge are kept, and make each request wait for the office.
    let catalog = Catalog::of_groups(&OfferedGroup::all(&rows));
    let unreadable = BTreeSet::from_iter(GroupRow::unreadable_prerequisites(&rows, &catalog).map(|(row, why)| {
        sorter.preview.prerequisites.entry(row.prerequisites.text().to_owned()).or_insert_with(|| {
            sorter.snapshot.ctx.t("seats-not-understood").with("why", why.cause().clone()).to_string()
        });
        row.key.course.clone()
    }));
    sorter.preview.warnings.extend(naming("seats-groups-unreadable", &Vec::from_iter(unreadable)));

    let faulty: HashMap<_, _> =
        sorter.faulty_records().map(|record| (GroupKey::of(record), record.position().1)).collect();
    let groups: HashMap<_, _> =
        faulty.iter().map(|(key, row)| ((&key.course, key.label, fold(key.activity)), *row)).collect();
    let row_of = |key: &GroupKey<'_>| {
        [fold(key.activity), String::new()]
            .into_iter()
            .find_map(|it| groups.get(&(&key.course, key.label, it)).copied())
    };
    let sound =
        rows.iter().filter(|row| row_of(&row.key).is_none()).map(|row| (&row.key.course, fold(row.key.activity)));
    let sound: HashSet<_> = sound.collect();
    let is_lost = |key: &GroupKey<'_>| !key.activity.is_empty() && !sound.contains(&(&key.course, fold(key.activity)));
    let courses: HashMap<_, _> =
        faulty.iter().filter(|(key, _)| is_lost(key)).map(|(key, row)| (&key.course, *row)).collect();
    for row in &rows {
        if let Some(other) =
            row_of(&row.key).or(courses.get(&row.key.course).copied()).filter(|_| !sorter.is_faulty(&row.record))
        {
            fault(sorter, row, "group", Message::new("seats-upload-waits").with("row", other.to_string()));
        }
    }
    rows.retain(|row| !sorter.is_faulty(&row.record));
    rows
}

/// A teacher's answer stands against a file's seats. A new group with none has 0 until somebody says otherwise.
fn plan<'r, 'a>(
    round: &Round,
    known: Option<&Course>,
    offered: impl Iterator<Item = &'r OfferedGroup<'r, 'a>>,
) -> Vec<Planned<'r, 'a>> {
    let named = |group: &'r OfferedGroup<'r, 'a>| {
        let (name, activity) = (short_group_name(group.key().label).to_owned(), group.key().activity.to_owned());
        (group, GroupPlan { name, activity, ..GroupPlan::default() })
    };
    let (offered, plans): (Vec<_>, Vec<_>) = offered.map(named).unzip();
    let ids: HashMap<_, _> = known.iter().flat_map(|course| round.groups_meant(course, &plans)).enumerate().collect();
    let fill = |(at, (offered, mut plan)): (usize, (&'r OfferedGroup<'r, 'a>, GroupPlan))| {
        let id = ids.get(&at).copied().flatten();
        let old = id.map(|id| &round.groups()[id]);
        let is_current = id.zip(known).is_some_and(|(id, course)| course.groups.contains(&id));
        plan.seats = match old {
            Some(old) if is_current && (old.answer.is_some() || offered.seats().is_none()) => old.plan.seats,
            _ => old.and_then(|old| old.answer).or(offered.seats()).or(Some(0)),
        };
        let old = old.map(|old| old.plan.clone()).unwrap_or_default();
        plan.timetable = offered.timetable().map(|new| with_dates_of(&new, &old.timetable)).unwrap_or(old.timetable);
        if plan.activity.is_empty() {
            plan.activity = old.activity;
        }
        Planned { offered, id, plan }
    };
    offered.into_iter().zip(plans).enumerate().map(fill).collect()
}

fn describe(known: Option<&Course>, planned: &[Planned<'_, '_>], prerequisites: &str) -> Description {
    let mut description = known.map(|course| course.description.clone()).unwrap_or_default();
    let rows = || planned.iter().flat_map(|it| &it.offered.0);
    if let Some(row) = rows().find(|row| !row.department.is_empty()) {
        row.department.clone_into(&mut description.department);
    }
    if rows().any(|row| !row.prerequisites.is_empty()) && description.prerequisites.join(", ") != prerequisites {
        description.prerequisites = Vec::from_iter((!prerequisites.is_empty()).then(|| prerequisites.to_owned()));
    }
    description
}

/// Counts a group's rows, and notes its teacher if they are new.
fn sort<'a>(
    sorter: &mut Sorter<'a>,
    Planned { offered, id, plan }: Planned<'_, 'a>,
    names: [&String; 3],
    is_same_course: bool,
) {
    let snapshot = sorter.snapshot;
    let old = id.and_then(|id| snapshot.teachers.get(&(id as i64))).cloned().unwrap_or_default();
    let name = Some(offered.text(|row| row.teacher)).filter(|name| !name.is_empty()).unwrap_or(&old.name).to_owned();
    let teacher =
        old.replaced_by(name, check::email(offered.text(|row| row.teacher_email.text())).unwrap_or(old.email.clone()));
    let before = id.map(|id| (snapshot.round.groups()[id].plan.clone(), old.clone(), true));
    let kind = RowKind::of(before.as_ref(), &(plan.clone(), teacher.clone(), is_same_course));
    for row in &offered.0 {
        sorter.sort(&row.record, kind, || {
            let shown = row.timetable.as_ref().filter(|_| offered.0.len() > 1).unwrap_or(&plan.timetable);
            let rest =
                [plan.seats.into(), meetings::describe(shown, snapshot.ctx.words).into(), teacher.name.clone().into()];
            names.map(|name| name.clone().into()).into_iter().chain(rest).collect()
        });
    }
    sorter.preview.change.teachers.extend((teacher != old).then(|| (names[0].clone(), plan.label(), teacher)));
}

#[derive(Default)]
struct Totals {
    courses: usize,
    with_activities: usize,
    groups: usize,
    seats: u64,
    /// Groups whose teachers' answers stand against the file.
    answered: usize,
    removed: Vec<String>,
}

impl Totals {
    fn add(&mut self, Planned { offered, plan, .. }: &Planned<'_, '_>) {
        self.groups += 1;
        self.seats += u64::from(plan.seats.unwrap_or(0));
        self.answered += usize::from(offered.seats().is_some() && offered.seats() != plan.seats);
    }

    fn report(self, sorter: &mut Sorter<'_>, has_seats: bool, has_meetings: bool) {
        let counts = Message::new("seats-groups-counts").with("courses", self.courses).with("groups", self.groups);
        let FilePreview { summary, warnings, .. } = &mut sorter.preview;
        summary.extend([counts.with("seats", self.seats), Message::new("seats-groups-effect")]);
        summary.extend(
            (self.with_activities > 0)
                .then(|| Message::new("seats-groups-activities").with("count", self.with_activities)),
        );
        summary.extend((!has_meetings).then(|| Message::new("seats-groups-no-meetings")));
        warnings.extend((!has_seats).then(|| Message::new("seats-groups-no-seats")));
        warnings
            .extend((self.answered > 0).then(|| Message::new("seats-groups-answered").with("count", self.answered)));
        warnings.extend(naming("seats-groups-removed", &self.removed));
    }
}
