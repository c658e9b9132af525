//! An appeal's attachments, which its student and its staff add and read.

use ventanilla_rules::grades::{AppealRefusal, AppealState};
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::appeals::{self, Appeal};
use ventanilla_store::{PlaceId, Tx, WriteContext};

use super::case::must_be_party;
use crate::attachments::{self, Attaching, Attachment, Matter};
use crate::export::Export;
use crate::grades::course::Course;
use crate::{AppError, AppResult, Context, Upload};

pub(super) fn matter(place: PlaceId, appeal: i64) -> Matter {
    Matter::new(place, "appeal", appeal)
}

/// The appeal, if it is open and the caller is a party to it.
pub(super) async fn open_appeal(ctx: &Context, tx: &mut Tx, number: i64) -> AppResult<Appeal> {
    let appeal = appeals::get(tx, ctx.place().id, number).await?;
    must_be_party(ctx, &appeal)?;
    if appeal.state == AppealState::Open { Ok(appeal) } else { Err(AppealRefusal::Decided.into()) }
}

pub async fn add(ctx: &Context, write_ctx: WriteContext, number: i64, files: Vec<Upload>) -> AppResult<()> {
    let files = Attaching::new(ctx, files).await?;
    let add = async |tx: &mut Tx, course: &mut Course| {
        let appeal = open_appeal(ctx, tx, number).await?;
        if files.is_empty() {
            return Err(AppError::field(attachments::FIELD, Message::new("field-no-file")));
        }
        files.store(tx, &matter(course.place.id, number), &appeal.document, write_ctx.actor).await
    };
    Course::change(ctx, write_ctx, add).await
}

pub fn may_remove(ctx: &Context, file: &Attachment) -> bool {
    ctx.coordinates() || file.actor == ctx.actor
}

pub async fn remove(ctx: &Context, write_ctx: WriteContext, number: i64, id: i64) -> AppResult<()> {
    let remove = async |tx: &mut Tx, course: &mut Course| {
        open_appeal(ctx, tx, number).await?;
        let matter = matter(course.place.id, number);
        let file = matter.file(&mut *tx, id).await?;
        if may_remove(ctx, &file) { matter.remove(tx, &file).await } else { Err(AppError::forbidden()) }
    };
    Course::change(ctx, write_ctx, remove).await
}

pub async fn download(ctx: &Context, number: i64, id: i64) -> AppResult<Export> {
    must_be_party(ctx, &appeals::get(&ctx.app.store, ctx.place().id, number).await?)?;
    matter(ctx.place().id, number).download(ctx, id, None).await
}
