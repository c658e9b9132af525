//! A group's gradebook as it was understood, so that it can be kept, audited under any policy, and compared.

mod changes;
mod method;
mod reading;
mod transcript;

pub use self::changes::{Changes, MarkChange, Progress};
pub use self::transcript::{Line, Transcript};
