//! The three text formats. Each has a fast path for whole lines of the usual shape, which input that arrives a byte
//! at a time never takes: both ways must give the same answer.

#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::text::{CheckError, Reader, TextCourse, Writer, is_table};
use ventanilla_files::line::{Cases, write_text};
use ventanilla_files::seats::Operations;
use ventanilla_fuzz::{tell, words_for};
use ventanilla_rules::line::Crowd;
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::Lang;
use ventanilla_sheets::{Location, Problem};

type Desk = fn(&mut dyn Read, &mut Vec<u8>) -> Result<(), Problem>;

fuzz_target!(|bytes: &[u8]| {
    is_table(bytes);
    for desk in [seats as Desk, grades, line] {
        let (mut at_once, mut trickled) = (Vec::new(), Vec::new());
        let ending = desk(&mut &*bytes, &mut at_once);
        assert_eq!(ending, desk(&mut Trickle(bytes), &mut trickled));
        assert_eq!(String::from_utf8(at_once).unwrap(), String::from_utf8(trickled).unwrap());
        tell(ending.err().as_slice(), words_for(bytes));
    }
});

fn seats(input: &mut dyn Read, out: &mut Vec<u8>) -> Result<(), Problem> {
    for operation in Operations::new(Lines::new("fuzz", input)) {
        out.extend(format!("{:?}", operation?).bytes());
    }
    Ok(())
}

fn grades(input: &mut dyn Read, out: &mut Vec<u8>) -> Result<(), Problem> {
    static POLICY: LazyLock<PolicyFile> = LazyLock::new(|| PolicyFile::usual(Lang::Es));
    let course = TextCourse::new(&POLICY, Lang::Es, &Location::file("fuzz")).unwrap();
    Writer::default().check(out, &mut Reader::new("fuzz", input, &course)).map_err(|error| match error {
        CheckError::Input(problem) => problem,
        CheckError::Output(error) => panic!("{error}"),
    })
}

fn line(input: &mut dyn Read, out: &mut Vec<u8>) -> Result<(), Problem> {
    let mut cases = Cases::new(Lines::new("fuzz", input));
    while let Some(case) = cases.next_case()? {
        let mut crowd = Crowd::new(case.office);
        cases.read_arrivals(case, |person| crowd.add(person))?;
        write_text(out, &crowd, case.people).unwrap();
    }
    Ok(())
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
