//! Creating a round, and changing its settings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Command, Settings};
use ventanilla_store::{PlaceId, WriteContext};

use super::writer;
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context, Zone};

/// A month.
const MAX_OFFER_HOURS: u32 = 720;

/// What the rules need not know about a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct RoundProfile {
    pub time_zone: Zone,
    /// Whether students sign in, and their figures come from a roster.
    pub roster: bool,
}

impl RoundProfile {
    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }
}

#[derive(Deserialize, ToSchema)]
pub struct NewRound {
    pub slug: String,
    pub name: String,
    /// An IANA name. The institution's, if left out.
    pub time_zone: Option<String>,
}

/// Times are RFC 3339, or `2027-03-04T14:00` in the round's zone. What is left out is unset.
#[derive(Deserialize, ToSchema)]
pub struct RoundSettings {
    name: String,
    time_zone: String,
    filing_opens: Option<String>,
    filing_closes: Option<String>,
    serving_starts: Option<String>,
    /// The P.A.P.P.I. lent to first-term students, who otherwise go last.
    #[serde(default, deserialize_with = "super::unless_blank")]
    first_term_pappi: Option<String>,
    /// The most seats that one student may get.
    cap: Option<u32>,
    /// Take requests only for the courses that the office has set.
    #[serde(default)]
    listed_only: bool,
    /// How long an offered seat is kept; 24 if left out.
    offer_hours: Option<u32>,
}

pub async fn create(ctx: &Context, write_ctx: WriteContext, input: NewRound) -> AppResult<PlaceId> {
    let mut check = Check::default();
    let slug = check.field("slug", check::slug(&input.slug));
    let name = check.field("name", check::name(&input.name));
    let zone = input.time_zone.map_or_else(|| Ok(ctx.institution.time_zone.clone()), |zone| check::zone(&zone));
    let time_zone = check.field("time_zone", zone);
    let ((slug, name), time_zone) = check.finish(slug.zip(name).zip(time_zone))?;

    let profile = serde_json::to_value(RoundProfile { time_zone, roster: false }).map_err(AppError::internal)?;
    ctx.app.rounds.create(write_ctx, &slug, &name, profile, |_| Ok(())).await
}

pub async fn configure(ctx: &Context, write_ctx: WriteContext, input: RoundSettings) -> AppResult<()> {
    let mut check = Check::default();
    let name = check.field("name", check::name(&input.name));
    let time_zone = check.field("time_zone", check::zone(&input.time_zone));
    let settings = read_settings(&mut check, &input, &time_zone.clone().unwrap_or_default());
    let (name, time_zone) = check.finish(name.zip(time_zone))?;

    writer::write(ctx, write_ctx, move |writer| {
        let profile = RoundProfile { time_zone, ..writer.tx.settings()? };
        writer.run(Command::Configure(settings))?;
        writer.tx.set_name(&name);
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await
}

fn read_settings(check: &mut Check, input: &RoundSettings, zone: &Zone) -> Settings {
    let mut moment = |name, typed: &Option<String>| check.field(name, zone.read(typed.as_deref()?))?;
    let filing_opens = moment("filing_opens", &input.filing_opens);
    let filing_closes = moment("filing_closes", &input.filing_closes);
    let serving_starts = moment("serving_starts", &input.serving_starts);

    let mut count = |name, typed: Option<u32>, most| check.field(name, check::within(typed?, 1, most));
    let cap = count("cap", input.cap, MAX_REQUESTS as u32);
    let offer_hours = count("offer_hours", input.offer_hours, MAX_OFFER_HOURS);

    let pappi = |typed: &str| typed.trim().parse().map_err(|_| Message::new("seats-refused-pappi"));
    Settings {
        filing_opens,
        filing_closes,
        serving_starts,
        first_term_pappi: input
            .first_term_pappi
            .as_ref()
            .and_then(|typed| check.field("first_term_pappi", pappi(typed))),
        cap,
        listed_only: input.listed_only,
        offer_minutes: offer_hours.map_or(Settings::default().offer_minutes, |hours| hours * 60),
    }
}
