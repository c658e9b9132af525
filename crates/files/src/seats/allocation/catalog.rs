//! The groups on offer, and finding them by the names that people type.

use std::collections::HashMap;

use compact_str::CompactString;

use ventanilla_rules::seats::allocation::Group;
use ventanilla_rules::seats::names::{find_group, short_group_name};
use ventanilla_rules::seats::round::Round;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::{GroupRow, split_prerequisites};

/// How many of a course's groups a problem lists.
const LISTED_GROUPS: usize = 12;

const ANY_GROUP: [&str; 9] = [
    "any",
    "any group",
    "cualquiera",
    "cualquier grupo",
    "cualquier",
    "todos",
    "indiferente",
    "sin preferencia",
    "el que haya",
];

/// Words between the groups of a list, as in `Grupo 2 o grupo 1`.
const BETWEEN_GROUPS: [&str; 9] = ["y", "o", "ó", "and", "or", "grupo", "grupos", "group", "groups"];

/// Courses and their groups, in the order in which they were given.
#[derive(Debug, Default)]
pub struct Catalog {
    pub courses: Vec<ListedCourse>,
    /// Each group's `course` is an index into `courses`.
    pub groups: Vec<Group>,
    /// What each of the groups is called, such as `2`. Kept inline, since every request looks several up.
    pub labels: Vec<CompactString>,
    by_code: HashMap<String, usize>,
    /// `None` where several courses are spelt alike.
    by_spelling: HashMap<String, Option<usize>>,
}

#[derive(Debug, Default)]
pub struct ListedCourse {
    pub code: String,
    pub name: Option<String>,
    pub prerequisites: Vec<String>,
    /// Indexes into the catalog's groups.
    pub groups: Vec<usize>,
}

impl ListedCourse {
    /// The name, or else the code.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }
}

impl Catalog {
    /// A course has the prerequisites that any of its rows gives.
    pub fn of_rows(rows: &[GroupRow<'_>]) -> Self {
        let mut catalog = Self::default();
        for row in rows {
            let course = catalog.add_course(row.course, row.name);
            let (seats, timetable) = (row.seats.unwrap_or(0), row.timetable.clone().unwrap_or_default());
            catalog.add_group(row.label, Group { course, seats, timetable });
            let known = &mut catalog.courses[course].prerequisites;
            for prerequisite in split_prerequisites(row.prerequisites) {
                known.extend((!known.iter().any(|other| other == prerequisite)).then(|| prerequisite.to_owned()));
            }
        }
        catalog
    }

    /// The courses of a round that take requests.
    pub fn of_round(round: &Round) -> Self {
        let mut catalog = Self::default();
        for known in round.courses().iter().filter(|course| round.takes_requests(course)) {
            let course = catalog.add_course(&known.code, &known.title);
            catalog.courses[course].prerequisites.clone_from(&known.description.prerequisites);
            for plan in round.plans(known) {
                catalog.add_group(
                    &plan.name,
                    Group { course, seats: plan.seats.unwrap_or(u32::MAX), timetable: plan.timetable },
                );
            }
        }
        catalog
    }

    /// The course with this code or name, or whose code stands in a text such as `Cálculo (1000004)`. Case, accents and
    /// leading zeros matter only where they tell two apart.
    pub fn find_course(&self, text: &str) -> Option<usize> {
        self.course_spelt(text).or_else(|| {
            let is_code = |code: &str| {
                self.by_spelling
                    .get(&spelling(code))
                    .copied()
                    .flatten()
                    .filter(|course| spelling(&self.courses[*course].code) == spelling(code))
            };
            codes_in(text).find_map(is_code)
        })
    }

    /// The course whose code or name is the whole text.
    pub(super) fn course_spelt(&self, text: &str) -> Option<usize> {
        self.by_code.get(text).copied().or_else(|| *self.by_spelling.get(&spelling(text))?)
    }

    /// What [`find_course`](Self::find_course) finds, or why there is none.
    pub fn course(&self, text: &str) -> Result<usize, Message> {
        self.find_course(text)
            .ok_or_else(|| Message::new("allocation-unknown-course").with("course", Problem::quote(text)))
    }

    /// The group of `course` with this label, as leniently as [`course`](Self::course).
    pub fn group(&self, course: usize, text: &str) -> Result<usize, Message> {
        let ListedCourse { code, groups, .. } = &self.courses[course];
        let labels = groups.iter().map(|group| self.labels[*group].as_str());
        let folded = || {
            let labels: Vec<String> = labels.clone().map(|label| fold(short_group_name(label))).collect();
            find_group(labels.iter().map(String::as_str), &fold(short_group_name(text)))
                .filter(|at| !labels[*at].is_empty())
        };
        find_group(labels.clone(), text).or_else(folded).map(|at| groups[at]).ok_or_else(|| {
            let mut known: Vec<&str> = labels.clone().take(LISTED_GROUPS).collect();
            known.extend((groups.len() > LISTED_GROUPS).then_some("…"));
            let cause = Message::new("allocation-unknown-group").with("course", code);
            cause.with("group", Problem::quote(text)).with("known", known.join(", "))
        })
    }

    /// The groups that a text such as `2 1` lists, best first. None means any.
    pub fn ranked_groups(&self, course: usize, text: &str) -> Result<Vec<usize>, Message> {
        let members = &self.courses[course].groups;
        if let Some(group) = members.iter().find(|group| !text.is_empty() && self.labels[**group] == text) {
            return Ok(vec![*group]);
        }
        let mut groups = Vec::new();
        for part in text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
            let listed = match self.groups_in(course, part) {
                Err(_) if Self::means_any_group(part) && groups.is_empty() => return Ok(groups),
                Err(_) if Self::means_any_group(part) => members.clone(),
                listed => listed?,
            };
            for group in listed {
                groups.extend((!groups.contains(&group)).then_some(group));
            }
        }
        if groups.is_empty() && !text.is_empty() {
            self.group(course, text).map(|group| vec![group])
        } else {
            Ok(groups)
        }
    }

    /// Whether a request's groups are left blank, or say in words that any will do.
    pub fn means_any_group(text: &str) -> bool {
        text.is_empty() || ANY_GROUP.contains(&fold(text).as_str())
    }

    /// One group a word, unless the whole is a label with spaces of its own, or a label and a remark such as its hours.
    fn groups_in(&self, course: usize, text: &str) -> Result<Vec<usize>, Message> {
        let is_filler = |word: &str| BETWEEN_GROUPS.iter().any(|filler| word.eq_ignore_ascii_case(filler));
        let words = text.split(|c: char| c.is_whitespace() || c == '/').filter(|word| !word.is_empty());
        let each = words
            .map(|word| (word, self.group(course, word)))
            .filter(|(word, group)| group.is_ok() || !is_filler(word));
        each.map(|(_, group)| group).collect::<Result<Vec<_>, _>>().or_else(|unknown| {
            let remark = [" (", " - ", ": "].iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
            self.group(course, text)
                .or_else(|_| self.group(course, &text[..remark]))
                .map(|one| vec![one])
                .or(Err(unknown))
        })
    }

    pub fn course_of(&self, group: usize) -> &ListedCourse {
        &self.courses[self.groups[group].course]
    }

    fn add_course(&mut self, code: &str, name: &str) -> usize {
        let course = *self.by_code.entry(code.to_owned()).or_insert(self.courses.len());
        if course == self.courses.len() {
            self.courses.push(ListedCourse { code: code.to_owned(), ..ListedCourse::default() });
            self.add_spelling(code, course);
        }
        if self.courses[course].name.is_none() && !name.is_empty() {
            self.courses[course].name = Some(name.to_owned());
            // A form's list of courses shows names, with or without their codes.
            for text in [name, &format!("{code} {name}"), &format!("{name} {code}")] {
                self.add_spelling(text, course);
            }
        }
        course
    }

    fn add_spelling(&mut self, text: &str, course: usize) {
        let known = self.by_spelling.entry(spelling(text)).or_insert(Some(course));
        *known = known.filter(|other| *other == course);
    }

    fn add_group(&mut self, label: &str, group: Group) {
        self.courses[group.course].groups.push(self.groups.len());
        self.groups.push(group);
        self.labels.push(label.into());
    }
}

/// What is left of a name without its case, accents, punctuation and leading zeros.
pub(super) fn spelling(text: &str) -> String {
    fold(text).trim_start_matches('0').to_owned()
}

/// What may be a code beside a course's name: the text in brackets, or a first or last word such as `1000004-B`.
pub(super) fn codes_in(text: &str) -> impl Iterator<Item = &str> {
    let bracketed = text.split(['(', '[']).skip(1).filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
    let before_dash = [" - ", " – ", ": ", " · "].into_iter().filter_map(|mark| Some(text.split_once(mark)?.0));
    let ends = [text.split_whitespace().next(), text.split_whitespace().next_back()].into_iter().flatten();
    bracketed
        .chain(before_dash)
        .chain(ends.filter(|word| word.len() >= 4 && word.contains(|c: char| c.is_ascii_digit())))
}
