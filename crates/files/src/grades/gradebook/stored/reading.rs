//! A stored gradebook under a policy. Its columns and cells are not guessed again: the policy only says what they weigh.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Fraction, Item, Mark, Record};

use super::method;
use super::transcript::{Entry, Held, Line, Title, Transcript};
use crate::grades::evidence::WordList;
use crate::grades::gradebook::heading::{Form, Heading};
use crate::grades::gradebook::{Assigned, aliases};
use crate::grades::policy::{Marked, Meaning};
use crate::grades::{Group, PolicyFile};
use crate::words::Message;
use crate::{Place, Problem};

/// This many reasons are given why a policy does not fit.
const MAX_MISFITS: usize = 20;

impl Transcript {
    /// The group under `policy`, or why the two do not fit.
    pub fn read(&self, name: &str, source: Place, policy: &PolicyFile) -> Result<Group, Vec<Message>> {
        let mut headings: Vec<_> = self.titles.iter().map(Title::heading).collect();
        let computed: Vec<_> = (0..headings.len()).filter(|&at| self.titles[at].is_step()).collect();
        aliases::add(&mut headings, &computed, policy);
        let (columns, mut misfits) = self.columns(&headings, policy);
        let marked = |&(at, category): &(usize, usize)| {
            policy.marked(&self.titles[at].name, &headings[at].keys, category, self.titles[at].max)
        };
        let marked: Vec<_> = columns.iter().map(marked).collect();
        let titles: Vec<_> = self.titles.iter().map(|title| title.name.as_str()).collect();
        misfits.extend(policy.unmet(&source, &marked, &titles).iter().map(|problem| problem.cause().clone()));

        let (mut words, mut records) = (WordList::default(), Vec::with_capacity(self.lines.len()));
        let reported = self.titles.iter().position(|title| title.held == Held::Reported);
        for line in &self.lines {
            let mut marks = Vec::with_capacity(columns.len());
            for (&(at, _), marked) in columns.iter().zip(&marked) {
                let mark = if marked.excuses(&line.student) {
                    Ok(Mark::Excused)
                } else {
                    mark(line.entry(at, &headings[at]), marked, policy, &mut words)
                };
                marks.extend(
                    mark.map_err(|misfit| misfits.extend(Some(misfit).filter(|it| !misfits.contains(it)))).ok(),
                );
            }
            let figure = reported.and_then(|at| line.entry(at, &headings[at]).grade(self.titles[at].max, policy));
            records.push(Record {
                marks,
                reported: figure.map(|(figure, out_of)| policy.policy.precision.reported(figure, out_of)),
            });
            if misfits.len() >= MAX_MISFITS {
                break;
            }
        }
        if !misfits.is_empty() {
            return Err(misfits);
        }

        let course =
            policy.course(&marked, words.into_list(), &source).map_err(|problem| vec![problem.cause().clone()])?;
        let no_grade = |(line, record): (&Line, &Record)| {
            let value = record.reported.and_then(|_| course.non_grade(&record.marks))?;
            Some(
                Message::new("grades-formula-no-grade")
                    .with("student", &line.student.id)
                    .with("value", if let Value::Error(error) = value { error } else { "" }),
            )
        };
        if let Some(misfit) = self.lines.iter().zip(&records).find_map(no_grade) {
            return Err(vec![misfit]);
        }
        let mut group = Group::new(name.to_owned(), source, course);
        (group.students, group.records) = (self.lines.iter().map(|line| line.student.clone()).collect(), records);
        let items: Vec<_> = columns.iter().map(|(at, _)| *at).collect();
        if let Some((formulas, cells)) = method::read(&self.titles, &self.lines, &items, self.scale(&headings, policy))
        {
            (group.formulas, group.cells) = (Some(formulas), cells);
        }
        Ok(group)
    }

    /// The position and the category of each title that the policy reads, and what is wrong with the others.
    fn columns(&self, headings: &[Heading], policy: &PolicyFile) -> (Vec<(usize, usize)>, Vec<Message>) {
        let (mut columns, mut misfits, read) = (Vec::new(), Vec::new(), policy.provision_columns());
        let in_category = |at: usize| {
            policy
                .categories_of(&headings[at].keys, false)
                .into_iter()
                .chain(policy.categories_of(&headings[at].keys, true))
        };
        let has_marks = |category: &usize| {
            (0..headings.len())
                .any(|at| self.titles[at].held == Held::Marks && in_category(at).any(|it| it == *category))
        };
        for (at, (title, Heading { keys, .. })) in self.titles.iter().zip(headings).enumerate() {
            let found = match &title.assigned {
                _ if title.held == Held::Reported => continue,
                Some(Assigned::Category(name)) if let Some(category) = policy.category_once_named(name) => {
                    vec![category]
                }
                Some(Assigned::Ignore) => continue,
                _ if policy.ignore.iter().any(|pattern| pattern.fits(keys)) => continue,
                _ if policy.stand_ins().any(|pattern| pattern.fits(keys)) => vec![Item::NO_CATEGORY],
                // What was set aside, such as a subtotal, counts only where the policy names it in full.
                _ if title.held == Held::Other => {
                    let named = policy.categories_of(keys.get(..1).unwrap_or_default(), false);
                    named.into_iter().filter(|category| !title.is_step() || !has_marks(category)).collect()
                }
                _ => Some(policy.categories_of(keys, false))
                    .filter(|exact| !exact.is_empty())
                    .unwrap_or_else(|| policy.categories_of(keys, true)),
            };
            match found[..] {
                [category] => columns.push((at, category)),
                [] if read.iter().any(|pattern| pattern.fits(keys)) => columns.push((at, Item::NO_CATEGORY)),
                [] if title.held == Held::Other || title.is_uncategorised || policy.has_formula() => {}
                [] => misfits.push(Message::new("grades-unmatched-column").with("column", &title.name)),
                _ => misfits.push(Message::new("grades-ambiguous-column").with("column", &title.name)),
            }
        }
        (columns, misfits)
    }

    /// What the sheet's own final grades are multiplied by to be on the policy's scale.
    fn scale(&self, headings: &[Heading], policy: &PolicyFile) -> Fraction {
        let last = (0..self.titles.len()).max_by_key(|&at| self.titles[at].slot.as_ref().map(|slot| slot.position));
        let grade = |at: usize| {
            self.lines.iter().find_map(|line| line.entry(at, &headings[at]).grade(self.titles[at].max, policy))
        };
        let out_of = policy.policy.precision.out_of;
        &Fraction::from(out_of) / &last.and_then(grade).map_or(out_of, |(_, top)| top).into()
    }
}

impl Title {
    fn is_step(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.formula.is_some())
    }
}

impl Line {
    fn entry(&self, at: usize, heading: &Heading) -> Entry {
        let of_text =
            || Entry::of_text(self.cells.get(at).map_or("", String::as_str), heading.form == Form::Percentage);
        self.entries.get(at).cloned().unwrap_or_else(of_text)
    }
}

impl Entry {
    /// The figure in a column of final grades, and what it is out of.
    fn grade(self, stated_max: Option<Decimal>, policy: &PolicyFile) -> Option<(Decimal, Decimal)> {
        let out_of = policy.reported_out_of.or(stated_max.filter(|max| max.units() > 0));
        match self {
            Self::Points(figure) => Some((figure, out_of.unwrap_or(policy.policy.precision.out_of))),
            Self::Percent(figure) => Some((figure, 100.into())),
            _ => None,
        }
    }
}

fn mark(entry: Entry, marked: &Marked, policy: &PolicyFile, words: &mut WordList) -> Result<Mark, Message> {
    match entry {
        Entry::Blank => Ok(Mark::Blank),
        Entry::Excused => Ok(Mark::Excused),
        Entry::Given(mark) => Ok(Mark::Points(mark)),
        Entry::Points(points) => marked.mark(points),
        Entry::Percent(percent) => marked.mark(marked.of_percent(percent)),
        Entry::Word(word) => match policy.meaning(&word) {
            Some(meaning) => Ok(Meaning::mark(meaning)),
            None if marked.is_free && policy.has_formula() => Ok(words.mark(&Value::of_text(word.into()))),
            None if Entry::excuses(&word) => Ok(Mark::Excused),
            None => Err(Message::new("grades-unknown-word").with("word", Problem::quote(&word))),
        },
    }
}
