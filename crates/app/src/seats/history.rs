//! Everything that happened in a round, newest first, with who did it and why.

use ventanilla_rules::seats::round::{Event, Group, GroupId, Order, RequestId};
use ventanilla_sheets::words::Message;
use ventanilla_store::ledger::Recorded;
use ventanilla_store::people::accounts;
use ventanilla_store::{Actor, details};

use super::profile::RoundProfile;
use crate::seats::notes;
use crate::{AppResult, Context};

const PAGE: i64 = 2000;

pub struct HistoryEntry {
    pub at: ventanilla_rules::ledger::Moment,
    pub when: Message,
    pub who: String,
    pub request: Option<RequestId>,
    pub what: Message,
    pub is_exception: bool,
    pub remark: Option<String>,
}

/// A page of events up to the one numbered `until`, and the number of the newest that is older than those, or 0.
pub async fn read(ctx: &Context, until: Option<u32>) -> AppResult<(Vec<HistoryEntry>, i64)> {
    let (app, place) = (&ctx.app, ctx.place().id);
    let until = app.rounds.last_number(place).await?.min(until.map_or(i64::MAX, i64::from));
    let (names, zone) = (accounts::names(&app.store).await?, RoundProfile::of(ctx)?.time_zone);
    let groups: Vec<String> = super::read(ctx, |round, _| {
        let name = |(id, group): (GroupId, &Group)| {
            format!("{} {}", round.courses()[group.course].name(), round.group_label(id))
        };
        Ok(round.groups().iter().enumerate().map(name).collect())
    })
    .await?;

    let (mut older, mut events) = (until, Vec::<(Recorded<Event>, Message)>::new());
    while older > 0 && events.len() < PAGE as usize {
        let count = older.min(PAGE);
        older -= count;
        let batch = app.rounds.history(place, older, count).await?;
        events.extend(batch.into_iter().rev().filter_map(|it| describe(&it.event, &groups).map(|what| (it, what))));
    }
    let mut remarks = details::many(&app.store, place, notes::REMARK, (older + 1..=until).collect()).await?;

    let entry = |(Recorded { number, at, actor, event }, what): (Recorded<Event>, Message)| HistoryEntry {
        at,
        when: zone.date_time(at),
        who: match actor {
            Actor::Account(id) => names.get(&id).cloned().unwrap_or_default(),
            Actor::Public if matches!(event, Event::Answered { .. }) => ctx.t("seats-label-teacher").to_string(),
            Actor::Public => ctx.t("role-student").to_string(),
            Actor::System => ctx.t("seats-automatic").to_string(),
        },
        request: event.request().filter(|_| !matches!(event, Event::Unfiled { .. })),
        what,
        is_exception: matches!(event, Event::Taken { order: Order::Exception, .. }),
        remark: remarks.remove(&number),
    };
    Ok((events.into_iter().map(entry).collect(), older))
}

/// `groups` are the names of the round's groups, by id. `None` for bookkeeping that changes nothing for anyone.
fn describe(event: &Event, groups: &[String]) -> Option<Message> {
    Some(match event {
        Event::Configured(_) => Message::new("seats-event-configured"),
        Event::CourseSet { course, .. } => Message::new("seats-event-course").with("course", course),
        Event::CourseDescribed { course, .. } => Message::new("seats-event-described").with("course", course),
        Event::Answered { group, seats } => {
            Message::new("seats-event-answered").with("group", &groups[*group]).with("seats", seats)
        }
        Event::Regrouped { .. } => Message::new("seats-event-regrouped"),
        Event::Screened { lacks, .. } => Message::new("seats-event-screened").with("count", lacks.len()),
        Event::Waived { .. } => Message::new("seats-status-waived"),
        Event::Reopened { .. } => Message::new("seats-event-reopened"),
        Event::TimetableSet { .. } => Message::new("seats-event-timetable"),
        Event::Filed { course, .. } => Message::new("seats-event-filed").with("course", course),
        Event::Corrected { .. } => Message::new("seats-event-corrected"),
        Event::Confirmed { requests } => Message::new("seats-event-confirmed").with("count", requests.len()),
        Event::Reordered { .. } => Message::new("seats-event-reordered"),
        Event::Taken { order: Order::FirstInRound, .. } => Message::new("seats-event-taken"),
        Event::Taken { order: Order::FirstInCourse, .. } => Message::new("seats-event-taken-in-course"),
        Event::Taken { order: Order::Exception, .. } => Message::new("seats-status-exception"),
        Event::Returned { .. } => Message::new("seats-event-returned"),
        Event::Held { .. } => Message::new("seats-status-held"),
        Event::Granted { .. } => Message::new("seats-status-granted"),
        Event::Denied { .. } => Message::new("seats-status-denied"),
        Event::TurnedAway { .. } => Message::new("seats-status-unseated"),
        Event::Repeated { .. } => Message::new("seats-status-repeated"),
        Event::Withdrawn { .. } => Message::new("seats-status-withdrawn"),
        Event::Cancelled { .. } => Message::new("seats-status-cancelled"),
        Event::Entered { entered: true, .. } => Message::new("seats-event-entered"),
        Event::Entered { entered: false, .. } => Message::new("seats-event-removed"),
        Event::Relinked { .. } => Message::new("seats-event-relinked"),
        Event::Proposed { .. } => Message::new("seats-event-proposed"),
        Event::ProposalDropped => Message::new("seats-event-proposal-dropped"),
        Event::Unfiled { .. } => Message::new("seats-status-unfiled"),
        Event::CourseDropped { course } => Message::new("seats-event-course-dropped").with("course", course),
        Event::Allocated { outcomes } | Event::Approved { outcomes } => Message::new("seats-event-allocated")
            .with("count", outcomes.len())
            .with("seated", outcomes.iter().filter(|(_, outcome)| outcome.seat.is_some()).count()),
        Event::Offered { .. } => Message::new("seats-status-offered"),
        Event::Lapsed { .. } => Message::new("seats-status-lapsed"),
        Event::Reviewed { .. } => return None,
    })
}
