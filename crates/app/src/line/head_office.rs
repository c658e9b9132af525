//! Several branches at once: how each is doing, and what to do about it.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Branch, MINUTE, Outlook, Snapshot, Summary};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::places::{self, Desk};

use super::profile::BranchProfile;
use crate::line::plans::{NextWeek, PlanAhead};
use crate::{AppError, AppResult, Context};

/// The caller at each branch in use at which they hold one of `roles`, by name.
pub async fn branches_of(ctx: &Context, roles: &[Role]) -> AppResult<Vec<Context>> {
    let all =
        places::all(&ctx.app.store).await?.into_iter().filter(|it| it.desk == Desk::Line && it.archived_at.is_none());
    let mut branches: Vec<_> = all
        .filter_map(|place| {
            Some(Context {
                actor: ctx.viewer.actor_with(roles, Some(place.id))?,
                place: Some(place.into()),
                ..ctx.clone()
            })
        })
        .collect();
    branches.sort_by(|a, b| a.place().name.cmp(&b.place().name));
    Ok(branches)
}

/// From the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// People wait, and no counter calls.
    Deserted,
    OverLimit,
    /// Some counters call nobody.
    Understaffed,
    WillPass,
    Fine,
    Closed,
    /// It has never issued a ticket, so nothing can be forecast.
    Unused,
}

impl Condition {
    pub fn code(self) -> &'static str {
        ["deserted", "over-limit", "understaffed", "will-pass", "fine", "closed", "unused"][self as usize]
    }
}

/// How a branch is doing now. Waits are in minutes.
pub struct BranchOverview {
    pub profile: BranchProfile,
    pub now: Moment,
    pub is_open: bool,
    pub waiting: usize,
    pub longest_wait: i64,
    pub limit: u32,
    pub counters_open: usize,
    pub counters: u16,
    pub today: Summary,
    outlook: Outlook,
    pub next_week: NextWeek,
    is_in_use: bool,
    is_deserted: bool,
    opens: Moment,
    missed_counters: Option<Message>,
}

impl BranchOverview {
    pub async fn of(ctx: &Context) -> AppResult<Self> {
        let profile = BranchProfile::of(ctx)?;
        let read = ctx.app.branches.read(ctx.place().id, |branch, now| {
            let overview = Self::at(profile, branch, now);
            ((overview.is_open && overview.is_in_use).then(|| Snapshot::of(branch, now)), overview)
        });
        let (snapshot, mut overview) = read.await?;
        overview.next_week = PlanAhead::of(ctx).await?.next_week();
        let Some(snapshot) = snapshot else { return Ok(overview) };
        let limit = i64::from(overview.limit) * MINUTE;
        let outlook = tokio::task::spawn_blocking(move || snapshot.outlook(limit)).await.map_err(AppError::internal)?;
        Ok(Self { outlook, ..overview })
    }

    fn at(profile: BranchProfile, branch: &Branch, now: Moment) -> Self {
        let hours = branch.hours();
        let is_open = (hours.issues_from..hours.closes).contains(&now);
        let (is_calling, staffing) = (branch.is_calling(now), branch.staffing(now));
        let first_came =
            branch.waiting_tickets().map(|ticket| ticket.waits_from()).min().filter(|_| is_open || is_calling);
        Self {
            now,
            is_open,
            waiting: branch.waiting_tickets().count(),
            longest_wait: first_came.map_or(0, |since| (now.0 - since.0).max(0) / MINUTE),
            limit: profile.limit(hours.limit_minutes, hours.opens),
            counters_open: if is_calling && branch.is_in_use() { staffing.working() } else { 0 },
            next_week: NextWeek::Unknown,
            opens: hours.opens,
            is_in_use: branch.is_in_use(),
            is_deserted: is_calling
                && first_came.is_some()
                && staffing.working() == 0
                && branch.resumes_at(branch.services(), now).is_none(),
            missed_counters: super::now::missed_counters(branch, now),
            counters: branch.settings().counters,
            today: Summary::of(&branch.visits(), now),
            outlook: Outlook::default(),
            profile,
        }
    }

    pub fn condition(&self) -> Condition {
        let conditions = [
            (Condition::Deserted, self.is_deserted),
            (Condition::OverLimit, self.longest_wait > self.limit.into()),
            (Condition::Understaffed, self.missed_counters.is_some()),
            (Condition::WillPass, self.outlook.passes_at.is_some()),
            (Condition::Unused, !self.is_in_use),
            (Condition::Closed, !self.is_open || self.now < self.opens),
        ];
        conditions.into_iter().find(|(_, is_so)| *is_so).map_or(Condition::Fine, |(condition, _)| condition)
    }

    /// The least is the worst.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.condition(), std::cmp::Reverse((self.longest_wait, self.waiting)), self.next_week)
    }

    /// What to do.
    pub fn advice(&self) -> Option<Message> {
        match self.condition() {
            Condition::Deserted => Some(Message::new("line-advice-deserted")),
            Condition::Unused => Some(Message::new("line-advice-unused")),
            Condition::OverLimit => {
                self.missed_counters.clone().or_else(|| self.remedy()).or(Some(Message::new("line-advice-clearing")))
            }
            Condition::Understaffed => self.missed_counters.clone(),
            _ => self.remedy(),
        }
    }

    /// For a wait that will pass the limit.
    fn remedy(&self) -> Option<Message> {
        let (at, clock) = (self.outlook.passes_at?, |moment| self.profile.calendar.time_zone.clock(moment));
        let is_now = at <= self.now.plus_seconds(60);
        let remedy = match self.outlook.with_one_more {
            None if !is_now => {
                return Some(Message::new("line-open-one-by").with("time", clock(at)).with("limit", self.limit));
            }
            None => Message::new("line-one-more-prevents"),
            Some(later) if later > at.plus_seconds(600) => {
                Message::new("line-one-more-delays").with("time", clock(later))
            }
            Some(_) => Message::new("line-one-more-is-not-enough"),
        };
        let advice = Message::new(if is_now { "line-passes-now" } else { "line-will-pass" });
        Some(advice.with("limit", self.limit).with("time", clock(at)).with("more", remedy))
    }
}
