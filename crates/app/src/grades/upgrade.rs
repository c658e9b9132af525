//! The part of format 3's migration that needs to read gradebooks: each mark is stored once, no method keeps a list of
//! people, and forms and resolutions become records.

use serde_json::Value;
use ventanilla_files::grades::gradebook::{StudentLine, Transcript, take_out_lists};
use ventanilla_files::grades::{PolicyFile, bounded_upload};
use ventanilla_sheets::words::Words;
use ventanilla_store::grades::upgrade::{self, Task};
use ventanilla_store::grades::{self, appeals, corrections};
use ventanilla_store::{PlaceId, Store, Tx};

use super::appeals::case::Case;
use super::appeals::resolution::Resolution;
use super::corrections::paper;
use super::course::Course;
use super::versions;
use crate::people::staff::AccountNames;
use crate::{App, AppError, AppResult, Context};

/// Each course is upgraded wholly or not at all. A policy that changes is written again in the language of `words`.
pub(crate) async fn finish(store: &Store, words: Words) -> AppResult<()> {
    for place in Task::ConvertGradebooks.pending(store).await? {
        let mut tx = store.begin().await?;
        if Task::ConvertGradebooks.claim(&mut tx, place).await? {
            match upgrade_course(&mut tx, place, words).await {
                Ok(()) => tx.commit().await?,
                // The other desks must start all the same. The course is tried again at the next start.
                Err(error) => tracing::error!(cause = error.for_log(), "a course could not be upgraded"),
            }
        }
    }
    Ok(())
}

async fn upgrade_course(tx: &mut Tx, place: PlaceId, words: Words) -> AppResult<()> {
    let course = Course::lock(tx, place).await?;
    let read = |it: &grades::PolicyRecord| Some((it.number, PolicyFile::from_stored("", &it.toml).ok()?));
    let (numbers, old_policies): (Vec<_>, Vec<_>) = course.policies.iter().filter_map(read).unzip();
    let mut transcripts = Vec::new();
    for gradebook in &course.gradebooks {
        let titles: Vec<_> = grades::headings(&mut *tx, place, gradebook.number).await?;
        let lines = grades::rows(&mut *tx, place, gradebook.number).await?.into_iter();
        let lines = lines
            .map(|line| StudentLine::upgraded(line, &titles))
            .collect::<Result<_, _>>()
            .map_err(ventanilla_store::Error::from)?;
        transcripts.push(Transcript { titles, lines });
    }
    let mut policies = old_policies.clone();
    let listed = bounded_upload(|| take_out_lists(&mut policies, &mut transcripts)).map_err(AppError::invalid)?;

    for at in (0..policies.len()).filter(|&at| policies[at] != old_policies[at]) {
        grades::rewrite_policy(tx, place, numbers[at], &policies[at].to_toml(words)).await?;
    }
    for (gradebook, Transcript { titles, lines }) in course.gradebooks.iter().zip(&transcripts) {
        upgrade::rewrite_gradebook(tx, (place, gradebook.number), titles, lines).await?;
    }
    for group in &course.groups {
        versions::count_changes_again(tx, &course, &group.name).await?;
    }
    let strike = |text: &str, own: [&str; 2]| match serde_json::from_str::<Value>(text) {
        Ok(mut ruling @ Value::Object(_)) => {
            let explanation = ruling.pointer_mut("/evidence/explanation").and_then(Value::as_object_mut);
            for said in explanation.into_iter().flat_map(|it| it.values_mut()) {
                *said = listed.struck_from(said.as_str().unwrap_or_default(), own).into();
            }
            ruling.to_string()
        }
        _ => listed.struck_from(text, own),
    };
    Ok(upgrade::rewrite_issued(tx, place, strike).await?)
}

/// Each form and resolution from before there were records is issued as one, under the date that it had.
pub(crate) async fn issue_records(app: &App) -> AppResult<()> {
    for place in Task::IssueRecords.pending(&app.store).await? {
        if let Err(error) = async { issue_records_of(&Context::system(app).await?.at(place).await?).await }.await {
            tracing::error!(cause = error.for_log(), "a course's records could not be issued");
        }
    }
    Ok(())
}

async fn issue_records_of(ctx: &Context) -> AppResult<()> {
    let (store, place) = (&ctx.app.store, ctx.place().id);
    let (course, names, mut cases) = (Course::read(ctx).await?, AccountNames::read(ctx).await?, Vec::new());
    for appeal in appeals::about(store, place, None).await? {
        cases.push(Case::open(ctx, &course, appeal.number).await?);
    }
    let lines = corrections::about(store, place, None).await?;

    let mut tx = store.begin().await?;
    if !Task::IssueRecords.claim(&mut tx, place).await? {
        return Ok(());
    }
    Course::lock(&mut tx, place).await?;
    for form in Vec::from_iter(lines.chunk_by(|one, next| one.form == next.form)) {
        paper::issue(ctx, &mut tx, &course, form, &names).await?;
    }
    for case in &cases {
        let Some((ruling, (decision, steps))) = case.ruling.as_ref().zip(case.steps.split_last()) else { continue };
        let explanation = ruling.evidence.as_ref().map(|grounds| match grounds.proven {
            Some(false) => ctx.t("grades-not-by-the-rules").to_string(),
            _ => grounds.explanation.text(ctx.words.lang()).to_owned(),
        });
        let explanation = explanation.unwrap_or_default();
        Resolution { case, ruling, steps, decision, explanation, names: &names }.issue(ctx, &mut tx, &course).await?;
    }
    paper::restate(&mut tx, place, &Vec::from_iter(lines.into_iter().map(|line| line.document))).await?;
    Ok(tx.commit().await?)
}
