//! Filing an appeal, replying to it and deciding it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::MarkChange;
use ventanilla_files::grades::{Student, same_group};
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Position, Precision, WouldLower};
use ventanilla_store::accounts::{self, Role};
use ventanilla_store::grades::appeals::{self, Appeal, State, Step, StepKind};
use ventanilla_store::grades::corrections;
use ventanilla_store::{Origin, Tx, members, outbox};

use super::corrections::{Change, issue_form};
use super::course::{Course, changed_meanwhile};
use super::evidence::{AppealEvidence, Evidence, changed_marks};
use super::{letters, roster};
use crate::http::check::{self, Check};
use crate::http::{Trouble, Visit};

pub(super) const MAX_TEXT: usize = 4000;
const MAX_STEPS: usize = 50;

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(super) struct NewAppeal {
    /// What the student says.
    pub(super) text: String,
    /// Only for an appeal that the coordinator enters from paper, as are `name` and `group`.
    pub(super) document: String,
    pub(super) name: String,
    pub(super) group: String,
}

/// What was decided. Its JSON is stored for good.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(super) struct AppealRuling {
    /// As it stood at the decision, if the gradebook was in.
    pub(super) evidence: Option<AppealEvidence>,
    #[schema(value_type = Option<String>)]
    pub(super) previous: Option<Decimal>,
    /// The new grade, if it changed.
    #[schema(value_type = Option<String>)]
    pub(super) grade: Option<Decimal>,
    /// The number of the change-of-grade form, if it changed.
    pub(super) form: Option<i64>,
}

/// An appeal with all that bears on it.
pub(super) struct Case {
    pub(super) appeal: Appeal,
    pub(super) steps: Vec<Step>,
    pub(super) ruling: Option<AppealRuling>,
    /// What it arrived with.
    pub(super) filed: Option<Evidence>,
    /// What the group's current audit says, if that is a later one.
    pub(super) later: Option<Evidence>,
    pub(super) changed_marks: Vec<(i64, MarkChange)>,
}

fn is_staffs(visit: &Visit, appeal: &Appeal) -> bool {
    visit.coordinates() || appeal.group_name.as_deref().is_some_and(|group| visit.oversees(group))
}

/// The appeals that the visitor may see, oldest first.
pub(super) async fn visible(visit: &Visit) -> Result<Vec<Appeal>, Trouble> {
    let mut appeals = appeals::all(&visit.app.store, visit.place().id).await?;
    appeals.retain(|appeal| is_staffs(visit, appeal) || visit.is_student(&appeal.document));
    Ok(appeals)
}

impl Case {
    /// A student sees no evidence until the grades are published, except in a ruling.
    pub(super) async fn open(visit: &Visit, course: &Course, number: i64) -> Result<Self, Trouble> {
        let appeal = appeals::get(&visit.app.store, course.place.id, number).await?;
        if !is_staffs(visit, &appeal) && !visit.is_student(&appeal.document) {
            return Err(Trouble::forbidden());
        }
        let steps = appeals::steps(&visit.app.store, course.place.id, number).await?;
        let mut case =
            Self { ruling: appeal.ruling()?, appeal, steps, filed: None, later: None, changed_marks: Vec::new() };
        let (appeal, is_published) = (&case.appeal, course.settings.publication.is_some());
        let group = appeal.group_name.as_deref().filter(|_| is_published || is_staffs(visit, appeal));
        let Some((group, filed)) = group.zip(appeal.audit.and_then(|number| course.audit(number))) else {
            return Ok(case);
        };

        case.filed = Evidence::in_audit(visit, course, filed, &appeal.document).await?;
        if let Some(current) = course.current_audit(group).filter(|current| current.number != filed.number) {
            case.later = Evidence::in_audit(visit, course, current, &appeal.document).await?;
        }
        case.changed_marks = changed_marks(visit, course, group, &appeal.document).await?;
        Ok(case)
    }

    /// What a decision rests on.
    pub(super) fn evidence(&self) -> Option<&Evidence> {
        self.later.as_ref().or(self.filed.as_ref())
    }

    pub(super) fn is_for_staff(&self, visit: &Visit) -> bool {
        is_staffs(visit, &self.appeal)
    }
}

/// The student's own appeal, which is taken between publication and the deadline.
pub(super) async fn file(visit: &Visit, origin: Origin, new: NewAppeal) -> Result<i64, Trouble> {
    let document = visit.student().ok_or_else(Trouble::forbidden)?;
    let text = check::required(&new.text, MAX_TEXT).map_err(|fault| Trouble::field("text", fault))?;
    let member = members::find(&visit.app.store, visit.place().id, document).await?.ok_or_else(Trouble::forbidden)?;
    enter(
        visit,
        origin,
        StepKind::Filed,
        NewAppeal { text, document: member.document, name: member.name, group: String::new() },
    )
    .await
}

/// An appeal received on paper, which the coordinator may enter at any time.
pub(super) async fn file_on_paper(visit: &Visit, origin: Origin, new: NewAppeal) -> Result<i64, Trouble> {
    let mut check = Check::default();
    let document = check.field("document", check::name(&new.document));
    let name = check.field("name", check::text(&new.name, 120));
    let text = check.field("text", check::required(&new.text, MAX_TEXT));
    let ((typed, name), text) = check.finish(document.zip(name).zip(text))?;

    let roster = members::all(&visit.app.store, visit.place().id).await?;
    let (document, name) =
        match roster.into_iter().find(|member| member.document.to_lowercase() == typed.to_lowercase()) {
            Some(member) => (member.document, if member.name.is_empty() { name } else { member.name }),
            None => (typed, name),
        };
    enter(visit, origin, StepKind::FiledOnPaper, NewAppeal { text, document, name, group: new.group }).await
}

pub(super) async fn enter(visit: &Visit, origin: Origin, kind: StepKind, new: NewAppeal) -> Result<i64, Trouble> {
    let seen = Course::read(visit).await?;
    let audit = Evidence::current_audit(visit, &seen, &new.document).await?;
    let group = match audit.and_then(|audit| seen.gradebook(audit.gradebook)) {
        Some(gradebook) => Some(gradebook.group_name.clone()),
        None if new.group.trim().is_empty() => None,
        None => Some(
            seen.group(&new.group).ok_or_else(|| Trouble::field("group", Message::new("field-invalid")))?.name.clone(),
        ),
    };
    let professors = professors(visit, group.as_deref()).await?;

    let enter = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        if kind == StepKind::Filed && !course.settings.publication.is_some_and(|it| it.takes_appeals(tx.now())) {
            return Err(Trouble::conflict(Message::new("grades-appeals-closed")));
        }
        if appeals::all(&mut *tx, place).await?.iter().any(|it| it.document == new.document && it.state == State::Open)
        {
            return Err(Trouble::conflict(Message::new("grades-appeal-already-open")));
        }
        if audit.is_none() {
            // Their gradebook may have come in this very moment, and would then have missed the appeal.
            course.must_be_as(&seen)?;
            let student = Student { id: new.document.clone(), name: new.name.clone(), other_ids: Vec::new(), row: 0 };
            roster::enrol(tx, place, &[student]).await?;
        }
        course.settings.appeals += 1;
        let mut appeal = Appeal::new(course.settings.appeals, new.document, new.name, tx.now());
        (appeal.group_name, appeal.audit) = (group, audit.map(|audit| audit.number));
        appeals::add(tx, place, &appeal).await?;
        appeals::add_step(tx, place, &appeal, kind, &new.text, origin.actor).await?;
        outbox::queue(tx, letters::filed(visit, &professors, appeal.number)).await?;
        Ok(appeal.number)
    };
    Course::change(visit, origin, enter).await
}

async fn professors(visit: &Visit, group: Option<&str>) -> Result<Vec<String>, Trouble> {
    let teaches = |grant: &accounts::Grant| {
        grant.role == Role::Professor
            && grant.place == Some(visit.place().id)
            && group.is_some_and(|it| same_group(it, &grant.part))
    };
    let accounts = accounts::all(&visit.app.store).await?.into_iter();
    Ok(accounts.filter(|(_, grants)| grants.iter().any(teaches)).filter_map(|(account, _)| account.email).collect())
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(super) struct AppealReply {
    pub(super) text: String,
}

pub(super) async fn reply(visit: &Visit, origin: Origin, number: i64, reply: AppealReply) -> Result<(), Trouble> {
    let add = async |tx: &mut Tx, course: &mut Course| {
        let appeal = appeals::get(&mut *tx, course.place.id, number).await?;
        if !is_staffs(visit, &appeal) {
            return Err(Trouble::forbidden());
        }
        must_be_open(&appeal)?;
        let text = check::required(&reply.text, MAX_TEXT).map_err(|fault| Trouble::field("text", fault))?;
        if appeals::steps(&mut *tx, course.place.id, number).await?.len() >= MAX_STEPS {
            return Err(Trouble::conflict(Message::new("grades-too-many-replies").with("limit", MAX_STEPS)));
        }
        Ok(appeals::add_step(tx, course.place.id, &appeal, StepKind::Replied, &text, origin.actor).await?)
    };
    Course::change(visit, origin, add).await
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum AppealOutcome {
    Upheld,
    Rejected,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct AppealDecision {
    outcome: AppealOutcome,
    reason: String,
    /// The grade that upholding gives, if not the correct one. It cannot be lower than the student's.
    grade: Option<String>,
    /// The audit that was looked at. If the evidence is now another's, nothing is decided.
    audit: Option<i64>,
}

pub(super) async fn decide(
    visit: &Visit,
    origin: Origin,
    number: i64,
    decision: AppealDecision,
) -> Result<(), Trouble> {
    let seen = Course::read(visit).await?;
    let case = Case::open(visit, &seen, number).await?;
    let upheld = decision.outcome == AppealOutcome::Upheld;
    let mut check = Check::default();
    let reason = check.field("reason", check::required(&decision.reason, MAX_TEXT));
    let typed = decision.grade.as_deref().map(str::trim).filter(|typed| upheld && !typed.is_empty());
    let granted = check.field("grade", typed.map(|typed| granted(typed, case.evidence())).transpose());
    let (reason, granted) = check.finish(reason.zip(granted))?;

    let decide = async |tx: &mut Tx, course: &mut Course| {
        let place = course.place.id;
        must_be_open(&appeals::get(&mut *tx, place, number).await?)?;
        course.must_be_as(&seen)?;
        if decision.audit.is_some_and(|audit| Some(audit) != case.evidence().map(|it| it.audit.number)) {
            return Err(changed_meanwhile());
        }
        let corrections = corrections::all(&mut *tx, place).await?;
        let position = case.evidence().map(|evidence| evidence.position(&corrections));
        let grade = position.filter(|_| upheld).map_or(Ok(None), |position| position.upheld(granted));
        let grade = grade.map_err(|WouldLower| Trouble::field("grade", Message::new("grades-would-lower")))?;

        let (evidence, previous) = (case.evidence().map(Evidence::brief), position.and_then(Position::in_force));
        let mut ruling = AppealRuling { evidence, previous, grade, form: None };
        if let Some(((evidence, position), grade)) = case.evidence().zip(position).zip(grade) {
            let change = Change::new(&evidence.audited, evidence.student, position, reason.clone());
            ruling.form = Some(issue_form(tx, course, origin, vec![Change { grade, ..change }]).await?.0);
        }
        let (state, kind) =
            if upheld { (State::Upheld, StepKind::Upheld) } else { (State::Rejected, StepKind::Rejected) };
        appeals::close(tx, place, number, state, &ruling).await?;
        appeals::add_step(tx, place, &case.appeal, kind, &reason, origin.actor).await?;
        let student = members::many(&mut *tx, place, vec![case.appeal.document.clone()]).await?;
        Ok(outbox::queue(tx, letters::decided(visit, &student, number, state)).await?)
    };
    Course::change(visit, origin, decide).await
}

/// A typed grade, which must be one that the policy could give.
fn granted(typed: &str, evidence: Option<&Evidence>) -> Result<Decimal, Message> {
    let evidence = evidence.ok_or(Message::new("grades-no-gradebook-yet"))?;
    let precision @ Precision { out_of, step, .. } = evidence.audited.group.course.policy().precision;
    let top = out_of.max(evidence.audited.audit.grades[evidence.student]);
    let grade = typed.parse::<Decimal>().ok().filter(|grade| (0.into()..=top).contains(grade));
    let rounded = grade.map(|grade| precision.round(&grade.into())).filter(|rounded| Some(*rounded) == grade);
    rounded.ok_or(Message::new("grades-field-grade").with("top", top).with("step", step))
}

fn must_be_open(appeal: &Appeal) -> Result<(), Trouble> {
    if appeal.state == State::Open { Ok(()) } else { Err(Trouble::conflict(Message::new("grades-appeal-decided"))) }
}
