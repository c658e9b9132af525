//! The corrections as rows, for a terminal, a CSV file or a workbook.

use std::io::{self, Write};

use ventanilla_rules::grades::{Cause, Finding, Policy};
use ventanilla_sheets::words::Words;

use super::{Methods, wording};
use crate::export::{Cell, Csv, Listing};
use crate::grades::{Audited, PolicyFile};

const CSV_HEADER: [&str; 14] = [
    "group",
    "student",
    "name",
    "reported",
    "correct",
    "difference",
    "cause",
    "verdict",
    "reported_outcome",
    "correct_outcome",
    "explanation",
    "policy",
    "cell",
    "formula",
];

/// Writes a row for each wrong grade. Only `explanation` and `policy` depend on the language.
pub struct CsvWriter<W: Write> {
    csv: Csv<W>,
    /// On every row, so that it goes along with any rows that are sent to a professor.
    rules: String,
    policy: Policy,
    /// While every group fits other weights, it is not yet known whether the rows must say to suspect the policy.
    held: Option<Vec<Audited>>,
    words: Words,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W, policy: &PolicyFile, words: Words) -> io::Result<Self> {
        Ok(Self {
            csv: Csv::new(out, &CSV_HEADER)?,
            rules: in_one_line(policy, words),
            policy: policy.policy.clone(),
            held: Some(Vec::new()),
            words,
        })
    }

    pub fn group(&mut self, audited: &Audited) -> io::Result<()> {
        match &mut self.held {
            Some(held) if audited.other_weights().is_some() => held.push(audited.clone()),
            held => held.take().iter().flatten().chain([audited]).try_for_each(|audited| self.rows(audited))?,
        }
        Ok(())
    }

    fn rows(&mut self, audited: &Audited) -> io::Result<()> {
        let own = audited.group.method.own.as_ref().map(|own| in_one_line(own, self.words));
        for (student, finding) in audited.findings() {
            let ([reported, correct], cell) = (audited.standings(finding), audited.group.cells.get(finding.student));
            self.csv.row(&[
                audited.group.name.as_str().into(),
                student.id.as_str().into(),
                student.name.as_str().into(),
                finding.reported.into(),
                finding.correct.into(),
                finding.difference().into(),
                finding.cause().map(Cause::code).into(),
                audited.audit.verdict.code().into(),
                reported.outcome.into(),
                correct.outcome.into(),
                [
                    Some(wording::cause(audited, finding, self.words)),
                    wording::note(audited, finding.student, self.words),
                ]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ")
                .into(),
                own.as_ref().unwrap_or(&self.rules).as_str().into(),
                cell.map(|it| it.cell.as_str()).into(),
                cell.and_then(|it| it.formula.as_deref()).into(),
            ])?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let held = self.held.take().unwrap_or_default();
        let weights = held.iter().map(|audited| audited.other_weights());
        if let Some(suspicion) = wording::suspicion(weights, &self.policy, self.words) {
            self.rules = format!("{suspicion} {}", self.rules);
        }
        held.iter().try_for_each(|audited| self.rows(audited))?;
        self.csv.flush()
    }
}

fn in_one_line(policy: &PolicyFile, words: Words) -> String {
    wording::policy(policy, words).iter().map(|(label, rule)| format!("{label}: {rule}.")).collect::<Vec<_>>().join(" ")
}

type Reason = fn(&Audited, &Finding, Words) -> Option<String>;

fn titles(ids: &[&str], words: Words) -> Vec<String> {
    ids.iter().map(|id| words.t(format!("grades-column-{id}")).to_string()).collect()
}

/// One group's wrong grades.
pub(super) fn corrections(audited: &Audited, reason: Option<Reason>, words: Words) -> Listing<'_> {
    let mut header = titles(&["student", "name", "reported", "correct", "difference", "outcome"], words);
    header.extend([wording::cause_title(audited, words), words.t("grades-column-note").to_string()]);
    let mut rows: Vec<Vec<Cell<'_>>> = Vec::new();
    for (student, finding) in audited.findings() {
        let [reported, correct] = audited.standings(finding).map(|it| wording::outcome(it.outcome, words));
        let [reported_as, correct_as] = audited.group.letters(finding.student);
        rows.push(vec![
            student.id.as_str().into(),
            student.name.as_str().into(),
            reported_as.map_or(finding.reported.into(), Cell::from),
            correct_as.map_or(finding.correct.into(), Cell::from),
            finding.difference().into(),
            (reported != correct).then(|| format!("{reported} → {correct}")).into(),
            reason.and_then(|reason| reason(audited, finding, words)).into(),
            audited.group.note(finding.student).into(),
        ]);
    }
    let lacks_names = audited.group.students.iter().all(|student| student.name.is_empty());
    let lacks_notes = audited.audit.findings.iter().all(|finding| audited.group.note(finding.student).is_none());
    for (column, is_empty) in [
        (7, lacks_notes),
        (6, reason.is_none()),
        (5, audited.group.course.policy().scale.bands.is_empty()),
        (1, lacks_names),
    ] {
        if is_empty {
            header.remove(column);
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    Listing { name: words.t("grades-group").with("group", &audited.group.name).to_string(), header, rows }
}

/// A sheet of corrections for each professor who has any, then the verdicts, then the policy.
pub fn sheets<'a>(groups: &[&'a Audited], policy: &PolicyFile, words: Words) -> Vec<Listing<'a>> {
    let with_findings = groups.iter().filter(|audited| !audited.audit.findings.is_empty());
    let mut sheets: Vec<_> = with_findings.map(|audited| corrections(audited, Some(wording::reason), words)).collect();

    let verdict = |audited: &&Audited| {
        let (group, audit) = (&audited.group, &audited.audit);
        let explanation = [
            vec![wording::verdict(audited, words)],
            wording::tally(audited, words),
            wording::unchecked(audited, words),
        ]
        .concat()
        .join(" ");
        let label = wording::verdict_label(audited, words);
        vec![
            group.name.clone().into(),
            group.students.len().into(),
            audit.findings.len().into(),
            label.into(),
            explanation.into(),
        ]
    };
    sheets.push(Listing {
        name: words.t("grades-groups").to_string(),
        header: titles(&["group", "students", "wrong", "verdict", "explanation"], words),
        rows: groups.iter().map(verdict).collect(),
    });

    let suspicion = wording::suspicion(groups.iter().map(|it| it.other_weights()), &policy.policy, words);
    let (methods, note) = (Methods::of(groups.iter().map(|audited| &audited.group)), |note| (String::new(), note));
    let mut rules = Vec::new();
    for method in &methods.all {
        rules.push((method.title(words), method.origin(words)));
        rules.extend(method.rules(words));
    }
    rules.extend(methods.side_by_side(words).into_iter().flat_map(|compared| compared.verdicts).map(note));
    rules.extend((!methods.all.is_empty()).then(|| note(words.t("grades-scope-own").to_string())));
    if methods.uses_policy() {
        rules.extend(wording::policy(policy, words));
        rules.extend(suspicion.into_iter().chain([words.t("grades-scope").to_string()]).map(note));
    }
    sheets.push(Listing {
        name: words.t("grades-policy-applied").to_string(),
        header: titles(&["part", "rule"], words),
        rows: rules.into_iter().map(|(label, rule)| vec![label.into(), rule.into()]).collect(),
    });
    sheets
}
