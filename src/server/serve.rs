//! `ventanilla serve`

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::PathBuf;

use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use ventanilla_sheets::words::Message;
use ventanilla_store::Store;
use ventanilla_web::{Config, PublicUrl, Server, Tls};

use super::database::Database;
use super::services::{MailArgs, OidcArgs, refusal};
use crate::console::{Console, Failure, Outcome};

/// Room for a whole campus that connects in the same second.
const BACKLOG: u32 = 4096;

#[derive(clap::Args)]
pub(crate) struct ServeArgs {
    #[command(flatten)]
    database: Database,

    #[arg(long, value_name = "ADDRESS", env = "VENTANILLA_LISTEN", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    #[arg(long, env = "VENTANILLA_DEMO", conflicts_with_all = ["database", "smtp_url", "trusted_proxy"])]
    demo: bool,

    #[arg(long, value_name = "URL", env = "VENTANILLA_PUBLIC_URL")]
    public_url: Option<PublicUrl>,

    #[arg(long, value_name = "IP", env = "VENTANILLA_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,

    #[command(flatten)]
    mail: MailArgs,

    #[arg(long, value_name = "FILE", env = "VENTANILLA_TLS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    #[arg(long, value_name = "FILE", env = "VENTANILLA_TLS_KEY", requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    #[command(flatten)]
    oidc: OidcArgs,

    #[arg(long, env = "VENTANILLA_NO_PASSWORDS", requires = "oidc_issuer")]
    no_passwords: bool,

    #[arg(long, value_name = "N", env = "VENTANILLA_ANONYMOUS_RATE", default_value = "300")]
    anonymous_rate: NonZeroU32,

    #[arg(long, value_name = "error|warn|info|debug", env = "VENTANILLA_LOG", default_value = "info")]
    log: Level,
}

pub(super) async fn run(args: ServeArgs, console: &Console) -> Result<Outcome, Failure> {
    if args.demo && !args.listen.ip().is_loopback() {
        return Err(Message::new("serve-demo-not-loopback").into());
    }
    start_logging(args.log);
    let shutdown = shutdown_signal()?;
    let (smtp, oidc) = (args.mail.smtp(console)?, args.oidc.provider(console)?);
    // The demo lets anyone in, so it must not reach a real gateway.
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty() && !args.demo);
    let sms = ventanilla_web::SmsGateway::new(&variable).map_err(|message| refusal(console, &message))?;
    let whatsapp = ventanilla_web::WhatsApp::new(&variable).map_err(|message| refusal(console, &message))?;
    let tls = args.tls_cert.zip(args.tls_key).map(|(certificate, key)| Tls::new(certificate, key)).transpose();
    let tls = tls.map_err(|message| refusal(console, &message))?;

    let demo_folder = args.demo.then(tempfile::tempdir).transpose()?;
    let database = match &demo_folder {
        Some(folder) => format!("sqlite://{}", folder.path().join("demo.db").display()),
        None => args.database.url,
    };
    let store = Store::open(&database).await?;

    let listener = listen(args.listen).map_err(|error| {
        Message::new("serve-cannot-listen").with("address", args.listen.to_string()).with("cause", error.to_string())
    })?;
    let address = listener.local_addr()?;
    if args.public_url.is_none() && address.ip().is_unspecified() {
        console.note(&console.words.t("serve-no-public-url").to_string());
    }
    let public_url = args.public_url.unwrap_or_else(|| PublicUrl::of(address, tls.is_some()));
    let ready =
        console.words.t(if args.demo { "serve-demo-ready" } else { "serve-ready" }).with("url", public_url.join(""));

    let (trusted_proxies, anonymous_writes_per_minute) = (args.trusted_proxy, args.anonymous_rate);
    let config = Config {
        public_url,
        trusted_proxies,
        smtp,
        sms,
        whatsapp,
        oidc,
        tls,
        passwords_off: args.no_passwords,
        anonymous_writes_per_minute,
        demo: args.demo,
    };
    let server = async { Server::prepare(ventanilla_app::storage::open(store, config.for_app()).await?, config).await };
    let server = server.await.map_err(|error| match error.cause() {
        Some(cause) => refusal(console, &Message::new("serve-cannot-start").with("cause", cause)),
        None => refusal(console, error.message()),
    })?;
    let setup = server.setup_link().await?.map(|link| format!("{}\n  {link}\n", console.words.t("serve-setup")));
    // A server whose output nobody reads still has to serve.
    let _ = write!(io::stdout(), "{ready}\n{}", setup.unwrap_or_default());

    tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "listening");
    server.run(listener, Box::pin(shutdown)).await;
    tracing::info!("stopped");
    Ok(Outcome::Success)
}

fn address(text: &str) -> Result<SocketAddr, Message> {
    text.to_socket_addrs().ok().and_then(|found| found.min()).ok_or(Message::new("serve-bad-address"))
}

fn network(text: &str) -> Result<IpNet, Message> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(|_| Message::new("serve-bad-network"))
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the same option would let another process take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// JSON lines, unless a person is watching. Libraries are left out: nothing holds them to keep personal data out.
fn start_logging(level: Level) {
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let lines = if io::stderr().is_terminal() { lines.boxed() } else { lines.json().flatten_event(true).boxed() };
    tracing_subscriber::registry().with(lines.with_filter(Targets::new().with_target("ventanilla", level))).init();
}

/// Listens from now on, so that a signal during start-up is not fatal.
#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
