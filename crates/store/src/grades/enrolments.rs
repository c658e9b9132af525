//! Who is enrolled in a course, according to the registrar.

use ventanilla_rules::PersonId;

use crate::sql::{Db, insert, sql};
use crate::{PlaceId, Result, Tx, from_row, row};

#[derive(Clone, Debug, PartialEq)]
pub struct Enrolment {
    pub document: PersonId,
    /// These two may be empty.
    pub name: String,
    pub group_name: String,
}

from_row!(Enrolment { document, name, group_name });

pub async fn replace(tx: &mut Tx, place: PlaceId, list: &[Enrolment]) -> Result<()> {
    sql("DELETE FROM enrolments WHERE place = $1").bind(place).run(tx).await?;
    let rows = list.iter().map(|it| row![place, it.document.as_str(), &it.document, &it.name, &it.group_name]);
    insert(tx, &format!("enrolments (place, {})", Enrolment::COLUMNS), "", rows.collect()).await
}

pub async fn all<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Vec<Enrolment>> {
    super::select_about(Enrolment::COLUMNS, "enrolments", "person", place, None).all(db).await
}
