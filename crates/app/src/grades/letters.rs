//! The mail of the grades desk. No letter states a grade: it is read after signing in.

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::{accounts, members};

use super::course::CourseSettings;
use super::notices::GradesNotice;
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
        (GradesNotice::Filed { professor, .. }, _) => accounts::get(store, *professor).await?.email,
        (_, Some(person)) => members::find(store, ctx.place().id, &person).await?.and_then(|it| it.email),
        (_, None) => None,
    })
}
