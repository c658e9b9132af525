//! Excel workbooks, in one pass over each sheet that keeps values, number formats, formulas and merged ranges.

use std::collections::HashMap;

use super::builder::{Builder, MAX_COLUMNS, MAX_SHEETS, SharedStrings};
use super::cell::{Kind, UNCOMPUTED};
use super::formulas::{DefinedName, NamedTable};
use super::numbers::{self, Style};
use super::package::{Depth, Package, Tag, Xml};
use super::relationships::Relationship;
use super::sheet::Merge;
use super::{ReadFailure, relationships};

const USUAL_WORKBOOK: &str = "xl/workbook.xml";

/// The path of the package's workbook, if it has one.
pub(super) fn find_workbook(package: &mut Package<'_>) -> Result<Option<String>, ReadFailure> {
    let main = relationships::of(package, "")?.into_iter().filter(|it| it.kind == "officeDocument").map(|it| it.path);
    let is_workbook = |path: &String| package.has(path) && path.to_lowercase().ends_with(".xml");
    Ok(main.chain([USUAL_WORKBOOK.to_owned()]).find(is_workbook))
}

pub(super) fn read(mut package: Package<'_>, path: &str, builder: &mut Builder) -> Result<(), ReadFailure> {
    let workbook = Workbook::read(&mut package.part(path)?, builder)?;
    let mut parts = relationships::of(&mut package, path)?;
    parts.retain(|part| package.has(&part.path));
    let of_kind = |kind: &str| parts.iter().find(|part| part.kind == kind);
    let mut shared = Shared { never_computed: workbook.never_computed, ..Shared::default() };
    if let Some(part) = of_kind("styles") {
        shared.read_styles(&mut package.part(&part.path)?, workbook.from_1904)?;
    }
    if let Some(part) = of_kind("sharedStrings") {
        shared.read_strings(&mut package.part(&part.path)?)?;
    }
    for (sheet, tab) in workbook.tabs.iter().enumerate() {
        builder.start_sheet(Some(&tab.name), tab.hidden)?;
        let part = parts.iter().find(|part| part.id == tab.part_id).ok_or(ReadFailure::Damaged)?;
        read_sheet(&mut package.part(&part.path)?, &shared, builder)?;
        for Relationship { kind, path, .. } in relationships::of(&mut package, &part.path)? {
            match kind.as_str() {
                _ if !package.has(&path) => {}
                "table" => {
                    read_table(&mut package.part(&path)?, sheet)?.into_iter().for_each(|it| builder.name_table(it));
                }
                "comments" => read_comments(&mut package.part(&path)?, builder)?,
                _ => {}
            }
        }
    }
    // Word and PowerPoint files are packages with a main part too.
    if workbook.tabs.is_empty() { Err(ReadFailure::Format) } else { Ok(()) }
}

fn read_comments(xml: &mut Xml<'_>, builder: &mut Builder) -> Result<(), ReadFailure> {
    let comment = |tag: &Tag<'_>| Some((tag.depth, position(&tag.get("ref").filter(|_| tag.name() == "comment")?)?));
    while let Some((depth, cell)) = xml.find(Xml::ROOT, comment)? {
        let mut text = String::new();
        xml.text(depth, &mut text, |_| "")?;
        // A threaded comment starts with a notice for older programs, which ends in a link.
        builder.comment(cell, text.rsplit("linkid=870924").next().unwrap_or_default())?;
    }
    Ok(())
}

fn read_table(xml: &mut Xml<'_>, sheet: usize) -> Result<Option<NamedTable>, ReadFailure> {
    let table = xml.find(Xml::ROOT, |tag| {
        Some(NamedTable {
            name: tag.get("displayName").or_else(|| tag.get("name"))?.into_owned(),
            sheet,
            area: area(&tag.get("ref")?)?,
            header_rows: tag.number("headerRowCount").unwrap_or(1),
            total_rows: tag.number("totalsRowCount").unwrap_or(0),
            columns: Vec::new(),
        })
    })?;
    let Some(mut table) = table else { return Ok(None) };
    let title =
        |tag: &Tag<'_>| tag.get("name").filter(|_| tag.name() == "tableColumn").map(|it| it.replace("_x000a_", "\n"));
    while let Some(title) = xml.find(Xml::ROOT, title)?.filter(|_| table.columns.len() < MAX_COLUMNS as usize) {
        table.columns.push(title);
    }
    Ok(Some(table))
}

#[derive(Default)]
struct Workbook {
    tabs: Vec<Tab>,
    from_1904: bool,
    /// Libraries that compute nothing store 0 for each formula, and ask for a recalculation on opening.
    never_computed: bool,
}

struct Tab {
    name: String,
    hidden: bool,
    part_id: String,
}

impl Workbook {
    fn read(xml: &mut Xml<'_>, builder: &mut Builder) -> Result<Self, ReadFailure> {
        let mut workbook = Self::default();
        while let Some(found) = xml.find(Xml::ROOT, |tag| workbook.note(tag))? {
            let (depth, mut name) = found?;
            xml.text(depth, &mut name.formula, |_| "")?;
            builder.define(name);
        }
        Ok(workbook)
    }

    /// Stops at a defined name, whose formula is still to be read.
    fn note(&mut self, tag: &Tag<'_>) -> Option<Result<(Depth, DefinedName), ReadFailure>> {
        match tag.name() {
            "workbookPr" => self.from_1904 |= tag.is_true("date1904"),
            "calcPr" => self.never_computed = tag.is_true("fullCalcOnLoad"),
            "sheet" if self.tabs.len() == MAX_SHEETS => return Some(Err(ReadFailure::Sheets)),
            "sheet" => self.tabs.push(Tab {
                name: tag.get("name")?.into_owned(),
                hidden: tag.get("state").is_some_and(|state| state != "visible"),
                part_id: tag.get("id")?.into_owned(),
            }),
            "definedName" => {
                let (name, sheet) = (tag.get("name")?.into_owned(), tag.number("localSheetId").map(|at| at as usize));
                return Some(Ok((tag.depth, DefinedName { name, sheet, formula: String::new() })));
            }
            _ => {}
        }
        None
    }
}

/// What the cells of all sheets refer to by number.
#[derive(Default)]
struct Shared {
    styles: Vec<Style>,
    strings: SharedStrings,
    never_computed: bool,
}

impl Shared {
    fn read_styles(&mut self, xml: &mut Xml<'_>, from_1904: bool) -> Result<(), ReadFailure> {
        let mut custom = HashMap::new();
        let cell_formats = xml.find(Xml::ROOT, |tag| {
            if tag.name() == "numFmt" {
                custom.insert(tag.number("numFmtId")?, Style::of_code(&tag.get("formatCode")?, from_1904));
            }
            (tag.name() == "cellXfs").then_some(tag.depth)
        })?;
        let Some(cell_formats) = cell_formats else { return Ok(()) };
        let format_of = |tag: &Tag<'_>| (tag.name() == "xf").then(|| tag.number("numFmtId").unwrap_or(0));
        while let Some(id) = xml.find(cell_formats, format_of)? {
            self.styles.push(custom.get(&id).copied().unwrap_or(Style::built_in(id, from_1904)));
        }
        Ok(())
    }

    fn read_strings(&mut self, xml: &mut Xml<'_>) -> Result<(), ReadFailure> {
        let mut content = Content::default();
        while let Some(item) = xml.find(Xml::ROOT, |tag| (tag.name() == "si").then_some(tag.depth))? {
            content.read(xml, item)?;
            self.strings.push(&content.text);
        }
        Ok(())
    }
}

/// What a cell or a shared string has inside.
#[derive(Default)]
struct Content {
    text: String,
    has_value: bool,
    has_formula: bool,
    formula: String,
    /// The number of the formula that it shares with other cells. Only the first of them has the text.
    shares: Option<u32>,
}

enum Child {
    Value,
    /// A cell may have its text inline as well as in a value.
    InlineText,
    Formula(Option<u32>),
    Pronunciation,
}

impl Content {
    fn read(&mut self, xml: &mut Xml<'_>, element: Depth) -> Result<(), ReadFailure> {
        self.text.clear();
        (self.has_value, self.has_formula) = (false, false);
        let child = |tag: &Tag<'_>| {
            let child = match tag.name() {
                "v" | "t" => Child::Value,
                "is" => Child::InlineText,
                "f" => Child::Formula(tag.number("si")),
                "rPh" => Child::Pronunciation,
                _ => return None,
            };
            Some((tag.depth, child))
        };
        while let Some((depth, child)) = xml.find(element, child)? {
            match child {
                Child::Value => {
                    self.has_value = true;
                    xml.text(depth, &mut self.text, |_| "")?;
                }
                Child::InlineText => self.text.clear(),
                Child::Formula(shares) => {
                    self.formula.clear();
                    (self.has_formula, self.shares) = (true, shares);
                    xml.text(depth, &mut self.formula, |_| "")?;
                }
                Child::Pronunciation => xml.skip(depth)?,
            }
        }
        if self.text.contains("_x000D_") {
            self.text = self.text.replace("_x000D_", "");
        }
        Ok(())
    }
}

enum Element {
    Row(Option<u32>),
    Cell { depth: Depth, position: Option<(u32, u32)>, holds: Holds },
    Merge(Merge),
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Number(Style),
    SharedText,
    Text,
    Boolean,
    Error,
    IsoDate,
}

impl Element {
    fn of(tag: &Tag<'_>, shared: &Shared) -> Option<Self> {
        match tag.name() {
            "row" => Some(Self::Row(tag.number("r"))),
            "c" => {
                let [name, style, kind] = tag.get_all(["r", "s", "t"]);
                let style = || {
                    shared.styles.get(style.and_then(|it| it.parse().ok()).unwrap_or(0)).copied().unwrap_or_default()
                };
                let holds = match kind.as_deref() {
                    Some("s") => Holds::SharedText,
                    Some("str" | "inlineStr") => Holds::Text,
                    Some("b") => Holds::Boolean,
                    Some("e") => Holds::Error,
                    Some("d") => Holds::IsoDate,
                    _ => Holds::Number(style()),
                };
                Some(Self::Cell { depth: tag.depth, position: name.and_then(|name| position(&name)), holds })
            }
            "mergeCell" => area(&tag.get("ref")?).map(Self::Merge),
            _ => None,
        }
    }
}

fn read_sheet(xml: &mut Xml<'_>, shared: &Shared, builder: &mut Builder) -> Result<(), ReadFailure> {
    let (mut row, mut column) = (0_u32, 0_u32);
    let (mut content, mut shared_formulas) = (Content::default(), HashMap::new());
    // The formulas so far, for as long as every one of them gives 0.
    let mut placeholders = shared.never_computed.then(Vec::new);
    while let Some(element) = xml.find(Xml::ROOT, |tag| Element::of(tag, shared))? {
        match element {
            Element::Row(number) => (row, column) = (number.unwrap_or(row.saturating_add(1)), 0),
            Element::Merge(merge) => builder.merge(merge)?,
            Element::Cell { depth, position, holds } => {
                (row, column) = position.unwrap_or((row, column.saturating_add(1)));
                content.read(xml, depth)?;
                push_cell(builder, (row, column), holds, &content, shared)?;
                match content.shares.and_then(|number| shared_formulas.get(&number)) {
                    _ if !content.has_formula => {}
                    Some(first) if content.formula.is_empty() => builder.share_formula((row, column), first)?,
                    _ => {
                        let formula = builder.push_formula((row, column), &content.formula)?;
                        shared_formulas.extend(content.shares.map(|number| (number, formula)));
                    }
                }
                match &mut placeholders {
                    Some(cells) if content.has_formula && content.text == "0" && matches!(holds, Holds::Number(_)) => {
                        cells.push(builder.last_cell());
                    }
                    _ if content.has_formula => placeholders = None,
                    _ => {}
                }
            }
        }
    }
    builder.mark_uncomputed(&placeholders.unwrap_or_default());
    Ok(())
}

fn push_cell(
    builder: &mut Builder,
    (row, column): (u32, u32),
    holds: Holds,
    content: &Content,
    shared: &Shared,
) -> Result<(), ReadFailure> {
    let text = content.text.trim();
    // A formula may well give empty text.
    let lacks_value = text.is_empty() && !(holds == Holds::Text && content.has_value);
    if content.has_formula && lacks_value {
        return builder.push(row, column, Kind::Uncomputed, UNCOMPUTED);
    }
    match holds {
        Holds::Text if text.is_empty() => builder.push(row, column, Kind::Text, &content.text),
        _ if text.is_empty() => Ok(()),
        Holds::Number(style) if let Ok(number) = text.parse() => builder.push_number(row, column, number, style),
        Holds::IsoDate if let Ok(moment) = text.trim_end_matches('Z').parse() => {
            let mut text = String::new();
            builder.push(row, column, numbers::write_date(moment, &mut text), &text)
        }
        Holds::SharedText => {
            let index = text.parse().map_err(|_| ReadFailure::Damaged)?;
            builder.push(row, column, Kind::Text, shared.strings.get(index)?)
        }
        Holds::Boolean => builder.push(row, column, Kind::Text, if text == "0" { "FALSE" } else { "TRUE" }),
        Holds::Error => builder.push(row, column, Kind::Error, text),
        Holds::Text | Holds::Number(_) | Holds::IsoDate => builder.push(row, column, Kind::Text, text),
    }
}

/// A range such as `A1:C9`.
fn area(range: &str) -> Option<Merge> {
    let (first, last) = range.split_once(':')?;
    let ((first_row, first_column), (last_row, last_column)) = (position(first)?, position(last)?);
    Some(Merge { first_row, last_row, first_column, last_column })
}

/// The row and column of a name such as `AB12`.
fn position(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().position(|byte| !byte.is_ascii_uppercase())?);
    let column = letters.bytes().try_fold(0_u32, |sum, c| sum.checked_mul(26)?.checked_add(u32::from(c - b'A' + 1)));
    Some((digits.parse().ok()?, column?))
}
