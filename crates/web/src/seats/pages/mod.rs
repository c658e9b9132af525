//! The pages of a round, for its students and its office. Each has a template of the same name.

mod allocation;
mod course;
mod demand;
mod form;
mod history;
mod office;
mod receipt;
mod registrar;
mod request;
mod requests;
mod settings;
mod step;
mod student;
mod tables;
mod upload;

use ventanilla_store::places::Desk;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    let students = [student::routes, receipt::routes];
    let serving = [office::routes, request::routes, requests::routes, registrar::routes, history::routes];
    let planning = [demand::routes, course::routes, step::routes, allocation::routes, upload::routes, settings::routes];
    students.into_iter().chain(serving).chain(planning).fold(Routes::of(Desk::Seats), |routes, add| add(routes))
}
