//! Telling the courses in a text from the words between them.

use std::ops::Range;

use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;

use super::Course;
use crate::seats::allocation::Catalog;

/// No course's name has more words and marks.
const MAX_NAME_PIECES: usize = 16;
#[rustfmt::skip]
const ONE_OF: [&str; 16] = [
    "one of the following", "any of the following", "at least one of", "one of", "any of", "either", "uno de los siguientes",
    "una de las siguientes", "al menos uno de", "al menos una de", "uno de", "una de", "alguno de", "alguna de", "cualquiera de",
    "ya sea",
];
#[rustfmt::skip]
const NOISE: [&str; 14] = [
    "prerequisites", "prerequisite", "prerrequisitos", "prerrequisito", "requisitos", "successful completion of", "completion of",
    "credit in", "both", "all of", "haber aprobado", "tener aprobado", "aprobado", "aprobada",
];
/// Words that make a condition of what would otherwise pass for a course's name.
#[rustfmt::skip]
const CONDITIONS: [&str; 81] = [
    "corequisite", "corequisites", "correquisitos",
    "all", "by", "completion", "course", "courses", "degree", "each", "enroll", "for", "other", "requirement", "the", "with", "cualquier",
    "admission", "approval", "average", "better", "concurrent", "concurrently", "consent", "credit", "credits", "enrollment",
    "equivalent", "except", "experience", "gpa", "grade", "graduate", "higher", "hours", "instructor", "junior", "major", "majors",
    "minimum", "must", "not", "only", "permission", "placement", "recommended", "required", "restricted", "senior", "sophomore",
    "standing", "status", "students", "two", "year", "years",
    "aprobacion", "aprobados", "autorizacion", "avance", "correquisito", "creditos", "cursando", "dos", "equivalente", "estudiantes",
    "excepto", "menos", "minima", "minimo", "no", "nota", "permiso", "promedio", "recomendado", "regular", "regularizada",
    "semestre", "simultaneo", "solo", "superado",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Course(Course),
    And,
    Or,
    Slash,
    Comma,
    Semicolon,
    Open,
    Close,
    OneOf,
}

/// The text's tokens, and its own words for "and" and "or".
pub(super) fn tokens(text: &str, catalog: &Catalog) -> Result<(Vec<Token>, [String; 2]), Message> {
    let mut reader =
        Reader { text, catalog, pieces: pieces(text), at: 0, tokens: Vec::new(), joins: [None; 2], join: 0..0 };
    while reader.at < reader.pieces.len() {
        reader.step()?;
    }
    // A name starts with a capital, unless none does. Among codes, words that name no course on offer are a remark.
    let has_codes = reader.courses_so_far().any(|course| course.code.len() > 1);
    let is_prose = |Course { code, name, .. }: &&Course| {
        let is_lower = name.starts_with(char::is_lowercase) && text.contains(char::is_uppercase);
        (is_lower || has_codes && code.is_empty()) && !reader.is_known(name)
    };
    if let Some(course) = reader.courses_so_far().find(is_prose) {
        return Err(prose(&course.name));
    }
    let mut tokens = reader.tokens;
    tokens.dedup_by(|next, one| *one == Token::Semicolon && *next == Token::Semicolon);
    tokens.pop_if(|last| matches!(last, Token::Semicolon | Token::Comma));
    let [and, or] = reader.joins;
    Ok((tokens, [and.unwrap_or("+"), or.unwrap_or("/")].map(str::to_lowercase)))
}

fn prose(words: &str) -> Message {
    Message::new("allocation-prerequisites-prose").with("words", Problem::quote(words))
}

/// The course that the whole text names.
pub(super) fn one_course(text: &str, catalog: &Catalog) -> Option<Course> {
    if let [Token::Course(course)] = &tokens(text, catalog).ok()?.0[..] { Some(course.clone()) } else { None }
}

/// Whether a name is one that `has` accepts, or is several of them with "and" in between.
pub(super) fn is_made_of(name: &str, has: &impl Fn(&str) -> bool) -> bool {
    let words: Vec<&str> = name.split_whitespace().collect();
    // Where another name could start.
    let mut starts = vec![0];
    for end in (1..=words.len())
        .filter(|end| words.get(*end).is_none_or(|word| ["y", "e", "and"].contains(&&*word.to_lowercase())))
    {
        starts.extend(starts.iter().any(|start| has(&words[*start..end].join(" "))).then_some(end + 1));
    }
    starts.last() == Some(&(words.len() + 1))
}

/// Each word and each mark. A full stop that ends a word is a mark.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let (mut pieces, mut is_in_word) = (Vec::<Range<usize>>::new(), false);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_stop = c == '.' && text[end..].chars().next().is_none_or(char::is_whitespace);
        let is_mark = is_stop || "()[]{},;/|&+\n".contains(c);
        match pieces.last_mut() {
            _ if is_mark => pieces.push(at..end),
            _ if c.is_whitespace() || ":·".contains(c) => {}
            Some(word) if is_in_word => word.end = end,
            _ => pieces.push(at..end),
        }
        is_in_word = !is_mark && !c.is_whitespace() && !":·".contains(c);
    }
    pieces.retain(|piece| !["-", "–"].contains(&&text[piece.clone()]));
    pieces
}

struct Reader<'a> {
    text: &'a str,
    catalog: &'a Catalog,
    pieces: Vec<Range<usize>>,
    at: usize,
    tokens: Vec<Token>,
    joins: [Option<&'a str>; 2],
    /// Where the last mark or joining word stands.
    join: Range<usize>,
}

impl<'a> Reader<'a> {
    fn piece(&self, at: usize) -> &'a str {
        self.pieces.get(at).map_or("", |piece| &self.text[piece.clone()])
    }

    fn span(&self, pieces: Range<usize>) -> &'a str {
        &self.text[self.pieces[pieces.start].start..self.pieces[pieces.end - 1].end]
    }

    fn courses_so_far(&self) -> impl DoubleEndedIterator<Item = &Course> {
        self.tokens.iter().filter_map(|token| if let Token::Course(course) = token { Some(course) } else { None })
    }

    fn is_known(&self, text: &str) -> bool {
        self.catalog.course_spelt(text).is_some()
    }

    /// How many pieces one of the phrases takes, if the text goes on with it.
    fn phrase(&self, phrases: &[&str]) -> Option<usize> {
        let fits = |phrase: &&&str| phrase.split(' ').zip(self.at..).all(|(word, at)| fold(self.piece(at)) == word);
        phrases.iter().find(fits).map(|phrase| phrase.split(' ').count())
    }

    /// The token of a mark or a joining word, and how many pieces it takes.
    fn operator(&self, at: usize) -> Option<(Token, usize)> {
        let [word, next, after] = [at, at + 1, at + 2].map(|at| self.piece(at).to_lowercase());
        let next_sounds = |vowel: char| fold(&next).trim_start_matches('h').starts_with(vowel);
        Some(match (&*word, &*next, &*after) {
            ("y", "/", "o") | ("and", "/", "or") => (Token::Or, 3),
            ("y" | "and" | "&" | "+", ..) => (Token::And, 1),
            ("e", ..) if next_sounds('i') => (Token::And, 1),
            ("o" | "ó" | "or" | "|", ..) => (Token::Or, 1),
            ("u", ..) if next_sounds('o') || self.piece(at) == "u" && at > 0 && !next.is_empty() => (Token::Or, 1),
            ("/", ..) => (Token::Slash, 1),
            (",", ..) => (Token::Comma, 1),
            (";" | "\n" | ".", ..) => (Token::Semicolon, 1),
            ("(" | "[" | "{", ..) => (Token::Open, 1),
            (")" | "]" | "}", ..) => (Token::Close, 1),
            _ => return None,
        })
    }

    fn step(&mut self) -> Result<(), Message> {
        if let Some((token, length)) = self.operator(self.at) {
            let word = self.piece(self.at + length - 1);
            match token {
                Token::And => self.joins[0] = self.joins[0].or(Some(word).filter(|word| *word != "e")),
                Token::Or => self.joins[1] = self.joins[1].or(Some(word).filter(|word| *word != "u")),
                _ => {}
            }
            self.join = self.pieces[self.at].clone();
            self.tokens.push(token);
            self.at += length;
        } else if let Some(length) = self.phrase(&ONE_OF) {
            self.tokens.push(Token::OneOf);
            self.at += length;
        } else if let Some(length) = self.phrase(&NOISE) {
            self.at += length;
        } else {
            let mut courses = self.courses()?;
            if let Some(last) = courses.last_mut() {
                self.read_remarks(last)?;
            }
            courses.into_iter().for_each(|course| self.add(course));
        }
        Ok(())
    }

    /// Where the words that start at `from` end.
    fn run_end(&self, from: usize) -> usize {
        (from..self.pieces.len()).find(|at| self.operator(*at).is_some()).unwrap_or(self.pieces.len())
    }

    /// Those of the next run of words, or of a longer one that is a name in the catalog.
    fn courses(&mut self) -> Result<Vec<Course>, Message> {
        let (start, end) = (self.at, self.run_end(self.at));
        let is_name = |end: &usize| {
            let text = self.span(start..*end);
            let ends_well =
                self.operator(end - 1).is_none_or(|(token, _)| token == Token::Close) && self.run_end(*end) == *end;
            ends_well && text.matches('(').count() == text.matches(')').count() && self.is_known(text)
        };
        let longer = (end + 1..=self.pieces.len().min(start + MAX_NAME_PIECES)).rev().find(is_name);
        self.at = longer.unwrap_or(end);
        match longer {
            Some(end) => Ok(vec![Course { name: self.span(start..end).to_owned(), ..Course::default() }]),
            None => self.courses_in(start..end),
        }
    }

    /// How many words the code at `at` takes: `MAT101`, `MATH 131` or a course of the catalog such as `ALG`.
    fn code_length(&self, at: usize, run: &Range<usize>) -> Option<usize> {
        let (word, next) = (self.piece(at), if at + 1 < run.end { self.piece(at + 1) } else { "" });
        let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
        let is_short = word.len() <= 4 || word.len() <= 6 && !word.contains(char::is_lowercase);
        let is_subject = word.len() >= 2 && is_short && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_number = (2..=5).contains(&next.len()) && next.starts_with(|c: char| c.is_ascii_digit());
        let is_bare_code = |at| {
            let (word, catalog) = (self.piece(at), self.catalog);
            has_digit(word) || word.len() == 1 || catalog.course_spelt(word).is_some()
        };
        if is_subject && is_number {
            return Some(2);
        }
        (has_digit(word) && (word.len() > 2 || word.starts_with(char::is_alphabetic)) || run.clone().all(is_bare_code))
            .then_some(1)
    }

    /// Codes, each with the name that follows it or that comes before it.
    fn courses_in(&self, run: Range<usize>) -> Result<Vec<Course>, Message> {
        let (mut courses, mut at, whole) = (Vec::<Course>::new(), run.start, self.span(run.clone()));
        let name_is_first = self.code_length(at, &run).is_none();
        if self.is_known(whole) && (name_is_first || run.len() > 1) {
            let is_code = self.code_length(at, &run) == Some(run.len());
            let [code, name] = if is_code { [whole, ""] } else { ["", whole] }.map(str::to_owned);
            return Ok(vec![Course { code, name, is_concurrent: false }]);
        }
        while at < run.end {
            let length = self.code_length(at, &run);
            let starts_another =
                courses.last().is_none_or(|last| !last.code.is_empty() && (length.is_some() || name_is_first));
            courses.extend(starts_another.then(Course::default));
            let (Some(course), piece) = (courses.last_mut(), self.span(at..at + length.unwrap_or(1))) else { break };
            match length {
                Some(_) => course.code = self.with_subject(piece),
                None => course.name.extend([if course.name.is_empty() { "" } else { " " }, piece]),
            }
            at += length.unwrap_or(1);
        }
        let is_condition = |course: &Course| {
            fold(&course.name).split(' ').any(|word| CONDITIONS.contains(&word)) && !self.is_known(&course.name)
        };
        let is_odd = whole.contains(['%', '<', '>', '=', '!', '*', '?', '"']) || !whole.contains(char::is_alphanumeric);
        if is_odd || courses.iter().any(is_condition) {
            return Err(prose(whole));
        }
        Ok(courses)
    }

    /// The `221` of `MATH 220 or 221` is `MATH 221`.
    fn with_subject(&self, code: &str) -> String {
        let earlier = self.courses_so_far().next_back().map(|course| &course.code);
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let subject = earlier.and_then(|earlier| {
            let (subject, number) = earlier.split_at(earlier.find(|c: char| c.is_ascii_digit())?);
            Some(subject).filter(|_| digits(number) == digits(code) && digits(code) <= 4 && !self.is_known(code))
        });
        format!("{}{code}", subject.unwrap_or_default())
    }

    /// `(c)`, or the code or the name that a course lacks, in brackets after it.
    fn read_remarks(&mut self, course: &mut Course) -> Result<(), Message> {
        while self.operator(self.at).is_some_and(|(token, _)| token == Token::Open) {
            let closes = |at: &usize| self.operator(*at).is_some_and(|(token, _)| token == Token::Close);
            let Some(inner) = (self.at + 2..self.pieces.len()).find(closes).map(|end| self.at + 1..end) else { break };
            let is_one_run = self.run_end(inner.start) == inner.end;
            let has_code = inner
                .clone()
                .any(|at| self.piece(at).len() > 2 && self.piece(at).contains(|c: char| c.is_ascii_digit()));
            match self.span(inner.clone()) {
                "c" | "C" => course.is_concurrent = true,
                _ if has_code && is_one_run && course.code.is_empty() => match &self.courses_in(inner.clone())?[..] {
                    [only] => course.code.clone_from(&only.code),
                    _ => break,
                },
                name if !has_code
                    && name.len() > 1
                    && (is_one_run || course.code.len() > 1 && course.name.is_empty()) =>
                {
                    self.courses_in(inner.clone())?;
                    course.name =
                        if course.name.is_empty() { name.to_owned() } else { format!("{} ({name})", course.name) };
                }
                _ => break,
            }
            self.at = inner.end + 1;
        }
        Ok(())
    }

    /// The `II` of `Cálculo I y II` is `Cálculo II`.
    fn with_stem(&self, course: Course) -> Course {
        let is_level = |word: &str| ["I", "II", "III", "IV", "V", "VI", "1", "2", "3", "4", "5", "6"].contains(&word);
        let level = format!("{}{}", course.code, course.name);
        let last = self.courses_so_far().next_back().filter(|last| last.code.is_empty() && is_level(&level));
        match last.and_then(|last| last.name.rsplit_once(' ')).filter(|(_, level)| is_level(level)) {
            Some((stem, _)) => {
                let stem = stem
                    .rsplit_once(" y ")
                    .filter(|(one, _)| one.rsplit(' ').take(1).all(is_level))
                    .map_or(stem, |it| it.1);
                Course { code: String::new(), name: format!("{stem} {level}"), ..course }
            }
            None => course,
        }
    }

    /// A name goes on past "and" or a comma, unless both sides are plainly courses.
    fn add(&mut self, course: Course) {
        let course = self.with_stem(course);
        let is_loose = |course: &Course| course.code.is_empty() && !self.is_known(&course.name);
        let join = &self.text[self.join.clone()];
        let is_word = join.starts_with(char::is_alphabetic);
        let goes_on = match &self.tokens[..] {
            // A slash binds tighter than the "and" that may be part of a name.
            [.., Token::Slash, Token::Course(Course { code, .. }), _] if code.is_empty() => false,
            _ if self.piece(self.at) == "/" && !course.name.starts_with(char::is_lowercase) => false,
            [.., Token::Course(last), _] if last.name.is_empty() || course.name.is_empty() => false,
            [.., Token::Course(last), Token::And] if is_word && last.code.is_empty() && course.code.is_empty() => {
                is_loose(last) || is_loose(&course)
            }
            [.., Token::Course(last), Token::And | Token::Comma] if !last.code.is_empty() => {
                is_loose(&course) && (is_word || course.name.starts_with(char::is_lowercase))
            }
            [.., Token::Course(last), Token::And] => {
                is_word
                    && is_loose(last)
                    && self.text.contains(&format!("{} (", course.name))
                    && !self.is_known(&course.name)
            }
            _ => false,
        };
        match &mut self.tokens[..] {
            [.., Token::Course(last), _] if goes_on => {
                last.name = format!("{}{}{join} {}", last.name, if is_word { " " } else { "" }, course.name);
                last.code.push_str(&course.code);
                last.is_concurrent |= course.is_concurrent;
                self.tokens.pop();
            }
            _ => self.tokens.push(Token::Course(course)),
        }
    }
}
