//! A column of marks under a policy, and what each of its cells counts as.

use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Averaging, Conversion, Course, Fraction, Item, Mark};
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::{Location, Problem, ProblemKind};

use super::{Excused, Pattern, PolicyFile, no_such_column};
use crate::grades::Student;

/// An item, with what a reader must know to take in its marks.
pub(in crate::grades) struct Marked {
    pub(in crate::grades) item: Item,
    /// What the column goes by.
    pub(super) keys: Vec<String>,
    /// The top of what is typed. It is not the item's if that is converted.
    pub(in crate::grades) max: Decimal,
    /// Whether only a formula or a condition reads it, so that it may hold any number.
    pub(in crate::grades) is_free: bool,
    above_max: bool,
    /// With the step to which the mark is rounded.
    conversion: Option<(Conversion, Decimal)>,
    excused: Vec<Excused>,
}

impl PolicyFile {
    /// What a column is to the course. `stated_max` is the maximum that the gradebook gives for it.
    pub(in crate::grades) fn marked(
        &self,
        title: &str,
        keys: &[String],
        category: usize,
        stated_max: Option<Decimal>,
    ) -> Marked {
        let (source, precision) = (self.sources.get(category), self.policy.precision);
        let stands_in = self.stand_ins().any(|column| column.fits(keys));
        let usual_max = if source.is_none() { self.stand_in_max(keys) } else { 100.into() };
        let mut item = Item::new(title, category, stated_max.or(source.and_then(|it| it.max)).unwrap_or(usual_max));
        let mut conversion = source.and_then(|source| source.conversion.as_ref());
        let (mut above_max, mut excused) = (false, Vec::new());
        for rule in self.items.iter().filter(|rule| rule.column.fits(keys)) {
            (item.max, item.weight) = (rule.max.unwrap_or(item.max), rule.weight.unwrap_or(item.weight));
            item.never_drop |= rule.never_drop;
            item.extra_credit |= rule.extra_credit;
            above_max |= rule.above_max;
            conversion = rule.conversion.as_ref().or(conversion);
            excused.push(rule.excused.clone());
        }
        // An item worth nothing adds its points to a pool, as in Canvas. It has no percentage to average.
        if item.max.units() == 0 {
            (item.max, item.extra_credit, above_max) = (1.into(), true, true);
            let is_pooled = self.policy.categories.get(category).is_none_or(|it| it.averaging == Averaging::Points);
            excused.extend((!is_pooled).then_some(Excused::Everybody));
        }
        let max = item.max;
        item.max = conversion.map_or(max, |_| precision.out_of);
        let conversion = conversion.map(|conversion| (conversion.clone(), precision.step));
        Marked {
            item,
            keys: keys.to_vec(),
            max,
            is_free: source.is_none() && !stands_in,
            above_max,
            conversion,
            excused,
        }
    }

    /// A make-up is out of what it replaces, and a second exam out of the top grade.
    fn stand_in_max(&self, keys: &[String]) -> Decimal {
        let Some(rule) = self.provisions.make_ups.iter().find(|rule| rule.column.fits(keys)) else {
            return self.policy.precision.out_of;
        };
        let category = |pattern: &Pattern| {
            let example = [crate::grades::pattern::key(&pattern.text().replace('#', "1"))];
            [false, true].iter().find_map(|&loose| self.categories_of(&example, loose).first().copied())
        };
        rule.replaces.iter().find_map(category).and_then(|at| self.sources[at].max).unwrap_or(100.into())
    }

    /// `words` are the texts that the students' [`Mark::Word`]s stand for.
    pub(in crate::grades) fn course(
        &self,
        marked: &[&Marked],
        words: Vec<Arc<str>>,
        place: &Location,
    ) -> Result<Arc<Course>, Problem> {
        let items = marked.iter().map(|marked| marked.item.clone()).collect();
        let course = self
            .provisions_for(marked, words)
            .and_then(|it| Course::with_provisions(self.policy.clone(), items, it).ok());
        course.map(Arc::new).ok_or_else(|| Problem::new(place.clone(), Message::new("grades-policy-unusable")))
    }

    /// What the policy names and these items lack. `titles` are those of all the sheet's columns.
    pub(in crate::grades) fn unmet(&self, place: &Location, marked: &[&Marked], titles: &[&str]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, (category, source)) in self.policy.categories.iter().zip(&self.sources).enumerate() {
            if !source.columns.is_empty() && marked.iter().all(|it| it.item.category != index) {
                let cause = Message::new("grades-no-columns").with("category", &category.name);
                problems.push(
                    Problem::new(place.clone(), cause)
                        .fix(Message::new("grades-no-columns-fix").on_pages(OnPages::Nothing))
                        .of_kind(ProblemKind::MissingColumn),
                );
            }
        }
        let in_formulas = self.formula_columns();
        let is_met = |named: &Pattern| marked.iter().any(|it| named.fits(&it.keys));
        for named in self.items.iter().map(|rule| &rule.column).chain(self.provision_columns()) {
            match marked.iter().filter(|it| named.fits(&it.keys)).count() {
                0 if self
                    .provisions
                    .make_ups
                    .iter()
                    .any(|it| it.replaces.contains(named) && it.replaces.iter().any(is_met)) => {}
                0 => problems.push(no_such_column(place.clone(), named, titles.iter().copied())),
                2.. if !named.is_open() && in_formulas.contains(&named) => {
                    let cause = Message::new("grades-several-columns").with("column", named.text());
                    problems.push(Problem::new(place.clone(), cause).fix(Message::new("grades-rival-column-fix")));
                }
                _ => {}
            }
        }
        problems
    }
}

impl Marked {
    /// Whether everybody's mark is just the points typed.
    pub(in crate::grades) fn is_plain(&self) -> bool {
        self.conversion.is_none() && self.excused.iter().all(|excused| *excused == Excused::Students(Vec::new()))
    }

    pub(in crate::grades) fn excuses(&self, student: &Student) -> bool {
        self.excused.iter().any(|excused| match excused {
            Excused::Everybody => true,
            Excused::Students(ids) => ids.iter().any(|id| student.answers_to(id)),
        })
    }

    /// The points that a cell means by a percentage. To a formula it is a share of 1, as in a spreadsheet.
    pub(in crate::grades) fn of_percent(&self, percent: Decimal) -> Decimal {
        let max = if self.is_free { 1.into() } else { self.max };
        (&(&Fraction::from(percent) * &max.into()) / &100.into()).to_short_decimal(9)
    }

    /// The mark for these points, or what is wrong with them.
    #[inline]
    pub(in crate::grades) fn mark(&self, points: Decimal) -> Result<Mark, Message> {
        match (points.units(), &self.conversion) {
            (_, None) if self.is_free => Ok(Mark::Points(points)),
            (..0, _) => Err(self.about("grades-mark-negative", points)),
            _ if points > self.max && !self.above_max => Err(self.about("grades-mark-above-max", points)),
            (_, None) => Ok(Mark::Points(points)),
            (_, Some((conversion, step))) => {
                let percent = &(&Fraction::from(points) * &100.into()) / &self.max.into();
                Ok(Mark::Points(conversion.mark(&percent).round(*step, Default::default())))
            }
        }
    }

    #[cold]
    fn about(&self, id: &'static str, points: Decimal) -> Message {
        Message::new(id).with("mark", points).with("item", &self.item.name).with("max", self.max)
    }
}
