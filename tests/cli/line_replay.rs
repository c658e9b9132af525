//! `ventanilla line replay`

use crate::run::{Ran, ventanilla};

const HEADER: &str = "day,arrival,class,duration\n";

fn replay(flags: &str, log: impl AsRef<[u8]>) -> Ran {
    ventanilla(&format!("line replay - {flags}").split(' ').collect::<Vec<_>>(), log)
}

/// One column of the CSV answer.
fn column(flags: &str, log: &str, name: &str) -> Vec<String> {
    let answer = replay(&format!("{flags} --format csv"), log).answer();
    let mut rows = answer.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let at = rows.next().unwrap().iter().position(|title| *title == name).unwrap();
    rows.map(|row| row[at].to_owned()).collect()
}

#[test]
fn rows_keep_their_order_and_show_who_got_no_ticket_and_who_was_not_reached() {
    let log = format!("{HEADER}1,4.5,senior,12\n1,0,ordinary,5.25\n1,1,ordinary,5\n1,19,ordinary,5\n");
    let flags = "--counters 1 --closes 20 --service-minutes 5";

    assert_eq!(column(flags, &log, "arrival"), ["4.5", "0", "1", "19"]);
    assert_eq!(column(flags, &log, "called"), ["5.25", "0", "", ""]);
    let has_ticket: Vec<bool> = column(flags, &log, "not_before").iter().map(|time| !time.is_empty()).collect();
    assert_eq!(has_ticket, [true, true, true, false]);
}

#[test]
fn a_spanish_spreadsheet_reads_alike() {
    let flags = "--counters 1 --closes 60 --service-minutes 5";
    let spanish = "Duración;Clase;Día;Llegada\r\n2,5;General;lunes;-3\r\n;Preferencial;lunes;-1,5\r\n";
    assert_eq!(column(flags, spanish, "called"), ["5", "0"]);
}

#[test]
fn a_forecast_knows_only_the_past() {
    let flags = "--counters 4 --closes 240 --service-minutes 6";
    let whole = include_str!("../../examples/arrivals.csv");
    let morning: Vec<&str> = whole.lines().take(80).collect();
    // The next day comes first in the file, and the last person's own service is still to come.
    let later = format!("{HEADER}2027-03-02,1,senior,50\n2027-03-02,2,senior,50\n{}", &whole[HEADER.len()..]);

    let expected = column(flags, &format!("{}9", morning.join("\n")), "expected");

    assert_eq!(column(flags, &later, "expected")[2..81], expected);
}

#[test]
fn more_counters_send_fewer_people_home() {
    let log = include_str!("../../examples/arrivals.csv");
    let answer = replay("--counters 3..6 --closes 240 --service-minutes 6 --format json", log).answer();
    let json: serde_json::Value = serde_json::from_str(&answer).unwrap();

    let served = |staffing: &serde_json::Value| staffing["ordinary"]["served"].as_u64().unwrap();
    let served: Vec<u64> = json["staffings"].as_array().unwrap().iter().map(served).collect();

    assert!(served.len() == 4 && served.is_sorted() && served[0] < served[3], "{served:?}");
}

#[test]
fn every_bad_cell_is_reported() {
    let log = format!("{HEADER}1,soon,senior,5\n1,2,vip,5\n1,3,senior,-1\n,4,senior,5\n1,99999999999999,senior,5\n");
    replay("--counters 1 --closes 60 --service-minutes 5", log).refused(&["B2", "“vip”", "D4", "A5", "B6"]);
    replay("--counters 6..3 --closes 60 --service-minutes 5", HEADER).refused(&["such as 3..6"]);
    replay("--counters 3 --closes 60 --service-minutes 0", HEADER).refused(&["above 0"]);
}

#[test]
fn clock_times_and_durations_read_like_minutes() {
    let flags = "--counters 1 --closes 12:00 --service-minutes 5";
    let log =
        "fecha,llegada,clase,duración\n1,08:02:45,general,0:02:45\n1,8:03 a. m.,preferencial,0:01:30\n1,08:04,M,\n";

    assert_eq!(column(&format!("{flags} --opens 08:00"), log, "called"), ["2.75", "5.5", "7"]);
    replay("--counters 1 --closes 60 --service-minutes 5", log).refused(&["B2", "--opens 08:00"]);
    replay("--counters 1 --opens 8 --closes 16 --service-minutes 5", log).refused(&["such as 16:00"]);
    replay(flags, log).refused(&["12:00", "--opens"]);
    replay(&format!("{flags} --opens 08:00"), format!("{HEADER}1,0,senior,2:46\n")).refused(&["D2", "0:02:46"]);
}

#[test]
fn a_break_closes_every_counter_and_holds_no_promise() {
    let log = format!("{HEADER}1,28,ordinary,5\n1,29,ordinary,5\n1,45,ordinary,5\n");
    let flags = "--counters 1 --closes 180 --service-minutes 5 --break 30-50 --break 45-60";

    assert_eq!(column(flags, &log, "called"), ["28", "60", "65"]);
    for time in ["not_before", "expected", "probably_by"].iter().flat_map(|name| column(flags, &log, name)) {
        assert!(!(30.0..60.0).contains(&time.parse::<f64>().unwrap()), "{time}");
    }
    replay("--counters 1 --closes 60 --service-minutes 5 --break 40-30", log).refused(&["--break"]);
}

#[test]
fn the_service_column_counts_only_with_serves() {
    let log = "day,arrival,class,duration,service\n1,0,ordinary,5,C\n1,1,ordinary,5,c\n1,2,ordinary,5,P\n";
    let flags = "--counters 2 --closes 60 --service-minutes 5";

    assert_eq!(column(flags, log, "called"), ["0", "1", "5"]);
    assert_eq!(column(&format!("{flags} --serves C=2 --serves P=1,2"), log, "called"), ["0", "5", "2"]);
    replay(&format!("{flags} --serves C=1,2"), log).refused(&["E4", "“P”"]);
    replay(&format!("{flags} --serves C=3"), log).refused(&["counter 3"]);
}

fn replay_of(log: &str, flags: &str) -> Ran {
    replay(&format!("--counters 1 --service-minutes 3 --format csv {flags}"), log)
}

#[test]
fn a_halls_log_of_starts_and_ends_needs_no_class_and_no_day() {
    let log =
        "Llegada,Inicio,Fin\n2027-03-01 08:00:00,2027-03-01 08:00:00,2027-03-01 08:05:00\n2027-03-01 08:01:00,,\n";
    for flags in ["--opens 08:00 --closes 16:00", "--closes 480"] {
        let ran = replay_of(log, flags);
        let called = Vec::from_iter(ran.stdout.lines().map(|line| line.split(',').nth(6).unwrap()));
        assert_eq!(called, ["called", "0", "5"], "{}", ran.stderr);
        assert!(ran.stdout.contains("2027-03-01,1,ordinary") && ran.stderr.contains("no class"));
    }
    assert!(replay_of(&log.replace("08:05", "07:05"), "--closes 480").stderr.contains("ends before it starts"));
}

#[test]
fn a_day_may_last_25_hours_and_has_one_kind() {
    let log = "day,arrival,class,duration,tipo de día\n1,1490,senior,2,pensiones\n";
    assert!(replay_of(log, "--closes 1500 --firm-times").stdout.ends_with(",1490,false\n"));
    assert!(replay_of(&format!("{log}1,3,senior,2,normal\n"), "--closes 1500").stderr.contains("another kind"));
}
