//! The order of service, against a model that cross-multiplies and scans.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::{Average, Credits, Decider, Figures, InvalidFigure, Queue, Rank, Scale, Standing};

fn standing(credits: i64, weighted_sum: &str) -> Result<Standing, InvalidFigure> {
    Standing::new(Credits::new(credits)?, weighted_sum.parse().unwrap())
}

#[test]
fn ties_that_floats_miss_go_to_the_most_credits() {
    for (few, many) in [((10, "40.2"), (15, "60.3")), ((1, "0.1"), (3, "0.3")), ((3, "9.9"), (19_998, "65993.4"))] {
        let (few, many) = (standing(few.0, few.1).unwrap(), standing(many.0, many.1).unwrap());
        assert_eq!(few.pappi(), many.pappi());
        assert!(Rank::new(many, 2) > Rank::new(few, 1));
    }
}

#[test]
fn the_closest_quotients_are_told_apart() {
    // In hundredths, these differ by 1 / (19,999 × 20,000).
    let (lower, higher) = (standing(19_999, "99994.99").unwrap(), standing(20_000, "99999.99").unwrap());
    assert!(higher.pappi() > lower.pappi());
    let (higher, lower) = (standing(19_999, "0.01").unwrap(), standing(20_000, "0.01").unwrap());
    assert_eq!(Rank::new(higher, 2).decider(Rank::new(lower, 1)), Decider::Pappi);
    assert!(Rank::new(higher, 2) > Rank::new(lower, 1));
}

#[test]
fn impossible_figures_are_refused() {
    assert_eq!(standing(0, "0"), Err(InvalidFigure::Credits));
    assert_eq!(standing(20_001, "0"), Err(InvalidFigure::Credits));
    assert_eq!(standing(10, "50.01"), Err(InvalidFigure::WeightedSum));
    assert_eq!(standing(10, "-0.1"), Err(InvalidFigure::WeightedSum));
    assert_eq!(standing(10, "4.125"), Err(InvalidFigure::Decimals));
}

#[test]
fn a_pappi_is_never_shown_rounded_up() {
    assert_eq!(standing(3, "11.99").unwrap().pappi().to_decimal(2).to_string(), "3.99");
}

fn given(pappi: &str, credits: Option<i64>) -> Figures {
    Average::new(pappi.parse().unwrap(), credits.map(|credits| Credits::new(credits).unwrap()), Scale::FIVE)
        .unwrap()
        .into()
}

#[test]
fn a_given_pappi_is_compared_exactly_and_unknown_credits_only_lose_ties() {
    let sum = |credits, sum| Figures::from(standing(credits, sum).unwrap());
    let (first_term, lent) = (Figures::default(), Some("4".parse().unwrap()));
    let best_first = [
        (given("4.33333333333333334", None), None),
        (sum(3, "13"), None),
        (given("4.33333333333333333", Some(20)), None),
        (given("4.0", Some(16)), None),
        (sum(15, "60"), None),
        (given("4.00", Some(1)), None),
        (given("4", None), None),
        (first_term, lent),
        (sum(20, "79.99"), None),
        (given("0", None), None),
        (first_term, None),
    ];
    // Each is filed before those that beat it, so that only its figures can put it behind them.
    let places = best_first.iter().zip((0..99).rev()).map(|((it, lent), filed)| it.place(*lent, Moment(0), filed));
    assert!(places.is_sorted());
    assert!(["5.01", "-0.1"].iter().all(|pappi| Average::new(pappi.parse().unwrap(), None, Scale::FIVE).is_none()));
}

/// Credits and hundredths: small ones tie often, large ones come close.
fn figures() -> impl Strategy<Value = (u16, u32)> {
    let tying = (1..5_u16, 0..4_u32).prop_map(|(credits, mark)| (credits, u32::from(credits) * mark * 110));
    let close = (19_990..=20_000_u16, 0..3_u32).prop_map(|(credits, less)| (credits, u32::from(credits) * 500 - less));
    let any = (1..=20_000_u16).prop_flat_map(|credits| (Just(credits), 0..=u32::from(credits) * 500));
    prop_oneof![tying, close, any]
}

/// Pending requests as (credits, hundredths, position), oldest first.
fn serve_naively(pending: &mut Vec<(u64, u64, usize)>) -> Option<usize> {
    let beats = |a: (u64, u64, usize), b: (u64, u64, usize)| (a.1 * b.0, a.0) > (b.1 * a.0, b.0);
    let best = (0..pending.len()).reduce(|best, at| if beats(pending[at], pending[best]) { at } else { best })?;
    Some(pending.remove(best).2)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_queue_serves_as_the_model_does(steps in vec(prop::option::weighted(0.6, figures()), 0..80)) {
        let (mut queue, mut model) = (Queue::default(), Vec::new());
        for (position, step) in steps.into_iter().enumerate() {
            if let Some((credits, hundredths)) = step {
                queue.file(Standing::try_from((credits, hundredths)).unwrap(), position);
                model.push((credits.into(), hundredths.into(), position));
            } else {
                prop_assert_eq!(queue.serve().map(|served| served.request), serve_naively(&mut model));
            }
        }
        prop_assert_eq!(queue.len(), model.len());
    }
}
