//! The registrar's own list of who is enrolled, which the final list is compared with.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Column, Table, names};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{bare_group, titles};
use ventanilla_store::grades::enrolments::{self, Enrolment};
use ventanilla_store::{Tx, WriteContext};

use crate::grades::course::Course;
use crate::grades::roster;
use crate::uploads::{ListPreview, RowKind};
use crate::{AppError, AppResult, Context, Upload};

const COLUMNS: [Column; 6] = [
    roster::STUDENT_ID,
    Column::optional(&["group", "grupo"]).or_among(&[titles::GROUPS]),
    names::NAME,
    names::MIDDLE_NAME,
    names::SURNAME,
    names::SECOND_SURNAME,
];

pub struct EnrolledList {
    pub preview: ListPreview,
    students: Vec<Enrolment>,
}

impl EnrolledList {
    pub async fn read(ctx: &Context, file: Upload, adjustments: Adjustments) -> AppResult<Self> {
        Course::read(ctx).await?.must_be_open()?;
        let read = move || file.table().map(|table| read(&table, &adjustments));
        let (mut preview, mut students) = ctx.app.run_blocking(read).await??;
        if students.is_empty() && preview.problems.is_empty() {
            return Err(AppError::field("file", Message::new("grades-enrolled-empty")));
        }
        let erased = roster::erased_among(ctx, &Vec::from_iter(students.iter().map(|it| it.document.as_str()))).await?;
        students.retain(|student| !erased.contains(&student.document));
        preview
            .warnings
            .extend((!erased.is_empty()).then(|| Message::new("upload-erased-left-out").with("count", erased.len())));

        let known = enrolments::all(&ctx.app.store, ctx.place().id).await?.into_iter();
        let mut known: HashMap<_, _> = known.map(|it| (it.document.clone(), it)).collect();
        students
            .iter()
            .for_each(|student| preview.counts.add(RowKind::of(known.remove(&student.document).as_ref(), student)));
        preview
            .warnings
            .extend((!known.is_empty()).then(|| Message::new("grades-enrolled-dropped").with("count", known.len())));
        preview.replaced.push(known.len().to_string());
        Ok(Self { preview, students })
    }

    /// It takes the place of any earlier list.
    pub async fn apply(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        if !self.preview.problems.is_empty() {
            return Err(self.preview.problems.into());
        }
        replace(ctx, write_ctx, &self.students).await
    }
}

pub async fn replace(ctx: &Context, write_ctx: WriteContext, students: &[Enrolment]) -> AppResult<()> {
    let put = async |tx: &mut Tx, course: &mut Course| Ok(enrolments::replace(tx, course.place.id, students).await?);
    Course::change(ctx, write_ctx, put).await
}

fn read(table: &Table, adjustments: &Adjustments) -> (ListPreview, Vec<Enrolment>) {
    let mut seen = HashSet::new();
    ListPreview::read(table, (&COLUMNS, adjustments), |[id, group, name @ ..], problems| {
        let document = PersonId::new(&Problem::quote(problems.note(id.id())?));
        let (name, group_name) = (Problem::quote(&names::joined(name)), Problem::quote(bare_group(group.text())));
        seen.insert(document.clone()).then_some(Enrolment { document, name, group_name })
    })
}
