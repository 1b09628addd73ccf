//! Runs each request's work on a thread, a few at a time, and cancels it when its connection closes.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request as HttpRequest;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::App;
use super::progress::{Lines, News};
use super::refusal::Refusal;
use super::request::Request;
use crate::bounds::Watch;
use crate::search::Cancel;

/// The searches that may run at once. Each has an equal share of the memory.
pub(super) const SEARCHES: usize = 4;
/// Requests that are being read or are waiting for a thread.
const WAITING: usize = 64;
/// A page that cancels a search and starts another should find the first one's place free.
const PATIENCE: Duration = Duration::from_secs(1);
/// Time for a search to notice its own limit, and to give that as its reason.
const GRACE: Duration = Duration::from_secs(1);
/// Room for a board and a goal at the limit of 1 MiB each.
const BODY_BYTES: usize = 2 << 20;
const BODY_TIME: Duration = Duration::from_secs(10);
const JSON_LINES: &str = "application/x-ndjson";

pub(super) struct Jobs {
    stop: Cancel,
    waiting: Semaphore,
    searches: Arc<Semaphore>,
    lookups: Arc<Semaphore>,
}

/// Searches can take every place of their own, and the page can still be played.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    Search,
    Lookup,
}

pub(super) enum Answer {
    Json(String),
    Svg(String),
}

pub(super) type Work = fn(&App, Request, &Watch) -> Result<Answer, Refusal>;

impl Jobs {
    pub fn new(stop: Cancel) -> Self {
        let places = || Arc::new(Semaphore::new(SEARCHES));
        Self { stop, waiting: Semaphore::new(WAITING), searches: places(), lookups: places() }
    }
}

pub(super) async fn answer(
    app: Arc<App>,
    lane: Lane,
    work: Work,
    http: HttpRequest,
) -> Result<Response, Refusal> {
    let busy = || {
        let message = format!("the server is busy with {SEARCHES} jobs, which is its limit; try again soon");
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
    };
    let accepted = http.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    let streams = accepted.is_some_and(|accept| accept.contains(JSON_LINES));

    let waiting = app.jobs.waiting.try_acquire().map_err(|_| busy())?;
    let body = read_body(http.into_body()).await?;
    let places = match lane {
        Lane::Search => &app.jobs.searches,
        Lane::Lookup => &app.jobs.lookups,
    };
    let place = timeout(PATIENCE, places.clone().acquire_owned()).await.map_err(|_| busy())?;
    drop(waiting);

    let (cancel, news) = (app.jobs.stop.child(), News::default());
    let heard = news.clone();
    let watch = Watch::default().cancel(cancel.clone()).listen(move |progress| heard.take_in(progress));
    // Limits are for each board, and a request may have many, so this is what bounds the whole of it.
    let overtime = app.caps.time_limit.map(|time| {
        let cancel = cancel.clone();
        tokio::spawn(async move {
            tokio::time::sleep(time.saturating_add(GRACE)).await;
            cancel.cancel();
        })
    });
    let thread = tokio::task::spawn_blocking(move || {
        // The place is held until the work has really stopped, not just until its client has gone.
        let _place = place;
        work(&app, Request::parse(&body)?, &watch)
    });
    let job = Running { thread, cancel, overtime };
    if streams {
        return Ok(
            ([(header::CONTENT_TYPE, JSON_LINES)], Body::from_stream(Lines::new(job, news))).into_response()
        );
    }
    Ok(match job.await? {
        Answer::Json(text) => ([(header::CONTENT_TYPE, "application/json")], text + "\n").into_response(),
        Answer::Svg(text) => ([(header::CONTENT_TYPE, "image/svg+xml")], text).into_response(),
    })
}

async fn read_body(body: Body) -> Result<axum::body::Bytes, Refusal> {
    let too_slow =
        format!("the request's body did not arrive in {} s, which is the limit", BODY_TIME.as_secs());
    let too_large = format!("the request is larger than {} MiB, which is the limit", BODY_BYTES >> 20);
    timeout(BODY_TIME, axum::body::to_bytes(body, BODY_BYTES))
        .await
        .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, too_slow))?
        .map_err(|_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_large))
}

impl Answer {
    pub fn json(value: &impl serde::Serialize) -> Self {
        Self::Json(serde_json::to_string(value).expect("answers have only text keys"))
    }

    /// The answer as one line of JSON.
    pub fn into_line(self) -> String {
        match self {
            Self::Json(text) => text,
            Self::Svg(text) => serde_json::json!({ "svg": text }).to_string(),
        }
    }
}

/// Work on a thread. The connection owns this, so closing the connection drops it and stops the work.
pub(super) struct Running {
    thread: JoinHandle<Result<Answer, Refusal>>,
    cancel: Cancel,
    overtime: Option<JoinHandle<()>>,
}

impl Future for Running {
    type Output = Result<Answer, Refusal>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.thread).poll(context).map(|ended| {
            ended
                .map_err(|fault| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("a bug: {fault}")))?
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.overtime.iter().for_each(JoinHandle::abort);
    }
}
