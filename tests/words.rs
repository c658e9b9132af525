//! Both languages have every message, and every message that the code names exists.
//!
//! Fluent notices a missing message only at the moment it is needed, so this reads the sources instead.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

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
    let mut messages = BTreeMap::<String, BTreeSet<String>>::new();
    for path in project_files(&["ftl"]).iter().filter(|path| path.parent().unwrap().ends_with(lang)) {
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

#[test]
fn every_message_that_the_code_names_exists() {
    let spanish = messages("es");
    let mut missing = Vec::new();
    for path in project_files(&["rs", "html"]) {
        let source = fs::read_to_string(&path).unwrap();
        let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for opening in ["Message::new(\"", ".t(\"", "Violation(\""] {
            let ids = code.split(opening).skip(1).map(leading_name);
            missing.extend(ids.filter(|id| !spanish.contains_key(*id)).map(|id| format!("{}: {id}", path.display())));
        }
    }

    assert!(missing.is_empty(), "{missing:#?}");
}
