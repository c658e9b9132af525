//! A request as pages, mail, exports and the API show it.

use std::borrow::Cow;

use ventanilla_files::seats::allocation::{Names, describe_lack, explanation, meetings};
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::{Obstacle, Outcome, Timetable};
use ventanilla_rules::seats::names::short_group_name;
use ventanilla_rules::seats::round::{CourseId, Figures, GroupId, Lack, Request, RequestId, Round, Seat, Status};
use ventanilla_sheets::words::{Message, Words};

use super::notes::{self, Applicant};
use super::profile::RoundProfile;
use crate::{AppError, AppResult, Context, Destination};

/// The name of each status in the API, in filters and in messages.
pub const STATUSES: [&str; 12] = [
    "pending",
    "open",
    "held",
    "ineligible",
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
    pub seat: Option<SeatView>,
    pub explanation: Vec<Message>,
    pub filed_at: Moment,
    /// Another live request with the same document and course. Only staff may be told.
    pub repeats: Option<RequestId>,
    pub exception: bool,
    pub entered: bool,
    /// What keeps it from being eligible, and what the office has waived.
    pub missing: Vec<Lack>,
    pub waived: Vec<Lack>,
    /// What it was filed with, if that was corrected.
    pub first_figures: Option<Figures>,
    /// For a group change, the group that the student has or had. It is empty if their timetable did not say.
    pub leaves: Option<String>,
    /// Every group that it asks for has been removed.
    pub is_stranded: bool,
    /// The group in which it was last granted a seat.
    last_seat: Option<String>,
    awaits_registrar: bool,
    ends: Option<Moment>,
    relinked: u32,
}

pub struct SeatView {
    /// `1M + 2`. Empty in a course without groups.
    pub name: String,
    /// Each group's label and meetings.
    groups: Vec<(String, Timetable)>,
}

impl SeatView {
    pub fn of(round: &Round, seat: Seat) -> Self {
        let group = |id: GroupId| (round.group_label(id), round.groups()[id].plan.timetable.clone());
        Self { name: round.seat_name(seat), groups: seat.groups().map(group).collect() }
    }

    /// Such as `Group 2 · Mon 09:00-11:00`, for each group that has a name.
    pub fn describe(&self, words: Words) -> impl Iterator<Item = String> {
        self.groups.iter().filter(|(label, _)| !label.is_empty()).map(move |(label, timetable)| {
            let name = words.t("seats-group-named").with("name", label).to_string();
            if timetable.meetings().is_empty() {
                name
            } else {
                format!("{name} · {}", meetings::describe(timetable, words))
            }
        })
    }

    /// What names it and no other seat of its course.
    pub fn label(&self) -> String {
        Vec::from_iter(self.groups.iter().map(|(label, _)| label.as_str())).join(" + ")
    }
}

impl RequestView {
    pub fn of(round: &Round, request: &Request) -> Self {
        let course = &round.courses()[request.course];

        Self {
            id: request.id(),
            applicant: Applicant::default(),
            course_id: course.id,
            course: course.code.clone(),
            title: course.title.clone(),
            status: request.status,
            position: round.position(request),
            figures: request.figures,
            pappi: round.pappi(request.figures),
            wanted: request.groups.iter().map(|group| round.group_label(*group)).collect(),
            seat: request.status.seat().map(|seat| SeatView::of(round, seat)),
            explanation: round.outcome(request).map(|outcome| explain(round, &outcome)).unwrap_or_default(),
            filed_at: request.filed_at,
            repeats: round.repeats_of(request).next().filter(|_| request.status.is_live()).map(Request::id),
            exception: request.exception,
            entered: request.entered,
            missing: request.lacks().cloned().collect(),
            waived: request.waived().cloned().collect(),
            first_figures: request.first_figures.as_deref().copied(),
            leaves: leaves(round, request).map(str::to_owned),
            is_stranded: round.is_stranded(request),
            last_seat: request.last_seat.map(|seat| round.seat_name(seat)),
            awaits_registrar: request.awaits_registrar(),
            ends: round.settings().ends,
            relinked: request.relinked,
        }
    }

    pub fn find(round: &Round, id: RequestId) -> AppResult<Self> {
        round
            .request(id)
            .filter(|it| it.status != Status::Unfiled)
            .map(|request| Self::of(round, request))
            .ok_or_else(AppError::not_found)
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

    /// How the request stands and why, in sentences for its student.
    pub fn verdict(&self, ctx: &Context) -> AppResult<Vec<String>> {
        let words = ctx.words;
        let mut headline = Message::new(format!("seats-verdict-{}", self.status_name()));
        if let Status::Offered { until, .. } = self.status {
            // An offer that ends with the round reads as 23:59 of the last day, not as 00:00 of the next.
            let until = if self.ends == Some(until) { super::profile::last_day(until) } else { until };
            headline = headline.with("until", RoundProfile::of(ctx)?.time_zone.date_time(until));
        }
        if self.status == Status::Unseated && self.ends.is_some_and(|ends| ctx.app.store.now() >= ends) {
            headline = Message::new("seats-verdict-ended");
        }
        let group = self.seat.iter().flat_map(|seat| seat.describe(words));
        let lacks = self.lacks().filter(|_| self.status.is_in_line());
        let others =
            self.explanation.iter().cloned().chain(lacks).chain(self.about_change()).chain(self.about_correction());
        Ok([words.say(&headline)].into_iter().chain(group).chain(others.map(|sentence| words.say(&sentence))).collect())
    }

    pub fn lacks(&self) -> impl Iterator<Item = Message> {
        self.missing.iter().map(describe_lack)
    }

    /// Whether the office may have given a reason that the student reads.
    pub fn has_answer(&self) -> bool {
        matches!(self.status, Status::Denied | Status::Cancelled | Status::Held)
    }

    fn about_change(&self) -> Option<Message> {
        Some(match (self.leaves.as_deref()?, self.status) {
            ("", Status::Granted { .. }) => Message::new("allocation-leaves"),
            (group, Status::Granted { .. }) => Message::new("allocation-leaves-group").with("group", group),
            (_, status) if status.is_live() => Message::new("seats-change-waits"),
            _ => Message::new("allocation-stays"),
        })
    }

    /// Tells the student that their figures are not those that they gave.
    pub fn about_correction(&self) -> Option<Message> {
        let before = self.first_figures?.pappi();
        let shown = |pappi: Option<Decimal>| {
            pappi.map_or(Message::new("seats-no-pappi"), |it| Message::new("seats-a-pappi").with("pappi", it))
        };
        Some(match self.figures.pappi() {
            now if now == before => Message::new("seats-corrected-credits"),
            now => Message::new("seats-corrected").with("before", shown(before)).with("after", shown(now)),
        })
    }

    /// What the registrar has yet to do: `entered` its seat, `moved` its student, `removed` the seat or `returned` them.
    pub fn task(&self) -> Option<&'static str> {
        let tasks = if self.leaves.is_some() { ["moved", "returned"] } else { ["entered", "removed"] };
        self.awaits_registrar.then_some(tasks[usize::from(self.entered)])
    }

    /// The group that the student leaves and the one that they join, the other way round for a seat that is gone.
    pub fn moves(&self) -> [Option<&str>; 2] {
        let seat = self.last_seat.as_deref().filter(|name| !name.is_empty());
        match self.status {
            Status::Granted { .. } => [self.leaves.as_deref(), seat],
            _ if self.entered => [seat, self.leaves.as_deref()],
            _ => [None, None],
        }
    }

    /// The private page of the request.
    pub fn receipt(&self, ctx: &Context) -> Destination {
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

pub fn receipt(ctx: &Context, id: RequestId, relinked: u32) -> Destination {
    Destination::Receipt { request: id, key: key(ctx, id, relinked) }
}

/// The unguessable part of a request's private link.
pub fn key(ctx: &Context, id: RequestId, relinked: u32) -> String {
    ctx.app.signer.link(ctx.place().id, &link_item(id, relinked))
}

pub fn opens(ctx: &Context, request: &Request, key: &str) -> bool {
    ctx.app.signer.opens(ctx.place().id, &link_item(request.id(), request.relinked), key)
}

/// Whether the key opened the request until the office gave it a new link.
pub fn was_replaced(ctx: &Context, request: &Request, key: &str) -> bool {
    (0..request.relinked).any(|earlier| ctx.app.signer.opens(ctx.place().id, &link_item(request.id(), earlier), key))
}

fn link_item(id: RequestId, relinked: u32) -> String {
    format!("request/{id}/{relinked}")
}

/// For a group change, the group that the student has or had.
pub fn leaves<'a>(round: &'a Round, request: &'a Request) -> Option<&'a str> {
    // Once a seat has been granted, a later timetable may show that very seat.
    match request.last_seat {
        Some(_) if !request.status.is_in_line() => request.moved.as_ref().map(|moved| moved.from.as_str()),
        _ => round.class_of(request).map(|class| class.group.as_str()),
    }
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Pending => "pending",
        Status::Open { .. } => "open",
        Status::Held => "held",
        Status::Ineligible => "ineligible",
        Status::Unseated => "unseated",
        Status::Offered { .. } => "offered",
        Status::Granted { .. } => "granted",
        Status::Denied => "denied",
        Status::Repeated => "repeated",
        Status::Withdrawn => "withdrawn",
        Status::Cancelled => "cancelled",
        Status::Lapsed => "lapsed",
        Status::Unfiled => "unfiled",
    }
}

/// What kept a request from a seat, or from a better group.
pub fn explain(round: &Round, outcome: &Outcome) -> Vec<Message> {
    let names = Labels(round);
    match outcome.misses[..] {
        [] if outcome.seat.is_some() => Vec::new(),
        [only] if names.group(only.group).is_empty() && only.obstacle == Obstacle::Gone => {
            vec![Message::new("seats-course-gone")]
        }
        [only]
            if names.group(only.group).is_empty()
                && let Obstacle::Full { seats, position } = only.obstacle =>
        {
            vec![Message::new("seats-course-full").with("seats", seats).with("position", position)]
        }
        _ => explanation(&Outcome { seat: None, ..outcome.clone() }, &names),
    }
}

struct Labels<'a>(&'a Round);

impl Names for Labels<'_> {
    fn group(&self, group: GroupId) -> Cow<'_, str> {
        let label = if group < self.0.groups().len() { self.0.group_label(group) } else { String::new() };
        short_group_name(&label).to_owned().into()
    }

    fn course(&self, group: GroupId) -> &str {
        self.0.groups().get(group).map_or("", |group| self.0.courses()[group.course].name())
    }
}
