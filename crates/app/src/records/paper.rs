//! What a record says: plain text in a few kinds of line, so that it reads the same whatever changes later.

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::Context;

/// Its JSON is stored for good.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// Starts a new page, under this title.
    Sheet(String),
    /// Labels and their values.
    Facts(Vec<[String; 2]>),
    Heading(String),
    Text(String),
    Strong(String),
    Note(String),
    /// Starts a table. Each title goes with whether its column is of numbers.
    Columns(Vec<(String, bool)>),
    Row(Vec<String>),
    /// Names, and in what capacity each signs.
    Signatures(Vec<[String; 2]>),
}

/// Who issued a record, and when. It names nobody that the record is about. Its JSON is stored for good.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    pub title: String,
    pub institution: String,
    pub contact: Vec<String>,
    /// The course, round or branch.
    pub office: String,
    pub at: Moment,
    /// For a record about several places. Its reader needs a role at each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) places: Vec<i64>,
}

/// A record that is about to be issued.
pub(crate) struct Paper {
    pub(super) heading: Heading,
    /// Each with the person that it is about, if any.
    pub(super) lines: Vec<(Option<PersonId>, Line)>,
}

impl Paper {
    pub(crate) fn new(ctx: &Context, title: impl ToString, office: String, at: Moment) -> Self {
        let contact = ctx.office_contact().into_iter().map(str::to_owned).collect();
        let institution = ctx.institution.title().to_owned();
        Self {
            heading: Heading { title: title.to_string(), institution, contact, office, at, places: Vec::new() },
            lines: Vec::new(),
        }
    }

    pub(crate) fn about_places(mut self, places: Vec<i64>) -> Self {
        self.heading.places = places;
        self
    }

    pub(crate) fn add(&mut self, line: Line) {
        self.lines.push((None, line));
    }

    /// It goes when that person is erased.
    pub(crate) fn add_about(&mut self, person: &PersonId, line: Line) {
        self.lines.push((Some(person.clone()), line));
    }
}
