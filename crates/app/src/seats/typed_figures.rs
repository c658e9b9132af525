//! A student's figures, as a form gives them.

use ventanilla_files::seats::fields;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_rules::seats::{Credits, Figures, Scale, Standing};
use ventanilla_sheets::words::Message;

use crate::check::Check;

pub(super) struct TypedFigures<'a> {
    pub(super) credits: Option<i64>,
    pub(super) sum: Option<&'a str>,
    pub(super) pappi: Option<&'a str>,
    pub(super) first_term: bool,
}

impl TypedFigures<'_> {
    /// A weighted sum stands if an average beside it agrees. With a fault noted, the figures mean nothing.
    pub(super) fn read(self, check: &mut Check, scale: Scale) -> Figures {
        let Self { credits, sum, pappi, first_term } = self;
        let [sum, pappi] = [sum, pappi].map(|text| text.filter(|text| !text.trim().is_empty()));
        if first_term {
            let has_figures = credits.is_some_and(|credits| credits != 0)
                || pappi.is_some()
                || sum.is_some_and(|sum| sum.trim() != "0");
            let field = if pappi.is_some() { "pappi" } else { "credits" };
            check.field(field, if has_figures { Err(Message::new("seats-field-first-term")) } else { Ok(()) });
            return Figures::default();
        }
        let read_credits = |check: &mut Check| {
            let fault = || Message::new("seats-field-credits").with("limit", Credits::MAX);
            check.field("credits", Credits::new(credits.unwrap_or(0)).map_err(|_| fault()))
        };
        let figures = match (sum, pappi) {
            (None, Some(pappi)) => {
                let average = fields::average(pappi, credits.and_then(|_| read_credits(check)), scale);
                check.field("pappi", average.map_err(|_| wants_average(scale))).map(Figures::from)
            }
            _ => read_credits(check).and_then(|credits| {
                let fault = || Message::new("seats-field-sum").with("limit", scale.top_sum(credits));
                let standing = fields::standing(credits, sum.unwrap_or_default(), scale);
                let standing = check.field("weighted_sum", standing.map_err(|_| fault()))?;
                check_sum(check, standing, pappi, scale);
                Some(standing.into())
            }),
        };
        figures.unwrap_or_default()
    }
}

pub(super) fn wants_average(scale: Scale) -> Message {
    Message::new("seats-field-pappi").with("top", scale.top())
}

/// Catches an average that was given as the sum, and an average that the sum contradicts by more than its rounding.
fn check_sum(check: &mut Check, standing: Standing, pappi: Option<&str>, scale: Scale) {
    let computed = standing.pappi().to_decimal(3);
    let given = pappi.map(|pappi| fields::average(pappi, None, scale).ok().and_then(|it| Figures::from(it).pappi()));
    let slack = Decimal::new(1, u8::from(scale.top() <= Decimal::from(20)));
    match given {
        _ if fields::looks_like_average(standing, scale) => {
            check.fault("weighted_sum", Message::new("seats-field-sum-is-average"));
        }
        Some(None) => check.fault("pappi", wants_average(scale)),
        Some(Some(given)) if (&Fraction::from(computed) - &given.into()).abs() > slack.into() => {
            check.fault("pappi", Message::new("seats-field-two-averages").with("pappi", computed));
        }
        _ => {}
    }
}
