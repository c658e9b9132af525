//! Telling which of a course's groups a gradebook is, by its name and by its students.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_files::grades::Group;
use ventanilla_rules::PersonId;
use ventanilla_sheets::written::fold;

use super::reading::ReadGroup;
use crate::grades::course::Course;
use crate::grades::groups;
use crate::{AppResult, Context};

/// What a person said about a gradebook.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupChoice {
    pub file: String,
    /// For a file with several groups, what it calls this one.
    pub called: Option<String>,
    pub group: String,
}

impl GroupChoice {
    pub(crate) fn is_about(&self, read: &Group) -> bool {
        self.file == read.source.file && self.called.as_ref().is_none_or(|called| *called == read.name)
    }
}

pub(crate) enum Match {
    /// It is what it says, whether or not the course has that group yet.
    AsNamed,
    /// Its name says nothing, and most of its students are this group's.
    ByStudents(String),
    /// With the likeliest group, if there is one.
    Unsure(Option<String>),
}

/// The groups that the visitor oversees, and which of an upload's students they have.
pub(crate) struct Candidates<'c> {
    course: &'c Course,
    groups: Vec<&'c str>,
    of_student: HashMap<PersonId, Vec<&'c str>>,
}

impl<'c> Candidates<'c> {
    pub(crate) async fn read(ctx: &Context, course: &'c Course, read: &[ReadGroup]) -> AppResult<Self> {
        let groups = course.groups.iter().map(|group| group.name.as_str()).filter(|name| ctx.oversees(name)).collect();
        Ok(Self { course, groups, of_student: groups::of_students(&ctx.app.store, course, read).await? })
    }

    /// Each group that has some of these students, and how many.
    pub(crate) fn sharing(&self, read: &Group) -> Vec<(&'c str, usize)> {
        let mut counts = HashMap::<&str, usize>::new();
        for group in read.students.iter().filter_map(|it| self.of_student.get(&PersonId::new(&it.id))).flatten() {
            *counts.entry(group).or_default() += 1;
        }
        self.groups.iter().filter_map(|name| Some((*name, *counts.get(name)?))).collect()
    }

    pub(crate) fn judge(&self, read: &Group) -> Match {
        let sharing = self.sharing(read);
        let likeliest = sharing.iter().max_by_key(|(_, count)| *count);
        let by_students = likeliest.filter(|(_, count)| count * 2 > read.students.len()).map(|(name, _)| *name);
        let named = self.course.group(&read.name).map(|group| group.name.as_str());
        let is_waiting = |name| !self.groups.contains(&name) || self.course.current_audit(name).is_none();
        match (named, by_students) {
            (Some(named), Some(group)) if named == group => Match::AsNamed,
            (Some(named), None) if is_waiting(named) || sharing.iter().any(|(name, _)| *name == named) => {
                Match::AsNamed
            }
            (None, Some(group)) if !names_a_group(read) => Match::ByStudents(group.to_owned()),
            (None, None) if names_a_group(read) || self.groups.is_empty() => Match::AsNamed,
            _ => Match::Unsure(by_students.or_else(|| self.by_professor(read)).map(str::to_owned)),
        }
    }

    /// The one group whose professor's name is in the file's.
    fn by_professor(&self, read: &Group) -> Option<&'c str> {
        let file = fold(&read.name);
        let is_in_file = |word: &str| word.chars().count() > 3 && file.contains(&fold(word));
        let is_theirs = |name: &&str| self.course.group(name).is_some_and(|it| it.professor.split(' ').any(is_in_file));
        let mut theirs = self.groups.iter().copied().filter(is_theirs);
        theirs.next().filter(|_| theirs.next().is_none())
    }
}

/// `4`, `B` and a column's `FS-0210-3` do. `Notas Vargas` and a file called `notas2027` do not.
fn names_a_group(read: &Group) -> bool {
    let is_files_name = read.source.file.rsplit_once('.').is_some_and(|(stem, _)| stem == read.name);
    read.name.chars().count() <= 3 || (!is_files_name && read.name.contains(|c: char| c.is_ascii_digit()))
}
