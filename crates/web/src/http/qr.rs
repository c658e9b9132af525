//! A link that a phone's camera can read from paper or a screen.

use fast_qr::convert::Builder;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use ventanilla_app::AppError;

use super::HandlerResult;

/// As SVG.
pub(crate) fn qr_code(link: &str) -> HandlerResult<String> {
    let code = QRBuilder::new(link).ecl(ECL::M).build().map_err(AppError::internal)?;
    Ok(SvgBuilder::default().margin(3).to_str(&code))
}
