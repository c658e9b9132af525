//! What a request needs in order to take a seat: required answers or roster values, and prerequisites.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::round::Lack;
use ventanilla_sheets::table::is_title;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::Catalog;
use super::catalog::{codes_in, spelling};

/// A column of the requests or of the roster, and the values of which it must hold one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    pub column: String,
    pub wanted: Vec<String>,
}

impl Requirement {
    /// Requires `value` in `column`, or allows it too if the column has a requirement already.
    pub fn add(requirements: &mut Vec<Self>, column: &str, value: &str) {
        match requirements.iter_mut().find(|other| is_title(&other.column, column)) {
            Some(other) if other.accepts(value) => {}
            Some(other) => other.wanted.push(value.to_owned()),
            None => requirements.push(Self { column: column.to_owned(), wanted: vec![value.to_owned()] }),
        }
    }

    /// Case, accents and punctuation make no difference, and nor does the spelling of a number.
    pub fn accepts(&self, value: &str) -> bool {
        self.wanted.iter().any(|wanted| match (wanted.parse::<Decimal>(), value.parse::<Decimal>()) {
            (Ok(wanted), Ok(value)) => wanted == value,
            _ if fold(wanted).is_empty() => wanted.trim() == value.trim(),
            _ => fold(wanted) == fold(value),
        })
    }
}

/// The requirements that a request does not meet. `values` are its student's headings and values, the roster's before
/// those that they typed: the first under a required heading counts.
pub fn lacking_values<'a>(
    requirements: &[Requirement],
    values: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Vec<Lack> {
    let is_met = |requirement: &Requirement| {
        let under =
            values.clone().find(|(title, _)| *title == requirement.column || is_title(&requirement.column, title));
        requirement.accepts(under.map_or("", |(_, value)| value))
    };
    let lack =
        |Requirement { column, wanted }: &Requirement| Lack::Value { column: column.clone(), wanted: wanted.clone() };
    requirements.iter().filter(|requirement| !is_met(requirement)).map(lack).collect()
}

/// The courses that one student has passed, under each spelling that a prerequisite may use.
#[derive(Default)]
pub struct Passed(HashSet<String>);

impl Passed {
    pub fn add(&mut self, course: &str, catalog: &Catalog) {
        self.0.extend(spellings(course, catalog));
    }

    /// Those of a course's prerequisites that are not met.
    pub fn lacking(&self, prerequisites: &[String], catalog: &Catalog) -> Vec<Lack> {
        let has = |course: &str| spellings(course, catalog).any(|spelling| self.0.contains(&spelling));
        let mut missing = Vec::new();
        for text in prerequisites {
            let alternatives: Vec<&str> = split_at_words(text, &["o", "ó", "or", "/", "|"]);
            if let [_, _, ..] = alternatives[..] {
                let is_met = self.0.contains(&spelling(text)) || alternatives.into_iter().any(has);
                missing.extend((!is_met).then_some(text.as_str()));
                continue;
            }
            // `1000004 1000005` and `A y B` are two courses each, but `MATH 131` and `Probabilidad y Estadística` one.
            let words: Vec<&str> =
                text.split_whitespace().filter(|word| !["y", "e", "and", "+", "&"].contains(word)).collect();
            let is_course = |word: &&str| {
                word.contains(|c: char| c.is_ascii_digit())
                    || word.len() == 1
                    || has(word)
                    || catalog.find_course(word).is_some()
            };
            if self.0.contains(&spelling(text)) {
                continue;
            } else if words.iter().all(is_course) && catalog.course_spelt(text).is_none() {
                missing.extend(words.into_iter().filter(|word| !has(word)));
            } else {
                let parts = split_at_words(text, &["y", "and"]);
                let is_met = if parts.len() > 1 { parts.into_iter().all(has) } else { has(text) };
                missing.extend((!is_met).then_some(text.as_str()));
            }
        }
        missing.into_iter().map(|course| Lack::Prerequisite(course.to_owned())).collect()
    }
}

/// The text itself, the code of the course that it names, and any code that stands in it.
fn spellings<'a>(course: &'a str, catalog: &'a Catalog) -> impl Iterator<Item = String> {
    let known = catalog.find_course(course).map(|course| catalog.courses[course].code.as_str());
    let is_code = |code: &&str| code.len() >= 4 && code.contains(|c: char| c.is_ascii_digit()) && !code.contains(' ');
    let codes = codes_in(course)
        .filter(is_code)
        .filter(|_| course.contains(['(', '[', ':', '·']) || course.contains(" - ") || course.contains(" – "));
    [course].into_iter().chain(known).chain(codes).map(spelling)
}

fn split_at_words<'a>(text: &'a str, words: &[&str]) -> Vec<&'a str> {
    words.iter().fold(vec![text], |parts, word| {
        let separator = if word.starts_with(char::is_alphabetic) { format!(" {word} ") } else { (*word).to_owned() };
        parts.into_iter().flat_map(|part| part.split(&separator).map(str::trim).collect::<Vec<_>>()).collect()
    })
}

/// A sentence that tells a student what is missing.
pub fn describe_lack(lack: &Lack) -> Message {
    match lack {
        Lack::Roster => Message::new("allocation-lacks-roster"),
        Lack::Value { column, wanted } if let Some(thing) = thing_asked_for(column, wanted) => {
            Message::new("allocation-lacks-thing").with("thing", thing)
        }
        Lack::Value { column, wanted } => {
            Message::new("allocation-lacks-value").with("column", column).with("wanted", wanted.join(" / "))
        }
        Lack::Prerequisite(course) => Message::new("allocation-lacks-prerequisite").with("course", course),
    }
}

/// `el aval del docente`, if a yes is wanted to `¿Tiene aval del docente?`.
fn thing_asked_for(question: &str, wanted: &[String]) -> Option<String> {
    wanted.iter().all(|answer| fold(answer) == "si").then_some(())?;
    let question = question.trim().strip_prefix('¿')?.strip_suffix('?')?;
    let thing = ["Tiene ", "Cuenta con "].iter().find_map(|verb| question.strip_prefix(verb))?;
    match fold(thing).split(' ').next()? {
        "el" | "la" => Some(thing.to_owned()),
        "aval" | "permiso" | "visto" => Some(format!("el {thing}")),
        "autorizacion" | "aprobacion" | "carta" | "firma" => Some(format!("la {thing}")),
        _ => None,
    }
}
