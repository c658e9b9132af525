//! The mail of the seats desk.

use serde::{Deserialize, Serialize};
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{RequestId, Status};
use ventanilla_store::details;

use super::notes;
use super::request_view::RequestView;
use crate::mail::{Letter, Notice};
use crate::{AppResult, Context};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatsNotice {
    /// How a request stands, for its student. `was` names its status when this was queued.
    Status { request: RequestId, was: String },
}

impl Notice for SeatsNotice {
    const KIND: &str = "seats";

    async fn compose(self, ctx: &Context, _: Option<PersonId>) -> AppResult<Option<Letter>> {
        match self {
            Self::Status { request, was } => status(ctx, request, &was).await,
        }
    }
}

async fn status(ctx: &Context, id: RequestId, was: &str) -> AppResult<Option<Letter>> {
    let Some(email) = details::get(&ctx.app.store, ctx.place().id, notes::EMAIL, id.into()).await? else {
        return Ok(None);
    };
    let view = super::read(ctx, |round, _| RequestView::find(round, id)).await?;
    let has_own_letter = !(view.status.is_undecided() || view.status == Status::Withdrawn);
    if view.status_name() != was && has_own_letter {
        return Ok(None);
    }
    let mut sentences = view.verdict(ctx)?;
    if matches!(view.status, Status::Denied | Status::Cancelled)
        && let Some(reason) = notes::answer(ctx, id).await?
    {
        sentences.push(ctx.t("seats-office-says").with("reason", reason).to_string());
    }
    let subject = Message::new("seats-mail-subject").with("course", view.course_name()).with("status", view.state());
    let body = Message::new("seats-mail")
        .with("number", id)
        .with("course", view.course_name())
        .with("round", &ctx.place().name)
        .with("verdict", sentences.join("\n"))
        .with("link", ctx.link(view.receipt(ctx)));
    Ok(Some(Letter::new(ctx, email, &subject, &body)))
}
