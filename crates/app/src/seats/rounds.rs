//! Creating a round, and changing its settings.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::{Requirement, lacking_values};
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Command, Settings};
use ventanilla_store::{PlaceId, WriteContext};

use super::writer;
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context, Zone};

/// A month.
const MAX_OFFER_HOURS: u32 = 720;

pub const MAX_QUESTIONS: usize = 5;
const MAX_QUESTION_CHARS: usize = 200;
const MAX_PRIVACY_CHARS: usize = 4_000;

/// What the rules need not know about a round.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RoundProfile {
    pub time_zone: Zone,
    /// Whether students sign in, and their figures come from a roster.
    pub roster: bool,
    /// A random number for the roster's last upload, by which an earlier one that is still going in knows to stop.
    #[serde(default)]
    pub roster_upload: i64,
    #[serde(default)]
    pub questions: Vec<Question>,
    /// Shown on the student's form. It may be empty.
    #[serde(default)]
    pub privacy_notice: String,
    #[serde(default)]
    pub requirements: Vec<Requirement>,
    /// Whether a table of passed courses was given, so that prerequisites are checked.
    #[serde(default)]
    pub has_passed: bool,
    /// Whether a file has brought columns that the office has not yet considered as requirements.
    #[serde(default)]
    pub has_unreviewed_columns: bool,
    /// Whether the teachers' links have been mailed.
    #[serde(default)]
    pub asks_teachers: bool,
    /// By kind of file and by heading, what the office said that a column holds.
    #[serde(default)]
    pub columns: BTreeMap<String, BTreeMap<String, String>>,
}

/// One that the office adds to the student's form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// One must be chosen. With none, the answer is free text and may be left out.
    pub options: Vec<String>,
}

impl RoundProfile {
    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }

    /// Whether some answer on the student's form meets the requirement.
    pub fn asks_about(&self, requirement: &Requirement) -> bool {
        self.questions.iter().any(|question| {
            let answers = if question.options.is_empty() { &requirement.wanted } else { &question.options };
            answers.iter().any(|answer| {
                let given = std::iter::once((question.text.as_str(), answer.as_str()));
                lacking_values(std::slice::from_ref(requirement), given).is_empty()
            })
        })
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
    /// A date, such as `2027-03-26`. After it no student files, no teacher answers and no seat is offered.
    #[serde(default, deserialize_with = "super::unless_blank")]
    last_day: Option<String>,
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

    let profile =
        serde_json::to_value(RoundProfile { time_zone, ..RoundProfile::default() }).map_err(AppError::internal)?;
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

/// Refuses a last day before the round opens, which on the page is a slip in the year. The API accepts one.
pub fn check_last_day(input: &RoundSettings) -> AppResult<()> {
    let zone = check::zone(&input.time_zone).unwrap_or_default();
    let Settings { filing_opens, serving_starts, ends, .. } = read_settings(&mut Check::default(), input, &zone);
    if ends.zip(filing_opens.max(serving_starts)).is_some_and(|(ends, starts)| ends <= starts) {
        return Err(AppError::field("last_day", Message::new("seats-field-last-day")));
    }
    Ok(())
}

fn read_settings(check: &mut Check, input: &RoundSettings, zone: &Zone) -> Settings {
    let mut moment = |name, typed: &Option<String>| check.field(name, zone.read(typed.as_deref()?))?;
    let filing_opens = moment("filing_opens", &input.filing_opens);
    let filing_closes = moment("filing_closes", &input.filing_closes);
    let serving_starts = moment("serving_starts", &input.serving_starts);

    let ends = input.last_day.as_ref().and_then(|typed| check.field("last_day", end_of_day(typed, zone)));

    let mut count = |name, typed: Option<u32>, most| check.field(name, check::within(typed?, 1, most));
    let cap = count("cap", input.cap, MAX_REQUESTS as u32);
    let offer_hours = count("offer_hours", input.offer_hours, MAX_OFFER_HOURS);

    let pappi = |typed: &str| typed.trim().parse().map_err(|_| Message::new("seats-refused-pappi"));
    Settings {
        filing_opens,
        filing_closes,
        serving_starts,
        ends,
        first_term_pappi: input
            .first_term_pappi
            .as_ref()
            .and_then(|typed| check.field("first_term_pappi", pappi(typed))),
        cap,
        listed_only: input.listed_only,
        offer_minutes: offer_hours.map_or(Settings::default().offer_minutes, |hours| hours * 60),
    }
}

fn end_of_day(typed: &str, zone: &Zone) -> Result<Moment, Message> {
    let next = typed.trim().parse::<Date>().and_then(Date::tomorrow).and_then(|day| zone.0.to_timestamp(day.into()));
    next.map(|instant| Moment(instant.as_millisecond())).map_err(|_| Message::new("seats-field-date"))
}

/// A moment within the last day of a round that `ends` then.
pub fn last_day(ends: Moment) -> Moment {
    ends.plus_seconds(-1)
}

/// What the office adds to the student's form. A question is its text, and its options with commas between them.
pub async fn set_form(
    ctx: &Context,
    write_ctx: WriteContext,
    questions: Vec<(String, String)>,
    privacy: &str,
) -> AppResult<()> {
    let (mut check, mut kept) = (Check::default(), Vec::<Question>::new());
    for (index, (text, options)) in
        questions.iter().take(MAX_QUESTIONS).enumerate().filter(|(_, it)| !it.0.trim().is_empty())
    {
        let is_new = |text: String| {
            if kept.iter().any(|other| other.text == text) {
                Err(Message::new("seats-field-question-twice"))
            } else {
                Ok(text)
            }
        };
        let text = check.field(format!("question{index}"), check::required(text, MAX_QUESTION_CHARS).and_then(is_new));
        let options = options.split([',', ';']).filter(|option| !option.trim().is_empty()).map(check::name);
        let options = check.field(format!("options{index}"), options.collect());
        kept.extend(text.zip(options).map(|(text, options)| Question { text, options }));
    }
    let privacy_notice = check.field("privacy_notice", check::text(privacy, MAX_PRIVACY_CHARS));
    let privacy_notice = check.finish(privacy_notice)?;
    writer::write(ctx, write_ctx, move |writer| {
        let before = writer.tx.settings::<RoundProfile>()?;
        let profile = RoundProfile { questions: kept, privacy_notice, ..before.clone() };
        // Every request from then on would be ineligible, whatever its student answered.
        if let Some(lost) = before.requirements.iter().find(|it| before.asks_about(it) && !profile.asks_about(it)) {
            return Err(AppError::invalid(Message::new("seats-question-required").with("column", &lost.column)));
        }
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await
}
