//! A bar for each student: up for a grade reported too high, down for one reported too low.

use askama::Template;
use ventanilla_sheets::words::Words;

use super::wording::signed;
use crate::grades::Audited;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 120.0;
const WIDEST_BAR: f64 = 22.0;

/// A difference of a hundredth must still be seen.
const SHORTEST_BAR: f64 = 2.0;

#[derive(Template)]
#[template(path = "grades/chart.html")]
pub struct Chart {
    words: Words,
    bars: Vec<Bar>,
    /// Where a correct grade lies.
    axis: f64,
    /// The greatest gain and the greatest loss.
    gained: Option<String>,
    lost: Option<String>,
}

struct Bar {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    class: &'static str,
    title: String,
}

impl Chart {
    /// The students go from the greatest loss to the greatest gain, with those whose grade is right between them.
    pub fn new(audited: &Audited, words: Words) -> Self {
        let mut findings: Vec<_> =
            audited.findings().map(|(student, finding)| (finding.difference(), student)).collect();
        findings.sort_by_key(|(difference, _)| std::cmp::Reverse(*difference));
        let most_lost = findings.first().map(|it| it.0).filter(|it| it.units() > 0);
        let most_gained = findings.last().map(|it| it.0).filter(|it| it.units() < 0);
        let [below, above] = [most_lost, most_gained].map(|most| most.map_or(0.0, |most| most.to_f64().abs()));
        let scale = (HEIGHT - 4.0 * SHORTEST_BAR) / (below + above).max(f64::MIN_POSITIVE);
        let axis = 2.0 * SHORTEST_BAR + above * scale;

        let students = audited.checked().max(1);
        let (slot, right) = (WIDTH / students as f64, students - findings.len().min(students));
        let width = (slot * 0.8).min(WIDEST_BAR);
        let bar = |position: usize, y, height, class, title| Bar {
            x: slot * (position as f64 + 0.5) - width / 2.0,
            y,
            width,
            height,
            class,
            title,
        };
        let losers = findings.iter().filter(|(difference, _)| difference.units() > 0).count();
        let mut bars: Vec<_> = (0..right).map(|at| bar(losers + at, axis - 1.5, 3.0, "right", String::new())).collect();
        for (position, (difference, student)) in findings.iter().enumerate() {
            let height = (difference.to_f64().abs() * scale).max(SHORTEST_BAR);
            let title = format!("{}: {}", student.id, signed(*difference, words));
            bars.push(match position < losers {
                true => bar(position, axis, height, "lost", title),
                false => bar(position + right, axis - height, height, "gained", title),
            });
        }
        let [lost, gained] = [most_lost, most_gained].map(|most| Some(words.decimal(most?).replace('-', "")));
        Self { words, bars, axis, gained, lost }
    }
}
