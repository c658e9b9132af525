//! Timing whole processes side by side, for the benchmarks of the batch commands.

#![allow(dead_code, reason = "each benchmark uses its own part of this module")]

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A path in the folder that Cargo keeps for benchmarks.
pub(crate) fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Writes a generated input and returns its path.
pub(crate) fn input(name: &str, generate: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<PathBuf> {
    let path = scratch(name);
    let mut file = BufWriter::new(File::create(&path)?);
    generate(&mut file)?;
    file.flush()?;
    Ok(path)
}

/// A command line to measure.
pub(crate) struct Program(Vec<OsString>);

impl Program {
    pub(crate) fn new<T: Into<OsString>>(words: impl IntoIterator<Item = T>) -> Self {
        Self(words.into_iter().map(Into::into).collect())
    }

    pub(crate) fn ventanilla(args: &[&str]) -> Self {
        Self::new([env!("CARGO_BIN_EXE_ventanilla")].iter().chain(args))
    }

    /// Compiles `benches/baselines/{name}.cpp`.
    pub(crate) fn baseline(name: &str) -> io::Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.cpp"));
        let binary = scratch(&format!("baseline-{name}"));
        succeed(Command::new("c++").args(["-O2", "-std=c++17", "-o"]).args([&binary, &source]))?;
        Ok(Self::new([binary]))
    }

    /// What the program prints with `stdin` as its standard input.
    pub(crate) fn output(&self, stdin: &Path) -> io::Result<Vec<u8>> {
        let path = scratch("output");
        succeed(self.command().stdin(File::open(stdin)?).stdout(File::create(&path)?))?;
        fs::read(path)
    }

    /// Peak resident memory, as GNU time reports it.
    pub(crate) fn peak_mib(&self, stdin: &Path) -> io::Result<f64> {
        let report = scratch("peak");
        let mut timed = Command::new("time");
        timed.args(["-f", "%M", "-o"]).arg(&report).args(&self.0);
        succeed(timed.stdin(File::open(stdin)?).stdout(Stdio::null()).stderr(Stdio::null()))?;
        let kib: f64 = fs::read_to_string(report)?.trim().parse().map_err(io::Error::other)?;
        Ok(kib / 1024.0)
    }

    fn time(&self, stdin: &Path) -> io::Result<Duration> {
        let mut command = self.command();
        command.stdin(File::open(stdin)?).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        succeed(&mut command)?;
        Ok(start.elapsed())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }
}

/// Each program's median time in milliseconds. They take turns, so that a busy moment slows them alike.
pub(crate) fn medians<const N: usize>(programs: [&Program; N], stdin: &Path, runs: usize) -> io::Result<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::with_capacity(runs));
    for _ in 0..runs {
        for (program, times) in programs.iter().zip(&mut times) {
            times.push(program.time(stdin)?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[runs / 2].as_secs_f64() * 1000.0
    }))
}

/// Checks that `ventanilla DESK` and its C++ baseline print the same, then prints how they compare.
pub(crate) fn beside_baseline(desk: &str, label: &str, stdin: &Path, runs: usize) -> io::Result<()> {
    let (ours, baseline) = (Program::ventanilla(&[desk]), Program::baseline(desk)?);
    if ours.output(stdin)? != baseline.output(stdin)? {
        return Err(io::Error::other(format!("{desk} and its baseline disagree on {}", stdin.display())));
    }
    let [our_ms, baseline_ms] = medians([&ours, &baseline], stdin, runs)?;
    let (ratio, mib) = (baseline_ms / our_ms, ours.peak_mib(stdin)?);
    println!("{desk}, {label}: {our_ms:.1} ms, C++ {baseline_ms:.1} ms, {ratio:.1}× faster, {mib:.1} MiB");
    Ok(())
}

fn succeed(command: &mut Command) -> io::Result<()> {
    let status = command.status().map_err(|error| io::Error::other(format!("{command:?}: {error}")))?;
    if status.success() { Ok(()) } else { Err(io::Error::other(format!("{command:?}: {status}"))) }
}
