//! The answer to each `atender`, written as soon as it is known.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::{Decider, Served};
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::{Message, Words};

use super::Request;
use crate::export::{Cell, Csv};

/// Other programs compare this byte for byte, so it is the same in every language.
const NOBODY: &str = "Todos tienen cupo";

const PAPPI_PLACES: u8 = 4;

const CSV_HEADER: [&str; 8] =
    ["turn", "document", "course", "reason", "credits", "weighted_sum", "pappi", "decided_by"];

/// How answers are written.
#[derive(Clone, Copy)]
pub enum Layout {
    Text,
    Table(Words),
    Csv,
    Json,
}

/// Writes one answer after another.
pub struct Answers<W: Write> {
    sink: Sink<W>,
    for_terminal: bool,
    turn: usize,
}

enum Sink<W: Write> {
    Text(W),
    Table(W, Words),
    Csv(Box<Csv<W>>),
    Json(W),
}

impl<W: Write> Answers<W> {
    /// With `for_terminal`, control characters in a reason are shown instead of being passed on.
    pub fn start(mut out: W, layout: Layout, for_terminal: bool) -> io::Result<Self> {
        let sink = match layout {
            Layout::Text => Sink::Text(out),
            Layout::Table(words) => {
                let titles = ["turn", "document", "course", "pappi", "credits", "decider", "reason"];
                write_table_row(&mut out, titles.map(|title| words.t(format!("seats-column-{title}")).to_string()))?;
                write_table_row(&mut out, [5, 12, 10, 10, 8, 16, 6].map(|width| "─".repeat(width)))?;
                Sink::Table(out, words)
            }
            Layout::Csv => Sink::Csv(Box::new(Csv::new(out, &CSV_HEADER)?)),
            Layout::Json => {
                out.write_all(b"{\"answers\": [\n")?;
                Sink::Json(out)
            }
        };
        Ok(Self { sink, for_terminal, turn: 0 })
    }

    /// `served` is `None` if no request was pending.
    #[inline]
    pub fn write(&mut self, served: Option<&Served<Request>>) -> io::Result<()> {
        self.turn += 1;
        let row = || served.map(|served| Row::of(served, self.for_terminal));
        match &mut self.sink {
            Sink::Text(out) => {
                match served.map(|served| &served.request) {
                    Some(request) if self.for_terminal => out.write_all(printable(request.line()).as_bytes())?,
                    Some(request) => out.write_all(request.bytes())?,
                    None => out.write_all(NOBODY.as_bytes())?,
                }
                out.write_all(b"\n")
            }
            Sink::Table(out, words) => match row() {
                Some(row) => write_table_row(out, row.for_people(self.turn, *words)),
                None => writeln!(out, "{:>5}  {}", self.turn, words.t("seats-nobody")),
            },
            Sink::Csv(csv) => {
                let mut cells = vec![self.turn.into()];
                cells.extend(row().into_iter().flat_map(Row::cells));
                cells.resize(CSV_HEADER.len(), Cell::Empty);
                csv.row(&cells)
            }
            Sink::Json(out) => {
                // The comma leads, so that each answer is a whole line by the time it is flushed.
                out.write_all(if self.turn == 1 { b"  " } else { b", " })?;
                serde_json::to_writer(&mut *out, &row())?;
                out.write_all(b"\n")
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Text(out) | Sink::Table(out, _) | Sink::Json(out) => out.flush(),
            Sink::Csv(csv) => csv.flush(),
        }
    }

    /// Ends the output, with `pending` requests never served.
    pub fn finish(mut self, pending: usize) -> io::Result<()> {
        match &mut self.sink {
            Sink::Table(out, words) => writeln!(out, "\n{}", words.t("seats-still-pending").with("count", pending))?,
            Sink::Json(out) => writeln!(out, "], \"pending\": {pending}}}")?,
            Sink::Text(_) | Sink::Csv(_) => {}
        }
        self.flush()
    }
}

#[derive(Serialize)]
struct Row<'a> {
    document: &'a str,
    course: &'a str,
    reason: Cow<'a, str>,
    credits: u32,
    weighted_sum: Decimal,
    pappi: Decimal,
    decided_by: Option<&'static str>,
}

impl<'a> Row<'a> {
    fn of(served: &'a Served<Request>, for_terminal: bool) -> Self {
        let (document, reason, course) = served.request.parts();
        Self {
            document,
            course,
            reason: if for_terminal { printable(reason) } else { reason.into() },
            credits: served.standing.credits().get().into(),
            weighted_sum: served.standing.weighted_sum(),
            pappi: served.standing.pappi().to_decimal(PAPPI_PLACES),
            decided_by: served.decider.map(|decider| match decider {
                Decider::Pappi => "pappi",
                Decider::Credits => "credits",
                _ => "filing",
            }),
        }
    }

    fn cells(self) -> [Cell<'a>; 7] {
        [
            self.document.into(),
            self.course.into(),
            Cell::Text(self.reason),
            self.credits.into(),
            self.weighted_sum.into(),
            self.pappi.into(),
            self.decided_by.into(),
        ]
    }

    fn for_people(&self, turn: usize, words: Words) -> [String; 7] {
        [
            turn.to_string(),
            self.document.to_owned(),
            self.course.to_owned(),
            words.decimal(self.pappi),
            self.credits.to_string(),
            words.say(&Message::new(format!("seats-decided-by-{}", self.decided_by.unwrap_or("nothing")))),
            printable(&self.reason).into_owned(),
        ]
    }
}

/// The widths are fixed, because a row is printed before the later ones are known.
fn write_table_row(out: &mut impl Write, cells: [String; 7]) -> io::Result<()> {
    let [turn, document, course, pappi, credits, decider, reason] = cells;
    let row = format!("{turn:>5}  {document:12}  {course:10}  {pappi:>10}  {credits:>8}  {decider:16}  {reason}");
    writeln!(out, "{}", row.trim_end())
}

#[cfg(test)]
mod tests {
    use ventanilla_rules::seats::Queue;

    use super::*;
    use crate::seats::{Operation, Operations};
    use ventanilla_sheets::text::Lines;
    use ventanilla_sheets::words::Lang;

    #[test]
    fn a_reason_cannot_command_a_terminal_in_any_layout() {
        let input = "sobrecupo\n1\n2\n\u{1B}[2J\u{9B}1m\u{202E}\n3\n9\n";
        let mut queue = Queue::default();
        for operation in Operations::new(Lines::new("test", input.as_bytes())) {
            let Ok(Operation::File(standing, request)) = operation else { panic!("{operation:?}") };
            queue.file(standing, request);
        }
        let served = queue.serve();

        for layout in [Layout::Text, Layout::Table(crate::words(Lang::Es)), Layout::Csv, Layout::Json] {
            let mut out = Vec::new();
            let mut answers = Answers::start(&mut out, layout, true).unwrap();
            answers.write(served.as_ref()).unwrap();
            answers.finish(0).unwrap();
            let out = String::from_utf8(out).unwrap();
            assert!(out.contains("[2J") && !out.contains(['\u{1B}', '\u{9B}', '\u{202E}']), "{out:?}");
        }
    }
}
