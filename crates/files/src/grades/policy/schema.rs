//! Every setting of a policy, as the fields of a form.

use ventanilla_rules::grades::{Averaging, Blanks, DropBy, EmptyCategory, Rounding};

use super::Named;

/// A section of a policy, or a part of one that a form shows apart.
pub struct Block {
    /// The section's name in a policy.
    pub(super) section: &'static str,
    pub title: &'static str,
    pub hint: Option<&'static str>,
    /// A block that may repeat has the label of the control that adds one. A repeat with nothing typed is left out.
    pub add: Option<&'static str>,
    /// In rows.
    pub rows: &'static [&'static [Setting]],
}

#[derive(Clone, Copy)]
pub struct Setting {
    /// The field's name. In a block that repeats, a hyphen and the position follow.
    pub field: &'static str,
    /// Its key in the section. One that is empty is no key of its own.
    pub(super) key: &'static str,
    pub label: &'static str,
    pub hint: Option<&'static str>,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Formula,
    Number,
    Flag,
    /// Texts, separated by semicolons.
    List,
    /// `name = number`, separated by semicolons.
    Pairs,
    /// The values, and the id of each one's label.
    Choice(fn() -> Vec<&'static str>, fn(&str) -> String),
    Hidden,
}

const fn setting(field: &'static str, key: &'static str, label: &'static str, kind: Kind) -> Setting {
    Setting { field, key, label, hint: None, kind }
}

const fn hinted(setting: Setting, hint: &'static str) -> Setting {
    Setting { hint: Some(hint), ..setting }
}

fn names<T: Named>() -> Vec<&'static str> {
    T::NAMES.iter().map(|(name, _)| *name).collect()
}

use Kind::{Flag, Formula, Hidden, List, Number, Pairs, Text};

const AVERAGE: Kind = Kind::Choice(names::<Averaging>, |name| format!("grades-choice-average-{name}"));
const DROP_BY: Kind = Kind::Choice(names::<DropBy>, |name| format!("grades-choice-drop-{name}"));
const BLANKS: Kind = Kind::Choice(names::<Blanks>, |name| format!("grades-choice-blanks-{name}"));
const ROUNDING: Kind = Kind::Choice(names::<Rounding>, |name| format!("grades-choice-rounding-{name}"));
const EMPTY: Kind = Kind::Choice(names::<EmptyCategory>, |name| format!("grades-choice-empty-{name}"));
const SCALE: Kind =
    Kind::Choice(|| vec!["own", "colombia", "ucr", "none"], |name| format!("grades-choice-scale-{name}"));
const COUNTS: Kind = Kind::Choice(|| vec!["mark", "blank", "excused"], |name| format!("grades-choice-word-{name}"));

const fn block(section: &'static str, title: &'static str, rows: &'static [&'static [Setting]]) -> Block {
    Block { section, title, hint: None, add: None, rows }
}

const fn repeated(block: Block, add: &'static str, hint: &'static str) -> Block {
    Block { add: Some(add), hint: Some(hint), ..block }
}

/// In the order in which a form shows them.
#[rustfmt::skip]
pub const BLOCKS: [Block; 14] = [
    block("scale", "grades-block-scale", &[
        &[setting("scale", "preset", "grades-label-scale", SCALE), setting("pass", "", "grades-label-pass", Number)],
        &[hinted(setting("outcomes", "outcomes", "grades-label-outcomes", Pairs), "grades-label-outcomes-hint")],
        &[setting("scale_out_of", "out_of", "grades-label-scale-out-of", Number),
          setting("scale_step", "step", "grades-label-scale-step", Number)],
    ]),
    block("grade", "grades-final-grade", &[
        &[setting("out_of", "out_of", "grades-label-out-of", Number), setting("step", "step", "grades-label-step", Number)],
        &[setting("rounding", "rounding", "grades-label-rounding", ROUNDING),
          setting("tolerance", "tolerance", "grades-label-tolerance", Number)],
        &[setting("lowest", "lowest", "grades-label-lowest", Number),
          setting("empty_category", "empty_category", "grades-label-empty", EMPTY)],
        &[hinted(setting("convert", "convert", "grades-label-convert", Pairs), "grades-label-convert-hint")],
        &[setting("cap", "cap", "grades-label-cap", Flag)],
        &[setting("as_written", "as_written", "grades-label-as-written", Flag)],
    ]),
    repeated(block("category", "grades-block-categories", &[
        &[setting("name", "name", "grades-label-category", Text), setting("weight", "weight", "grades-label-weight", Number),
          setting("drop", "drop", "grades-label-drop", Number), setting("formerly", "formerly", "", Hidden)],
        &[hinted(setting("columns", "columns", "grades-label-columns", List), "grades-label-columns-hint")],
        &[setting("max", "max", "grades-label-max", Number),
          setting("drop_highest", "drop_highest", "grades-label-drop-highest", Number)],
        &[setting("average", "average", "grades-label-average", AVERAGE)],
        &[setting("drop_by", "drop_by", "grades-label-drop-by", DROP_BY), setting("blanks", "blanks", "grades-label-blanks", BLANKS)],
        &[hinted(setting("convert", "convert", "grades-label-convert", Pairs), "grades-label-convert-hint")],
        &[setting("extra", "extra_credit", "grades-label-extra", Flag)],
    ]), "grades-add-category", "grades-block-categories-hint"),
    repeated(block("step", "grades-block-steps", &[
        &[setting("step_name", "name", "grades-label-step-name", Text)],
        &[setting("step_formula", "formula", "grades-label-formula", Formula)],
    ]), "grades-add-step", "grades-block-steps-hint"),
    block("grade", "grades-block-formula", &[
        &[hinted(setting("formula", "formula", "grades-label-formula", Formula), "grades-label-formula-hint")],
        &[setting("unknown_blanks", "unknown_blanks", "grades-label-unknown-blanks", Flag)],
    ]),
    repeated(block("words", "grades-block-words", &[
        &[setting("word", "", "grades-label-word", Text), setting("word_counts", "", "grades-label-word-counts", COUNTS),
          setting("word_mark", "", "grades-label-word-mark", Number)],
    ]), "grades-add-word", "grades-block-words-hint"),
    repeated(block("make_up", "grades-block-make-ups", &[
        &[setting("make_up", "column", "grades-label-column", Text), setting("replaces", "replaces", "grades-label-replaces", List)],
        &[setting("only_missing", "only_missing", "grades-label-only-missing", Flag)],
    ]), "grades-add-make-up", "grades-block-make-ups-hint"),
    repeated(block("condition", "grades-block-conditions", &[
        &[setting("on_column", "column", "grades-label-column", Text), setting("on_category", "category", "grades-label-or-category", Text)],
        &[setting("below", "below", "grades-label-below", Number), setting("above", "above", "grades-label-above", Number)],
        &[setting("missing", "missing", "grades-label-missing", Flag)],
        &[setting("then_cap", "cap", "grades-label-then-cap", Number), setting("then_grade", "grade", "grades-label-then-grade", Number),
          setting("then_outcome", "outcome", "grades-label-then-outcome", Text)],
    ]), "grades-add-condition", "grades-block-conditions-hint"),
    repeated(block("subtotal", "grades-block-subtotals", &[
        &[setting("subtotal_of", "categories", "grades-label-subtotal-of", List)],
        &[setting("subtotal_name", "name", "grades-label-step-name", Text), setting("subtotal_step", "step", "grades-label-step", Number)],
    ]), "grades-add-subtotal", "grades-block-subtotals-hint"),
    repeated(block("exemption", "grades-block-exemptions", &[
        &[setting("exempt", "category", "grades-label-category", Text), setting("exempt_from", "from", "grades-label-exempt-from", Number)],
        &[setting("even_if_sat", "even_if_sat", "grades-label-even-if-sat", Flag)],
    ]), "grades-add-exemption", "grades-block-exemptions-hint"),
    Block { hint: Some("grades-block-second-hint"), ..block("second_exam", "grades-block-second", &[
        &[setting("second", "column", "grades-label-column", Text)],
        &[setting("second_from", "from", "grades-label-second-from", Number), setting("second_below", "below", "grades-label-second-below", Number)],
        &[setting("second_pass", "pass", "grades-label-second-pass", Number), setting("second_weight", "weight", "grades-label-second-weight", Number)],
    ]) },
    repeated(block("item", "grades-block-items", &[
        &[setting("item", "column", "grades-label-column", Text), setting("item_max", "max", "grades-label-item-max", Number),
          setting("item_weight", "weight", "grades-label-item-weight", Number)],
        &[setting("never_drop", "never_drop", "grades-label-never-drop", Flag)],
        &[setting("item_extra", "extra_credit", "grades-label-item-extra", Flag)],
        &[setting("above_max", "above_max", "grades-label-above-max", Flag)],
        &[hinted(setting("item_convert", "convert", "grades-label-convert", Pairs), "grades-label-convert-hint")],
        &[hinted(setting("excused", "excused", "grades-label-excused", List), "grades-label-excused-hint")],
    ]), "grades-add-item", "grades-block-items-hint"),
    block("reported", "grades-block-reported", &[
        &[setting("reported_column", "column", "grades-label-reported-column", Text),
          setting("reported_out_of", "out_of", "grades-label-reported-out-of", Number)],
    ]),
    block("columns", "grades-block-columns", &[
        &[setting("id_column", "id", "grades-role-id", Text), setting("name_column", "name", "grades-role-name", Text),
          setting("group_column", "group", "grades-role-group", Text)],
        &[hinted(setting("ignore", "ignore", "grades-label-ignore", List), "grades-label-columns-hint")],
        &[setting("sheets", "", "grades-label-sheets", List)],
    ]),
];

impl Block {
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        self.rows.iter().copied().flatten()
    }

    /// A setting's field in one of the block's repeats.
    pub fn field(&self, setting: &Setting, at: usize) -> String {
        if self.add.is_some() { format!("{}-{at}", setting.field) } else { setting.field.to_owned() }
    }
}
