//! What exporting and erasing a person need to know of a round.

use serde_json::{Value, json};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Sequence;
use ventanilla_rules::seats::round::{Command, Request, Round, Status};
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::request_view::RequestView;
use super::{notes, writer};
use crate::{AppResult, Context};

fn theirs<'a>(ctx: &'a Context, round: &'a Round, ids: &'a [PersonId]) -> impl Iterator<Item = &'a Request> {
    ids.iter().flat_map(|id| round.requests_of(notes::student_key(ctx, id)))
}

pub(crate) async fn requests(ctx: &Context, ids: &[PersonId]) -> AppResult<Vec<RequestView>> {
    super::read(ctx, |round, _| Ok(theirs(ctx, round, ids).map(|it| RequestView::of(round, it)).collect())).await
}

pub(crate) fn exported(ctx: &Context, request: &RequestView) -> AppResult<Value> {
    Ok(json!({
        "place": ctx.place().name,
        "number": request.id,
        "course": request.course,
        "title": request.title,
        "filed_at": request.filed_at,
        "credits": request.figures.credits().map(u32::from),
        "pappi": request.pappi,
        "status": request.status_name(),
        "group": request.group(),
        "result": request.verdict(ctx)?.join(" "),
    }))
}

/// What [`close_requests`] would do to a request, or leave of it.
pub(crate) fn effect(ctx: &Context, request: &RequestView) -> Option<Message> {
    let id = match (request.status, request.entered) {
        _ if ctx.is_archived() => return None,
        (Status::Granted { .. }, true) => "privacy-effect-seat-stays",
        (Status::Granted { .. }, false) => "privacy-effect-seat-not-entered",
        (_, true) => "privacy-effect-seat-not-removed",
        (status, false) if status.is_live() => "privacy-effect-withdrawn",
        _ => return None,
    };
    Some(Message::new(id).with("course", request.course_name()).with("place", &ctx.place().name))
}

/// No seat can go to someone who has no name, and the registrar can neither enter nor remove one.
pub(crate) async fn close_requests(ctx: &Context, ids: Vec<PersonId>) -> AppResult<()> {
    writer::write(ctx, WriteContext::SYSTEM, move |writer| {
        for request in Vec::from_iter(theirs(writer.ctx, writer.round(), &ids).map(Request::id)) {
            let find = |round: &Round| round.request(request).map(|it| (it.status, it.entered, it.awaits_registrar()));
            let is_settled = matches!(find(writer.round()), Some((Status::Granted { .. }, true, _)));

            // A group change stands if the seat that it left has gone to someone else.
            if !is_settled && writer.round().decide(Command::Withdraw(request), writer.tx.now()).is_ok() {
                writer.run(Command::Withdraw(request))?;
            }
            if let Some((_, entered, true)) = find(writer.round()) {
                writer.run(Command::MarkEntered { request, entered: !entered })?;
            }
        }
        Ok(())
    })
    .await
}
