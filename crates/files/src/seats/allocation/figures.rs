//! A student's figures in a table: credits and a weighted sum, or the P.A.P.P.I. itself.

use ventanilla_rules::Decimal;
use ventanilla_rules::seats::{Figures, Scale};
use ventanilla_sheets::table::Cell;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_sheets::{Problem, ProblemKind};

use crate::seats::fields;

/// What stands in place of a P.A.P.P.I. for someone who has none yet.
const FIRST_TERM: [&str; 6] = ["first term", "primer semestre", "primer periodo", "primiparo", "nuevo", "sin promedio"];

/// The cells under `credits`, `weighted_sum` and `pappi`.
#[derive(Clone, Copy)]
pub(super) struct FigureCells<'a>(pub(super) [Cell<'a>; 3], pub(super) Scale);

impl FigureCells<'_> {
    /// Whether the row says nothing of a P.A.P.P.I., not even that the student has none.
    pub(super) fn are_blank(self) -> bool {
        let [credits, sum, pappi] = self.0;
        sum.is_empty() && pappi.is_empty() && !is_zero(credits)
    }

    /// A sum with its credits is exact, so it wins over a P.A.P.P.I. beside it. 0 credits with neither is a first term.
    pub(super) fn read(self) -> Result<Figures, Problem> {
        let [credits, sum, pappi] = self.0;
        let is_nothing = |cell: Cell<'_>| cell.is_empty() || is_zero(cell);
        let says_first_term = || pappi.number().is_none() && FIRST_TERM.contains(&fold(pappi.text()).as_str());
        if is_nothing(sum) && (is_zero(credits) && is_nothing(pappi) || !pappi.is_empty() && says_first_term()) {
            return Ok(Figures::default());
        }
        let has_sum = !sum.is_empty() && !credits.is_empty();
        if !has_sum && (!pappi.is_empty() || sum.is_absent() || credits.is_absent()) {
            let credits = (!is_nothing(credits)).then(|| read_figure(credits, fields::credits)).transpose()?;
            return read_figure(pappi, |text| fields::average(text, credits, self.1)).map(Figures::from);
        }
        let count = read_figure(credits, fields::credits)?;
        read_figure(sum, |text| fields::standing(count, text, self.1)).map(Figures::from)
    }

    /// That the weighted sum is probably the average, unless a P.A.P.P.I. beside it is as low.
    pub(super) fn doubt(self, figures: Figures) -> Option<Problem> {
        let standing = figures.standing.filter(|standing| fields::looks_like_average(*standing, self.1))?;
        if self.0[2].number().is_some_and(|pappi| pappi < Decimal::from(1)) {
            return None;
        }
        let cause = Message::new("allocation-sum-is-average").with("sum", standing.weighted_sum());
        let cause = cause.with("credits", standing.credits().get()).with("pappi", figures.pappi()?);
        Some(self.0[1].problem(cause).fix(Message::new("allocation-sum-is-average-fix")))
    }
}

fn is_zero(cell: Cell<'_>) -> bool {
    cell.number() == Some(Decimal::default())
}

/// A table may spell a number in more ways than a form does, so a second try is made with its plain spelling.
fn read_figure<T>(cell: Cell<'_>, read: impl Fn(&str) -> Result<T, Message>) -> Result<T, Problem> {
    read(cell.text()).or_else(|why| match cell.decimal() {
        Ok(number) => read(&number.to_string()).map_err(|again| match again.id() {
            fields::ABOVE_SCALE => cell.problem(again).of_kind(ProblemKind::AboveScale),
            _ => cell.problem(why),
        }),
        Err(_) if cell.is_empty() => Err(cell.problem(why)),
        Err(problem) => Err(problem),
    })
}

/// Figures as a problem quotes them.
pub(super) fn describe(figures: Figures) -> Message {
    match figures.pappi() {
        Some(pappi) if figures.standing.is_none() => Message::new("allocation-figures-given")
            .with("pappi", pappi)
            .with("credits", figures.credits().unwrap_or(0)),
        _ => {
            let (credits, sum) = figures.standing.map(|it| (it.credits().get(), it.weighted_sum())).unwrap_or_default();
            Message::new("allocation-figures").with("credits", credits).with("sum", sum)
        }
    }
}
