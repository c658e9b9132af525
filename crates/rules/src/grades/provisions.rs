//! What a course provides for beyond weights and drops: make-ups, minimums, exemptions and second exams.
//!
//! Items and categories are named by their position in the course. Figures are on the grade's scale, except those
//! that are compared with an item, which are in its points.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Calculation, Course, Fraction, Mark, Rounding};
use crate::Decimal;
use crate::formula::{Arithmetic, Value};

/// They apply in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provisions {
    pub make_ups: Vec<MakeUp>,
    pub subtotals: Vec<Subtotal>,
    pub exemptions: Vec<Exemption>,
    /// Takes the place of the weighted sum. Its inputs are the items, and then the categories' averages.
    pub calculation: Option<Calculation>,
    pub conversion: Option<Conversion>,
    /// Those on the grade itself come after the second exam.
    pub conditions: Vec<Condition>,
    pub second_exam: Option<SecondExam>,
    /// What each [`Mark::Word`] says.
    pub words: Vec<Arc<str>>,
}

/// An item that replaces whichever of some others it helps most, if it helps.
#[derive(Clone, Debug, PartialEq)]
pub struct MakeUp {
    pub item: usize,
    pub replaces: Vec<usize>,
    /// Whether it only stands in for an item with no mark.
    pub only_missing: bool,
}

/// Categories whose joint average is rounded, half up, before it is weighed with the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Subtotal {
    pub name: String,
    pub categories: Vec<usize>,
    pub step: Decimal,
}

/// A category that is left out for students who average `from` or more in the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Exemption {
    pub category: usize,
    pub from: Decimal,
    /// Whether it is also left out for an exempt student who has marks in it.
    pub even_if_sat: bool,
}

/// Straight segments from percentages to marks: the corners, from 0 % to 100 %.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion(Vec<(Decimal, Decimal)>);

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub subject: Subject,
    pub test: Test,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Item(usize),
    Category(usize),
    Grade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Below(Decimal),
    Above(Decimal),
    /// The item has no number, or the category nothing to average.
    Missing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Cap(Decimal),
    Grade(Decimal),
    Outcome(String),
}

/// An exam for those whose grade is from `from` up to, but not including, `below`.
#[derive(Clone, Debug, PartialEq)]
pub struct SecondExam {
    pub item: usize,
    pub from: Decimal,
    pub below: Decimal,
    pub gives: SecondChance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondChance {
    /// This grade, to a student who reaches it in the exam.
    Pass(Decimal),
    Better,
    /// The exam weighs this percentage, and the earlier grade the rest.
    Mix(Decimal),
}

/// A provision that changed a student's grade or set their outcome, by its position among its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    Subtotal(usize),
    Exemption(usize),
    Conversion,
    Condition(usize),
    SecondExam,
}

impl Conversion {
    /// Nothing unless there are corners at 0 and at 100, and no two at one percentage.
    pub fn new(mut corners: Vec<(Decimal, Decimal)>) -> Option<Self> {
        corners.sort_unstable();
        let spans_all = corners.first()?.0 == 0.into() && corners.last()?.0 == 100.into();
        (spans_all && corners.is_sorted_by(|one, next| one.0 < next.0)).then_some(Self(corners))
    }

    pub fn corners(&self) -> &[(Decimal, Decimal)] {
        &self.0
    }

    /// Past the last corner, the last segment goes on.
    pub fn mark(&self, percent: &Fraction) -> Fraction {
        let mut segments = self.0.windows(2);
        let segment = segments.clone().find(|ends| *percent <= ends[1].0.into()).or_else(|| segments.next_back());
        let Some(&[(from, low), (to, high)]) = segment else { return percent.clone() };
        let [from, low, to, high] = [from, low, to, high].map(Fraction::from);
        &low + &(&(&(percent - &from) * &(&high - &low)) / &(&to - &from))
    }
}

impl Provisions {
    /// Whether the grade is just the weighted sum.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Course {
    /// The marks once each make-up has taken its place.
    pub(super) fn made_up<'a>(&self, marks: &'a [Mark]) -> Cow<'a, [Mark]> {
        let mut marks = Cow::Borrowed(marks);
        for make_up in &self.provisions().make_ups {
            if let Some((item, mark)) = self.best_replacement(make_up, &marks) {
                marks.to_mut().resize(self.items().len(), Mark::Blank);
                marks.to_mut()[item] = mark;
            }
        }
        marks
    }

    fn best_replacement(&self, make_up: &MakeUp, marks: &[Mark]) -> Option<(usize, Mark)> {
        let share = self.share_of(make_up.item, marks)?;
        let result = |marks: &[Mark]| self.result(marks, &self.means(marks), &self.weights);
        let replaced = |&item: &usize| {
            let mark = Mark::Points((&share * &self.items()[item].max.into()).to_short_decimal(9));
            let mut trial = marks.to_vec();
            trial.resize(self.items().len(), Mark::Blank);
            trial[item] = mark;
            // Where a cap makes two choices equal, the one that raises a mark most is taken.
            ((result(&trial), &share - &self.share_of(item, marks).unwrap_or_default()), (item, mark))
        };
        let open = make_up.replaces.iter().filter(|&&item| !make_up.only_missing || points(marks, item).is_none());
        let (gain, best) = open.map(replaced).rev().max_by(|one, other| one.0.cmp(&other.0))?;
        (make_up.only_missing || gain > (result(marks), Fraction::ZERO)).then_some(best)
    }

    /// The unrounded grade, for marks that are already made up. A formula that gives no number counts as 0.
    pub(super) fn result(&self, marks: &[Mark], means: &[Option<Fraction>], weights: &[Decimal]) -> Fraction {
        if self.is_plain() {
            return self.total(means, weights);
        }
        self.result_noting(marks, means, weights, &mut |_, _| {}).unwrap_or_default()
    }

    /// Tells `note` of each provision that applies, and of the grade after it.
    pub(super) fn result_noting(
        &self,
        marks: &[Mark],
        means: &[Option<Fraction>],
        weights: &[Decimal],
        note: &mut dyn FnMut(Applied, &Fraction),
    ) -> Option<Fraction> {
        let (provisions, mut means, mut weights) = (self.provisions(), means.to_vec(), weights.to_vec());
        let top = Fraction::from(self.policy().precision.out_of);
        let grade_of = |means: &[Option<Fraction>], weights: &[Decimal]| match &provisions.calculation {
            Some(calculation) => calculation.result(self.inputs(marks, means), Arithmetic::Exact),
            None => Some(self.total(means, weights)),
        };
        let mut grade = grade_of(&means, &weights)?;
        let mut apply = |grade: &mut Fraction, applied, after: Fraction| {
            note(applied, &after);
            *grade = after;
        };

        for (at, subtotal) in provisions.subtotals.iter().enumerate() {
            let Some(mean) = joint_mean(&means, &weights, |it| subtotal.categories.contains(&it)) else { continue };
            let rounded = &Fraction::from((&mean * &top).round(subtotal.step, Rounding::HalfUp)) / &top;
            for &category in &subtotal.categories {
                means[category] = means[category].as_ref().map(|_| rounded.clone());
            }
            apply(&mut grade, Applied::Subtotal(at), grade_of(&means, &weights)?);
        }
        for (at, exemption) in provisions.exemptions.iter().enumerate() {
            let rest = joint_mean(&means, &weights, |category| category != exemption.category);
            let sat = self.members[exemption.category].iter().any(|member| points(marks, member.item).is_some());
            if rest.is_some_and(|rest| &rest * &top >= exemption.from.into()) && (exemption.even_if_sat || !sat) {
                weights[exemption.category] = 0.into();
                apply(&mut grade, Applied::Exemption(at), grade_of(&means, &weights)?);
            }
        }
        if let Some(conversion) = &provisions.conversion {
            let percent = &(&grade * &100.into()) / &top;
            apply(&mut grade, Applied::Conversion, conversion.mark(&percent));
        }
        for on_grade in [false, true] {
            if on_grade && let Some(after) = self.after_second_exam(&grade, marks) {
                apply(&mut grade, Applied::SecondExam, after);
            }
            for (at, condition) in provisions.conditions.iter().enumerate() {
                if (condition.subject == Subject::Grade) == on_grade && self.meets(condition, marks, &means, &grade) {
                    let after = condition.effect.on(&grade);
                    apply(&mut grade, Applied::Condition(at), after);
                }
            }
        }
        Some(grade)
    }

    fn meets(&self, condition: &Condition, marks: &[Mark], means: &[Option<Fraction>], grade: &Fraction) -> bool {
        let precision = self.policy().precision;
        let figure = match condition.subject {
            Subject::Item(item) if marks.get(item) == Some(&Mark::Excused) && condition.test != Test::Missing => {
                return false;
            }
            Subject::Item(item) => points(marks, item).map(Fraction::from),
            Subject::Category(category) => means[category].as_ref().map(|mean| mean * &precision.out_of.into()),
            Subject::Grade => Some(precision.round(grade).into()),
        };
        match (condition.test, figure) {
            (Test::Missing, figure) => figure.is_none(),
            (_, None) if matches!(condition.subject, Subject::Category(_)) => false,
            (Test::Below(limit), figure) => figure.unwrap_or_default() < limit.into(),
            (Test::Above(limit), figure) => figure.unwrap_or_default() > limit.into(),
        }
    }

    fn after_second_exam(&self, grade: &Fraction, marks: &[Mark]) -> Option<Fraction> {
        let (exam, precision) = (self.provisions().second_exam.as_ref()?, self.policy().precision);
        let first = Some(precision.round(grade)).filter(|first| (exam.from..exam.below).contains(first))?;
        let (first, mark) = (Fraction::from(first), &self.share_of(exam.item, marks)? * &precision.out_of.into());
        Some(match exam.gives {
            SecondChance::Pass(pass) if mark >= pass.into() => pass.into(),
            SecondChance::Pass(_) => first,
            SecondChance::Better => first.max(mark),
            SecondChance::Mix(weight) => &first + &(&(&(&mark - &first) * &weight.into()) / &100.into()),
        })
    }

    fn share_of(&self, item: usize, marks: &[Mark]) -> Option<Fraction> {
        Some(&Fraction::from(points(marks, item)?) / &self.items()[item].max.into())
    }

    /// What a formula sees of a student's marks. An excused item is a blank to it.
    #[doc(hidden)]
    pub fn values(&self, marks: &[Mark]) -> Vec<Value> {
        (0..self.items().len())
            .map(|item| marks.get(item).map_or(Value::Blank, |it| it.value(&self.provisions().words)))
            .collect()
    }

    /// What its formulas read for a student: the marks, and then the categories' averages.
    #[doc(hidden)]
    pub fn formula_inputs(&self, marks: &[Mark]) -> Vec<Value> {
        self.inputs(marks, &self.means(marks))
    }

    pub(super) fn inputs(&self, marks: &[Mark], means: &[Option<Fraction>]) -> Vec<Value> {
        let (mut values, top) = (self.values(marks), Fraction::from(self.policy().precision.out_of));
        values.extend(means.iter().map(|mean| mean.as_ref().map_or(Value::Blank, |mean| (mean * &top).into())));
        values
    }
}

#[doc(hidden)]
impl Mark {
    pub fn value(self, words: &[Arc<str>]) -> Value {
        match self {
            Self::Points(points) => points.into(),
            Self::Word(word) => words.get(usize::from(word)).cloned().map_or(Value::Blank, Value::of_text),
            Self::Blank | Self::Excused => Value::Blank,
        }
    }
}

impl Effect {
    fn on(&self, grade: &Fraction) -> Fraction {
        match self {
            Self::Cap(cap) => grade.clone().min((*cap).into()),
            Self::Grade(fixed) => (*fixed).into(),
            Self::Outcome(_) => grade.clone(),
        }
    }
}

fn points(marks: &[Mark], item: usize) -> Option<Decimal> {
    if let Some(Mark::Points(points)) = marks.get(item) { Some(*points) } else { None }
}

/// The weighted mean of the categories that are `chosen`, as a fraction of 1.
fn joint_mean(means: &[Option<Fraction>], weights: &[Decimal], chosen: impl Fn(usize) -> bool) -> Option<Fraction> {
    let (mut sum, mut weight) = (Fraction::ZERO, Fraction::ZERO);
    for (category, mean) in means.iter().enumerate().filter(|(category, _)| chosen(*category)) {
        let Some(mean) = mean else { continue };
        // A formula's categories have no weights.
        let own = Fraction::from(if weights.iter().all(|it| it.units() == 0) { 1.into() } else { weights[category] });
        (sum, weight) = (&sum + &(mean * &own), &weight + &own);
    }
    (!weight.is_zero()).then(|| &sum / &weight)
}
