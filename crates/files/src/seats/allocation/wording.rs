//! An outcome in words, for the student whose it is.

use std::borrow::Cow;
use std::collections::HashMap;

use ventanilla_rules::seats::allocation::{Commitment, Meeting, Obstacle, Outcome};
use ventanilla_sheets::words::{Message, Words};

use super::meetings::{clock, day_name};

/// What the indexes in one student's outcomes stand for.
pub trait Names {
    /// Such as `2`.
    fn group(&self, group: usize) -> Cow<'_, str>;
    /// The name of the group's course.
    fn course(&self, group: usize) -> &str;
    /// The name of a course that the student already had, if it is known.
    fn enrolled(&self, _index: usize) -> Option<&str> {
        None
    }
}

/// The sentences that explain an outcome: the seat, if there is one, then each better group and what stood in the way.
pub fn explanation(outcome: &Outcome, names: &impl Names) -> Vec<Message> {
    let fill = |(sentence, blanks): (Sentence, Blanks<'_>)| {
        sentence.message(names).with("group", &*blanks.group).with("position", ordinal(blanks.position))
    };
    sentences(outcome, names).map(fill).collect()
}

/// Words the explanations of a whole round, in which the same few sentences recur with different blanks filled in.
pub struct Explainer {
    words: Words,
    /// The text around the blanks. In both languages the group comes before the position.
    forms: HashMap<Sentence, Vec<String>>,
    ordinals: Vec<String>,
}

impl Explainer {
    pub fn new(words: Words) -> Self {
        Self { words, forms: HashMap::new(), ordinals: Vec::new() }
    }

    /// The [`explanation`] as one text. `names` must give the same groups and courses at every call.
    pub fn say(&mut self, outcome: &Outcome, names: &impl Names) -> String {
        const BLANK: &str = "\0";
        let mut text = String::with_capacity(256);
        for (sentence, Blanks { group, position }) in sentences(outcome, names) {
            text.extend((!text.is_empty()).then_some(' '));
            if let Sentence::Clash { with: Commitment::Enrolled(_), .. } = sentence {
                // It names a course that is this student's alone.
                text.push_str(&self.words.say(&sentence.message(names).with("group", &*group)));
                continue;
            }
            let form = self.forms.entry(sentence).or_insert_with(|| {
                let message = sentence.message(names).with("group", BLANK).with("position", BLANK);
                self.words.say(&message).split(BLANK).map(str::to_owned).collect()
            });
            let unworded = self.ordinals.len() as u32..=position;
            self.ordinals.extend(unworded.map(|position| self.words.say(&ordinal(position))));
            let mut blanks = ["", &group, &self.ordinals[position as usize]].into_iter();
            form.iter().for_each(|part| text.extend([blanks.next().unwrap_or_default(), part]));
        }
        text
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sentence {
    Assigned,
    Full {
        seats: u32,
    },
    Clash {
        with: Commitment,
        at: Meeting,
    },
    Gone,
    Capped {
        cap: u32,
    },
    Unsettled,
    Unmatched,
    /// The request names no group that could be given.
    NoGroup,
}

#[derive(Default)]
struct Blanks<'a> {
    group: Cow<'a, str>,
    position: u32,
}

fn sentences<'a>(outcome: &'a Outcome, names: &'a impl Names) -> impl Iterator<Item = (Sentence, Blanks<'a>)> {
    let blanks = move |group, position| Blanks { group: names.group(group), position };
    let assigned = outcome.seat.unwrap_or_default().groups().map(move |group| (Sentence::Assigned, blanks(group, 0)));
    let missed = outcome.misses.iter().map(move |miss| match miss.obstacle {
        Obstacle::Full { seats, position } => (Sentence::Full { seats }, blanks(miss.group, position)),
        Obstacle::Gone => (Sentence::Gone, blanks(miss.group, 0)),
        Obstacle::Clash { with, at } => (Sentence::Clash { with, at }, blanks(miss.group, 0)),
    });
    let last = match *outcome {
        Outcome { cap: Some(cap), .. } => Some(Sentence::Capped { cap }),
        Outcome { unsettled: true, .. } => Some(Sentence::Unsettled),
        Outcome { unmatched: true, .. } => Some(Sentence::Unmatched),
        Outcome { seat: None, ref misses, .. } if misses.is_empty() => Some(Sentence::NoGroup),
        _ => None,
    };
    assigned.chain(missed).chain(last.map(|sentence| (sentence, Blanks::default())))
}

impl Sentence {
    /// Without its blanks.
    fn message(self, names: &impl Names) -> Message {
        match self {
            Self::Assigned => Message::new("allocation-assigned"),
            Self::Gone => Message::new("allocation-gone"),
            Self::Unsettled => Message::new("allocation-unsettled"),
            Self::Unmatched => Message::new("allocation-unmatched-groups"),
            Self::NoGroup => Message::new("allocation-no-group"),
            Self::Capped { cap } => Message::new("allocation-capped").with("cap", cap),
            Self::Full { seats: 0 } => Message::new("allocation-no-seats"),
            Self::Full { seats } => Message::new("allocation-full").with("seats", seats),
            Self::Clash { with, at } => {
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
        }
    }
}

/// In both languages the ending goes by the last digit, except from 11 to 13.
fn ordinal(number: u32) -> Message {
    let digit = if (11..=13).contains(&(number % 100)) { 0 } else { number % 10 };
    Message::new("allocation-ordinal").with("number", number).with("digit", digit)
}

#[cfg(test)]
mod tests {
    use ventanilla_rules::seats::allocation::{Day, Miss};
    use ventanilla_sheets::words::Lang;

    use super::*;

    struct Letters;

    impl Names for Letters {
        fn group(&self, group: usize) -> Cow<'_, str> {
            ["A", "B", "C", "D"][group].into()
        }

        fn course(&self, _: usize) -> &str {
            "Cálculo"
        }
    }

    #[test]
    fn a_whole_round_is_worded_as_one_outcome_is() {
        let at = Meeting::new(Day::Monday, 540, 600).unwrap();
        let obstacles = [
            Obstacle::Full { seats: 3, position: 21 },
            Obstacle::Full { seats: 3, position: 5 },
            Obstacle::Clash { with: Commitment::Seat(0), at },
            Obstacle::Clash { with: Commitment::Enrolled(0), at },
        ];
        let misses = obstacles.into_iter().enumerate().map(|(group, obstacle)| Miss { group, obstacle });
        let outcome = Outcome { seat: Some(1.into()), misses: misses.collect(), cap: Some(2), ..Outcome::default() };

        for words in [Lang::Es, Lang::En].map(crate::words) {
            let sentences: Vec<_> = explanation(&outcome, &Letters).iter().map(|message| words.say(message)).collect();
            assert_eq!(Explainer::new(words).say(&outcome, &Letters), sentences.join(" "));
        }
    }
}
