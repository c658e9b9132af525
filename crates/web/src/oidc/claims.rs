//! What a provider's claims say about a person, and how far they are believed.

use serde_json::{Map, Value};
use ventanilla_app::people::sso::{Identity, refusal};
use ventanilla_app::{AppResult, check};

use super::OidcSettings;

const GOOGLE: &str = "https://accounts.google.com";

pub(super) type Claims = Map<String, Value>;

pub(super) fn identity(settings: &OidcSettings, claims: &Claims) -> AppResult<Identity> {
    let text = |name: &str| match claims.get(name)? {
        Value::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let is_true = |name: &str| claims.get(name).is_some_and(|flag| *flag == true || flag == "true");

    // Microsoft Entra gives each application another `sub`, and says in `xms_edov` whether an email is verified.
    let subject = text("tid").zip(text("oid")).map(|(tenant, object)| format!("{tenant}/{object}")).or(text("sub"));
    let verified = text("email").filter(|_| is_true("email_verified") || is_true("xms_edov"));
    let configured = settings.claim.as_deref().and_then(text);
    let email = [&configured, &verified].into_iter().find_map(|address| check::email(address.as_ref()?).ok());

    // Anybody can open a personal Google account with a university's address. Only `hd` says that it is the university's.
    let of_email = email.as_ref().and_then(|email| Some(email.rsplit_once('@')?.1.to_owned()));
    let domain = text("hd").or(of_email.filter(|_| settings.issuer != GOOGLE));
    let is_allowed = |domain: &String| settings.domains.iter().any(|allowed| allowed.eq_ignore_ascii_case(domain));
    if !settings.domains.is_empty() && !domain.as_ref().is_some_and(is_allowed) {
        return Err(refusal(if email.is_some() { "sso-other-domain" } else { "sso-unverified" }));
    }
    let subject = subject.ok_or_else(|| refusal("sso-failed"))?;
    Ok(Identity { stable_id: format!("{} {subject}", settings.issuer), email, student_id: configured.map(Into::into) })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(issuer: &str, claim: Option<&str>, claims: Value) -> Result<(String, Option<String>), String> {
        let settings = OidcSettings {
            issuer: issuer.into(),
            domains: vec!["u.edu".into()],
            claim: claim.map(Into::into),
            ..OidcSettings::default()
        };
        let found = identity(&settings, claims.as_object().unwrap());
        found.map(|it| (it.stable_id, it.email)).map_err(|error| error.message().id().to_owned())
    }

    #[test]
    fn google_needs_the_hosted_domain() {
        let mut claims = json!({"sub": "1", "email": "Ana@u.edu", "email_verified": true});
        assert_eq!(read(GOOGLE, None, claims.clone()), Err("sso-other-domain".into()));
        claims["hd"] = "u.edu".into();
        assert_eq!(read(GOOGLE, None, claims), Ok((format!("{GOOGLE} 1"), Some("ana@u.edu".into()))));
    }

    #[test]
    fn entra_is_keyed_on_its_object_and_its_email_counts_only_if_verified() {
        let mut claims = json!({"sub": "1", "tid": "t", "oid": "o", "email": "ana@u.edu", "upn": "a1@u.edu"});
        assert_eq!(read("entra", None, claims.clone()), Err("sso-unverified".into()));
        assert_eq!(read("entra", Some("upn"), claims.clone()), Ok(("entra t/o".into(), Some("a1@u.edu".into()))));
        claims["xms_edov"] = true.into();
        assert_eq!(read("entra", None, claims), Ok(("entra t/o".into(), Some("ana@u.edu".into()))));
    }
}
