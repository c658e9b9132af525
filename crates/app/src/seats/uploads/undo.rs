//! Undoing a round's last import, while nothing rests on it.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::allocation::Timetable;
use ventanilla_rules::seats::round::{
    Class, Command, Course, Description, Event, Figures, GroupPlan, Lack, Request, RequestId, Settings, StudentKey,
};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members;
use ventanilla_store::people::members::Member;
use ventanilla_store::{WriteContext, details};

use super::Topic;
use super::change::{RoundChange, rehearse};
use super::members::{remove_roster, store_roster};
use super::snapshot::Snapshot;
use crate::seats::documents::Document;
use crate::seats::notes::{self, Applicant, RosterFacts};
use crate::seats::profile::RoundProfile;
use crate::seats::setup::teachers::Teacher;
use crate::seats::writer::{COMMANDS_A_WRITE, RoundWriter};
use crate::seats::{screening, writer};
use crate::{AppError, AppResult, Context};

/// After more events than these, something is taken to rest on it.
const MAX_LATER_EVENTS: i64 = 2_000;

/// Kept in the round's profile. Its steps are kept beside the ledger, each under the person that it is about.
#[derive(Clone, Serialize, Deserialize)]
pub struct LastImport {
    pub topic: Topic,
    pub file: String,
    pub at: Moment,
    /// The number of the last event when it ended.
    event: i64,
    /// These are as they were before it.
    has_passed: bool,
    has_unreviewed_columns: bool,
    columns: BTreeMap<String, BTreeMap<String, String>>,
}

/// How something was before the import.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    /// Requests were taken for any course.
    Unlisted,
    NoCourse(String),
    Course {
        course: String,
        title: String,
        groups: Vec<GroupPlan>,
        description: Description,
    },
    Teacher {
        course: String,
        group: String,
        teacher: Teacher,
    },
    Timetable {
        student: StudentKey,
        timetable: Timetable,
        classes: Vec<Class>,
    },
    Passed {
        person: PersonId,
        courses: Vec<String>,
    },
    NoRoster,
    NoMember(PersonId),
    Member {
        person: PersonId,
        name: String,
        email: Option<String>,
        facts: RosterFacts,
    },
    Request {
        request: RequestId,
        applicant: Applicant,
        email: Option<String>,
        groups: Vec<String>,
        figures: Figures,
    },
    InLine(RequestId, Applicant),
    Withdrawn(RequestId),
    Waived(RequestId, Vec<Lack>),
    /// These did not exist.
    Filed(Vec<RequestId>),
    /// These rows were not set aside.
    SetAside(Vec<i64>),
}

impl Step {
    fn owner(&self) -> Option<&PersonId> {
        match self {
            Self::Passed { person, .. } | Self::NoMember(person) | Self::Member { person, .. } => Some(person),
            Self::Request { applicant, .. } | Self::InLine(_, applicant) => Some(&applicant.document),
            _ => None,
        }
    }

    fn commands(&self) -> Vec<Command> {
        match self {
            Self::NoCourse(course) => vec![Command::DropCourse(course.clone())],
            Self::Course { course, title, groups, description } => vec![
                Command::SetCourse { course: course.clone(), title: title.clone(), groups: groups.clone() },
                Command::DescribeCourse { course: course.clone(), description: description.clone() },
            ],
            Self::Timetable { student, timetable, classes } => {
                vec![Command::SetTimetable {
                    student: *student,
                    timetable: timetable.clone(),
                    classes: classes.clone(),
                }]
            }
            Self::InLine(request, _) => vec![Command::Restore(*request)],
            Self::Withdrawn(request) => vec![Command::Withdraw(*request)],
            Self::Filed(requests) => requests.iter().rev().copied().map(Command::Unfile).collect(),
            _ => Vec::new(),
        }
    }
}

/// All but those that undo the filings, whose numbers are not known yet. There are none if nothing else changes.
pub(super) fn steps(change: &RoundChange, snapshot: &Snapshot) -> AppResult<Vec<Step>> {
    let Snapshot { ctx, round, evidence, .. } = snapshot;
    let mut steps = Vec::from_iter(change.commands.iter().filter_map(|(_, command)| undoing(snapshot, command)));
    steps.dedup_by(|next, one| matches!((one, next), (Step::NoCourse(one), Step::NoCourse(next)) if one == next));
    for (course, group, _) in &change.teachers {
        let old = round
            .groups_named(course, std::slice::from_ref(group))
            .ok()
            .and_then(|ids| snapshot.teachers.get(&(ids[0] as i64)));
        steps.push(Step::Teacher {
            course: course.clone(),
            group: group.clone(),
            teacher: old.cloned().unwrap_or_default(),
        });
    }
    for (person, _) in &change.passed {
        steps.push(Step::Passed {
            person: person.clone(),
            courses: evidence.passed_by(notes::student_key(ctx, person)).to_vec(),
        });
    }
    let in_line =
        |request: &RequestId| Some(Step::InLine(*request, evidence.applicants.get(&(*request).into())?.clone()));
    steps.extend(change.withdrawals.iter().filter_map(|(request, _)| in_line(request)));
    steps.extend(change.returns.iter().copied().map(Step::Withdrawn));
    steps.extend(change.updates.iter().filter_map(|(request, _)| as_it_is(snapshot, round.request(*request)?)));
    if let Some(roster) = &change.roster {
        steps.extend(of_roster(roster, snapshot)?);
    }
    let set_aside = Vec::from_iter(
        change.row_notes.iter().map(|(item, _)| *item).filter(|it| !snapshot.row_notes.contains_key(it)),
    );
    steps.extend((!set_aside.is_empty()).then_some(Step::SetAside(set_aside)));
    steps.extend(
        (!steps.is_empty() && snapshot.topic == Topic::Groups && !round.settings().listed_only)
            .then_some(Step::Unlisted),
    );
    if !steps.is_empty() {
        let waived = round.requests().iter().filter(|it| it.status.is_live() && it.waived().next().is_some());
        steps.extend(waived.map(|request| Step::Waived(request.id(), request.waived().cloned().collect())));
    }
    Ok(steps)
}

fn undoing(Snapshot { ctx, round, .. }: &Snapshot, command: &Command) -> Option<Step> {
    if round.decide(command.clone(), ctx.app.store.now()).is_ok_and(|events| events.is_empty()) {
        return None;
    }
    match command {
        Command::SetTimetable { student, .. } => {
            let (timetable, classes) =
                round.timetable_of(*student).map(|(own, classes)| (own.clone(), classes.to_vec())).unwrap_or_default();
            Some(Step::Timetable { student: *student, timetable, classes })
        }
        Command::SetCourse { course, .. } | Command::DescribeCourse { course, .. } => {
            Some(match round.course(course).filter(|it| !it.is_dropped()) {
                Some(old @ Course { title, description, .. }) => Step::Course {
                    course: course.clone(),
                    title: title.clone(),
                    groups: round.plans(old),
                    description: description.clone(),
                },
                None => Step::NoCourse(course.clone()),
            })
        }
        _ => None,
    }
}

fn as_it_is(snapshot: &Snapshot, request: &Request) -> Option<Step> {
    Some(Step::Request {
        request: request.id(),
        applicant: snapshot.evidence.applicants.get(&request.id().into())?.clone(),
        email: snapshot.emails.get(&request.id().into()).cloned(),
        groups: request.groups.iter().map(|group| snapshot.round.group_label(*group)).collect(),
        figures: request.figures,
    })
}

fn of_roster(roster: &[Member], snapshot: &Snapshot) -> AppResult<Vec<Step>> {
    let mut old: HashMap<&PersonId, &Member> = snapshot.evidence.members.iter().collect();
    let (mut steps, mut replaced) = (Vec::from_iter(old.is_empty().then_some(Step::NoRoster)), Vec::new());
    for new in roster {
        match old.remove(&new.document) {
            Some(old)
                if (&old.name, &old.email, old.facts::<RosterFacts>()?) == (&new.name, &new.email, new.facts()?) =>
            {
                continue;
            }
            Some(old) => replaced.push(old),
            None => steps.extend(snapshot.profile.roster.then(|| Step::NoMember(new.document.clone()))),
        }
        let theirs = snapshot.round.requests_of(notes::student_key(&snapshot.ctx, &new.document));
        steps.extend(
            theirs.filter(|request| request.status.is_live()).filter_map(|request| as_it_is(snapshot, request)),
        );
    }
    for member in replaced.into_iter().chain(old.into_values()) {
        let (person, name, email) = (member.document.clone(), member.name.clone(), member.email.clone());
        steps.push(Step::Member { person, name, email, facts: member.facts()? });
    }
    Ok(steps)
}

/// For a change that leaves no event, and that undoing a file of one of these topics would overwrite.
pub(crate) async fn forget_if(ctx: &Context, topics: &[Topic]) -> AppResult<()> {
    let last = RoundProfile::of(&ctx.at(ctx.place().id).await?)?.last_import;
    if last.is_some_and(|import| topics.contains(&import.topic)) { forget(ctx).await } else { Ok(()) }
}

pub(super) async fn forget(ctx: &Context) -> AppResult<()> {
    writer::write(ctx, ctx.write_ctx(), |writer| {
        writer.tx.remove_details_before(notes::UNDO, i64::MAX);
        let profile = RoundProfile { last_import: None, ..writer.tx.settings()? };
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await
}

/// `before` is the profile as it was. The import can be undone only once all its steps are kept.
pub(super) async fn keep(
    ctx: &Context,
    topic: Topic,
    file: String,
    before: RoundProfile,
    steps: Vec<Step>,
) -> AppResult<()> {
    let (event, mut steps) = (ctx.app.rounds.last_number(ctx.place().id).await?, steps.into_iter().zip(0..).peekable());
    while steps.peek().is_some() {
        let some: Vec<_> = steps.by_ref().take(COMMANDS_A_WRITE).collect();
        writer::write(ctx, ctx.write_ctx(), move |writer| {
            some.iter().for_each(|(step, item)| writer.tx.put_detail(notes::UNDO, *item, step.owner(), step));
            Ok(())
        })
        .await?;
    }
    let RoundProfile { has_passed, has_unreviewed_columns, columns, .. } = before;
    writer::write(ctx, ctx.write_ctx(), move |writer| {
        let import =
            LastImport { topic, file, at: writer.tx.now(), event, has_passed, has_unreviewed_columns, columns };
        let profile = RoundProfile { last_import: Some(import), ..writer.tx.settings()? };
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await
}

/// The last import, unless something rests on it.
pub async fn undoable(ctx: &Context) -> AppResult<Option<LastImport>> {
    Ok(find(ctx).await?.map(|(import, ..)| import))
}

/// With its steps, and the version of the round at which nothing rested on it.
async fn find(ctx: &Context) -> AppResult<Option<(LastImport, Vec<Step>, u64)>> {
    let (place, round) = (ctx.place().id, crate::seats::snapshot(ctx).await?);
    let Some(import) = RoundProfile::of(&ctx.at(place).await?)?.last_import else { return Ok(None) };
    if ctx.app.rounds.last_number(place).await? - import.event > MAX_LATER_EVENTS {
        return Ok(None);
    }
    let mut steps = Vec::new();
    details::each(&ctx.app.store, place, notes::UNDO, |_, step| steps.push(step)).await?;

    let (mut courses, mut requests) = (HashSet::new(), HashSet::new());
    for step in &steps {
        match step {
            Step::NoCourse(course) | Step::Course { course, .. } => drop(courses.insert(course.to_uppercase())),
            Step::Request { request, .. } | Step::InLine(request, _) => drop(requests.insert(*request)),
            Step::Filed(filed) => requests.extend(filed),
            _ => {}
        }
    }
    let rests_on_it = |event: &Event| match event {
        Event::Filed { course, .. } => import.topic == Topic::Roster || courses.contains(&course.to_uppercase()),
        Event::Withdrawn { request } | Event::Corrected { request, .. } => requests.contains(request),
        Event::Screened { .. }
        | Event::Reviewed { .. }
        | Event::Configured(_)
        | Event::Relinked { .. }
        | Event::Reordered { .. } => false,
        _ => true,
    };
    let later = ctx.app.rounds.history(place, import.event, MAX_LATER_EVENTS).await?;
    let documents: HashMap<i64, Vec<Document>> = notes::all(ctx, notes::DOCUMENTS).await?;
    let has_documents =
        import.topic == Topic::Requests && documents.keys().any(|id| requests.contains(&(*id as RequestId)));
    Ok((!has_documents && !later.iter().any(|it| rests_on_it(&it.event))).then_some((import, steps, round.version())))
}

/// `seen` is when the import that the officer means was made, if they said.
pub async fn undo(ctx: &Context, write_ctx: WriteContext, seen: Option<Moment>) -> AppResult<()> {
    let refused = || AppError::conflict(Message::new("seats-undo-refused"));
    let (import, steps, version) =
        find(ctx).await?.filter(|(it, ..)| seen.is_none_or(|at| at == it.at)).ok_or_else(refused)?;
    let roster = if import.topic == Topic::Roster { Some(earlier_roster(ctx, &steps).await?) } else { None };
    let mailed: HashMap<i64, String> =
        if import.topic == Topic::Requests { notes::all(ctx, notes::EMAIL).await? } else { HashMap::new() };
    let waiver =
        |step: &Step| if let Step::Waived(request, lacks) = step { Some((*request, lacks.clone())) } else { None };
    let waivers: Vec<_> = steps.iter().filter_map(waiver).collect();
    writer::write_whole(ctx, write_ctx, move |writer| {
        let mut copy = writer.round().clone();
        let mut commands = steps.iter().flat_map(Step::commands);
        if copy.version() != version || commands.any(|command| rehearse(writer.ctx, &mut copy, command).is_err()) {
            return Err(refused());
        }
        // A teacher's group must be back before they are.
        steps.iter().flat_map(Step::commands).try_for_each(|command| writer.run(command).map(drop))?;
        steps.iter().try_for_each(|step| restore(writer, step, &mailed))?;
        let LastImport { has_passed, has_unreviewed_columns, columns, .. } = import.clone();
        let profile =
            RoundProfile { has_passed, has_unreviewed_columns, columns, last_import: None, ..writer.tx.settings()? };
        writer.tx.remove_details_before(notes::UNDO, i64::MAX);
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await?;
    match roster {
        Some(roster) if roster.is_empty() => remove_roster(ctx, ctx.write_ctx()).await,
        // Whoever only the wrong roster had goes back to being a stranger, and is not marked as having left.
        Some(roster) => {
            store_roster(ctx, roster, false).await?;
            screening::rescreen(ctx, HashSet::new()).await
        }
        None => screening::rescreen(ctx, HashSet::new()).await,
    }?;
    writer::write(ctx, ctx.write_ctx(), move |writer| {
        for (request, waived) in waivers {
            if writer.round().request(request).is_some_and(|it| it.lacks().all(|lack| waived.contains(lack))) {
                writer.run_if_due(Command::Waive(request))?;
            }
        }
        Ok(())
    })
    .await
}

/// What no command of a step restores. Whoever was `mailed` at an address that only the file gave loses the link.
fn restore(writer: &mut RoundWriter<'_, '_>, step: &Step, mailed: &HashMap<i64, String>) -> AppResult<()> {
    match step {
        Step::InLine(request, applicant) => writer.keep_applicant(*request, applicant, None),
        Step::Unlisted => {
            drop(writer.run(Command::Configure(Settings { listed_only: false, ..writer.round().settings().clone() }))?);
        }
        Step::Teacher { course, group, teacher } => {
            if let Ok([id]) = writer.round().groups_named(course, std::slice::from_ref(group)).as_deref() {
                writer.tx.put_detail(notes::TEACHER, *id as i64, None, teacher);
            }
        }
        Step::Passed { person, courses } => {
            writer.tx.put_detail(
                notes::PASSED,
                notes::item_of(notes::student_key(writer.ctx, person)),
                Some(person),
                courses,
            );
        }
        Step::Request { request, applicant, email, groups, figures } => {
            let regroup = Command::Regroup { request: *request, groups: groups.clone() };
            if writer.round().decide(regroup.clone(), writer.tx.now()).is_ok() {
                writer.run(regroup)?;
            }
            writer.run_if_due(Command::Correct { request: *request, figures: *figures })?;
            if mailed.get(&(*request).into()).is_some_and(|now| Some(now) != email.as_ref()) {
                writer.run(Command::Relink(*request))?;
            }
            if email.is_none() {
                writer.tx.remove_detail(notes::EMAIL, (*request).into());
            }
            writer.keep_applicant(*request, applicant, email.clone());
        }
        Step::Filed(requests) => {
            for kind in [notes::APPLICANT, notes::EMAIL, notes::OFFICE_NOTES] {
                writer.tx.remove_details(kind, requests.iter().map(|request| (*request).into()));
            }
        }
        Step::SetAside(items) => writer.tx.remove_details(notes::ROW, items.iter().copied()),
        _ => {}
    }
    Ok(())
}

async fn earlier_roster(ctx: &Context, steps: &[Step]) -> AppResult<Vec<Member>> {
    let now = members::all(&ctx.app.store, ctx.place().id).await?;
    let mut roster: BTreeMap<_, _> = now.into_iter().map(|member| (member.document.clone(), member)).collect();
    for step in steps {
        match step {
            Step::NoRoster => roster.clear(),
            Step::NoMember(person) => drop(roster.remove(person)),
            Step::Member { person, name, email, facts } => {
                roster.insert(person.clone(), Member::new(person.clone(), name.clone(), email.clone(), facts)?);
            }
            _ => {}
        }
    }
    Ok(roster.into_values().collect())
}
