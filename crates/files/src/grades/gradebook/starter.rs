//! A first policy for a gradebook: its own method if that can be told, and otherwise a guess to be corrected.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Averaging, Category, Policy, Scale};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Sheet, Table};
use ventanilla_sheets::words::{Message, Words};
use ventanilla_sheets::written::fold;

use super::columns::Columns;
use super::examined::{Examined, too_large};
use super::figures::{FigureColumn, gathered};
use super::formulas::{Graph, Survey, Workbook};
use super::own_policy::{name_apart, titles};
use super::sheets;
use super::titles::heading::{Form, Heading};
use super::titles::platforms::Total;
use super::titles::vocabulary::{finality, is_absences, is_computed, is_work, names_a_total, share_a_kind, stem};
use super::tops::{top_of, without_slip};
use super::{Gradebook, Layout, Role, Setup};
use crate::grades::policy::{MAX_CATEGORIES, Pattern, Source};
use crate::grades::{Audited, Group, Method, MethodSource, PolicyFile};

const MAX_ROWS_NAMED: usize = 20;

pub struct Starter {
    pub policy: PolicyFile,
    /// Where it came from, how far it reproduces the gradebook, and what had to be guessed.
    pub notes: Vec<Message>,
}

impl Starter {
    /// Takes the sheet with a method and the surest final grade. `usual` is the default course, and may name sheets and
    /// the final grade.
    pub fn of(table: &Table, usual: &PolicyFile, words: Words) -> Result<Self, Problem> {
        let setup = Setup { accepts_parts: true, ..Setup::new(usual, false) };
        let has_method = |layout: &&Layout<'_>| layout.problems.is_empty();
        let mut book = Gradebook::read(table, setup, None);
        if !book.layouts.iter().any(|layout| has_method(&layout)) {
            let problems = std::mem::take(&mut book.problems);
            book = Gradebook { problems, ..Gradebook::read(table, Setup { needs_reported: false, ..setup }, None) };
        }
        let is_titled = |it: &&Layout<'_>| it.total.is_some_and(|total| it.profile.finality(total.grade.0) > 1);
        let told = book.layouts.iter().rev().filter(has_method).max_by_key(is_titled);
        let refusal = || book.problems.first().cloned().unwrap_or(sheets::no_header(table.place()));
        let mut starter = told
            .map(|layout| Self::of_layout(layout, setup))
            .or_else(|| guess(table, setup, words))
            .ok_or_else(refusal)?;
        starter.policy.sheets.clone_from(&usual.sheets);
        starter.try_on(table, told, words);
        Ok(starter)
    }

    /// The method that a layout was read under, to be applied to any sheet like it.
    pub fn of_layout(layout: &Layout<'_>, setup: Setup<'_>) -> Self {
        let (mut policy, source) = (layout.policy(setup.policy).clone(), layout.method.source);
        // A spreadsheet's error is a cell to mend, and no word that a course has a rule for.
        policy.words.retain(|(word, _)| !word.starts_with('#'));
        let mut notes = vec![Message::new(format!("grades-init-from-{}", source.code()))];
        if source != MethodSource::Default {
            notes.push(Message::new("grades-init-guess-scale").with("top", policy.policy.precision.out_of));
            notes
                .extend(policy.words.iter().map(|(word, _)| Message::new("grades-init-guess-word").with("word", word)));
        }
        if !layout.unsure.is_empty() {
            let rows: Vec<_> = layout.unsure.iter().take(MAX_ROWS_NAMED).map(u32::to_string).collect();
            notes.push(Message::new("grades-init-unsure").with("rows", rows.join(", ")));
        }
        policy.reported.clone_from(&setup.policy.reported);
        if layout.formulas.is_none() {
            ignore_the_rest(&mut policy, layout);
        } else if !policy.has_formula() {
            policy.ignore = odd_subtotals(layout);
        }
        Self { policy, notes }
    }

    /// Reads the gradebook under the policy as it will be written, and says how that went.
    fn try_on(&mut self, table: &Table, source: Option<&Layout<'_>>, words: Words) {
        let written = PolicyFile::from_toml("", self.policy.to_toml(words).as_bytes());
        let only = source.and_then(|layout| layout.sheet.name()).map(Pattern::new);
        let policy = written.map(|written| PolicyFile { sheets: only.into_iter().collect(), ..written });
        let groups = policy.map(|policy| Gradebook::read(table, Setup::new(&policy, true), None).groups);
        let audits: Vec<Audited> = groups.unwrap_or_default().into_iter().map(Group::audit).collect();
        let checked: usize = audits.iter().map(Audited::checked).sum();
        let right = checked - audits.iter().map(|it| it.audit.findings.len()).sum::<usize>();
        let note = if checked == 0 { "grades-init-untried" } else { "grades-init-reproduces" };
        self.notes.insert(1, Message::new(note).with("right", right).with("checked", checked));
    }
}

/// Names the columns of numbers that the policy does not count, since it would otherwise be asked about them.
fn ignore_the_rest(policy: &mut PolicyFile, layout: &Layout<'_>) {
    let (profile, given) = (&layout.profile, Method::of(MethodSource::Given));
    let under = Layout::new(profile, profile.students.clone(), layout.total, None, given, Setup::new(policy, true));
    policy.ignore =
        under.with_role(Role::Unmatched).map(|it| profile.columns.pattern(it.heading.column as usize - 1)).collect();
}

/// The computed columns whose titles do not say so, such as `PP`. In a copy with no formulas they would look like marks.
fn odd_subtotals(layout: &Layout<'_>) -> Vec<Pattern> {
    let (profile, marks) = (&layout.profile, layout.columns.iter().filter(|it| matches!(it.role, Role::Item(_))));
    let is_odd = |it: &&Heading| {
        // Another group may type its marks for `Proyecto` under the title that this one has for their subtotal.
        let may_be_marks = it.name == "final"
            || is_work(&it.name)
            || marks.clone().any(|mark| share_a_kind(&it.name, &fold(&mark.heading.full_title())));
        profile.is_filled(it.column) && !it.name.is_empty() && !names_a_total(it) && !may_be_marks
    };
    let odd = layout.with_role(Role::Subtotal).map(|it| &it.heading).filter(is_odd);
    odd.map(|it| profile.columns.pattern(it.column as usize - 1)).collect()
}

/// One category of pooled points if the gradebook states every maximum. Otherwise a category for each run of like-named
/// columns, all with the same weight.
fn guess(table: &Table, setup: Setup<'_>, words: Words) -> Option<Starter> {
    let is_wanted = |sheet: &Sheet| {
        setup.policy.sheets.is_empty() || setup.policy.sheets.iter().any(|it| Some(it.text()) == sheet.name())
    };
    let survey = Survey::new(Workbook { table, turned: None });
    let (graph, all) = (Graph::new(&survey), table.sheets().iter().enumerate());
    let examined = all
        .filter(|(_, sheet)| !sheet.is_hidden() && is_wanted(sheet))
        .filter_map(|(at, _)| Examined::of(&graph, at, setup))
        .filter(|it| too_large(&it.profile, table).is_none());
    let Examined { profile, grade, .. } = examined.rev().max_by_key(|it| it.profile.figures.len())?;
    let grades = grade.and_then(|(column, _)| profile.figures_in(column));
    let is_mark = |it: &&FigureColumn| {
        let is_grade =
            grades.is_some_and(|grades| grades.heading.column == it.heading.column) || finality(&it.heading) >= 2;
        let is_typed =
            profile.columns.reads[it.heading.column as usize - 1].is_none() && it.heading.form != Form::ReadOnly;
        !is_grade && is_typed && !is_computed(&it.heading.name) && !is_absences(&it.heading.name)
    };
    let figures = FigureColumn::all(&profile, &profile.students);
    let marks: Vec<_> = figures.iter().filter(is_mark).collect();
    let mut policy = from_columns(marks.first().map(|_| &marks[..])?, &profile.columns, words);
    let top = policy.policy.precision.out_of;
    policy.reported_out_of =
        grades.map(|grades| top_of(&grades.numbers)).filter(|own| *own != top && own.units() <= top.units() / 5);
    let unsure = grade.filter(|grade| grade.1 < 2).map(|grade| profile.columns.pattern(grade.0 as usize - 1));
    policy.reported = setup.policy.reported.clone().or(unsure);
    let (total, given) = (grade.map(|grade| Total::plain(grade.0)), Method::of(MethodSource::Given));
    let layout = Layout::new(&profile, Vec::new(), total, None, given, Setup::new(&policy, true));
    ignore_the_rest(&mut policy, &layout);
    let notes =
        vec![Message::new("grades-init-from-nothing"), Message::new("grades-init-guess-scale").with("top", top)];
    Some(Starter { policy, notes })
}

fn from_columns(marks: &[&FigureColumn], columns: &Columns, words: Words) -> PolicyFile {
    let positions = Vec::from_iter(marks.iter().map(|it| it.heading.column as usize - 1));
    let kinds = gathered(&positions, |at| stem(&columns.headings[at].title));
    let runs: Vec<_> = kinds.iter().map(|positions| titles(positions, columns)).collect();
    let has_maxima = marks.iter().all(|column| column.heading.max.is_some());
    let tops = marks.iter().filter_map(|column| without_slip(&column.numbers).pop()).map(|it| top_of(&[it]));
    let top = tops.max().filter(|_| !has_maxima).unwrap_or(100.into());
    let source = |columns| Source::new(columns, Some(top).filter(|top| *top != 100.into()));
    let mut file = if has_maxima || runs.len() > MAX_CATEGORIES {
        let mut all = Category::new(words.t("grades-all-items").to_string(), 100.into());
        all.averaging = Averaging::Points;
        PolicyFile::new(
            Policy::new(vec![all]),
            vec![source(runs.into_iter().flat_map(|(_, patterns)| patterns).collect())],
        )
    } else {
        let (each, spare) = (100 / runs.len() as i64, 100 % runs.len() as i64);
        let (mut categories, mut sources) = (Vec::new(), Vec::new());
        for (at, (name, patterns)) in (0..).zip(runs) {
            categories.push(Category::new(name_apart(name, &categories), Decimal::from(each + i64::from(at < spare))));
            sources.push(source(patterns));
        }
        PolicyFile::new(Policy::new(categories), sources)
    };
    (file.policy.precision.out_of, file.policy.scale) = (top, Scale::default());
    file
}
