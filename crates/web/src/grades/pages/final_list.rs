//! The final list, its downloads, and the registrar's list that it is compared with.

use askama::Template;
use ventanilla_app::grades::term::enrolled::{self, EnrolledList};
use ventanilla_app::grades::term::final_list::{FinalGrade, FinalList};
use ventanilla_app::grades::term::listings;
use ventanilla_app::model::{Desk, Enrolment};

use crate::grades::{COORDINATOR, STAFF, paths};
use crate::http::{
    DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell, download, uploads,
};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/final-list", STAFF, async |ctx: RequestContext| {
            ctx.page(&FinalListPage { ctx: &ctx, list: &FinalList::read(&ctx).await? })
        })
        .get("/grades/{slug}/final-list.xlsx", STAFF, async |ctx: RequestContext| {
            download(listings::workbook(&ctx).await)
        })
        .get("/grades/{slug}/final-list.csv", STAFF, async |ctx: RequestContext| {
            download(listings::for_platform(&ctx).await)
        })
        .get("/grades/{slug}/final-list/enrolled", COORDINATOR, async |ctx: RequestContext| {
            enrolled_page(&ctx, &Form::blank(&ctx)).await
        })
        .post("/grades/{slug}/final-list/enrolled", COORDINATOR, upload_enrolled)
}

pub(super) fn student_cell(ctx: &RequestContext, student: &FinalGrade) -> TableCell {
    TableCell::text(format!("{} {}", student.name, student.document).trim_start())
        .link(paths::finding(ctx, &student.document))
}

#[derive(Template)]
#[template(path = "grades/term/final_list.html")]
struct FinalListPage<'a> {
    ctx: &'a RequestContext,
    list: &'a FinalList,
}

impl FinalListPage<'_> {
    fn students(&self) -> DataTable<'_> {
        let (ctx, converts, mut students) = (self.ctx, self.list.converts(), Vec::from_iter(&self.list.students));
        students.sort_by_key(|it| (it.doubts.is_empty(), it.doubts.first().copied()));
        let row = |it: &FinalGrade| {
            let figure = it.figure.filter(|_| converts).map(|figure| format!(" ({})", ctx.words.decimal(figure)));
            let origin = it
                .remarks(ctx)
                .into_iter()
                .fold(TableCell::text(ctx.say(it.origin.message())), |cell, it| cell.badge("warn", it));
            TableRow::new([
                student_cell(ctx, it),
                TableCell::text(&it.group),
                cell(it.grade).shown_as(it.shown_grade(ctx)),
                TableCell::text(it.shown_outcome(ctx) + &figure.unwrap_or_default()),
                origin,
            ])
        };
        let headings = [
            Heading::text("grades-column-student"),
            Heading::text("grades-column-group").minor(),
            Heading::number("grades-column-grade"),
            Heading::text("grades-column-outcome"),
            Heading::text("grades-column-origin"),
        ];
        DataTable::new(ctx, "grades-final-list", headings)
            .when_empty("grades-nothing-to-close")
            .rows(students.into_iter().map(row))
    }

    /// In the groups' order: these figures rank nobody.
    fn groups(&self) -> DataTable<'_> {
        let rows = self.list.groups().map(|(group, students)| {
            let (name, it) =
                (TableCell::text(self.ctx.t("grades-group").with("group", &group.name)), self.list.figures(students));
            TableRow::new([name, cell(it.students), cell(it.graded), cell(it.pass_rate()), cell(it.mean)])
        });
        let numbers =
            ["grades-column-students", "grades-column-graded", "grades-column-pass-rate", "grades-column-mean"];
        let headings = std::iter::once(Heading::text("grades-column-group")).chain(numbers.map(Heading::number));
        DataTable::new(self.ctx, "grades-groups", headings.map(Heading::unsorted)).apart("group-").whole(rows)
    }
}

#[derive(Template)]
#[template(path = "grades/term/enrolled.html")]
struct EnrolledPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    enrolled: Option<usize>,
    differences: DataTable<'a>,
}

async fn enrolled_page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    use ventanilla_app::grades::term::final_list::Doubt::{NotEnrolled, OtherGroup};
    let list = FinalList::read(ctx).await?;
    let absent = list.absent.iter().map(|Enrolment { document, name, group_name }| {
        let student = TableCell::text(format!("{name} {document}").trim_start());
        TableRow::new([student, TableCell::text(group_name), TableCell::status("bad", ctx.t("grades-is-absent"))])
    });
    let others = list.students.iter().filter_map(|it| {
        let doubt = it.doubts.iter().find(|doubt| [NotEnrolled, OtherGroup].contains(doubt))?;
        let state = TableCell::status("warn", ctx.t_of("grades-doubt", doubt.code()));
        Some(TableRow::new([student_cell(ctx, it), TableCell::text(&it.group), state]))
    });
    let headings = ["grades-column-student", "grades-column-group", "label-status"].map(Heading::text);
    let differences =
        DataTable::new(ctx, "grades-enrolled", headings).when_empty("grades-enrolled-agree").rows(absent.chain(others));
    ctx.form_page(&EnrolledPage { ctx, form, enrolled: list.enrolled, differences }, form)
}

async fn upload_enrolled(ctx: RequestContext, form: Form) -> HandlerResult {
    const PAGE: &str = "/final-list/enrolled";
    let saved = async {
        if form.value("action") == "forget" {
            return enrolled::replace(&ctx, form.write_ctx, &[]).await.map(|()| None);
        }
        let list = EnrolledList::read(&ctx, form.upload("file")?, form.picked_columns()).await?;
        match uploads::unless_confirmed(&ctx, &form, &list.preview, PAGE).await {
            None => list.apply(&ctx, form.write_ctx).await.map(|()| None),
            preview => Ok(preview),
        }
    };
    match saved.await {
        Ok(preview) => preview.unwrap_or_else(|| ctx.done(&ctx.path(PAGE), "saved")),
        Err(error) => enrolled_page(&ctx, &form.refused(error)?).await,
    }
}
