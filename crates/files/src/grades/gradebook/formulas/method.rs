//! A sheet's method as a course, and each student's row compared with it.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Arithmetic, Expr, Operator, Value};
use ventanilla_rules::grades::{
    Calculation, Comparison, Course, Departure, FormulaRow, Fraction, Item, Policy, Precision, Provisions, Step,
    Written,
};

use super::chain::{Chain, Node, Place};
use super::final_grade::Graph;
use super::links::Link;
use super::shapes::Source;
use super::{outcomes, remarks};
use crate::Problem;
use crate::grades::evidence::{CellEvidence, WordList};
use crate::grades::gradebook::columns::Columns;
use crate::grades::gradebook::outline::Outline;
use crate::grades::gradebook::scales::top_of;
use crate::table::{self, column_letters};
use crate::words::Message;

/// Grades are compared and shown with up to this many decimals.
const MAX_PLACES: u8 = 4;

pub(in crate::grades) struct SheetMethod {
    pub(in crate::grades) links: Vec<Link>,
    /// The sheet's columns, then those of the sheets that it draws on.
    pub(in crate::grades) columns: Columns,
    /// For each item and then each step, its position among `columns`.
    pub(in crate::grades) positions: Vec<usize>,
    /// The positions of all the columns that formulas compute, on the way to the grade or not.
    pub(in crate::grades) computed: Vec<usize>,
    pub(in crate::grades) course: Arc<Course>,
    /// One for each student.
    pub(in crate::grades) rows: Vec<(FormulaRow, CellEvidence)>,
    /// Whether the final grade's own formula could be evaluated.
    pub(in crate::grades) is_verified: bool,
    pub(in crate::grades) warnings: Vec<Problem>,
}

impl SheetMethod {
    pub(in crate::grades) fn steps(&self) -> &[Step] {
        self.course.provisions().calculation.as_ref().map_or(&[], |calculation| &calculation.steps)
    }

    pub(super) fn new(mut chain: Chain<'_, '_>, graph: &Graph<'_, '_>, outline: &Outline) -> Self {
        let mut nodes = std::mem::take(&mut chain.nodes);
        let is_verified = nodes.last().is_some_and(|last| last.step.is_some());
        // The inputs go first, as the sheets have them. The steps keep their order.
        nodes.sort_by_key(|node| if node.step.is_some() { (usize::MAX, 0) } else { node.place });

        let book = chain.survey.book;
        let wanted = |link: usize| nodes.iter().filter(|node| node.place.0 == link).map(|node| node.place.1).collect();
        let columns = Columns::new(&outline.header, &chain.links.all, |sheet| book.sheet(sheet), wanted);
        let positions: Vec<_> = nodes.iter().map(|node| columns.position(node.place).unwrap_or(0)).collect();
        let names: Vec<_> = positions.iter().map(|&at| columns.name(at)).collect();
        let is_computed = |at: &usize| {
            let (link, column) = columns.place(*at);
            graph.computed.contains_key(&(chain.links.all[link].sheet, column))
        };
        let computed = (0..columns.headings.len()).filter(is_computed).collect();

        let mut checker = Checker::new(&mut chain, &nodes, &names, &columns, outline);
        let rows: Vec<_> = (0..outline.students.len()).map(|student| checker.row(student, is_verified)).collect();
        let Checker { calculation, words, mut warnings, is_percent, .. } = checker;
        let calculation = shown(calculation, is_percent);
        let mut policy = Policy::new(Vec::new());
        policy.precision = precision(&calculation, &words, &rows);
        policy.scale = outcomes::scale(&mut chain, graph, outline, policy.precision, is_percent, &mut warnings);

        let item = |name: &String| Item::new(name, Item::NO_CATEGORY, policy.precision.out_of);
        let items = names[..calculation.inputs].iter().map(item).collect();
        let provisions =
            Provisions { calculation: Some(calculation), words: words.into_list(), ..Provisions::default() };
        let course = Arc::new(Course::with_provisions(policy, items, provisions).expect("a formula needs no weights"));
        let mut method = Self {
            links: chain.links.all.clone(),
            columns,
            positions,
            computed,
            course,
            rows,
            is_verified,
            warnings: Vec::new(),
        };
        warnings.splice(0..0, remarks::on_everybody(&method, &chain, outline));
        method.warnings = warnings;
        method
    }
}

/// As many decimals as the grades have, those that the method gives to students who depart from it included.
fn precision(calculation: &Calculation, words: &WordList, rows: &[(FormulaRow, CellEvidence)]) -> Precision {
    let stored: Vec<_> = rows.iter().filter_map(|(row, _)| row.stored).collect();
    let usual = |row: &FormulaRow| {
        calculation.run(words.values(&row.marks), Arithmetic::Exact).ok()?.pop()?.as_number().cloned()
    };
    let usual = rows.iter().filter(|(row, _)| row.departure.is_some()).filter_map(|(row, _)| usual(row));
    let grades = stored.iter().map(|&grade| Fraction::from(grade)).chain(usual);
    let places = grades.map(|grade| grade.to_short_decimal(MAX_PLACES).places()).max().unwrap_or(0);
    Precision { out_of: top_of(&stored), step: Decimal::new(1, places), ..Precision::default() }
}

/// A grade that is shown as a percentage is taken as it is shown.
fn shown(mut calculation: Calculation, is_percent: bool) -> Calculation {
    if let Some(last) = calculation.steps.last_mut().filter(|_| is_percent) {
        last.formula = as_percent(last.formula.clone());
    }
    calculation
}

fn as_percent<R>(formula: Expr<R>) -> Expr<R> {
    Expr::binary(Operator::Multiply, formula, Expr::number(100))
}

/// Compares the students with the method, one at a time.
struct Checker<'c, 's, 'a> {
    chain: &'c mut Chain<'s, 'a>,
    /// The inputs, then the steps.
    nodes: &'c [Node],
    columns: &'c Columns,
    slots: HashMap<Place, usize>,
    calculation: Calculation,
    is_percent: bool,
    words: WordList,
    warnings: Vec<Problem>,
}

impl<'c, 's, 'a> Checker<'c, 's, 'a> {
    fn new(
        chain: &'c mut Chain<'s, 'a>,
        nodes: &'c [Node],
        names: &[String],
        columns: &'c Columns,
        outline: &Outline,
    ) -> Self {
        let slots: HashMap<_, _> = nodes.iter().enumerate().map(|(slot, node)| (node.place, slot)).collect();
        let step = |(node, name): (&Node, &String)| {
            Some(Step {
                name: name.clone(),
                formula: node.step.as_ref()?.formula.map(&mut |place| Expr::Ref(slots[place])),
            })
        };
        let mut steps: Vec<_> = nodes.iter().zip(names).filter_map(step).collect();
        let inputs = nodes.len() - steps.len();
        if steps.is_empty() {
            steps.push(Step { name: names[0].clone(), formula: Expr::Ref(0) });
        }
        let grade = nodes[nodes.len() - 1].place;
        let is_shown_so = |student| {
            matches!(chain.survey.book.cell(chain.links.spot(grade, student)).value(), table::Value::Percent(_))
        };
        let is_percent =
            (0..outline.students.len()).filter(|&student| is_shown_so(student)).count() * 2 > outline.students.len();
        let (calculation, words) = (Calculation { inputs, steps }, WordList::default());
        Self { chain, nodes, columns, slots, calculation, is_percent, words, warnings: Vec::new() }
    }

    fn row(&mut self, student: usize, is_verified: bool) -> (FormulaRow, CellEvidence) {
        let (links, inputs, grade) = (&self.chain.links, self.calculation.inputs, &self.nodes[self.nodes.len() - 1]);
        let mut stored: Vec<_> = self.nodes.iter().map(|node| links.value(node.place, student)).collect();
        // Whoever reads the sheet takes a grade that is typed as text for the figure that it shows.
        let typed = grade.step.as_ref().filter(|usual| usual.written[student] == Written::Typed);
        if let Some(figure) = typed.and_then(|_| self.chain.survey.book.cell(links.spot(grade.place, student)).number())
            && let Some(last @ Value::Text(_)) = stored.last_mut()
        {
            *last = figure.into();
        }
        let written: Vec<_> = self.nodes.iter().filter_map(|node| Some(node.step.as_ref()?.written[student])).collect();
        let has_all_rows = self.nodes.iter().all(|node| links.has(node.place.0, student));
        let comparison = match is_verified.then(|| self.calculation.compare(&stored, &written)) {
            Some(Comparison::Departs(step, _)) if !has_all_rows => Comparison::Unsure(step),
            comparison => comparison.unwrap_or(Comparison::Same),
        };
        let scale = Fraction::from(if self.is_percent { 100 } else { 1 });
        let figure = stored[stored.len() - 1].as_number().map(|figure| (figure * &scale).to_digits());
        let marks = stored[..inputs].iter().map(|value| self.words.mark(value)).collect();
        let mut row = FormulaRow { marks, stored: figure, departure: None };
        let mut evidence = self.evidence(grade.place, student);
        match comparison {
            Comparison::Same => {}
            Comparison::Unsure(step) => {
                row.stored = None;
                let cell = self.chain.survey.book.cell(self.chain.links.spot(self.nodes[inputs + step].place, student));
                self.warnings.push(cell.problem(Message::new("grades-formula-unsure")));
            }
            Comparison::Departs(step, cause) => {
                let (formula, own) = self.own_formula(step, student);
                evidence = CellEvidence { own, ..self.departure_evidence(step, student) };
                row.departure = Some(Departure { step, cause, formula });
            }
        }
        (row, evidence)
    }

    fn evidence(&self, place: Place, student: usize) -> CellEvidence {
        let (book, spot) = (self.chain.survey.book, self.chain.links.spot(place, student));
        CellEvidence { formula: book.formula_text(spot, spot.1), ..CellEvidence::of(book.cell(spot)) }
    }

    fn departure_evidence(&self, step: usize, student: usize) -> CellEvidence {
        let Node { place, step: Some(usual) } = &self.nodes[self.calculation.inputs + step] else {
            return CellEvidence::default();
        };
        let (links, is_usual) = (&self.chain.links, |written: &Written| *written == Written::UsualFormula);
        let example = usual.written.iter().position(is_usual).map(|other| links.spot(*place, other));
        CellEvidence {
            usual_formula: example
                .and_then(|spot| self.chain.survey.book.formula_text(spot, links.spot(*place, student).1)),
            usual_rows: usual
                .written
                .iter()
                .enumerate()
                .filter(|(other, it)| *other != student && is_usual(it))
                .count(),
            ..self.evidence(*place, student)
        }
    }

    /// A student's own formula, for evaluating and for showing. A classmate's cell is named, and its value is not.
    fn own_formula(&mut self, step: usize, student: usize) -> (Option<Expr<usize>>, Option<Expr<String>>) {
        let (survey, slot) = (self.chain.survey, self.calculation.inputs + step);
        let place @ (link, _) = self.nodes[slot].place;
        let (sheet, row, column) = self.chain.links.spot(place, student);
        let Some((formulas, own)) = survey.columns.get(&(sheet, column)).and_then(|it| Some((it, it.uses.get(&row)?)))
        else {
            return (None, None);
        };
        let (shape, links) = (&formulas.shapes[own.shape], &self.chain.links);
        let name = |sheet: usize, column: u32| {
            let link = links.all.iter().position(|link| link.sheet == sheet && !link.is_pointer);
            link.and_then(|link| self.columns.position((link, column)))
                .map_or_else(|| column_letters(column), |at| self.columns.name(at))
        };
        let address = |spot| survey.book.cell(spot).place().cell().unwrap_or_default();
        let is_students =
            |sheet: usize, row: u32| links.all.iter().any(|link| link.sheet == sheet && link.rows.contains(&row));
        let mut reads_others = false;
        let titled = shape.map(&mut |source| match *source {
            Source::Unknown(ref written) => Expr::Ref(written.clone()),
            Source::Own { sheet, first, last } => {
                let other = own.links.iter().find(|&&it| it.0 == sheet && !links.are_own(student, &[it]));
                reads_others |= other.is_some();
                let title = |column| match other {
                    Some(&(_, row)) => {
                        Expr::Ref(format!("{} ({})", name(sheet, column), address((sheet, row, column))))
                    }
                    None => Expr::Ref(name(sheet, column)),
                };
                let last = last.min(survey.sizes[sheet].1.max(first));
                if first == last { title(first) } else { Expr::row((first..=last).map(title).collect()) }
            }
            Source::Fixed(area) => {
                let first = (area.sheet, area.first.row, area.first.column);
                let is_classmates = is_students(first.0, first.1) && self.slots.keys().any(|it| it.1 == first.2);
                reads_others |= is_classmates;
                match survey.book.value(first) {
                    _ if !area.is_cell() => {
                        Expr::Ref(format!("{}:{}", address(first), address((first.0, area.last.row, area.last.column))))
                    }
                    number @ Value::Number(_) if !is_classmates => Expr::Literal(number),
                    _ => Expr::Ref(format!("{} ({})", name(first.0, first.2), address(first))),
                }
            }
        });
        let is_last = slot == self.nodes.len() - 1;
        let resolved = self.chain.resolve(shape, link, formulas).ok().filter(|_| !reads_others);
        let is_earlier = |place: &&Place| self.slots.get(place).is_some_and(|other| *other < slot);
        let formula = resolved
            .filter(|it| it.references().iter().all(is_earlier))
            .map(|it| it.map(&mut |place| Expr::Ref(self.slots[place])));
        if self.is_percent && is_last {
            (formula.map(as_percent), Some(as_percent(titled)))
        } else {
            (formula, Some(titled))
        }
    }
}
