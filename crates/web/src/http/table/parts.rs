//! What a page says of its table: the headings, the rows, and what can be done with several rows at once.

use std::cmp::Reverse;
use std::fmt::Display;

use ventanilla_files::export::Cell;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Words;
use ventanilla_sheets::written::{fold, natural_key};

#[derive(Default)]
pub(crate) struct Heading {
    /// Of its message.
    pub(super) id: &'static str,
    pub(super) title: Option<String>,
    pub(super) is_number: bool,
    pub(super) is_summed: bool,
    pub(super) is_unsorted: bool,
    pub(super) is_minor: bool,
}

impl Heading {
    pub(crate) fn text(id: &'static str) -> Self {
        Self { id, ..Self::default() }
    }

    pub(crate) fn number(id: &'static str) -> Self {
        Self { is_number: true, ..Self::text(id) }
    }

    pub(super) fn titled(title: String, is_number: bool) -> Self {
        Self { title: Some(title), is_number, ..Self::default() }
    }

    /// With a total over all the rows that match.
    /// With a title that the office chose.
    pub(crate) fn named(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }

    pub(crate) fn summed(self) -> Self {
        Self { is_summed: true, ..self }
    }

    /// Left out on a phone.
    pub(crate) fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    /// For what has no order, such as a sentence or a button.
    pub(crate) fn unsorted(self) -> Self {
        Self { is_unsorted: true, ..self }
    }

    pub(super) fn class(&self) -> String {
        format!("{}{}", if self.is_number { "number" } else { "" }, if self.is_minor { " wide-only" } else { "" })
    }
}

pub(crate) struct TableCell {
    /// It decides the order.
    value: Cell<'static>,
    shown: Option<String>,
    pub(super) link: Option<String>,
    /// Each with its tone.
    pub(super) badges: Vec<(&'static str, String)>,
    /// Smaller lines under it.
    pub(super) notes: Vec<String>,
    /// Already HTML.
    pub(super) markup: String,
}

pub(crate) fn cell(value: impl Into<Cell<'static>>) -> TableCell {
    TableCell {
        value: value.into(),
        shown: None,
        link: None,
        badges: Vec::new(),
        notes: Vec::new(),
        markup: String::new(),
    }
}

impl TableCell {
    pub(crate) fn text(text: impl Display) -> Self {
        cell(text.to_string())
    }

    pub(crate) fn blank() -> Self {
        cell(Cell::Empty)
    }

    pub(crate) fn moment(moment: Moment, shown: impl Display) -> Self {
        cell(Decimal::from(moment.0)).shown_as(shown)
    }

    /// A badge alone, which is sorted by its words.
    pub(crate) fn status(tone: &'static str, text: impl Display) -> Self {
        Self::text(&text).shown_as("").badge(tone, text)
    }

    pub(crate) fn shown_as(self, shown: impl Display) -> Self {
        Self { shown: Some(shown.to_string()), ..self }
    }

    pub(crate) fn link(self, path: String) -> Self {
        Self { link: Some(path), ..self }
    }

    pub(crate) fn badge(mut self, tone: &'static str, text: impl Display) -> Self {
        self.badges.push((tone, text.to_string()));
        self
    }

    pub(crate) fn badge_if(self, is_so: bool, tone: &'static str, text: impl Display) -> Self {
        if is_so { self.badge(tone, text) } else { self }
    }

    /// An empty one is left out.
    pub(crate) fn note(mut self, text: impl Display) -> Self {
        self.notes.extend(Some(text.to_string()).filter(|text| !text.is_empty()));
        self
    }

    pub(crate) fn markup(self, part: &impl askama::Template) -> Self {
        Self { markup: part.to_string(), ..self }
    }

    pub(super) fn show(&self, words: Words) -> String {
        self.shown.clone().unwrap_or_else(|| self.value.show(words).into_owned())
    }

    pub(super) fn is_blank(&self, words: Words) -> bool {
        self.show(words).is_empty() && self.badges.is_empty() && self.notes.is_empty() && self.markup.is_empty()
    }

    pub(super) fn number(&self) -> Option<Decimal> {
        if let Cell::Number(number) = self.value { Some(number) } else { None }
    }

    /// Blanks go last in either order.
    pub(super) fn sort_key(&self, is_descending: bool) -> impl Ord + use<> {
        let key = (self.number(), natural_key(&self.value.plain()));
        (key.1.is_empty(), (!is_descending).then(|| key.clone()), is_descending.then_some(Reverse(key)))
    }
}

pub(crate) struct TableRow {
    pub(super) cells: Vec<TableCell>,
    /// The field that its box sends.
    pub(super) choice: Option<(&'static str, String)>,
    pub(super) is_ticked: Option<bool>,
}

impl TableRow {
    pub(crate) fn new(cells: impl IntoIterator<Item = TableCell>) -> Self {
        Self { cells: cells.into_iter().collect(), choice: None, is_ticked: None }
    }

    pub(crate) fn choice(self, name: &'static str, value: impl Display) -> Self {
        Self { choice: Some((name, value.to_string())), ..self }
    }

    /// In a table that proposes some rows and not others. It then never offers to choose them all.
    pub(crate) fn ticked(self, is_ticked: bool) -> Self {
        Self { is_ticked: Some(is_ticked), ..self }
    }

    /// Whether it has each of the folded words. An id is found with or without its dots.
    pub(super) fn has(&self, wanted: &str, words: Words) -> bool {
        let texts = self.cells.iter().flat_map(|cell| {
            let others = cell.notes.iter().chain(cell.badges.iter().map(|(_, text)| text));
            others.cloned().chain([cell.show(words)])
        });
        let text = fold(&texts.map(|text| format!("{text} {}", text.replace('.', ""))).collect::<Vec<_>>().join(" "));
        wanted.split(' ').all(|word| text.contains(word))
    }
}

pub(crate) struct BulkForm {
    pub(crate) path: String,
    pub(crate) hidden: Vec<(&'static str, String)>,
    pub(crate) buttons: Vec<BulkButton>,
}

impl BulkForm {
    pub(crate) fn new(path: String, buttons: impl IntoIterator<Item = BulkButton>) -> Self {
        Self { path, hidden: Vec::new(), buttons: buttons.into_iter().collect() }
    }
}

/// It sends its `action`. Its label and its question are ids of messages.
#[derive(Default)]
pub(crate) struct BulkButton {
    pub(super) action: &'static str,
    pub(super) label: &'static str,
    pub(super) question: Option<&'static str>,
    pub(super) is_primary: bool,
}

impl BulkButton {
    pub(crate) fn new(action: &'static str, label: &'static str) -> Self {
        Self { action, label, ..Self::default() }
    }

    pub(crate) fn asking(self, question: &'static str) -> Self {
        Self { question: Some(question), ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }
}
