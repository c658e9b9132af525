//! A policy as a file has it: the rules, and which columns they apply to.

mod choice;
mod read;
mod section;
mod starter;
mod write;

use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Course, Item, Policy};

pub use self::choice::{Choice, Preset};
pub use super::pattern::Pattern;
use super::pattern::nearest;
use crate::words::{Lang, Message};
use crate::{Place, Problem};

/// A policy file is refused past this size.
pub const MAX_POLICY_BYTES: usize = 256 * 1024;

/// The most categories in a policy.
pub const MAX_CATEGORIES: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct PolicyFile {
    pub policy: Policy,
    /// One for each of the policy's categories.
    pub sources: Vec<Source>,
    pub items: Vec<ItemRule>,
    pub id: Option<Pattern>,
    pub name: Option<Pattern>,
    pub group: Option<Pattern>,
    pub ignore: Vec<Pattern>,
    pub reported: Option<Pattern>,
    /// The top of the reported column, if it is not the top grade.
    pub reported_out_of: Option<Decimal>,
}

/// Where a category's marks are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub columns: Vec<Pattern>,
    /// The maximum of each item for which the gradebook gives none.
    pub max: Option<Decimal>,
}

/// What is special about some items.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemRule {
    pub column: Pattern,
    pub max: Option<Decimal>,
    pub weight: Option<Decimal>,
    pub never_drop: bool,
    pub extra_credit: bool,
    /// Whether bonus points may take a mark past the maximum.
    pub above_max: bool,
    pub excused: Excused,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Excused {
    Everybody,
    /// By id or email; usually nobody.
    Students(Vec<String>),
}

/// The headers of the default course's labs, quizzes and exams.
const USUAL_COLUMNS: [&[&str]; 3] = [
    &["Lab #*", "Labs #", "Laboratorio #*", "Laboratorios #", "Laboratory #*", "L #"],
    &["Quiz #*", "Quizzes #", "Quices #", "Cuestionario #*", "Prueba corta #", "Examen corto #", "Q #"],
    &["Exam*", "*Parcial*", "Midterm*", "Final exam", "Ex #", "E #"],
];

/// How many labs, quizzes and exams the default course has.
pub(super) const USUAL_COUNTS: [usize; 3] = [10, 10, 3];

impl PolicyFile {
    pub fn new(policy: Policy, sources: Vec<Source>) -> Self {
        let (items, ignore) = (Vec::new(), Vec::new());
        Self {
            policy,
            sources,
            items,
            id: None,
            name: None,
            group: None,
            ignore,
            reported: None,
            reported_out_of: None,
        }
    }

    /// The default course. Its names are not in the catalogue, because loading that would slow down the text format.
    pub fn usual(lang: Lang) -> Self {
        let mut policy = Policy::default();
        if lang == Lang::Es {
            for (category, name) in policy.categories.iter_mut().zip(["Laboratorios", "Quices", "Exámenes"]) {
                category.name = name.to_owned();
            }
        }
        let source =
            |columns: &[&str]| Source { columns: columns.iter().map(|it| Pattern::new(it)).collect(), max: None };
        Self::new(policy, USUAL_COLUMNS.map(source).to_vec())
    }

    /// Whether it looks for the default course's columns, whatever it does with them.
    pub(super) fn has_usual_columns(&self) -> bool {
        let is_usual =
            |(source, usual): (&Source, &[&str])| source.columns.iter().map(Pattern::text).eq(usual.iter().copied());
        self.sources.len() == USUAL_COLUMNS.len() && self.sources.iter().zip(USUAL_COLUMNS).all(is_usual)
    }

    pub fn preset(&self) -> Option<Preset> {
        Preset::NAMES.iter().map(|(_, preset)| *preset).find(|preset| preset.scale() == self.policy.scale)
    }

    /// The categories with a pattern, loose or not as asked, for a column that goes by these keys.
    pub(super) fn categories_of(&self, keys: &[String], loose: bool) -> Vec<usize> {
        let matching = |key: &String| -> Vec<usize> {
            let takes = |source: &Source| source.columns.iter().any(|it| it.is_loose() == loose && it.matches(key));
            (0..self.sources.len()).filter(|&category| takes(&self.sources[category])).collect()
        };
        keys.iter().map(matching).find(|categories| !categories.is_empty()).unwrap_or_default()
    }

    /// What a column is to the course. `stated_max` is the maximum that the gradebook gives for it.
    pub(super) fn marked(&self, title: &str, keys: &[String], category: usize, stated_max: Option<Decimal>) -> Marked {
        let max = stated_max.or(self.sources[category].max).unwrap_or(100.into());
        let mut marked = Marked { item: Item::new(title, category, max), above_max: false, excused: Vec::new() };
        for rule in self.items.iter().filter(|rule| rule.applies_to(keys)) {
            let item = &mut marked.item;
            (item.max, item.weight) = (rule.max.unwrap_or(item.max), rule.weight.unwrap_or(item.weight));
            item.never_drop |= rule.never_drop;
            item.extra_credit |= rule.extra_credit;
            marked.above_max |= rule.above_max;
            marked.excused.push(rule.excused.clone());
        }
        marked
    }

    pub(super) fn course(&self, marked: &[Marked], place: &Place) -> Result<Arc<Course>, Problem> {
        let course = Course::new(self.policy.clone(), marked.iter().map(|marked| marked.item.clone()).collect());
        course.map(Arc::new).map_err(|_| Problem::new(place.clone(), Message::new("grades-policy-unusable")))
    }

    /// What the policy names and these items, each with its title and keys, lack.
    pub(super) fn unmet(&self, place: &Place, items: &[(&Item, &[String])]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, (category, source)) in self.policy.categories.iter().zip(&self.sources).enumerate() {
            if !source.columns.is_empty() && items.iter().all(|(item, _)| item.category != index) {
                let cause = Message::new("grades-no-columns").with("category", &category.name);
                problems.push(Problem::new(place.clone(), cause).fix(Message::new("grades-no-columns-fix")));
            }
        }
        for rule in self.items.iter().filter(|rule| !items.iter().any(|(_, keys)| rule.applies_to(keys))) {
            problems.push(no_such_column(
                place.clone(),
                &rule.column,
                items.iter().map(|(item, _)| item.name.as_str()),
            ));
        }
        problems
    }
}

impl ItemRule {
    pub fn new(column: Pattern) -> Self {
        let excused = Excused::Students(Vec::new());
        Self { column, max: None, weight: None, never_drop: false, extra_credit: false, above_max: false, excused }
    }

    fn applies_to(&self, keys: &[String]) -> bool {
        keys.iter().any(|key| self.column.matches(key))
    }
}

/// An item, with what a reader must know to take in its marks.
pub(super) struct Marked {
    pub(super) item: Item,
    above_max: bool,
    excused: Vec<Excused>,
}

impl Marked {
    pub(super) fn excuses_anybody(&self) -> bool {
        self.excused.iter().any(|excused| *excused != Excused::Students(Vec::new()))
    }

    pub(super) fn excuses(&self, student: &super::Student) -> bool {
        self.excused.iter().any(|excused| match excused {
            Excused::Everybody => true,
            Excused::Students(ids) => ids.iter().any(|id| student.answers_to(id)),
        })
    }

    /// What is wrong with these points, if anything.
    #[inline]
    pub(super) fn objection(&self, points: Decimal) -> Option<Message> {
        let id = match points.units() {
            ..0 => "grades-mark-negative",
            _ if points > self.item.max && !self.above_max => "grades-mark-above-max",
            _ => return None,
        };
        Some(self.about(id, points))
    }

    #[cold]
    fn about(&self, id: &'static str, points: Decimal) -> Message {
        Message::new(id).with("mark", points).with("item", &self.item.name).with("max", self.item.max)
    }
}

/// The policy names a column that is not among `titles`.
pub(super) fn no_such_column<'a>(place: Place, named: &Pattern, titles: impl Iterator<Item = &'a str>) -> Problem {
    let problem = Problem::new(place, Message::new("grades-no-such-column").with("column", named.text()));
    match nearest(named.text(), titles) {
        Some(title) => problem.fix(Message::new("grades-did-you-mean").with("suggestion", title)),
        None => problem,
    }
}

/// A number in a policy: from 0 to a million, with up to six decimals.
pub fn setting(text: &str) -> Option<Decimal> {
    let number: Decimal = text.trim().parse().ok()?;
    (number.places() <= 6 && (0.into()..=1_000_000.into()).contains(&number)).then_some(number)
}

/// What is wrong with a policy's categories taken together.
pub fn objections(policy: &Policy) -> Vec<Message> {
    let categories = &policy.categories;
    if categories.len() > MAX_CATEGORIES {
        return vec![Message::new("grades-policy-too-many").with("limit", MAX_CATEGORIES)];
    }
    let repeated = (0..categories.len()).filter(|&at| categories[..at].iter().any(|it| it.name == categories[at].name));
    let mut objections: Vec<_> =
        repeated.map(|at| Message::new("grades-policy-repeated").with("name", &categories[at].name)).collect();
    if !policy.weights_add_up() {
        objections.push(Message::new("grades-policy-weights").with("sum", policy.total_weight().to_short_decimal(6)));
    }
    objections
}

impl Source {
    /// The columns of a category that names none: those that start as its name does, singular or plural.
    pub fn named(name: &str) -> Vec<Pattern> {
        let singular = ["zes", "es", "s"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        vec![Pattern::new(&format!("{singular}*"))]
    }
}
