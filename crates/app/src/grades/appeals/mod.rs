//! Filing an appeal and replying to it.

pub mod case;
pub mod decision;
pub mod files;
pub(crate) mod following;
pub mod history;
pub mod resolution;
pub mod second;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::Student;
use ventanilla_rules::grades::{AppealChannel, AppealRefusal, AppealState, MAX_APPEAL_STEPS};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::appeals::{self, Appeal, StepKind};
use ventanilla_store::people::accounts::Grant;
use ventanilla_store::people::members;
use ventanilla_store::{Tx, WriteContext, jobs};

use self::case::is_for_staff;
use super::course::{Course, changed_meanwhile};
use super::decisions::{MAX_TEXT, item_called};
use super::evidence::Evidence;
use super::notices::GradesNotice;
use super::{access, roster};
use crate::attachments::Attaching;
use crate::check::{self, Check};
use crate::notice::Notice;
use crate::{AppError, AppResult, Context, Upload};

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewAppeal {
    /// The exam or task that it is about, if it is about one.
    pub item: String,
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

/// The end of the last day on which the office should answer.
pub fn answer_by(ctx: &Context, course: &Course, appeal: &Appeal) -> Moment {
    ctx.institution.time_zone.end_of_day(appeal.at, course.settings.answer_days())
}

pub fn is_late(ctx: &Context, course: &Course, appeal: &Appeal) -> bool {
    appeal.state == AppealState::Open && ctx.now() > answer_by(ctx, course, appeal)
}

/// The position of the item that was named, and its name as the gradebook has it.
fn item_in(evidence: &Evidence, typed: &str) -> Result<(usize, String), Message> {
    match item_called(&evidence.audited, typed) {
        Some(at) => Ok((at, evidence.items().swap_remove(at))),
        None if typed.trim().is_empty() => Err(Message::new("grades-choose-item")),
        None => Err(Message::new("grades-no-such-item")
            .with("item", Problem::quote(typed))
            .with("items", evidence.items().join(", "))),
    }
}

fn typed_mark(typed: &str, top: Decimal) -> Result<Decimal, Message> {
    let mark =
        typed.trim().parse::<Decimal>().ok().filter(|mark| (0.into()..=top).contains(mark) && mark.places() <= 4);
    mark.ok_or(Message::new("grades-field-mark").with("top", top))
}

/// The student's own appeal, which is taken between publication and the deadline.
pub async fn file(ctx: &Context, write_ctx: WriteContext, new: NewAppeal, files: Vec<Upload>) -> AppResult<i64> {
    let document = ctx.student().ok_or_else(AppError::forbidden)?;
    let text = check::required(&new.text, MAX_TEXT).map_err(|fault| AppError::field("text", fault))?;
    let member = members::find(&ctx.app.store, ctx.place().id, document).await?.ok_or_else(AppError::forbidden)?;
    let new = NewAppeal { text, name: member.name, item: new.item, ..NewAppeal::default() };
    enter(ctx, write_ctx, (AppealChannel::Online, member.document), new, files).await
}

/// An appeal received on paper, which the coordinator may enter at any time.
pub async fn file_on_paper(
    ctx: &Context,
    write_ctx: WriteContext,
    new: NewAppeal,
    files: Vec<Upload>,
) -> AppResult<i64> {
    let mut check = Check::default();
    let document = check.field("document", check::name(&new.document));
    let name = check.field("name", check::text(&new.name, 120));
    let text = check.field("text", check::required(&new.text, MAX_TEXT));
    let ((typed, name), text) = check.finish(document.zip(name).zip(text))?;

    let (document, name) = match members::find_typed(&ctx.app.store, ctx.place().id, &typed).await? {
        Some(member) if !roster::may_be_one_name(&member.name, &name) => {
            return Err(AppError::field("document", Message::new("grades-paper-other-name").with("name", member.name)));
        }
        Some(member) => (member.document, if member.name.is_empty() { name } else { member.name }),
        // An id that the course does not have may be mistyped, so it takes a name as well.
        None if name.is_empty() => return Err(AppError::field("document", Message::new("grades-paper-unknown"))),
        None => (typed.into(), name),
    };
    enter(ctx, write_ctx, (AppealChannel::Paper, document), NewAppeal { text, name, ..new }, files).await
}

pub(crate) async fn enter(
    ctx: &Context,
    write_ctx: WriteContext,
    (channel, document): (AppealChannel, PersonId),
    new: NewAppeal,
    files: Vec<Upload>,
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
    let teaches = |grant: &Grant| group.as_ref().is_some_and(|group| access::teaches(grant, ctx.place().id, group));
    let professors = access::team(&ctx.app.store, ctx.place().id, teaches).await?;
    // While grades are hidden, a student is told that, and nothing of the gradebook's columns.
    let is_shown = channel == AppealChannel::Paper || seen.settings.publication.is_some();
    let evidence = match audit.filter(|_| is_shown && !new.item.trim().is_empty()) {
        Some(audit) => Evidence::in_audit(ctx, &seen, audit, &document).await?,
        None => None,
    };
    let item = evidence.map_or(check::text(&new.item, 120), |it| item_in(&it, &new.item).map(|(_, name)| name));
    let item = Some(item.map_err(|fault| AppError::field("item", fault))?).filter(|item| !item.is_empty());
    let files = Attaching::new(ctx, files).await?;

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
        appeal.item = item;
        appeals::add(tx, place, &appeal).await?;
        files.store(tx, &files::matter(place, appeal.number), &appeal.document, write_ctx.actor).await?;
        let kind = if channel == AppealChannel::Paper { StepKind::FiledOnPaper } else { StepKind::Filed };
        appeals::add_step(tx, place, &appeal, kind, &new.text, write_ctx.actor).await?;
        let notice = |professor| GradesNotice::Filed { appeal: appeal.number, professor }.job(ctx, None);
        jobs::queue(tx, professors.into_iter().filter_map(notice).collect::<Vec<_>>()).await?;
        Ok(appeal.number)
    };
    Course::change(ctx, write_ctx, enter).await
}

#[derive(Deserialize, ToSchema)]
pub struct Reassignment {
    pub document: String,
}

/// Gives a paper appeal that was entered under a mistyped id to the student whose it is.
pub async fn reassign(ctx: &Context, write_ctx: WriteContext, number: i64, to: Reassignment) -> AppResult<()> {
    let reassign = async |tx: &mut Tx, course: &mut Course| {
        let (place, appeal) = (course.place.id, files::open_appeal(ctx, tx, number).await?);
        if appeals::steps(&mut *tx, place, number).await?.first().is_none_or(|step| step.kind != StepKind::FiledOnPaper)
        {
            return Err(AppError::conflict(Message::new("grades-appeal-has-student")));
        }
        let unknown = || AppError::field("document", Message::new("grades-reassign-unknown"));
        let student = members::find_typed(&mut *tx, place, &to.document).await?.ok_or_else(unknown)?;
        Evidence::current_audit(&mut *tx, course, &student.document).await?.ok_or_else(unknown)?;
        let earlier = appeals::about(&mut *tx, place, Some(&student.document)).await?.into_iter();
        AppealState::file(AppealChannel::Paper, None, earlier.map(|it| it.state), tx.now())?;

        appeals::reassign(tx, place, number, &student.document, &student.name).await?;
        files::matter(place, number).set_owner(tx, &student.document).await?;
        // The mistyped id was put on the roster with the appeal, and its access code would open the course.
        let mistyped = members::find(&mut *tx, place, &appeal.document).await?.filter(|it| it.email.is_none());
        if mistyped.is_some()
            && appeals::about(&mut *tx, place, Some(&appeal.document)).await?.is_empty()
            && ventanilla_store::grades::gradebooks_of(&mut *tx, place, std::slice::from_ref(&appeal.document))
                .await?
                .is_empty()
        {
            members::remove(tx, place, &[appeal.document]).await?;
        }
        following::follow_students(ctx, tx, course).await
    };
    Course::change(ctx, write_ctx, reassign).await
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
