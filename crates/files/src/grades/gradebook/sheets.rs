//! Which of a workbook's sheets are audited, and why the others are set aside.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;
use ventanilla_sheets::table::{Cell, Sheet, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_sheets::{Location, Problem};

use super::examined::{Examined, either_way};
use super::formulas::{Graph, Survey, Workbook};
use super::layout::Layout;
use super::profile::Profile;
use super::titles::vocabulary::has_word;
use super::{Setup, parts};
use crate::grades::pattern::{key, nearest};

/// The layouts of the sheets to audit, and what there is to say of the others.
#[derive(Default)]
pub(super) struct Sheets<'a> {
    pub(super) layouts: Vec<Layout<'a>>,
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

pub(super) fn no_header(place: Location) -> Problem {
    Problem::new(place, Message::new("grades-no-header")).fix(Message::new("grades-no-header-fix"))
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
    parts::refuse(&mut examined, setup);
    // The gradebooks with the surest final grades go first, since the others may only feed or repeat them.
    let order = |it: &Examined<'_>| {
        (it.is_gradebook(), it.columns_read(), it.grade.map(|grade| grade.1), it.profile.figures.len())
    };
    examined.sort_by_cached_key(|(_, it)| std::cmp::Reverse(it.as_ref().map(order)));
    let has_gradebook = examined.iter().flat_map(|(_, it)| it).any(Examined::is_gradebook);
    let mut audited = AuditedSheets::default();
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

/// What the sheets chosen so far account for.
#[derive(Default)]
struct AuditedSheets<'a> {
    /// By any id or name.
    students: HashMap<String, AuditedStudent<'a>>,
    /// The sheets that their formulas draw on, each with the name of one that does and how many students that has.
    parts: HashMap<usize, (String, usize)>,
    /// Whether one of them has a row for each student, beside which a log adds nothing.
    has_class_list: bool,
}

#[derive(Clone)]
struct AuditedStudent<'a> {
    profile: Rc<Profile<'a>>,
    row: u32,
    /// How surely their sheet has a final grade.
    title: Option<u8>,
    grade: Option<Decimal>,
}

impl<'a> AuditedSheets<'a> {
    /// The student in this row of another sheet. Two groups may number theirs alike, so full names must share a word.
    fn student(&self, other: &Profile<'_>, row: u32) -> Option<&AuditedStudent<'a>> {
        let known = other.keys(row).iter().find_map(|key| self.students.get(key))?;
        let name = |profile: &Profile<'_>, row: u32| fold(&profile.identity.name(profile.sheet.row(row)));
        let (one, other) = (name(&known.profile, known.row), name(other, row));
        let is_alike = !one.contains(' ') || !other.contains(' ') || has_word(&one, &Vec::from_iter(other.split(' ')));
        is_alike.then_some(known)
    }

    fn add(&mut self, examined: &Examined<'a>, has_others: bool) {
        let (profile, grade) = (&examined.profile, examined.grade);
        let Profile { sheet, students, .. } = &**profile;
        for &row in students.iter().filter(|_| has_others) {
            let own = grade.and_then(|(column, _)| sheet.row(row).cell(column).number());
            let student = AuditedStudent { profile: profile.clone(), row, title: grade.map(|it| it.1), grade: own };
            for key in profile.keys(row) {
                self.students.entry(key).or_insert_with(|| student.clone());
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
        let Profile { sheet, students, .. } = &*examined.profile;
        let grades = |&row: &u32| {
            let (known, cell) = (self.student(&examined.profile, row)?, sheet.row(row).cell(examined.grade?.0));
            Some((cell, known.grade?, cell.number()?, known.profile.position))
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
        if grades.len() * 2 < all && all * 2 > students.len() {
            grades.into_iter().map(warning).collect()
        } else {
            Vec::new()
        }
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
        let is_another_course = OnceCell::new();
        let is_known = |&row: &u32| {
            let Some(known) = self.student(&examined.profile, row) else { return false };
            let Some((column, own_title)) = grade else { return true };
            let own = sheet.row(row).cell(column).number();
            let is_copy = known.grade.zip(own).is_none_or(|(known, own)| is_same(known, own, 0));
            let is_lesser = Some(own_title) < known.title
                && !is_another_course.get_or_init(|| parts::is_another_course(examined, &known.profile));
            // With a column of groups, a second sheet of the same grades cannot be another group's.
            is_lesser || (is_copy && (!has_method || identity.group.is_some()))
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
