//! The limits on guessing a password or a code, which must not shut out a campus that shares one address.

use std::net::IpAddr;

use ventanilla_sheets::words::Message;
use ventanilla_store::Tx;
use ventanilla_store::people::attempts;

use crate::{AppError, AppResult};

/// Wrong guesses at one account in a quarter of an hour.
const PER_ACCOUNT: i64 = 10;

/// Wrong guesses from one address in a quarter of an hour. Passwords and codes are counted apart.
pub(super) struct AddressLimits {
    name: &'static str,
    /// Past this, each account gets a single try, so whoever types theirs rightly still gets in.
    strict_after: i64,
    /// Past this, nobody does.
    closed_after: i64,
}

pub(super) const PASSWORDS: AddressLimits = AddressLimits { name: "passwords", strict_after: 300, closed_after: 5_000 };
pub(super) const CODES: AddressLimits = AddressLimits { name: "codes", strict_after: 2_000, closed_after: 20_000 };

/// One guess. It is counted before it is checked, so guesses made at once all count.
pub(super) struct Attempt {
    address: String,
    account: String,
    is_strict: bool,
}

impl Attempt {
    /// Counts the guess in `tx`, which must be committed even if the guess is wrong.
    pub(super) async fn begin(tx: &mut Tx, limits: AddressLimits, address: IpAddr, account: String) -> AppResult<Self> {
        let address = format!("{} from {address}", limits.name);
        let (from_address, on_account) = (attempts::count(tx, &address).await?, attempts::count(tx, &account).await?);
        let is_strict = from_address > limits.strict_after;
        if from_address > limits.closed_after || on_account > if is_strict { 1 } else { PER_ACCOUNT } {
            return Err(too_many());
        }
        Ok(Self { address, account, is_strict })
    }

    /// The guess was right, and no longer counts.
    pub(super) async fn succeeded(self, tx: &mut Tx) -> AppResult<()> {
        self.spare_address(tx).await?;
        Ok(attempts::refund(tx, &self.account).await?)
    }

    /// The error for a wrong guess: `wrong`, unless there will be no second try.
    pub(super) fn failed(self, wrong: AppError) -> AppError {
        if self.is_strict { too_many() } else { wrong }
    }

    /// The attempt still counts for the account, but not against the others who share the address.
    pub(super) async fn spare_address(&self, tx: &mut Tx) -> AppResult<()> {
        Ok(attempts::refund(tx, &self.address).await?)
    }
}

fn too_many() -> AppError {
    AppError::too_many(Message::new("sign-in-too-many"), attempts::WINDOW_SECONDS.unsigned_abs())
}
