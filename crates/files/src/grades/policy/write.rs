//! Writing a policy as TOML, with comments that explain it in the reader's language.

use std::fmt::Display;

use ventanilla_rules::PersonId;
use ventanilla_rules::grades::{Category, Conversion, Effect, SecondChance, Test};
use ventanilla_sheets::formula::with_titles;
use ventanilla_sheets::words::Words;

use super::{Excused, ItemRule, Meaning, Named, Pattern, PolicyFile, Source, Watched};

struct Toml {
    text: String,
    words: Words,
}

impl Toml {
    fn comment(&mut self, topic: &str) {
        self.text.push('\n');
        for line in self.words.t(format!("grades-toml-{topic}")).to_string().lines() {
            self.line(format!("# {line}").trim_end());
        }
    }

    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.line(&format!("{key} = {value}"));
    }

    fn set_some(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    fn raise(&mut self, key: &str, flag: bool) {
        self.set_some(key, flag.then_some(true));
    }

    fn convert(&mut self, conversion: &Option<Conversion>) {
        let corners =
            conversion.iter().flat_map(Conversion::corners).map(|(percent, mark)| format!("\"{percent}\" = {mark}"));
        let corners: Vec<_> = corners.collect();
        self.set_some("convert", conversion.as_ref().map(|_| format!("{{ {} }}", corners.join(", "))));
    }

    fn choose(&mut self, key: &str, choice: impl Named) {
        self.set(key, quoted(choice.name()));
    }

    fn name(&mut self, key: &str, pattern: &Option<Pattern>) {
        self.set_some(key, pattern.as_ref().map(|pattern| quoted(pattern.text())));
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn list<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", texts.map(quoted).collect::<Vec<_>>().join(", "))
}

impl PolicyFile {
    /// Text that [`from_toml`](Self::from_toml) reads back as this policy.
    pub fn to_toml(&self, words: Words) -> String {
        let mut toml = Toml { text: String::new(), words };
        toml.set_some("sheets", (!self.sheets.is_empty()).then(|| list(self.sheets.iter().map(Pattern::text))));
        if !self.sources.is_empty() {
            toml.comment("categories");
        }
        for (category, source) in self.policy.categories.iter().zip(&self.sources) {
            write_category(&mut toml, category, source);
        }
        if !self.sources.is_empty() {
            toml.comment("items");
        }
        self.items.iter().for_each(|rule| write_item(&mut toml, rule));
        self.write_steps(&mut toml);
        self.write_grade(&mut toml);
        self.write_provisions(&mut toml);
        self.write_words(&mut toml);
        self.write_columns(&mut toml);
        self.write_scale(&mut toml);
        toml.text.trim_start().to_owned()
    }

    fn write_grade(&self, toml: &mut Toml) {
        let precision = self.policy.precision;
        toml.comment("grade");
        toml.line("[grade]");
        let formula = self.provisions.formulas.last();
        toml.set_some("formula", formula.map(|last| quoted(&with_titles(&last.formula, Pattern::text))));
        toml.raise("unknown_blanks", self.unknown_blanks);
        toml.set("out_of", precision.out_of);
        toml.set_some("lowest", Some(self.policy.lowest).filter(|lowest| lowest.units() > 0));
        toml.convert(&self.provisions.conversion);
        match precision.step.units() {
            1 => toml.set("decimals", precision.step.places()),
            _ => toml.set("step", precision.step),
        }
        toml.choose("rounding", precision.rounding);
        toml.set("tolerance", precision.tolerance);
        toml.raise("as_written", precision.as_written);
        toml.choose("empty_category", self.policy.empty_category);
        toml.raise("cap", self.policy.capped);
    }

    fn write_steps(&self, toml: &mut Toml) {
        let Some((_, steps)) = self.provisions.formulas.split_last() else { return };
        toml.comment("formulas");
        for step in steps {
            toml.line("\n[[step]]");
            toml.set("name", quoted(&step.name));
            toml.set("formula", quoted(&with_titles(&step.formula, Pattern::text)));
        }
    }

    fn write_provisions(&self, toml: &mut Toml) {
        let rules = &self.provisions;
        for rule in &rules.make_ups {
            toml.line("\n[[make_up]]");
            toml.set("column", quoted(rule.column.text()));
            toml.set("replaces", list(rule.replaces.iter().map(Pattern::text)));
            toml.raise("only_missing", rule.only_missing);
        }
        for rule in &rules.subtotals {
            toml.line("\n[[subtotal]]");
            toml.set("name", quoted(&rule.name));
            toml.set("categories", list(rule.categories.iter().map(String::as_str)));
            toml.set("step", rule.step);
        }
        for rule in &rules.exemptions {
            toml.line("\n[[exemption]]");
            toml.set("category", quoted(&rule.category));
            toml.set("from", rule.from);
            toml.raise("even_if_sat", rule.even_if_sat);
        }
        rules.conditions.iter().for_each(|rule| write_condition(toml, rule));
        if let Some(rule) = &rules.second_exam {
            toml.line("\n[second_exam]");
            toml.set("column", quoted(rule.column.text()));
            toml.set("from", rule.from);
            toml.set("below", rule.below);
            match rule.gives {
                SecondChance::Pass(grade) => toml.set("pass", grade),
                SecondChance::Mix(weight) => toml.set("weight", weight),
                SecondChance::Better => {}
            }
        }
    }

    fn write_words(&self, toml: &mut Toml) {
        toml.comment("words");
        toml.line("[words]");
        for (word, meaning) in &self.words {
            match meaning {
                Meaning::Mark(mark) => toml.set(&quoted(word), mark),
                Meaning::Blank => toml.set(&quoted(word), quoted("blank")),
                Meaning::Excused => toml.set(&quoted(word), quoted("excused")),
            }
        }
    }

    fn write_columns(&self, toml: &mut Toml) {
        toml.comment("reported");
        toml.line("[reported]");
        toml.name("column", &self.reported);
        toml.set_some("out_of", self.reported_out_of);

        toml.comment("columns");
        toml.line("[columns]");
        toml.name("id", &self.id);
        toml.name("name", &self.name);
        toml.name("group", &self.group);
        toml.set("ignore", list(self.ignore.iter().map(Pattern::text)));
    }

    fn write_scale(&self, toml: &mut Toml) {
        toml.comment("scale");
        toml.line("[scale]");
        if let Some(preset) = self.preset() {
            return toml.choose("preset", preset);
        }
        let scale = &self.policy.scale;
        toml.set_some("out_of", scale.conversion.map(|(top, _)| top));
        toml.set_some("step", scale.conversion.map(|(_, step)| step));
        toml.line("\n[scale.outcomes]");
        scale.bands.iter().for_each(|band| toml.set(&quoted(&band.outcome), band.from));
    }
}

fn write_category(toml: &mut Toml, category: &Category, source: &Source) {
    toml.line("\n[[category]]");
    toml.set("name", quoted(&category.name));
    let former_names = source.former_names.iter().map(String::as_str);
    toml.set_some("formerly", (!source.former_names.is_empty()).then(|| list(former_names)));
    toml.set("weight", category.weight);
    toml.set("columns", list(source.columns.iter().map(Pattern::text)));
    toml.set_some("max", source.max);
    toml.choose("average", category.averaging);
    toml.set("drop", category.drop);
    toml.set_some("drop_highest", Some(category.drop_highest).filter(|count| *count > 0));
    toml.convert(&source.conversion);
    toml.choose("drop_by", category.drop_by);
    toml.choose("blanks", category.blanks);
    toml.raise("extra_credit", category.extra_credit);
}

fn write_condition(toml: &mut Toml, rule: &super::ConditionRule) {
    toml.line("\n[[condition]]");
    match &rule.on {
        Watched::Column(column) => toml.set("column", quoted(column.text())),
        Watched::Category(name) => toml.set("category", quoted(name)),
        Watched::Grade => {}
    }
    match rule.test {
        Test::Below(limit) => toml.set("below", limit),
        Test::Above(limit) => toml.set("above", limit),
        Test::Missing => toml.raise("missing", true),
    }
    match &rule.effect {
        Effect::Cap(grade) => toml.set("cap", grade),
        Effect::Grade(grade) => toml.set("grade", grade),
        Effect::Outcome(outcome) => toml.set("outcome", quoted(outcome)),
    }
}

fn write_item(toml: &mut Toml, rule: &ItemRule) {
    toml.line("\n[[item]]");
    toml.set("column", quoted(rule.column.text()));
    toml.set_some("max", rule.max);
    toml.set_some("weight", rule.weight);
    toml.raise("never_drop", rule.never_drop);
    toml.raise("extra_credit", rule.extra_credit);
    toml.raise("above_max", rule.above_max);
    toml.convert(&rule.conversion);
    match &rule.excused {
        Excused::Everybody => toml.raise("excused", true),
        Excused::Students(ids) if ids.is_empty() => {}
        Excused::Students(ids) => toml.set("excused", list(ids.iter().map(String::as_str))),
    }
}

impl PolicyFile {
    /// A policy's text with these students taken off its lists of who is excused. Anything else stays as it was.
    pub fn without_students(toml: &str, goes: impl Fn(&PersonId) -> bool, words: Words) -> String {
        let Ok(mut policy) = Self::from_stored("", toml) else { return toml.to_owned() };
        let before = policy.clone();
        for item in &mut policy.items {
            if let Excused::Students(excused) = &mut item.excused {
                excused.retain(|id| !goes(&PersonId::new(id)));
            }
        }
        if policy == before { toml.to_owned() } else { policy.to_toml(words) }
    }
}
