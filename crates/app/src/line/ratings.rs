//! How the service was, as those who were served tell it.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::line::percent;
use ventanilla_rules::line::live::{MINUTE, Status, TicketId, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_store::{details, places};

use super::reports::report::BranchReport;
use crate::check::Check;
use crate::line::profile::BranchProfile;
use crate::{AppError, AppResult, Context, check};

/// The kind of detail that holds a rating. Its item is the ticket.
const RATING: &str = "rating";
pub const MAX_COMMENT_CHARS: usize = 300;
/// With fewer answers a clerk's figure is mostly chance, and might point to a customer.
pub const FEWEST_FOR_A_CLERK: usize = 10;
/// Where each band of waits ends, in minutes.
const WAIT_BANDS: [i64; 4] = [5, 15, 30, 60];

ventanilla_store::named_enum! {
    pub enum Face {
        Good = "good",
        Fair = "fair",
        Bad = "bad",
    }
}

#[derive(Serialize, Deserialize)]
pub struct Rating {
    pub face: Face,
    pub comment: String,
}

/// The first answer for a ticket is the one that counts.
pub async fn rate(ctx: &Context, ticket: TicketId, face: &str, comment: &str) -> AppResult<()> {
    let (place, mut check) = (ctx.place().id, Check::default());
    let face = check.field("face", Face::named(face).ok_or(Message::new("rating-choose")));
    let comment = Vec::from_iter(comment.split_whitespace()).join(" ");
    let comment = check.field("comment", check::text(&comment, MAX_COMMENT_CHARS));
    let (face, comment) = check.finish(face.zip(comment))?;
    let is_served =
        ctx.app.branches.read(place, |branch, _| branch.ticket(ticket).is_some_and(|it| it.status == Status::Served));
    if !is_served.await? || !BranchProfile::of(ctx)?.asks_rating {
        return Err(AppError::conflict(Message::new("rating-not-open")));
    }
    let mut tx = ctx.app.store.begin().await?;
    places::lock(&mut tx, place).await?;
    if details::get::<Rating>(&mut tx, place, RATING, ticket.0).await?.is_none() {
        details::put(&mut tx, place, (RATING, ticket.0), None, &Rating { face, comment }).await?;
    }
    Ok(tx.commit_keeping_caches().await?)
}

pub async fn is_rated(ctx: &Context, ticket: TicketId) -> AppResult<bool> {
    Ok(details::get::<Rating>(&ctx.app.store, ctx.place().id, RATING, ticket.0).await?.is_some())
}

/// By ticket, from `first` on.
pub(super) async fn since(ctx: &Context, first: TicketId) -> AppResult<HashMap<i64, Rating>> {
    let mut ratings = HashMap::new();
    details::each(&ctx.app.store, ctx.place().id, RATING, |ticket, rating| {
        ratings.extend((ticket >= first.0).then_some((ticket, rating)));
    })
    .await?;
    Ok(ratings)
}

/// How many chose each face.
pub type Faces = [usize; 3];

/// A row for each group that has answers.
pub(super) fn listing(
    ctx: &Context,
    title: &str,
    groups: impl IntoIterator<Item = (String, Faces)>,
) -> Listing<'static> {
    let mut header = vec![ctx.t_of("line-by", title).to_string(), ctx.t("rating-answers").to_string()];
    header.extend(Face::ALL.iter().map(|face| format!("{} (%)", ctx.t_of("rating-face", face.name()))));
    let row = |(name, faces): (String, Faces)| {
        let answers = Some(faces.iter().sum::<usize>()).filter(|answers| *answers > 0)?;
        Some(
            [name.into(), answers.into()]
                .into_iter()
                .chain(faces.map(|count| percent(count, answers).into()))
                .collect(),
        )
    };
    Listing {
        name: ctx.t_of("rating-by", title).to_string(),
        header,
        rows: groups.into_iter().filter_map(row).collect(),
    }
}

impl BranchReport {
    pub fn rated(&self) -> impl Iterator<Item = (Date, &Visit, &Rating)> {
        self.past.visits().filter_map(|(date, visit)| Some((date, visit, self.ratings.get(&visit.ticket?.0)?)))
    }

    fn faces_by<K: Ord>(&self, key: impl Fn(&Visit) -> Option<K>) -> BTreeMap<K, Faces> {
        let mut groups = BTreeMap::<K, Faces>::new();
        for (key, rating) in self.rated().filter_map(|(_, visit, rating)| Some((key(visit)?, rating))) {
            groups.entry(key).or_default()[rating.face as usize] += 1;
        }
        groups
    }

    pub fn faces(&self) -> Faces {
        self.faces_by(|_| Some(())).remove(&()).unwrap_or_default()
    }

    /// By service, by length of wait and by clerk.
    pub fn rating_listings(&self, ctx: &Context) -> [Listing<'static>; 3] {
        let services = self.faces_by(|visit| Some(visit.service)).into_iter();
        let waits =
            self.faces_by(|visit| Some(WAIT_BANDS.partition_point(|end| Some(end * MINUTE) < visit.wait))).into_iter();
        let band =
            |band: usize| match (band.checked_sub(1).map_or(0, |before| WAIT_BANDS[before]), WAIT_BANDS.get(band)) {
                (from, Some(to)) => format!("{from}–{to}"),
                (from, None) => format!("> {from}"),
            };
        let clerks = self.faces_by(|visit| Some((self.clerk(visit)?.to_owned(), self.past.clerk(visit)?))).into_iter();
        let clerks = clerks.filter(|(_, faces)| faces.iter().sum::<usize>() >= FEWEST_FOR_A_CLERK);
        [
            listing(ctx, "service", services.map(|(id, faces)| (self.profile.service_name(ctx, id), faces))),
            listing(ctx, "wait", waits.map(|(at, faces)| (band(at), faces))),
            listing(ctx, "clerk", clerks.map(|((name, _), faces)| (name, faces))),
        ]
    }

    /// The latest day first. They name no ticket and no clerk.
    pub fn comments(&self, ctx: &Context) -> Listing<'static> {
        let mut said = Vec::from_iter(self.rated().filter(|(.., rating)| !rating.comment.is_empty()));
        said.sort_by_key(|&(date, _, rating)| std::cmp::Reverse((date, rating.face, &rating.comment)));
        let row = |(date, visit, rating): (Date, &Visit, &Rating)| {
            let (service, face) = (
                self.profile.service_name(ctx, visit.service),
                ctx.t_of("rating-face", rating.face.name()).to_string(),
            );
            vec![rating.comment.clone().into(), face.into(), service.into(), Cell::Date(date)]
        };
        let header = ["rating-comment-title", "rating-answer", "line-by-service", "line-by-day"]
            .map(|id| ctx.t(id).to_string())
            .into();
        Listing { name: ctx.t("rating-comments").to_string(), header, rows: said.into_iter().map(row).collect() }
    }
}
