//! Judging each row of a requests table: what it lacks, and its tier.

use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::Lack;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Record;
use ventanilla_sheets::words::Message;

use super::{
    Catalog, Enrolment, Inputs, Passed, PassedRow, RequestRow, Requirement, RosterRow, figure_under, lacking_values,
    tier_by,
};

pub(super) struct Screening<'r, 'a> {
    requirements: Vec<Requirement>,
    tiers: Vec<Requirement>,
    /// By the key of each student's id.
    roster: &'r HashMap<String, RosterRow<'a>>,
    /// `None` if prerequisites are not checked.
    passed: Option<HashMap<String, Passed>>,
}

fn values<'r>(record: &'r Record<'_>) -> impl Iterator<Item = (&'r str, &'r str)> {
    record.cells().map(|(title, cell)| (title.name.as_str(), cell.text()))
}

impl<'r, 'a> Screening<'r, 'a> {
    pub(super) fn new(
        inputs: Inputs<'_>,
        roster: &'r HashMap<String, RosterRow<'a>>,
        requests: &[RequestRow<'a>],
    ) -> Self {
        let [mut requirements, mut tiers] = [inputs.requirements, inputs.tiers].map(<[Requirement]>::to_vec);
        for condition in requirements.iter_mut().chain(&mut tiers) {
            condition.learn(
                roster.values().map(|row| &row.record).chain(requests.iter().map(|row| &row.record)).flat_map(values),
            );
        }
        Self { requirements, tiers, roster, passed: None }
    }

    /// Each tier's column, with a value of it that cannot be compared.
    pub(super) fn unreadable_for_tiers(&self, requests: &[RequestRow<'a>]) -> Vec<Message> {
        let records = || self.roster.values().map(|row| &row.record).chain(requests.iter().map(|row| &row.record));
        let unreadable = |tier: &Requirement| {
            let own = records().flat_map(values).filter(|(title, _)| tier.is_about(title));
            let found = own.map(|(_, value)| value).filter(|value| tier.judge(value).is_none()).min()?;
            Some(
                Message::new("allocation-tier-unreadable")
                    .with("column", &tier.column)
                    .with("found", Problem::quote(found)),
            )
        };
        self.tiers.iter().filter_map(unreadable).collect()
    }

    /// With a table of courses passed, prerequisites are checked.
    pub(super) fn add_records<'e>(
        &mut self,
        passed: Option<&[PassedRow<'_>]>,
        classes: impl Iterator<Item = &'e Enrolment<'e>>,
        catalog: &Catalog,
    ) {
        let Some(passed) = passed else { return };
        let students = self.passed.insert(HashMap::new());
        for row in passed.iter().filter(|row| row.is_passed) {
            students.entry(PersonId::key_of(&row.document).into_owned()).or_default().add(row.course, catalog);
        }
        for row in classes {
            students.entry(PersonId::key_of(&row.document).into_owned()).or_default().add_taking(row.course, catalog);
        }
    }

    pub(super) fn judge(
        &self,
        key: &str,
        row: &RequestRow<'_>,
        course: usize,
        catalog: &Catalog,
    ) -> (Vec<Lack>, Option<u32>) {
        let listed = self.roster.get(key);
        let (mut lacks, mut tier) = (Vec::new(), listed.and_then(|listed| listed.tier));
        if !self.requirements.is_empty() || !self.tiers.is_empty() {
            let columns = self.requirements.iter().chain(&self.tiers).map(|condition| condition.column.as_str());
            let figures: Vec<_> =
                columns.filter_map(|column| Some((column, figure_under(column, row.figures)?))).collect();
            let cells = listed.iter().flat_map(|listed| values(&listed.record)).chain(values(&row.record));
            let all: Vec<_> = cells.chain(figures.iter().map(|(column, figure)| (*column, figure.as_str()))).collect();
            (lacks, tier) = (
                lacking_values(&self.requirements, all.iter().copied()),
                tier_by(&self.tiers, all.iter().copied(), tier),
            );
        }
        if let Some(passed) = &self.passed {
            lacks.extend(passed.get(key).unwrap_or(&Passed::default()).lacking(course, catalog));
        }
        (lacks, tier)
    }
}
