//! A new course, in three steps: the files, the rules, and a confirmation.

use askama::Template;
use ventanilla_app::grades::course::{self, NewCourse};
use ventanilla_app::grades::uploads::reading::{Batch, BatchReading, bounded_work};
use ventanilla_app::grades::uploads::start::{self, Offers};
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_files::grades::policy::PolicyFile;
use ventanilla_files::grades::report::wording;

use super::policy_form::PolicyForm;
use super::start::{Progress, Rules};
use crate::grades::forms;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

/// The rest are counted.
const BAD_CELLS_SHOWN: usize = 5;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/new/grades", Access::Admin, show).post("/new/grades", Access::Admin, submit)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Files,
    /// The second step, while the files' methods are compared.
    Methods,
    Rules,
    Confirm,
}

#[derive(Default)]
struct Wizard {
    progress: Progress,
    stage: Stage,
    offers: Offers,
    /// Whether the weights come from an example, and from no sheet.
    is_guess: bool,
}

#[derive(Template)]
#[template(path = "grades/uploads/new_course.html")]
struct NewCoursePage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    wizard: &'a Wizard,
    offers: &'a Offers,
    kept: &'a [(String, String)],
    reading: &'a BatchReading,
    groups: &'a [Audited],
    rules: Option<(PolicyForm<'a>, String)>,
}

impl NewCoursePage<'_> {
    fn step(&self) -> usize {
        match self.wizard.stage {
            Stage::Files => 1,
            Stage::Methods | Stage::Rules => 2,
            Stage::Confirm => 3,
        }
    }

    fn total(&self, count: fn(&Audited) -> usize) -> usize {
        self.groups.iter().map(count).sum()
    }

    fn figures(&self) -> [(&'static str, usize); 4] {
        [
            ("grades-groups", self.groups.len()),
            ("grades-column-students", self.total(|it| it.group.students.len())),
            ("grades-column-wrong", self.total(|it| it.audit.findings.len())),
            ("grades-column-unchecked", self.total(|it| it.unchecked.len())),
        ]
    }

    fn rules_in_words(&self) -> Vec<(String, String)> {
        self.wizard.progress.rules.iter().flat_map(|rules| wording::policy(&rules.before, self.ctx.words)).collect()
    }

    /// The groups whose method is not the one that was taken.
    fn dissenters(&self) -> Vec<&str> {
        self.offers.all.iter().skip(1).map(|offer| offer.title.as_str()).collect()
    }

    fn bad_cells(&self) -> Vec<String> {
        let describe = |cell: &ventanilla_sheets::Problem| {
            format!("{}: {}", cell.place().describe(self.ctx.words), self.ctx.say(cell.cause()))
        };
        self.reading.bad_cells.iter().take(BAD_CELLS_SHOWN).map(describe).collect()
    }
}

impl Wizard {
    /// Goes as far as the button that was pressed asks, or stops at the step that has the fault.
    async fn advance(&mut self, ctx: &RequestContext, form: &Form) -> AppResult<()> {
        let action = form.value("action");
        let mut batch = forms::batch(form).map(|batch| Batch { skips_bad_cells: true, ..batch });
        if let (Ok(batch), "check") = (&mut batch, action) {
            // Going back asks again, so that an answer can be changed.
            batch.assignments.retain(|it| !matches!(it.to, Assigned::Word(_)));
        }
        let read = self.progress.read(ctx, form, batch.as_ref().ok().cloned().filter(|_| action != "without-files"));
        self.is_guess = !form.value("guessed").is_empty() && !form.value("adopt").is_empty();
        if action == "without-files" || action == "example" {
            (self.progress.rules, self.is_guess) = (Some(Rules::example(ctx)), true);
        }
        if action == "files" {
            return Ok(());
        }
        self.stage = if self.progress.rules.is_some() { Stage::Rules } else { Stage::Files };
        read?;
        let needs_files = self.progress.rules.is_none() || form.values("kept-file").next().is_some();
        if let Err(error) = batch
            && needs_files
            && action != "without-files"
        {
            self.stage = Stage::Files;
            return Err(error);
        }

        self.progress.check(ctx).await?;
        if self
            .progress
            .batch
            .iter()
            .flat_map(|it| &it.gradebooks)
            .any(|file| self.progress.reading().cannot_open(file))
        {
            self.stage = Stage::Files;
            return Err(self.progress.reading().error());
        }
        if self.progress.rules.is_none() {
            self.choose_method(ctx, action == "own").await?;
        }
        if self.stage != Stage::Methods && !self.progress.reading().problems.is_empty() {
            return Err(self.progress.reading().error());
        }
        if self.stage == Stage::Rules && matches!(action, "confirm" | "create") {
            self.stage = Stage::Confirm;
        }
        Ok(())
    }

    /// Takes the method that most groups have, if it reads every sheet. Otherwise the person chooses.
    async fn choose_method(&mut self, ctx: &RequestContext, must_ask: bool) -> AppResult<()> {
        let (progress, own) = (std::mem::take(&mut self.progress), ctx.clone());
        (self.offers, self.progress) = bounded_work(&ctx.app, move || (progress.offers(&own), progress)).await?;
        self.offers.all.sort_by_key(|offer| !offer.is_recommended);

        let has_groups = self.progress.checked.as_ref().is_some_and(|checked| !checked.groups.is_empty());
        let policy = match &self.offers.all[..] {
            [] if !has_groups => return Ok(()),
            [] => {
                self.is_guess = true;
                PolicyFile::usual(ctx.words.lang())
            }
            [first, rest @ ..]
                if !must_ask && first.is_recommended && rest.iter().all(|other| !other.is_recommended) =>
            {
                self.is_guess = first.rules.is_empty();
                PolicyFile::from_toml("adopt", first.toml.as_bytes())?
            }
            _ => {
                self.stage = Stage::Methods;
                return Ok(());
            }
        };
        (self.progress.rules, self.stage) = (Some(Rules::adopted(ctx, policy)), Stage::Rules);
        self.progress.check(ctx).await
    }

    fn page(&self, ctx: &RequestContext, form: &Form) -> HandlerResult {
        let Self { progress, offers, .. } = self;
        let (groups, rules) =
            (progress.checked.as_ref().map_or(&[][..], |it| &it.groups), progress.rules_form(ctx, form)?);
        let page = NewCoursePage {
            ctx,
            form,
            wizard: self,
            offers,
            kept: &progress.kept,
            reading: progress.reading(),
            groups,
            rules,
        };
        ctx.form_page(&page, form)
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    Wizard::default().page(&ctx, &Form::blank(&ctx))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let mut wizard = Wizard::default();
    let mut refusal: Option<AppError> = wizard.advance(&ctx, &form).await.err();
    if wizard.stage == Stage::Confirm && form.value("action") == "create" {
        match create(&ctx, &form, &wizard.progress).await {
            Ok(answer) => return answer,
            Err(error) => refusal = Some(error),
        }
    }
    wizard.progress.keep_files(&ctx).await?;
    let form = refusal.into_iter().try_fold(form, Form::refused)?;
    let (app, ctx) = (&ctx.app, ctx.clone());
    bounded_work(app, move || wizard.page(&ctx, &form)).await?
}

async fn create(
    ctx: &RequestContext,
    form: &Form,
    Progress { batch, rules, .. }: &Progress,
) -> AppResult<HandlerResult> {
    let new = NewCourse { policy: rules.as_ref().map(|rules| rules.before.to_toml(ctx.words)), ..form.parse()? };
    let Some(batch) = batch else {
        let course = ctx.at(course::create(ctx, form.write_ctx, new).await?).await?;
        return Ok(ctx.done(&course.path("/office"), "grades-created"));
    };
    let (place, has_gradebooks) = start::create(ctx, form.write_ctx, new, batch).await?;
    let course = ctx.at(place).await?;
    Ok(match has_gradebooks {
        true => ctx.done(&course.path("/office"), "grades-started"),
        false => ctx.done(&course.path("/gradebooks"), "grades-started-empty"),
    })
}
