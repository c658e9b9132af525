//! A gradebook's columns together with those of the sheets that it draws on, and the names by which a policy knows them.

use super::formulas::Link;
use super::header::Header;
use super::heading::Heading;
use crate::grades::pattern::{Pattern, key, letter_key};
use crate::table::{Sheet, column_letters};

#[derive(Clone)]
pub(in crate::grades) struct Columns {
    /// The sheet's own come first. Each one's `column` is its position here, counted from 1.
    pub(in crate::grades) headings: Vec<Heading>,
    /// For each heading, its link and its column there. The sheet's own link is 0.
    places: Vec<(usize, u32)>,
    /// For each link, its sheet's name. The sheet's own is empty.
    sheets: Vec<String>,
}

impl Columns {
    pub(super) fn of_sheet(header: &Header) -> Self {
        let places = header.headings.iter().map(|heading| (0, heading.column)).collect();
        Self { headings: header.headings.clone(), places, sheets: vec![String::new()] }
    }

    /// Has every titled column of a linked sheet, and whichever others are `wanted`.
    pub(super) fn new<'a>(
        header: &Header,
        links: &[Link],
        sheet: impl Fn(usize) -> &'a Sheet,
        wanted: impl Fn(usize) -> Vec<u32>,
    ) -> Self {
        let mut all = Self::of_sheet(header);
        for column in all.headings.len() as u32 + 1..=wanted(0).into_iter().max().unwrap_or(0) {
            all.headings.push(Heading::new(0, column, "", None).lettered());
            all.places.push((0, column));
        }
        for (position, link) in links.iter().enumerate().skip(1) {
            let (sheet, mut columns) = (sheet(link.sheet), wanted(position));
            let first_row = link.rows.iter().copied().filter(|row| *row > 0).min().unwrap_or(1);
            let titles = if link.sheet == links[0].sheet {
                header.headings.clone()
            } else {
                Header::above(sheet, first_row).headings
            };
            columns.extend(titles.iter().filter(|it| !it.title.is_empty() && !link.is_pointer).map(|it| it.column));
            columns.sort_unstable();
            columns.dedup();
            let name = sheet.name().unwrap_or_default();
            for column in columns {
                let mut heading = titles.get(column as usize - 1).cloned().unwrap_or_default();
                heading.keys.retain(|key| !key.contains('$') && link.sheet != links[0].sheet);
                heading
                    .keys
                    .extend([key(&format!("{name} {}", heading.title)), letter_key(name, &column_letters(column))]);
                heading.label = format!("{name}!{}", heading.label);
                heading.column = all.headings.len() as u32 + 1;
                all.headings.push(heading);
                all.places.push((position, column));
            }
            all.sheets.push(name.to_owned());
        }
        all
    }

    pub(in crate::grades) fn place(&self, at: usize) -> (usize, u32) {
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
    pub(in crate::grades) fn name(&self, at: usize) -> String {
        self.title(at).unwrap_or_else(|| {
            let (title, letters) =
                (self.headings[at].title.replace(['[', ']'], " "), self.letters(at).replace('$', ""));
            if title.is_empty() { letters } else { format!("{title} ({letters})") }
        })
    }

    /// What names a column in a policy, and no other.
    pub(in crate::grades) fn pattern(&self, at: usize) -> Pattern {
        Pattern::new(&self.title(at).unwrap_or_else(|| self.letters(at)))
    }

    fn letters(&self, at: usize) -> String {
        let (link, column) = self.places[at];
        let sheet = self.sheets[link].replace(['[', ']'], " ");
        format!("{sheet}{}${}", if link == 0 { "" } else { "!" }, column_letters(column))
    }
}
