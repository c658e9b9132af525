//! The bounds that keep memory flat past capacity: each scarce thing refuses quickly instead of queueing without end.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use ventanilla_app::model::Actor;
use ventanilla_app::{AppError, AppResult, PlaceQueues};
use ventanilla_sheets::words::Message;

use super::Access;

const PUBLIC_LIVE_PAGES: usize = 10_000;
/// Staff and paired screens have room of their own, which no crowd can take.
const STAFF_LIVE_PAGES: usize = 1_000;
/// A place's public pages are drawn again this many at a time, so that a display's update never queues behind thousands.
const PUBLIC_REDRAWS: usize = 2;
/// Of all the large bodies that staff have in memory. Students' attachments have as much again.
const LARGE_BODY_BYTES: usize = 256 << 20;
/// From one address. Wrong guesses have far lower limits of their own.
const SIGN_INS_A_MINUTE: NonZeroU32 = NonZeroU32::new(20_000).expect("it is not zero");

pub(crate) struct Limits {
    writes: DefaultKeyedRateLimiter<u64>,
    sign_ins: DefaultKeyedRateLimiter<u64>,
    hasher: RandomState,
    public_pages: Arc<Semaphore>,
    staff_pages: Arc<Semaphore>,
    pub(super) public_redraws: PlaceQueues,
    large_body_bytes: Arc<Semaphore>,
    attachment_bytes: Arc<Semaphore>,
    pub(super) large_body_turns: Semaphore,
}

impl Limits {
    pub(crate) fn new(anonymous_writes_per_minute: NonZeroU32) -> Self {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        Self {
            writes: RateLimiter::keyed(Quota::per_minute(anonymous_writes_per_minute)),
            sign_ins: RateLimiter::keyed(Quota::per_minute(SIGN_INS_A_MINUTE.max(anonymous_writes_per_minute))),
            hasher: RandomState::new(),
            public_pages: semaphore(PUBLIC_LIVE_PAGES),
            staff_pages: semaphore(STAFF_LIVE_PAGES),
            public_redraws: PlaceQueues::new(PUBLIC_REDRAWS),
            large_body_bytes: semaphore(LARGE_BODY_BYTES),
            attachment_bytes: semaphore(LARGE_BODY_BYTES),
            large_body_turns: Semaphore::new(1),
        }
    }

    /// A campus shares one address, so a student who has signed in is counted apart.
    pub(super) fn admit_write(&self, ctx: &ventanilla_app::Context, address: IpAddr, access: Access) -> AppResult<()> {
        let writer = match (ctx.actor, ctx.student()) {
            (Actor::Public, Some(document)) => self.hasher.hash_one(document),
            (Actor::Public, None) => self.hasher.hash_one(address),
            _ => return Ok(()),
        };
        let limiter = if access == Access::SignIn { &self.sign_ins } else { &self.writes };
        limiter.check_key(&writer).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now());
            AppError::too_many(Message::new("error-too-many"), wait.as_secs() + 1)
        })
    }

    pub(super) fn admit_live_page(&self, access: Access) -> AppResult<OwnedSemaphorePermit> {
        take(if access.is_public() { &self.public_pages } else { &self.staff_pages }, 1)
    }

    pub(super) fn admit_body_bytes(
        &self,
        ctx: &ventanilla_app::Context,
        bytes: usize,
    ) -> AppResult<OwnedSemaphorePermit> {
        take(
            if ctx.viewer.account.is_some() { &self.large_body_bytes } else { &self.attachment_bytes },
            bytes.try_into().unwrap_or(u32::MAX),
        )
    }

    pub(crate) fn live_pages(&self) -> usize {
        PUBLIC_LIVE_PAGES + STAFF_LIVE_PAGES
            - self.public_pages.available_permits()
            - self.staff_pages.available_permits()
    }

    pub(crate) fn forget_idle(&self) {
        for limiter in [&self.writes, &self.sign_ins] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

fn take(semaphore: &Arc<Semaphore>, permits: u32) -> AppResult<OwnedSemaphorePermit> {
    semaphore.clone().try_acquire_many_owned(permits).map_err(|_| AppError::busy())
}

/// The nearest hop that is not a trusted proxy. One IPv6 subscriber has a whole /64, so that counts as one address.
pub(super) fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(forwarded_address);
    let mut address = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(Some(hop)) = hops.next()
    {
        address = hop.to_canonical();
    }
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Some proxies add the client's port, as in `192.0.2.1:5678` or `[2001:db8::1]:5678`.
fn forwarded_address(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    hop.trim_matches(['[', ']']).parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_may_carry_a_port() {
        let proxy: IpAddr = "127.0.0.1".parse().unwrap();
        for (header, client) in [
            ("198.51.100.9, 192.0.2.1:5678", "192.0.2.1"),
            ("192.0.2.1, 127.0.0.1:80", "192.0.2.1"),
            ("[2001:db8::1]:5678", "2001:db8::"),
            ("[2001:db8::1]", "2001:db8::"),
            ("unknown", "127.0.0.1"),
        ] {
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), header.parse().unwrap())]);
            assert_eq!(client_address(proxy, &headers, &[proxy.into()]).to_string(), client);
        }
    }
}
