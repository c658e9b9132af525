//! Each of a workbook's sheets from its profile to its layouts, and which sheets are set aside.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::table::{Cell, Sheet, Table, Value};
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
use crate::grades::pattern::{key, nearest};
use crate::grades::{Method, MethodSource, PolicyFile};

/// The layouts of the sheets to audit, and what there is to say of the others.
#[derive(Default)]
pub(super) struct Sheets<'a> {
    pub(super) layouts: Vec<Layout<'a>>,
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

/// A sheet with a table in it.
pub(super) struct Examined<'a> {
    pub(super) profile: Rc<Profile<'a>>,
    /// The column of its final grade, and how surely its title says so.
    pub(super) grade: Option<(u32, u8)>,
    /// A problem if its method cannot be told.
    pub(super) layouts: Result<Vec<Layout<'a>>, Problem>,
}

pub(super) fn no_header(place: Location) -> Problem {
    Problem::new(place, Message::new("grades-no-header")).fix(Message::new("grades-no-header-fix"))
}

pub(super) fn too_many_marks(table: &Table) -> Problem {
    let cause = Message::new("grades-too-many-marks").with("limit", table.limits().cells);
    Problem::new(table.place(), cause).fix(Message::new("table-too-much-fix"))
}

pub(super) fn method_unknown(place: Location) -> Problem {
    Problem::new(place, Message::new("grades-method-unknown")).fix(method_advice("grades-method-unknown-fix"))
}

fn method_advice(id: &'static str) -> Message {
    Message::new(id).on_pages(OnPages::Instead("grades-advice-method"))
}

pub(super) fn read<'a>(table: &'a Table, setup: Setup<'_>) -> Sheets<'a> {
    let (mut sheets, wanted) = (Sheets::default(), &setup.policy.sheets);
    let is_named = |sheet: &Sheet| {
        wanted.iter().any(|it| sheet.name().is_none_or(|name| it.text() == name || it.matches(&key(name))))
    };
    let all = table
        .sheets()
        .iter()
        .enumerate()
        .filter(|(_, sheet)| sheet.rows().len() > 0 && (wanted.is_empty() || is_named(sheet)));
    let (hidden, shown): (Vec<_>, Vec<_>) = all.partition(|(_, sheet)| sheet.is_hidden() && wanted.is_empty());
    if let Some(first) = wanted.first().filter(|_| shown.is_empty()) {
        let problem = Problem::new(table.place(), Message::new("grades-no-such-sheet").with("sheet", first.text()));
        let nearest = nearest(first.text(), table.sheets().iter().filter_map(Sheet::name));
        sheets.problems.push(
            nearest
                .map(|it| Message::new("grades-did-you-mean").with("suggestion", it))
                .into_iter()
                .fold(problem, Problem::fix),
        );
        return sheets;
    }
    let survey = Survey::new(Workbook { table, turned: None });
    let graph = Graph::new(&survey);
    let examine = |all: &[(usize, &'a Sheet)]| {
        Vec::from_iter(all.iter().map(|&(at, sheet)| (sheet, either_way(&graph, at, setup))))
    };
    let mut examined = examine(&shown);
    if examined.iter().all(|(_, it)| it.as_ref().is_none_or(|it| !it.is_gradebook())) {
        examined.extend(examine(&hidden));
    } else {
        sheets
            .warnings
            .extend(hidden.iter().map(|(_, sheet)| Problem::new(sheet.place(), Message::new("grades-sheet-hidden"))));
    }
    // The gradebooks with the surest final grades go first, since the others may only feed or repeat them.
    let order = |it: &Examined<'_>| {
        (it.is_gradebook(), it.columns_read(), it.grade.map(|grade| grade.1), it.profile.figures.len())
    };
    examined.sort_by_cached_key(|(_, it)| std::cmp::Reverse(it.as_ref().map(order)));
    let has_gradebook = examined.iter().flat_map(|(_, it)| it).any(Examined::is_gradebook);
    let mut audited = Audited::default();
    for (at, (sheet, examined)) in examined.into_iter().enumerate() {
        let is_wanted = !wanted.is_empty() || (at == 0 && !has_gradebook);
        let why_aside = match &examined {
            _ if is_wanted => None,
            Some(it) => {
                audited.why_aside(it).or_else(|| (!it.is_gradebook()).then(|| Message::new("grades-sheet-unmarked")))
            }
            None => Some(Message::new("grades-sheet-unmarked")),
        };
        match (why_aside, examined) {
            (Some(why), examined) => {
                let others = examined.map(|it| audited.other_grades(&it)).unwrap_or_default();
                sheets.warnings.extend(others.is_empty().then(|| Problem::new(sheet.place(), why)));
                for (position, warning) in others {
                    let layout = sheets.layouts.iter_mut().find(|it| it.profile.position == position);
                    layout.map_or(&mut sheets.warnings, |it| &mut it.warnings).push(warning);
                }
            }
            (None, None) => sheets.problems.push(no_header(table.place())),
            (None, Some(examined)) => {
                audited.add(&examined, shown.len() + hidden.len() > 1);
                examined
                    .layouts
                    .map_or_else(|problem| sheets.problems.push(problem), |layouts| sheets.layouts.extend(layouts));
            }
        }
    }
    sheets.layouts.sort_by_key(|layout| layout.profile.position);
    sheets
}

/// With its students as rows, or side by side if its formulas say so.
fn either_way<'a>(graph: &Graph<'_, 'a>, position: usize, setup: Setup<'_>) -> Option<Examined<'a>> {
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
        let table = graph.survey.book.table;
        if profile.is_too_large(table) {
            return Some(Self { profile, grade: None, layouts: Err(too_many_marks(table)) });
        }
        let proposer = Proposer::new(graph, &profile, setup);
        let (grade, layouts) = match choose(&proposer) {
            Choice::One(reading) => {
                let (grade, later) = ((reading.column(), reading.title), later_grades(&proposer, &reading));
                let mut layouts = proposer.layouts(reading);
                for layout in layouts.iter_mut().flatten() {
                    let own = later.iter().filter(|(row, _)| layout.students.binary_search(row).is_ok());
                    layout.warnings.extend(own.map(|(_, warning)| warning.clone()));
                }
                (Some(grade), layouts)
            }
            Choice::NoFinalGrade => (None, proposer.without_grade()),
            Choice::Question(column, rival) => {
                let mut layout = proposer.under_policy(Some(Total::plain(column.min(rival))));
                layout.problems.retain(|_| setup.is_given);
                layout.refuse_rival(column.max(rival) as usize - 1, column.min(rival) as usize - 1);
                let question = layout.problems[layout.problems.len() - 1].cause().clone();
                let asked = || {
                    Problem::new(layout.place(column.max(rival) as usize - 1), question)
                        .fix(method_advice("grades-two-finals-fix"))
                };
                (Some((column, 2)), if setup.is_given { Ok(vec![layout]) } else { Err(asked()) })
            }
        };
        let layouts = profile.continuation.clone().map_or(layouts, Err);
        Some(Self { profile, grade, layouts })
    }

    fn formulas(&self) -> impl Iterator<Item = &SheetMethod> {
        self.layouts.iter().flatten().filter_map(|layout| layout.formulas.as_ref())
    }

    /// How many columns its final grade draws on in other sheets.
    fn columns_read(&self) -> usize {
        let elsewhere = |it: &SheetMethod| {
            it.positions.iter().filter(|&&at| it.links[it.columns.place(at).0].sheet != self.profile.position).count()
        };
        self.formulas().map(elsewhere).sum()
    }

    /// Whether most students have three rows or more, as in a log of tests.
    fn repeats_students(&self) -> bool {
        let Profile { sheet, identity, students, .. } = &*self.profile;
        let people = students.iter().map(|&row| (self.profile.group(sheet.row(row)), identity.keys(sheet.row(row))));
        identity.sureness == 2 && HashSet::<_>::from_iter(people).len() * 5 < students.len() * 2
    }

    /// Whether it is a class's marks, and not statistics, scratch work or an exam's data.
    fn is_gradebook(&self) -> bool {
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
        is_of_people && !students.is_empty() && has_marks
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
                let is_empty = profile.figures.iter().all(|it| it.heading.column != reading.column());
                let place = profile
                    .sheet
                    .place_of(profile.heading(reading.column()).map_or(1, |it| it.row.max(1)), reading.column());
                let empty = || {
                    Problem::new(
                        place,
                        Message::new("grades-final-empty").with("column", profile.title(reading.column())),
                    )
                };
                self.nearly_usual(total, if is_empty { empty() } else { method_unknown(profile.sheet.place()) })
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
        let (book, warnings) = (self.graph.survey.book, formulas.warnings.clone());
        let linked = formulas.links.iter().map(|link| book.sheet(link.sheet)).collect();
        let mut layout = Layout::new(profile, students, total, Some((formulas, linked)), method, setup);
        layout.warnings.extend(warnings);
        Ok(layout)
    }

    fn without_grade(&self) -> Result<Vec<Layout<'a>>, Problem> {
        let (profile, setup, mut layout) = (self.profile, self.setup, self.under_policy(None));
        let problem = |id| Problem::new(layout.header_place(), Message::new(id));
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

/// What the sheets chosen so far account for.
#[derive(Default)]
struct Audited {
    /// By any id or name: how surely the student's sheet has a final grade, that grade, and the sheet's position.
    students: HashMap<String, (Option<u8>, Option<Decimal>, usize)>,
    /// The sheets that their formulas draw on, each with the name of one that does and how many students that has.
    parts: HashMap<usize, (String, usize)>,
    /// Whether one of them has a row for each student, beside which a log adds nothing.
    has_class_list: bool,
}

impl Audited {
    fn add(&mut self, examined: &Examined<'_>, has_others: bool) {
        let (Profile { sheet, identity, students, .. }, grade) = (&*examined.profile, examined.grade);
        for row in students.iter().filter(|_| has_others).map(|&row| sheet.row(row)) {
            let known = (
                grade.map(|it| it.1),
                grade.and_then(|(column, _)| row.cell(column).number()),
                examined.profile.position,
            );
            for key in identity.keys(row) {
                self.students.entry(key).or_insert(known);
            }
        }
        self.has_class_list |= has_others && !students.is_empty() && !examined.repeats_students();
        let reader = (sheet.name().unwrap_or_default().to_owned(), students.len());
        self.parts
            .extend(examined.formulas().flat_map(|method| &method.links).map(|link| (link.sheet, reader.clone())));
    }

    /// Where a sheet that is set aside lists the audited final grades, and has other ones for a few students. Each
    /// comes with the position of the audited sheet.
    fn other_grades(&self, examined: &Examined<'_>) -> Vec<(usize, Problem)> {
        let Profile { sheet, identity, students, .. } = &*examined.profile;
        let grades = |&row: &u32| {
            let (row, cell) = (sheet.row(row), sheet.row(row).cell(examined.grade?.0));
            let &(_, known, position) = identity.keys(row).iter().find_map(|key| self.students.get(key))?;
            Some((cell, known?, cell.number()?, position))
        };
        // A spreadsheet keeps 3.0 as 3, so the column says how many decimals a grade has.
        let mut grades = Vec::from_iter(students.iter().filter_map(grades));
        let mut places = Vec::from_iter(grades.iter().map(|it| it.2.places()));
        places.sort_unstable();
        let (all, usual) = (grades.len(), places.get(places.len() * 3 / 4).copied().unwrap_or(0));
        grades.retain(|&(_, known, own, _)| !is_same(known, own, usual));
        let warning = |(cell, known, own, position): (Cell<'_>, _, _, _)| {
            (position, cell.problem(Message::new("grades-sheet-other-grade").with("found", own).with("audited", known)))
        };
        if grades.len() * 2 < all { grades.into_iter().map(warning).collect() } else { Vec::new() }
    }

    /// Why a sheet adds nothing to those chosen, if so.
    fn why_aside(&self, examined: &Examined<'_>) -> Option<Message> {
        let (Profile { sheet, position, identity, students, figures, .. }, grade) =
            (&*examined.profile, examined.grade);
        if let Some((reader, read)) = self.parts.get(position) {
            let has_more = grade.is_some_and(|it| it.1 >= 2) && students.len() > *read;
            return (!has_more).then(|| Message::new("grades-sheet-feeds").with("sheet", reader));
        }
        if self.has_class_list && examined.repeats_students() {
            return Some(Message::new("grades-sheet-repeats"));
        }
        let has_method = examined.formulas().next().is_some() || figures.len() > 2;

        let is_known = |&row: &u32| {
            let (row, keys) = (sheet.row(row), identity.keys(sheet.row(row)));
            let Some(&(title, known, _)) = keys.iter().find_map(|key| self.students.get(key)) else { return false };
            let Some((column, own_title)) = grade else { return true };
            let is_copy = known.zip(row.cell(column).number()).is_none_or(|(known, own)| is_same(known, own, 0));
            // With a column of groups, a second sheet of the same grades cannot be another group's.
            Some(own_title) < title || (is_copy && (!has_method || identity.group.is_some()))
        };
        // Scratch work may spell a few names otherwise, or keep those who left.
        let leeway = if grade.is_some_and(|it| it.1 >= 2) { 0 } else { students.len() / 4 };
        let is_audited = !students.is_empty() && students.iter().filter(|row| !is_known(row)).count() <= leeway;
        is_audited.then(|| Message::new("grades-sheet-audited-elsewhere"))
    }
}

/// Whether `own` is the `known` grade, to its own decimals or to `places` if those are more.
fn is_same(known: Decimal, own: Decimal, places: u8) -> bool {
    let places = own.places().max(places).min(6);
    Fraction::from(known).to_decimal(places) == Fraction::from(own).to_decimal(places)
}
