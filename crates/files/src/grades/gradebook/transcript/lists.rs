//! Format 2 copied a list in which a formula looks students up into the method. This takes such lists out of a stored
//! course: each search becomes a column, which holds what it gave each student.

use ventanilla_rules::formula::{Arithmetic, Expr, Value, evaluate};
use ventanilla_sheets::written::{IDS, fold};

use super::method::{self, StoredMethod};
use super::{StudentLine, Transcript};
use crate::grades::PolicyFile;
use crate::grades::gradebook::Assigned;
use crate::grades::gradebook::content::CellContent;
use crate::grades::gradebook::stored::{Held, Slot, Title, numbered, written};
use crate::grades::gradebook::titles::vocabulary::{is_name, rank};
use crate::grades::pattern::Pattern;
use crate::grades::people::{People, search_name};

/// Changes the policies and the transcripts of one course, and gives everybody who was on their lists.
pub fn take_out_lists(policies: &mut [PolicyFile], transcripts: &mut [Transcript]) -> People {
    let mut listed = People::default();
    for transcript in transcripts.iter_mut() {
        mark_keys(transcript);
        out_of_formulas(transcript, &mut listed);
    }
    let titles = transcripts.iter().flat_map(|it| &it.titles);
    let keys: Vec<_> = titles.filter(|it| it.assigned == Some(Assigned::Name)).map(|it| it.keys.clone()).collect();
    let key_title = |title: &Pattern| {
        let name = fold(title.text());
        let is_key = keys.iter().any(|keys| title.fits(keys)) || rank(IDS, &name).is_some() || is_name(&name);
        is_key.then(|| title.text().to_owned())
    };
    // Where a sheet made no search of its own, the latest policy's list is the one that stands.
    for policy in policies.iter_mut().rev() {
        let mut searches = Searches::default();
        for rule in policy.provisions.formulas.iter_mut().rev() {
            rule.formula = searches.take(&rule.formula, key_title, |_, name| Pattern::new(name));
        }
        for transcript in transcripts.iter_mut().filter(|_| !searches.0.is_empty()) {
            // With more or fewer searches than the policy, there is no telling which of a sheet's is which.
            let mut own: Vec<_> = transcript
                .titles
                .iter_mut()
                .filter(|it| it.slot.is_some() && it.keys == column(&it.name).keys)
                .collect();
            if own.len() != searches.0.len() {
                own.iter_mut().for_each(|title| title.keys = vec!["$".to_owned()]);
            }
        }
        for (name, search) in &searches.0 {
            listed.add_from(search);
            transcripts.iter_mut().for_each(|transcript| add_search(transcript, name, search));
        }
    }
    let students = transcripts.iter().flat_map(|it| &it.lines).map(|line| &line.student);
    let mut everybody: People = students.flat_map(|it| [it.id.as_str(), it.name.as_str()]).collect();
    everybody.add(&listed);
    let lines = transcripts.iter_mut().flat_map(|it| &mut it.lines);
    lines.filter_map(|line| line.formulas.as_mut()).for_each(|formulas| formulas.strike(&everybody));
    listed
}

/// Format 2 did not note which of the columns that formulas read hold the students' ids or names.
fn mark_keys(Transcript { titles, lines }: &mut Transcript) {
    for (at, title) in titles.iter_mut().enumerate().filter(|(_, it)| it.held == Held::Marks || it.input().is_some()) {
        let says_who = |line: &&StudentLine| {
            let (student, cells) = (&line.student, line.texts());
            cells
                .get(at)
                .is_some_and(|cell| student.answers_to(cell) || (cell.len() > 2 && student.name.contains(cell)))
        };
        if lines.iter().filter(says_who).count() * 2 > lines.len() {
            title.assigned = Some(Assigned::Name);
        }
    }
}

/// Each with its name.
struct Searches<R>(Vec<(String, Expr<R>)>);

impl<R> Default for Searches<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Clone + PartialEq> Searches<R> {
    /// The formula with a `column` in place of each search. `key_title` gives the title of an id's or a name's column.
    fn take(
        &mut self,
        formula: &Expr<R>,
        key_title: impl Fn(&R) -> Option<String>,
        column: impl Fn(usize, &str) -> R,
    ) -> Expr<R> {
        let mut search = |part: &Expr<R>| {
            let name = format!("{} {}", searcher(part)?, part.references().into_iter().find_map(&key_title)?);
            let at = self.0.iter().position(|(_, known)| known == part).unwrap_or_else(|| {
                self.0.push((search_name(&name, self.0.iter().map(|(name, _)| name.as_str())), part.clone()));
                self.0.len() - 1
            });
            Some(Expr::Ref(column(at, &self.0[at].0)))
        };
        formula.rewrite(&mut search, &mut |reference| Expr::Ref(reference.clone()))
    }
}

/// The function that is given a list, or the operator that compares a column with one person.
fn searcher<R>(part: &Expr<R>) -> Option<&str> {
    match part {
        Expr::Call(function, arguments) if arguments.iter().any(has_list) => Some(function),
        Expr::Binary(operator, left, right) if operator.compares() => {
            let is_column = |side: &Expr<R>| matches!(side, Expr::Ref(_));
            let is_person = |side: &Expr<R>| matches!(side, Expr::Literal(value) if People::may_be(value));
            ((is_column(left) && is_person(right)) || (is_person(left) && is_column(right))).then_some("IS")
        }
        _ => None,
    }
}

/// A list inside another function is that function's.
fn has_list<R>(argument: &Expr<R>) -> bool {
    match argument {
        Expr::Array { .. } => argument.references().is_empty(),
        Expr::Negate(inner) => has_list(inner),
        Expr::Binary(_, left, right) => has_list(left) || has_list(right),
        _ => false,
    }
}

/// Makes each search of the sheet's own formulas one more of their inputs.
fn out_of_formulas(transcript: &mut Transcript, listed: &mut People) {
    let Some(StoredMethod { calculation, titles: positions, .. }) = StoredMethod::of(&transcript.titles) else {
        return;
    };
    let (inputs, slots, mut searches) = (calculation.inputs, positions.len(), Searches::default());
    let keys: Vec<_> = positions.iter().map(|&at| transcript.titles[at].clone()).collect();
    let key_title =
        |slot: &usize| keys.get(*slot).filter(|it| it.assigned == Some(Assigned::Name)).map(|it| it.name.clone());
    let steps = calculation.steps.iter().rev().map(|step| searches.take(&step.formula, key_title, |at, _| slots + at));
    let mut steps: Vec<_> = steps.collect();
    let added = searches.0.len();
    // The searches go after the other inputs, and before the steps.
    let moved = |slot: usize| match slot {
        _ if slot < inputs => slot,
        _ if slot < slots => slot + added,
        _ => slot - slots + inputs,
    };
    let stored = |formula: &Expr<usize>| written(&formula.map(&mut |slot| Expr::Ref(moved(*slot))));

    for line in &mut transcript.lines {
        let Some(formulas) = &mut line.formulas else { continue };
        let values = calculation.run(formulas.inputs.iter().map(CellContent::value).collect(), Arithmetic::Exact);
        let found: Vec<_> =
            searches.0.iter().map(|(_, it)| result(it, values.as_deref().unwrap_or_default())).collect();
        formulas.inputs.extend(found.clone());
        if let Some(method::StoredDeparture { own: own @ Some(_), .. }) = &mut formulas.departure {
            let mut known = Searches(searches.0.clone());
            let formula = own.take().and_then(|own| numbered(&own, slots));
            let formula = formula.map(|it| known.take(&it, key_title, |at, _| slots + at));
            // A search that only this student's formula makes has no column.
            *own = formula.filter(|_| known.0.len() == added).as_ref().map(stored);
        }
        line.entries.extend(found);
    }
    for &at in positions[inputs..].iter().filter(|_| added > 0) {
        let Some(slot) = &mut transcript.titles[at].slot else { continue };
        (slot.position, slot.formula) = (moved(slot.position), steps.pop().as_ref().map(stored));
    }
    for (at, (name, search)) in searches.0.iter().enumerate() {
        listed.add_from(search);
        let slot = Slot { position: inputs + at, name: name.clone(), formula: None };
        transcript.titles.push(Title { slot: Some(slot), ..column(name) });
    }
}

/// Adds what a policy's search gives each student, unless the sheet has that search.
fn add_search(transcript: &mut Transcript, name: &str, search: &Expr<Pattern>) {
    let position = |title: &Pattern| transcript.titles.iter().position(|it| title.fits(&it.heading().keys));
    if position(&Pattern::new(name)).is_some() {
        return;
    }
    let search = search.map(&mut |title| position(title).map_or(Expr::Literal(Value::Blank), Expr::Ref));
    for line in &mut transcript.lines {
        // An id of digits may be in the list as a number or as text.
        let as_typed: Vec<_> = line.texts().iter().map(|cell| Value::Text(cell.as_str().into())).collect();
        let found = result(&search, &line.entries.iter().map(CellContent::value).collect::<Vec<_>>());
        line.entries.push(if found.value() == Value::Error(Value::NOT_AVAILABLE) {
            result(&search, &as_typed)
        } else {
            found
        });
    }
    transcript.titles.push(column(name));
}

fn column(name: &str) -> Title {
    Title { is_uncategorised: true, ..Title::new(name, Held::Marks) }
}

fn result(search: &Expr<usize>, values: &[Value]) -> CellContent {
    let is_whole = search.references().into_iter().all(|slot| *slot < values.len());
    let value = is_whole.then(|| evaluate(search, values, Arithmetic::Exact).ok()).flatten();
    CellContent::of_value(value.unwrap_or(Value::Error(Value::NOT_AVAILABLE)))
}
