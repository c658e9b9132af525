//! The real binary.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{Client, Database, succeed};

/// The binary in English, on this database.
pub(crate) fn ventanilla(database: &Database, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ventanilla"));
    command.args(args).args(["--lang", "en", "--database", &database.url]);
    command
}

impl Database {
    /// What a command that must succeed prints.
    #[track_caller]
    pub(crate) fn run(&self, args: &[&str]) -> String {
        succeed(&mut ventanilla(self, args)).trim().to_owned()
    }

    pub(crate) fn admin_token(&self) -> String {
        self.run(&["token", "create", "--role", "admin"])
    }
}

/// A running `ventanilla serve`. Dropping it is `kill -9`.
pub(crate) struct Process {
    child: Child,
    stdout: BufReader<ChildStdout>,
    pub(crate) url: String,
}

impl Process {
    /// On any free port.
    pub(crate) fn serve(database: &Database, args: &[&str]) -> Self {
        Self::start(ventanilla(database, &["serve", "--listen", "127.0.0.1:0", "--log", "error"]).args(args))
    }

    /// Returns once the server says where it is.
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut process = Self { stdout: BufReader::new(child.stdout.take().unwrap()), child, url: String::new() };
        process.url = process.next_link();
        process
    }

    /// The next URL that the server prints.
    pub(crate) fn next_link(&mut self) -> String {
        let link = |line: String| Some(line[line.find("http")?..].to_owned());
        (&mut self.stdout).lines().map_while(Result::ok).find_map(link).expect("the server stopped")
    }

    /// The host and port.
    pub(crate) fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub(crate) fn client(&self) -> Client {
        Client::new(&self.url)
    }

    /// Sends `TERM`, `STOP` or `CONT`.
    pub(crate) fn signal(&self, name: &str) {
        assert!(
            Command::new("kill").args([&format!("-{name}"), &self.child.id().to_string()]).status().unwrap().success()
        );
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    /// Resident memory as Linux reports it: `VmRSS` for now, `VmHWM` for the peak.
    pub(crate) fn mib(&self, measure: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(measure)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Waits for something that a server does in its own time. The limit only keeps a failure from hanging.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}
