//! Who may come in: staff, students and paired screens.

mod codes;
mod invitation;
mod password;
mod screens;
mod setup;
mod sign_in;
mod students;
mod team;

use ventanilla_files::words::Message;
use ventanilla_store::passes::{self, Holder};
use ventanilla_store::{Tx, attempts};

pub(crate) use invitation::{Invitee, SecretLink, invite, password_link};
pub(crate) use setup::setup_link;

use crate::http::{Cookie, Page, Routes, Trouble, Visit};

/// Wrong guesses allowed in a quarter of an hour, for one account and from one address, which a whole campus may share.
const ATTEMPTS_PER_ACCOUNT: i64 = 10;
const ATTEMPTS_PER_ADDRESS: i64 = 300;

pub(crate) fn routes() -> Routes {
    [setup::routes(), sign_in::routes(), invitation::routes(), password::routes()]
        .into_iter()
        .chain([students::routes(), codes::routes(), team::routes(), screens::routes()])
        .fold(Routes::shared(), Routes::merge)
}

/// Commits `tx` with a new session in it, and goes to `path` with the session's cookie.
pub(crate) async fn let_in(visit: &Visit, mut tx: Tx, cookie: Cookie, holder: &Holder, path: &str) -> Page {
    if let Some(replaced) = visit.credentials.cookie(cookie) {
        passes::redeem(&mut tx, cookie.pass(), replaced).await?;
    }
    let secret = passes::issue(&mut tx, cookie.pass(), holder).await?;
    tx.commit().await?;

    let mut response = visit.go(path)?;
    cookie.set(&visit.app, &mut response, &secret);
    Ok(response)
}

/// One guess at a password or a code. It is counted before it is checked, so guesses made at once all count.
struct Attempt {
    address: String,
    account: String,
}

impl Attempt {
    async fn begin(visit: &Visit, account: String) -> Result<Self, Trouble> {
        let address = format!("address {}", visit.address);
        let limits = [(address.as_str(), ATTEMPTS_PER_ADDRESS), (account.as_str(), ATTEMPTS_PER_ACCOUNT)];
        if attempts::admit(&visit.app.store, &limits).await? {
            Ok(Self { address, account })
        } else {
            Err(Trouble::too_many(Message::new("sign-in-too-many"), attempts::WINDOW_SECONDS.unsigned_abs()))
        }
    }

    /// A transaction in which the attempt no longer counts.
    async fn succeeded(self, visit: &Visit) -> Result<Tx, Trouble> {
        let mut tx = visit.app.store.begin().await?;
        self.spare_address(&mut tx).await?;
        attempts::refund(&mut tx, &self.account).await?;
        Ok(tx)
    }

    /// The attempt still counts for the account, but not against the others who share the address.
    async fn spare_address(&self, tx: &mut Tx) -> Result<(), Trouble> {
        Ok(attempts::refund(tx, &self.address).await?)
    }
}

fn spent_link() -> Trouble {
    Trouble::new(axum::http::StatusCode::GONE, Message::new("link-spent"))
}
