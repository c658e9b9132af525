//! Reading a formula's text.

use formualizer_parse::parser::{ReferenceType, SpecialItem, TableReference, TableRowSpecifier, TableSpecifier};
use formualizer_parse::{ASTNode, ASTNodeType, LiteralValue, Parser, ParserLimits, UnaryOperator};
use ventanilla_rules::formula::{Expr, Operator, Value};
use ventanilla_rules::grades::Fraction;

use crate::table::{NamedTable, Table, parse_number};

/// Spreadsheets allow 8,192 characters, but a policy's formula has its tables written out. A sum of 300 terms is 300 levels deep.
const MAX_BYTES: usize = 64 * 1024;
const MAX_HEIGHT: usize = 320;

/// A name may stand for a formula with further names, this many in all.
const MAX_NAMES: usize = 64;

/// The rows and columns that a spreadsheet has.
const LAST: (u32, u32) = (1_048_576, 16_384);

#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    Area(Area),
    /// Another workbook, several sheets at once, or a name that is not defined. It is never followed.
    Unknown(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its position in the workbook.
    pub sheet: usize,
    pub first: Corner,
    pub last: Corner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub row: u32,
    pub column: u32,
    /// Whether it has a `$`.
    pub is_row_fixed: bool,
    pub is_column_fixed: bool,
}

impl Corner {
    fn new((row, is_row_fixed): (u32, bool), (column, is_column_fixed): (u32, bool)) -> Self {
        Self { row, column, is_row_fixed, is_column_fixed }
    }

    pub fn transposed(self) -> Self {
        Self::new((self.column, self.is_column_fixed), (self.row, self.is_row_fixed))
    }
}

impl Area {
    pub fn is_cell(self) -> bool {
        (self.first.row, self.first.column) == (self.last.row, self.last.column)
    }

    /// Where it points once its formula is copied from one cell to another.
    pub fn moved(self, from: (u32, u32), to: (u32, u32)) -> Self {
        let along = |at: u32, is_fixed, from, to: u32| {
            if is_fixed { at } else { at.saturating_add(to).saturating_sub(from).max(1) }
        };
        let corner = |it: Corner| Corner {
            row: along(it.row, it.is_row_fixed, from.0, to.0),
            column: along(it.column, it.is_column_fixed, from.1, to.1),
            ..it
        };
        Self { first: corner(self.first), last: corner(self.last), ..self }
    }
}

/// The formula that was written in this `row` of a workbook's `sheet`. Nothing if it is malformed or over the limits.
pub fn in_sheet(text: &str, table: &Table, sheet: usize, row: u32) -> Option<Expr<Reference>> {
    let mut formula = Resolver { table, sheet, row, names_left: MAX_NAMES }.formula(text)?;
    super::simplify::intersect(&mut formula, row);
    Some(formula)
}

/// What is wrong with a formula over titles.
#[derive(Debug, PartialEq, Eq)]
pub enum TitledError {
    Syntax,
    /// It names something outside square brackets.
    Bare(String),
    Function(String),
}

/// A formula whose references are titles in square brackets: `0.4 * [Parcial 1] + 0.6 * [Examen]`.
pub fn over_titles(text: &str) -> Result<Expr<String>, TitledError> {
    // The parser is given a plain name in place of each title.
    const STAND_IN: &str = "_title_";
    let (mut titles, mut plain, mut rest) = (Vec::new(), String::new(), text.trim().trim_start_matches('='));
    while let Some(at) = rest.find(['[', '"']) {
        let is_title = rest[at..].starts_with('[');
        let (inner, after) = rest[at + 1..].split_once(if is_title { ']' } else { '"' }).ok_or(TitledError::Syntax)?;
        plain.push_str(&rest[..at].replace(['\n', '\r', '\t'], " "));
        plain.push_str(&if is_title { format!("{STAND_IN}{}", titles.len()) } else { format!("\"{inner}\"") });
        titles.extend(is_title.then_some(inner.trim()));
        rest = after;
    }
    plain.push_str(&rest.replace(['\n', '\r', '\t'], " "));

    let mut bare = None;
    let mut title = |written: &str, _: &ReferenceType| {
        let title = written.strip_prefix(STAND_IN).and_then(|at| titles.get(at.parse::<usize>().ok()?));
        bare = bare.take().or_else(|| title.is_none().then(|| written.to_owned()));
        title.map(|&title| if title.is_empty() { Expr::Literal(Value::Blank) } else { Expr::Ref(title.to_owned()) })
    };
    let formula = syntax(&with_decimal_points(&plain)).and_then(|tree| convert(&tree, &mut title));
    let formula = formula.ok_or_else(|| bare.map_or(TitledError::Syntax, TitledError::Bare))?;
    formula.unknown_function().map(str::to_owned).map_or(Ok(formula), |name| Err(TitledError::Function(name)))
}

/// `* 0,3` is 0.3, since nobody multiplies by nothing. So is the `0,3 *` that starts a term of a list.
fn with_decimal_points(text: &str) -> String {
    let mut read = text.to_owned();
    for (at, _) in text.match_indices("0,") {
        let (before, after) = (&text[..at], &text[at + 2..]);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let starts_term = before.ends_with(", ") || before.trim_end().to_uppercase().ends_with("SUM(");
        let is_weight =
            before.trim_end().ends_with(['*', '/', '+']) || (starts_term && rest.trim_start().starts_with('*'));
        if is_weight && rest.len() < after.len() && before.matches('"').count().is_multiple_of(2) {
            read.replace_range(at + 1..at + 2, ".");
        }
    }
    read
}

fn syntax(text: &str) -> Option<ASTNode> {
    let limits = ParserLimits::default().with_source_bytes(MAX_BYTES).with_ast_height(MAX_HEIGHT);
    Parser::builder().limits(limits).parse(format!("={text}")).ok().filter(|_| !text.is_empty())
}

type Resolve<'a, R> = dyn FnMut(&str, &ReferenceType) -> Option<Expr<R>> + 'a;

fn convert<R>(node: &ASTNode, resolve: &mut Resolve<'_, R>) -> Option<Expr<R>> {
    match &node.node_type {
        ASTNodeType::Literal(value) => literal(value, node).map(Expr::Literal),
        ASTNodeType::Omitted => Some(Expr::Literal(Value::Blank)),
        ASTNodeType::Reference { original, reference } => resolve(original, reference),
        ASTNodeType::UnaryOp { op, expr } => Some(match (op, convert(expr, resolve)?) {
            (UnaryOperator::Minus, Expr::Literal(Value::Number(number))) => Expr::number(&Fraction::ZERO - &number),
            (UnaryOperator::Minus, inner) => Expr::Negate(Box::new(inner)),
            (UnaryOperator::Percent, inner) => Expr::Percent(Box::new(inner)),
            (UnaryOperator::Spill, _) => return None,
            (_, inner) => inner,
        }),
        ASTNodeType::BinaryOp { op, left, right } if op.as_str() == ":" => {
            Some(Expr::Call(":".to_owned(), vec![convert(left, resolve)?, convert(right, resolve)?]))
        }
        ASTNodeType::BinaryOp { op, left, right } => {
            let (_, operator) = Operator::SYMBOLS.iter().find(|(symbol, _)| *symbol == op.as_str())?;
            Some(Expr::binary(*operator, convert(left, resolve)?, convert(right, resolve)?))
        }
        ASTNodeType::Function { name, args } => Some(Expr::Call(function_name(name), all(args.iter(), resolve)?)),
        ASTNodeType::Array(rows) => {
            Some(Expr::Array { columns: rows.first()?.len().max(1), cells: all(rows.iter().flatten(), resolve)? })
        }
        ASTNodeType::Call { .. } => None,
    }
}

fn all<'a, R>(nodes: impl Iterator<Item = &'a ASTNode>, resolve: &mut Resolve<'_, R>) -> Option<Vec<Expr<R>>> {
    nodes.map(|node| convert(node, resolve)).collect()
}

/// Without the prefixes under which newer functions are stored.
fn function_name(stored: &str) -> String {
    let name = stored.to_uppercase();
    ["_XLFN.", "_XLWS.", "COM.MICROSOFT."]
        .iter()
        .fold(&*name, |name, prefix| name.trim_start_matches(prefix))
        .to_owned()
}

fn literal(value: &LiteralValue, node: &ASTNode) -> Option<Value> {
    Some(match value {
        // The parser's number is a float, so the digits are read again.
        LiteralValue::Int(_) | LiteralValue::Number(_) => {
            let digits = &node.source_token.as_ref()?.value;
            parse_number(digits).or_else(|| parse_number(&format!("0{digits}")))?.into()
        }
        LiteralValue::Text(text) => Value::Text(text.as_str().into()),
        LiteralValue::Boolean(truth) => Value::Bool(*truth),
        LiteralValue::Error(error) => Value::error(&error.kind.to_string()),
        _ => return None,
    })
}

struct Resolver<'a> {
    table: &'a Table,
    sheet: usize,
    row: u32,
    names_left: usize,
}

impl Resolver<'_> {
    fn formula(&mut self, text: &str) -> Option<Expr<Reference>> {
        ventanilla_rules::budget::spend(text.len());
        let formula = convert(&syntax(text)?, &mut |written, reference| {
            Some(self.reference(reference).unwrap_or_else(|| Expr::Ref(Reference::Unknown(written.to_owned()))))
        })?;
        let table = self.table;
        let mut unwrap = |wrapped: &str| {
            self.names_left = self.names_left.checked_sub(MAX_NAMES / 2)?;
            self.formula(wrapped)
        };
        Some(super::simplify::simplified(&formula, table, &mut unwrap))
    }

    fn reference(&mut self, reference: &ReferenceType) -> Option<Expr<Reference>> {
        let area = match *reference {
            ReferenceType::Cell { ref sheet, row, col, row_abs, col_abs } => {
                let cell = Corner::new((row, row_abs), (col, col_abs));
                Area { sheet: self.sheet(sheet.as_deref())?, first: cell, last: cell }
            }
            ReferenceType::Range {
                ref sheet,
                start_row,
                start_col,
                end_row,
                end_col,
                start_row_abs,
                start_col_abs,
                end_row_abs,
                end_col_abs,
            } => {
                // `A:H` has no rows, and `5:5` no columns.
                let ends = |ends: [(Option<u32>, bool); 2], last: u32| {
                    let end = |(at, is_fixed): (Option<u32>, bool), open| at.map_or((open, true), |at| (at, is_fixed));
                    let (first, last) = (end(ends[0], 1), end(ends[1], last));
                    (first.min(last), first.max(last))
                };
                let rows = ends([(start_row, start_row_abs), (end_row, end_row_abs)], LAST.0);
                let columns = ends([(start_col, start_col_abs), (end_col, end_col_abs)], LAST.1);
                let (first, last) = (Corner::new(rows.0, columns.0), Corner::new(rows.1, columns.1));
                Area { sheet: self.sheet(sheet.as_deref())?, first, last }
            }
            ReferenceType::Table(ref reference) => self.in_table(reference)?,
            ReferenceType::NamedRange(ref name) => return self.named(name),
            _ => return None,
        };
        Some(Expr::Ref(Reference::Area(area)))
    }

    fn sheet(&self, name: Option<&str>) -> Option<usize> {
        let Some(name) = name.map(str::to_lowercase) else { return Some(self.sheet) };
        self.table.sheets().iter().position(|sheet| sheet.name().is_some_and(|own| own.to_lowercase() == name))
    }

    fn named(&mut self, name: &str) -> Option<Expr<Reference>> {
        self.names_left = self.names_left.checked_sub(1)?;
        let known = self.table.names().iter().filter(|it| it.name.eq_ignore_ascii_case(name));
        match known.filter(|it| it.sheet.is_none_or(|sheet| sheet == self.sheet)).max_by_key(|it| it.sheet) {
            // A name that stood for a long formula could make the tree deeper than the parser's limit.
            Some(defined) => self.formula(Some(&defined.formula).filter(|formula| formula.len() <= 200)?),
            None => self.reference(&ReferenceType::Table(TableReference { name: name.to_owned(), specifier: None })),
        }
    }

    fn in_table(&self, reference: &TableReference) -> Option<Area> {
        let is_meant = |it: &&NamedTable| match reference.name.as_str() {
            "" => it.sheet == self.sheet && (it.area.first_row..=it.area.last_row).contains(&self.row),
            name => it.name.eq_ignore_ascii_case(name),
        };
        let table = self.table.named_tables().iter().find(is_meant)?;
        let (top, bottom) = (table.area.first_row, table.area.last_row);
        let column = |title: &str| {
            let at = table.columns.iter().position(|own| own.trim().to_lowercase() == title.trim().to_lowercase())?;
            table.area.first_column.checked_add(at as u32)
        };
        let parts: Vec<&TableSpecifier> = match &reference.specifier {
            Some(TableSpecifier::Combination(parts)) => parts.iter().map(|part| &**part).collect(),
            lone => lone.iter().collect(),
        };
        let mut rows = (top.checked_add(table.header_rows)?, bottom.checked_sub(table.total_rows)?, true);
        let mut columns = (table.area.first_column, table.area.last_column);
        for part in parts {
            use TableSpecifier as Part;
            match part {
                Part::Column(title) => columns = (column(title)?, column(title)?),
                Part::ColumnRange(first, last) => columns = (column(first)?, column(last)?),
                Part::SpecialItem(SpecialItem::ThisRow) | Part::Row(TableRowSpecifier::Current) => {
                    rows = (self.row, self.row, false);
                }
                Part::SpecialItem(SpecialItem::Headers) | Part::Headers => rows = (top, top, true),
                Part::SpecialItem(SpecialItem::Totals) | Part::Totals => rows = (bottom, bottom, true),
                Part::SpecialItem(SpecialItem::All) | Part::All => rows = (top, bottom, true),
                Part::SpecialItem(SpecialItem::Data) | Part::Data => {}
                _ => return None,
            }
        }
        let first = Corner::new((rows.0, rows.2), (columns.0.min(columns.1), true));
        let last = Corner::new((rows.1, rows.2), (columns.0.max(columns.1), true));
        (rows.0 <= rows.1).then_some(Area { sheet: table.sheet, first, last })
    }
}
