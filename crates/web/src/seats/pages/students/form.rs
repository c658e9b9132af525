//! The form that files a request: the same for a student, a visitor and the office at its window.

use std::collections::BTreeSet;

use askama::Template;
use askama::filters::HtmlSafe;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::filing::{self, NewRequest};
use ventanilla_app::seats::profile::{Question, RoundProfile};
use ventanilla_app::seats::request_view::SeatView;
use ventanilla_app::seats::setup::courses;
use ventanilla_app::seats::{notes, request_view};
use ventanilla_files::seats::fields::MAX_REASON_CHARS;
use ventanilla_rules::seats::allocation::{MAX_ACTIVITIES, Miss, Outcome};
use ventanilla_rules::seats::round::{Course, Figures, Filer, Group, GroupId, Request, RequestId, Round, StudentKey};
use ventanilla_sheets::words::Message;

use super::receipt_cookie;
use crate::http::{Field, Form, RequestContext};

/// How many groups of each activity the form lets a student rank.
const CHOICES: usize = 8;

#[derive(Deserialize)]
pub(crate) struct CourseQuery {
    pub(crate) course: Option<String>,
}

#[derive(Template)]
#[template(path = "seats/students/form.html")]
pub(crate) struct RequestForm<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    filer: Filer,
    /// The page that the form is on.
    page: &'static str,
    profile: RoundProfile,
    courses: Vec<(String, String)>,
    listed_only: bool,
    step: FormStep,
    /// Each with its name and its groups.
    activities: Vec<(String, Vec<Offer>)>,
}

impl HtmlSafe for RequestForm<'_> {}

enum FormStep {
    /// No course has groups, so everything is asked at once.
    Whole,
    /// The groups to rank depend on the course, so it is asked first.
    Course,
    Rest {
        course: String,
    },
}

/// The list in which the first, the second or a later group is chosen.
struct GroupList {
    name: String,
    label: String,
    options: Vec<(String, String)>,
}

/// A group to choose.
struct Offer {
    name: String,
    description: String,
    seats: Option<u32>,
    /// The student is in it already.
    is_own: bool,
    clashes: Vec<Message>,
}

impl<'a> RequestForm<'a> {
    pub(crate) fn new(ctx: &'a RequestContext, form: &'a Form, round: &Round, filer: Filer) -> AppResult<Self> {
        let named_groups = |course: &Course| -> Vec<GroupId> {
            course.groups.iter().copied().filter(|group| !round.groups()[*group].plan.name.is_empty()).collect()
        };
        let code = form.value("course").trim();
        let course = round.course(code);
        let step = if round.courses().iter().all(|course| named_groups(course).is_empty()) {
            FormStep::Whole
        } else if code.is_empty() || form.error("course").is_some() || round.groups_named(code, &[]).is_err() {
            FormStep::Course
        } else {
            FormStep::Rest { course: course.map_or_else(|| code.to_owned(), ventanilla_app::seats::listing::label) }
        };
        let student = ctx.student().filter(|_| filer == Filer::Student);
        let student = student.map(|document| notes::student_key(ctx, document));
        let own = match student {
            Some(student) => round.requests_of(student).collect(),
            None => receipt_cookie::follow(ctx, round, form.value("after")),
        };
        let activities =
            course.iter().filter(|course| !named_groups(course).is_empty()).flat_map(|course| &course.activities);
        let offer = |group| Offer::of(ctx, round, group, student, &own);
        Ok(Self {
            ctx,
            form,
            filer,
            page: if filer == Filer::Office { "/file" } else { "" },
            profile: RoundProfile::of(ctx)?,
            courses: courses::options(round, ctx.t("seats-choose"), |course| {
                course.listed
                    && round.takes_requests(course)
                    && (filer != Filer::Office || Reach::of(ctx).covers(course))
            }),
            listed_only: round.settings().listed_only,
            step,
            activities: activities
                .map(|groups| {
                    (round.groups()[groups[0]].plan.activity.clone(), groups.iter().copied().map(offer).collect())
                })
                .collect(),
        })
    }

    /// The office's own questions, each as a field.
    fn questions(&self) -> Vec<Field<'_>> {
        let field = |(index, question)| question_field(self.ctx, self.form, format!("answer{index}"), question);
        self.profile.questions.iter().enumerate().map(field).collect()
    }

    fn choices(&self, activity: usize) -> Vec<GroupList> {
        let all = &self.activities[activity].1;
        let others = || all.iter().filter(|group| !group.is_own);
        let may_stay = self.activities.len() > 1 && others().count() < all.len();
        let choice = |rank: usize| {
            let first = if may_stay { "seats-stay-or-any" } else { "seats-any-group" };
            let none = self.ctx.t(if rank == 1 { first } else { "seats-no-other-group" }).to_string();
            let groups = others().map(|group| (group.name.clone(), group.description.clone()));
            let label = self.ctx.t("seats-choice").with("rank", rank).to_string();
            GroupList {
                name: format!("group{}", activity * CHOICES + rank),
                label,
                options: [(String::new(), none)].into_iter().chain(groups).collect(),
            }
        };
        (1..=others().count().min(CHOICES)).filter(|_| may_stay || others().count() > 1).map(choice).collect()
    }
}

pub(super) fn question_field<'a>(ctx: &RequestContext, form: &'a Form, name: String, question: &Question) -> Field<'a> {
    let Question { text, options, .. } = question;
    if question.is_document() {
        return form.files_field(name).labelled(text).optional();
    }
    let field = form.field(name, "seats-label-question").labelled(text);
    let choose = (String::new(), ctx.t("seats-choose").to_string());
    let choices: Vec<_> = [choose].into_iter().chain(options.iter().map(|it| (it.clone(), it.clone()))).collect();
    if options.is_empty() { field.attr("maxlength", MAX_REASON_CHARS).optional() } else { field.options(choices) }
}

impl Offer {
    fn of(ctx: &RequestContext, round: &Round, id: GroupId, student: Option<StudentKey>, own: &[&Request]) -> Self {
        let group = &round.groups()[id];
        let certain = student.and_then(|student| clash_with_what_is_held(round, id, student));
        Self {
            name: round.group_label(id),
            description: SeatView::of(round, id.into()).describe(ctx.words).collect(),
            is_own: student.is_some_and(|student| round.own_groups(student, group.course).contains(id)),
            seats: group.plan.seats.map(|_| group.free()),
            clashes: certain.unwrap_or_else(|| clashes_with_requests(round, group, own)),
        }
    }
}

/// What a student who has signed in already has at those hours.
fn clash_with_what_is_held(round: &Round, id: GroupId, student: StudentKey) -> Option<Vec<Message>> {
    let group = &round.groups()[id];
    let obstacle = round.clash_outside(group.course, student, &group.plan.timetable)?;
    Some(request_view::explain(round, &Outcome { misses: vec![Miss { group: id, obstacle }], ..Outcome::default() }))
}

/// What they have also asked for at those hours.
fn clashes_with_requests(round: &Round, group: &Group, own: &[&Request]) -> Vec<Message> {
    let others = own.iter().filter(|other| other.course != group.course);
    let wanted = others.flat_map(|other| {
        let awaited = if other.status.is_in_line() { round.wanted(other) } else { Vec::new() };
        awaited.into_iter().chain(other.status.seat().unwrap_or_default().groups())
    });
    let wanted = wanted.collect::<BTreeSet<_>>().into_iter().map(|id| &round.groups()[id]);
    let warn = |other: &Group| {
        Message::new("seats-may-clash")
            .with("group", &other.plan.name)
            .with("course", round.courses()[other.course].name())
    };
    wanted.filter(|other| other.plan.timetable.clashes(&group.plan.timetable)).map(warn).collect()
}

/// A form that has not been sent, with the course if that is already chosen.
pub(crate) fn blank(ctx: &RequestContext, chosen: CourseQuery) -> Form {
    Form::blank(ctx).with("course", chosen.course.unwrap_or_default())
}

pub(crate) fn with_figures(ctx: &RequestContext, form: Form, figures: Figures) -> Form {
    match figures.standing {
        Some(standing) => form
            .with("credits", standing.credits().get())
            .with("weighted_sum", ctx.words.decimal(standing.weighted_sum())),
        None => match (figures.pappi(), figures.credits()) {
            (Some(pappi), Some(credits)) => form.with("pappi", ctx.words.decimal(pappi)).with("credits", credits),
            (Some(pappi), None) => form.with("pappi", ctx.words.decimal(pappi)),
            (None, _) => form.with("first_term", true),
        },
    }
}

pub(crate) async fn submit(ctx: &RequestContext, form: &Form, filer: Filer) -> AppResult<RequestId> {
    let mut request: NewRequest = form.parse()?;
    if let Some(document) = ctx.student().filter(|_| filer == Filer::Student) {
        request.document = document.to_string();
    }
    let ranked = (1..=MAX_ACTIVITIES * CHOICES).map(|rank| form.value(&format!("group{rank}")).to_owned());
    request.groups = ranked.filter(|name| !name.is_empty()).collect();
    // This says so if the files were too large to be kept.
    let mut documents = form.attachments().map(|_| Vec::new())?;
    for (index, question) in RoundProfile::of(ctx)?.questions.into_iter().enumerate() {
        let field = format!("answer{index}");
        match question.is_document() {
            true => documents.extend(form.uploads(&field).into_iter().map(|file| (question.text.clone(), file))),
            false => drop(request.answers.insert(question.text, form.value(&field).to_owned())),
        }
    }
    filing::file(ctx, form.write_ctx, request, documents, filer).await
}
