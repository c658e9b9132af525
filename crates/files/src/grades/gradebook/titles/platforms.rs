//! What the exports of Moodle, Canvas, Gradescope and Brightspace mean by their extra columns.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::table::Sheet;

use super::header::Header;
use super::heading::{Form, Heading};
use super::vocabulary::has_word;

/// A column of totals that a platform computes, the one that takes its place where it is filled in, and the ones that
/// say what each is out of.
#[derive(Clone, Copy)]
pub(crate) struct Total {
    pub(crate) grade: (u32, Option<u32>),
    pub(crate) overriding: Option<(u32, Option<u32>)>,
}

impl Total {
    pub(crate) fn plain(column: u32) -> Self {
        Self { grade: (column, None), overriding: None }
    }
}

/// Canvas's "Current Score" skips blanks, and its "Final Score" counts them as zero. Those that say "Unposted" also
/// count the marks that students cannot see yet, as the audit does. Brightspace's grade is a quotient.
pub(crate) fn total(header: &Header, skips_blanks: bool) -> Option<Total> {
    let column = |name: &str| header.headings.iter().find(|heading| heading.name == name).map(|heading| heading.column);
    let quotient = |kind: &str| {
        Some((column(&format!("{kind} final grade numerator"))?, column(&format!("{kind} final grade denominator"))))
    };
    if let Some(grade) = quotient("calculated") {
        return Some(Total { grade, overriding: quotient("adjusted") });
    }
    let canvas = ["unposted current score", "current score", "unposted final score", "final score"];
    let grade =
        canvas[if skips_blanks { 0 } else { 2 }..].iter().find_map(|name| column(name)).filter(|_| header.is_canvas)?;
    Some(Total { grade: (grade, None), overriding: column("override score").map(|column| (column, None)) })
}

/// Whether a title is one that Canvas or Brightspace gives to a total of its own.
pub(crate) fn is_total(heading: &Heading) -> bool {
    let is_figure = has_word(&heading.name, &["score", "points", "numerator", "denominator"]);
    heading.form == Form::ReadOnly || is_figure && has_word(&heading.name, &["current", "final", "override"])
}

/// Whether Canvas computes a total from this column, as it does `Final Score` from `Labs Final Score`.
pub(crate) fn is_category_of(heading: &Heading, total: &Heading) -> bool {
    let category = heading.name.strip_suffix(&total.name).and_then(|rest| rest.strip_suffix(' '));
    total.form == Form::ReadOnly && category.is_some_and(|name| !name.ends_with("unposted"))
}

/// Gradescope gives an item's maximum in a column of its own. Moodle gives none, but it follows from the points and the
/// percentage.
pub(crate) fn adapt(header: &mut Header, sheet: &Sheet) {
    header.is_canvas =
        header.headings.iter().any(|it| it.name.starts_with("sis ") || it.name.ends_with("current score"));
    let (rows, headings) = (sheet.rows().filter(|row| row.number() > header.end), &mut header.headings);
    for twin in 0..headings.len() {
        let Heading { form: form @ (Form::MaxPoints | Form::Percentage), column, .. } = headings[twin] else {
            continue;
        };
        let is_item = |it: &Heading| it.form == Form::Points && it.name == headings[twin].name;
        let Some(item) = headings.iter().position(is_item) else { continue };
        let points_column = headings[item].column;
        let max = if form == Form::MaxPoints {
            rows.clone().find_map(|row| row.cell(column).figure())
        } else {
            headings[twin].form = Form::Remark;
            maximum(rows.clone().filter_map(|it| it.cell(column).percentage().zip(it.cell(points_column).number())))
        };
        headings[item].max = max.or(headings[item].max);
    }
}

/// The shortest maximum of which all these points are these percentages, both given to two decimals.
fn maximum(pairs: impl Iterator<Item = (Decimal, Decimal)> + Clone) -> Option<Decimal> {
    let (percent, points) = pairs.clone().max().filter(|(percent, _)| percent.units() > 0)?;
    let exact = &(&Fraction::from(points) * &100.into()) / &percent.into();
    let fits = |max: &Decimal| {
        let leeway = 0.005 + max.to_f64() * 0.000_05 + 1e-9;
        pairs
            .clone()
            .all(|(percent, points)| (max.to_f64() * percent.to_f64() / 100.0 - points.to_f64()).abs() <= leeway)
    };
    (0..=3).map(|places| exact.to_short_decimal(places)).find(fits).or(Some(exact.to_short_decimal(1)))
}

/// Takes Brightspace's additions off `Tarea 1 Points Grade <Numeric MaxPoints:20 Weight:50 CategoryWeight:40>`, and
/// notes what they say.
pub(crate) fn without_brightspace<'a>(title: &'a str, heading: &mut Heading) -> &'a str {
    let (start, details) = title.split_once(" <").filter(|_| title.ends_with('>')).unwrap_or((title, ""));
    let kinds = [
        (" Points Grade", Form::Points),
        (" Weighted Grade", Form::Remark),
        (" Scheme Symbol", Form::Remark),
        (" Text Grade", Form::Remark),
        (" Subtotal Denominator", Form::Remark),
    ];
    let Some((item, form)) = kinds.into_iter().find_map(|(end, form)| Some((start.strip_suffix(end)?, form))) else {
        return title;
    };
    let detail = |name: &str| {
        details
            .trim_end_matches('>')
            .split(' ')
            .find_map(|part| part.strip_prefix(name)?.parse::<Decimal>().ok().map(Fraction::from))
    };
    let category = &detail("CategoryWeight:").unwrap_or(100.into()) / &100.into();
    heading.share = detail("Weight:").map(|weight| (&weight * &category).to_short_decimal(6));
    (heading.form, heading.max) = (form, detail("MaxPoints:").map(|max| max.to_short_decimal(6)));
    item
}
