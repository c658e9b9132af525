//! Creating a round, and what it keeps outside its ledger.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields;
use ventanilla_rules::seats::Scale;
use ventanilla_rules::seats::round::{Command, Round, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_store::ledger::LedgerTransaction;
use ventanilla_store::{PlaceId, Tx, WriteContext};

use crate::check::{self, Check};
use crate::edits::Seen;
use crate::office::copies;
use crate::seats::documents::Document;
use crate::seats::profile::{PAPPI, Question, QuestionKind, RoundProfile};
use crate::seats::{notes, screening, writer};
use crate::{AppError, AppResult, Context};

pub const MAX_QUESTIONS: usize = 5;
const MAX_QUESTION_CHARS: usize = 200;
const MAX_AVERAGE_CHARS: usize = 40;
const MAX_PRIVACY_CHARS: usize = 4_000;

#[derive(Deserialize, ToSchema)]
pub struct NewRound {
    /// Its name in links. If left out, it is made from `name`.
    pub slug: Option<String>,
    pub name: String,
    /// An IANA name. The institution's, if left out.
    pub time_zone: Option<String>,
    /// What the average that ranks students is called. If left out, the institution's country proposes it.
    #[serde(default, deserialize_with = "crate::seats::unless_blank")]
    pub average: Option<String>,
    /// The highest average, such as `"100"`. If left out, the institution's top grade, or else 5.
    #[serde(default, deserialize_with = "crate::seats::unless_blank")]
    pub scale: Option<String>,
}

/// The name and the scale of a new round's average. The P.A.P.P.I. is Colombian, and goes up to 5.
pub fn proposed_average(ctx: &Context) -> (String, Scale) {
    let scale = ctx.institution.grading.and_then(|(top, _)| Scale::new(top)).unwrap_or_default();
    let is_pappi = scale == Scale::FIVE && ["", "CO"].contains(&ctx.institution.country.to_uppercase().as_str());
    (if is_pappi { PAPPI.to_owned() } else { ctx.officially().t("seats-an-average").to_string() }, scale)
}

/// As a profile keeps it.
pub(super) fn read_average(typed: &str) -> Result<String, Message> {
    check::required(typed, MAX_AVERAGE_CHARS)
        .map(|name| if fold(&name).replace(' ', "") == "pappi" { String::new() } else { name })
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
    let (average, scale) = proposed_average(ctx);
    let average = check.field("average", read_average(&input.average.unwrap_or(average)));
    let scale = check.field("scale", input.scale.map_or(Ok(scale), |typed| fields::scale(&typed)));
    let (((slug, name), time_zone), (average, scale)) =
        check.finish(slug.zip(name).zip(time_zone).zip(average.zip(scale)))?;
    let profile = serde_json::to_value(RoundProfile { time_zone, average, scale, ..RoundProfile::default() })
        .map_err(AppError::internal)?;
    ctx.app.rounds.create(write_ctx, &slug, &name, profile, |_| Ok(())).await
}

#[derive(Deserialize, ToSchema)]
pub struct RoundCopy {
    /// Its name in links. If left out, it is made from `name`.
    pub slug: Option<String>,
    pub name: String,
}

/// A round for another term, with this one's form, requirements, columns, settings and team. It has no dates, courses or
/// students.
pub async fn copy(ctx: &Context, write_ctx: WriteContext, input: RoundCopy) -> AppResult<PlaceId> {
    let (ctx, mut check) = (&ctx.at(ctx.place().id).await?, Check::default());
    let slug =
        crate::office::slug::choose(ctx, &mut check, ctx.place().desk, input.slug.as_deref(), &input.name).await?;
    let name = check.field("name", check::name(&input.name));
    let (slug, name) = check.finish(slug.zip(name))?;
    let RoundProfile { time_zone, questions, privacy_notice, requirements, tiers, average, scale, columns, .. } =
        RoundProfile::of(ctx)?;
    let profile = RoundProfile {
        time_zone,
        questions,
        privacy_notice,
        requirements,
        tiers,
        average,
        scale,
        columns,
        ..RoundProfile::default()
    };
    let Settings { first_term_pappi, cap, listed_only, offer_minutes, .. } =
        crate::seats::snapshot(ctx).await?.settings().clone();
    let settings = Settings { first_term_pappi, cap, listed_only, offer_minutes, ..Settings::default() };
    let copy = async |tx: &mut Tx| {
        let place = copies::create(tx, ctx.place(), [&slug, &name], &profile, write_ctx.actor).await?;
        let configure = |round: &mut LedgerTransaction<'_, Round>| {
            round
                .decide(Command::Configure(settings))
                .map(drop)
                .map_err(|_| AppError::internal("a round's own settings were refused"))
        };
        ctx.app.rounds.start(tx, place, write_ctx.actor, configure).await.map(|()| place)
    };
    ctx.app.store.idempotent(write_ctx, copy).await
}

/// What the office adds to the student's form. A question is its text, its options one on each line, and its kind.
pub async fn set_form(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    questions: Vec<(String, String, QuestionKind)>,
    privacy: &str,
) -> AppResult<()> {
    let (mut check, mut kept) = (Check::default(), Vec::<Question>::new());
    for (index, (text, options, kind)) in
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
        let options = options
            .lines()
            .filter(|option| !option.trim().is_empty() && *kind == QuestionKind::Answer)
            .map(check::name);
        let options = check.field(format!("options{index}"), options.collect());
        kept.extend(text.zip(options).map(|(text, options)| Question { text, options, kind: *kind }));
    }
    let privacy_notice = check.field("privacy_notice", check::text(privacy, MAX_PRIVACY_CHARS));
    let privacy_notice = check.finish(privacy_notice)?;
    let has_documents = !notes::all::<Vec<Document>>(ctx, notes::DOCUMENTS).await?.is_empty();
    writer::write(ctx, write_ctx, move |writer| {
        let before = writer.tx.settings::<RoundProfile>()?;
        seen.must_be(&before.form_version())?;
        let profile = RoundProfile { questions: kept, privacy_notice, ..before.clone() };
        // Every request from then on would be ineligible, whatever its student answered.
        if let Some(lost) = before.requirements.iter().find(|it| before.asks_about(it) && !profile.asks_about(it)) {
            return Err(AppError::invalid(Message::new("seats-question-required").with("column", &lost.column)));
        }
        // Documents are kept under their question's text, so rewording it would make everybody send theirs again.
        let is_new = |text: &&str| before.questions.iter().all(|it| it.text != *text);
        let is_gone = |it: &&Question| it.is_document() && profile.questions.iter().all(|other| other.text != it.text);
        if let Some(gone) = before
            .questions
            .iter()
            .find(is_gone)
            .filter(|_| has_documents && profile.required_documents().any(|it| is_new(&it)))
        {
            return Err(AppError::invalid(Message::new("seats-question-has-documents").with("column", &gone.text)));
        }
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await?;
    screening::rescreen(ctx, Default::default()).await
}
