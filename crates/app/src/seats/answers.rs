//! Changing an answer after its request was filed.

use ventanilla_rules::seats::round::{Lack, Request, RequestId};
use ventanilla_sheets::table::is_title;
use ventanilla_sheets::words::Message;
use ventanilla_store::{Tx, WriteContext, details};

use super::notes::Applicant;
use super::profile::{Question, RoundProfile};
use super::{documents, notes, screening};
use crate::seats::request_view::RequestView;
use crate::seats::uploads::{Topic, undo};
use crate::{AppError, AppResult, Context};

/// The questions of the round's form whose answers keep a request from being eligible.
pub fn wanting<'a>(profile: &'a RoundProfile, lacks: &'a [Lack]) -> impl Iterator<Item = &'a Question> {
    let is_about = |lack: &Lack, text: &str| matches!(lack, Lack::Value { column, .. } | Lack::Unreadable(column) if is_title(column, text));
    profile.questions.iter().filter(move |it| !it.is_document() && lacks.iter().any(|lack| is_about(lack, &it.text)))
}

/// For its student, who must have been let in to the request. Other columns may hold what the office wrote there.
pub async fn answer_again(
    ctx: &Context,
    write_ctx: WriteContext,
    request: RequestId,
    question: &str,
    typed: &str,
) -> AppResult<()> {
    documents::must_be_open(ctx, request).await?;
    let profile = RoundProfile::of(ctx)?;
    let lacks = super::read(ctx, |round, _| Ok(RequestView::find(round, request)?.missing)).await?;
    let question = wanting(&profile, &lacks).find(|it| it.text == question);
    let question = question.ok_or_else(|| AppError::conflict(Message::new("seats-refused-status")))?;
    let answer = question.read_answer(typed, false).map_err(|why| AppError::field("answer", why))?;
    // With no roster, whoever typed a document on the page is not known to be its owner.
    let is_known = profile.roster || !notes::applicant(ctx, request).await?.imported.is_empty();
    let repeats = super::read(ctx, |round, _| {
        Ok(Vec::from_iter(round.request(request).into_iter().flat_map(|it| round.repeats_of(it)).map(Request::id)))
    });
    let requests = [request].into_iter().chain(repeats.await?.into_iter().filter(|_| is_known)).collect();
    amend(ctx, write_ctx, requests, &question.text, &answer).await
}

/// `requests` are one student's.
pub(super) async fn amend(
    ctx: &Context,
    write_ctx: WriteContext,
    requests: Vec<RequestId>,
    column: &str,
    value: &str,
) -> AppResult<()> {
    let (place, first) = (ctx.place().id, requests[0]);
    undo::forget_if(ctx, &[Topic::Roster, Topic::Requests]).await?;
    let amend = async |tx: &mut Tx| -> AppResult<()> {
        let owner = notes::lock_owner(ctx, tx, first).await?;
        let items = requests.iter().map(|request| (*request).into()).collect();
        for (item, mut applicant) in details::many::<Applicant>(&mut *tx, place, notes::APPLICANT, items).await? {
            applicant.answers.retain(|(title, _)| title != column && !is_title(column, title));
            applicant.answers.push((column.to_owned(), value.to_owned()));
            details::put(tx, place, (notes::APPLICANT, item), Some(&owner), &applicant).await?;
        }
        Ok(())
    };
    ctx.app.store.idempotent(write_ctx, amend).await?;
    screening::rescreen_one(ctx, first, false).await
}
