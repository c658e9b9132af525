//! Excel workbooks, in one pass over each sheet that keeps values, number formats, formulas and merged ranges.

use std::collections::HashMap;

use super::Refusal;
use super::builder::{Builder, MAX_SHEETS, SharedStrings};
use super::cell::{Kind, UNCOMPUTED};
use super::numbers::{self, Style};
use super::package::{Depth, Package, Tag, Xml};
use super::sheet::Merge;

pub(super) const WORKBOOK: &str = "xl/workbook.xml";
const RELATIONSHIPS: &str = "xl/_rels/workbook.xml.rels";

pub(super) fn read(mut package: Package<'_>, builder: &mut Builder) -> Result<(), Refusal> {
    let workbook = Workbook::read(&mut package.part(WORKBOOK)?)?;
    let parts = Parts::read(&mut package.part(RELATIONSHIPS)?)?;
    let mut shared = Shared { never_computed: workbook.never_computed, ..Shared::default() };
    if let Some(part) = parts.styles.filter(|part| package.has(part)) {
        shared.read_styles(&mut package.part(&part)?, workbook.from_1904)?;
    }
    if let Some(part) = parts.strings.filter(|part| package.has(part)) {
        shared.read_strings(&mut package.part(&part)?)?;
    }
    for tab in &workbook.tabs {
        builder.start_sheet(Some(&tab.name), tab.hidden)?;
        let part = parts.by_id.get(&tab.part_id).ok_or(Refusal::Damaged)?;
        read_sheet(&mut package.part(part)?, &shared, builder)?;
    }
    Ok(())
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
    fn read(xml: &mut Xml<'_>) -> Result<Self, Refusal> {
        let mut workbook = Self::default();
        let too_many = xml.find(Xml::ROOT, |tag| {
            match tag.name() {
                "workbookPr" => workbook.from_1904 |= tag.is_true("date1904"),
                "calcPr" => workbook.never_computed = tag.is_true("fullCalcOnLoad"),
                "sheet" => workbook.tabs.push(Tab {
                    name: tag.get("name")?.into_owned(),
                    hidden: tag.get("state").is_some_and(|state| state != "visible"),
                    part_id: tag.get("id")?.into_owned(),
                }),
                _ => {}
            }
            (workbook.tabs.len() > MAX_SHEETS).then_some(Refusal::Sheets)
        })?;
        too_many.map_or(Ok(workbook), Err)
    }
}

/// Where in the archive each part of the workbook is.
#[derive(Default)]
struct Parts {
    by_id: HashMap<String, String>,
    styles: Option<String>,
    strings: Option<String>,
}

impl Parts {
    fn read(xml: &mut Xml<'_>) -> Result<Self, Refusal> {
        let mut parts = Self::default();
        let too_many = xml.find(Xml::ROOT, |tag| {
            let target = tag.get("Target")?;
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            match tag.get("Type")?.rsplit('/').next()? {
                "styles" => parts.styles = Some(path),
                "sharedStrings" => parts.strings = Some(path),
                kind if kind.ends_with("heet") => _ = parts.by_id.insert(tag.get("Id")?.into_owned(), path),
                _ => {}
            }
            (parts.by_id.len() > MAX_SHEETS).then_some(Refusal::Sheets)
        })?;
        too_many.map_or(Ok(parts), Err)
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
    fn read_styles(&mut self, xml: &mut Xml<'_>, from_1904: bool) -> Result<(), Refusal> {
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

    fn read_strings(&mut self, xml: &mut Xml<'_>) -> Result<(), Refusal> {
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
}

impl Content {
    fn read(&mut self, xml: &mut Xml<'_>, element: Depth) -> Result<(), Refusal> {
        self.text.clear();
        (self.has_value, self.has_formula) = (false, false);
        loop {
            let child = xml.find(element, |tag| {
                self.has_formula |= tag.name() == "f";
                matches!(tag.name(), "v" | "t" | "rPh").then(|| (tag.depth, tag.name() == "rPh"))
            })?;
            match child {
                Some((pronunciation, true)) => xml.skip(pronunciation)?,
                Some((value, false)) => {
                    self.has_value = true;
                    xml.text(value, &mut self.text, |_| "")?;
                }
                None => break,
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
                let style = || shared.styles.get(tag.number("s").unwrap_or(0) as usize).copied().unwrap_or_default();
                let holds = match tag.get("t").as_deref() {
                    Some("s") => Holds::SharedText,
                    Some("str" | "inlineStr") => Holds::Text,
                    Some("b") => Holds::Boolean,
                    Some("e") => Holds::Error,
                    Some("d") => Holds::IsoDate,
                    _ => Holds::Number(style()),
                };
                Some(Self::Cell { depth: tag.depth, position: tag.get("r").and_then(|name| position(&name)), holds })
            }
            "mergeCell" => {
                let range = tag.get("ref")?;
                let (first, last) = range.split_once(':')?;
                let ((first_row, first_column), (last_row, last_column)) = (position(first)?, position(last)?);
                Some(Self::Merge(Merge { first_row, last_row, first_column, last_column }))
            }
            _ => None,
        }
    }
}

fn read_sheet(xml: &mut Xml<'_>, shared: &Shared, builder: &mut Builder) -> Result<(), Refusal> {
    let (mut row, mut column) = (0_u32, 0_u32);
    let mut content = Content::default();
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
) -> Result<(), Refusal> {
    let text = content.text.trim();
    // A formula may well give empty text.
    let lacks_value = text.is_empty() && !(holds == Holds::Text && content.has_value);
    if content.has_formula && lacks_value {
        return builder.push(row, column, Kind::Uncomputed, UNCOMPUTED);
    }
    match holds {
        _ if text.is_empty() => Ok(()),
        Holds::Number(style) if let Ok(number) = text.parse() => builder.push_number(row, column, number, style),
        Holds::IsoDate if let Ok(moment) = text.trim_end_matches('Z').parse() => {
            let mut text = String::new();
            builder.push(row, column, numbers::write_date(moment, &mut text), &text)
        }
        Holds::SharedText => {
            let index = text.parse().map_err(|_| Refusal::Damaged)?;
            builder.push(row, column, Kind::Text, shared.strings.get(index)?)
        }
        Holds::Boolean => builder.push(row, column, Kind::Text, if text == "0" { "FALSE" } else { "TRUE" }),
        Holds::Error => builder.push(row, column, Kind::Error, text),
        Holds::Text | Holds::Number(_) | Holds::IsoDate => builder.push(row, column, Kind::Text, text),
    }
}

/// The row and column of a name such as `AB12`.
fn position(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().position(|byte| !byte.is_ascii_uppercase())?);
    let column = letters.bytes().try_fold(0_u32, |sum, c| sum.checked_mul(26)?.checked_add(u32::from(c - b'A' + 1)));
    Some((digits.parse().ok()?, column?))
}
