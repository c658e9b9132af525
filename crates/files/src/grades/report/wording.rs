//! Mistakes, verdicts and policies in words. They state facts, never motives.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{
    Blanks, Category, Course, Early, EmptyCategory, Finding, Fraction, Habit, Mistake, Policy, Scale, Standing,
    Verdict, suspect_weights,
};

use crate::grades::policy::{Choice, Excused, ItemRule};
use crate::grades::{Audited, PolicyFile};
use crate::words::{Message, Words};

/// What was done, such as "no mark was dropped in Labs".
pub fn mistake(mistake: &Mistake, course: &Course, words: Words) -> String {
    let message = Message::new(format!("grades-mistake-{}", mistake.cause().code()));
    let name = |item: &usize| course.items()[*item].name.as_str();
    words.say(&match mistake {
        Mistake::SameItemDropped(items) => message.with("items", items.iter().map(name).collect::<Vec<_>>().join(", ")),
        Mistake::WrongWeights(used) => message.with("weights", weights(used, course.policy(), words)),
        Mistake::Truncated(step) => message.with("places", step.places()),
        Mistake::ItemLeftOut { item, still_divided: false } => message.with("item", name(item)),
        Mistake::ItemLeftOut { item, .. } => {
            Message::new("grades-mistake-item-left-out-of-sum").with("item", name(item))
        }
        _ if let Some(category) = mistake.category() => {
            let name = &course.policy().categories[category].name;
            Message::new("grades-mistake-in").with("mistake", message).with("category", name)
        }
        _ => message,
    })
}

/// How a professor rounded, such as "the grade was rounded to 0.1".
fn rounding(habit: Habit, words: Words) -> String {
    let early = habit.early.map(|early| match early {
        Early::Subtotals(step) => Message::new("grades-rounded-subtotals").with("step", step),
        Early::Averages(step) => Message::new("grades-rounded-averages").with("step", step),
    });
    sentence([early, habit.step.map(|step| Message::new("grades-rounded-grade").with("step", step))], words)
}

/// The mistake or the rounding that a wrong grade is consistent with.
pub(super) fn reason(finding: &Finding, course: &Course, words: Words) -> Option<String> {
    let mistake = finding.mistake.as_ref().map(|found| mistake(found, course, words));
    mistake.or_else(|| finding.rounding.map(|habit| rounding(habit, words)))
}

/// How many of a group's grades differ by rounding alone, and the setting that would accept them.
pub fn rounding_advice(audited: &Audited, words: Words) -> Option<String> {
    let rounded = audited.audit.findings.iter().filter(|finding| finding.rounding.is_some());
    let habit = rounded.clone().find_map(|finding| finding.rounding)?;
    let setting = match habit {
        Habit { step: Some(step), early: None } if step.units() == 1 => format!("decimals = {}", step.places()),
        _ => {
            let gaps =
                rounded.clone().map(Finding::difference).map(|gap| Decimal::new(gap.units().abs(), gap.places()));
            format!("tolerance = {}", gaps.max()?)
        }
    };
    let advice = words.t("grades-rounding-advice").with("count", rounded.count()).with("setting", setting);
    Some(advice.with("rounding", rounding(habit, words)).to_string())
}

/// "Consistent with: …", or that no cause is known.
pub fn cause(finding: &Finding, course: &Course, words: Words) -> String {
    match reason(finding, course, words) {
        Some(reason) => words.t("grades-consistent-with").with("mistake", reason).to_string(),
        None => words.t("grades-no-cause").to_string(),
    }
}

/// What there is to say about one student's reported grade.
pub fn remark(audited: &Audited, student: usize, words: Words) -> String {
    match audited.audit.finding(student) {
        Some(finding) => cause(finding, &audited.group.course, words),
        None if audited.group.records[student].reported.is_some() => words.t("grades-reported-right").to_string(),
        None => words.t("grades-reported-missing").to_string(),
    }
}

/// The verdict's code, told apart further for people.
pub fn verdict_kind(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Rounded(_) => "rounded",
        _ => verdict.code(),
    }
}

/// The verdict in two or three words.
pub fn verdict_label(verdict: &Verdict, words: Words) -> String {
    words.t(format!("grades-verdict-label-{}", verdict_kind(verdict))).to_string()
}

/// The verdict as an answer to a complaint.
pub fn verdict(audited: &Audited, words: Words) -> String {
    let audit = &audited.audit;
    let phrase = words.t(format!("grades-verdict-{}", verdict_kind(&audit.verdict)));
    let phrase = phrase.with("wrong", audit.findings.len()).with("checked", audit.grades.len() - audited.unreported());
    let describe = |found: &Mistake| mistake(found, &audited.group.course, words);
    let phrase = match &audit.verdict {
        Verdict::Correct | Verdict::Unchecked | Verdict::Rounded(_) | Verdict::Unexplained => phrase,
        Verdict::WholeGroup(shared) => phrase.with("mistake", describe(shared)),
        Verdict::SomeStudents { cause, affected, spared } => {
            let mut mistakes = audit.findings.iter().filter_map(|finding| finding.mistake.as_ref());
            let shared = mistakes.find(|found| found.cause() == *cause).map(describe).unwrap_or_default();
            phrase.with("mistake", shared).with("affected", affected).with("spared", spared)
        }
    };
    rounding_advice(audited, words).map_or(phrase.to_string(), |advice| format!("{phrase} {advice}"))
}

/// Who lost and who gained, and who could not be checked.
pub fn tally(audited: &Audited, words: Words) -> Vec<String> {
    let findings = &audited.audit.findings;
    let lost = findings.iter().filter(|finding| finding.correct > finding.reported).count();
    let counts = [
        ("grades-tally-lost", lost),
        ("grades-tally-gained", findings.len() - lost),
        ("grades-tally-unreported", audited.unreported()),
        ("grades-tally-left-out", audited.group.left_out),
    ];
    counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(id, count)| words.t(id).with("count", count).to_string())
        .collect()
}

/// A preset's outcomes are translated; a policy's own are shown as written.
pub fn outcome(outcome: &str, words: Words) -> String {
    match outcome {
        Scale::PASS | Scale::SECOND_EXAM | Scale::FAIL => words.t(format!("grades-outcome-{outcome}")).to_string(),
        own => own.to_owned(),
    }
}

/// The outcome with its figure on the scale: `Pass (7.0)`.
pub fn standing(standing: Standing<'_>, words: Words) -> String {
    format!("{} ({})", outcome(standing.outcome, words), words.decimal(standing.figure))
}

/// A difference with its sign.
pub fn signed(number: Decimal, words: Words) -> String {
    format!("{}{}", if number.units() > 0 { "+" } else { "" }, words.decimal(number))
}

/// A number with no zeros at its end.
pub fn short(number: impl Into<Fraction>, words: Words) -> String {
    words.decimal(number.into().to_short_decimal(4))
}

fn weights(weights: &[Decimal], policy: &Policy, words: Words) -> String {
    let each =
        |(category, weight): (&Category, &Decimal)| format!("{} {}\u{A0}%", category.name, short(*weight, words));
    policy.categories.iter().zip(weights).map(each).collect::<Vec<_>>().join(", ")
}

/// The warning that the policy may be what is wrong. Takes each group's `Audit::other_weights`.
pub fn suspicion<'a>(
    groups: impl IntoIterator<Item = Option<&'a [Decimal]>>,
    policy: &Policy,
    words: Words,
) -> Option<String> {
    let sets: Vec<_> = suspect_weights(groups)?.into_iter().map(|set| weights(set, policy, words)).collect();
    Some(words.t("grades-suspect-policy").with("weights", sets.join(" / ")).to_string())
}

/// The policy, as a label and a sentence for each of its parts.
pub fn policy(file: &PolicyFile, words: Words) -> Vec<(String, String)> {
    let policy = &file.policy;
    let mut lines: Vec<_> = policy.categories.iter().map(|it| (it.name.clone(), category(it, words))).collect();
    lines.extend(file.items.iter().map(|rule| (rule.column.text().to_owned(), item(rule, words))));
    lines.push((words.t("grades-rule-grade").to_string(), grade(policy, words)));
    lines.push((words.t("grades-rule-scale").to_string(), scale(&policy.scale, words)));
    lines
}

fn sentence(parts: impl IntoIterator<Item = Option<Message>>, words: Words) -> String {
    parts.into_iter().flatten().map(|part| words.say(&part)).collect::<Vec<_>>().join("; ")
}

fn category(category: &Category, words: Words) -> String {
    let weight = if category.extra_credit { "grades-rule-extra-weight" } else { "grades-rule-weight" };
    let dropped = Message::new(format!("grades-rule-drop-{}", category.drop_by.name())).with("count", category.drop);
    let parts = [
        Some(Message::new(weight).with("weight", category.weight)),
        Some(Message::new(format!("grades-rule-average-{}", category.averaging.name()))),
        (category.drop > 0).then_some(dropped),
        Some(Message::new(if category.blanks == Blanks::Skip {
            "grades-rule-blanks-skip"
        } else {
            "grades-rule-blanks-zero"
        })),
    ];
    sentence(parts, words)
}

/// Students are counted, not named, since their classmates may read this.
fn item(rule: &ItemRule, words: Words) -> String {
    let parts = [
        rule.max.map(|max| Message::new("grades-rule-out-of").with("max", max)),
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

fn grade(policy: &Policy, words: Words) -> String {
    let precision = policy.precision;
    let parts = [
        Some(Message::new("grades-rule-out-of").with("max", precision.out_of)),
        Some(Message::new(format!("grades-rule-rounding-{}", precision.rounding.name())).with("step", precision.step)),
        (precision.tolerance.units() > 0)
            .then(|| Message::new("grades-rule-tolerance").with("tolerance", precision.tolerance)),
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
