//! Values that only this installation can produce, so that private links and access codes need not be stored.

use std::collections::HashMap;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use ventanilla_rules::PersonId;
use ventanilla_store::people::members::Member;
use ventanilla_store::{PlaceId, Store, privacy, settings};

/// No I, L, O or U, and no 0 or 1: a code is read from paper and said aloud.
const CODE_LETTERS: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const LINK_BYTES: usize = 12;

#[derive(Clone)]
pub(crate) struct Signer {
    key: Hmac<Sha256>,
    /// Only a migration adds to them, so they are read once.
    former_keys: HashMap<(PlaceId, String), String>,
}

impl Signer {
    pub(crate) async fn load(store: &Store) -> ventanilla_store::Result<Self> {
        let secret = settings::signing_secret(store).await?;
        let key = Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
        Ok(Self { key, former_keys: privacy::former_keys(store).await? })
    }

    /// The unguessable part of a private link to `item`. Changing `item` voids the link.
    pub(crate) fn link(&self, place: PlaceId, item: &str) -> String {
        hex::encode(&self.mac("link", place, item).finalize().into_bytes()[..LINK_BYTES])
    }

    /// Whether `key` is what [`link`](Self::link) gives. The comparison runs in constant time.
    pub(crate) fn opens(&self, place: PlaceId, item: &str, key: &str) -> bool {
        let mut bytes = [0; LINK_BYTES];
        hex::decode_to_slice(key, &mut bytes).is_ok()
            && self.mac("link", place, item).verify_truncated_left(&bytes).is_ok()
    }

    /// What stands for a student in the ledger, however their id was typed.
    /// It differs from one place to the next.
    pub(crate) fn pseudonym(&self, place: PlaceId, person: &PersonId) -> u64 {
        let key = (place, person.key().to_owned());
        self.number("student", place, self.former_keys.get(&key).unwrap_or(&key.1))
    }

    /// A roster member's access code, such as `7KQ2M-XW9RD`.
    pub(crate) fn access_code(&self, place: PlaceId, member: &Member) -> String {
        let mut code = spelled(self.number("code", place, &format!("{}/{}", member.code_issue, member.document)), 10);
        code.insert(5, '-');
        code
    }

    /// Whether `typed` is the member's access code, in any letter case and with or without separators.
    pub(crate) fn is_access_code(&self, place: PlaceId, member: &Member, typed: &str) -> bool {
        let plain = |code: &str| code.replace(|c: char| !c.is_alphanumeric(), "").to_uppercase();
        // Comparing their signatures makes the comparison run in constant time.
        self.opens(place, &plain(typed), &self.link(place, &plain(&self.access_code(place, member))))
    }

    pub(crate) fn number(&self, purpose: &str, place: PlaceId, text: &str) -> u64 {
        let bytes = self.mac(purpose, place, text).finalize().into_bytes();
        bytes[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
    }

    fn mac(&self, purpose: &str, place: PlaceId, text: &str) -> Hmac<Sha256> {
        self.key.clone().chain_update(format!("{purpose}/{place}/")).chain_update(text)
    }
}

/// The number's last digits in base 30, the lowest first.
pub(crate) fn spelled(number: u64, letters: usize) -> String {
    let digits = std::iter::successors(Some(number), |rest| Some(rest / 30));
    digits.take(letters).map(|rest| char::from(CODE_LETTERS[(rest % 30) as usize])).collect()
}
