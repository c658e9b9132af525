//! Asking each group's teacher how many students they will take, through a private link.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, CourseId, Group, GroupId, Round};
use ventanilla_sheets::words::Message;
use ventanilla_store::{WriteContext, details};

use crate::notice::Notice;
use crate::seats::access::{self, Reach};
use crate::seats::notices::SeatsNotice;
use crate::seats::profile::RoundProfile;
use crate::seats::{notes, writer};
use crate::{AppError, AppResult, Context, Destination, ErrorKind, check};

/// A larger answer is a slip.
pub const MAX_ANSWER: u32 = 500;

/// Kept beside the ledger, by group. Any of it may be empty.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Teacher {
    pub name: String,
    pub email: String,
    /// How many times the link has been replaced.
    pub relinked: u32,
    /// When the link was last mailed.
    pub mailed_at: Option<Moment>,
}

impl Teacher {
    /// If the link was mailed to another address, it is voided.
    pub fn replaced_by(&self, name: String, email: String) -> Self {
        if self.mailed_at.is_some() && email != self.email {
            return Self { name, email, relinked: self.relinked + 1, mailed_at: None };
        }
        Self { name, email, ..*self }
    }
}

/// A group as its teacher sees it: counts, and nothing about any student.
pub struct GroupView {
    pub id: GroupId,
    pub course_id: CourseId,
    pub course: String,
    pub group: Group,
    /// The group's name, with its activity if the course has several.
    pub name: String,
    /// The eligible students who have a seat in it or would take one.
    pub wanting: usize,
    pub teacher: Teacher,
}

impl GroupView {
    pub fn of(round: &Round, id: GroupId, teacher: Teacher) -> Self {
        let group = round.groups()[id].clone();
        let course = crate::seats::listing::label(&round.courses()[group.course]);
        Self {
            id,
            course_id: group.course,
            course,
            group,
            name: round.group_label(id),
            wanting: round.wanting(id),
            teacher,
        }
    }

    /// `2016699 · Cálculo · Group 2`
    pub fn label(&self, ctx: &Context) -> String {
        match self.name.as_str() {
            "" => self.course.clone(),
            name => format!("{} · {}", self.course, ctx.t("seats-group-named").with("name", name)),
        }
    }

    /// The teacher's private page.
    pub fn page(&self, ctx: &Context) -> Destination {
        Destination::Teacher {
            group: self.id,
            key: ctx.app.signer.link(ctx.place().id, &link_item(self.id, self.teacher.relinked)),
        }
    }

    /// Whether someone wants the group, and its teacher has not answered.
    pub fn is_awaited(&self) -> bool {
        self.wanting > 0 && self.group.answer.is_none()
    }
}

fn link_item(group: GroupId, relinked: u32) -> String {
    format!("teacher/{group}/{relinked}")
}

pub async fn teacher(ctx: &Context, group: GroupId) -> AppResult<Teacher> {
    Ok(details::get(&ctx.app.store, ctx.place().id, notes::TEACHER, group as i64).await?.unwrap_or_default())
}

/// The group, if its course still has it.
pub async fn find(ctx: &Context, id: GroupId) -> AppResult<Option<GroupView>> {
    let teacher = teacher(ctx, id).await?;
    crate::seats::read(ctx, |round, _| {
        let exists = round.groups().get(id).is_some_and(|group| round.courses()[group.course].groups.contains(&id));
        Ok(exists.then(|| GroupView::of(round, id, teacher)))
    })
    .await
}

/// The group that a private link opens.
pub async fn open(ctx: &Context, id: GroupId, key: &str) -> AppResult<GroupView> {
    let view = find(ctx, id).await?.ok_or_else(AppError::not_found)?;
    let opens = |relinked: u32| ctx.app.signer.opens(ctx.place().id, &link_item(id, relinked), key);
    if opens(view.teacher.relinked) {
        Ok(view)
    } else if (0..view.teacher.relinked).any(opens) {
        Err(AppError::new(ErrorKind::NotFound, Message::new("seats-link-replaced")))
    } else {
        Err(AppError::not_found())
    }
}

/// The groups of the caller's courses, by course.
pub async fn groups(ctx: &Context) -> AppResult<Vec<GroupView>> {
    let mut teachers: HashMap<i64, Teacher> = notes::all(ctx, notes::TEACHER).await?;
    crate::seats::read(ctx, |round, _| {
        let reach = Reach::of(ctx);
        let ids = reach.courses(round).filter(|course| course.listed).flat_map(|course| &course.groups);
        Ok(ids.map(|&id| GroupView::of(round, id, teachers.remove(&(id as i64)).unwrap_or_default())).collect())
    })
    .await
}

pub async fn answer(ctx: &Context, write_ctx: WriteContext, group: GroupId, key: &str, seats: &str) -> AppResult<()> {
    open(ctx, group, key).await?;
    let seats = check::count(seats, 0, MAX_ANSWER).map_err(|fault| AppError::field("seats", fault))?;
    writer::write(ctx, write_ctx, move |writer| {
        let least = writer.round().groups()[group].least_seats();
        if seats < least {
            return Err(AppError::field("seats", Message::new("seats-teacher-least").with("count", least)));
        }
        writer.run(Command::Answer { group, seats }).map(drop)
    })
    .await
}

/// Mails their link to each teacher who is awaited and has an address, and says how many they are.
pub async fn remind(ctx: &Context, write_ctx: WriteContext) -> AppResult<usize> {
    if !ctx.app.config.sends_mail() {
        return Err(AppError::conflict(Message::new("mail-off")));
    }
    let mut awaited = groups(ctx).await?;
    awaited.retain(|view| view.is_awaited() && !view.teacher.email.is_empty());
    writer::write(ctx, write_ctx, move |writer| {
        let profile = RoundProfile { asks_teachers: true, ..writer.tx.settings()? };
        writer.tx.set_settings(&profile)?;
        for GroupView { id, teacher, .. } in &awaited {
            let notice = SeatsNotice::Teacher { group: *id, is_reminder: teacher.mailed_at.is_some() };
            writer.tx.queue(notice.job(writer.ctx, None));
            let mailed = Teacher { mailed_at: Some(writer.tx.now()), ..teacher.clone() };
            writer.tx.put_detail(notes::TEACHER, *id as i64, None, &mailed);
        }
        Ok(awaited.len())
    })
    .await
}

/// Voids a group's link, so that a new one can be given.
pub async fn relink(ctx: &Context, write_ctx: WriteContext, group: GroupId) -> AppResult<()> {
    let view = find(ctx, group).await?.ok_or_else(AppError::not_found)?;
    writer::write(ctx, write_ctx, move |writer| {
        access::course(writer.ctx, writer.round(), view.course_id)?;
        let teacher = Teacher { relinked: view.teacher.relinked + 1, mailed_at: None, ..view.teacher };
        writer.tx.put_detail(notes::TEACHER, group as i64, None, &teacher);
        Ok(())
    })
    .await
}
