//! One sheet, from its profile to its layouts.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_sheets::table::{Table, Value};
use ventanilla_sheets::words::{Message, OnPages};
use ventanilla_sheets::written::bare_group;
use ventanilla_sheets::{Location, Problem, ProblemKind};

use super::choice::{Choice, choose, later_grades};
use super::formulas::{Graph, SheetMethod, Survey, Workbook};
use super::layout::Layout;
use super::profile::Profile;
use super::readings::{Proposal, Proposer, Reading};
use super::stored::Role;
use super::titles::header::MAX_COLUMNS;
use super::titles::heading::Heading;
use super::titles::platforms::Total;
use super::titles::vocabulary::{finality, stem};
use super::{Setup, inferred, own_policy};
use crate::grades::{Method, MethodSource, PolicyFile};

/// Finding a method looks at every student in every column, even empty ones. That may be this many times the limit on
/// cells.
const MAX_SPARSENESS: u64 = 4;

/// A sheet with a table in it.
pub(super) struct Examined<'a> {
    pub(super) profile: Rc<Profile<'a>>,
    /// The column of its final grade, and how surely its title says so.
    pub(super) grade: Option<(u32, u8)>,
    /// A problem if its method cannot be told.
    pub(super) layouts: Result<Vec<Layout<'a>>, Problem>,
    /// Whether it holds marks that are refused whatever their method. It is then never skipped as having none.
    is_refused: bool,
}

pub(super) fn too_many_marks(table: &Table, marks: u64, limit: u64) -> Option<Problem> {
    let cause = Message::new("grades-too-many-marks").with("limit", limit);
    (marks > limit).then(|| Problem::new(table.place(), cause).fix(Message::new("table-too-much-fix")))
}

pub(super) fn too_large(profile: &Profile<'_>, table: &Table) -> Option<Problem> {
    let cells = profile.students.len() as u64 * profile.header.headings.len() as u64;
    too_many_marks(table, cells, table.limits().cells * MAX_SPARSENESS)
}

pub(super) fn method_unknown(place: Location) -> Problem {
    Problem::new(place, Message::new("grades-method-unknown")).fix(method_advice("grades-method-unknown-fix"))
}

fn method_advice(id: &'static str) -> Message {
    Message::new(id).on_pages(OnPages::Instead("grades-advice-method"))
}

/// With its students as rows, or side by side if its formulas say so.
pub(super) fn either_way<'a>(graph: &Graph<'_, 'a>, position: usize, setup: Setup<'_>) -> Option<Examined<'a>> {
    let (upright, table) = (Examined::of(graph, position, setup), graph.survey.book.table);
    let sheet = &table.sheets()[position];
    if !graph.runs_down(position) || sheet.size().0 > MAX_COLUMNS || sheet.transposed().is_none() {
        return upright;
    }
    let survey = Survey::new(Workbook { table, turned: Some(position) });
    let turned = Examined::of(&Graph::new(&survey), position, setup).filter(|it| it.formulas().next().is_some());
    let weight = |it: &Option<Examined<'_>>| {
        it.as_ref().map(|it| {
            let explained: usize =
                it.formulas().map(|method| method.calculation().steps.len() * method.rows.len()).sum();
            let Profile { sheet, identity, students, header, .. } = &*it.profile;
            // `Prueba 1` may have been taken for an id, which `C2001` is.
            let label = |&row: &u32| {
                let (row, name) = (sheet.row(row), identity.name(sheet.row(row)));
                let id = identity.ids.first().map(|&it| row.cell(it).text()).filter(|it| it.contains(' '));
                Heading::new(0, 0, id.filter(|_| name.is_empty()).unwrap_or(&name), None)
            };
            let items = students.iter().map(label).filter(|it| stem(&it.title).is_some() || finality(it) > 0);
            (
                header.names_people() && !students.is_empty(),
                items.count() * 3 <= students.len(),
                identity.sureness,
                explained,
            )
        })
    };
    if weight(&turned) > weight(&upright) { turned } else { upright }
}

impl<'a> Examined<'a> {
    pub(super) fn of(graph: &Graph<'_, 'a>, position: usize, setup: Setup<'_>) -> Option<Self> {
        let profile = Rc::new(Profile::of(graph, position, setup)?);
        if let Some(problem) = too_large(&profile, graph.survey.book.table) {
            return Some(Self { profile, grade: None, layouts: Err(problem), is_refused: true });
        }
        let proposer = Proposer::new(graph, &profile, setup);
        let choice = choose(&proposer);
        let grade = match &choice {
            Choice::One(reading) => Some((reading.column(), reading.title)),
            Choice::Question(column, _) => Some((*column, 2)),
            Choice::NoFinalGrade => None,
        };
        let layouts = match choice {
            _ if let Some(problem) = &profile.continuation => Err(problem.clone()),
            Choice::One(reading) => proposer.with_grade(reading),
            Choice::Question(column, rival) => proposer.with_question(column.min(rival), column.max(rival)),
            Choice::NoFinalGrade => proposer.without_grade(),
        };
        Some(Self { is_refused: profile.continuation.is_some() && grade.is_some(), profile, grade, layouts })
    }

    pub(super) fn refuse(&mut self, problem: Problem) {
        (self.layouts, self.is_refused) = (Err(problem), true);
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &SheetMethod<'a>> {
        self.layouts.iter().flatten().filter_map(|layout| layout.formulas.as_ref())
    }

    /// How many columns its final grade draws on in other sheets.
    pub(super) fn columns_read(&self) -> usize {
        let elsewhere = |it: &SheetMethod<'_>| {
            it.positions.iter().filter(|&&at| it.links[it.columns.place(at).0].sheet != self.profile.position).count()
        };
        self.formulas().map(elsewhere).sum()
    }

    /// Whether most students have three rows or more, as in a log of tests.
    pub(super) fn repeats_students(&self) -> bool {
        let Profile { sheet, identity, students, .. } = &*self.profile;
        let people = students.iter().map(|&row| (self.profile.group(sheet.row(row)), self.profile.keys(row)));
        identity.sureness == 2 && HashSet::<_>::from_iter(people).len() * 5 < students.len() * 2
    }

    /// Whether it is a class's marks, and not statistics, scratch work or an exam's data.
    pub(super) fn is_gradebook(&self) -> bool {
        let Profile { header, identity, students, figures, sheet, .. } = &*self.profile;
        let has_method = self.layouts.iter().flatten().any(|it| {
            it.problems.is_empty()
                && (it.method.own.is_some() || it.counts()[0] > 0 || it.with_role(Role::Read).next().is_some())
        });
        let has_items =
            self.layouts.iter().flatten().any(|it| it.columns.iter().any(|it| matches!(it.role, Role::Item(_))));
        let (is_group, title) =
            (sheet.name().is_some_and(|name| bare_group(name) != name), self.grade.map(|grade| grade.1));
        let has_marks = figures.iter().any(|it| Some(it.heading.column) != self.grade.map(|grade| grade.0))
            || self.columns_read() > 0;
        let is_of_people = match () {
            () if title >= Some(2) => identity.sureness > 0 || has_method,
            () if has_method && title.is_some() => header.names_people() || students.len() > 6,
            () => {
                identity.sureness == 2
                    && figures.len() > 1
                    && (is_group || has_items || has_method || !identity.ids.is_empty())
            }
        };
        self.is_refused || (is_of_people && !students.is_empty() && has_marks)
    }
}

impl<'a> Proposer<'_, '_, 'a> {
    /// `policy` takes the reported grades as they are, whatever their title says that they are out of.
    fn own(&self, source: MethodSource, mut policy: PolicyFile, grade: Option<u32>) -> Method {
        let (stated, top) =
            (grade.and_then(|column| self.profile.heading(column)?.max), policy.policy.precision.out_of);
        policy.reported_out_of = stated.filter(|stated| *stated != top).map(|_| top);
        Method { source, own: Some(Arc::new(policy)) }
    }

    fn with_grade(&self, reading: Reading<'a>) -> Result<Vec<Layout<'a>>, Problem> {
        let later = later_grades(self, &reading);
        let mut layouts = self.layouts(reading)?;
        for layout in &mut layouts {
            let own = later.iter().filter(|(row, _)| layout.students.binary_search(row).is_ok());
            layout.warnings.extend(own.map(|(_, warning)| warning.clone()));
        }
        Ok(layouts)
    }

    /// Asks which of two columns is the final grade.
    fn with_question(&self, first: u32, second: u32) -> Result<Vec<Layout<'a>>, Problem> {
        let mut layout = self.under_policy(Some(Total::plain(first)));
        layout.refuse_rival(second as usize - 1, first as usize - 1);
        match layout.problems.last().filter(|_| !self.setup.is_given) {
            Some(question) => Err(Problem::new(layout.place(second as usize - 1), question.cause().clone())
                .fix(method_advice("grades-two-finals-fix"))),
            None => Ok(vec![layout]),
        }
    }

    fn layouts(&self, reading: Reading<'a>) -> Result<Vec<Layout<'a>>, Problem> {
        let (profile, setup, total) = (self.profile, self.setup, Some(reading.total));
        match reading.proposal {
            Proposal::Formulas(column) => {
                profile.blocks().into_iter().map(|students| self.of_formulas(students, column, &reading)).collect()
            }
            Proposal::Policy(layout) => Ok(vec![*layout]),
            _ if setup.is_given => Ok(vec![self.under_policy(total)]),
            Proposal::Values(ref fit) => {
                let (policy, unsure, warnings) =
                    inferred::method(self.graph.survey.book.table, profile, fit, reading.total);
                let method = self.own(fit.source, policy, Some(reading.column()));
                let mut layout =
                    Layout { unsure, ..Layout::new(profile, profile.students.clone(), total, None, method, setup) };
                layout.warnings.extend(warnings);
                Ok(vec![layout])
            }
            Proposal::Unknown if !setup.needs_reported => self.without_grade(),
            Proposal::Unknown => {
                let has = |is_grade: bool| {
                    profile.figures.iter().any(|it| (it.heading.column == reading.column()) == is_grade)
                };
                let problem = |id| {
                    let cause = Message::new(id).with("column", profile.title(reading.column()));
                    Problem::new(profile.title_place(reading.column()), cause)
                };
                let why = match (has(true), has(false)) {
                    (false, _) => problem("grades-final-empty"),
                    (true, false) => problem("grades-final-alone"),
                    (true, true) => method_unknown(profile.sheet.place()),
                };
                self.nearly_usual(total, why)
            }
        }
    }

    fn of_formulas(&self, students: Vec<u32>, column: u32, reading: &Reading<'_>) -> Result<Layout<'a>, Problem> {
        let (profile, setup, total) = (self.profile, self.setup, Some(reading.total));
        let formulas = match SheetMethod::of(self.graph, profile, &students, column) {
            Ok(formulas) => formulas,
            Err(problem) if !setup.is_given => return Err(problem.fix(method_advice("grades-method-unknown-fix"))),
            Err(_) => return Ok(Layout::new(profile, students, total, None, Method::of(MethodSource::Given), setup)),
        };
        let mut method = Method::of(MethodSource::Given);
        if !setup.is_given {
            let mut policy = own_policy::of_formulas(&formulas);
            // Grades that were copied by hand may have fewer decimals.
            if column != reading.column() {
                let places =
                    Layout::grades(profile, reading.total, &students).numbers.iter().map(|it| it.places()).max();
                policy.policy.precision.step = policy.policy.precision.step.max(Decimal::new(1, places.unwrap_or(0)));
            }
            method = self.own(MethodSource::Formulas, policy, Some(reading.column()));
        }
        Ok(Layout::new(profile, students, total, Some(formulas), method, setup))
    }

    fn without_grade(&self) -> Result<Vec<Layout<'a>>, Problem> {
        let (profile, setup, mut layout) = (self.profile, self.setup, self.under_policy(None));
        let problem = |id| Problem::new(layout.profile.header_place(), Message::new(id));
        let missing = if profile.students.is_empty() {
            problem("grades-no-marks").fix(Message::new("grades-no-marks-fix"))
        } else {
            let advice = Message::new("grades-no-reported-fix").on_pages(OnPages::Instead("grades-advice-reported"));
            problem("grades-no-reported").fix(advice).of_kind(ProblemKind::MissingResult)
        };
        if setup.is_given {
            layout.problems.extend(
                Some(missing).filter(|_| {
                    setup.needs_reported && setup.policy.reported.is_none() && !profile.students.is_empty()
                }),
            );
            return Ok(vec![layout]);
        }
        match inferred::untried(profile) {
            _ if setup.needs_reported => self.nearly_usual(None, missing),
            Some(policy) => Ok(vec![Layout::new(
                profile,
                profile.students.clone(),
                None,
                None,
                self.own(MethodSource::Stated, policy, None),
                setup,
            )]),
            None if layout.has_usual_shape() => Ok(vec![layout]),
            None => self.nearly_usual(None, method_unknown(profile.sheet.place())),
        }
    }

    /// What nearly is the default course is also told what keeps it from being so.
    fn nearly_usual(&self, total: Option<Total>, why: Problem) -> Result<Vec<Layout<'a>>, Problem> {
        let (sheet, mut layout) = (self.profile.sheet, self.under_policy(total));
        if layout.counts().iter().sum::<usize>() >= 20 && !layout.counts().contains(&0) {
            layout.problems.push(why);
            return Ok(vec![layout]);
        }
        let uncomputed = sheet.rows().flat_map(|row| row.cells()).find(|cell| cell.value() == Value::Uncomputed);
        Err(uncomputed.map_or(why, |cell| cell.unexpected(Message::new("table-want-number"))))
    }
}
