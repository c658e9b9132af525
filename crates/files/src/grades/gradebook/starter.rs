//! A first policy for a gradebook: its own method if that can be told, and otherwise a guess to be corrected.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Averaging, Category, Policy, Scale};

use super::columns::Columns;
use super::inferred::{FigureColumn, final_grades};
use super::outline::Outline;
use super::scales::top_of;
use super::vocabulary::{finality, is_absences, is_computed, stem};
use super::{Gradebook, Layout, Role, Setup};
use crate::Problem;
use crate::grades::policy::{MAX_CATEGORIES, Pattern, Source};
use crate::grades::{Audited, Group, MethodSource, PolicyFile};
use crate::table::Table;
use crate::words::{Message, Words};

const MAX_ROWS_NAMED: usize = 20;

pub struct Starter {
    pub policy: PolicyFile,
    /// Where it came from, how far it reproduces the gradebook, and what had to be guessed.
    pub notes: Vec<Message>,
}

impl Starter {
    /// Takes the first sheet that has a method, among the `sheets` if any are named.
    pub fn of(table: &Table, sheets: Vec<Pattern>, words: Words) -> Result<Self, Problem> {
        let usual = PolicyFile { sheets, ..PolicyFile::usual(words.lang()) };
        let setup = Setup { policy: &usual, assignments: &[], needs_reported: true };
        let mut book = Gradebook::read_unprepared(table, setup);
        if book.groups.is_empty() {
            book = Gradebook::read_unprepared(table, Setup { needs_reported: false, ..setup });
        }
        let told =
            book.layouts.iter().find(|layout| book.groups.iter().any(|group| group.source == layout.sheet.place()));
        let mut starter = match told {
            Some(layout) => Self::of_layout(layout, setup),
            None => guess(table, setup, words)
                .ok_or_else(|| book.problems.first().cloned().unwrap_or(Layout::missing(table.place())))?,
        };
        starter.policy.sheets.clone_from(&usual.sheets);
        starter.try_on(table, told, words);
        Ok(starter)
    }

    /// The method that a layout was read under, to be applied to any sheet like it.
    pub fn of_layout(layout: &Layout<'_>, setup: Setup<'_>) -> Self {
        let (mut policy, source) = (layout.policy(setup.policy).clone(), layout.method.source);
        let mut notes = vec![Message::new(format!("grades-init-from-{}", source.code()))];
        if source != MethodSource::Default {
            notes.push(Message::new("grades-init-guess-scale").with("top", policy.policy.precision.out_of));
            notes
                .extend(policy.words.iter().map(|(word, _)| Message::new("grades-init-guess-word").with("word", word)));
        }
        if layout.formulas.as_ref().is_some_and(|formulas| !formulas.is_verified) && source == MethodSource::Formulas {
            notes.push(Message::new("grades-init-unverified"));
        }
        if !layout.unchecked.is_empty() {
            let rows: Vec<_> = layout.unchecked.iter().take(MAX_ROWS_NAMED).map(u32::to_string).collect();
            notes.push(Message::new("grades-init-unsure").with("rows", rows.join(", ")));
        }
        let reported = layout.with_role(Role::Reported).next().map(|column| &column.heading);
        match (&layout.formulas, reported) {
            (None, _) => name_the_rest(&mut policy, layout, reported.map(|heading| heading.column)),
            (Some(formulas), Some(own)) if layout.columns.iter().any(|it| finality(&it.heading) > finality(own)) => {
                policy.reported = Some(formulas.columns.pattern(own.column as usize - 1));
            }
            _ => {}
        }
        Self { policy, notes }
    }

    /// Reads the gradebook under the policy as it will be written, and says how that went.
    fn try_on(&mut self, table: &Table, source: Option<&Layout<'_>>, words: Words) {
        let written = PolicyFile::from_toml("", self.policy.to_toml(words).as_bytes());
        let only = source.and_then(|layout| layout.sheet.name()).map(Pattern::new);
        let policy = written.map(|written| PolicyFile { sheets: only.into_iter().collect(), ..written });
        let groups = policy.map(|policy| {
            Gradebook::read(table, Setup { policy: &policy, assignments: &[], needs_reported: true }).groups
        });
        let audits: Vec<Audited> = groups.unwrap_or_default().into_iter().map(Group::audit).collect();
        let checked: usize = audits.iter().map(|it| it.group.students.len() - it.unreported()).sum();
        let right = checked - audits.iter().map(|it| it.audit.findings.len()).sum::<usize>();
        let note = if checked == 0 { "grades-init-untried" } else { "grades-init-reproduces" };
        self.notes.insert(1, Message::new(note).with("right", right).with("checked", checked));
    }
}

/// Names the reported column and those to ignore, where their titles alone would not do.
fn name_the_rest(policy: &mut PolicyFile, layout: &Layout<'_>, reported: Option<u32>) {
    let columns = Columns::of_sheet(&layout.header);
    let under = |policy: &PolicyFile| {
        Layout::of(layout.sheet, Setup { policy, assignments: &[], needs_reported: reported.is_some() })
    };
    let found = under(policy).and_then(|it| {
        it.with_role(Role::Reported)
            .map(|column| column.heading.column)
            .next()
            .filter(|_| it.with_role(Role::Ambiguous).count() == 0)
    });
    if found != reported {
        policy.reported = reported.map(|column| columns.pattern(column as usize - 1));
    }
    let Some(own) = under(policy) else { return };
    let unmatched = own.with_role(Role::Unmatched).map(|column| column.heading.column as usize - 1);
    policy.ignore = unmatched.filter(|at| *at < columns.headings.len()).map(|at| columns.pattern(at)).collect();
}

/// One category of pooled points if the gradebook states every maximum. Otherwise a category for each run of like-named
/// columns, all with the same weight.
fn guess(table: &Table, setup: Setup<'_>, words: Words) -> Option<Starter> {
    let is_wanted = |name: Option<&str>| {
        setup.policy.sheets.is_empty() || setup.policy.sheets.iter().any(|it| Some(it.text()) == name)
    };
    let sheets = table.sheets().iter().filter(|sheet| !sheet.is_hidden() && is_wanted(sheet.name()));
    let with_figures = sheets.filter_map(|sheet| {
        let layout = Layout::of(sheet, setup)?;
        let figures = FigureColumn::all(sheet, &Outline::of_values(sheet, layout.header.clone())?);
        Some((layout, figures))
    });
    let (layout, figures) = with_figures.rev().max_by_key(|(_, figures)| figures.len())?;
    let grades = final_grades(&figures).into_iter().find(|column| finality(&column.heading) > 0);
    let is_mark = |it: &&FigureColumn| {
        let role = layout.columns[it.heading.column as usize - 1].role;
        let is_grade =
            grades.is_some_and(|grades| grades.heading.column == it.heading.column) || finality(&it.heading) == 2;
        !is_grade && role != Role::Subtotal && !is_computed(&it.heading.name) && !is_absences(&it.heading.name)
    };
    let marks: Vec<_> = figures.iter().filter(is_mark).collect();
    let mut policy = from_columns(marks.first().map(|_| &marks[..])?, &Columns::of_sheet(&layout.header), words);
    let top = policy.policy.precision.out_of;
    policy.reported_out_of =
        grades.map(|grades| top_of(&grades.numbers)).filter(|own| *own != top && own.units() <= top.units() / 5);
    name_the_rest(&mut policy, &layout, grades.map(|grades| grades.heading.column));
    let notes =
        vec![Message::new("grades-init-from-nothing"), Message::new("grades-init-guess-scale").with("top", top)];
    Some(Starter { policy, notes })
}

fn from_columns(marks: &[&FigureColumn], columns: &Columns, words: Words) -> PolicyFile {
    let position = |column: &FigureColumn| column.heading.column as usize - 1;
    let mut runs: Vec<(String, Vec<Pattern>)> = Vec::new();
    for column in marks {
        let (title, at) = (&column.heading.title, position(column));
        let name = stem(title).map(|_| title.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned());
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| columns.name(at));
        match runs.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some((_, patterns)) => patterns.push(columns.pattern(at)),
            None => runs.push((name, vec![columns.pattern(at)])),
        }
    }

    let has_maxima = marks.iter().all(|column| column.heading.max.is_some());
    let highest: Vec<_> = marks.iter().flat_map(|column| column.numbers.iter().max()).copied().collect();
    let top = if has_maxima {
        100.into()
    } else {
        highest.iter().map(|&it| top_of(&[it]).max(it)).max().unwrap_or(100.into())
    };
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
        let category = |(at, (name, patterns)): (i64, (String, _))| {
            (Category::new(name, Decimal::from(each + i64::from(at < spare))), source(patterns))
        };
        let (categories, sources) = (0..).zip(runs).map(category).unzip();
        PolicyFile::new(Policy::new(categories), sources)
    };
    (file.policy.precision.out_of, file.policy.scale) = (top, Scale::default());
    file
}
