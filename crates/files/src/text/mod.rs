//! Plain text as people save it, read line by line in bounded memory.

mod encoding;
mod lines;

pub use encoding::decode;
pub(crate) use encoding::utf16_encoding;
pub use lines::{Line, Lines, MAX_LINE_BYTES};
