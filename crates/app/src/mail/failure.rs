//! Why a letter did not go, and whether it ever can.

use std::fmt;

use ventanilla_sheets::words::Message;
use ventanilla_store::named_enum;

use crate::coded_failure;

named_enum! {
    pub enum Stage {
        Wording = "wording",
        Connection = "connection",
        Token = "token",
        SignIn = "sign-in",
        Sender = "sender",
        /// The server refused the recipient, for a reason that may pass or may be its own.
        Recipient = "recipient",
        /// There is positive evidence that the address does not exist.
        Address = "address",
        Message = "message",
    }
}

/// It holds the server's code and not its text, which may repeat the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub stage: Stage,
    pub code: Option<u16>,
}

impl Failure {
    pub fn at(stage: Stage) -> Self {
        Self { stage, code: None }
    }

    /// Reads back what `Display` wrote.
    pub(super) fn stored(text: &str) -> Self {
        let (stage, code) = coded_failure::read(text);
        Self { stage: Stage::named(stage).unwrap_or(Stage::Wording), code }
    }

    /// Whether any other letter would meet it too. With 421 a server says that it is closing.
    pub(super) fn is_servers(self) -> bool {
        matches!(self.stage, Stage::Connection | Stage::Token | Stage::SignIn | Stage::Sender) || self.code == Some(421)
    }

    pub fn describe(self) -> Message {
        coded_failure::describe(Message::new(format!("mail-failed-{}", self.stage.name())), self.code)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        coded_failure::write(f, self.stage.name(), self.code)
    }
}
