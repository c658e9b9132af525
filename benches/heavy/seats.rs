//! The heavy jobs of a round.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use ventanilla_sheets::table::{Limits, Table};

use crate::campus::{Campus, GROUPS_HEADER, REQUESTS_A_STUDENT, REQUESTS_HEADER, csv};
use crate::support::desks::{FILE, request};
use crate::support::{Client, eventually};
use crate::{Office, Work, at_once};

const ROUND: &str = "/api/v1/rounds/round";
const EXPORTS: usize = 10;

/// As many as fit in one upload.
const REQUESTS_A_FILE: usize = 200_000;

/// One roster takes the place of another, with half of its students.
pub(crate) fn roster(office: &Office<'_>, students: usize) -> Work {
    let upload_roster = move |admin: &Client, first: usize| {
        let row = |student| format!("{student:010},Persona {student},p{student}@example.org,10,40");
        let rows: Vec<_> = (first..first + students).map(row).collect();
        upload(admin, "roster", "document,name,email,credits,weighted_sum", &rows);
    };
    office.admin.open_round();
    upload_roster(&office.admin, 0);
    Box::new(move |office| {
        upload_roster(&office.admin, students / 2);
        None
    })
}

pub(crate) fn import(office: &Office<'_>, requests: usize) -> Work {
    let campus = Campus::of(requests / REQUESTS_A_STUDENT);
    office.admin.open_round();
    upload(&office.admin, "groups", GROUPS_HEADER, &campus.groups);
    Box::new(move |office| {
        let admin = &office.admin;
        while_filing(admin, || {
            assert_eq!(upload(admin, "requests", REQUESTS_HEADER, &campus.requests)["new"], requests);
        });
        None
    })
}

/// The office previews the allocation, and publishes it.
pub(crate) fn publish(office: &Office<'_>, requests: usize) -> Work {
    open_round(&office.admin, &Campus::of(requests / REQUESTS_A_STUDENT));
    Box::new(|office| {
        publish_allocation(&office.admin);
        assert_eq!(count(&office.admin, "pending"), 0);
        None
    })
}

pub(crate) fn csv_exports(office: &Office<'_>, requests: usize) -> Work {
    open_round(&office.admin, &Campus::of(requests / REQUESTS_A_STUDENT));
    Box::new(move |office| {
        let admin = &office.admin;
        let imported = |line: &&[u8]| line.windows(9).any(|part| part == b"graduarme");
        let count = || export(admin, "csv").split(|byte| *byte == b'\n').filter(imported).count();
        while_filing(admin, || at_once(0..EXPORTS, |_| assert_eq!(count(), requests)));
        None
    })
}

pub(crate) fn xlsx_exports(office: &Office<'_>, requests: usize) -> Work {
    open_round(&office.admin, &Campus::of(requests / REQUESTS_A_STUDENT));
    Box::new(move |office| {
        let admin = &office.admin;
        at_once(0..EXPORTS, |turn| {
            let bytes = export(admin, "xlsx");
            // Reading them all back would take the server's cores.
            if turn == 0 {
                let table = Table::from_bytes("export.xlsx", &bytes, Limits::FILE).unwrap();
                assert_eq!(table.sheets()[0].rows().count(), requests + 1);
            }
        });
        None
    })
}

/// An archived round is deleted. A second process does it, since a server deletes nothing in its first ten minutes.
pub(crate) fn retention(office: &Office<'_>, requests: usize) -> Work {
    open_round(&office.admin, &Campus::of(requests / REQUESTS_A_STUDENT));
    office.database.execute("UPDATE places SET archived_at = 0 WHERE slug = 'round'");
    Box::new(|office| {
        office.database.sweep();
        assert_eq!(office.database.count("places"), 1);
        None
    })
}

/// Everyone wants the first of a course's two groups, which then gains seats for half of them.
pub(crate) fn offers(office: &Office<'_>, requests: usize) -> Work {
    let groups = vec!["A,1,1,".to_owned(), "A,2,100,".to_owned()];
    open_round(&office.admin, &Campus { groups, requests: Vec::new() });
    // Nobody is offered a seat on figures that the office has not confirmed.
    let file = csv(REQUESTS_HEADER, &Vec::from_iter((0..requests).map(|student| format!("{student:010},A,1,10,40,"))));
    let (path, checked) = (format!("{ROUND}/files/requests"), [("confirm_figures", "true")]);
    office.admin.upload(&path, &checked, &[("file", "table.csv", file.as_bytes())]).expect(200);
    publish_allocation(&office.admin);
    Box::new(move |office| {
        let group = json!({"course": "A", "group": "1", "seats": 1 + requests / 2});
        office.admin.post(&format!("{ROUND}/groups"), group).expect(204);
        eventually("the offers", || (count(&office.admin, "offered") == requests / 2).then_some(()));
        None
    })
}

pub(crate) fn hard_timetables(office: &Office<'_>, students: usize) -> Work {
    open_round(&office.admin, &Campus::with_hard_timetables(students));
    Box::new(move |office| {
        publish_allocation(&office.admin);
        assert_eq!(count(&office.admin, "granted"), 9 * students);
        None
    })
}

/// Students go on filing into the same round, five a second, so its writer meets the job's snapshots.
fn while_filing(admin: &Client, job: impl FnOnce() + Send) {
    thread::scope(|scope| {
        let job = scope.spawn(job);
        for student in (0..).take_while(|_| !job.is_finished()) {
            admin.post(FILE, request(&format!("late-{student}"), 400)).expect(201);
            thread::sleep(Duration::from_millis(200));
        }
    });
}

fn open_round(admin: &Client, campus: &Campus) {
    admin.open_round();
    upload(admin, "groups", GROUPS_HEADER, &campus.groups);
    for rows in campus.requests.chunks(REQUESTS_A_FILE) {
        assert_eq!(upload(admin, "requests", REQUESTS_HEADER, rows)["new"], rows.len());
    }
}

fn upload(admin: &Client, topic: &str, header: &str, rows: &[String]) -> Value {
    let file = csv(header, rows);
    admin.upload(&format!("{ROUND}/files/{topic}"), &[], &[("file", "table.csv", file.as_bytes())]).expect(200).json()
}

fn publish_allocation(admin: &Client) {
    let version = admin.get("/seats/round/allocation").expect(200).between("name=\"version\" value=\"", "\"");
    let publication = json!({"version": version.parse::<u64>().unwrap(), "confirm_figures": true});
    admin.post(&format!("{ROUND}/allocation"), publication).expect(204);
}

fn count(admin: &Client, status: &str) -> usize {
    admin.get(&format!("{ROUND}/requests?status={status}")).expect(200).json()["total"].as_u64().unwrap() as usize
}

fn export(admin: &Client, extension: &str) -> Vec<u8> {
    admin.get(&format!("/seats/round/export.{extension}?all=true")).expect(200).bytes
}
