//! What officers note about a request, for each other. No page of a student's shows it.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::RequestId;
use ventanilla_sheets::words::Message;
use ventanilla_store::{Tx, WriteContext, details};

use super::notes;
use crate::{AppError, AppResult, Context};

#[derive(Serialize, Deserialize)]
pub struct OfficeNote {
    pub at: Moment,
    pub author: String,
    pub text: String,
}

const MAX_NOTES: usize = 50;

/// Oldest first.
pub async fn of(ctx: &Context, request: RequestId) -> AppResult<Vec<OfficeNote>> {
    Ok(details::get(&ctx.app.store, ctx.place().id, notes::OFFICE_NOTES, request.into()).await?.unwrap_or_default())
}

pub(super) async fn add(ctx: &Context, write_ctx: WriteContext, request: RequestId, text: String) -> AppResult<()> {
    let (place, author) = (ctx.place().id, ctx.viewer.account.as_ref().map(|it| it.name.clone()).unwrap_or_default());
    let add = async |tx: &mut Tx| {
        let owner = notes::lock_owner(ctx, tx, request).await?;
        let mut all: Vec<OfficeNote> =
            details::get(&mut *tx, place, notes::OFFICE_NOTES, request.into()).await?.unwrap_or_default();
        if all.len() == MAX_NOTES {
            return Err(AppError::field("reason", Message::new("seats-notes-too-many").with("limit", MAX_NOTES)));
        }
        all.push(OfficeNote { at: tx.now(), author, text });
        Ok(details::put(tx, place, (notes::OFFICE_NOTES, request.into()), Some(&owner), &all).await?)
    };
    ctx.app.store.idempotent(write_ctx, add).await
}
