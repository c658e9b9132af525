//! Every student once, with the grade that stands, its outcome and where it came from.

use std::collections::HashMap;

use ventanilla_files::grades::{Audited, Student, Unchecked, same_group};
use ventanilla_rules::grades::{AppealState, Fraction, Scale};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::natural_key;
use ventanilla_store::grades::GroupRecord;
use ventanilla_store::grades::enrolments::{self, Enrolment};
use ventanilla_store::grades::omissions::OmissionState;

use crate::grades::course::Course;
use crate::grades::decisions::Decisions;
use crate::grades::review::Review;
use crate::grades::roll::Roll;
use crate::grades::roster;
use crate::{AppResult, Context};

/// Of the groups that the caller oversees.
pub struct FinalList {
    pub course: Course,
    /// By group, and then by name.
    pub students: Vec<FinalGrade>,
    /// The groups that have not handed in.
    pub missing_groups: Vec<String>,
    /// How many groups have a gradebook that the policy does not fit, and so no grades.
    pub misfits: usize,
    pub open_appeals: usize,
    /// Nothing until the registrar's list is uploaded.
    pub enrolled: Option<usize>,
    /// Those on the registrar's list who are in no gradebook.
    pub absent: Vec<Enrolment>,
    pub top: Decimal,
    pub scale: Scale,
}

pub struct FinalGrade {
    pub document: String,
    pub name: String,
    pub group: String,
    pub grade: Option<Decimal>,
    /// What the gradebook has in the place of a grade, such as `NP`.
    pub word: Option<String>,
    /// Whether that is because the course is graded in letters.
    pub is_letter: bool,
    other_ids: Vec<String>,
    /// The grade on the official scale.
    pub figure: Option<Decimal>,
    /// `pass`, `second-exam`, `fail`, or the policy's own word.
    pub outcome: Option<String>,
    pub origin: Origin,
    /// The current version of their group's gradebook does not have them.
    pub is_left_out: bool,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// These three go with the gradebook's version.
    Gradebook(i64),
    Justified(i64),
    /// The last version that had a student who was then left out.
    Earlier(i64),
    Form(i64),
    Appeal(i64),
}

impl Origin {
    pub fn parts(self) -> (&'static str, i64) {
        match self {
            Self::Gradebook(version) => ("gradebook", version),
            Self::Justified(version) => ("justified", version),
            Self::Earlier(version) => ("earlier-gradebook", version),
            Self::Form(number) => ("correction", number),
            Self::Appeal(number) => ("appeal", number),
        }
    }

    pub fn message(self) -> Message {
        let (code, number) = self.parts();
        Message::new(format!("grades-origin-{code}")).with("number", number)
    }
}

/// Why a grade may not be final, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// It was corrected, and the marks or the rules have changed since.
    Outdated,
    /// It is not the one that the rules give.
    Undecided,
    Appealed,
    LeftOut,
    /// The student is in two groups, and the later gradebook counts.
    TwoGroups,
    /// Another student's id differs only in leading zeros or punctuation.
    Lookalike,
    Unchecked,
    NotEnrolled,
    /// The registrar has the student in another group.
    OtherGroup,
}

impl Doubt {
    pub fn code(self) -> &'static str {
        match self {
            Self::Outdated => "needs-new-decision",
            Self::Undecided => "undecided",
            Self::Appealed => "appealed",
            Self::LeftOut => "left-out",
            Self::TwoGroups => "two-groups",
            Self::Lookalike => "lookalike",
            Self::Unchecked => "unchecked",
            Self::NotEnrolled => "not-enrolled",
            Self::OtherGroup => "other-group",
        }
    }
}

/// Of the students who have a grade.
pub struct Figures {
    pub students: usize,
    pub graded: usize,
    /// Nothing if the rules have no pass mark.
    pub passed: Option<usize>,
    pub mean: Option<Decimal>,
}

impl Figures {
    /// In percent.
    pub fn pass_rate(&self) -> Option<Decimal> {
        let passed = self.passed.filter(|_| self.graded > 0)?;
        Some((&Fraction::from(100 * passed as i64) / &(self.graded as i64).into()).to_decimal(1))
    }
}

impl FinalGrade {
    fn unchecked(Student { id, name, other_ids, .. }: &Student, Review { gradebook, .. }: &Review) -> Self {
        let (grade, word, figure, outcome) = Default::default();
        let (group, origin) = (gradebook.group_name.clone(), Origin::Gradebook(gradebook.version));
        Self {
            document: id.clone(),
            name: name.clone(),
            group,
            grade,
            word,
            figure,
            outcome,
            origin,
            is_left_out: false,
            is_letter: false,
            other_ids: other_ids.clone(),
            doubts: vec![Doubt::Unchecked],
        }
    }

    fn new(review: &Review, audited: &Audited, student: usize, decisions: &Decisions) -> Self {
        let (group, grade) = (&audited.group, decisions.position(audited, student).in_force());
        let is_justified = decisions.is_justified(audited, student);
        let is_corrected = decisions.in_force(&group.students[student].id).is_some();
        let doubt = match audited.unchecked.get(&student) {
            _ if is_justified => None,
            _ if decisions.needs_new_decision(audited, student) => Some(Doubt::Outdated),
            _ if is_corrected => None,
            Some(Unchecked::Word(_)) => Some(Doubt::Unchecked),
            _ if decisions.remedy(audited, student).is_some() => Some(Doubt::Undecided),
            why => why.map(|_| Doubt::Unchecked),
        };
        let [word, letter] = group.letters(student);
        // The number behind a letter is not what was reported.
        let grade = grade.filter(|_| is_corrected || letter.is_none());
        // 30 for 3.0 passes nobody, and is in no mean.
        let top = group.course.policy().precision.out_of.max(audited.audit.grades[student]);
        let impossible = grade.filter(|grade| doubt.is_some() && !(Decimal::default()..=top).contains(grade));
        let (grade, word) = impossible.map_or((grade, word), |figure| (None, Some(format!("{figure} (?)"))));
        let standing = grade.map(|grade| group.course.standing_of(&decisions.marks(audited, student), grade));
        let version = review.gradebook.version;
        Self {
            grade,
            is_letter: letter.is_some(),
            word: word.filter(|_| grade.is_none()),
            figure: standing.map(|it| it.figure),
            outcome: standing.map(|it| it.outcome.to_owned()).filter(|outcome| !outcome.is_empty()),
            origin: if is_justified { Origin::Justified(version) } else { Origin::Gradebook(version) },
            doubts: Vec::from_iter(doubt),
            ..Self::unchecked(&group.students[student], review)
        }
    }
}

fn grades(roll: &Roll, decisions: &Decisions) -> Vec<FinalGrade> {
    let mut all = Vec::new();
    for review in roll.reviews() {
        let positions = review.audited.iter().flat_map(|it| it.group.students.iter().enumerate());
        let positions: HashMap<_, _> = positions.map(|(at, student)| (student.id.as_str(), at)).collect();
        let students = review.transcript.lines.iter().map(|line| &line.student);
        all.extend(students.filter(|student| roll.counts(review, &student.id)).map(|student| {
            let mut line = match review.audited.as_ref().zip(positions.get(student.id.as_str())) {
                Some((audited, at)) => FinalGrade::new(review, audited, *at, decisions),
                None => {
                    let out_of = review.policy.policy.precision.out_of;
                    let corrected = decisions.in_force(&student.id).filter(|it| decisions.top_of(it) == out_of);
                    FinalGrade { grade: corrected.map(|it| it.corrected), ..FinalGrade::unchecked(student, review) }
                }
            };
            if let Some(state) = roll.left_out.get(&PersonId::new(&student.id)) {
                (line.origin, line.is_left_out) = (Origin::Earlier(review.gradebook.version), true);
                line.doubts.extend((*state == OmissionState::Undecided).then_some(Doubt::LeftOut));
            }
            line
        }));
    }
    all
}

impl FinalList {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let course = Course::read(ctx).await?;
        let (roll, decisions) = (Roll::read(ctx, &course).await?, Decisions::read(ctx, &course).await?);
        let list = enrolments::all(&ctx.app.store, course.place.id).await?;
        let enrolled = Some(list.len()).filter(|count| *count > 0);
        let mut list: HashMap<_, _> = list.into_iter().map(|it| (it.document.clone(), it)).collect();

        let mut gradebooks = HashMap::<PersonId, usize>::new();
        for line in roll.current.iter().flat_map(|review| &review.transcript.lines) {
            *gradebooks.entry(PersonId::new(&line.student.id)).or_default() += 1;
        }
        let open = Vec::from_iter(decisions.appeals.iter().filter(|appeal| appeal.state == AppealState::Open));
        let appeals: HashMap<_, _> =
            decisions.appeals.iter().filter_map(|it| Some((form_of(it)?, it.number))).collect();

        let mut students = grades(&roll, &decisions);
        let mut spellings = HashMap::<String, usize>::new();
        students.iter().for_each(|it| *spellings.entry(PersonId::bare(&it.document)).or_default() += 1);
        let listed: HashMap<_, _> = list.keys().map(|id| (PersonId::bare(id.as_str()), id.clone())).collect();
        for line in &mut students {
            let bare = PersonId::bare(&line.document);
            if let Some(correction) = decisions.in_force(&line.document).filter(|_| line.grade.is_some()) {
                line.origin =
                    appeals.get(&correction.form).map_or(Origin::Form(correction.form), |it| Origin::Appeal(*it));
            }
            let id = PersonId::new(&line.document);
            let entry =
                list.remove(&id).or_else(|| line.other_ids.iter().find_map(|id| list.remove(&PersonId::new(id))));
            // A spreadsheet drops leading zeros.
            let alike = listed.get(&bare).filter(|id| {
                spellings[&bare] == 1 && list.get(*id).is_some_and(|it| roster::may_be_one_name(&it.name, &line.name))
            });
            let entry = entry.or_else(|| list.remove(alike?));
            // A registrar who names groups otherwise has nobody in the wrong one.
            let theirs = entry.as_ref().and_then(|it| course.group(&it.group_name));
            let doubts = [
                (Doubt::Appealed, open.iter().any(|appeal| appeal.document.is(&line.document))),
                (Doubt::TwoGroups, gradebooks.get(&id) > Some(&1)),
                (Doubt::Lookalike, spellings[&bare] > 1),
                (Doubt::NotEnrolled, enrolled.is_some() && entry.is_none()),
                (Doubt::OtherGroup, theirs.is_some_and(|group| !same_group(&group.name, &line.group))),
            ];
            line.doubts.extend(doubts.into_iter().filter_map(|(doubt, applies)| applies.then_some(doubt)));
            line.doubts.sort();
            if let Some(entry) = entry.filter(|_| line.name.is_empty()) {
                line.name = entry.name;
            }
        }
        let order: HashMap<_, _> =
            course.groups.iter().enumerate().map(|(at, group)| (group.name.as_str(), at)).collect();
        students.sort_by_cached_key(|it| {
            (order.get(it.group.as_str()).copied(), natural_key(&it.name), it.document.clone())
        });

        // A professor cannot tell who is in another group's gradebook.
        let mut absent = Vec::from_iter(list.into_values().filter(|_| ctx.coordinates()));
        absent.sort_by_cached_key(|it| (natural_key(&it.group_name), natural_key(&it.name), it.document.clone()));
        let missing =
            course.groups.iter().filter(|it| ctx.oversees(&it.name) && course.current_audit(&it.name).is_none());
        let policy = course.policy(None)?.policy;
        Ok(Self {
            students,
            missing_groups: missing.map(|group| group.name.clone()).collect(),
            open_appeals: open.iter().filter(|appeal| crate::grades::appeals::case::is_for_staff(ctx, appeal)).count(),
            misfits: roll.current.iter().filter(|review| review.audited.is_none()).count(),
            enrolled,
            absent,
            top: policy.precision.out_of,
            scale: policy.scale,
            course,
        })
    }

    /// Each group that has students.
    pub fn groups(&self) -> impl Iterator<Item = (&GroupRecord, &[FinalGrade])> {
        let groups = self.students.chunk_by(|one, next| one.group == next.group);
        groups.filter_map(|students| Some((self.course.group(&students[0].group)?, students)))
    }

    pub fn figures(&self, students: &[FinalGrade]) -> Figures {
        let grades = Vec::from_iter(students.iter().filter_map(|it| it.grade));
        let places = grades.iter().map(|grade| grade.places()).max().map(|most| (most + 1).min(4));
        let sum: Fraction = grades.iter().map(|grade| Fraction::from(*grade)).sum();
        let passed = students.iter().filter(|it| it.outcome.as_deref().is_some_and(passes)).count();
        Figures {
            students: students.len(),
            graded: grades.len(),
            passed: self.scale.bands.iter().any(|band| passes(&band.outcome)).then_some(passed),
            mean: places.map(|places| (&sum / &(grades.len() as i64).into()).to_decimal(places)),
        }
    }

    /// Whether some grade is another figure on the official scale.
    pub fn converts(&self) -> bool {
        self.students.iter().any(|it| it.figure != it.grade)
    }

    /// What is not settled: each kind that there is any of, by its code, with how many.
    pub fn pending(&self) -> Vec<(&'static str, usize)> {
        let with =
            |doubts: &[Doubt]| self.students.iter().filter(|it| it.doubts.iter().any(|it| doubts.contains(it))).count();
        let counts = [
            ("groups-missing", self.missing_groups.len()),
            ("misfit", self.misfits),
            ("open-appeals", self.open_appeals),
            ("undecided", with(&[Doubt::Outdated, Doubt::Undecided])),
            ("left-out", with(&[Doubt::LeftOut])),
            ("two-groups", with(&[Doubt::TwoGroups])),
            ("lookalike", with(&[Doubt::Lookalike])),
            ("unchecked", with(&[Doubt::Unchecked])),
            ("absent", self.absent.len()),
            ("not-enrolled", with(&[Doubt::NotEnrolled])),
            ("other-group", with(&[Doubt::OtherGroup])),
        ];
        counts.into_iter().filter(|(_, count)| *count > 0).collect()
    }
}

/// A policy may name its outcomes itself.
fn passes(outcome: &str) -> bool {
    [Scale::PASS, "passed", "aprobado", "aprobada", "aprueba"].contains(&&*ventanilla_sheets::written::fold(outcome))
}

fn form_of(appeal: &ventanilla_store::grades::appeals::Appeal) -> Option<i64> {
    appeal.ruling::<crate::grades::appeals::case::AppealRuling>().ok()??.form
}
