//! The mistakes worth trying on a group, simplest first.

use super::course::Record;
use super::{Blanks, Course, Mark, Mistake, Scope};
use crate::Decimal;

/// The most ways of dropping the same items that are tried in one category, or in all at once.
const MOST_CHOICES: usize = 1000;

/// With more categories than this, there are too many swaps of two weights to believe one on a single grade.
const FEW_CATEGORIES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) mistake: Mistake,
    /// How many mistakes like it could have been picked instead. The more there are, the less a match says.
    pub(super) choices: f64,
}

/// Mistakes with next to nothing to choose, which one grade is enough to suggest.
pub(super) fn simple(course: &Course, records: &[Record]) -> Vec<Candidate> {
    let categories = &course.policy().categories;
    let someone_has = |mark: Mark, category: usize| {
        let has = |record: &Record| course.members[category].iter().any(|it| record.marks.get(it.item) == Some(&mark));
        records.iter().any(has)
    };
    let dropping = scopes(course, |category| categories[category].drop > 0);
    let blank = scopes(course, |at| categories[at].blanks != Blanks::Skip && someone_has(Mark::Blank, at));
    let excused = scopes(course, |category| someone_has(Mark::Excused, category));

    let mut mistakes = vec![Mistake::Truncated(course.policy().precision.step)];
    mistakes.extend(dropping.iter().copied().map(Mistake::NoDrop));
    mistakes.extend(blank.into_iter().map(Mistake::BlankSkipped));
    mistakes.extend(excused.into_iter().map(Mistake::ExcusedAsZero));
    mistakes.extend(dropping.iter().copied().map(Mistake::DividedByAll));
    mistakes.extend(dropping.into_iter().map(Mistake::HighestDropped));
    mistakes.extend([Mistake::NeighbourRow, Mistake::DigitsSwapped]);
    if categories.len() <= FEW_CATEGORIES {
        mistakes.extend(swapped_weights(course));
    }
    mistakes.into_iter().map(|mistake| Candidate { mistake, choices: 1.0 }).collect()
}

/// Mistakes with so many variants that one of them often fits a single grade by chance.
pub(super) fn many_choice(course: &Course, records: &[Record]) -> Vec<Candidate> {
    let coarser_cuts = (0..course.policy().precision.step.places()).rev();
    let left_out = [false, true].into_iter().flat_map(|still_divided| {
        (0..course.items().len()).map(move |item| Mistake::ItemLeftOut { item, still_divided })
    });
    let families = [
        coarser_cuts.map(|places| Mistake::Truncated(Decimal::new(1, places))).collect(),
        same_items(course, records),
        left_out.collect(),
        if course.weights.len() > FEW_CATEGORIES { swapped_weights(course) } else { Vec::new() },
    ];
    let mistakes = families.concat();
    let choices = mistakes.len() as f64;
    mistakes.into_iter().map(|mistake| Candidate { mistake, choices }).collect()
}

/// All the categories that qualify at once, then each alone.
fn scopes(course: &Course, qualifies: impl Fn(usize) -> bool) -> Vec<Scope> {
    let mut scopes: Vec<_> = (0..course.weights.len()).filter(|at| qualifies(*at)).map(Scope::Category).collect();
    if scopes.len() > 1 {
        scopes.insert(0, Scope::All);
    }
    scopes
}

fn swapped_weights(course: &Course) -> Vec<Mistake> {
    let pairs = (0..course.weights.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let swap = |(first, second)| {
        let mut weights = course.weights.clone();
        weights.swap(first, second);
        (weights != course.weights).then_some(Mistake::WrongWeights(weights))
    };
    pairs.filter_map(swap).collect()
}

/// Each way of dropping fixed items, in one category and in all. The group's worst items come first, so they are
/// tried even when there are too many ways to try them all.
fn same_items(course: &Course, records: &[Record]) -> Vec<Mistake> {
    let group_total = |item: usize| {
        let points = records.iter().filter_map(|record| match record.marks.get(item) {
            Some(Mark::Points(points)) => Some(points.to_f64()),
            _ => None,
        });
        points.sum::<f64>() / course.items()[item].max.to_f64()
    };
    let mut by_category = Vec::new();
    for (category, members) in course.policy().categories.iter().zip(&course.members) {
        let mut items: Vec<_> =
            members.iter().filter(|it| it.droppable).map(|it| (group_total(it.item), it.item)).collect();
        items.sort_by(|a, b| a.0.total_cmp(&b.0));
        if (1..=items.len()).contains(&category.drop) {
            by_category.push(subsets(&items.iter().map(|item| item.1).collect::<Vec<_>>(), category.drop));
        }
    }

    let mut ways = by_category.concat();
    if by_category.len() > 1 {
        let each = (MOST_CHOICES as f64).powf(1.0 / by_category.len() as f64).round() as usize;
        ways.extend(by_category.iter().fold(vec![Vec::new()], |so_far: Vec<Vec<usize>>, next| {
            let joined =
                so_far.iter().flat_map(|start| next.iter().take(each).map(move |end| [&start[..], end].concat()));
            joined.take(MOST_CHOICES).collect()
        }));
    }
    ways.into_iter().map(Mistake::SameItemDropped).collect()
}

/// Sets of `size` items, those made of the earliest items first.
fn subsets(items: &[usize], size: usize) -> Vec<Vec<usize>> {
    let mut positions: Vec<usize> = (0..size).collect();
    let mut sets = Vec::new();
    while sets.len() < MOST_CHOICES {
        sets.push(positions.iter().map(|&position| items[position]).collect());
        let has_room = |&at: &usize| positions[at] + 1 < positions.get(at + 1).copied().unwrap_or(items.len());
        let Some(moved) = (0..size).find(has_room) else { break };
        positions[moved] += 1;
        (0..moved).for_each(|at| positions[at] = at);
    }
    sets
}
