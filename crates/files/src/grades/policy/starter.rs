//! A first policy for a gradebook, to be corrected against the syllabus.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Averaging, Category, Policy};

use super::{MAX_CATEGORIES, Pattern, PolicyFile, Source};
use crate::Problem;
use crate::grades::gradebook::{Column, Layout, Role, Setup};
use crate::table::Table;
use crate::words::Words;

impl PolicyFile {
    /// The default course if the gradebook has its columns. Otherwise, one category of pooled points if the gradebook
    /// states every maximum, or else a category for each run of like-named columns, all with the same weight.
    pub fn starter(table: &Table, words: Words) -> Result<Self, Problem> {
        let usual = Self::usual(words.lang());
        let setup = Setup { policy: &usual, assignments: &[], needs_reported: true };
        let layouts = table.sheets().iter().filter(|sheet| !sheet.is_hidden()).filter_map(|it| Layout::of(it, setup));
        let layout = layouts.reduce(|best, next| if marks(&next).len() > marks(&best).len() { next } else { best });
        let layout = layout.filter(|it| !marks(it).is_empty()).ok_or_else(|| Layout::missing(table.place()))?;

        let columns = marks(&layout);
        let has = |category| columns.iter().any(|column| column.role == Role::Item(category));
        let mut file = if (0..3).all(has) && columns.iter().all(|column| matches!(column.role, Role::Item(_))) {
            usual.clone()
        } else {
            from_columns(&columns, words)
        };
        if let Some(reported) = layout.columns.iter().find(|column| column.role == Role::Reported) {
            file.reported = Some(Pattern::new(&reported.heading.title));
            file.reported_out_of = reported.highest.filter(|highest| *highest <= 1.into()).map(|_| 1.into());
        }
        Ok(file)
    }
}

/// A policy can only name a column whose title has a letter or a digit.
fn marks<'a>(layout: &'a Layout<'_>) -> Vec<&'a Column> {
    let titled = layout.columns.iter().filter(|it| it.heading.title.contains(char::is_alphanumeric));
    titled.filter(|it| matches!(it.role, Role::Item(_) | Role::Unmatched | Role::Ambiguous)).collect()
}

fn from_columns(columns: &[&Column], words: Words) -> PolicyFile {
    let mut runs: Vec<(String, Pattern)> = Vec::new();
    for title in columns.iter().map(|column| column.heading.title.as_str()) {
        let stem = title.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        let (name, pattern) = match stem {
            "" => (title, title.to_owned()),
            _ if stem == title => (title, title.replace(['#', '*'], " ")),
            _ => (stem, format!("{} #", stem.replace(['#', '*'], " "))),
        };
        if !runs.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            runs.push((name.to_owned(), Pattern::new(&pattern)));
        }
    }

    if columns.iter().all(|column| column.heading.max.is_some()) || runs.len() > MAX_CATEGORIES {
        let mut all = Category::new(words.t("grades-all-items").to_string(), 100.into());
        all.averaging = Averaging::Points;
        let source = Source { columns: runs.into_iter().map(|(_, pattern)| pattern).collect(), max: None };
        return PolicyFile::new(Policy::new(vec![all]), vec![source]);
    }
    let (each, spare) = (100 / runs.len() as i64, 100 % runs.len() as i64);
    let category = |(at, (name, pattern)): (i64, (String, Pattern))| {
        (Category::new(name, Decimal::from(each + i64::from(at < spare))), Source { columns: vec![pattern], max: None })
    };
    let (categories, sources) = (0..).zip(runs).map(category).unzip();
    PolicyFile::new(Policy::new(categories), sources)
}
