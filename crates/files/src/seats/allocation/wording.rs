//! An outcome in words, for the student whose it is.

use std::collections::HashMap;

use ventanilla_rules::seats::allocation::{Commitment, Obstacle, Outcome};

use super::meetings::{clock, day_name};
use crate::words::{Message, Words};

/// What the indexes in one student's outcomes stand for.
pub trait Names {
    /// Such as `2`.
    fn group(&self, group: usize) -> &str;
    /// The name of the group's course.
    fn course(&self, group: usize) -> &str;
    /// The name of a course that the student already had, if it is known.
    fn enrolled(&self, _index: usize) -> Option<&str> {
        None
    }
}

/// The sentences that explain an outcome: the seat, if there is one, then each better group and what stood in the way.
pub fn explanation(outcome: &Outcome, names: &impl Names) -> Vec<Message> {
    sentences(outcome).map(|(sentence, group)| sentence.about(group.map_or("", |g| names.group(g)), names)).collect()
}

/// Words the explanations of a whole round, in which the same few sentences recur about different groups.
pub struct Explainer {
    words: Words,
    /// The text before the group's label, and after it.
    worded: HashMap<Sentence, (String, String)>,
}

impl Explainer {
    pub fn new(words: Words) -> Self {
        Self { words, worded: HashMap::new() }
    }

    /// The [`explanation`] as one text. `names` must give the same groups and courses at every call.
    pub fn say(&mut self, outcome: &Outcome, names: &impl Names) -> String {
        const LABEL: &str = "\u{FFFC}";
        let mut text = String::with_capacity(128);
        for (sentence, group) in sentences(outcome) {
            let label = group.map_or("", |group| names.group(group));
            text.extend((!text.is_empty()).then_some(' '));
            if let Sentence::Missed(Obstacle::Clash { with: Commitment::Enrolled(_), .. }) = sentence {
                // It names a course that is this student's alone.
                text.push_str(&self.words.say(&sentence.about(label, names)));
                continue;
            }
            let (before, after) = self.worded.entry(sentence).or_insert_with(|| {
                let worded = self.words.say(&sentence.about(LABEL, names));
                let (before, after) = worded.split_once(LABEL).unwrap_or((&worded, ""));
                (before.to_owned(), after.to_owned())
            });
            text.extend([before, label, after]);
        }
        text
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sentence {
    Assigned,
    Missed(Obstacle),
    Capped(u32),
}

/// Each sentence, with the group that it is about.
fn sentences(outcome: &Outcome) -> impl Iterator<Item = (Sentence, Option<usize>)> {
    let assigned = outcome.group.map(|group| (Sentence::Assigned, Some(group)));
    let missed = outcome.misses.iter().map(|miss| (Sentence::Missed(miss.obstacle), Some(miss.group)));
    assigned.into_iter().chain(missed).chain(outcome.cap.map(|cap| (Sentence::Capped(cap), None)))
}

impl Sentence {
    fn about(self, label: &str, names: &impl Names) -> Message {
        let message = match self {
            Self::Assigned => Message::new("allocation-assigned"),
            Self::Capped(cap) => Message::new("allocation-capped").with("cap", cap),
            Self::Missed(Obstacle::Full { seats: 0, .. }) => Message::new("allocation-no-seats"),
            Self::Missed(Obstacle::Full { seats, position }) => {
                Message::new("allocation-full").with("seats", seats).with("position", ordinal(position))
            }
            Self::Missed(Obstacle::Clash { with, at }) => {
                let course = match with {
                    Commitment::Seat(group) => Some(names.course(group)),
                    Commitment::Enrolled(index) => names.enrolled(index),
                };
                let clash = match course {
                    Some(course) => Message::new("allocation-clash").with("course", course),
                    None => Message::new("allocation-clash-timetable"),
                };
                clash.with("day", day_name(at.day())).with("time", clock(at.start()))
            }
        };
        message.with("group", label)
    }
}

/// In both languages the ending goes by the last digit, except from 11 to 13.
fn ordinal(number: u32) -> Message {
    let digit = if (11..=13).contains(&(number % 100)) { 0 } else { number % 10 };
    Message::new("allocation-ordinal").with("number", number).with("digit", digit)
}
