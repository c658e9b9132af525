//! The stylesheet, the icon and the shared script, all inside the binary.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use sha2::{Digest, Sha256};
use ventanilla_app::office::colour::{Colour, Palette};

use super::Routes;

/// One stylesheet for the browser, in several files for the reader.
const STYLE: &str = concat!(
    include_str!("../../assets/base.css"),
    include_str!("../../assets/layout.css"),
    include_str!("../../assets/forms.css"),
    include_str!("../../assets/components.css"),
    include_str!("../../assets/table.css"),
    include_str!("../../assets/records.css"),
    include_str!("../../assets/seats.css"),
    include_str!("../../assets/grades.css"),
    include_str!("../../assets/line.css"),
    include_str!("../../assets/line-screens.css"),
    include_str!("../../assets/line-wall.css"),
    include_str!("../../assets/line-print.css"),
);

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(crate) fn routes() -> Routes {
    Routes::shared()
        .asset("/assets/ventanilla.css", "text/css; charset=utf-8", STYLE)
        .unguarded("/assets/colours/{colour}", colours)
        .asset("/assets/icon.svg", "image/svg+xml", include_str!("../../assets/icon.svg"))
        .script("page.js", include_str!("../../assets/page.js"))
        .script("live.js", include_str!("../../assets/live.js"))
}

/// The stylesheet that puts an institution's colour in the place of the usual one.
async fn colours(Path(colour): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let Palette { brand, accent, dark, soft, second } =
        colour.parse::<Colour>().or(Err(StatusCode::NOT_FOUND))?.palette();
    let style = format!(
        ":root {{ --brand: {brand}; --accent: {accent}; --accent-dark: {dark}; --accent-soft: {soft}; --second: {second}; }}"
    );
    Ok(([(header::CONTENT_TYPE, "text/css"), (header::CACHE_CONTROL, "max-age=86400")], style))
}

impl Routes {
    /// A script at `/assets/{name}`.
    pub(crate) fn script(self, name: &str, source: &'static str) -> Self {
        self.asset(&format!("/assets/{name}"), SCRIPT, source)
    }

    /// A service worker at `/{name}`. It can only watch the paths below its own folder.
    pub(crate) fn worker(self, name: &str, source: &'static str) -> Self {
        self.asset(&format!("/{name}"), SCRIPT, source)
    }

    /// A browser asks each time whether its copy is current, so an upgrade reaches every screen at its next load.
    pub(crate) fn asset(self, path: &str, content_type: &'static str, contents: &'static str) -> Self {
        let tag = format!("\"{}\"", hex::encode(&Sha256::digest(contents)[..8]));
        self.unguarded(path, move |request: HeaderMap| async move {
            let headers = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "no-cache")];
            if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
                (StatusCode::NOT_MODIFIED, headers).into_response()
            } else {
                (headers, [(header::CONTENT_TYPE, content_type)], contents).into_response()
            }
        })
    }
}
