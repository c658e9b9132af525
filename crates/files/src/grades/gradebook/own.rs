//! Choosing the method of a sheet for which no policy is given.

use std::sync::Arc;

use ventanilla_rules::formula::Expr;
use ventanilla_rules::grades::Step;

use super::formulas::{SheetMethod, Structure};
use super::inferred::{self, Inferred};
use super::outline::Outline;
use super::vocabulary::finality;
use super::{Layout, Role, Setup};
use crate::grades::policy::{FormulaRule, Pattern, USUAL_COUNTS};
use crate::grades::{Method, MethodSource, PolicyFile};
use crate::table::{Sheet, Table};
use crate::words::Message;

/// A sheet's layouts under the first method that it has, of the default course, its formulas, its stated weights and a
/// fitted one. `usual` are its layouts under the default course. Nothing if no method can be told.
pub(super) fn layouts<'a: 'o, 'o>(
    table: &'a Table,
    structures: &[Structure<'a>],
    outline: impl Fn() -> Option<(&'a Sheet, &'o Outline)>,
    usual: &[Layout<'a>],
    setup: Setup<'_>,
) -> Option<Vec<Layout<'a>>> {
    let default = || {
        let method = Method { source: MethodSource::Default, own: None };
        usual.iter().map(|layout| Layout { method: method.clone(), ..layout.clone() }).collect()
    };
    let counts = |layout: &Layout<'_>| [0, 1, 2].map(|category| layout.with_role(Role::Item(category)).count());
    let reads = usual.first().filter(|layout| layout.problems.is_empty() && !counts(layout).contains(&0));
    if reads.is_some_and(|layout| counts(layout) == USUAL_COUNTS) {
        return Some(default());
    }
    let inferred = || {
        let (sheet, outline) = outline()?;
        Some(vec![of_inferred(
            sheet,
            outline,
            inferred::method(sheet, outline, reads.is_some(), setup.needs_reported)?,
            setup,
        )])
    };
    let of_formulas = || structures.iter().map(|structure| of_formulas(table, structure, setup)).collect::<Vec<_>>();
    match structures.first() {
        // The formulas stop at a subtotal, and the final grade beside it is typed.
        Some(first) if has_typed_final(first) => {
            inferred().or_else(|| Some(if reads.is_some() { default() } else { of_formulas() }))
        }
        Some(_) => Some(of_formulas()),
        None => inferred()
            .filter(|found| reads.is_none() || found[0].method.source == MethodSource::Stated)
            .or_else(|| reads.map(|_| default())),
    }
}

fn has_typed_final(Structure { sheet, outline, method }: &Structure<'_>) -> bool {
    let (Ok(method), Some(computed)) = (method, outline.final_grade) else { return false };
    let headings = &outline.header.headings;
    let is_typed = |at: usize| {
        let numbers =
            outline.students.iter().filter(|&&row| sheet.row(row).cell(headings[at].column).number().is_some());
        !method.computed.contains(&at)
            && !method.positions.contains(&at)
            && numbers.count() * 2 > outline.students.len()
    };
    let level = |at: usize| headings.get(at).map_or(0, finality);
    level(computed as usize - 1) < 2 && (0..headings.len()).any(|at| level(at) == 2 && is_typed(at))
}

fn of_formulas<'a>(table: &'a Table, structure: &Structure<'a>, setup: Setup<'_>) -> Layout<'a> {
    let policy = structure.method.as_ref().map_or_else(|_| setup.policy.clone(), |method| policy_of(method));
    let method = Method { source: MethodSource::Formulas, own: Some(Arc::new(policy)) };
    let mut layout = Layout::of_structure(table, structure, method, setup);
    layout.problems.extend(structure.method.as_ref().err().cloned());
    layout
}

/// The method in a sheet's formulas, as a policy that names its columns.
fn policy_of(method: &SheetMethod) -> PolicyFile {
    let inputs = method.course.items().len();
    let title = |slot: usize| match slot.checked_sub(inputs) {
        Some(step) => Pattern::new(&method.steps()[step].name),
        None => method.columns.pattern(method.positions[slot]),
    };
    let titles: Vec<_> = (0..inputs + method.steps().len()).map(title).collect();
    let rule = |step: &Step| FormulaRule {
        name: step.name.clone(),
        formula: step.formula.map(&mut |slot| Expr::Ref(titles[*slot].clone())),
    };
    let mut file = PolicyFile::new(method.course.policy().clone(), Vec::new());
    file.provisions.formulas = method.steps().iter().map(rule).collect();
    file.provisions.formulas.last_mut().into_iter().for_each(|last| last.name.clear());
    file
}

fn of_inferred<'a>(sheet: &'a Sheet, outline: &Outline, inferred: Inferred, setup: Setup<'_>) -> Layout<'a> {
    let Inferred { source, policy, final_grade, unsure } = inferred;
    let method = Method { source, own: Some(Arc::new(policy)) };
    let mut layout = Layout::of_outline(sheet, Outline { final_grade, ..outline.clone() }, method, setup);
    let doubt =
        |&row: &u32| sheet.row(row).cell(final_grade.unwrap_or(1)).problem(Message::new("grades-method-unsure"));
    layout.warnings.extend(unsure.iter().map(doubt));
    layout.unchecked = unsure;
    layout
}
