//! The pages of a round, for its students and its office. Each has a template of the same name.

mod allocation;
mod copy;
mod council;
mod course;
mod demand;
mod documents;
mod eligibility;
mod group;
mod history;
mod links;
mod new;
mod new_group;
mod overview;
mod questions;
mod registrar;
mod request;
mod requests;
mod serve;
mod settings;
mod shortage;
mod step;
mod students;
mod tables;
mod teachers;
mod upload;

use ventanilla_app::model::Desk;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .merge(students::student::routes())
        .merge(students::receipt::routes())
        .merge(overview::routes())
        .merge(serve::routes())
        .merge(eligibility::routes())
        .merge(questions::routes())
        .merge(teachers::routes())
        .merge(group::routes())
        .merge(request::routes())
        .merge(requests::routes())
        .merge(registrar::routes())
        .merge(history::routes())
        .merge(demand::routes())
        .merge(course::routes())
        .merge(step::routes())
        .merge(allocation::routes())
        .merge(shortage::routes())
        .merge(new_group::routes())
        .merge(council::routes())
        .merge(links::routes())
        .merge(copy::routes())
        .merge(documents::routes())
        .merge(students::supply::routes())
        .merge(new::routes())
        .merge(settings::routes())
        .merge(upload::routes())
}
