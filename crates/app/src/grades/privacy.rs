//! What exporting and erasing a person need to know of courses.

use std::collections::HashSet;

use serde_json::{Value, json};
use ventanilla_files::grades::Student;
use ventanilla_rules::PersonId;
use ventanilla_store::grades::{CourseRecords, erased};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{Tx, members};

use super::evidence;
use crate::{AppResult, Context};

/// Leaves a pseudonym in each of the person's courses. Call it before their rows are erased.
pub(crate) async fn note_erasure(ctx: &Context, tx: &mut Tx, person: &PersonId) -> AppResult<()> {
    for place in places::all(&mut *tx).await? {
        if place.desk == Desk::Grades && members::find_typed(&mut *tx, place.id, person.as_str()).await?.is_some() {
            erased::add(tx, place.id, ctx.app.signer.pseudonym(place.id, person)).await?;
        }
    }
    Ok(())
}

/// Those of these students who were erased from this course, and have not been let back in.
pub(super) async fn erased_among(ctx: &Context, students: &[Student]) -> AppResult<HashSet<PersonId>> {
    let (store, place) = (&ctx.app.store, ctx.place().id);
    let pseudonyms = erased::all(store, place).await?;
    if pseudonyms.is_empty() {
        return Ok(HashSet::new());
    }
    let mut found: Vec<_> = students.iter().map(|student| PersonId::new(&student.id)).collect();
    found.retain(|person| pseudonyms.contains(&ctx.app.signer.pseudonym(place, person)));
    let back = members::many(store, place, &found).await?;
    Ok(found.into_iter().filter(|person| back.iter().all(|member| member.document != *person)).collect())
}

/// The person's figures in every version of every gradebook, each under its column's title.
pub(crate) async fn marks(ctx: &Context, person: &PersonId) -> AppResult<Vec<Value>> {
    let (store, mut versions) = (&ctx.app.store, Vec::new());
    for place in places::all(store).await? {
        let member = members::find_typed(store, place.id, person.as_str()).await?;
        let Some(member) = member.filter(|_| place.desk == Desk::Grades) else { continue };
        let course = CourseRecords::read(store, place.id).await?;
        for (gradebook, row) in evidence::own_rows(ctx, &course, &member.document).await? {
            let cells = row.titles.iter().zip(row.lines.iter().flat_map(|line| &line.cells));
            let marks: Vec<_> = cells.map(|(title, cell)| json!({"title": title.label, "value": cell})).collect();
            versions.push(json!({
                "place": place.name,
                "group": gradebook.group_name,
                "version": gradebook.version,
                "at": gradebook.at,
                "marks": marks,
            }));
        }
    }
    Ok(versions)
}
