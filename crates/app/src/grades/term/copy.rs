//! A course again for another term, with none of its students.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::grades::PolicyFile;
use ventanilla_store::grades::CourseRecords;
use ventanilla_store::{PlaceId, Tx, WriteContext};

use crate::grades::course::{Course, CourseSettings, NewCourse};
use crate::office::copies;
use crate::{AppResult, Context};

#[derive(Deserialize, ToSchema)]
pub struct CourseCopy {
    /// Its name in links. If left out, it is made from `name` and `term`.
    pub slug: Option<String>,
    pub name: String,
    pub term: String,
}

/// It has the rules, the remembered columns, the groups and the team. Gives the id of its place.
pub async fn copy(
    ctx: &Context,
    write_ctx: WriteContext,
    CourseCopy { slug, name, term }: CourseCopy,
) -> AppResult<PlaceId> {
    let [slug, name, term] = NewCourse { slug, name, term, policy: None }.checked(ctx).await?;
    let old = Course::read(ctx).await?;
    let toml = PolicyFile::without_students(old.toml(None)?, |_| true, ctx.officially().words);
    let CourseSettings { remembered, answer_days, .. } = old.settings.clone();
    let settings = CourseSettings { term, remembered, answer_days, ..CourseSettings::default() };
    let copy = async |tx: &mut Tx| {
        let place = copies::create(tx, &old.place, [&slug, &name], &settings, write_ctx.actor).await?;
        let mut course = CourseRecords::lock(tx, place).await?;
        course.add_policy(tx, &toml, write_ctx.actor).await?;
        for group in &old.groups {
            course.put_group(tx, group.clone()).await?;
        }
        Ok(place)
    };
    ctx.app.store.idempotent(write_ctx, copy).await
}
