//! What exporting and erasing a person need to know of a course.

use serde_json::{Value, json};
use ventanilla_files::grades::PolicyFile;
use ventanilla_rules::PersonId;
use ventanilla_rules::grades::AppealState;
use ventanilla_sheets::words::Message;
use ventanilla_store::Tx;
use ventanilla_store::grades::{self, CourseRecords, appeals, corrections};
use ventanilla_store::people::members;

use super::evidence;
use crate::{AppResult, Context};

/// The person's figures in every version of every gradebook, each under its column's title.
pub(crate) async fn marks(ctx: &Context, person: &PersonId) -> AppResult<Vec<Value>> {
    let course = CourseRecords::read(&ctx.app.store, ctx.place().id).await?;
    let versions = evidence::own_rows(ctx, &course, person).await?.into_iter().map(|(gradebook, row)| {
        let cells = row.titles.iter().zip(row.lines.iter().flat_map(|line| line.texts()));
        let marks: Vec<_> = cells.map(|(title, cell)| json!({"title": title.label, "value": cell})).collect();
        json!({
            "place": course.place.name,
            "group": gradebook.group_name,
            "version": gradebook.version,
            "at": gradebook.at,
            "marks": marks,
        "note": row.lines.first().map(|line| &line.note),
        })
    });
    Ok(versions.collect())
}

/// What the office loses here along with the person.
pub(crate) async fn effects(ctx: &Context, person: &PersonId) -> AppResult<Vec<Message>> {
    let (store, place) = (&ctx.app.store, ctx.place());
    let appeals = appeals::about(store, place.id, Some(person)).await?;
    let losses = [
        ("privacy-effect-marks", members::find(store, place.id, person).await?.is_some()),
        ("privacy-effect-appeal", appeals.iter().any(|appeal| appeal.state == AppealState::Open)),
        ("privacy-effect-correction", !corrections::about(store, place.id, Some(person)).await?.is_empty()),
    ];
    Ok(losses
        .into_iter()
        .filter(|(_, applies)| *applies)
        .map(|(id, _)| Message::new(id).with("place", &place.name))
        .collect())
}

/// Every version of a policy may list the students who are excused from an item.
pub(crate) async fn strike_from_policies(ctx: &Context, tx: &mut Tx, ids: &[PersonId]) -> AppResult<()> {
    let place = ctx.place().id;
    for policy in grades::policies(tx, place).await? {
        let toml = PolicyFile::without_students(&policy.toml, |id| ids.contains(id), ctx.words);
        if toml != policy.toml {
            grades::rewrite_policy(tx, place, policy.number, &toml).await?;
        }
    }
    Ok(())
}
