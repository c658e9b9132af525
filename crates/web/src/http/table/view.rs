//! How a visitor has sorted, searched and paged a table. It is all in the page's query string.

use crate::http::RequestContext;

const SEARCH: &str = "q";
/// A column's position from 1, with a minus sign for the greatest first.
const SORT: &str = "sort";
const PAGE: &str = "page";

pub(crate) struct TableView {
    pub(super) path: String,
    parameters: Vec<(String, String)>,
    prefix: &'static str,
    pub(crate) search: String,
    /// A column's index, and whether the greatest come first.
    pub(crate) sort: Option<(usize, bool)>,
    /// From 1.
    pub(super) page: usize,
}

impl TableView {
    pub(super) fn of(ctx: &RequestContext, prefix: &'static str) -> Self {
        let here = ctx.here();
        let (path, query) = here.split_once('?').unwrap_or((&here, ""));
        let mut parameters: Vec<(String, String)> = serde_html_form::from_str(query).unwrap_or_default();
        parameters.retain(|(name, value)| !value.is_empty() && name != "n");
        let path = path.strip_suffix("/live").unwrap_or(path).to_owned();
        let blank = Self { path, parameters, prefix, search: String::new(), sort: None, page: 1 };

        let own = |name| blank.parameter(&blank.name(name));
        let sort = own(SORT).parse::<i8>().ok().filter(|column| *column != 0);
        let sort = sort.map(|column| (usize::from(column.unsigned_abs()) - 1, column < 0));
        Self { search: own(SEARCH).trim().to_owned(), sort, page: own(PAGE).parse().unwrap_or(1), ..blank }
    }

    pub(crate) fn parameter(&self, name: &str) -> &str {
        self.parameters.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    pub(crate) fn is_changed(&self) -> bool {
        [SEARCH, SORT, PAGE].iter().any(|name| !self.parameter(&self.name(name)).is_empty())
    }

    /// For a link that must come back to the same view.
    pub(crate) fn query(&self) -> String {
        serde_html_form::to_string(&self.parameters).unwrap_or_default()
    }

    fn name(&self, parameter: &str) -> String {
        format!("{}{parameter}", self.prefix)
    }

    pub(super) fn search_name(&self) -> String {
        self.name(SEARCH)
    }

    /// The table's `id`.
    pub(super) fn anchor(&self) -> String {
        self.name("list")
    }

    pub(super) fn action(&self) -> String {
        format!("{}#{}", self.path, self.anchor())
    }

    pub(super) fn beside_search(&self) -> impl Iterator<Item = &(String, String)> {
        self.parameters.iter().filter(|(name, _)| *name != self.name(SEARCH) && *name != self.name(PAGE))
    }

    /// The value of a heading's `aria-sort`.
    pub(super) fn order_of(&self, column: usize) -> Option<&'static str> {
        self.sort
            .filter(|(sorted, _)| *sorted == column)
            .map(|(_, is_descending)| if is_descending { "descending" } else { "ascending" })
    }

    /// Numbers start with the greatest, and a second press turns the order round.
    pub(super) fn link_to_sort(&self, column: usize, is_number: bool) -> String {
        let is_descending = self.sort.filter(|(sorted, _)| *sorted == column).map_or(is_number, |(_, was)| !was);
        self.link(SORT, format!("{}{}", if is_descending { "-" } else { "" }, column + 1))
    }

    pub(super) fn link_to_page(&self, page: usize) -> String {
        self.link(PAGE, page.to_string())
    }

    fn link(&self, parameter: &str, value: String) -> String {
        let changed = (self.name(parameter), value);
        let kept = self.parameters.iter().filter(|(name, _)| *name != changed.0 && *name != self.name(PAGE));
        let query = serde_html_form::to_string(Vec::from_iter(kept.chain([&changed]))).unwrap_or_default();
        format!("{}?{query}#{}", self.path, self.anchor())
    }
}
