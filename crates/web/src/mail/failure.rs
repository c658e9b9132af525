//! Why a letter did not go, and whether it ever can.

use std::fmt;

use lettre::transport::smtp::Error;
use ventanilla_store::named_enum;

named_enum! {
    pub enum Stage {
        Wording = "wording",
        Connection = "connection",
        Token = "token",
        SignIn = "sign-in",
        Sender = "sender",
        Recipient = "recipient",
        Message = "message",
    }
}

/// It holds the server's code and not its text, which may repeat the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) stage: Stage,
    pub(crate) code: Option<u16>,
    /// The recipient's address is no good, so the letter is dropped.
    pub(crate) is_final: bool,
}

impl Failure {
    pub(super) const BAD_ADDRESS: Self = Self { stage: Stage::Recipient, code: None, is_final: true };

    pub(super) fn at(stage: Stage) -> Self {
        Self { stage, code: None, is_final: false }
    }

    pub(super) fn of(stage: Stage, error: &Error) -> Self {
        let code = error.status().map(u16::from);
        let is_final =
            stage == Stage::Recipient && matches!(code, Some(550..=553)) && blames_address(&error.to_string());
        Self { stage, code, is_final }
    }

    /// Reads back what `Display` wrote.
    pub(crate) fn stored(text: &str) -> Self {
        let (stage, code) = text.split_once(' ').unwrap_or((text, ""));
        Self { code: code.parse().ok(), ..Self::at(Stage::named(stage).unwrap_or(Stage::Wording)) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stage.name())?;
        self.code.map_or(Ok(()), |code| write!(f, " {code}"))
    }
}

/// Many servers wait for the recipient before they refuse the sender, the sign-in or a sender who is over quota. The
/// enhanced status code of RFC 3463 tells those apart; without one, only the server's words do.
fn blames_address(reply: &str) -> bool {
    let is_status =
        |word: &&str| word.starts_with("5.") && word.split('.').filter(|part| part.parse::<u16>().is_ok()).count() == 3;
    match reply.split_whitespace().find(is_status) {
        Some(status) => ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"].contains(&status),
        None => {
            let words = reply.split_whitespace().filter(|word| !word.contains('@')).collect::<String>().to_lowercase();
            !["sender", "relay", "auth", "quota", "limit"].iter().any(|word| words.contains(word))
        }
    }
}
