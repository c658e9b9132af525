//! Creating a round, and what it keeps outside its ledger.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_sheets::words::Message;
use ventanilla_store::{PlaceId, WriteContext};

use crate::check::{self, Check};
use crate::edits::Seen;
use crate::seats::profile::{Question, RoundProfile};
use crate::seats::writer;
use crate::{AppError, AppResult, Context};

pub const MAX_QUESTIONS: usize = 5;
const MAX_QUESTION_CHARS: usize = 200;
const MAX_PRIVACY_CHARS: usize = 4_000;

#[derive(Deserialize, ToSchema)]
pub struct NewRound {
    /// Its name in links. If left out, it is made from `name`.
    pub slug: Option<String>,
    pub name: String,
    /// An IANA name. The institution's, if left out.
    pub time_zone: Option<String>,
}

pub async fn create(ctx: &Context, write_ctx: WriteContext, input: NewRound) -> AppResult<PlaceId> {
    let mut check = Check::default();
    let slug = crate::office::slug::choose(
        ctx,
        &mut check,
        ventanilla_store::places::Desk::Seats,
        input.slug.as_deref(),
        &input.name,
    )
    .await?;
    let name = check.field("name", check::name(&input.name));
    let zone = input.time_zone.map_or_else(|| Ok(ctx.institution.time_zone.clone()), |zone| check::zone(&zone));
    let time_zone = check.field("time_zone", zone);
    let ((slug, name), time_zone) = check.finish(slug.zip(name).zip(time_zone))?;

    let profile =
        serde_json::to_value(RoundProfile { time_zone, ..RoundProfile::default() }).map_err(AppError::internal)?;
    ctx.app.rounds.create(write_ctx, &slug, &name, profile, |_| Ok(())).await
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
