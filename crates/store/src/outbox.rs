//! Mail that is waiting to be sent. It is queued in the same transaction as what it tells of.

use ventanilla_rules::ledger::Moment;

use crate::sql::{Query, insert, sql};
use crate::{Result, Store, Tx, from_row, random, row};

/// With the pauses doubling up to an hour, this is about a day of trying.
const MAX_ATTEMPTS: i64 = 32;

/// How long a server has to send a letter that it claimed, before another may.
const CLAIM_SECONDS: i64 = 120;

#[derive(Clone, Debug)]
pub struct Letter {
    /// Whose personal data this is, if a student's.
    pub document: Option<String>,
    pub recipient: String,
    pub subject: String,
    pub body: String,
}

/// A letter that this server is to send.
#[derive(Debug)]
pub struct Claimed {
    pub id: i64,
    pub recipient: String,
    pub subject: String,
    pub body: String,
    attempts: i64,
}

from_row!(Claimed { id, recipient, subject, body, attempts });

pub async fn queue(tx: &mut Tx, letters: impl IntoIterator<Item = Letter>) -> Result<()> {
    let now = tx.now();
    let row = |letter: Letter| row![random::id(), letter.document, letter.recipient, letter.subject, letter.body, now];
    let rows = letters.into_iter().map(row).collect();
    insert(tx, "outbox (id, document, recipient, subject, body, due_at)", "", rows).await
}

/// The letter that has been due longest. Two servers never get the same one.
pub async fn claim(store: &Store) -> Result<Option<Claimed>> {
    loop {
        let now = store.now();
        let due = sql("SELECT id FROM outbox WHERE due_at <= $1 ORDER BY due_at LIMIT 1").bind(now);
        let Some((id,)) = due.optional::<(i64,)>(store).await? else { return Ok(None) };

        let mut tx = store.begin().await?;
        let claim = format!(
            "UPDATE outbox SET due_at = $3, attempts = attempts + 1 WHERE id = $1 AND due_at <= $2 RETURNING {}",
            Claimed::COLUMNS
        );
        let claimed = sql(claim).bind(id).bind(now).bind(now.plus_seconds(CLAIM_SECONDS)).optional(&mut tx).await?;
        tx.commit_quietly().await?;
        if claimed.is_some() {
            return Ok(claimed);
        }
    }
}

impl Claimed {
    /// The letter was sent, or never can be.
    pub async fn finish(self, store: &Store) -> Result<()> {
        let mut tx = store.begin().await?;
        sql("DELETE FROM outbox WHERE id = $1").bind(self.id).run(&mut tx).await?;
        tx.commit_quietly().await
    }

    /// Sending failed for now. Says whether the letter will be tried again.
    pub async fn postpone(self, store: &Store) -> Result<bool> {
        if self.attempts >= MAX_ATTEMPTS {
            return self.finish(store).await.map(|()| false);
        }
        let mut tx = store.begin().await?;
        let retry_at = tx.now().plus_seconds((5 << self.attempts).min(3600));
        sql("UPDATE outbox SET due_at = $2 WHERE id = $1").bind(self.id).bind(retry_at).run(&mut tx).await?;
        tx.commit_quietly().await.map(|()| true)
    }
}

pub async fn waiting(store: &Store) -> Result<i64> {
    let (count,) = sql("SELECT count(*) FROM outbox").one(store).await?;
    Ok(count)
}

/// Statements that queue letters about items whose addresses are details of `kind`, for a write that cannot look them
/// up. Each letter takes its recipient and its document from its item's detail; one whose item has none is dropped.
pub fn to_noted_addresses(place: i64, kind: &str, letters: Vec<(i64, Letter)>, now: Moment) -> Vec<Query> {
    const LETTERS_A_STATEMENT: usize = 200;
    let statement = |letters: &[(i64, Letter)]| {
        let row =
            |index: usize| format!("(${}, ${}, ${}, ${})", 4 * index + 4, 4 * index + 5, 4 * index + 6, 4 * index + 7);
        let insert = sql(format!(
            "INSERT INTO outbox (id, document, recipient, subject, body, due_at)
             SELECT letter.column1, document, replace(body, '\"', ''), letter.column3, letter.column4, $3
             FROM (VALUES {}) AS letter JOIN details ON place = $1 AND kind = $2 AND item = letter.column2",
            (0..letters.len()).map(row).collect::<Vec<_>>().join(", ")
        ));
        letters.iter().fold(insert.bind(place).bind(kind).bind(now), |insert, (item, letter)| {
            insert.bind(random::id()).bind(*item).bind(&letter.subject).bind(&letter.body)
        })
    };
    letters.chunks(LETTERS_A_STATEMENT).map(statement).collect()
}
