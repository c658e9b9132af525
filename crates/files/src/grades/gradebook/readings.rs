//! The ways to read a sheet: each takes one column for the final grade, with the first method that accounts for it.
//!
//! Formulas, stated weights, a policy and a fit only propose. `choice` says which reading is taken.

use std::collections::BTreeSet;
use std::rc::Rc;

use ventanilla_rules::grades::{Cause, Finding, Record};
use ventanilla_sheets::table::Problems;

use super::figures::FigureColumn;
use super::formulas::{Graph, Key};
use super::inferred::{self, Fit};
use super::layout::Layout;
use super::profile::{Profile, spread};
use super::stored::Role;
use super::titles::heading::{Form, Heading};
use super::titles::platforms::{self, Total};
use super::titles::vocabulary::{finality, is_absences, is_computed, is_just_grade, is_partial, is_plainly_final};
use super::{Assigned, Setup, attendance};
use crate::grades::policy::USUAL_COUNTS;
use crate::grades::{Audited, Group, Method, MethodSource};

/// The surest title, which a column has if a person or a platform says that it is the final grade.
pub(super) const OFFICIAL: u8 = 3;
/// So many typed columns are tried as the final grade.
const MAX_TYPED: usize = 5;
/// A policy is tried on this many students.
const TRIED: usize = 40;
/// Fewer grades than this may agree with a policy by chance.
const FEWEST_AGREEING: usize = 2;

pub(super) enum Proposal<'a> {
    /// Those of this column. A typed final grade may be a copy of it.
    Formulas(u32),
    /// Stated or fitted.
    Values(Box<Fit>),
    /// The one that was given, or else the default course.
    Policy(Box<Layout<'a>>),
    Unknown,
}

pub(super) struct Reading<'a> {
    pub(super) total: Total,
    pub(super) proposal: Proposal<'a>,
    /// How surely its title says that it is the final grade.
    pub(super) title: u8,
    /// The columns that the method works from.
    pub(super) uses: BTreeSet<Key>,
    /// How many columns of marks those are.
    pub(super) marks: f64,
    /// The share of the stored grades that the method gives.
    pub(super) reproduced: f64,
}

impl Reading<'_> {
    pub(super) fn column(&self) -> u32 {
        self.total.grade.0
    }
}

pub(super) struct Proposer<'p, 's, 'a> {
    pub(super) graph: &'p Graph<'s, 'a>,
    pub(super) profile: &'p Rc<Profile<'a>>,
    pub(super) setup: Setup<'p>,
    absences: BTreeSet<Key>,
}

impl<'p, 's, 'a> Proposer<'p, 's, 'a> {
    pub(super) fn new(graph: &'p Graph<'s, 'a>, profile: &'p Rc<Profile<'a>>, setup: Setup<'p>) -> Self {
        Self { graph, profile, setup, absences: attendance::columns(graph, profile) }
    }

    pub(super) fn readings(&self) -> Vec<Reading<'a>> {
        let (profile, setup) = (self.profile, self.setup);
        let said = |heading: &&Heading| setup.said(heading, &profile.header) == Some(Assigned::Reported);
        let named = profile.header.headings.iter().filter(said).map(|heading| Total::plain(heading.column));
        let mut totals: Vec<_> = named.collect();
        if totals.is_empty() {
            let total = platforms::total(&profile.header, setup.policy.skips_blanks());
            totals.extend(total.map(|total| self.teachers_own(total).unwrap_or(total)));
        }
        let is_told = !totals.is_empty();
        if !is_told {
            totals = self.columns().into_iter().map(Total::plain).collect();
        }
        let is_alone = totals.len() == 1;
        let reading = |total: Total| {
            let title = if is_told { OFFICIAL } else { profile.finality(total.grade.0) };
            let unknown = Reading {
                total,
                proposal: Proposal::Unknown,
                title,
                uses: BTreeSet::new(),
                marks: 0.0,
                reproduced: 0.0,
            };
            self.with_method(unknown, is_alone)
        };
        totals.into_iter().map(reading).collect()
    }

    fn has_formula(&self, column: u32) -> bool {
        self.graph.computed.contains_key(&(self.profile.position, column))
    }

    /// A grade that a teacher added to a platform's export: one titled so, or one that follows from its total.
    fn teachers_own(&self, total: Total) -> Option<Total> {
        let profile = self.profile;
        let is_platforms =
            |column: u32| !self.has_formula(column) && profile.heading(column).is_some_and(platforms::is_total);
        let follows = |column: u32| {
            let both = profile.figures_in(column).zip(profile.figures_in(total.grade.0));
            (column > total.grade.0 || self.has_formula(column)) && both.is_some_and(|(own, total)| own.follows(total))
        };
        let is_titled = |it: &Heading| is_plainly_final(it) || is_just_grade(&it.name);
        let is_own = |&column: &u32| {
            profile.is_filled(column)
                && column != total.grade.0
                && !is_platforms(column)
                && (profile.heading(column).is_some_and(is_titled) || follows(column))
        };
        self.columns().into_iter().filter(is_own).max_by_key(|&it| (profile.finality(it), it)).map(Total::plain)
    }

    /// The columns that may be the final grade.
    fn columns(&self) -> Vec<u32> {
        let (profile, setup) = (self.profile, self.setup);
        let title = |column: u32| profile.finality(column);
        let last = profile
            .figures
            .iter()
            .rfind(|it| !it.is_sparse() && !is_partial(&it.heading.name))
            .map(|it| it.heading.column);
        let may_be = |heading: &Heading| {
            let is_mark = setup.is_given && finality(heading) < 2 && setup.policy.counts(&heading.keys);
            !setup.is_set_apart(heading)
                && !profile.identity.uses(heading.column)
                && !is_partial(&heading.name)
                && !self.absences.contains(&(profile.position, heading.column))
                && !is_mark
        };
        let is_typed_grade = |heading: &&Heading| {
            let is_weighted = heading.share.is_some_and(|share| share.to_f64() < 100.0);
            let holds_grades = match profile.figures_in(heading.column) {
                // With the reported grades elsewhere, a vague title may well be an exam's.
                Some(_) if finality(heading) < 2 => {
                    setup.needs_reported || heading.name != "final" && finality(heading) == 1
                }
                Some(_) => true,
                None => {
                    is_plainly_final(heading)
                        && profile.sample().iter().all(|&row| {
                            !profile.sheet.row(row).cell(heading.column).text().contains(char::is_alphabetic)
                        })
                }
            };
            let is_titled = finality(heading) > 1
                || profile.is_filled(heading.column)
                    && !is_weighted
                    && (finality(heading) == 1 || last == Some(heading.column));
            is_titled
                && holds_grades
                // A formula may show nothing until the last exam is marked.
                && !(self.has_formula(heading.column) && profile.figures_in(heading.column).is_some())
                && !matches!(heading.form, Form::MaxPoints | Form::Remark)
                && may_be(heading)
        };
        let mut typed: Vec<_> =
            profile.header.headings.iter().rev().filter(is_typed_grade).map(|it| it.column).collect();
        typed.sort_by_key(|&column| (Some(column) != last, std::cmp::Reverse(title(column))));
        typed.truncate(MAX_TYPED);
        let computed = self.graph.grades(profile.position, title).into_iter().map(|key| key.1);
        let computed = Vec::from_iter(computed.filter(|&column| profile.heading(column).is_none_or(may_be)));
        typed.retain(|column| !computed.contains(column));
        [computed, typed].concat()
    }

    fn with_method(&self, unknown: Reading<'a>, is_alone: bool) -> Reading<'a> {
        let (profile, column) = (self.profile, unknown.column());
        let of_formulas = |source: u32, reproduced: f64| {
            let mut uses = self.graph.reach((profile.position, source));
            uses.remove(&(profile.position, column));
            (Proposal::Formulas(source), uses, reproduced)
        };
        let of_fit = |fit: Fit| {
            let (uses, reproduced) =
                (fit.columns().map(|column| (profile.position, column)).collect(), fit.reproduced());
            (Proposal::Values(Box::new(fit)), uses, reproduced)
        };
        let grades = Layout::grades(profile, unknown.total, &profile.sample());
        let proposal = match () {
            () if let Some(fit) = self.behind_typed_grade(column, &grades) => Some(of_fit(fit)),
            () if self.has_formula(column) => Some(of_formulas(column, 1.0)),
            () if let Some(source) = self.copied(&grades, unknown.title) => Some(of_formulas(source, 1.0)),
            // Under a policy, a method only matters to the choice.
            () if self.setup.is_given && is_alone && unknown.title > 0 => None,
            () if self.setup.is_given => {
                self.of_policy(unknown.total).or_else(|| inferred::best(profile, &grades).map(of_fit))
            }
            () => {
                let stated = inferred::stated(profile, &grades).map(of_fit);
                stated
                    .or_else(|| self.of_policy(unknown.total))
                    .or_else(|| inferred::best(profile, &grades).map(of_fit))
            }
        };
        let Some((proposal, uses, reproduced)) = proposal else { return unknown };
        let typed = uses.iter().filter(|key| !self.graph.computed.contains_key(key));
        let marks = self.marks(typed.copied().filter(|_| !is_alone || unknown.title < 2));
        Reading { marks, proposal, uses, reproduced, ..unknown }
    }

    /// How many columns of marks these typed ones are. Attendance counts for little, and alone for nothing.
    fn marks(&self, columns: impl Iterator<Item = Key>) -> f64 {
        let worth = Vec::from_iter(columns.filter(|key| !self.absences.contains(key)).map(|key| self.graph.worth(key)));
        if worth.contains(&1.0) { worth.iter().sum() } else { 0.0 }
    }

    /// A formula that only rounds a typed grade says nothing of the marks, so its results are read as typed ones.
    fn behind_typed_grade(&self, column: u32, grades: &FigureColumn) -> Option<Fit> {
        (!self.setup.is_given && self.has_formula(column)).then_some(())?;
        let (profile, reach) = (self.profile, self.graph.reach((self.profile.position, column)));
        let typed = Vec::from_iter(reach.into_iter().filter(|key| !self.graph.computed.contains_key(key)));
        let is_grade = |key: Key| key.0 == profile.position && profile.finality(key.1) > 0;
        matches!(typed[..], [only] if is_grade(only)).then_some(())?;
        inferred::stated(profile, grades).or_else(|| inferred::best(profile, grades))
    }

    /// The computed column that typed grades were copied from: one with a vaguer title, or one that they round.
    fn copied(&self, grades: &FigureColumn, title: u8) -> Option<u32> {
        let key = |it: &FigureColumn| (self.profile.position, it.heading.column);
        let is_source = |it: &&FigureColumn| {
            self.has_formula(it.heading.column)
                && (finality(&it.heading) < title || grades.restates(it))
                && it.copies(grades)
                && !self.graph.reach(key(it)).contains(&key(grades))
        };
        self.profile.figures.iter().rfind(is_source).map(|it| it.heading.column)
    }

    /// A policy that was given must give most grades. The default course is a guess, so the sheet must have exactly its
    /// shape, but known mistakes other than weights count for it.
    fn of_policy(&self, total: Total) -> Option<(Proposal<'a>, BTreeSet<Key>, f64)> {
        let (profile, setup) = (self.profile, self.setup);
        (setup.is_given || profile.header.headings.len() > USUAL_COUNTS.iter().sum()).then_some(())?;
        let mut layout = Some(self.under_policy(Some(total))).filter(|it| setup.is_given || it.has_usual_shape())?;
        layout.students = spread(&profile.students, TRIED).collect();
        let setup = Setup { skips_bad_cells: false, ..setup };
        let groups = layout.groups(setup, "", <[Problems; 2]>::default().each_mut(), &mut Vec::new());
        layout.students.clone_from(&profile.students);
        let is_right = |Group { course, .. }: &Group, record: &Record| {
            Some(course.policy().precision.agree(record.reported?, course.grade(&record.marks)))
        };
        let graded =
            Vec::from_iter(groups.iter().flat_map(|it| it.records.iter().filter_map(|record| is_right(it, record))));
        let right = graded.iter().filter(|is_right| **is_right).count();
        let is_most =
            |agreeing: usize, of: usize| agreeing * 2 > of && (agreeing >= FEWEST_AGREEING || !setup.is_given);
        let allowing_for_slips = || {
            let audits: Vec<_> = groups.into_iter().map(Group::audit).collect();
            let (checked, findings) =
                (audits.iter().map(Audited::checked).sum(), audits.iter().flat_map(|it| &it.audit.findings));
            is_most(checked - findings.filter(|it| setup.is_given || !is_known_slip(it)).count(), checked)
        };
        (is_most(right, graded.len()) || allowing_for_slips()).then_some(())?;
        let items = layout.columns.iter().filter(|it| matches!(it.role, Role::Item(_) | Role::Read));
        let uses = items.map(|it| (profile.position, it.heading.column)).collect();
        Some((Proposal::Policy(Box::new(layout)), uses, right as f64 / graded.len() as f64))
    }

    pub(super) fn under_policy(&self, total: Option<Total>) -> Layout<'a> {
        let source = if self.setup.is_given { MethodSource::Given } else { MethodSource::Default };
        Layout::new(self.profile, self.profile.students.clone(), total, None, Method::of(source), self.setup)
    }

    /// How many columns of marks a reading leaves unused, in its sheet or among those that `all` draw on elsewhere, and
    /// how many of those are right of its grade.
    pub(super) fn unused(&self, reading: &Reading<'_>, all: &[Reading<'_>]) -> (f64, f64) {
        let position = self.profile.position;
        let is_unused = |it: &&FigureColumn| {
            let (key, name) = ((position, it.heading.column), &it.heading.name);
            let is_total = self.has_formula(key.1) || is_computed(name) || finality(&it.heading) > 1;
            !reading.uses.contains(&key)
                && key.1 != reading.column()
                && !it.is_sparse()
                && !is_total
                && !is_absences(name)
                && !self.setup.is_set_apart(&it.heading)
        };
        let unused = self.profile.figures.iter().filter(is_unused).map(|it| (position, it.heading.column));
        let elsewhere = BTreeSet::from_iter(all.iter().flat_map(|it| it.uses.difference(&reading.uses)));
        let elsewhere = elsewhere.into_iter().filter(|key| key.0 != position && !self.graph.computed.contains_key(key));
        (
            self.marks(unused.clone().chain(elsewhere.copied())),
            self.marks(unused.filter(|key| key.1 > reading.column())),
        )
    }
}

/// Whether a wrong grade still speaks for the default course. Other weights do not: they are another course.
pub(super) fn is_known_slip(finding: &Finding) -> bool {
    finding.rounding.is_some() || finding.cause().is_some_and(|cause| cause != Cause::WrongWeights)
}
