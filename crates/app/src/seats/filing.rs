//! Filing a request, whoever does it.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Event, Figures, Filer, Filing, RequestId};
use ventanilla_rules::seats::{Credits, Standing};
use ventanilla_store::WriteContext;
use ventanilla_store::members::{self, Member};

use super::notes::{self, Applicant};
use super::rounds::RoundProfile;
use super::writer::{self, RoundWriter};
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context};

#[derive(Default, Deserialize, ToSchema)]
pub struct NewRequest {
    pub document: String,
    pub course: String,
    #[serde(default)]
    pub reason: String,
    /// Last term's, cancelled courses included. Ignored for a student on the roster, like the other figures.
    pub credits: Option<i64>,
    /// A decimal, such as `"40.2"`.
    pub weighted_sum: Option<String>,
    /// A first-term student has no credits and no weighted sum.
    #[serde(default)]
    pub first_term: bool,
    /// The groups that will do, best first. None means any.
    #[serde(default)]
    pub groups: Vec<String>,
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub name: Option<String>,
    /// Where the receipt and the result are sent.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub email: Option<String>,
}

/// A request that is ready for the rules.
pub struct Application {
    pub applicant: Applicant,
    pub email: Option<String>,
    pub course: String,
    pub groups: Vec<String>,
    pub figures: Figures,
}

pub async fn file(ctx: &Context, write_ctx: WriteContext, input: NewRequest, filer: Filer) -> AppResult<RequestId> {
    let application = read(ctx, input, filer).await?;
    writer::write(ctx, write_ctx, move |writer| {
        // The roster may have come in since the form was read.
        if filer == Filer::Visitor && writer.tx.settings::<RoundProfile>()?.roster {
            return Err(AppError::forbidden());
        }
        let has_email = application.email.is_some();
        let id = writer.file(application, filer)?;
        if has_email {
            writer.tell(id);
        }
        Ok(id)
    })
    .await
}

async fn read(ctx: &Context, input: NewRequest, filer: Filer) -> AppResult<Application> {
    let mut check = Check::default();
    let document = fields::document(&input.document).map_err(|_| Message::new("seats-field-document"));
    let document = check.field("document", document);
    let course = check.field("course", course(ctx, &input.course).await?);
    check.field("reason", check::text(&input.reason, fields::MAX_REASON_CHARS));
    let name = input.name.as_ref().and_then(|name| check.field("name", check::name(name)));
    let email = input.email.as_ref().and_then(|typed| check.field("email", check::email(typed)));

    let member = match document {
        Some(document) if RoundProfile::of(ctx)?.roster => member(ctx, document).await?,
        _ => None,
    };
    let standing = match member {
        Some(_) => None,
        None if filer == Filer::Student => return Err(AppError::forbidden()),
        None => standing(&mut check, input.credits, input.weighted_sum.as_deref(), input.first_term),
    };
    let (document, course) = check.finish(document.zip(course))?;

    let mut application = Application {
        applicant: Applicant { document: document.into(), name: name.unwrap_or_default(), reason: input.reason },
        email,
        course,
        groups: input.groups,
        figures: Figures { standing, tier: None, unverified: filer == Filer::Visitor },
    };
    if let Some(member) = member {
        application.take_from(&member)?;
    }
    Ok(application)
}

/// A course that the office has set may have a code that nobody could add by typing it, such as `MATH 131`.
pub async fn course(ctx: &Context, typed: &str) -> AppResult<Result<String, Message>> {
    let code = typed.trim();
    let is_valid =
        fields::course(code).is_ok() || super::read(ctx, |round, _| Ok(round.course(code).is_some())).await?;
    Ok(is_valid.then(|| code.to_owned()).ok_or_else(|| Message::new("seats-field-course")))
}

pub async fn member(ctx: &Context, document: &str) -> AppResult<Option<Member>> {
    Ok(members::find_typed(&ctx.app.store, ctx.place().id, document).await?)
}

/// `None` for a first-term student, or with the fault noted.
pub fn standing(check: &mut Check, credits: Option<i64>, sum: Option<&str>, first_term: bool) -> Option<Standing> {
    if first_term {
        let has_figures = credits.is_some_and(|credits| credits != 0);
        check.field("credits", if has_figures { Err(Message::new("seats-field-first-term")) } else { Ok(()) });
        return None;
    }
    let credits = Credits::new(credits.unwrap_or(0));
    let credits =
        check.field("credits", credits.map_err(|_| Message::new("seats-field-credits").with("limit", Credits::MAX)))?;
    let fault = || Message::new("seats-field-sum").with("limit", u32::from(credits.get()) * 5);
    check.field("weighted_sum", fields::standing(credits, sum.unwrap_or_default()).map_err(|_| fault()))
}

impl Application {
    /// The roster has the last word on who a student is and on their figures.
    pub fn take_from(&mut self, member: &Member) -> AppResult<()> {
        self.applicant.document.clone_from(&member.document);
        self.applicant.name.clone_from(&member.name);
        self.email = member.email.clone().or(self.email.take());
        self.figures = member.facts()?;
        Ok(())
    }
}

impl RoundWriter<'_, '_> {
    pub fn file(&mut self, application: Application, filer: Filer) -> AppResult<RequestId> {
        let Application { applicant, email, course, groups, figures } = application;
        let student = notes::student_key(self.ctx, &applicant.document);
        let events = self.run(Command::File(Filing { student, course, groups, figures, filer }))?;
        let id = events.first().and_then(Event::request).ok_or_else(|| AppError::internal("filing gave no request"))?;

        self.tx.put_detail(notes::APPLICANT, id.into(), Some(&applicant.document), &applicant);
        if let Some(email) = email {
            self.tx.put_detail(notes::EMAIL, id.into(), Some(&applicant.document), &email);
        }
        Ok(id)
    }
}
