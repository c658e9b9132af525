//! Where a desk reads from and writes to: files, or the standard streams.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use tempfile::NamedTempFile;
use ventanilla_sheets::text::PrintableJson;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_sheets::{Location, Problem};

use crate::console::{Console, Failure};

const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Table,
    Csv,
    Json,
}

/// An open input, and what messages call it.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read>,
}

impl Input {
    /// A file, or standard input for `-`.
    pub(crate) fn open(path: &Path, console: &Console) -> Result<Self, Problem> {
        if path == Path::new("-") {
            // Not in the catalogue, because loading that would slow down every run that has nothing else to say.
            let name = match console.words.lang() {
                Lang::Es => "entrada estándar",
                Lang::En => "standard input",
            };
            return Ok(Self { name: name.to_owned(), reader: Box::new(io::stdin().lock()) });
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { name, reader: Box::new(file) }),
            Err(error) => Err(Problem::from_io(Location::file(name), &error)),
        }
    }

    /// Each of the files in turn, or standard input if there are none.
    pub(crate) fn each(paths: &[PathBuf], console: &Console) -> impl Iterator<Item = Result<Self, Problem>> {
        let standard = paths.is_empty().then_some(Path::new("-"));
        paths.iter().map(PathBuf::as_path).chain(standard).map(|path| Self::open(path, console))
    }
}

/// The flags that every desk has for its answer.
#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    #[arg(short, long, value_name = "text|table|csv|json", ignore_case = true)]
    pub(crate) format: Option<Format>,

    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

/// Buffered output. A file is written under another name, and replaces the earlier one only when it is finished.
pub(crate) struct Output {
    sink: BufWriter<Box<dyn Write>>,
    draft: Option<(NamedTempFile, PathBuf)>,
}

impl Output {
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.sink.flush()?;
        if let Some((draft, path)) = self.draft {
            draft.as_file().sync_all()?;
            draft.persist(path)?;
        }
        Ok(())
    }

    /// For an answer that a bad input cut short. It is delivered as far as it goes, but replaces no earlier file.
    pub(crate) fn finish_after(self, answered: Result<(), Failure>) -> Result<(), Failure> {
        let would_replace = self.draft.as_ref().is_some_and(|(_, path)| path.exists());
        match answered {
            Err(failure) if would_replace || matches!(failure, Failure::Output(_)) => Err(failure),
            answered => answered.and(self.finish().map_err(Failure::Output)),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

impl OutputArgs {
    /// The format asked for, else the one that the output file's extension names, else text.
    pub(crate) fn format(&self) -> Format {
        let by_extension = || Format::from_str(&self.extension()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    /// The output file's extension, in lower case.
    pub(crate) fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_lowercase())
    }

    /// Whether a terminal will show the answer, and so would obey control characters in it.
    pub(crate) fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    /// Opens the output, unless that would overwrite one of `inputs`.
    pub(crate) fn open(&self, inputs: &[PathBuf]) -> Result<Output, Problem> {
        let (sink, draft): (Box<dyn Write>, _) = match self.file() {
            Some(path) => create(path, inputs).map(|(file, draft)| (Box::new(file) as _, draft))?,
            None => (Box::new(io::stdout().lock()), None),
        };
        let sink = if matches!(self.format(), Format::Json) { Box::new(PrintableJson(sink)) } else { sink };
        Ok(Output { sink: BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, sink), draft })
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

fn create(path: &Path, inputs: &[PathBuf]) -> Result<(File, Option<(NamedTempFile, PathBuf)>), Problem> {
    let place = || Location::file(path.display().to_string());
    if let Ok(target) = fs::canonicalize(path)
        && inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
    {
        return Err(Problem::new(place(), Message::new("output-is-input")).fix(Message::new("output-is-input-fix")));
    }
    let opened = match fs::metadata(path) {
        // A device or a pipe has nothing to lose.
        Ok(earlier) if !earlier.is_file() => File::create(path).map(|file| (file, None)),
        _ => draft_of(path).and_then(|(draft, path)| Ok((draft.as_file().try_clone()?, Some((draft, path))))),
    };
    opened.map_err(|error| Problem::from_io(place(), &error))
}

/// An empty file beside the one that `path` leads to, with the same permissions, and that one's own path.
fn draft_of(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new().prefix(".ventanilla-").make_in(folder, |path| File::create_new(path))?;
    if path.exists() {
        // Opening it fails if it is read-only, which a rename would ignore.
        draft.as_file().set_permissions(File::options().append(true).open(&path)?.metadata()?.permissions())?;
    }
    Ok((draft, path))
}
