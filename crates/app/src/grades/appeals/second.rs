//! A second grader. They need only a link, and are shown no name, no first mark and nothing that the parties wrote.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::grades::AppealState;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::appeals::{self, Appeal};
use ventanilla_store::grades::second_gradings::{self, SecondGrading};
use ventanilla_store::people::accounts::Role;
use ventanilla_store::sql::{Db, Json};
use ventanilla_store::{Tx, WriteContext, jobs};

use super::case::Case;
use super::files::{matter, open_appeal};
use super::{item_in, typed_mark};
use crate::attachments::Attachment;
use crate::check::{self, Check};
use crate::export::{self, Export};
use crate::grades::access;
use crate::grades::course::Course;
use crate::grades::decisions::MAX_TEXT;
use crate::grades::notices::GradesNotice;
use crate::notice::Notice;
use crate::{AppError, AppResult, Context, Destination, ErrorKind};

const MAX_ASKED: usize = 10;

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct SecondRequest {
    /// Their name.
    pub grader: String,
    /// Where to send them the link, if anywhere.
    pub email: String,
    /// The exam or task. If left out, the appeal's.
    pub item: String,
    pub instructions: String,
    /// The ids of the appeal's attachments that they may open.
    pub attachments: Vec<i64>,
}

fn signed(appeal: i64, position: i64) -> String {
    format!("second/{appeal}/{position}")
}

pub(crate) fn destination(ctx: &Context, appeal: i64, position: i64) -> Destination {
    Destination::SecondGrading { appeal, key: ctx.app.signer.link(ctx.place().id, &signed(appeal, position)) }
}

/// Only the coordinator gets it, since the first grader could answer through it.
pub fn link(ctx: &Context, case: &Case) -> Option<String> {
    let second = case.second.as_ref().filter(|_| ctx.coordinates() && case.appeal.state == AppealState::Open)?;
    Some(ctx.link_to(&destination(ctx, case.appeal.number, second.position)))
}

/// The link of anybody who was asked before stops working.
pub async fn ask(ctx: &Context, write_ctx: WriteContext, number: i64, request: SecondRequest) -> AppResult<()> {
    let case = Case::open(ctx, &Course::read(ctx).await?, number).await?;
    let evidence = case.evidence().ok_or_else(|| AppError::conflict(Message::new("grades-no-gradebook-yet")))?;
    let mut check = Check::default();
    let grader = check.field("grader", check::name(&request.grader));
    let email =
        check.field("email", Some(request.email.trim()).filter(|it| !it.is_empty()).map(check::email).transpose());
    let named = Some(request.item.as_str()).filter(|it| !it.is_empty()).or(case.appeal.item.as_deref());
    let item = check.field("item", item_in(evidence, named.unwrap_or_default()));
    let instructions = check.field("instructions", check::text(&request.instructions, MAX_TEXT));
    if !request.attachments.iter().all(|id| case.files.iter().any(|file| file.id == *id)) {
        check.fault("attachments", Message::new("field-invalid"));
    }
    let ((grader, email), ((at, item), instructions)) = check.finish(grader.zip(email).zip(item.zip(instructions)))?;

    let ask = async |tx: &mut Tx, course: &mut Course| {
        let (place, appeal) = (course.place.id, open_appeal(ctx, tx, number).await?);
        let asked = second_gradings::of(&mut *tx, place, number).await?.len();
        if asked >= MAX_ASKED {
            return Err(AppError::conflict(Message::new("grades-too-many-seconds").with("limit", MAX_ASKED)));
        }
        let (position, top, attachments) =
            (asked as i64 + 1, evidence.audited.group.top_mark(at), Json(request.attachments.clone()));
        let letter = email.as_ref().and_then(|_| GradesNotice::SecondAsked { appeal: number, position }.job(ctx, None));
        let (mark, comment, answered_at) = Default::default();
        let second = SecondGrading {
            position,
            grader,
            email,
            item,
            top,
            instructions,
            attachments,
            at: tx.now(),
            mark,
            comment,
            answered_at,
        };
        second_gradings::put(tx, place, &appeal, second).await?;
        Ok(jobs::queue(tx, letter).await?)
    };
    Course::change(ctx, write_ctx, ask).await
}

async fn opened<'a>(
    ctx: &Context,
    db: impl Into<Db<'a>>,
    number: i64,
    key: &str,
) -> AppResult<(Appeal, SecondGrading)> {
    let (mut db, place) = (db.into(), ctx.place().id);
    let mut asked = second_gradings::of(db.again(), place, number).await?;
    let own = asked.iter().position(|it| ctx.app.signer.opens(place, &signed(number, it.position), key));
    let (own, appeal) = (own.ok_or_else(AppError::not_found)?, appeals::get(db, place, number).await?);
    let last = asked.pop().filter(|_| own == asked.len() && appeal.state == AppealState::Open);
    Ok((appeal, last.ok_or_else(|| AppError::new(ErrorKind::LinkSpent, Message::new("grades-second-over")))?))
}

/// What the link's holder was asked, and the files that they may open.
pub async fn task(ctx: &Context, number: i64, key: &str) -> AppResult<(SecondGrading, Vec<Attachment>)> {
    let (_, second) = opened(ctx, &ctx.app.store, number, key).await?;
    let mut files = matter(ctx.place().id, number).files(&ctx.app.store).await?;
    files.retain(|file| second.attachments.0.contains(&file.id));
    Ok((second, files))
}

/// Under a name of ours, since a file is often named after its student.
pub async fn download(ctx: &Context, number: i64, key: &str, id: i64) -> AppResult<Export> {
    let position =
        task(ctx, number, key).await?.1.iter().position(|file| file.id == id).ok_or_else(AppError::not_found)?;
    let name = export::name(ctx, "attachment", &(position + 1).to_string());
    matter(ctx.place().id, number).download(ctx, id, Some(name)).await
}

#[derive(Deserialize)]
pub struct SecondAnswer {
    pub mark: String,
    #[serde(default)]
    pub text: String,
}

/// It may be mended until the appeal is decided.
pub async fn answer(
    ctx: &Context,
    write_ctx: WriteContext,
    number: i64,
    key: &str,
    answer: SecondAnswer,
) -> AppResult<()> {
    opened(ctx, &ctx.app.store, number, key).await?;
    let save = async |tx: &mut Tx, course: &mut Course| {
        let (appeal, second) = opened(ctx, &mut *tx, number, key).await?;
        let mut check = Check::default();
        let mark = check.field("mark", typed_mark(&answer.mark, second.top));
        let comment = check.field("text", check::text(&answer.text, MAX_TEXT));
        let (mark, comment) = check.finish(mark.zip(comment))?;
        if second.mark.is_none() {
            let team = access::team(&mut *tx, course.place.id, |grant| grant.role == Role::Coordinator).await?;
            let notice = |coordinator| GradesNotice::SecondAnswered { appeal: number, coordinator }.job(ctx, None);
            jobs::queue(tx, Vec::from_iter(team.into_iter().filter_map(notice))).await?;
        }
        let answered = SecondGrading { mark: Some(mark), comment, answered_at: Some(tx.now()), ..second };
        Ok(second_gradings::put(tx, course.place.id, &appeal, answered).await?)
    };
    Course::change(ctx, write_ctx, save).await
}
