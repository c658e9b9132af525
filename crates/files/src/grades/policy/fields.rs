//! A policy as the values of a form's fields, and back. The form's values are read as a policy file is.

use std::collections::{BTreeMap, HashMap};

use toml::de::{DeTable, DeValue};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Fraction, Scale};
use ventanilla_sheets::words::{Lang, Message, Words};

use super::schema::{BLOCKS, Block, Kind, Setting};
use super::{Meaning, Named, Pattern, PolicyFile, Preset, setting};

/// No block of a form repeats more often.
const MAX_REPEATS: usize = 310;

/// In the list of who is excused, this is everybody.
const EVERYBODY: &str = "*";

/// Each field's value, by its name.
#[derive(Clone, Default)]
pub struct Fields(BTreeMap<String, String>);

/// What is wrong with a form, and in which field if it is in one.
pub type Faults = Vec<(Option<String>, Message)>;

impl Fields {
    pub fn of(file: &PolicyFile) -> Self {
        let (text, mut fields) = (file.to_toml(crate::words(Lang::En)), Self::default());
        let root = DeTable::parse(&text).map(|root| root.into_inner()).unwrap_or_default();
        for block in &BLOCKS {
            let section = root.get(block.section).map(|it| it.get_ref());
            let tables = section
                .and_then(DeValue::as_array)
                .map_or(Vec::from_iter(section), |all| all.iter().map(|it| it.get_ref()).collect());
            for (at, table) in tables.into_iter().filter_map(DeValue::as_table).enumerate() {
                for setting in block.settings().filter(|setting| !setting.key.is_empty()) {
                    fields.set(
                        block.field(setting, at),
                        table.get(setting.key).map_or(String::new(), |it| shown(it.get_ref(), setting)),
                    );
                }
            }
        }
        fields.add_the_rest(file);
        fields
    }

    /// What a form shows otherwise than a file has it.
    fn add_the_rest(&mut self, file: &PolicyFile) {
        let (precision, scale) = (file.policy.precision, &file.policy.scale);
        self.set("out_of", precision.out_of);
        self.set("step", precision.step);
        self.set("scale", file.preset().map_or("own", Named::name));
        self.set("sheets", file.sheets.iter().map(Pattern::text).collect::<Vec<_>>().join("; "));
        if let ([pass, fail], None) = (&scale.bands[..], file.preset())
            && (pass.outcome.as_str(), fail.outcome.as_str()) == (Scale::PASS, Scale::FAIL)
        {
            self.set("pass", pass.from);
            self.set("outcomes", "");
        }
        for (at, source) in file.sources.iter().enumerate() {
            let max = source.max.unwrap_or(100.into());
            self.set(format!("max-{at}"), if max == precision.out_of { String::new() } else { max.to_string() });
        }
        for (at, (word, meaning)) in file.words.iter().enumerate() {
            let (counts, mark) = match meaning {
                Meaning::Mark(mark) => ("mark", mark.to_string()),
                Meaning::Blank => ("blank", String::new()),
                Meaning::Excused => ("excused", String::new()),
            };
            [("word", word.clone()), ("word_counts", counts.to_owned()), ("word_mark", mark)]
                .into_iter()
                .for_each(|(field, value)| self.set(format!("{field}-{at}"), value));
        }
    }

    /// These with what a form sent. A field that it did not send stays, unless it is a box that was left unticked.
    pub fn amended<'a>(&self, sent: impl Fn(&str) -> Option<&'a str>) -> Self {
        let mut fields = self.clone();
        for block in &BLOCKS {
            for at in 0..if block.add.is_some() { MAX_REPEATS } else { 1 } {
                let values: Vec<_> = block
                    .settings()
                    .map(|setting| (setting, block.field(setting, at)))
                    .map(|(setting, field)| (setting, sent(&field), field))
                    .collect();
                if values.iter().all(|(_, value, _)| value.is_none()) {
                    break;
                }
                for (setting, value, field) in values {
                    if let Some(value) = value.or(matches!(setting.kind, Kind::Flag).then_some("")) {
                        let is_number = matches!(setting.kind, Kind::Number);
                        fields.set(
                            field,
                            if is_number {
                                crate::words(Lang::En).with_decimal_mark(value.trim())
                            } else {
                                value.trim().to_owned()
                            },
                        );
                    }
                }
            }
        }
        fields.follow_changes(self);
        fields
    }

    fn follow_changes(&mut self, before: &Self) {
        let is_new = |fields: &Self, field: &str| fields.get(field) != before.get(field);
        let precision = match Preset::named(self.get("scale")) {
            Some(Preset::Colombia) => Some(("5", "0.1")),
            Some(Preset::CostaRica) if before.get("scale") == Preset::Colombia.name() => Some(("100", "0.01")),
            _ => None,
        };
        if let Some((out_of, step)) = precision.filter(|_| is_new(self, "scale") && !is_new(self, "out_of")) {
            self.set("out_of", out_of);
            self.set("step", step);
        }
        // What was just typed takes the place of a preset, and of the other way of giving outcomes.
        for (typed, other) in [("pass", "outcomes"), ("outcomes", "pass")] {
            if is_new(self, typed) && !self.get(typed).is_empty() {
                self.set("scale", "own");
                if !is_new(self, other) {
                    self.set(other, "");
                }
            }
        }
        // A mark that is typed beside a word is what the word counts as.
        for at in 0..MAX_REPEATS {
            let mark = format!("word_mark-{at}");
            if is_new(self, &mark) && !self.get(&mark).is_empty() {
                self.set(format!("word_counts-{at}"), "mark");
            }
        }
        for (at, kind) in (0..MAX_REPEATS).flat_map(|at| ["name", "step_name", "subtotal_name"].map(|kind| (at, kind)))
        {
            let field = format!("{kind}-{at}");
            let (old, new) = (before.get(&field), self.get(&field).to_owned());
            if old.is_empty() || new.is_empty() || old == new {
                continue;
            }
            if kind == "name" {
                self.rename_category(before, at, old, &new);
            }
            for (_, formula) in self.0.iter_mut().filter(|(field, _)| field.contains("formula")) {
                *formula = formula.replace(&format!("[{old}]"), &format!("[{new}]"));
            }
        }
    }

    /// Columns that were assigned to a category, and rules that name it, follow its new name.
    fn rename_category(&mut self, before: &Self, at: usize, old: &str, new: &str) {
        let formerly = format!("formerly-{at}");
        let names = list(self.get(&formerly)).filter(|name| *name != old).chain([old]).collect::<Vec<_>>().join("; ");
        self.set(formerly, names);
        for (field, value) in self.0.iter_mut().filter(|(field, value)| before.get(field) == *value) {
            if matches!(field.split('-').next(), Some("on_category" | "exempt" | "subtotal_of")) {
                *value = list(value).map(|name| if name == old { new } else { name }).collect::<Vec<_>>().join("; ");
            }
        }
    }

    pub fn get(&self, field: &str) -> &str {
        self.0.get(field).map_or("", String::as_str)
    }

    fn set(&mut self, field: impl Into<String>, value: impl ToString) {
        self.0.insert(field.into(), value.to_string());
    }

    /// As a form shows them, with the language's decimal mark.
    pub fn shown(&self, words: Words) -> impl Iterator<Item = (&str, String)> {
        let is_number = |field: &str| {
            let name = field.split('-').next();
            BLOCKS.iter().flat_map(Block::settings).any(|it| Some(it.field) == name && matches!(it.kind, Kind::Number))
        };
        self.0.iter().map(move |(field, value)| {
            (field.as_str(), if is_number(field) { words.with_decimal_mark(value) } else { value.clone() })
        })
    }

    /// Rules with no outcomes take this pass mark, if their scale is `top` or ten times it or a tenth of it.
    pub fn propose_pass_mark(&mut self, top: Decimal, pass: Decimal) {
        let Some(own) = setting(self.get("out_of")).filter(|_| self.get("scale") == Preset::None.name()) else {
            return;
        };
        let ratio = &Fraction::from(own) / &top.into();
        if [Decimal::new(1, 1), 1.into(), 10.into()].map(Fraction::from).contains(&ratio) {
            self.set("scale", "own");
            self.set("pass", (&ratio * &pass.into()).to_short_decimal(6));
        }
    }

    /// Moves rules that only serve as an example to another scale.
    pub fn set_scale(&mut self, top: Decimal, pass: Decimal) {
        self.set("out_of", top);
        self.set("step", if top < 100.into() { "0.1" } else { "0.01" });
        self.set("scale", "own");
        self.set("pass", pass);
    }

    /// Whether something was typed in one of a block's repeats. Emptying a category's name removes it.
    pub fn is_filled(&self, block: &Block, at: usize) -> bool {
        let is_typed = |setting: &Setting| {
            !matches!(setting.kind, Kind::Choice(..) | Kind::Hidden) && !self.get(&block.field(setting, at)).is_empty()
        };
        match block.section {
            "category" | "step" | "words" | "make_up" | "item" => block.settings().take(1).any(is_typed),
            _ => block.settings().any(is_typed),
        }
    }

    /// How many of a block's repeats there are, up to the last that is filled in.
    pub fn repeats(&self, block: &Block) -> usize {
        (0..if block.add.is_some() { MAX_REPEATS } else { 1 })
            .rfind(|&at| self.is_filled(block, at))
            .map_or(0, |last| last + 1)
    }

    pub fn to_policy(&self) -> Result<PolicyFile, Faults> {
        let mut writer = TomlLines { fields: self, lines: Vec::new(), faults: Vec::new() };
        writer.line(None, format!("sheets = {}", texts(self.get("sheets"))));
        writer.number("out_of");
        let mut sections = HashMap::<_, Vec<_>>::new();
        BLOCKS.iter().for_each(|block| sections.entry(block.section).or_default().push(block));
        for block in BLOCKS.iter().filter(|block| sections[block.section][0].title == block.title) {
            writer.section(&sections[block.section]);
        }
        if !writer.faults.is_empty() {
            return Err(writer.faults);
        }
        let text = writer.lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
        let field = |line: Option<u64>| writer.lines.get(usize::try_from(line?).ok()?.checked_sub(1)?)?.0.clone();
        PolicyFile::from_toml("", text.as_bytes())
            .map_err(|problems| problems.iter().map(|it| in_form(field(it.place().line), it.cause())).collect())
    }
}

/// A fault in a form's terms: its labels in place of a policy file's keys.
fn in_form(field: Option<String>, cause: &Message) -> (Option<String>, Message) {
    let name = field.as_deref().and_then(|field| field.split('-').next());
    let block = BLOCKS.iter().find(|block| block.settings().any(|it| Some(it.field) == name));
    let label = |key: &str| block?.settings().find(|it| it.key == key).map(|it| Message::new(it.label));
    let fault = cause.for_pages().unwrap_or_else(|| cause.clone());
    (field, fault.reworded(|arg, key| label(key).filter(|_| matches!(arg, "key" | "one" | "other"))))
}

fn shown(value: &DeValue<'_>, setting: &Setting) -> String {
    match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => number.as_str().to_owned(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(true) if matches!(setting.kind, Kind::List) => EVERYBODY.to_owned(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Array(all) => all.iter().map(|it| shown(it.get_ref(), setting)).collect::<Vec<_>>().join("; "),
        DeValue::Table(pairs) => {
            let mut pairs: Vec<_> =
                pairs.iter().map(|(name, figure)| (name, shown(figure.get_ref(), setting))).collect();
            pairs.sort_by_key(|(name, _)| name.span().start);
            pairs.iter().map(|(name, figure)| format!("{} = {figure}", name.get_ref())).collect::<Vec<_>>().join("; ")
        }
        DeValue::Datetime(_) => String::new(),
    }
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|part| !part.is_empty())
}

/// On one line, whatever the text has in it.
fn quoted(text: &str) -> String {
    serde_json::to_string(&text.replace(char::is_control, " ")).unwrap_or_default()
}

fn texts(text: &str) -> String {
    format!("[{}]", list(text).map(quoted).collect::<Vec<_>>().join(", "))
}

/// Writes a form's values as a policy file, each line with the field that it came from.
struct TomlLines<'a> {
    fields: &'a Fields,
    lines: Vec<(Option<String>, String)>,
    faults: Faults,
}

impl TomlLines<'_> {
    fn line(&mut self, field: Option<&str>, line: String) {
        self.lines.push((field.map(str::to_owned), line));
    }

    /// `blocks` are all those of one section.
    fn section(&mut self, blocks: &[&Block]) {
        let (block, fields) = (blocks[0], self.fields);
        let filled = (0..fields.repeats(block)).filter(|&at| fields.is_filled(block, at));
        match block.section {
            "words" => {
                self.line(None, "[words]".to_owned());
                filled.for_each(|at| self.word(at));
            }
            "scale" => self.scale(block),
            _ if block.add.is_some() => filled.for_each(|at| {
                self.line(Some(&block.field(&block.rows[0][0], at)), format!("[[{}]]", block.section));
                block.settings().for_each(|setting| self.setting(block, setting, at));
            }),
            _ if blocks.iter().any(|block| fields.is_filled(block, 0)) => {
                self.line(Some(block.rows[0][0].field), format!("[{}]", block.section));
                blocks.iter().for_each(|block| block.settings().for_each(|setting| self.setting(block, setting, 0)));
            }
            _ => {}
        }
    }

    fn word(&mut self, at: usize) {
        let (field, fields) = (format!("word-{at}"), self.fields);
        let meaning = match fields.get(&format!("word_counts-{at}")) {
            counts @ ("blank" | "excused") => quoted(counts),
            _ if fields.get(&format!("word_mark-{at}")).is_empty() => "0".to_owned(),
            _ => self.number(&format!("word_mark-{at}")),
        };
        self.line(Some(&field), format!("{} = {meaning}", quoted(fields.get(&field))));
    }

    fn scale(&mut self, block: &Block) {
        self.line(Some("scale"), "[scale]".to_owned());
        let fields = self.fields;
        let has_own = ["pass", "outcomes"].iter().any(|field| !fields.get(field).is_empty());
        if let Some(preset) = Preset::named(fields.get("scale")).or((!has_own).then_some(Preset::None)) {
            return self.line(Some("scale"), format!("preset = {}", quoted(preset.name())));
        }
        let top = setting(fields.get("scale_out_of")).or(setting(fields.get("out_of")));
        let is_too_high = setting(fields.get("pass")).zip(top).is_some_and(|(pass, top)| pass > top);
        if is_too_high || ["pass", "outcomes"].iter().all(|field| !fields.get(field).is_empty()) {
            self.faults.push((Some("pass".to_owned()), Message::new("grades-field-pass")));
        }
        if fields.get("outcomes").is_empty() {
            let pass = self.number("pass");
            self.line(Some("pass"), format!("outcomes = {{ {} = {pass}, {} = 0 }}", Scale::PASS, Scale::FAIL));
        }
        block.settings().skip(1).for_each(|setting| self.setting(block, setting, 0));
    }

    fn setting(&mut self, block: &Block, setting: &Setting, at: usize) {
        // Marks are out of the top grade unless a category says otherwise.
        let field =
            Some(block.field(setting, at)).filter(|it| setting.field != "max" || !self.fields.get(it).is_empty());
        let field = field.unwrap_or("out_of".to_owned());
        let typed = self.fields.get(&field);
        let value = match setting.kind {
            _ if typed.is_empty() || setting.key.is_empty() => return,
            Kind::Text | Kind::Formula | Kind::Choice(..) => quoted(typed),
            Kind::Number => self.number(&field),
            Kind::Flag => (typed == "true").to_string(),
            Kind::List if setting.key == "excused" && typed == EVERYBODY => true.to_string(),
            Kind::List | Kind::Hidden => texts(typed),
            Kind::Pairs => {
                let pair = |pair: &str| {
                    pair.rsplit_once('=')
                        .and_then(|(name, it)| Some(format!("{} = {}", quoted(name.trim()), super::setting(it)?)))
                };
                let pairs = list(typed).map(pair).collect::<Option<Vec<_>>>();
                self.faults.extend(pairs.is_none().then(|| (Some(field.clone()), Message::new("grades-field-pairs"))));
                format!("{{ {} }}", pairs.unwrap_or_default().join(", "))
            }
        };
        self.line(Some(&field), format!("{} = {value}", setting.key));
    }

    fn number(&mut self, field: &str) -> String {
        let number = setting(self.fields.get(field));
        self.faults.extend(number.is_none().then(|| (Some(field.to_owned()), Message::new("grades-field-number"))));
        number.unwrap_or_default().to_string()
    }
}
