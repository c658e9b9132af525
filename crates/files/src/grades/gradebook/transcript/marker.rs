//! The one way from a transcript's lines to marks, whether they come from a sheet or from a course's records.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Blanks, Course, FormulaRow, Fraction, Item, Mark, Record};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::binding::Binding;
use super::method::StoredMethod;
use super::{StudentLine, Transcript};
use crate::grades::evidence::WordList;
use crate::grades::gradebook::Role;
use crate::grades::gradebook::content::CellContent;
use crate::grades::gradebook::stored::{Held, Title};
use crate::grades::policy::{Marked, same_word};
use crate::grades::{Aside, CellEvidence, Group, PolicyFile, Student, Unchecked};

/// This many reasons are given why a policy does not fit.
const MAX_MISFITS: usize = 20;

/// What is wrong with an entry.
pub(crate) enum Objection {
    /// Nothing says what it counts as.
    Word,
    Figure(Message),
    /// It is in the place of the reported grade, and is neither a grade nor a word.
    Grade,
}

pub(crate) struct Marker<'m> {
    titles: &'m [Title],
    policy: &'m PolicyFile,
    roles: Vec<Role>,
    /// The position of each title that the policy reads, and what it makes of it.
    items: Vec<(usize, Marked)>,
    reported: Option<usize>,
    method: Option<StoredMethod>,
    /// What the sheet's own final grades are out of.
    method_top: Option<Decimal>,
    words: WordList,
    drafts: Vec<Draft>,
    by_name: HashMap<String, usize>,
}

/// The rows of one group, before the course is known.
#[derive(Default)]
pub(crate) struct Draft {
    name: String,
    students: Vec<Student>,
    records: Vec<Record>,
    rows: Vec<FormulaRow>,
    pub(crate) cells: Vec<CellEvidence>,
    pub(crate) asides: HashMap<u64, Aside>,
    left_out: Vec<String>,
}

impl<'m> Marker<'m> {
    pub(crate) fn new(titles: &'m [Title], policy: &'m PolicyFile) -> Self {
        let Binding { keys, roles, .. } = Binding::new(titles, policy);
        let item = |(at, title): (usize, &Title)| {
            let category = if let Role::Item(category) = roles[at] { category } else { Item::NO_CATEGORY };
            matches!(roles[at], Role::Item(_) | Role::Read)
                .then(|| (at, policy.marked(&title.name, &keys[at], category, title.max)))
        };
        let (items, method) = (titles.iter().enumerate().filter_map(item).collect(), StoredMethod::of(titles));
        let (reported, (words, drafts, by_name)) =
            (titles.iter().position(|it| it.held == Held::Reported), Default::default());
        Self { titles, policy, roles, items, reported, method, method_top: None, words, drafts, by_name }
    }

    /// What the policy names and the titles lack. `all` are those of all the sheet's columns.
    pub(crate) fn unmet(&self, place: &Location, all: &[&str]) -> Vec<Problem> {
        let marked: Vec<_> = self.items.iter().map(|(_, marked)| marked).collect();
        let no_max = |it: &&Marked| {
            let cause = || Message::new("grades-no-max").with("item", &it.item.name);
            (it.max.units() <= 0).then(|| Problem::new(place.clone(), cause()).fix(Message::new("grades-no-max-fix")))
        };
        self.policy.unmet(place, &marked, all).into_iter().chain(marked.iter().filter_map(no_max)).collect()
    }

    /// Adds a line to a group and gives that group, unless the line has an objection or `is_wanted` is false.
    pub(crate) fn add(
        &mut self,
        group: &str,
        line: StudentLine,
        is_wanted: bool,
        object: &mut dyn FnMut(usize, Objection),
    ) -> Option<&mut Draft> {
        let (mut marks, mut aside) = (Vec::with_capacity(self.items.len()), Aside::default());
        for item in 0..self.items.len() {
            let at = self.items[item].0;
            match self.mark(&line, item, &mut aside).map_err(|objection| object(at, objection)) {
                Ok(mark) => marks.push(mark),
                Err(()) if line.has_bad_cells => {
                    aside.unread = Some(Problem::quote(&line.text(at)));
                    marks.push(Mark::Blank);
                }
                Err(()) => {}
            }
        }
        let in_formula = self.policy.unknown_blanks && self.policy.has_formula();
        let is_unknown_blank = |(mark, (_, marked)): (&Mark, &(usize, Marked))| {
            let category = || self.policy.policy.categories.get(marked.item.category);

            *mark == Mark::Blank && category().map_or(in_formula, |it| it.blanks == Blanks::Unknown)
        };
        if marks.iter().zip(&self.items).any(is_unknown_blank) {
            aside.doubt.get_or_insert(Unchecked::Rule);
        }
        let reported =
            self.reported.map_or(Ok(None), |at| self.reported(&line, at, &mut aside).map_err(|it| object(at, it)));
        let reported = if line.has_bad_cells { reported.or(Ok(None)) } else { reported };
        if let Some(last) = self.method.as_ref().map(|it| it.last).filter(|_| self.method_top.is_none()) {
            self.method_top = self.figure(&line.entries[last], last).map(|(_, top)| top);
        }
        let is_known = |at: &usize| self.drafts[*at].name == group;
        let position = self
            .drafts
            .len()
            .checked_sub(1)
            .filter(is_known)
            .unwrap_or_else(|| *self.by_name.entry(group.to_owned()).or_insert(self.drafts.len()));
        self.drafts
            .extend((position == self.drafts.len()).then(|| Draft { name: group.to_owned(), ..Draft::default() }));
        let draft = &mut self.drafts[position];
        let (Ok(reported), true) = (reported, is_wanted && marks.len() == self.items.len()) else {
            draft.left_out.push(line.student.id);
            return None;
        };
        if let Some((row, cell)) = self.method.as_mut().zip(line.formulas).and_then(|(method, own)| method.read(own)) {
            draft.rows.push(row);
            draft.cells.push(cell);
        }
        aside.note = line.note;
        draft.asides.extend((aside != Aside::default()).then_some((line.student.row, aside)));
        draft.students.push(line.student);
        draft.records.push(Record { marks, reported });
        Some(draft)
    }

    #[inline]
    fn mark(&mut self, line: &StudentLine, item: usize, aside: &mut Aside) -> Result<Mark, Objection> {
        let (policy, (at, marked)) = (self.policy, &self.items[item]);
        let is_formulas = marked.is_free && policy.has_formula();
        // What the sheet's own formulas make of the cell.
        let seen = || line.formulas.as_ref()?.inputs.get(self.titles[*at].input()?);
        // A sheet's method takes a cell as the sheet does. A person's policy takes a figure that was typed as text.
        let follows_sheet = |entry: &CellContent| match entry {
            CellContent::Word(_) => true,
            CellContent::Blank => {
                !matches!(seen(), Some(CellContent::Word(word)) if word.starts_with(char::is_alphabetic))
            }
            CellContent::Excused => false,
            _ => policy.policy.precision.as_written,
        };
        let points = match &line.entries[*at] {
            _ if marked.excuses(&line.student) => return Ok(Mark::Excused),
            CellContent::Given(mark) => return Ok(Mark::Points(*mark)),
            CellContent::Word(word) if let Some(meaning) = policy.meaning(word) => return Ok(meaning.mark()),
            // A formula that was saved with no value.
            CellContent::Word(word) if word.starts_with('=') && word.ends_with('=') => return Err(Objection::Word),
            entry
                if is_formulas
                    && follows_sheet(entry)
                    && let Some(seen) = seen() =>
            {
                return Ok(self.words.mark(&seen.value()));
            }
            word @ CellContent::Word(_) if is_formulas => return Ok(self.words.mark(&word.value())),
            CellContent::Points(points) => *points,
            CellContent::Percent(percent) => marked.of_percent(*percent),
            entry => match entry.clone().plain() {
                CellContent::Excused => return Ok(Mark::Excused),
                // A sheet's formulas pass over a word, which is a guess at what it means.
                CellContent::Word(word) => {
                    let is_passed = matches!(
                        seen().map(CellContent::value),
                        Some(Value::Text(_) | Value::Error(Value::NOT_AVAILABLE))
                    );
                    (is_passed || (line.formulas.is_some() && word.starts_with(char::is_alphabetic)))
                        .then_some(())
                        .ok_or(Objection::Word)?;
                    aside.doubt = Some(Unchecked::Mark(word));
                    return Ok(Mark::Blank);
                }
                _ => return Ok(Mark::Blank),
            },
        };
        marked.mark(points).map_err(Objection::Figure)
    }

    /// The figure in a column of final grades, and what it is out of.
    fn figure(&self, entry: &CellContent, at: usize) -> Option<(Decimal, Decimal)> {
        let out_of = self.policy.reported_out_of.or(self.titles[at].max.filter(|max| max.units() > 0));
        match *entry {
            CellContent::Points(figure) => Some((figure, out_of.unwrap_or(self.policy.policy.precision.out_of))),
            CellContent::Percent(figure) => Some((figure, 100.into())),
            _ => None,
        }
    }

    fn reported(&self, line: &StudentLine, at: usize, aside: &mut Aside) -> Result<Option<Decimal>, Objection> {
        match (self.figure(&line.entries[at], at), &line.entries[at]) {
            (Some((figure, _)), _) if figure.units() < 0 && line.formulas.is_none() && !self.policy.has_formula() => {
                Err(Objection::Grade)
            }
            (Some((figure, out_of)), _) => Ok(Some(aside.round(figure, out_of, self.policy.policy.precision))),
            (None, CellContent::Word(word)) if CellContent::Word(word.clone()).plain() != CellContent::Blank => {
                let is_word =
                    word.starts_with(|c: char| c.is_alphabetic() || c == '#' || c == '*') || line.formulas.is_some();
                aside.word = Some(word.clone());
                if is_word { Ok(None) } else { Err(Objection::Grade) }
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn finish(self, source: &Location) -> Result<Vec<Group>, Problem> {
        let marked: Vec<_> = self.items.iter().map(|(_, marked)| marked).collect();
        let course = self.policy.course(&marked, self.words.into_list(), source)?;
        let out_of = course.policy().precision.out_of;
        let (items, scale) = (
            Vec::from_iter(self.items.iter().map(|it| it.0)),
            &Fraction::from(out_of) / &self.method_top.unwrap_or(out_of).into(),
        );
        let rows = self.drafts.iter().flat_map(|draft| &draft.rows);
        let formulas = self.method.and_then(|method| method.beside(self.titles, &items, rows, scale));
        let group = |draft: Draft| {
            let Draft { name, students, records, rows, cells, asides, left_out } = draft;
            let formulas = formulas
                .clone()
                .filter(|_| rows.len() == records.len())
                .map(|it| ventanilla_rules::grades::Formulas { rows, ..it });
            let cells = if cells.len() == records.len() { cells } else { Vec::new() };
            let mut group = Group {
                students,
                records,
                left_out,
                formulas,
                cells,
                asides,
                ..Group::new(name, source.clone(), Arc::clone(&course))
            };
            take_letters(&mut group, &course);
            group
        };
        Ok(self.drafts.into_iter().map(group).collect())
    }
}

/// A word that the course's formula gives to somebody is a grade, such as a letter for failing. It counts as 0.
fn take_letters(group: &mut Group, course: &Course) {
    if course.provisions().calculation.is_none() || group.asides.values().all(|aside| aside.word.is_none()) {
        return;
    }
    let letter =
        |record: &Record| if let Value::Text(word) = course.non_grade(&record.marks)? { Some(word) } else { None };
    let mut letters: Vec<_> = group.records.iter().filter_map(letter).collect();
    letters.sort_unstable();
    letters.dedup();
    for (student, record) in group.students.iter().zip(&mut group.records) {
        let word = group.asides.get(&student.row).and_then(|aside| aside.word.as_ref());
        if word.is_some_and(|word| letters.iter().any(|letter| same_word(letter, word))) {
            record.reported = Some(course.policy().precision.round(&Fraction::ZERO));
        }
    }
}

impl Transcript {
    /// The group under `policy`, or why the two do not fit. Its columns and cells are not guessed again.
    pub fn read(&self, name: &str, source: Location, policy: &PolicyFile) -> Result<Group, Vec<Message>> {
        let mut marker = Marker::new(&self.titles, policy);
        let misfit = |(title, role): (&Title, &Role)| match role {
            Role::Unmatched if !title.is_uncategorised && !policy.has_formula() => {
                Some(Message::new("grades-unmatched-column").with("column", &title.name))
            }
            Role::Ambiguous => Some(Message::new("grades-ambiguous-column").with("column", &title.name)),
            _ => None,
        };
        let mut misfits: Vec<_> = self.titles.iter().zip(&marker.roles).filter_map(misfit).collect();
        let names: Vec<_> = self.titles.iter().map(|title| title.name.as_str()).collect();
        misfits.extend(marker.unmet(&source, &names).iter().map(|problem| problem.cause().clone()));
        for line in &self.lines {
            let mut own = line.clone();
            // What could not be a grade was let in by an earlier version, and is not checked.
            let is_odd = |at: &usize| marker.reported(&own, *at, &mut Aside::default()).is_err();
            marker.reported.filter(is_odd).into_iter().for_each(|at| own.entries[at] = CellContent::Blank);
            let mut object = |at: usize, objection| {
                let misfit = match objection {
                    Objection::Figure(cause) => cause,
                    _ => Message::new("grades-unknown-word").with("word", line.text(at)),
                };
                misfits.extend(
                    Some(misfit)
                        .filter(|it| !line.has_bad_cells && misfits.len() < MAX_MISFITS && !misfits.contains(it)),
                );
            };
            marker.add(name, own, true, &mut object);
        }
        marker.drafts.resize_with(1, || Draft { name: name.to_owned(), ..Draft::default() });
        let groups = if misfits.is_empty() { marker.finish(&source) } else { return Err(misfits) };
        groups.map(|mut groups| groups.swap_remove(0)).map_err(|problem| vec![problem.cause().clone()])
    }
}
