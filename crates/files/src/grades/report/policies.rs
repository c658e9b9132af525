//! A policy in words: a label and a sentence for each of its parts.

use ventanilla_rules::formula::Expr;
use ventanilla_rules::grades::{
    Blanks, Category, Conversion, Effect, EmptyCategory, Policy, Scale, SecondChance, Test,
};
use ventanilla_sheets::words::{Message, Words};

use super::formulas::{describe, listed};
use super::wording::{outcome, sentence, short};
use crate::grades::PolicyFile;
use crate::grades::policy::{Excused, ItemRule, Meaning, Named, Pattern, Source, Watched};

pub fn policy(file: &PolicyFile, words: Words) -> Vec<(String, String)> {
    let (policy, label) = (&file.policy, |id: &str| words.t(id).to_string());
    let categories = policy.categories.iter().zip(&file.sources);
    let mut lines: Vec<_> =
        categories.map(|(it, source)| (it.name.clone(), category(it, source, file, words))).collect();
    lines.extend(file.items.iter().map(|rule| (rule.column.text().to_owned(), item(rule, words))));
    lines.extend(provisions(file, words));
    lines.extend(file.words.iter().map(|(word, meaning)| (word.clone(), words.say(&counts_as(*meaning)))));
    lines.push((label("grades-rule-grade"), grade(policy, file.provisions.conversion.as_ref(), words)));
    lines.extend((!policy.scale.bands.is_empty()).then(|| (label("grades-rule-scale"), scale(&policy.scale, words))));
    lines
}

fn counts_as(meaning: Meaning) -> Message {
    match meaning {
        Meaning::Mark(mark) => Message::new("grades-rule-word-mark").with("mark", mark),
        Meaning::Blank => Message::new("grades-rule-word-blank"),
        Meaning::Excused => Message::new("grades-rule-word-excused"),
    }
}

fn category(category: &Category, source: &Source, file: &PolicyFile, words: Words) -> String {
    let weight = if category.extra_credit { "grades-rule-extra-weight" } else { "grades-rule-weight" };
    let dropped = Message::new(format!("grades-rule-drop-{}", category.drop_by.name())).with("count", category.drop);
    let is_one_column = matches!(&source.columns[..], [only] if !only.text().contains(['#', '*']));
    let parts = [
        (!file.has_formula()).then(|| Message::new(weight).with("weight", short(category.weight, words))),
        (!is_one_column).then(|| Message::new(format!("grades-rule-average-{}", category.averaging.name()))),
        source.conversion.as_ref().map(|it| conversion(it, words)),
        (category.drop > 0).then_some(dropped),
        (category.drop_highest > 0)
            .then(|| Message::new("grades-rule-drop-highest").with("count", category.drop_highest)),
        match category.blanks {
            Blanks::Unknown => None,
            Blanks::Skip => Some(Message::new("grades-rule-blanks-skip")),
            Blanks::Kept => Some(Message::new("grades-rule-blanks-kept")),
            _ if file.policy.lowest.units() > 0 => {
                Some(Message::new("grades-rule-blanks-lowest").with("mark", file.policy.lowest))
            }
            _ => Some(Message::new("grades-rule-blanks-zero")),
        },
    ];
    sentence(parts, words)
}

pub(super) fn conversion(conversion: &Conversion, words: Words) -> Message {
    let corner = |&(percent, mark)| {
        words
            .t("grades-rule-corner")
            .with("percent", short(percent, words))
            .with("mark", short(mark, words))
            .to_string()
    };
    let corners: Vec<String> = conversion.corners().iter().map(corner).collect();
    Message::new("grades-rule-convert").with("corners", corners.join(", "))
}

/// Students are counted, not named, since their classmates may read this.
fn item(rule: &ItemRule, words: Words) -> String {
    let parts = [
        rule.max.map(|max| Message::new("grades-rule-out-of").with("max", max)),
        rule.conversion.as_ref().map(|it| conversion(it, words)),
        rule.weight.map(|weight| Message::new("grades-rule-item-weight").with("weight", weight)),
        rule.never_drop.then(|| Message::new("grades-rule-never-drop")),
        rule.extra_credit.then(|| Message::new("grades-rule-extra-credit")),
        rule.above_max.then(|| Message::new("grades-rule-above-max")),
        match &rule.excused {
            Excused::Everybody => Some(Message::new("grades-rule-excused-all")),
            Excused::Students(ids) if ids.is_empty() => None,
            Excused::Students(ids) => Some(Message::new("grades-rule-excused").with("count", ids.len())),
        },
    ];
    sentence(parts, words)
}

fn provisions(file: &PolicyFile, words: Words) -> Vec<(String, String)> {
    let (rules, mut lines) = (&file.provisions, Vec::new());
    let line = |label: &str, rule: Message| (label.to_owned(), words.say(&rule));
    for rule in &rules.make_ups {
        let id = if rule.only_missing { "grades-rule-make-up-missing" } else { "grades-rule-make-up" };
        lines.push(line(
            rule.column.text(),
            Message::new(id).with("items", listed(rule.replaces.iter().map(Pattern::text), words)),
        ));
    }
    for rule in &rules.subtotals {
        let parts = listed(rule.categories.iter().map(String::as_str), words);
        lines.push(line(&rule.name, Message::new("grades-rule-subtotal").with("parts", parts).with("step", rule.step)));
    }
    for rule in &rules.exemptions {
        let id = if rule.even_if_sat { "grades-rule-exemption-always" } else { "grades-rule-exemption" };
        lines.push(line(&rule.category, Message::new(id).with("from", rule.from)));
    }
    for rule in &rules.formulas {
        let name = if rule.name.is_empty() { words.t("grades-rule-final").to_string() } else { rule.name.clone() };
        let titled = rule.formula.map(&mut |title| Expr::Ref(title.text().to_owned()));
        lines.push((name, describe(&titled, words)));
    }
    for rule in &rules.conditions {
        let subject = match &rule.on {
            Watched::Column(column) => column.text().to_owned(),
            Watched::Category(name) => name.clone(),
            Watched::Grade => words.t("grades-rule-grade").to_string(),
        };
        lines.push(line(&subject, condition(rule.test, &rule.effect, words)));
    }
    if let Some(rule) = &rules.second_exam {
        let gives = match rule.gives {
            SecondChance::Pass(grade) => Message::new("grades-rule-second-pass").with("grade", grade),
            SecondChance::Better => Message::new("grades-rule-second-better"),
            SecondChance::Mix(weight) => Message::new("grades-rule-second-mix").with("weight", weight),
        };
        lines.push(line(
            rule.column.text(),
            Message::new("grades-rule-second-exam")
                .with("from", rule.from)
                .with("below", rule.below)
                .with("gives", gives),
        ));
    }
    lines
}

/// Such as "under 2.0, the grade is at most 2.9".
pub(super) fn condition(test: Test, effect: &Effect, words: Words) -> Message {
    let test = match test {
        Test::Below(limit) => Message::new("grades-rule-below").with("limit", limit),
        Test::Above(limit) => Message::new("grades-rule-above").with("limit", limit),
        Test::Missing => Message::new("grades-rule-missing"),
    };
    match effect {
        Effect::Cap(grade) => Message::new("grades-rule-cap").with("grade", grade),
        Effect::Grade(grade) => Message::new("grades-rule-set-grade").with("grade", grade),
        Effect::Outcome(name) => Message::new("grades-rule-set-outcome").with("outcome", outcome(name, words)),
    }
    .with("test", test)
}

fn grade(policy: &Policy, converted: Option<&Conversion>, words: Words) -> String {
    let precision = policy.precision;
    let parts = [
        Some(Message::new("grades-rule-out-of").with("max", precision.out_of)),
        converted.map(|it| conversion(it, words)),
        Some(Message::new(format!("grades-rule-rounding-{}", precision.rounding.name())).with("step", precision.step)),
        (precision.tolerance.units() > 0)
            .then(|| Message::new("grades-rule-tolerance").with("tolerance", precision.tolerance)),
        precision.as_written.then(|| Message::new("grades-rule-as-written")),
        (policy.empty_category == EmptyCategory::Zero).then(|| Message::new("grades-rule-empty-zero")),
        policy.capped.then(|| Message::new("grades-rule-capped")),
    ];
    sentence(parts, words)
}

fn scale(scale: &Scale, words: Words) -> String {
    let conversion =
        scale.conversion.map(|(top, step)| Message::new("grades-rule-conversion").with("top", top).with("step", step));
    let bands = scale.bands.iter().filter(|band| band.from.units() > 0).map(|band| {
        Some(Message::new("grades-rule-band").with("outcome", outcome(&band.outcome, words)).with("from", band.from))
    });
    sentence(std::iter::once(conversion).chain(bands), words)
}
