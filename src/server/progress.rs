//! A search's news, gathered into the `progress` lines of a streamed answer.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::time::{Interval, MissedTickBehavior};

use super::jobs::Running;
use crate::bounds::Progress;
use crate::platform::locked;
use crate::search::Cost;

const LINE_EVERY: Duration = Duration::from_millis(100);

#[derive(Default, Serialize)]
struct Snapshot {
    best: Option<Cost>,
    lower_bound: Option<Cost>,
    expanded: u64,
    building: Option<f64>,
    seconds: f64,
    notices: Vec<String>,
}

/// The latest news. Only the latest is kept, so a slow reader costs no memory.
#[derive(Clone, Default)]
pub(super) struct News(Arc<Mutex<Snapshot>>);

impl News {
    pub fn take_in(&self, news: Progress) {
        let mut known = locked(&self.0);
        match news {
            Progress::Bound(cost) => known.lower_bound = known.lower_bound.max(Some(cost)),
            Progress::Best(cost) => known.best = Some(known.best.map_or(cost, |best| best.min(cost))),
            Progress::Expanded(count) => (known.expanded, known.building) = (count, None),
            Progress::Building(done) => known.building = Some(done).filter(|&done| done < 1.0),
            Progress::Notice(words) if !known.notices.contains(&words) => known.notices.push(words),
            Progress::Notice(_) => {}
        }
    }

    fn line(&self, elapsed: Duration) -> String {
        let mut known = locked(&self.0);
        known.seconds = elapsed.as_secs_f64();
        serde_json::json!({ "progress": *known }).to_string()
    }
}

/// JSON Lines: progress while the job runs, then its answer or its error. Dropping this cancels the job.
pub(super) struct Lines {
    job: Option<Running>,
    news: News,
    started: Instant,
    clock: Interval,
}

impl Lines {
    pub fn new(job: Running, news: News) -> Self {
        let mut clock = tokio::time::interval(LINE_EVERY);
        clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { job: Some(job), news, started: Instant::now(), clock }
    }
}

impl futures_core::Stream for Lines {
    type Item = Result<String, std::convert::Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(job) = &mut self.job else { return Poll::Ready(None) };
        let line = if let Poll::Ready(answer) = Pin::new(job).poll(context) {
            self.job = None;
            answer.map_or_else(|refusal| refusal.to_json(), |answer| answer.into_line())
        } else {
            std::task::ready!(self.clock.poll_tick(context));
            self.news.line(self.started.elapsed())
        };
        Poll::Ready(Some(Ok(line + "\n")))
    }
}
