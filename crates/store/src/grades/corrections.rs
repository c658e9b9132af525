//! Changes of grade. Those decided in one step share a form.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::{Decimal, PersonId};

use super::select_about;
use crate::sql::{Db, FromValue, Json, Value, insert, sql};
use crate::{Actor, Error, PlaceId, Result, Tx, from_row, row};

#[derive(Clone, Debug)]
pub struct Correction {
    pub form: i64,
    pub document: PersonId,
    pub name: String,
    pub group_name: String,
    /// Nothing if no grade had been reported.
    pub previous: Option<Decimal>,
    pub corrected: Decimal,
    /// What the audit gave at the time. An upheld appeal may set another grade.
    pub computed: Decimal,
    pub reason: String,
    pub actor: Actor,
    pub at: Moment,
    /// The version of the policy that it was made under, which gives the scale of its grades.
    pub policy: i64,
    pub voided_at: Option<Moment>,
    pub voided_by: Option<Actor>,
    pub void_reason: Option<String>,
    pub mark: Option<Json<RaisedMark>>,
}

/// A mark that an appeal changed. Its JSON is stored for good.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct RaisedMark {
    pub item: String,
    /// Nothing if it was no number.
    pub before: Option<Decimal>,
    pub after: Decimal,
    /// The item's maximum at the time.
    pub max: Decimal,
}

from_row!(Correction {
    form,
    document,
    name,
    group_name,
    previous,
    corrected,
    computed,
    reason,
    actor,
    at,
    policy,
    voided_at,
    voided_by,
    void_reason,
    mark
});

impl Correction {
    pub fn mark(&self) -> Option<&RaisedMark> {
        self.mark.as_ref().map(|Json(mark)| mark)
    }
}

impl From<Decimal> for Value {
    fn from(number: Decimal) -> Self {
        number.to_string().into()
    }
}

impl FromValue for Decimal {
    fn from_value(value: Value) -> Result<Self> {
        String::from_value(value)?.parse().map_err(|_| Error::Corrupt("a column is not a decimal".to_owned()))
    }
}

pub async fn add(tx: &mut Tx, place: PlaceId, corrections: Vec<Correction>) -> Result<()> {
    let row = |it: Correction| {
        let mut row = row![place, it.form, it.document.as_str(), &it.document, it.name, it.group_name];
        row.extend(row![it.previous, it.corrected, it.computed, it.reason, it.actor, it.at, it.policy]);
        row.extend(row![it.voided_at, it.voided_by, it.void_reason, it.mark]);
        row
    };
    let rows = corrections.into_iter().map(row).collect();
    insert(tx, &format!("corrections (place, {})", Correction::COLUMNS), "", rows).await
}

/// Says whether the line was still standing.
pub async fn void(tx: &mut Tx, place: PlaceId, line: &Correction, reason: &str, actor: Actor) -> Result<bool> {
    let update = sql("UPDATE corrections SET voided_at = $4, voided_by = $5, void_reason = $6
         WHERE place = $1 AND form = $2 AND person = $3 AND voided_at IS NULL");
    update
        .bind(place)
        .bind(line.form)
        .bind(&line.document)
        .bind(tx.now())
        .bind(actor)
        .bind(reason)
        .run(tx)
        .await
        .map(|rows| rows > 0)
}

/// One student's, or everybody's. Oldest first.
pub async fn about<'a>(db: impl Into<Db<'a>>, place: PlaceId, student: Option<&PersonId>) -> Result<Vec<Correction>> {
    select_about(Correction::COLUMNS, "corrections", "form, group_name, document", place, student).all(db).await
}
