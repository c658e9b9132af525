//! The students whom a new version left out, and whether their grades stand.

use askama::Template;
use ventanilla_app::grades::left_out::{self, LeftOutDecision};
use ventanilla_app::grades::term::final_list::{Doubt, FinalGrade, FinalList};
use ventanilla_app::model::Desk;

use super::final_list::student_cell;
use crate::grades::{COORDINATOR, STAFF};
use crate::http::{
    BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell,
};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/left-out";
    let show = async |ctx: RequestContext| page(&ctx, &Form::blank(&ctx)).await;
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, COORDINATOR, submit)
}

#[derive(Template)]
#[template(path = "grades/term/left_out.html")]
struct LeftOutPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    table: DataTable<'a>,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let list = FinalList::read(ctx).await?;
    let mut students = Vec::from_iter(list.students.iter().filter(|it| it.is_left_out));
    students.sort_by_key(|it| !it.doubts.contains(&Doubt::LeftOut));
    let row = |it: &FinalGrade| {
        let state = match it.doubts.contains(&Doubt::LeftOut) {
            true => TableCell::status("warn", ctx.t("grades-left-out-undecided")),
            false => TableCell::status("good", ctx.t("grades-left-out-kept")),
        };
        let grade = cell(it.grade).shown_as(it.shown_grade(ctx));
        let row = TableRow::new([
            student_cell(ctx, it),
            TableCell::text(&it.group),
            grade,
            state.note(ctx.say(it.origin.message())),
        ]);
        if ctx.coordinates() { row.choice("documents", &it.document) } else { row }
    };
    let headings = [
        Heading::text("grades-column-student"),
        Heading::text("grades-column-group"),
        Heading::number("grades-column-grade"),
        Heading::text("label-status"),
    ];
    let buttons = [
        BulkButton::new("keep", "grades-left-out-keep").primary(),
        BulkButton::new("remove", "grades-left-out-remove").asking("grades-left-out-confirm"),
    ];
    let table = DataTable::new(ctx, "grades-left-out", headings).when_empty("grades-left-out-none");
    let table = table.bulk(BulkForm::new(ctx.path("/left-out"), buttons)).rows(students.into_iter().map(row));
    ctx.form_page(&LeftOutPage { ctx, form, table }, form)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let decided = async {
        let documents = form.chosen("documents")?;
        left_out::decide(&ctx, form.write_ctx, LeftOutDecision { documents, ..form.parse()? }).await
    };
    match decided.await {
        Ok(()) => ctx.done(&ctx.path("/left-out"), "saved"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
