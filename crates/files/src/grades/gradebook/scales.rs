//! Signs that marks or reported grades are not out of what they were taken to be.

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Category, Item, Mark, TOPS};
use ventanilla_sheets::words::Message;

use super::titles::heading::Form;
use super::{Layout, Role, Setup};
use crate::grades::policy::USUAL_COUNTS;
use crate::grades::{Group, PolicyFile};

/// Reported grades on another scale may be wrong too, by up to this share.
const LEEWAY: f64 = 0.15;

/// The doubts about a sheet that is read under a policy.
pub(super) fn doubts(layout: &Layout<'_>, groups: &[Group], setup: Setup<'_>) -> Vec<Message> {
    if layout.method.own.is_some() {
        return Vec::new();
    }
    let mut doubts = low_marks(groups);
    for ((category, usual), found) in setup.policy.policy.categories.iter().zip(USUAL_COUNTS).zip(layout.counts()) {
        let doubt = || {
            Message::new("grades-unusual-count")
                .with("category", &category.name)
                .with("found", found)
                .with("usual", usual)
        };
        doubts.extend((setup.policy.has_usual_columns() && found != usual).then(doubt));
    }
    let has_doubt = setup.needs_reported && is_unscaled(layout, setup.policy);
    doubts.extend(groups.iter().filter(|_| has_doubt).find_map(other_reported_scale));
    doubts
}

/// Whether nothing says what the reported column is out of.
pub(super) fn is_unscaled(layout: &Layout<'_>, policy: &PolicyFile) -> bool {
    layout
        .with_role(Role::Reported)
        .any(|it| policy.reported_out_of.or(it.heading.max).is_none() && it.heading.form != Form::Percentage)
}

/// Names the categories that are taken to be out of 100 and have only low marks. The groups share one course.
fn low_marks(groups: &[Group]) -> Vec<Message> {
    let Some(course) = groups.first().map(|group| &group.course) else { return Vec::new() };
    let doubt = |(index, category): (usize, &Category)| {
        let counts = |item: &Item| item.category == index && item.max == 100.into();
        let items: Vec<_> = (0..course.items().len()).filter(|&at| counts(&course.items()[at])).collect();
        let records = groups.iter().flat_map(|group| &group.records);
        let marks = records.flat_map(|record| items.iter().filter_map(|&at| record.marks.get(at)));
        let any_above = |top: i64| marks.clone().any(|mark| matches!(mark, Mark::Points(it) if *it > top.into()));
        let top = [10, 20].into_iter().find(|top| !any_above(*top)).filter(|_| any_above(0))?;
        Some(Message::new("grades-low-marks").with("category", &category.name).with("top", top))
    };
    course.policy().categories.iter().enumerate().filter_map(doubt).collect()
}

/// Suggests `reported.out_of` if the reported grades are the correct ones on another scale.
pub(super) fn other_reported_scale(group: &Group) -> Option<Message> {
    let taken = group.course.policy().precision.out_of;
    let (out_of, reported) = (taken.to_f64(), group.records.iter().filter_map(|it| Some((it.reported?, it))));
    let highest = reported.clone().map(|(grade, _)| grade).max()?.to_f64();
    // This spares nearly every group a second calculation.
    if highest > out_of / 2.0 && highest <= out_of {
        return None;
    }
    let tops = reported.map(|(grade, record)| out_of * grade.to_f64() / group.course.grade(&record.marks).to_f64());
    let mut tops: Vec<f64> = tops.filter(|top| top.is_finite()).collect();
    tops.sort_by(f64::total_cmp);
    let median = tops.get(tops.len() / 2)?;
    let top = TOPS.into_iter().find(|top| (median / *top as f64 - 1.0).abs() <= LEEWAY)?;
    (Decimal::from(top) != taken).then(|| Message::new("grades-reported-scale").with("top", top).with("taken", taken))
}
