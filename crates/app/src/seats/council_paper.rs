//! What the council's record says.

use std::collections::{BTreeMap, HashMap};

use ventanilla_files::seats::allocation::describe_lack;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{CourseId, Proposal, Request, Round, Status};
use ventanilla_sheets::words::Message;

use super::council::Meeting;
use super::listing::label;
use super::notes::Applicant;
use super::{profile, request_view};
use crate::Context;
use crate::records::{Line, Paper};

/// `applicants` are by request. One who is missing was erased.
pub(super) fn write(
    ctx: &Context,
    proposal: &Proposal,
    applicants: &HashMap<i64, Applicant>,
    meeting: Meeting,
    now: Moment,
) -> Paper {
    let (round, t) = (&proposal.basis, |id: &str| ctx.t(id).to_string());
    let title = ctx
        .t("seats-council-title")
        .with("number", meeting.number.unwrap_or_else(|| proposal.number.to_string()))
        .to_string();
    let mut sheet = Sheet { ctx, round, applicants, paper: Paper::new(ctx, &title, ctx.place().name.clone(), now) };

    let decided = proposal.outcomes.iter().filter_map(|(request, outcome)| Some((round.request(*request)?, outcome)));
    let (mut seated, mut refused) = (Vec::new(), Vec::new());
    for (request, outcome) in decided {
        match outcome.seat {
            Some(seat) => seated.push((request, round.seat_name(seat))),
            None => refused.push((request, sheet.say(request_view::explain(round, outcome)))),
        }
    }
    refused.extend(proposal.repeated.iter().filter_map(|id| Some((round.request(*id)?, t("seats-status-repeated")))));
    let with_status = |status| round.requests().iter().filter(move |request| request.status == status);
    let ineligible: Vec<_> =
        with_status(Status::Ineligible).map(|it| (it, sheet.say(it.lacks().map(describe_lack)))).collect();
    let held = with_status(Status::Held).count();

    let totals = [
        ("seats-tab-requests", seated.len() + refused.len() + ineligible.len() + held),
        ("seats-council-seated", seated.len()),
        ("seats-council-refused", refused.len()),
        ("seats-council-ineligible", ineligible.len()),
    ];
    let totals = totals.into_iter().chain((held > 0).then_some(("seats-count-held", held)));
    let date = [t("label-date"), meeting.date.strftime(&t("seats-council-date-format")).to_string()];
    sheet.paper.add(Line::Sheet(title));
    sheet
        .paper
        .add(Line::Facts([date].into_iter().chain(totals.map(|(id, count)| [t(id), count.to_string()])).collect()));
    sheet.paper.add(Line::Note(profile::rule(ctx).join(" ")));
    sheet.courses(&seated, &refused);
    sheet.students("seats-council-seated", "seats-label-group", seated);
    sheet.students("seats-council-refused", "seats-label-why", refused);
    sheet.students("seats-council-ineligible", "seats-label-why", ineligible);
    let usual = || ["seats-council-chair", "seats-council-secretary"].map(|id| [String::new(), t(id)]).into();
    sheet
        .paper
        .add(Line::Signatures(Some(meeting.signers).filter(|signers| !signers.is_empty()).unwrap_or_else(usual)));
    sheet.paper
}

/// A request, and what is said of it.
type Entry<'a> = (&'a Request, String);

struct Sheet<'a> {
    ctx: &'a Context,
    round: &'a Round,
    applicants: &'a HashMap<i64, Applicant>,
    paper: Paper,
}

impl Sheet<'_> {
    fn say(&self, sentences: impl IntoIterator<Item = Message>) -> String {
        Vec::from_iter(sentences.into_iter().map(|sentence| self.ctx.say(sentence))).join(" ")
    }

    fn courses(&mut self, seated: &[Entry<'_>], refused: &[Entry<'_>]) {
        let mut counts = BTreeMap::<(&str, CourseId), [usize; 2]>::new();
        for (column, entries) in [seated, refused].into_iter().enumerate() {
            entries.iter().for_each(|(it, _)| {
                counts.entry((&self.round.courses()[it.course].code, it.course)).or_default()[column] += 1;
            });
        }
        let ctx = self.ctx;
        let columns = ["seats-label-course", "seats-label-free", "seats-council-seated", "seats-council-refused"];
        self.paper.add(Line::Heading(ctx.t("seats-council-by-course").to_string()));
        self.paper.add(Line::Columns(columns.map(|id| (ctx.t(id).to_string(), id != columns[0])).into()));
        for ((_, course), [seated, refused]) in counts {
            let course = &self.round.courses()[course];
            let free = self
                .round
                .demand(course)
                .free()
                .map_or_else(|| ctx.t("seats-no-limit").to_string(), |it| it.to_string());
            self.paper.add(Line::Row(vec![label(course), free, seated.to_string(), refused.to_string()]));
        }
    }

    /// By course, and in the order of service within each.
    fn students(&mut self, heading: &str, last_column: &str, mut entries: Vec<Entry<'_>>) {
        let (ctx, round) = (self.ctx, self.round);
        if entries.is_empty() {
            return;
        }
        entries.sort_by_key(|(request, _)| &round.courses()[request.course].code);
        let text = |id: &str| (ctx.t(id).to_string(), false);
        self.paper.add(Line::Heading(ctx.t(heading).to_string()));
        let average = (profile::average_name(ctx), true);
        self.paper.add(Line::Columns(vec![
            text("seats-label-course"),
            text("role-student"),
            average,
            text(last_column),
        ]));
        for (request, said) in entries {
            let average = round.pappi(request.figures).map(|it| ctx.words.decimal(it)).unwrap_or_default();
            let row =
                |who: String| Line::Row(vec![round.courses()[request.course].name().to_owned(), who, average, said]);
            match self.applicants.get(&request.id().into()) {
                Some(Applicant { document, name, .. }) => {
                    self.paper.add_about(document, row(format!("{document} {name}").trim_end().to_owned()));
                }
                None => self.paper.add(row(ctx.t("seats-erased").to_string())),
            }
        }
    }
}
