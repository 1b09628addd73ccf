//! Runs each request's work on a thread, a few at a time.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::body;
use super::error::HttpError;
use super::running::{LineStream, Running};
use crate::api::{Answer, Api, Endpoint, Feed};
use crate::options::Options;
use crate::platform::release_free_memory;
use crate::search::Cancel;
use crate::solver::Solver;

/// The searches that may run at once. Each has an equal share of the memory, in which the largest board must fit.
const MOST_SEARCHES: u64 = 4;
const LEAST_SHARE: u64 = 14 << 20;
/// For each place, the bytes of the requests that are being read or are waiting for one.
const WAITING_BYTES: usize = 2 * body::MOST_BYTES;
/// The time for one request, unless the server is given another.
const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// A page that cancels a search and starts another should find the first one's place free.
const PATIENCE: Duration = Duration::from_secs(1);
/// Time for a search to notice its own limit, and to give that as its reason.
const GRACE: Duration = Duration::from_secs(1);
const JSON_LINES: &str = "application/x-ndjson";

/// What all requests share.
pub(super) struct Jobs {
    api: Api,
    time_limit: Duration,
    stop: Cancel,
    /// A permit for each byte.
    waiting: Semaphore,
    places: u64,
    /// Searches can take every place of their own, and the page can still be played.
    searches: Arc<Semaphore>,
    lookups: Arc<Semaphore>,
}

impl Jobs {
    /// The limits in `caps` bind every request, and `stop` cancels them all.
    pub fn new(caps: Options, stop: Cancel) -> Self {
        let time_limit = caps.time_limit.unwrap_or(DEFAULT_TIME);
        let places = (caps.working_memory() / LEAST_SHARE).clamp(1, MOST_SEARCHES);
        let caps = Options {
            time_limit: Some(time_limit),
            max_memory: Some(caps.working_memory() / places),
            threads: Some(caps.thread_count()),
            ..caps
        };
        let [searches, lookups] = [(); 2].map(|()| Arc::new(Semaphore::new(places as usize)));
        let (api, waiting) = (Api::new(Solver::new(), caps), Semaphore::new(places as usize * WAITING_BYTES));
        Self { api, time_limit, stop, waiting, places, searches, lookups }
    }

    pub async fn answer(
        self: Arc<Self>,
        route: &'static Endpoint,
        http: axum::extract::Request,
    ) -> Result<Response, HttpError> {
        let mut accepted = http.headers().get_all(header::ACCEPT).iter().flat_map(|accept| accept.to_str());
        let (streams, feed) = (accepted.any(|accept| accept.contains(JSON_LINES)), Feed::new());
        let job = self.start(route, http.into_body(), feed.clone()).await?;
        let (kind, body) = match streams {
            true => (JSON_LINES, Body::from_stream(LineStream::new(job, feed))),
            false => match job.await? {
                Answer::Json(text) => ("application/json", Body::from(text + "\n")),
                Answer::Document("svg", text) => ("image/svg+xml", text.into()),
                Answer::Document(_, text) => ("text/plain; charset=utf-8", text.into()),
            },
        };
        Ok(([(header::CONTENT_TYPE, kind)], body).into_response())
    }

    async fn start(
        self: Arc<Self>,
        route: &'static Endpoint,
        body: Body,
        feed: Arc<Feed>,
    ) -> Result<Running, HttpError> {
        let busy = || {
            let jobs = if self.places == 1 { "1 job".into() } else { format!("{} jobs", self.places) };
            let message = format!("the server is busy with {jobs}, which is its limit; try again soon");
            HttpError::new(StatusCode::SERVICE_UNAVAILABLE, message)
        };
        let room = self.waiting.acquire_many(body::expected_bytes(&body) as u32);
        let waiting = timeout(PATIENCE, room).await.map_err(|_| busy())?;
        let body = body::read(body).await?;
        let places = if route.searches { &self.searches } else { &self.lookups };
        let place = timeout(PATIENCE, places.clone().acquire_owned()).await.map_err(|_| busy())?;
        drop(waiting);

        let cancel = self.stop.child();
        // Limits are for each board, and a request may have many, so this is what bounds the whole of it.
        let (time, late) = (self.time_limit.saturating_add(GRACE), cancel.clone());
        let overtime = tokio::spawn(async move {
            tokio::time::sleep(time).await;
            late.cancel();
        });
        let switch = cancel.clone();
        let thread = tokio::task::spawn_blocking(move || {
            // The place is held until the work has really stopped, not just until its client has gone.
            let _place = place;
            // What the last answer held has been freed by now.
            release_free_memory();
            self.api.answer(route, &body, &feed, switch)
        });
        Ok(Running { thread, cancel, overtime })
    }
}
