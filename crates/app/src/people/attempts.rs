//! The limits on guessing a password or a code.

use std::net::IpAddr;

use ventanilla_files::words::Message;
use ventanilla_store::{Tx, attempts};

use crate::{AppError, AppResult, Context};

/// Wrong guesses allowed in a quarter of an hour, for one account and from one address, which a whole campus may share.
const ATTEMPTS_PER_ACCOUNT: i64 = 10;
const ATTEMPTS_PER_ADDRESS: i64 = 300;

/// One guess at a password or a code. It is counted before it is checked, so guesses made at once all count.
pub(super) struct Attempt {
    address: String,
    account: String,
}

impl Attempt {
    pub(super) async fn begin(ctx: &Context, address: IpAddr, account: String) -> AppResult<Self> {
        let address = format!("address {address}");
        let limits = [(address.as_str(), ATTEMPTS_PER_ADDRESS), (account.as_str(), ATTEMPTS_PER_ACCOUNT)];
        if attempts::admit(&ctx.app.store, &limits).await? {
            Ok(Self { address, account })
        } else {
            Err(AppError::too_many(Message::new("sign-in-too-many"), attempts::WINDOW_SECONDS.unsigned_abs()))
        }
    }

    /// A transaction in which the attempt no longer counts.
    pub(super) async fn succeeded(self, ctx: &Context) -> AppResult<Tx> {
        let mut tx = ctx.app.store.begin().await?;
        self.spare_address(&mut tx).await?;
        attempts::refund(&mut tx, &self.account).await?;
        Ok(tx)
    }

    /// The attempt still counts for the account, but not against the others who share the address.
    pub(super) async fn spare_address(&self, tx: &mut Tx) -> AppResult<()> {
        Ok(attempts::refund(tx, &self.address).await?)
    }
}
