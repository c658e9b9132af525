//! What only shows once the gradebooks are taken together.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

use crate::grades::pattern::key;
use crate::grades::policy::Excused;
use crate::grades::{Group, PolicyFile};

/// The students of every file so far.
pub struct DuplicateTracker<'a> {
    /// The file and the row in which each was first met, by group and then by id.
    seen: HashMap<String, HashMap<String, (Arc<str>, u64)>>,
    /// The ids that the policy excuses and no student has had yet, each with its item.
    unmet: Vec<(&'a str, &'a str)>,
}

impl<'a> DuplicateTracker<'a> {
    pub fn new(policy: &'a PolicyFile) -> Self {
        let mut unmet = Vec::new();
        for rule in &policy.items {
            if let Excused::Students(ids) = &rule.excused {
                unmet.extend(ids.iter().map(|id| (id.as_str(), rule.column.text())));
            }
        }
        Self { seen: HashMap::new(), unmet }
    }

    /// Leaves out the students whom another sheet or file has in the same group, and names them.
    pub fn refuse_duplicates(&mut self, group: &mut Group) -> Vec<Problem> {
        let seen = self.seen.entry(key(&group.name)).or_default();
        seen.reserve(group.students.len());
        let (file, mut problems) = (Arc::<str>::from(&*group.source.file), Vec::new());
        let mut kept = Vec::with_capacity(group.students.len());
        for student in &group.students {
            let earlier = seen.get(&*PersonId::key_of(&student.id));
            kept.push(earlier.is_none());
            if let Some((first, row)) = earlier {
                let cause = Message::new("grades-duplicate-elsewhere").with("student", &student.id);
                let cause = cause.with("group", &group.name).with("file", &**first).with("row", row);
                let problem = Problem::new(group.source.clone().at_line(student.row), cause);
                problems.push(problem.fix(Message::new("grades-duplicate-fix")));
            }
        }
        group.retain(&kept);
        seen.extend(group.students.iter().map(|it| (PersonId::key_of(&it.id).into_owned(), (file.clone(), it.row))));
        problems
    }

    /// Notes which of the excused students are in this group.
    pub fn meet(&mut self, group: &Group) {
        self.unmet.retain(|(id, _)| !group.students.iter().any(|student| student.answers_to(id)));
    }

    /// Names the excused students who were in none of the groups met.
    pub fn unmet(&self) -> impl Iterator<Item = Message> {
        self.unmet.iter().map(|(id, item)| Message::new("grades-excused-nobody").with("student", id).with("item", item))
    }
}
