//! `ventanilla backup` and `ventanilla restore`

use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};
use ventanilla_store::{Store, backup};

use super::database::Database;
use crate::console::{Console, Failure, Outcome};
use crate::streams::Input;

#[derive(clap::Args)]
pub(crate) struct BackupArgs {
    #[arg(value_name = "FILE")]
    file: PathBuf,

    #[command(flatten)]
    database: Database,
}

pub(super) async fn write(args: BackupArgs, console: &Console) -> Result<Outcome, Failure> {
    let store = Store::open_existing(&args.database.url).await?;
    let rows = if args.file == Path::new("-") {
        backup::write(&store, BufWriter::new(io::stdout())).await?
    } else {
        write_file(&store, &args.file).await?
    };
    console.note(&console.words.t("backup-written").with("count", rows).to_string());
    Ok(Outcome::Success)
}

/// The file gets its name only once it is whole and on disk, and only its owner can read it.
async fn write_file(store: &Store, path: &Path) -> Result<u64, Failure> {
    let place = || Location::file(path.display().to_string());
    let failed = |error: io::Error| Problem::from_io(place(), &error);
    if path.exists() {
        return Err(Problem::new(place(), Message::new("backup-exists")).into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = NamedTempFile::new_in(folder).map_err(failed)?;

    let rows = backup::write(store, BufWriter::new(draft.as_file())).await?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist_noclobber(path).map_err(|refusal| failed(refusal.error))?;
    Ok(rows)
}

pub(super) async fn restore(args: BackupArgs, console: &Console) -> Result<Outcome, Failure> {
    let input = Input::open(&args.file, console)?;
    let rows = backup::restore(&args.database.url, BufReader::new(input.reader)).await?;
    console.note(&console.words.t("backup-restored").with("count", rows).to_string());
    Ok(Outcome::Success)
}
