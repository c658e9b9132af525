//! The days of the week by their names, by their initials and in grids.

use std::borrow::Cow;

use ventanilla_rules::seats::allocation::Day;

/// Any start of two letters or more will do.
const NAMES: [[&str; 2]; 7] = [
    ["mondays", "lunes"],
    ["tuesdays", "martes"],
    ["wednesdays", "miercoles"],
    ["thursdays", "jueves"],
    ["fridays", "viernes"],
    ["saturdays", "sabados"],
    ["sundays", "domingos"],
];
/// The initials that mean no other day.
const SURE_INITIALS: [&str; 7] = ["L", "K", "WX", "JR", "FV", "S", "D"];
/// The ways in which offices letter a week. `M` is Monday in some, and Tuesday or Wednesday in others.
const ALPHABETS: [&[u8; 7]; 9] =
    [b"MTWRFSU", b"MTWHFSU", b"MTWTFSS", b"LMXJVSD", b"LMIJVSD", b"LMWJVSD", b"LAMJVSD", b"LKMJVSD", b"LMMJVSD"];

pub(super) fn name(day: Day) -> &'static str {
    NAMES[day as usize][0]
}

fn named(name: &str) -> Option<Day> {
    let name = name.to_ascii_lowercase();
    NAMES
        .iter()
        .position(|names| name.len() > 1 && names.iter().any(|full| full.starts_with(&name)))
        .map(|at| Day::ALL[at])
}

/// One name, or several run together as in `monwedfri`.
fn by_names(word: &str) -> Option<Vec<Day>> {
    // For each start of the word, the days that it spells, if any.
    let mut spelt = vec![Some(Vec::new())];
    for end in 1..=word.len() {
        let last_day = |start: usize| Some([spelt[start].as_deref()?, &[named(&word[start..end])?]].concat());
        spelt.push((0..end).find_map(last_day));
    }
    spelt.pop().flatten()
}

#[derive(Clone, Copy)]
enum Piece {
    Named(Day),
    Initial(u8),
}

/// `M`, `T` and `Th` for `MTTh`, if each could be a day.
fn pieces(word: &str) -> Option<Vec<Piece>> {
    let word = if word.len() == 1 { word.to_ascii_uppercase() } else { word.replace("TH", "Th") };
    let piece = |piece: &[u8]| match *piece {
        [letter] => ALPHABETS.iter().any(|week| week.contains(&letter)).then_some(Piece::Initial(letter)),
        _ => named(str::from_utf8(piece).ok()?).map(Piece::Named),
    };
    word.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase()).map(piece).collect()
}

/// What a word of ASCII letters says.
pub(super) enum Spelt {
    Days(Vec<Day>),
    /// It has an initial that is either of two days.
    Unsure,
    Other,
}

/// The initials and the two-letter names that a table uses, which tell what its other initials mean.
#[derive(Default)]
pub(super) struct Initials {
    letters: Vec<u8>,
    named: Vec<Day>,
}

impl Initials {
    /// From words that can only be days, since they stand before the hours.
    pub(super) fn learn(&mut self, words: &[&str]) {
        for (at, word) in words.iter().enumerate() {
            let is_range = word.eq_ignore_ascii_case("a") && (word == &"a" || at > 0 && at + 1 < words.len());
            let pieces = match by_names(word) {
                Some(days) if word.len() == 2 * days.len() => days.into_iter().map(Piece::Named).collect(),
                None if !is_range => pieces(word).unwrap_or_default(),
                _ => Vec::new(),
            };
            for piece in pieces {
                match piece {
                    Piece::Named(day) if !self.named.contains(&day) => self.named.push(day),
                    Piece::Initial(letter) if !self.letters.contains(&letter) => self.letters.push(letter),
                    _ => {}
                }
            }
        }
    }

    /// Whether `A` is Tuesday, and not the `a` of `lunes a viernes`.
    pub(super) fn has_a(&self) -> bool {
        self.letters.contains(&b'A')
    }

    pub(super) fn read(&self, word: &str) -> Spelt {
        if let Some(days) = by_names(word).filter(|days| !days.is_empty()) {
            return Spelt::Days(days);
        }
        let is_known = |piece: &Piece| match *piece {
            Piece::Initial(letter) => b"LKWXJRFVSDMT".contains(&letter) || self.letters.contains(&letter),
            Piece::Named(_) => true,
        };
        let Some(pieces) = pieces(word).filter(|pieces| !pieces.is_empty() && pieces.iter().all(is_known)) else {
            return Spelt::Other;
        };
        let day = |piece| match piece {
            Piece::Named(day) => Some(day),
            Piece::Initial(letter) => self.day(letter),
        };
        match pieces.into_iter().map(day).collect::<Option<Vec<Day>>>() {
            // `LMIV` has three days or four.
            Some(_) if word.contains("MI") => Spelt::Unsure,
            Some(days) if days.is_sorted_by(|one, next| one < next) => Spelt::Days(days),
            Some(_) => Spelt::Other,
            None => Spelt::Unsure,
        }
    }

    fn day(&self, letter: u8) -> Option<Day> {
        if let Some(at) = SURE_INITIALS.iter().position(|initials| initials.as_bytes().contains(&letter)) {
            return Some(Day::ALL[at]);
        }
        let weeks = ALPHABETS.iter().filter(|week| self.letters.iter().all(|it| week.contains(it)));
        let meant =
            weeks.flat_map(|week| week.iter().zip(Day::ALL).filter(|(it, _)| **it == letter).map(|(_, day)| day));
        let mut days = Vec::from_iter(meant);
        days.sort_unstable();
        days.dedup();
        if days.len() > 1 {
            // A table that writes `Mi` does not write `M` for Wednesday too.
            days.retain(|day| !self.named.contains(day));
        }
        if let [day] = days[..] { Some(day) } else { None }
    }
}

/// The line with names in place of a grid such as `L . I . . .` or `M-W-F--` before its hours. A day is its position.
pub(super) fn without_grid(line: &str) -> Cow<'_, str> {
    let line = line.trim_start_matches([':', ')', ']', ' ']);
    let (grid, hours) = line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
    let is_gap = |mark: &u8| b".-_".contains(mark);
    let marks: Vec<u8> =
        grid.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(|it| it.to_ascii_uppercase()).collect();
    let fits = |(at, mark): (usize, &u8)| is_gap(mark) || ALPHABETS.iter().any(|week| week[at] == *mark);
    // `L.M.V.` and `L - M - V -` may be lists.
    let is_list =
        || marks.chunks(2).all(|pair| !is_gap(&pair[0]) && pair.get(1).is_none_or(is_gap)) && !grid.contains(" .");
    if !(6..=7).contains(&marks.len()) || !marks.iter().enumerate().all(fits) || !marks.iter().any(is_gap) || is_list()
    {
        return line.into();
    }
    let days = marks.iter().zip(Day::ALL).filter(|(mark, _)| !is_gap(mark)).map(|(_, day)| name(day));
    Vec::from_iter(days.chain([hours])).join(" ").into()
}
