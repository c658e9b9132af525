//! Every formula of a workbook, freed of its row, so that those which do the same thing are equal.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use ventanilla_rules::formula::{Expr, Value};

use super::workbook::{Spot, Workbook, moved};
use crate::formula::{Area, Corner, Reference, in_sheet};
use crate::table::{self, Row};

/// A formula is compared with this many of the shapes last seen in its column.
const RECENT_SHAPES: usize = 48;

/// Past this many terms in shapes, the rest of a workbook's formulas count as not understood.
const MAX_TERMS: usize = 1_000_000;

/// What a formula refers to, as seen from its own row.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source {
    /// These columns of the student's row in a sheet. In another sheet, [`Use::links`] says which row that is.
    Own {
        sheet: usize,
        first: u32,
        last: u32,
    },
    /// The same cells whatever the row.
    Fixed(Area),
    Unknown(String),
}

pub(super) type Shape = Expr<Source>;

/// One cell's formula.
pub(super) struct Use {
    /// Its position among the column's shapes.
    pub(super) shape: usize,
    /// Each row that it takes for the student's in another sheet. A lookup that finds nobody has 0.
    pub(super) links: Vec<(usize, u32)>,
}

/// The formulas of one column. One such as `=3.5+0.3` is a typed mark, and is not among them.
#[derive(Default)]
pub(super) struct ColumnFormulas {
    pub(super) shapes: Vec<Shape>,
    /// By row.
    pub(super) uses: BTreeMap<u32, Use>,
    recent: Vec<usize>,
}

impl ColumnFormulas {
    fn add(&mut self, row: u32, shape: Shape, links: Vec<(usize, u32)>) {
        let known = self.recent.iter().rposition(|&at| self.shapes[at] == shape);
        let position = known.map_or(self.shapes.len(), |at| self.recent.remove(at));
        self.shapes.extend(known.is_none().then_some(shape));
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_SHAPES));
        self.recent.push(position);
        self.uses.insert(row, Use { shape: position, links });
    }

    /// The shapes in these rows that read a student's own cells, each with how many have it, the commonest first.
    pub(super) fn ranked(&self, rows: impl Iterator<Item = u32>) -> Vec<(usize, usize)> {
        let mut counts = vec![0; self.shapes.len()];
        rows.filter_map(|row| self.uses.get(&row)).for_each(|it| counts[it.shape] += 1);
        let mut ranked: Vec<_> =
            counts.into_iter().enumerate().filter(|it| it.1 > 0 && reads_own(&self.shapes[it.0])).collect();
        ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        ranked
    }

    /// The rows whose formula reads a student's own cells.
    pub(super) fn student_rows(&self) -> Vec<u32> {
        let reads: Vec<_> = self.shapes.iter().map(reads_own).collect();
        self.uses.iter().filter(|(_, it)| reads[it.shape]).map(|(row, _)| *row).collect()
    }
}

pub(super) fn reads_own(shape: &Shape) -> bool {
    shape.references().iter().any(|source| matches!(source, Source::Own { .. }))
}

/// The sheets and columns that a shape reads in a student's rows.
pub(super) fn own_columns(shape: &Shape) -> Vec<(usize, u32)> {
    let columns = |source: &Source| match *source {
        Source::Own { sheet, first, last } => (first..=last).map(|column| (sheet, column)).collect(),
        _ => Vec::new(),
    };
    let mut columns: Vec<_> = shape.references().into_iter().flat_map(columns).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

pub(super) struct Survey<'a> {
    pub(super) book: Workbook<'a>,
    /// By sheet and column.
    pub(super) columns: BTreeMap<(usize, u32), ColumnFormulas>,
    /// For each sheet, the last row and the last column that hold something.
    pub(super) sizes: Vec<(u32, u32)>,
    indexes: RefCell<HashMap<(usize, u32), Index>>,
}

/// The rows of one column by what they hold.
struct Index {
    rows: HashMap<String, u32>,
    /// Whether it could tell students apart.
    is_key: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(book: Workbook<'a>) -> Self {
        let sizes = (0..book.table.sheets().len()).map(|sheet| book.sheet(sheet).size()).collect();
        let mut survey = Self { book, columns: BTreeMap::new(), sizes, indexes: RefCell::default() };
        let mut terms = 0;
        let sheets = book.table.sheets().iter().enumerate();
        for (position, sheet) in sheets.filter(|(at, _)| book.turned.is_none_or(|turned| turned == *at)) {
            // The formula above is often this one, copied down.
            let mut above = HashMap::<u32, (table::Formula<'_>, Option<Expr<Reference>>)>::new();
            for (row, column) in sheet.formula_cells() {
                let Some(stored) = sheet.formula(row, column) else { continue };
                let copies = above.get(&column).is_some_and(|(first, _)| is_copy(*first, stored));
                if !copies {
                    let parsed =
                        (terms < MAX_TERMS).then(|| in_sheet(stored.text, book.table, position, stored.origin.0));
                    above.insert(column, (stored, parsed.flatten()));
                }
                let (first, parsed) = &above[&column];
                let formula = parsed.clone().map(|formula| moved(formula, first.origin, (row, column)));
                let (row, column) = book.turn((position, row, column));
                terms += survey.add((position, row, column), formula);
            }
        }
        survey
    }

    /// Says how many terms that added.
    fn add(&mut self, spot: Spot, formula: Option<Expr<Reference>>) -> usize {
        let mut links = Vec::new();
        let shape = match formula {
            Some(formula) if formula.references().is_empty() => return 0,
            Some(formula) => self.shape(&formula, spot, &mut links),
            None => Expr::Ref(Source::Unknown(String::new())),
        };
        let (column, mut terms) = (self.columns.entry((spot.0, spot.2)).or_default(), 0);
        let known = column.shapes.len();
        column.add(spot.1, shape, links);
        column.shapes[known..].iter().for_each(|shape| shape.walk(&mut |_| terms += 1));
        terms
    }

    fn shape(&self, formula: &Expr<Reference>, spot: Spot, links: &mut Vec<(usize, u32)>) -> Shape {
        let links = RefCell::new(links);
        let own = |sheet: usize, row: u32, first: u32, last: u32| {
            let mut links = links.borrow_mut();
            if sheet != spot.0 && !links.contains(&(sheet, row)) {
                links.push((sheet, row));
            }
            // A range to the end of the row stops a little past the sheet's last column.
            Expr::Ref(Source::Own { sheet, first, last: last.min(self.sizes[sheet].1.max(first) + 50) })
        };
        let mut lookup =
            |part: &Expr<Reference>| self.lookup(part, spot).map(|(sheet, row, at)| own(sheet, row, at, at));
        formula.rewrite(&mut lookup, &mut |reference| match reference {
            Reference::Unknown(written) => Expr::Ref(Source::Unknown(written.clone())),
            Reference::Area(area) => {
                let area @ Area { sheet, first, last } = self.book.turn_area(*area);
                let moves = first.row == last.row && !first.is_row_fixed && !last.is_row_fixed;
                if moves && (sheet != spot.0 || first.row == spot.1) {
                    return own(sheet, first.row, first.column, last.column);
                }
                let fixed = |corner: Corner| Corner { is_row_fixed: true, is_column_fixed: true, ..corner };
                Expr::Ref(Source::Fixed(Area { first: fixed(first), last: fixed(last), ..area }))
            }
        })
    }

    /// The cell that a formula finds by looking the student up in another sheet.
    fn lookup(&self, formula: &Expr<Reference>, spot: Spot) -> Option<Spot> {
        let area = |part: &Expr<Reference>| match part {
            Expr::Ref(Reference::Area(area)) if self.book.turned.is_none() => Some(*area),
            _ => None,
        };
        let is_zero = |flag: Option<&Expr<Reference>>| matches!(flag, Some(Expr::Literal(it)) if [Value::Bool(false), Value::Blank, 0.into()].contains(it));
        let nth = |table: Area, nth: &Expr<Reference>| {
            let Expr::Literal(Value::Number(nth)) = nth else { return None };
            let column =
                table.first.column.checked_add(u32::try_from(nth.to_decimal(0).units()).ok()?)?.checked_sub(1)?;
            (table.first.column..=table.last.column).contains(&column).then_some(column)
        };
        let Expr::Call(name, arguments) = formula else { return None };
        let (key, keys, (sheet, column), is_exact) = match (name.as_str(), &arguments[..]) {
            ("VLOOKUP", [key, table, at, rest @ ..]) => {
                (key, area(table)?, (area(table)?.sheet, nth(area(table)?, at)?), is_zero(rest.first()))
            }
            ("XLOOKUP", [key, keys, results, ..])
            | ("SUMIF", [keys, key, results])
            | ("SUMIFS", [results, keys, key]) => {
                let results = area(results).filter(|it| Some(it.first.row) == area(keys).map(|keys| keys.first.row))?;
                (key, area(keys)?, (results.sheet, results.first.column), true)
            }
            ("INDEX", [table, Expr::Call(inner, search), rest @ ..]) if inner == "MATCH" && search.len() >= 2 => {
                let (table, keys) = (area(table)?, area(&search[1])?);
                let column = rest.first().map_or(Some(table.first.column), |at| nth(table, at))?;
                (table.first.row == keys.first.row).then_some(())?;
                (&search[0], keys, (table.sheet, column), is_zero(search.get(2)))
            }
            _ => return None,
        };
        let key = area(key).filter(|key| key.is_cell() && (key.sheet, key.first.row) == (spot.0, spot.1))?;
        let key = (spot.0, spot.1, key.first.column);
        let names_student = self.with_index((spot.0, key.2), |index| index.is_key)
            && (is_exact || self.book.stored_formula(key).is_none());
        let adds_rows = name.starts_with("SUMIF") && !self.with_index((sheet, keys.first.column), |index| index.is_key);
        if sheet == spot.0 || sheet != keys.sheet || !names_student || adds_rows {
            return None;
        }
        let row = self.row_with((sheet, keys.first.column), self.book.cell(key).text());
        let row = row.filter(|row| (keys.first.row..=keys.last.row).contains(row));
        // A search that is not exact is of a scale, unless it happens to find this very key.
        row.or(is_exact.then_some(0)).map(|row| (sheet, row, column))
    }

    /// The first row in which a sheet's column holds this text.
    pub(super) fn row_with(&self, column: (usize, u32), text: &str) -> Option<u32> {
        self.with_index(column, |index| index.rows.get(&text.to_lowercase()).copied())
    }

    fn with_index<T>(&self, (sheet, column): (usize, u32), read: impl FnOnce(&Index) -> T) -> T {
        let index = || {
            let cells = self.book.sheet(sheet).rows().map(|row: Row<'_>| row.cell(column)).filter(|it| !it.is_empty());
            let rows: HashMap<_, _> =
                cells.clone().rev().map(|cell| (cell.text().to_lowercase(), cell.row())).collect();
            let is_whole = cells.clone().all(|cell| cell.number().is_none_or(|number| number.scaled(0).is_some()));
            let filled = cells.filter(|cell| cell.text() != "0").count();
            Index { is_key: is_whole && rows.len() > 2 && rows.len() * 10 >= filled * 9, rows }
        };
        read(self.indexes.borrow_mut().entry((sheet, column)).or_insert_with(index))
    }

    /// The rows of a sheet that sum up the rows above or below them, in one of these columns.
    pub(super) fn summary_rows(&self, sheet: usize, columns: &[u32]) -> HashSet<u32> {
        let mut rows = HashSet::new();
        for (column, formulas) in columns.iter().filter_map(|&it| Some((it, self.columns.get(&(sheet, it))?))) {
            let spans_column = |source: &&Source| {
                matches!(source, Source::Fixed(it) if it.sheet == sheet && it.first.row < it.last.row
                    && (it.first.column..=it.last.column).contains(&column))
            };
            let sums_up = |shape: &Shape| !reads_own(shape) && shape.references().iter().any(spans_column);
            let summing: Vec<_> = formulas.shapes.iter().map(sums_up).collect();
            rows.extend(formulas.uses.iter().filter(|(_, it)| summing[it.shape]).map(|(row, _)| *row));
        }
        rows
    }
}

/// Whether `next` is `first` shared, or copied down. That spares parsing it.
fn is_copy(first: table::Formula<'_>, next: table::Formula<'_>) -> bool {
    if first.origin == next.origin {
        return true;
    }
    let Some(down) = next.origin.0.checked_sub(first.origin.0).filter(|_| first.origin.1 == next.origin.1) else {
        return false;
    };
    let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let (mut those, mut before, mut quoted) = (next.text.as_bytes().chunk_by(same_kind), &b""[..], false);
    let number = |digits: &[u8]| std::str::from_utf8(digits).ok()?.parse::<u32>().ok();
    let same = first.text.as_bytes().chunk_by(same_kind).all(|this| {
        let Some(that) = those.next() else { return false };
        let letters = before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic());
        let is_row = !quoted && letters.clone().all(u8::is_ascii_uppercase) && (1..=3).contains(&letters.count());
        // A row after a colon, as in `5:5`, would move too, so it is left to the parser.
        let is_bare_row = before.ends_with(b":");
        quoted ^= this.iter().filter(|byte| b"\"'[]".contains(byte)).count() % 2 == 1;
        before = this;
        match number(this).zip(number(that)) {
            Some((this, that)) if is_row => this.checked_add(down) == Some(that),
            Some(_) if is_bare_row => false,
            _ => this == that,
        }
    });
    same && those.next().is_none()
}
