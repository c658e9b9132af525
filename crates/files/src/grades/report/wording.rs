//! Mistakes, verdicts and policies in words. They state facts, never motives.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{
    Category, Course, Early, Finding, Fraction, Habit, Mistake, Policy, Scale, Standing, Verdict, suspect_weights,
};
use ventanilla_sheets::words::{Message, Words};

use super::cells;
pub use super::policies::policy;
use crate::grades::{Audited, Unchecked};

/// What was done, such as "no mark was dropped in Labs".
pub fn mistake(mistake: &Mistake, course: &Course, words: Words) -> String {
    let message = Message::new(format!("grades-mistake-{}", mistake.cause().code()));
    let name = |item: &usize| course.items()[*item].name.as_str();
    words.say(&match mistake {
        Mistake::SameItemDropped(items) => message.with("items", items.iter().map(name).collect::<Vec<_>>().join(", ")),
        Mistake::WrongWeights(used) => message.with("weights", weights(used, course.policy(), words)),
        Mistake::ItemWeights(used) => {
            let each = used.iter().map(|(item, weight)| format!("{} {}\u{A0}%", name(item), short(*weight, words)));
            message.with("weights", each.collect::<Vec<_>>().join(", "))
        }
        Mistake::ExtraRule(columns) => Message::new("grades-mistake-extra-rule")
            .with("columns", super::formulas::listed(columns.iter().map(String::as_str), words)),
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

/// What a sheet's formulas show of a wrong grade, or else the mistake or the rounding that it is consistent with.
pub(super) fn reason(audited: &Audited, finding: &Finding, words: Words) -> Option<String> {
    let describe = |found: &Mistake| mistake(found, &audited.group.course, words);
    let departure = cells::departure(&audited.group, finding.student, words).filter(|_| finding.proven);
    match (&finding.mistake, departure) {
        (Some(Mistake::TypedOver | Mistake::DifferentFormula | Mistake::StaleValue), Some(departure)) => {
            Some(departure)
        }
        (Some(found), Some(departure)) => Some(format!("{}: {departure}", describe(found))),
        (Some(found), None) => Some(describe(found)),
        (None, _) => finding.rounding.map(|habit| rounding(habit, words)),
    }
}

/// The same in a few words, for a table.
pub(super) fn brief_reason(audited: &Audited, finding: &Finding, words: Words) -> Option<String> {
    let Some(found) = &finding.mistake else { return reason(audited, finding, words) };
    let cell = audited
        .group
        .cells
        .get(finding.student)
        .filter(|it| finding.proven && it.usual_rows > 0)
        .map(|it| format!(" ({})", it.cell));
    Some(mistake(found, &audited.group.course, words) + &cell.unwrap_or_default())
}

/// How many of a group's grades differ by rounding alone, and the setting that would accept them.
pub fn rounding_advice(audited: &Audited, words: Words) -> Option<String> {
    let rounded = audited
        .audit
        .findings
        .iter()
        .filter(|finding| finding.rounding.is_some() && audited.group.method.own.is_none());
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

/// What the formulas show, or "Consistent with: …", or that no cause is known.
pub fn cause(audited: &Audited, finding: &Finding, words: Words) -> String {
    let id = if finding.proven { "grades-formulas-show" } else { "grades-consistent-with" };
    match reason(audited, finding, words) {
        Some(reason) => words.t(id).with("mistake", reason).to_string(),
        None => words.t("grades-no-cause").to_string(),
    }
}

/// Why a grade was wrong, for a paper that is signed. It states no guess, and no cell or formula.
pub fn formal_cause(audited: &Audited, finding: Option<&Finding>, words: Words) -> String {
    let reason = finding.filter(|it| it.proven).and_then(|finding| match &finding.mistake {
        Some(Mistake::TypedOver) => Some(words.t("grades-formal-typed-over").to_string()),
        Some(Mistake::StaleValue) => Some(words.t("grades-formal-stale-value").to_string()),
        Some(Mistake::DifferentFormula | Mistake::ExtraRule(_)) => None,
        Some(found) => Some(mistake(found, &audited.group.course, words)),
        None => finding.rounding.map(|habit| rounding(habit, words)),
    });
    reason
        .map_or(words.t("grades-not-by-the-rules"), |it| words.t("grades-formal-cause").with("mistake", it))
        .to_string()
}

/// What there is to say about one student's reported grade.
pub fn remark(audited: &Audited, student: usize, words: Words) -> String {
    match audited.audit.finding(student) {
        Some(finding) => cause(audited, finding, words),
        None => match audited.unchecked.get(&student) {
            None => words.t("grades-reported-right").to_string(),
            Some(Unchecked::NoGrade) => words.t("grades-reported-missing").to_string(),
            Some(why) => words.t("grades-reported-unchecked").with("why", why.message()).to_string(),
        },
    }
}

/// The note in a student's row, for staff.
pub fn note(audited: &Audited, student: usize, words: Words) -> Option<String> {
    Some(words.t("grades-row-note").with("note", audited.group.note(student)?).to_string())
}

/// A finding's reported grade and its correct one, as figures or as letters.
pub fn grades(audited: &Audited, finding: &Finding, words: Words) -> [String; 2] {
    let [reported, correct] = audited.group.letters(finding.student);
    [
        reported.unwrap_or_else(|| words.decimal(finding.reported)),
        correct.unwrap_or_else(|| words.decimal(finding.correct)),
    ]
}

/// The one cause of several findings that all have it, which the verdict says for them.
pub(super) fn shares_a_cause(audited: &Audited) -> bool {
    let (findings, Verdict::WholeGroup(shared)) = (&audited.audit.findings, &audited.audit.verdict) else {
        return false;
    };
    findings.len() > 1 && findings.iter().all(|finding| finding.mistake.as_ref() == Some(shared))
}

/// A line for each reason why students were not checked, with their ids.
pub fn unchecked(audited: &Audited, words: Words) -> Vec<String> {
    unchecked_for(audited, |_| true, words)
}

/// The same, for some reasons only.
pub fn unchecked_for(audited: &Audited, is_wanted: impl Fn(&Unchecked) -> bool, words: Words) -> Vec<String> {
    const NAMED: usize = 12;
    let mut reasons = Vec::<(&Unchecked, Vec<usize>)>::new();
    for (&student, why) in audited.unchecked.iter().filter(|(_, why)| is_wanted(why)) {
        match reasons.iter_mut().take(NAMED).find(|(known, _)| *known == why) {
            Some((_, students)) => students.push(student),
            None => reasons.push((why, vec![student])),
        }
    }
    let line = |(why, students): (&Unchecked, Vec<usize>)| {
        let mut ids: Vec<_> = students.iter().take(NAMED).map(|&at| audited.group.students[at].id.as_str()).collect();
        ids.extend((students.len() > NAMED).then_some("…"));
        let line = words.t("grades-unchecked-line").with("count", students.len()).with("students", ids.join(", "));
        let shown = students
            .iter()
            .take(if *why == Unchecked::NoGrade { 0 } else { 3 })
            .filter(|&&at| audited.group.cells.get(at).is_some_and(|cell| cell.usual_formula.is_some()))
            .flat_map(|&at| cells::formulas(&audited.group, at, words));
        shown.fold(line.with("why", why.message()).to_string(), |line, (label, formula)| {
            format!("{line} {label}: {formula}.")
        })
    };
    reasons.into_iter().take(2 * NAMED).map(line).collect()
}

/// The verdict's code, told apart further for people. "Correct" means that there is nothing more to read.
pub fn verdict_kind(audited: &Audited) -> &'static str {
    match &audited.audit.verdict {
        Verdict::Rounded(_) => "rounded",
        Verdict::Correct if !audited.unchecked.is_empty() || !audited.group.left_out.is_empty() => "partly",
        Verdict::Correct if audited.justified > 0 => "justified",
        Verdict::Correct if audited.group.has_warnings || audited.odd_total().is_some() => "warned",
        verdict => verdict.code(),
    }
}

/// The verdict in a few words.
pub fn verdict_label(audited: &Audited, words: Words) -> String {
    let label = words.t(format!("grades-verdict-label-{}", verdict_kind(audited)));
    label.with("count", audited.unchecked.len() + audited.group.left_out.len()).to_string()
}

/// The verdict as an answer to a complaint.
pub fn verdict(audited: &Audited, words: Words) -> String {
    let audit = &audited.audit;
    let (is_own, is_proven) = (audited.group.method.own.is_some(), audit.findings.iter().all(|finding| finding.proven));
    let kind = match &audit.verdict {
        Verdict::Correct if audited.justified > 0 => "justified",
        Verdict::Correct if is_own => "own-correct",
        Verdict::Unchecked if is_own => "own-unchecked",
        Verdict::SomeStudents { .. } if is_proven => "rows-differ",
        Verdict::WholeGroup(_) if is_proven => "whole-group-proven",
        Verdict::Rounded(_) => "rounded",
        verdict => verdict.code(),
    };
    let phrase = words.t(format!("grades-verdict-{kind}"));
    let phrase = phrase.with("wrong", audit.findings.len()).with("checked", audited.checked());
    let phrase = phrase.with("justified", audited.justified);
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
        ("grades-tally-unchecked", audited.unchecked.len()),
        ("grades-tally-left-out", audited.group.left_out.len()),
    ];
    let counts = counts.iter().filter(|(_, count)| *count > 0).map(|(id, count)| words.t(id).with("count", count));
    counts
        .chain(audited.odd_total().map(|sum| words.t("grades-tally-weights").with("sum", sum)))
        .map(|it| it.to_string())
        .collect()
}

/// A preset's outcomes are translated; a policy's own are shown as written.
pub fn outcome(outcome: &str, words: Words) -> String {
    match outcome {
        Scale::PASS | Scale::SECOND_EXAM | Scale::FAIL => words.t(format!("grades-outcome-{outcome}")).to_string(),
        own => own.to_owned(),
    }
}

/// The outcome with its figure on the scale: `Pass (7.0)`. Nothing where the course has no outcomes.
pub fn standing(standing: Standing<'_>, words: Words) -> String {
    if standing.outcome.is_empty() {
        return String::new();
    }
    format!("{} ({})", outcome(standing.outcome, words), words.decimal(standing.figure))
}

/// [`standing`], to follow the grade itself, which it does not repeat.
pub fn standing_beside(grade: Decimal, on_scale: Standing<'_>, words: Words) -> String {
    if on_scale.figure == grade && !on_scale.outcome.is_empty() {
        outcome(on_scale.outcome, words)
    } else {
        standing(on_scale, words)
    }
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

pub(super) fn sentence(parts: impl IntoIterator<Item = Option<Message>>, words: Words) -> String {
    parts.into_iter().flatten().map(|part| words.say(&part)).collect::<Vec<_>>().join("; ")
}

/// The title of a column of causes, which says whether they are proven.
pub fn cause_title(audited: &Audited, words: Words) -> String {
    let are_proven = audited.audit.findings.iter().all(|finding| finding.proven);
    words.t(if are_proven { "grades-column-proven" } else { "grades-column-cause" }).to_string()
}
