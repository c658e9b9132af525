//! One student's grade under the policy in a form.

use askama::Template;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Transcript;
use ventanilla_files::grades::policy::Fields;
use ventanilla_files::grades::report::WorkingView;
use ventanilla_rules::grades::{self, Averaging, Fraction, Item, Mark};
use ventanilla_sheets::Location;

use super::policy_form;
use crate::http::RequestContext;

/// A made-up student's marks, in percent, repeated as far as needed.
const MADE_UP: [i64; 7] = [90, 40, 75, 80, 65, 100, 55];

#[derive(Template)]
#[template(path = "grades/example.html")]
pub(super) struct Example<'a> {
    ctx: &'a RequestContext,
    /// A real student's marks. Without them, the student is made up.
    pub(super) row: Option<Transcript>,
    /// Or why there is none.
    working: Result<WorkingView, String>,
    /// The top grade and the rounding, which follow the scale.
    precision: [String; 2],
}

impl<'a> Example<'a> {
    pub(super) fn new(ctx: &'a RequestContext, fields: &Fields, row: Option<Transcript>) -> Self {
        let policy = policy_form::read(fields).map_err(|error| ctx.say(error.first_fault()));
        let working = policy.and_then(|policy| match &row {
            Some(row) => real_student(ctx, &policy, row),
            None => made_up_student(ctx, policy).ok_or_else(|| ctx.t("grades-example-needs-row").to_string()),
        });
        Self {
            ctx,
            row,
            working,
            precision: ["out_of", "step"].map(|name| ctx.words.with_decimal_mark(fields.get(name))),
        }
    }
}

fn real_student(ctx: &RequestContext, policy: &PolicyFile, row: &Transcript) -> Result<WorkingView, String> {
    let misfit = |misfits: Vec<_>| {
        misfits.first().map(|it| ctx.t("grades-example-misfit").with("why", ctx.words.say(it)).to_string())
    };
    let group = row.read("", Location::file(""), policy).map_err(|misfits| misfit(misfits).unwrap_or_default())?;
    let record = group.records.first().ok_or_else(String::new)?;
    Ok(WorkingView::of_marks(&group.course, &record.marks, ctx.words))
}

/// The first category has a blank, and one item is worth double the points, so that every choice shows its effect.
fn made_up_student(ctx: &RequestContext, file: PolicyFile) -> Option<WorkingView> {
    (!file.has_formula()).then_some(())?;
    let (mut items, mut marks) = (Vec::new(), Vec::new());
    for (at, (category, source)) in file.policy.categories.iter().zip(&file.sources).enumerate() {
        let count = (category.drop.min(8) + 2).max(if at == 0 { 5 } else { 3 });
        for (number, percent) in (1..=count).zip(MADE_UP.iter().cycle().skip(5 * at)) {
            let doubled = number == 1 && category.averaging != Averaging::Equal;
            let max = &Fraction::from(source.max.unwrap_or(100.into())) * &(1 + i64::from(doubled)).into();
            items.push(Item::new(number.to_string(), at, max.to_short_decimal(6)));
            let points = (&(&max * &(*percent).into()) / &100.into()).to_short_decimal(2);
            marks.push(if (at, number) == (0, 4) { Mark::Blank } else { Mark::Points(points) });
        }
    }
    Some(WorkingView::of_marks(&grades::Course::new(file.policy, items).ok()?, &marks, ctx.words))
}
