//! What a mail server's refusal means.

use lettre::transport::smtp::Error;
use ventanilla_app::mail::{Failure, Stage};

/// RFC 3463: no such mailbox, no such domain, bad syntax, moved away, and a domain that takes no mail.
const BAD_ADDRESS_CODES: [&str; 5] = ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"];

/// How servers with no enhanced codes say the same.
#[rustfmt::skip]
const BAD_ADDRESS_WORDS: [&str; 11] = [
    "user unknown", "unknown user", "user not found", "no such user", "no such mailbox", "no such recipient",
    "no mailbox here", "mailbox not found", "recipient unknown", "unknown recipient", "does not exist",
];

pub(super) fn failure(stage: Stage, error: &Error) -> Failure {
    let Some(code) = error.status().map(u16::from) else { return unanswered(stage) };
    let is_address = stage == Stage::Recipient && (550..=553).contains(&code) && blames_address(&error.to_string());
    Failure { stage: if is_address { Stage::Address } else { stage }, code: Some(code) }
}

/// A server that falls silent once it knows the recipient may do so for that letter alone, which must not hold up the rest.
pub(super) fn unanswered(stage: Stage) -> Failure {
    Failure::at(if stage == Stage::Sender { Stage::Connection } else { stage })
}

/// Many servers wait for the recipient before they refuse the sender, the sign-in or relaying, and then answer 550 too.
fn blames_address(reply: &str) -> bool {
    let reply = reply.to_lowercase();
    let words: Vec<&str> = reply.split_whitespace().filter(|word| !word.contains('@')).collect();
    let is_status = |word: &&str| word.starts_with("5.") && word.split('.').count() == 3;
    let status = words.iter().map(|word| word.trim_matches(|c: char| !c.is_ascii_digit())).find(is_status);
    let text = words.join(" ");

    !text.contains("sender")
        && match status {
            Some(status) => BAD_ADDRESS_CODES.contains(&status),
            None => !text.contains("relay") && BAD_ADDRESS_WORDS.iter().any(|words| text.contains(words)),
        }
}

#[cfg(test)]
mod tests {
    use super::blames_address;

    #[test]
    fn only_positive_evidence_blames_the_address() {
        for reply in [
            "5.1.1 <a@u.edu>: Recipient address rejected: User unknown in relay recipient table",
            "Unknown user",
            "sorry, no mailbox here by that name (#5.1.1)",
            "5.1.10 RESOLVER.ADR.RecipientNotFound",
        ] {
            assert!(blames_address(reply), "{reply}");
        }
        for reply in [
            "Delivery is not allowed to this address",
            "sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)",
            "Administrative prohibition",
            "5.1.1 <office@u.edu>: Sender address rejected: User unknown",
            "5.2.1 The user you are trying to contact is receiving mail at a rate that prevents delivery",
            "<user unknown@u.edu> refused",
        ] {
            assert!(!blames_address(reply), "{reply}");
        }
    }
}
