//! A disk that fills up, and a clock that steps back.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::crowd::Crowd;
use crate::on_both_databases;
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

/// What the server takes the time to be, as it stamps a new round.
fn time_at(admin: &Client, database: &Database) -> i64 {
    let slug = format!("clock-{}", fastrand::u32(..));
    admin.post("/api/v1/rounds", json!({"slug": slug, "name": "Clock"})).expect(201);
    let backup = database.run(&["backup", "-"]);
    let row: Value = serde_json::from_str(backup.lines().find(|line| line.contains(&slug)).unwrap()).unwrap();
    row[5].as_i64().unwrap()
}
