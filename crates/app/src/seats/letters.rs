//! The mail of the seats desk.

use ventanilla_rules::seats::round::{GroupId, RequestId, Status};
use ventanilla_sheets::words::Message;

use super::notices::SeatsNotice;
use super::request_view::RequestView;
use super::setup::teachers;
use super::{documents, notes};
use crate::mail::letter::Letter;
use crate::{AppResult, Context};

/// Nothing if there is no address, or nothing left to say.
pub(crate) async fn compose(ctx: &Context, notice: SeatsNotice) -> AppResult<Option<Letter>> {
    match notice {
        SeatsNotice::Status { request, was } => status(ctx, request, &was).await,
        SeatsNotice::Teacher { group, is_reminder } => teacher(ctx, group, is_reminder).await,
    }
}

async fn status(ctx: &Context, id: RequestId, was: &str) -> AppResult<Option<Letter>> {
    let Some(email) = notes::email(ctx, id).await? else {
        return Ok(None);
    };
    let view = super::read(ctx, |round, _| RequestView::find(round, id)).await?;
    let has_own_letter = !(view.status.is_undecided() || view.status == Status::Withdrawn);
    if view.status_name() != was && (has_own_letter || was == "ineligible") {
        return Ok(None);
    }
    let mut sentences = view.verdict(ctx)?;
    if view.has_answer()
        && let Some(reason) = notes::answer(ctx, id).await?
    {
        sentences.push(ctx.t("seats-office-says").with("reason", reason).to_string());
    }
    let documents = documents::list(ctx, &ctx.app.store, id).await?.into_iter().filter(|_| view.status.is_in_line());
    sentences.extend(documents.filter_map(|document| document.rejection(ctx)).map(|why| ctx.say(why)));
    let subject = Message::new("seats-mail-subject").with("course", view.course_name()).with("status", view.state());
    let body = Message::new("seats-mail")
        .with("number", id)
        .with("course", view.course_name())
        .with("round", &ctx.place().name)
        .with("verdict", sentences.join("\n"))
        .with("link", ctx.link_to(&view.receipt(ctx)));
    let person = Some(notes::applicant(ctx, id).await?.document);
    Ok(Some(Letter { person, request: Some(id.into()), ..Letter::new(ctx, email, &subject, &body) }))
}

async fn teacher(ctx: &Context, group: GroupId, is_reminder: bool) -> AppResult<Option<Letter>> {
    let found = teachers::find(ctx, group).await?;
    let Some(view) = found.filter(|view| view.is_awaited() && !view.teacher.email.is_empty()) else { return Ok(None) };
    let about = |id| Message::new(id).with("course", view.label(ctx)).with("round", &ctx.place().name);
    let subject = about(if is_reminder { "seats-teacher-reminder-subject" } else { "seats-teacher-subject" });
    let question = Message::new("seats-teacher-question").with("count", view.wanting);
    let body = about("seats-teacher-mail").with("question", question).with("link", ctx.link_to(&view.page(ctx)));
    Ok(Some(Letter::new(ctx, view.teacher.email.clone(), &subject, &body)))
}
