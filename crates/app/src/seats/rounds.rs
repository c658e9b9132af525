//! Creating a round, and what it keeps outside its ledger.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::{Requirement, lacking_values};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::{PlaceId, WriteContext};

use super::writer;
use crate::check::{self, Check};
use crate::edits::{Seen, Version};
use crate::{AppError, AppResult, Context, Zone};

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

    /// Of what the office adds to the student's form.
    pub fn form_version(&self) -> Version {
        Version::of(&(&self.questions, &self.privacy_notice))
    }

    /// Of what is required in one column.
    pub fn requirement_version(&self, column: &str) -> Version {
        Version::of(&self.requirements.iter().find(|requirement| requirement.column == column))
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

/// A moment within the last day of a round that `ends` then.
pub fn last_day(ends: Moment) -> Moment {
    ends.plus_seconds(-1)
}

/// What the office adds to the student's form. A question is its text, and its options with commas between them.
pub async fn set_form(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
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
        seen.must_be(&before.form_version())?;
        let profile = RoundProfile { questions: kept, privacy_notice, ..before.clone() };
        // Every request from then on would be ineligible, whatever its student answered.
        if let Some(lost) = before.requirements.iter().find(|it| before.asks_about(it) && !profile.asks_about(it)) {
            return Err(AppError::invalid(Message::new("seats-question-required").with("column", &lost.column)));
        }
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await
}
