//! The groups on offer, and finding them by the names that people type.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use compact_str::CompactString;
use ventanilla_rules::seats::allocation::{Group, Seat, Timetable};
use ventanilla_rules::seats::names::{self, find_group, find_groups, short_group_name, with_activity};
use ventanilla_rules::seats::round::Round;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::{OfferedGroup, Prerequisites};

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

const BETWEEN_CODES: [char; 4] = ['/', ',', ';', '='];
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
    /// The name of each group's activity. It may be empty.
    activities: Vec<CompactString>,
    /// Whether any course has several. Most rounds have none, and then naming a group need not look up its course.
    has_activities: bool,
    by_code: HashMap<CompactString, usize>,
    /// `None` where several courses are spelt alike.
    by_spelling: HashMap<String, Option<usize>>,
}

#[derive(Debug, Default)]
pub struct ListedCourse {
    pub code: String,
    pub name: Option<String>,
    /// As they were written. It may be empty.
    pub prerequisites: String,
    understood: OnceLock<Result<Prerequisites, Message>>,
    /// Indexes into the catalog's groups.
    pub groups: Vec<usize>,
    /// The same, by activity.
    pub activities: Vec<Vec<usize>>,
}

impl ListedCourse {
    fn has_code(&self, typed: &str) -> bool {
        spelling(&self.code) == spelling(typed) || one_of_codes(&self.code, typed).is_some()
    }

    /// The name, or else the code.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }
}

impl Catalog {
    /// A course has the prerequisites that any of its rows gives.
    pub fn of_groups(groups: &[OfferedGroup<'_, '_>]) -> Self {
        let (mut catalog, mut given) = (Self::default(), HashSet::new());
        for group in groups {
            let course = catalog.add_course(&group.key().course, group.text(|row| row.name));
            let (seats, timetable) = (group.seats().unwrap_or(0), group.timetable().unwrap_or_default());
            catalog.add_group(course, [group.key().label, group.key().activity], seats, timetable);
            let known = &mut catalog.courses[course].prerequisites;
            let texts = group.0.iter().map(|row| row.prerequisites.text());
            for text in texts.filter(|text| given.insert((course, *text)) && !Prerequisites::says_none(text)) {
                known.extend([if known.is_empty() { "" } else { "; " }, text]);
            }
        }
        catalog
    }

    /// The courses of a round that take requests.
    pub fn of_round(round: &Round) -> Self {
        let mut catalog = Self::default();
        for known in round.courses().iter().filter(|course| round.takes_requests(course)) {
            let course = catalog.add_course(&known.code, &known.title);
            catalog.courses[course].prerequisites = known.description.prerequisites.join(", ");
            for plan in round.plans(known) {
                catalog.add_group(course, [&plan.name, &plan.activity], plan.seats.unwrap_or(u32::MAX), plan.timetable);
            }
        }
        catalog
    }

    /// What a course's prerequisites mean, or why that cannot be told.
    pub fn prerequisites(&self, course: usize) -> &Result<Prerequisites, Message> {
        let ListedCourse { prerequisites, understood, .. } = &self.courses[course];
        understood.get_or_init(|| Prerequisites::parse(prerequisites, self))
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
                    .filter(|course| self.courses[*course].has_code(code))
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

    /// The groups of `course` that a name means, as leniently as [`course`](Self::course): one in each activity that has it.
    pub fn groups_called(&self, course: usize, text: &str) -> Result<Vec<usize>, Message> {
        let activities = &self.courses[course].activities;
        let named = |group: usize| [self.labels[group].as_str(), self.activities[group].as_str()];
        let found = if activities.len() > 1 { find_groups(activities, named, text) } else { Vec::new() };
        if found.is_empty() { self.group(course, text).map(|group| vec![group]) } else { Ok(found) }
    }

    /// What tells a group from every other of its course.
    pub fn full_label(&self, group: usize) -> Cow<'_, str> {
        match self.has_activities && self.course_of(group).activities.len() > 1 {
            true => with_activity(&self.labels[group], &self.activities[group]).into(),
            false => self.labels[group].as_str().into(),
        }
    }

    /// `1M + 2`
    pub fn seat_name(&self, seat: Seat) -> Cow<'_, str> {
        let mut labels = seat.groups().map(|group| self.labels[group].as_str());
        if seat.groups().count() > 1 {
            names::seat_name(labels).into()
        } else {
            labels.next().unwrap_or_default().into()
        }
    }

    /// The groups that would do for a request that `names` some, from a student who is in `own`.
    pub(super) fn choices(&self, course: usize, names: &[usize], own: Seat) -> Vec<usize> {
        names::choices(&self.courses[course].activities, names, |group| self.groups[group].activity.into(), own)
    }

    fn group(&self, course: usize, text: &str) -> Result<usize, Message> {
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
        let mut groups =
            Vec::from_iter(members.iter().copied().filter(|group| !text.is_empty() && self.labels[*group] == text));
        if !groups.is_empty() {
            return Ok(groups);
        }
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
        if groups.is_empty() && !text.is_empty() { self.groups_called(course, text) } else { Ok(groups) }
    }

    /// Whether a request's groups are left blank, or say in words that any will do.
    pub fn means_any_group(text: &str) -> bool {
        text.is_empty() || ANY_GROUP.contains(&fold(text).as_str())
    }

    /// One group a word, unless the whole is a label with spaces of its own, or a label and a remark such as its hours.
    fn groups_in(&self, course: usize, text: &str) -> Result<Vec<usize>, Message> {
        let has_activities = self.courses[course].activities.len() > 1;
        if has_activities
            && text.contains(['+', '('])
            && let Ok(groups) = self.groups_called(course, text)
        {
            return Ok(groups);
        }
        let is_filler = |word: &str| BETWEEN_GROUPS.iter().any(|filler| word.eq_ignore_ascii_case(filler));
        let words = text.split(|c: char| c.is_whitespace() || c == '/').filter(|word| !word.is_empty());
        let mut groups = Vec::new();
        let each = words.map(|word| {
            let found = match has_activities {
                true => self.groups_called(course, word).map(|found| groups.extend(found)),
                false => self.group(course, word).map(|found| groups.push(found)),
            };
            found.or_else(|unknown| if is_filler(word) { Ok(()) } else { Err(unknown) })
        });
        each.collect::<Result<(), _>>().map(|()| groups).or_else(|unknown| {
            let remark = [" (", " - ", ": "].iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
            self.groups_called(course, text).or_else(|_| self.groups_called(course, &text[..remark])).or(Err(unknown))
        })
    }

    pub fn course_of(&self, group: usize) -> &ListedCourse {
        &self.courses[self.groups[group].course]
    }

    fn add_course(&mut self, code: &str, name: &str) -> usize {
        let course = *self.by_code.entry(code.into()).or_insert(self.courses.len());
        if course == self.courses.len() {
            self.courses.push(ListedCourse { code: code.to_owned(), ..ListedCourse::default() });
            self.add_spelling(code, course);
            cross_listed(code).iter().for_each(|code| self.add_spelling(code, course));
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

    fn add_group(&mut self, course: usize, [label, activity]: [&str; 2], seats: u32, timetable: Timetable) {
        let (ListedCourse { groups, activities, .. }, group) = (&mut self.courses[course], self.groups.len());
        let known = activities.iter().position(|groups| fold(&self.activities[groups[0]]) == fold(activity));
        let at = known.unwrap_or(activities.len());
        activities.extend(known.is_none().then(Vec::new));
        activities[at].push(group);
        self.has_activities |= at > 0;
        groups.push(group);
        self.groups.push(Group { course, activity: at as u8, seats, timetable });
        self.labels.push(label.into());
        self.activities.push(activity.into());
    }
}

/// What is left of a name without its case, accents, spaces, punctuation and leading zeros.
pub(super) fn spelling(text: &str) -> String {
    fold(text).replace(' ', "").trim_start_matches('0').to_owned()
}

/// Each code of `CSC410 / CSC610` or `CSC 410/610`. There are none in a single code, such as `MAT/101` or `2016/1`.
pub(super) fn cross_listed(text: &str) -> Vec<String> {
    let parts: Vec<&str> = text.split(BETWEEN_CODES).map(str::trim).collect();
    let is_code =
        |part: &&str| part.len() >= 3 && part.contains(|c: char| c.is_ascii_digit()) && part.split(' ').count() <= 2;
    if parts.len() < 2 || !parts.iter().all(is_code) {
        return Vec::new();
    }
    let subject = parts[0].split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let whole = |part: &str| {
        if part.starts_with(|c: char| c.is_ascii_digit()) { format!("{subject}{part}") } else { part.to_owned() }
    };
    parts.into_iter().map(whole).collect()
}

/// The code that `typed` names, if `listed` is that of a cross-listed course and it is one of them.
pub fn one_of_codes(listed: &str, typed: &str) -> Option<String> {
    let codes = if listed.contains(BETWEEN_CODES) { cross_listed(listed) } else { Vec::new() };
    codes.into_iter().find(|code| spelling(code) == spelling(typed))
}

/// What may be a code beside a course's name: the text in brackets, or a first or last word such as `1000004-B`.
fn codes_in(text: &str) -> impl Iterator<Item = &str> {
    let bracketed = text.split(['(', '[']).skip(1).filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
    let before_dash = [" - ", " – ", ": ", " · "].into_iter().filter_map(|mark| Some(text.split_once(mark)?.0));
    let ends = [text.split_whitespace().next(), text.split_whitespace().next_back()].into_iter().flatten();
    bracketed
        .chain(before_dash)
        .chain(ends.filter(|word| word.len() >= 4 && word.contains(|c: char| c.is_ascii_digit())))
}
