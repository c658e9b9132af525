//! Files that people attach to a case: PDF, JPEG and PNG. It is for the desk to say who may add or fetch a case's files.

use tokio::sync::OwnedSemaphorePermit;
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
pub use ventanilla_store::attachments::Attachment;
use ventanilla_store::sql::Db;
use ventanilla_store::{Actor, PlaceId, Tx, attachments, random};

use crate::export::{self, Export, FileType};
use crate::{AppError, AppResult, Context, Upload, lanes};

pub const MAX_FILE_MIB: usize = 12;
/// Of the files that are sent at once.
pub const MAX_SENT_MIB: usize = 24;
pub const MAX_FILES_A_CASE: usize = 8;
const MAX_PLACE_GIB: i64 = 10;
const MAX_NAME_CHARS: usize = 80;
/// The field of a form that has them.
pub const FIELD: &str = "attachment";

/// A case, such as `appeal/3`. Its text is stored.
pub(crate) struct Matter(PlaceId, String);

/// Files that have been checked, and whose turn it is to be written.
#[derive(Default)]
pub(crate) struct Attaching {
    files: Vec<(Upload, FileType)>,
    /// One sender's files are written at a time, so that no other write ever waits for more than those.
    _turn: Option<OwnedSemaphorePermit>,
}

fn refused(fault: Message) -> AppError {
    AppError::field(FIELD, fault)
}

pub fn too_much() -> AppError {
    refused(Message::new("attachment-too-much").with("mib", MAX_SENT_MIB))
}

impl Attaching {
    pub(crate) async fn new(ctx: &Context, uploads: Vec<Upload>) -> AppResult<Self> {
        let checked = |file: Upload| match FileType::of_content(&file.bytes) {
            _ if file.bytes.len() > MAX_FILE_MIB << 20 => {
                Err(refused(Message::new("attachment-too-large").with("file", &file.name).with("mib", MAX_FILE_MIB)))
            }
            Some(file_type) => Ok((file, file_type)),
            None => Err(refused(Message::new("attachment-wrong-type").with("file", &file.name))),
        };
        let files: Vec<_> = uploads.into_iter().map(checked).collect::<AppResult<_>>()?;
        if files.iter().map(|(file, _)| file.bytes.len()).sum::<usize>() > MAX_SENT_MIB << 20 {
            return Err(too_much());
        }
        let turn = if files.is_empty() { None } else { Some(lanes::turn(&ctx.app.attachment_writes).await?) };
        Ok(Self { files, _turn: turn })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Those for one of several cases. The turn stays with the rest.
    pub(crate) fn take_first(&mut self, count: usize) -> Self {
        Self { files: self.files.drain(..count).collect(), _turn: None }
    }

    /// The case's place must be locked.
    pub(crate) async fn store(&self, tx: &mut Tx, matter: &Matter, owner: &PersonId, actor: Actor) -> AppResult<()> {
        if self.is_empty() {
            return Ok(());
        }
        if matter.files(&mut *tx).await?.len() + self.files.len() > MAX_FILES_A_CASE {
            return Err(refused(Message::new("attachment-too-many").with("limit", MAX_FILES_A_CASE)));
        }
        if attachments::total_size(tx, matter.0).await? > MAX_PLACE_GIB << 30 {
            return Err(refused(Message::new("attachment-no-room")));
        }
        for (Upload { name, bytes, .. }, file_type) in &self.files {
            let (name, media_type) = (name.chars().take(MAX_NAME_CHARS).collect(), file_type.media_type().to_owned());
            let file = Attachment { id: random::id(), name, media_type, size: bytes.len() as i64, actor, at: tx.now() };
            attachments::add(tx, matter.0, &matter.1, owner, file, bytes.to_vec()).await?;
        }
        Ok(())
    }
}

impl Matter {
    pub(crate) fn new(place: PlaceId, kind: &str, number: i64) -> Self {
        Self(place, format!("{kind}/{number}"))
    }

    pub(crate) async fn files<'a>(&self, db: impl Into<Db<'a>>) -> AppResult<Vec<Attachment>> {
        Ok(attachments::of(db, self.0, &self.1).await?)
    }

    pub(crate) async fn file<'a>(&self, db: impl Into<Db<'a>>, id: i64) -> AppResult<Attachment> {
        self.files(db).await?.into_iter().find(|file| file.id == id).ok_or_else(AppError::not_found)
    }

    /// Its name is `name`, or else the one that it came with. The extension is always that of its content.
    pub(crate) async fn download(&self, ctx: &Context, id: i64, name: Option<String>) -> AppResult<Export> {
        let file = self.file(&ctx.app.store, id).await?;
        let stem = file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem);
        let _turn = lanes::turn(&ctx.app.attachment_reads).await?;
        let bytes = attachments::bytes(&ctx.app.store, self.0, id).await?;
        let file_type =
            FileType::of_content(&bytes).ok_or_else(|| AppError::internal("an attachment of no known type"))?;
        Export::of_bytes(name.unwrap_or_else(|| export::plain_name(stem)), file_type, &bytes)
    }

    pub(crate) async fn remove(&self, tx: &mut Tx, file: &Attachment) -> AppResult<()> {
        Ok(attachments::remove(tx, self.0, file.id).await?)
    }

    pub(crate) async fn set_owner(&self, tx: &mut Tx, owner: &PersonId) -> AppResult<()> {
        Ok(attachments::set_owner(tx, self.0, &self.1, owner).await?)
    }
}
