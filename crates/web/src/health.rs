//! What load balancers and monitors ask.

use std::sync::LazyLock;

use axum::extract::State;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::http::{Access, HandlerResult, Routes, ServerState};

const LATENCY_BUCKETS: [f64; 9] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0];

static METRICS: LazyLock<Option<PrometheusHandle>> =
    LazyLock::new(|| PrometheusBuilder::new().set_buckets(&LATENCY_BUCKETS).ok()?.install_recorder().ok());

pub(crate) fn routes() -> Routes {
    Routes::shared().unguarded("/healthz", async || "ok\n").unguarded("/readyz", ready).get(
        "/metrics",
        Access::Admin,
        report,
    )
}

pub(crate) fn start_metrics() {
    LazyLock::force(&METRICS);
}

/// Histograms keep every sample until this folds them into their buckets.
pub(crate) fn tidy_metrics() {
    METRICS.iter().for_each(PrometheusHandle::run_upkeep);
}

async fn ready(State(server): State<ServerState>) -> HandlerResult<&'static str> {
    server.must_be_current()?;
    server.app.ping().await?;
    Ok("ok\n")
}

async fn report(State(server): State<ServerState>) -> HandlerResult<String> {
    metrics::gauge!("ventanilla_live_pages").set(server.limits.live_pages() as f64);
    metrics::gauge!("ventanilla_mail_waiting").set(ventanilla_app::mail::count_waiting(&server.app).await? as f64);
    Ok(METRICS.iter().map(PrometheusHandle::render).collect())
}
