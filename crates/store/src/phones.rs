//! Where to write about each ticket or appointment. This is the only table that holds a customer's number.

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::jobs::Channel;
use crate::sql::sql;
use crate::{PlaceId, Result, Store, Tx, from_row, named_enum};

named_enum! {
    pub enum Subject {
        Ticket = "ticket",
        Booking = "booking",
    }
}

#[derive(Clone)]
pub struct Phone {
    pub id: i64,
    /// `None` for someone who wrote with no ticket.
    pub place: Option<PlaceId>,
    pub subject: Subject,
    pub item: i64,
    pub channel: Channel,
    /// Such as `+573001234567`.
    pub number: Option<String>,
    /// What WhatsApp calls them, which may be all that it tells.
    pub user_id: Option<String>,
    pub lang: String,
    /// Staff or a token gave the number.
    pub is_trusted: bool,
    /// When they last wrote.
    pub heard_at: Moment,
    /// When they pressed the last button that was obeyed.
    pub acted_at: Moment,
    /// A message that waits may need the row until then.
    pub needed_until: Moment,
    /// What they have been told, as JSON.
    pub told: String,
}

from_row!(Phone {
    id,
    place,
    subject,
    item,
    channel,
    number,
    user_id,
    lang,
    is_trusted,
    heard_at,
    acted_at,
    needed_until,
    told
});

fn select(condition: &str) -> crate::sql::Query {
    sql(format!("SELECT {} FROM phones WHERE {condition}", Phone::COLUMNS))
}

/// Gives its id. If its subject has a row, that one takes the new address and keeps what was told.
pub async fn put(tx: &mut Tx, phone: &Phone, person: Option<&PersonId>) -> Result<i64> {
    let upsert = sql(format!(
        "INSERT INTO phones ({}, person) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
         ON CONFLICT (place, subject, item) DO UPDATE
         SET channel = $5, number = $6, user_id = $7, lang = $8, is_trusted = $9, heard_at = $10, acted_at = $11 RETURNING id",
        Phone::COLUMNS
    ));
    let upsert = upsert.bind(phone.id).bind(phone.place).bind(phone.subject).bind(phone.item).bind(phone.channel);
    let upsert = upsert.bind(phone.number.as_deref()).bind(phone.user_id.as_deref()).bind(&phone.lang);
    let upsert = upsert.bind(phone.is_trusted).bind(phone.heard_at).bind(phone.acted_at).bind(phone.needed_until);
    let upsert = upsert.bind(&phone.told).bind(person);
    upsert.one(tx).await.map(|(id,)| id)
}

pub async fn get(store: &Store, id: i64) -> Result<Option<Phone>> {
    select("id = $1").bind(id).optional(store).await
}

pub async fn of(store: &Store, place: PlaceId, subject: Subject, item: i64) -> Result<Option<Phone>> {
    select("place = $1 AND subject = $2 AND item = $3").bind(place).bind(subject).bind(item).optional(store).await
}

/// In the order of their places.
pub async fn all(store: &Store) -> Result<Vec<Phone>> {
    select("1 = 1 ORDER BY place").all(store).await
}

pub async fn at(store: &Store, place: PlaceId) -> Result<Vec<Phone>> {
    select("place = $1").bind(place).all(store).await
}

/// The rows with one of these numbers or this user, the last heard from first.
pub async fn with_address(store: &Store, numbers: [Option<&str>; 2], user_id: Option<&str>) -> Result<Vec<Phone>> {
    let select = select("number = $1 OR number = $2 OR user_id = $3 ORDER BY heard_at DESC, item DESC");
    select.bind(numbers[0]).bind(numbers[1]).bind(user_id).all(store).await
}

/// Says whether it did. It does not if another server has changed what was told since `phone` was read.
pub async fn set_told(tx: &mut Tx, phone: &Phone, told: &str) -> Result<bool> {
    let update = sql("UPDATE phones SET told = $3 WHERE id = $1 AND told = $2");
    Ok(update.bind(phone.id).bind(&phone.told).bind(told).run(tx).await? == 1)
}

/// An appointment's number follows it to its ticket, unless that has one.
pub async fn move_to_ticket(tx: &mut Tx, phone: &Phone, ticket: i64, told: &str) -> Result<()> {
    let update = sql("UPDATE phones SET subject = $2, item = $3, told = $4 WHERE id = $1 AND subject <> $2
        AND NOT EXISTS (SELECT 1 FROM phones WHERE place = $5 AND subject = $2 AND item = $3)");
    update.bind(phone.id).bind(Subject::Ticket).bind(ticket).bind(told).bind(phone.place).run(tx).await?;
    sql("DELETE FROM phones WHERE id = $1 AND subject = $2")
        .bind(phone.id)
        .bind(Subject::Booking)
        .run(tx)
        .await
        .map(drop)
}

pub async fn set_heard(tx: &mut Tx, id: i64, at: Moment) -> Result<()> {
    sql("UPDATE phones SET heard_at = $2 WHERE id = $1").bind(id).bind(at).run(tx).await.map(drop)
}

pub async fn hold(tx: &mut Tx, id: i64, until: Moment) -> Result<()> {
    sql("UPDATE phones SET needed_until = $2 WHERE id = $1").bind(id).bind(until).run(tx).await.map(drop)
}

/// Ends a [`hold`], unless another came after it.
pub async fn release(tx: &mut Tx, id: i64, until: Moment) -> Result<()> {
    let update = sql("UPDATE phones SET needed_until = 0 WHERE id = $1 AND needed_until = $2");
    update.bind(id).bind(until).run(tx).await.map(drop)
}

pub async fn remove_unless_held(tx: &mut Tx, id: i64) -> Result<()> {
    sql("DELETE FROM phones WHERE id = $1 AND needed_until <= $2").bind(id).bind(tx.now()).run(tx).await.map(drop)
}

pub async fn remove(tx: &mut Tx, id: i64) -> Result<u64> {
    sql("DELETE FROM phones WHERE id = $1").bind(id).run(tx).await
}
