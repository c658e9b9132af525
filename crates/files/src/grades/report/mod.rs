//! What an audit found, for people and for programs.

mod chart;
mod html;
mod json;
mod listing;
mod terminal;
pub mod wording;
mod working;

pub use chart::Chart;
pub use html::{GroupSection, OutcomeChanges, PolicySection, Report, STYLES};
pub use json::{GroupJson, JsonWriter, PolicyJson, WorkingJson};
pub use listing::{CsvWriter, workbook};
pub use terminal::{write_explanation, write_group, write_policy};
pub use working::WorkingView;
