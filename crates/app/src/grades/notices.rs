//! The mail of the grades desk. No letter states a grade: it is read after signing in.

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs::NewJob;
use ventanilla_store::members::{self, Member};
use ventanilla_store::{AccountId, accounts};

use super::course::Settings;
use crate::mail::{Letter, Notice};
use crate::{AppResult, Context};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GradesNotice {
    Published,
    Decided {
        appeal: i64,
        is_upheld: bool,
    },
    Corrected,
    Voided,
    /// For a professor of the student's group, who may reply. The others are for the job's person.
    Filed {
        appeal: i64,
        professor: AccountId,
    },
}

impl GradesNotice {
    /// A job for each of these students who has an address.
    pub fn jobs(&self, ctx: &Context, students: &[Member]) -> Vec<NewJob> {
        students.iter().filter(|it| it.email.is_some()).filter_map(|it| self.job(ctx, Some(&it.document))).collect()
    }

    async fn address(&self, ctx: &Context, person: Option<PersonId>) -> AppResult<Option<String>> {
        let store = &ctx.app.store;
        Ok(match (self, person) {
            (Self::Filed { professor, .. }, _) => accounts::get(store, *professor).await?.email,
            (_, Some(person)) => members::find(store, ctx.place().id, &person).await?.and_then(|it| it.email),
            (_, None) => None,
        })
    }
}

impl Notice for GradesNotice {
    const KIND: &str = "grades";

    async fn compose(self, ctx: &Context, person: Option<PersonId>) -> AppResult<Option<Letter>> {
        let Some(email) = self.address(ctx, person).await? else { return Ok(None) };
        let (subject, body) = match self {
            Self::Published => {
                let Some(publication) = ctx.place().settings::<Settings>()?.publication else { return Ok(None) };
                let deadline = ctx.institution.time_zone.date_time(publication.appeals_until);
                let body = Message::new("grades-mail-published").with("deadline", deadline).with("link", ctx.link(""));
                (Message::new("grades-mail-published-subject"), body)
            }
            Self::Decided { appeal, is_upheld } => {
                let outcome = Message::new(if is_upheld { "grades-mail-upheld" } else { "grades-mail-rejected" });
                let body = Message::new("grades-mail-decided").with("number", appeal).with("outcome", outcome);
                (
                    Message::new("grades-mail-decided-subject"),
                    body.with("link", ctx.link(format!("/appeals/{appeal}/resolution"))),
                )
            }
            Self::Corrected | Self::Voided if ctx.place().settings::<Settings>()?.publication.is_none() => {
                return Ok(None);
            }
            Self::Voided => (
                Message::new("grades-mail-voided-subject"),
                Message::new("grades-mail-voided").with("link", ctx.link("")),
            ),
            Self::Corrected => (
                Message::new("grades-mail-corrected-subject"),
                Message::new("grades-mail-corrected").with("link", ctx.link("")),
            ),
            Self::Filed { appeal, .. } => {
                let link = ctx.link(format!("/appeals/{appeal}?staff"));
                let body = Message::new("grades-mail-filed").with("number", appeal).with("link", link);
                (Message::new("grades-mail-filed-subject").with("number", appeal), body)
            }
        };
        let course = &ctx.place().name;
        Ok(Some(Letter::new(ctx, email, &subject.with("course", course), &body.with("course", course))))
    }
}
