//! How a command ends, and what it tells the person on standard error.

use std::io::{self, Write};
use std::process::ExitCode;

use ventanilla_app::AppError;
use ventanilla_sheets::text::printable;
use ventanilla_sheets::words::{Lang, Message, Words};
use ventanilla_sheets::{Location, Problem};

fluent_templates::static_loader! {
    static CATALOGUE = {
        locales: "./locales",
        fallback_language: "es",
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// A command ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Exit status 0.
    Success,
    /// Exit status 1: a check found what it looks for, such as a wrong grade.
    Found,
    /// Exit status 2: some input was bad, and the person has been told already.
    BadInput,
}

/// A command stopped early.
pub(crate) enum Failure {
    /// Help or the version was asked for.
    Shown(String),
    /// An input is wrong at a known place.
    Input(Problem),
    /// The request itself cannot be carried out.
    Refused(Message),
    /// An operation on the database refused, in a message of its own catalogue.
    Operation(AppError),
    /// The arguments make no sense; the text says why and is already translated.
    Usage(String),
    /// The answer could not be written.
    Output(io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Input(problem)
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Standard error, in the person's language.
pub(crate) struct Console {
    pub(crate) words: Words,
}

impl Console {
    pub(crate) fn new(lang: Lang) -> Self {
        Self { words: Words::new(lang, &[|| &CATALOGUE, || &ventanilla_files::CATALOGUE]) }
    }

    /// Says something that is not part of the answer.
    pub(crate) fn note(&self, text: &str) {
        for line in text.lines() {
            // With standard error closed there is nobody left to tell.
            let _ = writeln!(io::stderr(), "{}", printable(line));
        }
    }

    pub(crate) fn error(&self, problem: &Problem) {
        self.fail(&problem.render(self.words));
    }

    pub(crate) fn exit_status(&self, result: Result<Outcome, Failure>) -> ExitCode {
        match result {
            Ok(Outcome::Success) => return ExitCode::SUCCESS,
            Ok(Outcome::Found) => return ExitCode::from(1),
            Ok(Outcome::BadInput) => {}
            Err(Failure::Shown(text)) => {
                let written = io::stdout().write_all(text.as_bytes());
                return self.exit_status(written.map(|()| Outcome::Success).map_err(Failure::Output));
            }
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Err(Failure::Output(error)) => {
                self.error(&Problem::from_io(Location::file(self.words.t("output-name").to_string()), &error));
            }
            Err(Failure::Input(problem)) => self.error(&problem),
            Err(Failure::Refused(message)) => self.fail(&self.words.say(&message)),
            Err(Failure::Operation(error)) => {
                self.fail(&ventanilla_app::words(self.words.lang()).say(error.first_fault()));
            }
            Err(Failure::Usage(text)) => self.note(&text),
        }
        ExitCode::from(2)
    }

    fn fail(&self, text: &str) {
        self.note(&self.words.t("error").with("text", text).to_string());
    }
}
