//! What a branch offers. The ledger holds each service's code and counters, and the profile its name.

use std::num::NonZeroU16;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::line::live::{Branch, Command, MAX_SERVICES, Service, ServiceId, Slots};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::profile::{BranchProfile, MAX_SERVICE_MINUTES, ServiceName};
use super::writer::{BranchTransaction, write};
use crate::check::{self, Check};
use crate::edits::{Patch, Seen, Version, present};
use crate::{AppError, AppResult, Context};

const MAX_CODE_CHARS: usize = 24;

#[derive(Clone, Deserialize, ToSchema)]
pub struct NewService {
    /// Letters, digits, `-` or `_`, starting with a letter. Tickets start with a code of up to three letters, and with
    /// the first letter of a longer one. A service is the same one for as long as its code is.
    #[schema(example = "C")]
    pub code: String,
    #[schema(example = "Caja")]
    pub name: String,
    /// What the kiosk draws for it: `cash`, `card`, `account`, `loan`, `pension`, `document`, `question`, `complaint`,
    /// `parcel`, `health`, `study`, `calendar` or `ticket`. If empty, its name suggests one. If left out, it stays.
    pub picture: Option<String>,
    pub service_minutes: f64,
    /// The numbers of the counters that serve it.
    pub counters: Vec<u16>,
    /// Those of them that prefer it, within each class, to their other services. If left out, those that still serve it stay.
    pub main_counters: Option<Vec<u16>>,
    /// If left out, they stay as they are. With `null`, the service offers none.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<AppointmentSlots>)]
    pub appointments: Patch<AppointmentSlots>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
pub struct AppointmentSlots {
    pub slot_minutes: u32,
    /// How many people can book each slot.
    pub per_slot: u32,
}

impl NewService {
    /// A service as it is now.
    pub fn of(ctx: &Context, profile: &BranchProfile, service: &Service) -> Self {
        let slots =
            |it: Slots| AppointmentSlots { slot_minutes: it.minutes.get().into(), per_slot: it.per_slot.get().into() };
        Self {
            code: service.code.clone(),
            name: profile.service_name(ctx, service.id),
            picture: profile.services.get(usize::from(service.id.0)).map(|named| named.picture.clone()),
            service_minutes: (f64::from(service.service_seconds) / 0.6).round() / 100.0,
            counters: service.counters.clone(),
            main_counters: Some(service.main_at.clone()),
            appointments: Some(service.appointments.map(slots)),
        }
    }

    fn main_at(&self) -> &[u16] {
        self.main_counters.as_deref().unwrap_or_default()
    }
}

pub fn version(branch: &Branch, profile: &BranchProfile) -> Version {
    Version::of(&(branch.services(), &profile.services))
}

/// The service that a program names, or else the first.
pub fn by_code(branch: &Branch, code: Option<&str>) -> AppResult<ServiceId> {
    let Some(code) = code.map(str::trim) else { return Ok(branch.first_service()) };
    let found = branch.services().iter().find(|service| service.code.eq_ignore_ascii_case(code));
    found.map(|service| service.id).ok_or_else(|| {
        let codes: Vec<&str> = branch.services().iter().map(|service| service.code.as_str()).collect();
        let fault = Message::new("line-no-such-service").with("found", Problem::quote(code));
        AppError::field("service", fault.with("codes", codes.join(", ")))
    })
}

/// Replaces the branch's services at once. A fault is in a field such as `services[0].code`.
pub async fn replace(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: Vec<NewService>) -> AppResult<()> {
    write(ctx, write_ctx, move |tx, _| {
        seen.must_be(&version(tx.state(), &tx.settings()?))?;
        offer(tx, &input)
    })
    .await
}

pub(super) fn offer(tx: &mut BranchTransaction<'_>, input: &[NewService]) -> AppResult<()> {
    if !(1..=MAX_SERVICES).contains(&input.len()) {
        return Err(AppError::invalid(Message::new("line-services-count").with("max", MAX_SERVICES)));
    }
    let (mut profile, mut check) = (tx.settings::<BranchProfile>()?, Check::default());
    let read: Vec<_> = (0..input.len()).map(|index| read(&mut check, tx.state(), input, index)).collect();
    let read: Vec<(Service, String)> = check.finish(read.into_iter().collect())?;

    let mut services = Vec::new();
    for ((service, name), sent) in read.into_iter().zip(input) {
        // A branch's first named service takes over the tickets and the experience of its unnamed one.
        let known = profile.services.iter().position(|known| known.code.eq_ignore_ascii_case(&service.code));
        let has_had_appointments =
            service.appointments.is_some() || known.is_some_and(|it| profile.services[it].has_had_appointments);
        let picture = sent.picture.clone().or(known.map(|it| profile.services[it].picture.clone())).unwrap_or_default();
        let place = known.unwrap_or(profile.services.len());
        let id = u16::try_from(place).map_err(|_| AppError::invalid(Message::new("field-invalid")))?;
        profile.services.splice(
            place..place + usize::from(known.is_some()),
            [ServiceName { code: service.code.clone(), name, has_had_appointments, picture }],
        );
        services.push(Service { id: ServiceId(id), ..service });
    }
    if let Some(in_use) = tx.state().stranded_by(&services) {
        let name = profile.services.get(usize::from(in_use.0)).map_or("", |service| &service.name);
        return Err(AppError::conflict(Message::new("line-service-in-use").with("service", name)));
    }
    tx.decide(Command::Offer(services))?;
    Ok(tx.set_settings(&profile)?)
}

fn read(check: &mut Check, branch: &Branch, all: &[NewService], index: usize) -> Option<(Service, String)> {
    let (input, earlier) = (&all[index], &all[..index]);
    let field = |name| format!("services[{index}].{name}");
    let code = check.field(field("code"), code(input.code.trim(), earlier));
    let name = check.field(field("name"), check::name(&input.name));
    if input.picture.as_ref().is_some_and(|it| !it.is_empty() && super::pictures::named(it).is_none()) {
        check.fault(field("picture"), Message::new("field-invalid"));
    }
    let seconds =
        Some((input.service_minutes * 60.0).round() as u32).filter(|it| (1..=MAX_SERVICE_MINUTES * 60).contains(it));
    let fault = Message::new("field-range").with("min", 1).with("max", MAX_SERVICE_MINUTES);
    let seconds = check.field(field("service_minutes"), seconds.ok_or(fault));

    let mut counters = input.counters.clone();
    counters.sort_unstable();
    counters.dedup();
    let unknown = counters.iter().find(|counter| branch.counter(**counter).is_none());
    let fault = |counter: &u16| {
        Message::new("line-no-such-counter").with("counter", *counter).with("max", branch.settings().counters)
    };
    check.field(field("counters"), unknown.map(fault).map_or(Ok(()), Err));
    let is_astray = |counter| !counters.contains(counter) || earlier.iter().any(|it| it.main_at().contains(counter));
    let astray = input.main_at().iter().find(|counter| is_astray(*counter));
    let fault = |counter: &u16| Message::new("line-main-counter-astray").with("counter", *counter);
    check.field(field("main_counters"), astray.map(fault).map_or(Ok(()), Err));

    let current = branch.services().iter().find(|service| service.code.eq_ignore_ascii_case(input.code.trim()));
    let is_main = |counter: &u16| match &input.main_counters {
        Some(given) => given.contains(counter),
        None => {
            current.is_some_and(|it| it.main_at.contains(counter))
                && all.iter().all(|it| !it.main_at().contains(counter))
        }
    };
    let main_at = counters.iter().copied().filter(is_main).collect();
    let mut count =
        |name, count| NonZeroU16::new(check.field(field(name), check::within(count, 1, MAX_SERVICE_MINUTES))? as u16);
    let slots = |given: AppointmentSlots| {
        let (minutes, per_slot) = (count("slot_minutes", given.slot_minutes), count("per_slot", given.per_slot));
        Some(Slots { minutes: minutes?, per_slot: per_slot? })
    };
    let appointments = match input.appointments {
        Some(given) => given.and_then(slots),
        None => current.and_then(|service| service.appointments),
    };
    Some((Service { main_at, appointments, ..Service::new(ServiceId::default(), code?, seconds?, counters) }, name?))
}

fn code<'a>(code: &'a str, earlier: &[NewService]) -> Result<&'a str, Message> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if code.len() > MAX_CODE_CHARS
        || !code.starts_with(|c: char| c.is_ascii_alphabetic())
        || !code.chars().all(is_allowed)
    {
        Err(Message::new("line-expected-code"))
    } else if earlier.iter().any(|other| other.code.trim().eq_ignore_ascii_case(code)) {
        Err(Message::new("line-code-repeated"))
    } else {
        Ok(code)
    }
}
