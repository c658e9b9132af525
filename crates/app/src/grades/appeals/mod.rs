//! Filing an appeal, replying to it and deciding it.

use std::collections::BTreeSet;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::Student;
use ventanilla_rules::grades::{
    AppealChannel, AppealRefusal, AppealState, MAX_APPEAL_STEPS, Position, Precision, WouldLower,
};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::appeals::{self, Appeal, StepKind};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::people::members;
use ventanilla_store::{AccountId, Tx, WriteContext, jobs};

use self::case::{AppealBlocker, AppealRuling, Case, is_for_staff};
use self::following::follow_students;
use super::corrections::issue_form;
use super::course::{Course, changed_meanwhile};
use super::decisions::{Decisions, MAX_TEXT};
use super::evidence::Evidence;
use super::notices::GradesNotice;
use super::pending::ProposedChange;
use super::roster;
use crate::check::{self, Check};
use crate::notice::Notice;
use crate::{AppError, AppResult, Context};

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewAppeal {
    /// What the student says.
    pub text: String,
    /// Only for an appeal that the coordinator enters from paper, as are `name` and `group`.
    pub document: String,
    pub name: String,
    pub group: String,
}

/// The appeals that the visitor may see, oldest first.
pub async fn visible(ctx: &Context) -> AppResult<Vec<Appeal>> {
    let mut appeals = appeals::about(&ctx.app.store, ctx.place().id, ctx.student().filter(|_| !ctx.teaches())).await?;
    appeals.retain(|appeal| is_for_staff(ctx, appeal) || ctx.is_student(&appeal.document));
    Ok(appeals)
}

/// The student's own appeal, which is taken between publication and the deadline.
pub async fn file(ctx: &Context, write_ctx: WriteContext, new: NewAppeal) -> AppResult<i64> {
    let document = ctx.student().ok_or_else(AppError::forbidden)?;
    let text = check::required(&new.text, MAX_TEXT).map_err(|fault| AppError::field("text", fault))?;
    let member = members::find(&ctx.app.store, ctx.place().id, document).await?.ok_or_else(AppError::forbidden)?;
    enter(
        ctx,
        write_ctx,
        AppealChannel::Online,
        member.document,
        NewAppeal { text, name: member.name, ..NewAppeal::default() },
    )
    .await
}

/// An appeal received on paper, which the coordinator may enter at any time.
pub async fn file_on_paper(ctx: &Context, write_ctx: WriteContext, new: NewAppeal) -> AppResult<i64> {
    let mut check = Check::default();
    let document = check.field("document", check::name(&new.document));
    let name = check.field("name", check::text(&new.name, 120));
    let text = check.field("text", check::required(&new.text, MAX_TEXT));
    let ((typed, name), text) = check.finish(document.zip(name).zip(text))?;

    let (document, name) = match members::find_typed(&ctx.app.store, ctx.place().id, &typed).await? {
        Some(member) => (member.document, if member.name.is_empty() { name } else { member.name }),
        // An id that the course does not have may be mistyped, so it takes a name as well.
        None if name.is_empty() => return Err(AppError::field("document", Message::new("grades-paper-unknown"))),
        None => (typed.into(), name),
    };
    enter(ctx, write_ctx, AppealChannel::Paper, document, NewAppeal { text, name, ..new }).await
}

pub async fn enter(
    ctx: &Context,
    write_ctx: WriteContext,
    channel: AppealChannel,
    document: PersonId,
    new: NewAppeal,
) -> AppResult<i64> {
    let seen = Course::read(ctx).await?;
    let audit = Evidence::current_audit(&ctx.app.store, &seen, &document).await?;
    let group = match audit.and_then(|audit| seen.gradebook(audit.gradebook)) {
        Some(gradebook) => Some(gradebook.group_name.clone()),
        None if new.group.trim().is_empty() => None,
        None => Some(
            seen.group(&new.group).ok_or_else(|| AppError::field("group", Message::new("field-invalid")))?.name.clone(),
        ),
    };
    let professors = professors(ctx, group.as_deref()).await?;

    let enter = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        let earlier = appeals::about(&mut *tx, place, Some(&document)).await?.into_iter();
        let state = AppealState::file(channel, course.settings.publication, earlier.map(|it| it.state), tx.now())?;
        // A gradebook of theirs may have come in this very moment, and would then have missed the appeal.
        if Evidence::current_audit(&mut *tx, course, &document).await?.map(|it| it.number) != audit.map(|it| it.number)
        {
            return Err(changed_meanwhile());
        }
        if audit.is_none() {
            let student = Student { id: document.to_string(), name: new.name.clone(), other_ids: Vec::new(), row: 0 };
            roster::enrol(tx, place, &[student]).await?;
        }
        course.settings.appeals += 1;
        let mut appeal = Appeal::new(course.settings.appeals, document, new.name, tx.now());
        (appeal.state, appeal.group_name, appeal.audit) = (state, group, audit.map(|audit| audit.number));
        appeals::add(tx, place, &appeal).await?;
        let kind = if channel == AppealChannel::Paper { StepKind::FiledOnPaper } else { StepKind::Filed };
        appeals::add_step(tx, place, &appeal, kind, &new.text, write_ctx.actor).await?;
        let notice = |professor| GradesNotice::Filed { appeal: appeal.number, professor }.job(ctx, None);
        jobs::queue(tx, professors.into_iter().filter_map(notice).collect::<Vec<_>>()).await?;
        Ok(appeal.number)
    };
    Course::change(ctx, write_ctx, enter).await
}

async fn professors(ctx: &Context, group: Option<&str>) -> AppResult<Vec<AccountId>> {
    let teaches = |held: &Held| group.is_some_and(|it| super::access::teaches(&held.grant, ctx.place().id, it));
    let team = grants::at(&ctx.app.store, ctx.place().id).await?.into_iter();
    let professors: BTreeSet<_> =
        team.filter(|held| !held.is_pending && teaches(held)).map(|held| held.account).collect();
    Ok(professors.into_iter().collect())
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct AppealReply {
    pub text: String,
}

pub async fn reply(ctx: &Context, write_ctx: WriteContext, number: i64, reply: AppealReply) -> AppResult<()> {
    let add = async |tx: &mut Tx, course: &mut Course| {
        let appeal = appeals::get(&mut *tx, course.place.id, number).await?;
        if !is_for_staff(ctx, &appeal) {
            return Err(AppError::forbidden());
        }
        appeal.state.reply(appeals::steps(&mut *tx, course.place.id, number).await?.len())?;
        let text = check::required(&reply.text, MAX_TEXT).map_err(|fault| AppError::field("text", fault))?;

        Ok(appeals::add_step(tx, course.place.id, &appeal, StepKind::Replied, &text, write_ctx.actor).await?)
    };
    Course::change(ctx, write_ctx, add).await
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AppealOutcome {
    Upheld,
    Rejected,
}

#[derive(Deserialize, ToSchema)]
pub struct AppealDecision {
    outcome: AppealOutcome,
    reason: String,
    /// The grade that upholding gives, if not the correct one. It cannot be lower than the student's.
    grade: Option<String>,
    /// The audit that was looked at. If the evidence is now another's, nothing is decided.
    audit: Option<i64>,
    /// Closes the appeal of a student who is no longer in any gradebook. No grade changes.
    #[serde(default)]
    without_evidence: bool,
}

pub async fn decide(ctx: &Context, write_ctx: WriteContext, number: i64, decision: AppealDecision) -> AppResult<()> {
    let seen = Course::read(ctx).await?;
    let case = Case::open(ctx, &seen, number).await?;
    let upheld = decision.outcome == AppealOutcome::Upheld;
    if let Some(hindrance) = &case.hindrance
        && !(decision.without_evidence && *hindrance == AppealBlocker::Gone)
    {
        return Err(AppError::conflict(hindrance.message()));
    }
    let mut check = Check::default();
    let reason = check.field("reason", check::required(&decision.reason, MAX_TEXT));
    let typed = decision.grade.as_deref().map(str::trim).filter(|typed| upheld && !typed.is_empty());
    let granted = check.field("grade", typed.map(|typed| granted(typed, case.evidence())).transpose());
    let (reason, granted) = check.finish(reason.zip(granted))?;
    if upheld && granted.is_none() && case.evidence().is_some_and(|it| it.audited.has_bad_cell(it.student)) {
        return Err(AppError::field("grade", Message::new("grades-type-the-grade")));
    }

    let decide = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        let state = appeals::get(&mut *tx, place, number).await?.state.decide(upheld)?;
        course.must_be_as(&seen)?;
        if decision.audit.is_some_and(|audit| Some(audit) != case.evidence().map(|it| it.audit.number)) {
            return Err(changed_meanwhile());
        }
        let decisions = Decisions::locked(tx, course, Some(&case.appeal.document)).await?;
        let position = case.evidence().map(|evidence| evidence.position(&decisions));
        let grade = position.filter(|_| upheld).map_or(Ok(None), |position| position.upheld(granted));
        let grade = grade.map_err(|WouldLower| AppError::field("grade", Message::new("grades-would-lower")))?;

        let (evidence, previous) = (case.evidence().map(Evidence::brief), position.and_then(Position::in_force));
        let mut ruling = AppealRuling { evidence, previous, grade, form: None };
        if let Some(((evidence, position), grade)) = case.evidence().zip(position).zip(grade) {
            let change = ProposedChange::new(&evidence.audited, evidence.student, position, ctx.words);
            ruling.form = Some(
                issue_form(tx, course, write_ctx, vec![ProposedChange { grade, reason: reason.clone(), ..change }])
                    .await?
                    .0,
            );
        }
        let kind = if upheld { StepKind::Upheld } else { StepKind::Rejected };
        follow_students(ctx, tx, course).await?;
        appeals::close(tx, place, number, state, &ruling).await?;
        appeals::add_step(tx, place, &case.appeal, kind, &reason, write_ctx.actor).await?;
        let student = members::many(&mut *tx, place, std::slice::from_ref(&case.appeal.document)).await?;
        Ok(jobs::queue(tx, GradesNotice::Decided { appeal: number, is_upheld: upheld }.jobs(ctx, &student)).await?)
    };
    Course::change(ctx, write_ctx, decide).await
}

/// A typed grade, which must be one that the policy could give.
fn granted(typed: &str, evidence: Option<&Evidence>) -> Result<Decimal, Message> {
    let evidence = evidence.ok_or(Message::new("grades-no-gradebook-yet"))?;
    let precision @ Precision { out_of, step, .. } = evidence.audited.group.course.policy().precision;
    let top = out_of.max(evidence.audited.audit.grades[evidence.student]);
    let grade = typed.parse::<Decimal>().ok().filter(|grade| (0.into()..=top).contains(grade));
    let rounded = grade.map(|grade| precision.round(&grade.into())).filter(|rounded| Some(*rounded) == grade);
    rounded.ok_or(Message::new("grades-field-grade").with("top", top).with("step", step))
}

impl From<AppealRefusal> for AppError {
    fn from(refusal: AppealRefusal) -> Self {
        Self::conflict(match refusal {
            AppealRefusal::Closed => Message::new("grades-appeals-closed"),
            AppealRefusal::AlreadyOpen => Message::new("grades-appeal-already-open"),
            AppealRefusal::Decided => Message::new("grades-appeal-decided"),
            AppealRefusal::TooManyReplies => Message::new("grades-too-many-replies").with("limit", MAX_APPEAL_STEPS),
        })
    }
}
pub mod case;
pub(crate) mod following;
pub mod history;
