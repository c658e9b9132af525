//! Taking gradebooks into a course. An upload with any problem changes nothing.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::{Assignment, StudentLine, Transcript};
use ventanilla_files::grades::{Audited, PolicyFile, same_group};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;
use ventanilla_sheets::{Location, Problem};
use ventanilla_store::grades::NewGradebook;
use ventanilla_store::{Tx, WriteContext};

use super::columns;
use super::matching::{Candidates, GroupChoice, Match};
use super::reading::{Batch, BatchReading, ReadGroup};
use crate::edits::Version;
use crate::grades::course::{Course, changed_meanwhile};
use crate::grades::{groups, review, roster, versions};
use crate::uploads::{RowCounts, RowKind};
use crate::{AppError, AppResult, Context, check};

const MAX_VERSIONS: usize = 100;
const MAX_ID_CHARS: usize = 120;

/// An upload of more is kept in several writes, each of whole groups, so that no other window waits long.
const STUDENTS_A_WRITE: usize = 4_000;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct HandedIn {
    pub group: String,
    pub gradebook: i64,
    pub audit: i64,
    /// False if it is the same as the group's last version, which then stands.
    pub is_new: bool,
}

/// What the uploader says beside the files.
#[derive(Default)]
pub struct HandInChoices {
    /// The group of a batch that holds just one.
    pub group: String,
    pub groups: Vec<GroupChoice>,
    /// Students who were erased are stored again. Only the coordinator may say so.
    pub readmits_erased: bool,
}

/// An upload that has been read, and is not kept yet.
#[derive(Default)]
pub struct HandIn {
    pub reading: BatchReading,
    /// The course as it was when the files were read.
    seen: Option<Course>,
    assignments: Vec<Assignment>,
    /// Each gradebook whose group was in doubt, with the answer that was given or the likeliest one, if any.
    pub questions: Vec<GroupChoice>,
}

/// What handing in would change.
pub struct HandInPreview {
    /// Of students.
    pub counts: RowCounts,
    /// Each group, with the number that its version would have. It has none if nothing changed.
    pub versions: Vec<(String, Option<usize>)>,
    /// The students whom the new versions no longer have.
    pub removed: Vec<String>,

    pub policy: PolicyFile,
}

impl HandInPreview {
    /// Differs if any count, any group or the rules do.
    pub fn fingerprint(&self, ctx: &Context) -> String {
        Version::of(&(self.counts, &self.versions, &self.removed, self.policy.to_toml(ctx.words))).to_string()
    }
}

/// Reads the batch, and tells which group each gradebook is.
pub async fn read(ctx: &Context, batch: &Batch, choices: &HandInChoices) -> AppResult<HandIn> {
    if choices.readmits_erased && !ctx.coordinates() {
        return Err(AppError::forbidden());
    }
    let seen = Course::read(ctx).await?;
    seen.must_be_open()?;
    let chosen = check::text(&choices.group, 120).map_err(|fault| AppError::field("group", fault))?;
    let chosen = Some(bare_group(&chosen)).filter(|name| !name.is_empty());
    chosen.map(|name| ctx.must_oversee(name)).transpose()?;

    let mut reading = batch.read(ctx, &seen.policy(None)?, columns::remembered(ctx, &seen, chosen)).await?;
    let mut questions = Vec::new();
    if reading.problems.is_empty() {
        let candidates = Candidates::read(ctx, &seen, &reading.groups).await?;
        if !name_only_group(ctx, &seen, &mut reading.groups, chosen)? {
            questions = name_groups(&candidates, &mut reading, choices);
        }
        warn_of_shared_students(&candidates, &mut reading);
    }
    reading.groups.iter_mut().for_each(name_the_nameless);
    if reading.problems.is_empty() {
        reading.problems = objections(ctx, &reading.groups);
    }
    if reading.problems.is_empty() {
        warn_of_erased(ctx, &mut reading, !choices.readmits_erased).await?;
    }
    Ok(HandIn { reading, questions, seen: Some(seen), assignments: batch.assignments.clone() })
}

impl HandIn {
    fn course(&self) -> AppResult<&Course> {
        self.seen
            .as_ref()
            .filter(|_| self.reading.problems.is_empty())
            .ok_or_else(|| self.reading.problems.clone().into())
    }

    pub async fn preview(&self, ctx: &Context) -> AppResult<HandInPreview> {
        let (course, mut tx) = (self.course()?, ctx.app.store.snapshot().await?);
        must_fit(ctx, &mut tx, course, course, &self.reading.groups).await?;
        let (mut counts, mut versions, mut removed) = (RowCounts::default(), Vec::new(), Vec::new());
        for ReadGroup { group, transcript, .. } in &self.reading.groups {
            let name = course.group(&group.name).map_or(&group.name, |known| &known.name);
            let before = match course.standing_versions(name).next_back() {
                Some(last) => Some(crate::grades::versions::transcript(&mut tx, course.place.id, last).await?),
                None => None,
            };
            let lines = before.iter().flat_map(|it| &it.lines);
            let mut lines: HashMap<_, _> = lines.map(|line| (PersonId::new(&line.student.id), line)).collect();
            for line in &transcript.lines {
                let old = lines.remove(&PersonId::new(&line.student.id));
                let shown = |line: &StudentLine| old.map(|_| (line.student.name.clone(), line.texts()));
                counts.add(RowKind::of(old.map(shown).as_ref(), &shown(line)));
            }
            removed.extend(
                lines.into_values().map(|it| format!("{} {}", it.student.id, it.student.name).trim().to_owned()),
            );
            versions
                .push((name.clone(), (before.as_ref() != Some(transcript)).then(|| course.versions(name).count() + 1)));
        }
        removed.sort();
        Ok(HandInPreview { counts, versions, removed, policy: course.policy(None)? })
    }

    /// What the audits would say once the groups are kept.
    pub async fn audits(&self, ctx: &Context, preview: &HandInPreview) -> AppResult<Vec<Audited>> {
        let copy = |(read, (name, _)): (&ReadGroup, &(String, _))| {
            (name.clone(), Location::file(&read.group.source.file), read.transcript.clone())
        };
        let copies = Vec::from_iter(self.reading.groups.iter().zip(&preview.versions).map(copy));
        let policy = preview.policy.clone();
        let audit = move |(name, file, transcript): (String, Location, Transcript)| {
            let misfit = |why: Vec<Message>| Vec::from_iter(why.into_iter().map(|it| Problem::new(file.clone(), it)));
            Ok(review::audit(&transcript, &name, file.clone(), &policy).map_err(misfit)?)
        };
        super::reading::bounded_work(&ctx.app, move || copies.into_iter().map(audit).collect()).await?
    }

    /// Keeps each group as a new version.
    pub async fn keep(&self, ctx: &Context, write_ctx: WriteContext) -> AppResult<Vec<HandedIn>> {
        let (seen, groups, mut handed_in) = (self.course()?, &self.reading.groups, Vec::new());
        for (number, part) in parts(seen, groups).into_iter().enumerate() {
            let keep_part = async |tx: &mut Tx, course: &mut Course| {
                // The first write judges the whole upload, so that a refusal keeps none of it.
                must_fit(ctx, tx, course, seen, if number == 0 { groups } else { part }).await?;
                let mut kept = Vec::new();
                for read in part {
                    kept.push(keep(write_ctx, tx, course, read).await?);
                }
                crate::grades::appeals::following::follow_students(ctx, tx, course).await?;
                let names = Vec::from_iter(kept.iter().map(|it| it.group.as_str()));
                columns::remember(ctx, course, &self.assignments, &names);
                Ok(kept)
            };
            match Course::change(ctx, write_ctx.part(number), keep_part).await {
                Ok(kept) => handed_in.extend(kept),
                Err(error) if number == 0 => return Err(error),
                Err(error) => {
                    let cause = Message::new("grades-partly-saved").with("count", handed_in.len());
                    return Err(AppError::new(error.kind(), cause).caused_by(error.for_log()));
                }
            }
        }
        Ok(handed_in)
    }
}

/// A student who goes by their row is told apart from whoever has that row in another group.
fn name_the_nameless(ReadGroup { group, transcript, is_table, .. }: &mut ReadGroup) {
    let students = group.students.iter_mut().chain(transcript.lines.iter_mut().map(|line| &mut line.student));
    for student in students.filter(|it| *is_table && it.name.is_empty() && it.id == it.row.to_string()) {
        student.id = format!("{} ({})", student.row, group.name);
    }
}

/// The groups of each write. Nearly every upload is one.
fn parts<'g>(course: &Course, groups: &'g [ReadGroup]) -> Vec<&'g [ReadGroup]> {
    // A group with no room for another version may refuse the upload, and then none of it must have been kept.
    if course.gradebooks.iter().any(|gradebook| gradebook.version >= MAX_VERSIONS as i64) {
        return vec![groups];
    }
    let (mut parts, mut start, mut students) = (Vec::new(), 0, 0);
    for (position, read) in groups.iter().enumerate() {
        students += read.group.students.len();
        if students >= STUDENTS_A_WRITE || position + 1 == groups.len() {
            parts.push(&groups[start..=position]);
            (start, students) = (position + 1, 0);
        }
    }
    parts
}

/// What can only be judged with the course locked. `seen` is the course as it was when the files were read.
async fn must_fit(ctx: &Context, tx: &mut Tx, course: &Course, seen: &Course, groups: &[ReadGroup]) -> AppResult<()> {
    let lost_a_group = seen.groups.iter().any(|group| course.group(&group.name).is_none());
    if course.policies.len() != seen.policies.len() || lost_a_group {
        return Err(changed_meanwhile());
    }
    course.must_have_room_for(groups.iter().filter(|read| course.group(&read.group.name).is_none()).count())?;
    refuse_other_groups_students(ctx, tx, course, groups).await
}

/// Says whether that settled it. A professor's one file is their one group's, whatever it is called, unless it is called
/// like another group.
fn name_only_group(ctx: &Context, course: &Course, groups: &mut [ReadGroup], chosen: Option<&str>) -> AppResult<bool> {
    let own: Vec<_> = ctx.groups_taught().filter(|_| !ctx.coordinates()).collect();
    match (groups, chosen, &own[..]) {
        ([], ..) => return Err(AppError::field("file", Message::new("grades-no-groups"))),
        ([only], Some(name), _) => only.group.name = name.to_owned(),
        (_, Some(_), _) => return Err(AppError::field("group", Message::new("grades-several-groups"))),
        ([only], None, [own]) if course.group(&only.group.name).is_none() => {
            only.group.name = bare_group(own).to_owned();
        }
        ([_], None, [_]) => {}
        _ => return Ok(false),
    }
    Ok(true)
}

/// Gives the questions. One that has no answer yet is also a problem.
fn name_groups(candidates: &Candidates<'_>, reading: &mut BatchReading, choices: &HandInChoices) -> Vec<GroupChoice> {
    let mut questions = Vec::new();
    for ReadGroup { group, .. } in &mut reading.groups {
        let answer = choices.groups.iter().rfind(|it| it.is_about(group) && !it.group.trim().is_empty());
        let question =
            |answer| GroupChoice { file: group.source.file.clone(), called: Some(group.name.clone()), group: answer };
        let note = |message| Problem::new(group.source.clone(), message);
        match (answer, candidates.judge(group)) {
            (Some(answer), _) => {
                questions.push(question(answer.group.clone()));
                group.name = bare_group(answer.group.trim()).to_owned();
            }
            (None, Match::ByStudents(name)) => {
                reading.warnings.push(note(Message::new("grades-matched-by-students").with("group", &name)));
                group.name = name;
            }
            (None, Match::Unsure(likeliest)) => {
                reading.problems.push(note(Message::new("grades-which-group")));
                questions.push(question(likeliest.unwrap_or_default()));
            }
            (None, Match::AsNamed) => {}
        }
    }
    questions
}

/// Groups that come in this same upload are about to change, so they are passed over.
fn warn_of_shared_students(candidates: &Candidates<'_>, reading: &mut BatchReading) {
    for ReadGroup { group, .. } in &reading.groups {
        for (other, count) in candidates.sharing(group) {
            if !reading.groups.iter().any(|read| same_group(&read.group.name, other)) {
                let cause = Message::new("grades-students-also-in").with("count", count).with("group", other);
                reading.warnings.push(Problem::new(group.source.clone(), cause));
            }
        }
    }
}

async fn warn_of_erased(ctx: &Context, reading: &mut BatchReading, leaves_out: bool) -> AppResult<()> {
    for ReadGroup { group, transcript, .. } in &mut reading.groups {
        let erased = roster::erased_among(ctx, &Vec::from_iter(group.students.iter().map(|it| it.id.as_str()))).await?;
        for student in group.students.iter().filter(|it| erased.contains(&PersonId::new(&it.id))) {
            let cause =
                if leaves_out { Message::new("grades-erased-left-out") } else { Message::new("grades-erased-is-back") };
            reading.warnings.push(Problem::new(group.source.clone().at_line(student.row), cause));
        }
        transcript.lines.retain(|line| !(leaves_out && erased.contains(&PersonId::new(&line.student.id))));
        if transcript.lines.is_empty() {
            return Err(Problem::new(group.source.clone(), Message::new("grades-all-erased")).into());
        }
    }
    Ok(())
}

fn objections(ctx: &Context, groups: &[ReadGroup]) -> Vec<Problem> {
    let objection = |(position, ReadGroup { group, .. }): (usize, &ReadGroup)| {
        let mut ids = HashSet::new();
        let mut students = group.students.iter();
        let cause = if !ctx.oversees(&group.name) {
            Message::new("grades-not-your-group")
        } else if check::name(&group.name).is_err() {
            Message::new("grades-bad-group-name")
        } else if groups[..position].iter().any(|earlier| same_group(&earlier.group.name, &group.name)) {
            Message::new("grades-group-twice")
        } else if group.students.is_empty() {
            Message::new("grades-no-students")
        } else {
            let student = students
                .find(|it| check::required(&it.id, MAX_ID_CHARS).is_err() || !ids.insert(PersonId::new(&it.id)))?;
            Message::new("grades-bad-student-id").with("student", Problem::quote(&student.id))
        };
        Some(Problem::new(group.source.clone(), cause.with("group", Problem::quote(&group.name))))
    };
    groups.iter().enumerate().filter_map(objection).collect()
}

/// Otherwise a professor could take over another group's student, and with them their appeal.
async fn refuse_other_groups_students(
    ctx: &Context,
    tx: &mut Tx,
    course: &Course,
    groups: &[ReadGroup],
) -> AppResult<()> {
    if ctx.coordinates() {
        return Ok(());
    }
    let mut taken = groups::of_students(tx, course, groups).await?;
    taken.retain(|_, theirs| theirs.iter().any(|group| !ctx.oversees(group)));
    let mut problems = Vec::new();
    for ReadGroup { group, .. } in groups {
        problems.extend(group.students.iter().filter(|it| taken.contains_key(&PersonId::new(&it.id))).map(|student| {
            let cause = Message::new("grades-student-elsewhere").with("student", &student.id);
            Problem::new(group.source.clone().at_line(student.row), cause)
        }));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

async fn keep(write_ctx: WriteContext, tx: &mut Tx, course: &mut Course, read: &ReadGroup) -> AppResult<HandedIn> {
    let (place, transcript) = (course.place.id, &read.transcript);
    let group = course.enrol_group(tx, &read.group.name, None).await?;
    let earlier = versions::earlier(course, &group, i64::MAX);
    if let Some((last, audit)) = earlier.first().zip(course.current_audit(&group))
        && crate::grades::versions::transcript(&mut *tx, place, last).await? == *transcript
    {
        return Ok(HandedIn { group, gradebook: audit.gradebook, audit: audit.number, is_new: false });
    }
    if earlier.len() >= MAX_VERSIONS {
        return Err(AppError::conflict(Message::new("grades-too-many-versions").with("limit", MAX_VERSIONS)));
    }
    let changes = versions::changes(tx, course, &earlier, transcript).await?;
    if let Some(audit) = course.current_audit(&group) {
        let gone = Vec::from_iter(changes.students_removed.iter().map(String::as_str));
        crate::grades::left_out::note(tx, course, audit.gradebook, &gone, write_ctx.actor).await?;
    }

    let students: Vec<_> = transcript.lines.iter().map(|line| line.student.clone()).collect();
    let documents = roster::enrol(tx, place, &students).await?;
    let rows = documents.iter().zip(&transcript.lines).collect();
    let file = &read.group.source.file;
    let new = NewGradebook {
        group: &group,
        file,
        sha256: &read.sha256,
        headings: &transcript.titles,
        rows,
        changes: changes.counts(),
    };
    let audit = course.add_gradebook(tx, new, write_ctx.actor).await?;
    Ok(HandedIn { group, gradebook: audit.gradebook, audit: audit.number, is_new: true })
}
