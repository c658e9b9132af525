//! A sheet that lists its students twice, in two tables of which one draws on the other.

use std::collections::HashMap;
use std::ops::Range;

use super::shapes::{Source, Survey};

/// Ids and names are looked for in this many of a sheet's first columns.
const KEY_COLUMNS: u32 = 6;

/// The rows of the table that ends in the final grade. That is all of them unless the sheet has two such tables.
pub(super) fn final_rows(survey: &Survey<'_>, sheet: usize) -> Range<u32> {
    let columns = (1..=KEY_COLUMNS).filter(|_| survey.book.table.sheets()[sheet].has_formulas());
    let Some(second) = columns.into_iter().find_map(|column| second_table(survey, sheet, column)) else {
        return 0..u32::MAX;
    };
    // How many references go from each table into the other.
    let mut crossing = [0, 0];
    for (row, shape) in survey
        .columns
        .range((sheet, 0)..(sheet + 1, 0))
        .flat_map(|(_, it)| it.uses.iter().map(|(row, own)| (*row, &it.shapes[own.shape])))
    {
        let crosses = |source: &&Source| matches!(source, Source::Fixed(it) if it.sheet == sheet && it.is_cell() && (it.first.row < second) != (row < second));
        crossing[usize::from(row >= second)] += shape.references().into_iter().filter(crosses).count();
    }
    match crossing {
        [first, later] if later > 2 * first + 2 => second..u32::MAX,
        [first, later] if first > 2 * later + 2 => 0..second,
        _ => 0..u32::MAX,
    }
}

/// The row after a list of ids or names that a column then repeats.
fn second_table(survey: &Survey<'_>, sheet: usize, column: u32) -> Option<u32> {
    let mut rows = HashMap::<&str, Vec<u32>>::new();
    for cell in
        survey.book.sheet(sheet).rows().take(2000).map(|row| row.cell(column)).filter(|cell| cell.text().len() > 4)
    {
        rows.entry(cell.text()).or_default().push(cell.row());
    }
    let pairs: Vec<_> = rows.values().filter(|rows| rows.len() == 2).collect();
    let (end, start) = (pairs.iter().map(|pair| pair[0]).max()?, pairs.iter().map(|pair| pair[1]).min()?);
    (pairs.len() > 2 && pairs.len() * 3 >= rows.len() * 2 && end < start).then_some(end + 1)
}
