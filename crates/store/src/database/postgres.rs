//! What is particular to connecting to PostgreSQL.

use std::net::IpAddr;

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::sql::sql;
use crate::{Error, Result, Tx};

/// A server that is not on this machine is verified, unless the URL or `PGSSLMODE` says otherwise.
pub(crate) fn options(url: &str) -> Result<PgConnectOptions> {
    let mut options: PgConnectOptions = url.parse().map_err(|_| Error::BadUrl)?;
    let names_mode =
        Url::parse(url).is_ok_and(|url| url.query_pairs().any(|(name, _)| name.replace('-', "") == "sslmode"));
    if !names_mode && std::env::var_os("PGSSLMODE").is_none() && !is_local(&options) {
        options = options.ssl_mode(PgSslMode::VerifyFull);
    }
    // A pooler refuses a connection that starts with a parameter that it does not know.
    Ok(options.application_name("ventanilla").statement_cache_capacity(400).extra_float_digits(None))
}

fn is_local(options: &PgConnectOptions) -> bool {
    let host = options.get_host();
    options.get_socket().is_some()
        || host.starts_with('/')
        || host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// sqlx passes on a failed handshake as an I/O error of invalid data.
pub(crate) fn explain_refusal(error: Error) -> Error {
    let Error::Unavailable(cause) = &error else { return error };
    match cause.downcast_ref::<sqlx::Error>() {
        Some(sqlx::Error::Tls(_)) => Error::Tls(cause.to_string()),
        Some(sqlx::Error::Io(io)) if io.kind() == std::io::ErrorKind::InvalidData => Error::Tls(cause.to_string()),
        _ => error,
    }
}

/// In another encoding, one character that it lacks would fail every write that is committed with it.
pub(crate) async fn must_be_utf8(tx: &mut Tx) -> Result<()> {
    let (encoding,): (String,) = sql("SELECT current_setting('server_encoding')").one(tx).await?;
    if encoding == "UTF8" { Ok(()) } else { Err(Error::NotUtf8(encoding)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_server_elsewhere_is_verified_unasked() {
        let is_verified = |url| matches!(options(url).unwrap().get_ssl_mode(), PgSslMode::VerifyFull);

        assert!(is_verified("postgres://v@db.example.org/v") && is_verified("postgres:///v?host=192.0.2.7"));
        let others = ["postgres://v@db/v?sslmode=disable", "postgres://[::1]/v", "postgres:///v?host=/run/postgresql"];
        assert!(!others.into_iter().any(is_verified));
    }
}
