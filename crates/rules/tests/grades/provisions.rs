//! Make-ups, dropping the highest, conditions and second exams, against a naive model in whole numbers.
//!
//! The course is out of 5: five tasks, two midterms and a final exam. Marks and limits are in tenths.

use std::ops::Range;

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{
    Category, Condition, Course, Effect, Item, MakeUp, Mark, Policy, Provisions, SecondChance, SecondExam, Subject,
    Test,
};

const CATEGORIES: [Range<usize>; 3] = [0..5, 5..7, 7..8];
const MAKE_UP: usize = 8;
const SECOND_EXAM: usize = 9;
const ABSENCES: usize = 10;

/// The model's units in a tenth. Every mean of up to five marks, times any percentage, is a whole number of them.
const TENTH: i64 = 6000;

type Marks = [Option<i64>; 11];

#[derive(Debug)]
struct Syllabus {
    weights: [i64; 3],
    drop_lowest: usize,
    drop_highest: usize,
    /// The make-up may replace these items.
    replaces: Range<usize>,
    /// Midterms that average less cap the grade at 2.9.
    minimum: i64,
    /// More give 0.
    absences: i64,
    band: Range<i64>,
    /// The pass mark that the second exam gives, or else its weight. With neither, it gives the better of the two.
    pass: Option<i64>,
    mix: Option<i64>,
    /// A grade below this is recorded as 1.0.
    floor: i64,
}

fn tenths(count: i64) -> Decimal {
    Decimal::new(count, 1)
}

fn to_tenths(units: i64) -> i64 {
    (units + TENTH / 2) / TENTH
}

impl Syllabus {
    fn random(rng: &mut Rng) -> Self {
        let (first, second) = (rng.i64(5..=45), rng.i64(5..=45));
        Self {
            weights: [first, second, 100 - first - second],
            drop_lowest: rng.usize(0..=2),
            drop_highest: rng.usize(0..=2),
            replaces: 5..rng.usize(6..=8),
            minimum: rng.i64(0..=40),
            absences: rng.i64(6..=9),
            band: rng.i64(0..=20)..rng.i64(25..=35),
            pass: rng.bool().then_some(30),
            mix: rng.bool().then_some(rng.i64(10..=90)),
            floor: rng.i64(0..=25),
        }
    }

    fn mean(&self, marks: &Marks, category: usize) -> i64 {
        let mut own: Vec<_> = CATEGORIES[category].clone().map(|item| marks[item].unwrap_or(0)).collect();
        own.sort_unstable();
        let kept = if category == 0 { &own[self.drop_lowest..own.len() - self.drop_highest] } else { &own[..] };
        kept.iter().sum::<i64>() * TENTH / kept.len() as i64
    }

    fn without_make_up(&self, marks: &Marks) -> i64 {
        let mut grade: i64 = (0..3).map(|category| self.mean(marks, category) * self.weights[category] / 100).sum();
        if self.mean(marks, 1) < self.minimum * TENTH {
            grade = grade.min(29 * TENTH);
        }
        if marks[ABSENCES].unwrap_or(0) > self.absences * 10 {
            grade = 0;
        }
        let mut grade = to_tenths(grade);
        if let Some(exam) = marks[SECOND_EXAM].filter(|_| self.band.contains(&grade)) {
            grade = match (self.pass, self.mix) {
                (Some(pass), _) if exam >= pass => pass,
                (Some(_), _) => grade,
                (None, Some(weight)) => to_tenths((exam * weight + grade * (100 - weight)) * TENTH / 100),
                (None, None) => grade.max(exam),
            };
        }
        if grade < self.floor { 10 } else { grade }
    }

    /// Tries the make-up in every place, and in none.
    fn grade(&self, marks: &Marks) -> i64 {
        let mut best = self.without_make_up(marks);
        for item in self.replaces.clone().filter(|_| marks[MAKE_UP].is_some()) {
            let mut trial = *marks;
            trial[item] = marks[MAKE_UP];
            best = best.max(self.without_make_up(&trial));
        }
        best
    }

    fn course(&self) -> Course {
        let mut policy = Policy::new(self.weights.map(|weight| Category::new("any", weight.into())).to_vec());
        (policy.categories[0].drop, policy.categories[0].drop_highest) = (self.drop_lowest, self.drop_highest);
        (policy.precision.out_of, policy.precision.step) = (tenths(50), tenths(1));
        let category = |item: usize| CATEGORIES.iter().position(|it| it.contains(&item)).unwrap_or(Item::NO_CATEGORY);
        let items = (0..=ABSENCES).map(|item| Item::new("any", category(item), tenths(50))).collect();

        let condition = |subject, test, effect| Condition { subject, test, effect };
        let gives = match (self.pass, self.mix) {
            (Some(pass), _) => SecondChance::Pass(tenths(pass)),
            (None, Some(weight)) => SecondChance::Mix(weight.into()),
            (None, None) => SecondChance::Better,
        };
        let (from, below) = (tenths(self.band.start), tenths(self.band.end));
        let provisions = Provisions {
            make_ups: vec![MakeUp { item: MAKE_UP, replaces: self.replaces.clone().collect(), only_missing: false }],
            conditions: vec![
                condition(Subject::Grade, Test::Below(tenths(self.floor)), Effect::Grade(tenths(10))),
                condition(Subject::Category(1), Test::Below(tenths(self.minimum)), Effect::Cap(tenths(29))),
                condition(Subject::Item(ABSENCES), Test::Above(self.absences.into()), Effect::Grade(tenths(0))),
            ],
            second_exam: Some(SecondExam { item: SECOND_EXAM, from, below, gives }),
            ..Provisions::default()
        };
        Course::with_provisions(policy, items, provisions).unwrap()
    }
}

fn random_marks(rng: &mut Rng) -> Marks {
    std::array::from_fn(|item| match item {
        ABSENCES => Some(rng.i64(0..=9) * 10),
        MAKE_UP | SECOND_EXAM => rng.bool().then_some(rng.i64(0..=50)),
        _ => (rng.u8(..10) > 0).then_some(rng.i64(5..=50)),
    })
}

#[test]
fn any_provisions_give_the_models_grade() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let syllabus = Syllabus::random(&mut rng);
        let course = syllabus.course();
        for _ in 0..15 {
            let given = random_marks(&mut rng);
            let marks = given.map(|mark| mark.map_or(Mark::Blank, |mark| Mark::Points(tenths(mark))));

            assert_eq!(course.grade(&marks), tenths(syllabus.grade(&given)), "{syllabus:?} {given:?}");
            assert_eq!(course.working(&marks).grade, course.grade(&marks));
        }
    }
}
