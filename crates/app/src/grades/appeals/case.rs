//! An appeal with all that bears on it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::AppealState;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::Gradebook;
use ventanilla_store::grades::appeals::{self, Appeal, AppealStep};
use ventanilla_store::grades::corrections::RaisedMark;
use ventanilla_store::grades::second_gradings::{self, SecondGrading};

use super::history::{self, GradeEvent};
use crate::attachments::Attachment;
use crate::grades::course::Course;
use crate::grades::decisions::Decisions;
use crate::grades::evidence::{AppealEvidence, Evidence, changed_marks};
use crate::{AppError, AppResult, Context};

pub struct Case {
    pub appeal: Appeal,
    pub steps: Vec<AppealStep>,
    pub ruling: Option<AppealRuling>,
    /// About this student.
    pub decisions: Decisions,
    /// What it arrived with.
    pub filed: Option<Evidence>,
    /// What the student's current audit says, in whichever group, if that is another one.
    pub later: Option<Evidence>,
    filed_is_current: bool,
    /// Why an open appeal cannot be decided as things stand.
    pub hindrance: Option<AppealBlocker>,
    pub changed_marks: Vec<(Gradebook, MarkChange)>,
    pub history: Vec<GradeEvent>,
    pub files: Vec<Attachment>,
    /// The last that was asked for. The student sees it once the appeal is decided.
    pub second: Option<SecondGrading>,
}

#[derive(PartialEq)]
pub enum AppealBlocker {
    /// The policy does not fit the gradebook of this group, which the student is in.
    Misfit(String),
    /// The student was in a gradebook, and is now in none.
    Gone,
}

impl AppealBlocker {
    pub fn message(&self) -> Message {
        match self {
            Self::Misfit(group) => Message::new("grades-appeal-misfit").with("group", group),
            Self::Gone => Message::new("grades-appeal-student-gone"),
        }
    }
}

impl Case {
    /// A student sees no evidence until the grades are published, except in a ruling.
    pub async fn open(ctx: &Context, course: &Course, number: i64) -> AppResult<Self> {
        let (store, place) = (&ctx.app.store, course.place.id);
        let appeal = appeals::get(store, place, number).await?;
        must_be_party(ctx, &appeal)?;
        let (document, decisions) =
            (appeal.document.clone(), Decisions::of_student(ctx, course, &appeal.document).await?);
        let mut case = Self {
            steps: appeals::steps(store, place, number).await?,
            ruling: appeal.ruling()?,
            history: history::since(ctx, course, &decisions, &appeal).await?,
            changed_marks: changed_marks(ctx, course, &document).await?,
            appeal,
            decisions,
            filed: None,
            later: None,
            filed_is_current: false,
            hindrance: None,
            files: super::files::matter(place, number).files(store).await?,
            second: second_gradings::of(store, place, number).await?.pop(),
        };
        if case.ruling.is_none() && !case.is_for_staff(ctx) {
            case.second = None;
        }
        if course.settings.publication.is_none() && !case.is_for_staff(ctx) {
            let decided = case.steps.last().filter(|_| case.ruling.is_some()).map(|step| step.at);
            case.history.retain(|event| Some(event.at) <= decided);
            case.changed_marks.retain(|(gradebook, _)| Some(gradebook.at) <= decided);
            return Ok(case);
        }
        let Some(filed) = case.appeal.audit.and_then(|number| course.audit(number)) else { return Ok(case) };

        case.filed = Evidence::in_audit(ctx, course, filed, &document).await?;
        let current = Evidence::current_audit(store, course, &document).await?;
        case.filed_is_current =
            current.is_some_and(|current| (current.number, current.policy) == (filed.number, filed.policy));
        if let Some(current) = current.filter(|_| !case.filed_is_current) {
            case.later = Evidence::in_audit(ctx, course, current, &document).await?;
        }
        if case.appeal.state == AppealState::Open && case.evidence().is_none() {
            let gradebook = current.and_then(|audit| course.gradebook(audit.gradebook));
            case.hindrance =
                Some(gradebook.map_or(AppealBlocker::Gone, |it| AppealBlocker::Misfit(it.group_name.clone())));
        }
        Ok(case)
    }

    /// What a decision rests on, which is never an audit that another has replaced.
    pub fn evidence(&self) -> Option<&Evidence> {
        if self.filed_is_current { self.filed.as_ref() } else { self.later.as_ref() }
    }

    pub fn is_for_staff(&self, ctx: &Context) -> bool {
        is_for_staff(ctx, &self.appeal)
    }
}

/// What was decided. Its JSON is stored for good.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct AppealRuling {
    /// As it stood at the decision, if the gradebook was in.
    pub evidence: Option<AppealEvidence>,
    #[schema(value_type = Option<String>)]
    pub previous: Option<Decimal>,
    /// The new grade, if it changed.
    #[schema(value_type = Option<String>)]
    pub grade: Option<Decimal>,
    /// The number of the change-of-grade form, if the grade or a mark changed.
    pub form: Option<i64>,
    /// The `item` whose mark it raised, with the mark `before` and `after`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub mark: Option<RaisedMark>,
}

pub(super) fn must_be_party(ctx: &Context, appeal: &Appeal) -> AppResult<()> {
    if is_for_staff(ctx, appeal) || ctx.is_student(&appeal.document) { Ok(()) } else { Err(AppError::forbidden()) }
}

pub(crate) fn is_for_staff(ctx: &Context, appeal: &Appeal) -> bool {
    ctx.coordinates() || appeal.group_name.as_deref().is_some_and(|group| ctx.oversees(group))
}
