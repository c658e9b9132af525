//! A course: its term, its policy, its groups, and whether its grades are published.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::gradebook::Assignment;
use ventanilla_files::grades::{PolicyFile, bare_group, same_group};
use ventanilla_files::words::Message;
use ventanilla_rules::grades::Publication;
use ventanilla_store::grades::{Audit, Group, Register};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{Origin, Tx, members, outbox};

use super::letters;
use crate::http::check::{self, Check};
use crate::http::{Trouble, Visit};

const MAX_GROUPS: usize = 200;
const MAX_POLICIES: usize = 500;

/// What is kept in the course's place. Its JSON is stored for good.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) term: String,
    pub(super) publication: Option<Publication>,
    pub(super) remembered: Vec<Remembered>,
    /// Counted here, so that an erased one's number is never given again.
    pub(super) appeals: i64,
    pub(super) forms: i64,
}

/// A choice about a column. A professor's holds only for their own group.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Remembered {
    pub(super) group: Option<String>,
    pub(super) assignment: Assignment,
}

#[derive(Clone)]
pub(super) struct Course {
    register: Register,
    pub(super) settings: Settings,
}

impl Deref for Course {
    type Target = Register;

    fn deref(&self) -> &Register {
        &self.register
    }
}

impl DerefMut for Course {
    fn deref_mut(&mut self) -> &mut Register {
        &mut self.register
    }
}

impl Course {
    pub(super) async fn read(visit: &Visit) -> Result<Self, Trouble> {
        Self::of(Register::read(&visit.app.store, visit.place().id).await?)
    }

    /// Runs `write` once, with the course locked, and saves its settings afterwards.
    pub(super) async fn change<T: Serialize + DeserializeOwned>(
        visit: &Visit,
        origin: Origin,
        write: impl AsyncFnOnce(&mut Tx, &mut Self) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let locked = async |tx: &mut Tx| {
            let mut course = Self::of(Register::lock(tx, visit.place().id).await?)?;
            let answer = write(tx, &mut course).await?;
            places::update(course.place.id, &course.place.name, &course.settings).run(tx).await?;
            Ok(answer)
        };
        visit.app.store.once(origin, locked).await
    }

    fn of(register: Register) -> Result<Self, Trouble> {
        Ok(Self { settings: register.place.settings::<Option<_>>()?.unwrap_or_default(), register })
    }

    /// The policy's text in the version with this number, or in the latest.
    pub(super) fn toml(&self, number: Option<i64>) -> Result<&str, Trouble> {
        let policy = self.policies.iter().rfind(|policy| number.is_none_or(|number| policy.number == number));
        policy.map(|policy| policy.toml.as_str()).ok_or_else(Trouble::not_found)
    }

    pub(super) fn policy(&self, number: Option<i64>) -> Result<PolicyFile, Trouble> {
        PolicyFile::from_toml("", self.toml(number)?.as_bytes())
            .map_err(|_| Trouble::internal("a stored policy is invalid"))
    }

    pub(super) fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| same_group(&group.name, name))
    }

    /// The current audits of the groups that the visitor oversees.
    pub(super) fn current_audits(&self, visit: &Visit) -> Vec<Audit> {
        self.groups.iter().filter(|it| visit.oversees(&it.name)).filter_map(|it| self.current_audit(&it.name)).collect()
    }

    /// Audits are worked out before the course is locked. This refuses to act on them if there have been others since.
    pub(super) fn must_be_as(&self, seen: &Self) -> Result<(), Trouble> {
        let is_same = self.audits.len() == seen.audits.len() && self.policies.len() == seen.policies.len();
        if is_same { Ok(()) } else { Err(changed_meanwhile()) }
    }

    /// The name that the course has for this group, which is added if it is new.
    pub(super) async fn enrol_group(
        &mut self,
        tx: &mut Tx,
        name: &str,
        professor: Option<String>,
    ) -> Result<String, Trouble> {
        let mut group = match self.group(name) {
            Some(known) => known.clone(),
            None if self.groups.len() < MAX_GROUPS => Group { name: name.to_owned(), professor: String::new() },
            None => return Err(Trouble::conflict(Message::new("grades-too-many-groups").with("limit", MAX_GROUPS))),
        };
        group.professor = professor.unwrap_or(group.professor);
        self.put_group(tx, group.clone()).await?;
        Ok(group.name)
    }
}

pub(super) fn changed_meanwhile() -> Trouble {
    Trouble::conflict(Message::new("grades-changed-meanwhile"))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct NewCourse {
    pub(super) slug: String,
    pub(super) name: String,
    /// Such as `2027-1`.
    pub(super) term: String,
    /// The policy in TOML. Without it, the default course's.
    pub(super) policy: Option<String>,
}

/// Gives the id of the course's place.
pub(super) async fn create(visit: &Visit, origin: Origin, new: NewCourse) -> Result<i64, Trouble> {
    let mut check = Check::default();
    let slug = check.field("slug", check::slug(&new.slug));
    let name = check.field("name", check::name(&new.name));
    let term = check.field("term", check::name(&new.term));
    let (slug, (name, term)) = check.finish(slug.zip(name.zip(term)))?;
    let policy = match &new.policy {
        Some(toml) => PolicyFile::from_toml("policy", toml.as_bytes())?,
        None => PolicyFile::usual(visit.institution.lang),
    };
    let toml = to_toml(visit, &policy);

    let create = async |tx: &mut Tx| {
        let place = places::create(tx, Desk::Grades, &slug, &name, &Settings { term, ..Settings::default() }).await?;
        Register::lock(tx, place.id).await?.add_policy(tx, &toml, origin.actor).await?;
        Ok(place.id)
    };
    visit.app.store.once(origin, create).await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct CourseDetails {
    name: String,
    term: String,
}

pub(super) async fn rename(visit: &Visit, origin: Origin, details: CourseDetails) -> Result<(), Trouble> {
    let mut check = Check::default();
    let (name, term) =
        (check.field("name", check::name(&details.name)), check.field("term", check::name(&details.term)));
    let details = check.finish(name.zip(term))?;
    let rename = async |_: &mut Tx, course: &mut Course| {
        (course.place.name, course.settings.term) = details;
        Ok(())
    };
    Course::change(visit, origin, rename).await
}

/// Which version of the policy is asked for, if not the latest.
#[derive(Deserialize)]
pub(super) struct Version {
    pub(super) version: Option<i64>,
}

/// Every group's latest gradebook is audited again under the new policy.
pub(super) async fn set_policy(visit: &Visit, origin: Origin, policy: &PolicyFile) -> Result<(), Trouble> {
    let toml = to_toml(visit, policy);
    // Whatever is stored must read back, however it was made.
    PolicyFile::from_toml("policy", toml.as_bytes())?;
    let set = async |tx: &mut Tx, course: &mut Course| {
        if course.policies.len() >= MAX_POLICIES {
            return Err(Trouble::conflict(Message::new("grades-too-many-versions").with("limit", MAX_POLICIES)));
        }
        if course.toml(None).ok() != Some(&toml) {
            course.add_policy(tx, &toml, origin.actor).await?;
        }
        Ok(())
    };
    Course::change(visit, origin, set).await
}

fn to_toml(visit: &Visit, policy: &PolicyFile) -> String {
    policy.to_toml(crate::words(visit.institution.lang))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct CourseGroup {
    pub(super) group: String,
    /// The professor's name, for lists and forms.
    #[serde(default)]
    pub(super) professor: String,
}

pub(super) async fn put_group(visit: &Visit, origin: Origin, group: CourseGroup) -> Result<(), Trouble> {
    let mut check = Check::default();
    let name = check.field("group", check::name(&group.group));
    let professor = check.field("professor", check::text(&group.professor, 120));
    let (name, professor) = check.finish(name.zip(professor))?;
    let put = async |tx: &mut Tx, course: &mut Course| {
        course.enrol_group(tx, bare_group(&name), Some(professor)).await.map(drop)
    };
    Course::change(visit, origin, put).await
}

/// Only a group that has handed nothing in, since every version is kept.
pub(super) async fn remove_group(visit: &Visit, origin: Origin, name: &str) -> Result<(), Trouble> {
    let remove = async |tx: &mut Tx, course: &mut Course| match course.current_audit(name) {
        Some(_) => Err(Trouble::conflict(Message::new("grades-group-in-use"))),
        None => Ok(course.remove_group(tx, name).await?),
    };
    Course::change(visit, origin, remove).await
}

pub(super) async fn forget_columns(visit: &Visit, origin: Origin) -> Result<(), Trouble> {
    let forget = async |_: &mut Tx, course: &mut Course| {
        course.settings.remembered.clear();
        Ok(())
    };
    Course::change(visit, origin, forget).await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Deadline {
    /// RFC 3339, or a date and time in the institution's zone.
    pub(super) appeals_until: String,
}

/// Publishes the grades and tells the students, or moves the deadline if they are published already.
pub(super) async fn publish(visit: &Visit, origin: Origin, deadline: Deadline) -> Result<(), Trouble> {
    let wrong = |fault| Trouble::field("appeals_until", fault);
    let until = visit.institution.time_zone.read(&deadline.appeals_until).map_err(wrong)?;
    let appeals_until = until.ok_or_else(|| wrong(Message::new("field-required")))?;
    let publish = async |tx: &mut Tx, course: &mut Course| {
        if let Some(publication) = &mut course.settings.publication {
            publication.appeals_until = appeals_until;
            return Ok(());
        }
        if appeals_until < tx.now() {
            return Err(wrong(Message::new("grades-deadline-past")));
        }
        course.settings.publication = Some(Publication { at: tx.now(), appeals_until });
        let students = members::all(&mut *tx, course.place.id).await?;
        Ok(outbox::queue(tx, letters::published(visit, &students, appeals_until)).await?)
    };
    Course::change(visit, origin, publish).await
}

pub(super) async fn unpublish(visit: &Visit, origin: Origin) -> Result<(), Trouble> {
    let withdraw = async |_: &mut Tx, course: &mut Course| {
        course.settings.publication = None;
        Ok(())
    };
    Course::change(visit, origin, withdraw).await
}
