//! Spreadsheet formulas, evaluated exactly.
//!
//! Blanks, text and errors mean what they mean in a spreadsheet. Numbers are fractions, so `0.1 + 0.2 = 0.3`. Nothing
//! here knows a workbook: a formula's references are positions in a list of values.

mod criteria;
mod evaluate;
mod lookups;
mod numbers;
mod statistics;
mod value;

pub use evaluate::{Arithmetic, Unsupported, evaluate};
pub use value::Value;

/// A formula whose references are `R`s.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr<R> {
    Literal(Value),
    Ref(R),
    Negate(Box<Self>),
    Percent(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    /// A function, by its English name in capitals.
    Call(String, Vec<Self>),
    /// A range or an array constant, row by row.
    Array {
        columns: usize,
        cells: Vec<Self>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Join,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    /// Each operator's symbol. A longer symbol comes before one that it starts with.
    pub const SYMBOLS: [(&'static str, Self); 12] = [
        ("<=", Self::LessOrEqual),
        (">=", Self::GreaterOrEqual),
        ("<>", Self::NotEqual),
        ("<", Self::Less),
        (">", Self::Greater),
        ("=", Self::Equal),
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("^", Self::Power),
        ("&", Self::Join),
    ];

    pub fn symbol(self) -> &'static str {
        Self::SYMBOLS.iter().find(|(_, operator)| *operator == self).map_or("", |(symbol, _)| symbol)
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Power => 5,
            Self::Multiply | Self::Divide => 4,
            Self::Add | Self::Subtract => 3,
            Self::Join => 2,
            _ => 1,
        }
    }

    pub fn compares(self) -> bool {
        self.precedence() == 1
    }
}

impl<R> Expr<R> {
    pub fn number(number: impl Into<crate::grades::Fraction>) -> Self {
        Self::Literal(Value::Number(number.into()))
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Cells side by side.
    pub fn row(cells: Vec<Self>) -> Self {
        Self::Array { columns: cells.len(), cells }
    }

    /// Calls `visit` with this formula and then with each of its parts, from the left.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Literal(_) | Self::Ref(_) => {}
            Self::Negate(inner) | Self::Percent(inner) => inner.walk(visit),
            Self::Binary(_, left, right) => [left, right].into_iter().for_each(|side| side.walk(visit)),
            Self::Call(_, parts) | Self::Array { cells: parts, .. } => parts.iter().for_each(|part| part.walk(visit)),
        }
    }

    /// From the left, with repeats.
    pub fn references(&self) -> Vec<&R> {
        let mut found = Vec::new();
        self.walk(&mut |part| found.extend(if let Self::Ref(reference) = part { Some(reference) } else { None }));
        found
    }

    /// The same formula with each reference replaced.
    pub fn map<T>(&self, replace: &mut impl FnMut(&R) -> Expr<T>) -> Expr<T> {
        self.rewrite(&mut |_| None, replace)
    }

    /// Like [`map`](Self::map), but `shortcut` may replace any part whole.
    pub fn rewrite<T>(
        &self,
        shortcut: &mut impl FnMut(&Self) -> Option<Expr<T>>,
        replace: &mut impl FnMut(&R) -> Expr<T>,
    ) -> Expr<T> {
        if let Some(replaced) = shortcut(self) {
            return replaced;
        }
        let mut part = |part: &Self| part.rewrite(shortcut, replace);
        match self {
            Self::Literal(value) => Expr::Literal(value.clone()),
            Self::Negate(inner) => Expr::Negate(Box::new(part(inner))),
            Self::Percent(inner) => Expr::Percent(Box::new(part(inner))),
            Self::Binary(operator, left, right) => Expr::binary(*operator, part(left), part(right)),
            Self::Call(name, arguments) => Expr::Call(name.clone(), arguments.iter().map(part).collect()),
            Self::Array { columns, cells } => {
                Expr::Array { columns: *columns, cells: cells.iter().map(part).collect() }
            }
            Self::Ref(reference) => replace(reference),
        }
    }

    /// The first function in it that has too few arguments or too many.
    pub fn miscalled_function(&self) -> Option<&str> {
        let mut found = None;
        self.walk(&mut |part| match part {
            Self::Call(name, given) if evaluate::arity(name).is_some_and(|takes| !takes.contains(&given.len())) => {
                found = found.or(Some(name.as_str()));
            }
            _ => {}
        });
        found
    }

    /// How many parts it has, itself included.
    pub fn terms(&self) -> usize {
        let mut terms = 0;
        self.walk(&mut |_| terms += 1);
        terms
    }

    /// The first function in it that cannot be evaluated.
    pub fn unknown_function(&self) -> Option<&str> {
        let mut unknown = None;
        self.walk(&mut |part| match part {
            Self::Call(name, _) if unknown.is_none() && evaluate::arity(name).is_none() => {
                unknown = Some(name.as_str());
            }
            _ => {}
        });
        unknown
    }
}
