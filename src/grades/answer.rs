//! Writing the answer in the form asked for, a group at a time wherever that form allows.

use std::io::{self, Write};

use ventanilla_files::grades::report::{self, CsvWriter, GroupJson, JsonWriter, Methods, Report, WorkingJson};
use ventanilla_files::grades::{Audited, PolicyFile, text};
use ventanilla_sheets::words::{Message, Words};

use super::GradesArgs;
use crate::console::{Failure, Outcome};
use crate::streams::{Format, Output};

pub(super) struct Answer<'a> {
    form: Destination<'a>,
    /// The only student to answer for, and whether they have turned up.
    explain: Option<(&'a str, bool)>,
    found_wrong_grades: bool,
    methods: Methods,
    policy: &'a PolicyFile,
    words: Words,
}

enum Destination<'a> {
    Text(text::Writer, &'a mut Output),
    Table(&'a mut Output),
    Csv(Box<CsvWriter<&'a mut Output>>),
    Json(JsonWriter<&'a mut Output>),
    Html(Vec<Audited>, &'a mut Output),
    Xlsx(Vec<Audited>, &'a mut Output),
}

impl<'a> Answer<'a> {
    pub(super) fn new(
        args: &'a GradesArgs,
        out: &'a mut Output,
        policy: &'a PolicyFile,
        words: Words,
    ) -> io::Result<Self> {
        let extension = args.output.extension().filter(|_| args.output.format.is_none());
        let explain = args.explain.as_deref().map(|id| (id, false));
        let form = match (extension.as_deref(), args.output.format()) {
            (_, Format::Json) => {
                Destination::Json(JsonWriter::new(out, if explain.is_some() { "students" } else { "groups" })?)
            }
            _ if explain.is_some() => Destination::Table(out),
            (Some("html" | "htm"), _) => Destination::Html(Vec::new(), out),
            (Some("xlsx"), _) => Destination::Xlsx(Vec::new(), out),
            (_, Format::Csv) => Destination::Csv(Box::new(CsvWriter::new(out, policy, words)?)),
            (_, Format::Table) => Destination::Table(out),
            (_, Format::Text) => Destination::Text(text::Writer::default(), out),
        };
        Ok(Self { form, explain, found_wrong_grades: false, methods: Methods::default(), policy, words })
    }

    /// Refuses an output whose name promises what would not be in it.
    pub(super) fn admit(args: &GradesArgs) -> Result<(), Message> {
        let extension = args.output.extension().filter(|_| args.output.format.is_none()).unwrap_or_default();
        let is_report = matches!(extension.as_str(), "html" | "htm" | "xlsx") || args.output.format() == Format::Csv;
        match extension.as_str() {
            "pdf" | "xls" | "ods" | "docx" => Err(Message::new("grades-output-unknown").with("extension", extension)),
            _ if is_report && args.explain.is_some() => Err(Message::new("grades-explain-format")),
            _ => Ok(()),
        }
    }

    pub(super) fn as_text(&mut self) -> Option<(&mut text::Writer, &mut Output)> {
        match &mut self.form {
            Destination::Text(writer, out) => Some((writer, out)),
            _ => None,
        }
    }

    /// Whether it leaves the verdicts' wording out.
    pub(super) fn is_terse(&self) -> bool {
        matches!(self.form, Destination::Text(..) | Destination::Csv(_) | Destination::Json(_))
    }

    /// Whether it is read on the terminal, where the verdicts come before any note.
    pub(super) fn is_table(&self) -> bool {
        matches!(self.form, Destination::Table(_))
    }

    /// The methods of the groups so far that were checked against their own.
    pub(super) fn methods(&self) -> &Methods {
        &self.methods
    }

    pub(super) fn group(&mut self, audited: Audited) -> io::Result<()> {
        if self.explain.is_none_or(|(id, _)| audited.group.students.iter().any(|student| student.answers_to(id))) {
            self.methods.add(&audited.group);
        }
        if let Some((id, _)) = self.explain {
            let mut students = audited.group.students.iter().enumerate().filter(|(_, student)| student.answers_to(id));
            return students.try_for_each(|(student, _)| self.student(id, &audited, student));
        }
        self.found_wrong_grades |= !audited.is_all_right();
        match &mut self.form {
            Destination::Text(writer, out) => writer.group(out, &audited),
            Destination::Table(out) => report::write_group(out, &audited, self.words),
            Destination::Csv(csv) => csv.group(&audited),
            Destination::Json(json) => json.element(&GroupJson::new(&audited)),
            Destination::Html(groups, _) | Destination::Xlsx(groups, _) => {
                groups.push(audited);
                Ok(())
            }
        }
    }

    fn student(&mut self, id: &'a str, audited: &Audited, student: usize) -> io::Result<()> {
        self.explain = Some((id, true));
        self.found_wrong_grades |= audited.audit.finding(student).is_some();
        match &mut self.form {
            Destination::Json(json) => json.element(&WorkingJson::new(audited, student)),
            Destination::Table(out) => report::write_explanation(out, audited, student, self.words),
            _ => Ok(()),
        }
    }

    pub(super) fn finish(
        mut self,
        notes: &[String],
        suspicion: Option<&str>,
        is_given: bool,
    ) -> Result<Outcome, Failure> {
        let (policy, words) = (self.policy, self.words);
        if let Some((id, false)) = self.explain {
            return Err(Message::new("grades-explain-nobody").with("student", id).into());
        }
        match self.form {
            Destination::Text(writer, _) => self.found_wrong_grades |= writer.found_wrong_grades(),
            Destination::Table(out) => {
                report::write_methods(out, &self.methods, words)?;
                if self.methods.uses_policy() {
                    report::write_policy(out, policy, suspicion, words)?;
                }
            }
            Destination::Csv(csv) => csv.finish()?,
            Destination::Json(json) => {
                let own = self.methods.all.first().map(|method| &*method.policy);
                json.finish(
                    Some(policy).filter(|_| self.methods.uses_policy() || is_given).or(own),
                    suspicion.is_some(),
                )?;
            }
            Destination::Html(groups, out) => {
                write!(out, "{}", Report { groups: &Vec::from_iter(&groups), policy, notes, words }.page(&[]))?;
            }
            Destination::Xlsx(groups, out) => {
                out.write_all(&ventanilla_files::export::workbook(&report::sheets(
                    &Vec::from_iter(&groups),
                    policy,
                    words,
                ))?)?;
            }
        }
        Ok(if self.found_wrong_grades { Outcome::Found } else { Outcome::Success })
    }
}
