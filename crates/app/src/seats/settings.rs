//! Reading and changing a round's settings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Command, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::rounds::{RoundProfile, last_day};
use super::writer;
use crate::check::{self, Check};
use crate::edits::{Patch, Seen, Version, present};
use crate::{AppResult, Context, Zone, rfc3339};

/// A month.
const MAX_OFFER_HOURS: u32 = 720;

/// Times are RFC 3339, or `2027-03-04T14:00` in the round's zone. A field that is left out stays as it is, and `null`
/// clears it.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct RoundSettings {
    #[serde(deserialize_with = "present")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    #[serde(deserialize_with = "present")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub time_zone: Option<String>,
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub filing_opens: Patch<String>,
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub filing_closes: Patch<String>,
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub serving_starts: Patch<String>,
    /// A date, such as `2027-03-26`. After it no student files, no teacher answers and no seat is offered.
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub last_day: Patch<String>,
    /// The P.A.P.P.I. lent to first-term students, who otherwise go last.
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub first_term_pappi: Patch<String>,
    /// The most seats that one student may get.
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<u32>)]
    pub cap: Patch<u32>,
    /// Take requests only for the courses that the office has set.
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<bool>)]
    pub listed_only: Patch<bool>,
    /// How long an offered seat is kept. Cleared, it is 24.
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<u32>)]
    pub offer_hours: Patch<u32>,
}

impl RoundSettings {
    /// With every field.
    pub fn new(name: &str, zone: &Zone, settings: &Settings) -> Self {
        Self {
            name: Some(name.to_owned()),
            time_zone: Some(zone.name().to_owned()),
            filing_opens: Some(settings.filing_opens.map(rfc3339)),
            filing_closes: Some(settings.filing_closes.map(rfc3339)),
            serving_starts: Some(settings.serving_starts.map(rfc3339)),
            last_day: Some(settings.ends.map(|ends| zone.local(last_day(ends)).date().to_string())),
            first_term_pappi: Some(settings.first_term_pappi.map(|pappi| pappi.to_string())),
            cap: Some(settings.cap),
            listed_only: Some(Some(settings.listed_only)),
            offer_hours: Some(Some(settings.offer_minutes / 60)),
        }
    }

    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let ctx = &ctx.at(ctx.place().id).await?;
        let zone = RoundProfile::of(ctx)?.time_zone;
        super::read(ctx, |round, _| Ok(Self::new(&ctx.place().name, &zone, round.settings()))).await
    }

    pub fn version(&self) -> Version {
        Version::of(self)
    }

    /// With `current` wherever this leaves a field out.
    fn or(self, current: Self) -> Self {
        Self {
            name: self.name.or(current.name),
            time_zone: self.time_zone.or(current.time_zone),
            filing_opens: self.filing_opens.or(current.filing_opens),
            filing_closes: self.filing_closes.or(current.filing_closes),
            serving_starts: self.serving_starts.or(current.serving_starts),
            last_day: self.last_day.or(current.last_day),
            first_term_pappi: self.first_term_pappi.or(current.first_term_pappi),
            cap: self.cap.or(current.cap),
            listed_only: self.listed_only.or(current.listed_only),
            offer_hours: self.offer_hours.or(current.offer_hours),
        }
    }

    fn rules(self, check: &mut Check, zone: &Zone) -> Settings {
        let filled = |typed: Patch<String>| typed.flatten().filter(|text| !text.trim().is_empty());
        let mut moment = |name, typed| check.field(name, zone.read(&filled(typed)?))?;
        let filing_opens = moment("filing_opens", self.filing_opens);
        let filing_closes = moment("filing_closes", self.filing_closes);
        let serving_starts = moment("serving_starts", self.serving_starts);
        let ends = filled(self.last_day).and_then(|typed| check.field("last_day", end_of_day(&typed, zone)));

        let mut count = |name, typed: Patch<u32>, most| check.field(name, check::within(typed??, 1, most));
        let cap = count("cap", self.cap, MAX_REQUESTS as u32);
        let offer_hours = count("offer_hours", self.offer_hours, MAX_OFFER_HOURS);
        let pappi = |typed: String| typed.trim().parse().map_err(|_| Message::new("seats-refused-pappi"));
        Settings {
            filing_opens,
            filing_closes,
            serving_starts,
            ends,
            first_term_pappi: filled(self.first_term_pappi).and_then(|it| check.field("first_term_pappi", pappi(it))),
            cap,
            listed_only: self.listed_only.flatten().unwrap_or_default(),
            offer_minutes: offer_hours.map_or(Settings::default().offer_minutes, |hours| hours * 60),
        }
    }
}

pub async fn configure(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: RoundSettings) -> AppResult<()> {
    writer::write(&ctx.at(ctx.place().id).await?, write_ctx, move |writer| {
        let (profile, old_name) = (writer.tx.settings::<RoundProfile>()?, &writer.ctx.place().name);
        let current = RoundSettings::new(old_name, &profile.time_zone, writer.round().settings());
        seen.must_be(&current.version())?;

        let (input, mut check) = (input.or(current), Check::default());
        let name = check.field("name", check::name(input.name.as_deref().unwrap_or_default()));
        let time_zone = check.field("time_zone", check::zone(input.time_zone.as_deref().unwrap_or_default()));
        let settings = input.rules(&mut check, &time_zone.clone().unwrap_or_default());
        // A last day before the round opens is a slip in the year.
        let starts = settings.filing_opens.max(settings.serving_starts);
        if settings.ends.zip(starts).is_some_and(|(ends, starts)| ends <= starts) {
            check.fault("last_day", Message::new("seats-field-last-day"));
        }
        let (name, time_zone) = check.finish(name.zip(time_zone))?;

        writer.run(Command::Configure(settings))?;
        if name != *old_name {
            writer.tx.set_name(&name);
        }
        Ok(writer.tx.set_settings(&RoundProfile { time_zone, ..profile })?)
    })
    .await
}

fn end_of_day(typed: &str, zone: &Zone) -> Result<Moment, Message> {
    let next = ventanilla_sheets::written::date(typed)?.tomorrow().and_then(|day| zone.0.to_timestamp(day.into()));
    next.map(|instant| Moment(instant.as_millisecond())).map_err(|_| Message::new("seats-field-date"))
}
