//! Each branch's latest simulation. It is made with no lock held on the branch, and shared by everyone who looks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use ventanilla_rules::line::live::{Branch, Simulation, Snapshot};
use ventanilla_store::PlaceId;
use ventanilla_store::ledger::Watch;

use crate::{AppError, AppResult};

type Latest = Arc<tokio::sync::Mutex<Option<Arc<Simulation>>>>;

#[derive(Default)]
pub(crate) struct Forecasts(Mutex<HashMap<PlaceId, Latest>>);

impl Forecasts {
    /// A simulation of the branch as this server last heard of it. Those who ask while one is being made wait for it.
    pub(crate) async fn current(&self, place: PlaceId, branch: &Watch<Branch, AppError>) -> AppResult<Arc<Simulation>> {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(place).or_default().clone();
        let mut latest = latest.lock().await;
        let held = branch.read(|branch, now| {
            let held = latest.clone().filter(|simulation| simulation.holds(branch, now));
            held.ok_or_else(|| Box::new(Snapshot::of(branch, now)))
        });
        match held.await? {
            Ok(simulation) => Ok(simulation),
            // It takes well under a millisecond, so it does not queue behind uploads and passwords in `run_blocking`.
            Err(snapshot) => {
                let simulation =
                    tokio::task::spawn_blocking(|| snapshot.simulate()).await.map_err(AppError::internal)?;
                Ok(latest.insert(Arc::new(simulation)).clone())
            }
        }
    }
}
