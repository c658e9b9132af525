//! What shows that a record is as it was issued.
//!
//! The code on the paper is a digest of the head, and the head holds a digest of the lines. So a record that is rewritten
//! no longer answers to its code. An erased line leaves its digest behind, which its salt keeps from being guessed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::random;
use ventanilla_store::records::{RecordKind, StoredLine, StoredRecord};

use super::paper::{Heading, Line, Paper};
use crate::signer::spelled;

/// 58 bits.
const CODE_LETTERS: usize = 12;

/// Its JSON is stored for good, as is that of the types below.
#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    pub(super) heading: Heading,
    identity: (i64, i64, RecordKind, i64),
    pub(super) lines: i64,
    digest: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SaltedLine {
    pub(super) line: Line,
    salt: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Voided(Moment),
    Superseded(Moment),
}

impl Ending {
    pub fn code(self) -> &'static str {
        match self {
            Self::Voided(_) => "voided",
            Self::Superseded(_) => "superseded",
        }
    }

    pub fn at(self) -> Moment {
        let (Self::Voided(at) | Self::Superseded(at)) = self;
        at
    }
}

/// What has become of a record.
#[derive(Default, Serialize, Deserialize)]
pub struct Fate {
    /// Of the whole.
    pub ending: Option<Ending>,
    /// Of single lines, by position.
    pub(super) lines: BTreeMap<i64, Ending>,
    /// The digest of each line that was erased, by position.
    pub(super) erased: BTreeMap<i64, String>,
    /// When somebody was last erased from it.
    pub erased_at: Option<Moment>,
}

impl Fate {
    /// How many lines no longer stand.
    pub fn ended_lines(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn write_to(&self, record: &mut StoredRecord) {
        record.state = json(self);
        record.seal = seal(record);
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys and serialize")
}

fn seal(record: &StoredRecord) -> [u8; 32] {
    Sha256::new_with_prefix(&record.code).chain_update(&record.state).finalize().into()
}

fn code_of(head: &str) -> String {
    spelled(Sha256::digest(head)[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte)), CODE_LETTERS)
}

pub(super) fn digest(line: &StoredLine) -> String {
    hex::encode(Sha256::digest(&line.body))
}

fn digest_of_all(digests: impl Iterator<Item = String>) -> String {
    hex::encode(digests.fold(Sha256::new(), Digest::chain_update).finalize())
}

/// `identity` is the record's place, number, kind and item.
pub(super) fn sealed(
    paper: Paper,
    identity: (ventanilla_store::PlaceId, i64, RecordKind, i64),
) -> (StoredRecord, Vec<StoredLine>) {
    let (place, number, kind, item) = identity;
    let stored = |(position, (person, line)): (i64, (Option<ventanilla_rules::PersonId>, Line))| {
        let body = json(&SaltedLine { line, salt: hex::encode(random::bytes::<12>()) });
        StoredLine { position, person: person.map(|it| it.key().to_owned()), body }
    };
    let lines: Vec<_> = (1..).zip(paper.lines).map(stored).collect();
    let head = json(&Head {
        heading: paper.heading,
        identity: (place.0, number, kind, item),
        lines: lines.len() as i64,
        digest: digest_of_all(lines.iter().map(digest)),
    });
    let mut record =
        StoredRecord { place, number, kind, item, code: code_of(&head), head, state: String::new(), seal: [0; 32] };
    Fate::default().write_to(&mut record);
    (record, lines)
}

/// Nothing if either was altered.
pub(super) fn opened(record: &StoredRecord) -> Option<(Head, Fate)> {
    let head: Head = serde_json::from_str(&record.head).ok()?;
    let is_sound = record.code == code_of(&record.head)
        && record.seal == seal(record)
        && head.identity == (record.place.0, record.number, record.kind, record.item);
    is_sound.then_some(head).zip(serde_json::from_str(&record.state).ok())
}

/// Whether these are all the lines that were issued and not erased, and no others.
pub(super) fn has_its_lines(head: &Head, fate: &Fate, lines: &[StoredLine]) -> bool {
    let mut digests = fate.erased.clone();
    digests.extend(lines.iter().map(|line| (line.position, digest(line))));
    (lines.len() + fate.erased.len()) as i64 == head.lines
        && digests.keys().copied().eq(1..=head.lines)
        && digest_of_all(digests.into_values()) == head.digest
}
