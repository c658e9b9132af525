//! Gradebooks, audits and appeals.

pub mod appeals;
pub mod corrections;
pub mod enrolments;
pub mod justifications;
pub mod omissions;
mod records;
pub mod second_gradings;
pub mod upgrade;

pub use records::{
    AuditRecord, CourseRecords, Gradebook, GroupRecord, NewGradebook, PolicyRecord, Withdrawal, gradebooks_of,
    headings, policies, rewrite_policy, rows, rows_of_student,
};
use ventanilla_rules::PersonId;

use crate::PlaceId;
use crate::sql::{Query, sql};

/// A course's rows in `table`: one student's, or everybody's.
fn select_about(columns: &str, table: &str, order: &str, place: PlaceId, student: Option<&PersonId>) -> Query {
    let select = |filter| sql(format!("SELECT {columns} FROM {table} WHERE place = $1{filter} ORDER BY {order}"));
    match student {
        Some(student) => select(" AND person = $2").bind(place).bind(student),
        None => select("").bind(place),
    }
}
