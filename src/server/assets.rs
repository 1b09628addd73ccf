//! The page's files. A request can only name one of these. A release build holds them, and a debug build reads them
//! from the checkout, so that a change needs no new build.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::error::HttpError;

#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct PageFiles;

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response, HttpError> {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file =
        PageFiles::get(name).ok_or_else(|| HttpError::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    Ok(match method {
        Method::GET | Method::HEAD => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response()
        }
        _ => ([(header::ALLOW, "GET,HEAD")], HttpError::wrong_method()).into_response(),
    })
}
