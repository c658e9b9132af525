//! Going through the inputs. What is wrong with one never hides the results of the others.

use std::collections::BTreeSet;
use std::io;

use ventanilla_files::grades::gradebook::{DuplicateTracker, Gradebook, Layout, ReportedGrades, Setup};
use ventanilla_files::grades::report::{self, wording};
use ventanilla_files::grades::text::{CheckError, Reader, TextCourse};
use ventanilla_files::grades::{Group, MethodSource, Unchecked, bounded};
use ventanilla_rules::Decimal;
use ventanilla_sheets::table::Table;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::answer::Answer;
use super::inputs::Content;
use crate::console::{Console, Failure, Outcome};
use crate::streams::Input;

pub(super) struct Reading<'a> {
    setup: Setup<'a>,

    registry: Option<ReportedGrades>,
    census: DuplicateTracker<'a>,
    answer: Answer<'a>,
    console: &'a Console,
    /// Every problem and warning so far, for a report that is read away from the terminal.
    notes: Vec<String>,
    /// What is to be said on the terminal once the verdicts have been.
    held_back: Vec<String>,
    failed: bool,
    /// What the groups' `Audit::other_weights` have been.
    other_weights: BTreeSet<Option<Vec<Decimal>>>,
    /// How the last sheet's columns were understood.
    understood: Vec<(String, String)>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        setup: Setup<'a>,
        registry: Option<ReportedGrades>,
        answer: Answer<'a>,
        console: &'a Console,
    ) -> Self {
        let (notes, held_back, other_weights, understood) = Default::default();
        let census = DuplicateTracker::new(setup.policy);
        Self { setup, registry, census, answer, console, notes, held_back, failed: false, other_weights, understood }
    }

    pub(super) fn read(&mut self, input: Result<Input, Problem>) -> io::Result<()> {
        let read = match input.and_then(Content::of) {
            Ok(Content::Table(table)) => match bounded(&table.place(), table.cells(), || self.read_table(&table)) {
                Ok(written) => return written,
                Err(problem) => Err(problem.into()),
            },
            Ok(Content::Text(input)) => self.read_text(input),
            Err(problem) => Err(problem.into()),
        };
        match read {
            Ok(()) => {}
            Err(CheckError::Input(problem)) => self.fail(&problem),
            Err(CheckError::Output(error)) => return Err(error),
        }
        Ok(())
    }

    /// Also gives the notes that were held back.
    pub(super) fn finish(mut self) -> Result<(Outcome, Vec<String>), Failure> {
        if let Some(registry) = self.registry.take() {
            match registry.matched_nobody().filter(|_| !self.failed) {
                Some(problem) => self.fail(&problem),
                None => Problem::folded(registry.strays().collect()).iter().for_each(|stray| self.warn(stray)),
            }
        }
        // An excused student may be in what could not be read.
        for unmet in Vec::from_iter(self.census.unmet().filter(|_| !self.failed)) {
            let note = self.console.words.say(&unmet);
            self.caution(&note);
            self.notes.push(note);
        }
        // The other answers say the methods themselves.
        let mut methods = Vec::new();
        if self.answer.is_terse()
            && report::write_methods(&mut methods, self.answer.methods(), self.console.words).is_ok()
        {
            self.console.note(&String::from_utf8_lossy(&methods));
        }
        let groups = self.other_weights.iter().map(Option::as_deref);
        let suspicion = wording::suspicion(groups, &self.setup.policy.policy, self.console.words);
        if let Some(suspicion) = &suspicion {
            self.caution(suspicion);
        }
        let outcome = self.answer.finish(&self.notes, suspicion.as_deref(), self.setup.is_given)?;
        Ok((if self.failed { Outcome::BadInput } else { outcome }, self.held_back))
    }

    fn read_text(&mut self, input: Input) -> Result<(), CheckError> {
        let course = match TextCourse::new(self.setup.policy, self.console.words.lang(), &Location::file(&input.name)) {
            Ok(course) => course,
            Err(problems) => {
                problems.iter().for_each(|problem| self.fail(problem));
                return Ok(());
            }
        };
        let mut reader = Reader::new(&input.name, input.reader, &course);
        let needs_groups = self.registry.is_some()
            || self.census.unmet().next().is_some()
            || self.setup.policy.policy.precision.as_written;
        if let Some((writer, out)) = self.answer.as_text().filter(|_| !needs_groups) {
            return writer.check(out, &mut reader);
        }
        while let Some(mut group) = reader.next_group()? {
            group.method.source = if self.setup.is_given { MethodSource::Given } else { MethodSource::Default };
            let unjoined = self.registry.as_mut().map(|registry| registry.join(&mut group));
            Problem::folded(unjoined.unwrap_or_default()).iter().for_each(|warning| self.warn(warning));
            self.audit(group)?;
        }
        Ok(())
    }

    fn read_table(&mut self, table: &Table) -> io::Result<()> {
        let mut book = Gradebook::read(table, Setup { needs_reported: true, ..self.setup }, self.registry.as_mut());
        // One student's arithmetic can be shown with no reported grades at all.
        if self.registry.is_none() && !self.setup.needs_reported && book.groups.is_empty() {
            book = Gradebook::read(table, self.setup, None);
        }
        book.layouts.iter().for_each(|layout| self.say_understood(layout));
        book.warnings.iter().for_each(|warning| self.warn(warning));
        book.problems.iter().for_each(|problem| self.fail(problem));
        for mut group in book.groups {
            self.census.refuse_duplicates(&mut group).iter().for_each(|problem| self.fail(problem));
            if !group.students.is_empty() {
                self.audit(group)?;
            }
        }
        Ok(())
    }

    fn audit(&mut self, group: Group) -> io::Result<()> {
        self.census.meet(&group);
        let audited = group.audit();
        // The other answers say this beside the verdict.
        if self.answer.is_terse() {
            let words = self.console.words;
            let has_no_warning = |why: &Unchecked| {
                matches!(why, Unchecked::NoResult(_) | Unchecked::Mark(_) | Unchecked::Formula | Unchecked::Rule)
            };
            let untold = wording::unchecked_for(&audited, has_no_warning, words);
            let total = audited
                .odd_total()
                .filter(|_| audited.group.method.own.is_none())
                .map(|sum| words.t("grades-tally-weights").with("sum", sum).to_string());
            for remark in wording::rounding_advice(&audited, words).into_iter().chain(total).chain(untold) {
                self.caution(&format!("{}: {remark}", words.t("grades-group").with("group", &audited.group.name)));
            }
        }
        if audited.checked() == 0
            && !audited.unchecked.is_empty()
            && self.setup.needs_reported
            && self.registry.is_none()
        {
            self.fail(&Problem::new(audited.group.source.clone(), Message::new("grades-nobody-checked")));
        }
        self.other_weights.insert(audited.other_weights().map(<[_]>::to_vec));
        self.answer.group(audited)
    }

    fn say_understood(&mut self, layout: &Layout<'_>) {
        let words = self.console.words;
        let place = layout.sheet.place().describe(words);
        let understood = layout.understood(&self.setup.policy.policy, words);
        if understood == self.understood {
            return self.note(words.t("grades-understood-alike").with("place", place).to_string());
        }
        self.note(words.t("grades-understood").with("place", place).to_string());
        understood.iter().for_each(|(role, titles)| self.note(format!("  {role}: {titles}")));
        self.understood = understood;
    }

    fn fail(&mut self, problem: &Problem) {
        self.console.error(problem);
        self.notes.push(problem.summary(self.console.words));
        self.failed = true;
    }

    fn warn(&mut self, warning: &Problem) {
        let words = self.console.words;
        self.caution(&warning.render(words));
        self.notes.push(warning.summary(words));
    }

    fn caution(&mut self, text: &str) {
        self.note(self.console.words.t("grades-warning").with("text", text).to_string());
    }

    fn note(&mut self, text: String) {
        if self.answer.is_table() { self.held_back.push(text) } else { self.console.note(&text) }
    }
}
