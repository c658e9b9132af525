//! What a file changes in a round, whom that affects, and applying it.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Sequence;
use ventanilla_rules::seats::round::{Command, Filer, Refusal, Request, RequestId, Round};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::Member;
use ventanilla_store::{WriteContext, details};

use super::Topic;
use super::members::{corrections, store_roster};
use super::sample::Sample;
use super::set_aside::RowNote;
use super::snapshot::Snapshot;
use super::undo::{self, Step};
use crate::seats::filing::Application;
use crate::seats::listing::titled;
use crate::seats::notes::Applicant;
use crate::seats::profile::RoundProfile;
use crate::seats::setup::courses;
use crate::seats::setup::teachers::Teacher;
use crate::seats::writer::{self, COMMANDS_A_WRITE, RoundWriter};
use crate::seats::{notes, refusals, request_view, screening};
use crate::{AppError, AppResult, Context};

#[derive(Default)]
pub(super) struct RoundChange {
    pub(super) topic: Option<Topic>,
    pub(super) file: String,
    /// Courses and timetables, each with the course or the document that it is about. They go in whole or not at all.
    pub(super) commands: Vec<(String, Command)>,
    /// The version of the round that the commands were tried on.
    pub(super) version: u64,
    /// By the course's code and the group's label.
    pub(super) teachers: Vec<(String, String, Teacher)>,
    pub(super) roster: Option<Vec<Member>>,
    pub(super) passed: Vec<(PersonId, Vec<String>)>,
    /// Each with how many requests its student has in its course before it.
    pub(super) filings: Vec<(usize, Application)>,
    pub(super) updates: Vec<(RequestId, Application)>,
    pub(super) withdrawals: Vec<(RequestId, Applicant)>,
    /// Those that an earlier file withdrew.
    pub(super) returns: Vec<RequestId>,
    pub(super) undo: Vec<Step>,
    pub(super) keeps_new_columns: bool,
    /// By heading, the field to remember for it, or `None` to guess it again.
    pub(super) picks: Vec<(String, Option<&'static str>)>,
    pub(super) row_notes: Vec<(i64, RowNote)>,
}

/// Runs a command on a copy of the round. None that a file gives depends on the time.
pub(super) fn rehearse(ctx: &Context, round: &mut Round, command: Command) -> Result<bool, Refusal> {
    let now = ctx.app.store.now();
    let events = round.decide(command, now)?;
    events.iter().for_each(|event| round.apply(event, now));
    Ok(!events.is_empty())
}

impl RoundChange {
    /// The requests that the round already has, and that would fare otherwise. The snapshot is spent on this.
    pub(super) fn affected(&mut self, snapshot: &mut Snapshot) -> AppResult<Sample> {
        let Snapshot { ctx, round: before, profile, evidence, .. } = snapshot;
        self.version = before.version();
        let (mut after, mut leaving) = (Round::clone(before), HashSet::new());
        let mut commands: Vec<Command> = self.commands.iter().map(|(_, command)| command.clone()).collect();
        if let Some(roster) = &self.roster {
            let old = std::mem::replace(
                &mut evidence.members,
                roster.iter().map(|it| (it.document.clone(), it.clone())).collect(),
            );
            leaving.extend(
                old.keys().filter(|it| !evidence.members.contains_key(*it)).map(|it| notes::student_key(ctx, it)),
            );
            for member in roster {
                commands.extend(corrections(ctx, before, profile, member)?);
            }
            profile.roster = true;
        }
        for (id, application) in &self.updates {
            commands.extend(application.updates(*id));
            evidence.applicants.insert((*id).into(), application.applicant.clone());
        }
        for (person, courses) in &self.passed {
            evidence.passed.insert(notes::item_of(notes::student_key(ctx, person)), courses.clone());
            profile.has_passed = true;
        }
        // A row that repeats a request may make it ineligible.
        for (_, repeat) in self.filings.iter().filter(|(earlier, _)| *earlier > 0) {
            if rehearse(ctx, &mut after, repeat.filing(ctx, Filer::Office)).is_ok() {
                evidence.applicants.insert(after.requests().len() as i64, repeat.applicant.clone());
            }
        }
        commands.into_iter().for_each(|command| drop(rehearse(ctx, &mut after, command)));
        evidence.teach(profile)?;
        evidence
            .changes(&after, profile, &leaving)?
            .into_iter()
            .for_each(|command| drop(rehearse(ctx, &mut after, command)));
        while rehearse(ctx, &mut after, Command::Tick) == Ok(true) {}

        let mut affected =
            Sample { count: 0, listing: titled(ctx, &["document", "name", "course", "effect"], Vec::new()) };
        for (old, new) in before.requests().iter().zip(after.requests()) {
            let Some(effect) = effect((before, old), (&after, new)) else { continue };
            affected.add(|| {
                let applicant = evidence.applicants.get(&old.id().into()).cloned().unwrap_or_default();
                let course = crate::seats::listing::label(&after.courses()[new.course]);
                [applicant.document.to_string(), applicant.name, course, ctx.say(effect)].map(Into::into).into()
            });
        }
        Ok(affected)
    }

    pub(super) async fn apply(mut self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        let (roster, filings, updates) =
            (self.roster.take(), std::mem::take(&mut self.filings), std::mem::take(&mut self.updates));
        let (mut steps, mut filed, topic, file) =
            (std::mem::take(&mut self.undo), Vec::new(), self.topic, self.file.clone());
        let before = RoundProfile::of(&ctx.at(ctx.place().id).await?)?;
        let changes_something = !steps.is_empty() || !filings.is_empty();
        if changes_something {
            undo::forget(ctx).await?;
        }
        let leaving = match roster {
            Some(members) => store_roster(ctx, members, true).await?,
            None => HashSet::new(),
        };
        writer::write_whole(ctx, write_ctx, move |writer| self.record(writer)).await?;

        // A long file goes in over several writes, so that other windows get their turn. If one fails, sending the file
        // again adds only the rest.
        let mut filings = filings.into_iter().peekable();
        while filings.peek().is_some() {
            let some: Vec<_> = filings.by_ref().take(COMMANDS_A_WRITE).collect();
            let file = |writer: &mut RoundWriter<'_, '_>| {
                some.into_iter().filter_map(|it| file_once(writer, it).transpose()).collect()
            };
            filed.extend(writer::write::<Vec<RequestId>>(ctx, ctx.write_ctx(), file).await?);
        }
        let mut updates = updates.into_iter().peekable();
        while updates.peek().is_some() {
            let some: Vec<_> = updates.by_ref().take(COMMANDS_A_WRITE).collect();
            let ids = some.iter().map(|(id, _)| (*id).into()).collect();
            let mailed: HashMap<i64, String> = details::many(&ctx.app.store, ctx.place().id, notes::EMAIL, ids).await?;
            writer::write(ctx, ctx.write_ctx(), move |writer| {
                some.into_iter().try_for_each(|(id, it)| writer.update(id, it, mailed.get(&id.into())))
            })
            .await?;
        }
        screening::rescreen(ctx, leaving).await?;
        steps.extend((!filed.is_empty()).then_some(Step::Filed(filed)));
        match topic.filter(|_| changes_something) {
            Some(topic) => undo::keep(ctx, topic, file, before, steps).await,
            None => Ok(()),
        }
    }

    fn record(&self, writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
        let ctx = writer.ctx;
        if !self.commands.is_empty() && writer.round().version() != self.version {
            let mut copy = writer.round().clone();
            for (subject, command) in &self.commands {
                if let Err(refusal) = rehearse(ctx, &mut copy, command.clone()) {
                    let why = refusals::message(ctx, &copy, refusal)?;
                    return Err(AppError::conflict(
                        Message::new("seats-upload-refused").with("subject", subject).with("why", why),
                    ));
                }
            }
        }
        if self.topic == Some(Topic::Groups) {
            courses::take_listed_only(writer)?;
        }
        self.commands.iter().try_for_each(|(_, command)| writer.run(command.clone()).map(drop))?;
        for &(request, ref applicant) in &self.withdrawals {
            if writer.round().request(request).is_some_and(|it| it.status.is_in_line()) {
                writer.run(Command::Withdraw(request))?;
                writer.keep_applicant(request, applicant, None);
            }
        }
        self.returns.iter().try_for_each(|request| writer.run_if_due(Command::Restore(*request)))?;
        for (course, group, teacher) in &self.teachers {
            if let Ok([id]) = writer.round().groups_named(course, std::slice::from_ref(group)).as_deref() {
                writer.tx.put_detail(notes::TEACHER, *id as i64, None, teacher);
            }
        }
        for (person, courses) in &self.passed {
            writer.tx.put_detail(notes::PASSED, notes::item_of(notes::student_key(ctx, person)), Some(person), courses);
        }
        self.row_notes.iter().for_each(|(item, note)| note.keep(writer, *item));

        let mut profile: RoundProfile = writer.tx.settings()?;
        profile.has_passed |= !self.passed.is_empty();
        profile.has_unreviewed_columns |= self.keeps_new_columns;
        if let Some(topic) = self.topic {
            let remembered = profile.columns.entry(topic.name().to_owned()).or_default();
            for (title, field) in &self.picks {
                match field {
                    Some(field) => remembered.insert(title.clone(), (*field).to_owned()),
                    None => remembered.remove(title),
                };
            }
        }
        Ok(writer.tx.set_settings(&profile)?)
    }
}

fn effect((before, old): (&Round, &Request), (after, new): (&Round, &Request)) -> Option<Message> {
    let status = request_view::status_name;
    let seat = |round: &Round, request: &Request| request.status.seat().map(|seat| round.meetings_of(seat));
    let id = if after.is_stranded(new) != before.is_stranded(old) && new.status.is_in_line() {
        if after.is_stranded(new) { "seats-effect-stranded" } else { "seats-effect-restored" }
    } else if status(old.status) != status(new.status) {
        let status = Message::new(format!("seats-status-{}", status(new.status)));
        return Some(Message::new("seats-effect-status").with("status", status));
    } else if old.is_eligible() && !new.is_eligible() {
        "seats-effect-lacks"
    } else if !old.figures.agrees_with(new.figures) || old.figures.tier != new.figures.tier {
        "seats-effect-figures"
    } else if seat(before, old) != seat(after, new) {
        "seats-effect-meetings"
    } else if request_view::leaves(before, old).is_none() && request_view::leaves(after, new).is_some() {
        "seats-effect-change"
    } else {
        return None;
    };
    Some(Message::new(id))
}

/// Files a row, unless the same file was sent twice at once and the other has got there first.
fn file_once(
    writer: &mut RoundWriter<'_, '_>,
    (before, application): (usize, Application),
) -> AppResult<Option<RequestId>> {
    let (round, student) = (writer.round(), notes::student_key(writer.ctx, &application.applicant.document));
    let course = round.course(&application.course).map(|course| course.id);
    if round.requests_of(student).filter(|request| Some(request.course) == course).count() > before {
        return Ok(None);
    }
    writer.file(application, Filer::Office).map(Some)
}
