//! Why a message did not go, and whether to try it again.

use std::fmt;

use ventanilla_sheets::words::Message;
use ventanilla_store::named_enum;

use crate::coded_failure;

named_enum! {
    pub enum Cause {
        Connection = "connection",
        /// The gateway may have sent it all the same.
        Silence = "silence",
        Refused = "refused",
        /// The gateway is out of order, or asks us to slow down.
        Busy = "busy",
        Credentials = "credentials",
        Payment = "payment",
        Undeliverable = "undeliverable",
        WindowClosed = "window-closed",
        BranchCap = "branch-cap",
        NumberCap = "number-cap",
        Late = "late",
    }
}

/// It holds the gateway's code and not its text, which may repeat the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub cause: Cause,
    pub code: Option<u32>,
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, code: None }
    }
}

impl Failure {
    /// Reads back what `Display` wrote.
    pub(super) fn stored(text: &str) -> Option<Self> {
        let (cause, code) = coded_failure::read(text);
        Some(Self { cause: Cause::named(cause)?, code })
    }

    /// Whether the message surely did not go, and may if it is sent again.
    pub(super) fn may_pass(self) -> bool {
        matches!(self.cause, Cause::Connection | Cause::Busy)
    }

    pub fn describe(self) -> Message {
        coded_failure::describe(Message::new(format!("message-failed-{}", self.cause.name())), self.code)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        coded_failure::write(f, self.cause.name(), self.code)
    }
}
