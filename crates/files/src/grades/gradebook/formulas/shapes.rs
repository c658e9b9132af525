//! Every formula of a workbook, freed of its row, so that those which do the same thing are equal.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeBounds;

use ventanilla_rules::budget;
use ventanilla_rules::formula::{Expr, Value};
use ventanilla_sheets::formula::{Area, Corner, Reference, in_sheet};
use ventanilla_sheets::table::{self, Row};

use super::workbook::{Spot, Workbook, moved};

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
    /// The cell in `column` of the row in which `keys` have what the student's own row has in the column `key`.
    Found {
        function: String,
        key: u32,
        keys: Area,
        column: u32,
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
    /// Each row that it takes for the student's in another sheet.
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
    shape.references().iter().any(|source| matches!(source, Source::Own { .. } | Source::Found { .. }))
}

/// The sheets and columns that a shape reads in a student's rows.
pub(super) fn own_columns(shape: &Shape) -> Vec<(usize, u32)> {
    let columns = |source: &Source| match *source {
        Source::Own { sheet, first, last } => (first..=last).map(|column| (sheet, column)).collect(),
        Source::Found { keys, column, .. } => vec![(keys.sheet, column)],
        _ => Vec::new(),
    };
    let mut columns: Vec<_> = shape.references().into_iter().flat_map(columns).collect();
    budget::spend(columns.len());
    columns.sort_unstable();
    columns.dedup();
    columns
}

pub(crate) struct Survey<'a> {
    pub(crate) book: Workbook<'a>,
    /// By sheet and column.
    pub(super) columns: BTreeMap<(usize, u32), ColumnFormulas>,
    /// For each sheet, the last row and the last column that hold something.
    pub(super) sizes: Vec<(u32, u32)>,
    indexes: RefCell<HashMap<(usize, u32), Index>>,
}

/// The rows of one column by what they hold.
struct Index {
    rows: HashMap<String, Vec<u32>>,
    /// Whether it could tell students apart.
    is_key: bool,
    /// Whether it also holds no small numbers, which may be marks.
    is_id: bool,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(book: Workbook<'a>) -> Self {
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
                budget::spend(stored.text.len() / 4);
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
        let column = self.columns.entry((spot.0, spot.2)).or_default();
        let known = column.shapes.len();
        column.add(spot.1, shape, links);
        column.shapes[known..].iter().map(Expr::terms).sum()
    }

    fn shape(&self, formula: &Expr<Reference>, spot: Spot, links: &mut Vec<(usize, u32)>) -> Shape {
        let mut own = |sheet: usize, row: u32, first: u32, last: u32| {
            if sheet != spot.0 && !links.contains(&(sheet, row)) {
                links.push((sheet, row));
            }
            // A range to the end of the row stops a little past the sheet's last column.
            Expr::Ref(Source::Own { sheet, first, last: last.min(self.sizes[sheet].1.max(first) + 50) })
        };
        let mut lookup = |part: &Expr<Reference>| self.lookup(part, spot);
        formula.rewrite(&mut lookup, &mut |reference| match reference {
            Reference::Unknown(written) => Expr::Ref(Source::Unknown(written.clone())),
            Reference::Area(area) => {
                let area @ Area { sheet, first, last } = self.book.turn_area(*area);
                let moves = first.row == last.row && !first.is_row_fixed && !last.is_row_fixed;
                if moves && (sheet != spot.0 || first.row == spot.1) {
                    return own(sheet, first.row, first.column, last.column);
                }
                Expr::Ref(Source::Fixed(fixed(area)))
            }
        })
    }

    /// A search for the student in a list, as the cell that it finds.
    fn lookup(&self, formula: &Expr<Reference>, spot: Spot) -> Option<Shape> {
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
            (
                "XLOOKUP",
                [key, keys, results]
                | [key, keys, results, Expr::Literal(_)]
                | [key, keys, results, Expr::Literal(_), _],
            )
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
        let key = key.first.column;
        // A search that is not exact is of a scale, unless it is for an id.
        let names_student = self.with_index((spot.0, key), |index| if is_exact { index.is_key } else { index.is_id });
        let is_sum = name.starts_with("SUMIF");
        let adds_rows = is_sum && !self.with_index((sheet, keys.first.column), |index| index.is_key);
        (sheet == keys.sheet && names_student && !adds_rows).then_some(())?;
        // A range that was not pinned slides as it is copied down. The whole column was meant.
        let mut keys = Area { last: Corner { column: keys.first.column, ..keys.last }, ..keys };
        if !keys.first.is_row_fixed || !keys.last.is_row_fixed {
            (keys.first.row, keys.last.row) = (1, u32::MAX);
        }
        let found = Expr::Ref(Source::Found { function: name.clone(), key, keys: fixed(keys), column });
        let otherwise = match arguments.get(3) {
            Some(Expr::Literal(value)) if name == "XLOOKUP" && *value != Value::Blank => value.clone(),
            _ if is_sum => 0.into(),
            _ => return Some(found),
        };
        Some(Expr::Call("IFNA".to_owned(), vec![found, Expr::Literal(otherwise)]))
    }

    /// The first of these rows in which a sheet's column holds this text.
    pub(super) fn row_with(&self, column: (usize, u32), rows: impl RangeBounds<u32>, text: &str) -> Option<u32> {
        self.with_index(column, |index| {
            index.rows.get(&text.to_lowercase())?.iter().copied().find(|row| rows.contains(row))
        })
    }

    fn with_index<T>(&self, (sheet, column): (usize, u32), read: impl FnOnce(&Index) -> T) -> T {
        let index = || {
            let cells = self.book.sheet(sheet).rows().map(|row: Row<'_>| row.cell(column)).filter(|it| !it.is_empty());
            let mut rows = HashMap::<_, Vec<_>>::new();
            for cell in cells.clone() {
                budget::keep(cell.text().len() + 64);
                rows.entry(cell.text().to_lowercase()).or_default().push(cell.row());
            }
            let is_small = cells.clone().any(|cell| cell.number().is_some_and(|it| it.units() > 0 && it <= 100.into()));
            let is_whole = cells.clone().all(|cell| cell.number().is_none_or(|number| number.scaled(0).is_some()));
            let filled = cells.filter(|cell| cell.text() != "0").count();
            // A list of a few students may lie below the table, in the same column.
            let is_key = is_whole && rows.len() > 2 && rows.len() * 10 >= filled * if is_small { 9 } else { 7 };
            Index { is_key, is_id: is_key && !is_small, rows }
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

fn fixed(area: Area) -> Area {
    let fixed = |corner: Corner| Corner { is_row_fixed: true, is_column_fixed: true, ..corner };
    Area { first: fixed(area.first), last: fixed(area.last), ..area }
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
