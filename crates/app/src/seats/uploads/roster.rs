//! The roster, which says who may sign in and gives their figures. What a file leaves blank stays as it was.

use std::collections::{BTreeSet, HashSet};

use ventanilla_files::seats::allocation::{RosterRow, course_heading, read_roster};
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::Figures;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::Member;

use super::sorter::{Sorter, kept_values, naming};
use crate::edits::Version;
use crate::seats::notes::{RosterFacts, Values};
use crate::uploads::RowKind;
use crate::{AppResult, check};

pub(super) fn read(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let (mut reading, snapshot) = (read_roster(sorter.source), sorter.snapshot);
    if !reading.gives_figures() && snapshot.evidence.members.is_empty() {
        reading.lacks(Message::new("allocation-missing-figures"));
    }
    sorter.preview.wrong_file =
        course_heading(sorter.source).map(|title| Message::new("seats-roster-has-courses").with("column", title));
    let has_tiers = reading.has("tier");
    let rows = sorter.take(reading, &["document", "name", "email", "credits", "pappi", "tier"], |row| &row.record);

    let (mut members, mut first_term, mut titles) = (Vec::new(), 0_usize, HashSet::new());
    let mut replaced = BTreeSet::new();
    for member in snapshot.evidence.members.values() {
        let facts = member.facts::<RosterFacts>()?;
        replaced.insert(Version::of(&(member.document.as_str(), &member.name, &member.email, &facts)).to_string());
        titles.extend(facts.values.into_iter().map(|(title, _)| title));
    }
    sorter.preview.replaced = Version::of(&replaced).to_string();
    for row in rows {
        let Some((name, email, values)) = read_row(sorter, &row) else { continue };
        let known = snapshot.evidence.member(&row.document);
        let old = known.map(Member::facts::<RosterFacts>).transpose()?;
        sorter.preview.change.keeps_new_columns |= values.iter().any(|(title, _)| !titles.contains(title));
        let facts = merged(&row, values, has_tiers, old.clone());
        let document = known.map_or_else(|| PersonId::new(&row.document), |member| member.document.clone());
        let name = name.or_else(|| Some(known?.name.clone())).unwrap_or_else(|| document.to_string());
        let email = email.or_else(|| known?.email.clone());

        let before = known.zip(old).map(|(member, facts)| (member.name.clone(), member.email.clone(), facts));
        sorter.sort(&row.record, RowKind::of(before.as_ref(), &(name.clone(), email.clone(), facts.clone())), || {
            let (figures, pappi) = (facts.figures, snapshot.round.pappi(facts.figures));
            vec![
                document.to_string().into(),
                name.clone().into(),
                email.clone().into(),
                figures.credits().map(u32::from).into(),
                pappi.into(),
                figures.tier.into(),
            ]
        });
        first_term += usize::from(facts.figures.is_first_term());
        members.push(Member::new(document, name, email, &facts)?);
    }

    let counts = Message::new("seats-roster-counts").with("count", members.len()).with("first", first_term);
    let silent = members.iter().filter(|member| member.email.is_none()).count();
    sorter.preview.summary.extend([counts.with("silent", silent), Message::new("seats-roster-effect")]);

    let has_moved = |member: &&Member| {
        snapshot.evidence.members.get(&member.document).is_some_and(|it| it.loses_address_to(member))
    };
    let moved: Vec<String> = members.iter().filter(has_moved).map(|member| member.name.clone()).collect();
    sorter.preview.warnings.extend(naming("seats-roster-new-addresses", &moved));

    let listed: HashSet<PersonId> = members.iter().map(|member| member.document.clone()).collect();
    let with_faults: HashSet<PersonId> = sorter.faulty_values("document").into_iter().map(PersonId::new).collect();
    let others = snapshot.evidence.members.values().filter(|member| !listed.contains(&member.document));
    let (staying, leaving): (Vec<_>, Vec<_>) =
        others.partition(|member| sorter.preview.choices.only_adds || with_faults.contains(&member.document));
    let mut leaving: Vec<String> =
        leaving.iter().map(|member| format!("{} ({})", member.name, member.document)).collect();
    leaving.sort();
    sorter.preview.warnings.extend(naming("seats-roster-leaving", &leaving));
    let is_unlisted =
        |person: &&PersonId| !listed.contains(*person) && !snapshot.evidence.members.contains_key(*person);
    let unlisted = snapshot.evidence.applicants.values().map(|applicant| &applicant.document).filter(is_unlisted);
    let unlisted: BTreeSet<String> = unlisted.map(PersonId::to_string).collect();
    sorter.preview.warnings.extend(naming("seats-roster-unlisted", &Vec::from_iter(unlisted)));
    members.extend(staying.into_iter().cloned());
    sorter.preview.change.roster = Some(members).filter(|members| !members.is_empty());
    Ok(())
}

/// The name, the email and the other values, unless the row is faulty.
fn read_row<'a>(sorter: &mut Sorter<'a>, row: &RosterRow<'a>) -> Option<(Option<String>, Option<String>, Values)> {
    let name = (!row.name.is_empty()).then(|| check::name(&row.name)).transpose().map_err(|_| {
        let cell = row.record.cell("name").or(row.record.cell("document"));
        cell.map(|cell| cell.unexpected(Message::new("seats-want-name")))
    });
    let read = name.and_then(|name| Ok((name, kept_values(&row.record).map_err(Some)?)));
    let (name, values) =
        read.map_err(|problem: Option<Problem>| problem.map(|it| sorter.fault(&row.record, it))).ok()?;
    let email = check::email(row.email.text()).ok();
    let is_sound = email.is_some() || row.email.is_empty();
    (is_sound || sorter.admits_despite(&row.record, row.email.unexpected(Message::new("seats-want-email"))))
        .then_some((name, email, values))
}

fn merged(row: &RosterRow<'_>, mut values: Values, has_tiers: bool, old: Option<RosterFacts>) -> RosterFacts {
    let old = old.unwrap_or(RosterFacts { has_no_figures: true, ..RosterFacts::default() });
    let tier = if has_tiers { row.tier } else { old.figures.tier };
    values
        .extend(old.values.into_iter().filter(|(title, _)| row.record.cells().all(|(other, _)| other.name != *title)));
    let figures = Figures { tier, ..row.figures.unwrap_or(old.figures) };
    RosterFacts { figures, has_no_figures: row.figures.is_none() && old.has_no_figures, values }
}
