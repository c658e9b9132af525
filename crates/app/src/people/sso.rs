//! Letting in someone whom the identity provider vouches for. Signing in gives no role: it finds those already given.

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::{self, Candidate};
use ventanilla_store::people::passes::{self, Holder, PassKind, Witness};
use ventanilla_store::people::{accounts, attempts, grants};
use ventanilla_store::{AccountId, PlaceId, Tx};

use super::authority;
use super::sessions::MAX_STUDENT_SESSIONS;
use crate::{AppError, AppResult, Context, ErrorKind};

/// What the provider has said about someone.
pub struct Identity {
    /// Never changes, and is never given to anybody else.
    pub stable_id: String,
    /// In lower case, and only if the provider vouches for it.
    pub email: Option<String>,
    /// From the claim that the operator has said holds students' ids.
    pub student_id: Option<PersonId>,
}

/// The secrets of the sessions that were opened.
pub struct SignedIn {
    pub staff: Option<String>,
    /// One for each round or course whose own list has this person.
    pub student: Vec<String>,
    /// The places that they open. `None` is all of them.
    places: Vec<Option<PlaceId>>,
}

impl SignedIn {
    pub fn opens(&self, place: PlaceId) -> bool {
        self.places.contains(&None) || self.places.contains(&Some(place))
    }
}

/// `answer` names the provider's answer, which is taken once.
pub async fn sign_in(ctx: &Context, answer: &str, identity: &Identity) -> AppResult<SignedIn> {
    let mut tx = ctx.app.store.begin().await?;
    if attempts::count(&mut tx, &format!("sso {answer}")).await? > 1 {
        return Err(refusal("sso-expired"));
    }
    let mut signed_in = SignedIn { staff: None, student: Vec::new(), places: Vec::new() };
    if let Some(account) = find_account(&mut tx, identity).await? {
        accept_roles(&mut tx, account).await?;
        signed_in.places.extend(grants::of(&mut tx, account).await?.iter().map(|held| held.grant.place));
        signed_in.staff = Some(passes::issue(&mut tx, PassKind::Session, &Holder::Account(account)).await?);
    }
    for Candidate { place, document, .. } in
        find_members(&mut tx, identity).await?.into_iter().take(MAX_STUDENT_SESSIONS)
    {
        signed_in.places.push(Some(place));
        signed_in.student.push(passes::issue(&mut tx, PassKind::Student, &Holder::Student { place, document }).await?);
    }
    if signed_in.staff.is_none() && signed_in.student.is_empty() {
        let has_name = identity.email.is_some() || identity.student_id.is_some();
        return Err(refusal(if has_name { "sso-unknown" } else { "sso-unverified" }));
    }
    tx.commit_keeping_caches().await?;
    Ok(signed_in)
}

pub fn refusal(id: &'static str) -> AppError {
    AppError::new(ErrorKind::Forbidden, Message::new(id))
}

/// An email finds an account only the first time, so whoever inherits the address does not inherit the account.
async fn find_account(tx: &mut Tx, identity: &Identity) -> AppResult<Option<AccountId>> {
    if let Some(account) = accounts::by_identity(tx, &identity.stable_id).await? {
        return Ok(Some(account.id));
    }
    let Some(email) = &identity.email else { return Ok(None) };
    let Some(account) = accounts::by_email(&mut *tx, email).await? else { return Ok(None) };
    if !accounts::bind_identity(tx, account.id, &identity.stable_id).await? {
        return Ok(None);
    }
    // Whoever invited them has seen the invitation's link, which must not open the account from now on.
    passes::void_of(tx, account.id).await?;
    Ok(Some(account.id))
}

/// The provider vouches for the person, so their roles need no link. A password that somebody else may have chosen must
/// not open those roles too.
async fn accept_roles(tx: &mut Tx, id: AccountId) -> AppResult<()> {
    for held in grants::of(&mut *tx, id).await?.into_iter().filter(|held| held.is_pending) {
        let account = accounts::lock(tx, id).await?;
        if !authority::is_safe_to_give(tx, &account, &held.grant).await? {
            accounts::set_password(tx, id, None, Witness::Nobody).await?;
        }
        grants::give(tx, id, &held.grant).await?;
        authority::void_needless_invitations(tx, &account).await?;
    }
    Ok(())
}

/// Each place's list is matched by itself. Where two of its students fit equally well, neither is taken.
async fn find_members(tx: &mut Tx, identity: &Identity) -> AppResult<Vec<Candidate>> {
    let Identity { stable_id, email, student_id } = identity;
    let candidates = members::candidates(tx, stable_id, email.as_deref(), student_id.as_ref()).await?;
    let fit = |member: &Candidate| match &member.identity {
        Some(tied_to) => (tied_to == stable_id).then_some(2),
        None => Some(u8::from(student_id.as_ref().is_some_and(|id| member.document.is(id.as_str())))),
    };
    let mut found = Vec::new();
    for of_place in candidates.chunk_by(|one, other| one.place == other.place) {
        let Some(best) = of_place.iter().filter_map(fit).max() else { continue };
        let [member] = Vec::from_iter(of_place.iter().filter(|member| fit(member) == Some(best)))[..] else { continue };
        if member.identity.is_some() || members::bind_identity(tx, member, stable_id).await? {
            found.push(member.clone());
        }
    }
    Ok(found)
}
