//! Grades against a naive model, which uses big fractions and tries every set of marks to drop.

use fastrand::Rng;
use num_rational::BigRational;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{
    Averaging, Blanks, Category, Course, DropBy, EmptyCategory, Fraction, Item, Mark, Policy, QuickCourse,
};

use crate::planted::usual_course;

fn whole(number: i64) -> BigRational {
    BigRational::from_i64(number).unwrap()
}

fn big(number: Decimal) -> BigRational {
    whole(number.units()) / whole(10_i64.pow(number.places().into()))
}

struct Scored<'a> {
    item: &'a Item,
    share: BigRational,
    weight: BigRational,
}

fn mean_of<'a>(kept: impl Iterator<Item = &'a Scored<'a>> + Clone) -> Option<BigRational> {
    let possible: BigRational = kept.clone().filter(|it| !it.item.extra_credit).map(|it| &it.weight).sum();
    let earned: BigRational = kept.map(|it| &it.share * &it.weight).sum();
    (!possible.is_zero()).then(|| earned / possible)
}

fn naive_mean(category: &Category, marks: &[(&Item, Mark)], pooled: bool) -> Option<BigRational> {
    let mut scored = Vec::new();
    for &(item, mark) in marks {
        let points = match mark {
            Mark::Points(points) => big(points),
            Mark::Blank if category.blanks == Blanks::Zero => whole(0),
            _ => continue,
        };
        let weight = big(item.weight) * if pooled { big(item.max) } else { whole(1) };
        scored.push(Scored { item, share: points / big(item.max), weight });
    }
    let droppable = |it: &Scored<'_>| !it.item.never_drop && !it.item.extra_credit;
    let regular = scored.iter().filter(|it| !it.item.extra_credit).count();
    let count = category.drop.min(scored.iter().filter(|it| droppable(it)).count()).min(regular.saturating_sub(1));

    if category.drop_by == DropBy::Percentage {
        scored.sort_by_key(|it| (!droppable(it), it.share.clone(), -&it.weight));
        return mean_of(scored[count..].iter());
    }
    let holds = |set: u32, at: usize| set >> at & 1 == 1;
    let sets = (0..1_u32 << scored.len()).filter(|set| set.count_ones() as usize == count);
    let allowed = sets.filter(|&set| (0..scored.len()).all(|at| !holds(set, at) || droppable(&scored[at])));
    allowed.map(|set| mean_of((0..scored.len()).filter(|&at| !holds(set, at)).map(|at| &scored[at]))).max()?
}

fn naive_grade(course: &Course, marks: &[Mark]) -> Decimal {
    let (mut regular, mut weights, mut extra) = (whole(0), whole(0), whole(0));
    for (index, category) in course.policy().categories.iter().enumerate() {
        let own: Vec<_> = course.items().iter().zip(marks.to_vec()).filter(|it| it.0.category == index).collect();
        let mean = match category.averaging {
            Averaging::Equal => naive_mean(category, &own, false),
            Averaging::Points => naive_mean(category, &own, true),
            _ => naive_mean(category, &own, false).max(naive_mean(category, &own, true)),
        };
        match mean.or((course.policy().empty_category == EmptyCategory::Zero).then(|| whole(0))) {
            Some(mean) if category.extra_credit => extra += mean * big(category.weight),
            Some(mean) => (regular, weights) = (regular + mean * big(category.weight), weights + big(category.weight)),
            None => {}
        }
    }
    let grade = extra + if weights.is_zero() { weights } else { regular * whole(100) / weights };
    Decimal::new((grade * whole(100) + whole(1) / whole(2)).floor().to_i64().unwrap(), 2)
}

fn random_course(rng: &mut Rng) -> Course {
    let (first, second) = (rng.i64(0..=50), rng.i64(0..=50));
    let (mut categories, mut items) = (Vec::new(), Vec::new());
    for (index, weight) in [first, second, 100 - first - second, 5].into_iter().enumerate() {
        let mut category = Category::new("any", weight.into());
        category.averaging = rng.choice([Averaging::Equal, Averaging::Points, Averaging::Better]).unwrap();
        category.drop_by = rng.choice([DropBy::Percentage, DropBy::BestResult]).unwrap();
        category.blanks = rng.choice([Blanks::Zero, Blanks::Skip]).unwrap();
        (category.drop, category.extra_credit) = (rng.usize(0..4), index == 3);
        categories.push(category);
        for _ in 0..rng.usize(0..7) {
            let mut item = Item::new("any", index, rng.choice([3, 10, 11, 17, 20, 97, 100]).unwrap().into());
            item.weight = Decimal::new(rng.choice([10, 10, 10, 15, 20]).unwrap(), 1);
            (item.never_drop, item.extra_credit) = (rng.u8(..8) == 0, rng.u8(..12) == 0);
            items.push(item);
        }
    }
    rng.shuffle(&mut items);
    let mut policy = Policy::new(categories);
    policy.empty_category = rng.choice([EmptyCategory::Rescale, EmptyCategory::Zero]).unwrap();
    Course::new(policy, items).unwrap()
}

fn random_mark(rng: &mut Rng, item: &Item) -> Mark {
    // Fifteen decimals, as spreadsheets leave them, take the fractions past 128 bits.
    let places = rng.choice([0, 0, 0, 0, 1, 2, 15]).unwrap();
    match rng.u8(..10) {
        0 => Mark::Blank,
        1 => Mark::Excused,
        _ => Mark::Points(Decimal::new(rng.i64(0..=item.max.scaled(places).unwrap()), places)),
    }
}

#[test]
fn any_policy_gives_the_models_grade_and_a_working_that_adds_up() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let course = random_course(&mut rng);
        let marks: Vec<_> = course.items().iter().map(|item| random_mark(&mut rng, item)).collect();
        let working = course.working(&marks);

        assert_eq!(course.grade(&marks), naive_grade(&course, &marks), "{course:?} {marks:?}");
        assert_eq!(working.grade, course.grade(&marks));
        assert_eq!(working.parts.iter().map(|part| &part.points).sum::<Fraction>(), working.sum);
    }
}

#[test]
fn the_compiled_course_gives_the_same_grades() {
    let (course, mut rng) = (usual_course(), Rng::with_seed(2));
    let quick = QuickCourse::new(&course).unwrap();
    for _ in 0..3000 {
        // Quarters often land a grade exactly between two hundredths.
        let step = rng.choice([1, 25, 100]).unwrap();
        let hundredths: Vec<u32> = (0..23).map(|_| rng.u32(0..=10_000 / step) * step).collect();
        let marks: Vec<_> = hundredths.iter().map(|&mark| Mark::Points(Decimal::new(mark.into(), 2))).collect();

        assert_eq!(Decimal::new(quick.grade(&hundredths).unwrap().into(), 2), course.grade(&marks));
    }
    assert_eq!(quick.grade(&[10_001; 23]), None);
}
