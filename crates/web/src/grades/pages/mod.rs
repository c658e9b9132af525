//! The pages of the grades desk.

mod appeals;
mod audits;
mod corrections;
mod finding;
mod new_course;
mod overview;
mod policy;
mod policy_example;
mod policy_form;
mod quick_check;
mod settings;
mod start;
mod student;
mod upload;

use std::borrow::Borrow;

use ventanilla_app::grades::appeals::history::GradeEvent;
use ventanilla_app::model::Desk;
use ventanilla_files::grades::report::STYLES;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;

use crate::http::{RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .asset("grades-audit.css", "text/css; charset=utf-8", STYLES)
        .script("grades-files.js", include_str!("../../../assets/grades-files.js"))
        .script("grades-policy.js", include_str!("../../../assets/grades-policy.js"))
        .merge(quick_check::routes())
        .merge(new_course::routes())
        .merge(overview::routes())
        .merge(settings::routes())
        .merge(policy::routes())
        .merge(upload::routes())
        .merge(audits::routes())
        .merge(student::routes())
        .merge(appeals::routes())
        .merge(corrections::routes())
        .merge(finding::routes())
}

impl RequestContext {
    /// A moment as people here read it.
    fn when(&self, moment: &Moment) -> String {
        self.say(self.institution.time_zone.date_time(moment))
    }

    /// A mark as it was typed, or the word for a blank.
    fn mark(&self, typed: &str) -> String {
        if typed.is_empty() { self.t("grades-mark-blank").to_string() } else { self.words.with_decimal_mark(typed) }
    }

    /// A grade that was given out of `then`. It says so if grades are `now` out of something else.
    fn grade_out_of(&self, grade: impl Borrow<Option<Decimal>>, then: Decimal, now: Decimal) -> String {
        match grade.borrow() {
            Some(grade) if then != now => {
                self.t("grades-out-of-then").with("grade", grade).with("top", then).to_string()
            }
            grade => self.grade(grade),
        }
    }

    /// One line of the history of a grade that is `now` out of that much.
    fn grade_event(&self, event: &GradeEvent, now: &Decimal) -> String {
        let grade = self.grade_out_of(event.grade, event.out_of, *now);
        self.t_of("grades-event", event.source.code()).with("number", event.number).with("grade", grade).to_string()
    }

    /// A grade that may be missing.
    fn grade(&self, grade: impl Borrow<Option<Decimal>>) -> String {
        grade.borrow().map_or("—".to_owned(), |grade| self.words.decimal(grade))
    }
}
