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
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::words::Message;
use ventanilla_store::Actor;

use super::{Access, RequestContext};

const LIVE_PAGES: usize = 10_000;
const LARGE_BODIES: usize = 8;
/// From one address. Wrong guesses have far lower limits of their own.
const SIGN_INS_A_MINUTE: NonZeroU32 = NonZeroU32::new(20_000).expect("it is not zero");

pub(crate) struct Limits {
    writes: DefaultKeyedRateLimiter<u64>,
    sign_ins: DefaultKeyedRateLimiter<u64>,
    hasher: RandomState,
    live_pages: Arc<Semaphore>,
    large_bodies: Arc<Semaphore>,
}

impl Limits {
    pub(crate) fn new(anonymous_writes_per_minute: NonZeroU32) -> Self {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        Self {
            writes: RateLimiter::keyed(Quota::per_minute(anonymous_writes_per_minute)),
            sign_ins: RateLimiter::keyed(Quota::per_minute(SIGN_INS_A_MINUTE.max(anonymous_writes_per_minute))),
            hasher: RandomState::new(),
            live_pages: semaphore(LIVE_PAGES),
            large_bodies: semaphore(LARGE_BODIES),
        }
    }

    /// A campus shares one address, so a student who has signed in is counted apart.
    pub(super) fn admit_write(&self, ctx: &RequestContext) -> AppResult<()> {
        let writer = match (ctx.actor, ctx.student()) {
            (Actor::Public, Some(document)) => self.hasher.hash_one(document),
            (Actor::Public, None) => self.hasher.hash_one(ctx.address),
            _ => return Ok(()),
        };
        let limiter = if ctx.access == Access::SignIn { &self.sign_ins } else { &self.writes };
        limiter.check_key(&writer).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now());
            AppError::too_many(Message::new("error-too-many"), wait.as_secs() + 1)
        })
    }

    pub(super) fn admit_live_page(&self) -> AppResult<OwnedSemaphorePermit> {
        take(&self.live_pages)
    }

    pub(super) fn admit_large_body(&self) -> AppResult<OwnedSemaphorePermit> {
        take(&self.large_bodies)
    }

    pub(crate) fn live_pages(&self) -> usize {
        LIVE_PAGES - self.live_pages.available_permits()
    }

    pub(crate) fn forget_idle(&self) {
        for limiter in [&self.writes, &self.sign_ins] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

fn take(semaphore: &Arc<Semaphore>) -> AppResult<OwnedSemaphorePermit> {
    semaphore.clone().try_acquire_owned().map_err(|_| AppError::busy())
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
