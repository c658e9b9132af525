//! Reading and changing a round's settings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::seats::fields;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::Scale;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Command, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::rounds;
use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::seats::profile::{RoundProfile, last_day};
use crate::seats::writer;
use crate::{AppResult, Context, Zone, rfc3339};

/// A month.
const MAX_OFFER_HOURS: u32 = 720;

/// Times are RFC 3339, or `2027-03-04T14:00` in the round's zone. A field that is left out stays as it is, and `null`
/// clears it.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct RoundSettings {
    pub name: String,

    pub time_zone: String,
    pub filing_opens: Option<String>,
    pub filing_closes: Option<String>,
    pub serving_starts: Option<String>,
    /// A date, such as `2027-03-26`. After it no student files, no teacher answers and no seat is offered.
    pub last_day: Option<String>,
    /// What the average that ranks students is called, such as `P.A.P.P.I.`.
    pub average: String,
    /// The highest average.
    pub scale: String,
    /// The average lent to first-term students, who otherwise go last.
    pub first_term_pappi: Option<String>,
    /// The most seats that one student may get.
    pub cap: Option<u32>,
    /// Take requests only for the courses that the office has set.
    pub listed_only: Option<bool>,
    /// How long an offered seat is kept. Cleared, it is 24.
    pub offer_hours: Option<u32>,
}

impl RoundSettings {
    pub fn new(name: &str, profile: &RoundProfile, settings: &Settings) -> Self {
        let zone = &profile.time_zone;
        Self {
            average: profile.average_name().to_owned(),
            scale: profile.scale.top().to_string(),
            name: name.to_owned(),
            time_zone: zone.name().to_owned(),
            filing_opens: settings.filing_opens.map(rfc3339),
            filing_closes: settings.filing_closes.map(rfc3339),
            serving_starts: settings.serving_starts.map(rfc3339),
            last_day: settings.ends.map(|ends| zone.local(last_day(ends)).date().to_string()),
            first_term_pappi: settings.first_term_pappi.map(|pappi| pappi.to_string()),
            cap: settings.cap,
            listed_only: Some(settings.listed_only),
            offer_hours: Some(settings.offer_minutes / 60),
        }
    }

    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let ctx = &ctx.at(ctx.place().id).await?;
        let profile = RoundProfile::of(ctx)?;
        crate::seats::read(ctx, |round, _| Ok(Self::new(&ctx.place().name, &profile, round.settings()))).await
    }

    pub fn version(&self) -> Version {
        Version::of(self)
    }

    fn rules(self, check: &mut Check, zone: &Zone, scale: Scale) -> Settings {
        let filled = |typed: Option<String>| typed.filter(|text| !text.trim().is_empty());
        let mut moment = |name, typed| check.field(name, zone.read(&filled(typed)?))?;
        let filing_opens = moment("filing_opens", self.filing_opens);
        let filing_closes = moment("filing_closes", self.filing_closes);
        let serving_starts = moment("serving_starts", self.serving_starts);
        let ends = filled(self.last_day).and_then(|typed| check.field("last_day", end_of_day(&typed, zone)));
        let mut count = |name, typed: Option<u32>, most| check.field(name, check::within(typed?, 1, most));
        let cap = count("cap", self.cap, MAX_REQUESTS as u32);
        let offer_hours = count("offer_hours", self.offer_hours, MAX_OFFER_HOURS);
        let pappi = |typed: String| {
            let lent = typed.trim().parse().ok().filter(|lent| scale.admits(*lent));
            lent.ok_or_else(|| Message::new("seats-refused-pappi").with("top", scale.top()))
        };
        Settings {
            filing_opens,
            filing_closes,
            serving_starts,
            ends,
            first_term_pappi: filled(self.first_term_pappi).and_then(|it| check.field("first_term_pappi", pappi(it))),
            cap,
            listed_only: self.listed_only.unwrap_or_default(),
            offer_minutes: offer_hours.map_or(Settings::default().offer_minutes, |hours| hours * 60),
        }
    }
}

pub async fn configure(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    edit: impl Edit<RoundSettings>,
) -> AppResult<()> {
    writer::write(&ctx.at(ctx.place().id).await?, write_ctx, move |writer| {
        let (profile, old_name) = (writer.tx.settings::<RoundProfile>()?, &writer.ctx.place().name);
        let current = RoundSettings::new(old_name, &profile, writer.round().settings());
        seen.must_be(&current.version())?;

        let (input, mut check) = (edit(current)?, Check::default());
        let name = check.field("name", check::name(&input.name));
        let time_zone = check.field("time_zone", check::zone(&input.time_zone));
        let average = check.field("average", rounds::read_average(&input.average)).unwrap_or_default();
        let scale = check.field("scale", fields::scale(&input.scale)).unwrap_or(profile.scale);
        let live =
            writer.round().requests().iter().filter(|request| scale != profile.scale && request.status.is_live());
        if let Some(highest) = live.filter_map(|request| request.figures.pappi()).max().filter(|it| !scale.admits(*it))
        {
            check.fault("scale", Message::new("seats-field-scale").with("average", highest));
        }
        let settings = input.rules(&mut check, &time_zone.clone().unwrap_or_default(), scale);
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
        Ok(writer.tx.set_settings(&RoundProfile { time_zone, average, scale, ..profile })?)
    })
    .await
}

fn end_of_day(typed: &str, zone: &Zone) -> Result<Moment, Message> {
    let next = ventanilla_sheets::written::date(typed)?.tomorrow().and_then(|day| zone.0.to_timestamp(day.into()));
    next.map(|instant| Moment(instant.as_millisecond())).map_err(|_| Message::new("field-invalid"))
}
