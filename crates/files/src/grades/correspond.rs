//! Which of another sheet's columns a title plainly means: `T1` for `Tarea 1`, or `Primer parcial` for `Parcial I`.

use ventanilla_sheets::written::fold;

use super::gradebook::titles::vocabulary::{is_absences, is_make_up};

const FILLERS: [&str; 12] = ["nota", "de", "del", "la", "el", "of", "the", "n", "no", "nro", "o", "er"];

#[rustfmt::skip]
const ORDINALS: [&[&str]; 5] = [
    &["i", "primer", "primero", "primera", "first"], &["ii", "segundo", "segunda", "second"],
    &["iii", "tercer", "tercero", "tercera", "third"], &["iv", "cuarto", "cuarta", "fourth"], &["v", "quinto", "quinta"],
];

/// A title without its fillers, and with its number apart.
#[derive(Clone, PartialEq)]
struct Name {
    words: Vec<String>,
    numbers: Vec<u32>,
    /// Whether it starts with a digit, as a day of attendance does.
    is_dated: bool,
}

impl Name {
    fn new(title: &str) -> Self {
        let (mut words, mut numbers, folded) = (Vec::new(), Vec::new(), fold(title));
        let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
        let parts = folded.split(' ').flat_map(|word| word.as_bytes().chunk_by(same_kind)).map(String::from_utf8_lossy);
        for part in parts.filter(|part| !FILLERS.contains(&&**part)) {
            let ordinal = || ORDINALS.iter().position(|names| names.contains(&&*part)).map(|at| at as u32 + 1);
            match part.parse().ok().or_else(ordinal) {
                Some(number) => numbers.push(number),
                None => words.push(part.into_owned()),
            }
        }
        Self { words, numbers, is_dated: folded.starts_with(|c: char| c.is_ascii_digit()) }
    }

    /// How plainly this is `other`, the lower the plainer.
    fn likeness(&self, other: &Self) -> Option<u8> {
        let (short, long) = if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        let starts_alike = |(one, other): (&String, &String)| one.starts_with(other) || other.starts_with(one);
        let initials: String = long.words.iter().filter_map(|word| word.chars().next()).collect();
        let are_both = |kind: fn(&str) -> bool| kind(&short.words.join(" ")) && kind(&long.words.join(" "));
        let ways = [
            short.words == long.words,
            short.words.len() == long.words.len() && short.words.iter().zip(&long.words).all(starts_alike),
            long.words.len() > 1 && short.words == [initials],
            are_both(is_make_up) || are_both(is_absences),
            short.words.iter().all(|word| long.words.contains(word))
                && is_make_up(&short.words.join(" ")) == is_make_up(&long.words.join(" ")),
        ];
        let way =
            ways.into_iter().position(|fits| fits).filter(|_| self.numbers == other.numbers && !short.words.is_empty());
        way.map(|way| way as u8)
    }
}

/// A column that a title may mean.
pub(super) struct Offered {
    /// It may go by any of these.
    pub(super) titles: Vec<String>,
    /// A copy or a subtotal gives way to a typed column that fits as well.
    pub(super) is_computed: bool,
}

/// For each wanted title, the one offered column that it means. With `by_runs`, a numbered run also means the only
/// other run of its length, and one that is left open the only other run.
pub(super) fn correspond(wanted: &[&str], offered: &[Offered], by_runs: bool) -> Vec<Option<usize>> {
    let wanted: Vec<_> = wanted.iter().map(|title| Name::new(title)).collect();
    let names: Vec<Vec<_>> =
        offered.iter().map(|it| it.titles.iter().map(|title| Name::new(title)).collect()).collect();
    let mut pairs = Vec::new();
    for (one, name) in wanted.iter().enumerate() {
        let likeness = |other: usize| names[other].iter().filter_map(|it| name.likeness(it)).min();
        pairs.extend(
            (0..offered.len()).filter_map(|other| Some(((likeness(other)?, offered[other].is_computed), one, other))),
        );
    }
    pairs.sort_unstable();

    let mut found = vec![None; wanted.len()];
    // A title that fits two columns equally well is settled with neither.
    let (mut settled, mut taken) = (vec![false; wanted.len()], vec![false; offered.len()]);
    for equals in pairs.chunk_by(|one, next| one.0 == next.0) {
        let open: Vec<_> = equals.iter().filter(|&&(_, one, other)| !settled[one] && !taken[other]).collect();
        for &&(_, one, other) in &open {
            let rivals = open.iter().filter(|it| it.1 == one || it.2 == other).count();
            (found[one], settled[one], taken[other]) = ((rivals == 1).then_some(other), true, true);
        }
    }
    if by_runs {
        let these = runs((0..wanted.len()).filter(|&at| !settled[at]).map(|at| (at, &wanted[at])));
        let those = runs(
            (0..offered.len())
                .filter(|&at| !taken[at] && !offered[at].is_computed)
                .filter_map(|at| Some((at, names[at].first()?))),
        );
        for run in &these {
            let as_long =
                |runs: &[Vec<usize>]| runs.iter().filter(|other| other.len() == run.len()).cloned().collect::<Vec<_>>();
            let is_left = these.len() == 1 && those.len() == 1 && run.len() >= those[0].len() * 2;
            let alike = if is_left { those.clone() } else { as_long(&those) };
            if let ([_], [other]) = (&as_long(&these)[..], &alike[..]) {
                run.iter().zip(other).for_each(|(&one, &other)| found[one] = Some(other));
            }
        }
    }
    found
}

/// The positions of three or more titles that differ only in counting from 1.
fn runs<'a>(names: impl Iterator<Item = (usize, &'a Name)>) -> Vec<Vec<usize>> {
    let mut numbered: Vec<_> = names.filter(|(_, name)| name.numbers.len() == 1 && !name.is_dated).collect();
    numbered.sort_by_key(|(_, name)| (&name.words, &name.numbers));
    let counts =
        |run: &&[(usize, &Name)]| run.len() >= 3 && (1..).zip(*run).all(|(number, it)| it.1.numbers == [number]);
    numbered
        .chunk_by(|one, next| one.1.words == next.1.words)
        .filter(counts)
        .map(|run| run.iter().map(|it| it.0).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn means(wanted: &[&str], offered: &[&str]) -> Vec<Option<usize>> {
        let offer = |title: &&str| Offered { titles: vec![(*title).to_owned()], is_computed: false };
        correspond(wanted, &offered.iter().map(offer).collect::<Vec<_>>(), true)
    }

    #[test]
    fn plain_correspondences_are_made() {
        let wanted = ["Parcial 1", "Parcial 2", "Proyecto", "Examen final", "Sustitutorio", "Fallas"];
        let found = means(&wanted, &["INASIST.", "Supletorio", "EF", "PROY", "Segundo parcial", "P1"]);
        assert_eq!(found, [5, 4, 3, 2, 1, 0].map(Some));
        assert_eq!(means(&["Tarea 1", "Tarea 2", "Tarea 3"], &["Guía 3", "Guía 1", "Guía 2"]), [1, 2, 0].map(Some));
    }

    #[test]
    fn doubtful_ones_are_not() {
        assert_eq!(means(&["Tarea 1", "Taller 1"], &["T1"]), [None, None]);
        assert_eq!(means(&["Proyecto", "Parcial 1"], &["Maqueta", "Parcial 2"]), [None, None]);
        assert_eq!(means(&["Examen"], &["Examen de reposición"]), [None]);
    }
}
