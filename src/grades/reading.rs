//! Going through the inputs. What is wrong with one never hides the results of the others.

use std::collections::BTreeSet;
use std::io;

use ventanilla_files::grades::gradebook::{Census, Gradebook, Layout, Registry, Role, Setup};
use ventanilla_files::grades::report::{self, wording};
use ventanilla_files::grades::text::{CheckError, Reader, TextCourse};
use ventanilla_files::grades::{Group, MethodSource};
use ventanilla_files::table::Table;
use ventanilla_files::{Place, Problem};
use ventanilla_rules::Decimal;

use super::answer::Answer;
use super::inputs::Content;
use crate::console::{Console, Failure, Outcome};
use crate::streams::Input;

pub(super) struct Reading<'a> {
    setup: Setup<'a>,
    /// Whether a policy was given. With none, each sheet is checked against its own method.
    has_policy: bool,
    registry: Option<Registry>,
    census: Census<'a>,
    answer: Answer<'a>,
    console: &'a Console,
    /// Every problem and warning so far, for a report that is read away from the terminal.
    notes: Vec<String>,
    failed: bool,
    /// What the groups' `Audit::other_weights` have been.
    other_weights: BTreeSet<Option<Vec<Decimal>>>,
    /// How the last sheet's columns were understood.
    understood: Vec<(String, String)>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        setup: Setup<'a>,
        has_policy: bool,
        registry: Option<Registry>,
        answer: Answer<'a>,
        console: &'a Console,
    ) -> Self {
        let (notes, other_weights, understood) = Default::default();
        let census = Census::new(setup.policy);
        Self { setup, has_policy, registry, census, answer, console, notes, failed: false, other_weights, understood }
    }

    pub(super) fn read(&mut self, input: Result<Input, Problem>) -> io::Result<()> {
        let read = match input.and_then(Content::of) {
            Ok(Content::Table(table)) => return self.read_table(&table),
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

    pub(super) fn finish(mut self) -> Result<Outcome, Failure> {
        if let Some(registry) = self.registry.take() {
            match registry.matched_nobody().filter(|_| !self.failed) {
                Some(problem) => self.fail(&problem),
                None => registry.strays().for_each(|stray| self.warn(&stray)),
            }
        }
        // An excused student may be in what could not be read.
        for unmet in self.census.unmet().filter(|_| !self.failed) {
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
        Ok(match self.answer.finish(&self.notes, suspicion.as_deref())? {
            _ if self.failed => Outcome::BadInput,
            outcome => outcome,
        })
    }

    fn read_text(&mut self, input: Input) -> Result<(), CheckError> {
        let course = match TextCourse::new(self.setup.policy, self.console.words.lang(), &Place::file(&input.name)) {
            Ok(course) => course,
            Err(problems) => {
                problems.iter().for_each(|problem| self.fail(problem));
                return Ok(());
            }
        };
        let mut reader = Reader::new(&input.name, input.reader, &course);
        let needs_groups = self.registry.is_some() || self.census.unmet().next().is_some();
        if let Some((writer, out)) = self.answer.as_text().filter(|_| !needs_groups) {
            return writer.check(out, &mut reader);
        }
        while let Some(mut group) = reader.next_group()? {
            group.method.source = if self.has_policy { MethodSource::Given } else { MethodSource::Default };
            self.audit(group)?;
        }
        Ok(())
    }

    fn read_table(&mut self, table: &Table) -> io::Result<()> {
        let read = if self.has_policy { Gradebook::read } else { Gradebook::read_unprepared };
        let mut book = read(table, Setup { needs_reported: self.registry.is_none(), ..self.setup });
        // One student's arithmetic can be shown with no reported grades at all.
        let is_reported = |layout: &Layout<'_>| layout.columns.iter().any(|column| column.role == Role::Reported);
        if self.registry.is_none()
            && !self.setup.needs_reported
            && (book.layouts.is_empty() || !book.layouts.iter().all(is_reported))
        {
            book = read(table, self.setup);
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

    fn audit(&mut self, mut group: Group) -> io::Result<()> {
        let unjoined = self.registry.as_mut().map(|registry| registry.join(&mut group));
        unjoined.iter().flatten().for_each(|warning| self.warn(warning));
        self.census.meet(&group);
        let audited = group.audit();
        // The other answers say this beside the verdict.
        if self.answer.is_terse()
            && let Some(advice) = wording::rounding_advice(&audited, self.console.words)
        {
            self.caution(&format!(
                "{}: {advice}",
                self.console.words.t("grades-group").with("group", &audited.group.name)
            ));
        }
        self.other_weights.insert(audited.other_weights().map(<[_]>::to_vec));
        self.answer.group(audited)
    }

    fn say_understood(&mut self, layout: &Layout<'_>) {
        let words = self.console.words;
        let place = layout.sheet.place().describe(words);
        let understood = layout.understood(&self.setup.policy.policy, words);
        if understood == self.understood {
            return self.console.note(&words.t("grades-understood-alike").with("place", place).to_string());
        }
        self.console.note(&words.t("grades-understood").with("place", place).to_string());
        understood.iter().for_each(|(role, titles)| self.console.note(&format!("  {role}: {titles}")));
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

    fn caution(&self, text: &str) {
        self.console.note(&self.console.words.t("grades-warning").with("text", text).to_string());
    }
}
