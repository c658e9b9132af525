//! What a provider's claims say about a person, and how far they are believed.

use serde_json::{Map, Value};
use ventanilla_app::people::sso::{Identity, refusal};
use ventanilla_app::{AppResult, check};

use super::OidcSettings;

pub(super) const GOOGLE: &str = "https://accounts.google.com";

pub(super) type Claims = Map<String, Value>;

pub(super) fn identity(settings: &OidcSettings, claims: &Claims) -> AppResult<Identity> {
    let text = |name: &str| match claims.get(name)? {
        Value::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let is_true = |name: &str| {
        claims.get(name).is_some_and(|flag| *flag == true)
            || text(name).is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"))
    };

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
        let cause = domain.map_or("the claims give no verified domain".to_owned(), |it| format!("the domain is {it}"));
        return Err(refusal(if email.is_some() { "sso-other-domain" } else { "sso-unverified" }).caused_by(cause));
    }
    // Nor does Google check that its owner still has that address.
    let is_googles_own = text("hd").is_some() || email.as_ref().is_some_and(|email| email.ends_with("@gmail.com"));
    if settings.issuer == GOOGLE && !is_googles_own {
        return Err(refusal("sso-other-domain").caused_by("a personal Google account with another provider's address"));
    }

    let subject = subject.ok_or_else(|| refusal("sso-failed").caused_by("the token has no subject"))?;
    Ok(Identity { stable_id: format!("{} {subject}", settings.issuer), email, student_id: configured.map(Into::into) })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const ENTRA: &str = "https://login.microsoftonline.com/t/v2.0";

    fn read(issuer: &str, claim: Option<&str>, claims: Value) -> Result<(String, Option<String>), String> {
        let settings = OidcSettings {
            issuer: issuer.into(),
            domains: vec!["u.edu".into()],
            claim: claim.map(Into::into),
            ..OidcSettings::default()
        };
        let found = identity(&super::super::Oidc::new(settings).unwrap().settings, claims.as_object().unwrap());
        found.map(|it| (it.stable_id, it.email)).map_err(|error| error.message().id().to_owned())
    }

    #[test]
    fn google_needs_the_hosted_domain() {
        let mut claims = json!({"sub": "1", "email": "Ana@u.edu", "email_verified": true});
        assert_eq!(read(GOOGLE, None, claims.clone()), Err("sso-other-domain".into()));
        assert_eq!(read(&format!("{GOOGLE}/"), None, claims.clone()), Err("sso-other-domain".into()));
        claims["hd"] = "u.edu".into();
        assert_eq!(read(GOOGLE, None, claims.clone()), read(&format!("{GOOGLE}/"), None, claims.clone()));
        assert_eq!(read(GOOGLE, None, claims), Ok((format!("{GOOGLE} 1"), Some("ana@u.edu".into()))));
    }

    #[test]
    fn entra_is_keyed_on_its_object_and_its_email_counts_only_if_verified() {
        let mut claims = json!({"sub": "1", "tid": "t", "oid": "o", "email": "ana@u.edu", "upn": "a1@u.edu"});
        assert_eq!(read(ENTRA, None, claims.clone()), Err("sso-unverified".into()));
        assert_eq!(read(ENTRA, Some("upn"), claims.clone()), Ok((format!("{ENTRA} t/o"), Some("a1@u.edu".into()))));
        for (flag, is_verified) in [(json!(true), true), (json!("1"), true), (json!(1), true), (json!("0"), false)] {
            claims["xms_edov"] = flag;
            assert_eq!(read(ENTRA, None, claims.clone()).is_ok(), is_verified);
        }
    }
}
