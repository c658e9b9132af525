//! The part of format 3's migration that needs to read formulas: no method keeps a list of people.

use serde_json::Value;
use ventanilla_files::grades::gradebook::{Transcript, take_out_lists};
use ventanilla_files::grades::{PolicyFile, bounded_upload};
use ventanilla_sheets::words::Words;
use ventanilla_store::grades::{self, CourseRecords, upgrade};
use ventanilla_store::{PlaceId, Store, Tx};

use super::review;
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
    let read = |it: &grades::Policy| Some((it.number, PolicyFile::from_stored("", it.toml.as_bytes()).ok()?));
    let (numbers, old_policies): (Vec<_>, Vec<_>) = course.policies.iter().filter_map(read).unzip();
    let mut old_transcripts: Vec<Transcript> = Vec::new();
    for gradebook in &course.gradebooks {
        old_transcripts.push(review::transcript(&mut *tx, place, gradebook).await?);
    }
    let (mut policies, mut transcripts) = (old_policies.clone(), old_transcripts.clone());
    let listed = bounded_upload(|| take_out_lists(&mut policies, &mut transcripts)).map_err(AppError::invalid)?;

    for at in (0..policies.len()).filter(|&at| policies[at] != old_policies[at]) {
        grades::rewrite_policy(tx, place, numbers[at], &policies[at].to_toml(words)).await?;
    }
    for at in (0..transcripts.len()).filter(|&at| transcripts[at] != old_transcripts[at]) {
        let Transcript { titles, lines } = &transcripts[at];
        upgrade::rewrite_gradebook(tx, (place, course.gradebooks[at].number), titles, lines).await?;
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
