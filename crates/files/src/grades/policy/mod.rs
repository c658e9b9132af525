//! A policy as a file has it: the rules, and which columns they apply to.

mod choice;
mod fields;
mod marked;
mod provisions;
mod read;
mod read_provisions;
pub mod schema;
mod section;
mod write;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Blanks, Conversion, Policy};
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_sheets::{Location, Problem, ProblemKind};

use super::pattern::{key, nearest};

pub use self::choice::{Named, Preset};
pub use self::fields::{Faults, Fields};
pub(super) use self::marked::Marked;
pub use self::provisions::{
    ConditionRule, ExemptionRule, FormulaRule, MakeUpRule, Meaning, ProvisionRules, SecondExamRule, SubtotalRule,
    Watched,
};
pub(super) use self::read_provisions::MAX_FORMULAS;
pub use self::read_provisions::formula_of;
pub use super::pattern::Pattern;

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
    pub provisions: ProvisionRules,
    /// Whether a blank that the formula reads proves no grade wrong.
    pub unknown_blanks: bool,
    /// Words that cells may hold, such as `NP`.
    pub words: Vec<(String, Meaning)>,
    /// The sheets to read. With none, every sheet is looked at.
    pub sheets: Vec<Pattern>,
}

/// Where a category's marks are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub columns: Vec<Pattern>,
    /// The maximum of each item for which the gradebook gives none.
    pub max: Option<Decimal>,
    /// How its items' percentages become marks on the grade's scale.
    pub conversion: Option<Conversion>,
    /// The names that it had before, under which columns may have been assigned to it.
    pub former_names: Vec<String>,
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
    pub conversion: Option<Conversion>,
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
            provisions: ProvisionRules::default(),
            unknown_blanks: false,
            words: Vec::new(),
            sheets: Vec::new(),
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
        let source = |columns: &[&str]| Source::new(columns.iter().map(|it| Pattern::new(it)).collect(), None);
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

    /// Whether it names a column that goes by these keys as a mark.
    pub(super) fn counts(&self, keys: &[String]) -> bool {
        !self.categories_of(keys, false).is_empty() || self.provision_columns().iter().any(|pattern| pattern.fits(keys))
    }

    pub(super) fn skips_blanks(&self) -> bool {
        !self.sources.is_empty() && self.policy.categories.iter().all(|category| category.blanks == Blanks::Skip)
    }

    /// The category that has this name, or else one that had it.
    pub(super) fn category_once_named(&self, name: &str) -> Option<usize> {
        let now = self.policy.categories.iter().position(|category| category.name == name);
        now.or_else(|| self.sources.iter().position(|source| source.former_names.iter().any(|former| former == name)))
    }

    /// What this text counts as, if the policy says.
    pub(super) fn meaning(&self, text: &str) -> Option<Meaning> {
        self.words.iter().find(|(word, _)| same_word(word, text)).map(|(_, meaning)| *meaning)
    }
}

/// `N.P.` is `np`.
pub fn same_word(one: &str, other: &str) -> bool {
    one == other || Some(key(one)).filter(|key| !key.is_empty()) == Some(key(other))
}

impl ItemRule {
    pub fn new(column: Pattern) -> Self {
        let (excused, (max, weight, conversion)) = (Excused::Students(Vec::new()), Default::default());
        Self { column, max, weight, never_drop: false, extra_credit: false, above_max: false, excused, conversion }
    }
}

/// The policy names a column that is not among `titles`.
pub(super) fn no_such_column<'a>(place: Location, named: &Pattern, titles: impl Iterator<Item = &'a str>) -> Problem {
    let problem = Problem::new(place, Message::new("grades-no-such-column").with("column", named.text()))
        .of_kind(ProblemKind::UnknownColumn);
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
pub fn objections(file: &PolicyFile) -> Vec<Message> {
    let (policy, categories) = (&file.policy, &file.policy.categories);
    if categories.len() > MAX_CATEGORIES {
        return vec![Message::new("grades-policy-too-many").with("limit", MAX_CATEGORIES)];
    }
    let repeated = (0..categories.len()).filter(|&at| categories[..at].iter().any(|it| it.name == categories[at].name));
    let mut objections: Vec<_> =
        repeated.map(|at| Message::new("grades-policy-repeated").with("name", &categories[at].name)).collect();
    if !policy.weights_add_up() && !file.has_formula() {
        objections.push(Message::new("grades-policy-weights").with("sum", policy.total_weight().to_short_decimal(6)));
    }
    objections
}

impl Source {
    pub fn new(columns: Vec<Pattern>, max: Option<Decimal>) -> Self {
        Self { columns, max, conversion: None, former_names: Vec::new() }
    }

    /// The columns of a category that names none: those that start as its name does, singular or plural.
    pub fn named(name: &str) -> Vec<Pattern> {
        let singular = ["zes", "es", "s"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        vec![Pattern::new(&format!("{singular}*"))]
    }
}
