//! A request as pages, mail, exports and the API show it.

use ventanilla_files::seats::allocation::{Names, explanation, meetings};
use ventanilla_files::words::{Message, Words};
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::{Obstacle, Outcome};
use ventanilla_rules::seats::round::{
    CourseId, Figures, GroupId, GroupPlan, Refusal, Request, RequestId, Round, Status,
};

use super::notes::{self, Applicant};
use super::rounds::RoundProfile;
use crate::{AppError, AppResult, Context};

/// Enough to tell nearly any two students apart, and short enough for a phone.
const PAPPI_PLACES: u8 = 3;

/// The name of each status in the API, in filters and in messages.
pub const STATUSES: [&str; 11] = [
    "pending",
    "open",
    "held",
    "unseated",
    "offered",
    "granted",
    "denied",
    "repeated",
    "withdrawn",
    "cancelled",
    "lapsed",
];

pub struct RequestView {
    pub id: RequestId,
    /// Empty until [`load_applicants`] has looked it up.
    pub applicant: Applicant,
    pub course_id: CourseId,
    pub course: String,
    pub title: String,
    pub status: Status,
    pub position: Option<usize>,
    pub figures: Figures,
    pub pappi: Option<Decimal>,
    /// The names of the groups asked for, best first.
    pub wanted: Vec<String>,
    pub seat: Option<GroupPlan>,
    pub explanation: Vec<Message>,
    pub filed_at: Moment,
    /// Another live request with the same document and course. Only staff may be told.
    pub repeats: Option<RequestId>,
    pub exception: bool,
    pub entered: bool,
    relinked: u32,
}

impl RequestView {
    pub fn of(round: &Round, request: &Request) -> Self {
        let course = &round.courses()[request.course];
        let plan = |group: GroupId| &round.groups()[group].plan;
        Self {
            id: request.id(),
            applicant: Applicant::default(),
            course_id: course.id,
            course: course.code.clone(),
            title: course.title.clone(),
            status: request.status,
            position: round.position(request),
            figures: request.figures,
            pappi: pappi(round, request.figures),
            wanted: request.groups.iter().map(|group| plan(*group).name.clone()).collect(),
            seat: request.status.seat().map(|group| plan(group).clone()),
            explanation: outcome(round, request).map(|outcome| explain(round, &outcome)).unwrap_or_default(),
            filed_at: request.filed_at,
            repeats: round.repeats_of(request).next().filter(|_| request.status.is_live()).map(Request::id),
            exception: request.exception,
            entered: request.entered,
            relinked: request.relinked,
        }
    }

    pub fn find(round: &Round, id: RequestId) -> AppResult<Self> {
        round.request(id).map(|request| Self::of(round, request)).ok_or_else(AppError::not_found)
    }

    pub fn course_name(&self) -> &str {
        if self.title.is_empty() { &self.course } else { &self.title }
    }

    /// The name of the group in which it has a seat, if that has one.
    pub fn group(&self) -> Option<&str> {
        self.seat.as_ref().map(|seat| seat.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn status_name(&self) -> &'static str {
        status_name(self.status)
    }

    /// The status in a word or two.
    pub fn state(&self) -> Message {
        Message::new(format!("seats-status-{}", self.status_name()))
    }

    /// The class that colours the status.
    pub fn tone(&self) -> &'static str {
        match self.status {
            Status::Pending | Status::Open { .. } => "",
            Status::Granted { .. } | Status::Offered { .. } => "good",
            Status::Held | Status::Unseated => "warn",
            Status::Denied | Status::Cancelled => "bad",
            Status::Repeated | Status::Withdrawn | Status::Lapsed => "plain",
        }
    }

    /// How the request stands and why, in sentences for its student.
    pub fn verdict(&self, ctx: &Context) -> AppResult<Vec<String>> {
        let words = ctx.words;
        let mut headline = Message::new(format!("seats-verdict-{}", self.status_name()));
        if let Status::Offered { until, .. } = self.status {
            headline = headline.with("until", RoundProfile::of(ctx)?.time_zone.date_time(until));
        }
        let group = self.seat.as_ref().filter(|seat| !seat.name.is_empty()).map(|seat| describe_group(seat, words));
        let explanation = self.explanation.iter().map(|sentence| words.say(sentence));
        Ok([words.say(&headline)].into_iter().chain(group).chain(explanation).collect())
    }

    /// The private page of the request, from the round's path.
    pub fn receipt(&self, ctx: &Context) -> String {
        receipt(ctx, self.id, self.relinked)
    }
}

/// Looks up who filed each request.
pub async fn load_applicants(ctx: &Context, views: impl IntoIterator<Item = &mut RequestView>) -> AppResult<()> {
    let views = Vec::from_iter(views);
    let mut applicants = notes::applicants(ctx, views.iter().map(|view| view.id.into()).collect()).await?;
    for view in views {
        view.applicant = applicants.remove(&view.id.into()).unwrap_or_default();
    }
    Ok(())
}

pub fn receipt(ctx: &Context, id: RequestId, relinked: u32) -> String {
    format!("/r/{id}/{}", key(ctx, id, relinked))
}

/// The unguessable part of a request's private link.
pub fn key(ctx: &Context, id: RequestId, relinked: u32) -> String {
    ctx.app.signer.link(ctx.place().id, &link_item(id, relinked))
}

pub fn opens(ctx: &Context, request: &Request, key: &str) -> bool {
    ctx.app.signer.opens(ctx.place().id, &link_item(request.id(), request.relinked), key)
}

fn link_item(id: RequestId, relinked: u32) -> String {
    format!("request/{id}/{relinked}")
}

pub fn pappi(round: &Round, figures: Figures) -> Option<Decimal> {
    round.pappi(figures).map(|pappi| pappi.to_decimal(PAPPI_PLACES))
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Pending => "pending",
        Status::Open { .. } => "open",
        Status::Held => "held",
        Status::Unseated => "unseated",
        Status::Offered { .. } => "offered",
        Status::Granted { .. } => "granted",
        Status::Denied => "denied",
        Status::Repeated => "repeated",
        Status::Withdrawn => "withdrawn",
        Status::Cancelled => "cancelled",
        Status::Lapsed => "lapsed",
    }
}

/// `Group 2 · Mon 09:00-11:00`
pub fn describe_group(plan: &GroupPlan, words: Words) -> String {
    let name = words.t("seats-group-named").with("name", &plan.name).to_string();
    if plan.timetable.meetings().is_empty() {
        return name;
    }
    format!("{name} · {}", meetings::describe(&plan.timetable, words))
}

/// What was decided, unless a seat won since then now rules out every group: that is the reason which still holds.
fn outcome(round: &Round, request: &Request) -> Option<Outcome> {
    let all_clash = |now: &Outcome| now.misses.iter().all(|miss| matches!(miss.obstacle, Obstacle::Clash { .. }));
    match (request.status == Status::Unseated).then(|| round.prospect(request)) {
        Some(Err(Refusal::NoSeat(now))) if all_clash(&now) => Some(now),
        _ => request.outcome.as_deref().cloned(),
    }
}

/// What kept a request from a seat, or from a better group.
pub fn explain(round: &Round, outcome: &Outcome) -> Vec<Message> {
    let names = Labels(round);
    match outcome.misses[..] {
        [only]
            if names.group(only.group).is_empty()
                && let Obstacle::Full { seats, position } = only.obstacle =>
        {
            vec![Message::new("seats-course-full").with("seats", seats).with("position", position)]
        }
        _ => explanation(&Outcome { group: None, ..outcome.clone() }, &names),
    }
}

struct Labels<'a>(&'a Round);

impl Names for Labels<'_> {
    fn group(&self, group: GroupId) -> &str {
        self.0.groups().get(group).map_or("", |group| &group.plan.name)
    }

    fn course(&self, group: GroupId) -> &str {
        self.0.groups().get(group).map_or("", |group| self.0.courses()[group.course].name())
    }
}
