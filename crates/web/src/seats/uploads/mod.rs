//! Files that the office uploads. Each is read twice: once for a preview, and again to be applied.

mod requests;
mod roster;
mod schedule;

use ventanilla_files::export::Listing;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Round};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Origin, named_enum};

pub(super) use roster::apply as replace_roster;

use super::filing::Application;
use crate::http::{Trouble, Upload, Visit};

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
pub(super) struct Prepared {
    pub(super) summary: Vec<Message>,
    pub(super) sample: Listing<'static>,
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
    visit: Visit,
    file: Upload,
    round: Round,
    members: Vec<Member>,
}

pub(super) async fn prepare(visit: &Visit, topic: Topic, file: Upload) -> Result<Prepared, Trouble> {
    let round = super::read(visit, |round, _| Ok(round.clone())).await?;
    let members = members::all(&visit.app.store, visit.place().id).await?;
    let source = Source { visit: visit.clone(), file, round, members };
    let read = move || match topic {
        Topic::Roster => roster::read(&source),
        Topic::Groups => schedule::read_groups(&source),
        Topic::Timetables => schedule::read_students(&source),
        Topic::Requests => requests::read(&source),
    };
    let prepared = visit.app.limits.heavy(read).await??;
    if prepared.sample.rows.is_empty() {
        Err(Trouble::invalid(Message::new("seats-upload-empty")))
    } else {
        Ok(prepared)
    }
}

impl Prepared {
    pub(super) async fn apply(self, visit: &Visit, origin: Origin) -> Result<(), Trouble> {
        match self.change {
            Change::Roster(members) => roster::apply(visit, origin, members).await,
            Change::Schedule(commands) => schedule::apply(visit, origin, commands).await,
            Change::Requests(applications) => requests::apply(visit, origin, applications).await,
        }
    }
}
