//! Help and argument errors in the person's language.
//!
//! The command `seats allocate` is described by the message `help-seats-allocate` and shown at work by
//! `help-seats-allocate-example`. Its argument `groups` is `help-seats-allocate-arg-groups`, or `help-arg-groups` if
//! several commands share the wording.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use ventanilla_sheets::words::{Message, Words};

use crate::console::Failure;

/// What to show for arguments that name nothing to run.
pub(crate) fn explain(error: clap::Error, command: Command, words: Words) -> Failure {
    // Parsing again, now with words, makes clap render the help of the right subcommand.
    let error = translated(command, words).try_get_matches().err().unwrap_or(error);
    // The one word of a usage line that clap has no setting for.
    let help = || error.to_string().replace("[OPTIONS]", &format!("[{}]", words.t("help-value-options")));
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Failure::Shown(help()),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Failure::Usage(help()),
        _ => Failure::Usage(complaint(&error, words)),
    }
}

/// The command with all its help text.
pub(crate) fn translated(command: Command, words: Words) -> Command {
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    translate(command.disable_version_flag(true).arg(version), "help", words)
}

fn translate(command: Command, id: &str, words: Words) -> Command {
    let heading = |name: &str| words.t(format!("help-heading-{name}")).to_string();
    let template = format!("{{about}}\n\n{}: {{usage}}\n\n{{all-args}}{{after-help}}", heading("usage"));
    let example = words.t(format!("{id}-example")).to_string().replace('\n', "\n  ");

    command
        .about(words.t(id).to_string())
        .after_help(format!("{}:\n  {example}", heading("example")))
        .help_template(template)
        .subcommand_help_heading(heading("commands"))
        .subcommand_value_name(words.t("help-value-command").to_string())
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(Arg::new("help").short('h').long("help").action(ArgAction::Help))
        .mut_args(|arg| {
            let group = heading(if arg.is_positional() { "arguments" } else { "options" });
            translate_arg(arg, id, words).help_heading(group)
        })
        .mut_subcommands(|subcommand| {
            let id = format!("{id}-{}", subcommand.get_name());
            translate(subcommand, &id, words)
        })
}

fn translate_arg(arg: Arg, command_id: &str, words: Words) -> Arg {
    let name = arg.get_id().as_str().replace('_', "-");
    let own = words.try_say(&Message::new(format!("{command_id}-arg-{name}")));
    let mut help = own.unwrap_or_else(|| words.t(format!("help-arg-{name}")).to_string());
    if let [default] = arg.get_default_values() {
        help = words.t("help-with-default").with("help", help).with("value", default.to_string_lossy()).to_string();
    }
    if let Some(variable) = arg.get_env() {
        help = format!("{help} [{}]", variable.to_string_lossy());
    }
    let arg = arg.help(help).hide_env(true);
    if !arg.get_action().takes_values() {
        return arg;
    }

    let value = arg.get_value_names().and_then(|names| names.first()).map(|name| name.to_lowercase());
    let value = value.and_then(|value| words.try_say(&Message::new(format!("help-value-{value}"))));
    let arg = arg.hide_default_value(true).hide_possible_values(true);
    match value {
        Some(value) => arg.value_name(value),
        None => arg,
    }
}

/// A value parser may fail with a [`Message`], which then says what was expected.
fn complaint(error: &clap::Error, words: Words) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = context(ContextKind::InvalidArg).or(context(ContextKind::InvalidSubcommand)).unwrap_or_default();
    let value = context(ContextKind::InvalidValue);
    let cause = match error.kind() {
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => "usage-unknown",
        ErrorKind::MissingRequiredArgument => "usage-missing",
        ErrorKind::MissingSubcommand => "usage-no-command",
        ErrorKind::ArgumentConflict if context(ContextKind::PriorArg).as_ref() == Some(&argument) => "usage-repeated",
        ErrorKind::ArgumentConflict => "usage-conflict",
        _ if value.is_some() => "usage-invalid",
        _ => "usage-no-value",
    };
    let cause = Message::new(cause)
        .with("argument", argument)
        .with("value", value.unwrap_or_default())
        .with("other", context(ContextKind::PriorArg).unwrap_or_default());

    let suggestion = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
        .into_iter()
        .find_map(context)
        .map(|suggestion| Message::new("usage-suggestion").with("suggestion", suggestion));
    let expected = error.source().and_then(|source| source.downcast_ref::<Message>()).cloned();
    let lines =
        [Some(Message::new("error").with("text", cause)), expected, suggestion, Some(Message::new("usage-see-help"))];
    lines.iter().flatten().map(|line| words.say(line)).collect::<Vec<_>>().join("\n  ")
}
