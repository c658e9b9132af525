//! Secrets that let someone in: sessions, API tokens and one-time links. Only their hashes are stored.

use sha2::{Digest, Sha256};
use ventanilla_rules::PersonId;

use crate::sql::{FromValue, Value, sql};
use crate::{AccountId, PlaceId, Result, Store, Tx, named_enum, random};

const HOUR: i64 = 3600;

named_enum! {
    pub enum PassKind {
        /// A member of staff's cookie.
        Session = "session",
        /// A student's cookie.
        Student = "student",
        /// A kiosk's or a display's cookie.
        Screen = "screen",
        /// An API token.
        Bearer = "bearer",
        /// The link that creates the first administrator.
        Setup = "setup",
        /// The link with which staff choose a password.
        Invitation = "invitation",
        /// The link mailed to staff who forgot their password.
PasswordReset = "password-reset",
/// The link that `password reset` prints. It works while passwords are turned off.
Recovery = "recovery",
/// The link that pairs a screen.
        Pairing = "pairing",
        /// The link mailed to a student.
        StudentLink = "student-link",
    }
}

impl PassKind {
    /// In seconds; `None` lasts until it is revoked.
    const fn lifetime(self) -> Option<i64> {
        match self {
            Self::Screen | Self::Bearer => None,
            Self::StudentLink | Self::PasswordReset => Some(HOUR),
            Self::Session | Self::Student => Some(12 * HOUR),
            Self::Setup => Some(24 * HOUR),
            Self::Invitation | Self::Recovery | Self::Pairing => Some(7 * 24 * HOUR),
        }
    }
}

/// Whom a pass lets in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holder {
    /// Whoever has the setup link.
    Anyone,
    Account(AccountId),
    Student {
        place: PlaceId,
        document: PersonId,
    },
}

/// Who was shown a link that is meant for somebody else, and so could use it themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    /// It was mailed to its owner, or printed for the operator.
    Nobody,
    /// It was handed out before this was recorded.
    Unknown,
    Account(AccountId),
}

impl From<Witness> for Value {
    fn from(witness: Witness) -> Self {
        match witness {
            Witness::Nobody => Self::Null,
            Witness::Unknown => Self::Int(0),
            Witness::Account(id) => id.into(),
        }
    }
}

impl FromValue for Witness {
    fn from_value(value: Value) -> Result<Self> {
        Ok(match Option::<i64>::from_value(value)? {
            None => Self::Nobody,
            Some(0) => Self::Unknown,
            Some(id) => Self::Account(AccountId(id)),
        })
    }
}

/// Creates a pass and returns its secret, which cannot be read back later.
pub async fn issue(tx: &mut Tx, kind: PassKind, holder: &Holder) -> Result<String> {
    issue_before(tx, kind, holder, Witness::Nobody).await
}

/// The same for a link that `witness` will be shown.
pub async fn issue_before(tx: &mut Tx, kind: PassKind, holder: &Holder, witness: Witness) -> Result<String> {
    let secret = random::secret();
    let (account, place, document) = match holder {
        Holder::Anyone => (None, None, None),
        Holder::Account(account) => (Some(*account), None, None),
        Holder::Student { place, document } => (None, Some(*place), Some(document)),
    };
    let expiry = kind.lifetime().map(|seconds| tx.now().plus_seconds(seconds));
    let insert = sql("INSERT INTO passes (hash, kind, account, place, document, person, expires_at, witness)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)");
    let insert = insert.bind(hash(&secret)).bind(kind).bind(account).bind(place);
    insert.bind(document.map(PersonId::as_str)).bind(document).bind(expiry).bind(witness).run(tx).await?;
    Ok(secret)
}

pub async fn void_of(tx: &mut Tx, account: AccountId) -> Result<()> {
    sql("DELETE FROM passes WHERE account = $1").bind(account).run(tx).await.map(drop)
}

/// Leaves the account's sessions.
pub async fn void_links(tx: &mut Tx, account: AccountId) -> Result<()> {
    let delete = sql("DELETE FROM passes WHERE account = $1 AND kind IN ($2, $3)").bind(account);
    delete.bind(PassKind::Invitation).bind(PassKind::PasswordReset).run(tx).await.map(drop)
}

pub(crate) async fn void_all_but_invitations(tx: &mut Tx, account: AccountId) -> Result<()> {
    sql("DELETE FROM passes WHERE account = $1 AND kind <> $2")
        .bind(account)
        .bind(PassKind::Invitation)
        .run(tx)
        .await
        .map(drop)
}

/// Who has seen the account's unused invitations.
pub async fn invitation_witnesses(tx: &mut Tx, account: AccountId) -> Result<Vec<Witness>> {
    let select = sql("SELECT DISTINCT witness FROM passes WHERE account = $1 AND kind = $2 AND expires_at > $3");
    let rows = select.bind(account).bind(PassKind::Invitation).bind(tx.now()).all(tx).await?;
    Ok(rows.into_iter().map(|(witness,)| witness).collect())
}

pub async fn void_invitations(tx: &mut Tx, account: AccountId, witness: Witness) -> Result<()> {
    let delete = sql("DELETE FROM passes WHERE account = $1 AND kind = $2
        AND coalesce(witness, -1) = coalesce(CAST($3 AS BIGINT), -1)");
    delete.bind(account).bind(PassKind::Invitation).bind(witness).run(tx).await.map(drop)
}

/// The account that a link is for, and who has seen it.
pub async fn find_link(tx: &mut Tx, kind: PassKind, secret: &str) -> Result<Option<(AccountId, Witness)>> {
    sql(format!("SELECT account, witness FROM passes WHERE {VALID}"))
        .bind(hash(secret))
        .bind(kind)
        .bind(tx.now())
        .optional(tx)
        .await
}

const VALID: &str = "hash = $1 AND kind = $2 AND (expires_at IS NULL OR expires_at > $3)";

pub async fn find(store: &Store, kind: PassKind, secret: &str) -> Result<Option<Holder>> {
    let select = sql(format!("SELECT account, place, document, person FROM passes WHERE {VALID}"));
    Ok(select.bind(hash(secret)).bind(kind).bind(store.now()).optional(store).await?.map(holder))
}

/// The holders of those of `secrets` that are good, in one query.
pub async fn find_all(store: &Store, kind: PassKind, secrets: &[&str]) -> Result<Vec<Holder>> {
    let select = sql(
        "SELECT account, place, document, person FROM passes WHERE kind = $1 AND (expires_at IS NULL OR expires_at > $2) AND hash",
    );
    let hashes: Vec<_> = secrets.iter().map(|secret| hash(secret)).collect();
    Ok(select.bind(kind).bind(store.now()).among(hashes, store).await?.into_iter().map(holder).collect())
}

/// Whether the account has been given a pass of this kind, and has not lost it.
pub async fn is_held(store: &Store, kind: PassKind, account: AccountId) -> Result<bool> {
    let select = sql("SELECT account FROM passes WHERE account = $1 AND kind = $2 LIMIT 1");
    Ok(select.bind(account).bind(kind).optional::<(i64,)>(store).await?.is_some())
}

/// Uses the pass up. Of two who try at once, one gets `None`.
pub async fn redeem(tx: &mut Tx, kind: PassKind, secret: &str) -> Result<Option<Holder>> {
    let delete = sql(format!("DELETE FROM passes WHERE {VALID} RETURNING account, place, document, person"));
    Ok(delete.bind(hash(secret)).bind(kind).bind(tx.now()).optional(tx).await?.map(holder))
}

pub async fn void_all(tx: &mut Tx, kind: PassKind) -> Result<()> {
    sql("DELETE FROM passes WHERE kind = $1").bind(kind).run(tx).await.map(drop)
}

fn holder(row: (Option<AccountId>, Option<PlaceId>, Option<String>, Option<String>)) -> Holder {
    match row {
        (Some(account), ..) => Holder::Account(account),
        (None, Some(place), Some(typed), Some(key)) => {
            Holder::Student { place, document: PersonId::stored(typed, key) }
        }
        _ => Holder::Anyone,
    }
}

/// A fast hash is enough: the secret is 192 random bits, not a password.
fn hash(secret: &str) -> [u8; 32] {
    Sha256::digest(secret).into()
}
