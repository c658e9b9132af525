//! Which of a workbook's sheets are gradebooks, and which are set aside.

use std::cell::OnceCell;
use std::collections::HashMap;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Fraction;

use super::formulas::{self, Structure};
use super::header::Header;
use super::inferred::{FigureColumn, final_grades};
use super::outline::Outline;
use super::vocabulary::finality;
use super::{Layout, Role, Setup, own};
use crate::Problem;
use crate::grades::pattern::{key, nearest};
use crate::table::{Sheet, Table, Value};
use crate::words::Message;

/// The layouts of the sheets to audit, and what there is to say of the others.
#[derive(Default)]
pub(super) struct Choice<'a> {
    pub(super) layouts: Vec<Layout<'a>>,
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

/// A sheet that may be a gradebook.
struct Candidate<'a> {
    position: usize,
    sheet: &'a Sheet,
    structures: Vec<Structure<'a>>,
    /// Under the policy, which may be the default course.
    layouts: Vec<Layout<'a>>,
    /// Its students as its values show them.
    outline: OnceCell<Option<(&'a Sheet, Outline)>>,
}

/// With `own_methods`, no policy was given and `setup` has the default course.
pub(super) fn choose<'a>(table: &'a Table, setup: Setup<'_>, own_methods: bool) -> Choice<'a> {
    let (mut choice, wanted) = (Choice::default(), &setup.policy.sheets);
    let is_named = |sheet: &Sheet| {
        wanted.iter().any(|it| sheet.name().is_none_or(|name| it.text() == name || it.matches(&key(name))))
    };
    let is_wanted =
        |sheet: &Sheet| sheet.rows().len() > 0 && if wanted.is_empty() { !sheet.is_hidden() } else { is_named(sheet) };
    let mut structures = formulas::read(table, is_wanted);
    let mut candidates = Vec::new();
    for (position, sheet) in table.sheets().iter().enumerate().filter(|(_, sheet)| sheet.rows().len() > 0) {
        let structures = std::mem::take(&mut structures[position]);
        if is_wanted(sheet) {
            let layouts = structures.iter().map(|it| Layout::of_structure(table, it, Default::default(), setup));
            let layouts =
                if structures.is_empty() { Layout::of(sheet, setup).into_iter().collect() } else { layouts.collect() };
            candidates.push(Candidate { position, sheet, structures, layouts, outline: OnceCell::new() });
        } else if wanted.is_empty() {
            choice.warnings.push(Problem::new(sheet.place(), Message::new("grades-sheet-hidden")));
        }
    }
    if let Some(first) = wanted.first().filter(|_| candidates.is_empty()) {
        let problem = Problem::new(table.place(), Message::new("grades-no-such-sheet").with("sheet", first.text()));
        let nearest = nearest(first.text(), table.sheets().iter().filter_map(Sheet::name));
        choice.problems.push(
            nearest
                .map(|name| Message::new("grades-did-you-mean").with("suggestion", name))
                .into_iter()
                .fold(problem, Problem::fix),
        );
    }

    // The sheets with the surest final grades go first, since the others may only feed or repeat them.
    let is_alone = candidates.len() == 1;
    if !is_alone {
        candidates.sort_by_cached_key(|it| std::cmp::Reverse((it.columns_read(), it.finality(), it.has_items())));
    }
    let (mut audited, mut chosen) = (Audited::default(), Vec::new());
    for candidate in candidates {
        let why_aside = (!is_alone && wanted.is_empty()).then(|| audited.why_aside(&candidate)).flatten();
        let layouts = match why_aside {
            Some(why) => Err(Verdict::Aside(why)),
            None if own_methods => candidate.by_own_method(table, setup, is_alone),
            None => candidate.by_policy(is_alone),
        };
        match layouts {
            Ok(layouts) => {
                audited.add(Some(&candidate).filter(|_| !is_alone));
                chosen.extend(layouts.into_iter().map(|layout| (candidate.position, layout)));
            }
            Err(Verdict::Aside(why)) => choice.warnings.push(Problem::new(candidate.sheet.place(), why)),
            Err(Verdict::Refused(problem)) => choice.problems.push(problem),
        }
    }
    chosen.sort_by_key(|(position, _)| *position);
    choice.layouts = chosen.into_iter().map(|(_, layout)| layout).collect();
    choice
}

/// What becomes of a sheet that is not audited.
enum Verdict {
    Aside(Message),
    Refused(Problem),
}

impl<'a> Candidate<'a> {
    fn values(&self) -> Option<(&'a Sheet, &Outline)> {
        let find = || match self.structures.first() {
            Some(Structure { sheet, outline, .. }) => {
                let students = self.structures.iter().flat_map(|it| it.outline.students.iter().copied()).collect();
                Some((*sheet, Outline { students, group: None, ..outline.clone() }))
            }
            None => {
                let header = self
                    .layouts
                    .first()
                    .map(|layout| layout.header.clone())
                    .or_else(|| Header::over_figures(self.sheet))?;
                Some((self.sheet, Outline::of_values(self.sheet, header)?))
            }
        };
        self.outline.get_or_init(find).as_ref().map(|(sheet, outline)| (*sheet, outline))
    }

    fn has_items(&self) -> bool {
        self.layouts.iter().any(|layout| layout.items().next().is_some())
    }

    /// How many columns its final grade draws on in other sheets.
    fn columns_read(&self) -> usize {
        let methods = self.structures.iter().filter_map(|structure| structure.method.as_ref().ok());
        methods
            .map(|it| {
                it.positions.iter().filter(|&&at| it.links[it.columns.place(at).0].sheet != self.position).count()
            })
            .sum()
    }

    /// The column of its final grade, if it seems to have one, and how surely its title says so.
    fn final_grade(&self) -> Option<(u32, u8)> {
        let (sheet, outline) = self.values()?;
        let columns = FigureColumn::all(sheet, outline);
        let titled = final_grades(&columns)
            .into_iter()
            .map(|it| (it.heading.column, finality(&it.heading)))
            .rev()
            .max_by_key(|it| it.1);
        let computed = outline
            .final_grade
            .map(|column| (column, outline.header.headings.get(column as usize - 1).map_or(0, finality)));
        titled.filter(|titled| titled.1 > computed.map_or(0, |it| it.1)).or(computed)
    }

    fn finality(&self) -> Option<u8> {
        self.final_grade().map(|(_, finality)| finality)
    }

    /// Whether its rows are people, with figures that could be marks or grades.
    fn may_hold_grades(&self) -> bool {
        let Some((sheet, outline)) = self.values() else { return false };
        let first_id = outline.identity.ids.iter().chain(&outline.identity.names).min();
        let is_typed = |column: &&FigureColumn| {
            let at = column.heading.column;
            first_id < Some(&at)
                && outline
                    .students
                    .iter()
                    .any(|&row| sheet.row(row).cell(at).number().is_some() && sheet.formula(row, at).is_none())
        };
        let typed = FigureColumn::all(sheet, outline).iter().filter(is_typed).count();
        let has_titled_people = outline.header.names_people();
        match self.finality() {
            Some(_) if outline.identity.sureness == 2 => typed > 0,
            Some(finality) => typed > 2 || (finality == 2 && typed > 0),
            None => {
                typed > 1 && outline.identity.sureness == 2 && (has_titled_people || !outline.identity.ids.is_empty())
            }
        }
    }

    /// Whether its titles state weights, and whatever might be its final grade is one of the weighted marks.
    fn has_only_weighted_marks(&self) -> bool {
        let Some((sheet, outline)) = self.values() else { return false };
        let columns = FigureColumn::all(sheet, outline);
        let is_weighted = |it: &FigureColumn| it.heading.share.is_some_and(|share| share.to_f64() < 100.0);
        columns.iter().any(is_weighted) && final_grades(&columns).into_iter().all(is_weighted)
    }

    fn by_policy(&self, is_alone: bool) -> Result<Vec<Layout<'a>>, Verdict> {
        if self.layouts.is_empty() && (is_alone || self.may_hold_grades()) {
            return Err(Verdict::Refused(Layout::missing(self.sheet.place())));
        }
        let is_read = is_alone || self.has_items() || self.may_hold_grades();
        if is_read { Ok(self.layouts.clone()) } else { Err(Verdict::Aside(Message::new("grades-sheet-unmarked"))) }
    }

    fn by_own_method(&self, table: &'a Table, setup: Setup<'_>, is_alone: bool) -> Result<Vec<Layout<'a>>, Verdict> {
        // A few rows of statistics may have formulas like a gradebook's.
        let is_of_people = |it: &Structure<'_>| {
            is_alone || it.outline.header.names_people() || it.outline.students.len() > 6 || self.finality() == Some(2)
        };
        if !self.structures.iter().all(is_of_people) {
            return Err(Verdict::Aside(Message::new("grades-sheet-unmarked")));
        }
        if let Some(layouts) = own::layouts(table, &self.structures, || self.values(), &self.layouts, setup) {
            return Ok(layouts);
        }
        // What nearly is the default course is best told what keeps it from being so.
        let has = |layout: &Layout<'_>, category| layout.with_role(Role::Item(category)).next().is_some();
        if self.layouts.first().is_some_and(|layout| (0..3).all(|category| has(layout, category))) {
            return Ok(self.layouts.iter().map(|layout| layout.clone().with_doubtful_method()).collect());
        }
        let uncomputed = self.sheet.rows().flat_map(|row| row.cells()).find(|cell| cell.value() == Value::Uncomputed);
        match uncomputed {
            Some(cell) => Err(Verdict::Refused(cell.unexpected(Message::new("table-want-number")))),
            None if setup.needs_reported && self.may_hold_grades() && self.has_only_weighted_marks() => {
                let problem = Problem::new(self.sheet.place(), Message::new("grades-no-reported"));
                Err(Verdict::Refused(problem.fix(Message::new("grades-no-reported-fix"))))
            }
            None if self.may_hold_grades() => Err(Verdict::Refused(Layout::unknown_method(self.sheet.place()))),
            None => Err(Verdict::Aside(Message::new("grades-sheet-unmarked"))),
        }
    }
}

/// What the sheets chosen so far account for.
#[derive(Default)]
struct Audited {
    /// By any id or name: how surely the student's sheet has a final grade, and that grade.
    students: HashMap<String, (Option<u8>, Option<Decimal>)>,
    /// The sheets that their formulas draw on, each with the name of one that does and how many students that has.
    parts: HashMap<usize, (String, usize)>,
}

impl Audited {
    fn add(&mut self, candidate: Option<&Candidate<'_>>) {
        let Some((candidate, (sheet, outline))) = candidate.and_then(|it| Some((it, it.values()?))) else { return };
        let final_grade = candidate.final_grade();
        for row in outline.students.iter().map(|&row| sheet.row(row)) {
            let known = (final_grade.map(|it| it.1), final_grade.and_then(|(column, _)| row.cell(column).number()));
            for key in outline.identity.keys(row) {
                self.students.entry(key).or_insert(known);
            }
        }
        let links =
            candidate.structures.iter().filter_map(|it| it.method.as_ref().ok()).flat_map(|method| &method.links);
        let reader = (sheet.name().unwrap_or_default().to_owned(), outline.students.len());
        self.parts.extend(links.map(|link| (link.sheet, reader.clone())));
    }

    /// Why a sheet adds nothing to those chosen, if so.
    fn why_aside(&self, candidate: &Candidate<'_>) -> Option<Message> {
        let (values, final_grade) = (candidate.values(), candidate.final_grade());
        if let Some((reader, students)) = self.parts.get(&candidate.position) {
            let has_more =
                final_grade.is_some_and(|it| it.1 == 2) && values.is_some_and(|it| it.1.students.len() > *students);
            return (!has_more).then(|| Message::new("grades-sheet-feeds").with("sheet", reader));
        }
        let (sheet, outline) = values?;
        let has_method = !candidate.structures.is_empty() || FigureColumn::all(sheet, outline).len() > 2;
        let is_attendance = FigureColumn::all(sheet, outline).iter().all(|column| {
            sheet.formula(outline.students[0], column.heading.column).is_some()
                || column.numbers.iter().all(|number| *number == 0.into() || *number == 1.into())
        }) && !candidate.structures.is_empty();
        let is_audited = |row: u32| {
            let (row, keys) = (sheet.row(row), outline.identity.keys(sheet.row(row)));
            let Some(&(finality, grade)) = keys.iter().find_map(|key| self.students.get(key)) else { return false };
            let Some((column, own_finality)) = final_grade else { return true };
            let copied = grade.zip(row.cell(column).number());
            let is_copy = copied.is_none_or(|(grade, own)| Fraction::from(grade).to_decimal(own.places()) == own);
            Some(own_finality) < finality || (is_attendance && own_finality < 2) || (!has_method && is_copy)
        };
        outline.students.iter().all(|&row| is_audited(row)).then(|| Message::new("grades-sheet-audited-elsewhere"))
    }
}
