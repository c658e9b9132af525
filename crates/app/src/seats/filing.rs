//! Filing a request, whoever does it.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::one_of_codes;
use ventanilla_files::seats::fields;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{
    Command, Event, Figures, Filer, Filing, Lack, Request, RequestId, Round, StudentKey,
};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::{WriteContext, details};

use super::access::Reach;
use super::documents::Delivery;
use super::lookalikes;
use super::notes::{self, Applicant, RosterFacts, Values};
use super::profile::RoundProfile;
use super::screening::{Case, Criteria};
use super::typed_figures::{TypedFigures, wants_average};
use super::writer::{self, RoundWriter};
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context, Upload};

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
    /// The average itself, in place of a weighted sum, with or without credits.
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

/// Each of the `documents` comes with its question.
pub async fn file(
    ctx: &Context,
    write_ctx: WriteContext,
    input: NewRequest,
    documents: Vec<(String, Upload)>,
    filer: Filer,
) -> AppResult<RequestId> {
    let (application, facts) = read(ctx, input, filer).await?;
    let documents = Delivery::new(ctx, documents).await?;
    let id = enter(ctx, write_ctx, application, facts, filer).await?;
    // If this fails, the request's page says what is missing, and takes it.
    documents.store(ctx, ctx.write_ctx(), id, true).await.map(|()| id)
}

async fn enter(
    ctx: &Context,
    write_ctx: WriteContext,
    mut application: Application,
    facts: Option<RosterFacts>,
    filer: Filer,
) -> AppResult<RequestId> {
    let student = notes::student_key(ctx, &application.applicant.document);
    let other_keys =
        if facts.is_some() { Vec::new() } else { lookalikes::other_keys(ctx, &application.applicant.document) };
    let passed: Option<Vec<String>> = match RoundProfile::of(ctx)?.has_passed {
        true => details::get(&ctx.app.store, ctx.place().id, notes::PASSED, notes::item_of(student)).await?,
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
        application.lacks = Criteria::of(writer.round(), &profile).lacks(&application.case(
            student,
            &facts.unwrap_or_default().values,
            &passed.unwrap_or_default(),
        ));
        let has_email = application.email.is_some();
        let id = writer.file(application, filer)?;
        if let Some(other) = other_keys.iter().find_map(|key| writer.round().requests_of(*key).next()).map(Request::id)
        {
            writer.tx.put_detail(notes::LOOKALIKE, id.into(), None, &other);
        }
        // The mail that says what an ineligible request lacks is its receipt.
        if has_email && writer.round().request(id).is_some_and(|request| request.is_eligible()) {
            writer.tell(id);
        }
        Ok(id)
    })
    .await
}

async fn read(ctx: &Context, input: NewRequest, filer: Filer) -> AppResult<(Application, Option<RosterFacts>)> {
    let (mut check, gives_no_figures, profile) = (Check::default(), input.gives_no_figures(), RoundProfile::of(ctx)?);
    let document = fields::typed_document(&input.document).map_err(|_| Message::new("seats-field-document"));
    let document = check.field("document", document).map(String::from);
    let course = check.field("course", course(ctx, &input.course).await?);
    check.field("reason", check::text(&input.reason, fields::MAX_REASON_CHARS));
    let name = input.name.as_ref().and_then(|name| check.field("name", check::name(name)));
    let email = input.email.as_ref().and_then(|typed| check.field("email", check::email(typed)));

    let answers = answers(&mut check, &profile, input.answers, filer);

    let member = match &document {
        Some(document) if profile.roster => member(ctx, document).await?,
        _ => None,
    };
    let figures = match member {
        Some(_) => Figures::default(),
        None if filer == Filer::Student => return Err(AppError::forbidden()),
        None if gives_no_figures => {
            match profile.roster {
                true => check.fault("document", Message::new("seats-field-not-listed")),
                false => check.fault("pappi", wants_average(profile.scale)),
            }
            Figures::default()
        }
        None => {
            let (sum, pappi) = (input.weighted_sum.as_deref(), input.pappi.as_deref());
            let typed = TypedFigures { credits: input.credits, sum, pappi, first_term: input.first_term };
            Figures { unverified: filer == Filer::Visitor, ..typed.read(&mut check, profile.scale) }
        }
    };
    let (document, course) = check.finish(document.zip(course))?;

    let (name, reason) = (name.unwrap_or_default(), input.reason);
    let code = one_of_codes(&course, &input.course).unwrap_or_default();
    let applicant = Applicant { document: document.into(), name, reason, answers, code, ..Applicant::default() };
    let mut application =
        Application { applicant, email, course, groups: input.groups, figures, ..Application::default() };
    let facts = member.map(|member| application.take_from(&member, &profile)).transpose()?;
    Ok((application, facts))
}

/// Those to the office's questions, in their order. Only the office may give others, as a program with its own form does.
fn answers(check: &mut Check, profile: &RoundProfile, mut given: BTreeMap<String, String>, filer: Filer) -> Values {
    let mut answers = Values::new();
    for (index, question) in profile.questions.iter().enumerate().filter(|(_, question)| !question.is_document()) {
        let answer = question.read_answer(&given.remove(&question.text).unwrap_or_default(), filer == Filer::Office);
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
    let listed = |round: &Round| {
        let cross_listed =
            || round.courses().iter().find(|it| !it.groups.is_empty() && one_of_codes(&it.code, code).is_some());
        round
            .course(code)
            .filter(|course| !course.is_dropped())
            .map(|_| code.to_owned())
            .or_else(|| Some(cross_listed()?.code.clone()))
    };
    let listed = super::read(ctx, |round, _| Ok(listed(round))).await?;
    Ok(listed
        .or_else(|| fields::course(code).ok().map(str::to_owned))
        .ok_or_else(|| Message::new("seats-field-course")))
}

pub async fn member(ctx: &Context, document: &str) -> AppResult<Option<Member>> {
    Ok(members::find_typed(&ctx.app.store, ctx.place().id, document).await?)
}

impl Application {
    /// What it is judged on before it has any document.
    pub fn case<'a>(&'a self, student: StudentKey, roster: &'a Values, passed: &'a [String]) -> Case<'a> {
        Case {
            student,
            course: &self.course,
            figures: self.figures,
            roster,
            answers: &self.applicant.answers,
            passed,
            documents: &[],
        }
    }

    /// The roster has the last word on who a student is and on their figures.
    pub fn take_from(&mut self, member: &Member, profile: &RoundProfile) -> AppResult<RosterFacts> {
        let facts: RosterFacts = member.facts()?;
        self.applicant.document.clone_from(&member.document);
        // A roster with no names calls its students by their documents.
        if member.name != member.document.as_str() {
            self.applicant.name.clone_from(&member.name);
        }
        self.email = member.email.clone().or(self.email.take());
        self.figures = facts.overrule(self.figures, profile);
        Ok(facts)
    }

    pub fn filing(&self, ctx: &Context, filer: Filer) -> Command {
        let Self { course, groups, figures, lacks, submitted, .. } = self;
        let (student, course, groups, lacks) =
            (notes::student_key(ctx, &self.applicant.document), course.clone(), groups.clone(), lacks.clone());
        Command::File(Filing { student, course, groups, figures: *figures, filer, lacks, submitted: *submitted })
    }

    /// The commands that make a request in line say what this does.
    pub fn updates(&self, request: RequestId) -> [Command; 2] {
        [Command::Regroup { request, groups: self.groups.clone() }, Command::Correct { request, figures: self.figures }]
    }
}

impl RoundWriter<'_, '_> {
    pub fn file(&mut self, application: Application, filer: Filer) -> AppResult<RequestId> {
        let events = self.run(application.filing(self.ctx, filer))?;
        let id = events.first().and_then(Event::request).ok_or_else(|| AppError::internal("filing gave no request"))?;
        self.keep_applicant(id, &application.applicant, application.email);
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
