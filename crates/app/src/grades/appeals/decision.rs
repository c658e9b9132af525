//! Upholding or rejecting an appeal.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::report::wording;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Mark, Position, Precision, WouldLower};
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::appeals::{self, AppealStep, StepKind};
use ventanilla_store::grades::corrections::RaisedMark;
use ventanilla_store::grades::second_gradings;
use ventanilla_store::people::members;
use ventanilla_store::{Tx, WriteContext, jobs};

use super::case::{AppealBlocker, AppealRuling, Case};
use super::following::follow_students;
use super::resolution::Resolution;
use super::{item_in, typed_mark};
use crate::check::{self, Check};
use crate::grades::corrections::issue_form;
use crate::grades::course::{Course, changed_meanwhile};
use crate::grades::decisions::{Decisions, MAX_TEXT, raised};
use crate::grades::evidence::{AppealEvidence, Evidence};
use crate::grades::notices::GradesNotice;
use crate::grades::pending::ProposedChange;
use crate::people::staff::AccountNames;
use crate::{AppError, AppResult, Context};

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AppealOutcome {
    Upheld,
    Rejected,
}

#[derive(Deserialize, ToSchema)]
pub struct AppealDecision {
    pub outcome: AppealOutcome,
    pub reason: String,
    /// The grade that upholding gives, if not the correct one. It cannot be lower than the student's.
    pub grade: Option<String>,
    /// A higher mark for one exam or task. The grade is worked out again with it, also after later uploads.
    pub mark: Option<String>,
    /// Which exam or task that is. If left out, the appeal's.
    pub item: Option<String>,
    /// The audit that was looked at. If the evidence is now another's, nothing is decided.
    pub audit: Option<i64>,
    /// Rejects the appeal of a student who is no longer in any gradebook.
    #[serde(default)]
    pub without_evidence: bool,
}

/// What upholding would do.
pub struct Effect {
    /// With the new mark counted in.
    pub position: Position,
    pub mark: Option<RaisedMark>,
    /// The new grade, if it changes.
    pub grade: Option<Decimal>,
}

fn typed(text: Option<&str>) -> Option<&str> {
    text.map(str::trim).filter(|text| !text.is_empty())
}

impl Effect {
    /// Each of the three is what was typed, if anything.
    pub fn of(case: &Case, decisions: &Decisions, [item, mark, grade]: [Option<&str>; 3]) -> AppResult<Self> {
        let evidence =
            case.evidence().ok_or_else(|| AppError::conflict(Message::new("grades-no-evidence-to-uphold")))?;
        let (audited, student) = (&evidence.audited, evidence.student);
        let item = typed(item).or(case.appeal.item.as_deref()).unwrap_or_default();
        let mark = typed(mark).map(|mark| raise(evidence, decisions, item, mark)).transpose()?;
        let mut position = evidence.position(decisions);
        if mark.is_some() && !audited.has_bad_cell(student) {
            let raises = decisions.raised_marks(&audited.group.students[student].id).chain(&mark);
            position.correct = audited.group.course.grade(&raised(audited, student, raises));
        }
        let wrong = |fault| AppError::field("grade", fault);
        let granted = typed(grade).map(|grade| granted(grade, evidence, position)).transpose().map_err(wrong)?;
        if granted.is_none() && audited.has_bad_cell(student) {
            return Err(wrong(Message::new("grades-type-the-grade")));
        }
        let grade = position.upheld(granted).map_err(|WouldLower| wrong(Message::new("grades-would-lower")))?;
        Ok(Self { position, mark, grade })
    }
}

fn raise(evidence: &Evidence, decisions: &Decisions, item: &str, mark: &str) -> AppResult<RaisedMark> {
    let (at, item) = item_in(evidence, item).map_err(|fault| AppError::field("item", fault))?;
    let group = &evidence.audited.group;
    let after = typed_mark(mark, group.top_mark(at)).map_err(|fault| AppError::field("mark", fault))?;
    let before = match decisions.marks(&evidence.audited, evidence.student)[at] {
        Mark::Points(points) if points >= after => {
            return Err(AppError::field("mark", Message::new("grades-mark-not-higher").with("mark", points)));
        }
        Mark::Points(points) => Some(points),
        _ => None,
    };
    Ok(RaisedMark { item, before, after, max: group.course.items()[at].max })
}

/// A typed grade, which must be one that the policy could give.
fn granted(typed: &str, evidence: &Evidence, position: Position) -> Result<Decimal, Message> {
    let precision @ Precision { out_of, step, .. } = evidence.audited.group.course.policy().precision;
    let top = out_of.max(position.correct);
    let grade = typed.parse::<Decimal>().ok().filter(|grade| (0.into()..=top).contains(grade));
    let rounded = grade.map(|grade| precision.round(&grade.into())).filter(|rounded| Some(*rounded) == grade);
    rounded.ok_or(Message::new("grades-field-grade").with("top", top).with("step", step))
}

pub async fn decide(ctx: &Context, write_ctx: WriteContext, number: i64, decision: AppealDecision) -> AppResult<()> {
    let (seen, names) = (Course::read(ctx).await?, AccountNames::read(ctx).await?);
    let (case, words) = (Case::open(ctx, &seen, number).await?, ctx.officially().words);
    if let Some(hindrance) = &case.hindrance
        && !(decision.without_evidence && *hindrance == AppealBlocker::Gone)
    {
        return Err(AppError::conflict(hindrance.message()));
    }
    let mut check = Check::default();
    let reason = check.field("reason", check::required(&decision.reason, MAX_TEXT));
    let (reason, upheld) = (check.finish(reason)?, decision.outcome == AppealOutcome::Upheld);

    let decide = async |tx: &mut Tx, course: &mut Course| {
        let (place, actor) = (course.place.id, write_ctx.actor);
        let appeal = appeals::get(&mut *tx, place, number).await?;
        let state = appeal.state.decide(upheld)?;
        course.must_be_as(&seen)?;
        // The resolution quotes the whole history, so whatever has just come must be in it.
        let second_mark = second_gradings::of(&mut *tx, place, number).await?.pop().and_then(|it| it.mark);
        let is_as_read = appeal.document == case.appeal.document
            && appeals::steps(&mut *tx, place, number).await?.len() == case.steps.len()
            && super::files::matter(place, number).files(&mut *tx).await?.len() == case.files.len()
            && second_mark == case.second.as_ref().and_then(|it| it.mark);
        if !is_as_read || decision.audit.is_some_and(|audit| Some(audit) != case.evidence().map(|it| it.audit.number)) {
            return Err(changed_meanwhile());
        }
        let decisions = Decisions::locked(tx, course, Some(&appeal.document)).await?;
        let typed = [&decision.item, &decision.mark, &decision.grade].map(Option::as_deref);
        let effect = upheld.then(|| Effect::of(&case, &decisions, typed)).transpose()?;
        let before = case.evidence().map(|it| (it.brief(), it.position(&decisions)));
        let previous = before.as_ref().and_then(|(_, position)| position.in_force());
        let evidence = before.map(|(brief, position)| AppealEvidence { correct: position.correct, ..brief });
        let mut ruling = AppealRuling { evidence, previous, grade: None, form: None, mark: None };
        if let Some((evidence, Effect { position, mark, grade })) = case.evidence().zip(effect)
            && let Some(corrected) = grade.or(previous.filter(|_| mark.is_some()))
        {
            (ruling.grade, ruling.mark) = (grade, mark.clone());
            // A grade that was too high, and that nobody chose to keep, still needs its own decision.
            let is_in_doubt = grade.is_none()
                && self::typed(decision.grade.as_deref()).is_none()
                && decisions.remedy(&evidence.audited, evidence.student)
                    == Some(ventanilla_rules::grades::Remedy::Lower);
            let position = Position { correct: if is_in_doubt { corrected } else { position.correct }, ..position };
            let change = ProposedChange::new(&evidence.audited, evidence.student, &decisions, words);
            let change = ProposedChange { grade: corrected, position, mark, reason: reason.clone(), ..change };
            ruling.form = Some(issue_form(ctx, tx, course, (actor, &names), vec![change]).await?.0);
        }

        let step = AppealStep {
            kind: if upheld { StepKind::Upheld } else { StepKind::Rejected },
            text: reason,
            actor,
            at: tx.now(),
        };
        follow_students(ctx, tx, course).await?;
        appeals::close(tx, place, number, state, &ruling).await?;
        appeals::add_step(tx, place, &appeal, step.kind, &step.text, actor).await?;
        let explanation =
            case.evidence().map(|Evidence { audited, student, .. }| match audited.audit.finding(*student) {
                None => wording::remark(audited, *student, words),
                finding => wording::formal_cause(audited, finding, words),
            });
        let explanation = explanation.unwrap_or_default();
        let resolution = Resolution {
            case: &case,
            ruling: &ruling,
            steps: &case.steps,
            decision: &step,
            explanation,
            names: &names,
        };
        resolution.issue(ctx, tx, course).await?;
        let student = members::many(&mut *tx, place, std::slice::from_ref(&appeal.document)).await?;
        Ok(jobs::queue(tx, GradesNotice::Decided { appeal: number, is_upheld: upheld }.jobs(ctx, &student)).await?)
    };
    Course::change(ctx, write_ctx, decide).await
}
