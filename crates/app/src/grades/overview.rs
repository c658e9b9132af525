//! Where a course stands, with its corrections counted in, and what its staff do next.

use std::collections::HashMap;

use ventanilla_files::grades::report::wording;
use ventanilla_rules::PersonId;
use ventanilla_rules::grades::AppealState;
use ventanilla_store::grades::GroupRecord;
use ventanilla_store::grades::justifications::JustificationState;
use ventanilla_store::grades::omissions::OmissionState;

use super::course::Course;
use super::decisions::Decisions;
use super::pending::{self, Pending, ProposedChange};
use super::review::{self, Review};
use super::roll::Roll;
use super::{appeals, versions};
use crate::{AppResult, Context};

/// The counts are of the groups that the caller oversees.
pub struct CourseOverview {
    pub course: Course,
    pub groups: Vec<GroupSummary>,
    /// The grades still to be corrected whose outcome would change.
    pub outcome_changes: Vec<ProposedChange>,
    pub has_pass_mark: bool,
    /// That every group used other weights than the rules, in words.
    pub suspicion: Option<String>,
    /// Otherwise, the groups with so many wrong grades that the rules are in doubt.
    pub suspects: Vec<String>,
    pub next: Option<(NextStep, usize)>,
}

pub struct GroupSummary {
    pub group: GroupRecord,
    /// Nothing until it is handed in.
    pub review: Option<Review>,
    /// Wrong or missing grades that no decision has settled.
    pub unsettled: usize,
    pub outcome_changes: usize,
    pub corrected: usize,
    pub justified: usize,
    pub proposed: usize,
    /// Over all its versions, so that a further upload cannot bury a change.
    pub marks_changed: usize,
    /// Whether some version changed a column or a formula.
    pub has_other_changes: bool,
    /// Corrections that rest on marks or rules which have since changed.
    pub outdated: usize,
    /// Students whom a new version left out, and of whom nothing has been decided.
    pub left_out: usize,
}

/// In the order in which they come due. Each goes with a count of what it is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NextStep {
    HandIn,
    MendRules,
    SetPassMark,
    AnswerLateAppeals,
    DecideLeftOut,
    Correct,
    AnswerAppeals,
    AwaitGroups,
    Publish,
    Close,
}

impl CourseOverview {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let course = Course::read(ctx).await?;
        let (mut roll, policy) = (Roll::read(ctx, &course).await?, course.policy(None)?);
        let decisions = Decisions::read(ctx, &course).await?;
        decisions.set_aside(&mut roll.current);
        let reviews = &roll.current;

        let audited = review::audited(reviews);
        let suspicion =
            wording::suspicion(audited.iter().map(|it| it.audit.other_weights()), &policy.policy, ctx.words);
        let suspects =
            pending::suspect_groups(reviews).into_iter().filter(|_| suspicion.is_none() && ctx.coordinates());
        let suspects = Vec::from_iter(suspects.map(str::to_owned));
        let doubted = if suspicion.is_some() { reviews.len() } else { reviews.len() - audited.len() + suspects.len() };
        let pending = Pending::new(&roll, &decisions, ctx.words);
        let (to_correct, justifications) = (pending.count(), decisions.last_justifications(reviews));
        let (mut left_out, mut marks_changed) = (Vec::new(), HashMap::new());
        for review in roll.reviews().filter(|_| !roll.left_out.is_empty()) {
            let ids = review.transcript.lines.iter().map(|line| &line.student.id).filter(|id| roll.counts(review, id));
            let undecided = ids.filter(|id| roll.left_out.get(&PersonId::new(id)) == Some(&OmissionState::Undecided));
            left_out.extend(undecided.map(|_| review.gradebook.group_name.clone()));
        }
        for Review { gradebook, .. } in reviews {
            marks_changed.insert(
                gradebook.group_name.clone(),
                versions::marks_changed(ctx, &course, &gradebook.group_name).await?,
            );
        }
        let mut changes: Vec<_> = [pending.raises, pending.singles, pending.appealed].into_iter().flatten().collect();

        let mut reviews: HashMap<_, _> =
            roll.current.into_iter().map(|it| (it.gradebook.group_name.clone(), it)).collect();
        let summary = |group: &GroupRecord| {
            let own = || changes.iter().filter(|change| change.group == group.name);
            let in_state = |state| {
                justifications
                    .iter()
                    .filter(|(it, holds)| *holds && it.state == state && it.group_name == group.name)
                    .count()
            };
            GroupSummary {
                group: group.clone(),
                review: reviews.remove(&group.name),
                unsettled: own().count(),
                outcome_changes: own().filter(|change| change.outcomes.is_some()).count(),
                corrected: decisions
                    .corrections
                    .iter()
                    .filter(|it| it.group_name == group.name && it.voided_at.is_none())
                    .count(),
                justified: in_state(JustificationState::Accepted),
                proposed: in_state(JustificationState::Proposed),
                marks_changed: marks_changed.get(&group.name).copied().unwrap_or_default(),
                has_other_changes: course.standing_versions(&group.name).any(|gradebook| gradebook.other_changes > 0),
                outdated: own().filter(|change| change.position.decided.is_some()).count(),
                left_out: left_out.iter().filter(|name| **name == group.name).count(),
            }
        };
        let groups: Vec<_> = course.groups.iter().filter(|group| ctx.oversees(&group.name)).map(summary).collect();
        changes.retain(|change| change.outcomes.is_some());

        let missing = groups.iter().filter(|it| it.review.is_none()).count();
        let (has_pass_mark, coordinates) = (!policy.policy.scale.bands.is_empty(), ctx.coordinates());
        let mut open = appeals::visible(ctx).await?;
        open.retain(|appeal| appeal.state == AppealState::Open);
        let publication = course.settings.publication;
        let steps = [
            (NextStep::HandIn, usize::from(missing == groups.len() || (missing > 0 && !coordinates))),
            (NextStep::MendRules, if coordinates { doubted } else { 0 }),
            (NextStep::SetPassMark, usize::from(coordinates && !has_pass_mark)),
            (NextStep::AnswerLateAppeals, open.iter().filter(|appeal| appeals::is_late(ctx, &course, appeal)).count()),
            (NextStep::DecideLeftOut, left_out.len()),
            (NextStep::Correct, to_correct),
            (NextStep::AnswerAppeals, open.len()),
            (NextStep::AwaitGroups, missing),
            (NextStep::Publish, usize::from(coordinates && publication.is_none())),
            (NextStep::Close, usize::from(coordinates && publication.is_some_and(|it| !it.takes_appeals(ctx.now())))),
        ];
        let next = steps.into_iter().find(|(_, count)| *count > 0).filter(|_| !course.is_closed());
        Ok(Self {
            course,
            groups,
            outcome_changes: changes,
            has_pass_mark,
            suspicion: suspicion.filter(|_| coordinates),
            suspects,
            next,
        })
    }
}
