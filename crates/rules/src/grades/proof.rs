//! Auditing a gradebook whose formulas are known. They say what was done, so no cause has to be guessed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Audit, Calculation, Cause, Course, Finding, Fraction, Mark, Mistake, Record, Verdict, candidates};
use crate::Decimal;
use crate::formula::{Arithmetic, Expr, Value};

/// Two methods are the same if they agree on this many made-up students.
const PROBES: usize = 24;

/// The method in a sheet's formulas, and what each of a group's rows has in it.
#[derive(Clone, Debug)]
pub struct Formulas {
    /// Its provisions hold the calculation.
    pub method: Arc<Course>,
    /// For each of the method's items, its position in the course that is audited.
    pub items: Vec<Option<usize>>,
    /// What the sheet's grades are multiplied by to be on the course's scale.
    pub scale: Fraction,
    /// One for each record.
    pub rows: Vec<FormulaRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormulaRow {
    /// One for each of the method's items.
    pub marks: Vec<Mark>,
    /// The grade in the sheet, on the sheet's scale, if the formulas account for it.
    pub stored: Option<Decimal>,
    pub departure: Option<Departure>,
}

/// The cell that makes a student's grade other than the method's.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    pub step: usize,
    pub cause: Cause,
    /// The cell's own formula, if it has one that refers only to the method's values.
    pub formula: Option<Expr<usize>>,
}

impl Audit {
    /// Like [`Audit::new`], for a gradebook with these formulas.
    pub fn with_formulas(course: &Course, records: &[Record], formulas: &Formulas) -> Self {
        let Some(calculation) = &formulas.method.provisions().calculation else { return Self::new(course, records) };
        let precision = course.policy().precision;
        let scaled = |grade: &Fraction| precision.round(&(grade * &formulas.scale));
        let mut grades: Vec<_> = records.iter().map(|record| course.grade(&record.marks)).collect();
        let prover = Prover { course, records, formulas };
        let (mut shared, mut guessed, mut findings) = (None, None, Vec::new());

        for (student, (record, row)) in records.iter().zip(&formulas.rows).enumerate() {
            let correct = grades[student];
            let Some(reported) = record.reported.filter(|it| !precision.agree(*it, correct)) else { continue };
            let is_sheets = row.stored.is_some_and(|stored| scaled(&stored.into()) == reported);
            let usual = || calculation.result(formulas.method.values(&row.marks), Arithmetic::Exact);
            let mistake = match &row.departure {
                _ if !is_sheets => None,
                Some(departure) => Some(prover.departure(calculation, departure)),
                // Only the spreadsheet's floating point, or a value typed to fewer decimals, makes the difference.
                None if usual().is_some_and(|usual| scaled(&usual) == correct) => {
                    grades[student] = reported;
                    continue;
                }
                // The sheet passed over a mark that was typed as text, which says nothing of its method.
                None if formulas.method.values(&row.marks).iter().any(is_figure_as_text) => None,
                None => shared.get_or_insert_with(|| prover.method(calculation)).clone(),
            };
            findings.push(if mistake.is_some() {
                Finding { student, reported, correct, mistake, rounding: None, proven: true }
            } else {
                let guess = guessed.get_or_insert_with(|| Self::new(course, records)).finding(student).cloned();
                let mut finding = guess.unwrap_or(Finding::unexplained(student, reported, correct));
                // The formulas show that the sheet's method is the course's, so only its rounding can differ.
                finding.mistake.take_if(|guess| is_sheets && guess.cause() != Cause::Truncated);
                finding
            });
        }

        let departs = |finding: &Finding| formulas.rows[finding.student].departure.is_some();
        let checked = records.iter().filter(|record| record.reported.is_some()).count();
        let verdict = match (shared.flatten(), guessed) {
            _ if checked == 0 => Verdict::Unchecked,
            _ if findings.is_empty() => Verdict::Correct,
            _ if findings.iter().any(|it| it.proven && departs(it)) => uneven(&findings, departs, checked),
            (Some(mistake), _) if findings.iter().all(|finding| finding.proven) => Verdict::WholeGroup(mistake),
            (None, Some(guessed)) if guessed.findings == findings => guessed.verdict,
            _ => Verdict::Unexplained,
        };
        Self { grades, findings, verdict }
    }
}

fn is_figure_as_text(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text.trim().replace(',', ".").parse::<Decimal>().is_ok())
}

fn uneven(findings: &[Finding], departs: impl Fn(&Finding) -> bool, checked: usize) -> Verdict {
    let mut causes = BTreeMap::<Cause, usize>::new();
    for cause in findings.iter().filter(|finding| departs(finding)).filter_map(Finding::cause) {
        *causes.entry(cause).or_default() += 1;
    }
    let spared = checked - causes.values().sum::<usize>();
    let commonest = causes.into_iter().rev().max_by_key(|(_, affected)| *affected);
    commonest.map_or(Verdict::Unexplained, |(cause, affected)| Verdict::SomeStudents { cause, affected, spared })
}

/// Tells which known mistake a chain of formulas is, by trying both on made-up marks.
struct Prover<'a> {
    course: &'a Course,
    records: &'a [Record],
    formulas: &'a Formulas,
}

/// A made-up student, as the course and as the sheet's method see them.
struct Probe {
    marks: Vec<Mark>,
    inputs: Vec<Value>,
}

impl Prover<'_> {
    fn departure(&self, usual: &Calculation, departure: &Departure) -> Mistake {
        let own = departure.formula.clone().filter(|_| !self.course.policy().categories.is_empty());
        let known = own.and_then(|formula| {
            let mut own = usual.clone();
            own.steps[departure.step].formula = formula;
            self.method(&own)
        });
        known.unwrap_or(match departure.cause {
            Cause::TypedOver => Mistake::TypedOver,
            Cause::StaleValue => Mistake::StaleValue,
            _ => Mistake::DifferentFormula,
        })
    }

    /// Nothing if the calculation is the course's, but for its rounding.
    fn method(&self, calculation: &Calculation) -> Option<Mistake> {
        let (course, probes) = (self.course, self.probes());
        let scaled = |probe: &Probe| {
            Some(&calculation.result(probe.inputs.clone(), Arithmetic::Unrounded)? * &self.formulas.scale)
        };
        let results: Vec<_> = probes.iter().filter_map(|probe| Some((probe, scaled(probe)?))).collect();
        let gives_all = |grade: &dyn Fn(&[Mark]) -> Option<Fraction>| {
            let noise = Fraction::from(Decimal::new(1, 6));
            let gives = |(probe, result): &(&Probe, Fraction)| {
                grade(&course.made_up(&probe.marks)).is_some_and(|grade| (&grade - result).abs() < noise)
            };
            !results.is_empty() && results.iter().all(gives)
        };
        let inputs: Vec<_> = probes.iter().map(|probe| probe.inputs.clone()).collect();
        let Some(own) = &course.provisions().calculation else {
            if gives_all(&|marks| Some(course.result(marks, &course.means(marks), &course.weights))) {
                return None;
            }
            let known = [candidates::simple(course, self.records), candidates::many_choice(course, self.records)];
            let mut mistakes =
                known.into_iter().flatten().map(|it| it.mistake).chain(self.weights(calculation, &inputs));
            return Some(
                mistakes
                    .find(|it| gives_all(&|marks| Some(it.result(course, marks))))
                    .unwrap_or(Mistake::DifferentFormula),
            );
        };
        if gives_all(&|marks| own.result(course.inputs(marks, &course.means(marks)), Arithmetic::Unrounded)) {
            return None;
        }
        Some(self.against_formula(own, calculation, &probes).unwrap_or(Mistake::DifferentFormula))
    }

    /// The real students, each with their points drawn anew. Their blanks, words and counts of absences stay.
    fn probes(&self) -> Vec<Probe> {
        let mut seed = 1_u64;
        let rows = self.records.iter().zip(&self.formulas.rows).cycle().take(PROBES);
        let probe = |(record, row): (&Record, &FormulaRow)| {
            let (mut marks, mut inputs) = (record.marks.clone(), self.formulas.method.values(&row.marks));
            for (input, item) in self.formulas.items.iter().enumerate() {
                let Some((item, Mark::Points(points))) = item.map(|item| (item, marks[item])) else { continue };
                if row.marks[input] == marks[item] && self.course.items()[item].category().is_some() {
                    seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    let share = Fraction::from(Decimal::new(80 + (seed >> 33) as i64 % 21, 2));
                    let drawn = (&Fraction::from(points) * &share).to_short_decimal(4);
                    (marks[item], inputs[input]) = (Mark::Points(drawn), drawn.into());
                }
            }
            Probe { marks, inputs }
        };
        rows.map(probe).collect()
    }

    /// The percentage of the grade that these of the course's items weigh in the calculation.
    fn weight(&self, calculation: &Calculation, inputs: &[Vec<Value>], items: &[usize]) -> Option<Decimal> {
        let top = Fraction::from(self.course.policy().precision.out_of);
        let share = |item: usize| &(&Fraction::from(self.course.items()[item].max) * &self.formulas.scale) / &top;
        let mapped = self.formulas.items.iter().enumerate();
        let raised = mapped.filter_map(|(input, item)| Some((input, item.filter(|item| items.contains(item))?)));
        let raised: Vec<_> = raised.map(|(input, item)| (input, &share(item) * &100.into())).collect();
        calculation.rate(inputs, &raised, calculation.inputs + calculation.steps.len() - 1)
    }

    fn weights(&self, calculation: &Calculation, inputs: &[Vec<Value>]) -> Option<Mistake> {
        let items = self.course.members.iter().map(|members| members.iter().map(|it| it.item).collect::<Vec<_>>());
        items.map(|items| self.weight(calculation, inputs, &items)).collect::<Option<_>>().map(Mistake::WrongWeights)
    }

    /// Where the course is a formula too, an item that the sheet never reaches or weighs otherwise is all that is known.
    fn against_formula(&self, own: &Calculation, sheet: &Calculation, probes: &[Probe]) -> Option<Mistake> {
        let items = 0..self.course.items().len();
        let own_inputs: Vec<_> =
            probes.iter().map(|it| self.course.inputs(&it.marks, &self.course.means(&it.marks))).collect();
        let sheet_inputs: Vec<_> = probes.iter().map(|probe| probe.inputs.clone()).collect();
        let own_rate = |item| own.rate(&own_inputs, &[(item, 100.into())], own.inputs + own.steps.len() - 1);
        let counts = |item: &usize| own_rate(*item).is_some_and(|rate| rate.units() > 0);
        if let Some(item) = items.clone().filter(|item| !self.formulas.items.contains(&Some(*item))).find(counts) {
            return Some(Mistake::ItemLeftOut { item, still_divided: false });
        }
        let sheet_rate = |item| {
            let input = self.formulas.items.iter().position(|mapped| *mapped == Some(item))?;
            let raised = [(input, &self.formulas.scale * &100.into())];
            sheet.rate(&sheet_inputs, &raised, sheet.inputs + sheet.steps.len() - 1)
        };
        let rates = items.filter(counts).filter_map(|item| Some((item, own_rate(item)?, sheet_rate(item)?)));
        let other: Vec<_> = rates.filter(|(_, own, used)| own != used).map(|(item, _, used)| (item, used)).collect();
        (!other.is_empty()).then_some(Mistake::ItemWeights(other))
    }
}
