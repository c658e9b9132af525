//! One way to write a query for both engines. Parameters are `$1`, `$2`…; values never enter the SQL text.

mod engines;
mod value;

use std::borrow::Cow;

pub use value::{FromColumns, FromRow, FromValue, Json, Value};

use crate::{Error, Result, Store, Tx};

/// Each number of rows is a prepared statement of its own, so this bounds how many a connection keeps.
const ROWS_PER_STATEMENT: usize = 64;

/// Where a query runs: on any reading connection (`&Store`), or inside a transaction (`&mut Tx`).
pub enum Db<'a> {
    Store(&'a Store),
    Tx(&'a mut Tx),
}

impl Db<'_> {
    /// For one of several queries in the same place.
    pub fn again(&mut self) -> Db<'_> {
        match self {
            Self::Store(store) => Db::Store(store),
            Self::Tx(tx) => Db::Tx(tx),
        }
    }
}

impl<'a> From<&'a Store> for Db<'a> {
    fn from(store: &'a Store) -> Self {
        Self::Store(store)
    }
}

impl<'a> From<&'a mut Tx> for Db<'a> {
    fn from(tx: &'a mut Tx) -> Self {
        Self::Tx(tx)
    }
}

/// SQL and the values of its parameters.
#[must_use]
pub struct Query {
    text: Cow<'static, str>,
    values: Vec<Value>,
}

pub fn sql(text: impl Into<Cow<'static, str>>) -> Query {
    Query { text: text.into(), values: Vec::new() }
}

impl Query {
    /// Gives the next parameter its value.
    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Runs a statement, and says how many rows it changed.
    pub async fn run(self, tx: &mut Tx) -> Result<u64> {
        engines::execute(self, tx).await
    }

    /// Hands over the rows one by one, never holding them all.
    pub async fn each<'a, T: FromRow>(
        self,
        db: impl Into<Db<'a>>,
        mut take: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        engines::fetch(self, db.into(), &mut |values| take(T::from_row(values)?)).await
    }

    pub async fn all<'a, T: FromRow + Send>(self, db: impl Into<Db<'a>>) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.each(db, |row| {
            rows.push(row);
            Ok(())
        })
        .await?;
        Ok(rows)
    }

    pub async fn optional<'a, T: FromRow + Send>(self, db: impl Into<Db<'a>>) -> Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    /// The row, or [`Error::NotFound`].
    pub async fn one<'a, T: FromRow + Send>(self, db: impl Into<Db<'a>>) -> Result<T> {
        self.optional(db).await?.ok_or(Error::NotFound)
    }

    /// Runs a query whose text ends in a column, for the rows in which that column is one of any number of `choices`.
    ///
    /// Each is looked up by itself. With `IN`, both engines read all of a place's rows unless the table was analysed.
    pub async fn among<'a, T: FromRow + Send>(
        self,
        choices: impl IntoIterator<Item = impl Into<Value>>,
        db: impl Into<Db<'a>>,
    ) -> Result<Vec<T>> {
        let mut choices: Vec<Value> = choices.into_iter().map(Into::into).collect();
        choices.sort_unstable();
        choices.dedup();
        let (mut db, mut rows) = (db.into(), Vec::new());
        for chunk in choices.chunks(ROWS_PER_STATEMENT) {
            let lookup = |position| format!("{} = ${}", self.text, self.values.len() + position);
            let text = Vec::from_iter((1..=chunk.len()).map(lookup)).join(" UNION ALL ");
            let query = Query { text: text.into(), values: [&self.values, chunk].concat() };
            rows.extend(query.all(db.again()).await?);
        }
        Ok(rows)
    }
}

/// Inserts rows, many to a statement. `into` is `table (column, …)`, and `on_conflict` may be empty.
pub async fn insert(tx: &mut Tx, into: &str, on_conflict: &str, rows: Vec<Vec<Value>>) -> Result<()> {
    let mut rows = rows.into_iter().peekable();
    while rows.peek().is_some() {
        let (mut tuples, mut values) = (Vec::new(), Vec::new());
        for row in rows.by_ref().take(ROWS_PER_STATEMENT) {
            tuples.push(parameters(tx, values.len(), row.len()));
            values.extend(row);
        }
        let text = format!("INSERT INTO {into} VALUES {} {on_conflict}", tuples.join(","));
        Query { text: text.into(), values }.run(tx).await?;
    }
    Ok(())
}

/// Runs several statements that have no parameters.
pub async fn script(tx: &mut Tx, text: String) -> Result<()> {
    engines::script(text, tx).await
}

/// `($3,$4)` for two parameters that follow two others. SQLite gets `(?,?)`, because it finds each numbered one by
/// going through all of them.
fn parameters(tx: &Tx, before: usize, count: usize) -> String {
    let parameter = |position| if tx.is_postgres() { format!("${}", before + position).into() } else { "?".into() };
    format!("({})", (1..=count).map(parameter).collect::<Vec<Cow<'_, str>>>().join(","))
}

/// A row for [`insert`], from values of any types.
#[macro_export]
macro_rules! row {
    ($($value:expr),+ $(,)?) => { vec![$($crate::sql::Value::from($value)),+] };
}
