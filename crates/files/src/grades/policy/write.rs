//! Writing a policy as TOML, with comments that explain it in the reader's language.

use std::fmt::Display;

use ventanilla_rules::grades::Category;

use super::{Choice, Excused, ItemRule, Pattern, PolicyFile, Source};
use crate::words::Words;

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

    fn choose(&mut self, key: &str, choice: impl Choice) {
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
        toml.comment("categories");
        for (category, source) in self.policy.categories.iter().zip(&self.sources) {
            write_category(&mut toml, category, source);
        }
        toml.comment("items");
        self.items.iter().for_each(|rule| write_item(&mut toml, rule));
        self.write_grade(&mut toml);
        self.write_columns(&mut toml);
        self.write_scale(&mut toml);
        toml.text.trim_start().to_owned()
    }

    fn write_grade(&self, toml: &mut Toml) {
        let precision = self.policy.precision;
        toml.comment("grade");
        toml.line("[grade]");
        toml.set("out_of", precision.out_of);
        match precision.step.units() {
            1 => toml.set("decimals", precision.step.places()),
            _ => toml.set("step", precision.step),
        }
        toml.choose("rounding", precision.rounding);
        toml.set("tolerance", precision.tolerance);
        toml.choose("empty_category", self.policy.empty_category);
        toml.raise("cap", self.policy.capped);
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
    toml.set("weight", category.weight);
    toml.set("columns", list(source.columns.iter().map(Pattern::text)));
    toml.set_some("max", source.max);
    toml.choose("average", category.averaging);
    toml.set("drop", category.drop);
    toml.choose("drop_by", category.drop_by);
    toml.choose("blanks", category.blanks);
    toml.raise("extra_credit", category.extra_credit);
}

fn write_item(toml: &mut Toml, rule: &ItemRule) {
    toml.line("\n[[item]]");
    toml.set("column", quoted(rule.column.text()));
    toml.set_some("max", rule.max);
    toml.set_some("weight", rule.weight);
    toml.raise("never_drop", rule.never_drop);
    toml.raise("extra_credit", rule.extra_credit);
    toml.raise("above_max", rule.above_max);
    match &rule.excused {
        Excused::Everybody => toml.raise("excused", true),
        Excused::Students(ids) if ids.is_empty() => {}
        Excused::Students(ids) => toml.set("excused", list(ids.iter().map(String::as_str))),
    }
}
