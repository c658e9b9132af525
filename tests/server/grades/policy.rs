//! A course's policy, in the form and as a file.

use serde_json::json;

use super::{Course, POLICY, api, page};

fn fields<'a>(changed: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let usual = "name-0=Labs&weight-0=40&drop-0=1&average-0=equal&drop_by-0=percentage&blanks-0=zero&\
                 name-1=Exams&weight-1=60&drop-1=0&average-1=equal&drop_by-1=percentage&blanks-1=zero&\
                 out_of=100&step=0.01&rounding=half-up&tolerance=0&empty_category=rescale&scale=ucr";
    changed.iter().copied().chain(usual.split('&').filter_map(|pair| pair.split_once('='))).collect()
}

#[test]
fn a_new_policy_audits_again_and_the_old_audit_can_be_reproduced() {
    let course = Course::handed_in();
    let before = course.get("/audits/1");
    course.coordinator.form(&page("/policy"), &fields(&[("drop-0", "0")])).expect(303);

    let now = &course.get("/audits")["audits"][0];
    assert_eq!((&now["gradebook_version"], &now["policy_version"]), (&json!(1), &json!(2)));
    assert_eq!([0, 1].map(|at| &now["result"]["findings"][at]["student"]), ["A2", "A3"]);
    assert_eq!(course.get("/audits/1"), before);
    course.coordinator.get(&page("/policy.toml?version=1")).says("drop = 1");
    course.coordinator.get(&page("/policy.toml")).hides("drop = 1");
}

#[test]
fn the_example_follows_the_form_and_saves_nothing() {
    let course = Course::empty();
    let example = |changed| course.coordinator.form(&page("/policy/example"), &fields(changed)).expect(200);

    // Labs of 90, 40, 75, a blank and 65; exams of 100, 55 and 90.
    example(&[]).says("<b>76.00</b>");
    example(&[("blanks-0", "skip")]).says("<b>79.67</b>");
    example(&[("weight-0", "30")]).says("add up to 90");
    course.coordinator.form(&page("/policy"), &fields(&[("action", "preview"), ("drop-0", "0")])).says("<b>70.60</b>");
    course.coordinator.form(&page("/policy"), &fields(&[("weight-1", "lots")])).expect(422).says(r#"value="lots""#);
    course.coordinator.get(&api("/policy?version=2")).expect(404);
}

#[test]
fn a_file_sets_the_policy_and_a_form_keeps_what_it_does_not_send() {
    let course = Course::handed_in();
    let upload =
        |toml: &str| course.coordinator.upload(&page("/policy"), &[], &[("policy", "p.toml", toml.as_bytes())]);
    upload("Dear colleagues").expect(422).says("cannot be read as a policy file").hides("key with no value");
    upload(&POLICY.replace("drop", "dorp")).expect(422).says("did you mean “drop”?");
    upload(&format!("{POLICY}\nitem = [{{ column = 'Exam 1', excused = ['a1'] }}]")).expect(303);
    course.coordinator.form(&page("/policy"), &fields(&[("step", "0,1")])).expect(303);

    assert_eq!(course.get("/audits")["audits"][0]["result"]["findings"][0]["correct"], "72.5");
}

#[test]
fn a_gradebook_that_a_new_policy_does_not_fit_says_so() {
    let course = Course::published();
    let essays = json!({"toml": POLICY.replace("Labs", "Essays")});
    course.coordinator.json("PUT", &api("/policy"), essays).expect(200);

    assert!(course.get("/audits")["audits"][0]["result"].is_null());
    course.coordinator.get(&page("/office")).expect(200).says("Does not fit the policy").says("“Lab 1” holds numbers");
    course.coordinator.get(&page("/office")).says("cannot see their grade");
    course.coordinator.get(&page("/corrections")).expect(200).says("does not fit");
    course.coordinator.get(&page("/audits/3")).expect(200).says("no column belongs to the category “Essays”");
    course.student("A1").get(&page("")).expect(200).says("not available yet");
}

#[test]
fn a_slip_in_the_form_is_told_by_its_labels_and_not_by_a_files_keys() {
    let course = Course::empty();
    let save = |changed| course.coordinator.form(&page("/policy"), &fields(changed)).expect(422);

    save(&[("weight-0", "")]).says("“Weight (%)” is missing");
    save(&[("drop-0", "1.5")]).says("must be a whole number").hides("“drop”");
    save(&[("second", "Resit")]).says("is missing").hides("“below”");
    save(&[("on_column-0", "Exam 1"), ("below-0", "50")]).says("Fill in just one box");
}

#[test]
fn a_student_reads_their_grade_once_beside_its_outcome() {
    let course = Course::published();
    course.coordinator.form(&page("/policy"), &fields(&[("scale", "own"), ("pass", "60")])).expect(303);
    course.student("A2").get(&page("")).expect(200).says("<span>Pass</span>").hides("Pass (");
}

#[test]
fn the_form_is_kept_when_its_sign_in_has_ended() {
    let course = Course::empty();
    course.app.set_clock(super::EIGHT_O_CLOCK.plus_seconds(90 * 86_400));
    course.coordinator.form(&page("/policy"), &fields(&[])).expect(403).says(r#"name="name-0" value="Labs""#);
}
