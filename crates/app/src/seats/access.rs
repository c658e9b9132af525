//! Which courses an officer may work on: all of a round's, or those of their departments.

use std::collections::BTreeSet;

use ventanilla_rules::seats::round::{Course, CourseId, Request, RequestId, Round, Status};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_store::people::accounts::{Role, Scope};

use crate::{AppError, AppResult, Context};

/// The courses that the caller's role covers.
pub struct Reach(Option<Vec<String>>);

impl Reach {
    pub fn of(ctx: &Context) -> Self {
        let department = |scope: &Scope| if let Scope::Department(name) = scope { Some(fold(name)) } else { None };
        Self((!ctx.has_role(&[Role::Officer])).then(|| ctx.scopes().filter_map(department).collect()))
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_none()
    }

    pub fn covers(&self, course: &Course) -> bool {
        self.0.as_ref().is_none_or(|departments| departments.contains(&fold(&course.description.department)))
    }

    /// The requests of this request's student that are covered, itself included.
    pub fn requests_beside<'a>(
        &'a self,
        round: &'a Round,
        request: &Request,
    ) -> impl Iterator<Item = &'a Request> + use<'a> {
        round.requests_of(request.student).filter(|other| self.covers(&round.courses()[other.course]))
    }

    pub fn courses<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = &'a Course> {
        round.courses().iter().filter(|course| !course.is_dropped() && self.covers(course))
    }

    /// Whether each course is covered, by its id.
    pub fn by_course(&self, round: &Round) -> Vec<bool> {
        round.courses().iter().map(|course| self.covers(course)).collect()
    }
}

/// The departments that a round's courses name.
pub struct Departments(BTreeSet<String>);

impl Departments {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let named = |round: &Round| {
            round.courses().iter().map(|it| it.description.department.clone()).filter(|it| !it.is_empty()).collect()
        };
        super::read(ctx, |round, _| Ok(Self(named(round)))).await
    }

    /// An officer whose department no course has would see nothing.
    pub(crate) fn check(&self, typed: &str) -> Result<(), Message> {
        let known = Vec::from_iter(self.0.iter().take(LISTED_DEPARTMENTS).map(String::as_str)).join(", ");
        match self.0.is_empty() || self.has(typed) {
            true => Ok(()),
            false => Err(Message::new("team-department-unknown").with("department", typed).with("known", known)),
        }
    }

    pub fn has(&self, typed: &str) -> bool {
        self.0.iter().any(|department| fold(department) == fold(typed))
    }
}

const LISTED_DEPARTMENTS: usize = 20;

/// The course with this id, if the caller may work on it.
pub fn course<'a>(ctx: &Context, round: &'a Round, id: CourseId) -> AppResult<&'a Course> {
    let course = round.courses().get(id).ok_or_else(AppError::not_found)?;
    if Reach::of(ctx).covers(course) { Ok(course) } else { Err(AppError::forbidden()) }
}

/// The request with this id, if the caller may work on it.
pub fn request<'a>(ctx: &Context, round: &'a Round, id: RequestId) -> AppResult<&'a Request> {
    let request =
        round.request(id).filter(|request| request.status != Status::Unfiled).ok_or_else(AppError::not_found)?;
    course(ctx, round, request.course).map(|_| request)
}
