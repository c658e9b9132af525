//! Staff, API tokens and paired screens, and the roles that they can hold.

use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use super::grants::{self, Held};
use super::passes::{self, Witness};
use crate::places::Desk;
use crate::sql::{Db, sql};
use crate::{AccountId, Error, PlaceId, Result, Store, Tx, from_row, named_enum};

named_enum! {
    pub enum AccountKind {
        Staff = "staff",
        Token = "token",
        Screen = "screen",
    }
}

named_enum! {
    pub enum Role {
        /// Everything, everywhere.
        Admin = "admin",
        Officer = "officer",
        /// An officer limited to the courses of one department, named by the grant's scope.
        Department = "department",
        Coordinator = "coordinator",
        /// Limited to one group of a course, named by the grant's scope.
        Professor = "professor",
        /// A manager who may also copy a branch, and change several at once.
        Regional = "regional",
        Manager = "manager",
        Clerk = "clerk",
        /// Reads a branch's figures and records, and changes nothing.
        Observer = "observer",
        Kiosk = "kiosk",
        Display = "display",
        /// Held by signing in from a roster, never by an account.
        Student = "student",
    }
}

impl Role {
    /// The roles that staff hold at a desk's places. The first is in charge.
    pub const fn staff_of(desk: Desk) -> &'static [Self] {
        match desk {
            Desk::Seats => &[Self::Officer, Self::Department],
            Desk::Grades => &[Self::Coordinator, Self::Professor],
            Desk::Line => &[Self::Manager, Self::Observer, Self::Clerk],
        }
    }

    /// Whether whoever holds this role may do all that `other` may.
    pub fn includes(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Regional, Self::Manager)
    }

    /// The role that decides who else works at a desk's place.
    pub fn in_charge_of(desk: Desk) -> &'static [Self] {
        &Self::staff_of(desk)[..1]
    }

    /// The desk at whose places an account can hold this role.
    pub const fn desk(self) -> Option<Desk> {
        match self {
            Self::Admin | Self::Student => None,
            Self::Officer | Self::Department => Some(Desk::Seats),
            Self::Coordinator | Self::Professor => Some(Desk::Grades),
            Self::Regional | Self::Manager | Self::Observer | Self::Clerk | Self::Kiosk | Self::Display => {
                Some(Desk::Line)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Account {
    pub id: AccountId,
    pub kind: AccountKind,
    pub name: String,
    /// Lower case. Only staff have one.
    pub email: Option<String>,
    /// An Argon2 hash. Staff have none until they accept their invitation.
    pub password: Option<String>,
    /// Who saw the link through which the password was chosen, and so may be the one who chose it.
    pub witness: Witness,
    /// The identity provider's id for its owner, once they have signed in through it.
    pub identity: Option<String>,
    pub created_at: Moment,
    pub disabled_at: Option<Moment>,
}

from_row!(Account { id, kind, name, email, password, witness, identity, created_at, disabled_at });

impl Account {
    /// Whether this is a member of staff who was invited, and has never signed in.
    pub fn is_new(&self) -> bool {
        self.kind == AccountKind::Staff
            && self.disabled_at.is_none()
            && self.password.is_none()
            && self.identity.is_none()
    }
}

/// A role, and where it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub role: Role,
    /// `None` for an administrator.
    pub place: Option<PlaceId>,
    pub scope: Scope,
}

/// How much of its place a grant covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Whole,
    /// A professor's group.
    Group(String),
    /// An officer's department.
    Department(String),
    /// A student's own affairs.
    Student(PersonId),
}

impl Scope {
    /// The scope that `text` names for this role: the reverse of [`text`](Self::text).
    pub fn of(role: Role, text: &str) -> Self {
        match role {
            Role::Professor => Self::Group(text.to_owned()),
            Role::Department => Self::Department(text.to_owned()),
            Role::Student => Self::Student(PersonId::new(text)),
            _ => Self::Whole,
        }
    }

    /// As it is stored and shown. It is empty for a whole place.
    pub fn text(&self) -> &str {
        match self {
            Self::Whole => "",
            Self::Group(name) | Self::Department(name) => name,
            Self::Student(person) => person.as_str(),
        }
    }
}

impl Grant {
    pub const ADMIN: Self = Self { role: Role::Admin, place: None, scope: Scope::Whole };

    pub fn at(place: PlaceId, role: Role) -> Self {
        Self { role, place: Some(place), scope: Scope::Whole }
    }
}

/// Fails with [`Error::Taken`] if another account has that email.
pub async fn create(
    tx: &mut Tx,
    kind: AccountKind,
    name: &str,
    email: Option<&str>,
    first: &Grant,
) -> Result<AccountId> {
    let id = insert(tx, kind, name, email).await?;
    grants::give(tx, id, first).await?;
    Ok(id)
}

async fn insert(tx: &mut Tx, kind: AccountKind, name: &str, email: Option<&str>) -> Result<AccountId> {
    let id = AccountId::random();
    let insert = sql("INSERT INTO accounts (id, kind, name, email, created_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT DO NOTHING");
    if insert.bind(id).bind(kind).bind(name).bind(email).bind(tx.now()).run(tx).await? == 0 {
        return Err(Error::Taken);
    }
    Ok(id)
}

/// The member of staff with this email, [locked](lock), whose account is created or enabled as needed.
pub async fn enrol(tx: &mut Tx, name: &str, email: &str) -> Result<Account> {
    let id = match by_email(&mut *tx, email).await? {
        None => insert(tx, AccountKind::Staff, name, Some(email)).await?,
        Some(account) => account.id,
    };
    sql(format!("UPDATE accounts SET disabled_at = NULL WHERE id = $1 RETURNING {}", Account::COLUMNS))
        .bind(id)
        .one(tx)
        .await
}

/// The account as it is now. Other changes to its password or its roles wait until the transaction ends.
pub async fn lock(tx: &mut Tx, id: AccountId) -> Result<Account> {
    sql(format!("UPDATE accounts SET name = name WHERE id = $1 RETURNING {}", Account::COLUMNS)).bind(id).one(tx).await
}

pub async fn get<'a>(db: impl Into<Db<'a>>, id: AccountId) -> Result<Account> {
    sql(format!("SELECT {} FROM accounts WHERE id = $1", Account::COLUMNS)).bind(id).one(db).await
}

pub async fn by_email<'a>(db: impl Into<Db<'a>>, email: &str) -> Result<Option<Account>> {
    sql(format!("SELECT {} FROM accounts WHERE email = $1", Account::COLUMNS)).bind(email).optional(db).await
}

pub async fn by_identity(tx: &mut Tx, identity: &str) -> Result<Option<Account>> {
    sql(format!("SELECT {} FROM accounts WHERE identity = $1", Account::COLUMNS)).bind(identity).optional(tx).await
}

/// Ties the account to an identity, unless it has one or is disabled, and says whether it did.
pub async fn bind_identity(tx: &mut Tx, account: AccountId, identity: &str) -> Result<bool> {
    let update = sql("UPDATE accounts SET identity = $2 WHERE id = $1 AND identity IS NULL AND disabled_at IS NULL");
    Ok(update.bind(account).bind(identity).run(tx).await? == 1)
}

/// Every account with its grants, by name.
pub async fn all(store: &Store) -> Result<Vec<(Account, Vec<Held>)>> {
    let mut grants = HashMap::<AccountId, Vec<Held>>::new();
    for held in grants::all(store).await? {
        grants.entry(held.account).or_default().push(held);
    }
    let select = format!("SELECT {} FROM accounts ORDER BY name, created_at", Account::COLUMNS);
    let accounts: Vec<Account> = sql(select).all(store).await?;
    let with_grants = |account: Account| {
        let held = grants.remove(&account.id).unwrap_or_default();
        (account, held)
    };
    Ok(accounts.into_iter().map(with_grants).collect())
}

/// The name of every account, to show who did what.
pub async fn names(store: &Store) -> Result<HashMap<AccountId, String>> {
    Ok(sql("SELECT id, name FROM accounts").all(store).await?.into_iter().collect())
}

/// Replaces or removes the password, and voids the account's sessions and all its links but the invitations.
pub async fn set_password(tx: &mut Tx, account: AccountId, hash: Option<&str>, witness: Witness) -> Result<()> {
    let update = sql("UPDATE accounts SET password = $2, witness = $3 WHERE id = $1");
    update.bind(account).bind(hash).bind(witness).run(tx).await?;
    passes::void_all_but_invitations(tx, account).await
}

/// Fails with [`Error::Taken`] if another account has that email.
pub async fn set_details(tx: &mut Tx, account: AccountId, name: &str, email: &str) -> Result<()> {
    if by_email(&mut *tx, email).await?.is_some_and(|other| other.id != account) {
        return Err(Error::Taken);
    }
    let update = sql("UPDATE accounts SET name = $2, email = $3 WHERE id = $1");
    update.bind(account).bind(name).bind(email).run(tx).await.map(drop)
}

/// Takes away the account's password, identity, sessions and links, and voids the links that it was shown.
pub async fn shut_out(tx: &mut Tx, account: AccountId) -> Result<()> {
    sql("UPDATE accounts SET password = NULL, witness = NULL, identity = NULL WHERE id = $1")
        .bind(account)
        .run(tx)
        .await?;
    sql("DELETE FROM passes WHERE witness = $1").bind(account).run(tx).await?;
    passes::void_of(tx, account).await
}

/// Shuts the account out, and takes away its roles. Its name stays, for the history.
pub async fn disable(tx: &mut Tx, account: AccountId) -> Result<()> {
    sql("UPDATE accounts SET disabled_at = $2 WHERE id = $1").bind(account).bind(tx.now()).run(tx).await?;
    sql("DELETE FROM grants WHERE account = $1").bind(account).run(tx).await?;
    shut_out(tx, account).await
}

/// Whether some person, not a token, is an administrator.
pub async fn has_administrator<'a>(db: impl Into<Db<'a>>) -> Result<bool> {
    let select = sql("SELECT id FROM accounts JOIN grants ON account = id WHERE kind = $1 AND role = $2 LIMIT 1");
    Ok(select.bind(AccountKind::Staff).bind(Role::Admin).optional::<(i64,)>(db).await?.is_some())
}
