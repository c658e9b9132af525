//! A server that is killed while it brings a database of format 1 up to date.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Database, Postgres, Process, eventually, succeed, ventanilla};

/// Enough rows for the migration to be caught in the middle.
const BALLAST: &str = "
    INSERT INTO places (id, desk, slug, name, settings, created_at) VALUES (1, 'grades', 'ballast', 'Ballast', '{}', 0);
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 40000)
    INSERT INTO members (place, document, name, facts) SELECT 1, 'student ' || n, 'Made up', 'null' FROM numbers";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn a_kill_during_a_migration_on_sqlite_leaves_the_old_format_whole() {
    let database = Database::sqlite();
    fs::copy(in_project("tests/stored/1/ventanilla.db"), database.folder().join("test.db")).unwrap();
    // SQLite spills a transaction into its log once that outgrows the cache.
    let log = database.folder().join("test.db-wal");
    kill_and_start_again(&database, || log.metadata().is_ok_and(|log| log.len() > 0));
}

#[test]
fn a_kill_during_a_migration_on_postgres_leaves_the_old_format_whole() {
    let (postgres, mut database) = (Postgres::start(), Database::sqlite());
    database.url = postgres.url();
    let script = database.folder().join("format-1.sql");
    fs::write(&script, format_1()).unwrap();
    let mut psql = postgres.tool("psql");
    succeed(
        psql.args(["-X1q", "-v", "ON_ERROR_STOP=1", "-f", "-", &database.url]).stdin(fs::File::open(script).unwrap()),
    );

    let altered = "SELECT count(*) FROM pg_locks WHERE relation = 'members'::regclass AND mode = 'AccessExclusiveLock'";
    kill_and_start_again(&database, || postgres.query(altered) != "0");
}

fn kill_and_start_again(database: &Database, is_migrating: impl Fn() -> bool) {
    database.execute(BALLAST);
    let before = database.run(&["backup", "-"]);
    assert!(before.starts_with("{\"ventanilla_backup\":1}") && !is_migrating());

    let mut server = ventanilla(database, &["serve", "--listen", "127.0.0.1:0"]).stdout(Stdio::null()).spawn().unwrap();
    eventually("the migration to be under way", || is_migrating().then_some(()));
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(database.run(&["backup", "-"]) == before, "the kill left the database changed");

    let server = Process::serve(database, &[]);
    let admin = server.client().token(&database.admin_token());
    for line in fs::read_to_string(in_project("tests/stored/1/pages.txt")).unwrap().lines() {
        let (path, text) = line.split_once(' ').unwrap();
        admin.get(path).expect(200).says(text);
    }
    assert_eq!(database.run(&["backup", "-"]).matches("\"STUDENT").count(), 40_000);
    database.run(&["verify"]);
}

/// The tables and rows of format 1, as SQL. `restore` would migrate them.
fn format_1() -> String {
    let read = |path: &str| fs::read_to_string(in_project(path)).unwrap();
    let tables = ["core", "grades"].map(|name| read(&format!("crates/store/migrations/0001_{name}.sql"))).concat();
    let mut sql = tables.replace(", WITHOUT ROWID", "").replace(") STRICT", ")");
    sql += "CREATE TABLE schema_version AS SELECT 1::bigint AS version;\n";

    let literal = |field: &Value| match field {
        Value::String(text) => format!("'{}'", text.replace('\'', "''")),
        Value::Object(bytes) => format!("'\\x{}'", bytes["hex"].as_str().unwrap()),
        other => other.to_string(),
    };
    let mut table = String::new();
    for line in read("tests/stored/1/backup.jsonl").lines() {
        match serde_json::from_str(line).unwrap() {
            Value::Array(row) => {
                sql +=
                    &format!("INSERT INTO {table} VALUES ({});\n", Vec::from_iter(row.iter().map(literal)).join(","));
            }
            heading => table = heading["table"].as_str().unwrap_or_default().to_owned(),
        }
    }
    sql
}
