//! Both languages have every message, every message that the code names exists where that code looks for it, and none
//! is left over.
//!
//! Fluent notices a missing message only at the moment it is needed, so this reads the sources instead.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use ventanilla_sheets::words::{Lang, Message};

/// Strings that only look like the ids of messages.
const NOT_MESSAGES: &[&str] = &["date-value", "line-break", "no-cache", "no-store", "table-properties", "table-row"];

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if extensions.iter().any(|wanted| path.extension().is_some_and(|extension| extension == *wanted)) {
            found.push(path);
        }
    }
    found
}

fn project_files(extensions: &[&str]) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    ["src", "locales", "crates"].iter().flat_map(|folder| files(&root.join(folder), extensions)).collect()
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '-' || c == '_')).next().unwrap()
}

/// Each message of a language, with the variables that it mentions.
fn messages(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    messages_in(&project_files(&["ftl"]), lang)
}

fn messages_in(paths: &[PathBuf], lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<String, BTreeSet<String>>::new();
    for path in paths.iter().filter(|path| path.parent().unwrap().ends_with(lang)) {
        let mut id = String::new();
        for line in fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
                id = leading_name(line).to_owned();
                assert!(messages.insert(id.clone(), BTreeSet::new()).is_none(), "{id} is defined twice in {lang}");
            }
            for variable in line.split('$').skip(1).map(leading_name).filter(|name| !name.is_empty()) {
                messages.get_mut(&id).unwrap().insert(variable.to_owned());
            }
        }
    }
    messages
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_variables() {
    let (spanish, english) = (messages("es"), messages("en"));
    assert!(!spanish.is_empty());

    let ids: BTreeSet<_> = spanish.keys().chain(english.keys()).collect();
    let unequal: Vec<_> = ids.into_iter().filter(|id| spanish.get(*id) != english.get(*id)).collect();

    assert!(unequal.is_empty(), "these differ between Spanish and English: {unequal:?}");
}

/// Each source file's strings, with the code that comes just before each.
fn literals() -> Vec<(PathBuf, String, String)> {
    let mut found = Vec::new();
    for path in project_files(&["rs", "html"]).into_iter().filter(|path| !path.iter().any(|part| part == "tests")) {
        let source = fs::read_to_string(&path).unwrap();
        let lines = source.split("#[cfg(test)]").next().unwrap().lines().map(str::trim);
        let code: String = lines.filter(|line| !line.starts_with("//")).collect();
        let pieces: Vec<_> = code.split('"').collect();
        let is_id =
            |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_{}".contains(c));
        let strings = pieces.windows(2).filter(|pair| !pair[1].is_empty() && is_id(pair[1]));
        found.extend(strings.map(|pair| (path.clone(), pair[0].to_owned(), pair[1].to_owned())));
    }
    found
}

/// Whether `id` fits a pattern such as `grades-choice-{setting}-{name}`.
fn fits(pattern: &str, id: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('{') else { return pattern == id };
    let rest = rest.split_once('}').map_or("", |(_, rest)| rest);
    id.strip_prefix(start).is_some_and(|id| (1..=id.len()).any(|at| fits(rest, &id[at..])))
}

/// The message, or the pattern of messages, that a string names where it stands.
fn named(before: &str, text: &str) -> String {
    if before.ends_with("t_of(") {
        format!("{text}-{{}}")
    } else if before.rsplit(';').next().unwrap().contains(".done(") && before.ends_with([',', ' ']) {
        format!("done-{text}")
    } else {
        text.to_owned()
    }
}

#[test]
fn every_message_that_the_code_names_exists_in_a_catalogue_that_it_loads() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let all = messages("es");
    let catalogue = |folder: &str| messages_in(&files(&root.join(folder), &["ftl"]), "es");
    let (sheets, command, app) =
        (catalogue("crates/sheets/locales"), catalogue("locales"), catalogue("crates/app/locales"));
    let shared: BTreeMap<_, _> = catalogue("crates/files/locales").into_iter().chain(sheets).collect();
    let topics: BTreeSet<_> = all.keys().filter_map(|id| Some(id.split_once('-')?.0)).collect();
    let mut missing = BTreeSet::new();
    for (path, before, text) in literals() {
        let id = named(&before, &text);
        let is_certain =
            id != text || ["Message::new(", ".t(", "Violation(", ".hint("].iter().any(|it| before.ends_with(it));
        let own = match path.strip_prefix(root).unwrap() {
            path if path.starts_with("src") => &command,
            path if path.starts_with("crates/files") || path.starts_with("crates/sheets") => &shared,
            _ => &app,
        };
        // The server's own refusals are passed to `refusal`, which loads the server's catalogue.
        let own = if before.ends_with("refusal(console, &Message::new(") { &app } else { own };
        let is_loaded = own.keys().chain(shared.keys()).any(|known| fits(&id, known));
        // Any other string that begins like a message must be one, or the end of one, or a pattern's start.
        let is_alike = !before.ends_with('=') && text.split_once('-').is_some_and(|(topic, _)| topics.contains(topic));
        let is_part = || {
            all.keys()
                .any(|known| known.ends_with(&format!("-{text}")) || known.starts_with(&text) || fits(&text, known))
        };
        if is_certain && !is_loaded || is_alike && !is_part() && !NOT_MESSAGES.contains(&text.as_str()) {
            missing.insert(format!("{}: {id}", path.display()));
        }
    }

    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_message_is_named_by_the_code() {
    let named: BTreeSet<_> =
        literals().iter().flat_map(|(_, before, text)| [named(before, text), text.clone()]).collect();
    // One message may quote another.
    let wording: String = project_files(&["ftl"]).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let patterns: Vec<_> = named.iter().filter(|it| it.contains('{') && it.starts_with(char::is_alphabetic)).collect();
    // An id may also be put together from two strings, as `t_of(topic, "title")` does.
    let is_joined =
        |id: &str| id.match_indices('-').any(|(at, _)| named.contains(&id[..at]) && named.contains(&id[at + 1..]));
    // Help is looked up by the names of commands and flags, and the manual's test shows all of it.
    let is_named = |id: &String| {
        named.contains(id)
            || wording.contains(&format!("{{ {id} }}"))
            || id.starts_with("help-")
            || is_joined(id)
            || patterns.iter().any(|pattern| fits(pattern, id))
    };
    let unused: Vec<_> = messages("es").into_keys().filter(|id| !is_named(id)).collect();

    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn every_message_of_the_server_can_be_worded() {
    let catalogue = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates"), &["ftl"]);
    for lang in [Lang::Es, Lang::En] {
        let messages = messages_in(&catalogue, lang.code());
        // All of them, since a message that quotes another needs that one's too.
        let variables: BTreeSet<&String> = messages.values().flatten().collect();
        let variables: Vec<&'static str> = variables.into_iter().map(|name| &*name.clone().leak()).collect();
        for id in messages.keys() {
            let message = variables.iter().fold(Message::new(id.clone()), |message, name| message.with(name, 2));
            assert!(ventanilla_app::words(lang).try_say(&message).is_some(), "{lang:?}: {message}");
        }
    }
}
