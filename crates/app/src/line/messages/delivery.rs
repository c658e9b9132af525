//! Taking the messages that are due, within the caps, and counting what becomes of them.

use ventanilla_rules::line::live::DAY;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_store::jobs::{self, Channel, Job};
use ventanilla_store::people::attempts;
use ventanilla_store::phones::{self, Phone, Subject};
use ventanilla_store::{PlaceId, Tx, message_counts};

use super::news::{News, PhoneNotice};
use super::{Cause, Failure, Text, chat, wording};
use crate::line::profile::BranchProfile;
use crate::{App, AppError, AppResult, Context};

/// How many messages that were not asked for a ticket and an appointment can cause.
const OF_A_TICKET: i64 = 3;
const OF_A_BOOKING: i64 = 8;
/// Longer than either lasts.
const SUBJECT_DAYS: i64 = 100;
/// By SMS, to a number that a stranger gave.
const TO_A_NUMBER_A_DAY: i64 = 6;
const ANSWERS_A_DAY: i64 = 20;
/// To all who wrote with no ticket, and to each of them.
const IDLE_ANSWERS_A_DAY: [i64; 2] = [200, 3];

const SENT: &str = "sent";
pub(super) const RECEIVED: &str = "received";

/// A message whose job is claimed. It must be sent, and then settled.
pub struct Outgoing {
    pub number: Option<String>,
    pub user_id: Option<String>,
    pub text: Text,
    ctx: Context,
    job: Job,
    notice: PhoneNotice,
    channel: Channel,
    /// The caps that it has been counted against.
    charged: Vec<String>,
}

struct Cap {
    name: String,
    most: i64,
    days: i64,
    /// `None` if being stopped by it is no failure.
    cause: Option<Cause>,
}

/// The branch's date, or else the institution's.
fn today(ctx: &Context) -> AppResult<String> {
    let zone = if ctx.place.is_some() {
        BranchProfile::of(ctx)?.calendar.time_zone
    } else {
        ctx.institution.time_zone.clone()
    };
    Ok(zone.local(ctx.now()).date().to_string())
}

pub(super) async fn count(ctx: &Context, tx: &mut Tx, channel: Channel, outcome: &str) -> AppResult<()> {
    Ok(message_counts::add(tx, &today(ctx)?, ctx.place_id(), channel, outcome).await?)
}

/// Whether the branch has sent all that it may today.
pub async fn is_capped(ctx: &Context) -> AppResult<bool> {
    let cap = i64::from(BranchProfile::of(ctx)?.messages_a_day);
    Ok(cap > 0 && message_counts::on(&ctx.app.store, &today(ctx)?, ctx.place().id, SENT).await? >= cap)
}

fn caps(ctx: &Context, phone: &Phone, news: News) -> AppResult<Vec<Cap>> {
    let address = phone.number.as_deref().or(phone.user_id.as_deref()).unwrap_or_default();
    // Keyed, since a plain hash of a number is easily undone.
    let address = ctx.app.signer.number("phone", PlaceId(0), address);
    let daily = |name, most, cause| Cap { name, most, days: 1, cause: Some(cause) };
    let Some(place) = phone.place else {
        let [to_all, to_each] = IDLE_ANSWERS_A_DAY;
        return Ok(vec![
            daily(format!("idle/{address}"), to_each, Cause::NumberCap),
            daily("idle".into(), to_all, Cause::NumberCap),
        ]);
    };

    let mut caps = Vec::new();
    if news.is_asked_for() {
        caps.push(daily(format!("answers/{address}"), ANSWERS_A_DAY, Cause::NumberCap));
    } else {
        let most = match (phone.subject, news) {
            (Subject::Booking, _) => OF_A_BOOKING,
            // The last one is left for a new day, or for the call itself.
            (_, News::AtRisk) => OF_A_TICKET - 1,
            _ => OF_A_TICKET,
        };
        caps.push(Cap {
            name: format!("{place}/{}/{}", phone.subject.name(), phone.item),
            most,
            days: SUBJECT_DAYS,
            cause: None,
        });
        let is_strangers = phone.channel == Channel::Sms && !phone.is_trusted;
        caps.extend(is_strangers.then(|| daily(format!("number/{address}"), TO_A_NUMBER_A_DAY, Cause::NumberCap)));
    }
    let most = BranchProfile::of(ctx)?.messages_a_day.into();
    caps.push(Cap { name: format!("{place}/{}", today(ctx)?), most, days: 2, cause: Some(Cause::BranchCap) });
    Ok(caps)
}

/// Counts a message against every cap, or else against none, and then gives the one that stops it.
async fn charge(ctx: &Context, caps: Vec<Cap>) -> AppResult<Result<Vec<String>, Option<Cause>>> {
    let (mut tx, mut charged) = (ctx.app.store.begin().await?, Vec::new());
    for Cap { name, most, days, cause } in caps {
        let name = format!("messages/{name}");
        if attempts::count_within(&mut tx, &name, days * DAY / 1000).await? > most {
            return Ok(Err(cause));
        }
        charged.push(name);
    }
    tx.commit_keeping_caches().await?;
    Ok(Ok(charged))
}

/// Up to `limit` messages to send now. Those that are of no use any more, or past a cap, are dropped on the way.
pub async fn take_due(app: &App, channel: Channel, limit: usize) -> AppResult<Vec<Outgoing>> {
    let mut taken = Vec::new();
    while taken.is_empty() {
        let due = jobs::due(&app.store, channel, app.now(), limit as i64).await?;
        if due.is_empty() {
            break;
        }
        for job in due {
            if job.claim(&app.store).await? {
                // A job that cannot be worded stays claimed for a while, and holds up no other.
                match prepare(app, channel, job).await {
                    Ok(outgoing) => taken.extend(outgoing),
                    Err(error) => tracing::warn!(cause = error.for_log(), "a message could not be written"),
                }
            }
        }
    }
    Ok(taken)
}

async fn prepare(app: &App, channel: Channel, job: Job) -> AppResult<Option<Outgoing>> {
    let (mut ctx, notice) = (Context::system(app).await?, job.payload::<PhoneNotice>()?);
    if let Some(place) = job.place {
        ctx = ctx.at(place).await?;
    }
    let earlier = job.last_failure.as_deref().and_then(Failure::stored);
    let failure = match phones::get(&app.store, notice.phone).await?.filter(|phone| phone.channel == channel) {
        _ if notice.until <= app.now() => earlier.or(Some(Cause::Late.into())),
        None => earlier,
        Some(phone) if channel == Channel::WhatsApp && !chat::is_open(phone.heard_at, app.now()) => {
            Some(Cause::WindowClosed.into())
        }
        Some(phone) => {
            ctx.words = crate::words(Lang::from_tag(&phone.lang).unwrap_or_default());
            match wording::compose(&ctx, &phone, &notice).await? {
                None => earlier,
                Some(text) => match charge(&ctx, caps(&ctx, &phone, notice.news)?).await? {
                    Err(cause) => cause.map(Failure::from),
                    Ok(charged) => {
                        let Phone { number, user_id, .. } = phone;
                        return Ok(Some(Outgoing { number, user_id, text, ctx, job, notice, channel, charged }));
                    }
                },
            }
        }
    };
    let mut tx = app.store.begin().await?;
    finish(&ctx, &mut tx, (&job, &notice), channel, failure.map(|it| it.to_string()).as_deref()).await?;
    Ok(tx.commit_keeping_caches().await.map(|()| None)?)
}

async fn finish(
    ctx: &Context,
    tx: &mut Tx,
    (job, notice): (&Job, &PhoneNotice),
    channel: Channel,
    outcome: Option<&str>,
) -> AppResult<()> {
    jobs::remove(tx, job.id).await?;
    phones::release(tx, notice.phone, notice.until).await?;
    match outcome {
        Some(outcome) => count(ctx, tx, channel, outcome).await,
        None => Ok(()),
    }
}

pub async fn settle(message: Outgoing, outcome: Result<(), Failure>) -> AppResult<()> {
    let Outgoing { ctx, job, notice, channel, charged, .. } = message;
    let (mut tx, failure) = (ctx.app.store.begin().await?, outcome.err());
    for name in charged.iter().filter(|_| failure.is_some_and(|failure| failure.cause != Cause::Silence)) {
        attempts::refund(&mut tx, name).await?;
    }
    if let Some(failure) = failure {
        tracing::warn!(
            channel = channel.name(),
            cause = failure.cause.name(),
            code = failure.code,
            "a message was not taken"
        );
        if failure.may_pass() {
            tx.commit_keeping_caches().await?;
            return Ok(job.postpone(&ctx.app.store, &failure.to_string()).await?);
        }
    }
    finish(&ctx, &mut tx, (&job, &notice), channel, Some(&failure.map_or(SENT.to_owned(), |it| it.to_string())))
        .await?;
    Ok(tx.commit_keeping_caches().await?)
}

/// The number that was typed, and a text with accents to try a gateway with.
pub fn test_text(ctx: &Context, typed: &str) -> AppResult<(String, Text)> {
    let number =
        super::numbers::international(&ctx.institution, typed).map_err(|fault| AppError::field("phone", fault))?;
    Ok((number, Text { body: ctx.t("message-test").to_string(), buttons: Vec::new() }))
}

/// What the administrator sees of a channel.
pub struct ChannelState {
    pub channel: Channel,
    pub waiting: i64,
    /// Why some of those wait, and how many.
    pub delays: Vec<(Message, i64)>,
    /// These three are of this month.
    pub sent: i64,
    pub received: i64,
    pub failures: Vec<(Message, i64)>,
}

impl ChannelState {
    pub async fn read(ctx: &Context, channel: Channel) -> AppResult<Self> {
        let (store, first) = (&ctx.app.store, ctx.institution.time_zone.local(ctx.now()).date().first_of_month());
        let month = message_counts::since(store, &first.to_string(), channel).await?;
        let total = |wanted| month.iter().find(|(outcome, _)| outcome == wanted).map_or(0, |(_, count)| *count);
        let described = |why: &str, count: i64| Some((Failure::stored(why)?.describe(), count));
        Ok(Self {
            channel,
            waiting: jobs::waiting(store, channel).await?,
            delays: jobs::failures(store, channel)
                .await?
                .iter()
                .filter_map(|(why, count, _)| described(why, *count))
                .collect(),
            sent: total(SENT),
            received: total(RECEIVED),
            failures: month.iter().filter_map(|(why, count)| described(why, *count)).collect(),
        })
    }
}
