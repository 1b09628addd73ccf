//! A request's work in progress. The connection owns it, so closing the connection stops the work.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::http::StatusCode;
use tokio::task::JoinHandle;
use tokio::time::{Interval, MissedTickBehavior};

use super::error::HttpError;
use crate::api::{Answer, Feed, LINE_EVERY, Refusal};
use crate::search::Cancel;

pub(super) struct Running {
    pub thread: JoinHandle<Result<Answer, Refusal>>,
    pub cancel: Cancel,
    /// Cancels the work when the request's time is up.
    pub overtime: JoinHandle<()>,
}

impl Future for Running {
    type Output = Result<Answer, HttpError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let bug = |fault| HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, format!("a bug: {fault}"));
        Pin::new(&mut self.thread).poll(context).map(|ended| Ok(ended.map_err(bug)??))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.overtime.abort();
    }
}

/// Progress while the job runs, then its answer or its error.
pub(super) struct LineStream {
    job: Option<Running>,
    feed: Arc<Feed>,
    clock: Interval,
}

impl LineStream {
    pub fn new(job: Running, feed: Arc<Feed>) -> Self {
        let mut clock = tokio::time::interval(LINE_EVERY);
        clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { job: Some(job), feed, clock }
    }
}

impl futures_core::Stream for LineStream {
    type Item = Result<String, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(job) = &mut self.job else { return Poll::Ready(None) };
        let line = if let Poll::Ready(answer) = Pin::new(job).poll(context) {
            self.job = None;
            Answer::line(answer)
        } else {
            ready!(self.clock.poll_tick(context));
            self.feed.line()
        };
        Poll::Ready(Some(Ok(line + "\n")))
    }
}
