//! Filing a request, whoever does it.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Event, Figures, Filer, Filing, Lack, RequestId};
use ventanilla_rules::seats::{Credits, Standing};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::{WriteContext, details};

use super::access::Reach;
use super::notes::{self, Applicant, RosterFacts, Values};
use super::profile::RoundProfile;
use super::screening::Criteria;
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
    /// The P.A.P.P.I. itself, in place of a weighted sum, with or without credits.
    pub pappi: Option<String>,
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
    /// By question, the answers that the round's requirements are checked against.
    #[serde(default)]
    pub answers: BTreeMap<String, String>,
}

impl NewRequest {
    fn gives_no_figures(&self) -> bool {
        let is_blank = |text: &Option<String>| text.as_deref().is_none_or(|text| text.trim().is_empty());
        !self.first_term && is_blank(&self.pappi) && is_blank(&self.weighted_sum)
    }
}

/// A request that is ready for the rules.
#[derive(Default)]
pub struct Application {
    pub applicant: Applicant,
    pub email: Option<String>,
    pub course: String,
    pub groups: Vec<String>,
    pub figures: Figures,
    pub lacks: Vec<Lack>,
    /// The time in the form that it was imported from.
    pub submitted: Option<Moment>,
}

pub async fn file(ctx: &Context, write_ctx: WriteContext, input: NewRequest, filer: Filer) -> AppResult<RequestId> {
    let (mut application, facts) = read(ctx, input, filer).await?;
    let student = notes::item_of(notes::student_key(ctx, &application.applicant.document));
    let passed: Option<Vec<String>> = match RoundProfile::of(ctx)?.has_passed {
        true => details::get(&ctx.app.store, ctx.place().id, notes::PASSED, student).await?,
        false => None,
    };
    writer::write(ctx, write_ctx, move |writer| {
        let (profile, course) = (writer.tx.settings::<RoundProfile>()?, writer.round().course(&application.course));
        let reach = Reach::of(writer.ctx);
        let is_beyond_reach = filer == Filer::Office && !reach.is_whole() && !course.is_some_and(|it| reach.covers(it));
        // The roster may have come in since the form was read.
        if filer == Filer::Visitor && profile.roster || is_beyond_reach {
            return Err(AppError::forbidden());
        }
        let (criteria, answers) = (Criteria::of(writer.round(), &profile), &application.applicant.answers);
        application.lacks = criteria.lacks(course, &facts.values, answers, &passed.unwrap_or_default());
        let has_email = application.email.is_some();
        let id = writer.file(application, filer)?;
        // The mail that says what an ineligible request lacks is its receipt.
        if has_email && writer.round().request(id).is_some_and(|request| request.is_eligible()) {
            writer.tell(id);
        }
        Ok(id)
    })
    .await
}

async fn read(ctx: &Context, input: NewRequest, filer: Filer) -> AppResult<(Application, RosterFacts)> {
    let (mut check, gives_no_figures) = (Check::default(), input.gives_no_figures());
    let document = fields::typed_document(&input.document).map_err(|_| Message::new("seats-field-document"));
    let document = check.field("document", document).map(String::from);
    let course = check.field("course", course(ctx, &input.course).await?);
    check.field("reason", check::text(&input.reason, fields::MAX_REASON_CHARS));
    let name = input.name.as_ref().and_then(|name| check.field("name", check::name(name)));
    let email = input.email.as_ref().and_then(|typed| check.field("email", check::email(typed)));

    let answers = answers(&mut check, &RoundProfile::of(ctx)?, input.answers, filer);

    let member = match &document {
        Some(document) if RoundProfile::of(ctx)?.roster => member(ctx, document).await?,
        _ => None,
    };
    let figures = match member {
        Some(_) => Figures::default(),
        None if filer == Filer::Student => return Err(AppError::forbidden()),
        None if gives_no_figures => {
            match RoundProfile::of(ctx)?.roster {
                true => check.fault("document", Message::new("seats-field-not-listed")),
                false => check.fault("pappi", Message::new("seats-field-pappi")),
            }
            Figures::default()
        }
        None => {
            let (sum, pappi) = (input.weighted_sum.as_deref(), input.pappi.as_deref());
            Figures {
                unverified: filer == Filer::Visitor,
                ..figures(&mut check, input.credits, sum, pappi, input.first_term)
            }
        }
    };
    let (document, course) = check.finish(document.zip(course))?;

    let (name, reason) = (name.unwrap_or_default(), input.reason);
    let applicant = Applicant { document: document.into(), name, reason, answers, ..Applicant::default() };
    let mut application =
        Application { applicant, email, course, groups: input.groups, figures, ..Application::default() };
    let facts = member.map(|member| application.take_from(&member)).transpose()?;
    Ok((application, facts.unwrap_or_default()))
}

/// Those to the office's questions, in their order. Only the office may give others, as a program with its own form does.
fn answers(check: &mut Check, profile: &RoundProfile, mut given: BTreeMap<String, String>, filer: Filer) -> Values {
    let mut answers = Values::new();
    for (index, question) in profile.questions.iter().enumerate() {
        let answer = check::text(&given.remove(&question.text).unwrap_or_default(), fields::MAX_REASON_CHARS).and_then(
            |answer| {
                let is_fine = question.options.is_empty()
                    || question.options.contains(&answer)
                    || answer.is_empty() && filer == Filer::Office;
                if is_fine { Ok(answer) } else { Err(Message::new("seats-field-answer")) }
            },
        );
        answers.extend(check.field(format!("answer{index}"), answer).map(|answer| (question.text.clone(), answer)));
    }
    for (title, value) in given.into_iter().filter(|_| filer == Filer::Office) {
        let [title, value] =
            [title, value].map(|text| check.field("answers", check::text(&text, notes::MAX_VALUE_CHARS)));
        answers.extend(title.zip(value));
    }
    answers.retain(|(_, value)| !value.is_empty());
    answers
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

/// What a form says. A weighted sum stands if a P.A.P.P.I. beside it agrees. With a fault noted, the figures mean nothing.
pub fn figures(
    check: &mut Check,
    credits: Option<i64>,
    sum: Option<&str>,
    pappi: Option<&str>,
    first_term: bool,
) -> Figures {
    let [sum, pappi] = [sum, pappi].map(|text| text.filter(|text| !text.trim().is_empty()));
    if first_term {
        let has_figures =
            credits.is_some_and(|credits| credits != 0) || pappi.is_some() || sum.is_some_and(|sum| sum.trim() != "0");
        let field = if pappi.is_some() { "pappi" } else { "credits" };
        check.field(field, if has_figures { Err(Message::new("seats-field-first-term")) } else { Ok(()) });
        return Figures::default();
    }
    let read_credits = |check: &mut Check| {
        let fault = || Message::new("seats-field-credits").with("limit", Credits::MAX);
        check.field("credits", Credits::new(credits.unwrap_or(0)).map_err(|_| fault()))
    };
    let figures = match (sum, pappi) {
        (None, Some(pappi)) => {
            let average = fields::average(pappi, credits.and_then(|_| read_credits(check)));
            check.field("pappi", average.map_err(|_| Message::new("seats-field-pappi"))).map(Figures::from)
        }
        _ => read_credits(check).and_then(|credits| {
            let fault = || Message::new("seats-field-sum").with("limit", u32::from(credits.get()) * 5);
            let standing = fields::standing(credits, sum.unwrap_or_default());
            let standing = check.field("weighted_sum", standing.map_err(|_| fault()))?;
            check_sum(check, standing, pappi);
            Some(standing.into())
        }),
    };
    figures.unwrap_or_default()
}

/// Catches an average that was given as the sum, and a P.A.P.P.I. that the sum contradicts.
fn check_sum(check: &mut Check, standing: Standing, pappi: Option<&str>) {
    let computed = standing.pappi().to_decimal(3);
    let given = pappi.map(|pappi| fields::average(pappi, None).ok().and_then(|it| Figures::from(it).pappi()));
    match given {
        _ if fields::looks_like_average(standing) => {
            check.fault("weighted_sum", Message::new("seats-field-sum-is-average"));
        }
        Some(None) => check.fault("pappi", Message::new("seats-field-pappi")),
        Some(Some(given)) if (&Fraction::from(computed) - &given.into()).abs() > Decimal::new(1, 1).into() => {
            check.fault("pappi", Message::new("seats-field-two-averages").with("pappi", computed));
        }
        _ => {}
    }
}

impl Application {
    /// The roster has the last word on who a student is and on their figures.
    pub fn take_from(&mut self, member: &Member) -> AppResult<RosterFacts> {
        let facts: RosterFacts = member.facts()?;
        self.applicant.document.clone_from(&member.document);
        // A roster with no names calls its students by their documents.
        if member.name != member.document.as_str() {
            self.applicant.name.clone_from(&member.name);
        }
        self.email = member.email.clone().or(self.email.take());
        self.figures = facts.overrule(self.figures);
        Ok(facts)
    }

    /// The commands that make a request in line say what this does.
    pub fn updates(&self, request: RequestId) -> [Command; 2] {
        [Command::Regroup { request, groups: self.groups.clone() }, Command::Correct { request, figures: self.figures }]
    }
}

impl RoundWriter<'_, '_> {
    pub fn file(&mut self, application: Application, filer: Filer) -> AppResult<RequestId> {
        let Application { applicant, email, course, groups, figures, lacks, submitted } = application;
        let student = notes::student_key(self.ctx, &applicant.document);
        let events = self.run(Command::File(Filing { student, course, groups, figures, filer, lacks, submitted }))?;
        let id = events.first().and_then(Event::request).ok_or_else(|| AppError::internal("filing gave no request"))?;
        self.keep_applicant(id, &applicant, email);
        Ok(id)
    }

    /// Makes a request say what a later export of its form does. If it corrects the address that was `mailed`, whoever
    /// read those letters loses the private link.
    pub fn update(&mut self, id: RequestId, application: Application, mailed: Option<&String>) -> AppResult<()> {
        if mailed.zip(application.email.as_ref()).is_some_and(|(before, after)| before != after) {
            self.run(Command::Relink(id))?;
        }
        application.updates(id).into_iter().try_for_each(|command| self.run_if_due(command))?;
        self.keep_applicant(id, &application.applicant, application.email);
        Ok(())
    }

    pub fn keep_applicant(&mut self, id: RequestId, applicant: &Applicant, email: Option<String>) {
        self.tx.put_detail(notes::APPLICANT, id.into(), Some(&applicant.document), applicant);
        if let Some(email) = email {
            self.tx.put_detail(notes::EMAIL, id.into(), Some(&applicant.document), &email);
        }
    }
}
