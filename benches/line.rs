//! How fast `line` runs, beside a C++ baseline, at the usual size and at ten times that.

mod measure;

use std::io::{self, Write};

fn main() -> io::Result<()> {
    for (cases, people, runs) in [(100, 9_999, 21), (1_000, 9_999, 5), (100, 99_990, 5)] {
        let input = measure::input("line.txt", |out| generate(out, cases, people))?;
        measure::beside_baseline("line", &format!("{cases} cases of {people} people"), &input, runs)?;
    }
    Ok(())
}

fn generate(out: &mut dyn Write, cases: u32, people: u32) -> io::Result<()> {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..cases {
        writeln!(out, "{people} {} {}", random.u16(1..600), random.u16(2..30))?;
        for _ in 0..people {
            writeln!(out, "{} {}", random.u16(0..600), if random.u8(0..10) < 3 { 'R' } else { 'M' })?;
        }
    }
    Ok(())
}
