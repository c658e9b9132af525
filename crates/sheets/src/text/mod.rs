//! Plain text as people save it, read line by line in bounded memory.

mod encoding;
mod lines;
mod terminal;

pub use encoding::to_text;
pub use lines::{Line, Lines, MAX_LINE_BYTES};
pub use terminal::{PrintableJson, printable, printable_cell, printable_json};
