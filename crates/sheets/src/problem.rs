//! What is wrong with an input, where, and how to fix it.

use std::fmt::Write;

use crate::text::printable;
use crate::words::{Message, Words};

/// The most characters of an offending line or value that a problem repeats.
const EXCERPT_CHARS: usize = 160;

/// Where in the input something is. Lines, rows and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub sheet: Option<String>,
    /// A line of text or a row of a table.
    pub line: Option<u64>,
    /// With a line, this names a cell.
    pub column: Option<u32>,
}

impl Location {
    /// A whole file.
    pub fn file(name: impl Into<String>) -> Self {
        Self { file: name.into(), ..Self::default() }
    }

    #[must_use]
    pub fn at_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The cell's name in a spreadsheet, such as `AB12`.
    pub fn cell(&self) -> Option<String> {
        let (mut column, mut name) = (self.column?, self.line?.to_string());
        while column > 0 {
            name.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
            column = (column - 1) / 26;
        }
        Some(name)
    }

    /// For example `grupo1.xlsx, hoja «Notas», celda C7`.
    pub fn describe(&self, words: Words) -> String {
        let sheet = self.sheet.as_ref().map(|sheet| words.t("place-sheet").with("sheet", sheet));
        let spot = match (self.cell(), self.line) {
            (Some(cell), _) => Some(words.t("place-cell").with("cell", cell)),
            (None, Some(row)) if sheet.is_some() => Some(words.t("place-row").with("row", row)),
            (None, line) => line.map(|line| words.t("place-line").with("line", line)),
        };
        [sheet, spot].into_iter().flatten().fold(self.file.clone(), |text, part| format!("{text}, {part}"))
    }
}

/// One thing wrong with an input. It is boxed so that a `Result` on a hot path stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    place: Location,
    cause: Message,
    excerpt: Option<String>,
    fix: Option<Message>,
    kind: ProblemKind,
}

/// What a caller may need to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// No setting could make the file readable.
    Unreadable,
    /// The table has no column for something that the rules need.
    MissingColumn,
    /// The table has no column with the result that is to be checked.
    MissingResult,
    /// The table has no column of a name that a person gave.
    UnknownColumn,
    /// The table has a column that nothing reads.
    UnusedColumn,
    UnknownWord,
    /// A number is above the top of its scale.
    AboveScale,
    Other,
}

impl Problem {
    /// `cause` says what was found and what was expected.
    pub fn new(place: Location, cause: Message) -> Self {
        Self(Box::new(Details { place, cause, excerpt: None, fix: None, kind: ProblemKind::Other }))
    }

    #[must_use]
    pub fn of_kind(mut self, kind: ProblemKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn is(&self, kind: ProblemKind) -> bool {
        self.0.kind == kind
    }

    /// A file that the system would not open, read or write.
    pub fn from_io(place: Location, error: &std::io::Error) -> Self {
        use std::io::ErrorKind;
        let cause = match error.kind() {
            ErrorKind::NotFound => Message::new("io-not-found"),
            ErrorKind::PermissionDenied => Message::new("io-denied"),
            ErrorKind::IsADirectory => Message::new("io-folder"),
            ErrorKind::StorageFull => Message::new("io-full"),
            _ => Message::new("io-other").with("error", error.to_string()),
        };
        Self::new(place, cause)
    }

    /// Adds the offending line.
    #[must_use]
    pub fn showing(mut self, line: &str) -> Self {
        self.0.excerpt = Some(Self::quote(line));
        self
    }

    /// Adds how to fix it.
    #[must_use]
    pub fn fix(mut self, fix: Message) -> Self {
        self.0.fix = Some(fix);
        self
    }

    /// The same warnings, with those of one kind in one sheet said once and counted, where they are many.
    pub fn folded(warnings: Vec<Self>) -> Vec<Self> {
        const FEW: usize = 3;
        const PLACES_NAMED: usize = 8;
        let mut kinds = Vec::<Vec<Self>>::new();
        for warning in warnings {
            let kind =
                |it: &'_ Self| (it.cause().id() == warning.cause().id(), it.place().file == warning.place().file);
            let is_like = |it: &Self| kind(it) == (true, true) && it.place().sheet == warning.place().sheet;
            match kinds.iter_mut().rfind(|like| is_like(&like[0])) {
                Some(like) => like.push(warning),
                None => kinds.push(vec![warning]),
            }
        }
        for like in kinds.iter_mut().filter(|like| like.len() > FEW) {
            let others = like.split_off(1);
            let spot = |it: &Self| it.place().cell().or(it.place().line.map(|line| line.to_string()));
            let mut places: Vec<_> = others.iter().filter_map(spot).take(PLACES_NAMED).collect();
            places.extend((others.len() > PLACES_NAMED).then(|| "…".to_owned()));
            let cause = Message::new("problem-and-more").with("first", like[0].cause().clone());
            like[0].0.cause = cause.with("count", others.len()).with("places", places.join(", "));
        }
        kinds.concat()
    }

    /// The start of a user's text, short enough to repeat in a message.
    pub fn quote(text: &str) -> String {
        match text.char_indices().nth(EXCERPT_CHARS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        }
    }

    pub fn place(&self) -> &Location {
        &self.0.place
    }

    pub fn cause(&self) -> &Message {
        &self.0.cause
    }

    pub fn advice(&self) -> Option<&Message> {
        self.0.fix.as_ref()
    }

    /// The place and the cause, on one line.
    pub fn summary(&self, words: Words) -> String {
        format!("{}: {}", self.0.place.describe(words), words.say(&self.0.cause))
    }

    /// The summary, the offending line and the fix, safe to print on a terminal.
    pub fn render(&self, words: Words) -> String {
        let mut text = printable(&self.summary(words)).into_owned();
        if let Some(excerpt) = &self.0.excerpt {
            let number = self.0.place.line.map(|line| line.to_string()).unwrap_or_default();
            let _ = write!(text, "\n{number:>6} | {}", printable(excerpt));
        }
        if let Some(fix) = &self.0.fix {
            let _ = write!(text, "\n  {}", printable(&words.t("problem-fix").with("fix", fix).to_string()));
        }
        text
    }
}
