//! Rewriting the functions that only stand for a reference or for another formula, so that none is left to evaluate.

use ventanilla_rules::formula::{Arithmetic, Expr, Operator, Value, evaluate};

use super::{Area, Corner, Reference};
use crate::table::Table;

/// A `LET` may grow to this many terms as its names are replaced.
const MAX_TERMS: usize = 600;

/// Functions that take no range.
#[rustfmt::skip]
const OF_SINGLE_VALUES: &[&str] = &[
    "IF", "IFS", "IFERROR", "IFNA", "ISBLANK", "ISNUMBER", "ROUND", "ROUNDUP", "ROUNDDOWN", "TRUNC", "INT", "MROUND",
    "CEILING", "FLOOR", "ABS",
];

type Formula = Expr<Reference>;

/// `parse` reads a formula that is wrapped in text. What cannot be rewritten stays, as an unknown function.
pub(super) fn simplified(formula: &Formula, table: &Table, parse: &mut dyn FnMut(&str) -> Option<Formula>) -> Formula {
    let mut call = |part: &Formula| {
        let Expr::Call(name, arguments) = part else { return None };
        if name == "LET"
            && let Some(body) = without_names(arguments)
        {
            return Some(simplified(&body, table, parse));
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| simplified(argument, table, parse)).collect();
        let rewritten = match (name.as_str(), &arguments[..]) {
            ("ARRAYFORMULA" | "SINGLE", [inner]) | ("ARRAY_CONSTRAIN", [inner, ..]) => Some(inner.clone()),
            // Google Sheets saves a function that Excel lacks as text, beside its last value.
            ("IFERROR", [Expr::Call(wrapper, text), last_value]) if wrapper == "__XLUDF.DUMMYFUNCTION" => {
                match text.first().and_then(|text| constant(text, table)) {
                    Some(Value::Text(text)) if text.starts_with('"') => Some(last_value.clone()),
                    Some(Value::Text(text)) => parse(&text),
                    _ => None,
                }
            }
            ("OFFSET", [Expr::Ref(Reference::Area(area)), figures @ ..]) => offset(*area, figures, table),
            // Both give 1, 2, 3 and so on, to choose that many of the best marks.
            ("ROW", [Expr::Ref(Reference::Area(area))]) if area.first.is_row_fixed && !area.is_cell() => {
                counted(area.first.row, area.last.row)
            }
            ("ROW", [Expr::Call(name, text)]) if name == "INDIRECT" => {
                match text.first().and_then(|text| constant(text, table)) {
                    Some(Value::Text(rows)) => {
                        rows.split_once(':').and_then(|(first, last)| counted(first.parse().ok()?, last.parse().ok()?))
                    }
                    _ => None,
                }
            }
            ("VALUE", [Expr::Call(name, inner)])
                if let ("TEXT", [number, Expr::Literal(Value::Text(format))]) = (name.as_str(), &inner[..]) =>
            {
                let places = format.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
                let is_plain = format.chars().all(|c| "0#.,".contains(c)) && format.matches(['.', ',']).count() < 2;
                is_plain.then(|| Expr::Call("ROUND".to_owned(), vec![number.clone(), Expr::number(places as i64)]))
            }
            (":", [start, end]) => span(start, end),
            _ => None,
        };
        Some(rewritten.unwrap_or_else(|| Expr::Call(name.clone(), arguments)))
    };
    formula.rewrite(&mut call, &mut |reference| Expr::Ref(reference.clone()))
}

/// Where one value is wanted, a column stands for its cell in the formula's own `row`: `=Parcial * 0.4 + Tabla[Quiz]`.
pub(super) fn intersect(formula: &mut Formula, row: u32) {
    match formula {
        Expr::Ref(Reference::Area(Area { first, last, .. }))
            if first.column == last.column && first.row < last.row && (first.row..=last.row).contains(&row) =>
        {
            *first = Corner { row, is_row_fixed: false, ..*first };
            *last = *first;
        }
        Expr::Negate(inner) | Expr::Percent(inner) => intersect(inner, row),
        Expr::Binary(_, left, right) => [left, right].into_iter().for_each(|side| intersect(side, row)),
        Expr::Call(name, arguments) => {
            let single = match name.as_str() {
                "VLOOKUP" | "HLOOKUP" | "LOOKUP" | "XLOOKUP" => 1,
                name if OF_SINGLE_VALUES.contains(&name) => arguments.len(),
                _ => 0,
            };
            arguments.iter_mut().take(single).for_each(|argument| intersect(argument, row));
        }
        _ => {}
    }
}

fn counted(first: u32, last: u32) -> Option<Formula> {
    let cells = || (first..=last).map(|number| Expr::number(i64::from(number))).collect();
    (first <= last && ((last - first) as usize) < MAX_TERMS).then(|| Expr::Array { columns: 1, cells: cells() })
}

/// Takes pairs of a name and its value, and then the formula that uses them.
fn without_names(arguments: &[Formula]) -> Option<Formula> {
    let (body, pairs) = arguments.split_last()?;
    pairs.chunks(2).rev().try_fold(body.clone(), |body, pair| {
        let [Expr::Ref(Reference::Unknown(name)), value] = pair else { return None };
        let is_name = |it: &Reference| matches!(it, Reference::Unknown(other) if other.eq_ignore_ascii_case(name));
        let uses = body.references().into_iter().filter(|it| is_name(it)).count();
        (body.terms() + uses * value.terms() <= MAX_TERMS).then_some(())?;
        Some(body.map(&mut |it| if is_name(it) { value.clone() } else { Expr::Ref(it.clone()) }))
    })
}

/// The value of a part that is the same in every row.
fn constant(formula: &Formula, table: &Table) -> Option<Value> {
    let mut is_constant = true;
    let formula = formula.map(&mut |reference| match reference {
        Reference::Area(area @ Area { sheet, first, .. }) if area.is_cell() && first.is_row_fixed => Expr::Literal(
            table.sheets()[*sheet].row(first.row).cell(first.column).number().map_or(Value::Blank, Value::from),
        ),
        _ => Expr::Literal(Value::Bool(std::mem::take(&mut is_constant))),
    });
    evaluate(&formula, &[], Arithmetic::Exact).ok().filter(|_| is_constant)
}

/// Takes how far down and across it moves, and perhaps its height and its width.
fn offset(area: Area, figures: &[Formula], table: &Table) -> Option<Formula> {
    let figure = |at: usize, otherwise: u32| match figures.get(at) {
        None | Some(Expr::Literal(Value::Blank)) => Some(i64::from(otherwise)),
        Some(figure) => constant(figure, table)?.as_number()?.floor().to_decimal(0).scaled(0),
    };
    let ends = |start: u32, by: i64, length: i64| {
        let first = u32::try_from(i64::from(start).checked_add(by)?).ok().filter(|first| *first > 0)?;
        Some((first, first.checked_add(u32::try_from(length.checked_sub(1)?).ok()?)?)).filter(|ends| ends.1 <= 1 << 20)
    };
    let rows = ends(area.first.row, figure(0, 0)?, figure(2, area.last.row - area.first.row + 1)?)?;
    let columns = ends(area.first.column, figure(1, 0)?, figure(3, area.last.column - area.first.column + 1)?)?;
    let corner = |row, column| Corner { row, column, ..area.first };
    Some(Expr::Ref(Reference::Area(Area { first: corner(rows.0, columns.0), last: corner(rows.1, columns.1), ..area })))
}

/// A range along one row with `INDEX` at either end, as a part of all the cells that it could cover.
fn span(start: &Formula, end: &Formula) -> Option<Formula> {
    let end_of = |side: &Formula| match side {
        Expr::Ref(Reference::Area(area)) if area.is_cell() => Some((*area, Expr::number(1))),
        Expr::Call(name, arguments) if name == "INDEX" => match &arguments[..] {
            [Expr::Ref(Reference::Area(area)), .., position] => Some((*area, position.clone())),
            _ => None,
        },
        _ => None,
    };
    let ((from, first), (to, last)) = (end_of(start)?, end_of(end)?);
    let rows = [from.last.row, to.first.row, to.last.row];
    (from.sheet == to.sheet && rows == [from.first.row; 3] && from.first.column <= to.first.column).then_some(())?;
    let plus = |position: Formula, more: i64| match position {
        _ if more == 0 => position,
        Expr::Literal(Value::Number(number)) => Expr::number(&number + &more.into()),
        _ => Expr::binary(Operator::Add, position, Expr::number(more)),
    };
    let part =
        |name: &str, of, count| Expr::Call(name.to_owned(), vec![of, Expr::number(i64::from(name == "TAKE")), count]);
    let whole = Expr::Ref(Reference::Area(Area { last: to.last, ..from }));
    let taken = part("TAKE", whole, plus(last, (to.first.column - from.first.column).into()));
    Some(if from.is_cell() { taken } else { part("DROP", taken, plus(first, -1)) })
}
