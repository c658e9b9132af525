//! Files that the office uploads. Each is read twice: once for a preview, and again to be applied.

mod requests;
mod roster;
mod schedule;

use ventanilla_files::export::Listing;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Round};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{WriteContext, named_enum};

use super::filing::Application;
use crate::{AppError, AppResult, Context, Upload};

pub use roster::apply as replace_roster;

/// How many rows a preview shows.
const SAMPLE: usize = 20;

named_enum! {
    pub enum Topic {
        Roster = "roster",
        Groups = "groups",
        Timetables = "timetables",
        Requests = "requests",
    }
}

/// A file that is sound, and what applying it would do.
pub struct Prepared {
    pub summary: Vec<Message>,
    pub sample: Listing<'static>,
    change: Change,
}

enum Change {
    Roster(Vec<Member>),
    /// Each with the course or the document that it is about.
    Schedule(Vec<(String, Command)>),
    Requests(Vec<Application>),
}

/// A file, and a copy of what it is checked against.
struct Source {
    ctx: Context,
    file: Upload,
    round: Round,
    members: Vec<Member>,
}

pub async fn prepare(ctx: &Context, topic: Topic, file: Upload) -> AppResult<Prepared> {
    let round = super::read(ctx, |round, _| Ok(round.clone())).await?;
    let members = members::all(&ctx.app.store, ctx.place().id).await?;
    let source = Source { ctx: ctx.clone(), file, round, members };
    let read = move || match topic {
        Topic::Roster => roster::read(&source),
        Topic::Groups => schedule::read_groups(&source),
        Topic::Timetables => schedule::read_students(&source),
        Topic::Requests => requests::read(&source),
    };
    let prepared = ctx.app.run_blocking(read).await??;
    if prepared.sample.rows.is_empty() {
        Err(AppError::invalid(Message::new("seats-upload-empty")))
    } else {
        Ok(prepared)
    }
}

impl Prepared {
    pub async fn apply(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        match self.change {
            Change::Roster(members) => roster::apply(ctx, write_ctx, members).await,
            Change::Schedule(commands) => schedule::apply(ctx, write_ctx, commands).await,
            Change::Requests(applications) => requests::apply(ctx, write_ctx, applications).await,
        }
    }
}
