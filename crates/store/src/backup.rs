//! A whole installation in one file that either engine can restore.
//!
//! The file is JSON lines: a header, then each table's name and columns followed by its rows, then the SHA-256 of all
//! the lines before the last.

use std::io::{BufRead, Read, Write};
use std::mem;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::database::schema;
use crate::sql::{Value, insert, sql};
use crate::{Error, Result, Store, Tx};

const ROWS_PER_INSERT: usize = 256;
/// A row with more than this in a field, such as an attachment, waits for no other.
const LARGE_FIELD: usize = 64 << 10;

/// Far more than any row takes. It bounds the memory that a damaged file can ask for.
const MAX_LINE_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum BackupLine {
    Row(Vec<Field>),
    Header { ventanilla_backup: i64 },
    Table { table: String, columns: Vec<String> },
    End { sha256: String },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Field {
    Null,
    Int(i64),
    Text(String),
    Bytes { hex: String },
}

impl From<Value> for Field {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Int(number) => Self::Int(number),
            Value::Text(text) => Self::Text(text),
            Value::Bytes(bytes) => Self::Bytes { hex: hex::encode(bytes) },
        }
    }
}

impl Field {
    fn into_value(self) -> Option<Value> {
        Some(match self {
            Self::Null => Value::Null,
            Self::Int(number) => Value::Int(number),
            Self::Text(text) => text.into(),
            Self::Bytes { hex } => Value::Bytes(hex::decode(hex).ok()?),
        })
    }
}

/// Writes the database as it is at one instant, while servers go on using it. Says how many rows it wrote.
pub async fn write(store: &Store, mut out: impl Write + Send) -> Result<u64> {
    let mut tx = store.snapshot().await?;
    let (mut digest, mut rows) = (Sha256::new(), 0);
    let mut put = |line: BackupLine| -> Result<()> {
        let text = serde_json::to_string(&line)? + "\n";
        digest.update(&text);
        rows += u64::from(matches!(line, BackupLine::Row(_)));
        Ok(out.write_all(text.as_bytes())?)
    };

    put(BackupLine::Header { ventanilla_backup: schema::version(&mut tx).await? })?;
    for table in schema::tables().into_iter().filter(|table| *table != crate::uploads::TABLE) {
        let columns = schema::columns(&mut tx, table).await?;
        if columns.is_empty() {
            // The table belongs to another format than this database's.
            continue;
        }
        let select = sql(format!("SELECT {} FROM {table}", schema::list(&columns)));
        put(BackupLine::Table { table: table.to_owned(), columns })?;
        select
            .each(&mut tx, |row: Vec<Value>| put(BackupLine::Row(row.into_iter().map(Field::from).collect())))
            .await?;
    }

    writeln!(out, "{}", serde_json::to_string(&BackupLine::End { sha256: hex::encode(digest.finalize()) })?)?;
    out.flush()?;
    Ok(rows)
}

/// Fills an empty database from a backup of this or any earlier version, entirely or not at all.
/// Says how many rows it restored.
pub async fn restore(url: &str, backup: impl BufRead) -> Result<u64> {
    let mut reader = Reader { backup, digest: Sha256::new(), line: 0 };
    let BackupLine::Header { ventanilla_backup: version @ 1.. } = reader.next()? else { return Err(reader.damaged()) };
    let version = schema::known(version)?;

    let store = Store::connect(url, true).await?;
    let mut tx = store.begin().await?;
    schema::migrate(&mut tx, version).await?;
    claim_empty(&mut tx).await?;

    let (mut table, mut restored) = (Table::default(), 0);
    loop {
        match reader.next()? {
            BackupLine::Row(fields) if fields.len() == table.columns => {
                let is_large =
                    fields.iter().any(|field| matches!(field, Field::Bytes { hex } if hex.len() > LARGE_FIELD));
                table
                    .rows
                    .push(fields.into_iter().map(Field::into_value).collect::<Option<_>>().ok_or(reader.damaged())?);
                restored += 1;
                if is_large || table.rows.len() == ROWS_PER_INSERT {
                    table.flush(&mut tx).await?;
                }
            }
            BackupLine::Table { table: name, columns } => {
                table.flush(&mut tx).await?;
                table = Table::checked(&mut tx, &name, &columns).await?.ok_or(reader.damaged())?;
            }
            BackupLine::End { .. } => break,
            _ => return Err(reader.damaged()),
        }
    }
    table.flush(&mut tx).await?;

    schema::migrate(&mut tx, schema::VERSION).await?;
    tx.commit().await?;
    store.close().await;
    Ok(restored)
}

/// A server that was started once and never set up leaves only its secret and setup link, which may go.
async fn claim_empty(tx: &mut Tx) -> Result<()> {
    if sql("SELECT id FROM places UNION ALL SELECT id FROM accounts LIMIT 1")
        .optional::<(i64,)>(&mut *tx)
        .await?
        .is_some()
    {
        return Err(Error::NotEmpty);
    }
    for table in ["settings", "passes", "attempts"] {
        sql(format!("DELETE FROM {table}")).run(tx).await?;
    }
    Ok(())
}

/// The rows read so far for one table.
#[derive(Default)]
struct Table {
    into: String,
    columns: usize,
    rows: Vec<Vec<Value>>,
}

impl Table {
    /// Names from the file enter SQL only if the database has a table and columns of exactly those names.
    async fn checked(tx: &mut Tx, name: &str, columns: &[String]) -> Result<Option<Self>> {
        let known = schema::columns(tx, name).await?;
        let sound = !columns.is_empty() && columns.iter().all(|column| known.contains(column));
        Ok(sound.then(|| Self {
            into: format!("{name} ({})", schema::list(columns)),
            columns: columns.len(),
            rows: Vec::new(),
        }))
    }

    async fn flush(&mut self, tx: &mut Tx) -> Result<()> {
        insert(tx, &self.into, "", mem::take(&mut self.rows)).await
    }
}

struct Reader<R> {
    backup: R,
    digest: Sha256,
    line: u64,
}

impl<R: BufRead> Reader<R> {
    /// The next line. The last one is returned only if its hash is right.
    fn next(&mut self) -> Result<BackupLine> {
        let mut bytes = Vec::new();
        self.line += 1;
        self.backup.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        let line = serde_json::from_slice(&bytes).map_err(|_| self.damaged())?;
        if matches!(&line, BackupLine::End { sha256 } if *sha256 != hex::encode(self.digest.clone().finalize())) {
            return Err(self.damaged());
        }
        self.digest.update(&bytes);
        Ok(line)
    }

    fn damaged(&self) -> Error {
        Error::BadBackup { line: self.line }
    }
}
