//! What an audit found, for people and for programs.

pub mod cells;
mod chart;
mod formulas;
mod html;
mod json;
mod listing;
mod methods;
mod policies;
mod terminal;
pub mod wording;
mod working;

pub use chart::Chart;
pub use html::{GroupSection, OutcomeChanges, PolicySection, Report, STYLES};
pub use json::{GroupJson, JsonWriter, PolicyJson, WorkingJson};
pub use listing::{CsvWriter, sheets};
pub use methods::{Methods, OwnMethod, SideBySide};
pub use terminal::{write_explanation, write_group, write_methods, write_policy};
pub use working::WorkingView;
