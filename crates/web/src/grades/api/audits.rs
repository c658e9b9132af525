//! Gradebooks and their audits.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_files::Problem;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::report::{GroupJson, PolicyJson, WorkingJson};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::suspect_weights;
use ventanilla_store::grades::{Gradebook, corrections};
use ventanilla_store::places::Desk;

use crate::grades::course::Course;
use crate::grades::evidence::Evidence;
use crate::grades::hand_in::{HandedIn, hand_in};
use crate::grades::reading::Batch;
use crate::grades::reports::{self, Wanted};
use crate::grades::review::Review;
use crate::grades::{COORDINATOR, STAFF, STUDENT, check};
use crate::http::{Download, Form, Query, Routes, Trouble, Visit, rfc3339};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(COORDINATOR, routes!(quick_check))
        .api(STAFF, routes!(upload))
        .api(STAFF, routes!(gradebooks))
        .api(STAFF, routes!(gradebook))
        .api(STAFF, routes!(audits))
        .api(STAFF, routes!(audit))
        .api(STAFF, routes!(marks))
        .api(STAFF, routes!(report))
        .api(STUDENT, routes!(own))
}

fn value(part: impl Serialize) -> Result<Value, Trouble> {
    serde_json::to_value(part).map_err(Trouble::internal)
}

fn summaries(visit: &Visit, problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|problem| problem.summary(visit.words)).collect()
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct GradebookUpload {
    #[schema(value_type = Vec<String>, format = Binary)]
    file: (),
    /// A table of the officially recorded grades.
    #[schema(format = Binary)]
    reported: Option<String>,
    /// A policy in TOML. Only for a quick check.
    #[schema(format = Binary)]
    policy: Option<String>,
    /// The group of an upload that holds just one. Only for a course.
    group: Option<String>,
    /// Each such as `{"column": "Tarea 1", "to": {"category": "Labs"}}`. `to` may also be `"id"`, `"name"`, `"group"`,
    /// `"reported"` or `"ignore"`.
    assign: Option<Vec<String>>,
}

/// What `ventanilla grades --format json` prints, and what it says on standard error.
#[derive(Serialize, ToSchema)]
struct QuickCheck {
    groups: Value,
    suspect_policy: bool,
    policy: Value,
    problems: Vec<String>,
    warnings: Vec<String>,
}

/// Check gradebooks, and store nothing
///
/// The answer is 422 only if no group could be read.
#[utoipa::path(
    post, path = "/api/v1/audits",
    request_body(content = GradebookUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = QuickCheck)),
)]
async fn quick_check(visit: Visit, form: Form) -> Result<Json<QuickCheck>, Trouble> {
    let policy = check::uploaded_policy(&form)?.unwrap_or_else(|| PolicyFile::usual(visit.words.lang()));
    let checked = check::run(&visit, &Batch::of(&form)?, policy).await?;
    let warnings = checked.warnings(visit.words).collect();
    let check::Checked { groups, policy, reading, .. } = checked;
    if groups.is_empty() && !reading.problems.is_empty() {
        return Err(reading.problems.into());
    }
    Ok(Json(QuickCheck {
        groups: value(Vec::from_iter(groups.iter().map(GroupJson::new)))?,
        suspect_policy: suspect_weights(groups.iter().map(|it| it.audit.other_weights())).is_some(),
        policy: value(PolicyJson::new(&policy))?,
        problems: summaries(&visit, &reading.problems),
        warnings,
    }))
}

#[derive(Serialize, ToSchema)]
struct HandIn {
    gradebooks: Vec<HandedIn>,
    warnings: Vec<String>,
}

/// Hand in gradebooks
///
/// If any has a problem, none is kept.
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/gradebooks",
    request_body(content = GradebookUpload, content_type = "multipart/form-data"),
    responses((status = 201, body = HandIn)),
)]
async fn upload(visit: Visit, form: Form) -> Result<(StatusCode, Json<HandIn>), Trouble> {
    let (reading, gradebooks) = hand_in(&visit, form.origin, &Batch::of(&form)?, form.value("group")).await?;
    if !reading.problems.is_empty() {
        return Err(reading.problems.into());
    }
    Ok((StatusCode::CREATED, Json(HandIn { gradebooks, warnings: summaries(&visit, &reading.warnings) })))
}

#[derive(Serialize, ToSchema)]
struct GradebookVersion {
    id: i64,
    group: String,
    version: i64,
    file: String,
    sha256: String,
    /// Against the version before.
    marks_changed: i64,
    uploaded_at: String,
    /// Its audits, oldest first: one for each policy that it has been under.
    audits: Vec<i64>,
}

impl GradebookVersion {
    fn new(course: &Course, gradebook: &Gradebook) -> Self {
        let Gradebook { number, group_name, version, file, sha256, marks_changed, at, .. } = gradebook.clone();
        let audits = course.audits.iter().filter(|audit| audit.gradebook == number).map(|it| it.number).collect();
        Self { id: number, group: group_name, version, file, sha256, marks_changed, uploaded_at: rfc3339(at), audits }
    }
}

#[derive(Serialize, ToSchema)]
struct GradebookList {
    gradebooks: Vec<GradebookVersion>,
}

/// Every version of every gradebook
#[utoipa::path(get, path = "/api/v1/courses/{slug}/gradebooks", responses((status = 200, body = GradebookList)))]
async fn gradebooks(visit: Visit) -> Result<Json<GradebookList>, Trouble> {
    let course = Course::read(&visit).await?;
    let overseen = course.gradebooks.iter().filter(|gradebook| visit.oversees(&gradebook.group_name));
    Ok(Json(GradebookList { gradebooks: overseen.map(|it| GradebookVersion::new(&course, it)).collect() }))
}

#[derive(Serialize, ToSchema)]
struct GradebookChanges {
    #[serde(flatten)]
    gradebook: GradebookVersion,
    /// `marks`, `items`, `students_added` and `students_removed`. Null for a first version.
    changes: Value,
    /// Students' ids under `fixed`, `fixed_with_other_marks`, `unchecked`, `remaining` and `new`. Null for a first
    /// version, or if the policy does not fit both.
    findings: Value,
}

/// One version, and how it differs from the one before
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/gradebooks/{id}",
    responses((status = 200, body = GradebookChanges)),
)]
async fn gradebook(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Result<Json<GradebookChanges>, Trouble> {
    let course = Course::read(&visit).await?;
    let audit = course.last_audit_of(id).ok_or_else(Trouble::not_found)?;
    let review = Review::overseen(&visit, &course, audit.number).await?;
    let (changes, findings) = review.comparison(&visit, &course).await?.map(|it| (it.changes, it.progress)).unzip();
    let gradebook = GradebookVersion::new(&course, &review.gradebook);
    Ok(Json(GradebookChanges { gradebook, changes: value(changes)?, findings: value(findings)? }))
}

#[derive(Serialize, ToSchema)]
struct GroupAudit {
    id: i64,
    gradebook: i64,
    gradebook_version: i64,
    policy_version: i64,
    at: String,
    /// A group as `ventanilla grades --format json` prints it. Null if the policy does not fit the gradebook.
    result: Value,
    /// Why it does not fit.
    problems: Vec<String>,
}

impl GroupAudit {
    fn new(visit: &Visit, review: &Review) -> Result<Self, Trouble> {
        Ok(Self {
            id: review.audit.number,
            gradebook: review.gradebook.number,
            gradebook_version: review.gradebook.version,
            policy_version: review.audit.policy,
            at: rfc3339(review.audit.at),
            result: value(review.audited.as_ref().map(GroupJson::new))?,
            problems: review.misfits.iter().map(|misfit| visit.say(misfit)).collect(),
        })
    }
}

#[derive(Serialize, ToSchema)]
struct AuditList {
    audits: Vec<GroupAudit>,
}

/// Each group's current audit
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits", responses((status = 200, body = AuditList)))]
async fn audits(visit: Visit) -> Result<Json<AuditList>, Trouble> {
    let reviews = Review::current(&visit, &Course::read(&visit).await?).await?;
    Ok(Json(AuditList { audits: reviews.iter().map(|it| GroupAudit::new(&visit, it)).collect::<Result<_, _>>()? }))
}

/// Any audit, worked out again from its gradebook version and its policy
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits/{id}", responses((status = 200, body = GroupAudit)))]
async fn audit(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Result<Json<GroupAudit>, Trouble> {
    let review = Review::overseen(&visit, &Course::read(&visit).await?, id).await?;
    Ok(Json(GroupAudit::new(&visit, &review)?))
}

/// The marks that an audit used, as XLSX
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/audits/{id}/marks",
    responses((status = 200, description = "The file")),
)]
async fn marks(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Result<Download, Trouble> {
    reports::marks(&visit, id).await
}

/// The report or the corrections, for the current audits or for one
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/audits/report",
    params(("format" = String, Query, description = "`html`, `xlsx` or `csv`"), ("audit" = Option<i64>, Query)),
    responses((status = 200, description = "The file")),
)]
async fn report(visit: Visit, Query(wanted): Query<Wanted>) -> Result<Download, Trouble> {
    reports::of_course(&visit, wanted).await
}

#[derive(Serialize, ToSchema)]
struct OwnGrade {
    /// The grade in force: the last one decided, or else the one reported.
    #[schema(value_type = Option<String>)]
    grade: Option<Decimal>,
    /// A student as `ventanilla grades --explain ID --format json` prints one.
    working: Value,
}

/// The signed-in student's own marks and arithmetic
///
/// 404 until the grades are published and the student's gradebook is in.
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits/mine", responses((status = 200, body = OwnGrade)))]
async fn own(visit: Visit) -> Result<Json<OwnGrade>, Trouble> {
    let evidence = Evidence::own(&visit, &Course::read(&visit).await?).await?.ok_or_else(Trouble::not_found)?;
    let grade = evidence.position(&corrections::all(&visit.app.store, visit.place().id).await?).in_force();
    Ok(Json(OwnGrade { grade, working: value(WorkingJson::new(&evidence.audited, evidence.student))? }))
}
