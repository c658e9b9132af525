//! What only shows once the gradebooks are taken together.

use std::collections::HashMap;

use crate::grades::pattern::key;
use crate::grades::policy::Excused;
use crate::grades::{Group, PolicyFile};
use crate::words::Message;
use crate::{Place, Problem};

/// The students of every file so far.
pub struct Census<'a> {
    /// Where each was first met, by group and id.
    seen: HashMap<(String, String), Place>,
    /// The ids that the policy excuses and no student has had yet, each with its item.
    unmet: Vec<(&'a str, &'a str)>,
}

impl<'a> Census<'a> {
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
        let (name, mut problems) = (key(&group.name), Vec::new());
        let rows = std::mem::take(&mut group.students).into_iter().zip(std::mem::take(&mut group.records));
        for (student, record) in rows {
            let (identity, place) = ((name.clone(), student.id.to_lowercase()), group.source.clone());
            if let Some(first) = self.seen.get(&identity) {
                let cause = Message::new("grades-duplicate-elsewhere").with("student", &student.id);
                let cause = cause.with("group", &group.name).with("file", &first.file);
                let problem = Problem::new(place.at_line(student.row), cause.with("row", first.line.unwrap_or(1)));
                problems.push(problem.fix(Message::new("grades-duplicate-fix")));
                group.left_out += 1;
            } else {
                self.seen.insert(identity, place.at_line(student.row));
                group.students.push(student);
                group.records.push(record);
            }
        }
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
