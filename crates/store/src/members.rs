//! The roster of a round or a course: the students who may sign in to it.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sql::{Db, insert, sql};
use crate::{Result, Tx, from_row, row};

#[derive(Clone, Debug)]
pub struct Member {
    pub document: String,
    pub name: String,
    pub email: Option<String>,
    facts: String,
    /// How many times the access code has been replaced.
    pub code_issue: i64,
}

from_row!(Member { document, name, email, facts, code_issue });

impl Member {
    /// `facts` is whatever else the desk knows about the student.
    pub fn new(document: String, name: String, email: Option<String>, facts: &impl Serialize) -> Result<Self> {
        Ok(Self { document, name, email, facts: serde_json::to_string(facts)?, code_issue: 0 })
    }

    pub fn facts<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.facts)?)
    }
}

/// A document as it is compared: people type `1.020.304.050` and `b45781` for `1020304050` and `B45781`.
pub fn plain(document: &str) -> String {
    document.replace(|c: char| c.is_whitespace() || c == '.', "").to_uppercase()
}

/// Adds these members, or updates them. Access codes stay as they were.
pub async fn put(tx: &mut Tx, place: i64, members: Vec<Member>) -> Result<()> {
    let unique: BTreeMap<_, _> = members.into_iter().map(|member| (member.document.clone(), member)).collect();
    let rows = unique.into_values().map(|member| row![place, member.document, member.name, member.email, member.facts]);
    let update = "ON CONFLICT (place, document) DO UPDATE SET name = excluded.name, email = excluded.email, facts = excluded.facts";
    insert(tx, "members (place, document, name, email, facts)", update, rows.collect()).await
}

/// Makes these the whole roster. Whoever leaves it is signed out.
pub async fn replace(tx: &mut Tx, place: i64, members: Vec<Member>) -> Result<()> {
    let staying: HashSet<&str> = members.iter().map(|member| member.document.as_str()).collect();
    let mut leaving = all(&mut *tx, place).await?;
    leaving.retain(|member| !staying.contains(member.document.as_str()));
    for member in leaving {
        sql("DELETE FROM members WHERE place = $1 AND document = $2")
            .bind(place)
            .bind(&member.document)
            .run(tx)
            .await?;
        sign_out(tx, place, &member.document).await?;
    }
    put(tx, place, members).await
}

/// Voids a student's access code and sessions.
pub async fn replace_code(tx: &mut Tx, place: i64, document: &str) -> Result<()> {
    let update = sql("UPDATE members SET code_issue = code_issue + 1 WHERE place = $1 AND document = $2");
    update.bind(place).bind(document).run(tx).await?;
    sign_out(tx, place, document).await
}

pub async fn find<'a>(db: impl Into<Db<'a>>, place: i64, document: &str) -> Result<Option<Member>> {
    Ok(many(db, place, vec![document.to_owned()]).await?.pop())
}

/// The member whose document a person meant by `typed`.
pub async fn find_typed<'a>(db: impl Into<Db<'a>>, place: i64, typed: &str) -> Result<Option<Member>> {
    let spellings = vec![typed.trim().to_owned(), plain(typed), plain(typed).to_lowercase()];
    let found = many(db, place, spellings.clone()).await?;
    Ok(found.into_iter().min_by_key(|member| spellings.iter().position(|spelling| *spelling == member.document)))
}

pub async fn many<'a>(db: impl Into<Db<'a>>, place: i64, documents: Vec<String>) -> Result<Vec<Member>> {
    let select = format!("SELECT {} FROM members WHERE place = $1 AND document", Member::COLUMNS);
    sql(select).bind(place).among(documents, db).await
}

/// By name.
pub async fn all<'a>(db: impl Into<Db<'a>>, place: i64) -> Result<Vec<Member>> {
    sql(format!("SELECT {} FROM members WHERE place = $1 ORDER BY name, document", Member::COLUMNS))
        .bind(place)
        .all(db)
        .await
}

pub async fn count<'a>(db: impl Into<Db<'a>>, place: i64) -> Result<i64> {
    let (count,) = sql("SELECT count(*) FROM members WHERE place = $1").bind(place).one(db).await?;
    Ok(count)
}

async fn sign_out(tx: &mut Tx, place: i64, document: &str) -> Result<()> {
    sql("DELETE FROM passes WHERE place = $1 AND document = $2").bind(place).bind(document).run(tx).await.map(drop)
}
