//! The pages of a round, for its students and its office. Each has a template of the same name.

mod allocation;
mod course;
mod demand;
mod form;
mod history;
mod new;
mod office;
mod receipt;
mod registrar;
mod request;
mod requests;
mod settings;
mod step;
mod student;
mod tables;
mod trail;
mod upload;

use ventanilla_store::places::Desk;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    let students = [student::routes, receipt::routes];
    let serving = [office::routes, request::routes, requests::routes, registrar::routes, history::routes];
    let planning = [demand::routes, course::routes, step::routes, allocation::routes];
    let setting_up = [new::routes, settings::routes, upload::routes];
    let pages = students.into_iter().chain(serving).chain(planning).chain(setting_up);
    pages.fold(Routes::of(Desk::Seats), |routes, add| add(routes))
}
