//! Reads a request's body, within limits on its size and time.

use std::error::Error;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use http_body_util::LengthLimitError;

use super::error::HttpError;

/// Room for a board and a goal at the limit of 1 MiB each.
pub(super) const MOST_BYTES: usize = 2 << 20;
/// What a connection reads ahead, which is also the most that a request's headers may take.
pub(super) const BUFFER_BYTES: usize = 64 << 10;
/// The time for a request's headers to arrive, and as much again for its body.
pub(super) const ARRIVAL_TIME: Duration = Duration::from_secs(10);

/// The memory that `body` will take once it is read, with its connection's.
pub(super) fn expected_bytes(body: &Body) -> usize {
    let length = body.size_hint().upper().and_then(|length| usize::try_from(length).ok());
    length.unwrap_or(MOST_BYTES).clamp(BUFFER_BYTES, MOST_BYTES)
}

pub(super) async fn read(body: Body) -> Result<Bytes, HttpError> {
    let (status, message) = match tokio::time::timeout(ARRIVAL_TIME, axum::body::to_bytes(body, MOST_BYTES))
        .await
    {
        Ok(Ok(bytes)) => return Ok(bytes),
        Ok(Err(fault)) if fault.source().is_some_and(<dyn Error>::is::<LengthLimitError>) => (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the request is larger than {} MiB, which is the limit", MOST_BYTES >> 20),
        ),
        Ok(Err(_)) => (StatusCode::BAD_REQUEST, "the request's body is cut short or wrongly chunked".into()),
        Err(_) => (
            StatusCode::REQUEST_TIMEOUT,
            format!("the request's body did not arrive in {} s, which is the limit", ARRIVAL_TIME.as_secs()),
        ),
    };
    Err(HttpError::new(status, message))
}
