//! Reports for people at a terminal.

use std::io::{self, Write};

use super::listing::corrections;
use super::{WorkingView, wording};
use crate::export::{printable, write_columns};
use crate::grades::{Audited, PolicyFile};
use crate::words::Words;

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

/// The group's verdict and its wrong grades, then a blank line.
pub fn write_group(out: &mut impl Write, audited: &Audited, words: Words) -> io::Result<()> {
    let title = words.t("grades-group").with("group", &audited.group.name);
    paragraph(out, "", &format!("{title}: {}", wording::verdict_label(&audited.audit.verdict, words)))?;
    paragraph(out, "", &[vec![wording::verdict(audited, words)], wording::tally(audited, words)].concat().join(" "))?;
    if !audited.audit.findings.is_empty() {
        writeln!(out)?;
        write_columns(out, &corrections(audited, words), words)?;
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
        let marks: Vec<_> = part.marks.iter().map(|mark| mark.text.as_str()).collect();
        paragraph(out, "", &format!("{}: {}", part.name, marks.join("  ")))?;
        for mark in part.marks.iter().filter(|mark| mark.dropped) {
            paragraph(
                out,
                "  ",
                &words.t("grades-dropped-mark").with("item", &mark.item).with("mark", &mark.text).to_string(),
            )?;
        }
        paragraph(out, "  ", &format!("{}; × {} = {}", part.average, part.weight, part.points))?;
    }

    writeln!(out, "\n{}: {}", words.t("grades-sum"), view.sum)?;
    paragraph(out, "", &format!("{}: {}, {}", words.t("grades-correct-grade"), view.correct, view.standing))?;
    if let Some((grade, standing)) = &view.reported {
        paragraph(out, "", &format!("{}: {grade}, {standing}", words.t("grades-reported-grade")))?;
    }
    view.remarks.iter().try_for_each(|remark| paragraph(out, "", remark))?;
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
