//! A change-of-grade form as a record, and what becomes of it and of a resolution when later changes undo theirs.

use std::collections::{BTreeSet, HashMap};

use ventanilla_rules::PersonId;
use ventanilla_sheets::written::natural_key;
use ventanilla_store::grades::appeals;
use ventanilla_store::grades::corrections::{self, Correction};
use ventanilla_store::{PlaceId, Tx};

use crate::grades::appeals::case::AppealRuling;
use crate::grades::course::Course;
use crate::people::staff::AccountNames;
use crate::records::{self, Ending, Line, Paper, RecordKind};
use crate::{AppResult, Context};

/// A sheet for each group, which its professor signs. There must be some `lines`, all of one form.
pub(crate) async fn issue(
    ctx: &Context,
    tx: &mut Tx,
    course: &Course,
    lines: &[Correction],
    names: &AccountNames,
) -> AppResult<()> {
    let ctx = &ctx.officially();
    let (Correction { form, at, actor, policy, .. }, say) = (&lines[0], |id: &str| ctx.t(id).to_string());
    let (title, top) = (ctx.t("grades-form").with("number", *form).to_string(), course.top_grade(Some(*policy))?);
    let mut paper = Paper::new(ctx, &title, course.title(), *at);
    let mut lines = Vec::from_iter(lines);
    lines.sort_by_cached_key(|line| (natural_key(&line.group_name), line.group_name.clone(), line.document.clone()));
    for lines in lines.chunk_by(|one, next| one.group_name == next.group_name) {
        let group = &lines[0].group_name;
        paper.add(Line::Sheet(format!("{title} · {}", ctx.t("grades-group").with("group", group))));
        paper.add(Line::Facts(vec![[say("grades-top-grade"), ctx.words.decimal(top)]]));
        let columns = [
            ("grades-column-student", false),
            ("grades-column-previous", true),
            ("grades-column-new", true),
            ("grades-label-reason", false),
        ];
        paper.add(Line::Columns(columns.map(|(id, is_number)| (say(id), is_number)).into()));
        for line in lines {
            let reason =
                line.mark().map_or(line.reason.clone(), |mark| format!("{} {}", ctx.raised_mark(mark), line.reason));
            let row = vec![
                format!("{} {}", line.document, line.name),
                ctx.grade(line.previous),
                ctx.words.decimal(line.corrected),
                reason,
            ];
            paper.add_about(&line.document, Line::Row(row));
        }
        let professor = course.group(group).map(|it| it.professor.clone()).unwrap_or_default();
        let coordinator = [names.of(actor).to_owned(), say("grades-signed-coordinator")];
        paper.add(Line::Signatures(vec![[professor, say("grades-signed-professor")], coordinator]));
    }
    records::issue(tx, course.place.id, (RecordKind::ChangeForm, *form), paper).await
}

/// Brings up to date the forms and resolutions that changed the grades of these students.
pub(crate) async fn restate(tx: &mut Tx, place: PlaceId, students: &[PersonId]) -> AppResult<()> {
    let all = corrections::about(&mut *tx, place, None).await?;
    let mut by_student = HashMap::<&PersonId, Vec<&Correction>>::new();
    all.iter().for_each(|line| by_student.entry(&line.document).or_default().push(line));
    let ending = |line: &Correction| {
        let later = by_student[&line.document].iter().find(|it| it.form > line.form && it.voided_at.is_none());
        line.voided_at.map(Ending::Voided).or(later.map(|it| Ending::Superseded(it.at)))
    };
    let mut resolutions = HashMap::new();
    for appeal in appeals::about(&mut *tx, place, None).await? {
        resolutions
            .extend(appeal.ruling::<AppealRuling>()?.and_then(|ruling| ruling.form).map(|form| (form, appeal.number)));
    }

    let forms: BTreeSet<_> =
        students.iter().filter_map(|it| by_student.get(it)).flatten().map(|line| line.form).collect();
    for lines in
        Vec::from_iter(all.chunk_by(|one, next| one.form == next.form).filter(|lines| forms.contains(&lines[0].form)))
    {
        let ended: HashMap<_, _> = lines.iter().filter_map(|line| Some((line.document.key(), ending(line)?))).collect();
        // A form is void only if every line is.
        let last = ended.values().max_by_key(|it| (matches!(it, Ending::Superseded(_)), it.at()));
        let (whole, form) = (last.copied().filter(|_| ended.len() == lines.len()), lines[0].form);
        records::restate(tx, place, (RecordKind::ChangeForm, form), whole, &ended).await?;
        if let Some(appeal) = resolutions.get(&form) {
            // A mark that it raised counts in the later grade too.
            let whole = whole.filter(|ending| matches!(ending, Ending::Voided(_)) || lines[0].mark().is_none());
            records::restate(tx, place, (RecordKind::Resolution, *appeal), whole, &HashMap::new()).await?;
        }
    }
    Ok(())
}
