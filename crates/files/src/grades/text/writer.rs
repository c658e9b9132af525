//! The text format's answer: each group's heading, then `id reported correct` for each wrong grade.

use std::io::{self, Write};

use ventanilla_rules::Decimal;
use ventanilla_sheets::Problem;
use ventanilla_sheets::text::printable;

use super::Reader;
use super::reader::Heading;
use crate::grades::Audited;

pub enum CheckError {
    Input(Problem),
    Output(io::Error),
}

impl From<Problem> for CheckError {
    fn from(problem: Problem) -> Self {
        Self::Input(problem)
    }
}

impl From<io::Error> for CheckError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

#[derive(Default)]
pub struct Writer {
    groups: u64,
    wrong: u64,
}

impl Writer {
    pub fn found_wrong_grades(&self) -> bool {
        self.wrong > 0
    }

    pub fn group(&mut self, out: &mut impl Write, audited: &Audited) -> io::Result<()> {
        self.heading(out, &audited.group.name)?;
        audited.findings().try_for_each(|(student, it)| self.finding(out, &student.id, it.reported, it.correct))
    }

    /// Answers each student as they are read. This answer names no causes, so no group is ever held in memory.
    pub fn check(&mut self, out: &mut impl Write, reader: &mut Reader<'_>) -> Result<(), CheckError> {
        while let Some(heading) = reader.next_heading()? {
            self.heading(out, &heading.number)?;
            for read in 0..heading.students {
                match self.check_usual(out, reader) {
                    Some(written) => written?,
                    None => self.check_any(out, reader, &heading, read)?,
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn check_usual(&mut self, out: &mut impl Write, reader: &mut Reader<'_>) -> Option<io::Result<()>> {
        let quick = reader.course.quick.as_ref()?;
        reader.take_usual(|line| {
            let correct = quick.grade(&line.marks)?;
            if correct == line.reported {
                return Some(Ok(()));
            }
            self.wrong += 1;
            Some(write_usual(out, line.id, [line.reported, correct]))
        })
    }

    fn check_any(
        &mut self,
        out: &mut impl Write,
        reader: &mut Reader<'_>,
        heading: &Heading,
        read: u64,
    ) -> Result<(), CheckError> {
        let (student, record) = reader.next_student(heading, read)?;
        let course = &reader.course.course;
        let correct = course.grade(&record.marks);
        match record.reported.filter(|reported| !course.policy().precision.agree(*reported, correct)) {
            Some(reported) => Ok(self.finding(out, &student.id, reported, correct)?),
            None => Ok(()),
        }
    }

    fn heading(&mut self, out: &mut impl Write, name: &str) -> io::Result<()> {
        self.groups += 1;
        writeln!(out, "{}Grupo {}:", if self.groups > 1 { "\n" } else { "" }, printable(name))
    }

    fn finding(&mut self, out: &mut impl Write, id: &str, reported: Decimal, correct: Decimal) -> io::Result<()> {
        self.wrong += 1;
        writeln!(out, "{} {reported} {correct}", printable(id))
    }
}

fn write_usual(out: &mut impl Write, id: &[u8], hundredths: [u32; 2]) -> io::Result<()> {
    out.write_all(id)?;
    for figure in hundredths {
        out.write_all(b" ")?;
        out.write_all(itoa::Buffer::new().format(figure / 100).as_bytes())?;
        out.write_all(&[b'.', b'0' + (figure / 10 % 10) as u8, b'0' + (figure % 10) as u8])?;
    }
    out.write_all(b"\n")
}
