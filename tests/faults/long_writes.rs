//! Work that takes many writes or a long one, cut short by a kill.

use std::collections::{HashMap, HashSet};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;

use crate::daemon::Daemon;
use crate::on_both_databases;
use crate::support::{Client, Database, Process, Reply, eventually, free_port};

const ROUND: &str = "/api/v1/rounds/round";

/// The other students give no address, which keeps the mail short.
const ONE_ADDRESS_IN: usize = 5;

fn start(database: &Database, args: &[&str]) -> (Process, Client) {
    let server = Process::serve(database, args);
    let admin = server.client().token(&database.admin_token());
    (server, admin)
}

/// The client keeps its token, since an idempotency key is its caller's own.
fn restart(database: &Database, args: &[&str], admin: &Client) -> (Process, Client) {
    let server = Process::serve(database, args);
    let admin = admin.at(&server.url);
    (server, admin)
}

fn import(admin: &Client, requests: usize) -> Reply {
    let email =
        |it: usize| if it.is_multiple_of(ONE_ADDRESS_IN) { format!("s{it}@example.org") } else { String::new() };
    let rows: String = (0..requests).map(|it| format!("{it:06},A,10,40,{}\n", email(it))).collect();
    let file = format!("document,course,credits,weighted_sum,email\n{rows}");
    admin.upload(&format!("{ROUND}/files/requests"), &[], &[("file", "requests.csv", file.as_bytes())])
}

fn pending(admin: &Client) -> usize {
    admin.get(&format!("{ROUND}/requests?status=pending")).expect(200).json()["total"].as_u64().unwrap() as usize
}

#[test]
fn an_import_that_was_cut_short_is_completed_by_sending_the_file_again() {
    const REQUESTS: usize = 10_000;
    on_both_databases(|database| {
        let (server, admin) = start(database, &[]);
        admin.open_round();
        let importer = admin.clone();
        let importing = thread::spawn(move || import(&importer, REQUESTS));
        eventually("the first requests", || (pending(&admin) > 0).then_some(()));
        drop(server);
        assert!(importing.join().is_err(), "the import ended before the kill");

        let (_server, admin) = start(database, &[]);
        let kept = pending(&admin);
        let again = import(&admin, REQUESTS).expect(200).json();

        assert!(kept > 0);
        assert_eq!((&again["unchanged"], &again["new"]), (&json!(kept), &json!(REQUESTS - kept)));
        assert_eq!(pending(&admin), REQUESTS);
        database.run(&["verify"]);
    });
}

#[test]
fn a_roster_that_was_cut_short_is_completed_and_those_who_left_it_are_ineligible() {
    const STUDENTS: usize = 6_000;
    let send_roster = |admin: &Client, students: usize| {
        let rows: String = (0..students).map(|it| format!("{it:06},10,40\n")).collect();
        let file = format!("document,credits,weighted_sum\n{rows}");
        admin.upload(&format!("{ROUND}/files/roster"), &[], &[("file", "roster.csv", file.as_bytes())]).expect(200);
    };
    let members = |admin: &Client| admin.get(&format!("{ROUND}/codes")).json()["codes"].as_array().unwrap().len();
    on_both_databases(|database| {
        let (server, admin) = start(database, &[]);
        admin.open_round();
        send_roster(&admin, STUDENTS);
        import(&admin, STUDENTS).expect(200);
        let sender = admin.clone();
        let sending = thread::spawn(move || send_roster(&sender, 1));
        eventually("the first to leave", || (pending(&admin) < STUDENTS).then_some(()));
        drop(server);
        assert!(sending.join().is_err(), "the upload ended before the kill");

        let (_server, admin) = start(database, &[]);
        send_roster(&admin, 1);

        assert_eq!((members(&admin), pending(&admin)), (1, 1));
        database.run(&["verify"]);
    });
}

#[test]
fn a_large_hand_in_that_was_cut_short_keeps_whole_groups_and_is_completed_by_sending_it_again() {
    const GROUPS: usize = 16;
    const STUDENTS: usize = 1_000;
    let hand_in = |admin: &Client| {
        let items = [("Lab", 10), ("Quiz", 10), ("Exam", 3)];
        let items: String =
            items.iter().flat_map(|(kind, count)| (1..=*count).map(move |n| format!("{kind} {n},"))).collect();
        let row = |it: usize| format!("C{it:06},{},{}80\n", 1 + it / STUDENTS, "80,".repeat(23));
        let file = format!("ID,Group,{items}Final grade\n{}", String::from_iter((0..GROUPS * STUDENTS).map(row)));
        admin.upload("/api/v1/courses/course/gradebooks", &[], &[("file", "course.csv", file.as_bytes())]).expect(201)
    };
    on_both_databases(|database| {
        let (server, admin) = start(database, &[]);
        admin.post("/api/v1/courses", json!({"slug": "course", "name": "Made up", "term": "1"})).expect(201);
        let sending = thread::spawn(move || hand_in(&admin));
        eventually("the first groups", || (database.count("gradebooks") > 0).then_some(()));
        drop(server);
        assert!(sending.join().is_err(), "the hand-in ended before the kill");

        let (_server, admin) = start(database, &[]);
        let stored = || (database.count("gradebooks") as usize, database.count("gradebook_rows") as usize);
        let (groups, students) = stored();
        assert_eq!(students, groups * STUDENTS);

        assert_eq!(hand_in(&admin).text().matches("\"is_new\":true").count(), GROUPS - groups);
        assert_eq!(stored(), (GROUPS, GROUPS * STUDENTS));
    });
}

/// The letters are enough to be queued as a bundle.
#[test]
fn a_publication_happens_whole_or_not_at_all_and_every_student_is_told() {
    const REQUESTS: usize = 1_050;
    const KILLS_WHILE_SENDING: usize = 3;
    on_both_databases(|database| {
        let port = free_port();
        let smtp = ["--smtp-url", &format!("smtp://127.0.0.1:{port}"), "--mail-from", "office@example.org"];
        let (mut server, mut admin) = start(database, &smtp);
        admin.open_round();
        admin.post(&format!("{ROUND}/groups"), json!({"course": "A", "seats": REQUESTS / 2})).expect(204);
        import(&admin, REQUESTS).expect(200);
        let version = admin.get(&format!("{ROUND}/allocation")).expect(200).json()["version"].clone();
        let publication = json!({"version": version, "confirm_figures": true}).to_string();
        let publish = |admin: &Client| {
            admin.key("once").send("POST", &format!("{ROUND}/allocation"), "application/json", publication.clone())
        };
        let letters_waiting = |admin: &Client| -> usize {
            admin.get("/metrics").between("\nventanilla_mail_waiting ", "\n").parse().unwrap()
        };

        // Mail is paused while the jobs are counted. Otherwise the worker removes those that have no address.
        let retry_at = jiff::Timestamp::now().as_millisecond() + 10 * 60 * 1000;
        database.execute(&format!(r#"INSERT INTO settings VALUES ('mail_server', '{{"retry_at": {retry_at}}}')"#));

        // Each kill comes later than the last, until one is too late to stop it.
        let mut delay = Duration::from_millis(2);
        while pending(&admin) == REQUESTS {
            assert_eq!(letters_waiting(&admin), 0);
            thread::scope(|scope| {
                scope.spawn(|| publish(&admin));
                thread::sleep(delay);
                drop(server);
            });
            (server, admin) = restart(database, &smtp, &admin);
            delay = delay * 3 / 2;
        }
        assert_eq!((pending(&admin), letters_waiting(&admin)), (0, REQUESTS));
        publish(&admin).unwrap().expect(204);

        let mailbox = database.folder().join("mailbox");
        let _mail_server = Daemon::mail_server(port, &mailbox);
        database.execute("DELETE FROM settings WHERE name = 'mail_server'");
        for kill in 1..=KILLS_WHILE_SENDING {
            let left =
                eventually("letters to go", || Some(letters_waiting(&admin)).filter(|it| *it < REQUESTS - 100 * kill));
            assert!(left > 0, "the mail had all gone before the kill");
            drop(server);
            // As if the two minutes had passed for which the dead server's letter stays claimed.
            database.execute("UPDATE jobs SET due_at = 0");
            (server, admin) = restart(database, &smtp, &admin);
        }
        eventually("an empty queue", || (letters_waiting(&admin) == 0).then_some(()));

        let (mut ids_by_recipient, mut letters) = (HashMap::<String, HashSet<String>>::new(), 0);
        for file in fs::read_dir(mailbox.join("new")).unwrap() {
            let letter = fs::read_to_string(file.unwrap().path()).unwrap();
            let header = |name| letter.lines().find(|line| line.starts_with(name)).unwrap().to_owned();
            ids_by_recipient.entry(header("X-RcptTo:")).or_default().insert(header("Message-ID:"));
            letters += 1;
        }
        let addresses = REQUESTS / ONE_ADDRESS_IN;
        assert_eq!(ids_by_recipient.len(), addresses);
        assert!(letters <= addresses + KILLS_WHILE_SENDING && ids_by_recipient.values().all(|ids| ids.len() == 1));
        drop(server);
        database.run(&["verify"]);
    });
}
