//! A course's groups, and every version of its policy, gradebooks and audits.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::places::{self, Place};
use crate::sql::{Db, FromRow, Json, Value, insert, sql};
use crate::{Actor, PlaceId, Result, Store, Tx, from_row, row};

#[derive(Clone, Debug)]
pub struct GroupRecord {
    pub name: String,
    /// For forms and lists; it may be empty. Who may act for the group is a matter of grants.
    pub professor: String,
}

#[derive(Clone, Debug)]
pub struct PolicyRecord {
    pub number: i64,
    pub toml: String,
    pub actor: Actor,
    pub at: Moment,
}

#[derive(Clone, Debug)]
pub struct Gradebook {
    pub number: i64,
    pub group_name: String,
    /// Counts from 1 within the group.
    pub version: i64,
    pub file: String,
    /// Of the file as it was uploaded.
    pub sha256: String,
    /// How many marks differ from the version before.
    pub marks_changed: i64,
    /// How many columns and formulas do.
    pub other_changes: i64,
    pub actor: Actor,
    pub at: Moment,
}

#[derive(Clone, Copy, Debug)]
pub struct AuditRecord {
    pub number: i64,
    pub gradebook: i64,
    pub policy: i64,
    /// The version of the audit's rules when it was made.
    pub version: i64,
    pub at: Moment,
}

impl AuditRecord {
    /// It goes up when the same gradebook and policy may give other findings. Version 2 reads formulas, and 3 proves a
    /// cause for each student.
    pub const VERSION: i64 = 3;
}

#[derive(Clone, Debug)]
pub struct Withdrawal {
    pub gradebook: i64,
    pub reason: String,
    pub actor: Actor,
    pub at: Moment,
}

from_row!(Withdrawal { gradebook, reason, actor, at });
from_row!(GroupRecord { name, professor });
from_row!(PolicyRecord { number, toml, actor, at });
from_row!(Gradebook { number, group_name, version, file, sha256, marks_changed, other_changes, actor, at });
from_row!(AuditRecord { number, gradebook, policy, version, at });

pub struct NewGradebook<'a, H, R> {
    pub group: &'a str,
    pub file: &'a str,
    pub sha256: &'a str,
    pub headings: &'a H,
    /// Each with the document of its student.
    pub rows: Vec<(&'a PersonId, &'a R)>,
    /// How many marks differ from the version before, and how many columns and formulas.
    pub changes: [usize; 2],
}

/// All of a course but its students. The lists are oldest first. Its methods that change it write to the database too.
#[derive(Clone, Debug)]
pub struct CourseRecords {
    pub place: Place,
    /// With `2` before `10`.
    pub groups: Vec<GroupRecord>,
    pub policies: Vec<PolicyRecord>,
    pub gradebooks: Vec<Gradebook>,
    pub audits: Vec<AuditRecord>,
    pub withdrawals: Vec<Withdrawal>,
}

impl CourseRecords {
    pub async fn read(store: &Store, place: PlaceId) -> Result<Self> {
        let mut tx = store.snapshot().await?;
        let place = places::get(&mut tx, place).await?;
        let records = Self::load(&mut tx, place).await?;
        tx.commit_keeping_caches().await.map(|()| records)
    }

    /// Other writers to the course wait until the transaction ends.
    pub async fn lock(tx: &mut Tx, place: PlaceId) -> Result<Self> {
        let place = places::lock(tx, place).await?;
        Self::load(tx, place).await
    }

    async fn load(tx: &mut Tx, place: Place) -> Result<Self> {
        let mut groups: Vec<GroupRecord> = select(tx, place.id, GroupRecord::COLUMNS, "course_groups").await?;
        groups.sort_by_cached_key(|group| (group.name.parse::<u64>().unwrap_or(u64::MAX), group.name.clone()));
        Ok(Self {
            groups,
            policies: select(tx, place.id, PolicyRecord::COLUMNS, "policies").await?,
            gradebooks: select(tx, place.id, Gradebook::COLUMNS, "gradebooks").await?,
            audits: select(tx, place.id, AuditRecord::COLUMNS, "audits").await?,
            withdrawals: select(tx, place.id, Withdrawal::COLUMNS, "withdrawals").await?,
            place,
        })
    }

    pub fn gradebook(&self, number: i64) -> Option<&Gradebook> {
        self.gradebooks.binary_search_by_key(&number, |it| it.number).ok().map(|at| &self.gradebooks[at])
    }

    pub fn audit(&self, number: i64) -> Option<AuditRecord> {
        self.audits.iter().copied().find(|audit| audit.number == number)
    }

    /// A group's gradebooks, oldest first, with any that were withdrawn.
    pub fn versions(&self, group: &str) -> impl DoubleEndedIterator<Item = &Gradebook> {
        self.gradebooks.iter().filter(move |gradebook| gradebook.group_name == group)
    }

    /// Those that were not withdrawn.
    pub fn standing_versions(&self, group: &str) -> impl DoubleEndedIterator<Item = &Gradebook> {
        self.versions(group).filter(|gradebook| self.withdrawal(gradebook.number).is_none())
    }

    pub fn withdrawal(&self, gradebook: i64) -> Option<&Withdrawal> {
        self.withdrawals.iter().find(|withdrawal| withdrawal.gradebook == gradebook)
    }

    pub fn last_audit_of(&self, gradebook: i64) -> Option<AuditRecord> {
        self.audits.iter().copied().rfind(|audit| audit.gradebook == gradebook)
    }

    /// The audit of a group's latest gradebook under the latest policy.
    pub fn current_audit(&self, group: &str) -> Option<AuditRecord> {
        self.last_audit_of(self.standing_versions(group).next_back()?.number)
    }

    pub async fn put_group(&mut self, tx: &mut Tx, group: GroupRecord) -> Result<()> {
        let update = "ON CONFLICT (place, name) DO UPDATE SET professor = excluded.professor";
        let row = row![self.place.id, &group.name, &group.professor];
        insert(tx, "course_groups (place, name, professor)", update, vec![row]).await?;
        self.groups.retain(|known| known.name != group.name);
        self.groups.push(group);
        Ok(())
    }

    pub async fn remove_group(&mut self, tx: &mut Tx, name: &str) -> Result<()> {
        self.groups.retain(|group| group.name != name);
        sql("DELETE FROM course_groups WHERE place = $1 AND name = $2")
            .bind(self.place.id)
            .bind(name)
            .run(tx)
            .await
            .map(drop)
    }

    /// Makes this the policy, and audits every group's latest gradebook under it.
    pub async fn add_policy(&mut self, tx: &mut Tx, toml: &str, actor: Actor) -> Result<()> {
        let policy =
            PolicyRecord { number: self.policies.len() as i64 + 1, toml: toml.to_owned(), actor, at: tx.now() };
        let row = row![self.place.id, policy.number, toml, actor, policy.at];
        insert(tx, &format!("policies (place, {})", PolicyRecord::COLUMNS), "", vec![row]).await?;
        self.policies.push(policy);
        let latest: Vec<_> = self.groups.iter().filter_map(|group| self.current_audit(&group.name)).collect();
        for audit in latest {
            self.add_audit(tx, audit.gradebook).await?;
        }
        Ok(())
    }

    /// Adds a version, and audits it under the latest policy.
    pub async fn add_gradebook<H: Serialize, R: Serialize>(
        &mut self,
        tx: &mut Tx,
        new: NewGradebook<'_, H, R>,
        actor: Actor,
    ) -> Result<AuditRecord> {
        let (place, number) = (self.place.id, self.gradebooks.len() as i64 + 1);
        let version = self.versions(new.group).count() as i64 + 1;
        let add = format!(
            "INSERT INTO gradebooks (place, {0}, headings) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING {0}",
            Gradebook::COLUMNS
        );
        let add = sql(add).bind(place).bind(number).bind(new.group).bind(version).bind(new.file).bind(new.sha256);
        let add = add
            .bind(new.changes[0] as i64)
            .bind(new.changes[1] as i64)
            .bind(actor)
            .bind(tx.now())
            .bind(Json(new.headings));
        self.gradebooks.push(add.one(&mut *tx).await?);

        let rows = (1_i64..)
            .zip(new.rows)
            .map(|(position, (document, body))| row![place, number, position, document.as_str(), document, Json(body)]);
        let rows = rows.collect();
        insert(tx, "gradebook_rows (place, gradebook, position, document, person, body)", "", rows).await?;
        self.add_audit(tx, number).await
    }

    /// Withdraws a group's current version. The one before it, if any, is audited again under the latest policy.
    pub async fn withdraw(&mut self, tx: &mut Tx, gradebook: &Gradebook, reason: String, actor: Actor) -> Result<()> {
        let row = row![self.place.id, gradebook.number, &reason, actor, tx.now()];
        insert(tx, &format!("withdrawals (place, {})", Withdrawal::COLUMNS), "", vec![row]).await?;
        self.withdrawals.push(Withdrawal { gradebook: gradebook.number, reason, actor, at: tx.now() });
        if let Some(audit) = self.current_audit(&gradebook.group_name) {
            self.add_audit(tx, audit.gradebook).await?;
        }
        Ok(())
    }

    /// Gives all that is in the group `from` to the group `to`, whose versions are numbered again in the order of their arrival.
    pub async fn move_group(&mut self, tx: &mut Tx, from: &str, to: GroupRecord) -> Result<()> {
        let place = self.place.id;
        let statements = [
            // Negative for a moment, so that no two versions clash.
            "UPDATE gradebooks SET group_name = $3, version = -number WHERE place = $1 AND group_name IN ($2, $3)",
            "UPDATE appeals SET group_name = $3 WHERE place = $1 AND group_name = $2",
            "UPDATE corrections SET group_name = $3 WHERE place = $1 AND group_name = $2",
            "UPDATE justifications SET group_name = $3 WHERE place = $1 AND group_name = $2",
        ];
        for statement in statements {
            sql(statement).bind(place).bind(from).bind(&to.name).run(tx).await?;
        }
        let moved = self.gradebooks.iter_mut().filter(|it| it.group_name == from || it.group_name == to.name);
        for (version, gradebook) in (1..).zip(moved) {
            (gradebook.group_name, gradebook.version) = (to.name.clone(), version);
            let update = sql("UPDATE gradebooks SET version = $3 WHERE place = $1 AND number = $2");
            update.bind(place).bind(gradebook.number).bind(version).run(tx).await?;
        }
        self.remove_group(tx, from).await?;
        self.put_group(tx, to).await
    }

    pub async fn set_changes(&self, tx: &mut Tx, gradebook: i64, [marks, others]: [usize; 2]) -> Result<()> {
        let update =
            sql("UPDATE gradebooks SET marks_changed = $3, other_changes = $4 WHERE place = $1 AND number = $2");
        update.bind(self.place.id).bind(gradebook).bind(marks as i64).bind(others as i64).run(tx).await.map(drop)
    }

    async fn add_audit(&mut self, tx: &mut Tx, gradebook: i64) -> Result<AuditRecord> {
        let audit = AuditRecord {
            number: self.audits.len() as i64 + 1,
            gradebook,
            policy: self.policies.len() as i64,
            version: AuditRecord::VERSION,
            at: tx.now(),
        };
        let row = row![self.place.id, audit.number, gradebook, audit.policy, audit.version, audit.at];
        insert(tx, &format!("audits (place, {})", AuditRecord::COLUMNS), "", vec![row]).await?;
        self.audits.push(audit);
        Ok(audit)
    }
}

async fn select<T: FromRow + Send>(tx: &mut Tx, place: PlaceId, columns: &str, table: &str) -> Result<Vec<T>> {
    sql(format!("SELECT {columns} FROM {table} WHERE place = $1 ORDER BY 1")).bind(place).all(tx).await
}

/// The titles of a gradebook's columns. They are long, and so are not read with the course.
pub async fn headings<'a, T: DeserializeOwned + Send>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    gradebook: i64,
) -> Result<T> {
    let select = sql("SELECT headings FROM gradebooks WHERE place = $1 AND number = $2").bind(place).bind(gradebook);
    select.one(db).await.map(|(Json(headings),)| headings)
}

/// A gradebook's students in their order, without any who were erased.
pub async fn rows<'a, T: DeserializeOwned + Send>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    gradebook: i64,
) -> Result<Vec<T>> {
    let select = sql("SELECT body FROM gradebook_rows WHERE place = $1 AND gradebook = $2 ORDER BY position");
    let rows: Vec<(Json<T>,)> = select.bind(place).bind(gradebook).all(db).await?;
    Ok(rows.into_iter().map(|(Json(row),)| row).collect())
}

/// Each gradebook that has one of these students, with that student.
pub async fn gradebooks_of<'a>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    students: &[PersonId],
) -> Result<Vec<(i64, PersonId)>> {
    let select = sql("SELECT gradebook, document FROM gradebook_rows WHERE place = $1 AND person").bind(place);
    let spellings = students.iter().flat_map(|id| [id.into(), (&PersonId::kept_apart(id.as_str())).into()]);
    let found: Vec<(i64, String)> = select.among(spellings.collect::<Vec<Value>>(), db).await?;
    Ok(found.into_iter().map(|(gradebook, document)| (gradebook, PersonId::new(&document))).collect())
}

/// A student's row in each gradebook that has one, oldest first, with the gradebook's number.
pub async fn rows_of_student<'a, T: DeserializeOwned + Send>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    document: &PersonId,
) -> Result<Vec<(i64, T)>> {
    let select = sql("SELECT gradebook, body FROM gradebook_rows WHERE place = $1 AND person = $2");
    let mut rows: Vec<(i64, Json<T>)> = select.bind(place).bind(document).all(db).await?;
    // With `ORDER BY`, SQLite would read the whole course in that order.
    rows.sort_by_key(|(gradebook, _)| *gradebook);
    Ok(rows.into_iter().map(|(gradebook, Json(row))| (gradebook, row)).collect())
}

/// Changes a stored version of the policy in place, which only erasure may do.
pub async fn rewrite_policy(tx: &mut Tx, place: PlaceId, number: i64, toml: &str) -> Result<()> {
    let update = sql("UPDATE policies SET toml = $3 WHERE place = $1 AND number = $2");
    update.bind(place).bind(number).bind(toml).run(tx).await.map(drop)
}

/// Every version of a course's policy, archived or not.
pub async fn policies(tx: &mut Tx, place: PlaceId) -> Result<Vec<PolicyRecord>> {
    select(tx, place, PolicyRecord::COLUMNS, "policies").await
}
