//! What holders write on WhatsApp. Deliveries repeat for days, and come late and in any order.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{DAY, MINUTE, TicketId};
use ventanilla_store::jobs::Channel;
use ventanilla_store::people::attempts;
use ventanilla_store::phones::{self, Phone, Subject};
use ventanilla_store::{Actor, PlaceId, Tx, WriteContext};

use super::delivery::{self, RECEIVED};
use super::news::{self, News, Told};
use super::{Cause, Failure, numbers};
use crate::line::profile::BranchProfile;
use crate::line::tickets::{self, HolderAction};
use crate::model::{Desk, IdempotencyKey};
use crate::signer::spelled;
use crate::{App, AppResult, Context, ErrorKind};

/// WhatsApp takes free text for 24 hours after a person's last message. Our clocks may differ a little.
const WINDOW: i64 = DAY - 5 * MINUTE;
/// A press that reaches us later than this would act by surprise.
const FRESH: i64 = 10 * MINUTE;
const REPEATS_FOR_SECONDS: i64 = 10 * DAY / 1000;
const CODE_LETTERS: usize = 8;
const STOP_WORDS: [&str; 5] = ["baja", "dar de baja", "darme de baja", "de baja", "stop"];
const ACTIONS: [(HolderAction, &str); 3] =
    [(HolderAction::StepOut, "step-out"), (HolderAction::ComeBack, "come-back"), (HolderAction::GiveUp, "give-up")];

/// A message, or news of one of ours.
pub struct Heard {
    /// WhatsApp's, which is the same each time that it is delivered.
    pub id: String,
    pub number: Option<String>,
    pub user_id: Option<String>,
    pub at: Moment,
    pub content: Content,
}

pub enum Content {
    /// It is empty for a picture or a recording.
    Text(String),
    /// The id of the button.
    Press(String),
    /// One of our messages was not delivered after all.
    Failed(Failure),
}

pub(super) fn is_open(heard_at: Moment, now: Moment) -> bool {
    now.0 - heard_at.0 < WINDOW
}

pub fn is_offered(ctx: &Context, profile: &BranchProfile) -> bool {
    ctx.app.config.channels.contains(&Channel::WhatsApp) && profile.messages_a_day > 0
}

fn secret(ctx: &Context, ticket: TicketId) -> String {
    spelled(ctx.app.signer.number("chat", ctx.place().id, &ticket.0.to_string()), CODE_LETTERS)
}

/// What a holder sends to start the chat. It ends in a code such as `#centro-12-7KQ2MXW9`.
pub fn greeting(ctx: &Context, ticket: TicketId) -> String {
    format!("{} #{}-{}-{}", ctx.t("message-greeting"), ctx.place().slug, ticket.0, secret(ctx, ticket))
}

/// The branch and the ticket whose code a text holds.
async fn by_code(ctx: &Context, text: &str) -> AppResult<Option<(Context, TicketId)>> {
    let code =
        text.rsplit_once('#').and_then(|(_, rest)| rest.split(|c: char| !c.is_alphanumeric() && c != '-').next());
    let [letters, ticket, slug] = Vec::from_iter(code.unwrap_or_default().rsplitn(3, '-'))[..] else { return Ok(None) };
    let (Ok(ticket), Some(place)) =
        (ticket.parse().map(TicketId), ctx.app.find_place(Desk::Line, &slug.to_lowercase()).await?)
    else {
        return Ok(None);
    };
    let ctx = Context { place: Some(place), ..ctx.clone() };
    Ok((secret(&ctx, ticket) == letters.to_uppercase() && !ctx.is_archived()).then_some((ctx, ticket)))
}

fn button_id(place: Option<PlaceId>, ticket: i64, name: &str) -> String {
    format!("{name}/{}/{ticket}", place.unwrap_or(PlaceId(0)))
}

/// Its id and its title.
pub(super) fn button(ctx: &Context, ticket: TicketId, action: HolderAction) -> (String, String) {
    let name = ACTIONS.iter().find(|(it, _)| *it == action).map_or("", |(_, name)| name);
    (button_id(ctx.place_id(), ticket.0, name), ctx.t_of("message-button", name).to_string())
}

/// Whether this is the first time that it is delivered. That is undone if `tx` is.
async fn is_new(tx: &mut Tx, app: &App, heard: &Heard) -> AppResult<bool> {
    // WhatsApp's ids hold the person's number.
    let name = format!("whatsapp/{}", app.signer.link(PlaceId(0), &heard.id));
    Ok(attempts::count_within(tx, &name, REPEATS_FOR_SECONDS).await? == 1)
}

pub async fn hear(app: &App, mut heard: Heard) -> AppResult<()> {
    heard.at = heard.at.min(app.now());
    let ctx = Context::system(app).await?;
    let all = numbers::rows_of(app, heard.number.as_deref(), heard.user_id.as_deref()).await?;
    let mut own = all.clone();
    own.retain(|phone| phone.channel == Channel::WhatsApp && phone.place.is_some());
    let (ctx, phone, news) = match &heard.content {
        Content::Failed(failure) => return note_failure(&ctx, &heard, *failure, &own).await,
        _ if !is_open(heard.at, app.now()) => return Ok(()),
        Content::Press(id) => press(ctx, &heard, id, &own).await?,
        Content::Text(text) => read_text(ctx, text, &own).await?,
    };

    let replaced = match &phone {
        Some(Phone { place: Some(place), item, .. }) => phones::of(&app.store, *place, Subject::Ticket, *item).await?,
        _ => None,
    };
    let replaced = replaced.filter(|it| it.channel == Channel::WhatsApp && own.iter().all(|own| own.id != it.id));
    let mut tx = app.store.begin().await?;
    // A stop is remembered for as long as an earlier message could still be heard.
    let sender = heard.number.as_deref().or(heard.user_id.as_deref()).unwrap_or_default();
    let (stop, stale_at) =
        (format!("whatsapp/stop/{}", app.signer.link(PlaceId(0), sender)), Moment(heard.at.0 + WINDOW));
    if !is_new(&mut tx, app, &heard).await? || attempts::window_end(&mut tx, &stop).await? > Some(stale_at) {
        return Ok(());
    }
    if news == News::Stopped {
        attempts::extend(&mut tx, &stop, stale_at).await?;
        // WhatsApp's times are whole seconds.
        for other in all.iter().filter(|other| other.heard_at < heard.at.plus_seconds(1)) {
            phones::remove(&mut tx, other.id).await?;
        }
    }
    for other in own.iter().filter(|other| other.heard_at <= heard.at) {
        phones::set_heard(&mut tx, other.id, heard.at).await?;
    }
    if let Some(replaced) = replaced {
        tell_replaced(&ctx, &mut tx, replaced).await?;
    }
    let mut phone = phone.unwrap_or_else(|| numbers::blank(&ctx, Channel::WhatsApp, &Told::default()));
    (phone.number, phone.user_id) = (heard.number.or(phone.number), heard.user_id.or(phone.user_id));
    // The ticket that was last asked about is the one that a plain message means.
    phone.heard_at = Moment(phone.heard_at.max(heard.at).0 + 1);
    phone.id = phones::put(&mut tx, &phone, None).await?;
    news::queue(&ctx, &mut tx, &phone, news, Moment(0)).await?;
    delivery::count(&ctx, &mut tx, Channel::WhatsApp, RECEIVED).await?;
    Ok(tx.commit_keeping_caches().await?)
}

/// A text is a stop word, or asks about the ticket whose code it holds, or else about the sender's last one.
async fn read_text(ctx: Context, text: &str, own: &[Phone]) -> AppResult<(Context, Option<Phone>, News)> {
    if STOP_WORDS.contains(&text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str()) {
        return Ok((ctx, None, News::Stopped));
    }
    let (ctx, phone) = match (by_code(&ctx, text).await?, own.first()) {
        (Some((ctx, ticket)), _) => {
            let told = numbers::told_by_slip(&ctx, ticket).await?;
            let told = told.unwrap_or(Told { news: [News::Lost].into(), ..Told::default() });
            let known = own.iter().find(|it| (it.place, it.item) == (ctx.place_id(), ticket.0)).cloned();
            let phone = known.unwrap_or(Phone { item: ticket.0, ..numbers::blank(&ctx, Channel::WhatsApp, &told) });
            (ctx, Some(phone))
        }
        (None, Some(phone @ Phone { place: Some(place), .. })) => (ctx.at(*place).await?, Some(phone.clone())),
        (None, _) => (ctx, None),
    };
    Ok((ctx, phone, News::Answer))
}

/// The chat that had a ticket keeps a row with no ticket, until it has been told.
async fn tell_replaced(ctx: &Context, tx: &mut Tx, Phone { number, user_id, heard_at, .. }: Phone) -> AppResult<()> {
    let nowhere = Context { place: None, ..ctx.clone() };
    let phone = Phone { number, user_id, heard_at, ..numbers::blank(&nowhere, Channel::WhatsApp, &Told::default()) };
    phones::put(tx, &phone, None).await?;
    news::queue(&nowhere, tx, &phone, News::Replaced, Moment(0)).await
}

/// Obeys a button of one of the sender's own tickets, unless it is stale or a later one was obeyed.
async fn press(ctx: Context, heard: &Heard, id: &str, own: &[Phone]) -> AppResult<(Context, Option<Phone>, News)> {
    let mut buttons = own.iter().flat_map(|phone| ACTIONS.map(|(action, name)| (phone, action, name)));
    let Some((phone @ Phone { place: Some(place), .. }, action, _)) =
        buttons.find(|(it, _, name)| button_id(it.place, it.item, name) == id)
    else {
        return Ok((ctx, None, News::Answer));
    };
    let (ctx, mut phone) = (ctx.at(*place).await?, phone.clone());
    let is_repeat = !is_new(&mut ctx.app.store.begin().await?, &ctx.app, heard).await?;
    if is_repeat || heard.at < phone.acted_at || ctx.now().0 - heard.at.0 > FRESH {
        return Ok((ctx, Some(phone), News::NotDone));
    }
    phone.acted_at = heard.at;
    let key = IdempotencyKey::new(ctx.app.signer.link(*place, &heard.id).as_bytes(), id.as_bytes());
    let news = match tickets::act_for_holder(
        &ctx,
        WriteContext { actor: Actor::Public, key: Some(key) },
        TicketId(phone.item),
        action,
    )
    .await
    {
        Ok(()) => News::Answer,
        Err(error) if matches!(error.kind(), ErrorKind::Conflict | ErrorKind::NotFound) => News::NotDone,
        Err(error) => return Err(error),
    };
    Ok((ctx, Some(phone), news))
}

async fn note_failure(ctx: &Context, heard: &Heard, failure: Failure, own: &[Phone]) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    if is_new(&mut tx, &ctx.app, heard).await? {
        for phone in own.iter().filter(|phone| failure.cause == Cause::WindowClosed && phone.heard_at < heard.at) {
            phones::set_heard(&mut tx, phone.id, Moment(0)).await?;
        }
        delivery::count(ctx, &mut tx, Channel::WhatsApp, &failure.to_string()).await?;
    }
    Ok(tx.commit_keeping_caches().await?)
}
