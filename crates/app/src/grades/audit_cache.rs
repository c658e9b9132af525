//! Audits that were worked out a moment ago, so that a class that opens its grades at once costs one audit.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::OnceCell;
use ventanilla_files::grades::Audited;
use ventanilla_store::PlaceId;

/// Only an erasure changes an audit. Another server's takes effect here within this time.
const KEPT_FOR: Duration = Duration::from_secs(60);
const MAX_AUDITS: usize = 200;

/// A course, a gradebook, a policy and the group's name, which may change.
type AuditKey = (PlaceId, i64, i64, String);
type CachedAudit = Arc<OnceCell<Option<Arc<Audited>>>>;

#[derive(Default)]
pub(crate) struct AuditCache(Mutex<HashMap<AuditKey, (Instant, CachedAudit)>>);

impl AuditCache {
    pub(crate) fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub(crate) fn entry(&self, key: AuditKey) -> CachedAudit {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, (since, _)| since.elapsed() < KEPT_FOR);
        if all.len() >= MAX_AUDITS && !all.contains_key(&key) {
            return CachedAudit::default();
        }
        all.entry(key).or_insert_with(|| (Instant::now(), CachedAudit::default())).1.clone()
    }
}
