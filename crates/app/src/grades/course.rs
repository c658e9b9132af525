//! A course: its term, its policy, its groups, and whether its grades are published.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::Assignment;
use ventanilla_files::grades::{PolicyFile, same_group};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Publication;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;
use ventanilla_store::grades::{AuditRecord, CourseRecords, GroupRecord};
use ventanilla_store::people::members;
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{PlaceId, Tx, WriteContext, jobs};

use super::notices::GradesNotice;
use super::term::closing::Closing;
use super::term::hand_in_date::{self, HandInDate};
use crate::check::{self, Check};
use crate::edits::{Patch, Seen, Version, present};
use crate::{AppError, AppResult, Context};

const MAX_GROUPS: usize = 200;
const MAX_POLICIES: usize = 500;
const USUAL_ANSWER_DAYS: u32 = 10;
const MAX_ANSWER_DAYS: u32 = 180;

/// What is kept in the course's place. Its JSON is stored for good.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CourseSettings {
    pub term: String,
    pub publication: Option<Publication>,
    pub remembered: Vec<Remembered>,
    /// Counted here, so that an erased one's number is never given again.
    pub appeals: i64,
    pub forms: i64,
    /// Students have seen their grades, which are now hidden.
    pub was_published: bool,
    /// How long the office takes to answer an appeal, if not the usual.
    pub answer_days: Option<u32>,
    pub hand_in: Option<HandInDate>,
    /// Oldest first. Only the last may be in force.
    pub closings: Vec<Closing>,
    /// Goes up with every change.
    pub revision: i64,
}

/// It tells apart the courses that have one name.
pub fn term_of(place: &places::Place) -> Option<String> {
    Some(place.settings::<CourseSettings>().ok().filter(|_| place.desk == Desk::Grades)?.term)
}

impl CourseSettings {
    pub fn closing(&self) -> Option<&Closing> {
        self.closings.last().filter(|closing| closing.reopened.is_none())
    }

    pub fn answer_days(&self) -> u32 {
        self.answer_days.unwrap_or(USUAL_ANSWER_DAYS)
    }
}

/// A choice about a column. A professor's holds only for their own group.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub group: Option<String>,
    pub assignment: Assignment,
}

#[derive(Clone)]
pub struct Course {
    records: CourseRecords,
    pub settings: CourseSettings,
}

impl Deref for Course {
    type Target = CourseRecords;

    fn deref(&self) -> &CourseRecords {
        &self.records
    }
}

impl DerefMut for Course {
    fn deref_mut(&mut self) -> &mut CourseRecords {
        &mut self.records
    }
}

impl Course {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        Self::of(CourseRecords::read(&ctx.app.store, ctx.place().id).await?)
    }

    /// Runs `write` once, with the course locked, and saves its settings afterwards. A closed course is refused.
    pub async fn change<T: Serialize + DeserializeOwned>(
        ctx: &Context,
        write_ctx: WriteContext,
        write: impl AsyncFnOnce(&mut Tx, &mut Self) -> AppResult<T>,
    ) -> AppResult<T> {
        let if_open = async |tx: &mut Tx, course: &mut Self| {
            course.must_be_open()?;
            write(tx, course).await
        };
        Self::change_even_if_closed(ctx, write_ctx, if_open).await
    }

    pub(super) async fn change_even_if_closed<T: Serialize + DeserializeOwned>(
        ctx: &Context,
        write_ctx: WriteContext,
        write: impl AsyncFnOnce(&mut Tx, &mut Self) -> AppResult<T>,
    ) -> AppResult<T> {
        let locked = async |tx: &mut Tx| {
            let mut course = Self::lock(tx, ctx.place().id).await?;
            let answer = write(tx, &mut course).await?;
            course.settings.revision += 1;
            places::update(tx, course.place.id, &course.place.name, &course.settings).await?;
            Ok(answer)
        };
        let _turn = ctx.app.course_writers.turn(ctx.place().id).await?;
        ctx.app.store.idempotent(write_ctx, locked).await
    }

    pub(super) async fn lock(tx: &mut Tx, place: PlaceId) -> AppResult<Self> {
        Self::of(CourseRecords::lock(tx, place).await?)
    }

    fn of(records: CourseRecords) -> AppResult<Self> {
        Ok(Self { settings: records.place.settings()?, records })
    }

    pub fn is_closed(&self) -> bool {
        self.settings.closing().is_some()
    }

    pub(super) fn must_be_open(&self) -> AppResult<()> {
        if self.is_closed() { Err(AppError::conflict(Message::new("grades-closed"))) } else { Ok(()) }
    }

    /// Its name and its term, as a record is headed.
    pub fn title(&self) -> String {
        format!("{}, {}", self.place.name, self.settings.term)
    }

    /// The policy's text in the version with this number, or in the latest.
    pub fn toml(&self, number: Option<i64>) -> AppResult<&str> {
        let policy = self.policies.iter().rfind(|policy| number.is_none_or(|number| policy.number == number));
        policy.map(|policy| policy.toml.as_str()).ok_or_else(AppError::not_found)
    }

    pub fn policy(&self, number: Option<i64>) -> AppResult<PolicyFile> {
        PolicyFile::from_stored("", self.toml(number)?).map_err(|_| AppError::internal("a stored policy is invalid"))
    }

    pub fn details_version(&self) -> Version {
        let CourseSettings { term, answer_days, hand_in, .. } = &self.settings;
        Version::of(&(&self.place.name, term, answer_days, hand_in.map(|date| date.by)))
    }

    pub fn policy_version(&self) -> Version {
        Version::of(&self.toml(None).ok())
    }

    pub fn publication_version(&self) -> Version {
        Version::of(&self.settings.publication)
    }

    /// What grades are out of under that version of the policy, or the latest.
    pub fn top_grade(&self, number: Option<i64>) -> AppResult<Decimal> {
        Ok(self.policy(number)?.policy.precision.out_of)
    }

    pub fn group(&self, name: &str) -> Option<&GroupRecord> {
        // The exact spelling is far cheaper to look for, and is nearly always the one asked for.
        let exact = self.groups.iter().find(|group| group.name == name);
        exact.or_else(|| self.groups.iter().find(|group| same_group(&group.name, name)))
    }

    pub fn has_gradebooks(&self) -> bool {
        self.groups.iter().any(|group| self.current_audit(&group.name).is_some())
    }

    /// The current audits of the groups that the visitor oversees.
    pub fn current_audits(&self, ctx: &Context) -> Vec<AuditRecord> {
        self.groups.iter().filter(|it| ctx.oversees(&it.name)).filter_map(|it| self.current_audit(&it.name)).collect()
    }

    /// Audits are worked out before the course is locked. This refuses to act on them if there have been others since.
    pub fn must_be_as(&self, seen: &Self) -> AppResult<()> {
        let counts = |it: &Self| [it.audits.len(), it.policies.len(), it.withdrawals.len()];
        let same_groups =
            self.gradebooks.iter().zip(&seen.gradebooks).all(|(now, then)| now.group_name == then.group_name);
        if counts(self) == counts(seen) && same_groups { Ok(()) } else { Err(changed_meanwhile()) }
    }

    /// Refuses to act on what a person saw before the latest audit.
    pub fn must_end_at(&self, last_audit: Option<i64>) -> AppResult<()> {
        if last_audit.is_none_or(|number| number == self.audits.len() as i64) {
            Ok(())
        } else {
            Err(changed_meanwhile())
        }
    }

    pub(super) fn must_have_room_for(&self, new_groups: usize) -> AppResult<()> {
        self.must_be_open()?;
        if self.groups.len() + new_groups > MAX_GROUPS {
            return Err(AppError::conflict(Message::new("grades-too-many-groups").with("limit", MAX_GROUPS)));
        }
        Ok(())
    }

    /// The name that the course has for this group, which is added if it is new.
    pub async fn enrol_group(&mut self, tx: &mut Tx, name: &str, professor: Option<String>) -> AppResult<String> {
        let mut group = match self.group(name) {
            Some(known) => known.clone(),
            None => {
                self.must_have_room_for(1).map(|()| GroupRecord { name: name.to_owned(), professor: String::new() })?
            }
        };
        group.professor = professor.unwrap_or(group.professor);
        self.put_group(tx, group.clone()).await?;
        Ok(group.name)
    }
}

pub fn changed_meanwhile() -> AppError {
    AppError::conflict(Message::new("grades-changed-meanwhile"))
}

#[derive(Deserialize, ToSchema)]
pub struct NewCourse {
    /// Its name in links. If left out, it is made from `name` and `term`.
    pub slug: Option<String>,
    pub name: String,
    /// Such as `2027-1`.
    pub term: String,
    /// The policy in TOML. Without it, the default course's.
    pub policy: Option<String>,
}

impl NewCourse {
    /// Its slug, name and term.
    pub(super) async fn checked(&self, ctx: &Context) -> AppResult<[String; 3]> {
        let (mut check, title) = (Check::default(), format!("{} {}", self.name, self.term));
        let slug = crate::office::slug::choose(ctx, &mut check, Desk::Grades, self.slug.as_deref(), &title).await?;
        let name = check.field("name", check::name(&self.name));
        let term = check.field("term", check::name(&self.term));
        check.finish(slug.zip(name.zip(term)).map(|(slug, (name, term))| [slug, name, term]))
    }
}

/// Gives the id of the course's place.
pub async fn create(ctx: &Context, write_ctx: WriteContext, new: NewCourse) -> AppResult<PlaceId> {
    let [slug, name, term] = new.checked(ctx).await?;
    let policy = match &new.policy {
        Some(toml) => PolicyFile::from_toml("policy", toml.as_bytes())?,
        None => PolicyFile::usual(ctx.institution.lang),
    };
    let toml = to_toml(ctx, &policy);

    let create = async |tx: &mut Tx| {
        let place =
            places::create(tx, Desk::Grades, &slug, &name, &CourseSettings { term, ..CourseSettings::default() })
                .await?;
        CourseRecords::lock(tx, place.id).await?.add_policy(tx, &toml, write_ctx.actor).await?;
        Ok(place.id)
    };
    ctx.app.store.idempotent(write_ctx, create).await
}

#[derive(Deserialize, ToSchema)]
pub struct CourseDetails {
    name: String,
    term: String,
    /// How many days the office takes to answer an appeal. If left out, it stays as it is.
    answer_days: Option<u32>,
    /// When professors must have handed in: RFC 3339, or a date and time in the institution's zone. If left out, it stays
    /// as it is. `null` clears it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    hand_in_by: Patch<String>,
}

pub async fn set_details(ctx: &Context, write_ctx: WriteContext, seen: Seen, details: CourseDetails) -> AppResult<()> {
    let mut check = Check::default();
    let (name, term) =
        (check.field("name", check::name(&details.name)), check.field("term", check::name(&details.term)));
    let answer_days = details.answer_days.map(|days| check.count("answer_days", days, 1..=MAX_ANSWER_DAYS));
    let read = |typed: Option<String>| {
        let (zone, typed) = (&ctx.institution.time_zone, typed.unwrap_or_default());
        let whole_day = |by| if typed.contains(':') { by } else { zone.end_of_day(by, 0) };
        check.field("hand_in_by", zone.read(&typed).map(|by| by.map(whole_day)))
    };
    let hand_in_by = details.hand_in_by.and_then(read);
    let names = check.finish(name.zip(term))?;
    let set = async |tx: &mut Tx, course: &mut Course| {
        seen.must_be(&course.details_version())?;
        (course.place.name, course.settings.term) = names;
        course.settings.answer_days = answer_days.or(course.settings.answer_days);
        match hand_in_by {
            Some(by) => hand_in_date::set(ctx, tx, course, by).await,
            None => Ok(()),
        }
    };
    Course::change(ctx, write_ctx, set).await
}

/// Which version of the policy is asked for, if not the latest.
#[derive(Deserialize)]
pub struct PolicyNumber {
    pub version: Option<i64>,
}

/// Every group's latest gradebook is audited again under the new policy.
pub async fn set_policy(ctx: &Context, write_ctx: WriteContext, seen: Seen, policy: &PolicyFile) -> AppResult<()> {
    let toml = to_toml(ctx, policy);
    // Whatever is stored must read back, however it was made.
    PolicyFile::from_toml("policy", toml.as_bytes())?;
    let set = async |tx: &mut Tx, course: &mut Course| {
        seen.must_be(&course.policy_version())?;
        if course.policies.len() >= MAX_POLICIES {
            return Err(AppError::conflict(Message::new("grades-too-many-versions").with("limit", MAX_POLICIES)));
        }
        if course.toml(None).ok() != Some(&toml) {
            course.add_policy(tx, &toml, write_ctx.actor).await?;
        }
        Ok(())
    };
    Course::change(ctx, write_ctx, set).await
}

fn to_toml(ctx: &Context, policy: &PolicyFile) -> String {
    policy.to_toml(crate::words(ctx.institution.lang))
}

#[derive(Deserialize, ToSchema)]
pub struct CourseGroup {
    pub group: String,
    /// The professor's name, for lists and forms. If left out or blank, it stays as it is. `null` clears it.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub professor: Patch<String>,
}

pub async fn put_group(ctx: &Context, write_ctx: WriteContext, group: CourseGroup) -> AppResult<()> {
    let mut check = Check::default();
    let name = check.field("group", check::name(&group.group));
    let professor = match group.professor {
        Some(Some(typed)) => check::text(&typed, 120).map(|name| Some(name).filter(|name| !name.is_empty())),
        Some(None) => Ok(Some(String::new())),
        None => Ok(None),
    };
    let professor = check.field("professor", professor);
    let (name, professor) = check.finish(name.zip(professor))?;
    let put =
        async |tx: &mut Tx, course: &mut Course| course.enrol_group(tx, bare_group(&name), professor).await.map(drop);
    Course::change(ctx, write_ctx, put).await
}

#[derive(Deserialize, ToSchema)]
pub struct Deadline {
    /// RFC 3339, or a date and time in the institution's zone.
    pub appeals_until: String,
}

/// Publishes the grades and tells the students, or moves the deadline if they are published already.
pub async fn publish(ctx: &Context, write_ctx: WriteContext, seen: Seen, deadline: Deadline) -> AppResult<()> {
    let wrong = |fault| AppError::field("appeals_until", fault);
    let until = ctx.institution.time_zone.read(&deadline.appeals_until).map_err(wrong)?;
    let appeals_until = until.ok_or_else(|| wrong(Message::new("field-required")))?;
    let publish = async |tx: &mut Tx, course: &mut Course| {
        seen.must_be(&course.publication_version())?;
        if course.settings.publication.is_none() && !course.has_gradebooks() {
            return Err(AppError::conflict(Message::new("grades-nothing-to-publish")));
        }
        if appeals_until < tx.now() {
            return Err(wrong(Message::new("grades-deadline-past")));
        }
        if let Some(publication) = &mut course.settings.publication {
            publication.appeals_until = appeals_until;
            return Ok(());
        }
        course.settings.publication = Some(Publication { at: tx.now(), appeals_until });
        let students = members::all(&mut *tx, course.place.id).await?;
        Ok(jobs::queue(tx, GradesNotice::Published.jobs(ctx, &students)).await?)
    };
    Course::change(ctx, write_ctx, publish).await
}

pub async fn unpublish(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    let withdraw = async |_: &mut Tx, course: &mut Course| {
        course.settings.was_published |= course.settings.publication.take().is_some();
        Ok(())
    };
    Course::change(ctx, write_ctx, withdraw).await
}
