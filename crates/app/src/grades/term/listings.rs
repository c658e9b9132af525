//! The final list as a workbook, as a file for a learning platform, and as sheets to sign.

use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::grades::report::wording;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use super::final_list::{Figures, FinalGrade, FinalList};
use crate::export::{self, Export, FileType};
use crate::records::{Line, Paper};
use crate::{AppResult, Context};

impl FinalGrade {
    pub fn shown_grade(&self, ctx: &Context) -> String {
        self.word.clone().unwrap_or_else(|| ctx.grade(self.grade))
    }

    pub fn shown_outcome(&self, ctx: &Context) -> String {
        self.outcome.as_deref().map(|outcome| wording::outcome(outcome, ctx.words)).unwrap_or_default()
    }

    pub fn remarks(&self, ctx: &Context) -> Vec<String> {
        self.doubts.iter().map(|doubt| ctx.t_of("grades-doubt", doubt.code()).to_string()).collect()
    }
}

fn listing<'a>(ctx: &Context, name: &str, titles: &[&str], rows: impl Iterator<Item = Vec<Cell<'a>>>) -> Listing<'a> {
    Listing {
        name: ctx.t(name).to_string(),
        header: titles.iter().map(|id| ctx.t(id).to_string()).collect(),
        rows: rows.collect(),
    }
}

/// For the registrar: the students, the groups' figures, and whoever is enrolled and in no gradebook.
pub async fn workbook(ctx: &Context) -> AppResult<Export> {
    let list = FinalList::read(ctx).await?;
    export::tables(ctx, export::name(ctx, "final-list", ""), FileType::Xlsx, move |ctx, tables| {
        let converts = list.converts();
        let mut titles = vec!["label-document", "label-name", "grades-column-group", "grades-column-grade"];
        titles.extend(converts.then_some("grades-column-official"));
        titles.extend(["grades-column-outcome", "grades-column-origin", "grades-column-pending"]);
        let row = |it: &FinalGrade| {
            let mut row: Vec<Cell<'_>> =
                vec![it.document.clone().into(), it.name.clone().into(), it.group.clone().into()];
            row.push(it.word.clone().map_or(it.grade.into(), Cell::from));
            row.extend(converts.then(|| it.figure.into()));
            row.extend(
                [it.shown_outcome(ctx), ctx.say(it.origin.message()), it.remarks(ctx).join("; ")].map(Cell::from),
            );
            row
        };
        tables.add(listing(ctx, "grades-final-list", &titles, std::iter::empty()), list.students.iter().map(row))?;

        let titles = [
            "grades-column-group",
            "grades-column-students",
            "grades-column-graded",
            "grades-column-pass-rate",
            "grades-column-mean",
        ];
        let rows = list.groups().map(|(group, students)| {
            let it = list.figures(students);
            vec![group.name.clone().into(), it.students.into(), it.graded.into(), it.pass_rate().into(), it.mean.into()]
        });
        let missing = list
            .missing_groups
            .iter()
            .map(|name| vec![name.clone().into(), ctx.t("grades-not-handed-in").to_string().into()]);
        tables.add(listing(ctx, "grades-groups", &titles, rows.chain(missing)), [])?;

        if list.absent.is_empty() {
            return Ok(());
        }
        let rows = list.absent.iter().map(|it| [it.document.as_str(), &it.name, &it.group_name].map(Cell::from).into());
        tables.add(listing(ctx, "grades-absent", &["label-document", "label-name", "grades-column-group"], rows), [])
    })
    .await
}

/// An id and a grade. A student with no grade has an empty cell, since a platform takes no word such as `NP`.
pub async fn for_platform(ctx: &Context) -> AppResult<Export> {
    let list = FinalList::read(ctx).await?;
    export::tables(ctx, export::name(ctx, "final-list", ""), FileType::Csv, move |ctx, tables| {
        let titles = listing(ctx, "grades-final-list", &["label-document", "grades-column-grade"], std::iter::empty());
        tables.add(
            titles,
            list.students.iter().map(|it| {
                vec![
                    it.document.as_str().into(),
                    it.word.as_deref().filter(|_| it.is_letter).map_or(it.grade.into(), Cell::from),
                ]
            }),
        )
    })
    .await
}

fn facts(ctx: &Context, figures: &Figures) -> impl Iterator<Item = [String; 2]> {
    let rate = figures.pass_rate().map(|rate| ctx.words.decimal(rate));
    let facts = [
        ("grades-column-students", Some(figures.students.to_string())),
        ("grades-column-pass-rate", rate),
        ("grades-column-mean", figures.mean.map(|mean| ctx.words.decimal(mean))),
    ];
    facts.into_iter().filter_map(|(id, value)| Some([ctx.t(id).to_string(), value?]))
}

/// A sheet for each group. If anything is pending, a last one says what, and the `reason` for closing all the same.
pub(super) fn paper(ctx: &Context, list: &FinalList, (coordinator, at): (&str, Moment), reason: &str) -> Paper {
    let (say, converts) = (|id: &str| ctx.t(id).to_string(), list.converts());
    let mut paper = Paper::new(ctx, say("grades-final-list"), list.course.title(), at);
    let signed = [coordinator.to_owned(), say("grades-signed-coordinator")];
    for (group, students) in list.groups() {
        paper.add(Line::Sheet(format!(
            "{} · {}",
            say("grades-final-list"),
            ctx.t("grades-group").with("group", &group.name)
        )));
        let top = [say("grades-top-grade"), ctx.words.decimal(list.top)];
        paper.add(Line::Facts(facts(ctx, &list.figures(students)).chain([top]).collect()));
        let mut columns = vec![("label-document", false), ("label-name", false), ("grades-column-grade", true)];
        columns.extend(converts.then_some(("grades-column-official", true)));
        columns.extend([("grades-column-outcome", false), ("grades-column-origin", false)]);
        paper.add(Line::Columns(columns.into_iter().map(|(id, is_number)| (say(id), is_number)).collect()));
        for it in students {
            let mut row = vec![it.document.clone(), it.name.clone(), it.shown_grade(ctx)];
            row.extend(converts.then(|| ctx.grade(it.figure)));
            row.extend([
                it.shown_outcome(ctx),
                [vec![ctx.say(it.origin.message())], it.remarks(ctx)].concat().join(". "),
            ]);
            paper.add_about(&PersonId::new(&it.document), Line::Row(row));
        }
        paper.add(Line::Signatures(vec![[group.professor.clone(), say("grades-signed-professor")], signed.clone()]));
    }
    let pending = list.pending();
    if pending.is_empty() && reason.is_empty() {
        return paper;
    }
    paper.add(Line::Sheet(say("grades-closing-remarks")));
    for (code, count) in pending {
        let said = ctx.t_of("grades-pending", code).with("count", count).with("groups", list.missing_groups.join(", "));
        paper.add(Line::Text(said.to_string()));
    }
    paper.add(Line::Heading(say("grades-label-reason")));
    paper.add(Line::Text(reason.to_owned()));
    if !list.absent.is_empty() {
        paper.add(Line::Heading(say("grades-absent")));
        paper.add(Line::Columns(
            ["label-document", "label-name", "grades-column-group"].map(|id| (say(id), false)).into(),
        ));
        for it in &list.absent {
            paper.add_about(
                &it.document,
                Line::Row(vec![it.document.to_string(), it.name.clone(), it.group_name.clone()]),
            );
        }
    }
    paper.add(Line::Signatures(vec![signed]));
    paper
}
