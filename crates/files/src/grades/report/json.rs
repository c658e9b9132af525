//! The audit as JSON. Decimals are strings, and nothing but a category's name depends on the language.

use std::io::{self, Write};

use serde::Serialize;
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Cause, Course, Finding, Mark, Mistake, Use};
use ventanilla_sheets::formula::with_titles;

use super::cells::slot_name;
use crate::grades::policy::{Named, Pattern};
use crate::grades::{Audited, Group, PolicyFile, Unchecked};

#[derive(Serialize)]
pub struct GroupJson<'a> {
    group: &'a str,
    students: usize,
    checked: usize,
    verdict: &'static str,
    method: MethodJson<'a>,
    findings: Vec<FindingJson<'a>>,
    unchecked: Vec<UncheckedJson<'a>>,
    /// Those of them who have no reported grade.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreported: Vec<UnreportedJson<'a>>,
    /// How many of them are in rows that could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<usize>,
}

#[derive(Serialize)]
struct MethodJson<'a> {
    source: &'static str,
    /// A sheet's own method.
    #[serde(flatten)]
    own: Option<PolicyJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    student: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    reported: Decimal,
    correct: Decimal,
    difference: Decimal,
    /// The words that stand for those two, where a grade is a letter.
    #[serde(skip_serializing_if = "Option::is_none")]
    reported_as: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    correct_as: Option<String>,
    cause: Option<&'static str>,
    #[serde(flatten)]
    particulars: Option<Particulars<'a>>,
    reported_outcome: &'a str,
    correct_outcome: &'a str,
    /// Whether the sheet's formulas show the cause. Absent if it is only consistent with the figure.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    proven: bool,
    #[serde(flatten)]
    row: RowJson<'a>,
}

/// What a student's row shows.
#[derive(Default, Serialize)]
struct RowJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usual_formula: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Particulars<'a> {
    Category(&'a str),
    Items(Vec<&'a str>),
    Weights(&'a [Decimal]),
}

#[derive(Serialize)]
struct UnreportedJson<'a> {
    student: &'a str,
    correct: Decimal,
}

#[derive(Serialize)]
struct UncheckedJson<'a> {
    student: &'a str,
    reason: &'static str,
    #[serde(flatten)]
    row: RowJson<'a>,
}

impl<'a> RowJson<'a> {
    fn new(group: &'a Group, student: usize) -> Self {
        let cell = group.cells.get(student);
        Self {
            note: group.note(student),
            cell: cell.map(|it| it.cell.as_str()),
            formula: cell.and_then(|it| it.formula.as_deref()),
            usual_formula: cell.and_then(|it| it.usual_formula.as_deref()),
        }
    }
}

impl<'a> GroupJson<'a> {
    pub fn new(audited: &'a Audited) -> Self {
        let Audited { group, audit, unchecked, .. } = audited;
        let id = |at: usize| group.students[at].id.as_str();
        let doubted = unchecked.iter().map(|(&at, why)| UncheckedJson {
            student: id(at),
            reason: why.code(),
            row: RowJson::new(group, at),
        });
        let unread = group.left_out.iter().map(|student| UncheckedJson {
            student,
            reason: "unreadable",
            row: RowJson::default(),
        });
        let unreported = unchecked.iter().filter(|(_, why)| matches!(why, Unchecked::NoGrade | Unchecked::Word(_)));
        Self {
            group: &group.name,
            students: group.students.len() + group.left_out.len(),
            checked: audited.checked(),
            verdict: audit.verdict.code(),
            method: MethodJson {
                source: group.method.source.code(),
                own: group.method.own.as_deref().map(PolicyJson::new),
            },
            findings: audit.findings.iter().map(|finding| FindingJson::new(audited, finding)).collect(),
            unchecked: doubted.chain(unread).collect(),
            unreported: unreported
                .map(|(&at, _)| UnreportedJson { student: id(at), correct: audit.grades[at] })
                .collect(),
            left_out: Some(group.left_out.len()).filter(|count| *count > 0),
        }
    }
}

impl<'a> FindingJson<'a> {
    fn new(audited: &'a Audited, finding: &'a Finding) -> Self {
        let student = &audited.group.students[finding.student];
        let ([reported, correct], [reported_as, correct_as]) =
            (audited.standings(finding), audited.group.letters(finding.student));
        Self {
            student: &student.id,
            name: &student.name,
            reported: finding.reported,
            correct: finding.correct,
            difference: finding.difference(),
            reported_as,
            correct_as,
            cause: finding.cause().map(Cause::code),
            particulars: finding.mistake.as_ref().and_then(|mistake| particulars(mistake, &audited.group.course)),
            reported_outcome: reported.outcome,
            correct_outcome: correct.outcome,
            proven: finding.proven,
            row: RowJson::new(&audited.group, finding.student),
        }
    }
}

fn particulars<'a>(mistake: &'a Mistake, course: &'a Course) -> Option<Particulars<'a>> {
    let name = |item: &usize| course.items()[*item].name.as_str();
    match mistake {
        Mistake::SameItemDropped(items) => Some(Particulars::Items(items.iter().map(name).collect())),
        Mistake::ItemLeftOut { item, .. } => Some(Particulars::Items(vec![name(item)])),
        Mistake::ItemWeights(used) => Some(Particulars::Items(used.iter().map(|(item, _)| name(item)).collect())),
        Mistake::WrongWeights(weights) => Some(Particulars::Weights(weights)),
        _ => mistake.category().map(|category| Particulars::Category(&course.policy().categories[category].name)),
    }
}

/// The policy that was applied.
#[derive(Serialize)]
pub struct PolicyJson<'a> {
    categories: Vec<CategoryJson<'a>>,
    out_of: Decimal,
    step: Decimal,
    rounding: &'static str,
    tolerance: Decimal,
    empty_category: &'static str,
    /// The last one gives the grade.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    formulas: Vec<FormulaJson<'a>>,
}

#[derive(Serialize)]
struct FormulaJson<'a> {
    name: &'a str,
    formula: String,
}

#[derive(Serialize)]
struct CategoryJson<'a> {
    name: &'a str,
    weight: Decimal,
    average: &'static str,
    drop: usize,
    drop_by: &'static str,
    blanks: &'static str,
    extra_credit: bool,
}

impl<'a> PolicyJson<'a> {
    pub fn new(PolicyFile { policy, provisions, .. }: &'a PolicyFile) -> Self {
        let categories = policy.categories.iter().map(|category| CategoryJson {
            name: &category.name,
            weight: category.weight,
            average: category.averaging.name(),
            drop: category.drop,
            drop_by: category.drop_by.name(),
            blanks: category.blanks.name(),
            extra_credit: category.extra_credit,
        });
        Self {
            categories: categories.collect(),
            out_of: policy.precision.out_of,
            step: policy.precision.step,
            rounding: policy.precision.rounding.name(),
            tolerance: policy.precision.tolerance,
            empty_category: policy.empty_category.name(),
            formulas: provisions
                .formulas
                .iter()
                .map(|it| FormulaJson { name: &it.name, formula: with_titles(&it.formula, Pattern::text) })
                .collect(),
        }
    }
}

/// One student's marks and arithmetic.
#[derive(Serialize)]
pub struct WorkingJson<'a> {
    group: &'a str,
    student: &'a str,
    categories: Vec<PartJson<'a>>,
    /// What a formula reads, and then each of its steps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<ValueJson<'a>>,
    reported: Option<Decimal>,
    correct: Decimal,
    cause: Option<&'static str>,
    verdict: &'static str,
}

#[derive(Serialize)]
struct ValueJson<'a> {
    name: &'a str,
    /// A number to four decimals, or a word.
    value: Option<String>,
}

#[derive(Serialize)]
struct PartJson<'a> {
    name: &'a str,
    marks: Vec<MarkJson<'a>>,
    /// In percent, to four decimals, as is `points`.
    average: Option<Decimal>,
    points: Decimal,
}

#[derive(Serialize)]
struct MarkJson<'a> {
    item: &'a str,
    points: Option<Decimal>,
    max: Decimal,
    status: &'static str,
}

impl<'a> WorkingJson<'a> {
    pub fn new(Audited { group, audit, .. }: &'a Audited, student: usize) -> Self {
        let (course, record) = (&group.course, &group.records[student]);
        let working = course.working(&record.marks);
        let value = |(slot, value): (usize, &Value)| ValueJson {
            name: slot_name(course, slot),
            value: match value {
                Value::Number(number) => Some(number.to_short_decimal(4).to_string()),
                Value::Text(text) => Some(text.to_string()),
                _ => None,
            },
        };
        let mark = |&(item, used): &(usize, Use)| MarkJson {
            item: &course.items()[item].name,
            points: if let Mark::Points(points) = working.marks[item] { Some(points) } else { None },
            max: course.items()[item].max,
            status: match used {
                Use::Counted => "counted",
                Use::Dropped => "dropped",
                Use::Skipped if record.marks[item] == Mark::Excused => "excused",
                Use::Skipped => "skipped",
            },
        };
        let parts = working.parts.iter().zip(&course.policy().categories);
        let categories = parts.map(|(part, category)| PartJson {
            name: &category.name,
            marks: part.average.uses.iter().map(mark).collect(),
            average: part.average.mean.as_ref().map(|mean| (mean * &100.into()).to_decimal(4)),
            points: part.points.to_decimal(4),
        });
        Self {
            group: &group.name,
            student: &group.students[student].id,
            categories: categories.collect(),
            values: working.values.iter().enumerate().map(value).collect(),
            reported: record.reported,
            correct: audit.grades[student],
            cause: audit.finding(student).and_then(Finding::cause).map(Cause::code),
            verdict: audit.verdict.code(),
        }
    }
}

/// Writes an object whose first field is a list, an element at a time and each on its own line.
pub struct JsonWriter<W: Write> {
    out: W,
    separator: &'static str,
}

impl<W: Write> JsonWriter<W> {
    pub fn new(mut out: W, list: &str) -> io::Result<Self> {
        write!(out, "{{\"{list}\":[")?;
        Ok(Self { out, separator: "\n" })
    }

    pub fn element(&mut self, element: &impl Serialize) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut self.out, element)?)
    }

    pub fn finish(mut self, policy: Option<&PolicyFile>, suspect_policy: bool) -> io::Result<()> {
        write!(self.out, "\n],\"suspect_policy\":{suspect_policy},\n\"policy\":")?;
        serde_json::to_writer(&mut self.out, &policy.map(PolicyJson::new))?;
        writeln!(self.out, "}}")
    }
}
