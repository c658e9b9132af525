//! The pages of the grades desk.

mod appeal;
mod appeals;
mod audits;
mod closing;
mod corrections;
mod final_list;
mod finding;
mod left_out;
mod new_course;
mod next_term;
mod overview;
mod policy;
mod policy_example;
mod policy_form;
mod quick_check;
mod second_grader;
mod settings;
mod start;
mod student;
mod upload;

use ventanilla_app::grades::course::CourseSettings;
use ventanilla_app::model::Desk;
use ventanilla_files::grades::report::STYLES;
use ventanilla_rules::ledger::Moment;

use crate::http::{RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .asset("/assets/grades-audit.css", "text/css; charset=utf-8", STYLES)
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
        .merge(appeal::routes())
        .merge(second_grader::routes())
        .merge(left_out::routes())
        .merge(final_list::routes())
        .merge(closing::routes())
        .merge(next_term::routes())
        .merge(corrections::routes())
        .merge(finding::routes())
}

impl RequestContext {
    /// Nothing once the course is closed.
    fn hand_in_by(&self) -> Option<Moment> {
        Some(self.place.as_ref()?.settings::<CourseSettings>().ok().filter(|it| it.closing().is_none())?.hand_in?.by)
    }

    fn closed_at(&self) -> Option<Moment> {
        Some(self.place.as_ref()?.settings::<CourseSettings>().ok()?.closing()?.at)
    }
}
