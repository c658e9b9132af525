//! The downloads: the same report and corrections that `ventanilla grades --output` writes.

use std::io;

use serde::Deserialize;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::review::{self, Review};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::report::{CsvWriter, Report, workbook};
use ventanilla_store::grades::justifications::JustificationState;

use crate::http::{Download, RequestContext};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Html,
    Xlsx,
    Csv,
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    pub(super) format: Format,
    /// One audit, instead of the current ones.
    pub(super) audit: Option<i64>,
}

impl Format {
    /// Takes a core for a while.
    pub(super) fn write(self, name: &str, report: &Report<'_>) -> AppResult<Download> {
        let Report { groups, policy, words, .. } = *report;
        let (extension, content_type, bytes) = match self {
            Self::Html => ("html", "text/html; charset=utf-8", Ok(report.page().to_string().into())),
            Self::Xlsx => ("xlsx", Download::XLSX, workbook(groups, policy, words)),
            Self::Csv => return Download::csv(name, |out| write_csv(out, report)),
        };
        Ok(Download::new(&format!("{name}.{extension}"), content_type, bytes.map_err(AppError::internal)?))
    }
}

fn write_csv(out: &mut Vec<u8>, report: &Report<'_>) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, report.policy, report.words)?;
    report.groups.iter().try_for_each(|audited| csv.group(audited))?;
    csv.finish()
}

/// A professor's report holds only their own groups.
pub(super) async fn of_course(ctx: &RequestContext, wanted: Wanted) -> AppResult<Download> {
    let course = Course::read(ctx).await?;
    let (mut reviews, name) = match wanted.audit {
        Some(number) => {
            (vec![Review::overseen(ctx, &course, number).await?], format!("{}-{number}", course.place.slug))
        }
        None => (Review::current(ctx, &course).await?, course.place.slug.clone()),
    };
    let decisions = Decisions::read(ctx, &course).await?;
    decisions.set_aside(&mut reviews);
    let (policy, words) = (course.policy(reviews.first().map(|review| review.audit.policy))?, ctx.words);
    let write = move || {
        let misfits = reviews.iter().filter(|review| review.audited.is_none());
        let mut notes: Vec<_> = misfits
            .map(|it| words.t("grades-misfit-note").with("group", &it.gradebook.group_name).to_string())
            .collect();
        let accepted = decisions.last_justifications(&reviews).into_iter();
        let accepted = accepted.filter(|(entry, holds)| *holds && entry.state == JustificationState::Accepted);
        notes.extend(accepted.map(|(it, _)| {
            words
                .t("grades-justified-note")
                .with("student", it.document.as_str())
                .with("reason", &it.reason)
                .to_string()
        }));
        wanted
            .format
            .write(&name, &Report { groups: &review::audited(&reviews), policy: &policy, notes: &notes, words })
    };
    ctx.app.run_blocking(write).await?
}

/// The marks of an audit's gradebook, as they were handed in.
pub(super) async fn marks(ctx: &RequestContext, audit: i64) -> AppResult<Download> {
    let course = Course::read(ctx).await?;
    let Review { gradebook, transcript, .. } = Review::overseen(ctx, &course, audit).await?;
    let sheet = ctx.t("grades-group").with("group", &gradebook.group_name).to_string();
    let name = format!("{}-v{}-{}", course.place.slug, gradebook.version, gradebook.group_name);
    ctx.app.run_blocking(move || Download::xlsx(&name, &[transcript.listing(sheet)])).await?
}
