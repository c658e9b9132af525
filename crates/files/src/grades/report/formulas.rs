//! A formula over titles, in plain words.

use ventanilla_rules::formula::{Expr, Operator, Value};
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::words::Words;

type Formula = Expr<String>;

/// A part with this many terms is said only once, however often it is repeated.
const LONG: usize = 12;

/// A longer list is said by its ends.
const LISTED: usize = 7;

/// Such as "sum of Tarea 1 to 5, less the lowest".
pub(super) fn describe(formula: &Formula, words: Words) -> String {
    let Some(repeated) = repeated_part(formula) else { return Speaker(words).say(formula) };
    let name = words.t("formula-base").to_string();
    let mut shortcut = |part: &Formula| (part == repeated).then(|| Expr::Ref(name.clone()));
    let rest = Speaker(words).say(&formula.rewrite(&mut shortcut, &mut |title| Expr::Ref(title.clone())));
    words
        .t("formula-where")
        .with("rest", rest)
        .with("name", name)
        .with("part", Speaker(words).say(repeated))
        .to_string()
}

/// The smallest parts that hold all that differs between two long formulas. Short ones are given whole.
pub(super) fn difference<'a>(one: &'a Formula, other: &'a Formula) -> (&'a Formula, &'a Formula) {
    let pairs: Vec<_> = match (one, other) {
        _ if size(one).max(size(other)) <= 2 * LONG => Vec::new(),
        (Expr::Binary(a, left, right), Expr::Binary(b, other_left, other_right)) if a == b => {
            vec![(&**left, &**other_left), (&**right, &**other_right)]
        }
        (Expr::Call(a, these), Expr::Call(b, those)) if a == b && these.len() == those.len() => {
            these.iter().zip(those).collect()
        }
        _ => Vec::new(),
    };
    match pairs.into_iter().filter(|(one, other)| one != other).collect::<Vec<_>>()[..] {
        [(one, other)] => difference(one, other),
        _ => (one, other),
    }
}

/// Such as "Tarea 1 to 5 and Proyecto".
pub(super) fn listed<'a>(titles: impl IntoIterator<Item = &'a str>, words: Words) -> String {
    let titles: Vec<_> = titles.into_iter().collect();
    let follows = |one: &&str, next: &&str| {
        numbered(one).zip(numbered(next)).is_some_and(|(one, next)| one.0 == next.0 && one.1 + 1 == next.1)
    };
    let mut parts = Vec::new();
    for run in titles.chunk_by(follows) {
        match (run, run.last().and_then(|last| numbered(last))) {
            ([first, _, _, ..], Some((_, last))) => {
                parts.push(words.t("formula-run").with("first", first).with("last", last.to_string()).to_string());
            }
            _ => parts.extend(run.iter().map(|title| (*title).to_owned())),
        }
    }
    match &parts[..] {
        [] => String::new(),
        [only] => only.clone(),
        [first, .., last] if parts.len() > LISTED => {
            words.t("formula-ends").with("first", first).with("last", last).with("count", titles.len()).to_string()
        }
        [most @ .., last] => words.t("formula-and").with("one", most.join(", ")).with("other", last).to_string(),
    }
}

/// `Tarea ` and 5 for `Tarea 5`.
fn numbered(title: &str) -> Option<(&str, u64)> {
    let stem = title.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, title[stem.len()..].parse::<u32>().ok()?.into()))
}

fn size(formula: &Formula) -> usize {
    let mut size = 0_usize;
    // A range is one term, however many cells it has.
    formula.walk(&mut |part| match part {
        Expr::Array { cells, .. } => size = size.wrapping_add(1).wrapping_sub(cells.len()),
        _ => size = size.wrapping_add(1),
    });
    size
}

fn repeated_part(formula: &Formula) -> Option<&Formula> {
    let mut long = Vec::new();
    formula.walk(&mut |part| long.extend((long.len() < 50 && size(part) >= LONG).then_some(part)));
    (0..long.len()).find(|&at| long[at + 1..].contains(&long[at])).map(|at| long[at])
}

/// The terms that are added and those that are subtracted.
fn terms<'a>(formula: &'a Formula, added: &mut Vec<&'a Formula>, subtracted: &mut Vec<&'a Formula>) {
    match formula {
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
            terms(left, added, subtracted);
            if *operator == Operator::Add { added.push(right) } else { subtracted.push(right) }
        }
        _ => added.push(formula),
    }
}

/// The arguments, with each range as its cells.
fn members(arguments: &[Formula]) -> Vec<&Formula> {
    let cells = arguments
        .iter()
        .flat_map(|it| if let Expr::Array { cells, .. } = it { &cells[..] } else { std::slice::from_ref(it) });
    cells.filter(|cell| **cell != Expr::Literal(Value::Blank)).map(bare).collect()
}

/// Without an `N(…)`, which only makes a zero of text.
fn bare(formula: &Formula) -> &Formula {
    match formula {
        Expr::Call(name, arguments) if name == "N" && arguments.len() == 1 => &arguments[0],
        _ => formula,
    }
}

/// Whether it is one of the lowest of these marks, perhaps only once all are in.
fn is_among_lowest(formula: &Formula, marks: &[&Formula]) -> bool {
    let Expr::Call(name, arguments) = formula else { return false };
    match (name.as_str(), &arguments[..]) {
        ("MIN", _) => members(arguments) == marks,
        ("SMALL", [range, Expr::Literal(_)]) => members(std::slice::from_ref(range)) == marks,
        ("IF", [Expr::Binary(Operator::Less, count, all), zero, lowest]) => {
            matches!(&**count, Expr::Call(name, counted) if name == "COUNT" && members(counted) == marks)
                && (&**all, zero) == (&Expr::number(marks.len() as i64), &Expr::number(0))
                && is_among_lowest(lowest, marks)
        }
        _ => false,
    }
}

#[derive(Clone, Copy)]
struct Speaker(Words);

impl Speaker {
    fn say(self, formula: &Formula) -> String {
        match bare(formula) {
            Expr::Literal(value) => self.value(value),
            Expr::Ref(title) => title.clone(),
            Expr::Negate(inner) => format!("−{}", self.within(inner, u8::MAX)),
            Expr::Percent(inner) => format!("{}\u{A0}%", self.within(inner, u8::MAX)),
            whole @ Expr::Binary(operator, left, right) => {
                self.without_lowest(whole).unwrap_or_else(|| self.binary(*operator, left, right))
            }
            Expr::Call(name, arguments) => self.call(name, arguments),
            Expr::Array { cells, .. } if cells.len() > 4 * LISTED && formula.references().is_empty() => {
                self.0.t("formula-table").to_string()
            }
            Expr::Array { cells, .. } if members(cells).is_empty() => self.value(&Value::Blank),
            Expr::Array { cells, .. } => self.list(&members(cells)),
        }
    }

    fn value(self, value: &Value) -> String {
        match value {
            Value::Number(number) => self.0.decimal(number.to_short_decimal(4)),
            Value::Text(text) if !text.is_empty() => self.0.t("formula-text").with("text", &**text).to_string(),
            Value::Blank | Value::Text(_) => self.0.t("formula-nothing").to_string(),
            Value::Bool(truth) => self.0.t(if *truth { "formula-true" } else { "formula-false" }).to_string(),
            Value::Error(error) => (*error).to_owned(),
        }
    }

    /// In brackets if it is a phrase, or binds less tightly than `precedence`.
    fn within(self, formula: &Formula, precedence: u8) -> String {
        let needs_brackets = match bare(formula) {
            whole @ Expr::Binary(operator, ..) => {
                operator.precedence() < precedence || self.without_lowest(whole).is_some()
            }
            Expr::Call(..) => true,
            Expr::Array { cells, .. } => cells.len() > 1,
            _ => false,
        };
        if needs_brackets { format!("({})", self.say(formula)) } else { self.say(formula) }
    }

    fn binary(self, operator: Operator, left: &Formula, right: &Formula) -> String {
        let symbol = match operator {
            Operator::Subtract => "−",
            Operator::Multiply => "×",
            Operator::Divide => "÷",
            Operator::NotEqual => "≠",
            Operator::LessOrEqual => "≤",
            Operator::GreaterOrEqual => "≥",
            other => other.symbol(),
        };
        format!(
            "{} {symbol} {}",
            self.within(left, operator.precedence()),
            self.within(right, operator.precedence() + 1)
        )
    }

    /// A sum from which its own lowest terms are subtracted, which is how a sheet drops marks.
    fn without_lowest(self, formula: &Formula) -> Option<String> {
        let (mut added, mut subtracted) = (Vec::new(), Vec::new());
        terms(formula, &mut added, &mut subtracted);
        let marks = match added[..] {
            [Expr::Call(name, arguments)] if name == "SUM" => members(arguments),
            _ => added.into_iter().map(bare).collect(),
        };
        let position = |term: &Formula| match term {
            Expr::Call(name, arguments) if name == "SMALL" => arguments.get(1).cloned(),
            _ => Some(Expr::number(1)),
        };
        let takes = |nth: i64| subtracted.iter().any(|term| position(term) == Some(Expr::number(nth)));
        let drops = !subtracted.is_empty() && subtracted.iter().all(|term| is_among_lowest(term, &marks));
        (drops && (1..=subtracted.len() as i64).all(takes)).then(|| {
            self.0.t("formula-without-lowest").with("of", self.list(&marks)).with("count", subtracted.len()).to_string()
        })
    }

    fn list(self, formulas: &[&Formula]) -> String {
        let each =
            |formula: &&Formula| if formulas.len() > 1 { self.within(formula, u8::MAX) } else { self.say(formula) };
        listed(formulas.iter().map(each).collect::<Vec<_>>().iter().map(String::as_str), self.0)
    }

    fn call(self, name: &str, arguments: &[Formula]) -> String {
        let (t, all) = (|id: &str| self.0.t(id), || self.list(&members(arguments)));
        let is_number = |formula: &Formula| matches!(formula, Expr::Literal(Value::Number(_)));
        let phrase = match (name, arguments) {
            ("IF", [test, then, rest @ ..]) => {
                let then = if matches!(then, Expr::Call(name, _) if name == "IF") {
                    self.within(then, 0)
                } else {
                    self.say(then)
                };
                let phrase = t("formula-if").with("test", self.say(test)).with("then", then);
                match rest.first() {
                    Some(next @ Expr::Call(name, _)) if name == "IF" => return format!("{phrase}; {}", self.say(next)),
                    Some(otherwise) => {
                        t("formula-otherwise").with("case", phrase).with("otherwise", self.say(otherwise))
                    }
                    None => phrase,
                }
            }
            ("MIN" | "MAX", [limit, value] | [value, limit])
                if is_number(limit) && !matches!(value, Expr::Array { .. }) =>
            {
                let id = if name == "MIN" { "formula-at-most" } else { "formula-at-least" };
                t(id).with("value", self.say(value)).with("limit", self.say(limit))
            }
            (_, [value, rest @ ..])
                if let Some(id) = rounding(name)
                    && let Some(step) = step(name, rest) =>
            {
                t(id).with("value", self.say(value)).with("step", step.to_short_decimal(6))
            }
            ("AND" | "OR", [first, rest @ ..]) => {
                let id = if name == "AND" { "formula-and" } else { "formula-or" };
                let join = |one, other| t(id).with("one", one).with("other", self.within(other, 1)).to_string();
                return rest.iter().fold(self.within(first, 1), join);
            }
            ("SMALL" | "LARGE" | "COUNTIF" | "SUMPRODUCT" | "IFERROR", [of, other]) if let Some(id) = of_two(name) => {
                t(id).with("of", self.say(of)).with("other", self.say(other))
            }
            ("VLOOKUP" | "HLOOKUP" | "LOOKUP" | "XLOOKUP", [key, ..]) => t("formula-lookup").with("of", self.say(key)),
            _ if let Some(id) = of_list(name) => t(id).with("of", all()),
            _ => return format!("{name}({})", arguments.iter().map(|it| self.say(it)).collect::<Vec<_>>().join("; ")),
        };
        phrase.to_string()
    }
}

fn rounding(function: &str) -> Option<&'static str> {
    match function {
        "ROUND" | "MROUND" => Some("formula-rounded"),
        "ROUNDUP" | "CEILING" => Some("formula-rounded-up"),
        "ROUNDDOWN" | "TRUNC" | "INT" | "FLOOR" => Some("formula-rounded-down"),
        _ => None,
    }
}

/// The multiple to which a rounding goes, from its second argument.
fn step(function: &str, rest: &[Formula]) -> Option<Fraction> {
    match rest {
        [] => Some(1.into()),
        [Expr::Literal(Value::Number(step))] if matches!(function, "MROUND" | "CEILING" | "FLOOR") => {
            Some(step.clone())
        }
        [Expr::Literal(Value::Number(places))] => {
            let places = u8::try_from(places.to_decimal(0).units()).ok().filter(|places| *places <= 6)?;
            Some(ventanilla_rules::Decimal::new(1, places).into())
        }
        _ => None,
    }
}

fn of_two(function: &str) -> Option<&'static str> {
    Some(match function {
        "SMALL" => "formula-small",
        "LARGE" => "formula-large",
        "COUNTIF" => "formula-count-if",
        "SUMPRODUCT" => "formula-sum-product",
        "IFERROR" => "formula-if-error",
        _ => return None,
    })
}

fn of_list(function: &str) -> Option<&'static str> {
    Some(match function {
        "SUM" => "formula-sum",
        "AVERAGE" | "AVERAGEA" => "formula-average",
        "MIN" => "formula-min",
        "MAX" => "formula-max",
        "MEDIAN" => "formula-median",
        "COUNT" => "formula-count",
        "COUNTA" => "formula-count-filled",
        "COUNTBLANK" => "formula-count-blank",
        "ISNUMBER" => "formula-is-number",
        "ISBLANK" => "formula-is-blank",
        "ISTEXT" => "formula-is-text",
        "NOT" => "formula-not",
        _ => return None,
    })
}
