//! A PostgreSQL server of one's own, to stop, restart or run out of disk.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::Database;

pub(crate) struct Postgres {
    folder: TempDir,
    pub(crate) port: u16,
}

impl Postgres {
    pub(crate) fn start() -> Self {
        Self::start_in(&std::env::temp_dir())
    }

    pub(crate) fn start_in(parent: &Path) -> Self {
        let server = Self { folder: TempDir::new_in(parent).unwrap(), port: free_port() };
        if is_root() {
            succeed(Command::new("chown").arg("postgres").arg(server.folder.path()));
        }
        succeed(server.tool("initdb").args([
            "--auth=trust",
            "--username=postgres",
            "--no-sync",
            "--encoding=UTF8",
            "data",
        ]));
        server.resume();
        server
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://postgres@127.0.0.1:{}/postgres", self.port)
    }

    pub(crate) fn database(&self) -> Database {
        Database::postgres(&self.url())
    }

    /// As in a power cut: no checkpoint, and no goodbye to the clients.
    pub(crate) fn crash(&self) {
        succeed(&mut self.stop());
    }

    pub(crate) fn resume(&self) {
        let options = format!("-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''", self.port);
        succeed(self.tool("pg_ctl").args(["start", "--wait", "-D", "data", "-l", "log", "-o", &options]));
    }

    pub(crate) fn query(&self, sql: &str) -> String {
        succeed(self.tool("psql").args(["-XAtc", sql, &self.url()])).trim().to_owned()
    }

    /// One of PostgreSQL's programs, which refuse to run as root. Debian keeps them off the `PATH`.
    pub(crate) fn tool(&self, name: &str) -> Command {
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let program =
            versions.map(|version| version.path().join("bin").join(name)).max().unwrap_or(PathBuf::from(name));
        let mut command = Command::new(if is_root() { "runuser" } else { "env" });
        command.args(if is_root() { &["-u", "postgres", "--"][..] } else { &[] });
        command.arg(program).current_dir(self.folder.path());
        command
    }

    fn stop(&self) -> Command {
        let mut command = self.tool("pg_ctl");
        command.args(["stop", "--wait", "-D", "data", "-m", "immediate"]);
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.stop().output();
    }
}

pub(crate) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// What a command that must succeed prints.
#[track_caller]
pub(crate) fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{command:?}: {stdout}{}", String::from_utf8_lossy(&output.stderr));
    stdout
}

fn is_root() -> bool {
    succeed(Command::new("id").arg("-u")).trim() == "0"
}
