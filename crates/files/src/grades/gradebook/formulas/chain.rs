//! Following the final grade down to typed marks, through what most students' rows do at each step.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use ventanilla_rules::budget;
use ventanilla_rules::formula::{Arithmetic, Expr, Unsupported, Value, evaluate};
use ventanilla_rules::grades::{Written, reproduces};
use ventanilla_sheets::formula::Area;

use super::links::Links;
use super::shapes::{ColumnFormulas, Shape, Source, Survey, own_columns};
use crate::grades::gradebook::link::{Link, LinkKind};
use crate::grades::gradebook::profile::{Profile, spread};
use crate::grades::gradebook::stored::can_be_stored;
use crate::grades::gradebook::titles::vocabulary::is_team;
use crate::grades::people::People;
use crate::grades::policy::MAX_FORMULAS;

/// The most steps from the final grade down to a mark.
const MAX_DEPTH: usize = 40;

/// The most cells in a table that a student's formula searches, and in a range that gives one figure for all.
const MAX_TABLE_CELLS: usize = 2_500;
const MAX_SUMMARY_CELLS: usize = 150_000;

/// A formula is checked against this many students' stored values.
const SAMPLE: usize = 200;

/// A link and a column.
pub(super) type Place = (usize, u32);

/// A column that the final grade depends on.
pub(super) struct Node {
    pub(super) place: Place,
    /// Nothing for typed marks, and for formulas that are taken at their stored values.
    pub(super) step: Option<Usual>,
}

/// What most students have in a column.
pub(super) struct Usual {
    pub(super) formula: Expr<Place>,
    /// One for each student.
    pub(super) written: Vec<Written>,
}

/// Why a column's formulas are taken at their stored values.
pub(super) enum Doubt {
    Function(String),
    /// They refer to another workbook or to a name that is not defined.
    Reference(String),
    NotReproduced,
    NoPattern,
    TooLarge,
    /// They have a student's id or name written in them.
    Person,
}

pub(super) enum ChainFault {
    Cycle(Place),
    TooLong(Place),
}

pub(super) struct Chain<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) profile: &'s Profile<'a>,
    /// The students' ids and names.
    pub(super) people: People,
    /// The columns in which no formula is that of most rows.
    pub(super) contested: Vec<Place>,
    /// One student's mark that everybody's formula reads.
    pub(super) usual_reads_one: Option<(usize, u32, u32)>,
    pub(super) links: Links<'s, 'a>,
    /// Each comes after those that it reads.
    pub(super) nodes: Vec<Node>,
    /// With the students whose formula there is not the usual one.
    pub(super) doubts: Vec<(Place, Doubt, Vec<usize>)>,
    /// Whether each column that has been met is finished.
    met: HashMap<Place, bool>,
}

impl<'s, 'a> Chain<'s, 'a> {
    pub(super) fn new(survey: &'s Survey<'a>, profile: &'s Profile<'a>, students: &[u32]) -> Self {
        let links = Links::new(survey, profile, students);
        let cells =
            students.iter().flat_map(|&row| links.keys.iter().map(move |&key| profile.sheet.row(row).cell(key)));
        let people = cells.map(|cell| cell.text()).collect();
        let (nodes, doubts, met, contested) = Default::default();
        Self { survey, profile, people, contested, usual_reads_one: None, links, nodes, doubts, met }
    }

    pub(super) fn follow(&mut self, final_grade: u32) -> Result<(), ChainFault> {
        self.visit((0, final_grade), 0)
    }

    fn visit(&mut self, place: Place, depth: usize) -> Result<(), ChainFault> {
        match self.met.get(&place) {
            Some(true) => return Ok(()),
            Some(false) => return Err(ChainFault::Cycle(place)),
            None if depth > MAX_DEPTH || self.met.len() > 3 * MAX_FORMULAS => return Err(ChainFault::TooLong(place)),
            None => drop(self.met.insert(place, false)),
        }
        let step = self.usual(place);
        let mut reads: Vec<_> = step.iter().flat_map(|step| step.formula.references()).copied().collect();
        // Stored values cannot be trusted in a cycle, so it is looked for before they are.
        reads
            .iter()
            .find(|read| self.met.get(read) == Some(&false))
            .map_or(Ok(()), |read| Err(ChainFault::Cycle(*read)))?;
        let step = step.and_then(|step| self.verified(place, step));
        reads.retain(|_| step.is_some());
        reads.into_iter().try_for_each(|read| self.visit(read, depth + 1))?;
        self.met.insert(place, true);
        self.nodes.push(Node { place, step });
        Ok(())
    }

    /// The formula that most students have, or whose value most have.
    pub(super) fn usual(&mut self, place @ (link, column): Place) -> Option<Usual> {
        let own = &self.links.all[link];
        let formulas = self.survey.columns.get(&(own.sheet, column)).filter(|_| own.is_followed())?;
        let rows = own.rows.clone();
        budget::spend(rows.len());
        let (ranked, students) = (formulas.ranked(rows.iter().copied()), rows.iter().filter(|row| **row > 0).count());
        let with_formulas: usize = ranked.iter().map(|(_, count)| count).sum();
        let mut best: Option<(usize, Usual)> = None;
        for &(shape, count) in ranked.iter().take(3).filter(|(_, count)| count * 5 >= students) {
            let formula = self.resolve(&formulas.shapes[shape], link, formulas);
            let written = self.written(link, formulas, |own| own == shape);
            let usual = match formula {
                Ok(formula) => Usual { formula, written },
                Err(doubt) if count * 2 > students => return self.doubt(place, doubt, &written),
                Err(_) => continue,
            };
            if count * 2 > students {
                self.usual_reads_one = self.usual_reads_one.or(self.one_students_mark(&formulas.shapes[shape]));
                return Some(usual);
            }
            let agreeing = self.agreeing(place, &usual, |_| true);
            if agreeing.0 * 2 > agreeing.1 && best.as_ref().is_none_or(|(most, _)| agreeing.0 > *most) {
                best = Some((agreeing.0, usual));
            }
        }
        let unread = rows.iter().filter_map(|row| formulas.uses.get(row));
        let unread = unread.filter(|it| matches!(formulas.shapes[it.shape], Expr::Ref(Source::Unknown(_)))).count();
        match best {
            Some((_, usual)) => Some(usual),
            None if unread * 2 > students => self.doubt(place, Doubt::Reference(String::new()), &[]),
            None if with_formulas * 2 <= students => None,
            None if let [one, other, ..] = ranked[..]
                && (one.1 + other.1) * 4 >= students * 3
                && let Some(usual) = self.contested(link, formulas, [one.0, other.0]) =>
            {
                self.contested.push(place);
                Some(usual)
            }
            None => self.pointing(link, formulas).or_else(|| self.doubt(place, Doubt::NoPattern, &[])),
        }
    }

    /// The first mark of one student's that a formula is pinned to.
    fn one_students_mark(&self, shape: &Shape) -> Option<(usize, u32, u32)> {
        let own = &self.links.all[0];
        let mark = |source: &Source| {
            let Source::Fixed(Area { sheet, first, last }) = *source else { return None };
            let is_marks = self.profile.is_filled(first.column);
            (sheet == own.sheet && first.row == last.row && own.rows.contains(&first.row) && is_marks).then_some((
                sheet,
                first.row,
                first.column,
            ))
        };
        shape.references().into_iter().find_map(mark)
    }

    /// Of two formulas that about half the class has each, the longer. One that points at its team's cell is no rival.
    fn contested(&mut self, link: usize, formulas: &ColumnFormulas, shapes: [usize; 2]) -> Option<Usual> {
        let is_own =
            |shape: &usize| formulas.shapes[*shape].references().iter().all(|it| matches!(it, Source::Own { .. }));
        let shape =
            shapes.into_iter().max_by_key(|&it| formulas.shapes[it].terms()).filter(|_| shapes.iter().all(is_own))?;
        let formula = self.resolve(&formulas.shapes[shape], link, formulas).ok()?;
        Some(Usual { formula, written: self.written(link, formulas, |own| own == shape) })
    }

    fn doubt(&mut self, place: Place, doubt: Doubt, written: &[Written]) -> Option<Usual> {
        let others = (0..written.len()).filter(|&student| written[student] != Written::UsualFormula).collect();
        self.doubts.push((place, doubt, others));
        None
    }

    fn written(&self, link: usize, formulas: &ColumnFormulas, is_usual: impl Fn(usize) -> bool) -> Vec<Written> {
        let written = |(student, row): (usize, &u32)| match formulas.uses.get(row) {
            Some(own) if is_usual(own.shape) && self.links.are_own(student, &own.links) => Written::UsualFormula,
            Some(_) => Written::OtherFormula,
            None => Written::Typed,
        };
        self.links.all[link].rows.iter().enumerate().map(written).collect()
    }

    /// Where each team points at its own cell, the formulas differ only in the row of some references. What those
    /// point at is then one more mark.
    fn pointing(&mut self, link: usize, formulas: &ColumnFormulas) -> Option<Usual> {
        let Link { sheet, rows, .. } = self.links.all[link].clone();
        let loosened = |shape: &Shape| {
            shape.map(&mut |source| match *source {
                Source::Fixed(it) if it.is_cell() => {
                    Expr::Ref(Source::Own { sheet: it.sheet, first: it.first.column, last: it.first.column })
                }
                _ => Expr::Ref(source.clone()),
            })
        };
        let shape_of = |row: &u32| Some(&formulas.shapes[formulas.uses.get(row)?.shape]);
        let pattern = loosened(rows[rows.len() / 2..].iter().find_map(shape_of)?);
        let follows: Vec<_> = formulas.shapes.iter().map(|shape| loosened(shape) == pattern).collect();
        let followers: Vec<_> = rows.iter().map(|row| formulas.uses.get(row).filter(|it| follows[it.shape])).collect();
        let sources: Vec<_> = followers.iter().map(|it| it.map(|it| formulas.shapes[it.shape].references())).collect();
        let first = sources.iter().flatten().next().filter(|_| sources.iter().flatten().count() * 2 > rows.len())?;

        let (mut parts, mut astray) = (Vec::new(), Vec::new());
        for (at, loose) in pattern.references().into_iter().enumerate() {
            let is_common = sources.iter().flatten().all(|own| own[at] == first[at]);
            let (&Source::Own { sheet: other, first: column, .. }, false) = (loose, is_common) else {
                parts.push(self.source(first[at], link, formulas).ok()?);
                continue;
            };
            let target = |(own, row): (&Option<Vec<&Source>>, &u32)| match own.as_ref().map(|own| own[at]) {
                Some(Source::Fixed(area)) => area.first.row,
                Some(_) if other == sheet => *row,
                _ => 0,
            };
            let targets: Vec<_> = sources.iter().zip(&rows).map(target).collect();
            let pointer = self.links.pointer(other, targets.clone());
            astray.extend((0..rows.len()).filter(|&student| self.links.all[pointer].rows[student] != targets[student]));
            parts.push(Expr::Ref((pointer, column)));
        }
        let mut parts = parts.into_iter();
        let formula = pattern.map(&mut |_| parts.next().unwrap_or(Expr::Literal(Value::Blank)));
        let mut written = self.written(link, formulas, |shape| follows[shape]);
        astray.retain(|&student| written[student] == Written::UsualFormula);
        astray.into_iter().for_each(|student| written[student] = Written::OtherFormula);
        Some(Usual { formula, written })
    }

    /// Nothing unless evaluating the formula gives what the sheet stored for nearly all who have it.
    fn verified(&mut self, place: Place, mut usual: Usual) -> Option<Usual> {
        let (formula, places) = numbered(&usual.formula);
        let values: Vec<_> = places.iter().map(|&place| self.links.value(place, 0)).collect();
        if let Some(name) = formula.unknown_function() {
            return self.doubt(place, Doubt::Function(name.to_owned()), &usual.written);
        }
        if evaluate(&formula, &values, Arithmetic::Exact) == Err(Unsupported::TooLarge) || !can_be_stored(&formula) {
            return self.doubt(place, Doubt::TooLarge, &usual.written);
        }
        let is_usual = |written| written == Written::UsualFormula;
        let (mut agreeing, tried) = self.agreeing(place, &usual, is_usual);
        if agreeing < tried
            && let Some(rounded) = self.as_displayed(place, &usual)
            && self.agreeing(place, &rounded, is_usual).0 == tried
        {
            (usual, agreeing) = (rounded, tried);
        }
        let is_verified = agreeing * 2 > tried && tried - agreeing <= (tried / 10).max(2);
        if is_verified { Some(usual) } else { self.doubt(place, Doubt::NotReproduced, &usual.written) }
    }

    /// A workbook may be set to keep each value just as it is shown, which rounds it to the column's decimals.
    fn as_displayed(&self, place: Place, usual: &Usual) -> Option<Usual> {
        let students = (0..usual.written.len()).filter(|&it| usual.written[it] == Written::UsualFormula).take(SAMPLE);
        let places = students
            .filter_map(|it| Some(self.links.value(place, it).as_number()?.to_short_decimal(9).places()))
            .max()?;
        let formula = Expr::Call("ROUND".to_owned(), vec![usual.formula.clone(), Expr::number(i64::from(places))]);
        Some(Usual { formula, written: usual.written.clone() })
    }

    /// How many of a sample of students have the formula's value, and how many were tried.
    fn agreeing(&self, place: Place, usual: &Usual, chosen: impl Fn(Written) -> bool) -> (usize, usize) {
        let (formula, mut places) = numbered(&usual.formula);
        places.push(place);
        let students: Vec<_> =
            (0..usual.written.len()).filter(|&it| chosen(usual.written[it]) && self.links.has(place.0, it)).collect();
        let sample = spread(&students, SAMPLE);
        let agrees = |&student: &usize| {
            let stored: Vec<_> = places.iter().map(|&place| self.links.value(place, student)).collect();
            reproduces(&formula, &stored, places.len() - 1, usual.written[student])
        };
        (sample.clone().filter(agrees).count(), sample.count())
    }

    /// A shape over the columns of links. What is the same for everybody becomes its value.
    pub(super) fn resolve(
        &mut self,
        shape: &Shape,
        link: usize,
        formulas: &ColumnFormulas,
    ) -> Result<Expr<Place>, Doubt> {
        let (survey, chain, doubt) = (self.survey, RefCell::new(self), Cell::new(None));
        let or_blank = |part: Result<Expr<Place>, Doubt>| {
            part.map_err(|why| doubt.set(Some(why))).unwrap_or(Expr::Literal(Value::Blank))
        };
        let source = |source: &Source| or_blank(chain.borrow_mut().source(source, link, formulas));
        let mut whole = |part: &Shape| {
            let figure = summary(survey, part);
            let of_class = figure.as_ref().and_then(|it| Some((it, chain.borrow().figure_of_class(part)?)));
            of_class.map(|(figure, name)| chain.borrow_mut().searched(figure, name)).or(figure.clone()).or_else(|| {
                let name = chain.borrow().search_in(part, link)?;
                let search = part.rewrite(&mut |part| summary(survey, part), &mut { source });
                Some(chain.borrow_mut().searched(&search, name))
            })
        };
        let formula = without_unused(shape.rewrite(&mut whole, &mut { source }));
        let is_personal = || chain.borrow().people.are_in(&formula).then_some(Doubt::Person);
        doubt.take().or_else(is_personal).map_or(Ok(formula), Err)
    }

    /// What a function over fixed ranges is called, if those are the class's marks. Another group has its own such figure.
    fn figure_of_class(&self, part: &Shape) -> Option<String> {
        let (Expr::Call(function, _), own) = (part, &self.links.all[0]) else { return None };
        let column = |source: &Source| {
            let Source::Fixed(area) = source else { return None };
            let rows = own.rows.iter().filter(|row| (area.first.row..=area.last.row).contains(row));
            (area.sheet == own.sheet && rows.count() * 2 > own.rows.len() && area.first.column == area.last.column)
                .then_some(area.first.column)
        };
        let column = part.references().into_iter().find_map(column).filter(|&it| self.profile.is_filled(it))?;
        Some(format!("{function} {}", self.profile.title(column)))
    }

    /// What a part of a formula is called, if it searches for the student in a list or ranks them in the class.
    fn search_in(&self, part: &Shape, link: usize) -> Option<String> {
        let Expr::Call(function, arguments) = part else { return None };
        let (own, mut ranges) = (&self.links.all[link], Vec::new());
        for argument in arguments {
            // A range inside another function is that function's.
            let mut outside_calls = |part: &Shape| matches!(part, Expr::Call(..)).then_some(Expr::Ref(()));
            argument.rewrite(&mut outside_calls, &mut |source| {
                ranges.extend(if let Source::Fixed(area) = source {
                    Some(*area).filter(|it| !it.is_cell())
                } else {
                    None
                });
                Expr::Ref(())
            });
        }
        let columns: Vec<_> =
            own_columns(part).into_iter().filter(|it| it.0 == own.sheet && link == 0).map(|it| it.1).collect();
        let holds_class = |area: &Area| {
            let rows = own.rows.iter().filter(|row| (area.first.row..=area.last.row).contains(row));
            area.sheet == own.sheet
                && rows.count() > 1
                && columns.iter().any(|it| (area.first.column..=area.last.column).contains(it))
        };
        let is_team = |column: u32| self.profile.heading(column).is_some_and(|it| is_team(&it.name));
        let lists_people =
            |area: &Area| constant::<()>(self.survey, *area, MAX_TABLE_CELLS).is_some_and(|it| self.people.are_in(&it));
        let key =
            columns.iter().find(|&&it| self.links.keys.contains(&it) || is_team(it)).filter(|_| !ranges.is_empty());
        let key = key.or(columns.first().filter(|_| ranges.iter().any(lists_people)));
        let column = key.or(columns.first().filter(|_| ranges.iter().any(holds_class)))?;
        Some(format!("{function} {}", self.profile.title(*column)))
    }

    /// What a search gives a student is that student's own mark. The list stays out of the method.
    fn searched(&mut self, search: &Expr<Place>, name: String) -> Expr<Place> {
        let (formula, places) = numbered(search);
        let value = |student: usize| {
            let values: Vec<_> = places.iter().map(|&place| self.links.value(place, student)).collect();
            evaluate(&formula, &values, Arithmetic::Exact).unwrap_or(Value::error("#NAME?"))
        };
        let kind = LinkKind::Searched((0..self.links.all[0].rows.len()).map(value).collect());
        let place = (self.links.add(Link { kind, ..self.links.all[0].clone() }), 1);
        self.links.name_search(place, name);
        Expr::Ref(place)
    }

    fn source(&mut self, source: &Source, link: usize, formulas: &ColumnFormulas) -> Result<Expr<Place>, Doubt> {
        match *source {
            Source::Unknown(ref written) => Err(Doubt::Reference(written.clone())),
            Source::Fixed(area) => constant(self.survey, area, MAX_TABLE_CELLS).ok_or(Doubt::TooLarge),
            Source::Found { ref function, key, keys, column } => {
                let place = (self.links.list(keys, (link, key)), column);
                self.links.name_search(place, format!("{function} {}", self.profile.title(key)));
                Ok(Expr::Ref(place))
            }
            Source::Own { sheet, first, last } => {
                let link = self.links.to(sheet, link, formulas);
                if first == last {
                    return Ok(Expr::Ref((link, first)));
                }
                let cell = |column| {
                    let is_secret = link == 0 && self.profile.identity.secrets.contains(&column);
                    if self.links.is_used(sheet, column) && !is_secret {
                        Expr::Ref((link, column))
                    } else {
                        Expr::Literal(Value::Blank)
                    }
                };
                budget::keep((first..=last).count() * size_of::<Expr<Place>>());
                let cells: Vec<_> = (first..=last).map(cell).collect();
                Ok(Expr::Array { columns: if self.survey.book.turned == Some(sheet) { 1 } else { cells.len() }, cells })
            }
        }
    }
}

/// A formula over positions, and the column at each position.
pub(super) fn numbered(formula: &Expr<Place>) -> (Expr<usize>, Vec<Place>) {
    let mut places: Vec<_> = formula.references().into_iter().copied().collect();
    places.sort_unstable();
    places.dedup();
    (formula.map(&mut |place| Expr::Ref(places.binary_search(place).unwrap_or(0))), places)
}

/// The one value of a function over fixed ranges alone, such as the class's best mark.
fn summary(survey: &Survey<'_>, part: &Shape) -> Option<Expr<Place>> {
    let (Expr::Call(..), sources) = (part, part.references()) else { return None };
    let is_range = |source: &&Source| matches!(source, Source::Fixed(area) if !area.is_cell());
    (sources.iter().any(is_range) && sources.iter().all(|it| matches!(it, Source::Fixed(_)))).then_some(())?;
    let mut fits = true;
    let formula = part.map(&mut |source| match source {
        Source::Fixed(area) if let Some(cells) = constant(survey, *area, MAX_SUMMARY_CELLS) => cells,
        _ => Expr::Literal(Value::Bool(std::mem::take(&mut fits))),
    });
    evaluate(&formula, &[], Arithmetic::Exact).ok().filter(|_| fits).map(Expr::Literal)
}

/// The stored values of fixed cells, unless they are too many.
fn constant<R>(survey: &Survey<'_>, area: Area, limit: usize) -> Option<Expr<R>> {
    let (book, (last_row, last_column)) = (survey.book, survey.sizes[area.sheet]);
    // A whole column ends where the sheet does.
    let end = |first: u32, last: u32, used: u32| if last - first > 1000 { last.min(used.max(first)) } else { last };
    let first = book.turn((area.sheet, area.first.row, area.first.column));
    let last = (end(area.first.row, area.last.row, last_row), end(area.first.column, area.last.column, last_column));
    let last = book.turn((area.sheet, last.0, last.1));
    let columns = (last.1 - first.1 + 1) as usize;
    ((last.0 - first.0 + 1) as usize * columns <= limit).then_some(())?;
    let cell = |row, column| {
        let (row, column) = book.turn((area.sheet, row, column));
        budget::keep(size_of::<Expr<R>>() + book.cell((area.sheet, row, column)).text().len());
        Expr::Literal(book.value((area.sheet, row, column)))
    };
    let mut cells: Vec<_> =
        (first.0..=last.0).flat_map(|row| (first.1..=last.1).map(move |column| cell(row, column))).collect();
    if let [Expr::Literal(Value::Number(_))] = cells[..] { cells.pop() } else { Some(Expr::Array { columns, cells }) }
}

/// A sum or a mean over a range is the same without the columns that the sheet has nothing in.
fn without_unused(formula: Expr<Place>) -> Expr<Place> {
    let mut shortcut = |part: &Expr<Place>| {
        let Expr::Call(name, arguments) = part else { return None };
        ["SUM", "AVERAGE", "MIN", "MAX", "COUNT", "COUNTA", "SMALL", "LARGE", "MEDIAN"]
            .contains(&name.as_str())
            .then_some(())?;
        let trimmed = |argument: &Expr<Place>| match argument {
            Expr::Array { cells, .. } if !argument.references().is_empty() => {
                Expr::row(cells.iter().filter(|cell| **cell != Expr::Literal(Value::Blank)).cloned().collect())
            }
            other => without_unused(other.clone()),
        };
        Some(Expr::Call(name.clone(), arguments.iter().map(trimmed).collect()))
    };
    formula.rewrite(&mut shortcut, &mut |place| Expr::Ref(*place))
}
