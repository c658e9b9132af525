//! A policy's rules beyond weights and drops, with columns named by patterns and categories by their names.

use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Expr;
use ventanilla_rules::grades::{
    Calculation, Condition, Conversion, Effect, Exemption, MakeUp, Provisions, SecondChance, SecondExam, Step, Subject,
    Subtotal, Test,
};

use super::{Marked, Pattern, PolicyFile};
use crate::grades::pattern::key;

/// The most terms in a policy's formulas, once each pattern stands for all its columns.
const MAX_TERMS: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProvisionRules {
    pub make_ups: Vec<MakeUpRule>,
    pub subtotals: Vec<SubtotalRule>,
    pub exemptions: Vec<ExemptionRule>,
    /// The last one is the grade. With none, the grade is the categories' weighted sum.
    pub formulas: Vec<FormulaRule>,
    pub conversion: Option<Conversion>,
    pub conditions: Vec<ConditionRule>,
    pub second_exam: Option<SecondExamRule>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MakeUpRule {
    pub column: Pattern,
    pub replaces: Vec<Pattern>,
    pub only_missing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SubtotalRule {
    pub name: String,
    pub categories: Vec<String>,
    pub step: Decimal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExemptionRule {
    pub category: String,
    pub from: Decimal,
    pub even_if_sat: bool,
}

/// A title in it names an earlier formula, or else a category, or else columns.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaRule {
    /// The grade's may be empty.
    pub name: String,
    pub formula: Expr<Pattern>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConditionRule {
    pub on: Watched,
    pub test: Test,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Watched {
    /// Each column that fits.
    Column(Pattern),
    Category(String),
    Grade,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SecondExamRule {
    pub column: Pattern,
    pub from: Decimal,
    pub below: Decimal,
    pub gives: SecondChance,
}

/// What a word in a cell counts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Mark(Decimal),
    Blank,
    Excused,
}

/// What a title in a formula stands for.
enum Named {
    Formula(usize),
    Category(usize),
    Columns,
}

impl PolicyFile {
    pub fn has_formula(&self) -> bool {
        !self.provisions.formulas.is_empty()
    }

    pub(in crate::grades) fn category_named(&self, name: &str) -> Option<usize> {
        self.policy.categories.iter().position(|category| key(&category.name) == key(name))
    }

    /// `before` is the position of the formula that has the title.
    fn named(&self, title: &Pattern, before: usize) -> Named {
        let earlier = self.provisions.formulas[..before].iter().position(|it| it.name == title.text());
        let category = || self.policy.categories.iter().position(|category| category.name == title.text());
        earlier.map(Named::Formula).or_else(|| category().map(Named::Category)).unwrap_or(Named::Columns)
    }

    /// The columns that its formulas read, each once.
    pub(in crate::grades) fn formula_columns(&self) -> Vec<&Pattern> {
        let mut columns = Vec::new();
        for (at, rule) in self.provisions.formulas.iter().enumerate() {
            for title in rule.formula.references() {
                if matches!(self.named(title, at), Named::Columns) && !columns.contains(&title) {
                    columns.push(title);
                }
            }
        }
        columns
    }

    /// The columns that stand in for others, and so belong to no category themselves.
    pub(in crate::grades) fn stand_ins(&self) -> impl Iterator<Item = &Pattern> {
        let rules = &self.provisions;
        rules.make_ups.iter().map(|it| &it.column).chain(rules.second_exam.iter().map(|it| &it.column))
    }

    /// Every column that a provision reads.
    pub(in crate::grades) fn provision_columns(&self) -> Vec<&Pattern> {
        let conditions = self.provisions.conditions.iter();
        let watched =
            conditions.filter_map(|it| if let Watched::Column(column) = &it.on { Some(column) } else { None });
        let replaced = self.provisions.make_ups.iter().flat_map(|it| &it.replaces);
        self.formula_columns().into_iter().chain(self.stand_ins()).chain(watched).chain(replaced).collect()
    }

    /// The rules with each column and category by its position. Nothing if one of them is not there.
    pub(super) fn provisions_for(&self, marked: &[&Marked], words: Vec<Arc<str>>) -> Option<Provisions> {
        let rules = &self.provisions;
        let items =
            |pattern: &Pattern| (0..marked.len()).filter(|&at| pattern.fits(&marked[at].keys)).collect::<Vec<_>>();
        let mut provisions = Provisions { conversion: rules.conversion.clone(), words, ..Provisions::default() };
        for rule in &rules.make_ups {
            for item in items(&rule.column) {
                let in_category = |at: &usize| *at != item && marked[*at].item.category().is_some();
                let replaces = rule.replaces.iter().flat_map(items).filter(in_category).collect();
                provisions.make_ups.push(MakeUp { item, replaces, only_missing: rule.only_missing });
            }
        }
        for SubtotalRule { name, categories, step } in &rules.subtotals {
            let categories = categories.iter().map(|name| self.category_named(name)).collect::<Option<_>>()?;
            provisions.subtotals.push(Subtotal { name: name.clone(), categories, step: *step });
        }
        for &ExemptionRule { ref category, from, even_if_sat } in &rules.exemptions {
            provisions.exemptions.push(Exemption { category: self.category_named(category)?, from, even_if_sat });
        }
        for ConditionRule { on, test, effect } in &rules.conditions {
            let subjects = match on {
                Watched::Column(column) => items(column).into_iter().map(Subject::Item).collect(),
                Watched::Category(name) => vec![Subject::Category(self.category_named(name)?)],
                Watched::Grade => vec![Subject::Grade],
            };
            let condition = |subject| Condition { subject, test: *test, effect: effect.clone() };
            provisions.conditions.extend(subjects.into_iter().map(condition));
        }
        if let Some(SecondExamRule { ref column, from, below, gives }) = rules.second_exam {
            provisions.second_exam = Some(SecondExam { item: *items(column).first()?, from, below, gives });
        }
        if self.has_formula() {
            provisions.calculation = Some(self.calculation(marked.len(), items)?);
        }
        Some(provisions)
    }

    fn calculation(&self, item_count: usize, items: impl Fn(&Pattern) -> Vec<usize>) -> Option<Calculation> {
        let inputs = item_count + self.policy.categories.len();
        let (mut steps, mut terms) = (Vec::new(), 0);
        for (at, rule) in self.provisions.formulas.iter().enumerate() {
            let formula = rule.formula.map(&mut |title| match self.named(title, at) {
                Named::Formula(step) => Expr::Ref(inputs + step),
                Named::Category(category) => Expr::Ref(item_count + category),
                Named::Columns => {
                    let found = if terms > MAX_TERMS { Vec::new() } else { items(title) };
                    terms += found.len();
                    match found[..] {
                        [only] if !title.is_open() => Expr::Ref(only),
                        _ => Expr::row(found.into_iter().map(Expr::Ref).collect()),
                    }
                }
            });
            steps.push(Step { name: rule.name.clone(), formula });
        }
        (terms <= MAX_TERMS).then_some(Calculation { inputs, steps })
    }
}
