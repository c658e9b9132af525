//! Every `console` block in the README and the docs is run, and must print what it shows.

#[test]
fn command_examples_hold() {
    trycmd::TestCases::new().env("LANGUAGE", "en").case("README.md").case("docs/*.md");
}
