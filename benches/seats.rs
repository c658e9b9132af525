//! How fast `seats` runs beside its C++ baseline, and how its time and memory grow.

mod measure;

use std::io::{self, Write};

use fastrand::Rng;

fn main() -> io::Result<()> {
    // Filing seven times in ten leaves two fifths of the operations pending; one time in two leaves almost none.
    for (label, operations, filing, runs) in [
        ("200,000 operations, 80,000 left pending", 200_000, [0.7; 2], 21),
        ("2,000,000 operations, 800,000 left pending", 2_000_000, [0.7; 2], 5),
        ("2,000,000 operations, few pending", 2_000_000, [0.5; 2], 5),
        ("2,000,000 operations, 1,000,000 filed and then served", 2_000_000, [1.0, 0.0], 5),
    ] {
        let input = measure::input("seats.txt", |out| generate(out, operations, filing))?;
        measure::beside_baseline("seats", label, &input, runs)?;
    }
    Ok(())
}

/// `filing` is the share of operations that file a request, in the first half and in the second.
fn generate(out: &mut dyn Write, operations: usize, filing: [f64; 2]) -> io::Result<()> {
    let mut random = Rng::with_seed(2);
    for done in 0..operations {
        if random.f64() >= filing[done * 2 / operations] {
            writeln!(out, "atender")?;
            continue;
        }
        let (document, course) = (random.u64(10_000_000..2_000_000_000), random.u32(1_000_000..3_000_000));
        let length = random.usize(..=50);
        let reason: String = (0..length).map(|_| if random.u8(..6) == 0 { ' ' } else { random.lowercase() }).collect();
        let credits = random.u32(1..=20_000);
        let tenths = random.u32(..=credits * 50);
        writeln!(out, "sobrecupo\n{document}\n{course}\n{reason}\n{credits}\n{}.{}", tenths / 10, tenths % 10)?;
    }
    Ok(())
}
