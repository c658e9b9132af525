//! `ventanilla manual`: the man page and the shell completions, from the same definition as `--help`.

use std::io::{self, Write};

use clap::{Command, CommandFactory, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use ventanilla_sheets::words::Words;

use crate::arguments::Arguments;
use crate::console::{Console, Failure, Outcome};
use crate::help;

#[derive(clap::Args)]
pub(crate) struct ManualArgs {
    #[arg(value_name = "man|bash|zsh|fish|powershell", ignore_case = true)]
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

pub(crate) fn run(args: ManualArgs, console: &Console) -> Result<Outcome, Failure> {
    let command = help::translated(Arguments::command(), console.words);
    let text = match args.kind {
        Kind::Man => page(command, console.words)?,
        Kind::Bash => completions(Shell::Bash, command),
        Kind::Zsh => completions(Shell::Zsh, command),
        Kind::Fish => completions(Shell::Fish, command),
        Kind::Powershell => completions(Shell::PowerShell, command),
    };
    io::stdout().write_all(&text)?;
    Ok(Outcome::Success)
}

/// Into memory, because clap panics if a pipe closes under it.
fn completions(shell: Shell, mut command: Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "ventanilla", &mut script);
    script
}

/// One page, with a section for each command.
fn page(mut command: Command, words: Words) -> io::Result<Vec<u8>> {
    command.build();
    let mut page = Vec::new();
    let mut head = Roff::new();
    head.control("TH", ["VENTANILLA", "1", "\"\"", concat!("ventanilla ", env!("CARGO_PKG_VERSION"))]);
    // Hyphenation would follow English rules, and would break flags apart.
    head.control("nh", []).control("ad", ["l"]);
    head.control("SH", [words.t("manual-name").to_string().as_str()]);
    head.text([roman(format!("ventanilla - {}", words.t("manual-summary")))]);
    head.to_writer(&mut page)?;

    describe(&command, words, &mut page)?;

    let mut tail = Roff::new();
    tail.control("SH", [words.t("manual-exit-heading").to_string().as_str()]);
    tail.text([roman(words.t("manual-exit").to_string())]);
    tail.to_writer(&mut page)?;
    Ok(page)
}

fn describe(command: &Command, words: Words, page: &mut Vec<u8>) -> io::Result<()> {
    let mut opening = Roff::new();
    opening.control("SH", [command.get_bin_name().unwrap_or_default().to_uppercase().as_str()]);
    opening.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
    opening.to_writer(page)?;

    // clap heads these as sections, the first of them in English. Here they are parts of the command's section.
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    let usage = format!(".SH {}", words.t("help-heading-usage").to_string().to_uppercase());
    page.extend(String::from_utf8_lossy(&sections).replace(".SH SYNOPSIS", &usage).replace("\n.SH ", "\n.SS ").bytes());

    let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    if let Some((heading, lines)) = example.split_once(":\n") {
        let mut closing = Roff::new();
        closing.control("SS", [heading.to_uppercase().as_str()]);
        for line in lines.lines() {
            closing.text([roman(line.trim())]).control("br", []);
        }
        closing.to_writer(page)?;
    }
    let mut visible = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    visible.try_for_each(|subcommand| describe(subcommand, words, page))
}
