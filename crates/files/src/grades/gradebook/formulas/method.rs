//! A sheet's method as a course, and each student's row compared with it.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::formula::{Arithmetic, Expr, Operator, Value};
use ventanilla_rules::grades::{
    Calculation, Comparison, Course, Departure, FormulaRow, Fraction, Item, Mark, Policy, Precision, Provisions, Step,
    Written,
};
use ventanilla_rules::{Decimal, budget};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{self, Sheet, column_letters};
use ventanilla_sheets::words::Message;

use super::chain::{Chain, ChainFault, Doubt, Node, Place, Usual};
use super::graph::Graph;
use super::shapes::Source;
use super::{exceptions, outcomes, remarks};
use crate::grades::evidence::{CellEvidence, WordList};
use crate::grades::gradebook::columns::Columns;
use crate::grades::gradebook::link::{Link, LinkKind};
use crate::grades::gradebook::profile::Profile;
use crate::grades::gradebook::tops::top_of;
use crate::grades::people::People;

/// Grades are compared and shown with up to this many decimals.
const MAX_PLACES: u8 = 4;

pub(crate) struct SheetMethod<'a> {
    pub(crate) links: Vec<Link>,
    /// One for each link.
    pub(crate) sheets: Vec<&'a Sheet>,
    /// The sheet's columns, then those of the sheets that it draws on.
    pub(crate) columns: Columns,
    /// For each item and then each step, its position among `columns`.
    pub(crate) positions: Vec<usize>,
    pub(crate) course: Arc<Course>,
    /// Whether most grades are shown as percentages.
    pub(crate) is_percent: bool,
    /// One for each student.
    pub(crate) rows: Vec<(FormulaRow, CellEvidence)>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) people: People,
}

impl<'a> SheetMethod<'a> {
    pub(crate) fn calculation(&self) -> &Calculation {
        self.course.provisions().calculation.as_ref().expect("it was made of one")
    }

    /// Whether the column at this position has no cells, and holds what a search gives.
    pub(crate) fn is_searched(&self, at: usize) -> bool {
        matches!(self.links[self.columns.place(at).0].kind, LinkKind::Searched(_))
    }

    /// The method of the formulas in the column `grade`, or why they cannot be followed.
    pub(crate) fn of<'s>(
        graph: &Graph<'s, 'a>,
        profile: &'s Profile<'a>,
        students: &[u32],
        grade: u32,
    ) -> Result<Self, Problem> {
        let (book, mut chain) = (graph.survey.book, Chain::new(graph.survey, profile, students));
        let refusal = match chain.follow(grade) {
            Err(ChainFault::Cycle(place)) => Some((place, Message::new("grades-formula-cycle"))),
            Err(ChainFault::TooLong(place)) => Some((place, Message::new("grades-formula-too-long"))),
            Ok(()) if chain.nodes.last().is_some_and(|last| last.step.is_some()) => None,
            Ok(()) => {
                let why = remarks::why(chain.doubts.last().map_or(&Doubt::NoPattern, |it| &it.1));
                Some((
                    (0, grade),
                    Message::new("grades-formula-unchecked").with("column", profile.title(grade)).with("why", why),
                ))
            }
        };
        if let Some((place, cause)) = refusal {
            return Err(book.cell(chain.links.spot(place, 0)).problem(cause));
        }
        let mut nodes = std::mem::take(&mut chain.nodes);
        // The inputs go first, as the sheets have them. The steps keep their order.
        nodes.sort_by_key(|node| if node.step.is_some() { (usize::MAX, 0) } else { node.place });
        let wanted = |link: usize| nodes.iter().filter(|node| node.place.0 == link).map(|node| node.place.1).collect();
        let columns = Columns::new(&profile.header, graph, &chain.links.all, &chain.links.searches, wanted);
        let positions: Vec<_> = nodes.iter().map(|node| columns.position(node.place).unwrap_or(0)).collect();
        let names: Vec<_> = positions.iter().map(|&at| columns.name(at)).collect();

        budget::keep(students.len() * nodes.len() * size_of::<Mark>());
        let mut checker = Checker::new(&mut chain, &nodes, &names, &columns);
        let rows: Vec<_> = (0..students.len()).map(|student| checker.row(student)).collect();
        let Checker { calculation, words, is_percent, .. } = checker;
        let (calculation, mut policy, mut warnings) =
            (shown(calculation, is_percent), Policy::new(Vec::new()), Vec::new());
        policy.precision = precision(&calculation, &words, &rows);
        policy.precision.out_of = if is_percent { 100.into() } else { policy.precision.out_of };
        policy.scale = outcomes::scale(&mut chain, graph, grade, policy.precision, is_percent, &mut warnings);
        let item = |name: &String| Item::new(name, Item::NO_CATEGORY, policy.precision.out_of);
        let items = names[..calculation.inputs].iter().map(item).collect();
        let provisions =
            Provisions { calculation: Some(calculation), words: words.into_list(), ..Provisions::default() };
        let course = Arc::new(Course::with_provisions(policy, items, provisions).expect("a formula needs no weights"));
        let people = std::mem::take(&mut chain.people);
        let links = chain.links.all.clone();
        let sheets = links.iter().map(|link| book.sheet(link.sheet)).collect();
        let mut method = Self { links, sheets, columns, positions, course, is_percent, rows, warnings, people };
        method.warnings.splice(0..0, remarks::on_everybody(&method, &chain));
        Ok(method)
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
    /// For each step, whether those who have nothing for it to work on mostly have no formula either.
    goes_without: Vec<bool>,
    /// For each step that somebody departs from, whether each student's departure would be an exception.
    exceptions: HashMap<usize, Vec<bool>>,
}

impl<'c, 's, 'a> Checker<'c, 's, 'a> {
    fn new(chain: &'c mut Chain<'s, 'a>, nodes: &'c [Node], names: &[String], columns: &'c Columns) -> Self {
        let students = chain.links.all[0].rows.len();
        let slots: HashMap<_, _> = nodes.iter().enumerate().map(|(slot, node)| (node.place, slot)).collect();
        let step = |(node, name): (&Node, &String)| {
            Some(Step {
                name: name.clone(),
                formula: node.step.as_ref()?.formula.map(&mut |place| Expr::Ref(slots[place])),
            })
        };
        let steps: Vec<_> = nodes.iter().zip(names).filter_map(step).collect();
        let inputs = nodes.len() - steps.len();

        let grade = nodes[nodes.len() - 1].place;
        let is_shown_so = |student| {
            matches!(chain.survey.book.cell(chain.links.spot(grade, student)).value(), table::Value::Percent(_))
        };
        let is_percent = (0..students).filter(|&student| is_shown_so(student)).count() * 2 > students;
        let goes_without = |usual: &Usual| {
            let is_empty = |student: &usize| {
                usual.formula.references().iter().all(|&&it| chain.links.value(it, *student) == Value::Blank)
            };
            usual.written.contains(&Written::Typed)
                && (0..students)
                    .filter(is_empty)
                    .map(|it| if usual.written[it] == Written::Typed { 1 } else { -1 })
                    .sum::<i64>()
                    > 0
        };
        let goes_without = nodes.iter().filter_map(|node| node.step.as_ref()).map(goes_without).collect();
        let (calculation, words) = (Calculation { inputs, steps }, WordList::default());
        Self { chain, nodes, columns, slots, calculation, is_percent, words, goes_without, exceptions: HashMap::new() }
    }

    fn row(&mut self, student: usize) -> (FormulaRow, CellEvidence) {
        let (links, inputs, grade) = (&self.chain.links, self.calculation.inputs, &self.nodes[self.nodes.len() - 1]);
        let mut stored: Vec<_> = self.nodes.iter().map(|node| links.value(node.place, student)).collect();
        // Whoever reads the sheet takes a grade that is typed as text for the figure that it shows.
        let typed = grade.step.as_ref().filter(|usual| usual.written[student] == Written::Typed);
        if let Some(figure) = typed.and_then(|_| self.chain.survey.book.cell(links.spot(grade.place, student)).number())
            && let Some(last @ Value::Text(_)) = stored.last_mut()
        {
            *last = figure.into();
        }
        let written = |(step, node): (usize, &Node)| {
            let written = node.step.as_ref().map_or(Written::Typed, |usual| usual.written[student]);
            let has_nothing = || self.calculation.steps[step].reads().iter().all(|&at| stored[at] == Value::Blank);
            let is_mark = self.goes_without[step] || stored[inputs + step] != Value::Blank;
            if written == Written::Typed && is_mark && has_nothing() { Written::Bare } else { written }
        };
        let written: Vec<_> = self.nodes[inputs..].iter().enumerate().map(written).collect();
        let lacks_row = |node: &Node| links.all[node.place.0].is_followed() && !links.has(node.place.0, student);
        let departure = match self.calculation.compare(&stored, &written) {
            Comparison::Same => None,
            Comparison::Departs(step) => {
                let Node { place, step: usual } = &self.nodes[inputs + step];
                let is_contested = self.chain.contested.contains(place) && written[step] == Written::OtherFormula;
                let is_read = |column: u32| self.slots.contains_key(&(0, column));
                let is_exception = usual.as_ref().is_some_and(|usual| {
                    let explained = || exceptions::explained(self.chain, *place, usual, is_read);
                    self.exceptions.entry(step).or_insert_with(explained)[student]
                });
                Some((step, !is_contested && !is_exception && !self.nodes.iter().any(lacks_row)))
            }
            Comparison::Unsure(step) => Some((step, false)),
        };
        let figure = match &stored[stored.len() - 1] {
            Value::Number(figure) => Some((figure * &(if self.is_percent { 100 } else { 1 }).into()).to_digits()),
            Value::Text(word) if !word.trim().is_empty() => Some(0.into()),
            _ => None,
        };
        let marks = stored[..inputs].iter().map(|value| self.words.mark(value)).collect();
        let Some((step, is_sure)) = departure else {
            return (FormulaRow { marks, stored: figure, departure: None }, self.evidence(grade.place, student));
        };
        let (formula, own) = self.own_formula(step, student);
        let departure = Some(Departure { step, cause: written[step].cause(), formula, is_sure });
        (
            FormulaRow { marks, stored: figure, departure },
            CellEvidence { own, ..self.departure_evidence(step, student) },
        )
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
            let mut in_sheet = (0..links.all.len()).filter(|&link| links.all[link].sheet == sheet);
            in_sheet
                .find_map(|link| self.columns.position((link, column)))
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
            Source::Found { keys, column, .. } => Expr::Ref(name(keys.sheet, column)),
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
        // Looking at this formula is not part of the method.
        let known = self.chain.links.all.len();
        let resolved = self.chain.resolve(shape, link, formulas).ok().filter(|_| !reads_others);
        self.chain.links.all.truncate(known);

        self.chain.links.searches.retain(|(place, _)| place.0 < known);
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
