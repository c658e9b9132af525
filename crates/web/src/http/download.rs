//! Files that a browser saves.

use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use tokio_util::io::ReaderStream;
use ventanilla_app::AppResult;
use ventanilla_app::export::Export;

use super::HandlerResult;

const BYTES_A_READ: usize = 256 * 1024;

pub(crate) fn download(export: AppResult<Export>) -> HandlerResult {
    let Export { name, file_type, length, file } = export?;
    let (extension, media_type) = (file_type.extension(), file_type.media_type());
    let headers = [
        (header::CONTENT_TYPE, media_type.to_owned()),
        // In case a browser shows it all the same.
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'".to_owned()),
        (header::CONTENT_LENGTH, length.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{extension}\"")),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from(file), BYTES_A_READ)))
        .into_response())
}
