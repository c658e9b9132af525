//! Secrets that let someone in: sessions, API tokens and one-time links. Only their hashes are stored.

use sha2::{Digest, Sha256};
use ventanilla_rules::PersonId;

use crate::sql::sql;
use crate::{AccountId, PlaceId, Result, Store, Tx, named_enum, random};

const HOUR: i64 = 3600;

named_enum! {
    pub enum Kind {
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

impl Kind {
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

/// Creates a pass and returns its secret, which cannot be read back later.
pub async fn issue(tx: &mut Tx, kind: Kind, holder: &Holder) -> Result<String> {
    let secret = random::secret();
    let (account, place, document) = match holder {
        Holder::Anyone => (None, None, None),
        Holder::Account(account) => (Some(*account), None, None),
        Holder::Student { place, document } => (None, Some(*place), Some(document)),
    };
    let expiry = kind.lifetime().map(|seconds| tx.now().plus_seconds(seconds));
    let insert = sql(
        "INSERT INTO passes (hash, kind, account, place, document, person, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7)",
    );
    let insert = insert.bind(hash(&secret)).bind(kind).bind(account).bind(place);
    insert.bind(document.map(PersonId::as_str)).bind(document).bind(expiry).run(tx).await?;
    Ok(secret)
}

pub async fn void_of(tx: &mut Tx, account: AccountId) -> Result<()> {
    sql("DELETE FROM passes WHERE account = $1").bind(account).run(tx).await.map(drop)
}

const VALID: &str = "hash = $1 AND kind = $2 AND (expires_at IS NULL OR expires_at > $3)";

pub async fn find(store: &Store, kind: Kind, secret: &str) -> Result<Option<Holder>> {
    let select = sql(format!("SELECT account, place, document, person FROM passes WHERE {VALID}"));
    Ok(select.bind(hash(secret)).bind(kind).bind(store.now()).optional(store).await?.map(holder))
}

/// The holders of those of `secrets` that are good, in one query.
pub async fn find_all(store: &Store, kind: Kind, secrets: &[&str]) -> Result<Vec<Holder>> {
    let select = sql(
        "SELECT account, place, document, person FROM passes WHERE kind = $1 AND (expires_at IS NULL OR expires_at > $2) AND hash",
    );
    let hashes: Vec<_> = secrets.iter().map(|secret| hash(secret)).collect();
    Ok(select.bind(kind).bind(store.now()).among(hashes, store).await?.into_iter().map(holder).collect())
}

/// Whether the account has been given a pass of this kind, and has not lost it.
pub async fn is_held(store: &Store, kind: Kind, account: AccountId) -> Result<bool> {
    let select = sql("SELECT account FROM passes WHERE account = $1 AND kind = $2 LIMIT 1");
    Ok(select.bind(account).bind(kind).optional::<(i64,)>(store).await?.is_some())
}

/// Uses the pass up. Of two who try at once, one gets `None`.
pub async fn redeem(tx: &mut Tx, kind: Kind, secret: &str) -> Result<Option<Holder>> {
    let delete = sql(format!("DELETE FROM passes WHERE {VALID} RETURNING account, place, document, person"));
    Ok(delete.bind(hash(secret)).bind(kind).bind(tx.now()).optional(tx).await?.map(holder))
}

pub async fn void_all(tx: &mut Tx, kind: Kind) -> Result<()> {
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
