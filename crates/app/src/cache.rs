//! Caching for one second what every request would otherwise ask the database.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ventanilla_store::{Result, Store};

/// A change made through this server shows at once; one made through another shows within this time.
const FRESH: Duration = Duration::from_secs(1);

/// Only what exists is remembered, so made-up keys cannot fill it.
pub(crate) struct TtlCache<K, V> {
    store: Store,
    memory: Mutex<Memory<K, V>>,
}

struct Memory<K, V> {
    since: (u64, Instant),
    values: HashMap<K, Arc<V>>,
}

impl<K: Eq + Hash, V> TtlCache<K, V> {
    pub(crate) fn new(store: &Store) -> Self {
        let memory = Memory { since: (store.revision(), Instant::now()), values: HashMap::new() };
        Self { store: store.clone(), memory: Mutex::new(memory) }
    }

    pub(crate) async fn get(&self, key: K, load: impl Future<Output = Result<Option<V>>>) -> Result<Option<Arc<V>>> {
        let since = {
            let memory = self.memory();
            if let Some(value) = memory.values.get(&key) {
                return Ok(Some(value.clone()));
            }
            memory.since
        };
        let Some(value) = load.await?.map(Arc::new) else { return Ok(None) };

        // If something was committed during the load, the value may already be old.
        let mut memory = self.memory();
        if memory.since == since {
            memory.values.insert(key, value.clone());
        }
        Ok(Some(value))
    }

    fn memory(&self) -> MutexGuard<'_, Memory<K, V>> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let revision = self.store.revision();
        if memory.since.0 != revision || memory.since.1.elapsed() > FRESH {
            *memory = Memory { since: (revision, Instant::now()), values: HashMap::new() };
        }
        memory
    }
}
