//! OpenDocument spreadsheets. A few bytes can repeat a row a million times, so repeats are charged in advance.

use std::collections::HashSet;

use jiff::SignedDuration;

use super::ReadFailure;
use super::builder::{Builder, MAX_COLUMNS, MAX_SHEETS, trim};
use super::cell::{Kind, UNCOMPUTED};
use super::formulas::{DefinedName, from_open_formula, from_open_reference};
use super::numbers::{self, Style};
use super::package::{Depth, Package, Tag, Xml};
use super::sheet::Merge;

pub(super) const CONTENT: &str = "content.xml";
const MANIFEST: &str = "META-INF/manifest.xml";

pub(super) fn read(mut package: Package<'_>, builder: &mut Builder) -> Result<(), ReadFailure> {
    if package.has(MANIFEST) {
        let encrypted = |tag: &Tag<'_>| (tag.name() == "encryption-data").then_some(ReadFailure::Password);
        package.part(MANIFEST)?.find(Xml::ROOT, encrypted)?.map_or(Ok(()), Err)?;
    }
    let mut xml = package.part(CONTENT)?;
    let (mut style, mut hiding_styles) = (None, HashSet::new());
    let spreadsheet = xml.find(Xml::ROOT, |tag| {
        match tag.name() {
            "style" => style = tag.get("name").map(String::from),
            "table-properties" if tag.get("display")? == "false" && hiding_styles.len() < MAX_SHEETS => {
                hiding_styles.extend(style.take());
            }
            _ => {}
        }
        (tag.name() == "spreadsheet").then_some(tag.depth)
    })?;
    let spreadsheet = spreadsheet.ok_or(ReadFailure::Format)?;

    let mut sheets = 0;
    let child = |tag: &Tag<'_>| match tag.name() {
        "table" => {
            let hidden = tag.get("style-name").is_some_and(|style| hiding_styles.contains(&*style));
            Some(Child::Part(tag.depth, (tag.get("name").unwrap_or_default().into_owned(), hidden)))
        }
        _ => defined_name(tag, None).map(Child::Name),
    };
    while let Some(child) = xml.find(spreadsheet, child)? {
        match child {
            Child::Name(name) => builder.define(name),
            Child::Part(depth, (name, hidden)) => {
                builder.start_sheet(Some(&name), hidden)?;
                read_sheet(&mut xml, depth, sheets, builder)?;
                sheets += 1;
            }
        }
    }
    Ok(())
}

/// Names are defined among a workbook's sheets and among a sheet's rows.
enum Child<T> {
    Part(Depth, T),
    Name(DefinedName),
}

fn defined_name(tag: &Tag<'_>, sheet: Option<usize>) -> Option<DefinedName> {
    let formula = match tag.name() {
        "named-range" => from_open_reference(&tag.get("cell-range-address")?),
        "named-expression" => from_open_formula(&tag.get("expression")?),
        _ => return None,
    };
    Some(DefinedName { name: tag.get("name")?.into_owned(), sheet, formula })
}

fn read_sheet(xml: &mut Xml<'_>, table: Depth, sheet: usize, builder: &mut Builder) -> Result<(), ReadFailure> {
    let child = |tag: &Tag<'_>| match tag.name() {
        "table-row" => Some(Child::Part(tag.depth, count(tag, "number-rows-repeated"))),
        _ => defined_name(tag, Some(sheet)).map(Child::Name),
    };
    let mut row = 1_u32;
    while let Some(child) = xml.find(table, child)? {
        let (depth, repeats) = match child {
            Child::Part(depth, repeats) => (depth, repeats),
            Child::Name(name) => {
                builder.define(name);
                continue;
            }
        };
        let runs = read_row(xml, depth, repeats, builder)?;
        let next_row = row.saturating_add(repeats);
        if !runs.is_empty() {
            (row..next_row).try_for_each(|row| runs.iter().try_for_each(|run| run.push(row, builder)))?;
        }
        row = next_row;
    }
    Ok(())
}

/// The runs that hold something.
fn read_row(xml: &mut Xml<'_>, row: Depth, repeats: u32, builder: &Builder) -> Result<Vec<Run>, ReadFailure> {
    let (mut runs, mut column) = (Vec::new(), 1_u32);
    let (mut cells, mut bytes) = (0_u64, 0_u64);
    while let Some(mut run) = xml.find(row, |tag| Run::of(tag, column))? {
        run.read_text(xml)?;
        column = column.saturating_add(run.repeats);
        if !trim(&run.text).is_empty() {
            run.text = trim(&run.text).to_owned();
        }
        if run.text.is_empty() && run.formula.is_none() && run.comment.is_empty() {
            continue;
        }
        if column - 1 > MAX_COLUMNS {
            return Err(ReadFailure::Columns);
        }
        cells += u64::from(run.repeats);
        bytes += u64::from(run.repeats) * run.text.len() as u64;
        builder.expect(cells.saturating_mul(repeats.into()), bytes.saturating_mul(repeats.into()))?;
        runs.push(run);
    }
    Ok(runs)
}

/// Equal cells side by side.
struct Run {
    depth: Depth,
    column: u32,
    repeats: u32,
    /// The rows and columns that each cell covers.
    span: (u32, u32),
    kind: Kind,
    text: String,
    formula: Option<String>,
    comment: String,
}

impl Run {
    fn of(tag: &Tag<'_>, column: u32) -> Option<Self> {
        if !matches!(tag.name(), "table-cell" | "covered-table-cell") {
            return None;
        }
        let mut text = String::new();
        // What a merged range covers is out of sight, whatever it holds.
        let kind = if tag.name() == "table-cell" { value(tag, &mut text).unwrap_or(Kind::Text) } else { Kind::Empty };
        let span = (count(tag, "number-rows-spanned"), count(tag, "number-columns-spanned"));
        let formula = tag.get("formula").filter(|_| kind != Kind::Empty).map(|stored| from_open_formula(&stored));
        Some(Self {
            depth: tag.depth,
            column,
            repeats: count(tag, "number-columns-repeated"),
            span,
            kind,
            text,
            formula,
            comment: String::new(),
        })
    }

    /// Reads its comment, and its paragraphs if its tag gave no value.
    fn read_text(&mut self, xml: &mut Xml<'_>) -> Result<(), ReadFailure> {
        let mut shown = String::new();
        let paragraphs = read_paragraphs(xml, self.depth, &mut shown, Some(&mut self.comment))?;
        // An id may be stored as 7123 and shown as `007123`.
        if self.kind == Kind::Number && shown.trim().trim_start_matches('0') == self.text {
            self.text = shown;
            return Ok(());
        }
        if !self.text.is_empty() || self.kind == Kind::Empty {
            return Ok(());
        }
        self.text = shown;
        // A formula with no typed value shows an error, or empty text, or was never computed.
        if self.kind == Kind::Uncomputed {
            match paragraphs {
                0 => self.text.push_str(UNCOMPUTED),
                _ if self.text.starts_with('#') || self.text.starts_with("Err:") => self.kind = Kind::Error,
                _ => self.kind = Kind::Text,
            }
        }
        Ok(())
    }

    fn push(&self, row: u32, builder: &mut Builder) -> Result<(), ReadFailure> {
        for column in self.column..self.column + self.repeats {
            builder.push(row, column, self.kind, &self.text)?;
            if let Some(formula) = &self.formula {
                builder.push_formula((row, column), formula)?;
            }
            if !self.comment.is_empty() {
                builder.comment((row, column), &self.comment)?;
            }
            if self.span != (1, 1) {
                let (last_row, last_column) =
                    (row.saturating_add(self.span.0 - 1), column.saturating_add(self.span.1 - 1));
                builder.merge(Merge { first_row: row, last_row, first_column: column, last_column })?;
            }
        }
        Ok(())
    }
}

/// Says how many there are. Those of a comment go to `comment`.
fn read_paragraphs(
    xml: &mut Xml<'_>,
    parent: Depth,
    text: &mut String,
    mut comment: Option<&mut String>,
) -> Result<usize, ReadFailure> {
    let mut paragraphs = 0;
    let child = |tag: &Tag<'_>| Some((tag.depth, tag.name() == "p", tag.name() == "annotation"));
    while let Some((child, is_paragraph, is_comment)) = xml.find(parent, child)? {
        match comment.as_deref_mut() {
            Some(comment) if is_comment => drop(read_paragraphs(xml, child, comment, None)?),
            _ if !is_paragraph => xml.skip(child)?,
            _ => {
                text.extend((paragraphs > 0).then_some('\n'));
                paragraphs += 1;
                xml.text(child, text, |tag| match tag.name() {
                    "s" | "tab" => " ",
                    "line-break" => "\n",
                    _ => "",
                })?;
            }
        }
    }
    Ok(paragraphs)
}

/// Writes the value that a cell's attributes give, and says of what kind the cell is.
fn value(tag: &Tag<'_>, text: &mut String) -> Option<Kind> {
    let number = || tag.get("value")?.parse().ok();
    match tag.get("value-type").as_deref() {
        Some("float" | "currency") => Some(numbers::render(number()?, Style::Plain, text)),
        Some("percentage") => Some(numbers::render(number()?, Style::Percent, text)),
        Some("date") => Some(numbers::write_date(tag.get("date-value")?.parse().ok()?, text)),
        Some("boolean") => {
            text.push_str(if tag.is_true("boolean-value") { "TRUE" } else { "FALSE" });
            Some(Kind::Text)
        }
        Some("time") => {
            let elapsed: SignedDuration = tag.get("time-value")?.parse().ok()?;
            let days = elapsed.div_duration_f64(SignedDuration::from_hours(24));
            Some(numbers::render(days, Style::Date { from_1904: false }, text))
        }
        _ => tag.get("formula").map(|_| Kind::Uncomputed),
    }
}

fn count(tag: &Tag<'_>, name: &str) -> u32 {
    tag.get(name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}
