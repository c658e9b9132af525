//! Which of a round's files an upload is, and what the officer says about it.

use std::collections::{BTreeMap, BTreeSet};

use ventanilla_rules::seats::round::RequestId;
use ventanilla_store::named_enum;

named_enum! {
    pub enum Topic {
        Groups = "groups",
        Roster = "roster",
        Requests = "requests",
        Timetables = "timetables",
        Passed = "passed",
    }
}

/// What the officer has said about a file on its preview.
#[derive(Clone, Default)]
pub struct Choices {
    /// By heading, what each column holds. `None` until they have seen the columns.
    pub columns: Option<BTreeMap<String, String>>,
    /// By sheet, row and column, the text to read in place of a cell's.
    pub cells: BTreeMap<(usize, u32, u32), String>,
    /// By sheet and row, the doubtful rows to use as they are.
    pub accepted: BTreeSet<(usize, u32)>,
    /// The file only adds to what the round has, and nothing that it leaves out is removed.
    pub only_adds: bool,
    /// People whose data was erased are stored again.
    pub readmits_erased: bool,
    /// The office has checked the figures in a file of requests.
    pub confirms_figures: bool,
    pub withdrawals: Withdrawals,
}

/// Which to withdraw, of the imported requests that a later export no longer has.
#[derive(Clone, Default)]
pub enum Withdrawals {
    /// Those whose answers now name another course.
    #[default]
    Moved,
    All,
    Chosen(BTreeSet<RequestId>),
}
