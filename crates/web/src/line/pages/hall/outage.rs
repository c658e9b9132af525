//! The scripts that keep the hall working while the server cannot be reached, and the routes that they report to.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use ventanilla_app::line::outages::{self, CounterReport, KioskReport};
use ventanilla_app::model::Desk;

use crate::http::{HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::{ISSUERS, STAFF};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .script("line-outage.js", include_str!("../../../../assets/line-outage.js"))
        .script("line-outage-kiosk.js", include_str!("../../../../assets/line-outage-kiosk.js"))
        .script("line-outage-counter.js", include_str!("../../../../assets/line-outage-counter.js"))
        .worker("line-worker.js", include_str!("../../../../assets/line-worker.js"))
        .post("/line/{slug}/kiosk/series", ISSUERS, claim_series)
        .post("/line/{slug}/kiosk/outage", ISSUERS, report_kiosk)
        .post("/line/{slug}/counters/{n}/outage", STAFF, report_counter)
}

async fn claim_series(ctx: RequestContext) -> HandlerResult {
    Ok((StatusCode::CREATED, Json(outages::claim_series(&ctx).await?)).into_response())
}

async fn report_kiosk(ctx: RequestContext, JsonBody(report, _): JsonBody<KioskReport>) -> HandlerResult {
    outages::report_kiosk(&ctx, report).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

async fn report_counter(
    ctx: RequestContext,
    Path((_, counter)): Path<(String, u16)>,
    JsonBody(report, _): JsonBody<CounterReport>,
) -> HandlerResult {
    outages::report_counter(&ctx, counter, report).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
