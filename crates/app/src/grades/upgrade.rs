//! The part of format 3's migration that needs to read gradebooks: each mark is stored once, and no method keeps a list of people.

use serde_json::Value;
use ventanilla_files::grades::gradebook::{StudentLine, Transcript, take_out_lists};
use ventanilla_files::grades::{PolicyFile, bounded_upload};
use ventanilla_sheets::words::Words;
use ventanilla_store::grades::{self, CourseRecords, upgrade};
use ventanilla_store::{PlaceId, Store, Tx};

use crate::{AppError, AppResult};

/// Each course is upgraded wholly or not at all. A policy that changes is written again in the language of `words`.
pub(crate) async fn finish(store: &Store, words: Words) -> AppResult<()> {
    for place in upgrade::pending(store).await? {
        let mut tx = store.begin().await?;
        if upgrade::claim(&mut tx, place).await? {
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
    let course = CourseRecords::lock(tx, place).await?;
    let read = |it: &grades::PolicyRecord| Some((it.number, PolicyFile::from_stored("", it.toml.as_bytes()).ok()?));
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
