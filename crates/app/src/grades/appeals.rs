//! Filing an appeal, replying to it and deciding it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_files::grades::{Student, same_group};
use ventanilla_files::words::Message;
use ventanilla_rules::grades::{
    AppealChannel, AppealRefusal, AppealState, MAX_APPEAL_STEPS, Position, Precision, WouldLower,
};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_store::accounts::{self, Role};
use ventanilla_store::grades::appeals::{self, Appeal, Step, StepKind};
use ventanilla_store::grades::corrections;
use ventanilla_store::{AccountId, Tx, WriteContext, jobs, members};

use super::corrections::{Change, issue_form};
use super::course::{Course, changed_meanwhile};
use super::evidence::{AppealEvidence, Evidence, changed_marks};
use super::notices::GradesNotice;
use super::roster;
use crate::check::{self, Check};
use crate::mail::Notice;
use crate::{AppError, AppResult, Context};

pub const MAX_TEXT: usize = 4000;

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

/// What was decided. Its JSON is stored for good.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct AppealRuling {
    /// As it stood at the decision, if the gradebook was in.
    pub evidence: Option<AppealEvidence>,
    #[schema(value_type = Option<String>)]
    pub previous: Option<Decimal>,
    /// The new grade, if it changed.
    #[schema(value_type = Option<String>)]
    pub grade: Option<Decimal>,
    /// The number of the change-of-grade form, if it changed.
    pub form: Option<i64>,
}

/// An appeal with all that bears on it.
pub struct Case {
    pub appeal: Appeal,
    pub steps: Vec<Step>,
    pub ruling: Option<AppealRuling>,
    /// What it arrived with.
    pub filed: Option<Evidence>,
    /// What the group's current audit says, if that is a later one.
    pub later: Option<Evidence>,
    pub changed_marks: Vec<(i64, MarkChange)>,
}

fn is_for_staff(ctx: &Context, appeal: &Appeal) -> bool {
    ctx.coordinates() || appeal.group_name.as_deref().is_some_and(|group| ctx.oversees(group))
}

/// The appeals that the visitor may see, oldest first.
pub async fn visible(ctx: &Context) -> AppResult<Vec<Appeal>> {
    let mut appeals = appeals::all(&ctx.app.store, ctx.place().id).await?;
    appeals.retain(|appeal| is_for_staff(ctx, appeal) || ctx.is_student(&appeal.document));
    Ok(appeals)
}

impl Case {
    /// A student sees no evidence until the grades are published, except in a ruling.
    pub async fn open(ctx: &Context, course: &Course, number: i64) -> AppResult<Self> {
        let appeal = appeals::get(&ctx.app.store, course.place.id, number).await?;
        if !is_for_staff(ctx, &appeal) && !ctx.is_student(&appeal.document) {
            return Err(AppError::forbidden());
        }
        let steps = appeals::steps(&ctx.app.store, course.place.id, number).await?;
        let mut case =
            Self { ruling: appeal.ruling()?, appeal, steps, filed: None, later: None, changed_marks: Vec::new() };
        let (appeal, is_published) = (&case.appeal, course.settings.publication.is_some());
        let group = appeal.group_name.as_deref().filter(|_| is_published || is_for_staff(ctx, appeal));
        let Some((group, filed)) = group.zip(appeal.audit.and_then(|number| course.audit(number))) else {
            return Ok(case);
        };

        case.filed = Evidence::in_audit(ctx, course, filed, &appeal.document).await?;
        if let Some(current) = course.current_audit(group).filter(|current| current.number != filed.number) {
            case.later = Evidence::in_audit(ctx, course, current, &appeal.document).await?;
        }
        case.changed_marks = changed_marks(ctx, course, group, &appeal.document).await?;
        Ok(case)
    }

    /// What a decision rests on.
    pub fn evidence(&self) -> Option<&Evidence> {
        self.later.as_ref().or(self.filed.as_ref())
    }

    pub fn is_for_staff(&self, ctx: &Context) -> bool {
        is_for_staff(ctx, &self.appeal)
    }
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
    let audit = Evidence::current_audit(ctx, &seen, &document).await?;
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
        let earlier = appeals::all(&mut *tx, place).await?.into_iter().filter(|it| it.document == document);
        let state = AppealState::file(channel, course.settings.publication, earlier.map(|it| it.state), tx.now())?;
        if audit.is_none() {
            // Their gradebook may have come in this very moment, and would then have missed the appeal.
            course.must_be_as(&seen)?;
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
    let teaches = |grant: &accounts::Grant| {
        grant.role == Role::Professor
            && grant.place == Some(ctx.place().id)
            && group.is_some_and(|it| same_group(it, grant.scope.text()))
    };
    let accounts = accounts::all(&ctx.app.store).await?.into_iter();
    Ok(accounts.filter(|(_, grants)| grants.iter().any(teaches)).map(|(account, _)| account.id).collect())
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
}

pub async fn decide(ctx: &Context, write_ctx: WriteContext, number: i64, decision: AppealDecision) -> AppResult<()> {
    let seen = Course::read(ctx).await?;
    let case = Case::open(ctx, &seen, number).await?;
    let upheld = decision.outcome == AppealOutcome::Upheld;
    let mut check = Check::default();
    let reason = check.field("reason", check::required(&decision.reason, MAX_TEXT));
    let typed = decision.grade.as_deref().map(str::trim).filter(|typed| upheld && !typed.is_empty());
    let granted = check.field("grade", typed.map(|typed| granted(typed, case.evidence())).transpose());
    let (reason, granted) = check.finish(reason.zip(granted))?;

    let decide = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        let state = appeals::get(&mut *tx, place, number).await?.state.decide(upheld)?;
        course.must_be_as(&seen)?;
        if decision.audit.is_some_and(|audit| Some(audit) != case.evidence().map(|it| it.audit.number)) {
            return Err(changed_meanwhile());
        }
        let corrections = corrections::all(&mut *tx, place).await?;
        let position = case.evidence().map(|evidence| evidence.position(&corrections));
        let grade = position.filter(|_| upheld).map_or(Ok(None), |position| position.upheld(granted));
        let grade = grade.map_err(|WouldLower| AppError::field("grade", Message::new("grades-would-lower")))?;

        let (evidence, previous) = (case.evidence().map(Evidence::brief), position.and_then(Position::in_force));
        let mut ruling = AppealRuling { evidence, previous, grade, form: None };
        if let Some(((evidence, position), grade)) = case.evidence().zip(position).zip(grade) {
            let change = Change::new(&evidence.audited, evidence.student, position, reason.clone());
            ruling.form = Some(issue_form(tx, course, write_ctx, vec![Change { grade, ..change }]).await?.0);
        }
        let kind = if upheld { StepKind::Upheld } else { StepKind::Rejected };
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
