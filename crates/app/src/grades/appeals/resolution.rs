//! The resolution of an appeal, as a record.

use ventanilla_store::Tx;
use ventanilla_store::grades::appeals::{AppealStep, StepKind};

use super::case::{AppealRuling, Case};
use super::history::{GradeEvent, GradeSource};
use crate::grades::course::Course;
use crate::people::staff::AccountNames;
use crate::records::{self, Line, Paper, Record, RecordKind, Sheet};
use crate::{AppResult, Context};

pub(crate) struct Resolution<'a> {
    pub(crate) case: &'a Case,
    pub(crate) ruling: &'a AppealRuling,
    /// Those before the decision.
    pub(crate) steps: &'a [AppealStep],
    pub(crate) decision: &'a AppealStep,
    /// What the audit says of the grade, with no guess in it.
    pub(crate) explanation: String,
    pub(crate) names: &'a AccountNames,
}

/// The changes to the grade up to the decision, and those after it. The decision's own is in neither.
pub fn history_around(case: &Case, ruling: &AppealRuling, decision: &AppealStep) -> (Vec<GradeEvent>, Vec<GradeEvent>) {
    let is_own = |event: &GradeEvent| event.source == GradeSource::Correction && Some(event.number) == ruling.form;
    case.history.iter().copied().filter(|event| !is_own(event)).partition(|event| event.at <= decision.at)
}

/// Whoever may open the case may read it.
pub async fn read(ctx: &Context, case: &Case) -> AppResult<(Record, Vec<Sheet>)> {
    let record = Record::find(ctx, RecordKind::Resolution, case.appeal.number).await?;
    let sheets = record.sheets(ctx).await?;
    Ok((record, sheets))
}

impl Resolution<'_> {
    pub(crate) async fn issue(&self, ctx: &Context, tx: &mut Tx, course: &Course) -> AppResult<()> {
        let (ctx, appeal) = (&ctx.officially(), &self.case.appeal);
        let title = ctx.t("grades-resolution").with("number", appeal.number).to_string();
        let mut paper = Paper::new(ctx, &title, course.title(), self.decision.at);
        paper.add(Line::Sheet(title));
        let history = history_around(self.case, self.ruling, self.decision).0;
        for line in [self.background(ctx), self.grounds(ctx, &history), self.verdict(ctx, &history)].concat() {
            paper.add_about(&appeal.document, line);
        }
        let signed = [self.names.of(&self.decision.actor).to_owned(), ctx.t("grades-signed-coordinator").to_string()];
        paper.add(Line::Signatures(vec![signed]));
        records::issue(tx, course.place.id, (RecordKind::Resolution, appeal.number), paper).await
    }

    fn background(&self, ctx: &Context) -> Vec<Line> {
        let Case { appeal, files, second, .. } = self.case;
        let student = Some(format!("{} {}", appeal.name, appeal.document));
        let about = [
            ("grades-column-student", student),
            ("grades-role-group", appeal.group_name.clone()),
            ("grades-appeal-about", appeal.item.clone()),
        ];
        let mut lines = vec![facts(ctx, about), heading(ctx, "grades-background")];
        for AppealStep { kind, text, actor, at } in self.steps {
            let parts =
                [ctx.t_of("grades-step", kind.name()).to_string(), ctx.when(at), self.names.of(actor).to_owned()];
            lines.push(Line::Note(Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")));
            lines.push(Line::Text(text.clone()));
        }
        if !files.is_empty() {
            let names = Vec::from_iter(files.iter().map(|file| file.name.as_str()));
            lines.push(Line::Note(format!("{}: {}", ctx.t("attachments"), names.join(", "))));
        }
        if let Some(second) = second.as_ref().filter(|it| it.mark.is_some()) {
            lines.push(Line::Text(format!("{} {}", ctx.second_mark(second), second.comment).trim_end().to_owned()));
        }
        lines
    }

    fn grounds(&self, ctx: &Context, history: &[GradeEvent]) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(grounds) = &self.ruling.evidence {
            let figures = [
                ("grades-reported-grade", Some(ctx.grade(grounds.reported))),
                ("grades-correct-grade", Some(ctx.words.decimal(grounds.correct))),
                ("grades-top-grade", grounds.out_of.map(|top| ctx.words.decimal(top))),
                (
                    "grades-gradebook",
                    Some(ctx.t("grades-version").with("version", grounds.gradebook_version).to_string()),
                ),
            ];
            let treatment =
                grounds.reported.map(|_| format!(" {}", ctx.t_of("grades-treatment", grounds.treatment.code())));
            lines.extend([heading(ctx, "grades-evidence"), facts(ctx, figures)]);
            lines.push(Line::Text(self.explanation.clone() + &treatment.unwrap_or_default()));
            lines.push(Line::Note(ctx.t("grades-scope").to_string()));
        }
        let changed = self.case.changed_marks.iter().filter(|(gradebook, _)| gradebook.at <= self.decision.at);
        let mut changes =
            Vec::from_iter(changed.map(|(gradebook, change)| (ctx.mark_change(gradebook, change), gradebook.at)));
        if let Some(last) = history.last().filter(|_| history.len() > 1 || !changes.is_empty()) {
            changes.splice(..0, history.iter().map(|event| (ctx.grade_event(event, &last.out_of), event.at)));
        }
        lines.extend((!changes.is_empty()).then(|| heading(ctx, "grades-since-appeal")));
        lines.extend(changes.iter().map(|(change, at)| Line::Text(format!("{change} ({})", ctx.when(at)))));
        lines
    }

    fn verdict(&self, ctx: &Context, history: &[GradeEvent]) -> Vec<Line> {
        let AppealRuling { previous, grade, mark, .. } = self.ruling;
        let earlier = history.first().zip(history.last()).and_then(|(first, last)| {
            let differs =
                first.source == GradeSource::Appeal && (first.grade, first.out_of) != (last.grade, last.out_of);
            differs.then(|| {
                ctx.t("grades-ruling-earlier").with("grade", ctx.grade_out_of(first.grade, first.out_of, last.out_of))
            })
        });
        let effect = match (grade, previous) {
            (Some(grade), _) => {
                Some(ctx.t("grades-ruling-changed").with("previous", ctx.grade(previous)).with("grade", grade))
            }
            (None, Some(grade)) if earlier.is_some() => Some(ctx.t("grades-ruling-now").with("grade", grade)),
            (None, _) => previous.map(|grade| ctx.t("grades-ruling-kept").with("grade", grade)),
        };
        let outcome =
            if self.decision.kind == StepKind::Upheld { "grades-ruling-upheld" } else { "grades-ruling-rejected" };
        let parts = [
            Some(ctx.t(outcome).to_string()),
            earlier.map(|it| it.to_string()),
            mark.as_ref().map(|mark| ctx.raised_mark(mark)),
            effect.map(|it| it.to_string()),
        ];
        let said = Vec::from_iter(parts.into_iter().flatten()).join(" ");
        vec![heading(ctx, "grades-decision"), Line::Strong(said), Line::Text(self.decision.text.clone())]
    }
}

fn heading(ctx: &Context, id: &str) -> Line {
    Line::Heading(ctx.t(id).to_string())
}

fn facts<const N: usize>(ctx: &Context, facts: [(&str, Option<String>); N]) -> Line {
    Line::Facts(facts.into_iter().filter_map(|(id, value)| Some([ctx.t(id).to_string(), value?])).collect())
}
