//! Removing, renaming and merging a course's groups, and giving them professors.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;
use ventanilla_store::grades::{self, GroupRecord};
use ventanilla_store::people::accounts::Scope;
use ventanilla_store::people::grants;
use ventanilla_store::sql::Db;
use ventanilla_store::{Actor, PlaceId, Tx, WriteContext};

use super::access::teaches;
use super::course::Course;
use super::uploads::reading::ReadGroup;
use super::versions;
use crate::{AppError, AppResult, Context, check};

/// For each student in `read`, the groups whose current gradebook has them.
pub(super) async fn of_students<'a, 'c>(
    db: impl Into<Db<'a>>,
    course: &'c Course,
    read: &[ReadGroup],
) -> AppResult<HashMap<PersonId, Vec<&'c str>>> {
    let latest = course.groups.iter().filter_map(|group| course.standing_versions(&group.name).next_back());
    let current: HashMap<i64, &str> = latest.map(|it| (it.number, it.group_name.as_str())).collect();
    let mut groups = HashMap::<PersonId, Vec<&str>>::new();
    if current.is_empty() {
        return Ok(groups);
    }
    let ids: Vec<_> = read.iter().flat_map(|it| &it.group.students).map(|it| PersonId::new(&it.id)).collect();
    for (gradebook, student) in grades::gradebooks_of(db, course.place.id, &ids).await? {
        groups.entry(student).or_default().extend(current.get(&gradebook));
    }
    Ok(groups)
}

/// The students in the group's current gradebook.
pub(super) async fn students(tx: &mut Tx, course: &Course, group: &str) -> AppResult<HashSet<PersonId>> {
    let Some(latest) = course.standing_versions(group).next_back() else { return Ok(HashSet::new()) };
    let lines = super::versions::transcript(tx, course.place.id, latest).await?.lines;
    Ok(lines.iter().map(|line| PersonId::new(&line.student.id)).collect())
}

/// Only a group with no gradebook, or none that stands.
pub async fn remove(ctx: &Context, write_ctx: WriteContext, name: &str) -> AppResult<()> {
    let remove = async |tx: &mut Tx, course: &mut Course| match course.current_audit(name) {
        Some(_) => Err(AppError::conflict(Message::new("grades-group-in-use"))),
        None => Ok(course.remove_group(tx, name).await?),
    };
    Course::change(ctx, write_ctx, remove).await
}

#[derive(Deserialize, ToSchema)]
pub struct GroupRenaming {
    new_name: String,
    /// Needed if another group has that name. The two become one, whose gradebook is the later of theirs.
    #[serde(default)]
    merge: bool,
}

/// The group's gradebooks, appeals, corrections, column choices and professors go with it.
pub async fn rename(ctx: &Context, write_ctx: WriteContext, group: &str, renaming: GroupRenaming) -> AppResult<()> {
    let wrong = |fault| AppError::field("new_name", fault);
    let name = bare_group(&check::name(&renaming.new_name).map_err(wrong)?).to_owned();
    let rename = async |tx: &mut Tx, course: &mut Course| {
        let from = course.group(group).ok_or_else(AppError::not_found)?.clone();
        let to = match course.group(&name).filter(|other| other.name != from.name) {
            None => GroupRecord { name, ..from.clone() },
            Some(other) if !renaming.merge => {
                return Err(wrong(Message::new("grades-group-exists").with("group", &other.name)));
            }
            Some(other) => {
                must_lose_nobody(tx, course, [&from.name, &other.name], write_ctx.actor).await?;
                let professor = if other.professor.is_empty() { &from.professor } else { &other.professor };
                GroupRecord { name: other.name.clone(), professor: professor.clone() }
            }
        };
        let name = to.name.clone();
        course.move_group(tx, &from.name, to).await?;
        for remembered in &mut course.settings.remembered {
            remembered.group = remembered.group.take().map(|it| if it == from.name { name.clone() } else { it });
        }
        for mut held in grants::at(&mut *tx, course.place.id).await? {
            if teaches(&held.grant, course.place.id, &from.name) {
                grants::revoke(tx, held.account, &held.grant).await?;
                held.grant.scope = Scope::Group(name.clone());
                grants::put(tx, &held).await?;
            }
        }
        if renaming.merge {
            versions::count_changes_again(tx, course, &name).await?;
        }
        super::appeals::following::follow_students(ctx, tx, course).await
    };
    Course::change(ctx, write_ctx, rename).await
}

/// Merging is for one group under two names. The earlier gradebook becomes history, with any student who is only there.
async fn must_lose_nobody(tx: &mut Tx, course: &Course, mut groups: [&str; 2], actor: Actor) -> AppResult<()> {
    groups.sort_by_key(|group| course.current_audit(group).map(|audit| audit.gradebook));
    let (earlier, later) = (students(tx, course, groups[0]).await?, students(tx, course, groups[1]).await?);
    let lost = Vec::from_iter(earlier.difference(&later).map(PersonId::as_str));
    if lost.len() * 2 > earlier.len() {
        return Err(AppError::conflict(
            Message::new("grades-merge-loses").with("count", lost.len()).with("group", groups[0]),
        ));
    }
    match course.current_audit(groups[0]) {
        Some(audit) => super::left_out::note(tx, course, audit.gradebook, &lost, actor).await,
        None => Ok(()),
    }
}

/// Someone who is being invited as a professor.
pub(crate) struct NewProfessor<'a> {
    pub(crate) name: &'a str,
    pub(crate) group: &'a mut String,
    /// The inviter says that the course does not have this group yet.
    pub(crate) is_new_group: bool,
}

impl NewProfessor<'_> {
    /// Their group, as the course spells it. Once a course has groups, an unknown one is taken for a slip.
    pub(crate) fn group_in(&self, course: &Course) -> Result<String, Message> {
        match course.group(self.group) {
            Some(known) => Ok(known.name.clone()),
            None if self.is_new_group || course.groups.is_empty() => Ok(bare_group(self.group).to_owned()),
            None => {
                let known = Vec::from_iter(course.groups.iter().map(|group| group.name.as_str()));
                Err(Message::new("grades-no-such-group").with("group", &*self.group).with("groups", known.join(", ")))
            }
        }
    }
}

/// Adds their groups, and their names to groups that have none. Each one's `group` becomes the course's spelling.
pub(crate) async fn register_professors(
    tx: &mut Tx,
    place: PlaceId,
    professors: Vec<NewProfessor<'_>>,
) -> AppResult<()> {
    let mut course = Course::lock(tx, place).await?;
    let groups: Result<Vec<_>, _> = professors.iter().map(|professor| professor.group_in(&course)).collect();
    for (professor, group) in professors.into_iter().zip(groups.map_err(AppError::invalid)?) {
        let name = course
            .group(&group)
            .is_none_or(|it| it.professor.is_empty() && !course.is_closed())
            .then(|| professor.name.to_owned());
        *professor.group = course.enrol_group(tx, &group, name).await?;
    }
    Ok(())
}
