//! Made-up students of the default course.

use std::io;

use fastrand::Rng;
use ventanilla_files::export::{Cell, Listing, workbook};
use ventanilla_rules::Decimal;

/// Marks, and a grade that one time in four was computed with no drop.
pub(crate) fn student(rng: &mut Rng) -> ([u32; 23], Decimal) {
    let marks = [(); 23].map(|()| rng.u32(0..=100));
    let dropped = u32::from(rng.u8(..4) > 0);
    let mean =
        |marks: &[u32]| (marks.iter().sum::<u32>() - dropped * marks.iter().min().unwrap_or(&0)) * 90 / (10 - dropped);
    let ninetieths = 30 * mean(&marks[..10]) + 20 * mean(&marks[10..20]) + 50 * 30 * marks[20..].iter().sum::<u32>();
    (marks, Decimal::new(((ninetieths + 45) / 90).into(), 2))
}

/// One group's workbook.
pub(crate) fn spreadsheet(rng: &mut Rng, group: usize, size: usize) -> io::Result<Vec<u8>> {
    workbook(&[sheet(rng, group, size)])
}

/// Ids go on from those of the groups before it.
pub(crate) fn sheet(rng: &mut Rng, group: usize, size: usize) -> Listing<'static> {
    let items =
        [("Lab", 10), ("Quiz", 10), ("Exam", 3)].map(|(kind, count)| (1..=count).map(move |n| format!("{kind} {n}")));
    let header = ["ID".to_owned()].into_iter().chain(items.into_iter().flatten()).chain(["Final grade".to_owned()]);
    let row = |number| {
        let (marks, reported) = student(rng);
        [vec![Cell::from(format!("C{number:06}"))], marks.map(Cell::from).to_vec(), vec![reported.into()]].concat()
    };
    let rows = ((group - 1) * size..group * size).map(row).collect();
    Listing { name: format!("Grupo {group}"), header: header.collect(), rows }
}
