//! The methods that groups' own sheets have, in words and side by side.

use std::sync::Arc;

use askama::Template;
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Arithmetic, Value};
use ventanilla_rules::grades::{Blanks, Category, Course, Fraction, Mark};
use ventanilla_sheets::words::Words;

use super::cells::{slot_name, titled};
use super::formulas::{describe, listed};
use super::policies;
use super::wording::short;
use crate::grades::correspond::{Offered, correspond};
use crate::grades::evidence::typical;
use crate::grades::gradebook::titles::vocabulary::stem;
use crate::grades::{Group, MethodSource, PolicyFile};

/// Another group's method is tried on this many of a group's students.
const TRIED: usize = 200;

/// Weights are measured for up to this many parts of a grade, and this many different methods are compared.
const MAX_PARTS: usize = 40;
const MAX_COMPARED: usize = 12;

/// [`listed`] would count a longer list as columns.
const MAX_NAMED: usize = 7;

/// One method, and the groups whose sheets have it.
pub struct OwnMethod {
    pub groups: Vec<String>,
    pub source: MethodSource,
    pub policy: Arc<PolicyFile>,
    course: Arc<Course>,
    /// The marks of some students of the first group.
    students: Vec<Vec<Mark>>,
}

/// The different methods of the groups that were checked against their own.
#[derive(Default)]
pub struct Methods {
    pub all: Vec<OwnMethod>,
    /// Whether some group was checked against the policy instead.
    uses_policy: bool,
}

/// Items that go together, and the percentage of the grade that they weigh.
struct Part {
    items: Vec<usize>,
    weight: Decimal,
}

impl Methods {
    pub fn of<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Self {
        let mut methods = Self::default();
        groups.into_iter().for_each(|group| methods.add(group));
        methods
    }

    pub fn add(&mut self, group: &Group) {
        let Some(policy) = &group.method.own else { return self.uses_policy = true };
        let is_same = |it: &&mut OwnMethod| {
            let (one, other) = (&it.policy, policy);
            (&one.provisions, &one.sources) == (&other.provisions, &other.sources)
                && one.policy.categories.iter().zip(&other.policy.categories).all(may_be_same)
        };
        let own = |groups| OwnMethod {
            groups,
            source: group.method.source,
            policy: policy.clone(),
            course: group.course.clone(),
            students: group.records.iter().take(TRIED).map(|record| record.marks.clone()).collect(),
        };
        let shows_blanks =
            |it: &PolicyFile| !it.unknown_blanks && it.policy.categories.iter().all(|it| it.blanks != Blanks::Unknown);
        let Some(known) = self.all.iter_mut().find(is_same) else {
            return self.all.push(own(vec![group.name.clone()]));
        };
        known.groups.push(group.name.clone());
        if shows_blanks(policy) && !shows_blanks(&known.policy) {
            *known = own(std::mem::take(&mut known.groups));
        }
    }

    /// Whether some group was checked against the policy. A report names no other rules.
    pub fn uses_policy(&self) -> bool {
        self.uses_policy
    }

    /// Nothing unless there are several.
    pub fn side_by_side(&self, words: Words) -> Option<SideBySide> {
        let methods = self.all.get(..MAX_COMPARED).unwrap_or(&self.all);
        (methods.len() > 1).then_some(())?;
        // The method that most groups share, in whatever words, is the one that the others are held against.
        let comparisons =
            |first: &OwnMethod| methods.iter().map(|other| first.compare(other, words)).collect::<Vec<_>>();
        let shared_by = |all: &[Comparison]| {
            all.iter()
                .zip(methods)
                .filter(|(it, _)| it.differences.is_empty())
                .map(|(_, it)| it.groups.len())
                .sum::<usize>()
        };
        let (first, comparisons) =
            methods.iter().take(6).map(|it| (it, comparisons(it))).rev().max_by_key(|(_, all)| shared_by(all))?;

        let row = |(at, part): (usize, &Part)| {
            let cell = |it: &Comparison| {
                (
                    it.weights[at].map_or("—".to_owned(), |weight| percent(weight, words)),
                    it.weights[at] != Some(part.weight),
                )
            };
            (first.name(&part.items, words), comparisons.iter().map(cell).collect())
        };
        let verdict = |(method, comparison): (&OwnMethod, &Comparison)| {
            let id = if comparison.differences.is_empty() { "grades-methods-same" } else { "grades-methods-differ" };
            let phrase = words.t(id).with("groups", method.title(words)).with("other", first.title(words));
            (!std::ptr::eq(method, first))
                .then(|| phrase.with("differences", comparison.differences.join("; ")).to_string())
        };
        Some(SideBySide {
            words,
            groups: methods.iter().map(|method| method.title(words)).collect(),
            rows: first.parts().iter().enumerate().map(row).collect(),
            verdicts: methods.iter().zip(&comparisons).filter_map(verdict).collect(),
            differ: comparisons.iter().map(|it| !it.differences.is_empty()).collect(),
        })
    }
}

/// A sheet that has no blanks does not differ from another in what they count as.
fn may_be_same((one, other): (&Category, &Category)) -> bool {
    let mut alike = other.clone();
    if [one.blanks, other.blanks].contains(&Blanks::Unknown) {
        alike.blanks = one.blanks;
    }
    *one == alike
}

/// What each part weighs in each method, and how the methods differ.
#[derive(Template)]
#[template(path = "grades/side_by_side.html")]
pub struct SideBySide {
    words: Words,
    pub groups: Vec<String>,
    /// A part, and for each method its weight and whether that is not the usual one.
    pub rows: Vec<(String, Vec<(String, bool)>)>,
    pub verdicts: Vec<String>,
    /// For each method, whether it is not the usual one.
    pub differ: Vec<bool>,
}

/// One method held against another.
struct Comparison {
    /// For each of the other's parts.
    weights: Vec<Option<Decimal>>,
    differences: Vec<String>,
}

fn percent(weight: Decimal, words: Words) -> String {
    format!("{}\u{A0}%", short(Fraction::from(weight).to_short_decimal(2), words))
}

impl OwnMethod {
    /// Such as "Groups 1 and 3".
    pub fn title(&self, words: Words) -> String {
        if self.groups.len() > MAX_NAMED {
            let phrase = words.t("grades-methods-many-groups").with("names", self.groups[..3].join(", "));
            return phrase.with("count", self.groups.len() - 3).to_string();
        }
        let names = listed(self.groups.iter().map(String::as_str), words);
        words.t("grades-methods-groups").with("count", self.groups.len()).with("names", names).to_string()
    }

    /// Where it came from, and then its rules.
    pub fn rules(&self, words: Words) -> Vec<(String, String)> {
        let mut rules = policies::policy(&self.policy, words);
        // The policy may name a column by its letter alone, and the course has its title too.
        let steps = self.course.provisions().calculation.iter().flat_map(|calculation| &calculation.steps);
        rules
            .iter_mut()
            .zip(steps)
            .for_each(|((_, rule), step)| *rule = describe(&titled(&self.course, &step.formula), words));
        let parts = if self.policy.has_formula() { self.parts() } else { Vec::new() };
        let total: Fraction = parts.iter().map(|part| Fraction::from(part.weight)).sum();
        // Only marks on the grade's own scale have weights that read as percentages.
        if parts.len() > 1 && (80.into()..=120.into()).contains(&total) {
            let each =
                parts.iter().map(|part| format!("{}: {}", self.name(&part.items, words), percent(part.weight, words)));
            rules.insert(0, (words.t("grades-methods-weights").to_string(), each.collect::<Vec<_>>().join("; ")));
        }
        rules
    }

    pub fn origin(&self, words: Words) -> String {
        words.t(format!("grades-method-{}", self.source.code())).to_string()
    }

    fn name(&self, items: &[usize], words: Words) -> String {
        listed(items.iter().map(|&item| self.course.items()[item].name.as_str()), words)
    }

    /// The categories, or else the runs of like-named items that have a weight.
    fn parts(&self) -> Vec<Part> {
        let (items, categories) = (self.course.items(), &self.course.policy().categories);
        let mut all: Vec<_> = (0..items.len()).collect();
        all.sort_by_key(|&item| items[item].category);
        let together = |&one: &usize, &next: &usize| match items[one].category() {
            Some(category) => items[next].category == category,
            None => stem(&items[one].name).is_some() && stem(&items[one].name) == stem(&items[next].name),
        };
        let runs: Vec<_> = all.chunk_by(together).collect();
        let students = self.typical();
        let part = |run: &[usize]| {
            Some(Part { items: run.to_vec(), weight: self.weight(run, &students).filter(|it| it.units() > 0)? })
        };
        if runs.len() > MAX_PARTS.max(categories.len()) {
            Vec::new()
        } else {
            runs.into_iter().filter_map(part).collect()
        }
    }

    fn typical(&self) -> Vec<Vec<Value>> {
        if self.policy.has_formula() {
            typical(&self.course, self.students.iter().map(Vec::as_slice))
        } else {
            Vec::new()
        }
    }

    /// The percentage of the grade that the values at these positions weigh together.
    fn weight(&self, slots: &[usize], students: &[Vec<Value>]) -> Option<Decimal> {
        let (items, categories) = (self.course.items(), &self.course.policy().categories);
        let Some(calculation) = &self.course.provisions().calculation else {
            let share = |&item: &usize| {
                let members = items.iter().filter(|it| it.category == items[item].category).count() as i64;
                Some(&Fraction::from(categories[items[item].category()?].weight) / &members.into())
            };
            return Some(slots.iter().filter_map(share).sum::<Fraction>().to_short_decimal(4));
        };
        let has_number = |slot: &&usize| {
            students.first().and_then(|first| first.get(**slot)).is_none_or(|it| it.as_number().is_some())
        };
        let raised: Vec<_> = slots.iter().filter(has_number).map(|&slot| (slot, 100.into())).collect();
        calculation
            .rate(students, &raised, calculation.inputs + calculation.steps.len() - 1)
            .filter(|_| !raised.is_empty())
    }

    /// For each of its items, the position of the same thing among another's values.
    fn counterparts(&self, other: &Self) -> Vec<Option<usize>> {
        let (course, items) = (&other.course, other.course.items().len());
        let slots = course.provisions().calculation.as_ref().map_or(items, |it| it.inputs + it.steps.len() - 1);
        let title = |name: &str| name.rsplit('!').next().unwrap_or(name).to_owned();
        let offer = |slot| Offered { titles: vec![title(slot_name(course, slot))], is_computed: slot >= items };
        let wanted: Vec<_> = self.course.items().iter().map(|item| title(&item.name)).collect();
        correspond(
            &wanted.iter().map(String::as_str).collect::<Vec<_>>(),
            &(0..slots).map(offer).collect::<Vec<_>>(),
            true,
        )
    }

    fn compare(&self, other: &Self, words: Words) -> Comparison {
        let (found, students) = (self.counterparts(other), other.typical());
        let (mut weights, mut differences) = (Vec::new(), Vec::new());
        let lacking: Vec<_> = (0..found.len()).filter(|&item| found[item].is_none()).collect();
        if !lacking.is_empty() {
            differences.push(words.t("grades-methods-lacks").with("items", self.name(&lacking, words)).to_string());
        }
        for part in self.parts() {
            let slots: Vec<_> = part.items.iter().filter_map(|&item| found[item]).collect();
            let weight = other.weight(&slots, &students).filter(|_| !slots.is_empty());
            if let Some(weight) = weight.filter(|weight| *weight != part.weight) {
                let phrase = words.t("grades-methods-weighs").with("items", self.name(&part.items, words));
                differences.push(
                    phrase.with("own", percent(weight, words)).with("usual", percent(part.weight, words)).to_string(),
                );
            }
            differences.extend(self.other_drops(other, &part, &slots, words));
            weights.push(weight);
        }
        let is_covered = found.iter().flatten().any(|slot| *slot >= other.course.items().len()) && lacking.is_empty();
        let counted = if other.policy.has_formula() {
            other.parts().into_iter().flat_map(|part| part.items).collect()
        } else {
            Vec::from_iter(0..other.course.items().len())
        };
        let extra: Vec<_> = counted.into_iter().filter(|item| !found.contains(&Some(*item))).collect();
        if !extra.is_empty() && !is_covered {
            differences.push(words.t("grades-methods-adds").with("items", other.name(&extra, words)).to_string());
        }
        let changed = if lacking.is_empty() { self.changes(other, &found) } else { 0 };
        if changed > 0 {
            differences.push(
                words.t("grades-methods-changes").with("count", changed).with("of", other.students.len()).to_string(),
            );
        }
        Comparison { weights, differences }
    }

    /// How another method's drops differ in a part, whose items are at `slots` there.
    fn other_drops(&self, other: &Self, part: &Part, slots: &[usize], words: Words) -> Option<String> {
        let drops = |method: &Self, item: usize| {
            let category = method.course.items().get(item)?.category().filter(|_| !method.policy.has_formula())?;
            Some(method.course.policy().categories[category].drop)
        };
        let (usual, own) = (drops(self, part.items[0])?, drops(other, *slots.first()?)?);
        let phrase = words.t(if own == 0 { "grades-methods-drops-none" } else { "grades-methods-drops" });
        (own != usual).then(|| {
            phrase.with("items", self.name(&part.items, words)).with("own", own).with("usual", usual).to_string()
        })
    }

    /// How many of another's students this method would give another grade.
    fn changes(&self, other: &Self, counterparts: &[Option<usize>]) -> usize {
        let step = self.course.policy().precision.step.max(other.course.policy().precision.step);
        let changes = |marks: &&Vec<Mark>| {
            let mut values = other.course.values(marks);
            if let Some(calculation) = &other.course.provisions().calculation {
                values = calculation.run(values, Arithmetic::Exact).ok()?;
            }
            let own: Vec<_> = counterparts.iter().map(|slot| values.get((*slot)?).cloned()).collect::<Option<_>>()?;
            let grade = match &self.course.provisions().calculation {
                Some(calculation) => calculation.run(own, Arithmetic::Exact).ok()?.pop()?.as_number()?.clone(),
                None => self.course.unrounded(
                    &own.iter()
                        .map(|it| it.as_number().map_or(Mark::Blank, |it| Mark::Points(it.to_digits())))
                        .collect::<Vec<_>>(),
                ),
            };
            Some(&(&grade - &other.course.unrounded(marks)).abs() * &2.into() > step.into())
        };
        other.students.iter().filter(|marks| changes(marks) == Some(true)).count()
    }
}
