//! The two tables of a made-up round of extra seats.

use fastrand::Rng;

pub(crate) const GROUPS_HEADER: &str = "course,group,seats,meetings";
pub(crate) const REQUESTS_HEADER: &str = "document,course,groups,credits,weighted_sum,reason";
pub(crate) const REQUESTS_A_STUDENT: usize = 5;
const GROUPS_A_COURSE: usize = 4;

/// The rows of each table, without its header.
pub(crate) struct Campus {
    pub(crate) groups: Vec<String>,
    pub(crate) requests: Vec<String>,
}

impl Campus {
    /// Some courses are far more wanted than others, and there are seats for about two requests in three.
    pub(crate) fn of(students: usize) -> Self {
        let (mut rng, courses) = (Rng::with_seed(7), students / 30);
        let group = |index: usize| {
            let (course, group) = (1_000_000 + index / GROUPS_A_COURSE, 1 + index % GROUPS_A_COURSE);
            let (first, second) = [("Mon", "Wed"), ("Tue", "Thu"), ("Wed", "Fri")][rng.usize(0..3)];
            let start = 7 + 2 * rng.u8(0..6);
            let hours = format!("{start:02}:00-{:02}:00", start + 2);
            format!("{course},{group},{},{first} {hours}; {second} {hours}", rng.u8(10..=40))
        };
        let groups = (0..courses * GROUPS_A_COURSE).map(group).collect();
        let mut requests: Vec<_> = (0..students).flat_map(|student| requests_of(student, courses, &mut rng)).collect();
        // The rows of different students are mixed, as they are in a form.
        rng.shuffle(&mut requests);
        Self { groups, requests }
    }

    /// Each student wants ten courses for nine slots, each with 126 timetables that cannot be merged.
    pub(crate) fn with_hard_timetables(students: usize) -> Self {
        let group = |index: usize| {
            let (course, group) = (index / 126, index % 126);
            let (hour, minute) = (7 + group % 9, group / 9);
            format!("C{course},{group},{students},Mon {hour:02}:{minute:02}-{:02}:00", hour + 1)
        };
        let request = |index: usize| format!("{},C{},,10,40,", 1 + index / 10, index % 10);
        Self { groups: (0..10 * 126).map(group).collect(), requests: (0..10 * students).map(request).collect() }
    }
}

pub(crate) fn csv(header: &str, rows: &[String]) -> String {
    format!("{header}\n{}\n", rows.join("\n"))
}

fn requests_of(student: usize, courses: usize, rng: &mut Rng) -> Vec<String> {
    let credits = rng.u32(8..=24);
    let tenths = rng.u32(credits * 25..=credits * 50);
    let mut wanted = Vec::new();
    while wanted.len() < REQUESTS_A_STUDENT {
        let course = 1_000_000 + (rng.f64().powi(2) * courses as f64) as usize;
        wanted.extend((!wanted.contains(&course)).then_some(course));
    }
    let row = |course| {
        let mut groups: Vec<String> = (1..=GROUPS_A_COURSE).map(|group| group.to_string()).collect();
        rng.shuffle(&mut groups);
        let groups = groups[..rng.usize(0..=GROUPS_A_COURSE)].join(" ");
        let (whole, tenth) = (tenths / 10, tenths % 10);
        format!("{student:010},{course},{groups},{credits},{whole}.{tenth},Me falta para graduarme")
    };
    wanted.into_iter().map(row).collect()
}
