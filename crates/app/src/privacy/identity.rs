//! Which stored ids are one person's. A gradebook may know them by their student number, and a round by their cédula.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use ventanilla_files::grades::Student;
use ventanilla_files::seats::allocation::is_own_id_title;
use ventanilla_rules::PersonId;
use ventanilla_sheets::written::fold;
use ventanilla_store::privacy::{self, Mention};
use ventanilla_store::{PlaceId, Store};

use crate::AppResult;
use crate::line::bookings::{CONTACT, Contact};
use crate::seats::notes::{self, Applicant, RosterFacts, Values};

/// A shorter number beside an id is a row's number or a platform's own.
const MIN_LINK_DIGITS: usize = 5;
/// A value that more people have is nobody's own, such as a course's code or an office's address.
const MAX_HOLDERS: usize = 4;

/// What is stored under one id.
#[derive(Clone, Default)]
pub(super) struct Profile {
    pub(super) names: BTreeSet<String>,
    /// Other ids and email addresses that stand beside it.
    links: BTreeSet<PersonId>,
    /// The places on whose roster it is.
    rosters: BTreeSet<PlaceId>,
}

#[derive(Default)]
pub(super) struct Identity {
    /// The ids under which their records are stored.
    pub(super) profiles: BTreeMap<PersonId, Profile>,
    /// Ids that share a number or an address with theirs, but not a name. They are left alone.
    pub(super) doubtful: BTreeMap<PersonId, Profile>,
    /// Every id and address by which a file may name them.
    pub(super) aliases: BTreeSet<PersonId>,
    typed: [PersonId; 2],
    /// The ids of everybody else.
    others: BTreeSet<PersonId>,
}

impl Identity {
    pub(super) async fn find(store: &Store, typed: &str) -> AppResult<Self> {
        let mut everybody = HashMap::<PersonId, Profile>::new();
        let note = |mention: Mention| everybody.entry(mention.person.clone()).or_default().learn(mention);
        privacy::each_mention(store, note).await?;
        Ok(Self::among(&everybody, typed))
    }

    fn among(everybody: &HashMap<PersonId, Profile>, typed: &str) -> Self {
        let mut holders = HashMap::<&PersonId, BTreeSet<&PersonId>>::new();
        for (id, profile) in everybody {
            profile.links.iter().chain([id]).for_each(|link| _ = holders.entry(link).or_default().insert(id));
        }

        let mut identity = Self { typed: [PersonId::new(typed), PersonId::kept_apart(typed)], ..Self::default() };
        for id in identity.typed.clone() {
            identity.profiles.extend(everybody.get(&id).map(|profile| (id.clone(), profile.clone())));
            identity.aliases.insert(id);
        }

        loop {
            let links = identity.profiles.iter().flat_map(|(id, profile)| profile.links.iter().chain([id]));
            let links = links.filter(|link| holders[link].len() <= MAX_HOLDERS || identity.profiles.contains_key(link));
            identity.aliases.extend(Vec::from_iter(links.cloned()));

            let mut linked = Vec::new();
            for alias in &identity.aliases {
                let others = holders.get(alias).filter(|all| all.len() <= MAX_HOLDERS).into_iter().flatten();
                linked.extend(others.filter(|id| !identity.profiles.contains_key(id)).map(|id| (alias, *id)));
            }
            let is_theirs = |(alias, id): &&(&PersonId, &PersonId)| match identity.profiles.is_empty() {
                // The typed id only stands beside others. It must not be a guess among several people.
                true => linked
                    .iter()
                    .all(|(_, other)| other == id || everybody[*id].may_share_an_address(&everybody[*other])),
                false => identity.accepts(alias, &everybody[*id]),
            };
            let Some(id) = linked.iter().find(is_theirs).map(|(_, id)| *id) else {
                identity.doubtful = linked.iter().map(|(_, id)| ((*id).clone(), everybody[*id].clone())).collect();
                break;
            };
            identity.profiles.insert(id.clone(), everybody[id].clone());
        }

        let Self { aliases, doubtful, .. } = &mut identity;
        aliases.retain(|alias| !doubtful.contains_key(alias));
        let known = everybody.iter().filter(|(_, it)| !it.names.is_empty() || !it.rosters.is_empty());
        identity.others = known.map(|(id, _)| id.clone()).filter(|id| !identity.aliases.contains(id)).collect();
        identity
    }

    /// A shared id is enough unless the names differ. Relatives share an address, so that also takes the same name.
    fn accepts(&self, link: &PersonId, other: &Profile) -> bool {
        let named = || self.profiles.values().filter(|own| !own.names.is_empty() && !other.names.is_empty());
        let agrees = named().any(|own| !own.contradicts(other));
        match link.key().contains('@') {
            true => agrees && self.profiles.values().all(|own| own.rosters.is_disjoint(&other.rosters)),
            false => agrees || named().next().is_none(),
        }
    }

    pub(super) fn ids(&self) -> Vec<PersonId> {
        Vec::from_iter(BTreeSet::from_iter(self.profiles.keys().chain(&self.typed).cloned()))
    }

    /// Whether a row that could not be read is theirs: by a cell that is their id, or by their name together with an
    /// id or address anywhere, or with their id mistyped. A number among words may be a classmate's, or that of somebody
    /// else's passport.
    pub(super) fn owns_row(&self, document: &str, cells: &Values) -> bool {
        let is_alias = |text: &str| self.aliases.contains(&PersonId::new(text));

        let text = Vec::from_iter(cells.iter().map(|(_, value)| value.as_str())).join(" ");
        let has_name = self.profiles.values().flat_map(|it| &it.names).any(|name| shared_words(name, &text) >= 2);

        let is_own_id = |text: &str| is_alias(text) && is_long_id(text) && !text.contains('@');
        let mentions_them = |word: &str| is_own_id(word) || is_alias(word) && word.contains('@');
        let document = PersonId::new(document);
        let is_mistyped = self.profiles.keys().any(|own| is_one_slip(own.key(), document.key()));
        let is_theirs = cells.iter().any(|(_, value)| is_own_id(value))
            || has_name && (is_mistyped || text.split_whitespace().any(mentions_them));
        self.aliases.contains(&document) || is_theirs && !self.others.contains(&document)
    }
}

impl Profile {
    fn learn(&mut self, Mention { place, person, kind, name, email, body }: Mention) -> ventanilla_store::Result<()> {
        #[derive(Deserialize)]
        struct GradebookRow {
            student: Student,
        }

        let ids_in = |values: Values| values.into_iter().filter(|(title, _)| is_own_id_title(title)).map(|(_, id)| id);
        let (name, links) = match kind.as_str() {
            "member" => {
                self.rosters.insert(place);
                (name, ids_in(serde_json::from_str::<Option<RosterFacts>>(&body)?.unwrap_or_default().values).collect())
            }
            "gradebook" => {
                serde_json::from_str(&body).map(|GradebookRow { student }| (student.name, student.other_ids))?
            }
            notes::APPLICANT => {
                serde_json::from_str(&body).map(|it: Applicant| (it.name, ids_in(it.answers).collect()))?
            }
            notes::EMAIL => (name, vec![serde_json::from_str(&body)?]),
            CONTACT => (name, Vec::from_iter(serde_json::from_str::<Contact>(&body)?.email)),
            _ => return Ok(()),
        };

        // A roster with no names calls its students by their documents.
        self.names.extend((!name.is_empty() && name != person.as_str()).then_some(name));
        let links = links.into_iter().chain(email).filter(|link| link.contains('@') || is_long_id(link));
        self.links.extend(links.map(PersonId::from));
        Ok(())
    }

    /// Two rows of one roster are two people, however alike their names are.
    fn may_share_an_address(&self, other: &Self) -> bool {
        self.rosters.is_disjoint(&other.rosters) && !self.contradicts(other)
    }

    /// Both have names, and none agree. `Pérez, Ana` agrees with `Ana María Pérez`, and not with `Luis Pérez`.
    fn contradicts(&self, other: &Self) -> bool {
        let agree = |one: &str, other: &str| {
            let [one, other] = [one, other].map(fold);
            let mut names = [&one, &other].map(|name| Vec::from_iter(name.split_whitespace()));
            names.sort_by_key(Vec::len);
            let [short, long] = &names;
            // Surnames may go first, but `María José` is not `José María`.
            let is_turned = |start: usize| is_within(short[start..].iter().chain(&short[..start]), long.iter());
            (short.len() >= 2 || long.len() == 1) && (0..short.len()).any(is_turned)
        };
        let mut pairs =
            self.names.iter().flat_map(|one| other.names.iter().map(move |other| agree(one, other))).peekable();
        pairs.peek().is_some() && !pairs.any(|agrees| agrees)
    }
}

fn shared_words(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(fold);
    let [one, other] = [&one, &other].map(|text| BTreeSet::from_iter(text.split_whitespace()));
    one.intersection(&other).count()
}

/// Whether `whole` has all of `part`, in that order.
fn is_within<T: PartialEq>(mut part: impl Iterator<Item = T>, mut whole: impl Iterator<Item = T>) -> bool {
    part.all(|item| whole.any(|other| other == item))
}

/// Whether one id is the other with a digit left out.
fn is_one_slip(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    is_long_id(short) && short.len() + 1 == long.len() && is_within(short.chars(), long.chars())
}

fn is_long_id(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_digit).count() >= MIN_LINK_DIGITS
}
