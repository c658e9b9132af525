//! A policy as the fields of a form. What the form does not show, such as rules for single items, stays as it was.

use ventanilla_app::check::{self, Check};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::policy::{Choice, MAX_CATEGORIES, Pattern, Preset, Source, objections, setting};
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Category, Policy};

use crate::http::Form;

const MAX_PATTERNS_CHARS: usize = 2000;

fn list(patterns: &[Pattern]) -> String {
    patterns.iter().map(Pattern::text).collect::<Vec<_>>().join("; ")
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn fill(mut form: Form, file: &PolicyFile) -> Form {
    for (at, (category, source)) in file.policy.categories.iter().zip(&file.sources).enumerate() {
        let fields = [
            ("name", category.name.clone()),
            ("weight", category.weight.to_string()),
            ("drop", category.drop.to_string()),
            ("columns", list(&source.columns)),
            ("max", shown(source.max)),
            ("average", category.averaging.name().to_owned()),
            ("drop_by", category.drop_by.name().to_owned()),
            ("blanks", category.blanks.name().to_owned()),
            ("extra", category.extra_credit.to_string()),
        ];
        form = fields.into_iter().fold(form, |form, (name, value)| form.with(format!("{name}-{at}"), value));
    }
    let precision = file.policy.precision;
    form.with("out_of", precision.out_of)
        .with("step", precision.step)
        .with("rounding", precision.rounding.name())
        .with("tolerance", precision.tolerance)
        .with("empty_category", file.policy.empty_category.name())
        .with("cap", file.policy.capped)
        .with("scale", shown(file.preset().map(Choice::name)))
        .with("reported", shown(file.reported.as_ref().map(Pattern::text)))
        .with("reported_out_of", shown(file.reported_out_of))
        .with("ignore", list(&file.ignore))
}

/// How many categories the form has room for: up to the last that has a name, and one more.
pub(super) fn rows(form: &Form) -> usize {
    let last = (0..MAX_CATEGORIES).rfind(|at| !form.value(&format!("name-{at}")).trim().is_empty());
    last.map_or(1, |last| last + 2).min(MAX_CATEGORIES)
}

/// Reads fields, noting every fault. A wrong field reads as a harmless value, which `finish` then refuses.
struct Fields<'a> {
    form: &'a Form,
    check: Check,
}

impl Fields<'_> {
    fn read<T>(&mut self, name: &str, parse: impl FnOnce(&str) -> Result<T, Message>) -> Option<T> {
        self.check.field(name, parse(self.form.value(name).trim()))
    }

    fn number(&mut self, name: &str) -> Decimal {
        self.read(name, |typed| setting(typed).ok_or(Message::new("grades-field-number"))).unwrap_or_default()
    }

    fn positive(&mut self, name: &str) -> Decimal {
        let positive = |typed: &str| setting(typed).filter(|number| number.units() > 0);
        self.read(name, |typed| positive(typed).ok_or(Message::new("grades-field-positive"))).unwrap_or(1.into())
    }

    fn optional_positive(&mut self, name: &str) -> Option<Decimal> {
        (!self.form.value(name).trim().is_empty()).then(|| self.positive(name))
    }

    fn choice<T: Choice + Default>(&mut self, name: &str) -> T {
        self.read(name, |typed| T::named(typed).ok_or(Message::new("field-invalid"))).unwrap_or_default()
    }

    fn patterns(&mut self, name: &str) -> Vec<Pattern> {
        let text = self.read(name, |typed| check::text(typed, MAX_PATTERNS_CHARS)).unwrap_or_default();
        text.split(';').map(str::trim).filter(|text| !text.is_empty()).map(Pattern::new).collect()
    }

    fn weigh(&mut self, at: usize, category: &mut Category) {
        category.weight = self.number(&format!("weight-{at}"));
        let drop = |typed: &str| if typed.is_empty() { Ok(0) } else { check::count(typed, 0, 100) };
        category.drop = self.read(&format!("drop-{at}"), drop).unwrap_or(0) as usize;
    }

    fn category(&mut self, at: usize) -> (Category, Source) {
        let field = |name: &str| format!("{name}-{at}");
        let mut category = Category::new(self.read(&field("name"), check::name).unwrap_or_default(), 0.into());
        self.weigh(at, &mut category);
        category.averaging = self.choice(&field("average"));
        category.drop_by = self.choice(&field("drop_by"));
        category.blanks = self.choice(&field("blanks"));
        category.extra_credit = self.form.value(&field("extra")) == "true";
        let columns = Some(self.patterns(&field("columns"))).filter(|columns| !columns.is_empty());
        let source = Source {
            columns: columns.unwrap_or_else(|| Source::named(&category.name)),
            max: self.optional_positive(&field("max")),
            conversion: None,
        };
        (category, source)
    }

    fn finish(self, file: PolicyFile) -> AppResult<PolicyFile> {
        let file = self.check.finish(Some(file))?;
        match objections(&file).pop() {
            Some(objection) => {
                Err(AppError::invalid(Message::new("grades-policy-refused").with("objection", objection)))
            }
            None => Ok(file),
        }
    }
}

/// `file` with the form's weights and drops.
pub(super) fn read_weights(form: &Form, mut file: PolicyFile) -> AppResult<PolicyFile> {
    let mut fields = Fields { form, check: Check::default() };
    file.policy.categories.iter_mut().enumerate().for_each(|(at, category)| fields.weigh(at, category));
    fields.finish(file)
}

/// `file` with all that the form says. A category with no name is left out.
pub(super) fn read(form: &Form, mut file: PolicyFile) -> AppResult<PolicyFile> {
    let mut fields = Fields { form, check: Check::default() };
    let named = (0..rows(form)).filter(|at| !form.value(&format!("name-{at}")).trim().is_empty());
    let Policy { categories, precision, .. } = &mut file.policy;
    (*categories, file.sources) = named.map(|at| fields.category(at)).unzip();
    (precision.out_of, precision.step) = (fields.positive("out_of"), fields.positive("step"));
    (precision.rounding, precision.tolerance) = (fields.choice("rounding"), fields.number("tolerance"));
    file.policy.empty_category = fields.choice("empty_category");
    file.policy.capped = form.value("cap") == "true";
    if let Some(preset) = Preset::named(form.value("scale")) {
        file.policy.scale = preset.scale();
    }
    file.reported = fields.patterns("reported").pop();
    file.reported_out_of = fields.optional_positive("reported_out_of");
    file.ignore = fields.patterns("ignore");
    fields.finish(file)
}
