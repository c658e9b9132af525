//! Plain text as people save it, read line by line in bounded memory.

mod encoding;
mod lines;

use encoding::utf16_encoding;
pub use encoding::{decode, to_text};
pub use lines::{Line, Lines, MAX_LINE_BYTES};
