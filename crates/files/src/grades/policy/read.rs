//! Reading a policy from TOML.

use std::cmp::Reverse;

use toml::de::DeTable;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Band, Category, Policy, Precision, Scale};
use ventanilla_sheets::text::to_text;
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::{Location, Problem};

use super::section::{Document, Section};
use super::{Excused, ItemRule, MAX_POLICY_BYTES, Pattern, PolicyFile, Preset, Source, read_provisions, setting};

#[rustfmt::skip]
const SECTIONS: [&str; 14] = [
    "category", "item", "grade", "reported", "columns", "scale", "sheets", "words", "make_up", "subtotal", "exemption",
    "condition", "second_exam", "step",
];
const CATEGORY: [&str; 12] = [
    "formerly",
    "name",
    "weight",
    "columns",
    "max",
    "average",
    "drop",
    "drop_highest",
    "drop_by",
    "blanks",
    "extra_credit",
    "convert",
];
const ITEM: [&str; 8] = ["column", "max", "weight", "never_drop", "extra_credit", "above_max", "excused", "convert"];
const GRADE: [&str; 12] = [
    "as_written",
    "out_of",
    "lowest",
    "decimals",
    "step",
    "rounding",
    "tolerance",
    "empty_category",
    "cap",
    "convert",
    "formula",
    "unknown_blanks",
];

impl PolicyFile {
    /// The policy, or everything that is wrong with it. `name` is what problems call the file.
    pub fn from_toml(name: &str, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        if bytes.len() > MAX_POLICY_BYTES {
            let cause = Message::new("grades-policy-too-large").with("limit", MAX_POLICY_BYTES / 1024);
            return Err(vec![Problem::new(Location::file(name), cause)]);
        }
        let (text, is_malformed) = to_text(bytes);
        let refusal = |cause: Message, is_there: &dyn Fn(&str) -> bool| {
            let line = text.lines().position(is_there).map(|line| line as u64 + 1);
            Err(vec![Problem::new(Location { line, ..Location::file(name) }, cause)])
        };
        if is_malformed {
            return refusal(Message::new("text-malformed"), &|line| line.contains(char::REPLACEMENT_CHARACTER));
        }
        let file = Self::from_stored(name, &text)?;
        match file.provisions.formulas.iter().find_map(|rule| rule.formula.miscalled_function()) {
            Some(function) => {
                refusal(Message::new("grades-policy-formula-arguments").with("name", function), &|line| {
                    line.contains("formula") && line.to_uppercase().contains(function)
                })
            }
            None => Ok(file),
        }
    }

    /// The same for a policy that a course already has, which must open whatever its formulas are.
    pub fn from_stored(name: &str, text: &str) -> Result<Self, Vec<Problem>> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
        let document = Document { name, text: &text, problems: Default::default() };
        let file = match DeTable::parse(&text) {
            Ok(table) => read(&Section::new(&document, table.get_ref(), 0..0, &SECTIONS)),
            Err(error) => {
                let cause = Message::new("grades-policy-syntax");
                let fix = Message::new("grades-policy-syntax-fix");
                document.complain(error.span().unwrap_or_default(), cause, Some(fix));
                Self::new(Policy::default(), Vec::new())
            }
        };
        document.problems.into_inner().finish(file)
    }
}

fn read(root: &Section<'_>) -> PolicyFile {
    let grade = root.section("grade", &GRADE);
    let has_formula = grade.as_ref().is_some_and(|grade| grade.has("formula"));
    if !has_formula && !root.has("category") {
        let missing = Message::new("grades-policy-missing-key").with("key", "category");
        root.complain("category", missing.on_pages(OnPages::Instead("grades-field-no-rules")));
    }
    let sections = root.sections("category", &CATEGORY);
    let (categories, sources): (Vec<_>, Vec<_>) = sections.iter().filter_map(|it| category(it, has_formula)).unzip();
    let mut file = PolicyFile::new(Policy::new(categories), sources);
    file.provisions = read_provisions::read(root, grade.as_ref(), &file);
    if root.has("category") && file.sources.len() == sections.len() && has_formula == file.has_formula() {
        super::objections(&file).into_iter().for_each(|objection| root.complain("category", objection));
    }
    (file.words, file.sheets) = (read_provisions::words(root), root.patterns("sheets").unwrap_or_default());
    file.items = root.sections("item", &ITEM).iter().filter_map(item).collect();
    if let Some(grade) = grade {
        file.policy.precision = precision(&grade);
        file.policy.lowest = grade.number("lowest").unwrap_or_default();
        file.policy.empty_category = grade.choice("empty_category").unwrap_or_default();
        file.policy.capped = grade.flag("cap");
        file.unknown_blanks = grade.flag("unknown_blanks");
    }
    if let Some(reported) = root.section("reported", &["column", "out_of"]) {
        file.reported = reported.text("column").map(Pattern::new);
        file.reported_out_of = reported.positive("out_of");
    }
    if let Some(columns) = root.section("columns", &["id", "name", "group", "ignore"]) {
        [file.id, file.name, file.group] = ["id", "name", "group"].map(|key| columns.text(key).map(Pattern::new));
        file.ignore = columns.patterns("ignore").unwrap_or_default();
    }
    // A policy that is a formula came from a sheet, whose outcomes are not known unless it says them.
    file.policy.scale = if has_formula { Scale::default() } else { file.policy.scale };
    if let Some(scale) = root.section("scale", &["preset", "out_of", "step", "outcomes"]).and_then(|it| scale(&it)) {
        file.policy.scale = scale;
    }
    file
}

/// A formula says itself what each category weighs.
fn category(section: &Section<'_>, has_formula: bool) -> Option<(Category, Source)> {
    section.require(if has_formula { &["name"] } else { &["name", "weight"] });
    let (name, weight) = (section.text("name"), section.number("weight").or(has_formula.then_some(0.into())));
    let mut category = Category::new(name.unwrap_or_default(), weight.unwrap_or_default());
    category.averaging = section.choice("average").unwrap_or_default();
    category.drop = section.count("drop", 0..=100).unwrap_or(0).into();
    category.drop_highest = section.count("drop_highest", 0..=100).unwrap_or(0).into();
    category.drop_by = section.choice("drop_by").unwrap_or_default();
    category.blanks = section.choice("blanks").unwrap_or_default();
    category.extra_credit = section.flag("extra_credit");
    let columns = section.patterns("columns").unwrap_or_else(|| Source::named(&category.name));
    let former_names = section.texts("formerly").unwrap_or_default().into_iter().map(str::to_owned).collect();
    let source = Source {
        columns,
        former_names,
        max: section.positive("max"),
        conversion: read_provisions::conversion(section),
    };
    name.and(weight).map(|_| (category, source))
}

fn item(section: &Section<'_>) -> Option<ItemRule> {
    section.require(&["column"]);
    let students = || section.texts("excused").unwrap_or_default().into_iter().map(str::to_owned).collect();
    Some(ItemRule {
        max: section.positive("max"),
        weight: section.positive("weight"),
        never_drop: section.flag("never_drop"),
        extra_credit: section.flag("extra_credit"),
        above_max: section.flag("above_max"),
        excused: match section.as_flag("excused") {
            Some(true) => Excused::Everybody,
            Some(false) => Excused::Students(Vec::new()),
            None => Excused::Students(students()),
        },
        conversion: read_provisions::conversion(section),
        column: Pattern::new(section.text("column")?),
    })
}

fn precision(grade: &Section<'_>) -> Precision {
    grade.either("decimals", "step");
    let usual = Precision::default();
    let by_decimals = grade.count("decimals", 0..=6).map(|places| Decimal::new(1, places));
    Precision {
        out_of: grade.positive("out_of").unwrap_or(usual.out_of),
        step: grade.positive("step").or(by_decimals).unwrap_or(usual.step),
        rounding: grade.choice("rounding").unwrap_or(usual.rounding),
        tolerance: grade.number("tolerance").unwrap_or(usual.tolerance),
        as_written: grade.flag("as_written"),
    }
}

fn scale(section: &Section<'_>) -> Option<Scale> {
    if section.has("preset") {
        ["out_of", "step", "outcomes"].iter().for_each(|key| section.either("preset", key));
        return section.choice("preset").map(Preset::scale);
    }
    section.require(&["outcomes"]);
    if section.has("out_of") || section.has("step") {
        section.require(&["out_of", "step"]);
    }
    let conversion = section.positive("out_of").zip(section.positive("step"));
    let band = |(outcome, from): (&str, Decimal)| Band { from, outcome: outcome.to_owned() };
    let mut bands: Vec<_> = section
        .entries("outcomes", Message::new("grades-policy-want-outcomes"), setting)?
        .into_iter()
        .map(band)
        .collect();
    bands.sort_by_key(|band| Reverse(band.from));
    if bands.windows(2).any(|pair| pair[0].from == pair[1].from)
        || bands.last().is_none_or(|last| last.from != 0.into())
    {
        section.complain("outcomes", Message::new("grades-policy-outcomes"));
    }
    Some(Scale { conversion, bands })
}
