//! The real binary under load, while things go wrong around it. Nothing may be lost, and nobody served twice.
//!
//! It needs Linux, root (to mount a small disk), PostgreSQL, PgBouncer, nginx, libfaketime, aiosmtpd, Kannel, iproute2,
//! openssl and curl: `.ci/run` installs them.
//!
//! `VENTANILLA_FAULTS=long` kills the server 200 times instead of 8. `mutate.sh` shows that the suite can fail.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

mod caller;
mod clients;
mod crashes;
mod crowd;
mod daemon;
mod database;
mod history;
mod kannel;
mod line;
mod long_writes;
mod machine;
mod migration;
mod neighbours;
#[path = "../support/mod.rs"]
mod support;
mod tls;

use support::{Database, Postgres};

fn on_both_databases(test: impl Fn(&Database)) {
    test(&Database::sqlite());
    test(&Postgres::start().database());
}
