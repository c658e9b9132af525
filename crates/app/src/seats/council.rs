//! A proposal that is frozen for a council, issued as a record, and published as it was approved.

use std::collections::HashMap;

use jiff::civil::Date;
use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::seats::round::{Command, GroupId, RequestId, Round, Shift};
use ventanilla_sheets::words::Message;
use ventanilla_store::{WriteContext, details, places};

use super::plans::Decision;
use super::{council_paper, notes, plans, refusals, request_view, screening, writer};
use crate::check::Check;
use crate::records::{self, Ending, Record, RecordKind};
use crate::seats::profile::RoundProfile;
use crate::{AppError, AppResult, Context, ErrorKind, check};

const MAX_SIGNERS: usize = 4;

#[derive(Deserialize, ToSchema)]
pub struct NewProposal {
    /// As the allocation's preview gave it.
    version: u64,
    /// The office has checked the figures that students typed, for all who would get a seat.
    #[serde(default)]
    confirm_figures: bool,
    /// The council's own number for the record. If left out, proposals count from 1.
    #[serde(default, deserialize_with = "super::unless_blank")]
    number: Option<String>,
    /// That of the council's meeting. Today, if left out.
    #[serde(default, deserialize_with = "super::unless_blank")]
    date: Option<String>,
    /// One on each line: a name, and after a comma their capacity.
    #[serde(default)]
    signers: String,
}

/// What the office says of the council's meeting.
pub(super) struct Meeting {
    pub(super) number: Option<String>,
    pub(super) date: Date,
    pub(super) signers: Vec<[String; 2]>,
}

impl NewProposal {
    fn meeting(&self, ctx: &Context) -> AppResult<Meeting> {
        let mut check = Check::default();
        let number = self.number.as_ref().and_then(|typed| check.field("number", check::name(typed)));
        let today = RoundProfile::of(ctx)?.time_zone.local(ctx.app.store.now()).date();
        let date = check.field("date", self.date.as_deref().map_or(Ok(today), ventanilla_sheets::written::date));
        let lines = self.signers.lines().filter(|line| !line.trim().is_empty());
        let lines: Vec<String> = lines.filter_map(|line| check.field("signers", check::name(line))).collect();
        if lines.len() > MAX_SIGNERS {
            check.fault("signers", Message::new("seats-council-signers-limit").with("limit", MAX_SIGNERS));
        }
        let signer = |line: &String| {
            <[&str; 2]>::from(line.split_once(',').unwrap_or((line, ""))).map(|it| it.trim().to_owned())
        };
        Ok(Meeting { number, date: check.finish(date)?, signers: lines.iter().map(signer).collect() })
    }
}

/// It takes the place of any earlier proposal, whose record is then superseded.
pub async fn freeze(ctx: &Context, write_ctx: WriteContext, input: NewProposal) -> AppResult<Record> {
    let (meeting, confirm_figures) = (input.meeting(ctx)?, input.confirm_figures);

    plans::carry_out(ctx, write_ctx, input.version, move |plan| Command::Propose { plan, confirm_figures }).await?;

    // If this is cut short, the proposal has no record and cannot be published. Sending it again completes it.
    let proposal = super::snapshot(ctx).await?.proposal().cloned().ok_or_else(changed)?;
    let (place, key) = (ctx.place().id, (RecordKind::Council, proposal.number.into()));
    let mut tx = ctx.app.store.begin().await?;
    places::lock(&mut tx, place).await?;
    if ventanilla_store::records::find(&mut tx, place, key.0, key.1).await?.is_none() {
        let requests =
            proposal.basis.requests().iter().filter(|it| it.status.is_in_line()).map(|it| it.id().into()).collect();
        let applicants = details::many(&mut tx, place, notes::APPLICANT, requests).await?;
        let paper = council_paper::write(&ctx.officially(), &proposal, &applicants, meeting, tx.now());
        records::issue(&mut tx, place, key, paper).await?;
    }
    tx.commit().await?;
    end_dropped_records(ctx).await?;
    Record::find(ctx, key.0, key.1).await
}

fn changed() -> AppError {
    AppError::conflict(Message::new("seats-refused-changed"))
}

/// Voids the proposal's record, and lets the office decide again.
pub async fn discard(ctx: &Context, write_ctx: WriteContext, number: u32) -> AppResult<()> {
    let dropped = writer::write(ctx, write_ctx, move |writer| match writer.round().proposal() {
        Some(proposal) if proposal.number == number => writer.run(Command::DropProposal).map(drop),
        _ => Err(changed()),
    });
    let dropped = dropped.await;
    end_dropped_records(ctx).await?;
    dropped
}

/// Also any that a crash left standing.
async fn end_dropped_records(ctx: &Context) -> AppResult<()> {
    let (round, place) = (super::snapshot(ctx).await?, ctx.place().id);
    for number in round.dropped_proposals() {
        if record(ctx, number).await?.is_some_and(|record| record.fate.ending.is_none()) {
            let mut tx = ctx.app.store.begin().await?;
            places::lock(&mut tx, place).await?;
            let ending = if number < round.proposals() { Ending::Superseded } else { Ending::Voided }(tx.now());
            records::restate(&mut tx, place, (RecordKind::Council, number.into()), Some(ending), &HashMap::new())
                .await?;
            tx.commit().await?;
        }
    }
    Ok(())
}

#[derive(Deserialize, ToSchema)]
pub struct Approval {
    /// The proposal's `number`.
    pub proposal: u32,
    /// The proposal's `changes_version`. Needed if anything that it rests on has changed.
    #[serde(default, deserialize_with = "super::unless_blank")]
    despite_changes: Option<String>,
    #[serde(default)]
    confirm_figures: bool,
}

pub async fn publish(ctx: &Context, write_ctx: WriteContext, approval: Approval) -> AppResult<()> {
    let Approval { proposal, despite_changes, confirm_figures } = approval;
    record(ctx, proposal).await?.ok_or_else(changed)?;
    screening::rescreen(ctx, Default::default()).await?;
    let seen = despite_changes.and_then(|version| version.parse().ok());
    writer::write_whole(ctx, write_ctx, move |writer| {
        writer.run(Command::Approve { proposal, seen, confirm_figures }).map(drop)
    })
    .await
}

async fn record(ctx: &Context, number: u32) -> AppResult<Option<Record>> {
    match Record::find(ctx, RecordKind::Council, number.into()).await {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// The round's records, newest first.
pub async fn records(ctx: &Context) -> AppResult<Vec<Record>> {
    let mut all = Vec::new();
    for number in (1..=super::read(ctx, |round, _| Ok(round.proposals())).await?).rev() {
        all.extend(record(ctx, number).await?);
    }
    Ok(all)
}

/// The proposal that awaits the council.
pub struct Frozen {
    pub number: u32,
    pub record: Option<Record>,
    /// What publishing would decide.
    pub decisions: Vec<Decision>,
    /// Each with the request that it is about, if any.
    pub changes: Vec<(Option<RequestId>, Message)>,
    pub changes_version: Option<String>,
    /// Why it cannot be published.
    pub obstacle: Option<Message>,
    /// How many requests in line were filed since.
    pub later: usize,
}

pub async fn frozen(ctx: &Context) -> AppResult<Option<Frozen>> {
    let round = super::snapshot(ctx).await?;
    let Some(proposal) = round.proposal().cloned() else { return Ok(None) };
    let (record, own) = (record(ctx, proposal.number).await?, ctx.clone());
    let describe = move || {
        let (shifts, approvable) = (round.shifts(), round.approvable());
        let obstacle = approvable.as_ref().err().map(|why| refusals::message(&own, &round, why.clone())).transpose()?;
        let outcomes = approvable.unwrap_or_else(|_| proposal.outcomes.clone());
        Ok(Some(Frozen {
            number: proposal.number,
            obstacle: obstacle.or(record.is_none().then(|| Message::new("seats-council-no-record"))),
            record,
            decisions: outcomes.into_iter().map(|(request, outcome)| (request, Some(outcome))).collect(),
            changes: shifts.iter().map(|shift| describe(&round, *shift)).collect(),
            changes_version: round.shifts_version().map(|version| version.to_string()),
            later: round.requests()[proposal.basis.requests().len()..]
                .iter()
                .filter(|it| it.status.is_in_line())
                .count(),
        }))
    };
    ctx.app.run_blocking(describe).await?
}

fn describe(round: &Round, shift: Shift) -> (Option<RequestId>, Message) {
    let of_group = |id, group: GroupId| {
        let course = round.courses()[round.groups()[group].course].name();
        Message::new(id).with("group", format!("{course} {}", round.group_label(group)).trim_end())
    };
    let (request, message) = match shift {
        Shift::Rules => return (None, Message::new("seats-shift-rules")),
        Shift::Seats(group, then, now) => {
            return (None, of_group("seats-shift-seats", group).with("then", then).with("now", now));
        }
        Shift::Meetings(group) => return (None, of_group("seats-shift-meetings", group)),
        Shift::Figures(request) => {
            let average = |round: &Round| round.request(request)?.figures.pappi();
            match round
                .proposal()
                .and_then(|it| average(&it.basis))
                .zip(average(round))
                .filter(|(then, now)| then != now)
            {
                Some((then, now)) => (request, Message::new("seats-shift-average").with("then", then).with("now", now)),
                None => (request, Message::new("seats-shift-figures")),
            }
        }
        Shift::Wishes(request) => (request, Message::new("seats-shift-wishes")),
        Shift::Timetable(request) => (request, Message::new("seats-shift-timetable")),
        Shift::Status(request) => {
            let status = round.request(request).map_or("", |it| request_view::status_name(it.status));
            (request, Message::new("seats-shift-status").with("status", Message::new(format!("seats-status-{status}"))))
        }
    };
    let course = round.request(request).map_or("", |it| round.courses()[it.course].name());
    (Some(request), message.with("number", request).with("course", course))
}
