//! The downloads: the same report and corrections that `ventanilla grades --output` writes.

use std::io::Write;

use serde::Deserialize;
use ventanilla_files::grades::report::{CsvWriter, Report, sheets};
use ventanilla_store::grades::justifications::JustificationState;

use super::course::Course;
use super::decisions::Decisions;
use super::review::{self, Review};
use super::uploads::check::Checked;
use crate::export::{self, Export, FileType};
use crate::{AppResult, Context};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportFormat {
    Html,
    Xlsx,
    Csv,
}

#[derive(Deserialize)]
pub struct ReportQuery {
    format: ReportFormat,
    /// One audit, instead of the current ones.
    audit: Option<i64>,
}

impl ReportFormat {
    fn file_type(self) -> FileType {
        match self {
            Self::Html => FileType::Html,
            Self::Xlsx => FileType::Xlsx,
            Self::Csv => FileType::Csv,
        }
    }

    fn write(self, ctx: &Context, out: &mut std::io::BufWriter<std::fs::File>, report: &Report<'_>) -> AppResult<()> {
        match self {
            Self::Html => write!(out, "{}", report.page(&ctx.signature()))?,
            Self::Xlsx => export::xlsx(out, |tables| {
                sheets(report.groups, report.policy, report.words).into_iter().try_for_each(|it| tables.add(it, []))
            })?,
            Self::Csv => {
                let mut csv = CsvWriter::new(out, report.policy, report.words)?;
                report.groups.iter().try_for_each(|audited| csv.group(audited))?;
                csv.finish()?;
            }
        }
        Ok(())
    }
}

pub async fn quick_check(ctx: &Context, checked: Checked, format: ReportFormat) -> AppResult<Export> {
    export::write(ctx, export::name(ctx, "audit", ""), format.file_type(), move |ctx, out| {
        checked.with_report(ctx.words, |report| format.write(ctx, out, report))
    })
    .await
}

/// A professor's report holds only their own groups.
pub async fn report(ctx: &Context, ReportQuery { format, audit }: ReportQuery) -> AppResult<Export> {
    let course = Course::read(ctx).await?;
    let mut reviews = match audit {
        Some(number) => vec![Review::overseen(ctx, &course, number).await?],
        None => Review::current(ctx, &course).await?,
    };
    let decisions = Decisions::read(ctx, &course).await?;
    decisions.set_aside(&mut reviews);
    let policy = course.policy(reviews.first().map(|review| review.audit.policy))?;
    let name = export::name(ctx, "audit", &audit.map(|number| number.to_string()).unwrap_or_default());
    export::write(ctx, name, format.file_type(), move |ctx, out| {
        let misfits = reviews.iter().filter(|review| review.audited.is_none());
        let misfits = misfits.map(|it| ctx.t("grades-misfit-note").with("group", &it.gradebook.group_name));
        let accepted = decisions.last_justifications(&reviews).into_iter();
        let accepted = accepted.filter(|(entry, holds)| *holds && entry.state == JustificationState::Accepted);
        let accepted = accepted.map(|(it, _)| {
            ctx.t("grades-justified-note").with("student", it.document.as_str()).with("reason", &it.reason)
        });
        let notes = Vec::from_iter(misfits.chain(accepted).map(|note| note.to_string()));
        format.write(
            ctx,
            out,
            &Report { groups: &review::audited(&reviews), policy: &policy, notes: &notes, words: ctx.words },
        )
    })
    .await
}

/// The marks of an audit's gradebook, as they were handed in.
pub async fn marks(ctx: &Context, audit: i64) -> AppResult<Export> {
    let Review { gradebook, transcript, .. } = Review::overseen(ctx, &Course::read(ctx).await?, audit).await?;
    let sheet = ctx.t("grades-group").with("group", &gradebook.group_name).to_string();
    let name = export::name(ctx, "marks", &format!("{sheet} v{}", gradebook.version));
    export::tables(ctx, name, FileType::Xlsx, move |_, tables| tables.add(transcript.listing(sheet), [])).await
}

/// The version with this number, or the latest.
pub async fn policy(ctx: &Context, number: Option<i64>) -> AppResult<Export> {
    let course = Course::read(ctx).await?;
    let name = export::name(ctx, "policy", &number.unwrap_or(course.policies.len() as i64).to_string());
    Export::of_bytes(name, FileType::Toml, course.toml(number)?)
}
