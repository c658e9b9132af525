//! A sheet's own method as a policy, which names its columns so that it can be applied to other sheets.

use std::collections::HashSet;

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Expr, Value};
use ventanilla_rules::grades::{Blanks, Category, Course, FormulaRow, Input, Mark, Step, Subject, plain_course};
use ventanilla_sheets::table::parse_number;

use super::columns::Columns;
use super::content::CellContent;
use super::formulas::SheetMethod;
use super::titles::vocabulary::{is_absences, stem};
use super::tops::{top_of, without_slip};
use crate::grades::PolicyFile;
use crate::grades::policy::{
    ConditionRule, FormulaRule, ItemRule, MAX_CATEGORIES, MakeUpRule, Meaning, Pattern, Source, SubtotalRule, Watched,
    same_word,
};

/// A column that a method works from.
pub(super) struct Used {
    /// Its position among the columns.
    pub(super) at: usize,
    pub(super) numbers: Vec<Decimal>,
    /// The words in it, which count as blanks.
    pub(super) words: Vec<String>,
}

/// Categories, weights and drops wherever the formulas come to those, and otherwise the formulas themselves.
pub(super) fn of_formulas(method: &SheetMethod<'_>) -> PolicyFile {
    let (course, columns) = (&method.course, &method.columns);
    let used = |(input, &at): (usize, &usize)| {
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for mark in method.rows.iter().map(|(row, _)| row.marks[input]) {
            match (mark, mark.value(&course.provisions().words)) {
                (Mark::Points(points), _) => numbers.push(points),
                (_, Value::Text(word)) if word.trim().is_empty() => {}
                (_, Value::Blank | Value::Error(Value::NOT_AVAILABLE)) => {}
                (_, word) => words.extend(
                    Some(CellContent::of_value(word).text()).filter(|word| words.len() < 50 && !words.contains(word)),
                ),
            }
        }
        Used { at, numbers, words }
    };
    let mut used: Vec<_> = method.positions[..course.items().len()].iter().enumerate().map(used).collect();
    let plain = plain(method, &used);
    used.iter_mut().filter(|_| plain.is_none()).for_each(|column| column.words.clear());
    let mut file = of_course(plain.as_ref().unwrap_or(course), &used, columns);
    let items = plain.iter().flat_map(|course| course.items().iter().enumerate());
    for (at, category) in items.filter_map(|(at, item)| Some((at, item.category()?))) {
        // Those who are exempt from an exam may all have a formula of their own.
        let mut with_blank = method.rows.iter().filter(|(row, _)| row.marks[at] == Mark::Blank).peekable();
        let is_exception = |(row, _): &(FormulaRow, _)| row.departure.as_ref().is_some_and(|it| !it.is_sure);
        if with_blank.peek().is_some() && with_blank.all(is_exception) {
            file.policy.categories[category].blanks = Blanks::Unknown;
        }
    }
    file
}

fn plain(method: &SheetMethod<'_>, used: &[Used]) -> Option<Course> {
    let heading = |column: &Used| &method.columns.headings[column.at];
    // A category would take these otherwise than the spreadsheet did.
    let is_odd =
        |word: &String| parse_number(word.trim_end_matches('%')).is_some() || word.starts_with('#') || word == "TRUE";
    let is_marks = |column: &Used| {
        !is_absences(&heading(column).name)
            && (column.words.len() < 5 || !column.numbers.is_empty())
            && !heading(column).name.starts_with("asist")
    };
    let marks: Vec<_> = used.iter().filter(|column| is_marks(column)).collect();
    marks.iter().all(|it| !it.words.iter().any(is_odd) && it.numbers.iter().all(|it| it.units() >= 0)).then_some(())?;
    let top_among = |columns: &mut dyn Iterator<Item = &&Used>| {
        top_of(&columns.flat_map(|it| it.numbers.iter().copied()).collect::<Vec<_>>())
    };
    let (common, kind) = (top_among(&mut marks.iter()), |column: &Used| stem(&heading(column).title));
    let of_kind = |column: &Used| {
        top_among(
            &mut marks.iter().filter(|it| it.at == column.at || (kind(column).is_some() && kind(it) == kind(column))),
        )
    };
    // The marks are out of what the sheet states, or all out of one top, or each kind out of its own.
    let maxima: [&dyn Fn(&Used) -> Decimal; 3] =
        [&|column| heading(column).max.filter(|max| max.units() > 0).unwrap_or(common), &|_| common, &|column| {
            if column.numbers.is_empty() { common } else { of_kind(column) }
        }];
    let mut maxima: Vec<Vec<_>> =
        maxima.iter().map(|max| used.iter().map(|it| is_marks(it).then(|| max(it))).collect()).collect();
    maxima.dedup();
    let rows: Vec<_> = method.rows.iter().map(|(row, _)| row).collect();
    let course = maxima.into_iter().find_map(|maxima| {
        let input = |(column, max): (&Used, _)| Input {
            max,
            kind: kind(column),
            is_sparse: column.numbers.len() * 2 < rows.len(),
        };
        plain_course(&method.course, &used.iter().zip(maxima).map(input).collect::<Vec<_>>(), &rows)
    });
    course.filter(|course| course.policy().categories.len() <= MAX_CATEGORIES)
}

/// Takes one used column for each of the course's items. A course has either categories or a calculation.
pub(super) fn of_course(course: &Course, used: &[Used], columns: &Columns) -> PolicyFile {
    let (provisions, pattern) = (course.provisions(), |item: usize| columns.pattern(used[item].at));
    let mut file = PolicyFile::new(course.policy().clone(), Vec::new());
    file.policy.precision.as_written = true;
    let counted = course
        .items()
        .iter()
        .zip(used)
        .filter(|(item, _)| item.category().is_some() || provisions.calculation.is_some());
    for word in counted.flat_map(|(_, column)| &column.words) {
        let is_new = file.words.iter().all(|(known, _)| !same_word(known, word))
            && CellContent::Word(word.clone()).plain() != CellContent::Blank;
        file.words.extend(is_new.then(|| (word.clone(), Meaning::Blank)));
    }
    if let Some(calculation) = &provisions.calculation {
        let title = |slot: &usize| {
            Expr::Ref(
                slot.checked_sub(used.len())
                    .map_or_else(|| pattern(*slot), |at| Pattern::new(&calculation.steps[at].name)),
            )
        };
        let rule = |step: &Step| FormulaRule { name: step.name.clone(), formula: step.formula.map(&mut { title }) };
        file.provisions.formulas = calculation.steps.iter().map(rule).collect();
        file.provisions.formulas.last_mut().into_iter().for_each(|last| last.name.clear());
        return file;
    }
    for category in 0..file.policy.categories.len() {
        let items: Vec<_> = (0..used.len()).filter(|&item| course.items()[item].category == category).collect();
        let (name, patterns) = titles(&items.iter().map(|&item| used[item].at).collect::<Vec<_>>(), columns);
        let is_taken = file.policy.categories.iter().any(|other| other.name == name);
        let name = if is_taken { columns.name(used[items[0]].at) } else { name };
        file.policy.categories[category].name = name_apart(name, &file.policy.categories[..category]);
        let is_above = |&item: &usize| without_slip(&used[item].numbers).last() > Some(&course.items()[item].max);
        let above = patterns
            .iter()
            .filter(|it| items.iter().any(|item| is_above(item) && it.fits(&columns.headings[used[*item].at].keys)));
        file.items.extend(above.map(|pattern| ItemRule { above_max: true, ..ItemRule::new(pattern.clone()) }));
        let max = course.items()[items[0]].max;
        for (&at, item) in items.iter().map(|at| (at, &course.items()[*at])) {
            let own_max = Some(item.max).filter(|own| *own != columns.headings[used[at].at].max.unwrap_or(max));
            let weight = Some(item.weight).filter(|weight| *weight != 1.into());
            file.items.extend(own_max.or(weight).map(|_| ItemRule {
                max: own_max,
                weight,
                ..ItemRule::new(pattern(at))
            }));
        }
        file.sources.push(Source::new(patterns, Some(max)));
    }
    let name = |category: usize| file.policy.categories[category].name.clone();
    for rule in &provisions.make_ups {
        let replaces = rule.replaces.iter().map(|&item| pattern(item)).collect();
        file.provisions.make_ups.push(MakeUpRule {
            column: pattern(rule.item),
            replaces,
            only_missing: rule.only_missing,
        });
    }
    for rule in &provisions.subtotals {
        let categories: Vec<_> = rule.categories.iter().map(|&category| name(category)).collect();
        file.provisions.subtotals.push(SubtotalRule { name: categories.join(" + "), categories, step: rule.step });
    }
    for rule in &provisions.conditions {
        let on = match rule.subject {
            Subject::Item(item) => Watched::Column(pattern(item)),
            Subject::Category(category) => Watched::Category(name(category)),
            Subject::Grade => Watched::Grade,
        };
        file.provisions.conditions.push(ConditionRule { on, test: rule.test, effect: rule.effect.clone() });
    }
    file
}

/// `Quiz (2)` if one of the others is already `Quiz`.
pub(super) fn name_apart(name: String, others: &[Category]) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let is_free = |name: &String| others.iter().all(|other| other.name != *name);
    std::iter::once(name.clone()).chain(numbered).find(is_free).unwrap_or(name)
}

/// What to call the columns at these positions together, and what names them: `Quiz #` if that fits no other.
pub(super) fn titles(positions: &[usize], columns: &Columns) -> (String, Vec<Pattern>) {
    let bare = |at: usize| columns.headings[at].title.trim_end_matches(|c: char| !c.is_alphabetic());
    let (first, each) = (positions[0], || positions.iter().map(|&at| columns.pattern(at)).collect());
    let band = columns.headings[first]
        .band()
        .filter(|band| positions.iter().all(|&at| columns.headings[at].band() == Some(band)));
    match positions {
        [only] => (columns.name(*only), each()),
        _ if !bare(first).is_empty() && positions.iter().all(|&at| bare(at).eq_ignore_ascii_case(bare(first))) => {
            let open = Pattern::new(&format!("{} #", bare(first).replace(['#', '*', '$'], " ")));
            let fitting = (0..columns.headings.len()).filter(|&at| open.fits(&columns.headings[at].keys));
            let name = band.filter(|_| bare(first).len() < 3).unwrap_or(bare(first));
            let titles = HashSet::<_>::from_iter(positions.iter().map(|&at| columns.headings[at].plain_key()));
            let is_exact = fitting.eq(positions.iter().copied()) && titles.len() == positions.len();
            (name.to_owned(), if is_exact { vec![open] } else { each() })
        }
        _ => (
            band.map_or_else(
                || format!("{} – {}", columns.name(first), columns.name(positions[positions.len() - 1])),
                str::to_owned,
            ),
            each(),
        ),
    }
}
