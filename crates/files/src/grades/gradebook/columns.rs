//! A gradebook's columns together with those of the sheets that it draws on, and the names by which a policy knows them.

use ventanilla_sheets::table::column_letters;

use super::formulas::{Graph, Key, Link, LinkKind};
use super::titles::header::Header;
use super::titles::heading::Heading;
use crate::grades::pattern::{Pattern, key, letter_key};

#[derive(Clone)]
pub(crate) struct Columns {
    /// The sheet's own come first. Each one's `column` is its position here, counted from 1.
    pub(crate) headings: Vec<Heading>,
    /// For each heading, its link and its column there. The sheet's own link is 0.
    places: Vec<(usize, u32)>,
    /// For each heading that formulas compute, the positions of the columns that they read.
    pub(crate) reads: Vec<Option<Vec<usize>>>,
    /// For each link, its sheet's name. The sheet's own is empty.
    sheets: Vec<String>,
}

impl Columns {
    /// Has every titled column of a linked table, and whichever others are `wanted`. The first link is the sheet's own.
    pub(super) fn new(
        header: &Header,
        graph: &Graph<'_, '_>,
        links: &[Link],
        searches: &[((usize, u32), String)],
        wanted: impl Fn(usize) -> Vec<u32>,
    ) -> Self {
        let mut headings = header.headings.clone();
        let untitled = headings.len() as u32 + 1..=wanted(0).into_iter().max().unwrap_or(0);
        headings.extend(untitled.map(|column| Heading::new(0, column, "", None).lettered()));
        let places = headings.iter().map(|heading| (0, heading.column)).collect();
        let mut all = Self { headings, places, reads: Vec::new(), sheets: vec![String::new()] };
        for (position, link) in links.iter().enumerate().skip(1) {
            let (sheet, mut columns) = (graph.survey.book.sheet(link.sheet), wanted(position));
            let (name, is_own) = (sheet.name().unwrap_or_default(), link.sheet == links[0].sheet);
            let first_row = link.rows.iter().copied().filter(|row| *row > 0).min().unwrap_or(2);
            let titles = match link.kind {
                LinkKind::Pointer if is_own => header.headings.clone(),
                _ => {
                    Header::find(sheet)
                        .filter(|it| !is_own && link.kind == LinkKind::List && it.end < first_row)
                        .unwrap_or_else(|| Header::above(sheet, first_row))
                        .headings
                }
            };
            columns.extend(
                titles.iter().filter(|it| !it.title.is_empty() && link.is_followed() && !is_own).map(|it| it.column),
            );
            columns.sort_unstable();
            columns.dedup();
            for column in columns {
                let mut heading = titles.get(column as usize - 1).cloned().unwrap_or_default();
                heading.keys.retain(|key| {
                    !key.contains('$') && !is_own && link.is_followed() | (link.kind == LinkKind::Pointer)
                });
                heading
                    .keys
                    .extend([key(&format!("{name} {}", heading.title)), letter_key(name, &column_letters(column))]);
                heading.label = format!("{name}!{}", heading.label);
                if let Some((_, search)) = searches.iter().find(|(place, _)| *place == (position, column)) {
                    if matches!(link.kind, LinkKind::Searched(_)) {
                        heading = Heading::new(0, 0, search, None);
                    }
                    heading.keys.push(key(search));
                }
                all.headings.push(Heading { column: all.headings.len() as u32 + 1, ..heading });
                all.places.push((position, column));
            }
            all.sheets.push(name.to_owned());
        }
        let position = |&(sheet, column): &Key| {
            (0..links.len()).filter(|&link| links[link].sheet == sheet).find_map(|link| all.position((link, column)))
        };
        let reads = |&(link, column): &(usize, u32)| {
            let computed = graph.computed.get(&(links[link].sheet, column)).filter(|_| links[link].is_followed())?;
            Some(computed.reads.iter().filter_map(position).collect())
        };
        all.reads = all.places.iter().map(reads).collect();
        all
    }

    pub(crate) fn place(&self, at: usize) -> (usize, u32) {
        self.places[at]
    }

    pub(super) fn position(&self, place: (usize, u32)) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    /// The shortest of its titles that tells a column from all the others.
    fn title(&self, at: usize) -> Option<String> {
        let (heading, sheet) = (&self.headings[at], &self.sheets[self.places[at].0]);
        let titles = [
            heading.title.clone(),
            heading.full_title(),
            heading.written().to_owned(),
            format!("{sheet}!{}", heading.title),
        ];
        let is_its_own = |title: &String| {
            let key = key(title);
            let has_it = |other: &Heading| other.keys.contains(&key);
            !key.is_empty() && has_it(heading) && self.headings.iter().filter(|other| has_it(other)).count() == 1
        };
        let plain =
            |title: String| title.replace(['#', '*', '$', '[', ']'], " ").trim_start_matches('!').trim().to_owned();
        titles.into_iter().map(plain).filter(|_| !heading.title.is_empty()).find(is_its_own)
    }

    /// What reports call a column.
    pub(crate) fn name(&self, at: usize) -> String {
        self.title(at).unwrap_or_else(|| {
            let (title, letters) =
                (self.headings[at].title.replace(['[', ']'], " "), self.letters(at).replace('$', ""));
            let name = if title.is_empty() { letters } else { format!("{title} ({letters})") };
            // Another column may have that for its title.
            let (key, others) = (key(&name), self.headings.iter().enumerate().filter(|it| it.0 != at));
            if others.flat_map(|it| &it.1.keys).any(|it| *it == key) { format!("{name} ({name})") } else { name }
        })
    }

    /// What names a column in a policy, and no other.
    pub(crate) fn pattern(&self, at: usize) -> Pattern {
        Pattern::new(&self.title(at).unwrap_or_else(|| self.letters(at)))
    }

    fn letters(&self, at: usize) -> String {
        let (link, column) = self.places[at];
        let sheet = self.sheets[link].replace(['[', ']'], " ");
        format!("{sheet}{}${}", if link == 0 { "" } else { "!" }, column_letters(column))
    }
}
