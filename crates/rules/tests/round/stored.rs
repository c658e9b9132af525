//! Events as they are stored. These lines must read the same for ever: add to them, and never edit one.

use ventanilla_rules::seats::round::Event;

const STORED: &[&str] = &[
    concat!(
        r#"{"configured":{"filing_opens":1,"filing_closes":2,"serving_starts":3,"first_term_pappi":"3.5","cap":2,"#,
        r#""listed_only":true,"offer_minutes":60}}"#
    ),
    r#"{"course_set":{"course":"A","groups":[{"name":"1","seats":3,"timetable":[["monday",420,540]]}]}}"#,
    r#"{"timetable_set":{"student":7,"timetable":[["friday",420,540]]}}"#,
    r#"{"filed":{"request":1,"student":18446744073709551615,"course":"A","figures":{"standing":[15,6030]}}}"#,
    r#"{"filed":{"request":2,"student":7,"course":"A","figures":{"tier":1,"unverified":true},"groups":[0]}}"#,
    r#"{"corrected":{"request":2,"figures":{}}}"#,
    r#"{"reordered":{"student":7,"requests":[2,1]}}"#,
    r#"{"taken":{"request":1,"officer":5,"until":9,"order":"first_in_round"}}"#,
    r#"{"taken":{"request":1,"officer":5,"until":9,"order":"first_in_course"}}"#,
    r#"{"taken":{"request":1,"officer":5,"until":9,"order":"exception"}}"#,
    r#"{"returned":{"request":1}}"#,
    r#"{"held":{"request":1}}"#,
    r#"{"granted":{"request":1,"group":0}}"#,
    r#"{"denied":{"request":1}}"#,
    r#"{"turned_away":{"request":1,"outcome":{"misses":[{"group":0,"obstacle":{"full":{"seats":3,"position":5}}}]}}}"#,
    concat!(
        r#"{"turned_away":{"request":1,"outcome":{"misses":["#,
        r#"{"group":0,"obstacle":{"clash":{"with":{"seat":2},"at":["monday",420,540]}}},"#,
        r#"{"group":1,"obstacle":{"clash":{"with":{"enrolled":0},"at":["monday",420,540]}}}]}}}"#
    ),
    r#"{"repeated":{"request":1}}"#,
    r#"{"withdrawn":{"request":1}}"#,
    r#"{"cancelled":{"request":1}}"#,
    r#"{"entered":{"request":1,"entered":true}}"#,
    r#"{"allocated":{"outcomes":[[1,{"group":0}],[2,{"cap":2}]]}}"#,
    r#"{"offered":{"request":1,"group":0,"until":9}}"#,
    r#"{"relinked":{"request":1}}"#,
    r#"{"course_set":{"course":"A","title":"Cálculo","groups":[{"name":"","seats":null,"timetable":[]}]}}"#,
    r#"{"lapsed":{"request":1}}"#,
    r#"{"reviewed":{"course":"A"}}"#,
    concat!(
        r#"{"course_set":{"course":"A","groups":[{"name":"1","seats":3,"#,
        r#""timetable":[["monday",420,540,[20270201,20270326]]]}],"by_spelling":true}}"#
    ),
    r#"{"course_described":{"course":"A","description":{"department":"Física","prerequisites":["B o C"]}}}"#,
    r#"{"answered":{"group":0,"seats":4}}"#,
    r#"{"timetable_set":{"student":7,"timetable":[],"classes":[{"course":"A","group":"1","timetable":[]}]}}"#,
    r#"{"filed":{"request":3,"student":7,"course":"A","figures":{"average":{"pappi":"4.30"}},"submitted":5}}"#,
    r#"{"corrected":{"request":3,"figures":{"average":{"pappi":"4","credits":15}}}}"#,
    r#"{"regrouped":{"request":3,"groups":[0]}}"#,
    r#"{"screened":{"request":3,"lacks":["roster",{"value":{"column":"Aval","wanted":["Sí"]}},{"prerequisite":"B"}]}}"#,
    r#"{"waived":{"request":3}}"#,
    r#"{"reopened":{"request":3}}"#,
    r#"{"allocated":{"outcomes":[[1,{"misses":[{"group":0,"obstacle":"gone"}]}],[2,{"unsettled":true}]]}}"#,
];

#[test]
fn stored_events_keep_their_json() {
    for json in STORED {
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Event>(json).unwrap()).unwrap(), *json);
    }
}
