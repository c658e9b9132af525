//! The quick check: files in, report out, nothing stored.

use std::mem;

use ventanilla_files::grades::gradebook::{DuplicateTracker, Transcript};
use ventanilla_files::grades::policy::same_word;
use ventanilla_files::grades::report::Report;
use ventanilla_files::grades::{Audited, PolicyFile, Unchecked, bounded};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::{Message, Words};

use super::reading::{Batch, BatchReading, ReadGroup};
use super::sheet_view::WordQuestion;
use crate::{AppResult, Context};

pub struct Checked {
    pub groups: Vec<Audited>,
    pub policy: PolicyFile,
    /// Without its groups.
    pub reading: BatchReading,
    /// One student's marks, to show a policy at work.
    pub example: Option<Transcript>,
    /// About students whom the policy excuses and no gradebook has.
    unmet: Vec<Message>,
}

/// With no policy, each group is checked against its own method. What is wrong with one file does not hide the results
/// of the others.
pub async fn run(ctx: &Context, batch: &Batch, policy: Option<PolicyFile>) -> AppResult<Checked> {
    let mut reading = match &policy {
        Some(policy) => batch.read(ctx, policy, Vec::new()).await?,
        None => batch.read_unprepared(ctx).await?,
    };
    let policy = policy.unwrap_or_else(|| PolicyFile::usual(ctx.words.lang()));
    let example = reading.groups.first().map(|read| read.transcript.example());
    let (skips_bad_cells, words) = (batch.skips_bad_cells, ctx.words);
    let audit = move || {
        let (mut census, mut groups) = (DuplicateTracker::new(&policy), Vec::new());
        for ReadGroup { mut group, is_table, .. } in mem::take(&mut reading.groups) {
            if is_table {
                let repeated = census.refuse_duplicates(&mut group);
                if skips_bad_cells { &mut reading.warnings } else { &mut reading.problems }.extend(repeated);
            }
            census.meet(&group);
            if !is_table || !group.students.is_empty() {
                let (source, cells) = (group.source.clone(), group.students.len() * group.course.items().len());
                groups.extend(
                    bounded(&source, cells, || group.audit()).map_err(|problem| reading.problems.push(problem)).ok(),
                );
            }
        }
        if skips_bad_cells {
            ask_about_words(&mut reading, &groups, words);
        }
        // An excused student may be in what could not be read.
        let unmet = census.unmet().filter(|_| reading.problems.is_empty()).collect();
        Checked { groups, policy, reading, example, unmet }
    };
    super::reading::bounded_work(&ctx.app, audit).await
}

/// A sheet's formulas pass over a word such as `NP`. That is worth a question where it leaves someone unchecked.
fn ask_about_words(reading: &mut BatchReading, groups: &[Audited], words: Words) {
    for (audited, why) in groups.iter().flat_map(|audited| audited.unchecked.values().map(move |why| (audited, why))) {
        if let Unchecked::Mark(word) = why
            && word.starts_with(char::is_alphabetic)
            && reading.questions.iter().all(|question| !same_word(&question.word, word))
        {
            let problem = Problem::new(audited.group.source.clone(), why.message());
            reading.questions.push(WordQuestion::new(word.clone(), problem, words));
        }
    }
}

impl Checked {
    pub fn warnings(&self, words: Words) -> impl Iterator<Item = String> {
        let unmet = self.unmet.iter().map(move |message| words.say(message));
        self.reading.warnings.iter().map(move |warning| warning.summary(words)).chain(unmet)
    }

    pub fn with_report<T>(&self, words: Words, take: impl FnOnce(&Report<'_>) -> T) -> T {
        let problems = self.reading.problems.iter().map(|problem| problem.summary(words));
        let notes: Vec<_> = problems.chain(self.warnings(words)).collect();
        take(&Report { groups: &Vec::from_iter(&self.groups), policy: &self.policy, notes: &notes, words })
    }
}
