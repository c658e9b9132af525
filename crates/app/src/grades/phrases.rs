//! Grades, marks and moments in words, for pages and for records.

use std::borrow::Borrow;

use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::grades::Gradebook;
use ventanilla_store::grades::corrections::RaisedMark;
use ventanilla_store::grades::second_gradings::SecondGrading;

use super::appeals::history::GradeEvent;
use crate::Context;

impl Context {
    /// A moment as people here read it.
    pub fn when(&self, moment: &Moment) -> String {
        self.say(self.institution.time_zone.date_time(moment))
    }

    /// A mark as it was typed, or the word for a blank.
    pub fn mark(&self, typed: &str) -> String {
        if typed.is_empty() { self.t("grades-mark-blank").to_string() } else { self.words.with_decimal_mark(typed) }
    }

    /// A grade that may be missing.
    pub fn grade(&self, grade: impl Borrow<Option<Decimal>>) -> String {
        grade.borrow().map_or("—".to_owned(), |grade| self.words.decimal(grade))
    }

    /// A grade that was given out of `then`. It says so if grades are `now` out of something else.
    pub fn grade_out_of(&self, grade: impl Borrow<Option<Decimal>>, then: Decimal, now: Decimal) -> String {
        match grade.borrow() {
            Some(grade) if then != now => {
                self.t("grades-out-of-then").with("grade", grade).with("top", then).to_string()
            }
            grade => self.grade(grade),
        }
    }

    /// One line of the history of a grade that is `now` out of that much.
    pub fn grade_event(&self, event: &GradeEvent, now: &Decimal) -> String {
        let grade = self.grade_out_of(event.grade, event.out_of, *now);
        self.t_of("grades-event", event.source.code()).with("number", event.number).with("grade", grade).to_string()
    }

    pub fn mark_change(&self, gradebook: &Gradebook, change: &MarkChange) -> String {
        let said =
            self.t("grades-mark-was-changed").with("version", gradebook.version).with("group", &gradebook.group_name);
        let said = said.with("item", &change.item).with("before", self.mark(&change.before));
        said.with("after", self.mark(&change.after)).to_string()
    }

    pub fn raised_mark(&self, mark: &RaisedMark) -> String {
        let said = self.t("grades-mark-raised").with("item", &mark.item).with("before", self.grade(mark.before));
        said.with("after", mark.after).to_string()
    }

    /// What the second grader gave, or that they have not answered.
    pub fn second_mark(&self, second: &SecondGrading) -> String {
        let said = self.t(if second.mark.is_some() { "grades-second-gave" } else { "grades-second-awaited" });
        let said = said.with("grader", &second.grader).with("item", &second.item);
        said.with("mark", self.grade(second.mark)).with("top", second.top).to_string()
    }
}
