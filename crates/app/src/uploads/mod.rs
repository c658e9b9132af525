//! The one way to upload: choose files, pick columns, see a preview, confirm.

mod file;
pub mod pending;
mod preview;

pub use self::file::Upload;
pub use self::preview::{ColumnPicks, ListPreview, PickedColumn, RowCounts, RowKind};
