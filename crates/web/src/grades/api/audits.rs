//! Gradebooks and their audits.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::evidence::Evidence;
use ventanilla_app::grades::exports;
use ventanilla_app::grades::review::Review;
use ventanilla_app::grades::uploads::check;
use ventanilla_app::grades::uploads::hand_in::{self, HandedIn};
use ventanilla_app::model::{Desk, Gradebook};
use ventanilla_app::uploads::RowCounts;
use ventanilla_app::{AppError, AppResult, rfc3339};
use ventanilla_files::grades::report::{GroupJson, PolicyJson, WorkingJson};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::suspect_weights;
use ventanilla_sheets::Problem;

use crate::grades::{COORDINATOR, STAFF, STUDENT, forms};
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, download};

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

fn value(part: impl Serialize) -> AppResult<Value> {
    serde_json::to_value(part).map_err(AppError::internal)
}

fn summaries(ctx: &RequestContext, problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|problem| problem.summary(ctx.words)).collect()
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct QuickCheckUpload {
    #[schema(value_type = Vec<String>, format = Binary)]
    file: (),
    /// A table of the officially recorded grades.
    #[schema(format = Binary)]
    reported: Option<String>,
    /// A policy in TOML. Without one, each group is checked against its own method.
    #[schema(format = Binary)]
    policy: Option<String>,
    /// As in a course's upload.
    assign: Option<Vec<String>>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct GradebookUpload {
    #[schema(value_type = Vec<String>, format = Binary)]
    file: (),
    /// A table of the officially recorded grades.
    #[schema(format = Binary)]
    reported: Option<String>,
    /// The group of an upload that holds just one.
    group: Option<String>,
    /// The group of each file whose group is in doubt, such as `{"file": "Notas Vargas.csv", "group": "2"}`. For a file with
    /// several groups, add `"called"` with its name for this one.
    group_of: Option<Vec<String>>,
    /// Keep nothing, and answer 200 with what would change and what the audits would say.
    preview: Option<bool>,
    /// Store students who were erased again. Only for a coordinator.
    readmit_erased: Option<bool>,
    /// Each such as `{"column": "Tarea 1", "to": {"category": "Labs"}}`. `to` may also be `"id"`, `"name"`, `"group"`,
    /// `"reported"` or `"ignore"`. `{"column": "NP", "to": {"word": "0"}}` says what a word in the cells counts as: a mark,
    /// `"blank"` or `"excused"`.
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
    request_body(content = QuickCheckUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = QuickCheck)),
)]
async fn quick_check(ctx: RequestContext, form: Form) -> HandlerResult<Json<QuickCheck>> {
    let checked = check::run(&ctx, &forms::batch(&form)?, forms::uploaded_policy(&form)?).await?;
    let warnings = checked.warnings(ctx.words).collect();
    let check::Checked { groups, policy, reading, .. } = checked;
    if groups.is_empty() && !reading.problems.is_empty() {
        return Err(reading.problems.into());
    }
    Ok(Json(QuickCheck {
        groups: value(Vec::from_iter(groups.iter().map(GroupJson::new)))?,
        suspect_policy: suspect_weights(groups.iter().map(|it| it.audit.other_weights())).is_some(),
        policy: value(PolicyJson::new(&policy))?,
        problems: summaries(&ctx, &reading.problems),
        warnings,
    }))
}

#[derive(Serialize, ToSchema)]
#[schema(as = HandIn)]
struct HandInAnswer {
    gradebooks: Vec<HandedIn>,
    /// Only in a preview, as is `groups`, which is like the quick check's.
    #[serde(skip_serializing_if = "Option::is_none")]
    students: Option<RowCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Value>,
    warnings: Vec<String>,
}

/// Hand in gradebooks
///
/// If any has a problem, none is kept.
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/gradebooks",
    request_body(content = GradebookUpload, content_type = "multipart/form-data"),
    responses((status = 201, body = HandInAnswer), (status = 200, body = HandInAnswer)),
)]
async fn upload(ctx: RequestContext, form: Form) -> HandlerResult<(StatusCode, Json<HandInAnswer>)> {
    let hand_in = hand_in::read(&ctx, &forms::batch(&form)?, &forms::choices(&form)?).await?;
    let warnings = summaries(&ctx, &hand_in.reading.warnings);
    let answer = HandInAnswer { gradebooks: Vec::new(), students: None, groups: None, warnings };
    if form.flag("preview") {
        let preview = hand_in.preview(&ctx).await?;
        let groups = Some(value(Vec::from_iter(hand_in.audits(&ctx, &preview).await?.iter().map(GroupJson::new)))?);
        return Ok((StatusCode::OK, Json(HandInAnswer { students: Some(preview.counts), groups, ..answer })));
    }
    Ok((StatusCode::CREATED, Json(HandInAnswer { gradebooks: hand_in.keep(&ctx, form.write_ctx).await?, ..answer })))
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
    /// How many columns and formulas do.
    other_changes: i64,
    uploaded_at: String,
    withdrawn_at: Option<String>,
    /// Its audits, oldest first: one for each policy that it has been under.
    audits: Vec<i64>,
}

impl GradebookVersion {
    fn new(course: &Course, gradebook: &Gradebook) -> Self {
        let Gradebook { number, group_name, version, file, sha256, marks_changed, other_changes, at, .. } =
            gradebook.clone();
        let audits = course.audits.iter().filter(|audit| audit.gradebook == number).map(|it| it.number).collect();
        Self {
            id: number,
            group: group_name,
            version,
            file,
            sha256,
            marks_changed,
            other_changes,
            uploaded_at: rfc3339(at),
            withdrawn_at: course.withdrawal(number).map(|it| rfc3339(it.at)),
            audits,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct GradebookList {
    gradebooks: Vec<GradebookVersion>,
}

/// Every version of every gradebook
#[utoipa::path(get, path = "/api/v1/courses/{slug}/gradebooks", responses((status = 200, body = GradebookList)))]
async fn gradebooks(ctx: RequestContext) -> HandlerResult<Json<GradebookList>> {
    let course = Course::read(&ctx).await?;
    let overseen = course.gradebooks.iter().filter(|gradebook| ctx.oversees(&gradebook.group_name));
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
async fn gradebook(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult<Json<GradebookChanges>> {
    let course = Course::read(&ctx).await?;
    let audit = course.last_audit_of(id).ok_or_else(AppError::not_found)?;
    let review = Review::overseen(&ctx, &course, audit.number).await?;
    let (changes, findings) = review.comparison(&ctx, &course).await?.map(|it| (it.changes, it.progress)).unzip();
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
    fn new(ctx: &RequestContext, review: &Review) -> HandlerResult<Self> {
        Ok(Self {
            id: review.audit.number,
            gradebook: review.gradebook.number,
            gradebook_version: review.gradebook.version,
            policy_version: review.audit.policy,
            at: rfc3339(review.audit.at),
            result: value(review.audited.as_ref().map(GroupJson::new))?,
            problems: review.misfits.iter().map(|misfit| ctx.say(misfit)).collect(),
        })
    }
}

#[derive(Serialize, ToSchema)]
struct AuditList {
    audits: Vec<GroupAudit>,
}

/// Each group's current audit
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits", responses((status = 200, body = AuditList)))]
async fn audits(ctx: RequestContext) -> HandlerResult<Json<AuditList>> {
    let reviews = Review::current(&ctx, &Course::read(&ctx).await?).await?;
    Ok(Json(AuditList { audits: reviews.iter().map(|it| GroupAudit::new(&ctx, it)).collect::<Result<_, _>>()? }))
}

/// Any audit, worked out again from its gradebook version and its policy
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits/{id}", responses((status = 200, body = GroupAudit)))]
async fn audit(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult<Json<GroupAudit>> {
    let review = Review::overseen(&ctx, &Course::read(&ctx).await?, id).await?;
    Ok(Json(GroupAudit::new(&ctx, &review)?))
}

/// The marks that an audit used, as XLSX
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/audits/{id}/marks",
    responses((status = 200, description = "The file")),
)]
async fn marks(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult {
    download(exports::marks(&ctx, id).await)
}

/// The report or the corrections, for the current audits or for one
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/audits/report",
    params(("format" = String, Query, description = "`html`, `xlsx` or `csv`"), ("audit" = Option<i64>, Query)),
    responses((status = 200, description = "The file")),
)]
async fn report(ctx: RequestContext, Query(wanted): Query<exports::ReportQuery>) -> HandlerResult {
    download(exports::report(&ctx, wanted).await)
}

#[derive(Serialize, ToSchema)]
struct OwnGrade {
    /// The grade in force: the last one decided, or else the one reported.
    #[schema(value_type = Option<String>)]
    grade: Option<Decimal>,
    /// A student as `ventanilla grades --explain ID --format json` prints one.
    working: Value,
    /// The marks that appeals raised, which `working` does not have.
    #[schema(value_type = Vec<Object>)]
    raised_marks: Vec<ventanilla_app::model::RaisedMark>,
}

/// The signed-in student's own marks and arithmetic
///
/// 404 until the grades are published and the student's gradebook is in.
#[utoipa::path(get, path = "/api/v1/courses/{slug}/audits/mine", responses((status = 200, body = OwnGrade)))]
async fn own(ctx: RequestContext) -> HandlerResult<Json<OwnGrade>> {
    let (course, student) = (Course::read(&ctx).await?, ctx.student().ok_or_else(AppError::forbidden)?);
    let evidence = Evidence::own(&ctx, &course).await?.ok_or_else(AppError::not_found)?;
    let decisions = Decisions::of_student(&ctx, &course, student).await?;
    let (grade, raised_marks) =
        (evidence.position(&decisions).in_force(), decisions.raised_marks(student.as_str()).cloned().collect());
    Ok(Json(OwnGrade { grade, raised_marks, working: value(WorkingJson::new(&evidence.audited, evidence.student))? }))
}
