//! The roster of a round or a course: the students who may sign in to it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;

use crate::places::DELETED;
use crate::sql::{Db, Value, insert, sql};
use crate::{PlaceId, Result, Tx, details, from_row, random, row};

#[derive(Clone, Debug)]
pub struct Member {
    pub document: PersonId,
    pub name: String,
    pub email: Option<String>,
    facts: String,
    /// How many times the access code has been replaced.
    pub code_issue: i64,
}

from_row!(Member { document, name, email, facts, code_issue });

impl Member {
    /// `facts` is whatever else the desk knows about the student.
    pub fn new(document: PersonId, name: String, email: Option<String>, facts: &impl Serialize) -> Result<Self> {
        Ok(Self { document, name, email, facts: serde_json::to_string(facts)?, code_issue: 0 })
    }

    /// Whether `update` takes away the address on file, which may have been somebody else's.
    pub fn loses_address_to(&self, update: &Self) -> bool {
        self.email.is_some() && self.email != update.email
    }

    pub fn facts<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.facts)?)
    }
}

/// Adds these members, or updates them. An id keeps its first spelling, since the access code is made from it. Whoever
/// got in through an address that is replaced is signed out.
pub async fn put(tx: &mut Tx, place: PlaceId, members: Vec<Member>) -> Result<()> {
    let unique: BTreeMap<_, _> = members.into_iter().map(|member| (member.document.clone(), member)).collect();
    for known in many(&mut *tx, place, &Vec::from_iter(unique.keys().cloned())).await? {
        if unique.get(&known.document).is_some_and(|member| known.loses_address_to(member)) {
            sign_out(tx, place, &known.document).await?;
        }
    }
    let rows = unique
        .into_values()
        .map(|member| row![place, member.document.as_str(), &member.document, member.name, member.email, member.facts]);
    let update = "ON CONFLICT (place, person) DO UPDATE SET name = excluded.name, email = excluded.email, facts = excluded.facts,
        identity = CASE WHEN coalesce(members.email, '') = coalesce(excluded.email, '') THEN members.identity END";
    insert(tx, "members (place, document, person, name, email, facts)", update, rows.collect()).await?;
    let recall = "UPDATE members SET code_issue = (SELECT max(CAST(body AS BIGINT)) FROM details
        WHERE details.place = $1 AND kind = $2 AND details.person = members.person)
        WHERE place = $1 AND code_issue = 0 AND person IN (SELECT person FROM details WHERE place = $1 AND kind = $2)";
    sql(recall).bind(place).bind(CODES_REPLACED).run(tx).await.map(drop)
}

/// The kind of detail that keeps a replaced code void if its owner leaves the roster and comes back.
const CODES_REPLACED: &str = "replaced-codes";

async fn keep_codes_void(tx: &mut Tx, place: PlaceId, leaving: Vec<Member>) -> Result<()> {
    for member in leaving.iter().filter(|member| member.code_issue > 0) {
        details::put(tx, place, (CODES_REPLACED, random::id()), Some(&member.document), &member.code_issue).await?;
    }
    Ok(())
}

/// Takes these members off the roster, and signs them out.
pub async fn remove(tx: &mut Tx, place: PlaceId, documents: &[PersonId]) -> Result<()> {
    let leaving = many(&mut *tx, place, documents).await?;
    keep_codes_void(tx, place, leaving).await?;
    for document in documents {
        sql("DELETE FROM members WHERE place = $1 AND person = $2").bind(place).bind(document).run(tx).await?;
        sign_out(tx, place, document).await?;
    }
    Ok(())
}

/// The same for all of them.
pub async fn remove_all(tx: &mut Tx, place: PlaceId) -> Result<()> {
    let leaving = all(&mut *tx, place).await?;
    keep_codes_void(tx, place, leaving).await?;
    sql("DELETE FROM members WHERE place = $1").bind(place).run(tx).await?;
    sql("DELETE FROM passes WHERE place = $1 AND person IS NOT NULL").bind(place).run(tx).await.map(drop)
}

/// Voids a student's access code and sessions, and unties them from any identity.
pub async fn replace_code(tx: &mut Tx, place: PlaceId, document: &PersonId) -> Result<()> {
    let update =
        sql("UPDATE members SET code_issue = code_issue + 1, identity = NULL WHERE place = $1 AND person = $2");
    update.bind(place).bind(document).run(tx).await?;
    sign_out(tx, place, document).await
}

pub async fn find<'a>(db: impl Into<Db<'a>>, place: PlaceId, document: &PersonId) -> Result<Option<Member>> {
    Ok(many(db, place, std::slice::from_ref(document)).await?.pop())
}

/// The member whom `typed` names, if any. One who was kept apart answers only to their own spelling.
pub async fn find_typed<'a>(db: impl Into<Db<'a>>, place: PlaceId, typed: &str) -> Result<Option<Member>> {
    let found = many(db, place, &[PersonId::kept_apart(typed), PersonId::new(typed)]).await?;
    Ok(found.into_iter().max_by_key(|member| member.document.is_kept_apart()))
}

pub async fn many<'a>(db: impl Into<Db<'a>>, place: PlaceId, documents: &[PersonId]) -> Result<Vec<Member>> {
    let select = format!("SELECT {} FROM members WHERE place = $1 AND person", Member::COLUMNS);
    sql(select).bind(place).among(documents.iter().map(Value::from).collect::<Vec<_>>(), db).await
}

/// A member whom someone who signs in through the identity provider might be.
#[derive(Clone)]
pub struct Candidate {
    pub place: PlaceId,
    pub document: PersonId,
    pub identity: Option<String>,
}

from_row!(Candidate { place, document, identity });

/// The members, of any place, who have this identity, this email or this id. Those of the newest places come first.
pub async fn candidates(
    tx: &mut Tx,
    identity: &str,
    email: Option<&str>,
    id: Option<&PersonId>,
) -> Result<Vec<Candidate>> {
    let select = format!(
        "SELECT {} FROM members JOIN places ON id = place AND desk <> $5
         WHERE identity = $1 OR email = $2 OR person = $3 OR person = $4 ORDER BY created_at DESC, place",
        Candidate::COLUMNS
    );
    let kept_apart = id.map(|id| PersonId::kept_apart(id.as_str()));
    sql(select).bind(identity).bind(email).bind(id).bind(kept_apart.as_ref()).bind(DELETED).all(tx).await
}

/// Ties the member to an identity, unless they have one, and says whether it did.
pub async fn bind_identity(tx: &mut Tx, member: &Candidate, identity: &str) -> Result<bool> {
    let update = sql("UPDATE members SET identity = $3 WHERE place = $1 AND person = $2 AND identity IS NULL");
    Ok(update.bind(member.place).bind(&member.document).bind(identity).run(tx).await? == 1)
}

/// By name.
pub async fn all<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Vec<Member>> {
    sql(format!("SELECT {} FROM members WHERE place = $1 ORDER BY name, document", Member::COLUMNS))
        .bind(place)
        .all(db)
        .await
}

pub async fn count<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<i64> {
    let (count,) = sql("SELECT count(*) FROM members WHERE place = $1").bind(place).one(db).await?;
    Ok(count)
}

async fn sign_out(tx: &mut Tx, place: PlaceId, document: &PersonId) -> Result<()> {
    sql("DELETE FROM passes WHERE place = $1 AND person = $2").bind(place).bind(document).run(tx).await.map(drop)
}
