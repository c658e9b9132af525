//! Filing a request, whoever does it.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Event, Figures, Filer, Filing, RequestId};
use ventanilla_rules::seats::{Credits, Standing};
use ventanilla_store::Origin;
use ventanilla_store::members::{self, Member};

use super::clerk::{self, Clerk};
use super::notes::{self, Applicant};
use super::rounds::Profile;
use crate::http::check::{self, Check};
use crate::http::{Trouble, Visit};

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct NewRequest {
    pub(super) document: String,
    pub(super) course: String,
    #[serde(default)]
    pub(super) reason: String,
    /// Last term's, cancelled courses included. Ignored for a student on the roster, like the other figures.
    pub(super) credits: Option<i64>,
    /// A decimal, such as `"40.2"`.
    pub(super) weighted_sum: Option<String>,
    /// A first-term student has no credits and no weighted sum.
    #[serde(default)]
    pub(super) first_term: bool,
    /// The groups that will do, best first. None means any.
    #[serde(default)]
    pub(super) groups: Vec<String>,
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) name: Option<String>,
    /// Where the receipt and the result are sent.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) email: Option<String>,
}

/// A request that is ready for the rules.
pub(super) struct Application {
    pub(super) applicant: Applicant,
    pub(super) email: Option<String>,
    pub(super) course: String,
    pub(super) groups: Vec<String>,
    pub(super) figures: Figures,
}

pub(super) async fn file(visit: &Visit, origin: Origin, input: NewRequest, filer: Filer) -> Result<RequestId, Trouble> {
    let application = read(visit, input, filer).await?;
    clerk::write(visit, origin, move |clerk| {
        let has_email = application.email.is_some();
        let id = clerk.file(application, filer)?;
        if has_email {
            clerk.tell(id, None);
        }
        Ok(id)
    })
    .await
}

async fn read(visit: &Visit, input: NewRequest, filer: Filer) -> Result<Application, Trouble> {
    let mut check = Check::default();
    let document = fields::document(&input.document).map_err(|_| Message::new("seats-field-document"));
    let document = check.field("document", document);
    let course = check.field("course", course(visit, &input.course).await?);
    check.field("reason", check::text(&input.reason, fields::MAX_REASON_CHARS));
    let name = input.name.as_ref().and_then(|name| check.field("name", check::name(name)));
    let email = input.email.as_ref().and_then(|typed| check.field("email", email(typed)));

    let member = match document {
        Some(document) if Profile::of(visit).roster => member(visit, document).await?,
        _ => None,
    };
    let standing = match member {
        Some(_) => None,
        None if filer == Filer::Student => return Err(Trouble::forbidden()),
        None => standing(&mut check, input.credits, input.weighted_sum.as_deref(), input.first_term),
    };
    let (document, course) = check.finish(document.zip(course))?;

    let mut application = Application {
        applicant: Applicant { document: document.to_owned(), name: name.unwrap_or_default(), reason: input.reason },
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
pub(super) async fn course(visit: &Visit, typed: &str) -> Result<Result<String, Message>, Trouble> {
    let code = typed.trim();
    let is_valid =
        fields::course(code).is_ok() || super::read(visit, |round, _| Ok(round.course(code).is_some())).await?;
    Ok(is_valid.then(|| code.to_owned()).ok_or_else(|| Message::new("seats-field-course")))
}

pub(super) async fn member(visit: &Visit, document: &str) -> Result<Option<Member>, Trouble> {
    Ok(members::find_typed(&visit.app.store, visit.place().id, document).await?)
}

/// `None` for a first-term student, or with the fault noted.
pub(super) fn standing(
    check: &mut Check,
    credits: Option<i64>,
    sum: Option<&str>,
    first_term: bool,
) -> Option<Standing> {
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

/// Letters find their address in its JSON, so one that JSON would have to escape is not taken.
pub(super) fn email(typed: &str) -> Result<String, Message> {
    check::email(typed).ok().filter(|email| !email.contains(['"', '\\'])).ok_or_else(|| Message::new("field-email"))
}

impl Application {
    /// The roster has the last word on who a student is and on their figures.
    pub(super) fn take_from(&mut self, member: &Member) -> Result<(), Trouble> {
        self.applicant.document.clone_from(&member.document);
        self.applicant.name.clone_from(&member.name);
        self.email = member.email.clone().or(self.email.take());
        self.figures = member.facts()?;
        Ok(())
    }
}

impl Clerk<'_, '_> {
    pub(super) fn file(&mut self, application: Application, filer: Filer) -> Result<RequestId, Trouble> {
        let Application { applicant, email, course, groups, figures } = application;
        let student = notes::student_key(self.visit, &applicant.document);
        let events = self.run(Command::File(Filing { student, course, groups, figures, filer }))?;
        let id = events.first().and_then(Event::request).ok_or_else(|| Trouble::internal("filing gave no request"))?;

        self.turn.note(notes::APPLICANT, id.into(), Some(&applicant.document), &applicant);
        if let Some(email) = email {
            self.turn.note(notes::EMAIL, id.into(), Some(&applicant.document), &email);
        }
        Ok(id)
    }
}
