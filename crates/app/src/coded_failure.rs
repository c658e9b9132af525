//! How the failure of a letter or of a short message is stored and told: its cause, and the other side's code.

use std::fmt::{self, Display};
use std::str::FromStr;

use ventanilla_sheets::words::Message;

/// Such as `recipient 550`.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, cause: &str, code: Option<impl Display>) -> fmt::Result {
    f.write_str(cause)?;
    code.map_or(Ok(()), |code| write!(f, " {code}"))
}

/// Reads back what [`write`](fn@write) wrote.
pub(crate) fn read<Code: FromStr>(text: &str) -> (&str, Option<Code>) {
    let (cause, code) = text.split_once(' ').unwrap_or((text, ""));
    (cause, code.parse().ok())
}

pub(crate) fn describe(reason: Message, code: Option<impl Display>) -> Message {
    match code {
        Some(code) => Message::new("mail-with-code").with("reason", reason).with("code", code.to_string()),
        None => reason,
    }
}
