//! Reading a policy's make-ups, conditions, formulas and other provisions from TOML.

use ventanilla_rules::formula::Expr;
use ventanilla_rules::grades::{Conversion, Effect, Mark, SecondChance, Test};
use ventanilla_sheets::Problem;
use ventanilla_sheets::formula::{TitledError, over_titles};
use ventanilla_sheets::words::{Message, OnPages};

use super::provisions::{
    ConditionRule, ExemptionRule, FormulaRule, MakeUpRule, Meaning, ProvisionRules, SecondExamRule, SubtotalRule,
    Watched,
};
use super::section::Section;
use super::{Pattern, PolicyFile, setting};

/// The most provisions of one kind, and the most formulas.
const MAX_RULES: usize = 30;
pub(in crate::grades) const MAX_FORMULAS: usize = 300;

const CONDITION: [&str; 8] = ["column", "category", "below", "above", "missing", "cap", "grade", "outcome"];

/// `file` has the categories already. `grade` is the `[grade]` section.
pub(super) fn read(root: &Section<'_>, grade: Option<&Section<'_>>, file: &PolicyFile) -> ProvisionRules {
    let each = |key: &str, keys: &[&str]| {
        let (sections, limit) = (root.sections(key, keys), if key == "step" { MAX_FORMULAS } else { MAX_RULES });
        if sections.len() > limit {
            root.complain(key, Message::new("grades-policy-too-many-rules").with("key", key).with("limit", limit));
        }
        sections
    };
    let mut formulas: Vec<_> = each("step", &["name", "formula"]).iter().filter_map(step).collect();
    match grade.filter(|grade| grade.has("formula")) {
        Some(grade) => formulas.extend(formula(grade).map(|formula| FormulaRule { name: String::new(), formula })),
        None if root.has("step") => root.complain(
            "step",
            Message::new("grades-policy-steps-alone").on_pages(OnPages::Instead("grades-field-steps-alone")),
        ),
        None => {}
    }
    ProvisionRules {
        make_ups: each("make_up", &["column", "replaces", "only_missing"]).iter().filter_map(make_up).collect(),
        subtotals: each("subtotal", &["name", "categories", "step"])
            .iter()
            .filter_map(|it| subtotal(it, file))
            .collect(),
        exemptions: each("exemption", &["category", "from", "even_if_sat"])
            .iter()
            .filter_map(|it| exemption(it, file))
            .collect(),
        formulas,
        conversion: grade.and_then(conversion),
        conditions: each("condition", &CONDITION).iter().filter_map(|it| condition(it, file)).collect(),
        second_exam: root
            .section("second_exam", &["column", "from", "below", "pass", "weight"])
            .and_then(|it| second_exam(&it)),
    }
}

pub(super) fn words(root: &Section<'_>) -> Vec<(String, Meaning)> {
    let words = root.entries("words", Message::new("grades-policy-want-words"), Meaning::named);
    words.unwrap_or_default().into_iter().map(|(word, meaning)| (word.to_owned(), meaning)).collect()
}

impl Meaning {
    pub(in crate::grades) fn mark(self) -> Mark {
        match self {
            Self::Mark(mark) => Mark::Points(mark),
            Self::Blank => Mark::Blank,
            Self::Excused => Mark::Excused,
        }
    }

    /// From a number, `blank` or `excused`.
    pub fn named(written: &str) -> Option<Self> {
        match written.trim().to_lowercase().as_str() {
            "blank" => Some(Self::Blank),
            "excused" => Some(Self::Excused),
            number => setting(number).map(Self::Mark),
        }
    }
}

pub(super) fn conversion(section: &Section<'_>) -> Option<Conversion> {
    let expected = || Message::new("grades-policy-want-conversion");
    let corners = section.entries("convert", expected(), setting)?;
    let corners: Option<Vec<_>> = corners.into_iter().map(|(percent, mark)| Some((setting(percent)?, mark))).collect();
    let conversion = corners.and_then(Conversion::new);
    if conversion.is_none() {
        section.complain(
            "convert",
            Message::new("grades-policy-wrong-value").with("key", "convert").with("expected", expected()),
        );
    }
    conversion
}

fn step(section: &Section<'_>) -> Option<FormulaRule> {
    section.require(&["name", "formula"]);
    Some(FormulaRule { formula: formula(section)?, name: section.text("name")?.to_owned() })
}

fn formula(section: &Section<'_>) -> Option<Expr<Pattern>> {
    formula_of(section.text("formula")?).map_err(|cause| section.complain("formula", cause)).ok()
}

/// A formula as a policy has it, or what is wrong with it.
pub fn formula_of(text: &str) -> Result<Expr<Pattern>, Message> {
    match over_titles(text) {
        Ok(formula) => Ok(formula.map(&mut |title| Expr::Ref(Pattern::new(title)))),
        Err(TitledError::Syntax) => Err(Message::new("grades-policy-formula-syntax")),
        Err(TitledError::Bare(name)) => {
            Err(Message::new("grades-policy-formula-bare").with("name", Problem::quote(&name)))
        }
        Err(TitledError::Function(name)) => {
            Err(Message::new("grades-policy-formula-function").with("name", Problem::quote(&name)))
        }
    }
}

fn make_up(section: &Section<'_>) -> Option<MakeUpRule> {
    section.require(&["column", "replaces"]);
    let (replaces, only_missing) = (section.patterns("replaces"), section.flag("only_missing"));
    Some(MakeUpRule { column: Pattern::new(section.text("column")?), replaces: replaces?, only_missing })
}

fn known_category(section: &Section<'_>, key: &str, name: &str, file: &PolicyFile) -> String {
    if file.category_named(name).is_none() {
        section.complain(key, Message::new("grades-policy-no-such-category").with("name", Problem::quote(name)));
    }
    name.to_owned()
}

fn subtotal(section: &Section<'_>, file: &PolicyFile) -> Option<SubtotalRule> {
    section.require(&["categories", "step"]);
    let names = section.texts("categories")?;
    let categories = names.iter().map(|name| known_category(section, "categories", name, file)).collect();
    let name = section.text("name").map_or_else(|| names.join(" + "), str::to_owned);
    Some(SubtotalRule { name, categories, step: section.positive("step")? })
}

fn exemption(section: &Section<'_>, file: &PolicyFile) -> Option<ExemptionRule> {
    section.require(&["category", "from"]);
    let category = known_category(section, "category", section.text("category")?, file);
    Some(ExemptionRule { category, from: section.number("from")?, even_if_sat: section.flag("even_if_sat") })
}

fn condition(section: &Section<'_>, file: &PolicyFile) -> Option<ConditionRule> {
    section.either("column", "category");
    let category =
        || section.text("category").map(|name| Watched::Category(known_category(section, "category", name, file)));
    let on =
        section.text("column").map(|it| Watched::Column(Pattern::new(it))).or_else(category).unwrap_or(Watched::Grade);
    let test = match section.one_of(&["below", "above", "missing"]) {
        Some("below") => section.number("below").map(Test::Below),
        Some("above") => section.number("above").map(Test::Above),
        _ => section.flag("missing").then_some(Test::Missing),
    };
    let effect = match section.one_of(&["cap", "grade", "outcome"])? {
        "cap" => Effect::Cap(section.number("cap")?),
        "grade" => Effect::Grade(section.number("grade")?),
        _ => Effect::Outcome(section.text("outcome")?.to_owned()),
    };
    Some(ConditionRule { on, test: test?, effect })
}

fn second_exam(section: &Section<'_>) -> Option<SecondExamRule> {
    section.require(&["column", "below"]);
    section.either("pass", "weight");
    let mix = || section.number("weight").map(SecondChance::Mix);
    let gives = section.number("pass").map(SecondChance::Pass).or_else(mix).unwrap_or(SecondChance::Better);
    let (from, below) = (section.number("from").unwrap_or_default(), section.number("below")?);
    Some(SecondExamRule { column: Pattern::new(section.text("column")?), from, below, gives })
}
