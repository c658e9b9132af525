//! A disk that fills up, and a clock that steps, and a database in the wrong encoding.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::crowd::Crowd;
use crate::on_both_databases;
use crate::support::desks::ISSUE;
use crate::support::{Client, Database, Postgres, Process, eventually, succeed, ventanilla};

/// A file system of 128 MiB in memory.
struct SmallDisk(TempDir);

impl SmallDisk {
    fn mount() -> Self {
        let folder = TempDir::new().unwrap();
        succeed(Command::new("mount").args(["-t", "tmpfs", "-o", "size=128m,mode=1777", "tmpfs"]).arg(folder.path()));
        Self(folder)
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn fill_under(&self, database: &Database) {
        let server = Process::serve(database, &[]);
        let crowd = Crowd::start(database, &[&server]);
        let ballast = self.path().join("ballast");

        let full = io::copy(&mut io::repeat(1), &mut File::create(&ballast).unwrap()).unwrap_err();
        assert_eq!(full.kind(), io::ErrorKind::StorageFull);
        eventually("a 503", || (crowd.unavailable() > 10).then_some(()));
        fs::remove_file(ballast).unwrap();
        crowd.wait_for(100);

        crowd.check(database);
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(self.path()).status();
    }
}

#[test]
fn the_disk_fills_up_and_is_cleared() {
    let disk = SmallDisk::mount();
    disk.fill_under(&Database::sqlite_in(disk.path()));
    disk.fill_under(&Postgres::start_in(disk.path()).database());
}

#[test]
fn a_full_disk_leaves_the_earlier_report_as_it_was() {
    let disk = SmallDisk::mount();
    let report = disk.path().join("report.html");
    fs::write(&report, "earlier").unwrap();
    io::copy(&mut io::repeat(1), &mut File::create(disk.path().join("ballast")).unwrap()).unwrap_err();

    let mut grades = Command::new(env!("CARGO_BIN_EXE_ventanilla"));
    let output = grades.args(["grades", "examples/gradebooks", "--output"]).arg(&report).output().unwrap();

    assert_eq!((output.status.code(), fs::read_to_string(&report).unwrap().as_str()), (Some(2), "earlier"));
    assert_eq!(fs::read_dir(disk.path()).unwrap().count(), 2);
}

#[test]
fn a_database_that_is_not_utf8_is_refused_and_can_be_backed_up() {
    let postgres = Postgres::start();
    let database = postgres.database();
    database.admin_token();
    postgres.query("UPDATE pg_database SET encoding = pg_char_to_encoding('SQL_ASCII') WHERE datname = 'postgres'");

    let refusal = ventanilla(&database, &["serve", "--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("ventanilla restore"), "{refusal:?}");
    assert!(database.run(&["backup", "-"]).contains("sha256"));
}

#[test]
fn the_clock_steps_back() {
    on_both_databases(|database| {
        let offset = database.folder().join("offset");
        fs::write(&offset, "+0").unwrap();
        let mut serve = ventanilla(database, &["serve", "--listen", "127.0.0.1:0", "--log", "error"]);
        serve.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1").env("FAKETIME_TIMESTAMP_FILE", &offset);
        let server = Process::start(serve.env("FAKETIME_CACHE_DURATION", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1"));
        let crowd = Crowd::start(database, &[&server]);
        let admin = server.client().token(&database.admin_token());

        // Far enough to fall on the branch's previous day.
        let before = time_at(&admin, database);
        fs::write(&offset, "-14h").unwrap();
        eventually("the clock to step", || (time_at(&admin, database) < before).then_some(()));
        crowd.wait_for(200);

        assert_eq!(crowd.unavailable(), 0);
        crowd.check(database);
    });
}

#[test]
fn a_clock_that_is_a_year_ahead_for_a_moment_changes_nothing() {
    let database = Database::sqlite();
    let offset = database.folder().join("offset");
    fs::write(&offset, "+0").unwrap();
    let mut serve = ventanilla(&database, &["serve", "--listen", "127.0.0.1:0", "--log", "error"]);
    serve.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1").env("FAKETIME_TIMESTAMP_FILE", &offset);
    let server = Process::start(serve.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1"));
    let admin = server.client().token(&database.admin_token());
    admin.open_branch();
    let number = || admin.post(ISSUE, json!({"class": "ordinary"})).expect(201).json()["number"].clone();
    let (first, date) = (number(), admin.get("/healthz").header("date").to_owned());

    fs::write(&offset, "+1y").unwrap();
    eventually("the clock to leap", || (admin.get("/healthz").header("date")[12..16] != date[12..16]).then_some(()));
    let second = number();
    fs::write(&offset, "+0").unwrap();

    assert_eq!([first, second, number()], [1, 2, 3]);
    database.run(&["verify"]);
}

/// What the server takes the time to be, as it stamps a new round.
fn time_at(admin: &Client, database: &Database) -> i64 {
    let slug = format!("clock-{}", fastrand::u32(..));
    admin.post("/api/v1/rounds", json!({"slug": slug, "name": "Clock"})).expect(201);
    let backup = database.run(&["backup", "-"]);
    let row: Value = serde_json::from_str(backup.lines().find(|line| line.contains(&slug)).unwrap()).unwrap();
    row[5].as_i64().unwrap()
}
