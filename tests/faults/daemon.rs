//! Another program that listens on a port for as long as a test needs it.

use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};

use crate::support::eventually;

pub(crate) struct Daemon(Child);

impl Daemon {
    pub(crate) fn start(command: &mut Command, port: u16) -> Self {
        let daemon = Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")));
        eventually("the daemon to listen", || TcpStream::connect(("127.0.0.1", port)).ok());
        daemon
    }

    /// Each letter that it takes becomes a file in `mailbox/new`.
    pub(crate) fn mail_server(port: u16, mailbox: &Path) -> Self {
        let mut aiosmtpd = Command::new("aiosmtpd");
        aiosmtpd.args(["-n", "-l", &format!("127.0.0.1:{port}"), "-c", "aiosmtpd.handlers.Mailbox"]).arg(mailbox);
        Self::start(&mut aiosmtpd, port)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
