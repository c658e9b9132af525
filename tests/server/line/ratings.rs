//! How was it?

use serde_json::json;
use ventanilla_app::model::Role;

use super::Branch;

#[test]
fn one_answer_counts_after_the_service_and_a_clerk_is_shown_only_with_enough() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    let (holder, clerk) = (branch.app.stranger(), branch.visitor(Role::Clerk));
    let links = Vec::from_iter((0..11).map(|_| branch.ticket("ordinary")["link"].as_str().unwrap().to_owned()));
    let rate =
        |at: usize, face, comment| holder.form(&links[at], &[("action", "rate"), ("face", face), ("comment", comment)]);
    for minute in (0..11).map(|turn| 8 * 60 + 4 * turn) {
        branch.at(minute);
        clerk.post("/api/v1/branches/centro/counters/1/next", json!({})).expect(200);
    }
    rate(0, "good", "").expect(409);
    branch.configure(json!({"asks_rating": true}));
    rate(10, "good", "").expect(409);
    rate(0, "", "").expect(422);

    rate(0, "good", "=1+1 <b>muy\r\namable</b>").expect(303);
    rate(0, "bad", "otra vez").expect(303);
    holder.get(&links[0]).says("Thank you for your answer").hides("How was it");
    (1..9).for_each(|at| drop(rate(at, if at < 4 { "good" } else { "bad" }, "").expect(303)));
    let page = branch
        .page("/ratings")
        .says("0–5")
        .says("15–30")
        .says("muy amable")
        .hides("<b>")
        .hides("otra vez")
        .hides("Test clerk");
    assert!(page.between("id=\"totals\"", "</dl>").contains("<dt>Good</dt><dd>4</dd>"));
    rate(9, "fair", "").expect(303);
    branch.page("/ratings").says("Test clerk");
    branch.page("/report.xlsx");
    branch.app.admin().get("/branches/report").says("Rating by branch");
}
