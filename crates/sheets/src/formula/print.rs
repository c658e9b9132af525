//! Writing a formula so that it can be read again.

use ventanilla_rules::formula::{Expr, Operator, Value};

use super::{Corner, Reference};
use crate::table::{Table, column_letters, sheet_prefix};

/// As the cell of a workbook's `sheet` would show it.
pub fn in_a1(formula: &Expr<Reference>, table: &Table, sheet: usize) -> String {
    let corner = |corner: Corner| {
        let sign = |is_fixed| if is_fixed { "$" } else { "" };
        format!(
            "{}{}{}{}",
            sign(corner.is_column_fixed),
            column_letters(corner.column),
            sign(corner.is_row_fixed),
            corner.row
        )
    };
    let reference = |reference: &Reference| match reference {
        Reference::Unknown(written) => written.clone(),
        Reference::Area(area) => {
            let other = table.sheets()[area.sheet].name().filter(|_| area.sheet != sheet);
            let end = if area.is_cell() { String::new() } else { format!(":{}", corner(area.last)) };
            format!("{}{}{end}", other.map(sheet_prefix).unwrap_or_default(), corner(area.first))
        }
    };
    format!("={}", Printer { reference: &reference, space: "", blank: "" }.text(formula))
}

/// As a policy has it, with each title in square brackets. An empty cell is `[]`.
pub fn with_titles<R>(formula: &Expr<R>, title: impl Fn(&R) -> &str) -> String {
    Printer { reference: &|reference| format!("[{}]", title(reference)), space: " ", blank: "[]" }.text(formula)
}

struct Printer<'a, R> {
    reference: &'a dyn Fn(&R) -> String,
    space: &'a str,
    blank: &'a str,
}

impl<R> Printer<'_, R> {
    fn text(&self, formula: &Expr<R>) -> String {
        let space = self.space;
        match formula {
            Expr::Literal(value) => literal(value, self.blank),
            Expr::Ref(reference) => (self.reference)(reference),
            Expr::Negate(inner) => format!("-{}", self.within(inner, u8::MAX)),
            Expr::Percent(inner) => format!("{}%", self.within(inner, u8::MAX)),
            Expr::Binary(operator, left, right) => {
                let (left, right) =
                    (self.within(left, operator.precedence()), self.within(right, operator.precedence() + 1));
                format!("{left}{space}{}{space}{right}", operator.symbol())
            }
            Expr::Call(name, arguments) => format!("{name}({})", self.list(arguments)),
            Expr::Array { columns, cells } => {
                let rows: Vec<_> = cells.chunks((*columns).max(1)).map(|row| self.list(row)).collect();
                format!("{{{}}}", rows.join(&format!(";{space}")))
            }
        }
    }

    /// In brackets if its operator binds less tightly than `precedence`.
    fn within(&self, formula: &Expr<R>, precedence: u8) -> String {
        let is_looser = matches!(formula, Expr::Binary(operator, ..) if Operator::precedence(*operator) < precedence);
        if is_looser { format!("({})", self.text(formula)) } else { self.text(formula) }
    }

    fn list(&self, formulas: &[Expr<R>]) -> String {
        formulas.iter().map(|formula| self.text(formula)).collect::<Vec<_>>().join(&format!(",{}", self.space))
    }
}

fn literal(value: &Value, blank: &str) -> String {
    match value {
        Value::Blank => blank.to_owned(),
        Value::Number(number) => number.to_digits().to_string(),
        Value::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
        Value::Bool(truth) => truth.to_string().to_uppercase(),
        Value::Error(error) => (*error).to_owned(),
    }
}
