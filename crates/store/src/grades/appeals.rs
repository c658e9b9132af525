//! Appeals, each with its history.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::grades::AppealState;
use ventanilla_rules::ledger::Moment;

use super::select_about;
use crate::sql::{Db, Json, insert, sql};
use crate::{Actor, PlaceId, Result, Tx, from_row, named_enum, row, stored_by_name};

stored_by_name!(AppealState);

named_enum! {
    pub enum StepKind {
        Filed = "filed",
        FiledOnPaper = "filed-on-paper",
        Replied = "replied",
        Upheld = "upheld",
        Rejected = "rejected",
    }
}

#[derive(Clone, Debug)]
pub struct Appeal {
    pub number: i64,
    pub document: PersonId,
    pub name: String,
    /// An appeal on paper may come before anybody knows the student's group.
    pub group_name: Option<String>,
    /// The audit that stood when it was filed, or else the first that held the student.
    pub audit: Option<i64>,
    /// The exam or task that it is about, if it is about one.
    pub item: Option<String>,
    pub state: AppealState,
    ruling: Option<String>,
    pub at: Moment,
}

#[derive(Clone, Debug)]
pub struct AppealStep {
    pub kind: StepKind,
    pub text: String,
    pub actor: Actor,
    pub at: Moment,
}

from_row!(Appeal { number, document, name, group_name, audit, item, state, ruling, at });
from_row!(AppealStep { kind, text, actor, at });

impl Appeal {
    pub fn new(number: i64, document: PersonId, name: String, at: Moment) -> Self {
        Self {
            number,
            document,
            name,
            group_name: None,
            audit: None,
            item: None,
            state: AppealState::Open,
            ruling: None,
            at,
        }
    }

    /// What was decided and on which grounds, as they stood then.
    pub fn ruling<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        Ok(self.ruling.as_deref().map(serde_json::from_str).transpose()?)
    }
}

pub async fn add(tx: &mut Tx, place: PlaceId, appeal: &Appeal) -> Result<()> {
    let Appeal { number, document, name, group_name, audit, item, state, ruling, at } = appeal.clone();
    let row = row![place, number, document.as_str(), &document, name, group_name, audit, item, state, ruling, at];
    insert(tx, &format!("appeals (place, {})", Appeal::COLUMNS), "", vec![row]).await
}

pub async fn add_step(
    tx: &mut Tx,
    place: PlaceId,
    appeal: &Appeal,
    kind: StepKind,
    text: &str,
    actor: Actor,
) -> Result<()> {
    let position = steps(&mut *tx, place, appeal.number).await?.len() as i64 + 1;
    let row =
        row![place, appeal.number, position, appeal.document.as_str(), &appeal.document, kind, text, actor, tx.now()];
    insert(
        tx,
        &format!("appeal_steps (place, appeal, position, document, person, {})", AppealStep::COLUMNS),
        "",
        vec![row],
    )
    .await
}

/// Gives an appeal the group that its student is in, and the audit that it started from.
pub async fn attach(tx: &mut Tx, place: PlaceId, number: i64, group: &str, audit: i64) -> Result<()> {
    let update = sql("UPDATE appeals SET group_name = $3, audit = $4 WHERE place = $1 AND number = $2");
    update.bind(place).bind(number).bind(group).bind(audit).run(tx).await.map(drop)
}

/// Makes an appeal another student's.
pub async fn reassign(tx: &mut Tx, place: PlaceId, number: i64, document: &PersonId, name: &str) -> Result<()> {
    let update = sql(
        "UPDATE appeals SET document = $3, person = $4, name = $5, group_name = NULL, audit = NULL WHERE place = $1 AND number = $2",
    );
    update.bind(place).bind(number).bind(document.as_str()).bind(document).bind(name).run(tx).await?;
    let update = sql("UPDATE second_gradings SET person = $3 WHERE place = $1 AND appeal = $2");
    update.bind(place).bind(number).bind(document).run(tx).await?;
    let update = sql("UPDATE appeal_steps SET document = $3, person = $4 WHERE place = $1 AND appeal = $2");
    update.bind(place).bind(number).bind(document.as_str()).bind(document).run(tx).await.map(drop)
}

pub async fn close(
    tx: &mut Tx,
    place: PlaceId,
    number: i64,
    state: AppealState,
    ruling: &impl Serialize,
) -> Result<()> {
    let update = sql("UPDATE appeals SET state = $3, ruling = $4 WHERE place = $1 AND number = $2");
    update.bind(place).bind(number).bind(state).bind(Json(ruling)).run(tx).await.map(drop)
}

pub async fn get<'a>(db: impl Into<Db<'a>>, place: PlaceId, number: i64) -> Result<Appeal> {
    let select = format!("SELECT {} FROM appeals WHERE place = $1 AND number = $2", Appeal::COLUMNS);
    sql(select).bind(place).bind(number).one(db).await
}

/// One student's, or everybody's. Oldest first.
pub async fn about<'a>(db: impl Into<Db<'a>>, place: PlaceId, student: Option<&PersonId>) -> Result<Vec<Appeal>> {
    select_about(Appeal::COLUMNS, "appeals", "number", place, student).all(db).await
}

/// Oldest first.
pub async fn steps<'a>(db: impl Into<Db<'a>>, place: PlaceId, appeal: i64) -> Result<Vec<AppealStep>> {
    let select =
        format!("SELECT {} FROM appeal_steps WHERE place = $1 AND appeal = $2 ORDER BY position", AppealStep::COLUMNS);
    sql(select).bind(place).bind(appeal).all(db).await
}
