//! Prerequisites as expressions, such as `(QUI110 o QUI111) y MEC240`, and what a student lacks of them.

mod parser;
mod words;

use std::collections::HashSet;

use ventanilla_rules::seats::round::Lack;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::{Message, Words};
use ventanilla_sheets::written::fold;

use super::catalog::{Catalog, spelling};

#[rustfmt::skip]
const NONE: [&str; 12] = [
    "", "0", "n a", "na", "none", "no", "ninguno", "ninguna", "no tiene", "no aplica", "no requiere", "no posee",
];

#[derive(Clone, Debug, PartialEq)]
enum Need {
    Course(Course),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// At least one of its code and its name is given.
#[derive(Clone, Debug, Default, PartialEq)]
struct Course {
    code: String,
    name: String,
    /// Whether it will do to be taking it, as `(c)` says.
    is_concurrent: bool,
}

#[derive(Debug)]
pub struct Prerequisites {
    need: Need,
    /// Its own words for "and" and "or", in which a student is told what they lack.
    joins: [String; 2],
}

impl Prerequisites {
    pub fn says_none(text: &str) -> bool {
        let text = fold(text);
        let denied = ["sin ", "no tiene ", "no "].iter().find_map(|denial| text.strip_prefix(denial));
        let is_their_name = |word: &str| ["requisit", "correlativa", "seriacion"].iter().any(|it| word.contains(it));
        NONE.contains(&&*text) || denied.is_some_and(|word| !word.contains(' ') && is_their_name(word))
    }

    /// The catalog tells a name such as `Probabilidad y Estadística` from two courses.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Self, Message> {
        let failed = |why: Message| {
            Message::new("allocation-prerequisites-unreadable").with("found", Problem::quote(text)).with("why", why)
        };
        let (tokens, joins) = words::tokens(if Self::says_none(text) { "" } else { text }, catalog).map_err(failed)?;
        Ok(Self { need: parser::parse(&tokens).map_err(failed)?, joins })
    }

    /// With every bracket written out. It is empty if nothing is needed.
    pub fn describe(&self, words: Words) -> String {
        let joins = ["allocation-and", "allocation-or"].map(|id| words.t(id).to_string());
        let course = |course: &Course| {
            let name = if course.code.is_empty() { format!("«{}»", course.name) } else { course.code.clone() };
            if course.is_concurrent { words.t("allocation-concurrent").with("course", name).to_string() } else { name }
        };
        self.need.write(&joins, &course, false)
    }
}

impl Need {
    /// With no list inside one of its own kind, no list of one, and nothing twice.
    fn list(is_any: bool, needs: impl IntoIterator<Item = Self>) -> Self {
        let mut list = Vec::new();
        for need in needs {
            let parts = match need {
                Self::Any(parts) if is_any => parts,
                Self::All(parts) if !is_any => parts,
                other => vec![other],
            };
            parts.into_iter().for_each(|part| list.extend((!list.contains(&part)).then_some(part)));
        }
        match list.len() {
            1 => list.remove(0),
            _ if is_any => Self::Any(list),
            _ => Self::All(list),
        }
    }

    /// The fewest courses that would meet it.
    fn cost(&self) -> usize {
        match self {
            Self::Course(_) => 1,
            Self::All(parts) => parts.iter().map(Self::cost).sum(),
            Self::Any(parts) => parts.iter().map(Self::cost).min().unwrap_or(0),
        }
    }

    /// What is left to do, by the shortest ways.
    fn missing(&self, has: &impl Fn(&Course) -> bool) -> Option<Self> {
        match self {
            Self::Course(course) => (!has(course)).then(|| self.clone()),
            Self::All(parts) => {
                Some(Self::list(false, parts.iter().filter_map(|part| part.missing(has)))).filter(|it| it.cost() > 0)
            }
            Self::Any(parts) => {
                let ways: Vec<Self> = parts.iter().map(|part| part.missing(has)).collect::<Option<_>>()?;
                let least = ways.iter().map(Self::cost).min()?;
                Some(Self::list(true, ways.into_iter().filter(|way| way.cost() == least)))
            }
        }
    }

    fn write(&self, joins: &[String; 2], course: &impl Fn(&Course) -> String, is_inner: bool) -> String {
        let (parts, join) = match self {
            Self::Course(only) => return course(only),
            Self::All(parts) => (parts, &joins[0]),
            Self::Any(parts) => (parts, &joins[1]),
        };
        let text = Vec::from_iter(parts.iter().map(|part| part.write(joins, course, true))).join(&format!(" {join} "));
        if is_inner { format!("({text})") } else { text }
    }
}

/// The courses that one student has passed and is taking, under each spelling that a prerequisite may use.
#[derive(Default)]
pub struct Passed {
    passed: HashSet<String>,
    taking: HashSet<String>,
}

impl Passed {
    pub fn add(&mut self, course: &str, catalog: &Catalog) {
        self.passed.extend(recorded(course, catalog));
    }

    pub fn add_taking(&mut self, course: &str, catalog: &Catalog) {
        self.taking.extend(recorded(course, catalog));
    }

    /// The least that they lack for a course of the catalog.
    pub fn lacking(&self, course: usize, catalog: &Catalog) -> Vec<Lack> {
        let Ok(Prerequisites { need, joins }) = catalog.prerequisites(course) else {
            return vec![Lack::Unchecked(catalog.courses[course].prerequisites.clone())];
        };
        let as_written = |course: &Course| {
            let parts = [course.code.as_str(), &course.name, if course.is_concurrent { "(c)" } else { "" }];
            Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
        };
        let lack = |need: &Need| Lack::Prerequisite(need.write(joins, &as_written, false));
        match need.missing(&|course| self.has(course, catalog)) {
            Some(Need::All(parts)) => parts.iter().map(lack).collect(),
            other => other.iter().map(lack).collect(),
        }
    }

    fn has(&self, course: &Course, catalog: &Catalog) -> bool {
        let is_recorded = |it: String| self.passed.contains(&it) || course.is_concurrent && self.taking.contains(&it);
        let has = |text: &str| spellings(text, catalog).any(is_recorded);
        match &*course.code {
            "" => words::is_made_of(&course.name, &has),
            code => has(code) || is_recorded(format!("name {}", spelling(&course.name))),
        }
    }
}

/// The text itself, and the code of the course that it names.
fn spellings<'a>(text: &'a str, catalog: &'a Catalog) -> impl Iterator<Item = String> {
    let known = catalog.course_spelt(text).map(|course| catalog.courses[course].code.as_str());
    [text].into_iter().chain(known).map(spelling).filter(|spelling| !spelling.is_empty())
}

/// Those of a course in a student's record. Its name stands for a code only where the record gives no code of its own.
fn recorded(text: &str, catalog: &Catalog) -> Vec<String> {
    let mut all = Vec::from_iter(spellings(text, catalog));
    match words::one_course(text, catalog) {
        Some(Course { code, name, .. }) if !code.is_empty() => {
            all.extend(spellings(&code, catalog).chain(Some(spelling(&name)).filter(|name| !name.is_empty())));
        }
        _ => all.extend(all.first().map(|name| format!("name {name}"))),
    }
    all
}
