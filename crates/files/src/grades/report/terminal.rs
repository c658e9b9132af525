//! Reports for people at a terminal.

use std::io::{self, Write};

use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::Words;

use super::listing::corrections;
use super::{Methods, WorkingView, cells, wording};
use crate::export::{Listing, write_columns};
use crate::grades::{Audited, PolicyFile};

/// Sentences are wrapped to this many characters.
const WIDTH: usize = 100;

/// The policy, after any `suspicion` that it is what is wrong.
pub fn write_policy(
    out: &mut impl Write,
    policy: &PolicyFile,
    suspicion: Option<&str>,
    words: Words,
) -> io::Result<()> {
    if let Some(suspicion) = suspicion {
        paragraph(out, "", suspicion)?;
        writeln!(out)?;
    }
    writeln!(out, "{}", words.t("grades-policy-applied"))?;
    for (label, rule) in wording::policy(policy, words) {
        paragraph(out, "  ", &format!("{label}: {rule}"))?;
    }
    paragraph(out, "", &words.t("grades-scope").to_string())
}

/// The groups' own methods, and how they differ.
pub fn write_methods(out: &mut impl Write, methods: &Methods, words: Words) -> io::Result<()> {
    for method in &methods.all {
        paragraph(out, "", &format!("{}. {}", method.title(words), method.origin(words)))?;
        method.rules(words).iter().try_for_each(|(label, rule)| paragraph(out, "  ", &format!("{label}: {rule}")))?;
        writeln!(out)?;
    }
    if let Some(compared) = methods.side_by_side(words) {
        writeln!(out, "{}", words.t("grades-methods-title"))?;
        compared.verdicts.iter().try_for_each(|verdict| paragraph(out, "  ", verdict))?;
        let cell = |(weight, differs): &(String, bool)| format!("{}{weight}", if *differs { "≠ " } else { "" }).into();
        let row = |(part, cells): &(String, Vec<_>)| {
            std::iter::once(part.clone().into()).chain(cells.iter().map(cell)).collect()
        };
        let header =
            std::iter::once(words.t("grades-column-part").to_string()).chain(compared.groups.clone()).collect();
        writeln!(out)?;
        write_columns(
            out,
            &Listing { name: String::new(), header, rows: compared.rows.iter().map(row).collect() },
            words,
        )?;
        writeln!(out)?;
    }
    if methods.all.is_empty() { Ok(()) } else { paragraph(out, "", &words.t("grades-scope-own").to_string()) }
}

/// The group's verdict and its wrong grades, then a blank line.
pub fn write_group(out: &mut impl Write, audited: &Audited, words: Words) -> io::Result<()> {
    let title = words.t("grades-group").with("group", &audited.group.name);
    paragraph(out, "", &format!("{title}: {}", wording::verdict_label(audited, words)))?;
    paragraph(out, "", &[vec![wording::verdict(audited, words)], wording::tally(audited, words)].concat().join(" "))?;
    if !audited.audit.findings.is_empty() {
        writeln!(out)?;
        let reason = (!wording::shares_a_cause(audited)).then_some(wording::brief_reason as _);
        write_columns(out, &corrections(audited, reason, words), words)?;
    }
    for line in cells::departures(audited, words).into_iter().chain(wording::unchecked(audited, words)) {
        writeln!(out)?;
        paragraph(out, "", &line)?;
    }
    writeln!(out)
}

/// One student's arithmetic and what the reported grade matches, then a blank line.
pub fn write_explanation(out: &mut impl Write, audited: &Audited, student: usize, words: Words) -> io::Result<()> {
    let view = WorkingView::new(audited, student, words).with_other_matches(audited, student);
    let (who, group) = (&audited.group.students[student], words.t("grades-group").with("group", &audited.group.name));
    paragraph(out, "", &format!("{}, {group}", format!("{} {}", who.id, who.name).trim_end()))?;
    for part in &view.parts {
        writeln!(out)?;
        let title = |item: &str| if part.is_step { format!("{item}\u{A0}=\u{A0}") } else { String::new() };
        let marks: Vec<_> = part.marks.iter().map(|mark| title(&mark.item) + &mark.text).collect();
        paragraph(out, "", &format!("{}: {}", part.name, marks.join(if part.is_step { "; " } else { "  " })))?;
        for mark in part.marks.iter().filter(|mark| mark.dropped) {
            paragraph(
                out,
                "  ",
                &words.t("grades-dropped-mark").with("item", &mark.item).with("mark", &mark.text).to_string(),
            )?;
        }
        paragraph(out, "  ", &format!("{} = {}", part.arithmetic, part.result))?;
    }

    writeln!(out)?;
    view.totals.iter().try_for_each(|(label, figure)| paragraph(out, "", &format!("{label}: {figure}")))?;
    for (label, grade) in
        [("grades-correct-grade", Some(&view.correct)), ("grades-reported-grade", view.reported.as_ref())]
    {
        if let Some((grade, standing)) = grade {
            paragraph(out, "", format!("{}: {grade}, {standing}", words.t(label)).trim_end_matches(", "))?;
        }
    }
    view.remarks
        .iter()
        .chain(&wording::note(audited, student, words))
        .try_for_each(|remark| paragraph(out, "", remark))?;
    view.formulas.iter().try_for_each(|(label, formula)| paragraph(out, "  ", &format!("{label}: {formula}")))?;
    if view.reported.is_some() {
        paragraph(out, "", &format!("{group}: {}", wording::verdict(audited, words)))?;
    }
    writeln!(out)
}

fn paragraph(out: &mut impl Write, indent: &str, text: &str) -> io::Result<()> {
    let mut line = String::new();
    for word in printable(text).split_inclusive(' ') {
        if !line.is_empty() && indent.len() + line.chars().count() + word.trim_end().chars().count() > WIDTH {
            writeln!(out, "{indent}{}", line.trim_end())?;
            line = indent.to_owned();
        }
        line.push_str(&word.replace('\u{A0}', " "));
    }
    writeln!(out, "{indent}{}", line.trim_end())
}
