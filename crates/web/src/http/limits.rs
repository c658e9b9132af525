//! The bounds that keep memory flat past capacity: each scarce thing refuses quickly instead of queueing without end.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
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

use super::RequestContext;

const LIVE_PAGES: usize = 10_000;
const LARGE_BODIES: usize = 8;

pub(crate) struct Limits {
    writes: DefaultKeyedRateLimiter<u64>,
    hasher: RandomState,
    live_pages: Arc<Semaphore>,
    large_bodies: Arc<Semaphore>,
}

impl Limits {
    pub(crate) fn new(anonymous_writes_per_minute: NonZeroU32) -> Self {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        Self {
            writes: RateLimiter::keyed(Quota::per_minute(anonymous_writes_per_minute)),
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
        self.writes.check_key(&writer).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.writes.clock().now());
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
        self.writes.retain_recent();
        self.writes.shrink_to_fit();
    }
}

fn take(semaphore: &Arc<Semaphore>) -> AppResult<OwnedSemaphorePermit> {
    semaphore.clone().try_acquire_owned().map_err(|_| AppError::busy())
}

/// The nearest hop that is not a trusted proxy. One IPv6 subscriber has a whole /64, so that counts as one address.
pub(super) fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops =
        lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(|hop| hop.trim().parse::<IpAddr>());
    let mut address = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(Ok(hop)) = hops.next()
    {
        address = hop.to_canonical();
    }
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
