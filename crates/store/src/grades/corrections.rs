//! Changes of grade. Those decided in one step share a form.

use ventanilla_rules::Decimal;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::sql::{Db, FromValue, Value, insert, sql};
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
}

from_row!(Correction { form, document, name, group_name, previous, corrected, computed, reason, actor, at });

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
    let row = |correction| {
        let Correction { form, document, name, group_name, previous, corrected, computed, reason, actor, at } =
            correction;
        row![
            place,
            form,
            document.as_str(),
            &document,
            name,
            group_name,
            previous,
            corrected,
            computed,
            reason,
            actor,
            at
        ]
    };
    let rows = corrections.into_iter().map(row).collect();
    insert(tx, &format!("corrections (place, {})", Correction::COLUMNS), "", rows).await
}

/// Oldest first.
pub async fn all<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Vec<Correction>> {
    let select =
        format!("SELECT {} FROM corrections WHERE place = $1 ORDER BY form, group_name, document", Correction::COLUMNS);
    sql(select).bind(place).all(db).await
}
