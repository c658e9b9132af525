//! A group's versions: what one changed, and withdrawing one.

use std::collections::HashSet;

use ventanilla_files::grades::gradebook::{Changes, Transcript};
use ventanilla_rules::PersonId;
use ventanilla_store::grades::{self, Gradebook};
use ventanilla_store::sql::Db;
use ventanilla_store::{PlaceId, Tx};

use super::course::Course;
use crate::{AppResult, Context};

/// The versions before gradebook `number`, in the order in which it is compared with them: those that stand, newest
/// first, and then those withdrawn, oldest first, so that withdrawing a version hides no change.
pub fn earlier<'c>(course: &'c Course, group: &str, number: i64) -> Vec<&'c Gradebook> {
    let before = course.versions(group).filter(|gradebook| gradebook.number < number);
    let (standing, withdrawn): (Vec<_>, Vec<_>) = before.partition(|it| course.withdrawal(it.number).is_none());
    standing.into_iter().rev().chain(withdrawn).collect()
}

/// How `now` differs from the first of the `earlier` versions. The marks of a student who was not in that one are
/// compared with the next that has them.
pub async fn changes(tx: &mut Tx, course: &Course, earlier: &[&Gradebook], now: &Transcript) -> AppResult<Changes> {
    let students =
        |it: &Transcript| it.lines.iter().map(|line| PersonId::new(&line.student.id)).collect::<HashSet<_>>();
    let (mut changes, mut unmatched) = (Changes::default(), students(now));
    for (position, gradebook) in earlier.iter().enumerate() {
        let before = transcript(&mut *tx, course.place.id, gradebook).await?;
        let found = Changes::between(&before, now);
        if position == 0 && course.withdrawal(gradebook.number).is_none() {
            changes = found;
        } else {
            changes.marks.extend(found.marks.into_iter().filter(|it| unmatched.contains(&PersonId::new(&it.student))));
        }
        unmatched = &unmatched - &students(&before);
        if unmatched.is_empty() {
            break;
        }
    }
    Ok(changes)
}

/// Works out again what each version of the group changed.
pub(super) async fn count_changes_again(tx: &mut Tx, course: &Course, group: &str) -> AppResult<()> {
    for gradebook in Vec::from_iter(course.versions(group)) {
        let now = transcript(&mut *tx, course.place.id, gradebook).await?;
        let changes = changes(tx, course, &earlier(course, group, gradebook.number), &now).await?;
        course.set_changes(tx, gradebook.number, changes.counts()).await?;
    }
    Ok(())
}

/// How many marks the group's standing versions have changed. One that changed in several of them counts once.
pub(super) async fn marks_changed(ctx: &Context, course: &Course, group: &str) -> AppResult<usize> {
    let changing = Vec::from_iter(course.standing_versions(group).filter(|gradebook| gradebook.marks_changed > 0));
    if changing.len() <= 1 {
        return Ok(changing.iter().map(|gradebook| gradebook.marks_changed as usize).sum());
    }
    let (mut tx, mut marks) = (ctx.app.store.snapshot().await?, HashSet::new());
    for gradebook in changing {
        let now = transcript(&mut tx, course.place.id, gradebook).await?;
        let changed = changes(&mut tx, course, &earlier(course, group, gradebook.number), &now).await?.marks;
        marks.extend(changed.into_iter().map(|it| (PersonId::new(&it.student), it.item)));
    }
    Ok(marks.len())
}

pub async fn transcript<'a>(db: impl Into<Db<'a>>, place: PlaceId, gradebook: &Gradebook) -> AppResult<Transcript> {
    let mut db = db.into();
    let titles = grades::headings(db.again(), place, gradebook.number).await?;
    Ok(Transcript { titles, lines: grades::rows(db, place, gradebook.number).await? })
}
