//! The one table in which pages show a list. It is sorted, searched and paged by its links, and so needs no script.

mod parts;
mod view;

use std::ops::Range;

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::written::fold;

pub(crate) use self::parts::{BulkButton, BulkForm, Heading, TableCell, TableRow, cell};
pub(crate) use self::view::TableView;
use super::RequestContext;

const ROWS_A_PAGE: usize = 15;
/// There a row takes several lines.
const ROWS_ON_A_PHONE: usize = 7;
/// A shorter list is read at a glance, and has no search box.
const LEAST_SEARCHED: usize = 10;
/// The most rows that one action can take from other pages.
const MAX_CHOSEN: usize = 1000;

/// A box that a form sends to add the rows of other pages, and the field that lists them.
pub(super) const WITH_OTHER_ROWS: &str = "with_other_rows";
pub(super) const OTHER_ROWS: &str = "other_rows";

/// Its parameter, its label, and its options' values and labels.
type Filter = (&'static str, String, Vec<(String, String)>);

#[derive(Template)]
#[template(path = "table.html", blocks = ["search", "rows"])]
pub(crate) struct DataTable<'a> {
    ctx: &'a RequestContext,
    name: String,
    headings: Vec<Heading>,
    pub(crate) view: TableView,
    filters: Vec<Filter>,
    /// What stands in the place of a list that has nothing.
    when_empty: String,
    /// How many rows match, on all the pages.
    pub(crate) count: usize,
    rows: Vec<TableRow>,
    totals: Vec<Option<Decimal>>,
    bulk: Option<BulkForm>,
    /// The fields that choose every row. If some rows start ticked, those of the ticked rows on other pages.
    other_rows: Vec<(&'static str, String)>,
    starts_ticked: bool,
}

impl HtmlSafe for DataTable<'_> {}

impl<'a> DataTable<'a> {
    /// `name` is the id of the message that names it.
    pub(crate) fn new(ctx: &'a RequestContext, name: &str, headings: impl IntoIterator<Item = Heading>) -> Self {
        Self {
            ctx,
            name: ctx.t(name).to_string(),
            headings: headings.into_iter().collect(),
            view: TableView::of(ctx, ""),
            filters: Vec::new(),
            when_empty: ctx.t("list-empty").to_string(),
            count: 0,
            rows: Vec::new(),
            totals: Vec::new(),
            bulk: None,
            other_rows: Vec::new(),
            starts_ticked: false,
        }
    }

    /// A download's rows. The `summed` columns after the first get a total.
    pub(crate) fn of_listing(
        ctx: &'a RequestContext,
        prefix: &'static str,
        listing: Listing<'static>,
        summed: usize,
    ) -> Self {
        let (mut table, rows) = Self::split(ctx, listing);
        table.headings.iter_mut().skip(1).take(summed).for_each(|heading| heading.is_summed = true);
        table.apart(prefix).rows(rows)
    }

    /// A few rows that answer a form, and so cannot be asked for again in another order.
    pub(crate) fn of_answer(ctx: &'a RequestContext, prefix: &'static str, listing: Listing<'static>) -> Self {
        let (mut table, rows) = Self::split(ctx, listing);
        table.headings.iter_mut().for_each(|heading| heading.is_unsorted = true);
        table.apart(prefix).whole(rows)
    }

    fn split(ctx: &'a RequestContext, Listing { name, header, rows }: Listing<'static>) -> (Self, Vec<TableRow>) {
        let heading = |(at, title): (usize, String)| {
            let is_number = rows.iter().any(|row| matches!(row[at], Cell::Number(_)));
            Heading::titled(title, is_number)
        };
        let table = Self { name, ..Self::new(ctx, "list-empty", header.into_iter().enumerate().map(heading)) };
        (table, rows.into_iter().map(|row| TableRow::new(row.into_iter().map(cell))).collect())
    }

    /// A phone shows only the first column and these.
    pub(crate) fn on_a_phone(mut self, columns: &[usize]) -> Self {
        self.headings.iter_mut().enumerate().skip(1).for_each(|(at, it)| it.is_minor = !columns.contains(&at));
        self
    }

    /// For a page's second table, whose parameters then start with `prefix`.
    pub(crate) fn apart(self, prefix: &'static str) -> Self {
        Self { view: TableView::of(self.ctx, prefix), ..self }
    }

    /// For a page that also answers forms which are sent from pages with no address.
    pub(crate) fn at(mut self, path: String) -> Self {
        self.view.path = path;
        self
    }

    pub(crate) fn when_empty(self, id: &str) -> Self {
        Self { when_empty: self.ctx.t(id).to_string(), ..self }
    }

    /// A list beside the search box. It is the handler that applies it.
    pub(crate) fn filter(mut self, name: &'static str, label: &str, options: Vec<(String, String)>) -> Self {
        self.filters.push((name, self.ctx.t(label).to_string(), options));
        self
    }

    /// What can be done with the rows that are chosen.
    pub(crate) fn bulk(self, form: BulkForm) -> Self {
        Self { bulk: Some(form), ..self }
    }

    /// Every row, the worst first. This searches them, sorts them and keeps one page.
    pub(crate) fn rows(mut self, rows: impl IntoIterator<Item = TableRow>) -> Self {
        let wanted = fold(&self.view.search);
        let mut rows: Vec<_> =
            rows.into_iter().filter(|row| wanted.is_empty() || row.has(&wanted, self.ctx.words)).collect();
        if let Some((column, is_descending)) = self.view.sort.filter(|(column, _)| *column < self.headings.len()) {
            rows.sort_by_cached_key(|row| row.cells[column].sort_key(is_descending));
        }
        let total = |(at, heading): (usize, &Heading)| {
            let numbers = rows.iter().filter_map(|row| row.cells[at].number());
            heading.is_summed.then(|| numbers.fold(Fraction::ZERO, |sum, it| &sum + &it.into()).to_short_decimal(6))
        };
        self.totals = self.headings.iter().enumerate().map(total).collect();

        let (count, starts_ticked) = (rows.len(), rows.iter().any(|row| row.is_ticked.is_some()));
        let span = self.span(count);
        let others = rows
            .iter()
            .enumerate()
            .filter(|(at, row)| !starts_ticked || (row.is_ticked == Some(true) && !span.contains(at)));
        let other_rows = others.filter_map(|(_, row)| row.choice.clone()).collect();
        Self { starts_ticked, ..self.page(count, rows.drain(span)).every_choice(other_rows) }
    }

    /// The positions of the rows that are shown, out of `count`.
    pub(crate) fn span(&self, count: usize) -> Range<usize> {
        let size = self.page_size();
        let first = (self.view.page.clamp(1, count.div_ceil(size).max(1)) - 1) * size;
        first..count.min(first + size)
    }

    fn page_size(&self) -> usize {
        if self.ctx.is_phone { ROWS_ON_A_PHONE } else { ROWS_A_PAGE }
    }

    /// For a list too long to put into words whole. The handler follows the [`view`](Self::view), and gives the rows of
    /// the [`span`](Self::span).
    pub(crate) fn page(self, count: usize, rows: impl IntoIterator<Item = TableRow>) -> Self {
        Self { count, rows: rows.into_iter().collect(), ..self }
    }

    /// A short list that is shown as it is, with no search and no pages.
    pub(crate) fn whole(self, rows: impl IntoIterator<Item = TableRow>) -> Self {
        Self { rows: rows.into_iter().collect(), ..self }
    }

    /// The fields that choose the rows of all the pages.
    pub(crate) fn every_choice(self, mut other_rows: Vec<(&'static str, String)>) -> Self {
        other_rows.truncate(MAX_CHOSEN);
        Self { other_rows, ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0 && !self.is_narrowed()
    }

    fn is_narrowed(&self) -> bool {
        !self.view.search.is_empty()
            || self.filters.iter().any(|(name, _, options)| {
                let chosen = self.view.parameter(name);
                !chosen.is_empty() && options.first().is_some_and(|(usual, _)| usual != chosen)
            })
    }

    fn is_searched(&self) -> bool {
        self.count > LEAST_SEARCHED || self.is_narrowed() || !self.filters.is_empty()
    }

    /// The parameters that a search keeps.
    fn kept(&self) -> Vec<&(String, String)> {
        self.view.beside_search().filter(|(name, _)| self.filters.iter().all(|(filter, ..)| filter != name)).collect()
    }

    fn title(&self, heading: &Heading) -> String {
        heading.title.clone().unwrap_or_else(|| self.ctx.t(heading.id).to_string())
    }

    fn has_totals(&self) -> bool {
        self.count > 1 && self.totals.iter().any(Option::is_some)
    }

    /// The form, if there is anything to choose.
    fn form(&self) -> Option<&BulkForm> {
        self.bulk.as_ref().filter(|_| self.rows.iter().any(|row| row.choice.is_some()))
    }

    /// The label of the box that takes in more rows than are ticked here, and the fields that it adds.
    fn more_rows(&self) -> Option<(String, String)> {
        let id = match self.other_rows.len() {
            0 => return None,
            // On a later page, it would tick again what was unticked on an earlier one.
            _ if self.starts_ticked && self.span(self.count).start > 0 => return None,
            _ if self.starts_ticked => "list-choose-others",
            1 => return None,
            count if count == MAX_CHOSEN && count < self.count => "list-choose-first",
            _ => "list-choose-all",
        };
        Some((
            self.ctx.t(id).with("count", self.other_rows.len()).to_string(),
            serde_html_form::to_string(&self.other_rows).ok()?,
        ))
    }

    /// The links to the pages before and after this one, if there are any.
    fn neighbours(&self) -> (Option<String>, Option<String>) {
        let (span, link) = (self.span(self.count), |page| self.view.link_to_page(page));
        let page = span.start / self.page_size() + 1;
        ((page > 1).then(|| link(page - 1)), (span.end < self.count).then(|| link(page + 1)))
    }
}
