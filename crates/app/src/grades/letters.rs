//! The mail of the grades desk. No letter states a grade: it is read after signing in.

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::second_gradings;
use ventanilla_store::people::{accounts, grants, members};

use super::appeals::second;
use super::course::{Course, CourseSettings};
use super::notices::GradesNotice;
use super::term::hand_in_date;
use crate::mail::letter::Letter;
use crate::{AppResult, Context, Destination};

/// Nothing if there is no address, or nothing left to say.
pub(crate) async fn compose(
    ctx: &Context,
    notice: GradesNotice,
    person: Option<PersonId>,
) -> AppResult<Option<Letter>> {
    let Some(email) = address(ctx, &notice, person).await? else { return Ok(None) };
    let (subject, body) = match notice {
        GradesNotice::Published => {
            let Some(publication) = ctx.place().settings::<CourseSettings>()?.publication else { return Ok(None) };
            let deadline = ctx.institution.time_zone.date_time(publication.appeals_until);
            let body = Message::new("grades-mail-published")
                .with("deadline", deadline)
                .with("link", ctx.link_to(&Destination::Home));
            (Message::new("grades-mail-published-subject"), body)
        }
        GradesNotice::Decided { appeal, is_upheld } => {
            let outcome = Message::new(if is_upheld { "grades-mail-upheld" } else { "grades-mail-rejected" });
            let body = Message::new("grades-mail-decided").with("number", appeal).with("outcome", outcome);
            (
                Message::new("grades-mail-decided-subject"),
                body.with("link", ctx.link_to(&Destination::Resolution(appeal))),
            )
        }
        GradesNotice::Corrected | GradesNotice::Voided
            if ctx.place().settings::<CourseSettings>()?.publication.is_none() =>
        {
            return Ok(None);
        }
        GradesNotice::Voided => (
            Message::new("grades-mail-voided-subject"),
            Message::new("grades-mail-voided").with("link", ctx.link_to(&Destination::Home)),
        ),
        GradesNotice::Corrected => (
            Message::new("grades-mail-corrected-subject"),
            Message::new("grades-mail-corrected").with("link", ctx.link_to(&Destination::Home)),
        ),
        GradesNotice::SecondAsked { appeal, position } => {
            let link = ctx.link_to(&second::destination(ctx, appeal, position));
            (Message::new("grades-mail-second-subject"), Message::new("grades-mail-second").with("link", link))
        }
        GradesNotice::SecondAnswered { appeal, .. } => {
            let body = Message::new("grades-mail-second-answered").with("number", appeal);
            let body = body.with("link", ctx.link_to(&Destination::AppealForStaff(appeal)));
            (Message::new("grades-mail-filed-subject").with("number", appeal), body)
        }
        GradesNotice::HandIn { professor, by, is_reminder } => {
            let (course, roles) = (Course::read(ctx).await?, grants::accepted(&ctx.app.store, professor).await?);
            let is_moved = course.settings.hand_in.is_none_or(|date| date.by != by);
            if is_moved || course.is_closed() || !roles.iter().any(|grant| hand_in_date::is_awaited(&course, grant)) {
                return Ok(None);
            }
            let body = Message::new("grades-mail-hand-in").with("deadline", ctx.institution.time_zone.date_time(by));
            let subject = if is_reminder { "grades-mail-reminder-subject" } else { "grades-mail-hand-in-subject" };
            (Message::new(subject), body.with("link", ctx.link_to(&Destination::Gradebooks)))
        }
        GradesNotice::Filed { appeal, .. } => {
            let link = ctx.link_to(&Destination::AppealForStaff(appeal));
            let body = Message::new("grades-mail-filed").with("number", appeal).with("link", link);
            (Message::new("grades-mail-filed-subject").with("number", appeal), body)
        }
    };
    let course = &ctx.place().name;
    Ok(Some(Letter::new(ctx, email, &subject.with("course", course), &body.with("course", course))))
}

async fn address(ctx: &Context, notice: &GradesNotice, person: Option<PersonId>) -> AppResult<Option<String>> {
    let store = &ctx.app.store;
    Ok(match (notice, person) {
        (
            GradesNotice::Filed { professor: account, .. }
            | GradesNotice::HandIn { professor: account, .. }
            | GradesNotice::SecondAnswered { coordinator: account, .. },
            _,
        ) => accounts::get(store, *account).await?.email,
        (GradesNotice::SecondAsked { appeal, position }, _) => {
            let last = second_gradings::of(store, ctx.place().id, *appeal).await?.pop();
            last.filter(|it| it.position == *position).and_then(|it| it.email)
        }
        (_, Some(person)) => members::find(store, ctx.place().id, &person).await?.and_then(|it| it.email),
        (_, None) => None,
    })
}
