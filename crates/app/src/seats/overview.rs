//! Where a round stands, from its files to the registrar, and what the office does next.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::Demand;
use ventanilla_store::named_enum;
use ventanilla_store::people::members;

use super::access::Reach;
use super::documents;
use super::profile::RoundProfile;
use super::uploads::set_aside;
use crate::{AppResult, Context};

named_enum! {
    pub enum Stage {
        Files = "files",
        Eligibility = "eligibility",
        Documents = "documents",
        Teachers = "teachers",
        Decide = "decide",
        Registrar = "registrar",
    }
}

/// The counts are of the caller's courses, but for the roster and the rows set aside.
pub struct RoundOverview {
    pub profile: RoundProfile,
    pub courses: usize,
    pub members: i64,
    pub requests: usize,
    pub set_aside: usize,
    /// The requests in line with a document that no officer has looked at.
    pub unreviewed: usize,
    pub demand: Demand,
    /// The groups whose teachers have answered, and those that someone asks for and that have no answer.
    pub answered: usize,
    pub awaited: usize,
    pub for_registrar: usize,
    pub entered: usize,
    pub is_published: bool,
    /// Whether a proposal awaits the council.
    pub is_frozen: bool,
    pub ends: Option<Moment>,
    pub has_ended: bool,
    pub is_whole: bool,
}

impl RoundOverview {
    pub async fn of(ctx: &Context) -> AppResult<Self> {
        let (profile, reach) = (RoundProfile::of(ctx)?, Reach::of(ctx));
        let members = members::count(&ctx.app.store, ctx.place().id).await?;
        let set_aside = set_aside::waiting(ctx).await?.len();
        let unreviewed = documents::unreviewed(ctx).await?;
        super::read(ctx, |round, now| {
            let requests =
                || reach.courses(round).flat_map(|course| &course.requests).filter_map(|id| round.request(*id));
            let groups = || reach.courses(round).filter(|course| course.listed).flat_map(|course| &course.groups);
            let answered = groups().filter(|group| round.groups()[**group].answer.is_some()).count();
            let is_awaited = |group: &&usize| round.groups()[**group].answer.is_none() && round.wanting(**group) > 0;
            let demand: Demand = reach.courses(round).map(|course| round.demand(course)).sum();
            let asks_teachers = profile.asks_teachers || answered > 0 || demand.seats == Some(0);
            Ok(Self {
                courses: reach.courses(round).filter(|course| course.listed).count(),
                requests: requests().count(),
                awaited: if asks_teachers { groups().filter(is_awaited).count() } else { 0 },
                for_registrar: requests().filter(|request| request.awaits_registrar()).count(),
                entered: requests().filter(|request| request.entered).count(),
                unreviewed: requests().filter(|it| it.status.is_in_line() && unreviewed.contains(&it.id())).count(),
                is_published: round.is_published(),
                is_frozen: round.proposal().is_some(),
                ends: round.settings().ends,
                has_ended: round.has_ended(now),
                is_whole: reach.is_whole(),
                profile,
                members,
                set_aside,
                demand,
                answered,
            })
        })
        .await
    }

    /// The first stage with something left to do. `None` when there is nothing.
    pub fn next(&self) -> Option<Stage> {
        if self.is_frozen { Some(Stage::Decide) } else { Stage::ALL.iter().copied().find(|stage| self.is_due(*stage)) }
    }

    pub fn is_due(&self, stage: Stage) -> bool {
        match stage {
            Stage::Files => self.requests == 0,
            Stage::Eligibility => self.is_whole && self.profile.has_unreviewed_columns && self.demand.pending > 0,
            Stage::Documents => self.unreviewed > 0,
            Stage::Teachers => self.awaited > 0 && !self.is_published && !self.has_ended,
            Stage::Decide => self.demand.undecided() > 0,
            Stage::Registrar => self.for_registrar > 0,
        }
    }
}
