//! A search's news, gathered into the `progress` lines that come before its answer.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;

use super::path::WrittenPath;
use crate::bounds::{Progress, Watch};
use crate::platform::{Instant, locked};
use crate::puzzle::{Puzzle, Step};
use crate::search::Cost;

pub(crate) const LINE_EVERY: Duration = Duration::from_millis(100);
/// The pause after a path is sent, for each of its steps. It keeps the sending to a small share of the search's time.
const PAUSE_A_STEP: Duration = Duration::from_micros(5);

/// Only the latest news is kept, so a slow reader costs no memory.
pub(crate) struct Feed {
    started: Instant,
    known: Mutex<FeedState>,
    /// Takes the lines where no other thread can come and ask for them.
    post: Option<fn(&str)>,
}

#[derive(Default, Serialize)]
struct FeedState {
    best: Option<Cost>,
    lower_bound: Option<Cost>,
    expanded: u64,
    building: Option<f64>,
    seconds: f64,
    notices: Vec<String>,
    #[serde(skip)]
    unsent: Option<(Arc<Puzzle>, Cost, Vec<Step>)>,
    /// When the next line and the next path are due, counted from the start.
    #[serde(skip)]
    due: (Duration, Duration),
}

#[derive(Serialize)]
struct ProgressLine<'a> {
    #[serde(flatten)]
    known: &'a FeedState,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<WrittenPath>,
}

impl Feed {
    /// A feed that is asked for each line.
    #[cfg(feature = "server")]
    pub fn new() -> Arc<Self> {
        Arc::new(Self { started: Instant::now(), known: Mutex::default(), post: None })
    }

    pub(super) fn posting_to(post: fn(&str)) -> Arc<Self> {
        Arc::new(Self { started: Instant::now(), known: Mutex::default(), post: Some(post) })
    }

    pub(super) fn watch(self: &Arc<Self>) -> Watch {
        let feed = self.clone();
        Watch::default().listen(move |news| feed.take_in(news))
    }

    /// Makes the lines carry each better solution, so that a caller who cancels already has the best.
    pub(super) fn with_paths(self: &Arc<Self>, watch: Watch, puzzle: &Puzzle) -> Watch {
        let (feed, puzzle) = (self.clone(), Arc::new(puzzle.clone()));
        watch.listen_for_paths(move |cost, steps| {
            locked(&feed.known).unsent = Some((puzzle.clone(), cost, steps.to_vec()));
        })
    }

    fn take_in(&self, news: Progress) {
        let mut known = locked(&self.known);
        let can_wait =
            matches!(news, Progress::Expanded(_) | Progress::Building(_) | Progress::Iteration { .. });
        match news {
            Progress::Bound(cost) => known.lower_bound = known.lower_bound.max(Some(cost)),
            Progress::Best(cost) => known.best = Some(known.best.map_or(cost, |best| best.min(cost))),
            Progress::Expanded(count) => (known.expanded, known.building) = (count, None),
            Progress::Building(done) => known.building = Some(done).filter(|&done| done < 1.0),
            Progress::Notice(words) if !known.notices.contains(&words) => known.notices.push(words),
            Progress::Notice(_) | Progress::Iteration { .. } => {}
        }
        let post = self.post.filter(|_| !can_wait || self.started.elapsed() >= known.due.0);
        drop(known);
        post.inspect(|post| post(&self.line()));
    }

    pub fn line(&self) -> String {
        let (mut known, now) = (locked(&self.known), self.started.elapsed());
        let is_path_due = now >= known.due.1;
        let path = known.unsent.take_if(|_| is_path_due).map(|(puzzle, cost, steps)| {
            known.due.1 = now + PAUSE_A_STEP * steps.len() as u32;
            WrittenPath::new(&puzzle, cost, steps)
        });
        (known.seconds, known.due.0) = (now.as_secs_f64(), now + LINE_EVERY);
        let progress =
            serde_json::to_string(&ProgressLine { known: &known, path }).expect("it has only text keys");
        format!(r#"{{"progress":{progress}}}"#)
    }
}
